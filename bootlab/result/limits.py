"""Applying an interval's formula to an experiment, for all of its components at once."""

from functools import partial
from typing import Any

import numpy as np

from ..engine.experiment import Experiment
from ..problems import Refusal
from ..samples import Array
from . import formulas
from .measures import count_known, mean_and_sd, quantile, share_below
from .pivots import studentized_limit
from .request import Limits, Request
from .transforms import Transform, as_transform


def named_limits(experiment: Experiment, request: Request, pivot_count: int = 0) -> Limits:
    """Work out the interval that `request` names. A `pivot_count` permits a nested jackknife."""
    scale = as_transform(request.transform, experiment.estimate)
    estimate, size = scale.forward(experiment.estimate), len(experiment.estimate)
    options = ["symmetric" * request.symmetric, "expanded" * request.expand]
    details = ", ".join(filter(None, [*options, scale.name and f"{scale.name} scale"]))
    limits = Limits(estimate, estimate, np.full(size, request.method), np.full(size, details))

    if request.method == "studentized":
        limit = studentized_limit(experiment, request, scale, limits, pivot_count)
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
    """Return the limit as a function of its probability, and note any trouble in `limits`."""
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
