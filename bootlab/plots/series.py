"""Pictures of data: an empirical cdf, a pseudo-series in blocks, a spectrum."""

from __future__ import annotations

from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from bootlab.plots.binning import Floats
from bootlab.plots.style import (
    BOOTSTRAP,
    DATA,
    ESTIMATE,
    FILL_ALPHA,
    METHODS,
    Style,
    axes_or_new,
    literal,
    percent,
)

_MOST_LABELLED_BLOCKS = 20


def ecdf(
    values: ArrayLike, ax: Axes | None = None, *, label: str | None = None, style: Style = ESTIMATE
) -> Axes:
    """Draw the empirical cdf: a step of 1/n at each value.

    Parameters
    ----------
    values : array
    ax : Axes, optional
    label : str, optional
        Its name in the legend.
    style : Style
        By default ``ESTIMATE``, since it estimates the population's cdf.

    Returns
    -------
    Axes
    """
    x = np.sort(_one_column(values, "values"))
    ax = axes_or_new(ax)
    room = 0.05 * np.ptp(x) or 0.5
    heights = np.append(np.arange(len(x) + 1) / len(x), 1)
    steps = np.concatenate([[x[0] - room], x, [x[-1] + room]])
    ax.step(steps, heights, where="post", label=literal(label or ""), **style.line)
    ax.set_xlabel(ax.get_xlabel() or _name(values))
    ax.set_ylabel("share at or below")
    if label:
        ax.legend()
    return ax


def blocks(
    series: ArrayLike, starts: ArrayLike, lengths: ArrayLike, ax: Axes | None = None
) -> Axes:
    """Draw the pseudo-series made by joining blocks of `series`, which wrap round its end.

    Every other block is shaded. When there are few, each is headed by the index it starts from.

    Parameters
    ----------
    series : array
    starts : array of int
        Where each block starts in `series`, counting from 0.
    lengths : int or array of int
        The length of every block, or of each.
    ax : Axes, optional

    Returns
    -------
    Axes
    """
    y, first = _one_column(series, "series"), _one_column(starts, "starts")
    sizes = _one_column(
        np.full(len(first), lengths) if np.ndim(lengths) == 0 else lengths, "lengths"
    )
    if len(sizes) != len(first):
        raise ValueError(f"There are {len(first)} starts but {len(sizes)} lengths.")
    if np.any((first % 1 != 0) | (first < 0) | (first >= len(y))):
        raise ValueError(f"starts must be whole numbers from 0 to {len(y) - 1}.")
    if np.any((sizes % 1 != 0) | (sizes < 1)):
        raise ValueError("lengths must be whole numbers, at least 1.")

    ax = axes_or_new(ax)
    position, top = 0, ax.get_xaxis_transform()
    for i, (start, size) in enumerate(zip(first.astype(int), sizes.astype(int), strict=True)):
        steps, color = np.arange(size), METHODS[i % 4].color
        ax.plot(position + steps, y[(start + steps) % len(y)], ".-", color=color, markersize=4)
        if i % 2:
            ax.axvspan(position - 0.5, position + size - 0.5, color="0.93", linewidth=0, zorder=0)
        if len(first) <= _MOST_LABELLED_BLOCKS:
            middle = position + (size - 1) / 2
            ax.text(middle, 0.99, str(start), ha="center", va="top", size="small", transform=top)
        position += size
    ax.margins(y=0.14)
    note = " (above each block: its start)" if len(first) <= _MOST_LABELLED_BLOCKS else ""
    ax.set(xlabel="position in the pseudo-series" + note, ylabel=_name(series))
    ax.set_xlim(-0.5, position - 0.5)
    return ax


def spectrum(
    s: Any,
    ax: Axes | None = None,
    *,
    band: Literal["both", "pointwise", "simultaneous"] = "both",
    periodogram: bool = True,
    log: bool = True,
) -> Axes:
    """Draw a spectral estimate with its 95% bootstrap bands.

    Parameters
    ----------
    s : Spectrum
        From ``bootlab.spectrum``.
    ax : Axes, optional
    band : {"both", "pointwise", "simultaneous"}
        The pointwise band is shaded and the simultaneous one is outlined.
    periodogram : bool
        Whether to show the raw periodogram as dots.
    log : bool
        Whether the vertical axis is logarithmic.

    Returns
    -------
    Axes
    """
    if band not in ("both", "pointwise", "simultaneous"):
        raise ValueError(f"band must be 'both', 'pointwise' or 'simultaneous', not {band!r}.")
    ax = axes_or_new(ax)
    if periodogram:
        ax.plot(s.frequency, s.periodogram, ms=2, alpha=0.6, label="periodogram", **DATA.points)
    if band != "simultaneous":
        inner = s.band(simultaneous=False)
        label = f"{percent(inner.level)} pointwise"
        shade: dict[str, Any] = {"color": BOOTSTRAP.color, "alpha": FILL_ALPHA, "linewidth": 0}
        ax.fill_between(s.frequency, inner.low, inner.high, label=label, **shade)
    if band != "pointwise":
        outer = s.band(simultaneous=True)
        label = f"{percent(outer.level)} simultaneous"
        ax.plot(s.frequency, outer.low, linewidth=1, label=label, **BOOTSTRAP.line)
        ax.plot(s.frequency, outer.high, linewidth=1, **BOOTSTRAP.line)
    ax.plot(s.frequency, s.estimate, label="estimate", **ESTIMATE.line)
    if log:
        ax.set_yscale("log")
        # One periodogram ordinate near zero must not flatten everything else.
        ax.set_ylim(bottom=max(ax.get_ylim()[0], np.min(s.estimate) / 1000))
    ax.set(xlabel="frequency", ylabel="spectral density", title=literal(s.name or ""))
    ax.legend(ncols=2, fontsize="small")
    return ax


def _one_column(values: ArrayLike, name: str) -> Floats:
    array: Floats = np.ma.filled(np.ma.asarray(values, dtype=float), np.nan)
    if array.ndim != 1 or not len(array):
        raise ValueError(f"{name} must be one column of numbers, not of shape {array.shape}.")
    if (bad := np.flatnonzero(~np.isfinite(array))).size:
        raise ValueError(
            f"{name} has {bad.size} missing or infinite values, the first at position {bad[0]}."
        )
    return array


def _name(values: object) -> str:
    """Return a Series' name, for an axis."""
    name = getattr(values, "name", None)
    return "value" if name is None else literal(name)
