"""The jackknife: what happens to a statistic when rows are deleted."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..draws import BATCH_VALUES
from ..samples import Array, Batch
from ..schemes import Scheme
from ..stats.base import Statistic, average
from .loop import CALLS_AT_A_TIME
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

    # Deletions that leave equally many rows can be measured together.
    together = min(CALLS_AT_A_TIME, BATCH_VALUES // sum(x.size for x in batch))
    step = max(1, together) if len(edges) > n else 1

    def without(start: int, stop: int) -> Iterator[Array]:
        for first in range(start, stop, step):
            cuts = edges[first : min(first + step, stop) + 1].tolist()
            rest = [
                _without_runs(x, cuts)
                if sample in (None, j)
                else np.concatenate([x] * (len(cuts) - 1))
                for j, x in enumerate(batch)
            ]
            values = statistic.batch(*rest).reshape(-1, len(cuts) - 1, size)
            yield values.swapaxes(1, 2).reshape(-1, len(cuts) - 1)

    return workers.run(without, len(edges) - 1, grain=1).reshape(-1, size, len(edges) - 1)


def _without_runs(x: Array, cuts: list[int]) -> Array:
    """Stack copies of the batch, each without the rows between two neighbouring cuts."""
    rest = np.empty((len(cuts) - 1, len(x), x.shape[1] - cuts[1] + cuts[0], *x.shape[2:]), x.dtype)
    for copy, (start, stop) in zip(rest, pairwise(cuts), strict=True):
        copy[:, :start], copy[:, start:] = x[:, :start], x[:, stop:]
    return rest.reshape(-1, *rest.shape[2:])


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
