"""Schemes that join blocks of neighbouring rows into a pseudo-series.

They differ only in where a block may start and how long it is. A block that runs off the end of
the series wraps round to its beginning, and the last block is cut so that there are n rows.
"""

import dataclasses
import math
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..draws import Sums, iid_sums, in_pieces, with_replacement
from ..populations import Draw
from ..problems import whole_number
from ..samples import Array, Batch, Data
from ..stats.base import Shortcut, Statistic
from .base import RowScheme, gives_estimate, moment_shortcut, values_of
from .cluster import runs
from .dependence import longest_block, variance_of_sum


class BlockScheme(RowScheme):
    """A subclass draws the blocks; joining them and measuring their effect is done here."""

    serial = True

    def mean_block(self, n: int) -> float:
        """Give the mean length of a block, before the last one is cut."""
        raise NotImplementedError

    def propose(self, n: int, rng: np.random.Generator, shape: tuple[int, int]) -> tuple[Any, Any]:
        """Draw the starts and the lengths of independent blocks."""
        raise NotImplementedError

    def blocks(self, n: int, rng: np.random.Generator, size: int) -> tuple[Array, Array]:
        """Draw starts and lengths, each (size, blocks). Blocks past the n-th row get length 0."""
        needed = n / self.mean_block(n)
        starts, lengths = self.propose(n, rng, (size, math.ceil(needed + 3 * math.sqrt(needed))))
        while (ends := lengths.cumsum(axis=1))[:, -1].min() < n:
            more = self.propose(n, rng, (size, math.ceil(math.sqrt(needed))))
            starts, lengths = np.hstack([starts, more[0]]), np.hstack([lengths, more[1]])
        np.minimum(ends, n, out=ends)
        lengths[:, 0] = ends[:, 0]
        np.subtract(ends[:, 1:], ends[:, :-1], out=lengths[:, 1:])
        return starts, lengths

    def rows(self, n: int, rng: np.random.Generator, size: int) -> Array:
        rows = runs(*(part.ravel() for part in self.blocks(n, rng, size)))
        rows[rows >= n] -= n
        return rows.reshape(size, n)

    def shortcut(self, data: Data, statistic: Statistic, with_se: bool) -> Shortcut | None:
        moments = None if with_se else statistic.moments(*values_of(data))
        if moments is None:
            return None
        n = len(data[0])
        cost = math.ceil(2 * n / self.mean_block(n))
        return moment_shortcut(moments, partial(self.summer, cost=cost), n, cost)

    def summer(self, table: Array, cost: int) -> Sums:
        """Sum over a block with one subtraction of running totals, however long it is."""
        n, totals = table.shape[1], running_totals(table)

        def sums(rng: np.random.Generator, size: int) -> Array:
            starts, ends = self.blocks(n, rng, size)
            ends += starts
            parts = (t.take(ends, mode="wrap") - t.take(starts, mode="wrap") for t in totals)
            return np.array([np.einsum("ij->i", part) for part in parts])

        return lambda rng, size: in_pieces(partial(sums, rng), size, cost)

    def centre(self, data: Data, statistic: Statistic, estimate: Array) -> Array | None:
        """Each row is equally likely, so only a statistic that uses the order has a new centre."""
        if statistic.built_in:
            return None if statistic.uses_order else estimate
        order = np.random.default_rng(0).permutation(len(data[0]))
        shuffled = tuple(values[order] for values in values_of(data))
        return estimate if gives_estimate(statistic, shuffled, estimate) else None

    def variance(self, influence: Array, rows_each: float = 1) -> Array:
        n = round(influence.shape[-1] * rows_each)
        return variance_of_sum(influence, run=self.mean_block(n) / rows_each)

    def degrees_of_freedom(self, data: Data) -> float:
        return max(1, len(data[0]) / self.mean_block(len(data[0])) - 1)


def running_totals(table: Array) -> Array:
    """Add up each column from 0, going round the series twice."""
    return np.hstack([np.zeros((len(table), 1)), table, table]).cumsum(axis=1)


def is_auto(setting: Any) -> bool:
    """Tell whether a setting is left to the data."""
    return isinstance(setting, str) and setting == "auto"


def refuse_longer(length: float, data: Data, name: str) -> None:
    """Refuse blocks that are longer than the series."""
    if length > len(data[0]):
        raise ValueError(f"{name} is {length:g}, but the series has only {len(data[0])} rows.")


