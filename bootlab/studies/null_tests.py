"""Bootstrap tests: change the data so that the null hypothesis holds, then resample those."""

from typing import Any

import numpy as np

from .. import stats
from ..engine.experiment import ROUNDING, Experiment, estimate_of, prepare
from ..engine.failures import without_failures
from ..engine.loop import new_seed
from ..engine.workers import Workers
from ..inputs import as_data
from ..problems import Refusal, one_of, real_number, whole_number
from ..result.auto import LARGE, jumpy
from ..result.components import position_of
from ..result.diagnostics import failures, of_experiment
from ..result.hypothesis import ALTERNATIVES, HypothesisTest
from ..result.pivots import pivot_values
from ..result.result import warn_once
from ..result.transforms import as_transform
from ..samples import Array, Data, dressed
from ..schemes import Scheme, Wild, as_scheme
from ..schemes.base import values_of
from ..schemes.regression import FixedDesign
from ..stats.base import Statistic
from ..stats.regression import OLS
from .null_worlds import Coin, impose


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
    is refitted with the coefficient held at `null`, and yes-or-no data are drawn with the chance
    that `null` states. The test statistic is (estimate - null) / se wherever there is a usable
    standard error, and estimate - null otherwise.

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
    scheme = Wild() if scheme is None and statistic is stats.ols else as_scheme(scheme)
    scheme.check_labels(rows := as_data(data, "This test"))
    with np.errstate(all="ignore"):
        plain, rows = stats.as_statistic(statistic, vectorized).bind(rows)
    j, name = _tested(plain, rows, coefficient)
    null_world, seed = impose(plain, rows, scheme, j, null), new_seed(rng)

    def experiment(samples: Data, scheme: Scheme) -> Experiment:
        given = dressed(samples, values_of(samples))
        if isinstance(given, tuple) and not isinstance(data, tuple):  # A table that was split.
            given = np.column_stack(given)
        return Experiment(*prepare(given, statistic, scheme, vectorized), count, seed, workers, se)

    observed, world = experiment(rows, scheme), experiment(null_world.data, null_world.scheme)
    world.run(with_se=_has_se(world))
    with np.errstate(all="ignore"):
        values, t, studentize = _compare(observed, world, j, null)

    notes = failures(count - len(values), count, "resamples")
    notes += [d for d in of_experiment(world) if d.serious and "failed" not in d.title]
    warn_once(notes, stacklevel=2)
    return HypothesisTest(
        statistic=t,
        null_distribution=values,
        alternative=alternative,
        method=f"Bootstrap {'t ' * studentize}test of {name} = {null:g}, {null_world.how}",
        exact=False,
        estimate=float(observed.estimate[j]),
        diagnostics=tuple(notes),
        _rounding=1e-9 * (abs(t) + float(np.median(np.abs(values[:101]).clip(max=1e300)))),
    )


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


def _has_se(world: Experiment) -> bool:
    jackknife = world.statistic.smooth and bool(world.statistic.built_in or world.se)
    return (callable(world.se) or jackknife) and not isinstance(world.scheme, Coin)


def _compare(
    observed: Experiment, world: Experiment, j: int, null: float
) -> tuple[Array, float, bool]:
    """Give the test statistic's null distribution and observed value, and whether it is a t."""
    statistic, difference = observed.statistic, float(observed.estimate[j] - null)
    rounding = world.rounding[j]
    if observed.distinct_values()[j] == 1:  # An estimate of 0 does not show how large rounding is.
        rounding = max(rounding, ROUNDING * np.abs(observed.rows[0].values).max())
    if np.ptp(world.sorted[j]) <= rounding and not isinstance(world.scheme, Coin):
        if abs(difference) <= rounding:
            return np.zeros(world.count), 0.0, False
        raise Refusal(
            "Every resample gives the same value, so there is no null distribution to compare "
            "with. Use bl.permutation_test, or scipy.stats.binomtest for a proportion."
        )
    if np.isnan(world.centre[j]):
        raise Refusal(f"{statistic.name} has no finite value under {world.scheme!r}.")

    if _has_se(world):
        scale = as_transform(statistic.transform if null > 0 else None, observed.estimate)
        t = pivot_values(world, scale, world.count)[0][j]
        se = (observed.standard_error() * scale.slope(observed.estimate))[j]
        value = (scale.forward(observed.estimate[j]) - scale.forward(np.array(null))) / se
        if not np.isnan(value) and np.isinf(t).mean() <= 0.01:  # Else the data are too discrete.
            without_failures(np.where(np.isinf(t), 0, t)[None], "The standard error", "resamples")
            return t[~np.isnan(t)], float(value), True

    # A quantile's resampled errors lean the way of the gaps in the data, and the estimate's own
    # error leans the other way. Turning them round makes the test agree with the sign test.
    errors = world.scale * (world.values[j] - world.centre[j])
    rough = not statistic.smooth
    if not statistic.built_in and len(observed.data[0]) <= LARGE:
        rough = jumpy(observed.influence())[j] and observed.distinct_values()[j] > 2
    return -errors if rough and not world.scheme.repairs_extremes else errors, difference, False
