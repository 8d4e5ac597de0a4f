"""Statistics that are smooth functions of averages."""

from typing import Any

import numpy as np

from ..samples import Array
from .base import Moments, Statistic, typical
from .functions import AsInNumpy


def _variance(mean: Array, mean_square: Array) -> Array:
    variance = mean_square - mean**2
    return variance * (variance > 1e-13 * mean_square)  # Anything smaller is rounding error.


class Mean(AsInNumpy):
    """The mean, ``mean(x)``."""

    name = "mean"
    location = True

    def moments(self, *x: Array) -> Moments:
        return Moments([x[0]], lambda means, n: [means[0]])

    def moments_with_se(self, *x: Array) -> Moments:
        origin = typical(x[0])
        d = x[0] - origin
        return Moments([d, d * d], lambda m, n: [origin + m[0], np.sqrt(_variance(*m) / (n - 1))])

    def of_population(self, population: Any, n: int) -> float:
        return population.mean()


class Sum(AsInNumpy):
    """The total, ``sum(x)``."""

    name = "sum"
    additive = True

    def moments(self, *x: Array) -> Moments:
        return Moments([x[0]], lambda means, n: [n * means[0]])

    def of_population(self, population: Any, n: int) -> float:
        return n * population.mean()


class Variance(AsInNumpy):
    """The variance with divisor n, ``var(x)``."""

    name = "var"
    bounds = (0.0, np.inf)
    transform: str | None = "sqrt"
    power = 1.0

    def moments(self, *x: Array) -> Moments:
        d = x[0] - typical(x[0])
        return Moments([d, d * d], lambda means, n: [_variance(*means) ** self.power])

    def of_population(self, population: Any, n: int) -> float:
        return population.var() ** self.power


class StandardDeviation(Variance):
    """The standard deviation with divisor n, ``std(x)``."""

    name = "std"
    transform = None
    power = 0.5


class Correlation(Statistic):
    """Pearson's correlation, ``correlation(x, y)``."""

    name = "correlation"
    arguments = ("x", "y")
    needs_pairs = True
    bounds = (-1.0, 1.0)
    transform = "fisher"

    def moments(self, *x: Array) -> Moments:
        u, v = (column - typical(column) for column in x)

        def combine(means: Any, n: Any) -> list[Array]:
            u, v, uu, vv, uv = means
            spread = np.sqrt(_variance(u, uu) * _variance(v, vv))
            return [np.clip((uv - u * v) / np.where(spread > 0, spread, np.nan), -1, 1)]

        return Moments([u, v, u * u, v * v, u * v], combine)


class MeanDifference(Statistic):
    """The difference of two means, ``mean_difference(x, y)`` = mean(x) - mean(y)."""

    name = "mean_difference"
    arguments = ("x", "y")

    def moments(self, *x: Array) -> Moments:
        origin = typical(x[0])
        return Moments([x[0] - origin, x[1] - origin], lambda means, n: [means[0] - means[1]])


class Ratio(Statistic):
    """The ratio of two means, ``ratio(x, y)`` = mean(x) / mean(y)."""

    name = "ratio"
    arguments = ("x", "y")

    def moments(self, *x: Array) -> Moments:
        # A denominator that is zero but for rounding must fail, not give a huge ratio.
        zero = 1e-14 * np.abs(x[1]).mean(axis=-1, keepdims=True)
        return Moments(list(x), lambda m, n: [m[0] / np.where(np.abs(m[1]) > zero, m[1], np.nan)])

    def near_pole(self, *x: Array) -> Any:
        return np.abs(x[1].mean(axis=-1)) < 2 * x[1].std(axis=-1) / np.sqrt(x[1].shape[-1])
