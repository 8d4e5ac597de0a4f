"""The Monte-Carlo baseline: what the bootstrap would like to do, if it knew the population."""

from typing import Any

import numpy as np

from ..draws import BATCH_VALUES
from ..engine.failures import first_failure, without_failures
from ..engine.loop import CALLS_AT_A_TIME, Loop, even_batches, new_seed, stream
from ..engine.workers import Workers
from ..inputs import as_data
from ..populations import check_population, datasets_from, stack
from ..problems import whole_number
from ..result import Result
from ..result.components import labels_of, one_for_each
from ..result.diagnostics import failures
from ..result.result import warn_once
from ..samples import Array, Batch, Data
from ..stats import as_statistic
from ..stats.base import Statistic
from ..stats.functions import Function


def monte_carlo(
    population: Any,
    statistic: Any,
    *,
    n: Any,
    n_datasets: int = 9999,
    truth: Any = None,
    rng: Any = None,
    vectorized: bool = False,
    n_jobs: int | None = None,
    progress: bool = True,
) -> Result:
    """Find the sampling distribution of a statistic by drawing fresh data sets.

    Parameters
    ----------
    population : frozen scipy.stats distribution or callable
        A function ``population(rng, n)`` returns one data set: an array, a DataFrame or a tuple.
    statistic : callable
        As for `bootstrap`.
    n : int
        The size of each data set. A function may take a tuple of sizes.
    n_datasets : int
        K, from 2 to ten million.
    truth : float or sequence, optional
        The true parameter. Without it there is no bias and no RMSE.
    rng, vectorized, n_jobs, progress
        As for `bootstrap`.

    Returns
    -------
    Result

    Examples
    --------
    >>> import numpy as np, scipy.stats, bootlab as bl
    >>> mc = bl.monte_carlo(scipy.stats.uniform(0, 1), np.max, n=50, truth=1.0, rng=0)
    >>> round(mc.bias, 2)  # -1 / (n + 1)
    -0.02
    """
    n, count = check_population(population, n), whole_number(n_datasets, "n_datasets", least=2)
    seed, workers = new_seed(rng), Workers(n_jobs, progress)
    statistic = as_statistic(statistic, vectorized)
    numbers_for = statistic.name if statistic.built_in else ""

    # One data set shows the statistic what is coming.
    example = datasets_from(population, n, stream(seed, 0), 1)[0]
    given = as_data(example, numbers_for, least=1)
    bound, data = statistic.bind(given)
    with np.errstate(all="ignore"):
        size = len(bound.of(data))
    labels = labels_of(bound, data, size)
    centre = None if truth is None else one_for_each(truth, "truth", labels)

    def measure(datasets: Any) -> Array:
        if isinstance(bound, Function) and not bound.batched:
            return bound.of_each(_as_floats(dataset, given) for dataset in datasets)
        batch = stack(datasets)
        if len(batch) < len(data) and batch[0].shape[2:] == (2,):  # A table of (x, y).
            batch = (batch[0][..., 0], batch[0][..., 1])
        if [x.shape[1:] for x in batch] == [sample.values.shape for sample in data]:
            usable = hasattr(population, "rvs") or _finite(batch)
            return np.where(usable, bound.batch(*batch), np.nan)
        return np.column_stack([_alone(statistic, dataset, size) for dataset in datasets])

    values_each = sum(sample.values.size for sample in data)
    quick = hasattr(population, "rvs") and bound.batched
    batch = even_batches(
        count, min(BATCH_VALUES // values_each, 4096 if hasattr(population, "rvs") else 256)
    )
    loop = Loop(
        lambda rng, size: (datasets_from(population, n, rng, size),),
        measure,
        seed,
        batch,
        batch if bound.batched else CALLS_AT_A_TIME,
    )
    values = loop.run(count, workers, 4 * values_each * (quick and bound.threads))
    cause = ""
    if isinstance(bound, Function) and (first := first_failure(values)) is not None:
        cause = bound.error_on(_as_floats(next(loop.datasets(first, first + 1))[0][0], given))
    values = without_failures(values, bound.name, "data sets", cause)
    failed = count - values.shape[1]
    result = Result(
        name=bound.name,
        labels=labels,
        n_failed=failed,
        _title=f"Monte Carlo: {count:,} data sets of size {n}",
        _values=values,
        _centre=centre,
        _notes=tuple((None, note) for note in failures(failed, count, "data sets", cause)),
        _index=getattr(bound, "index", None),
    )
    warn_once(result.diagnostics, stacklevel=2)
    return result


def _as_floats(dataset: Any, example: Data) -> tuple[Any, ...]:
    """Hand numbers to a user's function as float64, as `bootstrap` does."""
    parts = dataset if isinstance(dataset, tuple) else (dataset,)
    return tuple(
        sample.dress(np.array(part, dtype=float)) if sample.values.dtype == float else part
        for part, sample in zip(parts, example, strict=True)
    )


def _finite(batch: Batch) -> Array:
    return np.all([np.isfinite(x.reshape(len(x), -1).sum(axis=1)) for x in batch], axis=0)


def _alone(statistic: Statistic, dataset: Any, size: int) -> Array:
    """Measure a data set that does not fit into a batch: a table to be split, or an odd size."""
    try:
        return np.ravel(statistic(*dataset) if isinstance(dataset, tuple) else statistic(dataset))
    except ValueError:
        return np.full(size, np.nan)
