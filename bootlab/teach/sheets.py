"""CSV files for a spreadsheet, and those that the instructor fills in."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from . import storage

Row = Mapping[str, str | float | None]

MAX_FIELD = 30_000  # Excel's cells hold 32,767 characters.


def table(columns: Sequence[str], rows: Iterable[Row]) -> bytes:
    """Return a CSV file. Its byte-order mark makes Excel read accents rightly."""
    return _lines(columns, [dict(zip(columns, columns, strict=True)), *rows]).encode("utf-8-sig")


class Sheet:
    """A table that belongs to the instructor. Rows are added to it, and none is ever changed.

    Rows are found by their "key", so it may be sorted, and a spreadsheet may reformat the rest.

    Parameters
    ----------
    path : Path
        The file, which need not exist.
    columns, to_fill : sequence of str
        The columns of a new file, and those of them that are the instructor's.
    """

    def __init__(self, path: Path, columns: Sequence[str], to_fill: Sequence[str]) -> None:
        self.path, self.columns, self.delimiter = path, [*columns], ","
        self.rows: dict[str, dict[str, str]] = {}
        self.remarks: list[str] = []
        if not path.exists():
            return
        try:
            text = path.read_bytes().decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise ValueError(f'{path} is not UTF-8. Save it again as "CSV UTF-8".') from error
        # Where the comma is the decimal mark, spreadsheets save with semicolons.
        self.delimiter = max(",;\t", key=text.partition("\n")[0].count)
        reader = csv.DictReader(io.StringIO(text, newline=""), delimiter=self.delimiter)
        self.columns = [name.strip().lower() for name in reader.fieldnames or []]
        reader.fieldnames = self.columns
        for name in ("key", *to_fill):
            if name not in self.columns:
                raise ValueError(
                    f"{path} has no column {name!r} in its first row. Put the heading back, and "
                    "delete any rows above it."
                )
            if self.columns.count(name) > 1:
                raise ValueError(f"{path} has more than one column {name!r}. Rename the others.")
        try:
            rows = list(reader)
        except csv.Error as error:
            raise ValueError(f"{path} is damaged near line {reader.line_num}: {error}") from error
        for number, row in enumerate(rows, 2):
            if any(row.get(None) or ()):
                raise ValueError(
                    f"{path}, row {number}, has more fields than the heading. Put double quotes "
                    f"round a text that holds {self.delimiter!r}."
                )
            key, filled = (row["key"] or "").strip(), {n: (row[n] or "").strip() for n in to_fill}
            if not key and any(filled.values()):
                self.remarks.append(f"{path}, row {number}, has no key, so it is not used.")
            earlier = self.rows.setdefault(key, filled)
            if key and any(filled.values()) and earlier != filled:
                if any(earlier.values()):
                    raise ValueError(f"{path} has two different rows with the key {key}.")
                self.rows[key] = filled

    def get(self, key: str, column: str) -> str:
        """Return what the instructor entered, if anything."""
        return self.rows.get(key, {}).get(column, "")

    def add(self, rows: Iterable[Row]) -> None:
        """Append those rows whose keys are new."""
        if new := [row for row in rows if row["key"] not in self.rows]:
            old = self.path.read_bytes() if self.path.exists() else table(self.columns, [])
            old += b"" if old.endswith(b"\n") else b"\r\n"
            storage.replace(self.path, old + _lines(self.columns, new, self.delimiter).encode())
            self.rows |= {str(row["key"]): {} for row in new}


def _lines(columns: Sequence[str], rows: Iterable[Row], delimiter: str = ",") -> str:
    text = io.StringIO()
    # Quoting every text keeps it whole in a spreadsheet that splits at semicolons too.
    writer = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_field(row.get(name)) for name in columns] for row in rows)
    return text.getvalue()


def _field(value: str | float | None) -> str | float | None:
    if isinstance(value, str):
        value = value if len(value) <= MAX_FIELD else value[:MAX_FIELD] + " […]"
        return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
    return value if value is None else int(value) if value == int(value) else round(value, 6)
