"""The examples of the lecture notes and the paper, against their closed forms."""

import itertools

import numpy as np
import pytest
import scipy.stats
from library.support import (
    ONE_SAMPLE,
    boot,
    close,
    each,
    law_is,
    mean_is,
    quiet_boot,
    share_is,
    variance_is,
    within,
)

import bootlab as bl
from bootlab.result.measures import precision

DIGITS = [5, 2, 2, 9, 7]


def test_the_two_resamples_of_the_notes():
    class FromTheNotes(bl.Scheme):
        script = itertools.cycle([[9, 2, 9, 5, 2], [2, 7, 7, 5, 9]])

        def resample(self, data, rng):
            return next(self.script)

    r = quiet_boot(DIGITS, np.median, FromTheNotes(), 2)
    assert sorted(r.replicates) == [5, 7]
    close([r.estimate, r.mean, r.bias, r.variance, np.var(r.replicates)], [5, 6, 1, 2, 1])


@each("statistic", ONE_SAMPLE["median"])
def test_the_digits_against_all_3125_resamples(statistic):
    every = np.median(list(itertools.product(DIGITS, repeat=5)), axis=1)
    support, counts = np.unique(every, return_counts=True)
    r = quiet_boot(DIGITS, statistic, count=9999)
    law_is(r.replicates, support, counts / 3125)
    errors = r.summary().mc_error
    within(r.bias, every.mean() - 5, errors["bias"])
    within(r.variance, every.var(), errors["variance"])
    share_is(r.cdf(5), np.mean(every <= 5), 9999)


@each("statistic", ONE_SAMPLE["max"])
@each("population", [scipy.stats.uniform(0, 3), lambda rng, n: rng.uniform(0, 3, n)])
@each("n", [5, 50])
def test_the_sampling_distribution_of_a_uniform_maximum(statistic, population, n):
    mc = bl.monte_carlo(population, statistic, n=n, truth=3, rng=0)
    mean_is(mc.errors, -3 / (n + 1))
    variance_is(mc.replicates, 9 * n / ((n + 1) ** 2 * (n + 2)))
    within(mc.rmse, 3 * np.sqrt(2 / ((n + 1) * (n + 2))), mc.summary().mc_error["rmse"])
    assert scipy.stats.kstest(mc.replicates, lambda t: (t / 3) ** n).pvalue > 1e-5


@each("statistic", ONE_SAMPLE["max"])
@each("n", [5, 50, 1000])
def test_the_bootstrap_of_a_maximum_has_an_atom(statistic, n):
    x = np.random.default_rng(0).uniform(size=n)
    with pytest.warns(bl.BootstrapWarning, match="Atom"):
        r = boot(x, statistic, count=9999)
    share_is(np.mean(r.replicates == x.max()), 1 - (1 - 1 / n) ** n, 9999)
    share_is(r.cdf(np.sort(x)[-3]), (1 - 2 / n) ** n, 9999)


def test_the_parametric_bootstrap_repairs_the_maximum():
    x = np.random.default_rng(0).uniform(size=50)
    r = boot(x, np.max, bl.Parametric(scipy.stats.uniform, floc=0), 9999)
    assert scipy.stats.kstest(r.replicates, lambda t: (t / x.max()) ** 50).pvalue > 1e-5
    mean_is(r.errors, -x.max() / 51)
    assert r.interval().low >= x.max()


@pytest.mark.parametrize(
    "row",
    [  # Ave, SE, CV, bias, bias / SE and RMSE at B = 500, for b = 1 to 4.
        (55.2039, 0.7789, 0.0141, -0.0862, -0.1107, 0.7837),
        (55.2532, 0.7966, 0.0144, -0.0369, -0.0463, 0.7975),
        (55.2664, 0.7833, 0.0142, -0.0237, -0.0303, 0.7837),
        (55.2854, 0.8705, 0.0158, -0.0047, -0.0054, 0.8705),
    ],
)
def test_table_1_of_the_paper(row):
    ours = precision(mean=row[0], bias=row[0] - 55.2901, se=row[1])
    close([ours[name] for name in ("cv", "bias", "bias_ratio", "rmse")], row[2:], atol=1e-4)
