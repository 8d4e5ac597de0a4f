"""Pictures of how often intervals hold the truth."""

from __future__ import annotations

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import ArrayLike

from bootlab.plots.style import BOOTSTRAP, MISS, TRUTH, axes_or_new, literal, percent


def coverage(table: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Draw each method's coverage, with two Monte-Carlo errors either side.

    Beside each method stand its misses, its refusals and its median width.

    Parameters
    ----------
    table : DataFrame
        From ``bootlab.coverage``.
    ax : Axes, optional

    Returns
    -------
    Axes
    """
    needed = ["coverage", "miss_low", "miss_high", "median_width", "mc_se"]
    if missing := [name for name in needed if name not in table]:
        raise ValueError(f"The table lacks the columns {missing}: pass what coverage() returns.")
    ax = axes_or_new(ax)
    rows = np.arange(len(table))
    ax.errorbar(table["coverage"], rows, xerr=2 * table["mc_se"], capsize=3, **BOOTSTRAP.points)
    if (level := table.attrs.get("level")) is not None:
        ax.axvline(level, **TRUTH.line)
        ax.text(
            level, 1.01, f"aim {percent(level)}", ha="center", transform=ax.get_xaxis_transform()
        )
    ax.set_yticks(rows, [literal(method) for method in table.index])
    ax.set_ylim(len(table) - 0.5, -0.5)
    ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.set_xlabel("coverage ± 2 Monte-Carlo errors")
    ax.grid(axis="y", color="0.9")

    columns = {"miss\nlow": "miss_low", "miss\nhigh": "miss_high", "median\nwidth": "median_width"}
    if "refused" in table and table["refused"].any():
        columns["refused"] = "refused"
    for place, (heading, column) in enumerate(columns.items(), start=1):
        form = "{:.3g}" if column == "median_width" else "{:.1%}"
        cells = ["–" if pd.isna(value) else form.format(value) for value in table[column]]
        heights = 1 - (rows + 0.5) / len(table)
        for text, height in [(heading, 1.0), *zip(cells, heights, strict=True)]:
            ax.annotate(
                text,
                (1, height),
                (44 * place, 0),
                xycoords="axes fraction",
                textcoords="offset points",
                ha="right",
                va="bottom" if height == 1 else "center",
                fontsize="small",
            )
    return ax


def intervals(lows: ArrayLike, highs: ArrayLike, truth: float, ax: Axes | None = None) -> Axes:
    """Stack intervals, one to a row. Those that miss the truth are thick and carry a cross.

    Parameters
    ----------
    lows, highs : array
        The ends. An infinite end runs to the edge; a NaN, a refused interval, leaves a gap.
    truth : float
    ax : Axes, optional

    Returns
    -------
    Axes
    """
    low, high = np.asarray(lows, dtype=float), np.asarray(highs, dtype=float)
    if low.ndim != 1 or low.shape != high.shape or not len(low):
        raise ValueError(
            f"lows and highs must be two lists of one length, not shapes {low.shape}, {high.shape}."
        )
    ax = axes_or_new(ax)
    rows = np.arange(1, len(low) + 1)
    covers, misses = (low <= truth) & (truth <= high), (low > truth) | (high < truth)
    ends = np.concatenate([low, high, [truth]])
    ends = ends[np.isfinite(ends)]
    room = 0.05 * np.ptp(ends) or 0.5
    limits = (ends.min() - room, ends.max() + room)
    low, high = np.clip(low, *limits), np.clip(high, *limits)

    label = f"{covers.sum()} of {len(rows)} cover"
    ax.hlines(rows[covers], low[covers], high[covers], BOOTSTRAP.color, lw=0.9, label=label)
    ax.hlines(rows[misses], low[misses], high[misses], MISS.color, lw=2)
    middles = (low + high)[misses] / 2
    ax.plot(middles, rows[misses], markersize=7, label=f"{misses.sum()} miss", **MISS.points)
    ax.axvline(truth, label=f"truth {truth:.4g}", **TRUTH.line)
    ax.set(xlim=limits, xlabel="interval", ylabel="data set")
    ax.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False)
    return ax
