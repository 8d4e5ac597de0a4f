"""Schemes that rebuild a series step by step from a fitted model and its centred residuals."""

from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Self

import numpy as np
import scipy

from ..draws import in_pieces, with_replacement
from ..populations import Draw
from ..problems import Refusal, one_of, whole_number
from ..samples import Array, Batch, Data, single_column
from ..stats.averages import Mean, Sum
from ..stats.base import Shortcut, Statistic
from ..stats.least_squares import Design
from ..stats.models import MarkovModel, ModelFit
from ..stats.series import AR, lagged, require_length
from .base import Scheme, population_value
from .dependence import order_by_aic, variance_of_sum


class Recursive(Scheme):
    """Keep the first observed values, then step forward with resampled residuals as the noise."""

    needs_numbers = serial = equal_noise = True

    def sampler(self, data: Data) -> Draw:
        return self.long_sampler(data, 1)

    def variance(self, influence: Array, rows_each: float = 1) -> Array:
        return variance_of_sum(influence, run=influence.shape[-1] ** (1 / 3))


def _noise_from(residuals: Array) -> Callable[[np.random.Generator, tuple[int, int]], Array]:
    """Make a function that draws from the centred residuals with replacement."""
    centred = residuals - residuals.mean()
    return lambda rng, shape: centred.take(with_replacement(rng, len(centred), shape), mode="wrap")


@dataclass(frozen=True)
class Autoregressive(Recursive):
    """Fit y[t] = c + phi1 y[t-1] + ... + noise by least squares, and simulate it.

    Parameters
    ----------
    order : int or "aic"
        The number of lags. "aic" chooses it from the data, up to min(10 log10 n, n / 5): this is
        the sieve bootstrap.

    Examples
    --------
    >>> import numpy as np, bootlab as bl
    >>> y = np.log10(bl.datasets.load("lynx")["trappings"])
    >>> r = bl.bootstrap(y, bl.stats.ar(2), scheme=bl.Autoregressive(2), rng=0)
    >>> r.estimate.round(3).tolist()
    [1.058, 1.384, -0.748]
    """

    order: int | str = "aic"

    threads = True

    def __post_init__(self) -> None:
        if isinstance(self.order, str):
            object.__setattr__(self, "order", one_of(self.order, "order", ["aic"]))
        else:
            object.__setattr__(self, "order", whole_number(self.order, "order", most=500))

    def fitted(self, data: Data) -> Self:
        y = single_column(data, "Autoregressive")
        scheme = type(self)(order_by_aic(y)) if self.order == "aic" else self
        require_length(data, 2 * int(scheme.order) + 2, repr(scheme))
        return scheme

    def model(self, data: Data) -> tuple[float, Array, Array]:
        """Fit the model, and return its mean, its coefficients phi and its residuals."""
        series = data[0].columns[0]
        if series.min() == series.max():
            return series[0], np.zeros(int(self.order)), np.zeros(len(series))
        lags, y = lagged(series - series[0], int(self.order))
        coefficients, residuals = Design(lags).fit(y)
        intercept, phi = coefficients[0, 0], coefficients[1:, 0]
        if not np.isfinite(phi).all():
            raise Refusal(f"{self!r} is singular: fewer lags already predict the series exactly.")
        if (root := np.abs(np.roots([1, *-phi])).max()) >= 1 - 1e-9:
            raise Refusal(
                f"The fitted {self!r} is explosive: it has a root of size {root:.3f}, and needs "
                "all of them below 1. Remove the trend, or take logs or differences, first."
            )
        return series[0] + intercept / (1 - phi.sum()), phi, residuals

    def long_sampler(self, data: Data, times: int) -> Draw:
        mean, phi, residuals = self.model(data)
        n, noise = times * len(data[0]), _noise_from(residuals)
        rebuild = _recursion(data, mean, phi)

        def draw(rng: np.random.Generator, size: int) -> Batch:
            y = rebuild(noise(rng, (size, n - len(phi))))
            return (y.reshape(size, n, *data[0].values.shape[1:]),)

        return draw

    def shortcut(self, data: Data, statistic: Statistic, with_se: bool) -> Shortcut | None:
        """Weigh each shock by the sum of its echoes, which is all that it adds to the mean."""
        if with_se or not isinstance(statistic, Mean):
            return None
        mean, phi, residuals = self.model(data)
        n, steps, noise = len(data[0]), len(data[0]) - len(phi), _noise_from(residuals)
        noiseless = _recursion(data, mean, phi)(np.zeros((1, steps))).mean()
        weights = scipy.signal.lfilter([1 / n], [1, *-phi], np.ones(steps))[::-1].copy()

        def draw(rng: np.random.Generator, size: int) -> Array:
            return noiseless + in_pieces(lambda k: noise(rng, (k, steps)) @ weights, size, n)

        return Shortcut(draw, cost=n)

    def centre(self, data: Data, statistic: Statistic, estimate: Array) -> Array | None:
        mean, phi, _ = self.model(data)
        if isinstance(statistic, AR) and statistic.order >= len(phi):
            return np.array([mean * (1 - phi.sum()), *phi, *[0] * (statistic.order - len(phi))])
        if isinstance(statistic, Mean | Sum):
            return population_value(statistic, SimpleNamespace(mean=lambda: mean), len(data[0]))
        return None


