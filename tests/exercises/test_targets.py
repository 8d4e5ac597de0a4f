"""Tolerances against exact laws, and against many simulated right answers."""

import numpy as np
import pytest
import scipy.stats
from hypothesis import given, settings
from hypothesis import strategies as st

from bootlab.exercises.authoring import mean_of, quantile_of, quantile_rules, rounded, sd_of, share

METHODS = [
    "inverted_cdf",
    "closest_observation",
    "hazen",
    "weibull",
    "linear",
    "lower",
    "higher",
    "nearest",
]
DRAWS, REFERENCE = 1000, 10_000


@pytest.mark.parametrize("p", [0.001, 0.05, 0.5, 0.99])
@pytest.mark.parametrize("draws", [99, 2000])
def test_a_right_share_fails_less_than_once_in_a_million(p, draws):
    target, counts = share(p, draws), np.arange(draws + 1)
    for answers in (counts / draws, (1 + counts) / (draws + 1)):
        refused = (answers < target.low) | (answers > target.high)
        assert scipy.stats.binom.pmf(counts[refused], draws, p).sum() < 1e-6


def test_limits_for_normal_replicates_against_their_exact_laws():
    """The chance of failing is averaged over references, since the reference is random too."""
    rng, chances = np.random.default_rng(0), []
    for _ in range(200):
        reference = rng.normal(size=REFERENCE)
        mean, sd = mean_of(reference, DRAWS), sd_of(reference, DRAWS)
        quantile = quantile_of(reference, 0.025, DRAWS)
        ends = np.array([[t.low, t.high] for t in (mean, sd, quantile)])
        laws = [
            (scipy.stats.norm(0, DRAWS**-0.5), ends[0]),
            (scipy.stats.chi2(DRAWS - 1), DRAWS * ends[1] ** 2),
            (scipy.stats.beta(25, DRAWS - 24), scipy.stats.norm.cdf(ends[2])),
        ]
        chances.append([law.cdf(low) + law.sf(high) for law, (low, high) in laws])
    assert np.all(np.mean(chances, axis=0) < 2e-6)
    assert np.all(np.mean(chances, axis=0) > 1e-9), "the limits are wider than they need be"


@pytest.mark.parametrize("law", [scipy.stats.expon(), scipy.stats.poisson(3)], ids=["skew", "ties"])
def test_right_answers_pass_and_a_wrong_scale_does_not(law):
    rng, p = np.random.default_rng(1), [0.05, 0.5, 0.95]
    for _ in range(100):
        reference, own = (law.rvs(size=size, random_state=rng) for size in (REFERENCE, DRAWS))
        for target, answer in [
            (mean_of(reference, DRAWS), own.mean()),
            (sd_of(reference, DRAWS), own.std()),
            (quantile_of(reference, p, DRAWS), np.quantile(own, p)),
        ]:
            assert target.accepts(answer)
            assert not target.accepts(2 * answer)


def test_a_quantile_too_far_out_for_the_replicates_is_refused():
    with pytest.raises(ValueError, match="use more"):
        quantile_of(np.arange(10_000), 0.025, 200)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(20, 3000), st.sampled_from([0.005, 0.025, 0.05, 0.1, 0.5, 0.9, 0.95, 0.975]))
def test_every_quantile_rule_is_accepted_and_little_else(count, p):
    values = np.random.default_rng(count).permutation(count).astype(float)
    target = quantile_rules(values, p)
    assert all(target.accepts(np.quantile(values, p, method=method)) for method in METHODS)
    assert target.accepts(np.sort(values)[int(p * count)])
    assert target.high - target.low < 4.01


def test_rounding_or_cutting_off_is_accepted():
    target = rounded(0.31749, 3)
    assert [target.accepts(v) for v in (0.317, 0.3175, 0.318, 0.32)] == [True, True, True, False]
