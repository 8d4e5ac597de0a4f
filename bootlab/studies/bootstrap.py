"""The bootstrap: Monte Carlo on a stand-in for the population, built from the data."""

from typing import TYPE_CHECKING, Any

import numpy as np

from ..engine.experiment import Experiment, prepare
from ..engine.loop import Loop, new_seed, stream
from ..engine.workers import MAX_RESULTS, Workers
from ..problems import whole_number
from ..result import Result
from ..result.components import labels_of, one_for_each
from ..result.diagnostics import of_experiment
from ..result.findings import Findings
from ..result.result import warn_once
from ..samples import Data, dressed
from ..schemes import Scheme, as_scheme
from ..schemes.blocks import BlockScheme
from ..stats.base import Statistic

if TYPE_CHECKING:
    import pandas as pd


def bootstrap(
    data: Any,
    statistic: Any,
    *,
    scheme: Scheme | None = None,
    n_resamples: int = 9999,
    rng: Any = None,
    se: Any = None,
    centre: Any = None,
    vectorized: bool = False,
    n_jobs: int | None = None,
    progress: bool = True,
) -> Result:
    """Estimate the sampling distribution of a statistic by resampling the data.

    Parameters
    ----------
    data : list, array, Series, DataFrame, or a tuple of them
        One observation to a row. A tuple is several samples, passed on as ``statistic(x, y)``.
        Numbers reach the statistic as float64.
    statistic : callable
        One of `bootlab.stats`, or any function of one data set that returns a number, a vector,
        a Series or a dict.
    scheme : Scheme, optional
        How to draw. The default is `IID`.
    n_resamples : int
        B, from 2 to ten million.
    rng : int or numpy.random.Generator, optional
        One seed gives one answer, whatever `n_jobs` is.
    se : callable or "jackknife", optional
        The standard error for the "studentized" interval: a function of one data set, or a
        jackknife within every resample. The smooth built-in statistics need neither.
    centre : float or sequence, optional
        The parameter's value in the world that the scheme draws from, if you know better than
        the scheme does.
    vectorized : bool
        Call your function (and `se`) on arrays (resamples, rows, ...) to get one value, or one
        row of values, for each resample. If it has an `axis` argument it is given ``axis=1``.
        This is checked against plain calls.
    n_jobs : int, optional
        Workers, as in joblib. By default the built-in statistics use threads, and your own
        function runs in parallel only inside a ``joblib.parallel_config``.
    progress : bool
        Show a progress bar if the work takes more than two seconds.

    Returns
    -------
    Result

    Warns
    -----
    BootstrapWarning
        Once, if there is a reason to distrust the result.

    Examples
    --------
    >>> import numpy as np, bootlab as bl
    >>> hours = bl.datasets.load("aircondit")["hours"]
    >>> r = bl.bootstrap(hours, np.mean, rng=0)
    >>> round(r.estimate, 1), round(r.se, -1)
    (108.1, 40.0)
    """
    count, workers = whole_number(n_resamples, "n_resamples", least=2), Workers(n_jobs, progress)
    scheme, data, statistic = prepare(data, statistic, scheme, vectorized)
    experiment = Experiment(scheme, data, statistic, count, new_seed(rng), workers, se)
    if centre is not None:
        centre = one_for_each(
            centre, "centre", labels_of(statistic, data, len(experiment.estimate))
        )
    # Given a formula, work it out now, so that the bootstrap-t need not call the function again.
    result = result_of(experiment.run(centre, with_se=callable(se) and not statistic.built_in))
    warn_once(result.diagnostics, stacklevel=2)
    return result


def result_of(experiment: Experiment) -> Result:
    """Diagnose an experiment that has been run, and wrap it for the user."""
    statistic, data, values = experiment.statistic, experiment.data, experiment.values
    with np.errstate(all="ignore"):
        findings = Findings(experiment)
        notes: list[Any] = [(j, d) for j in range(len(values)) for d in findings.of_component(j)]
        notes += [(None, d) for d in of_experiment(experiment)]
    return Result(
        name=statistic.name,
        labels=labels_of(statistic, data, len(values)),
        n_failed=experiment.count - values.shape[1],
        _title=f"Bootstrap: {experiment.count:,} resamples by {experiment.scheme!r}",
        _values=values,
        _centre=experiment.centre,
        _notes=tuple(notes),
        _index=getattr(statistic, "index", None),
        _experiment=experiment,
    )


def resamples(data: Any, count: int, *, scheme: Scheme | None = None, rng: Any = None) -> list[Any]:
    """Draw resamples to look at.

    They are the first ones that `bootstrap` hands to a function of your own for the same `rng`.
    The built-in statistics often take a shortcut, which matches them only in distribution.

    Parameters
    ----------
    data, scheme, rng
        As for `bootstrap`.
    count : int
        How many.

    Returns
    -------
    list
        Each resample has the form of `data`, with a fresh index.

    Examples
    --------
    >>> import bootlab as bl
    >>> [len(resample) for resample in bl.resamples([5, 2, 2, 9, 7], 3, rng=0)]
    [5, 5, 5]
    """
    scheme, data, count = _ready(data, count, scheme)
    batch = scheme.batch_size(data)
    with np.errstate(all="ignore"):
        loop = Loop(scheme.sampler(data), np.asarray, new_seed(rng), batch, batch)
        return [
            dressed(data, dataset)
            for some in loop.datasets(0, count)
            for dataset in zip(*some, strict=True)
        ]


def resample_blocks(data: Any, count: int, *, scheme: Scheme, rng: Any = None) -> "pd.DataFrame":
    """List the blocks that make up the resamples of `resamples`, for the same arguments.

    Parameters
    ----------
    data, count, rng
        As for `resamples`.
    scheme : Scheme
        A block scheme.

    Returns
    -------
    DataFrame
        One row for each block, in order: its ``resample``, the row where it ``start``s and its
        ``length``. A block that passes the last row wraps round to the first.

    Examples
    --------
    >>> import bootlab as bl
    >>> bl.resample_blocks(range(10), 1, scheme=bl.CircularBlock(4), rng=0)["length"].tolist()
    [4, 4, 2]
    """
    import pandas as pd

    scheme, data, count = _ready(data, count, scheme)
    if not isinstance(scheme, BlockScheme):
        raise TypeError(f"{scheme!r} draws no blocks. Use a scheme such as bl.CircularBlock().")
    seed, batch, found = new_seed(rng), scheme.batch_size(data), []
    for first in range(0, count, batch):
        starts, lengths = scheme.blocks(len(data[0]), stream(seed, first // batch), batch)
        used = np.nonzero(lengths[: count - first])
        found.append(np.column_stack([first + used[0], starts[used], lengths[used]]))
    return pd.DataFrame(np.concatenate(found), columns=["resample", "start", "length"])


class _NoStatistic(Statistic):
    """Stands in where resamples are drawn for their own sake."""

    built_in = False

    def bind(self, data: Data) -> tuple[Statistic, Data]:
        return self, data


def _ready(data: Any, count: int, scheme: Scheme | None) -> tuple[Scheme, Data, int]:
    count = whole_number(count, "count", most=1_000_000)
    scheme, data, _ = prepare(data, _NoStatistic(), as_scheme(scheme))
    if count * sum(sample.values.size for sample in data) > MAX_RESULTS:
        raise ValueError(f"{count:,} resamples would be above the limit of {MAX_RESULTS:,} values.")
    return scheme, data, count
