"""Each test rejects a true null hypothesis as often as its level says, and a false one more."""

import numpy as np
import pytest
import scipy.stats
from library.support import X, Y, ar_series, each, quiet, within

import bootlab as bl


def normal(rng, *sizes):
    return tuple(rng.normal(size=size) for size in sizes)


def matched(rng, effect):
    subject = 3 * rng.normal(size=15)
    return subject + effect + rng.exponential(size=15), subject + rng.exponential(size=15)


def related(rng, effect):
    x, noise = rng.exponential(size=(2, 15))
    return x, effect * x + noise


def fanning(rng, effect):
    x = rng.uniform(0, 3, (40, 2))
    return x, 5 * x[:, 1] + effect * x[:, 0] + (0.3 + 0.6 * x[:, 0]) * rng.normal(size=40)


def steady(rng, effect):
    x, noise = normal(rng, 15, 15)
    return x, 2 + (1 + effect) * x + noise


PERMUTATION = {
    "independent": (lambda g, e: (e + g.exponential(size=8), g.exponential(size=20)), {}),
    "paired": (matched, {"kind": "paired"}),
    "differences": (lambda g, e: e + g.laplace(size=15), {"kind": "paired"}),
    "association": (related, {"kind": "association"}),
}
BOOTSTRAP = {
    "mean": (lambda g, e: 3 + e + g.normal(size=12), {"null": 3}),
    "median": (lambda g, e: e + g.normal(size=100), {"statistic": np.median}),
    "variance": (lambda g, e: (2 + 2 * e) * g.normal(size=50), {"statistic": np.var, "null": 4}),
    "own mean": (
        lambda g, e: e + g.normal(size=60),
        {"statistic": lambda x: x.mean(-1), "vectorized": True},
    ),
    "unequal groups": (
        lambda g, e: (g.normal(3 * e, 3, 10), g.normal(0, 1, 30)),
        {"scheme": bl.Independent()},
    ),
    "paired": (matched, {"scheme": bl.Paired()}),
    "ratio": (
        lambda g, e: (g.normal(5 + e, 1, 20), g.normal(5, 1, 20)),
        {"statistic": bl.stats.ratio, "scheme": bl.Independent()},
    ),
    "wild": (fanning, {"statistic": bl.stats.ols, "coefficient": 1}),
    "residual": (steady, {"scheme": bl.Residual(), "null": 1}),
    "intercept": (
        lambda g, e: steady(g, 0),
        {"scheme": bl.Residual(), "coefficient": 0, "null": 2},
    ),
    "pairs": (fanning, {"scheme": bl.Paired(), "coefficient": 1}),
    "blocks": (lambda g, e: e + ar_series(0.5, 100, g), {"scheme": bl.CircularBlock(5)}),
    "autoregression": (lambda g, e: e + ar_series(0.5, 100, g), {"scheme": bl.Autoregressive(1)}),
}


def p_values(test, case, effect, count, **more):
    population, options = case
    rng = np.random.default_rng(0)
    with quiet():
        tests = [
            test(population(rng, effect), n_resamples=99, rng=rng, **options, **more)
            for _ in range(count)
        ]
    return np.array([t.pvalue for t in tests])


@each("name", list(PERMUTATION))
def test_a_permutation_test_has_its_exact_size(name):
    p = p_values(bl.permutation_test, PERMUTATION[name], 0, 1000)
    for level in (0.04, 0.1, 0.5):
        within(np.mean(p <= level), level, np.sqrt(level * (1 - level) / 1000))


@each("name", list(BOOTSTRAP))
def test_a_bootstrap_test_has_about_its_size(name):
    """It is only approximate, so two points are allowed beside the noise."""
    p = p_values(bl.bootstrap_test, BOOTSTRAP[name], 0, 400)
    for level in (0.1, 0.5):
        assert abs(np.mean(p <= level) - level) <= 0.02 + 3.5 * np.sqrt(level * (1 - level) / 400)


@pytest.mark.parametrize(
    ("test", "case"),
    [pytest.param(bl.permutation_test, c, id=f"permutation {n}") for n, c in PERMUTATION.items()]
    + [pytest.param(bl.bootstrap_test, c, id=n) for n, c in BOOTSTRAP.items() if n != "intercept"],
)
def test_an_effect_is_found_on_its_own_side(test, case):
    assert np.median(p_values(test, case, 1.5, 9, alternative="greater")) <= 0.05
    assert np.median(p_values(test, case, 1.5, 9, alternative="less")) >= 0.95


def test_on_much_normal_data_the_bootstrap_is_students_test():
    x, y = normal(np.random.default_rng(0), 300, 200)
    cases = [
        (bl.bootstrap_test(x, null=0.05, rng=0), scipy.stats.ttest_1samp(x, 0.05)),
        (
            bl.bootstrap_test((x, y), scheme=bl.Independent(), rng=0),
            scipy.stats.ttest_ind(x, y, equal_var=False),
        ),
    ]
    for ours, theirs in cases:
        assert ours.statistic == pytest.approx(theirs.statistic)
        within(ours.pvalue, theirs.pvalue, ours.mc_error + 1 / 300)


def test_an_exponential_mean_is_tested_within_the_exponential_family():
    """Shifting the data down to the null would make some negative: they must be rescaled."""
    scheme = bl.Parametric(scipy.stats.expon, floc=0)
    test = bl.bootstrap_test(X, null=X.mean() / 2, scheme=scheme, n_resamples=999, rng=0)
    assert test.pvalue < 0.1


def test_the_stated_error_of_a_p_value_is_the_spread_between_seeds():
    tests = [bl.permutation_test((X, Y - 1.6), n_resamples=499, rng=rng) for rng in range(200)]
    ratio = np.std([t.pvalue for t in tests], ddof=1) / np.mean([t.mc_error for t in tests])
    within(np.log(ratio), 0, 1 / np.sqrt(400))


@pytest.mark.parametrize(("ones", "n", "null"), [(19, 20, 0.5), (2, 20, 0.5), (3, 100, 0.2)])
def test_a_lopsided_proportion_is_rejected_or_left_to_the_exact_test(ones, n, null):
    assert scipy.stats.binomtest(ones, n, null).pvalue < 0.001
    try:
        with quiet():
            test = bl.bootstrap_test(np.arange(n) < ones, null=null, n_resamples=999, rng=0)
    except bl.Refusal as refusal:
        assert "binomtest" in str(refusal)
    else:
        assert test.pvalue < 0.02
