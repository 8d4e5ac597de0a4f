"""The code that `own_data` shows. It is also the code that it runs, so the two cannot disagree."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bootlab.explore.own_columns import Column, total_row

STATISTICS = {
    "mean": "bl.stats.mean",
    "median": "bl.stats.median",
    "20% trimmed mean": "bl.stats.trimmed_mean(0.2)",
    "standard deviation": "bl.stats.std",
    "90% quantile": "bl.stats.quantile(0.9)",
    "maximum": "bl.stats.max",
}
WITH_X = {"correlation with x": "bl.stats.correlation", "slope on x": "bl.stats.ols"}
INDEPENDENT = "independent rows"
SERIAL = {
    "circular blocks": "bl.CircularBlock()",
    "stationary blocks": "bl.Stationary()",
    "autoregression": "bl.Autoregressive()",
}
_MANY_ROWS = 20_000  # beyond this, fewer resamples keep the wait short


@dataclass(frozen=True)
class Analysis:
    """What the user has chosen.

    Attributes
    ----------
    roles : dict of str to Column
        The columns in use, as "y" and perhaps "x", "group" and "cluster".
    statistic, scheme : str
    rows, result : str
        The names of the variables that the code sets.
    footer : int or None
        The position of the first row that is labelled as a summary.
    """

    roles: dict[str, Column]
    statistic: str
    scheme: str
    rows: str
    result: str
    footer: int | None

    @cached_property
    def total(self) -> int | None:
        """The position of a row of totals at the foot, where the observations stop."""
        numeric = (c.numbers for c in self.roles.values() if c.numbers is not None)
        found = [self.footer, *(total_row(numbers[: self.footer]) for numbers in numeric)]
        return min(filter(None, found), default=None)

    @cached_property
    def incomplete(self) -> np.ndarray:
        """The positions of the observations that lack a value."""
        gaps = np.any([column.missing for column in self.roles.values()], axis=0)
        return np.flatnonzero(gaps[: self.total])

    @property
    def size(self) -> int:
        """The number of rows that are used."""
        return (self.total or len(self.roles["y"].missing)) - len(self.incomplete)

    def selection(self) -> str:
        """Write the lines that pick the columns and leave out the rows that cannot be used."""
        parts = ", ".join(f'"{role}": {column.code}' for role, column in self.roles.items())
        cut = "" if self.total is None else f".iloc[:{self.total}]"
        gaps = ".dropna()" if len(self.incomplete) else ""
        lines = [f"{self.rows} = pd.DataFrame({{{parts}}}){cut}{gaps}"]
        for role, column in self.roles.items():
            if column.numbers is not None and np.isinf(column.numbers).any():
                lines.append(f'{self.rows} = {self.rows}[{self.rows}.{role}.abs() < float("inf")]')
        return "\n".join(lines)

    def bootstrap(self, seed: int) -> str:
        """Write the call of `bootlab.bootstrap`."""
        rows, statistic = self.rows, (STATISTICS | WITH_X).get(self.statistic, "bl.stats.ols")
        data, scheme = f"{rows}.y", "bl.IID()"
        if "x" in self.roles:
            data, scheme = f"({rows}.x, {rows}.y)", "bl.Paired()"
        if "group" in self.roles:
            first, other = (f"{rows}.group {sign} {rows}.group.iloc[0]" for sign in ("==", "!="))
            if self.scheme == INDEPENDENT:
                data, scheme = f"({rows}.y[{first}], {rows}.y[{other}])", "bl.Independent()"
                statistic = "bl.stats.mean_difference"
            else:  # The slope on a column of 0s and 1s is that difference, and keeps rows whole.
                data = f"({first}, {rows}.y)"
        if "cluster" in self.roles:
            scheme = f"bl.Cluster({rows}.cluster)"
        scheme = SERIAL.get(self.scheme, scheme)
        count = 1999 if self.size <= _MANY_ROWS else 399
        start = f"{self.result} = bl.bootstrap({data}, {statistic},"
        end = f"scheme={scheme}, n_resamples={count}, rng={seed})"
        end += ".component(1)" * (statistic == "bl.stats.ols")
        return start + (" " if len(start + end) < 100 else "\n    ") + end

    def report(self, level: float | None) -> str:
        """Write the line that prints the figures, with the interval if there is a `level`."""
        interval = "" if level is None else f", {self.result}.interval(level={level:g})"
        return f"print({self.result}.estimate, {self.result}.se{interval})"
