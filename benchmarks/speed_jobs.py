"""The jobs that are timed: every scheme, interval, test and study."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

import numpy as np
import resample.jackknife
import scipy.signal
import scipy.stats as st
import speed_peers as peers
import tsbootstrap
from coverage_problems import centred, correlation, difference, mean, ratio, slope, std
from speed_peers import loop, rng

import bootlab as bl
from bootlab.inputs import as_data

S = bl.stats


@dataclass(frozen=True)
class Job:
    """`ours(data, statistic, count)` beside `theirs(data, plain, count, batched)`."""

    name: str
    data: Callable[[int], Any]
    built_in: Any
    plain: Any
    ours: Callable[..., Any]
    theirs: Callable[..., dict[str, Callable[[], Any]]]
    scheme: Any = None  # Given where `auto` is worth timing too.
    share: float = 1  # The part of the usual number of resamples that it uses.


def one(n):
    return np.random.default_rng(n).lognormal(0, 0.5, n)


def two(n):
    return one(n), one(n) + np.random.default_rng(1).normal(size=n)


def series(n):
    return scipy.signal.lfilter([1], [1, -0.5, 0.2], np.random.default_rng(n).normal(size=n))


def block(n):
    return round(n ** (1 / 3))


def labels(n):
    return np.random.default_rng(n).integers(n // 5, size=n)


def curve(theta, y1, y2):
    return theta[0] * np.tanh(theta[1] * y1) + theta[2] * y2


def nonlinear(n):
    y = [0.0, 0.0]
    for shock in np.random.default_rng(n).normal(size=n - 2):
        y.append(curve([3, 0.6, -0.5], y[-1], y[-2]) + shock)
    return np.array(y)


def ar2(y, axis=-1):
    return np.linalg.lstsq(np.column_stack([np.ones(len(y) - 2), y[1:-1], y[:-2]]), y[2:])[0]


def t_statistic(x):
    return mean(x) / std(x)


def interval(method, scheme=None, **options):
    """Return our call. `scheme` makes the scheme from the number of rows."""

    def ours(data, statistic, count):
        n = len(data[0] if isinstance(data, tuple) else data)
        more = {} if isinstance(statistic, S.Statistic) else options
        result = bl.bootstrap(
            data, statistic, scheme=scheme and scheme(n), n_resamples=count, **more
        )
        return result.interval(method)

    return ours


def resampling(name, data, built_in, plain, scheme, theirs, method="percentile", **options):
    return Job(name, data, built_in, plain, interval(method, scheme, **options), theirs, scheme)


def rows(name, built_in, plain, method, data=one, scheme=bl.IID, options=None, **theirs):
    them = partial(
        peers.independent_rows, method=method, separate=scheme is bl.Independent, **theirs
    )
    title = f"{name}, {method}"
    return resampling(
        title, data, built_in, plain, lambda n: scheme(), them, method, **options or {}
    )


def in_blocks(kind, scheme):
    def theirs(y, plain, count, batched):
        return peers.blocks(y, plain, count, batched, kind, block(len(y)))

    return resampling(scheme.__name__, series, S.mean, mean, lambda n: scheme(block(n)), theirs)


def looped(name, scheme, draw):
    def theirs(x, plain, count, batched):
        return loop(lambda: plain(draw(x, len(x))), count)

    return resampling(name, one, S.mean, mean, scheme, theirs)


def regression(scheme, noise):
    def theirs(data, plain, count, batched):
        return peers.new_noise(data, plain, count, noise)

    return resampling(scheme.__name__, two, S.ols, slope, lambda n: scheme(), theirs)


def autoregressive(name, built_in, plain, order):
    def theirs(y, plain, count, batched):
        draw = peers.autoregression(y)
        found = loop(lambda: plain(draw()), count)
        if batched and built_in is S.mean:
            model = tsbootstrap.ResidualBootstrap(model=tsbootstrap.AR(order=2))
            found |= peers.compiled(y, model, "mean", count)
        return found

    return resampling(name, series, built_in, plain, lambda n: bl.Autoregressive(order), theirs)


def permutation(kind, their_kind, built_in, plain):
    def ours(data, statistic, count):
        return bl.permutation_test(data, statistic, kind=kind, n_resamples=count).pvalue

    them = partial(peers.permutations, kind=their_kind)
    return Job(f"Permutation test, {kind}", two, built_in, plain, ours, them)


def spectrum(method):
    def theirs(y, plain, count, batched):
        raw, smooth = peers.smoothed_periodogram(y)
        pilot, draw = smooth(raw), peers.autoregression(y)
        if method == "sieve":
            return loop(lambda: smooth(peers.smoothed_periodogram(draw())[0]), count)
        return loop(lambda: smooth(pilot * rng.choice(raw / pilot, len(raw))), count)

    def ours(y, statistic, count):
        return bl.spectrum(y, method=method, n_resamples=count).band()

    return Job(f"Spectrum, {method}", series, S.mean, None, ours, theirs, share=0.1)


def coverage_sets(n):
    return max(10, 20_000 // n)


MODEL = bl.MarkovModel(curve, [2, 1, 0], order=2)


@lru_cache(maxsize=2)
def simulated(n, count):
    return np.array(bl.resamples(nonlinear(n), count, scheme=bl.Markov(MODEL), rng=0))


def our_refits(y, fit, count):
    """No public call fits series that are already drawn, so this does as the engine does."""
    fit, draws = fit.bind(as_data(y))[0], simulated(len(y), count)
    step = max(1, 2**17 // len(y))
    with np.errstate(all="ignore"):
        return [fit.batch(draws[i : i + step]) for i in range(0, count, step)]


def their_refits(y, _, count, __):
    fit, draws = peers.refit(MODEL, y), simulated(len(y), count)
    return {"loop": lambda: [fit(series) for series in draws]}


JOBS = [
    rows("Mean", S.mean, mean, "percentile", foo={}, ts="mean"),
    rows("Mean", S.mean, mean, "normal"),
    rows("Mean", S.mean, mean, "basic"),
    rows("Mean", S.mean, mean, "bc"),
    rows("Mean", S.mean, mean, "bca", foo={}),
    rows("Mean", S.mean, mean, "studentized", options={"se": lambda x: x.std() / np.sqrt(len(x))}),
    rows("SD", S.std, std, "percentile", foo={"statistic": "std"}, ts="std"),
    rows(
        "Median",
        S.median,
        np.median,
        "percentile",
        foo={"statistic": "quantile"},
        ts=("quantile", 0.5),
    ),
    rows(
        "Trimmed mean",
        S.trimmed_mean(0.1),
        lambda x, axis=-1: st.trim_mean(x, 0.1, axis),
        "percentile",
    ),
    rows(
        "Correlation",
        S.correlation,
        correlation,
        "bca",
        two,
        bl.Paired,
        foo={"statistic": "pearson"},
    ),
    rows("Ratio", S.ratio, ratio, "percentile", two, bl.Paired, foo={"statistic": "ratio"}),
    rows("Regression by pairs", S.ols, slope, "percentile", two, bl.Paired),
    rows("Two means", S.mean_difference, difference, "percentile", two, bl.Independent, foo={}),
    resampling(
        "Cluster",
        one,
        S.mean,
        mean,
        lambda n: bl.Cluster(labels(n)),
        lambda x, plain, count, _: peers.clusters(x, labels(len(x)), plain, count),
    ),
    looped("Parametric", lambda n: bl.Parametric(st.norm), lambda x, n: rng.normal(1.1, 0.6, n)),
    looped(
        "Smoothed",
        lambda n: bl.Smoothed(0.1),
        lambda x, n: rng.choice(x, n) + rng.normal(0, 0.1, n),
    ),
    looped(
        "m out of n", lambda n: bl.MOutOfN(n // 5, rate=0.5), lambda x, n: rng.choice(x, n // 5)
    ),
    looped(
        "Subsampling",
        lambda n: bl.MOutOfN(n // 5, rate=0.5, replace=False),
        lambda x, n: rng.choice(x, n // 5, replace=False),
    ),
    regression(bl.Residual, lambda e: rng.choice(e, len(e))),
    regression(bl.Wild, lambda e: e * rng.choice([-1.0, 1.0], len(e))),
    autoregressive("AR(2) coefficients", S.ar(2), ar2, 2),
    autoregressive("Sieve, mean", S.mean, mean, "aic"),
    Job(
        "Nonlinear Markov",
        nonlinear,
        MODEL.fit,
        None,
        interval("percentile", lambda n: bl.Markov(MODEL)),
        lambda y, _, count, __: peers.markov(y, MODEL, count),
        share=0.1,
    ),
    Job("Its refits alone", nonlinear, MODEL.fit, None, our_refits, their_refits, share=0.1),
    in_blocks("circular", bl.CircularBlock),
    in_blocks("moving", bl.MovingBlock),
    in_blocks("disjoint", bl.NonOverlappingBlock),
    in_blocks("stationary", bl.Stationary),
    resampling(
        "TruncatedGeometric",
        series,
        S.mean,
        mean,
        lambda n: bl.TruncatedGeometric(1 / block(n), 20),
        lambda y, plain, count, _: peers.truncated_blocks(y, plain, count, 1 / block(len(y)), 20),
    ),
    Job(
        "Jackknife",
        one,
        S.std,
        std,
        lambda x, statistic, _: bl.jackknife(x, statistic),
        lambda x, plain, *_: {"resample": lambda: resample.jackknife.variance(plain, x)},
    ),
    permutation("independent", "independent", S.mean_difference, difference),
    permutation("paired", "samples", S.mean_difference, difference),
    permutation("association", "pairings", S.correlation, correlation),
    Job(
        "Bootstrap test",
        one,
        S.mean,
        mean,
        lambda x, statistic, count: (
            bl.bootstrap_test(x, statistic, null=1, n_resamples=count).pvalue
        ),
        lambda x, plain, count, batched: loop(
            partial(
                lambda d: (t_statistic if batched else plain)(rng.choice(d, len(d))), centred(x, 0)
            ),
            count,
        ),
    ),
    spectrum("residual"),
    spectrum("sieve"),
    Job(
        "Monte Carlo",
        int,
        S.mean,
        mean,
        lambda n, statistic, count: bl.monte_carlo(st.expon(), statistic, n=n, n_datasets=count).se,
        lambda n, plain, count, _: loop(lambda: plain(rng.exponential(size=n)), count),
    ),
    Job(
        "Coverage",
        int,
        S.mean,
        mean,
        lambda n, statistic, count: bl.coverage(
            st.expon(),
            statistic,
            truth=1,
            n=n,
            methods=["percentile"],
            n_datasets=coverage_sets(n),
            n_resamples=count,
        ),
        lambda n, plain, count, batched: peers.coverage(n, plain, count, batched, coverage_sets(n)),
        share=0.1,
    ),
]
