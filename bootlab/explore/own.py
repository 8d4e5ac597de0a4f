"""An explorer for the user's own table."""

import inspect
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pandas as pd

import bootlab as bl
from bootlab.explore.base import Explorer
from bootlab.explore.controls import Control, choice, steps
from bootlab.explore.frame import Frame
from bootlab.explore.own_code import INDEPENDENT, SERIAL, STATISTICS, WITH_X, Analysis
from bootlab.explore.own_columns import (
    columns_of,
    footer_row,
    in_order_of_time,
    listed,
    look_alikes,
    remarks_on,
)
from bootlab.explore.panel import Panel
from bootlab.plots import BOOTSTRAP, DATA, ESTIMATE, METHODS
from bootlab.result.display import decimals_for, number_text

MOST_ROWS = 1_000_000
_MOST_POINTS = 3000
_FEW_CLUSTERS = 10
_IMPORTS = "import bootlab as bl, pandas as pd"


def own_data(frame: pd.DataFrame | None = None, **start: Any) -> Explorer:
    """Bootstrap a statistic of any table, and show the code that reproduces the result.

    A row is left out only if a column in use has no finite value there, or if it is a total or an
    average at the foot of the table. The notes under the picture say which rows and columns were
    not used, and why. With more than 1,000,000 rows the code is shown but not run.

    Parameters
    ----------
    frame : DataFrame, optional
        One observation to a row, and a series in its order of time. It is copied, and never
        changed. By default the yearly flow of the Nile.
    **start
        Starting values for ``y``, ``x``, ``statistic``, ``scheme``, ``level`` and ``seed``, as the
        controls show them.

    Examples
    --------
    >>> import bootlab as bl
    >>> law = bl.datasets.load("law")
    >>> own_data(law, y="gpa", x="lsat", statistic="correlation with x").reading[:53]
    'The correlation of “gpa” with “lsat” is 0.776, with s'
    """
    if frame is None:
        session = _Session(bl.datasets.load("nile"), "nile", 'nile = bl.datasets.load("nile")')
    elif not isinstance(frame, pd.DataFrame):
        raise TypeError(
            f"own_data takes a DataFrame, not {type(frame).__name__}. Read a file with "
            "pandas.read_csv, or wrap your values in pandas.DataFrame(...)."
        )
    elif name := _variable_holding(frame):
        session = _Session(frame, name)
    else:
        session = _Session(frame, "frame", "# First set frame to the table that you passed.")
    if not session.numeric:
        return Explorer(session.draw_nothing, {}, button=None)
    start |= {axis: str(start[axis]) for axis in "xy" if axis in start}
    controls = session.controls()
    return Explorer(session.draw, controls, panels=2, start=start, button="New resamples")


def _variable_holding(table: pd.DataFrame) -> str:
    """Return the name that the caller of `own_data` has for `table`, if there is one."""
    caller: Any = inspect.currentframe()
    caller = caller.f_back.f_back
    for name, value in [*caller.f_locals.items(), *caller.f_globals.items()]:
        if value is table and name.isidentifier() and name[0] != "_" and name not in ("bl", "pd"):
            return str(name)
    return ""


