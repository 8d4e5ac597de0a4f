"""Signs that a bootstrap should not be trusted."""

import math
from dataclasses import dataclass

import numpy as np

from ..engine.experiment import Experiment
from ..samples import Data
from ..schemes import IID, Paired
from ..schemes.base import values_of
from ..schemes.blocks import BlockScheme
from ..schemes.dependence import is_sorted

STEADY_TAIL = 10  # How many resamples should lie beyond a limit.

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
