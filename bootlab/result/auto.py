"""The default interval: a short rule that picks the most accurate method that is valid.

1. Refuse where the bootstrap is known to fail.
2. With a usable standard error, take the bootstrap-t, on the statistic's steadiest scale. For a
   regression coefficient or a series, whose skewness resamples judge poorly, make it symmetric.
3. Without one, take BCa, or the percentile interval where BCa is not valid, expanded for a small
   sample. Under a repair for extremes, take the basic interval.
4. Keep the limits within the values that the parameter can have.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from ..engine.experiment import Experiment
from ..samples import Array
from .findings import Findings
from .limits import named_limits
from .request import Limits, Request

NESTED_ROWS = 50
"""Up to this many rows, a user's function is given a jackknife inside each resample."""
LARGE = 5000
"""Beyond this many independent rows BCa agrees with the bootstrap-t, and needs no second run."""
HUGE = 50_000
"""Beyond this many, BCa's n calls of a user's function cost far more than they correct."""
MOST_INFINITE = 0.005
"""With more resamples than this that have no spread, the data are too discrete to studentize."""


def find_limits(experiment: Experiment, request: Request) -> Limits:
    """Work out the interval that was asked for, by name or as "auto"."""
    request.require_resamples(experiment.sorted.shape[1])
    with np.errstate(all="ignore"):
        if request.method != "auto":
            return named_limits(experiment, request)
        limits = _choose(experiment, request)
        limits.refusals[:0] = Findings(experiment).known_failures(request.level)
        low, high = _possible_values(experiment, request, limits)
    limits.low, limits.high = limits.low.clip(low, high), limits.high.clip(low, high)
    return limits


def _choose(experiment: Experiment, request: Request) -> Limits:
    statistic, scheme = experiment.statistic, experiment.scheme
    rows, unknown = sum(map(len, experiment.data)), not (statistic.built_in or experiment.se)
    rows //= 1 if scheme.separate else len(experiment.data)
    too_dear = rows > HUGE and not statistic.built_in

    def by(method: str, pivot_count: int = 0, **options: Any) -> Limits:
        return named_limits(experiment, replace(request, method=method, **options), pivot_count)

    def without_se() -> Limits:
        if scheme.repairs_extremes:
            return by("basic")
        if not scheme.shuffles or too_dear:
            return by("percentile", expand=True)
        limits = by("bca", expand=True)
        if limits.refused.any():
            limits.patch(limits.refused, by("percentile", expand=True))
        return limits

    # The interval of yes-or-no data moves in steps, which already make it wide enough.
    two_valued = (experiment.distinct_values() <= 2) & (scheme.shuffles and statistic.smooth)
    two_valued &= not too_dear
    if two_valued.all() and not (limits := by("bca")).refused.any():
        return limits
    if not callable(experiment.se):
        if not statistic.smooth or (scheme.shuffles and rows > LARGE):
            return without_se()
        if unknown and (scheme.rescales or (rows > NESTED_ROWS and not scheme.serial)):
            return without_se()

    broken = jumpy(experiment.influence()) if unknown else np.zeros_like(two_valued)
    if broken.all():
        return without_se()
    limits = by(
        "studentized",
        min(experiment.count, max(999, round(25 / request.tail) - 1)) if unknown else 0,
        transform=request.transform or statistic.transform,
        symmetric=request.alternative == "two-sided" and (scheme.serial or statistic.regression),
    )
    broken = broken | limits.refused | np.any([mask for mask, _ in limits.doubts], axis=0)
    broken |= limits.infinite > MOST_INFINITE
    if broken.any():
        limits.patch(broken, without_se())
    if two_valued.any() and not two_valued.all():
        limits.patch(two_valued, by("bca"))
    return limits


def _possible_values(experiment: Experiment, request: Request, limits: Limits) -> tuple[Any, Any]:
    """Give the range that the parameter is known to have, or all but certain to lie in."""
    statistic, n = experiment.statistic, len(experiment.data[0])
    low, high = np.array(statistic.bounds)
    if not (statistic.built_in or experiment.se):
        # Nothing is known of its range, so a bootstrap-t goes no further than it was seen to go.
        seen = experiment.sorted[:, [0, -1]].T
        low, high = np.where(limits.method == "studentized", seen, [[low], [high]])
        low, high = np.minimum(low, experiment.estimate), np.maximum(high, experiment.estimate)
    elif statistic.location and experiment.scheme.shuffles and 0.5**n < request.tail / 10:
        # A mean may lie beyond all the values on the side of the long tail, but not on the other.
        values = experiment.data[0].values
        least, most = values.min(axis=0), values.max(axis=0)
        skewed_up = experiment.estimate - least < most - experiment.estimate
        low, high = np.where(skewed_up, least, low), np.where(skewed_up, high, most)
    return (
        statistic.bounds[0] if request.alternative == "less" else low,
        statistic.bounds[1] if request.alternative == "greater" else high,
    )


def jumpy(influence: Array) -> Array:
    """Tell which components take only a few jackknife values, as a median or a maximum does."""
    ordered = np.sort(influence, axis=1)
    steps = np.diff(ordered, axis=1) > 1e-9 * np.abs(ordered).max(axis=1, keepdims=True)
    return 1 + steps.sum(axis=1) <= influence.shape[1] / 3
