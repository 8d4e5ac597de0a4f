"""One bootstrap experiment: data, statistic, scheme and seed, and all that follows from them."""

from typing import Any, NamedTuple

import numpy as np

from ..inputs import as_data
from ..problems import Refusal
from ..samples import Array, Data, as_batch, dressed
from ..schemes import Scheme, as_scheme
from ..stats import as_statistic
from ..stats.base import Statistic
from ..stats.functions import Function
from ..stats.wrappers import OfClusters
from .centre import long_run_centre
from .deletion import deleted_values, influence, standard_errors
from .failures import first_failure, without_failures
from .loop import CALLS_AT_A_TIME, Loop, run_shortcut
from .workers import MAX_RESULTS, Workers

ROUNDING = 64 * np.finfo(float).eps
"""Values that differ by less than this share of their size count as equal."""


class Pivots(NamedTuple):
    """What the bootstrap-t needs: replicates, their standard errors, and the estimate's."""

    values: Array
    errors: Array
    se: Array


def prepare(
    data: Any, statistic: Any, scheme: Any, vectorized: bool = False
) -> tuple[Scheme, Data, Statistic]:
    """Check the user's arguments against each other."""
    statistic, scheme = as_statistic(statistic, vectorized), as_scheme(scheme)
    needs = type(scheme).__name__ if scheme.needs_numbers else ""
    data = as_data(data, statistic.name if statistic.built_in else needs)
    scheme.check_labels(data)
    with np.errstate(all="ignore"):
        return scheme.bind(data, statistic)


def estimate_of(statistic: Statistic, data: Data) -> Array:
    """Compute the statistic of the data themselves, which must be finite."""
    with np.errstate(all="ignore"):
        estimate = statistic.of(data)
    if not np.isfinite(estimate).all():
        raise Refusal(
            f"{statistic.name} of the data themselves is {estimate.squeeze()}, so there is nothing "
            "to assess. Look for a constant column, a division by zero or the log of zero."
        )
    return estimate


