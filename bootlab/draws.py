"""Random row numbers, which are most of what a bootstrap costs."""

import math
from collections.abc import Callable

import numpy as np

from .samples import Array

BATCH_VALUES = 2**16
"""About how many values to handle at a time, so that they stay in the processor's cache."""


def with_replacement(rng: np.random.Generator, n: int, shape: tuple[int, ...]) -> Array:
    """Draw row numbers uniformly from 0..n-1: ``rng.integers(n, size=shape)``, but faster.

    Each 64 random bits are cut into short words. The possible words are shared equally among the
    n rows, and the few words that are left over are drawn again, so the law is exactly uniform.
    """
    count = math.prod(shape)
    if count < 4096 or not 1 < n < 2**26:
        return rng.integers(n, size=shape)
    word = np.dtype(np.uint16 if n <= 2048 else np.uint32)
    bits = rng.integers(2**64, size=count * word.itemsize // 8 + 1, dtype=np.uint64)
    rows = bits.view(word)[:count]
    rows //= 256**word.itemsize // n
    left_over = (rows >= n).nonzero()[0]
    rows[left_over] = rng.integers(n, size=len(left_over))
    return rows.astype(np.intp).reshape(shape)


def without_replacement(rng: np.random.Generator, n: int, shape: tuple[int, int]) -> Array:
    """Draw distinct row numbers in random order along the last axis."""
    size, m = shape
    if n > 500 and m < n / 2:
        return np.array([rng.choice(n, m, replace=False) for _ in range(size)])
    # Sorting random keys shuffles faster than swapping does. The row rides in the key's low bits.
    low_bits = (1 << n.bit_length()) - 1
    keys = rng.integers(2**64, size=(size, n), dtype=np.uint64).view(np.int64)
    keys &= ~low_bits
    keys |= np.arange(n)
    keys.sort(axis=-1)
    return keys[:, :m] & low_bits


def signs(rng: np.random.Generator, shape: tuple[int, ...]) -> Array:
    """Draw -1 or +1 with equal chances, from one random bit each."""
    count = math.prod(shape)
    bits = np.unpackbits(np.frombuffer(rng.bytes(count // 8 + 1), np.uint8), count=count)
    return (2 * bits.view(np.int8) - 1).reshape(shape).astype(float)


def in_pieces(compute: Callable[[int], Array], size: int, values_each: int) -> Array:
    """Join ``compute(k)`` for cache-sized k, which add up to `size`, along the last axis."""
    step = max(1, BATCH_VALUES // values_each)
    return np.concatenate([compute(min(step, size - i)) for i in range(0, size, step)], axis=-1)


def column_sums(table: Array, rows: Array) -> Array:
    """Add up the `rows` (size, m) of each column in `table` (columns, n): (columns, size)."""
    if len(table) <= 3:
        return np.array([np.einsum("ij->i", column.take(rows, mode="clip")) for column in table])
    # With many columns it is cheaper to count how often each row was drawn, once for them all.
    size, n = len(rows), table.shape[1]
    counts = np.bincount((rows + n * np.arange(size)[:, np.newaxis]).ravel(), minlength=size * n)
    return table @ counts.reshape(size, n).astype(float).T
