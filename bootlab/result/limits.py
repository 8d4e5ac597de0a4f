"""Applying an interval's formula to an experiment, for all of its components at once."""

import math
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from ..engine.experiment import Experiment
from ..engine.failures import MOST_FAILURES
from ..problems import Refusal, confidence_level, one_of
from ..samples import Array
from . import formulas
from .measures import count_known, mean_and_sd, quantile, share_below
from .transforms import Transform, as_transform

METHODS = ("auto", "normal", "basic", "percentile", "bc", "bca", "studentized")


@dataclass(frozen=True)
class Request:
    """The arguments of `Result.interval`, checked."""

    method: str = "auto"
    level: float = 0.95
    alternative: str = "two-sided"
    transform: Any = None
    symmetric: bool = False
    expand: bool = False

    def __post_init__(self) -> None:
        if isinstance(self.method, float | int):
            level = self.method if self.method < 1 else self.method / 100
            raise TypeError(f"The method comes first: write interval(level={level}).")
        sides = one_of(self.alternative, "alternative", ["two-sided", "less", "greater"])
        object.__setattr__(self, "method", one_of(self.method, "method", METHODS))
        object.__setattr__(self, "level", confidence_level(self.level))
        object.__setattr__(self, "alternative", sides)
        if self.symmetric and (self.method != "studentized" or sides != "two-sided"):
            raise ValueError("symmetric=True is for the two-sided 'studentized' method only.")
        if self.expand and self.method in ("auto", "studentized"):
            raise ValueError(f"expand=True does not apply to {self.method!r}.")

    @property
    def tail(self) -> float:
        """The chance of a miss that is allowed at each open end."""
        return (1 - self.level) / (2 if self.alternative == "two-sided" else 1)

    def require_resamples(self, count: int) -> None:
        """Refuse a level whose limits would lie beyond the most extreme resample."""
        needed = math.ceil(1 / min(self.tail, 1 - self.tail) - 1 - 1e-6)
        if count < needed and self.method != "normal":
            raise ValueError(
                f"Level {self.level:g} takes at least {needed:,} resamples, and "
                f"{25 * (needed + 1) - 1:,} for steady limits, but there are {count:,}. "
                "Raise n_resamples."
            )


@dataclass
class Limits:
    """The limits of each component, how they were found, and what stands against them.

    A refusal or a doubt is a mask over the components, with its message.
    """

    low: Array
    high: Array
    method: Array
    details: Array
    refusals: list[tuple[Array, str]] = field(default_factory=list)
    doubts: list[tuple[Array, str]] = field(default_factory=list)
    infinite: Any = 0.0  # The share of a bootstrap-t's pivots that are infinite.

    @property
    def refused(self) -> Array:
        """Which components have no interval."""
        return np.any([np.zeros(len(self.low), bool), *(mask for mask, _ in self.refusals)], axis=0)

    def patch(self, where: Array, other: "Limits") -> None:
        """Take some components from another set of limits."""
        for name in ("low", "high", "method", "details"):
            setattr(self, name, np.where(where, getattr(other, name), getattr(self, name)))
        for mine, theirs in ((self.refusals, other.refusals), (self.doubts, other.doubts)):
            mine[:] = [(m & ~where, s) for m, s in mine] + [(m & where, s) for m, s in theirs]


