"""The result of a Monte-Carlo study or of a bootstrap: one class, so that they can be compared."""

import dataclasses
import warnings
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ..engine.experiment import ROUNDING, Experiment
from ..problems import BootstrapWarning, Refusal
from ..samples import Array
from . import display, measures
from .auto import find_limits
from .components import position_of
from .diagnostics import Diagnostic, few_resamples
from .interval import Interval
from .request import Request

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from ..schemes import Scheme

NEEDS_TRUTH = ("bias", "bias_ratio", "rmse")


def warn_once(diagnostics: Any, stacklevel: int) -> None:
    """Give the serious diagnostics as a single warning."""
    if serious := [f"{d.title}: {d.message}" for d in diagnostics if d.serious]:
        warnings.warn(" ".join(serious[:5]), BootstrapWarning, stacklevel=stacklevel + 1)


def _measure(name: str, doc: str) -> Any:
    return property(lambda self: self._figure(name), doc=doc)


@dataclass(frozen=True, repr=False, eq=False)
class Result:
    """Many values of a statistic, and what they say about its precision.

    `monte_carlo` and `bootstrap` both return one. Each figure is a float for a plain statistic,
    an array for a vector, and a Series for a statistic that returns a Series or a dict.

    Attributes
    ----------
    name : str
        The statistic's name.
    labels : tuple or None
        The names of a vector's components.
    n_failed : int
        How many data sets gave no value, and are therefore not among the replicates.
    """

    name: str
    labels: tuple[Any, ...] | None
    n_failed: int
    _title: str
    _values: Array  # (components, replicates)
    _centre: Array | None
    _notes: tuple[tuple[int | None, Diagnostic], ...]  # Each with its component, if it has one.
    _index: Any = None
    _experiment: Experiment | None = None
    _rows: slice = dataclasses.field(default_factory=lambda: slice(None))

    mean = _measure("mean", "The mean of the replicates.")
    bias = _measure("bias", "The mean error: replicate minus centre.")
    variance = _measure("variance", "The variance of the errors, with divisor B - 1.")
    se = _measure("se", "The standard error: the square root of `variance`.")
    cv = _measure("cv", "The coefficient of variation, se / abs(mean).")
    bias_ratio = _measure("bias_ratio", "bias / se. Below 0.25 in size, the bias can be ignored.")
    rmse = _measure("rmse", "The root mean square error, sqrt(se ** 2 + bias ** 2).")

    @property
    def kind(self) -> str:
        """Either "bootstrap" or "monte carlo"."""
        return "monte carlo" if self._experiment is None else "bootstrap"

    @property
    def scheme(self) -> "Scheme | None":
        """The bootstrap's scheme, with any automatic setting filled in."""
        return None if self._experiment is None else self._experiment.scheme

    @property
    def estimate(self) -> Any:
        """The statistic of the data. A Monte-Carlo study has no data, and gives None."""
        return self._experiment and self._shaped(self._experiment.estimate[self._rows])

    @property
    def centre(self) -> Any:
        """The parameter's value in the world that was drawn from, or None if it was not given."""
        return None if self._centre is None else self._shaped(self._centre)

    @property
    def truth(self) -> Any:
        """The true parameter of a Monte-Carlo study. A bootstrap has none, and gives None."""
        return self.centre if self._experiment is None else None

    @property
    def replicates(self) -> Array:
        """The statistic of each data set that was drawn: read-only, (B,) or (B, components)."""
        self._values.flags.writeable = False
        return self._values[0] if self.labels is None else self._values.T

    @property
    def errors(self) -> Array:
        """Each replicate minus the centre, rescaled under `MOutOfN` to a sample of n."""
        errors = self._scale * (self._values - self._known_centre("The errors")[:, np.newaxis])
        return errors[0] if self.labels is None else errors.T

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """What to know before trusting the result."""
        return tuple(
            note
            if j is None or self.labels is None
            else dataclasses.replace(note, title=f"{note.title} ({self.labels[j]})")
            for j, note in self._notes
        )

    def cdf(self, t: Any) -> Any:
        """Give the share of the replicates that are at most `t`, a number or an array."""
        t = np.asarray(t, dtype=float)
        if np.isnan(t).any():
            raise ValueError("t must not be NaN.")
        reach = t + ROUNDING * np.nan_to_num(np.abs(t))
        counts = [row.searchsorted(reach, side="right") for row in self._sorted()]
        return self._shaped(np.array(counts) / self._values.shape[1])

    def quantile(self, p: Any) -> Any:
        """Give the replicate of rank (B + 1) p, interpolated; `p` is a number or an array."""
        p, ordered = np.asarray(p, dtype=float), self._sorted()
        if not ((p >= 0) & (p <= 1)).all():
            raise ValueError(f"p must lie between 0 and 1, not {p}.")
        return self._shaped(np.moveaxis(np.quantile(ordered, p, axis=1, method="weibull"), -1, 0))

    def component(self, which: Any) -> "Result":
        """Pick one component of a vector statistic, by label or by position."""
        labels = self.labels or (self.name,)
        j = position_of(which, labels)
        if self.labels is None:
            return self
        return dataclasses.replace(
            self,
            name=str(labels[j]),
            labels=None,
            _values=self._values[j : j + 1],
            _centre=None if self._centre is None else self._centre[j : j + 1],
            _notes=tuple((None, note) for i, note in self._notes if i in (None, j)),
            _index=None,
            _rows=slice(j, j + 1),
        )

    def interval(
        self,
        method: str = "auto",
        level: float = 0.95,
        *,
        alternative: str = "two-sided",
        transform: Any = None,
        symmetric: bool = False,
        expand: bool = False,
    ) -> Interval:
        """Compute a confidence interval from the same run.

        Parameters
        ----------
        method : {"auto", "normal", "basic", "percentile", "bc", "bca", "studentized"}
            "auto" picks the most accurate valid method, and refuses where the bootstrap is known
            to fail.
        level : float
            Between 0 and 1.
        alternative : {"two-sided", "less", "greater"}
            "less" gives only an upper limit, and "greater" only a lower one.
        transform : {"log", "sqrt", "logit", "fisher"} or (function, inverse), optional
            Work on this scale, and map the limits back.
        symmetric : bool
            For "studentized": use one quantile of abs(t) for both ends.
        expand : bool
            Widen the level for a small sample, as Student's t widens the normal interval.

        Returns
        -------
        Interval

        Examples
        --------
        >>> import numpy as np, bootlab as bl
        >>> r = bl.bootstrap(bl.datasets.load("aircondit")["hours"], np.mean, rng=0)
        >>> low, high = r.interval("percentile", level=0.9)
        >>> round(low, -1), round(high, -1)
        (50.0, 180.0)
        >>> r.interval().method
        'studentized'
        """
        if self._experiment is None:
            raise ValueError(
                "A Monte-Carlo study has no estimate to put an interval around. Use quantile() "
                "for the spread of the estimator, or bl.coverage to study an interval method."
            )
        request = Request(method, level, alternative, transform, symmetric, expand)
        limits, rows = find_limits(self._experiment, request), self._rows
        for mask, why in limits.refusals:
            if mask[rows].any():
                raise Refusal(self._about(mask[rows], " Use .component() for the others.", why))
        doubts = {
            self._about(mask[rows], "", why) for mask, why in limits.doubts if mask[rows].any()
        }
        notes = [Diagnostic("Doubtful limit", why, serious=True) for why in sorted(doubts)]
        if not any(note.serious for _, note in self._notes):  # One warning to a result is enough.
            warn_once(notes, stacklevel=2)
        if request.method != "normal":
            notes += few_resamples(self._values.shape[1], request.tail, request.level)
        used, details = (
            " / ".join(dict.fromkeys(a[rows].tolist())) for a in (limits.method, limits.details)
        )
        low, high = self._shaped(limits.low[rows]), self._shaped(limits.high[rows])
        return Interval(low, high, used, request.level, details, self.labels, tuple(notes))

    def summary(self) -> "pd.DataFrame":
        """Tabulate each figure beside its Monte-Carlo error: how far another seed would move it.

        Returns
        -------
        DataFrame
            Columns ``value`` and ``mc_error``, indexed by figure, or by (component, figure).
        """
        import pandas as pd

        figures = self._summary()
        cells = np.array(list(figures.values())).transpose(2, 0, 1).reshape(-1, 2)
        index = pd.Index(figures, name="figure")
        if self.labels is not None:
            labels = pd.Index(self.labels, tupleize_cols=False)
            index = pd.MultiIndex.from_product([labels, index], names=["component", "figure"])
        return pd.DataFrame(cells, index=index, columns=["value", "mc_error"])

    def plot(self, ax: "Axes | None" = None, **options: Any) -> "Axes":
        """Draw the replicates and return the Axes; the options are `plots.distribution`'s."""
        from .. import plots

        return plots.distribution(self, ax, **options)

    def __repr__(self) -> str:
        return display.as_text(self._title, self._table(), self.diagnostics)

    def _repr_html_(self) -> str:
        return display.as_html(self._title, self._table(), self.diagnostics)

    @property
    def _scale(self) -> float:
        return 1.0 if self._experiment is None else self._experiment.scale

    def _sorted(self) -> Array:
        if self._experiment is None:
            return np.sort(self._values, axis=1)
        return self._experiment.sorted[self._rows]

    def _known_centre(self, what: str) -> Array:
        if self._centre is None:
            raise ValueError(f"{what} cannot be known without the truth: pass monte_carlo truth=.")
        return self._centre

    def _figures(self) -> dict[str, Array]:
        mean, sd = measures.mean_and_sd(self._sorted())
        bias = self._scale * (mean - (np.nan if self._centre is None else self._centre))
        return measures.precision(mean, bias, self._scale * sd)

    def _figure(self, name: str) -> Any:
        if name in NEEDS_TRUTH:
            self._known_centre(f"The {name}")
        return self._shaped(self._figures()[name])

    def _summary(self) -> dict[str, tuple[Array, Array]]:
        figures, exact = self._figures(), np.zeros(len(self._values))
        offset = np.nan_to_num(figures["bias"])[:, np.newaxis]
        errors = self._scale * (self._values - figures["mean"][:, np.newaxis]) + offset
        rows, centre_error = {}, exact
        if self._experiment is not None:
            rows["estimate"] = (self._experiment.estimate[self._rows], exact)
            centre_error = np.nan_to_num(self._experiment.centre_error[self._rows])
        elif self._centre is not None:
            rows["truth"] = (self._centre, exact)
        noise = measures.monte_carlo_errors(self._values, errors, centre_error)
        unknown = NEEDS_TRUTH if self._centre is None else ()
        return rows | {
            name: (figures[name], noise[name]) for name in figures if name not in unknown
        }

    def _table(self) -> display.Table:
        table = [["(± Monte-Carlo error)", *map(str, self.labels or [self.name])]]
        for name, (values, errors) in self._summary().items():
            table.append([name, *map(display.figure_text, values, errors)])
        return table

    def _shaped(self, values: Array) -> Any:
        """Give per-component values (components, ...) the form that the statistic returns."""
        if self.labels is None:
            return float(values[0]) if values.ndim == 1 else values[0]
        if self._index is None or values.ndim > 1:
            return np.moveaxis(values, 0, -1).copy()
        import pandas as pd

        return pd.Series(values, index=self._index, copy=True)

    def _about(self, mask: Array, cure: str, message: str) -> str:
        if self.labels is None:
            return message
        named = ", ".join(str(label) for label, hit in zip(self.labels, mask, strict=True) if hit)
        return f"For {named}: {message}{'' if mask.all() else cure}"
