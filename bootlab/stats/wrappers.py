"""Built-in statistics seen from another angle, so that the same machinery can serve twice."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..samples import Array, Data
from .base import Moments, Shortcut, Statistic


class Wrapper(Statistic):
    """A statistic that knows about itself whatever the one inside it knows."""

    def __init__(self, inner: Statistic) -> None:
        self.inner = inner
        self.adopt_facts(inner)


class OfClusters(Wrapper):
    """A statistic of rows, as a statistic of the numbers of the clusters that hold those rows."""

    def __init__(
        self, inner: Statistic, data: Data, cluster: Array, rows_of: Callable[[Array], Array]
    ) -> None:
        super().__init__(inner)
        self.data, self.rows_of = data, rows_of
        moments = inner.moments(*(sample.values for sample in data))
        weights = [] if moments is None else [None, *moments.columns]
        self.totals = [np.bincount(cluster, column).astype(float) for column in weights]
        self.batched = self.threads = moments is not None

    def near_pole(self, *x: Array) -> Any:
        return self.inner.near_pole(*x)

    def labels(self, data: Data) -> tuple[Any, ...] | None:
        return self.inner.labels(self.data)

    def moments(self, *x: Array) -> Moments | None:
        moments = self.totals and self.inner.moments(*(sample.values for sample in self.data))
        if not moments:
            return None

        def combine(means: Any, n: Any) -> list[Array]:
            rows, *totals = (np.ravel(mean) for mean in means)
            values = moments.combine([total / rows for total in totals], n * rows)
            return [value.reshape(means[0].shape) for value in values]

        return Moments([total[x[0]] for total in self.totals], combine)

    def batch(self, *x: Array) -> Array:
        if self.totals:
            return super().batch(*x)
        datasets = ([s.values[np.newaxis, self.rows_of(ids)] for s in self.data] for ids in x[0])
        return np.concatenate([self.inner.batch(*dataset) for dataset in datasets], axis=-1)


class SideBySide(Wrapper):
    """One statistic of many data sets, stacked on a last axis, as one long vector statistic.

    The data sets then share their resampled row numbers, and one matrix product serves them all.
    The components run (component 0 of every data set, component 1 of every data set, ...).
    """

    def __init__(self, inner: Statistic, datasets: int) -> None:
        super().__init__(inner)
        self.datasets, self.location = datasets, inner.location

    def batch(self, *x: Array) -> Array:
        return self.inner.batch(*_apart(x)).reshape(-1, len(x[0]))

    def leave_one_out(self, *x: Array, sample: int | None = None) -> Array | None:
        values = self.inner.leave_one_out(*_apart(x), sample=sample)
        return None if values is None else values.reshape(-1, *values.shape[2:])

    def moments(self, *x: Array) -> Moments | None:
        return self.inner.moments(*_apart(x))

    def moments_with_se(self, *x: Array) -> Moments | None:
        return self.inner.moments_with_se(*_apart(x))

    def near_pole(self, *x: Array) -> Any:
        return self.inner.near_pole(*_apart(x))

    def iid_shortcut(self, *x: Array, m: int) -> Shortcut | None:
        return self.inner.iid_shortcut(*_apart(x), m=m)


def _apart(x: tuple[Array, ...]) -> list[Array]:
    return [np.ascontiguousarray(np.moveaxis(array, -1, 0)) for array in x]
