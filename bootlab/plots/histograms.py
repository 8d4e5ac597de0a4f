"""Pictures of replicates: a sampling distribution, and a test's null distribution."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from numpy.typing import ArrayLike

from bootlab.plots.binning import Floats, bin_edges, split_atoms, view
from bootlab.plots.style import (
    BOOTSTRAP,
    ESTIMATE,
    FILL_ALPHA,
    METHODS,
    TRUTH,
    Style,
    axes_or_new,
    literal,
    percent,
)


@dataclass
class _Drawn:
    """What an Axes holds already, so that the next distribution can be laid over it."""

    styles: list[Style] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    share_per_height: float | None = None
    headroom: float = 1.05  # The height that the Axes needs, over that of its tallest mark.


_DRAWN: WeakKeyDictionary[Axes, _Drawn] = WeakKeyDictionary()


def distribution(
    result: Any,
    ax: Axes | None = None,
    *,
    component: int | str | None = None,
    interval: Any = None,
    centred: bool = False,
    label: str | None = None,
    bins: int | ArrayLike | None = None,
) -> Axes:
    """Draw the replicates of a bootstrap (filled) or a Monte-Carlo study (outlined).

    Bars are a density. A value that many replicates share is a spike, read on the right-hand
    axis. Far outliers are left out of view, and the legend gives their share.

    Parameters
    ----------
    result : bootlab.Result
        From ``bootstrap`` or ``monte_carlo``.
    ax : Axes, optional
        Where to draw. Several results can be drawn on one Axes.
    component : int or str, optional
        Which part of a vector statistic to draw; by default the first.
    interval : Interval, optional
        A confidence interval to mark.
    centred : bool
        Draw the errors (replicate minus centre), which is how a bootstrap is compared with the
        Monte-Carlo truth. An interval is then drawn relative to the estimate.
    label : str, optional
        The legend's name for these replicates.
    bins : int or array, optional
        The number of bars, or their edges.

    Returns
    -------
    Axes
    """
    name, diagnostics = str(result.name), result.diagnostics
    if np.ndim(result.replicates) == 2:
        result, name = _one_component(result, component)
        diagnostics = result.diagnostics
    elif component not in (None, 0):
        raise ValueError(f"{name} is one number, so it has no component {component!r}.")
    simulated = result.kind == "monte carlo"
    values = result.errors if centred else result.replicates
    if interval is not None and np.size(interval.low) != 1:
        raise ValueError("Give the interval of one component: result.component(i).interval().")

    ax = axes_or_new(ax)
    if not ax.has_data():  # new, or cleared since
        _DRAWN.pop(ax, None)
    drawn = _DRAWN.setdefault(ax, _Drawn())
    choices = (TRUTH if simulated else BOOTSTRAP, *METHODS)
    style = next((s for s in choices if s not in drawn.styles), choices[0])
    drawn.styles.append(style)
    _histogram(ax, values, style, label or ("Monte Carlo" if simulated else "bootstrap"), bins)

    reference = result.truth if simulated else result.estimate
    if centred:
        ax.axvline(0, color="0.5", linewidth=0.8, zorder=0)
    elif reference is not None:
        word, line = ("truth", TRUTH.line) if simulated else ("estimate", ESTIMATE.line)
        text = f"{word} {_number(reference, ax)}"
        if text not in ax.get_legend_handles_labels()[1]:
            ax.axvline(reference, label=text, **line)
    if interval is not None:
        _mark_interval(ax, interval, (reference or 0.0) if centred else 0.0)

    ax.set_xlabel(literal(f"error in {name}" if centred else name))
    titles = [("⚠ " if d.serious else "Note: ") + d.title for d in diagnostics]
    drawn.warnings += [title for title in titles if title not in drawn.warnings]
    _finish(ax, drawn.warnings)
    return ax


def null_distribution(test: Any, ax: Axes | None = None) -> Axes:
    """Draw a test's null distribution, the observed statistic and the tail that counts.

    Parameters
    ----------
    test : TestResult
        From ``permutation_test`` or ``bootstrap_test``.
    ax : Axes, optional

    Returns
    -------
    Axes
    """
    ax = axes_or_new(ax)
    null, observed = np.asarray(test.null_distribution, dtype=float), float(test.statistic)
    _DRAWN[ax] = _Drawn()
    _histogram(ax, null, BOOTSTRAP, "null distribution", None)
    ax.axvline(observed, label=f"observed {_number(observed, ax)}", **ESTIMATE.line)

    two_sided = test.alternative == "two-sided"
    upper_is_smaller = np.sum(null >= observed) <= np.sum(null <= observed)
    upper = upper_is_smaller if two_sided else test.alternative == "greater"
    left, right = ax.get_xlim()
    ax.axvspan(
        *np.clip([observed, right if upper else left], left, right),
        facecolor="none",
        edgecolor=to_rgba(ESTIMATE.color, 0.4),
        hatch="//",
        linewidth=0,
        label="tail counted twice" if two_sided else "tail counted",
    )
    ax.set_xlim(left, right, auto=None)
    ax.set_xlabel("test statistic")
    ax.set_title(literal(f"{test.method}: p = {test.pvalue:.3g} ({test.alternative})"))
    _finish(ax, [])
    return ax


def _one_component(result: Any, component: int | str | None) -> tuple[Any, str]:
    """Return one part of a vector result, with a name that says which."""
    count = result.replicates.shape[1]
    labels = [f"component {i}" for i in range(count)] if result.labels is None else result.labels
    part = result.component(0 if component is None else component)
    chosen = labels[component or 0] if not isinstance(component, str) else component
    hint = f" (first of {count}; choose with component=)" if component is None and count > 1 else ""
    return part, f"{result.name}: {chosen}{hint}"


def _histogram(
    ax: Axes, replicates: ArrayLike, style: Style, label: str, bins: int | ArrayLike | None
) -> None:
    """Draw bars for the spread-out values and spikes for the shared ones."""
    everything = np.asarray(replicates, dtype=float)
    values = everything[np.isfinite(everything)]
    if not len(values):
        raise ValueError("There is nothing to draw: no replicate is a finite number.")
    atoms, shares, rest = split_atoms(values)
    shares = shares * len(values) / len(everything)
    if bins is None or isinstance(bins, int | np.integer):
        if bins is not None and not 1 <= bins <= 10_000:
            raise ValueError(f"bins must be from 1 to 10,000, not {bins}.")
        low, high = view(values)
        count = int(np.clip(2 * len(values) ** (1 / 3), 5, 60) if bins is None else bins)
        edges = bin_edges(rest, low, high, count)
    else:
        edges = np.asarray(bins, dtype=float)
        low, high = edges[0], edges[-1]

    in_view = (atoms >= low) & (atoms <= high)
    counts = np.histogram(rest, edges)[0]
    hidden = 1 - counts.sum() / len(everything) - shares[in_view].sum()
    if hidden > 0.5 / len(everything):
        label += f" ({percent(hidden)} out of view)"
    if counts.any():
        ax.stairs(
            counts / (len(everything) * np.diff(edges)),
            edges,
            fill=True,
            facecolor=to_rgba(style.color, FILL_ALPHA if style.filled else 0),
            edgecolor=style.color,
            linestyle="-" if style.filled else style.linestyle,
            linewidth=1.3,
            label=literal(label),
        )
        label = ""
    if in_view.any():
        # Spikes stand about as tall as a coarse histogram of the same values would.
        height = np.histogram(values, 8, (low, high))[0].max() * 8 / (len(values) * (high - low))
        _spikes(ax, atoms[in_view], shares[in_view], height, style, label)
    ax.update_datalim([(low, 0), (high, 0)])
    ax.autoscale_view()
    ax.set_ylabel("density")
    ax.yaxis.set_visible(bool(ax.patches))  # spikes alone have no density


def _spikes(
    ax: Axes, atoms: Floats, shares: Floats, height: float, style: Style, label: str
) -> None:
    drawn = _DRAWN[ax]
    if drawn.share_per_height is None:
        scale = drawn.share_per_height = float(shares.max() / height)
        right = ax.secondary_yaxis(
            "right", functions=(lambda y: np.multiply(y, scale), lambda p: np.divide(p, scale))
        )
        right.set_ylabel("share at a spike")
        right.yaxis.set_major_formatter(lambda share, _: percent(share) if share < 1.001 else "")
    heights = shares / drawn.share_per_height
    stems = ax.vlines(atoms, 0, heights, color=style.color, linewidth=1.6)
    stems.sticky_edges.y.append(0)
    ax.plot(atoms, heights, markersize=4, label=literal(label), **style.points)


def _mark_interval(ax: Axes, interval: Any, origin: float) -> None:
    """Draw a bar along the foot of the Axes; an infinite end is an arrow."""
    low, high = np.asarray([interval.low, interval.high], dtype=float).ravel()
    ends = np.array([low, high]) - origin
    color = METHODS[0].color
    for end in ends[np.isfinite(ends)]:
        ax.axvline(end, color=color, linestyle=":")
    limits = ax.get_xlim()
    shown = np.clip(ends, *limits)
    common: dict[str, Any] = {"color": color, "transform": ax.get_xaxis_transform(), "zorder": 4}
    text = f"{percent(interval.level)} {interval.method}: {_number(low, ax)} to {_number(high, ax)}"
    ax.plot(shown, [0.03, 0.03], linewidth=3.5, label=literal(text), scalex=False, **common)
    for end, x, arrow in zip(ends, shown, "<>", strict=True):
        if np.isinf(end):
            ax.plot(x, 0.03, marker=arrow, markersize=9, clip_on=False, **common)
            ax.set_xlim(limits, auto=None)


def _number(value: float, ax: Axes) -> str:
    """Write `value` with enough digits to place it on the x axis."""
    spans = np.clip(abs(value) / np.ptp(ax.get_xlim()), 1, 1e12)
    return f"{value:.{4 + int(np.log10(spans))}g}"


def _finish(ax: Axes, warnings: list[str]) -> None:
    """Add the legend, headed by any warnings, and leave room for it above the bars."""
    rows = len(ax.get_legend_handles_labels()[1]) + len(warnings)
    _DRAWN[ax].headroom = min(1.08 + 0.1 * rows, 1.7)
    sharing = ax.get_shared_y_axes().get_siblings(ax)  # They all get this limit, so all must fit.
    ax.set_ylim(0, max(each.dataLim.y1 * _DRAWN.get(each, _Drawn()).headroom for each in sharing))
    ax.legend(
        title=literal("\n".join(warnings)) or None,
        title_fontproperties={"weight": "bold", "size": "small"},
        alignment="left",
        fontsize="small",
        frameon=True,
        framealpha=0.85,
        edgecolor="none",
    )
