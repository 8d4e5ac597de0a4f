"""Explorers of two problems on which the plain bootstrap fails."""

from functools import partial

import numpy as np
from scipy import stats

import bootlab as bl
from bootlab.explore.base import explorer
from bootlab.explore.controls import choice, log_slider, slider, steps
from bootlab.explore.frame import Frame
from bootlab.plots import BOOTSTRAP, DATA, ESTIMATE, METHODS, MISS, TRUTH

_SIZE = log_slider("Sample size n", 10, 1000, 50)
_LARGEST = 1000
_SIZE_TICKS = [10, 30, 100, 300, 1000]
_SCHEMES = {
    "plain": lambda m: bl.IID(),
    "parametric": lambda m: bl.Parametric(stats.uniform, floc=0),
    "m out of n": lambda m: bl.MOutOfN(m, rate=1),
    "subsampling": lambda m: bl.MOutOfN(m, rate=1, replace=False),
}
_SAMPLES = 5
_DATASETS = 500
_LEVELS = np.linspace(0, 1, 101)


def _resample_size(scheme: str, n: int, power: float) -> int:
    return n if scheme in ("plain", "parametric") else round(n**power)


def basic_coverage(scheme: str, n: int, m: int) -> float:
    """Give the exact coverage of the 95% basic interval for a uniform's end, with endless B.

    When rows are resampled, each limit is the maximum plus c times its distance from the value k
    places below it. The gaps between uniform values are exchangeable, so the truth lies above
    such a limit with probability (1 + c) ** -k.
    """
    tails = np.array([0.975, 0.025])
    if scheme == "parametric":
        above = (2 - tails ** (1 / n)) ** -n
    else:
        k = np.arange(1, n)
        if scheme == "subsampling":
            c, lacks_top_k = m / (n - m), np.cumprod((1 - m / (n - k + 1)).clip(0))
        else:
            c, lacks_top_k = m / n, (1 - k / n) ** m
        above = (1 + c) ** -np.sum(lacks_top_k >= tails[:, np.newaxis], axis=1)
    return float(above[0] - above[1])


@explorer(
    panels=2,
    n=_SIZE,
    scheme=choice("Scheme", _SCHEMES),
    power=slider("m = n to the power", 0.3, 0.9, 0.5, step=0.1),
)
def uniform_max(frame: Frame, n: int, scheme: str, power: float) -> str:
    """Bootstrap the maximum of a Uniform(0, 1) sample, and try three repairs.

    Under the plain scheme the jump at zero stays near 63% whatever n is. `power` sets the
    resample size m for "m out of n" and "subsampling".
    """
    m = _resample_size(scheme, n, power)
    y = frame.rng(0).uniform(size=n)
    r = bl.bootstrap(y, np.max, scheme=_SCHEMES[scheme](m), n_resamples=999, rng=frame.rng(1))
    shortfall = -n * r.errors / r.estimate
    atom = np.mean(r.replicates == r.estimate)

    left, right = frame.panels
    left.axes(
        x=(-0.3, 6),
        y=(0, 1.02),
        title="How far short does the maximum fall?",
        xlabel="shortfall, in units of θ/n",
        ylabel="cdf",
    )
    grid = np.linspace(-0.3, 6, 127)
    left.curve(grid, 1 - (1 - grid.clip(0) / n) ** n, TRUTH, label="truth")
    left.ecdf(shortfall, BOOTSTRAP, label="bootstrap", size=2)
    left.segments(0, 0, 0, atom, MISS, label="atom at zero", size=4)

    right.axes(
        x=(9, 1100),
        y=(-4, 104),
        xlog=True,
        xticks=_SIZE_TICKS,
        yticks=[0, 25, 50, 75, 95],
        title="Exact coverage of 95% intervals",
        xlabel="sample size n",
        ylabel="coverage (%)",
    )
    sizes = sorted({*_SIZE.options, n})
    curve = [100 * basic_coverage(scheme, k, _resample_size(scheme, k, power)) for k in sizes]
    covers = curve[sizes.index(n)]
    right.hline(95, TRUTH, label="aim", size=1)
    for name, heights, here, style in [
        ("basic", curve, covers, METHODS[0]),
        ("percentile", [0.0] * len(sizes), 0.0, METHODS[1]),
    ]:
        right.curve(sizes, heights, style, label=name, size=2)
        right.dots(n, here, style, size=8)
    if scheme == "parametric":
        draws = "Draws from the fitted uniform have no atom"
    else:
        draws = f"{atom:.0%} of the resamples of {m:,} rows repeat the sample's maximum"
    return (
        f"{draws}; a real sample never reaches θ. At n = {n:,} the basic interval covers "
        f"{covers:.1f}% of the time, and the percentile interval never."
    )


