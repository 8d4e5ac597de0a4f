"""Populations: a frozen scipy.stats distribution, or a function f(rng, n) that makes a data set."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .problems import whole_number
from .samples import Batch

Draw = Callable[[np.random.Generator, int], Batch]
"""``draw(rng, size)`` makes a batch of `size` data sets."""


def check_population(population: Any, n: Any) -> Any:
    """Check a population, and return its sample size `n`: a number, or one for each sample."""
    if hasattr(population, "rvs"):
        return whole_number(n, "n")
    if not callable(population):
        raise TypeError(
            "A population is a frozen scipy.stats distribution, such as scipy.stats.norm(0, 1), "
            f"or a function f(rng, n) that returns one data set; got {type(population).__name__}. "
            "To draw from data that you have, use bl.bootstrap."
        )
    if isinstance(n, tuple):
        return tuple(whole_number(size, "n") for size in n)
    return whole_number(n, "n")


def datasets_from(population: Any, n: Any, rng: np.random.Generator, size: int) -> Any:
    """Draw `size` data sets: an array of them from a distribution, a list from a function."""
    if not hasattr(population, "rvs"):
        return [population(rng, n) for _ in range(size)]
    values = np.asarray(population.rvs(size=size * n, random_state=rng), dtype=float)
    return values.reshape(size, n, *values.shape[1:])


def stack(datasets: Sequence[Any], dtype: Any = float) -> Batch:
    """Turn numeric data sets into a batch. Data sets of unequal size make an array of arrays."""
    if isinstance(datasets, np.ndarray):
        return (datasets,)
    batch = []
    for parts in zip(*(d if isinstance(d, tuple) else (d,) for d in datasets), strict=True):
        arrays = [np.asarray(part, dtype=dtype) for part in parts]
        equal = len({array.shape for array in arrays}) == 1
        batch.append(np.array(arrays) if equal else np.fromiter(arrays, dtype=object))
    return tuple(batch)
