"""What the plots draw is checked against the numbers that went in."""

from types import SimpleNamespace

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.patches import StepPatch

from bootlab import plots
from bootlab.plots.binning import bin_edges, split_atoms

pytestmark = pytest.mark.filterwarnings("error")
NORMAL = np.random.default_rng(0).normal(5, 1, 2000)


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.fixture
def words(monkeypatch):
    """Return a function that renders an Axes and lists the plain text that was painted."""

    def render(ax):
        painted = []

        def note(self, gc, x, y, s, prop, angle, ismath=False, mtext=None):
            if not ismath:
                painted.append(s.replace("\N{ZERO WIDTH SPACE}", ""))

        monkeypatch.setattr(RendererAgg, "draw_text", note)
        ax.figure.canvas.draw()
        return painted

    return render


def result(replicates, estimate=5.0, **changes):
    """Return the part of a result that plots read, with replicates of the test's choosing."""
    fields = {
        "kind": "bootstrap",
        "replicates": replicates,
        "errors": replicates - estimate,
        "estimate": estimate,
        "truth": None,
        "name": "mean",
        "labels": None,
        "diagnostics": (),
        "component": lambda i: result(replicates[:, {"a": 0, "b": 1}.get(i, i)]),
    }
    return SimpleNamespace(**fields | changes)


def bars(ax):
    return [patch.get_data() for patch in ax.patches if isinstance(patch, StepPatch)]


def area(ax):
    return sum(heights @ np.diff(edges) for heights, edges, _ in bars(ax))


def spikes(ax):
    """Return each spike's share as a reader would take it from the right-hand axis."""
    ax.figure.canvas.draw()
    x, y = ax.lines[0].get_data()
    return dict(zip(x, y * ax.child_axes[0].get_ylim()[1] / ax.get_ylim()[1], strict=True))


def test_bars_are_a_density():
    assert area(plots.distribution(result(NORMAL))) == pytest.approx(1)


@pytest.mark.parametrize("spreads", [(0.1, 1), (1, 0.1)])
def test_axes_that_share_a_scale_all_fit_in_it(spreads):
    _, axes = plt.subplots(1, 3, sharey=True)  # The third stays empty.
    for ax, spread in zip(axes, spreads, strict=False):
        plots.distribution(result(spread * NORMAL), ax)
    alone = plots.distribution(result(0.1 * NORMAL), plt.subplots()[1])
    assert axes[0].get_ylim() == pytest.approx(alone.get_ylim())
    assert axes[0].get_ylim()[1] > max(bars(ax)[0][0].max() for ax in axes[:2])


def test_a_sibling_drawn_by_hand_is_not_clipped():
    _, (left, right) = plt.subplots(1, 2, sharey=True)
    left.plot([0, 1], [0, 7])
    assert plots.distribution(result(NORMAL), right).get_ylim()[1] > 7


def test_a_shaded_tail_or_an_open_interval_does_not_freeze_the_x_axis():
    test = SimpleNamespace(
        null_distribution=NORMAL, statistic=7, alternative="greater", method="test", pvalue=0.02
    )
    interval = SimpleNamespace(low=4, high=np.inf, level=0.95, method="basic")
    for draw in (
        lambda ax: plots.null_distribution(test, ax),
        lambda ax: plots.distribution(result(NORMAL), ax, interval=interval),
    ):
        _, (left, right) = plt.subplots(1, 2, sharex=True)
        draw(left)
        assert plots.distribution(result(10 * NORMAL), right).get_xlim()[1] > 10 * NORMAL.max()


def test_an_atom_is_a_spike_and_the_bars_hold_the_rest():
    ax = plots.distribution(result(np.concatenate([NORMAL[:740], np.full(1260, 9.0)])))
    assert spikes(ax) == pytest.approx({9.0: 0.63})
    assert area(ax) == pytest.approx(0.37)


@pytest.mark.parametrize("value", [7.0, 0.0, 1e9, 1e-12])
def test_a_constant_is_one_spike(value):
    ax = plots.distribution(result(np.full(99, value), value))
    assert spikes(ax) == pytest.approx({value: 1})


def test_rounding_does_not_split_an_atom():
    assert split_atoms(np.array([0.1 + 0.2, 0.3] * 10))[1].tolist() == [1]


def test_a_flat_lattice_is_drawn_flat():
    values = np.repeat(np.arange(97) / 7, 5)
    counts = np.histogram(values, bin_edges(values, 0, 96 / 7, 40))[0]
    assert set(counts[:-1]) == {10}


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.integers(-99, 99), min_size=2), st.sampled_from([1e-12, 0.1, 1, 1e9]))
def test_no_replicate_is_lost(whole, scale):
    values = np.array([*whole, 100]) * float(scale)
    _, shares, rest = split_atoms(values)
    counts = np.histogram(rest, bin_edges(rest, values.min(), values.max(), 30))[0]
    assert shares.sum() + counts.sum() / len(values) == pytest.approx(1)


def test_far_outliers_are_counted_out_of_view(words):
    ax = plots.distribution(result(np.concatenate([NORMAL[:1980], np.full(20, 1e9)])))
    assert ax.get_xlim()[1] < 11
    assert area(ax) == pytest.approx(0.99)
    assert "bootstrap (1% out of view)" in words(ax)


