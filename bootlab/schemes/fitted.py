"""Schemes that draw new values from a continuous stand-in for the population."""

import dataclasses
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, Self

import numpy as np

from ..populations import Draw, check_population, datasets_from, stack
from ..problems import Refusal, real_number
from ..samples import Array, Batch, Data, common_length, dressed, single_column
from ..stats.base import Statistic
from .base import Scheme, population_value, values_of
from .rows import Paired


@dataclass(frozen=True, init=False, repr=False)
class Parametric(Scheme):
    """Fit a distribution to the data, and draw from that.

    Parameters
    ----------
    family : scipy.stats distribution or callable
        A continuous family, fitted by its own ``fit`` method, or a function from the data to a
        population, such as ``lambda x: scipy.stats.poisson(x.mean())``.
    **fixed
        Passed to ``fit``. scipy estimates a location too unless told ``floc=0``, which is
        usually wanted for an exponential, gamma or lognormal.

    Attributes
    ----------
    population
        The fitted population, on a result's ``scheme``.

    Examples
    --------
    >>> import numpy as np, scipy.stats, bootlab as bl
    >>> hours = bl.datasets.load("aircondit")["hours"]
    >>> r = bl.bootstrap(hours, np.mean, scheme=bl.Parametric(scipy.stats.expon, floc=0), rng=0)
    >>> round(r.se, -1)
    30.0
    """

    family: Any
    fixed: tuple[tuple[str, Any], ...]
    population: Any = dataclasses.field(default=None, compare=False)

    needs_numbers = repairs_extremes = True

    def __init__(self, family: Any, **fixed: Any) -> None:
        if hasattr(family, "rvs") and not (hasattr(family, "fit") and callable(family)):
            raise TypeError(
                "Parametric takes a family that it can fit, such as scipy.stats.gamma with no "
                "arguments. For anything else, a discrete family for one, pass a function from "
                "the data to a population: lambda x: scipy.stats.poisson(x.mean())."
            )
        if not callable(family) or (fixed and not hasattr(family, "fit")):
            raise TypeError("Parametric takes a scipy.stats family, or a function and no options.")
        object.__setattr__(self, "family", family)
        object.__setattr__(self, "fixed", tuple(fixed.items()))

    def __repr__(self) -> str:
        name = getattr(self.family, "name", None) or getattr(self.family, "__name__", "function")
        return f"Parametric({', '.join([name, *(f'{k}={v}' for k, v in self.fixed)])})"

    @property
    def threads(self) -> bool:  # type: ignore[override]
        return hasattr(self.population, "rvs")

    def fitted(self, data: Data) -> Self:
        if hasattr(self.family, "fit"):
            population = self._fit(single_column(data, "Parametric with a scipy family"))
        else:
            population = self.family(dressed(data, values_of(data)))
        check_population(population, _sizes(data))
        fitted = type(self)(self.family, **dict(self.fixed))
        object.__setattr__(fitted, "population", population)
        return fitted

    def _fit(self, x: Array) -> Any:
        if x.min() == x.max() and not self.fixed:
            raise Refusal("All the values are equal, so no continuous distribution fits them.")
        try:
            parameters = self.family.fit(x, **dict(self.fixed))
        except (ValueError, RuntimeError) as error:
            raise Refusal(f"{self!r} cannot be fitted to these data: {error}") from error
        population = self.family(*parameters)
        if not np.isfinite([*parameters, population.median()]).all():
            raise Refusal(f"{self!r} cannot be fitted to these data: the fit gave {parameters}.")
        return population

    def sampler(self, data: Data) -> Draw:
        def draw(rng: np.random.Generator, size: int) -> Batch:
            batch = stack(datasets_from(self.population, _sizes(data), rng, size))
            if [x[0].size for x in batch] != [sample.values.size for sample in data]:
                raise ValueError("Parametric's population must draw data shaped like the sample.")
            return tuple(x.reshape(size, *s.values.shape) for x, s in zip(batch, data, strict=True))

        return draw

    def batch_size(self, data: Data) -> int:
        return min(super().batch_size(data), 2048 if self.threads else 64)

    def centre(self, data: Data, statistic: Statistic, estimate: Array) -> Array | None:
        if not hasattr(self.population, "ppf"):
            return None
        return population_value(statistic, self.population, len(data[0]))


def _sizes(data: Data) -> int | tuple[int, ...]:
    sizes = tuple(map(len, data))
    return sizes if len(set(sizes)) > 1 else sizes[0]


@dataclass(frozen=True)
class Smoothed(Scheme):
    """Draw rows with replacement and add Gaussian noise: draw from a kernel density estimate.

    Parameters
    ----------
    bandwidth : float, sequence of float or "auto"
        The noise's standard deviation, in the data's units; one for each column if they differ.
        "auto" is Silverman's rule, 0.9 min(SD, IQR / 1.34) n ** -0.2.
    """

    bandwidth: Any = "auto"

    needs_numbers = threads = True

    def __post_init__(self) -> None:
        if isinstance(self.bandwidth, str) and self.bandwidth == "auto":
            return
        widths = tuple(real_number(h, "bandwidth") for h in np.ravel(self.bandwidth).tolist())
        if min(widths, default=-1) < 0:
            raise ValueError(f"bandwidth must be 'auto' or at least 0, not {self.bandwidth}.")
        object.__setattr__(self, "bandwidth", widths if len(widths) > 1 else widths[0])

    def fitted(self, data: Data) -> Self:
        common_length(data, "Smoothed")
        columns = [column for sample in data for column in sample.columns]
        if self.bandwidth == "auto":
            return type(self)([_silverman(column) for column in columns])
        if np.size(self.bandwidth) not in (1, len(columns)):
            raise ValueError(f"Give one bandwidth, or one for each of the {len(columns)} columns.")
        return self

    def sampler(self, data: Data) -> Draw:
        rows, counts = Paired().sampler(data), [len(sample.columns) for sample in data]
        widths = np.split(np.broadcast_to(self.bandwidth, sum(counts)), np.cumsum(counts)[:-1])

        def draw(rng: np.random.Generator, size: int) -> Batch:
            batch = rows(rng, size)
            for x, width in zip(batch, widths, strict=True):
                noise = rng.standard_normal(x.shape)
                noise *= width.reshape(x.shape[2:])
                x += noise
            return batch

        return draw

    def centre(self, data: Data, statistic: Statistic, estimate: Array) -> Array | None:
        if not np.any(self.bandwidth):
            return estimate
        if len(data) > 1 or len(data[0].columns) > 1:
            return None
        x = data[0].values
        kernel_density = SimpleNamespace(
            mean=x.mean, var=lambda: x.var() + self.bandwidth**2, support=lambda: (-np.inf, np.inf)
        )
        return population_value(statistic, kernel_density, len(x))


def _silverman(x: Array) -> float:
    low, high = np.quantile(x, [0.25, 0.75])
    spread = np.std(x - x[0], ddof=1)
    return 0.9 * (min(spread, (high - low) / 1.34) or spread) * len(x) ** -0.2
