"""How often an interval method really covers the truth, found by Monte Carlo."""

import inspect
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import numpy as np

from ..schemes import Scheme
from .many_intervals import simulate

if TYPE_CHECKING:
    import pandas as pd


def coverage(
    population: Any,
    statistic: Any,
    *,
    truth: Any,
    n: Any,
    methods: Any = ("auto",),
    scheme: Scheme | None = None,
    level: float = 0.95,
    n_datasets: int = 1000,
    n_resamples: int = 999,
    component: Any = None,
    rng: Any = None,
    se: Any = None,
    vectorized: bool = False,
    n_jobs: int | None = None,
    progress: bool = True,
) -> "pd.DataFrame":
    """Measure how often interval methods cover the truth, on data sets from a known population.

    Parameters
    ----------
    population, statistic, n
        As for `monte_carlo`.
    truth : float or sequence
        The true parameter: one number for each component, or for the chosen `component`.
    methods : sequence or dict
        Names of methods. In a dict, each value is a name, a dict of arguments for
        `Result.interval`, or any function ``f(data, rng)`` that returns (low, high).
    scheme : Scheme, optional
        The default is `IID`.
    level : float
    n_datasets, n_resamples : int
        K data sets, with B resamples of each.
    component : int or label, optional
        Study only this component of a vector statistic.
    rng, se, vectorized, n_jobs, progress
        As for `bootstrap`. The data sets depend only on `rng`, the population, `n` and K.

    Returns
    -------
    DataFrame
        Indexed by method, or by (method, component). ``coverage``, ``miss_low`` (the truth is
        below the low limit), ``miss_high`` (it is above the high limit) and ``refused`` are shares
        that add up to 1. ``median_width`` leaves the refusals out. ``mc_se`` is the Monte-Carlo
        error of the coverage. `bootlab.plots.coverage` draws the table.

    Notes
    -----
    For speed, groups of up to 100 data sets may share their resampled row numbers. Each interval
    is still exactly a bootstrap interval, but those in a group are slightly dependent, so
    ``mc_se`` is the larger of the binomial error and the error measured between groups.

    Examples
    --------
    >>> import numpy as np, scipy.stats, bootlab as bl
    >>> table = bl.coverage(
    ...     scipy.stats.expon(), np.mean, truth=1, n=15, methods=["basic", "auto"], rng=0
    ... )
    >>> bool(table.coverage["basic"] < 0.9 < table.coverage["auto"])
    True
    """
    outcome = simulate(SimpleNamespace(**locals()))
    import pandas as pd

    covers, refused = outcome.covers, outcome.refused
    share, total = covers.mean(axis=1), covers.shape[1]
    surplus = np.array([np.bincount(outcome.group, row) for row in covers - share[:, np.newaxis]])
    groups = surplus.shape[1]
    between = (surplus**2).sum(axis=1) / total**2 * groups / (groups - 1)
    with np.errstate(all="ignore"):
        widths = [row[~none] for row, none in zip(outcome.high - outcome.low, refused, strict=True)]
    columns = {
        "coverage": share,
        "miss_low": outcome.truth_below.mean(axis=1),
        "miss_high": outcome.truth_above.mean(axis=1),
        "refused": refused.mean(axis=1),
        "median_width": [np.median(width) if width.size else np.nan for width in widths],
        "mc_se": np.sqrt(np.maximum(between, share * (1 - share) / total)),
    }
    index = pd.Index(outcome.names)
    table = pd.DataFrame(columns, index.set_names(["method", "component"][: index.nlevels]))
    table.attrs["level"] = level
    return table


def repeated_intervals(population: Any, statistic: Any, **options: Any) -> "pd.DataFrame":
    """List the intervals that `coverage` counts.

    Parameters
    ----------
    population, statistic, **options
        As for `coverage`.

    Returns
    -------
    DataFrame
        One row for each method and data set, with columns ``method``, ``dataset``, ``low``,
        ``high`` and ``covers``. A refusal has NaN limits.

    Examples
    --------
    >>> import numpy as np, scipy.stats, bootlab as bl
    >>> options = {"truth": 0, "n": 10, "n_datasets": 100, "rng": 0}
    >>> bl.repeated_intervals(scipy.stats.norm(), np.mean, **options).shape
    (100, 5)
    """
    import pandas as pd

    call = inspect.signature(coverage).bind(population, statistic, **options)
    call.apply_defaults()
    outcome = simulate(SimpleNamespace(**call.arguments))
    rows, total = outcome.low.shape
    return pd.DataFrame(
        {
            "method": [name for name in outcome.names for _ in range(total)],
            "dataset": np.tile(np.arange(total), rows),
            "low": outcome.low.ravel(),
            "high": outcome.high.ravel(),
            "covers": outcome.covers.ravel(),
        }
    )