class _Session:
    """One table, what it offers, and the last few analyses of it."""

    def __init__(self, table: pd.DataFrame, name: str, opening: str = "") -> None:
        self.table, self.name, self.opening = table.copy(), name, opening
        self.columns = columns_of(self.table, name)
        self.remarks, self.footer = remarks_on(self.table, self.columns), footer_row(self.table)
        self.numeric = {k: c.numbers for k, c in self.columns.items() if c.numbers is not None}
        levels = {label: column.levels for label, column in self.columns.items()}
        self.groups = {f"difference of means by {k}": k for k, n in levels.items() if n == 2}
        self.clusters = {
            f"clusters of {k}": k
            for k, n in levels.items()
            if 2 <= n < len(table) * (0.8 if k in self.numeric else 1)
        }
        self.run = lru_cache(maxsize=3)(self._run)

    @cached_property
    def in_order(self) -> bool:
        """Whether the rows follow the table's dates."""
        return in_order_of_time(self.table)

    def controls(self) -> dict[str, Control]:
        """Offer the columns, starting from the first that does not merely count the rows."""
        labels = list(self.numeric)
        y = next((k for k, v in self.numeric.items() if not _counts_rows(v)), labels[0])
        return {
            "y": choice("Column y", labels, y),
            "statistic": choice("Statistic", [*STATISTICS, *WITH_X, *self.groups]),
            "x": choice("Column x, if needed", labels, next((k for k in labels if k != y), y)),
            "scheme": choice("Resample", [INDEPENDENT, *SERIAL, *self.clusters]),
            "level": steps("Level", (0.8, 0.9, 0.95, 0.99), 0.95),
        }

    def draw_nothing(self, frame: Frame) -> str:
        """Explain why there is nothing to choose from."""
        frame.panels[0].axes(xticks=[], yticks=[])
        frame.notes += self.remarks
        return f"This table has no {'column of numbers' if len(self.table) else 'rows'}."

    def draw(self, frame: Frame, y: str, statistic: str, x: str, scheme: str, level: float) -> str:
        """Run the chosen analysis, and draw the data beside the replicates."""
        labels = {"y": y, "x": x} if statistic in WITH_X else {"y": y}
        labels |= {"group": self.groups[statistic]} if statistic in self.groups else {}
        plain = self._analysis(labels, statistic, INDEPENDENT)
        labels |= {"cluster": self.clusters[scheme]} if scheme in self.clusters else {}
        analysis = self._analysis(labels, statistic, scheme)
        frame.notes += self._notes(analysis, labels) + self.remarks
        left, right = frame.panels
        for panel in frame.panels:
            panel.axes(xticks=[], yticks=[])

        lines = [_IMPORTS, self.opening, analysis.selection(), analysis.bootstrap(frame.seed)]
        code = "\n".join(filter(None, lines))
        if analysis.size < 2:
            return "Fewer than two rows are complete, so there is nothing to resample."
        if scheme == "autoregression" and len(labels) > 1:
            return "An autoregression rebuilds a single column. For two, resample blocks."
        if analysis.size > MOST_ROWS:
            frame.code = f"{code}\n{analysis.report(level)}"
            return f"The explorer stops at {MOST_ROWS:,} rows. Run this code in a cell instead."
        rows = self.run(analysis.selection())[analysis.rows]
        if "group" in labels and analysis.roles["group"].flags:
            rows = rows.astype({"group": bool})
        _draw_data(left, rows, labels)
        if "group" in labels and rows.group.nunique() < 2:
            return "Only one of the two groups has complete rows, so there is no difference."
        try:
            result = self._result(analysis, frame.seed)
        except ValueError as error:
            return f"There is no answer for these choices. {error}"

        what = _in_words(statistic, labels, rows)
        right.axes(y=(0, None), yticks=[], title="The bootstrap", ylabel="density", xlabel=what)
        right.histogram(result.estimate + result.errors, BOOTSTRAP, bins=40, label="resamples")
        if scheme != INDEPENDENT:
            self._outline(right, plain, frame.seed)
        right.vline(result.estimate, ESTIMATE, label="estimate")
        interval, verdict, diagnostics = _conclusion(result, level)
        if interval is not None:
            right.segments(interval.low, 0, interval.high, 0, METHODS[3], size=5, label="interval")
        frame.code = f"{code}\n{analysis.report(None if interval is None else level)}"
        frame.notes[:0] = diagnostics + (_about_clusters(rows.cluster) if "cluster" in rows else [])
        how = f" by {result.scheme!r}" if scheme != INDEPENDENT else ""
        return (
            f"The {what} is {_rounded(result, result.estimate)}, with standard error "
            f"{_rounded(result, result.se)}, from {len(rows):,} rows{how}. {verdict}"
        )

    def _analysis(self, labels: dict[str, str], statistic: str, scheme: str) -> Analysis:
        roles = {role: self.columns[label] for role, label in labels.items()}
        # The code must not overwrite the user's table.
        rows, result = (word + "_" * (word == self.name) for word in ("rows", "result"))
        return Analysis(roles, statistic, scheme, rows, result, self.footer)

    def _run(self, code: str) -> dict[str, Any]:
        """Run code from `Analysis`, in which the only text of the user's is a quoted name."""
        variables = {"bl": bl, "pd": pd, self.name: self.table}
        exec(code, variables)
        return variables

    def _result(self, analysis: Analysis, seed: int) -> Any:
        return self.run(f"{analysis.selection()}\n{analysis.bootstrap(seed)}")[analysis.result]

    def _outline(self, panel: Panel, analysis: Analysis, seed: int) -> None:
        """Show what independent rows would give, where they give anything."""
        try:
            values = self._result(analysis, seed).replicates
        except ValueError:
            return
        panel.histogram(values, METHODS[0], bins=40, label="if rows were independent")

    def _notes(self, analysis: Analysis, labels: dict[str, str]) -> list[str]:
        """Say how the columns in use were read, and which rows were left out."""
        used = {label: self.columns[label] for label in labels.values()}
        notes = [
            f"In {listed([k])}, {c.remark}."
            for k, c in used.items()
            if k in self.numeric and c.remark
        ]
        if (total := analysis.total) is not None:
            notes.append(f"Left out: from position {total} on, a total or summary of the rest.")
        if count := len(gaps := analysis.incomplete):
            lacking = listed(label for label, column in used.items() if column.missing.any())
            notes.append(
                f"Left out: {count:,} of {len(self.table):,} rows, with a missing or infinite "
                f"value in {lacking} (at position {', '.join(map(str, gaps[:6]))}"
                f"{', …' * (count > 6)}, counting from 0)."
                + " The series is closed up over the gaps."
                * (analysis.scheme in SERIAL)
            )
        if analysis.scheme in SERIAL and not self.in_order:
            notes.append("Warning. The rows are not in order of date. Sort the table first.")
        return notes


