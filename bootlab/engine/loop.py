"""The one loop: draw a batch of data sets, measure each, repeat.

Batch number j always comes from random stream number j of the seed, and always has the same size.
So any part of a run can be replayed, or handed to another worker, with the same outcome.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..populations import Draw
from ..samples import Array, Batch
from ..stats.base import Shortcut
from .workers import Workers

CALLS_AT_A_TIME = 64
"""How many data sets a Python function measures between reports of progress."""


def new_seed(rng: Any) -> int:
    """Take a seed from the user's `rng`."""
    try:
        return int(np.random.default_rng(rng).integers(2**63))
    except (TypeError, ValueError):
        raise TypeError(
            f"rng must be None, a whole number from 0 up or a numpy Generator, not {rng!r}."
        ) from None


def stream(seed: int, number: int) -> np.random.Generator:
    """Return one of the seed's independent random streams."""
    return np.random.Generator(np.random.SFC64([seed, number]))


@dataclass(frozen=True)
class Loop:
    """Data sets 0, 1, 2, ... of one seed, and how to measure them.

    Attributes
    ----------
    draw : callable
        ``draw(rng, size)`` makes a batch.
    measure : callable
        ``measure(*batch)`` gives an array (components, size).
    batch : int
        How many data sets come from one stream.
    step : int
        How many data sets to measure at a time.
    """

    draw: Draw
    measure: Callable[..., Array]
    seed: int
    batch: int
    step: int

    def datasets(self, start: int, stop: int) -> Iterator[Batch]:
        """Yield data sets start, ..., stop - 1, a step at a time."""
        for number in range(start // self.batch, math.ceil(stop / self.batch)):
            batch = self.draw(stream(self.seed, number), self.batch)
            first = number * self.batch
            end = min(stop - first, self.batch)
            for i in range(max(start - first, 0), end, self.step):
                yield tuple(part[i : min(i + self.step, end)] for part in batch)

    def measurements(self, start: int, stop: int) -> Iterator[Array]:
        """Yield the measurements of data sets start, ..., stop - 1."""
        for batch in self.datasets(start, stop):
            if isinstance(batch[0], np.ndarray) and any(part.dtype == object for part in batch):
                for dataset in zip(*batch, strict=True):  # They differ in size.
                    yield self.measure(*(part[np.newaxis] for part in dataset))
            else:
                yield self.measure(*batch)

    def run(self, count: int, workers: Workers, values_each: int = 0) -> Array:
        """Measure the first `count` data sets.

        Give `values_each`, the work in one data set, to allow threads.
        """
        # Workers share a batch only when measuring it costs far more than drawing it again.
        grain = min(self.step, self.batch) if self.step <= CALLS_AT_A_TIME else self.batch
        return workers.run(self.measurements, count, grain, values_each)


def even_batches(count: int, most: int) -> int:
    """Find a batch size of at most `most` that divides `count` with little to spare."""
    return math.ceil(count / math.ceil(count / max(most, 1)))


def run_shortcut(shortcut: Shortcut, count: int, seed: int, workers: Workers) -> Array:
    """Run the loop on a shortcut, whose data sets are already their measurements."""
    size = even_batches(count, min(max(2**19 // shortcut.cost, 8), 2**15))

    def draw(rng: np.random.Generator, size: int) -> Batch:
        return (shortcut.draw(rng, size).reshape(-1, size).T,)

    return Loop(draw, np.transpose, seed, size, size).run(count, workers, shortcut.cost)
