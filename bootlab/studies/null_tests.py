"""Bootstrap tests: change the data so that the null hypothesis holds, then resample those."""

import dataclasses
from functools import partial
from typing import Any

import numpy as np

from .. import stats
from ..engine.experiment import Experiment, estimate_of, prepare
from ..engine.failures import without_failures
from ..engine.loop import new_seed
from ..engine.workers import Workers
from ..problems import Refusal, one_of, real_number, whole_number
from ..result.diagnostics import failures, of_experiment
from ..result.hypothesis import ALTERNATIVES, HypothesisTest
from ..result.limits import pivot_values
from ..result.result import warn_once
from ..result.transforms import as_transform
from ..samples import Array, Data, numeric_sample
from ..schemes import Independent, Scheme, Wild
from ..schemes.regression import FixedDesign
from ..stats.base import Statistic
from ..stats.regression import OLS, linear_fit
from .coverage import position_of


def bootstrap_test(
    data: Any,
    statistic: Any = None,
    *,
    null: float | None = None,
    scheme: Scheme | None = None,
    coefficient: Any = None,
    alternative: str = "two-sided",
    n_resamples: int = 9999,
    rng: Any = None,
    se: Any = None,
    vectorized: bool = False,
    n_jobs: int | None = None,
    progress: bool = True,
) -> HypothesisTest:
    """Test that a parameter equals `null`, by resampling from a world in which it does.

    The first sample is shifted, or else rescaled, until the statistic equals `null`. A regression
    is refitted with the coefficient held at `null`. The test statistic is (estimate - null) / se
    wherever there is a standard error, and estimate - null otherwise.

    Parameters
    ----------
    data : sample or tuple of samples
    statistic : callable, optional
        By default the mean of one sample, or the difference of two means. Use `stats.ols` for a
        regression.
    null : float, optional
        The parameter's value under the null hypothesis: by default 0, and 1 for `stats.ratio`.
    scheme : Scheme, optional
        By default `IID` for one sample and `Wild` for a regression. Two samples need `Paired`
        or `Independent`.
    coefficient : int or label, optional
        Which coefficient of a regression to test. It may be left out if there is one slope.
    alternative : {"two-sided", "less", "greater"}
        Where the parameter lies, relative to `null`, if the null hypothesis is false.
    n_resamples, rng, se, vectorized, n_jobs, progress
        As for `bootstrap`.

    Returns
    -------
    HypothesisTest

    Examples
    --------
    >>> import bootlab as bl
    >>> mouse = bl.datasets.load("mouse")
    >>> treated, control = (mouse.days[mouse.group == g] for g in ("treatment", "control"))
    >>> test = bl.bootstrap_test(
    ...     (treated, control), scheme=bl.Independent(), alternative="greater", rng=0
    ... )
    >>> 0.12 < test.pvalue < 0.17
    True
    """
    alternative = one_of(alternative, "alternative", ALTERNATIVES)
    count, workers = whole_number(n_resamples, "n_resamples", least=2), Workers(n_jobs, progress)
    if statistic is None:
        two = isinstance(data, tuple) and len(data) == 2
        regression = coefficient is not None or isinstance(scheme, FixedDesign)
        statistic = stats.ols if regression else stats.mean_difference if two else stats.mean
    null = real_number(float(statistic is stats.ratio) if null is None else null, "null")
    if scheme is None and statistic is stats.ols:
        scheme = Wild()
    # Bind to plain rows first: the null hypothesis is imposed on the values themselves.
    _, rows, plain = prepare(data, statistic, _Rows(), vectorized)
    j, name = _tested(plain, rows, coefficient)
    if isinstance(plain, OLS) and isinstance(scheme, FixedDesign) and scheme.model is None:
        scheme = dataclasses.replace(scheme, model=partial(_restricted_fit, j, null))
        null_data, how = rows, "refitted under the null"
    else:
        null_data, how = _impose(plain, rows, j, null)

    seed = new_seed(rng)
    observed, world = (
        Experiment(
            *prepare(_undressed(d, data), statistic, scheme, vectorized), count, seed, workers, se
        )
        for d in (rows, null_data)
    )
    world.run()
    studentize = callable(se) or (plain.smooth and (plain.built_in or se is not None))
    with np.errstate(all="ignore"):
        values, t = _compare(observed, world, j, null, studentize)

    notes = failures(count - len(values), count, "resamples")
    notes += [d for d in of_experiment(world) if d.serious and "failed" not in d.title]
    warn_once(notes, stacklevel=2)
    return HypothesisTest(
        statistic=t,
        null_distribution=values,
        alternative=alternative,
        method=f"Bootstrap {'t ' * studentize}test of {name} = {null:g}, {how}",
        exact=False,
        estimate=float(observed.estimate[j]),
        diagnostics=tuple(notes),
        _rounding=1e-9 * (abs(t) + float(np.median(np.abs(values[:101]).clip(max=1e300)))),
    )