def _conclusion(result: bl.Result, level: float) -> tuple[bl.Interval | None, str, list[str]]:
    """Return the interval if there is one, a sentence about it, and the diagnostics in words."""
    try:
        interval = result.interval(level=level)
    except ValueError as refusal:
        return None, f"No interval. {refusal}", _spelt_out(*result.diagnostics)
    low, high = (_rounded(result, limit) for limit in interval)
    method = interval.method + (f" ({interval.details})" if interval.details else "")
    verdict = f"The {level:.0%} {method} interval is {low} to {high}."
    return interval, verdict, _spelt_out(*result.diagnostics, *interval.diagnostics)


def _spelt_out(*diagnostics: bl.Diagnostic) -> list[str]:
    found = dict.fromkeys(diagnostics)
    return [f"{'Warning' if d.serious else 'Note'}. {d.title}: {d.message}" for d in found]


def _rounded(result: bl.Result, value: float) -> str:
    return number_text(value, decimals_for(result.estimate, result.estimate + result.se))


def _about_clusters(labels: pd.Series) -> list[str]:
    said = []
    if (count := labels.nunique()) < _FEW_CLUSTERS:
        said.append(f"Warning. With only {count} clusters, this is a sample of size {count}.")
    if alike := look_alikes(labels):
        said.append(f"Warning. These labels count as different clusters: {listed(alike)}.")
    return said


def _counts_rows(values: np.ndarray) -> bool:
    """Tell a row number, a year or a depth, which rises in equal steps, from a measurement."""
    rises = np.diff(values[np.isfinite(values)][:1000])
    return len(rises) > 1 and bool(np.mean(rises == rises[0]) > 0.9)


def _in_words(statistic: str, labels: dict[str, str], rows: pd.DataFrame) -> str:
    y = listed([labels["y"]])
    if "group" in labels:
        first, other = (listed([value]) for value in rows.group.unique())
        return f"mean of {y} for {first} minus that for {other}"
    if "x" in labels:
        noun, preposition, _ = statistic.split()
        return f"{noun} of {y} {preposition} {listed([labels['x']])}"
    return f"{statistic} of {y}"


def _draw_data(panel: Panel, rows: pd.DataFrame, labels: dict[str, str]) -> None:
    """Plot y against x, or else in the order of the rows, where dependence shows."""
    step = -(-len(rows) // _MOST_POINTS)
    title = "The data" if step == 1 else f"The data (one row in {step:,} is drawn)"
    across = labels.get("x", "position among the rows used")
    panel.axes(title=title, xlabel=across[:60], ylabel=labels["y"][:60])
    x = rows.x.to_numpy(float) if "x" in labels else np.arange(len(rows))
    x, y, size = x[::step], rows.y.to_numpy(float)[::step], 4.5 if len(rows) < 300 else 2
    if "group" not in labels:
        panel.dots(x, y, DATA, size=size)
        return
    for value, style in zip(rows.group.unique(), (DATA, METHODS[1]), strict=False):
        inside = (rows.group == value).to_numpy(bool)[::step]
        panel.dots(x[inside], y[inside], style, size=size, label=str(value)[:25])