class Experiment:
    """The replicates of a statistic under a scheme, and whatever else an interval may ask for.

    Arrays have a row for each component of the statistic. Call `run` before anything else.
    """

    def __init__(
        self,
        scheme: Scheme,
        data: Data,
        statistic: Statistic,
        count: int,
        seed: int,
        workers: Workers,
        se: Any = None,
    ) -> None:
        self.scheme, self.data, self.statistic = scheme, data, statistic
        self.rows = statistic.data if isinstance(statistic, OfClusters) else data
        self.count, self.seed, self.workers = count, seed, workers
        self.estimate = estimate_of(statistic, data)
        if count * len(self.estimate) > MAX_RESULTS:
            raise ValueError(f"n_resamples times components is above the limit of {MAX_RESULTS:,}.")
        self.scale = scheme.error_scale(data, statistic)
        self.se = self._bind_se(se)
        self._pivots: dict[int, Pivots] = {}
        self._influence: Array | None = None
        self.cause = ""

    def run(
        self, centre: Array | None = None, keep_failures: bool = False, with_se: bool = False
    ) -> "Experiment":
        """Draw the replicates and find their centre. `with_se` gets `pivots` in the same pass."""
        with np.errstate(all="ignore"):
            values = self.pivots(self.count).values.copy() if with_se else self._replicates()
            if keep_failures:
                values[~np.isfinite(values)] = np.nan
            else:
                values = without_failures(
                    values, self.statistic.name, "resamples", self._why(values)
                )
            self.values, self.sorted = values, np.sort(values, axis=1)
            self._remove_rounding_noise()
            self._refuse_extreme_units()
            self.centre, self.centre_error = self._centre(centre)
        return self

    def loop(self, measure: Any, quick: bool) -> Loop:
        """Return the loop over the scheme's resamples: the general path."""
        batch = self.scheme.batch_size(self.data)
        step = max(1, min(batch, 2**17 // len(self.data[0]))) if quick else CALLS_AT_A_TIME
        return Loop(self.scheme.sampler(self.data), measure, self.seed, batch, step)

    def influence(self) -> Array:
        """Give the jackknife influence of every row of every sample."""
        if self._influence is None:
            parts = deleted_values(self.statistic, as_batch(self.data), self.scheme, self.workers)
            self._influence = np.hstack([influence(values)[:, 0] for values in parts])
        return self._influence

    def distinct_values(self) -> Array:
        """Count the distinct values in the data's most varied column, up to 3, by component."""
        datasets, found = self.statistic.datasets, 1
        for sample in self.rows:
            x = sample.values.reshape(len(sample), -1, datasets)
            low, high = x.min(axis=0), x.max(axis=0)
            counts = 1 + (low < high) + ((low < x) & (x < high)).any(axis=0)
            found = np.maximum(found, counts.max(axis=0))
        return np.tile(found, len(self.estimate) // datasets)

    def standard_error(self) -> Array:
        """Give the standard error of the estimate by the formula that studentizes the resamples."""
        return self._standard_errors(*(x.copy() for x in as_batch(self.data)))[:, 0]

    def pivots(self, count: int) -> Pivots:
        """Replay the first `count` resamples, now with a standard error for each."""
        if count not in self._pivots:
            se = self.standard_error()
            shortcut = None if self.se else self.scheme.shortcut(self.data, self.statistic, True)
            if shortcut is not None:
                both = run_shortcut(shortcut, count, self.seed, self.workers)
            else:
                quick = self.statistic.batched and getattr(self.se, "batched", True)
                both = self.loop(self._with_standard_errors, quick).run(
                    count, self.workers, 0 if callable(self.se) else 4 * self._work()
                )
            self._pivots[count] = Pivots(both[: len(se)], both[len(se) :], se)
        return self._pivots[count]

    def _replicates(self) -> Array:
        shortcut = self.scheme.shortcut(self.data, self.statistic, False)
        if shortcut is not None:
            return run_shortcut(shortcut, self.count, self.seed, self.workers)
        loop = self.loop(self.statistic.batch, self.statistic.batched)
        return loop.run(self.count, self.workers, self._work())

    def _work(self) -> int:
        safe = self.statistic.threads and self.scheme.threads
        return 2 * safe * sum(sample.values.size for sample in self.data)

    def _remove_rounding_noise(self) -> None:
        """Make replicates that differ from the estimate only by rounding equal to it."""
        tenth = self.sorted.shape[1] // 9
        low, high = self.sorted[:, tenth], self.sorted[:, -1 - tenth]
        self.rounding = ROUNDING * np.maximum(np.abs(self.estimate), 1e3 * (high - low))
        ends = np.abs(self.sorted[:, [0, -1]] - self.estimate[:, None]).max(axis=1)
        if (still := ends <= self.rounding).any():
            self.values[still] = self.sorted[still] = self.estimate[still, None]

    def _refuse_extreme_units(self) -> None:
        spread = self.sorted[:, -1] - self.sorted[:, 0]
        if ((spread > 1e140) | ((spread > 0) & (spread < 1e-140))).any():
            raise Refusal(
                "The replicates differ by more than 1e140 or less than 1e-140, and their squares "
                "would not fit in a float. Change the units, or take logs."
            )

    def _centre(self, centre: Array | None) -> tuple[Array, Array]:
        error = np.zeros_like(self.estimate)
        if centre is None:
            centre = self.scheme.centre(self.data, self.statistic, self.estimate)
        if centre is None:
            centre, error = long_run_centre(
                self.data, self.statistic, self.scheme, self.sorted, self.seed, self.workers
            )
            if not self.scheme.needs_numbers:  # Resampled rows stay close to the data.
                centre = np.where(np.isnan(centre), self.estimate, centre)
        same = np.abs(centre - self.estimate) <= self.rounding
        return np.where(same, self.estimate, centre), np.where(same | np.isnan(error), 0, error)

    def _bind_se(self, se: Any) -> Function | str | None:
        if se is None or (isinstance(se, str) and se == "jackknife"):
            return se
        if not callable(se):
            raise TypeError(f"se must be a function of the data or 'jackknife', not {se!r}.")
        vectorized = self.statistic.batched and not self.statistic.built_in
        formula = Function(se, vectorized).bind(self.data)[0]
        value = formula.of(self.data)
        if value.shape != self.estimate.shape or not (value >= 0).all():
            raise ValueError(
                f"se must return {len(self.estimate)} standard error(s), none negative, but on "
                f"the data it returns {value.squeeze()}."
            )
        return formula

    def _standard_errors(self, *batch: Array) -> Array:
        if isinstance(self.se, Function):
            return self.se.batch(*(x.copy() for x in batch))
        classical = self.scheme.equal_noise and not self.se
        formula = self.statistic.classical_se(*batch) if classical else None
        return standard_errors(self.statistic, batch, self.scheme) if formula is None else formula

    def _with_standard_errors(self, *batch: Array) -> Array:
        errors = self._standard_errors(*batch)  # First, as a function may change its argument.
        return np.concatenate([self.statistic.batch(*batch), errors])

    def _why(self, values: Array) -> str:
        """Replay the first resample on which a user's function failed, to quote its error."""
        if isinstance(self.statistic, Function) and (i := first_failure(values)) is not None:
            batch = next(self.loop(None, quick=False).datasets(i, i + 1))
            self.cause = self.statistic.error_on(dressed(self.data, tuple(x[0] for x in batch)))
        return self.cause
