"""Which columns of a user's table can be used, how to get at them, and why not the others."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

_COMMA_NUMBER = r"\s*[+-]?\d+(,\d+)?([eE][+-]?\d+)?\s*"
_THOUSANDS = r"\s*[+-]?[1-9]\d{0,2}(,\d{3})*\s*"
_WITH_UNIT = r"\s*[+-]?[$€£]?\s*[+-]?\d[\d.,]*\s*[%$€£]?\s*"
_SUMMARY = r"(?i)\s*((grand )?totals?|sum|average|avg|mean|median|st(d|andard)?\.? ?dev\w*)\W*"
_FOOTER_ROWS = 8
_SEPARATORS = ";\t|"
_KINDS = {
    "date": "dates",
    "period": "dates",
    "time": "times of day",
    "timedelta": "durations; convert them with .dt.total_seconds()",
    "complex": "complex numbers; take the real part or the size",
    "interval": "intervals",
    "bytes": "bytes; convert them with .str.decode",
}


@dataclass(frozen=True)
class Column:
    """One column of the user's table.

    Attributes
    ----------
    code : str
        An expression that gives it, as numbers if it holds any.
    numbers : ndarray or None
        Its values as floats, if it holds numbers.
    remark : str
        Why it does not hold numbers, or how they were read.
    missing : ndarray of bool
    levels : int
        How many distinct labels it has, or 0 if it cannot label groups.
    flags : bool
        Whether it labels two groups, and they are False and True.
    """

    code: str
    numbers: np.ndarray | None
    remark: str
    missing: np.ndarray
    levels: int
    flags: bool = False


def columns_of(table: pd.DataFrame, name: str) -> dict[str, Column]:
    """Examine each column of `table`, the variable `name`, under a label that no other has."""
    words = [" / ".join(map(str, key)) if isinstance(key, tuple) else str(key) for key in table]
    repeats, columns, separator = Counter(words), {}, _unsplit(table, words)
    for j, (key, word) in enumerate(zip(table, words, strict=True)):
        unique = repeats[word] == 1
        label = word if unique and word.strip() else f"{word} (column {j})".lstrip()
        while label in columns or (label != word and label in repeats):
            label += "'"
        # Only a plain string is written into the code, and only as a literal.
        named = unique and type(key) is str and key.isprintable()
        where = f"[{json.dumps(key, ensure_ascii=False)}]" if named else f".iloc[:, {j}]"
        columns[label] = _examine(table.iloc[:, j], name + where, separator)
    return columns


def remarks_on(table: pd.DataFrame, columns: dict[str, Column]) -> list[str]:
    """Say which columns do not hold numbers and why, and what suggests a misread file."""
    unused: dict[str, list[str]] = {}
    for label, column in columns.items():
        if column.numbers is None:
            unused.setdefault(column.remark, []).append(label)
    notes = [f"Not used as numbers: {listed(v)} ({why})." for why, v in list(unused.items())[:8]]
    if others := [label for labels in list(unused.values())[8:] for label in labels]:
        notes.append(f"Nor are {listed(others)}. Pass fewer columns to see why.")
    names = pd.Series([key if isinstance(key, str) else "" for key in table], dtype=object)
    if (numerals := names[pd.to_numeric(names, errors="coerce").notna()]).size:
        notes.append(
            f"Some names are numbers ({listed(numerals)}). If the file has no header, its first "
            "row has been lost: read it with header=None."
        )
    if _split_at_commas(table):
        notes.append(
            "The rows are not labelled 0, 1, 2, ... If those labels are the front halves of "
            'numbers with decimal commas, read the file with sep=";", decimal=",".'
        )
    if _shifted(table):
        notes.append(
            "Warning. The last column is empty and the rows are not labelled 0, 1, 2, ... If the "
            "file's lines end in a comma, every column is under the wrong name: read it with "
            "index_col=False."
        )
    for j, (label, column) in enumerate(columns.items()):
        few_labels = column.numbers is None and 2 <= column.levels <= 20
        if few_labels and (alike := look_alikes(table.iloc[:, j].dropna())):
            notes.append(f"In {listed([label])}, these count as different groups: {listed(alike)}.")
    return notes


def listed(items: Iterable[object], most: int = 6) -> str:
    """Quote the first few items, and count the rest."""
    every = [str(item) for item in items]
    shown = ", ".join(f"“{item[:40]}{'…' * (len(item) > 40)}”" for item in every[:most])
    return shown + (f" and {len(every) - most:,} more" if len(every) > most else "")


def footer_row(table: pd.DataFrame) -> int | None:
    """Find where the last few rows begin to be labelled Total, Average or the like."""
    start = max(2, len(table) - _FOOTER_ROWS)
    for labels in _index_and_columns(table):
        if labels.dtype.kind == "O" and _summaries(labels.array[start:]).any():
            found = np.flatnonzero(_summaries(labels.array))
            if found[0] >= start:  # Further up, such a word is an ordinary label.
                return int(found[0])
    return None


def _summaries(labels: Any) -> np.ndarray:
    return np.array([isinstance(v, str) and bool(re.fullmatch(_SUMMARY, v)) for v in labels], bool)


def in_order_of_time(table: pd.DataFrame) -> bool:
    """Tell whether the rows follow one of the table's columns of dates, if it has any."""
    every = (column.dropna() for column in _index_and_columns(table))
    dates = [c for c in every if c.dtype.kind == "M" or _iso_dates(c)]
    return not dates or any(d.is_monotonic_increasing or d.is_monotonic_decreasing for d in dates)


