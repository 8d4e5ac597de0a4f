"""Schemes that draw observed rows independently of each other."""

from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Self

import numpy as np

from ..draws import iid_sums, with_replacement, without_replacement
from ..populations import Draw
from ..problems import real_number, whole_number
from ..samples import Array, Data
from ..stats.base import Shortcut, Statistic
from .base import RowScheme, Scheme, column_means, moment_shortcut, values_of


def _iid_shortcut(data: Data, statistic: Statistic, with_se: bool, m: int) -> Shortcut | None:
    moments = (statistic.moments_with_se if with_se else statistic.moments)(*values_of(data))
    if moments is not None:
        return moment_shortcut(moments, partial(iid_sums, m=m), m, cost=m)
    return None if with_se else statistic.iid_shortcut(*values_of(data), m=m)


@dataclass(frozen=True)
class Paired(RowScheme):
    """Draw n rows with replacement, the same rows from each sample of a tuple.

    Examples
    --------
    >>> import bootlab as bl
    >>> law = bl.datasets.load("law")
    >>> r = bl.bootstrap((law.lsat, law.gpa), bl.stats.correlation, scheme=bl.Paired(), rng=0)
    >>> round(r.estimate, 3), round(r.se, 2)
    (0.776, 0.13)
    """

    shuffles = True

    def rows(self, n: int, rng: np.random.Generator, size: int) -> Array:
        return with_replacement(rng, n, (size, n))

    def shortcut(self, data: Data, statistic: Statistic, with_se: bool) -> Shortcut | None:
        return _iid_shortcut(data, statistic, with_se, len(data[0]))


@dataclass(frozen=True)
class IID(Paired):
    """Draw n rows of one sample with replacement: Efron's bootstrap, and the default."""

    def bind(self, data: Data, statistic: Statistic) -> tuple[Scheme, Data, Statistic]:
        if len(data) > 1:
            raise ValueError(
                f"The data are a tuple of {len(data)} samples, so say how they are related: "
                "scheme=bl.Paired() if row i of each belongs to the same subject, "
                "or scheme=bl.Independent() if they are separate groups."
            )
        return super().bind(data, statistic)


@dataclass(frozen=True)
class Independent(Scheme):
    """Resample each sample of a tuple by itself, keeping its size."""

    separate = shuffles = threads = True

    def bind(self, data: Data, statistic: Statistic) -> tuple[Scheme, Data, Statistic]:
        if statistic.needs_pairs:
            raise ValueError(
                f"{statistic.name} relates the samples row by row, and Independent would break "
                "those pairs. Use scheme=bl.Paired()."
            )
        return super().bind(data, statistic)

    def sampler(self, data: Data) -> Draw:
        draws = [IID().sampler((sample,)) for sample in data]
        return lambda rng, size: tuple(draw(rng, size)[0] for draw in draws)

    def shortcut(self, data: Data, statistic: Statistic, with_se: bool) -> Shortcut | None:
        if len(data) == 1:
            return IID().shortcut(data, statistic, with_se)
        moments = None if with_se else statistic.moments(*values_of(data))
        if moments is None:
            return None
        means = [  # Such a statistic has one column for each sample.
            column_means(column, partial(iid_sums, m=len(sample)), len(sample))
            for column, sample in zip(moments.columns, data, strict=True)
        ]
        return Shortcut(
            lambda rng, size: np.array(moments.combine([f(rng, size) for f in means], None)),
            cost=sum(map(len, data)),
        )

    def degrees_of_freedom(self, data: Data) -> float:
        """Use Welch's count for samples that are equally spread."""
        n = np.array([len(sample) for sample in data])
        return (1 / n).sum() ** 2 / (1 / (n**2 * (n - 1.0))).sum()


@dataclass(frozen=True)
class MOutOfN(RowScheme):
    """Draw only m of the n rows, and shrink the resamples' errors to those of a sample of n.

    With m much smaller than n, this works for many statistics that defeat the plain bootstrap.

    Parameters
    ----------
    m : int
        The size of each resample.
    rate : float, optional
        The estimate's error falls like n ** -rate. It is 1/2 for the built-in statistics other
        than extremes, assuming finite variance; otherwise it must be given. It is 1 for the
        maximum of a uniform, but not for every maximum.
    replace : bool
        False gives subsampling, whose errors are also corrected for the finite population: the
        factor (m / n) ** rate becomes (m / (n - m)) ** rate.
    """

    m: int
    _: KW_ONLY
    rate: float | None = None
    replace: bool = True

    rescales = repairs_extremes = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "m", whole_number(self.m, "m"))
        if self.rate is not None and real_number(self.rate, "rate") <= 0:
            raise ValueError(f"rate must be positive, not {self.rate}.")

    def fitted(self, data: Data) -> Self:
        most = len(data[0]) - (not self.replace)
        if self.m > most:
            raise ValueError(f"m={self.m} is too large: {len(data[0])} rows allow at most {most}.")
        return super().fitted(data)

    def rows(self, n: int, rng: np.random.Generator, size: int) -> Array:
        return (with_replacement if self.replace else without_replacement)(rng, n, (size, self.m))

    def shortcut(self, data: Data, statistic: Statistic, with_se: bool) -> Shortcut | None:
        if self.replace:
            return _iid_shortcut(data, statistic, with_se, self.m)
        return None

    def batch_size(self, data: Data) -> int:
        size = super().batch_size(data)
        return size if len(data[0]) <= 5000 else min(size * (len(data[0]) // self.m), 512)

    def error_scale(self, data: Data, statistic: Statistic) -> float:
        if statistic.additive:
            raise ValueError("A sum of m rows does not estimate a sum of n. Bootstrap the mean.")
        if self.rate is None and (statistic.extreme or not statistic.built_in):
            raise ValueError(
                f"MOutOfN must be told how fast the error of {statistic.name} falls with n: "
                "rate=0.5 for a smooth statistic, rate=1 for the maximum of a uniform."
            )
        n = len(data[0])
        return (self.m / (n if self.replace else n - self.m)) ** (self.rate or 0.5)

    def pivot_scale(self, data: Data) -> float:
        return 1.0 if self.replace else (1 - self.m / len(data[0])) ** -0.5
