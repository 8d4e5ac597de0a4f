"""The two tables of the paper on the truncated geometric bootstrap, for any series."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ..problems import BootstrapWarning, real_number
from ..result import Diagnostic, Result
from ..result.result import warn_once
from ..schemes import Scheme, TruncatedGeometric
from .bootstrap import bootstrap

if TYPE_CHECKING:
    import pandas as pd


def _mean_length(b: float) -> Scheme:
    if real_number(b, "A block size") < 1:
        raise ValueError(f"A block size must be at least 1, not {b}.")
    return TruncatedGeometric(p=1 / b)


def _grid(
    series: Any, statistic: Any, counts: Any, sizes: Any, scheme: Any, rng: Any
) -> Iterator[tuple[int, Any, Result]]:
    """Run a separate bootstrap for each cell, as the paper does."""
    if isinstance(scheme, Scheme) or not callable(scheme):
        raise TypeError("scheme must make a scheme from a block size, as bl.CircularBlock does.")
    if not (np.size(counts) and np.size(sizes)):
        raise ValueError("n_resamples and block_sizes must each hold at least one number.")
    rng = np.random.default_rng(rng)
    notes: dict[str, Diagnostic] = {}
    for count in np.ravel(counts).tolist():
        for size in np.ravel(sizes).tolist():
            with warnings.catch_warnings(action="ignore", category=BootstrapWarning):
                options = {"scheme": scheme(size), "n_resamples": count, "rng": rng}
                result = bootstrap(series, statistic, **options)
            notes |= {note.title: note for note in result.diagnostics if note.serious}
            if result.labels is not None:
                raise ValueError("These tables are for a statistic that is a single number.")
            yield count, size, result
    warn_once(notes.values(), stacklevel=3)


def precision_table(
    series: Any,
    statistic: Any = np.mean,
    *,
    n_resamples: Sequence[int] = (50, 100, 250, 500, 1000),
    block_sizes: Sequence[float] = (1, 2, 3, 4),
    scheme: Callable[[Any], Scheme] = _mean_length,
    rng: Any = None,
) -> "pd.DataFrame":
    """Tabulate the measures of precision over resample counts and block sizes: the paper's Table 1.

    Parameters
    ----------
    series, statistic, rng
        As for `bootstrap`.
    n_resamples, block_sizes : sequence of numbers
        The values of B and of b.
    scheme : callable
        Makes the scheme for a block size. By default b is the mean length,
        ``TruncatedGeometric(p=1 / b)``. To read b as the truncation point, pass
        ``lambda b: bl.TruncatedGeometric(p, max_length=b)``.

    Returns
    -------
    DataFrame
        Indexed by (B, b), with the paper's columns ``mean``, ``se``, ``cv``, ``bias``,
        ``bias_ratio`` and ``rmse``, and ``se_mc_error``, the Monte-Carlo error of ``se``.

    Examples
    --------
    >>> import bootlab as bl
    >>> bl.precision_table(bl.datasets.load("lh")["level"], rng=0).shape
    (20, 7)
    """
    import pandas as pd

    names, rows = ["mean", "se", "cv", "bias", "bias_ratio", "rmse"], []
    for count, size, result in _grid(series, statistic, n_resamples, block_sizes, scheme, rng):
        figures = result._summary()
        rows.append([count, size, *(figures[name][0][0] for name in names), figures["se"][1][0]])
    return pd.DataFrame(rows, columns=["B", "b", *names, "se_mc_error"]).set_index(["B", "b"])


def interval_table(
    series: Any,
    statistic: Any = np.mean,
    *,
    n_resamples: Sequence[int] = (500, 1000),
    block_sizes: Sequence[float] = (1, 2, 3, 4),
    scheme: Callable[[Any], Scheme] = _mean_length,
    methods: Sequence[str] = ("normal", "studentized"),
    level: float = 0.95,
    rng: Any = None,
) -> "pd.DataFrame":
    """Tabulate intervals over resample counts and block sizes: the paper's Table 2.

    Parameters
    ----------
    series, statistic, n_resamples, block_sizes, scheme, rng
        As for `precision_table`.
    methods : sequence of str
        The paper's "standard" interval is "normal", and its "bootstrap-t" is "studentized".
    level : float

    Returns
    -------
    DataFrame
        Indexed by (b, method), with columns (B, "low") and (B, "high").

    Examples
    --------
    >>> import bootlab as bl
    >>> bl.interval_table(bl.datasets.load("lh")["level"], rng=0).shape
    (8, 4)
    """
    import pandas as pd

    columns: dict[tuple[int, str], dict[tuple[Any, str], float]] = {}
    for count, size, result in _grid(series, statistic, n_resamples, block_sizes, scheme, rng):
        for method in [methods] if isinstance(methods, str) else methods:
            for end, limit in zip(("low", "high"), result.interval(method, level), strict=True):
                columns.setdefault((count, end), {})[size, method] = limit
    return pd.DataFrame(columns).rename_axis(index=["b", "method"], columns=["B", "limit"])
