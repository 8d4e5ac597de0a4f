"""What an explorer draws on. A panel only notes its axes and marks; a canvas paints them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike

from bootlab.plots.binning import Floats, bin_edges, view
from bootlab.plots.style import BOOTSTRAP, DATA, FILL_ALPHA, TRUTH, Style

Limits = tuple[float | None, float | None]
Ticks = Sequence[float] | Mapping[Any, str] | None
Kind = Literal["line", "area", "outlined area", "dots", "text"]


class Look(TypedDict, total=False):
    """The options that every mark takes."""

    label: str | None  # its name in the legend
    alpha: float
    size: float  # in points: the width of a line or a dot, or the height of text


@dataclass(frozen=True)
class Axis:
    """One axis. It is hashable, since backgrounds are cached by their axes."""

    limits: Limits = (None, None)
    label: str = ""
    log: bool = False
    ticks: tuple[tuple[float, str], ...] | None = None


@dataclass(frozen=True)
class Pen:
    """How a mark is painted, which is also its entry in the legend."""

    kind: Kind
    style: Style
    label: str | None = None
    alpha: float = 1.0
    size: float = 1.6


@dataclass(frozen=True)
class Mark:
    """Points in data units, and the pen for them. NaN breaks a line; inf is the edge."""

    x: Floats
    y: Floats
    pen: Pen
    text: str = ""
    align: str = "left"


class Panel:
    """One plot of an explorer, blank at the start of every frame.

    Call `axes`, then add marks from back to front. Every mark takes a `Style` from
    `bootlab.plots`, and the options ``label`` (for the legend), ``alpha`` and ``size``.
    All text is shown as typed.
    """

    def __init__(self) -> None:
        self.title = ""
        self.x, self.y = Axis(), Axis()
        self.marks: list[Mark] = []

    def axes(
        self,
        *,
        x: Limits = (None, None),
        y: Limits = (None, None),
        title: str = "",
        xlabel: str = "",
        ylabel: str = "",
        xlog: bool = False,
        ylog: bool = False,
        xticks: Ticks = None,
        yticks: Ticks = None,
    ) -> None:
        """Set the limits and the words.

        A limit of None follows the marks, in coarse steps. Ticks are a list of positions or a
        dict from position to name; ``[]`` hides them, and that axis then rescales at no cost.
        """
        self.title = title
        self.x = Axis((x[0], x[1]), xlabel, xlog, _named(xticks))
        self.y = Axis((y[0], y[1]), ylabel, ylog, _named(yticks))

    def curve(self, x: ArrayLike, y: ArrayLike, style: Style = DATA, **look: Unpack[Look]) -> None:
        """Join the points with a line. With 2-d `y`, each row is a line."""
        xs, ys = np.broadcast_arrays(np.asarray(x, float), np.atleast_2d(np.asarray(y, float)))
        gap = np.full((len(ys), 1), np.nan)
        self._add(np.hstack([xs, gap]), np.hstack([ys, gap]), Pen("line", style, **look))

    def ecdf(self, values: ArrayLike, style: Style = DATA, **look: Unpack[Look]) -> None:
        """Draw the empirical cdf of `values` from edge to edge."""
        x = np.sort(np.asarray(values, float))
        heights = np.repeat(np.arange(len(x) + 1) / len(x), 2)
        self.curve(np.concatenate([[-np.inf], np.repeat(x, 2), [np.inf]]), heights, style, **look)

    def segments(
        self,
        x0: ArrayLike,
        y0: ArrayLike,
        x1: ArrayLike,
        y1: ArrayLike,
        style: Style = DATA,
        **look: Unpack[Look],
    ) -> None:
        """Draw solid lines from each (x0, y0) to its (x1, y1): intervals, spikes, residuals."""
        ends = np.column_stack(np.broadcast_arrays(*map(np.atleast_1d, (x0, y0, x1, y1))))
        self.curve(ends[:, 0::2], ends[:, 1::2], Style(style.color), **look)

    def vline(self, x: float, style: Style = TRUTH, **look: Unpack[Look]) -> None:
        """Draw a line from bottom to top."""
        self._add(x, [-np.inf, np.inf], Pen("line", style, **look))

    def hline(self, y: float, style: Style = TRUTH, **look: Unpack[Look]) -> None:
        """Draw a line from side to side."""
        self._add([-np.inf, np.inf], y, Pen("line", style, **look))

    def dots(self, x: ArrayLike, y: ArrayLike, style: Style = DATA, **look: Unpack[Look]) -> None:
        """Put the style's marker at each point."""
        look.setdefault("size", 4.5)
        self._add(x, y, Pen("dots", style, **look))

    def band(
        self,
        x: ArrayLike,
        low: ArrayLike,
        high: ArrayLike,
        style: Style = BOOTSTRAP,
        **look: Unpack[Look],
    ) -> None:
        """Shade from `low` to `high`. ``band([a, b], -np.inf, np.inf)`` is an upright strip."""
        xs, lows, highs = np.broadcast_arrays(x, low, high)
        look.setdefault("alpha", 0.25)
        self._add(np.append(xs, xs[::-1]), np.append(lows, highs[::-1]), Pen("area", style, **look))

    def stairs(
        self, heights: ArrayLike, edges: ArrayLike, style: Style = BOOTSTRAP, **look: Unpack[Look]
    ) -> None:
        """Draw touching bars, filled or outlined as the style says."""
        look.setdefault("size", 1.2 if style.filled else 1.5)
        look.setdefault("alpha", FILL_ALPHA if style.filled else 1.0)
        pen = Pen("outlined area" if style.filled else "line", style, **look)
        self._add(np.repeat(edges, 2), np.concatenate([[0], np.repeat(heights, 2), [0]]), pen)

    def histogram(
        self,
        values: ArrayLike,
        style: Style = BOOTSTRAP,
        *,
        bins: int = 50,
        share: bool = False,
        **look: Unpack[Look],
    ) -> None:
        """Draw the density of `values`, or with ``share=True`` their share in each bar.

        The bars span the x limits. Values beyond them count in the total, and an arrowhead at
        that edge shows when they are 1% or more.
        """
        everything = np.asarray(values, float).ravel()
        finite = everything[np.isfinite(everything)]
        if not len(finite):
            raise ValueError("A histogram needs at least one finite value.")
        low, high = self.x.limits
        if low is None or high is None:
            natural = view(finite)
            low, high = natural[0] if low is None else low, natural[1] if high is None else high
        edges = bin_edges(finite, low, high, bins)
        shares = np.histogram(finite, edges)[0] / len(everything)
        heights = shares if share else shares / np.diff(edges)
        if (used := np.flatnonzero(shares)).size:
            heights, edges = heights[used[0] : used[-1] + 1], edges[used[0] : used[-1] + 2]
        self.stairs(heights, edges, style, **look)
        for beyond, edge, arrow in [(everything < low, -1, "<"), (everything > high, 1, ">")]:
            if beyond.mean() >= 0.01:
                self.dots(edge * np.inf, -np.inf, Style(style.color, marker=arrow), size=8)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        style: Style = TRUTH,
        *,
        align: Literal["left", "center", "right"] = "center",
        size: float = 9.5,
    ) -> None:
        """Write just above a point. Text is slow: put changing numbers in the reading."""
        pen = Pen("text", style, size=size)
        self.marks.append(Mark(np.array([x], float), np.array([y], float), pen, text, align))

    def _add(self, x: ArrayLike, y: ArrayLike, pen: Pen) -> None:
        xs, ys = np.broadcast_arrays(np.asarray(x, float), np.asarray(y, float))
        self.marks.append(Mark(xs.flatten(), ys.flatten(), pen))


def _named(ticks: Ticks) -> tuple[tuple[float, str], ...] | None:
    if ticks is None:
        return None
    if isinstance(ticks, Mapping):
        return tuple((float(position), str(name)) for position, name in ticks.items())
    return tuple((float(position), f"{position:g}") for position in ticks)
