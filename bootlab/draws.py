"""Random row numbers, which are most of what a bootstrap costs."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from .samples import Array

BATCH_VALUES = 2**16
"""About how many values to handle at a time, so that they stay in the processor's cache."""

SECTION = 2**14
"""How many rows of a long table to draw from at a time, for the same reason."""

# Linux's allocator hands freed memory back to the system, unless it has seen a larger block freed.
# Without this untouched 16 MB, a batch can spend most of its time getting that memory again.
np.empty(32 * BATCH_VALUES)

Sums = Callable[[np.random.Generator, int], Array]
"""``sums(rng, size)`` adds up each column of a table over `size` resamples: (columns, size)."""


def with_replacement(rng: np.random.Generator, n: int, shape: tuple[int, ...]) -> Array:
    """Draw row numbers uniformly from 0..n-1: ``rng.integers(n, size=shape)``, but faster.

    Each 64 random bits are cut into short words. The possible words are shared equally among the
    n rows, and the few words that are left over are drawn again, so the law is exactly uniform.
    """
    count = math.prod(shape)
    if count < 4096 or not 1 < n < 2**26:
        return rng.integers(n, size=shape)
    even = 2**16 % n == 0  # No word is left over.
    word = np.dtype(np.uint16 if n <= 2048 or even else np.uint32)
    bits = rng.integers(2**64, size=count * word.itemsize // 8 + 1, dtype=np.uint64)
    rows = bits.view(word)[:count]
    rows //= 256**word.itemsize // n
    if not even:
        left_over = (rows >= n).nonzero()[0]
        rows[left_over] = rng.integers(n, size=len(left_over))
    return rows.astype(np.intp).reshape(shape)


def without_replacement(rng: np.random.Generator, n: int, shape: tuple[int, int]) -> Array:
    """Draw distinct row numbers in random order along the last axis."""
    size, m = shape
    if n > 5000 and m < n / 2:
        return np.array([rng.choice(n, m, replace=False) for _ in range(size)])
    # Sorting random keys shuffles faster than swapping does. The row rides in the key's low bits.
    low_bits = (1 << n.bit_length()) - 1
    keys = rng.integers(2**64, size=(size, n), dtype=np.uint64).view(np.int64)
    keys &= ~low_bits
    keys |= np.arange(n)
    if m < n / 2:
        keys.partition(m)
        keys = keys[:, :m]
    keys.sort()
    return keys[:, :m] & low_bits


def signs(rng: np.random.Generator, shape: tuple[int, ...]) -> Array:
    """Draw -1 or +1 with equal chances, from one random bit each."""
    count = math.prod(shape)
    bits = np.unpackbits(np.frombuffer(rng.bytes(count // 8 + 1), np.uint8), count=count)
    return (2 * bits.view(np.int8) - 1).reshape(shape).astype(float)


def in_pieces(compute: Callable[[int], Array], size: int, values_each: int) -> Array:
    """Join ``compute(k)`` for cache-sized k, which add up to `size`, along the last axis."""
    step = max(1, 3 * BATCH_VALUES // values_each)  # Shortcuts keep fewer arrays alive.
    pieces = [compute(min(step, size - i)) for i in range(0, size, step)]
    return np.concatenate(pieces, axis=-1, out=np.empty((*pieces[0].shape[:-1], size)))


def iid_sums(table: Array, m: int) -> Sums:
    """Sum each column of `table` (columns, n) over m rows drawn with replacement."""
    columns, n = table.shape
    if m > 3 and columns <= 10 and columns * n * n <= 2**15:
        # Two independent rows are one draw from the n * n pairs, which halves the draws.
        pairs = _gathered((table[:, :, None] + table[:, None]).reshape(columns, -1), m // 2)
        odd = _gathered(table, 1)
        return (lambda rng, size: pairs(rng, size) + odd(rng, size)) if m % 2 else pairs
    if 8 * m < n or (columns <= 8 and n <= SECTION):
        return _gathered(table, m)
    return _by_sections(table, m) if columns <= 8 else _counted(table, m)


def _adder(table: Array, ones: Array) -> Callable[[Array], Array]:
    """Make a function that fetches rows (m, size) of the table and sums them: (columns, size).

    Multiplying by `ones`, of which there must be at least m, is the quickest way to add.
    """
    # Four columns at a time is what numpy does best.
    parts = [np.ascontiguousarray(table[j : j + 4].T) for j in range(0, len(table), 4)]

    def add(rows: Array) -> Array:
        m, size = rows.shape
        drawn = (part.take(rows, axis=0, mode="wrap").reshape(m, -1) for part in parts)
        return np.concatenate([(ones[:m] @ values).reshape(size, -1).T for values in drawn])

    return add


def _gathered(table: Array, m: int) -> Sums:
    """Fetch the rows that are drawn, and add them up."""
    add, (columns, n) = _adder(table, np.ones(m)), table.shape
    return lambda rng, size: in_pieces(
        lambda k: add(with_replacement(rng, n, (m, k))), size, m * (1 + (columns > 2))
    )


def _by_sections(table: Array, m: int) -> Sums:
    """Decide how many of the m draws fall in each section of the table, then draw within it."""
    sections = np.split(table, range(SECTION, table.shape[1], SECTION), axis=1)
    lengths = np.array([section.shape[1] for section in sections])
    ones = np.ones(m + 1)
    adders = [_adder(np.pad(s, [(0, 0), (0, 1)]), ones) for s in sections]  # With a row of zeros.

    def sums(rng: np.random.Generator, size: int) -> Array:
        total = np.zeros((len(table), size))
        shares = rng.multinomial(m, lengths / lengths.sum(), size).T
        for add, length, counts in zip(adders, lengths.tolist(), shares, strict=True):
            least, most = int(counts.min()), int(counts.max()) + 1
            rows = with_replacement(rng, length, (most, size))
            # Each resample's draws beyond its own count fetch the zeros.
            rows[least:][np.arange(least, most)[:, np.newaxis] >= counts] = length
            total += add(rows)
        return total

    return lambda rng, size: in_pieces(partial(sums, rng), size, SECTION * m // table.shape[1])


def _counted(table: Array, m: int) -> Sums:
    """Count how often each row is drawn: once for all the columns, however many there are."""
    n = table.shape[1]

    def sums(rng: np.random.Generator, size: int) -> Array:
        drawn = with_replacement(rng, n, (size, m))
        drawn += n * np.arange(size)[:, np.newaxis]
        counts = np.bincount(drawn.ravel(), minlength=size * n)
        return table @ counts.reshape(size, n).astype(float).T

    return lambda rng, size: in_pieces(partial(sums, rng), size, max(m, n))
