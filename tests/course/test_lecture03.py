"""What lecture 03 and its explorer say is true, whatever the seed."""

import re
from contextlib import closing

import numpy as np
import pytest
from scipy import stats

import bootlab as bl
from bootlab import explore

HOURS = bl.datasets.load("aircondit")["hours"].to_numpy()
ESTIMATE = 1000 / HOURS.mean()


def test_the_failure_rate():
    assert (HOURS.sum(), round(ESTIMATE, 2)) == (1297, 9.25)
    rates = 1000 / np.random.default_rng(0).choice(HOURS, (400_000, 12)).mean(axis=1)
    se, bias = rates.std(), rates.mean() - ESTIMATE  # each to about 0.01
    assert 4 < se < 4.5
    assert round(se / rates.mean(), 1) == 0.4
    assert 0.28 < bias / se < 0.33
    assert ESTIMATE - bias == pytest.approx(8, abs=0.1)
    assert stats.skew(rates) > 1.5


@pytest.mark.parametrize("n", [12, 48, 192])
def test_the_bias_falls_faster_than_the_standard_error(n):
    exact = stats.invgamma(n, scale=10 * n)
    assert exact.mean() - 10 == pytest.approx(10 / n, rel=1.1 / n)
    assert exact.std() == pytest.approx(10 / np.sqrt(n), rel=2.5 / n)


def test_the_quarter_rule():
    ratios = np.array([0.25, 1])
    covered = stats.norm.cdf(1.96 - ratios) - stats.norm.cdf(-1.96 - ratios)
    assert (100 * covered).round(1).tolist() == [94.3, 83.0]
    assert (100 * (np.hypot(1, ratios) - 1)).round(1).tolist() == [3.1, 41.4]


def test_correcting_a_bias_can_raise_the_error():
    variances = np.random.default_rng(0).normal(size=(20_000, 12)).var(axis=1)
    corrected = variances * (1 + 1 / 12)  # the ideal bootstrap's bias is -variance / n
    assert abs(corrected.mean() - 1) < abs(variances.mean() - 1)
    assert np.mean((corrected - 1) ** 2) > np.mean((variances - 1) ** 2)


def test_the_table_of_errors_against_b():
    counts = np.array([25, 50, 200, 1000, np.inf])
    assert (100 * np.sqrt(1 / (2 * counts))).round().tolist() == [14, 10, 5, 2, 0]
    assert (100 * np.sqrt(1 / 40 + 1 / (2 * counts))).round().tolist() == [21, 19, 17, 16, 16]


@pytest.mark.parametrize("count", [25, 50, 200])
def test_the_two_errors_add_in_squares(count):
    rng, runs = np.random.default_rng(0), 2000
    ses = [rng.choice(y, (count, 20)).mean(axis=1).std(ddof=1) for y in rng.normal(size=(runs, 20))]
    error = np.sqrt(np.mean((np.sqrt(20) * np.array(ses) - 1) ** 2))
    assert error == pytest.approx(np.sqrt(1 / 40 + 1 / (2 * count)), rel=4 / np.sqrt(2 * runs))


def test_fifty_resamples_raise_false_alarms():
    assert round(1 / np.sqrt(50), 2) == 0.14
    assert round(1 / (2 * stats.t(49).sf(0.25 * np.sqrt(50)))) == 12


@pytest.mark.parametrize("population", ["Gaussian", "exponential"])
def test_runs_close_in_on_the_ideal_bootstrap(population):
    with closing(explore.n_against_b(population=population, resamples=5000)) as e:
        for seed, n in enumerate([5, 20, 200]):
            e.set(n=n, seed=seed)
            low, high, ideal, truth = map(float, re.findall(r"\d\.\d+", e.reading))
            assert [low, high] == pytest.approx(
                [ideal] * 2, rel=4 / np.sqrt(10_000) + 0.001 / ideal
            )
            assert truth == round(n**-0.5, 3)


def test_the_jackknife():
    without = np.array([np.delete(HOURS, i) for i in range(12)])
    assert round(1000 / without[HOURS.argmax()].mean(), 1) == 13.6
    assert set(np.median(without, axis=1)) == {85, 91}
    assert bl.jackknife(HOURS, np.mean).se == pytest.approx(stats.sem(HOURS))
    medians = np.median(np.random.default_rng(0).choice(HOURS, (50_000, 12)), axis=1)
    assert 3 * np.sqrt(11) / medians.std() == pytest.approx(1 / 3, abs=0.02)


def test_the_three_stand_ins_give_much_the_same_standard_error():
    schemes = [bl.IID(), bl.Smoothed(35), bl.Parametric(stats.expon, floc=0)]
    ses = [bl.bootstrap(HOURS, np.median, scheme=scheme, rng=0).se for scheme in schemes]
    assert max(ses) < 1.12 * min(ses)


def test_the_parametric_centre():
    r = bl.bootstrap(HOURS, np.median, scheme=bl.Parametric(stats.expon, floc=0), rng=0)
    assert round(r.centre, 1) == round(HOURS.mean() * np.log(2), 1) == 74.9


@pytest.mark.parametrize(("shape", "parametric_ratio"), [(1, 1), (4, 1.7)])
def test_the_contest(shape, parametric_ratio):
    rng, n = np.random.default_rng(0), 25
    true_se, unit_se = (np.median(rng.gamma(a, size=(40_000, n)), axis=1).std() for a in (shape, 1))

    def four_answers(y):
        picks = rng.choice(y, (300, n))
        h = 0.9 * min(y.std(ddof=1), stats.iqr(y) / 1.34) * n**-0.2
        left_out = np.median(np.tile(y, (n, 1))[~np.eye(n, dtype=bool)].reshape(n, -1), axis=1)
        return (
            np.sqrt(n - 1) * left_out.std(),
            np.median(picks, axis=1).std(),
            np.median(picks + h * rng.normal(size=picks.shape), axis=1).std(),
            y.mean() * unit_se,
        )

    ratios = np.array([four_answers(y) for y in rng.gamma(shape, size=(600, n))]) / true_se
    jackknife, plain, smoothed, parametric = ratios.std(axis=0)
    assert jackknife > 1.5 * plain
    assert plain > smoothed > parametric
    assert parametric == pytest.approx(0.2, abs=0.04)
    assert np.median(ratios, axis=0)[1:] == pytest.approx([1, 1, parametric_ratio], abs=0.1)
