"""Checking the user's data, once, and copying them into samples."""

import dataclasses
import numbers
from collections.abc import Callable, Mapping, Set
from decimal import Decimal
from functools import partial
from typing import Any

import numpy as np

from .row_labels import labels_on
from .samples import Array, Data, Sample, is_pandas, numeric_sample


def as_data(data: Any, numbers_for: str = "", least: int = 2) -> Data:
    """Check and copy the user's data. `numbers_for` names whatever needs them to be numbers."""
    if not isinstance(data, tuple):
        return (_as_sample(data, "The data", numbers_for, least),)
    if not data or any(np.isscalar(part) for part in data):
        raise TypeError(
            "A tuple stands for several samples, as in (x, y). For one sample, pass a list: "
            "[5, 2, 9] rather than (5, 2, 9)."
        )
    samples = [_as_sample(x, f"Sample {j}", numbers_for, least) for j, x in enumerate(data, 1)]
    # Flags beside other data keep their type for a user's function, which may select rows by them.
    flags = [getattr(part, "dtype", None) == bool for part in data]  # noqa: E721
    if any(flags) and not all(flags) and not numbers_for:
        for j in np.flatnonzero(flags):
            samples[j] = dataclasses.replace(samples[j], dress=partial(_as_flags, samples[j].dress))
    return tuple(samples)


def _as_sample(data: Any, what: str, numbers_for: str, least: int) -> Sample:
    sample, index = _without_labels(data, what, numbers_for, least), labels_on(data)
    return sample if index is None else dataclasses.replace(sample, index=index)


def _without_labels(data: Any, what: str, numbers_for: str, least: int) -> Sample:
    table = data if is_pandas(data, "DataFrame") else _as_array(data, what)
    if len(table) < least or table.size == 0:
        found = "only one observation" if table.size else "no observations"
        raise ValueError(f"{what}: {found}. Resampling needs at least two, one to a row.")
    if is_pandas(data, "DataFrame"):
        return _from_frame(data, what, numbers_for)

    is_series = is_pandas(data, "Series")
    names = (str(data.name),) if is_series and data.name is not None else ()
    values = _as_numbers(table)
    _refuse_gaps(_gaps(table, values), what, names)
    if values is not None:
        dress = partial(_as_pandas, type(data), {"name": data.name}) if is_series else np.asarray
        return numeric_sample(values, names, dress)
    text = _describe_text(table, f"column {names[0]!r}" if names else what.lower(), numbers_for)
    return Sample(np.arange(len(table)), partial(_take_rows, (data if is_series else table).copy()),
                  (), names, text)  # fmt: skip


def _from_frame(frame: Any, what: str, numbers_for: str) -> Sample:
    names = tuple(map(str, frame.columns))
    as_frame = partial(_as_pandas, type(frame), {"columns": frame.columns})
    if (whole := frame.to_numpy()).dtype == float and np.abs(whole).max() < 2**53:  # Usual case.
        return numeric_sample(np.array(whole, order="C"), names, as_frame)

    series = [column for _, column in frame.items()]
    raw = [column.to_numpy() for column in series]
    values = [_as_numbers(column) for column in raw]
    _refuse_gaps(np.column_stack(list(map(_gaps, raw, values))), what, names)

    columns = [column for column in values if column is not None]
    plain = [v is not None and not _keeps_type(s, v) for s, v in zip(series, values, strict=True)]
    if len(columns) == len(raw) and (numbers_for or all(plain)):
        return numeric_sample(np.column_stack(columns), names, as_frame)

    frame, texts = frame.copy(), []
    for j, name in enumerate(names):
        if plain[j]:
            frame.isetitem(j, values[j])
        elif values[j] is None:
            texts.append(_describe_text(raw[j], f"column {name!r}", numbers_for))
    dress = partial(_take_rows, frame)
    return Sample(np.arange(len(frame)), dress, tuple(columns), names, "; ".join(texts[:5]))


def _keeps_type(column: Any, values: Array) -> bool:
    """A user's function may select rows by flags, categories or ids too long for a float."""
    name = column.dtype.name.lower()
    return name.startswith(("bool", "category")) or ("int" in name and np.abs(values).max() > 2**53)


def _as_array(data: Any, what: str) -> Array:
    if isinstance(data, np.ma.MaskedArray):
        _refuse_gaps(np.ma.getmaskarray(data), what, ())
    try:
        array = np.asarray(data)
    except ValueError:
        raise ValueError(
            f"{what}: the rows differ in length. Several samples go in a tuple, as in (x, y)."
        ) from None
    if array.ndim == 0 or isinstance(data, Mapping | Set):
        raise TypeError(
            f"{what} must be a list, array, Series or DataFrame, not {type(data).__name__}. "
            "To use a file, read it with pandas first."
        )
    # In a list that mixes numbers and text, numpy would turn the numbers into text too.
    return np.array(data, dtype=object) if array.dtype.kind in "US" else array


def _is_number(value: object) -> bool:
    duration = isinstance(value, np.timedelta64)  # numpy counts these as integers.
    return isinstance(value, numbers.Real | Decimal | np.bool_) and not duration


def _as_numbers(array: Array) -> Array | None:
    if array.dtype.kind in "biuf" or (array.dtype == object and all(map(_is_number, array.flat))):
        return np.array(array, dtype=float, order="C")
    return None


def _gaps(array: Array, values: Array | None) -> Array:
    if values is not None:
        return ~np.isfinite(values)
    import pandas as pd

    return pd.isna(array)


def _refuse_gaps(gaps: Array, what: str, names: tuple[str, ...]) -> None:
    if gaps.any():
        row, column = np.argwhere(gaps.reshape(len(gaps), -1))[0]
        where = f" of column {names[column]!r}" if names else ""
        cure = "Drop or fill them first, for example with .dropna()."
        if what.startswith("Sample"):
            cure += ' If the samples are paired, drop whole rows: frame[["x", "y"]].dropna().'
        raise ValueError(
            f"{what}: {gaps.sum()} missing or infinite value(s), the first at position {row}"
            f"{where} (counting from 0). {cure}"
        )


def _describe_text(array: Array, what: str, numbers_for: str) -> str:
    """Say what the array holds instead of numbers, and refuse it if they are needed."""
    if array.dtype.kind == "m":
        text, cure = f"{what} holds durations, which .dt.total_seconds() turns into numbers", ""
    else:
        text = f"{what} holds values that are not numbers, such as {_odd_value(array)[:40]!r}"
        cure = (
            " Leave that column out or convert it; pandas reads decimal commas with "
            'read_csv(..., decimal=",").'
        )
    if numbers_for:
        raise TypeError(f"{numbers_for} needs numbers, but {text}.{cure}")
    return text


def _odd_value(array: Array) -> str:
    """Find a value that is not a number: for choice, one that does not even look like one."""
    odd = [str(value) for value in array.flat[:10_000] if not _is_number(value)]
    odd = odd or [str(next(value for value in array.flat if not _is_number(value)))]
    return next((v for v in odd if not v.lstrip("-").replace(".", "", 1).isdigit()), odd[0])


def _as_pandas(kind: type, labels: dict[str, Any], values: Array) -> Any:
    return kind(values, copy=False, **labels)


def _as_flags(dress: Callable[[Array], Any], values: Array) -> Any:
    return dress(values != 0)


def _take_rows(table: Any, rows: Array) -> Any:
    if isinstance(table, np.ndarray):
        return table[rows]
    taken = table.take(rows)
    taken.index = range(len(rows))
    return taken
