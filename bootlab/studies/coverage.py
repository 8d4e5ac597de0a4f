"""How often an interval method really covers the truth, found by Monte Carlo."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ..engine.experiment import Experiment, prepare
from ..engine.failures import MOST_FAILURES
from ..engine.loop import Loop, even_batches, new_seed, stream
from ..engine.workers import ALONE, Workers
from ..populations import check_population, datasets_from, stack
from ..problems import Refusal, confidence_level, whole_number
from ..result.auto import find_limits
from ..result.limits import Request
from ..result.measures import count_known
from ..samples import Array, as_data, numeric_sample
from ..schemes import IID, Independent, MOutOfN, Paired, Scheme, as_scheme
from ..stats import as_statistic
from ..stats.wrappers import SideBySide
from .bootstrap import as_vector, labels_of

if TYPE_CHECKING:
    import pandas as pd

GROUP = 50
"""At most this many data sets share their resampled row numbers."""


@dataclass(frozen=True)
class Study:
    """Everything that is done to each simulated data set."""

    statistic: Any
    scheme: Scheme
    methods: dict[str, Any]  # A Request, or the user's own function.
    count: int
    components: int
    se: Any
    vectorized: bool
    together: bool

    def measure(self, datasets: Any, seeds: Array) -> Array:
        """Give (methods x (low, high) x components, data sets), with NaN for a refusal."""
        if self.together:
            try:
                return self._together(stack(datasets), int(seeds[0]))
            except ValueError:  # Some data set is unlike the rest: let each speak for itself.
                pass
        pairs = zip(datasets, seeds.tolist(), strict=True)
        return np.column_stack([self._alone(dataset, seed) for dataset, seed in pairs])

    def _together(self, batch: tuple[Array, ...], seed: int) -> Array:
        if not all(x.dtype == float and np.isfinite(x).all() for x in batch):
            raise ValueError("The data sets do not stack.")
        data = tuple(numeric_sample(np.ascontiguousarray(np.moveaxis(x, 0, -1))) for x in batch)
        experiment = Experiment(
            self.scheme,
            data,
            SideBySide(self.statistic, len(batch[0])),
            self.count,
            seed,
            ALONE,
            self.se,
        ).run(keep_failures=True)
        limits = np.array([self._limits(experiment, method) for method in self.methods.values()])
        limits[..., count_known(experiment.sorted) < (1 - MOST_FAILURES) * self.count] = np.nan
        return limits.reshape(-1, len(batch[0]))

    def _alone(self, dataset: Any, seed: int) -> Array:
        experiment = None
        if any(isinstance(method, Request) for method in self.methods.values()):
            try:
                bound = prepare(dataset, self.statistic, self.scheme, self.vectorized)
                experiment = Experiment(*bound, self.count, seed, ALONE, self.se).run()
            except Refusal:
                pass
        limits = np.full((len(self.methods), 2, self.components), np.nan)
        for i, method in enumerate(self.methods.values()):
            if not isinstance(method, Request):
                try:
                    limits[i] = np.reshape(tuple(method(dataset, stream(seed, 2**32))), (2, -1))
                except Refusal:
                    continue
            elif experiment is not None:
                limits[i] = self._limits(experiment, method)
        return limits.ravel()

    def _limits(self, experiment: Experiment, request: Request) -> Array:
        try:
            limits = find_limits(experiment, request)
        except Refusal:
            return np.full((2, len(experiment.estimate)), np.nan)
        return np.where(limits.refused, np.nan, [limits.low, limits.high])


def _simulate(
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
) -> tuple[list[Any], Array, Array, Array]:
    """Return the names of the rows, their limits (2, rows, data sets), truths and groups."""
    n, seed = check_population(population, n), new_seed(rng)
    total = whole_number(n_datasets, "n_datasets", least=2)
    count = whole_number(n_resamples, "n_resamples", least=2)
    statistic, scheme = as_statistic(statistic, vectorized), as_scheme(scheme)
    methods = _as_methods(methods, confidence_level(level), count)

    # One data set shows what is coming, and brings any mistake in the call to light at once.
    example = datasets_from(population, n, stream(seed, 0), 1)[0]
    given = as_data(example, statistic.name if statistic.built_in else "")
    with np.errstate(all="ignore"):
        bound, data = statistic.bind(given)
        components = len(bound.of(data))
    labels = list(labels_of(bound, data, components) or [None])
    chosen = list(range(components)) if component is None else [position_of(component, labels)]
    truths = as_vector(truth, "truth", len(chosen))

    values_each = sum(sample.values.size for sample in data)
    together = (
        type(scheme) in (IID, Paired, Independent, MOutOfN)
        and bound is statistic
        and statistic.built_in
        and not callable(se)
        and [s.values.shape for s in given] == [s.values.shape for s in data]
        and all(isinstance(method, Request) for method in methods.values())
    )
    if together:
        scheme.bind(given, statistic)
    study = Study(statistic, scheme, methods, count, components, se, vectorized, together)
    room = min(2**17 // values_each, 2**19 // (count * components))
    group = even_batches(total, min(GROUP, math.ceil(total / 5), room) if together else 4)

    def draw(rng: np.random.Generator, size: int) -> tuple[Any, Array]:
        return datasets_from(population, n, rng, size), rng.integers(2**62, size=size)

    threads = together and hasattr(population, "rvs")
    found = Loop(draw, study.measure, seed, group, group).run(
        total, Workers(n_jobs, progress), threads * count * 8
    )
    limits = found.reshape(len(methods), 2, components, total)[:, :, chosen]
    names = [(name, labels[j]) if len(chosen) > 1 else name for name in methods for j in chosen]
    limits = limits.swapaxes(0, 1).reshape(2, len(names), total)
    return (
        names,
        limits,
        np.tile(truths, len(methods)),
        np.arange(total) // (group if together else 1),
    )


def _as_methods(methods: Any, level: float, count: int) -> dict[str, Any]:
    if not isinstance(methods, Mapping):
        methods = [methods] if isinstance(methods, str) or callable(methods) else methods
        methods = {getattr(method, "__name__", str(method)): method for method in methods}
    if not methods:
        raise ValueError("methods is empty. Name at least one, as in methods=['auto'].")
    checked = {}
    for name, method in methods.items():
        if not callable(method):
            options = dict(method) if isinstance(method, Mapping) else {"method": method}
            method = Request(**{"level": level, **options})
            method.require_resamples(count)
        checked[name] = method
    return checked


def position_of(component: Any, labels: list[Any]) -> int:
    if component in labels:
        return labels.index(component)
    if isinstance(component, int) and -len(labels) <= component < len(labels):
        return component % len(labels)
    raise ValueError(f"There is no component {component!r}, only {labels}.")


def coverage(
    population: Any, statistic: Any, *, truth: Any, n: Any, **options: Any
) -> "pd.DataFrame":
    """Measure how often interval methods cover the truth, on data sets from a known population.

    Parameters
    ----------
    population, statistic, n
        As for `monte_carlo`.
    truth : float or sequence
        The true parameter: one number for each component, or for the chosen `component`.
    methods : sequence or dict, default ("auto",)
        Names of methods. In a dict, each value is a name, a dict of arguments for
        `Result.interval`, or any function ``f(data, rng)`` that returns (low, high).
    scheme : Scheme, default IID()
    level : float, default 0.95
    n_datasets : int, default 1000
    n_resamples : int, default 999
    component : int or label, optional
        Study only this component of a vector statistic.
    rng, se, vectorized, n_jobs, progress
        As for `bootstrap`. The data sets depend only on `rng`, the population and the sizes.

    Returns
    -------
    DataFrame
        Indexed by method, or by (method, component). ``coverage``, ``miss_low`` (the truth is
        below the low limit), ``miss_high`` (it is above the high limit) and ``refused`` are shares
        that add up to 1. ``median_width`` leaves the refusals out. ``mc_se`` is the Monte-Carlo
        error of the coverage. `bootlab.plots.coverage` draws the table.

    Notes
    -----
    For speed, groups of up to 50 data sets may share their resampled row numbers. Each interval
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
    import pandas as pd

    names, (low, high), truths, groups = _simulate(
        population, statistic, truth=truth, n=n, **options
    )
    truths, refused = truths[:, np.newaxis], np.isnan(low) | np.isnan(high)
    slack = 1e-12 * np.abs(truths)  # A limit that equals the truth but for rounding covers it.
    below, above = (truths < low - slack) & ~refused, (truths > high + slack) & ~refused
    covers = ~(below | above | refused)
    share, total = covers.mean(axis=1), covers.shape[1]
    surplus = np.array([np.bincount(groups, row) for row in covers - share[:, np.newaxis]])
    between = (surplus**2).sum(axis=1) / total**2 * surplus.shape[1] / (surplus.shape[1] - 1)
    widths = [(b - a)[~none] for a, b, none in zip(low, high, refused, strict=True)]
    columns = {
        "coverage": share,
        "miss_low": below.mean(axis=1),
        "miss_high": above.mean(axis=1),
        "refused": refused.mean(axis=1),
        "median_width": [np.median(width) if width.size else np.nan for width in widths],
        "mc_se": np.sqrt(np.maximum(between, share * (1 - share) / total)),
    }
    index = pd.Index(names)
    table = pd.DataFrame(columns, index.set_names(["method", "component"][: index.nlevels]))
    table.attrs["level"] = options.get("level", 0.95)
    return table


def repeated_intervals(
    population: Any, statistic: Any, *, truth: Any, n: Any, **options: Any
) -> "pd.DataFrame":
    """List the intervals that `coverage` counts, for the same arguments.

    Returns
    -------
    DataFrame
        One row for each method and data set, with columns ``method``, ``dataset``, ``low``,
        ``high`` and ``covers``. A refusal has NaN limits.

    Examples
    --------
    >>> import numpy as np, scipy.stats, bootlab as bl
    >>> bl.repeated_intervals(scipy.stats.norm(), np.mean, truth=0, n=10, n_datasets=100, rng=0).shape
    (100, 5)
    """
    import pandas as pd

    names, (low, high), truths, _ = _simulate(population, statistic, truth=truth, n=n, **options)
    truths, total = truths[:, np.newaxis], low.shape[1]
    slack = 1e-12 * np.abs(truths)
    return pd.DataFrame(
        {
            "method": [name for name in names for _ in range(total)],
            "dataset": np.tile(np.arange(total), len(names)),
            "low": low.ravel(),
            "high": high.ravel(),
            "covers": ((low - slack <= truths) & (truths <= high + slack)).ravel(),
        }
    )
