"""What lecture 10 says in prose is true beyond the seed that it shows."""

import itertools
import re

import numpy as np
import pytest
from scipy import stats

import bootlab as bl
from bootlab import explore

HOURS = bl.datasets.load("aircondit")["hours"].to_numpy(dtype=float)
DAYS = bl.datasets.load("mouse")["days"].to_numpy(dtype=float)
TREATED, CONTROL = DAYS[:7], DAYS[7:]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def error(share, count):
    return np.sqrt(share * (1 - share) / count)


def t_statistic(y, null):
    return (y.mean(axis=-1) - null) / stats.sem(y, axis=-1)


def test_facts_and_arithmetic():
    assert TREATED.mean() - CONTROL.mean() == pytest.approx(30.6, abs=0.05)
    assert (np.sum(DAYS < 21), np.sum(DAYS > 183)) == (2, 1)
    true, shuffled = 9 / 8 + 1 / 32, (8 * 9 + 32) / 40 * (1 / 8 + 1 / 32)
    assert (round(true, 2), round(shuffled, 2), round((true / shuffled) ** 0.5, 1)) == (
        1.16,
        0.41,
        1.7,
    )
    assert round(stats.norm.sf(1.645 / 1.7), 2) == 0.17
    assert round(1 - 0.99**100, 2) == 0.63


def test_shifting_and_rescaling_agree_only_when_studentized(rng):
    rows = rng.integers(12, size=(20_000, 12))
    shifted, rescaled = (HOURS - HOURS.mean() + 50)[rows], (HOURS * 50 / HOURS.mean())[rows]
    assert shifted.min() < 0
    assert t_statistic(shifted, 50) == pytest.approx(t_statistic(rescaled, 50))
    tails = [np.mean(y.mean(axis=1) >= HOURS.mean()) for y in (shifted, rescaled)]
    assert tails[0] > 5 * tails[1]
    t_star = t_statistic(shifted, 50)
    assert np.mean(t_star > np.quantile(np.abs(t_star), 0.95)) < 0.005


def test_the_bootstrap_is_nearer_the_exponential_truth_than_student(rng):
    t = t_statistic(HOURS, 50)
    truth = np.mean(t_statistic(rng.exponential(50, (50_000, 12)), 50) >= t)
    p = bl.bootstrap_test(HOURS, null=50, alternative="greater", rng=rng).pvalue
    assert max(p, truth) < 0.05 < stats.t.sf(t, 11)
    assert abs(p - truth) < abs(stats.t.sf(t, 11) - truth) / 3


def test_the_mice(rng):
    sums = np.array([sum(chosen) for chosen in itertools.combinations(DAYS, 7)])
    exact = np.mean(sums >= TREATED.sum())
    assert (len(sums), round(exact, 2), round(1 / exact)) == (11_440, 0.14, 7)
    groups, options = (TREATED, CONTROL), {"alternative": "greater", "n_resamples": 49_999}
    assert bl.permutation_test(groups, **options).pvalue == pytest.approx(exact)
    test = bl.bootstrap_test(groups, scheme=bl.Independent(), rng=rng, **options)
    assert test.pvalue == pytest.approx(0.14, abs=0.005 + 4 * test.mc_error)
    r = bl.bootstrap(groups, bl.stats.mean_difference, scheme=bl.Independent(), rng=rng)
    assert np.array([0, 61]) in r.interval()


def test_permutation_fails_for_equal_means_with_unequal_spreads(rng):
    count, options = 1000, {"alternative": "greater", "n_resamples": 199, "rng": rng}
    p = []
    for _ in range(count):
        groups = rng.normal(0, 3, 8), rng.normal(0, 1, 32)
        boot = bl.bootstrap_test(groups, scheme=bl.Independent(), **options)
        p.append([bl.permutation_test(groups, **options).pvalue, boot.pvalue])
    permutation, bootstrap = np.mean(np.array(p) <= 0.05, axis=0)
    assert permutation == pytest.approx(0.17, abs=3 * error(0.17, count))
    assert bootstrap == pytest.approx(0.05, abs=3 * error(0.05, count))


def test_false_alarms_of_the_matched_filter(rng):
    pulse = np.array([0.2, 0.6, 1.0, 0.6, 0.2])
    truth = np.sort(rng.exponential(size=(400_000, 5)) @ pulse)
    quiet = rng.exponential(size=(600, 300))
    gaussian = quiet.mean(axis=1) * pulse.sum() + 2.326 * quiet.std(axis=1) * np.hypot.reduce(pulse)
    bootstrap = [np.sort(rng.choice(q, (1999, 5)) @ pulse)[1979] for q in quiet]
    rates = 1 - truth.searchsorted([gaussian, bootstrap]).mean(axis=1) / len(truth)
    assert round(rates[0], 2) == 0.03
    assert 0.009 < rates[1] < 0.014


def test_only_the_imposed_null_notices_an_effect():
    explorer = explore.imposing_the_null()
    for seed, mean in itertools.product(range(3), [0, 1.5]):
        explorer.set(seed=seed, mean=mean, impose=False)
        assert 44 <= int(re.search(r"(\d+)%", explorer.reading)[1]) <= 56
        explorer.set(impose=True)
        y = mean + explorer.frame.rng(0).normal(size=20)
        normal = stats.norm.sf(y.mean() / (y.std() / np.sqrt(20)))
        p = float(re.search(r"p = (\d\.\d+)", explorer.reading)[1])
        assert p == pytest.approx(normal, abs=0.01 + 4 * error(normal, 1999))


def power_curves(noise):
    """Return the curves of the t test, the bootstrap-t and the trimmed mean, over 4,000 records."""
    explorer, curves = explore.power(noise=noise), []
    for seed in range(4):
        explorer.set(seed=seed)
        marks = explorer.frame.panels[1].marks
        curves.append([m.y[:-1] for m in marks if m.pen.label not in (None, "α")])
    return np.mean(curves, axis=0)


def test_power_in_gaussian_noise_is_that_of_students_test():
    exact = stats.nct.sf(stats.t.isf(0.05, 19), 19, np.linspace(0, 1.2, 61) * np.sqrt(20))
    t, bootstrap, trimmed = power_curves("Gaussian")
    assert t == pytest.approx(exact, abs=4 * error(0.5, 4000))
    assert np.abs([bootstrap - t, trimmed - t]).max() < 0.08


def test_power_in_skewed_and_impulsive_noise():
    t, bootstrap, trimmed = power_curves("skewed left")[:, 0]
    assert t == pytest.approx(0.1, abs=4 * error(0.1, 4000))
    assert bootstrap - 0.05 < (t - 0.05) / 2
    assert trimmed > 0.2
    t, bootstrap, trimmed = power_curves("impulsive")
    assert trimmed[0] == pytest.approx(0.05, abs=4 * error(0.05, 4000))
    assert bootstrap[0] > 0.05 + 4 * error(0.05, 4000)
    assert trimmed[20] > max(t[20], bootstrap[20]) + 0.2