class _Rows(Independent):
    needs_numbers = True

    def bind(self, data: Data, statistic: Statistic) -> tuple[Scheme, Data, Statistic]:
        return Scheme.bind(self, data, statistic)


def _undressed(data: Data, original: Any) -> Any:
    """Hand data back in the form in which the user gave them."""
    parts = tuple(sample.dress(sample.values.copy()) for sample in data)
    if isinstance(original, tuple) or len(parts) == 1:
        return parts
    return np.column_stack(parts)


def _tested(statistic: Statistic, data: Data, coefficient: Any) -> tuple[int, str]:
    size = len(estimate_of(statistic, data))
    if not isinstance(statistic, OLS):
        if size > 1 or coefficient is not None:
            raise ValueError("Test a single number, or one coefficient of bl.stats.ols.")
        return 0, statistic.name
    labels = list(statistic.labels(data))
    if coefficient is None and size > 2:
        raise ValueError(f"Say which coefficient to test: one of {labels}.")
    j = position_of(1 if coefficient is None else coefficient, labels)
    return j, labels[j]


def _restricted_fit(j: int, null: float, x: Any, y: Any) -> Array:
    """Fit by least squares with coefficient j held at `null`, and return the fitted values."""
    x, y = np.asarray(x), np.ravel(y)
    design, coefficients, residuals = linear_fit(x, y)
    weights = design.weights()[j]
    return y - residuals - weights * (coefficients[j] - null) / (weights @ weights)


def _impose(statistic: Statistic, data: Data, j: int, null: float) -> tuple[Data, str]:
    """Move one sample until the statistic equals `null`."""
    estimate = estimate_of(statistic, data)[j]
    which = 1 if isinstance(statistic, OLS) else 0
    x = data[which].values

    def with_values(values: Array) -> Data:
        moved = numeric_sample(values, data[which].names, data[which].dress)
        return (*data[:which], moved, *data[which + 1 :])

    with np.errstate(all="ignore"):
        ratio, middle = null / estimate, x.mean(axis=0)
        if isinstance(statistic, OLS):
            regressor = data[0].columns[j - 1] if j else 1
            return with_values(x + (null - estimate) * regressor), "slope removed from y"
        candidates = [
            ("data shifted", x + (null - estimate)),
            ("data shifted", x - (null - estimate)),
            ("data rescaled", x * ratio),
            ("data rescaled", middle + (x - middle) * np.sqrt(ratio)),
        ]
        slack = 1e-7 * abs(null - estimate) + 1e-13 * max(abs(null), np.abs(x).max())
        for how, values in candidates:
            if abs(statistic.of(with_values(values))[0] - null) <= slack and not statistic.extreme:
                return with_values(values), how
    raise ValueError(
        f"No shift or rescaling of the data gives a sound test of {statistic.name} = {null:g}. "
        "For association use bl.permutation_test; otherwise see whether bl.bootstrap(...)"
        ".interval() holds that value."
    )


def _compare(
    observed: Experiment, world: Experiment, j: int, null: float, studentize: bool
) -> tuple[Array, float]:
    """Give the null distribution of the test statistic, and its observed value."""
    if world.sorted[j, 0] == world.sorted[j, -1]:
        if abs(observed.estimate[j] - null) <= world.rounding[j]:
            return np.zeros(world.count), 0.0
        raise Refusal(
            "Every resample gives the same value, so there is no null distribution to compare "
            "with. Use bl.permutation_test, or scipy.stats.binomtest for a proportion."
        )
    if np.isnan(world.centre[j]):
        raise Refusal(f"{world.statistic.name} has no finite value under {world.scheme!r}.")
    if not studentize:
        return world.scale * (world.values[j] - world.centre[j]), float(observed.estimate[j] - null)
    scale = as_transform(observed.statistic.transform if null > 0 else None, observed.estimate)
    t = pivot_values(world, scale, world.count)[0][j]
    se = (observed.standard_error() * scale.slope(observed.estimate))[j]
    value = (scale.forward(observed.estimate[j]) - scale.forward(np.float64(null))) / se
    if np.isnan(value):
        raise Refusal("The standard error of the estimate is undefined, so there is no t to test.")
    known = np.where(np.isinf(t), 0, t)[np.newaxis]
    without_failures(known, "The standard error", "resamples")
    return t[~np.isnan(t)], float(value)
