"""Models of the user's own, fitted by nonlinear least squares."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy

from ..problems import Refusal, whole_number
from ..samples import Array, Data, as_batch, numeric_sample, single_column
from .base import Statistic
from .nonlinear import levenberg_marquardt
from .regression import regression_data
from .series import lagged, require_length


@dataclass(frozen=True)
class Model:
    """A prediction ``function(theta, *inputs)`` and a first guess at its parameters."""

    function: Callable[..., Any]
    theta0: Sequence[float]

    def __post_init__(self) -> None:
        if not callable(self.function):
            raise TypeError(f"The model must be a function of theta, not {self.function!r}.")
        start = np.atleast_1d(np.asarray(self.theta0, dtype=float))
        if start.ndim != 1 or start.size == 0 or not np.isfinite(start).all():
            raise ValueError(f"theta0 must be a list of finite numbers, not {self.theta0!r}.")
        object.__setattr__(self, "theta0", tuple(start.tolist()))

    @property
    def fit(self) -> "ModelFit":
        """The least-squares estimate of theta, as a statistic: call it, or bootstrap it."""
        return ModelFit(self)

    def prepare(self, data: Data) -> Data:
        """Check the data, and return them as `equations` expects them."""
        raise NotImplementedError

    def equations(self, *x: Array) -> tuple[list[Array], Array]:
        """Return the inputs and the values to be predicted, each (size, number of equations)."""
        raise NotImplementedError


@dataclass(frozen=True)
class MarkovModel(Model):
    """The model y[t] = F(theta, y[t-1], ..., y[t-order]) + noise.

    Parameters
    ----------
    function : callable
        ``F(theta, y_lag1, y_lag2, ...)``. Written with numpy's functions, it is given whole
        batches at once, which is far faster; that is checked against plain calls first.
    theta0 : sequence of float
        Where the fit starts. Refits on resamples start from the estimate.
    order : int
        The number of lags.

    Examples
    --------
    >>> import numpy as np, bootlab as bl
    >>> y = np.log10(bl.datasets.load("lynx")["trappings"])
    >>> model = bl.MarkovModel(lambda t, y1, y2: t[0] + t[1] * y1 + t[2] * y2, [0, 0, 0], order=2)
    >>> model.fit(y).round(3).tolist()
    [1.058, 1.384, -0.748]
    >>> r = bl.bootstrap(y, model.fit, scheme=bl.Markov(model), n_resamples=999, rng=0)
    """

    order: int = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "order", whole_number(self.order, "order", most=500))

    def prepare(self, data: Data) -> Data:
        require_length(data, self.order + len(self.theta0) + 1, "This MarkovModel")
        return (numeric_sample(single_column(data, "MarkovModel").copy()),)

    def equations(self, *x: Array) -> tuple[list[Array], Array]:
        return lagged(x[0], self.order)


@dataclass(frozen=True)
class RegressionModel(Model):
    """The model y = f(theta, x) + noise.

    Parameters
    ----------
    function : callable
        ``f(theta, x)``, or ``f(theta, x1, x2, ...)`` for a table of regressors.
    theta0 : sequence of float
        Where the fit starts. Refits on resamples start from the estimate.

    Examples
    --------
    >>> import numpy as np, bootlab as bl
    >>> hormone = bl.datasets.load("hormone")
    >>> model = bl.RegressionModel(lambda t, x: t[0] * np.exp(-t[1] * x), [30, 0.001])
    >>> data = (hormone["hours"], hormone["amount"])
    >>> r = bl.bootstrap(data, model.fit, scheme=bl.Residual(model), n_resamples=999, rng=0)
    >>> r.replicates.shape
    (999, 2)
    """

    def prepare(self, data: Data) -> Data:
        require_length(data, len(self.theta0) + 1, "This RegressionModel")
        return tuple(numeric_sample(v.copy()) for v in regression_data(data, "RegressionModel"))

    def equations(self, *x: Array) -> tuple[list[Array], Array]:
        return (list(np.moveaxis(x[0], -1, 0)) if x[0].ndim > x[1].ndim else [x[0]]), x[1]


class ModelFit(Statistic):
    """A model's least-squares parameters. Once bound to data, it holds their `theta`."""

    name = "fit"
    vector = regression = True
    threads = False  # It calls the user's function.

    def __init__(self, model: Model) -> None:
        self.model, self.theta = model, np.array(model.theta0)
        self.uses_order = isinstance(model, MarkovModel)
        self.needs_pairs = not self.uses_order
        self.broadcasts = False

    def __repr__(self) -> str:
        return f"{type(self.model).__name__}.fit"

    def bind(self, data: Data) -> tuple["ModelFit", Data]:
        data, bound = self.model.prepare(data), ModelFit(self.model)
        inputs, y = self.model.equations(*as_batch(data))
        with np.errstate(all="ignore"):
            bound._try_broadcasting([x[0, :8] for x in inputs])

            def residuals(theta: Array) -> Array:
                return (y - bound.predict(theta[:, None], inputs))[0]

            if not np.isfinite(residuals(bound.theta)).all():
                raise ValueError("The model's predictions at theta0 are not finite. Change theta0.")
            # A careful search from the user's guess, then the method that every refit will use.
            bound.theta = scipy.optimize.least_squares(residuals, bound.theta, x_scale="jac").x
            bound.theta = bound.of(data)
        if not np.isfinite(bound.theta).all():
            raise Refusal(
                "The model's fit to the data does not converge. Try a theta0 nearer the answer, "
                "and check that every parameter has an effect of its own on the predictions. "
                "That fails if the data are constant, or far from zero: subtract their mean."
            )
        return bound, data

    def labels(self, data: Data) -> tuple[str, ...]:
        return tuple(f"theta[{j}]" for j in range(len(self.theta)))

    def predict(self, theta: Array, inputs: Sequence[Array]) -> Array:
        """Predict from parameters (p, size) and inputs, each (size, number of equations)."""
        if self.broadcasts:
            values, shape = self.model.function(theta[..., np.newaxis], *inputs), inputs[0].shape
            return values if np.shape(values) == shape else np.broadcast_to(values, shape)
        thetas = np.broadcast_to(theta.T, (len(inputs[0]), len(theta)))
        points = np.stack(inputs, axis=-1)
        pairs = zip(thetas, points, strict=True)
        return np.array([[self.at(t, point) for point in row] for t, row in pairs])

    def batch(self, *x: Array) -> Array:
        inputs, y = self.model.equations(*x)

        def predict(theta: Array, rows: Array) -> Array:
            return self.predict(theta, inputs if len(rows) == len(y) else [v[rows] for v in inputs])

        return levenberg_marquardt(predict, y, self.theta)

    def leave_one_out(self, *x: Array, sample: int | None = None) -> Array:
        """Delete one equation at a time from the model, linearised about its fit."""
        inputs, y = self.model.equations(*x)
        theta = self.batch(*x)
        fitted = self.predict(theta, inputs)
        nudges = np.diag(1e-7 * np.where(self.theta, np.abs(self.theta), 1))
        moved = np.array([self.predict(theta + nudge[:, None], inputs) for nudge in nudges])
        slopes = np.nan_to_num(moved - fitted, posinf=0, neginf=0).transpose(1, 2, 0)
        weights = np.linalg.pinv(slopes)
        spare = 1 - np.einsum("bnp,bpn->bn", slopes, weights)
        steps = (nudges @ weights).transpose(1, 0, 2) * (y - fitted)
        return theta[..., np.newaxis] - steps / np.where(spare > 1e-10, spare, np.nan)

    def at(self, theta: Array, point: Any) -> float:
        """Predict one value."""
        try:
            return float(self.model.function(theta, *point))
        except (ArithmeticError, ValueError):  # As from math.exp(1000) or math.log(-1).
            return np.nan

    def _try_broadcasting(self, inputs: list[Array]) -> None:
        """Hand the function whole batches only if that gives what plain calls give."""
        theta = np.column_stack([self.theta, 1.01 * self.theta + 0.01])
        inputs = [np.array([x, x[::-1]]) for x in inputs]
        try:
            plain = self.predict(theta, inputs)
        except (TypeError, IndexError) as error:
            raise TypeError(
                f"The model must take {len(self.theta)} parameter(s) in theta, then "
                f"{len(inputs)} input(s), and return a number. It failed with: {error}"
            ) from error
        self.broadcasts = True
        try:
            together = self.predict(theta, inputs)
            self.broadcasts = np.allclose(together, plain, rtol=1e-9, atol=0, equal_nan=True)
        except Exception:
            self.broadcasts = False
        self.batched = self.broadcasts
