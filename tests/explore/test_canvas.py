"""Marks land where matplotlib's own axes say that they should."""

import io

import numpy as np
import pytest
from PIL import Image

from bootlab.explore import png
from bootlab.explore.canvas import Canvas
from bootlab.explore.panel import Panel
from bootlab.plots import Style

pytestmark = pytest.mark.filterwarnings("error")
RED = Style("#ff0000")


def red_pixels(canvas, panel):
    """Return the centres of the red pixels, measured from the lower left."""
    picture = canvas.paint(panel).astype(int)
    up, across = np.nonzero((picture[..., 0] - picture[..., 1])[::-1] > 120)
    return np.column_stack([across, up]) + 0.5


@pytest.mark.parametrize(
    "axes",
    [
        {"x": (0, 10), "y": (0, 5)},
        {"x": (1, 1000), "y": (0.1, 10), "xlog": True, "ylog": True},
        {"x": (10, 0), "y": (5, 0), "yticks": {2: "a rather long name"}},
        {},
    ],
)
def test_a_dot_agrees_with_the_axes(axes):
    canvas, panel = Canvas(4.2, 3.2, 100), Panel()
    panel.axes(**axes)
    panel.dots(3, 2, RED)
    centre = red_pixels(canvas, panel).mean(axis=0)
    assert centre == pytest.approx(canvas._ax.transData.transform((3, 2)), abs=1.2)


def test_infinite_and_huge_values_stop_at_the_edge():
    canvas, panel = Canvas(4.2, 3.2, 100), Panel()
    panel.axes(x=(0, 1), y=(0, 1))
    panel.segments(-np.inf, 0.5, 1e200, 0.5, RED)
    panel.dots([np.nan, 7], [0.1, 0.1], RED)
    panel.dots([], [], RED)
    panel.segments([], [], [], [], RED)
    across, up = red_pixels(canvas, panel).T
    assert (across.min(), across.max()) == pytest.approx(canvas._ax.bbox.intervalx, abs=2)
    assert np.ptp(up) <= 3


def test_a_background_does_not_depend_on_the_one_before():
    used, plain, odd = Canvas(4.2, 3.2, 100), Panel(), Panel()
    odd.axes(x=(1, 99), xlog=True, yticks={0: "name"}, title="title")
    odd.dots(2, 0, label="dot")
    plain.axes(x=(-1, 1), y=(-1, 1))
    used.paint(odd)
    assert np.array_equal(used.paint(plain), Canvas(4.2, 3.2, 100).paint(plain))


def test_values_beyond_the_limits_count_in_a_histogram():
    panel = Panel()
    panel.axes(x=(0, 1))
    panel.histogram(np.linspace(0.001, 3.999, 400), bins=10)
    bars, arrow = panel.marks
    assert np.trapezoid(bars.y, bars.x) == pytest.approx(0.25)
    assert arrow.pen.style.marker == ">"


def test_png_is_lossless():
    pictures = list(np.random.default_rng(0).integers(0, 256, (2, 5, 7, 4), dtype=np.uint8))
    assert np.array_equal(Image.open(io.BytesIO(png.encode(pictures))), np.hstack(pictures))
