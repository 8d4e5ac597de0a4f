"""What the rest of the library may ask of a statistic."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..inputs import as_data
from ..row_labels import require_same_rows, require_time_order
from ..samples import Array, Data, as_batch, common_length, numeric_sample


class Moments(NamedTuple):
    """A statistic written as a function of averages.

    Each of the `columns` has one entry for each row of the data, and the statistic is
    ``combine(averages of the columns, number of rows)``, a list of its components. A resample
    only changes the weights in those averages, which makes resampling and the jackknife cheap.
    """

    columns: list[Array]
    combine: Callable[[Any, Any], list[Array]]


class Shortcut(NamedTuple):
    """A way to draw replicates without building the resamples, exact in distribution.

    ``draw(rng, size)`` returns (components, size), and handles about `cost` values for each.
    """

    draw: Callable[[np.random.Generator, int], Array]
    cost: int


class Statistic:
    """A statistic that can be called on one data set, and knows some things about itself.

    A subclass defines `batch` or `moments`. Their arguments hold the observations along the last
    axis, with any axes in front of it; results hold the components along a new first axis.
    """

    name = "statistic"
    arguments: tuple[str, ...] = ("x",)
    built_in = True
    threads = True  # Safe, and worth it, to compute in several threads.
    batched = True  # `batch` is quick, rather than a Python call for each data set.
    vector = False
    needs_pairs = False  # Its samples are columns of the same rows.
    uses_order = False  # Shuffling the rows changes it.
    smooth = True  # The jackknife gives its standard error.
    q: float | None = None  # Which quantile it is, if it is one.
    extreme = False
    location = False  # It is an average of the values in its sample.
    regression = False  # Its components are a model's coefficients.
    datasets = 1  # How many data sets it measures side by side.
    additive = False  # It grows in proportion to the number of rows.
    bounds = (-np.inf, np.inf)
    transform: str | None = None  # The scale on which its variance is steadiest.

    def __call__(self, *samples: Any) -> Any:
        """Compute the statistic of one data set."""
        data = as_data(samples, self.name, least=1)
        if self.needs_pairs:
            require_same_rows(data)
        if self.uses_order:
            require_time_order(data)
        statistic, data = self.bind(data)
        with np.errstate(all="ignore"):
            value = statistic.of(data)
        return value if statistic.vector else float(value[0])

    def __repr__(self) -> str:
        return f"bl.stats.{self.name}"

    def adopt_facts(self, other: "Statistic") -> None:
        """Take over what `other` knows about the quantity that it measures."""
        facts = "name vector needs_pairs uses_order smooth extreme additive bounds transform q"
        for fact in [*facts.split(), "regression"]:
            setattr(self, fact, getattr(other, fact))

    def bind(self, data: Data) -> tuple["Statistic", Data]:
        """Check that the data suit the statistic; return both, ready to work together."""
        wanted = len(self.arguments)
        if wanted == 2 and len(data) == 1 and len(data[0].columns) == 2:
            table = data[0]
            data = tuple(numeric_sample(table.values[:, j], table.names[j : j + 1]) for j in (0, 1))
        if len(data) != wanted or any(len(sample.columns) != 1 for sample in data):
            shapes = ", ".join(str(sample.values.shape) for sample in data)
            raise TypeError(
                f"{self.name} takes {wanted} sample(s) of one column each, as "
                f"{self.name}({', '.join(self.arguments)}), but got {len(data)}, shaped {shapes}. "
                "The statistic must take one argument for each sample: for (x, y), use "
                "bl.stats.mean_difference, bl.stats.correlation or a function f(x, y)."
            )
        if self.needs_pairs:
            common_length(data, self.name)
        return self, tuple(numeric_sample(s.values.reshape(-1), s.names, s.dress) for s in data)

    def of(self, data: Data) -> Array:
        """Compute the components for data that it is bound to."""
        return self.batch(*(array.copy() for array in as_batch(data)))[:, 0]

    def labels(self, data: Data) -> tuple[Any, ...] | None:
        """Name the components of a vector statistic."""
        return None

    def batch(self, *x: Array) -> Array:
        """Compute the statistic of many data sets at once."""
        moments = self.moments(*x)
        if moments is None:
            raise NotImplementedError
        means = [average(column) for column in moments.columns]
        return np.array(moments.combine(means, moments.columns[0].shape[-1]))[..., 0]

    def moments(self, *x: Array) -> Moments | None:
        """Write the statistic as a function of averages, if it is one."""
        return None

    def moments_with_se(self, *x: Array) -> Moments | None:
        """Do the same for the statistic followed by its jackknife standard error."""
        return None

    def leave_one_out(self, *x: Array, sample: int | None = None) -> Array | None:
        """Delete each row in turn, from every sample or from one, in O(n) time if possible."""
        moments = self.moments(*x)
        if moments is None:
            return None
        n = moments.columns[sample or 0].shape[-1]
        means = [
            (n * average(column) - column) / (n - 1) if sample in (None, j) else average(column)
            for j, column in enumerate(moments.columns)
        ]
        return np.array(moments.combine(means, n - 1))

    def classical_se(self, *x: Array) -> Array | None:
        """Give a regression's textbook standard errors, for independent noise of one variance."""
        return None

    def iid_shortcut(self, *x: Array, m: int) -> Shortcut | None:
        """Draw the statistic of m rows taken with replacement, by a trick of its own."""
        return None

    def near_pole(self, *x: Array) -> Any:
        """Tell whether the parameter might well be infinite, as a ratio's can be."""
        return False

    def of_population(self, population: Any, n: int) -> float | None:
        """Give the parameter that the statistic estimates, if `population` has a formula for it."""
        return None


def average(x: Array) -> Array:
    """Average over the last axis and keep it; quicker than `mean` when that axis is short."""
    return np.einsum("...i->...", x)[..., np.newaxis] / x.shape[-1]


def dot(x: Array, y: Array) -> Array:
    """Sum x * y over the last axis and keep it."""
    return np.einsum("...i,...i->...", x, y)[..., np.newaxis]


def typical(x: Array) -> Array:
    """Pick a value from among the data. Subtracting it keeps the digits of, say, 1e9 + x."""
    first = np.sort(x[..., :5], axis=-1)
    return first[..., first.shape[-1] // 2, np.newaxis]
