"""The base of every explorer: controls in, a picture and a reading out."""

from __future__ import annotations

import inspect
import threading
from base64 import b64encode
from collections.abc import Callable, Hashable, Mapping, Sequence
from numbers import Integral
from typing import Any
from weakref import WeakSet

import ipywidgets as widgets

from bootlab.explore import png
from bootlab.explore.canvas import Canvas
from bootlab.explore.controls import Control
from bootlab.explore.frame import Frame
from bootlab.explore.quiet import quiet
from bootlab.explore.view import View

Draw = Callable[..., str]

_WIDTH, _HEIGHT = 8.4, 3.2  # inches; at 100 dots an inch this fits a laptop with the controls
_DPI, _PROJECTOR_DPI = 100, 140

_large = False
_open: WeakSet[Explorer] = WeakSet()


def projector(on: bool = True) -> None:
    """Enlarge every explorer, open or yet to be opened; ``projector(False)`` undoes it."""
    global _large
    _large = bool(on)
    for each in list(_open):
        each._resize()


class Explorer:
    """A picture that is redrawn whenever a control moves.

    Most explorers are made with the `explorer` decorator. Use the class when the controls depend
    on an argument.

    Parameters
    ----------
    draw : callable
        ``draw(frame, **values)`` draws on ``frame.panels`` and returns the reading: one sentence,
        with rounded numbers, on what the picture shows.
    controls : dict of str to Control
    panels : int or sequence of float
        The number of panels (1 to 3), or their relative widths.
    start : dict, optional
        Starting values of the controls, and of ``seed``.
    button : str or None
        The words on the button that changes the seed. None leaves it out.

    Attributes
    ----------
    reading : str
    png : bytes
        The picture on show.
    error : Exception or None
        What the last redraw raised. It is shown in the widget too.
    frame : Frame
        What was last drawn.
    widgets : dict
        Each control's widget, by name.
    """

    def __init__(
        self,
        draw: Draw,
        controls: Mapping[str, Control],
        *,
        panels: int | Sequence[float] = 1,
        start: Mapping[str, Any] | None = None,
        button: str | None = "New sample",
    ) -> None:
        self._widths = [1.0] * panels if isinstance(panels, int) else list(panels)
        if not 1 <= len(self._widths) <= 3 or min(self._widths) <= 0:
            raise ValueError(f"panels must be 1, 2, 3 or as many positive widths, not {panels}.")
        if "seed" in controls:
            raise ValueError("A control cannot be called seed: every explorer has one already.")
        self.controls = dict(controls)
        defaults = {name: control.value for name, control in controls.items()}
        values = self._checked({**defaults, "seed": 0, **(start or {})})

        self._draw = draw
        self._lock = threading.RLock()  # Jupyter may run callbacks beside a running cell
        self._memory: dict[Hashable, Any] = {}
        self._moving = False
        self.seed = 0
        self.reading, self.png = "", b""
        self.error: Exception | None = None
        self.widgets = {name: control.widget() for name, control in controls.items()}
        self.button = None if button is None else widgets.Button(description=button)
        self.view = View([*self.widgets.values(), *filter(None, [self.button])])
        self._move(values)
        for widget in self.widgets.values():
            widget.observe(lambda _: self._redraw(), "value")
        if self.button is not None:
            self.button.on_click(lambda _: self.new_sample())
        self._resize()
        _open.add(self)

    @property
    def values(self) -> dict[str, Any]:
        """Where each control stands."""
        return {name: widget.value for name, widget in self.widgets.items()}

    @property
    def backgrounds_drawn(self) -> int:
        """How often axes and words have had to be drawn, which is the slow part."""
        return sum(canvas.backgrounds_drawn for canvas in self._canvases)

    def set(self, **values: Any) -> None:
        """Move controls, or change ``seed``, and redraw once."""
        with self._lock:
            self._move(self._checked(values))
            self._redraw()

    def new_sample(self) -> None:
        """Go on to the next seed, as the button does."""
        with self._lock:
            self.set(seed=self.seed + 1)

    def close(self) -> None:
        """Remove the explorer from the page and free its widgets."""
        _open.discard(self)
        self.view.close()

    def _checked(self, values: Mapping[str, Any]) -> dict[str, Any]:
        checked = {}
        for name, value in values.items():
            if name in self.controls:
                checked[name] = self.controls[name].checked(name, value)
            elif name != "seed":
                known = ", ".join([*self.controls, "seed"])
                raise TypeError(f"This explorer has no setting {name!r}. It has: {known}.")
            elif isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= 0:
                checked[name] = int(value)
            else:
                raise ValueError(f"seed must be a whole number, 0 or more, not {value!r}.")
        return checked

    def _move(self, values: dict[str, Any]) -> None:
        self.seed = values.pop("seed", self.seed)
        self._moving = True
        try:
            for name, value in values.items():
                self.controls[name].move(self.widgets[name], value)
        finally:
            self._moving = False

    def _resize(self) -> None:
        with self._lock:
            dpi = _PROJECTOR_DPI if _large else _DPI
            inches = [round(_WIDTH * width / sum(self._widths), 1) for width in self._widths]
            self._canvases = [Canvas(width, _HEIGHT, dpi) for width in inches]
            self.view.enlarge(_large)
            self._redraw()

    def _redraw(self) -> None:
        with self._lock:
            if self._moving:
                return
            frame = self.frame = Frame(len(self._canvases), self.seed, self._memory)
            try:
                with quiet():
                    reading = self._draw(frame, **self.values)
                if not isinstance(reading, str):
                    raise TypeError("The drawing function must return its reading, as a string.")
                self.png = png.encode(list(map(Canvas.paint, self._canvases, frame.panels)))
            except Exception as error:  # Jupyter would hide it, and leave a stale picture
                self.error, self.reading = error, f"{type(error).__name__}: {error}"
                self.view.fail(self.reading)
            else:
                self.error, self.reading = None, reading
                self.view.show(self.png, reading, frame.notes, frame.code)

    def __repr__(self) -> str:
        settings = {**self.values, "seed": self.seed}
        call = ", ".join(f"{name}={value!r}" for name, value in settings.items())
        words = [f"Explorer({call})", self.reading]
        if self.error is None:
            words += [*self.frame.notes, self.frame.code]
        return "\n".join(filter(None, words))

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """Offer the live widget, a still picture for readers without a kernel, and the reading."""
        with self._lock:
            data = {**self.view.box._repr_mimebundle_(), "text/plain": repr(self)}
            if self.error is not None:
                return data, {}
            data["image/png"] = b64encode(self.png).decode()
            return data, {"image/png": {"alt": self.reading}}


