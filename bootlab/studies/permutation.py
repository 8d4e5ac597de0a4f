"""Permutation tests: rearrange the data in ways that the null hypothesis makes equally likely."""

import itertools
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from .. import stats
from ..draws import BATCH_VALUES, in_pieces, signs, without_replacement
from ..engine.experiment import ROUNDING, estimate_of
from ..engine.failures import without_failures
from ..engine.loop import CALLS_AT_A_TIME, Loop, even_batches, new_seed, run_shortcut
from ..engine.workers import Workers
from ..problems import one_of, whole_number
from ..result.diagnostics import failures
from ..result.hypothesis import ALTERNATIVES, HypothesisTest
from ..result.result import warn_once
from ..samples import Array, Batch, Data, as_data, common_length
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


def permutation_test(
    data: Any,
    statistic: Any = None,
    *,
    kind: str | None = None,
    alternative: str = "two-sided",
    n_resamples: int = 9999,
    rng: Any = None,
    vectorized: bool = False,
    n_jobs: int | None = None,
    progress: bool = True,
) -> HypothesisTest:
    """Test a null hypothesis under which rearranging the data changes nothing.

    Parameters
    ----------
    data : tuple of samples
        For a paired test, the differences alone will do.
    statistic : callable, optional
        A function of the samples that returns one number. By default the difference of the means,
        or the correlation for a test of association.
    kind : {"independent", "paired", "association"}, optional
        The null hypothesis: the samples come from one population; the two values of each pair are
        interchangeable; x and y are independent. The default is "association" for
        `stats.correlation` and otherwise "independent", so name it for a correlation of your own.
    alternative : {"two-sided", "less", "greater"}
        Which values of the statistic speak against the null hypothesis.
    n_resamples : int
        If there are no more rearrangements than this, all are used and the test is exact.
    rng, vectorized, n_jobs, progress
        As for `bootstrap`.

    Returns
    -------
    HypothesisTest

    Examples
    --------
    >>> import bootlab as bl
    >>> bl.permutation_test(([1, 2, 3], [4, 5, 6]), alternative="less").pvalue
    0.05
    """
    alternative = one_of(alternative, "alternative", ALTERNATIVES)
    count, workers = whole_number(n_resamples, "n_resamples"), Workers(n_jobs, progress)
    kind, seed = kind and one_of(kind, "kind", KINDS), new_seed(rng)
    own = statistic is not None and not stats.as_statistic(statistic).built_in
    data = as_data(data, "" if own and kind == "association" else "This permutation test")
    if statistic is None:
        of_means = stats.mean_difference if sum(len(s.columns) for s in data) > 1 else stats.mean
        statistic = stats.correlation if kind == "association" else of_means
    with np.errstate(all="ignore"):
        statistic, data = stats.as_statistic(statistic, vectorized).bind(data)
    kind = kind or ("association" if statistic.needs_pairs else "independent")
    if statistic.needs_pairs and kind == "independent":
        raise ValueError(f"{statistic.name} relates x to y row by row: use kind='association'.")
    observed, moves = estimate_of(statistic, data), KINDS[kind](data)
    if len(observed) != 1:
        raise ValueError(
            f"A test needs a single number, but {statistic.name} gives {len(observed)}."
        )

    values_each = sum(sample.values.size for sample in data)
    exact = moves.log_total() <= math.log(count) + 1e-9
    count = round(math.exp(moves.log_total())) if exact else count
    batch = even_batches(count, BATCH_VALUES // values_each)
    step = batch if statistic.batched else CALLS_AT_A_TIME

    def measure(codes: Array) -> Array:
        return statistic.batch(*moves.apply(codes))

    def all_of_them(start: int, stop: int) -> Iterator[Array]:
        codes = itertools.islice(moves.every(), start, stop)
        while some := list(itertools.islice(codes, step)):
            yield measure(np.array(some))

    if exact:
        values = workers.run(all_of_them, count, grain=count)
    elif (shortcut := moves.shortcut(statistic)) is not None:
        values = run_shortcut(shortcut, count, seed, workers)
    else:
        loop = Loop(lambda rng, size: (moves.random(rng, size),), measure, seed, batch, step)
        values = loop.run(count, workers, 4 * values_each * statistic.threads)

    values = without_failures(values, statistic.name, "rearrangements")[0]
    notes = failures(count - len(values), count, "rearrangements")
    warn_once(notes, stacklevel=2)
    return HypothesisTest(
        statistic=float(observed[0]),
        null_distribution=values,
        alternative=alternative,
        method=f"Permutation test of {statistic.name}, {moves.words}",
        exact=exact,
        estimate=float(observed[0]),
        diagnostics=tuple(notes),
        _rounding=tie_tolerance(observed[0], values, data),
    )


def tie_tolerance(observed: float, values: Array, data: Data) -> float:
    """Say how close two values of a test statistic must be to count as tied.

    Data far from zero were rounded when they were stored, so their ties are less exact.
    """
    spread = float(np.abs(values[:101] - observed).clip(max=np.finfo(float).max).mean())
    blur = max(np.abs(s.values).max() / (np.ptp(s.values) or np.inf) for s in data)
    return ROUNDING * abs(observed) + spread * min(1e-4, max(1e-11, ROUNDING * blur))
