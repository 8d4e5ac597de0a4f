"""What the shape of the replicates shows: atoms, bias, and the known failures."""

import math

import numpy as np

from ..engine.experiment import Experiment
from ..engine.failures import MOST_FAILURES
from ..samples import Array
from ..schemes.base import values_of
from .diagnostics import NEAR_POLE, Diagnostic
from .measures import count_known, mean_and_sd

ATOM = 0.05  # The share of the replicates on one value that counts as an atom at an end.
INNER_ATOM = 0.1

REPAIRS = (
    "For an extreme, use scheme=bl.Parametric(...) or bl.MOutOfN(m, rate=...), with or without "
    "replacement, and the 'basic' interval."
)


class Findings:
    """Facts about each component's replicates, shared by the diagnostics and by "auto"."""

    def __init__(self, experiment: Experiment) -> None:
        self.experiment, ordered = experiment, experiment.sorted
        self.count = count_known(ordered)
        rows, rounding = np.arange(len(ordered)), experiment.rounding
        deep = np.maximum(np.ceil(ATOM * self.count).astype(int), 3).clip(max=self.count) - 1
        first, last = ordered[:, 0], ordered[rows, self.count - 1]
        self.still = last - first <= rounding
        self.low_atom = ordered[rows, deep] - first <= rounding
        self.high_atom = last - ordered[rows, self.count - 1 - deep] <= rounding
        self.on_boundary = (self.low_atom & (abs(first - experiment.estimate) <= rounding)) | (
            self.high_atom & (abs(last - experiment.estimate) <= rounding)
        )
        self.mean, sd = mean_and_sd(ordered)
        self.bias_ratio = (self.mean - experiment.centre) / sd
        self.se = experiment.scale * sd

    def known_failures(self, level: float) -> list[tuple[Array, str]]:
        """List where the bootstrap is known to fail, and "auto" therefore refuses."""
        statistic, scheme = self.experiment.statistic, self.experiment.scheme
        everywhere, repaired = np.ones(len(self.count), bool), scheme.repairs_extremes
        inner_quantile = statistic.q is not None and not statistic.extreme
        n, q = len(self.experiment.rows[0]), statistic.q or 0
        beyond_range = q**n + (1 - q) ** n if inner_quantile and statistic.built_in else 0
        sizes = [len(sample) for sample in self.experiment.data]
        units = sum(sizes) if scheme.separate else sizes[0]
        failures = [
            (
                self.still & (not inner_quantile or self.experiment.distinct_values() == 1),
                "Every resample gives the same value, so the data say nothing of the uncertainty. "
                "Collect more varied data or use a model; for a proportion of 0 or 1, use an "
                "exact binomial interval (scipy.stats.binomtest).",
            ),
            (
                (statistic.extreme | (self.on_boundary & (not statistic.built_in)))
                & (not repaired),
                "The estimate is the end of its own bootstrap distribution, as for a maximum or a "
                f"parameter on a boundary, and there the bootstrap is known to fail. {REPAIRS}",
            ),
            (
                everywhere & (inner_quantile and not repaired and beyond_range > 2 * (1 - level)),
                f"With {n} rows, this quantile lies outside the whole sample {beyond_range:.0%} of "
                "the time. Collect more data, lower the level, or use scheme=bl.Parametric(...).",
            ),
            (
                everywhere & (scheme.shuffles and 0.5**units > 1 - level),
                f"{units} rows or clusters are too few for level {level:g}: even their whole range "
                "would miss too often. Collect more, or use scheme=bl.Parametric(...).",
            ),
            (everywhere & statistic.near_pole(*values_of(self.experiment.rows)), NEAR_POLE),
            (
                everywhere & (statistic.uses_order and not scheme.serial),
                f"{statistic.name} depends on the order of the rows, which {scheme!r} destroys. "
                "Use scheme=bl.Autoregressive() or a block scheme.",
            ),
            (
                (np.abs(self.bias_ratio) > 2) & (not scheme.needs_numbers),
                "The bias dwarfs the standard error: this statistic reacts to repeated rows, or to "
                "the size of the resample. Use a parametric or smoothed scheme.",
            ),
            (
                self.count < (1 - MOST_FAILURES) * self.experiment.count,
                "The statistic fails on too many resamples.",
            ),
        ]
        return failures

    def of_component(self, j: int) -> list[Diagnostic]:
        """Describe the shape of one component's replicates."""
        experiment, ordered = self.experiment, self.experiment.sorted[j]
        statistic, repaired = experiment.statistic, experiment.scheme.repairs_extremes
        if self.still[j]:
            message = (
                "Every resample gives the same value, so the standard error is 0. That shows how "
                "little these data vary, not that the estimate is certain."
            )
            return [Diagnostic("No spread", message, serious=True)]
        found = []
        if np.isnan(experiment.centre[j]):
            message = (
                f"{statistic.name} has no finite value in the world that the scheme draws from, or "
                "never settles as data sets grow, so its bias is undefined. If you know the value, "
                "pass it as centre=."
            )
            found.append(Diagnostic("No centre", message, serious=True))
        if statistic.extreme and not (repaired or self.low_atom[j] or self.high_atom[j]):
            message = f"The bootstrap is known to fail for a maximum or minimum. {REPAIRS}"
            found.append(Diagnostic("An extreme", message, serious=True))
        elif self.low_atom[j] or self.high_atom[j]:
            shares = [
                np.mean(np.abs(ordered - ordered[i]) <= experiment.rounding[j]) for i in (0, -1)
            ]
            message = (
                f"{max(shares):.0%} of the resamples give exactly the "
                f"{'smallest' if shares[0] > shares[1] else 'largest'} value. The statistic is an "
                "extreme or sits on a boundary, or the data have too few distinct values, so the "
                "bootstrap misses one tail of the sampling distribution."
            )
            serious = bool(not repaired or max(shares) > 0.4)
            if serious:
                message += f" {REPAIRS}" if self.on_boundary[j] else " More data would cure it."
            found.append(Diagnostic("Atom at an end", message, serious))
        elif len(ordered) >= 100:
            gap = math.ceil(INNER_ATOM * len(ordered))
            if (ordered[gap:] - ordered[:-gap] <= experiment.rounding[j]).any():
                message = (
                    "The replicates take few distinct values, as those of a median or of counts "
                    "do. That is not a failure, but the limits move in steps."
                )
                found.append(Diagnostic("Few distinct values", message))
        ratio = abs(self.bias_ratio[j])
        noise = 2 / math.sqrt(len(ordered)) + 2 * experiment.centre_error[j] / self.se[j]
        if ratio > 0.25 + noise:
            serious = bool(ratio > (2 if repaired else 1) + noise)  # A repaired extreme has 1.
            message = f"The bias is {ratio:.2f} times the standard error. " + (
                "The bias dwarfs the standard error: resamples do not behave like the sample."
                if serious
                else "Above 0.25 it matters: quote the RMSE, and avoid the 'normal' interval."
            )
            found.append(Diagnostic("Large bias", message, serious))
        return found
