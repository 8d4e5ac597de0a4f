"""Explorers of confidence intervals and of how often they cover."""

from typing import TYPE_CHECKING

import numpy as np
from scipy import special, stats

import bootlab as bl
from bootlab.explore.base import explorer
from bootlab.explore.controls import choice, log_slider, steps
from bootlab.explore.frame import Frame
from bootlab.plots import BOOTSTRAP, ESTIMATE, METHODS, MISS, TRUTH

if TYPE_CHECKING:
    import pandas as pd

# All have mean 1 and standard deviation 1, so that only the shape differs.
_POPULATIONS = {
    "Gaussian (skew 0)": stats.norm(1, 1),
    "gamma (skew 1)": stats.gamma(4, loc=-1, scale=0.5),
    "exponential (skew 2)": stats.expon(),
    "lognormal (skew 4)": stats.lognorm(np.sqrt(np.log(2)), scale=np.sqrt(0.5)),
}
_POPULATION = choice("Population", _POPULATIONS, "exponential (skew 2)")
_METHODS = ("normal", "basic", "percentile", "bca", "studentized")
_SIZES = (5, 10, 20, 40, 80, 160)
_DATASETS = 1000
_COUNTS = {  # The column of a coverage table, its aim in percent, and the limits of its axis.
    "intervals that cover": ("coverage", 95, (65, 100)),
    "truth above the interval": ("miss_high", 2.5, (0, 33)),
    "truth below the interval": ("miss_low", 2.5, (0, 33)),
}


@explorer(
    panels=(3, 2),
    button="New samples",
    n=log_slider("Sample size n", 5, 200, 10),
    level=steps("Level (%)", [50, 80, 90, 95, 99], 95),
    method=choice("Method", _METHODS, "percentile"),
    population=_POPULATION,
)
def hundred_intervals(frame: Frame, n: int, level: int, method: str, population: str) -> str:
    """Draw 100 samples, and stack their intervals for the mean.

    The level is a promise about the whole stack. For skewed data the misses gather on one side,
    because a sample with a low mean also has a small standard error.
    """
    table = bl.repeated_intervals(
        _POPULATIONS[population],
        np.mean,
        truth=1,
        n=n,
        methods={"chosen": method, "yardstick": "normal"},
        level=level / 100,
        n_datasets=100,
        n_resamples=399,
        rng=frame.rng(),
    )
    (low, normal_low), (high, normal_high) = (
        table[end].to_numpy().reshape(2, -1) for end in ("low", "high")
    )
    # The normal interval is the estimate, give or take z standard errors.
    estimate = (normal_low + normal_high) / 2
    se = (normal_high - estimate) / special.ndtri(0.5 + level / 200)
    above, below = high < 1, low > 1
    miss, rows = ~((low <= 1) & (high >= 1)), np.arange(1, 101)

    left, right = frame.panels
    left.axes(
        x=(-1, 3.5), y=(-1, 102), title="100 intervals", xlabel="mean", ylabel="sample number"
    )
    right.axes(
        x=(-0.2, 2.4),
        y=(0, 1),
        title="Which samples miss?",
        xlabel="the sample's mean",
        ylabel="its standard error",
    )
    for shown, style, name, width in [(~miss, BOOTSTRAP, "covers", 0.7), (miss, MISS, "misses", 2)]:
        ends = np.clip([low[shown], high[shown]], -1, 3.5)
        left.segments(ends[0], rows[shown], ends[1], rows[shown], style, label=name, size=width)
        right.dots(estimate[shown], se[shown], style, label=name, size=2 + 2.5 * width, alpha=0.8)
    left.dots(estimate[miss], rows[miss], MISS, size=6)
    left.vline(1, TRUTH, label="true mean")
    right.vline(1, TRUTH)
    return (
        f"{100 - miss.sum()} of these 100 {method} intervals cover the truth, against an aim of "
        f"{level} on average. The truth lies above {above.sum()} of them and below {below.sum()}."
    )


def _study(population: str, sizes: tuple[int, ...]) -> list["pd.DataFrame"]:
    """Measure every method's coverage at each sample size."""
    return [
        bl.coverage(
            _POPULATIONS[population],
            np.mean,
            truth=1,
            n=n,
            methods=_METHODS,
            n_datasets=_DATASETS,
            n_resamples=199,  # More would move no coverage by over half a point.
            rng=n,
            progress=False,
        )
        for n in sizes
    ]


@explorer(
    panels=2,
    n=steps("Sample size n", _SIZES, 10),
    population=_POPULATION,
    count=choice("Count", _COUNTS),
)
def interval_methods(frame: Frame, n: int, population: str, count: str) -> str:
    """Set five 95% intervals from one sample beside each method's record over many samples.

    The methods part company as the skew grows and as n shrinks. The record is simulated once for
    each population, so a new population takes a moment; the button changes only the one sample.
    """
    sizes = tuple(sorted({*_SIZES, n}))
    tables = frame.cached(_study, population, sizes)
    column, aim, limits = _COUNTS[count]
    record = 100 * np.array([table[column].to_numpy() for table in tables])
    here = record[sizes.index(n)]
    y = _POPULATIONS[population].rvs(n, random_state=frame.rng(0))
    r = bl.bootstrap(y, np.mean, n_resamples=999, rng=frame.rng(1))

    left, right = frame.panels
    left.axes(
        x=(-1, 4),
        y=(-4.6, 0.6),
        yticks={-i: method for i, method in enumerate(_METHODS)},
        title="One sample, five intervals",
        xlabel="mean",
    )
    right.axes(
        x=(4.5, 180),
        y=limits,
        xlog=True,
        xticks=_SIZES,
        title=f"The record over {_DATASETS:,} samples",
        xlabel="sample size n",
        ylabel=f"{count} (%)",
    )
    left.vline(1, TRUTH, label="true mean", size=1)
    left.vline(r.estimate, ESTIMATE, label="estimate", size=1)
    right.hline(aim, TRUTH, label="aim", size=1)
    for i, (method, style) in enumerate(zip(_METHODS, METHODS, strict=False)):
        low, high = r.interval(method)
        left.segments(max(low, -1), -i, min(high, 4), -i, style, size=2.5)
        left.segments([low, high], -i - 0.15, [low, high], -i + 0.15, style)
        right.curve(sizes, record[:, i], style, label=method)
        right.dots(n, here[i], style, size=7)
    shares = ", ".join(f"{m} {share:.0f}%" for m, share in zip(_METHODS, here, strict=True))
    error = 200 * np.sqrt(here / 100 * (1 - here / 100) / _DATASETS).max()
    return (
        f"{count.capitalize()} at n = {n}: {shares}. The aim is {aim}%, and simulation noise is "
        f"up to about ±{error:.1f} points."
    )
