"""Data, lists of schemes and statistics, and ways to compare random figures."""

import warnings
from contextlib import contextmanager

import numpy as np
import pytest
import scipy.stats

import bootlab as bl

Z = 4.5
"""Monte-Carlo errors allowed. A correct figure is further off once in 150,000 times."""


def frozen(values):
    values.flags.writeable = False
    return values


def ar_series(phi, n, rng):
    """Draw a stationary Gaussian autoregression with noise of variance 1."""
    noise = np.random.default_rng(rng).standard_normal(n + 200)
    return scipy.signal.lfilter([1], [1, *-np.atleast_1d(phi)], noise)[200:]


X = frozen(np.random.default_rng(1).exponential(size=30))
Y = frozen(1 + 2 * X + np.random.default_rng(2).normal(size=30))
SERIES = frozen(5 + ar_series(0.6, 100, 3))


def line(theta, x):
    return theta[0] + theta[1] * x


AR1 = bl.MarkovModel(line, [0, 0])
NAMED = ["normal", "basic", "percentile", "bc", "bca", "studentized"]
FIXED_BLOCKS = [bl.MovingBlock, bl.CircularBlock, bl.NonOverlappingBlock]


def block_schemes(length):
    return [kind(length) for kind in [*FIXED_BLOCKS, bl.Stationary]] + [
        bl.TruncatedGeometric(1 / length)
    ]


def row_schemes(n=30):
    """List the schemes that only pick rows."""
    return [
        bl.IID(),
        bl.Independent(),
        bl.Cluster(np.arange(n) // 2),
        bl.MOutOfN(n // 2, rate=0.5),
        bl.MOutOfN(n // 2, rate=0.5, replace=False),
        *block_schemes(3),
    ]


def one_sample_schemes(n=30):
    return [
        *row_schemes(n),
        bl.Smoothed(),
        bl.Parametric(scipy.stats.norm),
        bl.Autoregressive(1),
        bl.Markov(AR1),
    ]


def pair_schemes(n=30):
    return [bl.Paired(), *row_schemes(n)[2:], bl.Smoothed(), bl.Residual(), bl.Wild()]


def methods_for(scheme):
    """List the named methods that DESIGN allows under a scheme."""
    if isinstance(scheme, bl.MOutOfN):
        return [m for m in NAMED if m not in ("bc", "bca")]
    deletes = isinstance(scheme, bl.Paired | bl.Independent)
    return [m for m in NAMED if deletes or m != "bca"]


def lagged_fit(y, order):
    lags = [y[order - k : len(y) - k] for k in range(1, order + 1)]
    return least_squares(np.column_stack(lags), y[order:])


def least_squares(x, y):
    return np.linalg.lstsq(np.column_stack([np.ones(len(y)), x]), y, rcond=None)[0]


def lag_one(y):
    d = y - y.mean()
    return d[1:] @ d[:-1] / (d @ d)


def correlation(x, y):
    u, v = x - x.mean(), y - y.mean()
    return u @ v / np.sqrt((u @ u) * (v @ v))


def trimmed(x):
    cut = int(0.2 * len(x))
    return np.sort(x)[cut : len(x) - cut].mean()


# name: (the built-in statistic, the same thing as a user would write it)
ONE_SAMPLE = {
    "mean": (np.mean, lambda x: x.mean()),
    "sum": (np.sum, lambda x: x.sum()),
    "var": (np.var, lambda x: x.var()),
    "std": (np.std, lambda x: x.std()),
    "median": (np.median, lambda x: np.median(x)),
    "max": (np.max, lambda x: x.max()),
    "min": (np.min, lambda x: x.min()),
    "quantile": (bl.stats.quantile(0.3), lambda x: np.quantile(x, 0.3)),
    "trimmed": (bl.stats.trimmed_mean(0.2), trimmed),
}
TWO_SAMPLE = {
    "correlation": (bl.stats.correlation, correlation),
    "ratio": (bl.stats.ratio, lambda x, y: x.mean() / y.mean()),
    "difference": (bl.stats.mean_difference, lambda x, y: x.mean() - y.mean()),
    "ols": (bl.stats.ols, least_squares),
}


def each(name, values):
    """Parametrize a test, with ids that stay the same from run to run."""
    ids = [getattr(v, "__name__", None) or repr(v).split("(model")[0][:50] for v in values]
    return pytest.mark.parametrize(name, values, ids=[i.strip("'") for i in ids])


def boot(data, statistic, scheme=None, count=999, rng=0, **options):
    """Run a seeded bootstrap."""
    return bl.bootstrap(data, statistic, scheme=scheme, n_resamples=count, rng=rng, **options)


def quiet():
    """Let a `BootstrapWarning` pass, in a test that is about something else."""
    return warnings.catch_warnings(action="ignore", category=bl.BootstrapWarning)


def quiet_boot(*arguments, **options):
    with quiet():
        return boot(*arguments, **options)


@contextmanager
def warns_once(match=""):
    """Expect one `BootstrapWarning`, and no other warning."""
    with pytest.warns(bl.BootstrapWarning, match=match or None) as caught:
        yield
    assert [w.category for w in caught] == [bl.BootstrapWarning], [str(w.message) for w in caught]


def refuses(match):
    return pytest.raises((ValueError, TypeError), match=match)


def close(got, expected, rtol=1e-9, atol=0.0):
    np.testing.assert_allclose(np.asarray(got, float), expected, rtol=rtol, atol=atol)


def within(got, expected, se):
    """Compare a simulated figure with its true value."""
    assert np.all(np.abs(np.asarray(got) - expected) <= Z * np.asarray(se)), (got, expected, se)


def share_is(got, p, count):
    within(got, p, np.sqrt(p * (1 - p) / count))


def mean_is(values, expected):
    within(values.mean(axis=0), expected, values.std(axis=0) / np.sqrt(len(values)))


def variance_is(values, expected):
    mean_is((values - values.mean(axis=0)) ** 2 * len(values) / (len(values) - 1), expected)


def law_is(values, support, probabilities):
    """Compare draws with a discrete law, by Pearson's test."""
    counts = np.array([np.isclose(values, value, rtol=1e-9).sum() for value in support])
    assert counts.sum() == len(values)
    assert scipy.stats.chisquare(counts, len(values) * np.asarray(probabilities)).pvalue > 1e-5


def same_law(a, b):
    """Compare two sets of draws, component by component, in shape and in mean."""
    for u, v in zip(np.reshape(a, (len(a), -1)).T, np.reshape(b, (len(b), -1)).T, strict=True):
        u, v = np.round(u, 8), np.round(v, 8)  # So that equal values are equal.
        assert scipy.stats.ks_2samp(u, v, method="asymp").pvalue > 1e-6
        within(u.mean(), v.mean(), 1.1 * np.sqrt(u.var() / len(u) + v.var() / len(v)) + 1e-9)
