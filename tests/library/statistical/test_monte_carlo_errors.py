"""The stated Monte-Carlo error of each figure is how far it moves from seed to seed."""

import numpy as np
import scipy.stats
from library.support import SERIES, X, Y, each, mean_is, quiet, variance_is, within

import bootlab as bl

SEEDS = 120


def resampling(data, statistic, scheme=None):
    return lambda rng: bl.bootstrap(data, statistic, scheme=scheme, n_resamples=499, rng=rng)


RUNS = {
    "mean": resampling(X, np.mean),
    "variance": resampling(X, np.var),
    "correlation": resampling((X, Y), bl.stats.correlation, bl.Paired()),
    "m out of n": resampling(X, np.std, bl.MOutOfN(8)),
    "simulated centre": resampling(X, np.median, bl.Smoothed(0.5)),
    "blocks": resampling(SERIES, bl.stats.autocorrelation(1), bl.Stationary(5)),
    "monte carlo": lambda rng: bl.monte_carlo(
        scipy.stats.uniform(), np.max, n=20, truth=1, n_datasets=499, rng=rng
    ),
}


@each("name", list(RUNS))
def test_against_repeated_seeds(name):
    with quiet():
        tables = [
            RUNS[name](rng).summary().drop(["estimate", "truth"], errors="ignore")
            for rng in range(SEEDS)
        ]
    values, errors = np.array(tables).transpose(2, 0, 1)
    ratios = values.std(axis=0, ddof=1) / np.sqrt((errors**2).mean(axis=0))
    within(np.log(ratios), 0, 1 / np.sqrt(2 * SEEDS))


def test_monte_carlo_of_a_variance_a_difference_and_a_table():
    mc = bl.monte_carlo(scipy.stats.norm(0, 2), np.var, n=10, truth=4, rng=0)
    mean_is(mc.errors, -0.4)
    variance_is(mc.replicates, 2 * 16 * 9 / 100)

    def groups(rng, n):
        return rng.normal(size=n[0]), rng.normal(size=n[1])

    mc = bl.monte_carlo(groups, bl.stats.mean_difference, n=(4, 10), n_datasets=4000, rng=0)
    variance_is(mc.replicates, 1 / 4 + 1 / 10)

    pairs = scipy.stats.multivariate_normal([0, 0])
    variance_is(bl.monte_carlo(pairs, bl.stats.correlation, n=11, rng=0).replicates, 1 / 10)
    mean_is(bl.monte_carlo(pairs, bl.stats.ols, n=11, rng=0).replicates, 0)


def test_monte_carlo_of_data_sets_that_vary_in_size():
    def arrivals(rng, n):
        return np.ones(2 + rng.poisson(n))

    variance_is(bl.monte_carlo(arrivals, np.sum, n=9, n_datasets=2000, rng=0).replicates, 9)