def test_bootstrap_over_truth(words):
    ax = plots.distribution(result(NORMAL), centred=True)
    truth = result(NORMAL + 50, 55.0, kind="monte carlo", truth=55.0)
    assert plots.distribution(truth, ax, centred=True) is ax
    assert bars(ax)[0].edges == pytest.approx(bars(ax)[1].edges)
    assert {"bootstrap", "Monte Carlo", "error in mean"} <= set(words(ax))


def test_interval_and_diagnostics_are_named(words):
    problem = SimpleNamespace(title="Atom at an end", message="", serious=True)
    interval = SimpleNamespace(low=3.5, high=np.inf, level=0.9, method="basic")
    ax = plots.distribution(result(NORMAL, diagnostics=(problem,)), interval=interval)
    assert {"⚠ Atom at an end", "90% basic: 3.5 to inf"} <= set(words(ax))
    assert ax.get_xlim()[1] < 11


def test_labels_keep_their_digits_far_from_zero(words):
    assert "estimate 1000000005" in words(plots.distribution(result(1e9 + NORMAL, 1e9 + 5)))


def test_components():
    vector = result(np.column_stack([NORMAL, NORMAL + 100]), labels=("a", "b"), name="ols")
    assert plots.distribution(vector).get_xlabel().startswith("ols: a (first of 2")
    for component in (1, "b"):
        ax = plots.distribution(vector, component=component)
        assert ax.get_xlabel() == "ols: b"
        assert bars(ax)[0].edges[0] > 100


@pytest.mark.parametrize("name", ["$a_{", "$a_{$", "<b>x</b>", "_x", r"\$5 or $6"])
def test_names_show_as_typed(name, words):
    assert words(plots.distribution(result(NORMAL, name=name), label=name)).count(name) == 2
    assert words(plots.ecdf(pd.Series([1, 2], name=name), label=name)).count(name) == 2


def test_ecdf():
    x, y = plots.ecdf([5, 2, 2, 9, 7]).lines[0].get_data()
    assert [y[x <= t][-1] for t in (1.9, 2, 6, 9)] == [0, 0.4, 0.6, 1]
    with pytest.raises(ValueError, match="position 1"):
        plots.ecdf([1, np.nan])


def test_blocks_wrap():
    ax = plots.blocks(np.arange(10) * 10, [8, 1], [4, 2])
    assert [list(line.get_ydata()) for line in ax.lines] == [[80, 90, 0, 10], [10, 20]]
    assert list(ax.lines[1].get_xdata()) == [4, 5]
    with pytest.raises(ValueError, match="from 0 to 9"):
        plots.blocks(np.arange(10), [10], 2)


def test_misses_carry_a_cross(words):
    ax = plots.intervals([0, 2, -np.inf, np.nan, 1], [2, 3, 0.5, np.nan, np.inf], 1)
    assert list(ax.lines[0].get_ydata()) == [2, 3]
    assert {"2 of 5 cover", "2 miss"} <= set(words(ax))


def test_coverage(words):
    columns = ["coverage", "miss_low", "miss_high", "refused", "median_width", "mc_se"]
    rows = [[0.9, 0.02, 0.08, 0, 1.25, 0.01], [np.nan, np.nan, np.nan, 1, np.nan, np.nan]]
    table = pd.DataFrame(rows, ["percentile", "bca"], columns)
    table.attrs["level"] = 0.95
    assert {"aim 95%", "2.0%", "8.0%", "100.0%", "1.25", "bca"} <= set(words(plots.coverage(table)))


@pytest.mark.parametrize(
    ("alternative", "upper"), [("greater", True), ("less", False), ("two-sided", False)]
)
def test_the_counted_tail_is_hatched(alternative, upper):
    test = SimpleNamespace(
        null_distribution=NORMAL, statistic=3.0, pvalue=0.04, alternative=alternative, method="Test"
    )
    tail = plots.null_distribution(test).patches[-1]
    assert tail.get_x() == 3
    assert (tail.get_width() > 0) == upper


def test_spectrum_bands(words):
    def band(level=0.95, simultaneous=False):
        factor = 3 if simultaneous else 2
        return SimpleNamespace(low=power / factor, high=power * factor, level=level)

    frequency, power = np.linspace(0.01, 0.5, 50), np.linspace(9, 1, 50)
    s = SimpleNamespace(frequency=frequency, periodogram=power, estimate=power, name="y", band=band)
    ax = plots.spectrum(s, band="simultaneous", periodogram=False)
    assert ax.lines[1].get_ydata() == pytest.approx(3 * power)
    assert "95% pointwise" not in words(ax)
    assert {"95% pointwise", "95% simultaneous", "periodogram"} <= set(words(plots.spectrum(s)))


def test_methods_differ_by_more_than_colour():
    for attribute in ("color", "linestyle", "marker"):
        assert len({getattr(style, attribute) for style in plots.METHODS}) == len(plots.METHODS)


def test_use_style():
    with mpl.rc_context():
        plots.use_style()
        assert plt.get_fignums() == []
        assert plt.plot([1, 2])[0].get_color() == plots.BOOTSTRAP.color