def _largest_share(y: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Give the largest value's share of the sum of squares, in each row's first `sizes` values."""
    mean = y.cumsum(axis=1)[:, sizes - 1] / sizes
    squares = (y**2).cumsum(axis=1)[:, sizes - 1] - sizes * mean**2
    return (np.maximum.accumulate(y, axis=1)[:, sizes - 1] - mean) ** 2 / squares


def _pareto(rng: np.random.Generator, size: int | tuple[int, int], index: float) -> np.ndarray:
    """Draw Pareto values. Their logarithms are exponential, which is the quick way."""
    return np.exp(rng.standard_exponential(size) / index)


def _true_quantiles(index: float, n: int) -> np.ndarray:
    """Give the quantiles of the error of a mean of n Pareto values, by Monte Carlo."""
    population, truth = partial(_pareto, index=index), index / (index - 1)
    study = bl.monte_carlo(population, np.mean, n=n, n_datasets=_DATASETS, truth=truth, rng=0)
    return np.quantile(study.errors, _LEVELS)


@explorer(
    panels=2,
    button="New samples",
    n=_SIZE,
    index=steps("Tail index γ", [1.2, 1.5, 1.8, 2.5, 3, 4, 6, 10], 1.5),
)
def heavy_tails(frame: Frame, n: int, index: float) -> str:
    """Lay five bootstraps of the mean of Pareto data over the Monte-Carlo truth.

    With a tail index below 2, a few values rule every sample, however large, and the bootstraps
    never agree with the truth or with each other.
    """
    samples = _pareto(frame.rng(0), (_SAMPLES, _LARGEST), index)
    truth = frame.cached(_true_quantiles, index, n)
    rng = frame.rng(2)
    errors = [bl.bootstrap(y[:n], np.mean, n_resamples=299, rng=rng).errors for y in samples]
    quantiles = np.vstack([truth, np.quantile(errors, _LEVELS, axis=1).T])
    widths = quantiles[:, 90] - quantiles[:, 10]
    quantiles, ratios = quantiles / widths[0], widths[1:] / widths[0]

    left, right = frame.panels
    left.axes(
        x=(-1.5, 1.5),
        y=(0, 1.02),
        title="The error of the mean",
        xlabel="error / width of the truth's middle 80%",
        ylabel="cdf",
    )
    left.curve(quantiles[1:], _LEVELS, BOOTSTRAP, label="five bootstraps", size=1.2)
    left.curve(quantiles[0], _LEVELS, TRUTH, label="Monte-Carlo truth", size=2)

    right.axes(
        x=(9, 1100),
        y=(0, 102),
        xlog=True,
        xticks=_SIZE_TICKS,
        title="Does the largest value rule?",
        xlabel="sample size n",
        ylabel="its share of the squares (%)",
    )
    sizes = np.union1d(np.geomspace(10, _LARGEST, 50).round().astype(int), [n])
    shares = 100 * _largest_share(samples, sizes)
    here = shares[:, sizes == n]
    right.curve(sizes, shares, DATA, label="five growing samples", size=1.1)
    right.dots(n, here, ESTIMATE, label="at this n", size=7)
    return (
        f"The variance is {'finite' if index > 2 else 'infinite'}. The five bootstraps are "
        f"{ratios.min():.1f} to {ratios.max():.1f} times as wide as the truth "
        f"(from {_DATASETS} data sets), and the largest of the {n:,} values supplies "
        f"{here.min():.0f}% to {here.max():.0f}% of the sum of squares."
    )
