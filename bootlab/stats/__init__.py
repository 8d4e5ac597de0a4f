"""Statistics that know their batch form, their jackknife and their range.

Each is also a plain function. ``np.mean``, ``np.median``, ``np.var``, ``np.std``, ``np.max``,
``np.min`` and ``np.sum`` stand for their namesakes here, with numpy's meaning.

Examples
--------
>>> import bootlab as bl
>>> bl.stats.median([5, 2, 2, 9, 7])
5.0
>>> bl.stats.ols([0, 1, 2, 3], [1, 3, 5, 7]).round(6).tolist()
[1.0, 2.0]
"""

from typing import Any

import numpy as np

from . import averages, order, regression, series
from .base import Statistic
from .functions import Function

__all__ = [
    "ar",
    "autocorrelation",
    "correlation",
    "max",
    "mean",
    "mean_difference",
    "median",
    "min",
    "ols",
    "quantile",
    "ratio",
    "std",
    "sum",
    "trimmed_mean",
    "var",
]

mean = averages.Mean()
sum = averages.Sum()
var = averages.Variance()
std = averages.StandardDeviation()
correlation = averages.Correlation()
mean_difference = averages.MeanDifference()
ratio = averages.Ratio()
quantile = order.Quantile
median, min, max = quantile(0.5), quantile(0), quantile(1)
trimmed_mean = order.TrimmedMean
ols = regression.OLS()
ar = series.AR
autocorrelation = series.Autocorrelation

_NUMPY: list[tuple[Any, Statistic]] = [
    (np.mean, mean),
    (np.sum, sum),
    (np.var, var),
    (np.std, std),
    (np.median, median),
    (np.min, min),
    (np.amin, min),
    (np.max, max),
    (np.amax, max),
]


def as_statistic(statistic: Any, vectorized: bool = False) -> Statistic:
    """Return the built-in statistic that `statistic` stands for, or wrap the user's function."""
    if isinstance(statistic, Statistic):
        return statistic
    if isinstance(statistic, type) and issubclass(statistic, Statistic):
        raise TypeError(
            "That statistic needs its setting first, as in bl.stats.quantile(0.9), "
            "trimmed_mean(0.1), ar(2) or autocorrelation(1)."
        )
    if not callable(statistic):
        raise TypeError(
            f"The statistic must be a function, not {type(statistic).__name__}: "
            "pass np.mean, rather than np.mean(x) or its name."
        )
    known = (ours for theirs, ours in _NUMPY if statistic is theirs)
    return next(known, None) or Function(statistic, vectorized)
