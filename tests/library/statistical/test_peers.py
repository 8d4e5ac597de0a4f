"""Agreement with scipy, arch and statsmodels, where they do the same job."""

import numpy as np
import pytest
import scipy.stats
from library.support import (
    SERIES,
    X,
    Y,
    ar_series,
    boot,
    close,
    correlation,
    each,
    quiet,
    same_law,
    within,
)

import bootlab as bl

EIGHT, EIGHTY = np.split(np.random.default_rng(5).exponential(size=88), [8])


def difference(x, y, axis=-1):
    return x.mean(axis) - y.mean(axis)


def pearson(x, y, axis=-1):
    return (scipy.stats.zscore(x, axis) * scipy.stats.zscore(y, axis)).mean(axis)


PROBLEMS = {
    "mean": ((X,), np.mean, np.mean, bl.IID()),
    "std": ((X,), np.std, np.std, bl.IID()),
    "correlation": ((X, Y), bl.stats.correlation, pearson, bl.Paired()),
    "8 and 80": ((EIGHT, EIGHTY), bl.stats.mean_difference, difference, bl.Independent()),
}


@each("name", list(PROBLEMS))
def test_scipy_bootstrap(name):
    data, ours, theirs, scheme = PROBLEMS[name]
    options = {"paired": type(scheme) is bl.Paired, "random_state": np.random.default_rng(0)}
    r = boot(data if len(data) > 1 else data[0], ours, scheme, 19_999)
    peer = scipy.stats.bootstrap(data, theirs, n_resamples=19_999, method="basic", **options)
    same_law(r.replicates, peer.bootstrap_distribution)

    # Given our replicates, scipy must find our limits, but for its rule for quantiles.
    peer.bootstrap_distribution = np.array(r.replicates)
    for method in ("basic", "percentile", "bca"):
        limits = scipy.stats.bootstrap(
            data, theirs, n_resamples=0, bootstrap_result=peer, method=method, **options
        ).confidence_interval
        for a, b in zip(r.interval(method), limits, strict=True):
            a, b = (2 * r.estimate - a, 2 * r.estimate - b) if method == "basic" else (a, b)
            assert abs(r.cdf(a) - r.cdf(b)) <= 2.5 / 19_999


@each("alternative", ["two-sided", "less", "greater"])
@each("own", [False, True])
@pytest.mark.parametrize(
    ("kind", "their_kind", "sizes"),
    [("independent", "independent", (4, 6)), ("paired", "samples", (8, 8))],
)
def test_exact_permutation_tests_of_means(alternative, own, kind, their_kind, sizes):
    data = (np.round(X[: sizes[0]], 1), np.round(X[10 : 10 + sizes[1]], 1))
    ours = bl.permutation_test(
        data, difference if own else None, kind=kind, alternative=alternative
    )
    theirs = scipy.stats.permutation_test(
        tuple(np.round(10 * d) for d in data),
        difference,
        permutation_type=their_kind,
        alternative=alternative,
    )
    assert ours.exact
    close(ours.pvalue, theirs.pvalue)
    close(10 * np.sort(ours.null_distribution), np.sort(theirs.null_distribution), atol=1e-9)


@each("statistic", [bl.stats.correlation, correlation])
def test_exact_test_of_association(statistic):
    x, y = X[:6], Y[:6]
    theirs = scipy.stats.permutation_test(
        (y,), lambda v, axis: pearson(x, v), permutation_type="pairings"
    )
    close(bl.permutation_test((x, y), statistic, kind="association").pvalue, theirs.pvalue)


def test_exact_test_of_three_groups():
    def spread(*groups):
        return np.var([group.mean() for group in groups])

    data = (X[:2], X[2:5], Y[:2])
    theirs = scipy.stats.permutation_test(data, spread, alternative="greater")
    close(bl.permutation_test(data, spread, alternative="greater").pvalue, theirs.pvalue)


def test_a_random_permutation_test():
    ours = bl.permutation_test((EIGHT, EIGHTY), rng=0)
    theirs = scipy.stats.permutation_test((EIGHT, EIGHTY), difference, random_state=1)
    same_law(ours.null_distribution, theirs.null_distribution)
    within(ours.pvalue, theirs.pvalue, np.sqrt(2) * ours.mc_error)


