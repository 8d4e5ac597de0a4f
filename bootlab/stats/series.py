"""Statistics of a time series, which depend on the order of the rows."""

import numpy as np

from ..problems import whole_number
from ..samples import Array, Data
from .base import Statistic, average, dot
from .least_squares import Design


def lagged(y: Array, order: int) -> tuple[list[Array], Array]:
    """Return [y[t-1], ..., y[t-order]] and y[t], for every t that has them all."""
    n = y.shape[-1]
    return [y[..., order - lag : n - lag] for lag in range(1, order + 1)], y[..., order:]


def require_length(data: Data, least: int, purpose: str) -> None:
    """Refuse a series that is too short."""
    if len(data[0]) < least:
        raise ValueError(f"{purpose} needs at least {least} values, but there are {len(data[0])}.")


class AR(Statistic):
    """Least-squares coefficients (intercept, phi1, ...) of an autoregression: ``ar(2)(y)``.

    Parameters
    ----------
    order : int
        The number of lags.
    """

    arguments = ("y",)
    vector = uses_order = regression = True

    def __init__(self, order: int) -> None:
        self.order = whole_number(order, "order", most=500)
        self.name = f"ar({self.order})"

    def bind(self, data: Data) -> tuple[Statistic, Data]:
        require_length(data, 2 * self.order + 2, self.name)
        return super().bind(data)

    def labels(self, data: Data) -> tuple[str, ...]:
        return ("intercept", *(f"phi{lag + 1}" for lag in range(self.order)))

    def batch(self, *x: Array) -> Array:
        lags, y = lagged(x[0], self.order)
        return Design(lags).fit(y)[0][..., 0]

    def leave_one_out(self, *x: Array, sample: int | None = None) -> Array:
        """Delete one equation at a time. Deleting a value would join its two neighbours."""
        lags, y = lagged(x[0], self.order)
        return Design(lags).leave_one_out(y)

    def classical_se(self, *x: Array) -> Array:
        lags, y = lagged(x[0], self.order)
        return Design(lags).classical_se(y)


class Autocorrelation(Statistic):
    """The sample autocorrelation at one lag: ``autocorrelation(1)(y)``.

    Parameters
    ----------
    lag : int
        At least 1.
    """

    arguments = ("y",)
    uses_order = True
    bounds = (-1.0, 1.0)
    transform = "fisher"

    def __init__(self, lag: int = 1) -> None:
        self.lag = whole_number(lag, "lag")
        self.name = f"autocorrelation({self.lag})"

    def bind(self, data: Data) -> tuple[Statistic, Data]:
        require_length(data, self.lag + 2, self.name)
        return super().bind(data)

    def _parts(self, y: Array) -> tuple[Array, Array, Array]:
        d = y - y[..., :1]
        d -= average(d)
        return d, dot(d[..., self.lag :], d[..., : -self.lag]), dot(d, d)

    def batch(self, *x: Array) -> Array:
        _, products, squares = self._parts(x[0])
        return (products / squares)[np.newaxis, ..., 0]

    def leave_one_out(self, *x: Array, sample: int | None = None) -> Array:
        """Delete one lagged product at a time, with half the square of each of its two values."""
        d, products, squares = self._parts(x[0])
        now, before = d[..., self.lag :], d[..., : -self.lag]
        return ((products - now * before) / (squares - (now**2 + before**2) / 2))[np.newaxis]
