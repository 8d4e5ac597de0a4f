"""Each scheme against theory: the variance that it implies, and the centre of its world."""

import numpy as np
import pytest
import scipy.stats
from library.support import (
    AR1,
    ONE_SAMPLE,
    SERIES,
    X,
    Y,
    ar_series,
    boot,
    close,
    each,
    lag_one,
    lagged_fit,
    law_is,
    least_squares,
    mean_is,
    quiet,
    same_law,
    share_is,
    variance_is,
    within,
)

import bootlab as bl

B = 40_000
MEANS = [(np.mean, B), (ONE_SAMPLE["mean"][1], 4000)]
by_both_paths = pytest.mark.parametrize(("mean", "count"), MEANS, ids=["built-in", "own"])


@pytest.fixture(autouse=True)
def only_the_numbers_matter():
    with quiet():
        yield


def circular_covariances(y):
    d = y - y.mean()
    return np.array([d @ np.roll(d, lag) for lag in range(len(y))]) / len(y)


def renewal_variance(y, lengths):
    """Give the variance of the mean for blocks that start anywhere, with P(L = r) = lengths[r-1].

    Two rows of a resample are correlated only if they are in the same block.
    """
    n, c = len(y), circular_covariances(y)
    law = np.zeros(n + 1)
    law[1 : len(lengths) + 1] = lengths
    starts = np.zeros(n)  # The chance that a block starts at each position.
    starts[0] = 1
    for t in range(1, n):
        starts[t] = starts[:t] @ law[t:0:-1]
    of_sum = np.array([k * c[0] + 2 * (k - np.arange(1, k)) @ c[1:k] for k in range(n + 1)])
    return (
        sum(starts[t] * law @ of_sum[np.minimum(np.arange(n + 1), n - t)] for t in range(n)) / n**2
    )


def truncated_law(p, cap):
    return p * (1 - p) ** np.arange(cap) / (1 - (1 - p) ** cap)


@each("n", [2, 3, 7, 64, 65, 2048, 2049])
def test_iid_variance_of_a_mean(n):
    x = np.random.default_rng(n).exponential(size=n)
    r = boot(x, np.mean, count=B if n < 100 else 4000)
    mean_is(r.replicates, x.mean())
    if n > 2:
        variance_is(r.replicates, x.var() / n)


