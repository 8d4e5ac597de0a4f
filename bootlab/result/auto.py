"""The default interval: a short rule that picks the most accurate method that is valid."""

from dataclasses import replace

import numpy as np

from ..engine.experiment import Experiment
from ..samples import Array
from .diagnostics import Findings
from .limits import Limits, Request, named_limits

NESTED_ROWS = 50
NESTED_RESAMPLES = 999
LARGE = 5000


def find_limits(experiment: Experiment, request: Request) -> Limits:
    """Work out the interval that was asked for, by name or as "auto"."""
    request.require_resamples(experiment.sorted.shape[1])
    with np.errstate(all="ignore"):
        if request.method != "auto":
            return named_limits(experiment, request)
        limits = _choose(experiment, request)
        limits.refusals[:0] = Findings(experiment).known_failures(request.level)
    low, high = experiment.statistic.bounds
    limits.low, limits.high = limits.low.clip(low, high), limits.high.clip(low, high)
    return limits


def _choose(experiment: Experiment, request: Request) -> Limits:
    statistic, scheme = experiment.statistic, experiment.scheme
    rows = sum(map(len, experiment.data))

    def by(method: str, pivot_count: int = 0, **options: object) -> Limits:
        return named_limits(experiment, replace(request, method=method, **options), pivot_count)  # type: ignore[arg-type]

    def without_se() -> Limits:
        if scheme.repairs_extremes:
            return by("basic")
        return by("bca" if scheme.shuffles and statistic.smooth else "percentile", expand=True)

    count = experiment.count
    if not (statistic.built_in or experiment.se):
        count = min(count, max(NESTED_RESAMPLES, round(25 / request.tail) - 1))
        if scheme.rescales or (rows > NESTED_ROWS and not scheme.serial):
            return without_se()
        if jumpy(experiment.influence()).any():
            return without_se()
    elif not callable(experiment.se) and (
        not statistic.smooth or (scheme.shuffles and rows > LARGE)
    ):
        return without_se()

    limits = by("studentized", count, transform=request.transform or statistic.transform)
    broken = limits.refused | np.any([mask for mask, _ in limits.doubts], axis=0)
    if broken.any():
        limits.patch(broken, without_se())
    return limits


def jumpy(influence: Array) -> Array:
    """Tell which components take only a few jackknife values, as a median or a maximum does."""
    ordered = np.sort(influence, axis=1)
    steps = np.diff(ordered, axis=1) > 1e-9 * np.abs(ordered).max(axis=1, keepdims=True)
    return 1 + steps.sum(axis=1) <= influence.shape[1] / 3