def explorer(
    *, panels: int | Sequence[float] = 1, button: str | None = "New sample", **controls: Control
) -> Callable[[Draw], Callable[..., Explorer]]:
    """Turn ``draw(frame, **values)`` into a function that opens an `Explorer`.

    The new function takes a starting value for any control, and ``seed``, as keywords.

    Examples
    --------
    >>> from bootlab.explore.controls import slider
    >>> @explorer(n=slider("Sample size n", 2, 50, 10))
    ... def dice(frame, n):
    ...     throws = frame.rng().integers(1, 7, n)
    ...     frame.panels[0].axes(x=(0, 7), y=(0, 1), xlabel="face", ylabel="cdf")
    ...     frame.panels[0].ecdf(throws)
    ...     return f"The empirical cdf of {n} throws."
    >>> dice(n=20)
    Explorer(n=20, seed=0)
    The empirical cdf of 20 throws.
    """

    def decorate(draw: Draw) -> Callable[..., Explorer]:
        def open_explorer(**start: Any) -> Explorer:
            return Explorer(draw, controls, panels=panels, start=start, button=button)

        for attribute in ("__name__", "__qualname__", "__module__", "__doc__"):
            setattr(open_explorer, attribute, getattr(draw, attribute))
        defaults = {name: control.value for name, control in controls.items()} | {"seed": 0}
        open_explorer.__dict__["__signature__"] = inspect.Signature(
            [
                inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=value)
                for name, value in defaults.items()
            ]
        )
        return open_explorer

    return decorate
