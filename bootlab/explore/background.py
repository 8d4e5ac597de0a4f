"""The slow part of a picture: axes, ticks, words and legend, laid out by fixed rules."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import AutoLocator, FuncFormatter, MaxNLocator, NullLocator, ScalarFormatter
from matplotlib.transforms import Bbox

from bootlab.explore.panel import Axis, Pen
from bootlab.plots.binning import Floats
from bootlab.plots.style import literal

# Sizes of type in points, and of margins in inches.
_TITLE, _LABEL, _SMALL = 10.5, 10, 9
_LEFT, _RIGHT, _TOP, _BELOW_AXIS, _LEGEND_ROW = 0.62, 0.17, 0.28, 0.46, 0.18


def settled(axis: Axis, coordinates: list[Floats]) -> Axis:
    """Fill in missing limits from the marks, in steps so coarse that they seldom change."""
    low, high = axis.limits
    if low is None or high is None:
        values = np.concatenate([*coordinates, [end for end in (low, high) if end is not None]])
        values = values[np.isfinite(values) & ((values > 0) | (not axis.log))]
        ends = _round_ends(values if len(values) else np.ones(1), axis)
        low, high = ends[0] if low is None else low, ends[1] if high is None else high
    if not np.isfinite([low, high]).all() or low == high or (axis.log and min(low, high) <= 0):
        raise ValueError(f"An axis cannot run from {low} to {high}.")
    return replace(axis, limits=(float(low), float(high)))


def _round_ends(values: Floats, axis: Axis) -> tuple[float, float]:
    least, most = float(values.min()), float(values.max())
    if axis.log:
        return 10 ** (math.ceil(math.log10(least)) - 1), 10 ** (math.floor(math.log10(most)) + 1)
    room = 0.03 * (most - least) if axis.ticks == () else 0.0
    if most - least <= 1e-12 * abs(most):
        room = 0.05 * abs(most) or 0.5
    least -= room if axis.limits[0] is None else 0
    most += room if axis.limits[1] is None else 0
    if axis.ticks == ():
        return least, most
    ticks = MaxNLocator(4, steps=[1, 2, 5, 10]).tick_values(least, most)
    return float(ticks[0]), float(ticks[-1])


def draw(ax: Axes, title: str, x: Axis, y: Axis, legend: tuple[Pen, ...]) -> Bbox:
    """Paint everything but the marks on the figure of `ax`. Return the plot area, in pixels."""
    figure: Any = ax.figure
    width, height = figure.get_size_inches()
    _set_axis(ax, "x", x)
    _set_axis(ax, "y", y)
    left = _LEFT if y.ticks != () else 0.34
    # Room for names on the y axis, or for long numbers.
    names = ax.yaxis.get_major_formatter().format_ticks(list(ax.get_yticks()))
    widest = _inches(figure, max(names, key=len, default=""), _SMALL)
    left = min(max(left, widest + (0.32 if y.label else 0.14)), width / 2)
    rows = _set_legend(figure, legend, width)
    bottom = _BELOW_AXIS + _LEGEND_ROW * max(rows, 2)
    wide, tall = width - left - _RIGHT, height - bottom - _TOP
    ax.set_position((left / width, bottom / height, wide / width, tall / height))

    # Words are figure text at fixed places, which spares matplotlib's search for free room.
    middle = (left + wide / 2) / width
    room = 2 * width * (1 - middle) - 0.06
    places = [
        (title, middle, 1 - 0.13 / height, _TITLE, room, 0),
        (x.label, middle, (bottom - 0.34) / height, _LABEL, room, 0),
        (y.label, 0.13 / width, (bottom + tall / 2) / height, _LABEL, tall + 2 * _TOP - 0.06, 90),
    ]
    figure.texts.clear()
    for words, across, up, size, most, angle in places:
        size = min(size, 0.97 * size * most / max(_inches(figure, words, size), 0.01))
        figure.text(
            across,
            up,
            literal(words),
            size=size,
            rotation=angle,
            color="black",
            ha="center",
            va="center",
        )
    figure.canvas.draw()
    return ax.bbox.frozen()


def new_axes(figure: Figure) -> Axes:
    """Add the Axes that `draw` paints, looking the same whatever the user's settings."""
    ax = figure.add_axes((0, 0, 1, 1), facecolor="white")
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set(visible=True, color="black", linewidth=0.8)
    ax.tick_params(labelsize=_SMALL, colors="black", length=3, pad=2)
    ax.grid(False)
    ax.set_title("", y=1)
    ax.xaxis.set_label_coords(0, 0)
    ax.yaxis.set_label_coords(0, 0)
    return ax


def _set_axis(ax: Axes, which: str, axis: Axis) -> None:
    target = getattr(ax, f"{which}axis")
    # Limits that suit both scales come first, or matplotlib warns of the old ones.
    getattr(ax, f"set_{which}lim")(1, 10)
    getattr(ax, f"set_{which}scale")("log" if axis.log else "linear")
    target.set_minor_locator(NullLocator())
    low, high = (1, 10) if axis.ticks == () else np.array(axis.limits)
    if axis.ticks is not None:
        target.set_ticks([at for at, _ in axis.ticks], [literal(name) for _, name in axis.ticks])
    elif axis.log:
        ratio = max(high / low, low / high)
        if ratio > 3:
            target.get_major_locator().set_params(subs=(1, 2, 5) if ratio <= 200 else (1,))
        else:
            target.set_major_locator(AutoLocator())
        target.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    else:
        target.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        target.set_major_formatter(ScalarFormatter(useMathText=False))
    getattr(ax, f"set_{which}lim")(low, high)


def _set_legend(figure: Figure, pens: tuple[Pen, ...], width: float) -> int:
    """Put the legend under the axis, in as many columns as fit. Return its number of rows."""
    figure.legends.clear()
    if not pens:
        return 0
    widths = np.array([_inches(figure, str(pen.label), _SMALL) + 0.44 for pen in pens])
    for columns in range(len(pens), 0, -1):
        if sum(part.max() for part in np.array_split(widths, columns)) <= width:
            break
    rows = math.ceil(len(pens) / columns)
    figure.legend(
        [_handle(pen) for pen in pens],
        [literal(pen.label) for pen in pens],
        loc="upper center",
        bbox_to_anchor=(0.5, _LEGEND_ROW * max(rows, 2) / figure.get_figheight()),
        ncols=columns,
        fontsize=_SMALL,
        labelcolor="black",
        frameon=False,
        borderpad=0,
        borderaxespad=0.1,
        labelspacing=0.3,
        columnspacing=1,
        handlelength=2,
        handletextpad=0.5,
    )
    return rows


def _handle(pen: Pen) -> Artist:
    if pen.kind == "line":
        return Line2D([], [], linewidth=pen.size, alpha=pen.alpha, **pen.style.line)
    if pen.kind == "dots":
        return Line2D([], [], markersize=max(pen.size, 4), alpha=pen.alpha, **pen.style.points)
    edge = pen.style.color if pen.kind == "outlined area" else "none"
    return Patch(facecolor=to_rgba(pen.style.color, pen.alpha), edgecolor=edge)


def _inches(figure: Any, words: str, size: float) -> float:
    """Return the width of `words` in type of `size` points."""
    font, renderer = FontProperties(size=size), figure.canvas.get_renderer()
    widths = [
        renderer.get_text_width_height_descent(line, font, False)[0] for line in words.splitlines()
    ]
    return max(widths, default=0) / figure.dpi