@each("n", [99, 100])
@each("spacing", [1, 0.5])
def test_periodogram(n, spacing):
    ours = bl.spectrum(SERIES[:n], spacing=spacing, n_resamples=9, rng=0)
    frequency, power = scipy.signal.periodogram(SERIES[:n], fs=1 / spacing)
    close(ours.frequency, frequency[1:50])
    close(ours.periodogram, power[1:50])


@each("share", [0, 0.1, 0.25, 0.29, 0.49])
@each("n", [2, 5, 10, 30, 100])
def test_trimmed_mean(share, n):
    close(bl.stats.trimmed_mean(share)(SERIES[:n]), scipy.stats.trim_mean(SERIES[:n], share))


def expar(theta, y1, y2):
    return (theta[0] + theta[1] * np.exp(-(y1**2))) * y1 + theta[2] * y2


def test_markov_refits_are_those_of_least_squares():
    y, model = ar_series([0.7, -0.3], 150, 0), bl.MarkovModel(expar, [0, 0, 0], order=2)

    def fit(v):
        return scipy.optimize.least_squares(
            lambda t: v[2:] - expar(t, v[1:-1], v[:-2]), [0, 0, 0]
        ).x

    r = boot(y, model.fit, bl.Markov(model), 20)
    close(r.estimate, fit(y), atol=1e-5)
    drawn = bl.resamples(y, 20, scheme=bl.Markov(model), rng=0)
    close(r.replicates, [fit(v) for v in drawn], atol=1e-4)


@each("scheme", [bl.Paired(), bl.Residual, bl.Wild])
def test_nonlinear_regression_refits_are_those_of_least_squares(scheme):
    def decay(theta, x):
        return theta[0] * np.exp(-theta[1] * x)

    def fit(x, y):
        options = {"x_scale": "jac", "ftol": 1e-13, "xtol": 1e-13}
        return scipy.optimize.least_squares(lambda t: y - decay(t, x), [30, 0.001], **options).x

    hormone, model = bl.datasets.load("hormone"), bl.RegressionModel(decay, [30, 0.001])
    data, scheme = (
        (hormone.hours.to_numpy(), hormone.amount.to_numpy()),
        (scheme(model) if callable(scheme) else scheme),
    )
    with quiet():
        r = boot(data, model.fit, scheme, 20)
    close(r.replicates, [fit(*d) for d in bl.resamples(data, 20, scheme=scheme, rng=0)], rtol=1e-4)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (bl.MovingBlock, "MovingBlockBootstrap"),
        (bl.CircularBlock, "CircularBlockBootstrap"),
        (bl.Stationary, "StationaryBootstrap"),
    ],
)
def test_arch_block_schemes(ours, theirs):
    arch = pytest.importorskip("arch.bootstrap")
    drawn = np.array(
        [data[0][0] for data in getattr(arch, theirs)(7, SERIES, seed=0).bootstrap(3000)]
    )
    for statistic in (np.mean, np.var, np.median):
        with quiet():
            same_law(boot(SERIES, statistic, ours(7), 3000).replicates, statistic(drawn, axis=1))


@each("phi", [0, 0.3, 0.6, 0.9, -0.5, (1.2, -0.6)])
@each("n", [50, 200, 1000])
def test_arch_block_length(phi, n):
    arch = pytest.importorskip("arch.bootstrap")
    for seed in range(5):
        y = ar_series(phi, n, seed)
        theirs = arch.optimal_block_length(y)
        for kind in ("circular", "stationary"):
            close(bl.block_length(y, kind), max(1, theirs[kind].iloc[0]), rtol=1e-6)


def test_statsmodels_series_statistics():
    tsa = pytest.importorskip("statsmodels.tsa.api")
    close(bl.stats.ar(3)(SERIES), tsa.AutoReg(np.array(SERIES), 3).fit().params)
    ours = [bl.stats.autocorrelation(lag)(SERIES) for lag in (1, 2, 3)]
    close(ours, tsa.acf(np.array(SERIES), nlags=3)[1:])
