"""The jackknife: what happens to a statistic when rows are deleted."""

from collections.abc import Iterator

import numpy as np

from ..samples import Array, Batch
from ..schemes import Scheme
from ..stats.base import Statistic, average
from .workers import ALONE, Workers

RUNS = 25
"""Into how many runs of rows a series is cut when each deletion costs a call."""


def deleted_values(
    statistic: Statistic, batch: Batch, scheme: Scheme, workers: Workers = ALONE
) -> list[Array]:
    """Recompute the statistic without each row in turn: (components, data sets, rows).

    Under a scheme for separate samples there is one such array for each sample.
    """
    found = []
    for sample in range(len(batch)) if scheme.separate and len(batch) > 1 else [None]:
        values = statistic.leave_one_out(*batch, sample=sample)
        if values is None:
            values = _by_calls(statistic, batch, sample, scheme.serial, workers)
        found.append(values)
    return found


def _by_calls(
    statistic: Statistic, batch: Batch, sample: int | None, serial: bool, workers: Workers
) -> Array:
    size, n = batch[sample or 0].shape[:2]
    edges = np.linspace(0, n, 1 + (min(n, RUNS) if serial else n)).round().astype(int)

    def without(start: int, stop: int) -> Iterator[Array]:
        for i in range(start, stop):
            rest = [
                np.concatenate([x[:, : edges[i]], x[:, edges[i + 1] :]], axis=1)
                if sample in (None, j)
                else x.copy()
                for j, x in enumerate(batch)
            ]
            yield statistic.batch(*rest).reshape(-1, 1)

    return workers.run(without, len(edges) - 1, grain=1).reshape(-1, size, len(edges) - 1)


def influence(values: Array) -> Array:
    """Turn jackknife values into each row's share of the error: (x - mean) / n for a mean."""
    n = values.shape[-1]
    change = values[..., :1] - values
    change -= average(change)
    change *= (n - 1) / n
    return change


def standard_errors(statistic: Statistic, batch: Batch, scheme: Scheme) -> Array:
    """Give each data set's jackknife standard error, allowing for the scheme's dependence."""
    variances = [
        scheme.variance(influence(values), max(1, batch[0].shape[1] // values.shape[-1]))
        for values in deleted_values(statistic, batch, scheme)
    ]
    return np.sqrt(sum(variances))