def named_limits(experiment: Experiment, request: Request, pivot_count: int = 0) -> Limits:
    """Work out the interval that `request` names. A `pivot_count` permits a nested jackknife."""
    scale = as_transform(request.transform, experiment.estimate)
    estimate, size = scale.forward(experiment.estimate), len(experiment.estimate)
    options = ["symmetric" * request.symmetric, "expanded" * request.expand]
    details = ", ".join(filter(None, [*options, scale.name and f"{scale.name} scale"]))
    limits = Limits(estimate, estimate, np.full(size, request.method), np.full(size, details))

    if request.method == "studentized":
        limit = _studentized(experiment, request, scale, limits, pivot_count)
    else:
        limit = _from_errors(experiment, request, scale, limits)
    tail = request.tail
    if request.expand:
        tail = formulas.expanded_probability(
            tail, experiment.scheme.degrees_of_freedom(experiment.data)
        )
    lowest, highest = (np.full(size, bound) for bound in (-np.inf, np.inf))
    low = lowest if request.alternative == "less" else scale.inverse(limit(tail))
    high = highest if request.alternative == "greater" else scale.inverse(limit(1 - tail))

    # With no spread at all, every method gives the estimate itself.
    still = (experiment.sorted[:, [0, -1]] == experiment.estimate[:, None]).all(axis=1)
    limits.low = np.where(still & (request.alternative != "less"), experiment.estimate, low)
    limits.high = np.where(still & (request.alternative != "greater"), experiment.estimate, high)
    limits.refusals += [
        (
            np.isnan(experiment.centre) & (request.method != "normal"),
            f"{experiment.statistic.name} has no finite value in the world that "
            f"{experiment.scheme!r} draws from, or keeps changing as data sets grow, so errors "
            "cannot be measured. If you know that value, pass it to bootstrap as centre=.",
        ),
        (
            ~(limits.low <= limits.high),
            f"The estimate or some replicates lie off the {scale.name} scale. Leave it out.",
        ),
    ]
    limits.refusals = [(mask & ~still, why) for mask, why in limits.refusals]
    limits.doubts = [(mask & ~still, why) for mask, why in limits.doubts]
    return limits


def _from_errors(experiment: Experiment, request: Request, scale: Transform, limits: Limits) -> Any:
    scheme, method = experiment.scheme, request.method
    estimate, ordered = scale.forward(experiment.estimate), scale.forward(experiment.sorted)
    if scale.name:  # A replicate off the scale spoils its component.
        ordered[count_known(np.sort(ordered)) < count_known(experiment.sorted)] = np.nan
    centre = scale.forward(experiment.centre)

    def error(p: Any) -> Array:
        return experiment.scale * (quantile(ordered, p) - centre)

    if method == "normal":
        se = experiment.scale * mean_and_sd(ordered)[1]
        return partial(formulas.normal, estimate=estimate, se=se)
    if method in ("basic", "percentile"):
        return partial(getattr(formulas, method), estimate=estimate, error=error)

    if scheme.rescales:
        raise Refusal(
            f"{method!r} is not valid under MOutOfN, since its bias correction would be that of "
            "a sample of m. Use 'basic' or 'auto'."
        )
    acceleration = scheme.acceleration(experiment.influence) if method == "bca" else 0.0
    below = share_below(experiment.sorted, experiment.centre, experiment.rounding)
    count = count_known(experiment.sorted)
    below = np.clip(below, 0.5 / count, 1 - 0.5 / count)
    if method == "bca" and scheme.shuffles:
        limits.refusals.append((
            np.isnan(experiment.influence()).any(axis=1),
            "The statistic fails when one row is deleted, so BCa has no acceleration. Use 'bc'.",
        ))  # fmt: skip

    def limit(p: float) -> Array:
        moved = formulas.bca_probability(p, below, acceleration)
        limits.doubts.append((
            (count + 1) * np.minimum(moved, 1 - moved) < 1 - 1e-9,
            "The correction moves a limit beyond the most extreme resample, so that resample "
            "stands in for it. Raise n_resamples, or use 'studentized'.",
        ))  # fmt: skip
        return formulas.percentile(moved, estimate, error)

    return limit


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


def _studentized(
    experiment: Experiment, request: Request, scale: Transform, limits: Limits, pivot_count: int
) -> Any:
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
    known, spread = (
        count_known(t),
        np.nan_to_num(experiment.sorted[:, -1] - experiment.sorted[:, 0]),
    )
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
