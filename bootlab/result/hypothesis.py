"""The outcome of a hypothesis test."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ..samples import Array
from .diagnostics import Diagnostic

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ALTERNATIVES = ("two-sided", "less", "greater")


@dataclass(frozen=True, repr=False, eq=False)
class HypothesisTest:
    """A test statistic beside its distribution under the null hypothesis.

    Attributes
    ----------
    statistic : float
        The observed value of the test statistic.
    null_distribution : ndarray
        Its values on data sets for which the null hypothesis holds.
    alternative : {"two-sided", "less", "greater"}
    method : str
        The test, in words.
    exact : bool
        Whether every possible rearrangement was used, rather than a random selection.
    estimate : float
        The statistic of the data, before any studentizing.
    diagnostics : tuple of Diagnostic
    """

    statistic: float
    null_distribution: Array
    alternative: str
    method: str
    exact: bool
    estimate: float
    diagnostics: tuple[Diagnostic, ...] = ()
    _rounding: float = 0.0

    def __post_init__(self) -> None:
        self.null_distribution.flags.writeable = False

    @property
    def pvalue(self) -> float:
        """The share of the null distribution that is at least as extreme as the statistic.

        Ties count. Among random draws the data count as one more, so p is never 0. A two-sided
        p-value is twice the smaller tail, and at most 1.
        """
        values, extra = self.null_distribution, 0 if self.exact else 1
        less = np.count_nonzero(values <= self.statistic + self._rounding)
        greater = np.count_nonzero(values >= self.statistic - self._rounding)
        count = {"less": less, "greater": greater}.get(self.alternative, min(less, greater))
        return min(1.0, self._sides * (int(count) + extra) / (len(values) + extra))

    @property
    def mc_error(self) -> float:
        """How far another seed would typically move the p-value."""
        tail = self.pvalue / self._sides
        error = self._sides * math.sqrt(tail * (1 - tail) / len(self.null_distribution))
        return 0.0 if self.exact else error

    @property
    def _sides(self) -> int:
        return 2 if self.alternative == "two-sided" else 1

    def plot(self, ax: "Axes | None" = None, **options: Any) -> "Axes":
        """Draw the null distribution and the observed statistic, and return the Axes."""
        from .. import plots

        return plots.null_distribution(self, ax, **options)

    def __repr__(self) -> str:
        count = len(self.null_distribution)
        how = (
            f"exact, over all {count:,}" if self.exact else f"± {self.mc_error:.1g}, from {count:,}"
        )
        notes = "".join(f"\n{note.title}: {note.message}" for note in self.diagnostics)
        return (
            f"{self.method}\nstatistic {self.statistic:z.4g}; "
            f"{self.alternative} p = {self.pvalue:.3g} ({how} data sets){notes}"
        )
