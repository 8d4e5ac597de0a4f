"""What is asked of an interval, and the form of the answer."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..problems import confidence_level, one_of
from ..samples import Array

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
