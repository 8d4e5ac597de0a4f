"""Resampling whole clusters of rows."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from ..row_labels import labels_on, require_same_rows
from ..samples import Array, Data, Sample, common_length, is_pandas
from ..stats.base import Statistic
from ..stats.wrappers import OfClusters
from .base import Scheme
from .rows import Paired


def runs(starts: Array, lengths: Array) -> Array:
    """Join the ranges start, start + 1, ..., start + length - 1 end to end."""
    ends = np.cumsum(lengths)
    return np.repeat(starts - (ends - lengths), lengths) + np.arange(ends[-1])


@dataclass(frozen=True, repr=False)
class Cluster(Paired):
    """Draw whole clusters with replacement, for rows that come in related groups.

    This is the plain bootstrap with clusters in the place of rows, so the jackknife deletes
    clusters too. Resamples vary in length if the clusters do.

    Parameters
    ----------
    labels : sequence or str
        The cluster of each row, or the name of the DataFrame's column that holds them. That
        column is renumbered 0, 1, ... in what the statistic gets, so that a cluster which is
        drawn twice counts as two.
    """

    labels: Any
    _index: Any = field(default=None, init=False, compare=False)

    def __post_init__(self) -> None:
        if isinstance(self.labels, str):
            return
        if np.ndim(self.labels) != 1:
            raise TypeError("Cluster takes one label for each row, or the name of a column.")
        object.__setattr__(self, "_index", labels_on(self.labels))
        object.__setattr__(self, "labels", tuple(np.asarray(self.labels, dtype=object)))

    def __repr__(self) -> str:
        named = isinstance(self.labels, str)
        return (
            f"Cluster({self.labels!r})" if named else f"Cluster({len(set(self.labels))} clusters)"
        )

    def check_labels(self, data: Data) -> None:
        require_same_rows(data, self._index)

    def bind(self, data: Data, statistic: Statistic) -> tuple[Scheme, Data, Statistic]:
        if statistic.built_in and isinstance(self.labels, str):
            raise ValueError(
                f"{statistic.name} would take the column {self.labels!r} for data. Pass the "
                f"labels apart from the data, as in Cluster(frame[{self.labels!r}])."
            )
        statistic, data = statistic.bind(data) if statistic.built_in else (statistic, data)
        if statistic.uses_order:
            raise ValueError(f"{statistic.name} is for one series: use blocks, not clusters.")
        cluster = self._number_clusters(data)
        sizes = np.bincount(cluster)
        rows_of = partial(_rows_of, np.argsort(cluster, kind="stable"), sizes.cumsum(), sizes)
        column = self.labels if isinstance(self.labels, str) else None
        clusters = tuple(
            Sample(np.arange(len(sizes)), partial(_dress, s, rows_of, sizes, column), text=s.text)
            for s in data
        )
        if statistic.built_in:
            return self, clusters, OfClusters(statistic, data, cluster, rows_of)
        return self, clusters, statistic.bind(clusters)[0]

    def _number_clusters(self, data: Data) -> Array:
        import pandas as pd

        n, labels = common_length(data, "Cluster"), self.labels
        if isinstance(labels, str):
            if labels not in data[0].names:
                raise ValueError(f"The data have no column {labels!r}, only {data[0].names}.")
            labels = pd.DataFrame(data[0].dress(data[0].values))[labels]
        if len(labels) != n:
            raise ValueError(f"Cluster has {len(labels)} labels for {n} rows; it needs one each.")
        cluster = pd.factorize(np.asarray(labels, dtype=object))[0]
        if (missing := np.flatnonzero(cluster < 0)).size:
            raise ValueError(
                f"{missing.size} cluster label(s) are missing, the first at position {missing[0]}."
            )
        if cluster.max() == 0:
            raise ValueError("All the rows are in one cluster. Resampling needs at least two.")
        return cluster


def _rows_of(order: Array, ends: Array, sizes: Array, clusters: Array) -> Array:
    lengths = sizes[clusters]
    return order[runs(ends[clusters] - lengths, lengths)]


def _dress(sample: Sample, rows_of: Any, sizes: Array, column: str | None, clusters: Array) -> Any:
    table = sample.dress(sample.values[rows_of(clusters)])
    if column in sample.names and is_pandas(table, "DataFrame"):
        table[column] = np.repeat(np.arange(len(clusters)), sizes[clusters])
    return table
