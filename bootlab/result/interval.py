"""A confidence interval, as the user gets it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from .diagnostics import Diagnostic
from .display import decimals_for, interval_text


@dataclass(frozen=True, repr=False)
class Interval:
    """A confidence interval. It unpacks as ``low, high = interval``.

    Attributes
    ----------
    low, high : float or array
        The limits, one for each component of a vector statistic.
    method : str
        The method that was used, never "auto".
    details : str
        Its options, such as "symmetric" or "log scale".
    level : float
    labels : tuple or None
        The names of the components.
    diagnostics : tuple of Diagnostic
        What concerns this interval in particular.
    """

    low: Any
    high: Any
    method: str
    level: float
    details: str = ""
    labels: tuple[Any, ...] | None = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def __iter__(self) -> Iterator[Any]:
        return iter((self.low, self.high))

    def __contains__(self, value: Any) -> bool:
        value = np.asarray(value)
        return bool(np.all((self.low <= value) & (value <= self.high)))

    @property
    def width(self) -> Any:
        """The distance between the limits."""
        return self.high - self.low

    def __repr__(self) -> str:
        how = ", ".join(filter(None, [self.method, self.details]))
        pairs = zip(np.ravel(self.low), np.ravel(self.high), strict=True)
        spans = [interval_text(low, high, decimals_for(low, high)) for low, high in pairs]
        if self.labels is not None:
            spans = [f"\n  {label}: {span}" for label, span in zip(self.labels, spans, strict=True)]
        notes = "".join(f"\n{note.title}: {note.message}" for note in self.diagnostics)
        gap = " " * (self.labels is None)
        return f"{100 * self.level:g}% interval ({how}):{gap}{''.join(spans)}{notes}"
