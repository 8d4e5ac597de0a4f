"""What lecture 02 and its explorers say is true, whatever the seed."""

import itertools
import re
from contextlib import closing

import numpy as np
import pytest
from scipy import stats

import bootlab as bl
from bootlab import explore

LAW = bl.datasets.load("law").to_numpy()
SCHOOLS = bl.datasets.load("law82")[["lsat", "gpa"]].to_numpy()
DIGITS = [5, 2, 2, 9, 7]


def correlations(rows, count, rng):
    """Draw 15 rows with replacement, `count` times, without the library."""
    drawn = rows[rng.integers(len(rows), size=(count, 15))]
    drawn = drawn - drawn.mean(axis=1, keepdims=True)
    return drawn.prod(axis=2).sum(axis=1) / np.sqrt((drawn**2).sum(axis=1).prod(axis=1))


def decimals(explorer):
    return [float(number) for number in re.findall(r"\d+\.\d+", explorer.reading)]


def marks(panel):
    return {mark.pen.label: mark for mark in panel.marks}


def test_the_dkw_band():
    constant = np.sqrt(np.log(40) / 2)
    assert (round(constant, 2), round(constant / np.sqrt(15), 2)) == (1.36, 0.35)
    for n in (5, 15, 2000):
        assert stats.kstwo(n).sf(constant / np.sqrt(n)) <= 0.05
    assert stats.kstwo(15).median() == pytest.approx(0.2, abs=0.01)
    assert stats.kstwo(1500).median() == pytest.approx(0.02, abs=0.002)


@pytest.mark.parametrize(
    ("name", "population"),
    [
        ("exponential", stats.expon()),
        ("Gaussian", stats.norm()),
        ("ten digits", stats.randint(0, 10)),
    ],
)
def test_the_largest_gap_is_the_largest(name, population):
    with closing(explore.empirical_cdf(population=name)) as e:
        for seed, n in enumerate([5, 15, 200, 2000]):
            e.set(n=n, seed=seed)
            drawn = marks(e.frame.panels[0])
            y = drawn["empirical"].x[np.isfinite(drawn["empirical"].x)][::2]
            t = np.concatenate([y, y - 1e-9])
            gap = np.abs(stats.ecdf(y).cdf.evaluate(t) - population.cdf(t)).max()
            assert len(y) == n
            assert decimals(e)[0] == pytest.approx(gap, abs=0.00051)
            assert abs(np.diff(drawn["largest gap"].y[:2])[0]) == pytest.approx(gap, abs=1e-6)
            assert ("stays inside" in e.reading) == (gap <= np.sqrt(np.log(40) / (2 * n)))


@pytest.mark.parametrize("statistic", ["mean", "median"])
def test_one_resample_becomes_one_dot(statistic):
    hours = np.sort(bl.datasets.load("aircondit")["hours"])
    with closing(explore.one_resample(resamples=7, statistic=statistic)) as e:
        left, right = map(marks, e.frame.panels)
        resample = hours[left["drawn"].x.astype(int)]
        assert len(resample) == 12
        assert f"leaves out {12 - len(set(resample))} of" in e.reading
        assert decimals(e)[0] == pytest.approx(getattr(np, statistic)(resample), abs=0.051)
        assert (len(right["earlier"].x), len(right["latest"].x)) == (6, 1)
        e.set(resamples=500, replace=False)
        assert "leaves out 0 of" in e.reading
        assert decimals(e)[-1] == 0


def test_the_counts():
    assert (round((11 / 12) ** 12, 2), round(12 * (11 / 12) ** 12)) == (0.35, 4)
    assert round(100 * (np.sqrt(1000 / 999) - 1), 2) == 0.05
    assert round(15**15, -17) == 4 * 10**17


def test_the_digits():
    two = np.median([[9, 2, 9, 5, 2], [2, 7, 7, 5, 9]], axis=1)
    assert (two.tolist(), two.mean(), two.var(), two.var(ddof=1)) == ([5, 7], 6, 1, 2)

    # A median is at most t when three or more of the five draws are.
    values, shares = np.array([2, 5, 7, 9]), [0, 0.4, 0.6, 0.8, 1]
    chances = np.diff(stats.binom.sf(2, 5, shares))
    mean = chances @ values
    assert (mean, chances @ (values - mean) ** 2) == pytest.approx((4.7984, 4.78111744))
    every = np.array(list(itertools.product(DIGITS, repeat=5)))
    assert np.median(every, axis=1).var() == pytest.approx(4.78111744)
    assert (np.var(DIGITS), every.mean(axis=1).var()) == pytest.approx((7.6, 1.52))


def test_the_law_schools_against_their_population():
    rng = np.random.default_rng(0)
    estimate = np.corrcoef(LAW.T)[0, 1]
    assert set(map(tuple, LAW)) <= set(map(tuple, SCHOOLS))
    assert round(estimate, 3) == 0.776
    bootstrap, truth = correlations(LAW, 100_000, rng), correlations(SCHOOLS, 100_000, rng)
    for values in (bootstrap, truth):
        assert round(values.std(), 2) == 0.13  # the Monte-Carlo error is 0.0004
        assert stats.skew(values) < -0.7
    assert abs(bootstrap.mean() - estimate) < 0.1 * bootstrap.std()
    assert estimate + 2 * bootstrap.std() > 1


def test_surveys_without_repeats_vary_a_tenth_less():
    rng = np.random.default_rng(0)
    surveys = SCHOOLS[rng.random((20_000, 82)).argsort(axis=1)[:, :15]]
    se = stats.zscore(surveys, axis=1).prod(axis=2).mean(axis=1).std()
    assert se / correlations(SCHOOLS, 20_000, rng).std() == pytest.approx(0.9, abs=0.04)


def test_other_surveys_are_less_lucky():
    rng, count = np.random.default_rng(0), 1500
    true_se = correlations(SCHOOLS, 50_000, rng).std()
    surveys = SCHOOLS[rng.integers(82, size=(count, 15))]
    ratios = np.array([correlations(rows, 300, rng).std() for rows in surveys]) / true_se
    assert ratios.mean() == pytest.approx(1, abs=0.07)
    shares = [np.mean(ratios < 0.5), np.mean(ratios > 1.5)]
    assert shares == pytest.approx([0.1, 0.1], abs=0.02 + 3 * np.sqrt(0.09 / count))


def test_five_bootstraps_sit_on_their_estimates_and_find_the_error():
    with closing(explore.five_samples(n=200)) as e:
        _, low, high, true_se = decimals(e)
        left, right = ([m for m in p.marks if m.pen.kind == "area"] for p in e.frame.panels)
        estimates = marks(e.frame.panels[0])["estimate"].x
    assert true_se == pytest.approx(0.6 / np.sqrt(200), rel=0.05)
    assert [low, high] == pytest.approx([true_se] * 2, rel=4 * np.sqrt(1 / 400 + 1 / 1998))
    for ridges, expected in [(left, estimates), (right, np.zeros(5))]:
        centres = [np.average(m.x, weights=m.y - m.y.min()) for m in ridges]
        assert centres == pytest.approx(expected, abs=4 / np.sqrt(999))


def test_the_medians_standard_error_settles_more_slowly_than_the_means():
    rng = np.random.default_rng(0)
    samples, spread = rng.normal(size=(100, 200)), {}
    for f in (np.mean, np.median):
        ses = [f(rng.choice(y, (300, 200)), axis=1).std() for y in samples]
        spread[f] = stats.variation(ses)
    assert spread[np.median] > 2 * spread[np.mean]