@each("n", [3, 100, 1500, 3000])
def test_every_row_is_equally_likely(n):
    drawn = np.concatenate(bl.resamples(np.arange(n), 150_000 // max(n, 30), rng=0)).astype(int)
    assert scipy.stats.chisquare(np.bincount(drawn, minlength=n)).pvalue > 1e-5


def test_paired_and_independent_differences():
    paired = boot((X, Y), bl.stats.mean_difference, bl.Paired(), B)
    variance_is(paired.replicates, (X - Y).var() / 30)
    apart = boot((X, Y[:11]), bl.stats.mean_difference, bl.Independent(), B)
    variance_is(apart.replicates, X.var() / 30 + Y[:11].var() / 11)


@by_both_paths
@each("length", [1, 5, 7])
def test_moving_blocks(mean, count, length):
    y, starts = SERIES[:40], range(41 - length)
    sums = [
        np.array([y[s : s + k].sum() for s in starts]) for k in np.diff([*range(0, 40, length), 40])
    ]
    r = boot(y, mean, bl.MovingBlock(length), count)
    variance_is(r.replicates, sum(s.var() for s in sums) / 40**2)
    centre = sum(s.mean() for s in sums) / 40
    mean_is(r.replicates, centre)
    within(r.centre, centre, r.summary().mc_error["bias"])


@by_both_paths
def test_non_overlapping_blocks(mean, count):
    r = boot(SERIES, mean, bl.NonOverlappingBlock(5), count)
    variance_is(r.replicates, SERIES.reshape(20, 5).mean(axis=1).var() / 20)
    mean_is(r.errors, 0)


@by_both_paths
@pytest.mark.parametrize(
    ("scheme", "lengths"),
    [
        (bl.CircularBlock(5), np.eye(5)[-1]),
        (bl.CircularBlock(7), np.eye(7)[-1]),
        (bl.Stationary(6), [*(5 / 6) ** np.arange(39) / 6, (5 / 6) ** 39]),
        (bl.TruncatedGeometric(0.1), truncated_law(0.1, 40)),
        (bl.TruncatedGeometric(0.1, 3), truncated_law(0.1, 3)),
        (bl.TruncatedGeometric(1), [1]),
    ],
    ids=["circular 5", "circular 7", "stationary", "cap n", "cap 3", "p = 1"],
)
def test_blocks_that_start_anywhere(mean, count, scheme, lengths):
    r = boot(SERIES[:40], mean, scheme, count)
    variance_is(r.replicates, renewal_variance(SERIES[:40], lengths))
    mean_is(r.errors, 0)


@pytest.mark.parametrize(("p", "cap"), [(0.25, 4), (0.5, 2), (0.01, 6), (0.9, 3)])
def test_the_truncated_geometric_law_at_a_short_cap(p, cap):
    scheme = bl.TruncatedGeometric(p, cap)
    blocks = bl.resample_blocks(range(60), 3000, scheme=scheme, rng=0).groupby("resample").head(9)
    lengths = blocks["length"].to_numpy()  # None of the first nine is cut.
    law_is(lengths, range(1, cap + 1), truncated_law(p, cap))
    law_is(blocks["start"].to_numpy(), range(60), np.full(60, 1 / 60))
    mean = 1 / p - cap * (1 - p) ** cap / (1 - (1 - p) ** cap)
    mean_is(lengths, mean)
    close(scheme.mean_block(60), mean)
    close(scheme.length_probabilities(60), truncated_law(p, cap))


def test_stationary_blocks_end_with_the_same_chance_everywhere():
    drawn = np.array(bl.resamples(np.arange(20), 5000, scheme=bl.Stationary(4), rng=0))
    share_is((np.diff(drawn) % 20 != 1).mean(axis=0), 0.25 * 19 / 20, 5000)


def regression(columns):
    rng = np.random.default_rng(4)
    x = rng.exponential(size=(40, columns))
    y = 1 + x.sum(axis=1) + (0.5 + x[:, 0]) * rng.exponential(size=40)
    design = np.column_stack([np.ones(40), x])
    return (x, y), np.linalg.pinv(design), y - design @ least_squares(x, y)


@each("columns", [1, 3])
def test_residuals_give_the_textbook_variance(columns):
    data, weights, residuals = regression(columns)
    r = boot(data, bl.stats.ols, bl.Residual(), B)
    variance_is(r.replicates, residuals.var() * (weights**2).sum(axis=1))
    mean_is(r.errors, 0)


@each("columns", [1, 3])
@pytest.mark.parametrize(("kind", "skew"), [("rademacher", 0), ("mammen", 1)])
def test_wild_gives_the_hc0_sandwich(columns, kind, skew):
    data, weights, residuals = regression(columns)
    r = boot(data, bl.stats.ols, bl.Wild(weights=kind), B)
    variance_is(r.replicates, weights**2 @ residuals**2)
    mean_is(r.errors, 0)
    mean_is(r.errors**3, skew * weights**3 @ residuals**3)


def test_residuals_of_a_model_without_intercept_are_centred():
    model = bl.RegressionModel(lambda t, x: t[0] * x, [1])
    r = boot((X, Y), model.fit, bl.Residual(model), 5000)
    slope = X @ Y / (X @ X)
    mean_is(r.replicates, slope)
    variance_is(r.replicates, (Y - slope * X).var() / (X @ X))


@by_both_paths
def test_equal_clusters(mean, count):
    labels = np.tile(list("abcdefghij"), 3)
    r = boot(X, mean, bl.Cluster(labels), count)
    variance_is(r.replicates, X.reshape(3, 10).mean(axis=0).var() / 10)


def test_unequal_clusters():
    labels = np.repeat(range(6), [1, 2, 3, 5, 8, 11])
    totals = np.bincount(labels, X)
    variance_is(boot(X, np.sum, bl.Cluster(labels), B).replicates, 6 * totals.var())


@by_both_paths
def test_smoothing_adds_the_kernels_variance(mean, count):
    r = boot(X, mean, bl.Smoothed(0.8), count)
    variance_is(r.replicates, (X.var() + 0.64) / 30)


def test_smoothed_draws_follow_the_kernel_density():
    drawn = np.concatenate(bl.resamples(X, 200, scheme=bl.Smoothed(0.3), rng=0))
    test = scipy.stats.kstest(drawn, lambda t: scipy.stats.norm.cdf(t[:, None], X, 0.3).mean(1))
    assert test.pvalue > 1e-5


def test_parametric_laws():
    r = boot(X, np.mean, bl.Parametric(scipy.stats.expon, floc=0), 9999)
    assert (
        scipy.stats.kstest(r.replicates, scipy.stats.gamma(30, 0, X.mean() / 30).cdf).pvalue > 1e-5
    )
    r = boot(X, np.var, bl.Parametric(scipy.stats.norm), 9999)
    assert scipy.stats.kstest(r.replicates, scipy.stats.chi2(29, 0, X.var() / 30).cdf).pvalue > 1e-5
    counts = np.round(3 * X)
    for family in (
        lambda x: scipy.stats.poisson(x.mean()),
        lambda x: lambda g, n: g.poisson(x.mean(), n),
    ):
        variance_is(
            boot(counts, np.mean, bl.Parametric(family), 5000).replicates, counts.mean() / 30
        )


@by_both_paths
@each("m", [1, 5, 24])
@each("replace", [True, False])
def test_m_out_of_n_rescales_to_the_whole_sample(mean, count, m, replace):
    r = boot(X, mean, bl.MOutOfN(m, rate=0.5, replace=replace), count)
    variance_is(r.errors, X.var(ddof=0 if replace else 1) / 30)
    variance_is(r.replicates, X.var() / m * (1 if replace else (30 - m) / 29))
    close(r.se, r.errors.std(ddof=1))


@each("n", [100, 600])
@each("replace", [True, False])
def test_the_atom_of_a_maximum_under_m_out_of_n(n, replace):
    x = np.random.default_rng(0).uniform(size=n)
    r = boot(x, np.max, bl.MOutOfN(10, rate=1, replace=replace), 5000)
    share_is(np.mean(r.replicates == x.max()), 1 - (1 - 1 / n) ** 10 if replace else 10 / n, 5000)


@each("scheme", [bl.Autoregressive(1), bl.Markov(AR1)])
def test_the_mean_of_a_rebuilt_autoregression(scheme):
    c, phi = lagged_fit(SERIES, 1)
    noise, level = SERIES[1:] - c - phi * SERIES[:-1], c / (1 - phi)
    gains = (1 - phi ** np.arange(1, 100)) / (1 - phi)
    r = boot(SERIES, np.mean, scheme, 10_000)
    variance_is(r.replicates, noise.var() * gains @ gains / 100**2)
    mean_is(r.replicates, level + (SERIES[0] - level) * np.mean(phi ** np.arange(100)))
    within(r.centre, level, r.summary().mc_error["bias"])


def test_a_linear_markov_model_is_an_autoregression():
    model = bl.MarkovModel(lambda t, a, b: t[0] + t[1] * a + t[2] * b, [0, 0, 0], order=2)
    a = boot(SERIES, model.fit, bl.Markov(model), 3000)
    b = boot(SERIES, bl.stats.ar(2), bl.Autoregressive(2), 3000, rng=1)
    same_law(a.replicates, b.replicates)
    close(a.centre, b.centre, rtol=1e-5)


def test_the_sieve_finds_the_order():
    y = ar_series([0.5, -0.3, 0.4], 2000, 0)
    assert 3 <= boot(y, np.mean, bl.Autoregressive(), 9).scheme.order <= 6


def kernel_median(h):
    return scipy.optimize.brentq(lambda t: scipy.stats.norm.cdf(t, X, h).mean() - 0.5, 0, 5)


def ar_world():
    c, phi = lagged_fit(SERIES, 1)
    return phi, np.var(SERIES[1:] - c - phi * SERIES[:-1]) / (1 - phi**2)


EXPONENTIAL = bl.Parametric(scipy.stats.expon, floc=0)
LAG_ONE = (bl.stats.autocorrelation(1), lag_one)
CIRCLE = circular_covariances(SERIES)
CENTRES = {
    "smoothed mean": (X, ONE_SAMPLE["mean"], bl.Smoothed(0.8), X.mean()),
    "smoothed variance": (X, ONE_SAMPLE["var"], bl.Smoothed(0.8), X.var() + 0.64),
    "smoothed median": (X, ONE_SAMPLE["median"], bl.Smoothed(0.8), kernel_median(0.8)),
    "exponential median": (X, ONE_SAMPLE["median"], EXPONENTIAL, X.mean() * np.log(2)),
    "exponential sd": (X, ONE_SAMPLE["std"], EXPONENTIAL, X.mean()),
    "exponential sum": (X, ONE_SAMPLE["sum"], EXPONENTIAL, X.sum()),
    "AR autocorrelation": (SERIES, LAG_ONE, bl.Autoregressive(1), ar_world()[0]),
    "AR variance": (SERIES, ONE_SAMPLE["var"], bl.Autoregressive(1), ar_world()[1]),
    "Markov autocorrelation": (SERIES, LAG_ONE, bl.Markov(AR1), ar_world()[0]),
    "circular autocorrelation": (SERIES, LAG_ONE, bl.CircularBlock(5), 0.8 * CIRCLE[1] / CIRCLE[0]),
}


@each("name", list(CENTRES))
@each("own", [False, True])
def test_the_centre_is_the_parameter_of_the_schemes_world(name, own):
    data, statistics, scheme, expected = CENTRES[name]
    r = boot(data, statistics[own], scheme, 1999)
    within(r.centre, expected, r.summary().mc_error["bias"])
    close(r.bias, r.mean - r.centre, atol=1e-12)


@each("statistic", ONE_SAMPLE["max"])
def test_the_centre_of_a_uniform_maximum_is_the_end_of_the_fitted_range(statistic):
    x = np.random.default_rng(0).uniform(size=50)
    r = boot(x, statistic, bl.Parametric(scipy.stats.uniform, floc=0), 1999)
    within(r.bias, -x.max() / 51, r.summary().mc_error["bias"])


def test_a_users_maximum_of_a_normal_has_no_centre():
    r = boot(X, max, bl.Parametric(scipy.stats.norm))
    with pytest.raises(bl.Refusal):
        r.interval("basic")


def test_an_autoregressions_coefficient_is_biased_downwards():
    """Kendall's approximation, -(1 + 3 phi) / n, is good to order 1 / n ** 2."""
    y = ar_series(0.6, 200, 1)
    r = boot(y, bl.stats.ar(1), bl.Autoregressive(1), 9999).component("phi1")
    within(r.bias, -(1 + 3 * r.estimate) / 200, r.summary().mc_error["bias"] + 5 / 200**2)
