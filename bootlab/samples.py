"""The user's data, held in a form that is quick to resample.

Everything above this module works on plain arrays with one observation to a row. A `Sample`
remembers how to dress such an array as the Series or DataFrame that the user handed in.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

Array = np.ndarray
Batch = tuple[Array, ...]
"""Many data sets at once: one array for each sample, with the data sets along the first axis."""


@dataclass(frozen=True)
class Sample:
    """One sample.

    Attributes
    ----------
    values : ndarray
        The observations as float64. Where they are not all numbers, their row numbers instead.
    dress : callable
        Turns an array like `values` into what the user's statistic expects.
    columns : tuple of ndarray
        The columns that hold numbers.
    names : tuple of str
        The column names, if there are any.
    text : str
        Describes the first column that does not hold numbers, if there is one.
    index : pandas.Index or None
        The row labels that the user's data came with, for checking only.
    """

    values: Array
    dress: Callable[[Array], Any] = np.asarray
    columns: tuple[Array, ...] = ()
    names: tuple[str, ...] = ()
    text: str = ""
    index: Any = None

    def __len__(self) -> int:
        return len(self.values)


Data = tuple[Sample, ...]


def single_column(data: Data, purpose: str) -> Array:
    """Return the only column of `data`."""
    found = sum(len(sample.columns) for sample in data)
    if found != 1:
        raise ValueError(f"{purpose} takes one column of numbers, but the data have {found}.")
    return data[0].columns[0]


def as_batch(data: Data) -> Batch:
    """Return the data as a batch of one."""
    return tuple(sample.values[np.newaxis] for sample in data)


def dressed(data: Data, arrays: Batch) -> Any:
    """Return one data set, a fresh copy, in the form in which the user gave `data`."""
    parts = tuple(sample.dress(np.array(array)) for sample, array in zip(data, arrays, strict=True))
    return parts if len(parts) > 1 else parts[0]


def undressed(data: Data, dataset: Any) -> Batch:
    """Undo `dressed` for a resample that the user's own scheme has made."""
    parts = dataset if isinstance(dataset, tuple) else (dataset,)
    if len(parts) != len(data) or any(np.ndim(part) == 0 for part in parts):
        raise TypeError(f"resample must return data like those it is given, not {dataset!r:.60}.")
    arrays = []
    for sample, part in zip(data, parts, strict=True):
        if is_pandas(part, "DataFrame") and tuple(map(str, part.columns)) != sample.names:
            part = part[sample.dress(sample.values).columns]
        numeric = sample.values.dtype == float
        arrays.append(np.asarray(part, dtype=float) if numeric else _row_numbers(sample, part))
    return tuple(arrays)


def _row_numbers(sample: Sample, table: Any) -> Array:
    import pandas as pd

    known, drawn = (
        pd.util.hash_pandas_object(pd.DataFrame(rows), index=False)
        for rows in (sample.dress(sample.values), table)
    )
    known = known.drop_duplicates()
    found = pd.Index(known).get_indexer(drawn)
    if (found < 0).any():
        raise TypeError("A scheme can pick rows of data that hold text, but cannot change them.")
    return known.index.to_numpy()[found]


def common_length(data: Data, purpose: str) -> int:
    """Return the number of rows, which every sample must share."""
    lengths = [len(sample) for sample in data]
    if len(set(lengths)) > 1:
        raise ValueError(
            f"{purpose} keeps rows together, so the samples need equal lengths, not {lengths}. "
            "For unrelated samples use scheme=bl.Independent()."
        )
    return lengths[0]


def is_pandas(value: object, kind: str) -> bool:
    """Tell whether `value` is of a pandas class, such as "Series", without importing pandas."""
    return isinstance(value, getattr(sys.modules.get("pandas"), kind, ()))


def numeric_sample(values: Array, names: tuple[str, ...] = (), dress: Any = np.asarray) -> Sample:
    """Wrap an array that is known to be clean."""
    return Sample(values, dress, tuple(values.reshape(len(values), -1).T), names)
