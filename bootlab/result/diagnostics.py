"""Signs that a bootstrap should not be trusted."""

import math
from dataclasses import dataclass

import numpy as np

from ..engine.experiment import Experiment
from ..engine.failures import MOST_FAILURES
from ..samples import Array, Data
from ..schemes import IID, Paired
from ..schemes.base import values_of
from ..schemes.blocks import BlockScheme
from ..schemes.dependence import is_sorted
from .measures import count_known, mean_and_sd

ATOM = 0.05  # The share of the replicates on one value that counts as an atom at an end.
INNER_ATOM = 0.1
STEADY_TAIL = 10  # How many resamples should lie beyond a limit.

REPAIRS = (
    "For an extreme, use scheme=bl.Parametric(...) or bl.MOutOfN(m, rate=...), with or without "
    "replacement, and the 'basic' interval."
)


NEAR_POLE = (
    "The denominator's mean is within two standard errors of zero, so the ratio could be of any "
    "size and either sign. Report the two means, or collect more data."
)


@dataclass(frozen=True)
class Diagnostic:
    """Something to know about a result.

    Attributes
    ----------
    title : str
        A few words.
    message : str
        What was seen, what it means and what to do.
    serious : bool
        True for a reason to distrust the result, which is also given as a `BootstrapWarning`.
    """

    title: str
    message: str
    serious: bool = False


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
            found.append(
                Diagnostic("Atom at an end", f"{message} {REPAIRS}" * serious or message, serious)
            )
        elif len(ordered) >= 100 and not (
            statistic.smooth and statistic.built_in and _varied(ordered)
        ):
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


def _varied(ordered: Array) -> bool:
    return bool(np.diff(ordered[:: len(ordered) // 25]).min() > 1e-9 * (ordered[-1] - ordered[0]))


def of_experiment(experiment: Experiment) -> list[Diagnostic]:
    """Describe what concerns all the components: failures, the scheme and the data."""
    scheme, n, found = experiment.scheme, len(experiment.data[0]), []
    count = experiment.sorted.shape[1]
    found += failures(experiment.count - count, experiment.count, "resamples", experiment.cause)
    if isinstance(scheme, BlockScheme) and scheme.mean_block(n) > n / 2:
        message = (
            f"Blocks of about {scheme.mean_block(n):.3g} in a series of {n} leave little to "
            "resample, so the standard error is too small. Use shorter blocks."
        )
        found.append(Diagnostic("Blocks too long", message, serious=True))
    if np.any(experiment.statistic.near_pole(*values_of(experiment.rows))):
        found.append(Diagnostic("Denominator near zero", NEAR_POLE, serious=True))
    if type(scheme) in (IID, Paired):
        found += _dependence(experiment.data, serious=type(scheme) is IID)
    return found + few_resamples(count, tail=0.025, level=0.95)


def failures(failed: int, count: int, what: str, cause: str = "") -> list[Diagnostic]:
    """Report the data sets that gave no value."""
    message = (
        f"The statistic failed, did not converge or was not finite on {failed:,} of {count:,} "
        f"{what}{cause}. They are left out, and the figures describe the rest."
    )
    return [Diagnostic(f"{failed:,} failed", message, serious=True)] if failed else []


def few_resamples(count: int, tail: float, level: float) -> list[Diagnostic]:
    """Note when the limits at a level would rest on a handful of resamples."""
    message = (
        f"With {count:,} resamples, {100 * level:g}% limits rest on the few most extreme ones and "
        f"change from seed to seed. Use {round(25 / tail) - 1:,} or more."
    )
    return [Diagnostic("Few resamples", message)] if (count + 1) * tail < STEADY_TAIL - 1e-6 else []


def _dependence(data: Data, serious: bool) -> list[Diagnostic]:
    """Look for correlation between the ranks of neighbouring rows."""
    columns = [column[:2000] for sample in data for column in sample.columns][:10]
    correlations, n = [0.0], min(len(data[0]), 2000)
    for column in columns if n >= 20 else ():
        if is_sorted(column):
            continue
        ranks = np.sort(column).searchsorted(column) * 1.0
        ranks -= ranks.sum() / n
        correlations.append(float(ranks[1:] @ ranks[:-1] / (ranks @ ranks)))
    strongest = max(correlations, key=abs)
    if abs(strongest) < max(0.1, 3.5 / math.sqrt(n)):
        return []
    message = (
        f"Neighbouring rows look dependent (rank correlation {strongest:.2f}), but the scheme "
        "treats them as independent, so the standard error may be far off. For a series use a "
        "block scheme or bl.Autoregressive(), and for groups bl.Cluster. If the rows were merely "
        "sorted, ignore this."
    )
    return [Diagnostic("Rows look dependent", message, serious)]
