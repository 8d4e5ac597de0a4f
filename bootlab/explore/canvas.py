"""The fast part of a picture: a panel's marks, painted on a cached background."""

from __future__ import annotations

from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox, IdentityTransform
from numpy.typing import NDArray

from bootlab.explore import background
from bootlab.explore.panel import Axis, Mark, Panel, Pen
from bootlab.plots.binning import Floats
from bootlab.plots.style import literal

_KEPT_BACKGROUNDS = 24
_DASHES = {"-": None, "--": (3.7, 1.6), "-.": (6.4, 1.6, 1, 1.6), ":": (1, 1.65)}
_FAR = 1e6  # pixels: the renderer cannot take coordinates of any size
_PIXELS = IdentityTransform()


class Canvas:
    """A kept Agg figure for one panel, of a size in inches. It never touches pyplot."""

    def __init__(self, width: float, height: float, dpi: float) -> None:
        self._figure = Figure((width, height), dpi, facecolor="white")
        self._figure.set_layout_engine("none")
        self._agg = FigureCanvasAgg(self._figure)
        self._ax = background.new_axes(self._figure)
        self._background = lru_cache(_KEPT_BACKGROUNDS)(self._draw_background)

    @property
    def backgrounds_drawn(self) -> int:
        """How often the slow path has been taken."""
        return self._background.cache_info().misses

    def paint(self, panel: Panel) -> NDArray[np.uint8]:
        """Return the RGBA pixels of `panel`, which last until the next call."""
        x = background.settled(panel.x, [mark.x for mark in panel.marks])
        y = background.settled(panel.y, [mark.y for mark in panel.marks])
        legend = tuple({m.pen.label: m.pen for m in panel.marks if m.pen.label}.values())
        pixels, area = self._background(panel.title, _visible(x), _visible(y), legend)
        self._agg.restore_region(pixels)
        for mark in panel.marks:
            across, up = _place(mark.x, x, *area.intervalx), _place(mark.y, y, *area.intervaly)
            if len(across):
                self._paint_mark(mark, np.column_stack([across, up]), area)
        return np.asarray(self._agg.buffer_rgba())

    def _draw_background(
        self, title: str, x: Axis, y: Axis, legend: tuple[Pen, ...]
    ) -> tuple[Any, Bbox]:
        area = background.draw(self._ax, title, x, y, legend)
        return self._agg.copy_from_bbox(self._figure.bbox), area

    def _paint_mark(self, mark: Mark, points: Floats, area: Bbox) -> None:
        pen, style, renderer = mark.pen, mark.pen.style, self._agg.get_renderer()
        color = to_rgba(style.color, pen.alpha)
        gc = renderer.new_gc()
        gc.set_foreground(color)
        gc.set_linewidth(0 if pen.kind in ("area", "dots") else pen.size)
        if pen.kind in ("dots", "text"):
            # These are drawn whole or not at all, so one on the edge is not cut in half.
            least, most = area.padded(0.5).get_points()
            points = points[((points >= least) & (points <= most)).all(axis=1)]
        else:
            gc.set_clip_rectangle(area.padded(1))

        if pen.kind == "line":
            line = style.linestyle
            if dashes := _DASHES[line] if isinstance(line, str) else line[1]:
                gc.set_dashes(0, [pen.size * dash for dash in dashes])
            renderer.draw_path(gc, Path(points), _PIXELS)
        elif pen.kind == "dots":
            shape, filled = _marker(style.marker)
            gc.set_linewidth(0 if filled else 1.2)
            scale = Affine2D().scale(renderer.points_to_pixels(pen.size))
            renderer.draw_markers(gc, shape, scale, Path(points), _PIXELS, color)
        elif pen.kind == "text":
            for x, y in points:
                text = Text(x, y + 3, literal(mark.text), color=color, size=pen.size)
                text.set(figure=self._figure, ha=mark.align, va="baseline")
                text.draw(renderer)
        else:
            gc.set_foreground(style.color)
            renderer.draw_path(gc, Path(points), _PIXELS, color)


def _visible(axis: Axis) -> Axis:
    """Return what shows of an axis: without ticks, its limits do not."""
    return replace(axis, limits=(None, None)) if axis.ticks == () else axis


def _place(values: Floats, axis: Axis, start: float, end: float) -> Floats:
    """Turn data units into pixels. An infinite value goes to the edge."""
    limits = np.array(axis.limits, float)
    values = np.where(np.isinf(values), np.clip(values, limits.min(), limits.max()), values)
    if axis.log:
        values, limits = np.log(np.maximum(values, 1e-300)), np.log(limits)
    shares = (values - limits[0]) / (limits[1] - limits[0])
    return np.clip(start + shares * (end - start), -_FAR, _FAR)


@cache
def _marker(name: str) -> tuple[Path, bool]:
    """Return a marker's outline at unit size, and whether it has an inside."""
    marker = MarkerStyle(name)
    return marker.get_path().transformed(marker.get_transform()), marker.is_filled()
