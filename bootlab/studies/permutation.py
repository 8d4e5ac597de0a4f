"""Permutation tests: rearrange the data in ways that the null hypothesis makes equally likely."""

import itertools
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from .. import stats
from ..draws import BATCH_VALUES
from ..engine.experiment import ROUNDING, estimate_of
from ..engine.failures import without_failures
from ..engine.loop import CALLS_AT_A_TIME, Loop, even_batches, new_seed, run_shortcut
from ..engine.workers import Workers
from ..inputs import as_data
from ..problems import one_of, whole_number
from ..result.diagnostics import failures
from ..result.hypothesis import ALTERNATIVES, HypothesisTest
from ..result.result import warn_once
from ..row_labels import require_same_rows
from ..samples import Array, Data
from .rearrangements import KINDS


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
    data = given = as_data(data, "" if own and kind == "association" else "This permutation test")
    if statistic is None:
        of_means = stats.mean_difference if sum(len(s.columns) for s in data) > 1 else stats.mean
        statistic = stats.correlation if kind == "association" else of_means
    with np.errstate(all="ignore"):
        statistic, data = stats.as_statistic(statistic, vectorized).bind(data)
    kind = kind or ("association" if statistic.needs_pairs else "independent")
    if statistic.needs_pairs and kind == "independent":
        raise ValueError(f"{statistic.name} relates x to y row by row: use kind='association'.")
    if kind != "independent":
        require_same_rows(given)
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