def _recursion(data: Data, mean: float, phi: Array) -> Callable[[Array], Array]:
    """Make a function that continues the first observed values with noise (size, steps)."""
    start = data[0].columns[0][: len(phi)]
    state = scipy.signal.lfiltic([1], [1, *-phi], (start - mean)[::-1])

    def rebuild(noise: Array) -> Array:
        y = np.empty((len(noise), len(phi) + noise.shape[1]))
        y[:, : len(phi)] = start
        rest = scipy.signal.lfilter([1], [1, *-phi], noise, zi=np.tile(state, (len(noise), 1)))[0]
        np.add(rest, mean, out=y[:, len(phi) :])
        return y

    return rebuild


@dataclass(frozen=True)
class Markov(Recursive):
    """Fit y[t] = F(theta, y[t-1], ...) + noise by nonlinear least squares, and simulate it.

    Series that run off to infinity, and refits that do not converge, are counted in the result's
    ``n_failed``.

    Parameters
    ----------
    model : MarkovModel
    """

    model: MarkovModel

    def __post_init__(self) -> None:
        if not isinstance(self.model, MarkovModel):
            raise TypeError("Markov takes a model: bl.Markov(bl.MarkovModel(F, theta0, order=2)).")

    def __repr__(self) -> str:
        return f"Markov(order={self.model.order})"

    def batch_size(self, data: Data) -> int:
        """Use large batches, since each time step is a Python call for the whole batch."""
        return max(1, min(2**22 // len(data[0]), 1000))

    def long_sampler(self, data: Data, times: int) -> Draw:
        fit, (sample,) = self.model.fit.bind(data)
        order, n, theta = self.model.order, times * len(sample), fit.theta[:, np.newaxis]
        lags, observed = lagged(sample.values[np.newaxis], order)
        noise = _noise_from((observed - fit.predict(theta, lags))[0])
        _refuse_explosive(fit, sample.values, order)

        def draw(rng: np.random.Generator, size: int) -> Batch:
            y = np.empty((n, size, 1))
            y[:order] = sample.values[:order, None, None]
            y[order:, :, 0] = noise(rng, (n - order, size))
            for t in range(order, n):
                y[t] += fit.predict(theta, [y[t - lag] for lag in range(1, order + 1)])
            y[:, ~np.isfinite(y).all(axis=0)] = np.nan
            return (np.ascontiguousarray(y[..., 0].T).reshape(size, n, *data[0].values.shape[1:]),)

        return draw

    def centre(self, data: Data, statistic: Statistic, estimate: Array) -> Array | None:
        own_fit = isinstance(statistic, ModelFit) and statistic.model == self.model
        return estimate if own_fit else None


def _refuse_explosive(fit: ModelFit, y: Array, order: int) -> None:
    """Run the model on from the end of the data, without noise, and see that it stays in bounds."""
    lags, span = list(y[: -order - 1 : -1]), np.ptp(y)
    for _ in range(2000):
        lags = [fit.at(fit.theta, lags[:order]), *lags[:order]]
        if not abs(lags[0] - y[-1]) <= 1000 * span:
            raise Refusal(
                "The fitted Markov model is explosive: left to itself, it runs far away from the "
                "data. Remove the trend, take logs or differences, or change the model."
            )
        if max(lags) - min(lags) < 1e-4 * span:  # It has come to rest.
            return
