"""Rows are drawn by position. Where pandas labels say that the positions mislead, refuse."""

from itertools import combinations
from typing import Any

from .samples import Data, is_pandas


def labels_on(rows: Any) -> Any:
    """Return the index of a Series or a DataFrame, and None for anything else."""
    return rows.index if is_pandas(rows, "Series") or is_pandas(rows, "DataFrame") else None


def require_same_rows(data: Data, *others: Any) -> None:
    """Refuse to pair by position samples, or `others` indexes, that would pair otherwise by label.

    Samples that share no label, such as two halves of one table, can only be meant by position.
    """
    indexes = [index for index in (*(s.index for s in data), *others) if index is not None]
    for a, b in combinations(indexes, 2):
        if len(a) == len(b) and not a.equals(b) and not set(a).isdisjoint(b):
            raise ValueError(
                "These columns go together row by row, but their pandas indexes differ, as after "
                "sorting one or dropping values from each separately. Take them from one table, "
                'such as frame[["x", "y"]].dropna(). If you do mean to pair them by position, as '
                "for a series and its lag, pass them with .to_numpy()."
            )


def require_time_order(data: Data) -> None:
    """Refuse a series that is indexed by time and does not run forwards."""
    for index in (sample.index for sample in data):
        timed = is_pandas(index, "DatetimeIndex") or is_pandas(index, "PeriodIndex")
        if timed and not index.dropna().is_monotonic_increasing:
            raise ValueError(
                "The rows are taken as a series, but the dates in their index do not run forwards. "
                "Sort them with .sort_index(), or keep this order with .reset_index(drop=True)."
            )
