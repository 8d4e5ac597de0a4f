"""The controls that an explorer can have. Each is a description, from which widgets are made."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, Literal

import ipywidgets as widgets

_MOST_STEPS = 2001
_ROUND_NUMBERS = (1, 1.5, 2, 3, 5, 7)


@dataclass(frozen=True)
class Control:
    """A label, the values on offer, and the one to start from."""

    kind: Literal["slider", "choice", "toggle"]
    label: str
    options: tuple[Any, ...]
    value: Any

    def checked(self, name: str, value: Any) -> Any:
        """Return `value` as the explorer will get it, or say what is wrong with it."""
        if self.kind != "slider":
            if isinstance(value, Iterable) and not isinstance(value, str | tuple):
                raise TypeError(f"{name} takes one value, not a {type(value).__name__}.")
            if value not in self.options:
                offered = ", ".join(map(repr, self.options))
                raise ValueError(f"{name} must be one of {offered}, not {value!r}.")
            return self.options[self.options.index(value)]
        low, high = self.options[0], self.options[-1]
        whole = all(isinstance(option, int) for option in self.options)
        rule = f"{name} must be a {'whole ' * whole}number from {low} to {high}, not {value!r}."
        if isinstance(value, bool) or not isinstance(value, Real):
            raise TypeError(rule)
        if not low <= value <= high or (whole and float(value) % 1):
            raise ValueError(rule)
        return int(float(value)) if whole else float(value)

    def widget(self) -> widgets.ValueWidget:
        """Return a new widget for this control."""
        if self.kind == "toggle":
            return widgets.Checkbox(description=self.label, indent=False)
        make = widgets.SelectionSlider if self.kind == "slider" else widgets.Dropdown
        return make(description=self.label, options=self._labelled(self.options))

    def move(self, widget: widgets.ValueWidget, value: Any) -> None:
        """Put `widget` at `value`. A slider gains a stop if the value lies between two."""
        if self.kind == "slider" and all(value != option for _, option in widget.options):
            widget.options = self._labelled(sorted([*self.options, value]))
        widget.value = value

    def _labelled(self, options: Iterable[Any]) -> list[tuple[str, Any]]:
        form = "{:,.10g}" if self.kind == "slider" else "{}"
        return [(form.format(option), option) for option in options]


def slider(label: str, low: float, high: float, value: float, *, step: float = 1) -> Control:
    """Return a slider in equal steps. It gives ints if `low`, `high` and `step` are ints.

    Examples
    --------
    >>> slider("Correlation", -0.2, 0.2, 0.0, step=0.1).options
    (-0.2, -0.1, 0.0, 0.1, 0.2)
    """
    if not (step > 0 and 0 < (high - low) / step < _MOST_STEPS):
        raise ValueError(f"A slider needs low < high and at most {_MOST_STEPS} stops.")
    count = math.ceil((high - low) / step - 1e-9)
    return steps(label, [*(round(low + i * step, 12) + 0 for i in range(count)), high], value)


def log_slider(label: str, low: float, high: float, value: float) -> Control:
    """Return a slider that grows by round numbers. It gives ints if both ends are ints.

    Examples
    --------
    >>> log_slider("Sample size n", 5, 100, 20).options
    (5, 7, 10, 15, 20, 30, 50, 70, 100)
    """
    if not 0 < low < high:
        raise ValueError(f"A log slider needs 0 < low < high, not {low} and {high}.")
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    stops = [float(f"{number}e{power}") for power in powers for number in _ROUND_NUMBERS]
    if isinstance(low, int) and isinstance(high, int):
        stops = [int(stop) for stop in stops if stop.is_integer()]
    return steps(label, [low, *(stop for stop in stops if low < stop < high), high], value)


def steps(label: str, stops: Iterable[float], value: float) -> Control:
    """Return a slider over the numbers `stops`, such as 99, 199, 499, 999."""
    numbers = set(stops)
    kind = int if all(isinstance(number, Integral) for number in numbers) else float
    options = tuple(sorted(kind(number) for number in numbers))
    start = Control("slider", label, options, value).checked(label, value)
    return Control("slider", label, tuple(sorted({*options, start})), start)


def choice(label: str, options: Iterable[Any], value: Any = None) -> Control:
    """Return a drop-down list of `options` (or a dict's keys), by default at the first."""
    offered = tuple(options)
    if not offered:
        raise ValueError(f"{label} has no options.")
    return Control("choice", label, offered, offered[0] if value is None else value)


def toggle(label: str, value: bool = False) -> Control:
    """Return a tick box."""
    return Control("toggle", label, (False, True), value)
