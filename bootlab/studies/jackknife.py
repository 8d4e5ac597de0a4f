"""The jackknife, the bootstrap's older and simpler relative."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..engine.deletion import deleted_values, influence
from ..engine.experiment import estimate_of, prepare
from ..engine.workers import Workers
from ..problems import Refusal
from ..result import Diagnostic
from ..result.auto import jumpy
from ..result.components import labels_of
from ..result.result import warn_once
from ..samples import Array, as_batch
from ..schemes import Scheme


@dataclass(frozen=True, eq=False)
class Jackknife:
    """What `jackknife` returns. Each figure is a float, or an array for a vector statistic.

    Attributes
    ----------
    estimate : float or array
        The statistic of all the data.
    bias : float or array
        (n - 1) (mean of the values - estimate).
    se : float or array
        The root of (n - 1) / n times the values' sum of squares about their mean.
    values : ndarray
        The statistic without each row, or cluster, in turn: (n,) or (n, components).
    labels : tuple or None
        The names of the components.
    """

    estimate: Any
    bias: Any
    se: Any
    values: Array
    labels: tuple[Any, ...] | None

    @property
    def corrected(self) -> Any:
        """The estimate minus its bias."""
        return self.estimate - self.bias

    def __repr__(self) -> str:
        def text(figure: Any) -> str:
            return ", ".join(f"{value:z.4g}" for value in np.ravel(figure))

        bias = np.where(np.abs(self.bias) < 1e-9 * np.asarray(self.se), 0, self.bias)
        return (
            f"Jackknife of {len(self.values):,} deletions: estimate {text(self.estimate)}; "
            f"bias {text(bias)}; se {text(self.se)}"
        )


def jackknife(
    data: Any,
    statistic: Any,
    *,
    scheme: Scheme | None = None,
    vectorized: bool = False,
    n_jobs: int | None = None,
    progress: bool = True,
) -> Jackknife:
    """Estimate bias and standard error by deleting one row at a time.

    Parameters
    ----------
    data, statistic, vectorized, n_jobs, progress
        As for `bootstrap`.
    scheme : IID, Paired, Independent or Cluster, optional
        Says what to delete: a row, a row of each sample in turn, or a cluster.

    Returns
    -------
    Jackknife

    Warns
    -----
    BootstrapWarning
        For a quantile or an extreme, whose jackknife standard error is not consistent.

    Examples
    --------
    >>> import numpy as np, bootlab as bl
    >>> bl.jackknife([5, 2, 2, 9, 7], np.mean)
    Jackknife of 5 deletions: estimate 5; bias 0; se 1.378
    """
    scheme, data, statistic = prepare(data, statistic, scheme, vectorized)
    if not scheme.shuffles or statistic.uses_order:
        raise ValueError(
            "The jackknife deletes independent rows or clusters, so it takes IID, Paired, "
            "Independent or Cluster, and no statistic of a time series. Use bl.bootstrap."
        )
    estimate = estimate_of(statistic, data)
    with np.errstate(all="ignore"):
        parts = deleted_values(statistic, as_batch(data), scheme, Workers(n_jobs, progress))
    values = np.hstack([part[:, 0] for part in parts])
    if (failed := np.flatnonzero(~np.isfinite(values).all(axis=0))).size:
        raise Refusal(
            f"{statistic.name} fails on {failed.size} of {values.shape[1]} deletions, the first "
            f"at position {failed[0]}, so the jackknife is undefined. Use bl.bootstrap."
        )
    bias = sum((part.shape[-1] - 1) * (part[:, 0] - estimate[:, None]).mean(1) for part in parts)
    se = np.sqrt(sum(scheme.variance(influence(part))[:, 0] for part in parts))

    rough = not statistic.built_in and bool(jumpy(values - values[:, :1]).any())
    rough = rough and len(np.unique(data[0].values, axis=0)) > math.ceil(len(data[0]) / 2)
    if rough or not statistic.smooth:
        message = (
            f"{statistic.name} hardly changes when one row is deleted, and for such a statistic "
            "the jackknife is wrong however large the sample. Use bl.bootstrap."
        )
        warn_once([Diagnostic("Not smooth", message, serious=True)], stacklevel=2)
    if not statistic.vector:
        return Jackknife(
            float(estimate[0]), float(np.ravel(bias)[0]), float(se[0]), values[0], None
        )
    return Jackknife(estimate, bias, se, values.T, labels_of(statistic, data, len(estimate)))
