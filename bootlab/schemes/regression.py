"""Schemes that keep the regressors fixed and draw new noise around a fitted curve."""

import math
from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np

from ..draws import in_pieces, signs, with_replacement
from ..populations import Draw
from ..problems import one_of
from ..samples import Array, Batch, Data, as_batch
from ..stats.base import Shortcut, Statistic
from ..stats.models import ModelFit, RegressionModel
from ..stats.regression import OLS, design_of, linear_fit, regression_data
from .base import Scheme, gives_estimate


@dataclass(frozen=True)
class FixedDesign(Scheme):
    """y* = fitted + noise, where a subclass says how to make the noise from the residuals."""

    model: Any = None

    needs_numbers = threads = True

    def __post_init__(self) -> None:
        if not (
            self.model is None or isinstance(self.model, RegressionModel) or callable(self.model)
        ):
            raise TypeError(
                "model must be None for a linear model, a bl.RegressionModel, or a function "
                f"model(x, y) that returns the fitted values; got {self.model!r}."
            )

    def noise(self, residuals: Array, rng: np.random.Generator, size: int) -> Array:
        """Draw (size, n) noise."""
        raise NotImplementedError

    def bind(self, data: Data, statistic: Statistic) -> tuple[Scheme, Data, Statistic]:
        if self.model is None and isinstance(statistic, ModelFit):  # Its model, not a line.
            return type(self)(**{**vars(self), "model": statistic.model}).bind(data, statistic)
        return super().bind(data, statistic)

    def fitted(self, data: Data) -> Self:
        regression_data(data, type(self).__name__)
        return self

    def curve(self, data: Data) -> tuple[Array, Array]:
        """Return the fitted values and the residuals."""
        x, y = regression_data(data, type(self).__name__)
        if self.model is None:
            residuals = linear_fit(x, y)[2]
            return y - residuals, residuals
        if isinstance(self.model, RegressionModel):
            fit, data = self.model.fit.bind(data)
            curve = fit.predict(fit.theta[:, None], self.model.equations(*as_batch(data))[0])[0]
        else:
            curve = np.ravel(self.model(*(s.dress(s.values.copy()) for s in data))).astype(float)
        if curve.shape != y.shape or not np.isfinite(curve).all():
            raise ValueError(f"model(x, y) must return {len(y)} finite fitted values.")
        return curve, y - curve

    def sampler(self, data: Data) -> Draw:
        x, y = (sample.values for sample in data)
        curve, residuals = self.curve(data)

        def draw(rng: np.random.Generator, size: int) -> Batch:
            new_y = self.noise(residuals, rng, size)
            new_y += curve
            return np.broadcast_to(x, (size, *x.shape)), new_y.reshape(size, *y.shape)

        return draw

    def shortcut(self, data: Data, statistic: Statistic, with_se: bool) -> Shortcut | None:
        if with_se or not isinstance(statistic, OLS):
            return None
        # The coefficients are fixed weights times y, so only the noise needs weighing anew.
        curve, residuals = self.curve(data)
        design = design_of(data[0].values, curve)
        centre, weights = design.fit(curve)[0], design.weights()

        def draw(rng: np.random.Generator, size: int) -> Array:
            return centre + in_pieces(
                lambda k: weights @ self.noise(residuals, rng, k).T, size, len(curve)
            )

        return Shortcut(draw, cost=len(curve))

    def centre(self, data: Data, statistic: Statistic, estimate: Array) -> Array | None:
        if isinstance(statistic, ModelFit) and statistic.model == self.model:
            return estimate
        if isinstance(statistic, OLS) and self.model is None:
            return estimate
        x, y = (sample.values for sample in data)
        noiseless = (x, self.curve(data)[0].reshape(y.shape))
        if isinstance(statistic, OLS):
            return statistic.batch(*noiseless)
        return estimate if gives_estimate(statistic, noiseless, estimate) else None

    def degrees_of_freedom(self, data: Data) -> float:
        return max(1, len(data[0]) - len(data[0].columns) - 1)


@dataclass(frozen=True)
class Residual(FixedDesign):
    """Keep x, and add centred residuals, drawn with replacement, to the fitted values.

    It assumes that the noise has the same distribution at every x. If not, use `Wild`.

    Parameters
    ----------
    model : RegressionModel or callable, optional
        By default y = a + b x, with a slope for each column of x. Otherwise a nonlinear model,
        or any function ``model(x, y)`` that fits the data and returns the fitted values.

    Examples
    --------
    >>> import bootlab as bl
    >>> hormone = bl.datasets.load("hormone")
    >>> r = bl.bootstrap((hormone.hours, hormone.amount), bl.stats.ols, scheme=bl.Residual(), rng=0)
    >>> r.estimate.round(3).tolist()
    [34.168, -0.057]
    """

    equal_noise = True

    def noise(self, residuals: Array, rng: np.random.Generator, size: int) -> Array:
        n = len(residuals)
        return residuals.take(with_replacement(rng, n, (size, n)), mode="wrap")

    def curve(self, data: Data) -> tuple[Array, Array]:
        curve, residuals = super().curve(data)
        return curve, residuals - residuals.mean()


@dataclass(frozen=True)
class Wild(FixedDesign):
    """Keep x, and multiply each row's own residual by a random weight of mean 0 and variance 1.

    Each row keeps its own noise level, so the variance may change with x.

    Parameters
    ----------
    model : RegressionModel or callable, optional
        As for `Residual`.
    weights : {"rademacher", "mammen"}
        Rademacher's are -1 or +1. Mammen's two values also keep the residuals' skewness.
    """

    _: KW_ONLY
    weights: str = "rademacher"

    def __post_init__(self) -> None:
        super().__post_init__()
        weights = one_of(self.weights, "weights", ["rademacher", "mammen"])
        object.__setattr__(self, "weights", weights)

    def noise(self, residuals: Array, rng: np.random.Generator, size: int) -> Array:
        if self.weights == "rademacher":
            weights = signs(rng, (size, len(residuals)))
        else:
            golden = (1 + math.sqrt(5)) / 2
            low = rng.random((size, len(residuals))) < golden / math.sqrt(5)
            weights = golden - math.sqrt(5) * low
        weights *= residuals
        return weights