def _iso_dates(column: Any) -> bool:
    """Recognise text such as 2024-01-31, whose alphabetical order is the order of time."""
    return len(column) > 0 and all(
        isinstance(value, str) and re.match(r"\d{4}-\d\d-\d\d", value) for value in column
    )


def _index_and_columns(table: pd.DataFrame) -> list[Any]:
    return [table.index.to_flat_index(), *(column for _, column in table.items())]


def total_row(numbers: np.ndarray) -> int | None:
    """Find a last number that is the sum of those above, as at the foot of a spreadsheet."""
    known = np.flatnonzero(np.isfinite(numbers))
    above = numbers[known[:-1]]
    if np.count_nonzero(above) < 5:  # so few might add up by chance
        return None
    last = numbers[known[-1]]
    adds_up = np.isclose(above.sum(), last, rtol=1e-6, atol=0)
    return int(known[-1]) if adds_up and abs(last) > np.abs(above).max() else None


def look_alikes(labels: pd.Series) -> list[object]:
    """Return the labels that differ from another only in spaces or capitals."""
    distinct = pd.Series(labels.unique(), dtype=object)
    return list(distinct[distinct.map(lambda v: str(v).strip().casefold()).duplicated(keep=False)])


def _split_at_commas(table: pd.DataFrame) -> bool:
    """Tell whether pandas may have read a lone column of 25,8 as row 25 with the value 8."""
    if table.shape[1] != 1 or table.index.names != [None] or table.index.dtype.kind != "i":
        return False
    whole = table.dtypes.iloc[0].kind in "if" and not (table.iloc[:, 0].dropna() % 1).any()
    return whole and not table.index.equals(pd.RangeIndex(len(table)))


def _shifted(table: pd.DataFrame) -> bool:
    """Tell whether pandas may have taken the first column for the index, to make room for a gap."""
    unnamed = table.index.names == [None] and not table.index.equals(pd.RangeIndex(len(table)))
    return unnamed and table.shape[1] > 1 and bool(table.iloc[:, -1].isna().all())


def _unsplit(table: pd.DataFrame, names: list[str]) -> str:
    """Return the separator that was overlooked, if the first column holds several."""
    for mark in _SEPARATORS:
        if names and mark in names[0].strip():
            fronts = (table.iloc[:20, 0], table.index[:20])
            if len(names) == 1 or any(all(mark in str(v) for v in front) for front in fronts):
                return mark
    return ""


def _examine(series: pd.Series, code: str, separator: str) -> Column:
    missing = series.isna().to_numpy(dtype=bool)
    if separator:
        remark = f"it looks like several columns; read the file with sep={json.dumps(separator)}"
        return Column(code, None, remark, missing, 0)
    numbers, form, remark = _as_numbers(series) if not missing.all() else (None, "{}", "empty")
    if numbers is not None:
        missing = ~np.isfinite(numbers)
        known = numbers[~missing]
        levels = 0 if (known % 1).any() else len(pd.unique(known))
    else:
        try:
            levels = series.nunique()
        except TypeError:  # lists and dicts cannot be compared as labels
            levels = 0
    flags = levels == 2 and pd.api.types.infer_dtype(series.dropna()) == "boolean"
    return Column(form.format(code), numbers, remark, missing, levels, flags)


def _as_numbers(series: pd.Series) -> tuple[np.ndarray | None, str, str]:
    """Return the numbers, the form of the code that converts them, and a remark."""
    if isinstance(series.dtype, np.dtype) and series.dtype.kind in "iuf":
        return series.to_numpy(dtype=float), "{}", ""
    kind = pd.api.types.infer_dtype(series.dropna()).removesuffix("64").replace("datetime", "date")
    if kind in _KINDS:
        return None, "{}", _KINDS[kind]
    if kind in ("integer", "floating", "boolean") and series.dtype != object:
        return series.astype(float).to_numpy(), "{}.astype(float)", ""
    if kind in ("boolean", "decimal"):
        form = '{}.astype("Float64").astype(float)'
        return series.astype("Float64").astype(float).to_numpy(), form, ""

    text = series.astype("string")
    numbers = pd.to_numeric(text, errors="coerce").astype(float).to_numpy()
    filled = text.fillna("").str.strip().ne("").to_numpy(dtype=bool)  # A blank cell is a gap.
    odd = text[np.isnan(numbers) & filled]
    if odd.empty:
        return numbers, 'pd.to_numeric({}.astype("string"), errors="coerce").astype(float)', ""
    known, example = text[filled], listed(odd.iloc[:1])
    if known.str.fullmatch(_THOUSANDS).all():
        cure = 'read the file with decimal="," or thousands=","'
        return None, "{}", f"{example} can be read in two ways; {cure}"
    if known.str.fullmatch(_COMMA_NUMBER).all():
        numbers = pd.to_numeric(text.str.replace(",", "."), "coerce").astype(float).to_numpy()
        form = 'pd.to_numeric({}.astype("string").str.replace(",", "."), "coerce").astype(float)'
        return numbers, form, f"the comma in {example} is taken for a decimal point"
    if known.str.fullmatch(_WITH_UNIT).all() and known.str.contains("[%$€£]").any():
        return None, "{}", f"a unit is written in, as in {example}; save the cells as plain numbers"
    odd = odd[~odd.str.fullmatch(_COMMA_NUMBER)]  # For choice, name what is no number at all.
    example = example if odd.empty else listed(odd.iloc[:1])
    if len(odd) < len(known) / 2:
        cure = "correct it, or read the file with na_values=, skiprows= or decimal="
        return None, "{}", f"it mixes numbers with text such as {example}; {cure}"
    return None, "{}", f"text such as {example}"
