"""Intervals for many simulated data sets: the work behind a coverage study."""

import copy
import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..engine.experiment import Experiment, prepare
from ..engine.failures import MOST_FAILURES
from ..engine.loop import Loop, even_batches, new_seed, stream
from ..engine.workers import ALONE, Workers
from ..inputs import as_data
from ..populations import check_population, datasets_from, stack
from ..problems import Refusal, confidence_level, whole_number
from ..result.auto import find_limits
from ..result.components import labels_of, one_for_each, position_of
from ..result.measures import count_known
from ..result.request import Request
from ..samples import Array, Batch, numeric_sample
from ..schemes import IID, Independent, MOutOfN, Paired, Scheme, as_scheme
from ..stats import as_statistic
from ..stats.wrappers import SideBySide

GROUP = 100
"""At most this many data sets share their resampled row numbers."""


class Outcome(NamedTuple):
    """The limits, (rows of the table, data sets), with NaN for a refusal, and how they fared."""

    names: list[Any]
    low: Array
    high: Array
    truth_below: Array
    truth_above: Array
    group: Array  # Data sets in different groups are independent.

    @property
    def refused(self) -> Array:
        return np.isnan(self.low) | np.isnan(self.high)

    @property
    def covers(self) -> Array:
        return ~(self.truth_below | self.truth_above | self.refused)


@dataclass(frozen=True)
class Analysis:
    """Everything that is done to each simulated data set."""

    statistic: Any
    scheme: Scheme
    methods: list[Any]  # Each a Request, or the user's own function.
    count: int
    components: int
    se: Any
    vectorized: bool
    together: bool

    def measure(self, datasets: Any, seeds: Array) -> Array:
        """Give (methods x (low, high) x components, data sets)."""
        if not self.together:
            return np.column_stack(list(map(self._alone, datasets, seeds.tolist())))
        step = even_batches(len(seeds), 2**18 // (self.count * self.components))
        parts = (slice(i, i + step) for i in range(0, len(seeds), step))
        return np.hstack([self._some(datasets[part], seeds[part]) for part in parts])

    def _some(self, datasets: Any, seeds: Array) -> Array:
        try:
            return self._side_by_side(stack(datasets), int(seeds[0]))
        except ValueError:  # Some data set is unlike the rest: let each speak for itself.
            return np.column_stack(list(map(self._alone, datasets, seeds.tolist())))

    def _side_by_side(self, batch: Batch, seed: int) -> Array:
        if not all(x.dtype == float and np.isfinite(x).all() for x in batch):
            raise ValueError("The data sets do not stack.")
        data = tuple(numeric_sample(np.ascontiguousarray(np.moveaxis(x, 0, -1))) for x in batch)
        statistic = SideBySide(self.statistic, len(batch[0]))
        experiment = Experiment(self.scheme, data, statistic, self.count, seed, ALONE, self.se)
        experiment.run(keep_failures=True)
        limits = np.array([self._limits(experiment, method) for method in self.methods])
        limits[..., count_known(experiment.sorted) < (1 - MOST_FAILURES) * self.count] = np.nan
        return limits.reshape(-1, len(batch[0]))

    def _alone(self, dataset: Any, seed: int) -> Array:
        limits, experiment = np.full((len(self.methods), 2, self.components), np.nan), None
        for i, method in enumerate(self.methods):
            try:
                if not isinstance(method, Request):
                    found = method(copy.deepcopy(dataset), stream(seed, 2**32))
                    limits[i] = np.reshape(tuple(found), (2, -1))
                    continue
                if experiment is None:
                    bound = prepare(dataset, self.statistic, self.scheme, self.vectorized)
                    experiment = Experiment(*bound, self.count, seed, ALONE, self.se).run()
                limits[i] = self._limits(experiment, method)
            except Refusal:
                continue
        return limits.ravel()

    def _limits(self, experiment: Experiment, request: Request) -> Array:
        try:
            limits = find_limits(experiment, request)
        except Refusal:
            return np.full((2, len(experiment.estimate)), np.nan)
        return np.where(limits.refused, np.nan, [limits.low, limits.high])


def simulate(call: Any) -> Outcome:
    """Run the study. `call` has the arguments of `coverage` as its attributes."""
    population, seed = call.population, new_seed(call.rng)
    n = check_population(population, call.n)
    total = whole_number(call.n_datasets, "n_datasets", least=2)
    count = whole_number(call.n_resamples, "n_resamples", least=2)
    statistic, scheme = as_statistic(call.statistic, call.vectorized), as_scheme(call.scheme)
    names, methods = _checked(call.methods, confidence_level(call.level), count)

    # One data set shows what is coming, and brings any mistake in the call to light at once.
    example = datasets_from(population, n, stream(seed, 0), 1)[0]
    given = as_data(example, statistic.name if statistic.built_in else "")
    with np.errstate(all="ignore"):
        bound, data = statistic.bind(given)
        size = len(bound.of(data))
    labels = labels_of(bound, data, size) or (bound.name,)
    chosen = range(size) if call.component is None else [position_of(call.component, labels)]
    truth = one_for_each(call.truth, "truth", [labels[j] for j in chosen])

    together = (
        type(scheme) in (IID, Paired, Independent, MOutOfN)
        and bound is statistic
        and statistic.built_in
        and not callable(call.se)
        and [s.values.shape for s in given] == [s.values.shape for s in data]
        and all(isinstance(method, Request) for method in methods)
    )
    if together:
        scheme.bind(given, statistic)
    analysis = Analysis(statistic, scheme, methods, count, size, call.se, call.vectorized, together)
    values_each = sum(sample.values.size for sample in given)
    batch = even_batches(total, min(GROUP, math.ceil(total / 2), 2**20 // values_each))

    def draw(rng: np.random.Generator, size: int) -> tuple[Any, Array]:
        return datasets_from(population, n, rng, size), rng.integers(2**62, size=size)

    loop = Loop(draw, analysis.measure, seed, batch, batch if together else 1)
    work = count * max(8, values_each // 16) * (together and hasattr(population, "rvs"))
    found = loop.run(total, Workers(call.n_jobs, call.progress), work)

    limits = found.reshape(len(methods), 2, size, total)[:, :, list(chosen)]
    low, high = limits.swapaxes(0, 1).reshape(2, -1, total)
    truth = np.tile(truth, len(methods))[:, np.newaxis]
    slack = 1e-12 * np.abs(truth)  # A limit that equals the truth but for rounding covers it.
    return Outcome(
        [(name, labels[j]) if len(chosen) > 1 else name for name in names for j in chosen],
        low,
        high,
        (truth < low - slack) & ~np.isnan(high),
        (truth > high + slack) & ~np.isnan(low),
        np.arange(total) // (batch if together else 1),
    )


def _checked(methods: Any, level: float, count: int) -> tuple[list[Any], list[Any]]:
    """Return the methods' names, made distinct, and each as a Request or a function."""
    if isinstance(methods, Mapping):
        names, methods = list(methods), list(methods.values())
    else:
        methods = [methods] if isinstance(methods, str) or callable(methods) else list(methods)
        words = [getattr(method, "__name__", str(method)) for method in methods]
        names = [f"{w} {i + 1}" if words.count(w) > 1 else w for i, w in enumerate(words)]
    if not methods:
        raise ValueError("methods is empty. Name at least one, as in methods=['auto'].")
    for i, method in enumerate(methods):
        if not callable(method):
            options = method if isinstance(method, Mapping) else {"method": method}
            methods[i] = Request(**{"level": level, **options})
            methods[i].require_resamples(count)
    return names, methods
