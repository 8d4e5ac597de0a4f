"""The lines under a check's message: the input, the answer, and what was expected."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .describe import describe
from .targets import Target


@dataclass
class Details:
    """A record of the latest call and comparisons, put into words only when the check ends.

    Attributes
    ----------
    call : tuple or None
        The student's function, with the arguments and keywords it was last given.
    values : dict
        By label, each value looked at since that call, with its target if it has one.
    texts : dict
        Further lines, by label.
    """

    call: tuple[Callable[..., Any], tuple[Any, ...], dict[str, Any]] | None = None
    values: dict[str, tuple[object, Target | None]] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)

    def lines(self, reveal: bool) -> tuple[tuple[str, str], ...]:
        """Return (label, text) pairs. A number that was asked for is told only if `reveal`."""
        texts = {"Input": _call_in_words(*self.call) if self.call else ""} | self.texts
        lines = [("Input", texts.pop("Input"))]
        for label, (value, target) in self.values.items():
            lines.append((label, describe(value)))
            if target is not None:
                lines.append(("Expected", describe(target.value) if reveal or self.call else ""))
                lines.append(("Tolerance", _tolerance_in_words(target)))
        return tuple(line for line in [*lines, *texts.items()] if line[1])


def _tolerance_in_words(target: Target) -> str:
    below, above = target.value - target.low, target.high - target.value
    down, up = f"{below.max():.2g}", f"{above.max():.2g}"
    words = f"±{up}" if down == up else f"−{down} to +{up}"
    if np.ptp(below) + np.ptp(above) > 0.01 * above.max():
        words += " at the widest"
    return words + (", which allows for Monte-Carlo error" if target.random else "")


def _call_in_words(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> str:
    try:
        named = inspect.signature(function).bind(*args, **kwargs).arguments
    except (TypeError, ValueError):
        named = {f"argument {i}": value for i, value in enumerate(args, 1)} | kwargs
    return "\n".join(f"{name} = {describe(value)}" for name, value in named.items())
