"""The explorer base: controls, errors, display, and independence."""

import base64
import inspect
import io
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

from bootlab import explore
from bootlab.explore.base import Explorer, explorer
from bootlab.explore.controls import choice, log_slider, slider, steps, toggle
from bootlab.problems import BootstrapWarning


@explorer(
    panels=2,
    n=log_slider("n", 5, 500, 20),
    shift=slider("Shift", -1, 1, 0, step=0.1),
    unit=choice("Unit", ["m", "ft"]),
    broken=toggle("Broken"),
)
def demo(frame, n, shift, unit, broken):
    """A demonstration."""
    if broken:
        raise RuntimeError("<i>no</i> good")
    x = frame.rng().normal(shift, size=n)
    left, right = frame.panels
    left.axes(x=(-4, 4), y=(0, None), yticks=[], xlabel=unit)
    left.histogram(x, label="sample")
    right.axes(x=(-4, 4), y=(0, 1))
    right.ecdf(x)
    return f"The first of {n} is {x[0]:.2f}."


def size(explorer):
    return Image.open(io.BytesIO(explorer.png)).size


def test_moving_a_widget_redraws_and_sends():
    e = demo()
    before = e.png
    e.widgets["n"].value = 50
    assert e.reading.startswith("The first of 50")
    assert bytes(e.view.image.value) == e.png != before
    assert e.view.image.tooltip == e.reading


def test_starting_values_may_lie_between_stops():
    e = demo(n=np.int64(37), shift=0.123, seed=4)
    assert e.values == {"n": 37, "shift": 0.123, "unit": "m", "broken": False}
    assert type(e.values["n"]) is int
    other = demo()
    other.set(n=37.0, shift=0.123, seed=4)
    assert other.png == e.png


@pytest.mark.parametrize(
    ("start", "message"),
    [
        ({"n": 4}, "n must be a whole number from 5 to 500, not 4"),
        ({"n": 7.5}, "whole number"),
        ({"n": "50"}, "not '50'"),
        ({"shift": float("nan")}, "shift must be a number from"),
        ({"unit": "yd"}, "one of 'm', 'ft'"),
        ({"unit": np.arange(3)}, "one value"),
        ({"broken": "no"}, "one of False, True"),
        ({"seed": -1}, "seed must"),
        ({"size": 3}, "It has: n, shift, unit, broken, seed"),
    ],
)
def test_bad_values_are_refused_and_change_nothing(start, message):
    with pytest.raises((TypeError, ValueError), match=message):
        demo(**start)
    e = demo()
    with pytest.raises((TypeError, ValueError), match=message):
        e.set(**{"n": 100} | start)
    assert e.values["n"] == 20


def test_stops():
    assert slider("x", 0, 10, 3, step=4).options == (0, 3, 4, 8, 10)
    assert log_slider("x", 0.1, 0.5, 0.2).options == (0.1, 0.15, 0.2, 0.3, 0.5)
    assert {type(stop) for stop in slider("x", 0, 1, 0, step=0.5).options} == {float}
    assert {type(stop) for stop in steps("x", np.arange(3), 1).options} == {int}
    assert str(slider("x", -0.9, 0.9, 0.3, step=0.3).options[3]) == "0.0"


def test_an_error_is_shown_and_then_cleared():
    e = demo()
    e.widgets["broken"].value = True
    assert isinstance(e.error, RuntimeError)
    assert "RuntimeError: &lt;i&gt;no&lt;/i&gt; good" in e.view.words.value
    assert "image/png" not in e._repr_mimebundle_()[0]
    e.widgets["broken"].value = False
    assert e.error is None
    assert "good" not in e.view.words.value


def test_words_stay_text():
    def draw(frame):
        frame.notes.append("<u>note</u>")
        frame.code = "a <b> c"
        frame.panels[0].axes(title="$a_{$", xlabel="$a_{$", xticks={0: "$a_{$"})
        frame.panels[0].dots(0, 0, label="$a_{$")
        frame.panels[0].text(0, 0, "$a_{$")
        return "<b>x</b>"

    e = Explorer(draw, {})
    assert e.error is None
    assert "<b>" not in e.view.words.value
    assert "<u>" not in e.view.words.value
    assert repr(e).splitlines()[1:] == ["<b>x</b>", "<u>note</u>", "a <b> c"]


def test_display_has_widget_still_and_numbers():
    e = demo()
    data, metadata = e._repr_mimebundle_()
    assert data["application/vnd.jupyter.widget-view+json"]["model_id"] == e.view.box.model_id
    assert base64.b64decode(data["image/png"]) == e.png
    assert e.reading in data["text/plain"]
    assert metadata["image/png"]["alt"] == e.reading
    assert str(inspect.signature(demo)).startswith("(*, n=20, shift=0.0")
    assert demo.__doc__ == "A demonstration."


def test_backgrounds_are_reused_and_right():
    e = demo()
    e.set(n=500, shift=1)
    e.new_sample()
    assert e.backgrounds_drawn == 2
    for unit in ["ft", "m", "ft"]:
        e.set(unit=unit)
        assert e.png == demo(n=500, shift=1, unit=unit, seed=1).png
    assert e.backgrounds_drawn == 3


def test_cached_results_belong_to_one_explorer():
    calls = []

    def draw(frame, k):
        frame.cached(calls.append, k)
        return "."

    controls = {"k": slider("k", 0, 3, 0)}
    one = Explorer(draw, controls)
    for k in (1, 0, 1):
        one.set(k=k)
    Explorer(draw, controls)
    assert calls == [0, 1, 0]


def test_only_the_drawing_thread_loses_bootstrap_warnings():
    def draw(frame):
        warnings.warn("expected", BootstrapWarning, stacklevel=1)
        warnings.warn("a bug", RuntimeWarning, stacklevel=1)
        cell = threading.Thread(target=warnings.warn, args=("a cell's", BootstrapWarning))
        cell.start()
        cell.join()
        return "."

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        Explorer(draw, {}).close()
        warnings.warn("later", BootstrapWarning, stacklevel=1)
    assert [str(w.message) for w in caught] == ["a bug", "a cell's", "later"]


def test_threads_leave_the_picture_matching_the_controls():
    figures = plt.get_fignums()
    pair = [demo(), demo()]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: pair[n % 2].set(n=n, unit="ft" if n % 3 else "m"), range(5, 45)))
    for e in pair:
        assert e.error is None
        assert e.png == demo(**e.values).png
    assert plt.get_fignums() == figures


def test_projector_enlarges_open_and_new_explorers():
    e = demo()
    assert size(e) == (840, 320)
    try:
        explore.projector(True)
        assert size(e) == size(demo()) == (1176, 448)
    finally:
        explore.projector(False)
    assert size(e) == (840, 320)


def test_an_unknown_explorer_lists_the_known():
    with pytest.raises(AttributeError, match="uniform_max"):
        explore.uniform_maximum()
