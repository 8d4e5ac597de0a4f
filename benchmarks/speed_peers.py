"""The other ways to do each job: peers at their best, and the loops that a student would write.

Each function returns {name: call}. `plain` is the statistic in numpy, with an `axis` argument.
`batched` says whether a peer may hand it whole batches, as it would for a built-in statistic.
"""

from functools import partial

import numpy as np
import resample.bootstrap
import resample.permutation
import scipy.optimize
import scipy.stats as st
import tsbootstrap
from arch import bootstrap as arch
from foostrap.interface import foostrap

rng = np.random.default_rng(0)
SPECIALISTS = ("foostrap", "tsbootstrap")


def samples(data):
    return data if isinstance(data, tuple) else (data,)


def batches(name, call, n, batched):
    """scipy's speed depends on its batch size, so give it a small and a large one."""
    sizes = (2**16, 2**20) if batched else (2**16,)
    return {f"{name} {size}": lambda size=size: call(max(1, size // n)) for size in sizes}


def limits(values):
    return np.quantile(values, [0.025, 0.975], axis=0)


def loop(one, count):
    return {"loop": lambda: limits([one() for _ in range(count)])}


def independent_rows(data, plain, count, batched, method, separate=False, foo=None, ts=None):
    parts, n = samples(data), len(samples(data)[0])
    scheme = arch.IndependentSamplesBootstrap if separate else arch.IIDBootstrap
    options = {"reps": count, "method": {"normal": "norm"}.get(method, method)}
    if method == "studentized":
        options["std_err_func"] = lambda _, x: x.std() / np.sqrt(len(x))
    found = {"arch": lambda: scheme(*parts, seed=rng).conf_int(plain, **options)}
    if separate and method == "bca":
        del found["arch"]  # It has no BCa for separate samples.
    if method in ("percentile", "basic", "bca", "normal"):
        found |= batches(
            "scipy",
            lambda batch: st.bootstrap(
                parts,
                plain,
                n_resamples=count,
                batch=batch,
                vectorized=batched,
                paired=len(parts) > 1 and not separate,
                method="percentile" if method == "normal" else method,
                rng=rng,
            ),
            n,
            batched,
        )
    if method in ("percentile", "bca") and not separate:
        found["resample"] = lambda: resample.bootstrap.confidence_interval(
            plain, *parts, ci_method=method, size=count, method="ordinary", random_state=rng
        )
    if foo is not None and batched:
        given = parts if separate or len(parts) == 1 else (np.column_stack(parts),)
        name = {"bca": "BCa"}.get(method, method)
        found["foostrap"] = lambda: foostrap(*given, boot_samples=count, ci_method=name, **foo)
    if ts and batched:
        found |= compiled(data, tsbootstrap.IID(), ts, count)
    return found


def compiled(y, method, reducer, count):
    options = {"statistic": reducer, "n_bootstraps": count, "backend": "compiled"}
    return {
        "tsbootstrap": lambda: limits(
            tsbootstrap.bootstrap_reduce(y, method=method, random_state=0, **options).statistics
        )
    }


def blocks(y, plain, count, batched, kind, length):
    theirs, method = {
        "circular": (arch.CircularBlockBootstrap, tsbootstrap.CircularBlock(block_length=length)),
        "moving": (arch.MovingBlockBootstrap, tsbootstrap.MovingBlock(block_length=length)),
        "stationary": (
            arch.StationaryBootstrap,
            tsbootstrap.StationaryBlock(avg_block_length=length),
        ),
        "disjoint": (None, tsbootstrap.NonOverlappingBlock(block_length=length)),
    }[kind]
    if theirs is None:
        table = y[: len(y) // length * length].reshape(-1, length)
        found = loop(lambda: plain(table[rng.integers(len(table), size=len(table))].ravel()), count)
    else:
        found = {"arch": lambda: theirs(length, y, seed=rng).conf_int(plain, count, "percentile")}
    return found | (compiled(y, method, "mean", count) if batched else {})


def truncated_blocks(y, plain, count, p, cap):
    weights = (1 - p) ** np.arange(cap)
    n, twice = len(y), np.concatenate([y, y])

    def one():
        lengths = 1 + rng.choice(cap, size=n, p=weights / weights.sum())
        lengths = lengths[: np.searchsorted(lengths.cumsum(), n) + 1]
        starts = rng.integers(n, size=len(lengths))
        pieces = [twice[s : s + k] for s, k in zip(starts, lengths, strict=True)]
        return plain(np.concatenate(pieces)[:n])

    return loop(one, count)


def clusters(x, labels, plain, count):
    def run():
        groups = np.split(x[np.argsort(labels)], np.bincount(labels).cumsum()[:-1])
        draws = (rng.integers(len(groups), size=len(groups)) for _ in range(count))
        return limits([plain(np.concatenate([groups[i] for i in ids])) for ids in draws])

    return {"loop": run}


def new_noise(data, plain, count, noise):
    x, y = data
    fitted = np.polyval(np.polyfit(x, y, 1), x)
    return loop(lambda: plain(x, fitted + noise(y - fitted)), count)


def recursion(y, step, residuals, order):
    series = list(y[:order])
    for shock in rng.choice(residuals - residuals.mean(), len(y) - order).tolist():
        series.append(step(*series[: -order - 1 : -1]) + shock)
    return np.array(series)


def autoregression(y):
    design = np.column_stack([np.ones(len(y) - 2), y[1:-1], y[:-2]])
    c, a, b = np.linalg.lstsq(design, y[2:])[0].tolist()
    residuals = y[2:] - design @ [c, a, b]
    return lambda: recursion(y, lambda y1, y2: c + a * y1 + b * y2, residuals, 2)


def refit(model, y):
    """Return a function that fits a series by scipy, starting from the estimate as bootlab does."""
    start = model.fit(y)

    def fit(series):
        def residuals(theta):
            return series[2:] - model.function(theta, series[1:-1], series[:-2])

        return scipy.optimize.least_squares(residuals, start).x

    return fit


def markov(y, model, count):
    step, fit = partial(model.function, model.fit(y).tolist()), refit(model, y)
    residuals = y[2:] - step(y[1:-1], y[:-2])
    return loop(lambda: fit(recursion(y, step, residuals, 2)), count)


def permutations(data, plain, count, batched, kind):
    found = batches(
        "scipy",
        lambda batch: st.permutation_test(
            data, plain, permutation_type=kind, vectorized=batched, n_resamples=count, batch=batch
        ),
        len(data[0]),
        batched,
    )
    if kind == "independent":
        found["resample"] = lambda: resample.permutation.same_population(plain, *data, size=count)
    return found


def smoothed_periodogram(y):
    raw = np.abs(np.fft.rfft(y - y.mean())[1:]) ** 2
    window = np.ones(2 * max(2, round(np.sqrt(len(y)) / 3)) + 1)
    return raw, lambda values: np.convolve(values, window / window.sum(), "same")


def coverage(n, plain, count, batched, datasets):
    def together(batch):
        data = rng.exponential(size=(datasets, n))
        options = {"n_resamples": count, "method": "percentile", "batch": max(1, batch // datasets)}
        return st.bootstrap((data,), plain, axis=-1, vectorized=batched, rng=rng, **options)

    def in_a_loop():
        for _ in range(datasets):
            options = {"n_resamples": count, "method": "percentile", "batch": max(1, 2**16 // n)}
            st.bootstrap((rng.exponential(size=n),), plain, vectorized=batched, **options)

    return {"scipy loop": in_a_loop} | (batches("scipy", together, n, True) if batched else {})