@dataclass(frozen=True)
class OneLength(BlockScheme):
    """A scheme whose blocks have a set length."""

    length: Any = "auto"

    def __post_init__(self) -> None:
        if not is_auto(self.length):
            object.__setattr__(self, "length", whole_number(self.length, "The block length"))

    def fitted(self, data: Data) -> Self:
        super().fitted(data)
        if is_auto(self.length):
            return dataclasses.replace(self, length=math.ceil(longest_block(data, "circular")))
        refuse_longer(self.length, data, "The block length")
        return self

    def mean_block(self, n: int) -> float:
        return self.length


@dataclass(frozen=True)
class CircularBlock(OneLength):
    """Blocks of one length that may start anywhere, so that every row is equally likely.

    Parameters
    ----------
    length : int or "auto"
        "auto" is `block_length`, rounded up.
    """

    def n_starts(self, n: int) -> int:
        """Count the rows at which a block may start."""
        return n

    def blocks(self, n: int, rng: np.random.Generator, size: int) -> tuple[Array, Array]:
        lengths = np.minimum(self.length, np.arange(n, 0, -self.length))
        starts = with_replacement(rng, self.n_starts(n), (size, len(lengths)))
        return starts, np.broadcast_to(lengths, starts.shape)

    def sampler(self, data: Data) -> Draw:
        """Copy whole blocks, which is quicker than fetching their rows one by one."""
        if type(self).rows is not BlockScheme.rows:  # A subclass has rows of its own.
            return super().sampler(data)
        n = len(data[0])
        circles = (np.concatenate([x, x[: self.length]]) for x in values_of(data))
        windows = [np.moveaxis(sliding_window_view(x, self.length, axis=0), -1, 1) for x in circles]

        def draw(rng: np.random.Generator, size: int) -> Batch:
            starts = self.blocks(n, rng, size)[0]
            return tuple(w[starts].reshape(size, -1, *w.shape[2:])[:, :n] for w in windows)

        return draw

    def summer(self, table: Array, cost: int) -> Sums:
        """Look up the sum of each block in a table of all the possible blocks."""
        n, totals = table.shape[1], running_totals(table)
        whole, rest = divmod(n, self.length)
        count = self.n_starts(n)
        full, cut = (totals[:, k : k + count] - totals[:, :count] for k in (self.length, rest))
        of_full, of_cut = iid_sums(full, whole), iid_sums(cut, 1)
        return lambda rng, size: of_full(rng, size) + (of_cut(rng, size) if rest else 0)


@dataclass(frozen=True)
class MovingBlock(CircularBlock):
    """Blocks of one length that lie wholly inside the series: Künsch's moving blocks.

    Rows near the ends are in fewer blocks, so the resamples centre a little off the estimate.

    Parameters
    ----------
    length : int or "auto"
        "auto" is `block_length`, rounded up.
    """

    def n_starts(self, n: int) -> int:
        return n - self.length + 1

    def centre(self, data: Data, statistic: Statistic, estimate: Array) -> Array | None:
        if statistic.extreme or self.length == 1:
            return super().centre(data, statistic, estimate)
        moments = statistic.moments(*values_of(data))
        if moments is None:
            return None
        n, row = len(data[0]), np.arange(len(data[0]))
        whole, rest = divmod(n, self.length)
        # A block of k rows holds `row` if it starts between row - k + 1 and row.
        full, cut = (
            (np.minimum(row, self.n_starts(n) - 1) - np.maximum(row - k + 1, 0) + 1).clip(0)
            for k in (self.length, rest)
        )
        weights = whole * full + cut
        means = [np.average(column, weights=weights, keepdims=True) for column in moments.columns]
        return np.ravel(moments.combine(means, n))


@dataclass(frozen=True)
class NonOverlappingBlock(OneLength):
    """Cut the series into consecutive blocks and draw those: Carlstein's blocks.

    Rows left over at the end make one shorter block, so that every row can be drawn.

    Parameters
    ----------
    length : int or "auto"
        "auto" is `block_length`, rounded up.
    """

    def propose(self, n: int, rng: np.random.Generator, shape: tuple[int, int]) -> tuple[Any, Any]:
        starts = self.length * with_replacement(rng, math.ceil(n / self.length), shape)
        return starts, np.minimum(self.length, n - starts)
