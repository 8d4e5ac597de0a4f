"""The bootstrap-t: each resample's error, divided by that resample's own standard error."""

from typing import Any

import numpy as np

from ..engine.experiment import Experiment
from ..engine.failures import MOST_FAILURES
from ..problems import Refusal
from ..samples import Array
from . import formulas
from .measures import count_known, quantile
from .request import Limits, Request
from .transforms import Transform


def pivot_values(experiment: Experiment, scale: Transform, count: int) -> tuple[Array, Array]:
    """Give each resample's t = (t* - centre) / se*, and the estimate's own standard error."""
    values, errors, se = experiment.pivots(count)
    centre = experiment.centre[:, np.newaxis]
    t = scale.forward(values) - scale.forward(centre)
    edge = np.isinf(t) if scale.name else None
    t /= errors * scale.slope(values) if scale.name else errors
    # A resample without spread has an infinite t, unless it has no error either.
    flat = errors <= 1e-7 * se[:, np.newaxis]
    if edge is not None:
        flat |= edge
    if flat.any():
        miss = values - centre
        exact = np.abs(miss) <= experiment.rounding[:, np.newaxis]
        t[flat] = np.where(exact, 0, miss * np.inf)[flat]
    if (factor := experiment.scheme.pivot_scale(experiment.data)) != 1:
        t *= factor
    return t, se * scale.slope(experiment.estimate)


def studentized_limit(
    experiment: Experiment, request: Request, scale: Transform, limits: Limits, pivot_count: int
) -> Any:
    """Return the limit as a function of its probability, and note any trouble in `limits`."""
    statistic = experiment.statistic
    if not statistic.smooth and not callable(experiment.se):
        raise Refusal(
            f"The jackknife gives no usable standard error for {statistic.name}, so it cannot be "
            "studentized. Use 'auto', or pass a formula of your own to bootstrap as se=."
        )
    if not (statistic.built_in or experiment.se or pivot_count):
        raise Refusal(
            f"'studentized' needs a standard error for {statistic.name}. Pass bootstrap a "
            "function as se=, or se='jackknife'."
        )
    count = pivot_count or experiment.count
    t, se = pivot_values(experiment, scale, count)
    if request.symmetric:
        np.abs(t, out=t)
    t.sort(axis=1)
    known = count_known(t)
    spread = np.nan_to_num(experiment.sorted[:, -1] - experiment.sorted[:, 0])
    limits.infinite = np.count_nonzero(np.isinf(t), axis=1) / count
    unusable = ~np.isfinite(se) | (experiment.pivots(count).se <= 1e-9 * spread)
    limits.refusals.append((
        unusable | (known < (1 - MOST_FAILURES) * count),
        "The standard error is zero or undefined, on the data or on many resamples, or the "
        "estimate is at the edge of its scale. Use 'bca' or 'percentile'.",
    ))  # fmt: skip
    limits.doubts.append((
        known < (1 - request.tail / 2) * count,
        "Some resamples have no standard error, and were left out.",
    ))  # fmt: skip

    def pivot(p: float) -> Array:
        if request.symmetric:
            return np.sign(p - 0.5) * quantile(t, abs(2 * p - 1))
        return quantile(t, p)

    def limit(p: float) -> Array:
        limits.doubts.append((
            np.isinf(pivot(1 - p)),
            "So many resamples have a standard error of zero that a limit is unbounded. "
            "Use 'auto' or 'bca'.",
        ))  # fmt: skip
        return formulas.studentized(p, scale.forward(experiment.estimate), se, pivot)

    return limit
