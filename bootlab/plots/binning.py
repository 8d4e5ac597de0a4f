"""Where a histogram's bars go, so that ties, lattices and far outliers do not mislead."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_FEW_VALUES = 60  # so many spikes can still be told apart
_HEAVY_SHARE = 0.05


def distinct(values: Floats) -> tuple[Floats, NDArray[np.intp]]:
    """Return the distinct values and their counts, merging those that differ by rounding."""
    ordered = np.sort(values)
    middle = ordered[len(ordered) * 19 // 20] - ordered[len(ordered) // 20]
    tolerance = np.maximum(1e-9 * middle, 8 * np.spacing(np.abs(ordered[1:])))
    first = np.flatnonzero(np.concatenate([[True], np.diff(ordered) > tolerance]))
    return ordered[first], np.diff(first, append=len(ordered))


def split_atoms(values: Floats) -> tuple[Floats, Floats, Floats]:
    """Return the values that deserve a spike, their shares, and the values left for bars.

    Examples
    --------
    >>> split_atoms(np.array([1.0, 1.0, 1.0, 2.0] * 5))
    (array([1., 2.]), array([0.75, 0.25]), array([], dtype=float64))
    """
    points, counts = distinct(values)
    shares = counts / len(values)
    heavy = (shares >= _HEAVY_SHARE) & (counts >= 5)
    mostly_ties = shares[counts == 1].sum() < 0.1
    if len(points) == 1 or (mostly_ties and (len(points) <= _FEW_VALUES or heavy.any())):
        return points, shares, values[:0]
    return points[heavy], shares[heavy], np.repeat(points[~heavy], counts[~heavy])


def view(values: Floats) -> tuple[float, float]:
    """Return the range worth showing: all of `values`, unless a few lie very far out."""
    low, high = np.quantile(values, [0.05, 0.95])
    span = high - low
    smallest, largest = values.min(), values.max()
    if span > 0 and smallest < low - 2.5 * span:
        smallest = values[values >= low - span].min()
    if span > 0 and largest > high + 2.5 * span:
        largest = values[values <= high + span].max()
    if largest - smallest <= 1000 * np.spacing(abs(largest)):
        room = 0.05 * abs(largest) or 0.5
        return float(smallest - room), float(largest + room)
    return float(smallest), float(largest)


def bin_edges(values: Floats, low: float, high: float, bins: int) -> Floats:
    """Return the edges of about `bins` equal bars from `low` to `high`.

    The mean of whole numbers lies on a lattice. Bars that hold now two of its points and now
    three would draw a comb that is not there, so each is given the same number of them.
    """
    width = (high - low) / bins
    if len(values) > 1:
        points, _ = distinct(values)
        gaps = np.diff(points)
        if 1 < len(points) < len(values) and (step := gaps.min()) > width / 20:
            multiples = gaps / step
            if step < 4 * width and np.abs(multiples - np.round(multiples)).max() < 1e-3:
                width = step * max(1, round(width / step))
                start = points[0] + step * (np.floor((low - points[0]) / step) - 0.5)
                return start + width * np.arange(np.ceil((high - start) / width) + 1)
    return np.linspace(low, high, bins + 1)
