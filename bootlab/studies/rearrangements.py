"""The ways to rearrange data that a null hypothesis makes equally likely."""

import itertools
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from .. import stats
from ..draws import in_pieces, signs, without_replacement
from ..samples import Array, Batch, Data, common_length
from ..stats.base import Shortcut, Statistic


class Rearrangements:
    """The rearrangements of one kind of test. Each is coded as a row of numbers."""

    words: str

    def __init__(self, data: Data) -> None:
        self.values = [sample.values for sample in data]
        self.sizes = [len(sample) for sample in data]
        self.n = self.sizes[0]

    def log_total(self) -> float:
        """Give the logarithm of their number."""
        raise NotImplementedError

    def every(self) -> Iterator[Any]:
        """List them all."""
        raise NotImplementedError

    def random(self, rng: np.random.Generator, size: int) -> Array:
        """Draw some."""
        return without_replacement(rng, self.n, (size, self.n))

    def apply(self, codes: Array) -> Batch:
        """Rearrange the data."""
        raise NotImplementedError

    def shortcut(self, statistic: Statistic) -> Shortcut | None:
        """Offer a faster way to draw the null distribution."""
        return None


class Regrouping(Rearrangements):
    """The samples come from one population, so any row could have been in any group."""

    words = "group labels shuffled"

    def __init__(self, data: Data) -> None:
        super().__init__(data)
        if len(data) < 2 or len({x.shape[1:] for x in self.values}) > 1:
            raise ValueError(
                "This test takes a tuple of two or more samples with the same columns. For one "
                "sample of differences, use kind='paired'."
            )
        self.pooled, self.n = np.concatenate(self.values), sum(self.sizes)

    def log_total(self) -> float:
        return math.lgamma(self.n + 1) - sum(math.lgamma(size + 1) for size in self.sizes)

    def every(self) -> Iterator[Any]:
        def splits(rows: tuple[int, ...], sizes: list[int]) -> Iterator[tuple[int, ...]]:
            if len(sizes) == 1:
                yield rows
                return
            for first in itertools.combinations(rows, sizes[0]):
                rest = tuple(sorted(set(rows).difference(first)))
                yield from (first + others for others in splits(rest, sizes[1:]))

        return splits(tuple(range(self.n)), self.sizes)

    def apply(self, codes: Array) -> Batch:
        groups = np.split(codes, np.cumsum(self.sizes)[:-1], axis=1)
        return tuple(self.pooled.take(rows, axis=0) for rows in groups)

    def shortcut(self, statistic: Statistic) -> Shortcut | None:
        """For a function of the two means, only the first group's total matters."""
        moments = None if statistic.needs_pairs else statistic.moments(*self.values)
        if moments is None:
            return None
        pooled, (m, rest) = np.concatenate(moments.columns), self.sizes
        total = pooled.sum()

        def first_total(rng: np.random.Generator, size: int) -> Array:
            keys = rng.random((size, self.n))  # The rows with the m smallest keys form the group.
            cut = np.partition(keys, m - 1)[:, m - 1 : m]
            return np.less_equal(keys, cut, out=keys) @ pooled

        def draw(rng: np.random.Generator, size: int) -> Array:
            first = in_pieces(lambda k: first_total(rng, k), size, self.n)
            return np.array(moments.combine([first / m, (total - first) / rest], None))

        return Shortcut(draw, cost=2 * self.n)


class Swapping(Rearrangements):
    """The two values of a pair could have been the other way round; a difference changes sign."""

    words = "pairs swapped"

    def __init__(self, data: Data) -> None:
        super().__init__(data)
        if len(data) > 2 or len({x.shape for x in self.values}) > 1:
            raise ValueError("A paired test takes two samples of equal length, or the differences.")

    def log_total(self) -> float:
        return self.n * math.log(2)

    def every(self) -> Iterator[Any]:
        return itertools.product((1, -1), repeat=self.n)

    def random(self, rng: np.random.Generator, size: int) -> Array:
        return signs(rng, (size, self.n))

    def apply(self, codes: Array) -> Batch:
        codes = codes.reshape(*codes.shape, *[1] * (self.values[0].ndim - 1))
        if len(self.values) == 1:
            return (codes * self.values[0],)
        (x, y), keep = self.values, codes > 0
        return np.where(keep, x, y), np.where(keep, y, x)

    def shortcut(self, statistic: Statistic) -> Shortcut | None:
        """A mean difference is the mean of the differences, each with a random sign."""
        if statistic not in (stats.mean, stats.mean_difference):
            return None
        shares = (self.values[0] - sum(self.values[1:])) / self.n
        return Shortcut(
            lambda rng, size: in_pieces(lambda k: self.random(rng, k) @ shares, size, self.n),
            self.n,
        )


class Rematching(Rearrangements):
    """x and y are independent, so any y could have come with any x."""

    words = "y shuffled against x"

    def __init__(self, data: Data) -> None:
        super().__init__(data)
        if len(data) != 2:
            raise ValueError("A test of association takes a tuple of two samples, (x, y).")
        common_length(data, "A test of association")

    def log_total(self) -> float:
        return math.lgamma(self.n + 1)

    def every(self) -> Iterator[Any]:
        return itertools.permutations(range(self.n))

    def apply(self, codes: Array) -> Batch:
        x, y = self.values
        return np.broadcast_to(x, (len(codes), *x.shape)), y.take(codes, axis=0)

    def shortcut(self, statistic: Statistic) -> Shortcut | None:
        """Shuffling changes only the sum of products in a correlation."""
        if statistic is not stats.correlation:
            return None
        x, y = (d / math.sqrt(d @ d) for d in (v - v.mean() for v in self.values))
        return Shortcut(
            lambda rng, size: in_pieces(lambda k: y.take(self.random(rng, k)) @ x, size, self.n),
            cost=4 * self.n,
        )


KINDS = {"independent": Regrouping, "paired": Swapping, "association": Rematching}
