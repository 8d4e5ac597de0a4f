"""A scheme is a way to draw data sets like the observed one. Here is what one can say."""

from collections.abc import Callable
from typing import Any, ClassVar, Self

import numpy as np

from ..draws import BATCH_VALUES, Sums
from ..populations import Draw, stack
from ..problems import Refusal
from ..row_labels import require_same_rows, require_time_order
from ..samples import Array, Batch, Data, common_length, dressed, undressed
from ..stats.base import Moments, Shortcut, Statistic, dot, typical


class Scheme:
    """A way to draw resamples. Subclass it and write `resample` to make one of your own.

    The other methods have defaults that suit independent rows drawn around the estimate.

    Examples
    --------
    For data whose population is symmetric about its mean:

    >>> import numpy as np, bootlab as bl
    >>> class Reflected(bl.Scheme):
    ...     def resample(self, x, rng):
    ...         signs = rng.choice([-1, 1], size=len(x))
    ...         return x.mean() + signs * rng.choice(x - x.mean(), size=len(x))
    >>> r = bl.bootstrap([5, 2, 2, 9, 7], np.mean, scheme=Reflected(), n_resamples=999, rng=0)
    >>> round(r.se, 1)
    1.2
    """

    needs_numbers: ClassVar[bool] = False  # It makes new values, rather than picking rows.
    separate: ClassVar[bool] = False  # Its samples are unrelated, not columns of the same rows.
    serial: ClassVar[bool] = False  # It keeps the dependence between neighbouring rows.
    shuffles: ClassVar[bool] = False  # It draws observed units independently, all n of them.
    rescales: ClassVar[bool] = False  # Its resamples are smaller than the sample.
    equal_noise: ClassVar[bool] = False  # It adds independent noise of one variance to a fit.
    repairs_extremes: ClassVar[bool] = False
    threads: ClassVar[bool] = False  # It runs none of the user's code.

    def __init_subclass__(cls) -> None:
        """Keep the ready-made fast paths from passing over what a user's subclass defines."""
        if not cls.__module__.startswith("bootlab."):
            plain = ["threads", "shortcut"] + ["sampler"] * ("resample" in vars(cls))
            for name in set(plain) - set(vars(cls)):
                setattr(cls, name, vars(Scheme)[name])

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def resample(self, data: Any, rng: np.random.Generator) -> Any:
        """Return one resample of `data`, which arrive as the statistic would get them."""
        raise NotImplementedError(f"{type(self).__name__} must define resample(self, data, rng).")

    def check_labels(self, data: Data) -> None:
        """Refuse data whose pandas index contradicts what the scheme assumes of their rows."""
        if not self.separate:
            require_same_rows(data)
        if self.serial:
            require_time_order(data)

    def bind(self, data: Data, statistic: Statistic) -> tuple["Scheme", Data, Statistic]:
        """Check that scheme, data and statistic suit each other; return them ready for work."""
        statistic, data = statistic.bind(data)
        return self.fitted(data), data, statistic

    def fitted(self, data: Data) -> Self:
        """Check the data, and return the scheme with its automatic settings filled in."""
        return self

    def sampler(self, data: Data) -> Draw:
        """Return a function that draws a batch of resamples."""

        def one(rng: np.random.Generator) -> Batch:
            return undressed(data, self.resample(dressed(data, values_of(data)), rng))

        return lambda rng, size: stack([one(rng) for _ in range(size)], dtype=None)

    def batch_size(self, data: Data) -> int:
        """Say how many resamples to draw from each random stream."""
        size = max(1, min(BATCH_VALUES // sum(sample.values.size for sample in data), 2048))
        one_by_one = type(self).sampler is Scheme.sampler
        return min(size, 32) if one_by_one else size

    def shortcut(self, data: Data, statistic: Statistic, with_se: bool) -> Shortcut | None:
        """Offer a faster way to the replicates, followed by their standard errors if asked."""
        return None

    def centre(self, data: Data, statistic: Statistic, estimate: Array) -> Array | None:
        """Give the parameter's value in the world that the scheme draws from.

        NaN says that there is none. None asks for it to be measured on long draws.
        """
        return estimate

    def long_sampler(self, data: Data, times: int) -> Draw:
        """Return a function that draws data sets `times` as long as the sample."""
        draw = self.sampler(data)
        return lambda rng, size: tuple(
            x.reshape(size, -1, *x.shape[2:]) for x in draw(rng, size * times)
        )

    def error_scale(self, data: Data, statistic: Statistic) -> float:
        """Give the factor that turns a resample's error into an error of the estimate."""
        return 1.0

    def pivot_scale(self, data: Data) -> float:
        """Give the like factor for a resample's error divided by its own standard error."""
        return 1.0

    def variance(self, influence: Array, rows_each: float = 1) -> Array:
        """Estimate a variance from the influence (..., n) of each row, or of each run of rows."""
        n = influence.shape[-1]
        return dot(influence, influence)[..., 0] * (n / (n - 1))

    def degrees_of_freedom(self, data: Data) -> float:
        """Say roughly how many independent pieces of information measure the spread."""
        return min(map(len, data)) - 1

    def acceleration(self, influence: Callable[[], Array]) -> Array:
        """Give BCa's acceleration. Calling `influence` runs the jackknife: (components, rows)."""
        if not self.shuffles:
            raise Refusal(
                f"BCa is not valid under {type(self).__name__}: its acceleration comes from "
                "deleting independent rows or clusters. Use 'studentized', 'basic' or 'auto'."
            )
        u = influence()
        u = np.nan_to_num(u / np.abs(u).max(axis=-1, keepdims=True))
        return np.nan_to_num((u * u * u).sum(axis=-1) / (6 * (u * u).sum(axis=-1) ** 1.5))


class RowScheme(Scheme):
    """A scheme that only picks rows, the same ones from every sample. Any data will do."""

    threads = True

    def rows(self, n: int, rng: np.random.Generator, size: int) -> Array:
        """Draw the row numbers of `size` resamples."""
        raise NotImplementedError

    def fitted(self, data: Data) -> Self:
        common_length(data, type(self).__name__)
        return self

    def sampler(self, data: Data) -> Draw:
        def draw(rng: np.random.Generator, size: int) -> Batch:
            rows = self.rows(len(data[0]), rng, size)
            return tuple(sample.values.take(rows, axis=0) for sample in data)

        return draw


def moment_shortcut(
    moments: Moments, summer: Callable[[Array], Sums], m: int, cost: int
) -> Shortcut:
    """Compute replicates from the sums of the statistic's columns over resamples of m rows."""
    means = column_means(np.array(moments.columns), summer, m)
    return Shortcut(lambda rng, size: np.array(moments.combine(means(rng, size), m)), cost)


def column_means(table: Array, summer: Callable[[Array], Sums], m: int) -> Sums:
    """Turn a way of summing the columns of `table` (..., n) over m rows into their means."""
    origin = typical(table)
    sums = summer((table - origin).reshape(-1, table.shape[-1]))

    def means(rng: np.random.Generator, size: int) -> Array:
        values = sums(rng, size).reshape(*table.shape[:-1], size)
        values *= 1 / m
        values += origin
        return values

    return means


def values_of(data: Data) -> Batch:
    """Return the array of each sample."""
    return tuple(sample.values for sample in data)


def gives_estimate(statistic: Statistic, dataset: Batch, estimate: Array) -> bool:
    """Tell whether the statistic of `dataset` equals the estimate, to rounding."""
    value = statistic.batch(*(np.array(array)[np.newaxis] for array in dataset))[:, 0]
    return bool(np.allclose(value, estimate, rtol=1e-7, atol=0))


def population_value(statistic: Statistic, population: Any, n: int) -> Array | None:
    """Give the statistic's parameter in a population by formula: NaN if it is infinite."""
    value = statistic.of_population(population, n)
    if value is None:
        return None
    return np.array([value if np.isfinite(value) else np.nan], dtype=float)
