"""Blocks of random length: the stationary bootstrap and its truncated form."""

import dataclasses
import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..draws import with_replacement
from ..problems import real_number, whole_number
from ..samples import Array, Data
from .blocks import BlockScheme, is_auto, refuse_longer
from .dependence import longest_block


def geometric_lengths(p: float, cap: float, rng: np.random.Generator, shape: Any) -> Array:
    """Draw lengths with P(L = r) proportional to (1 - p) ** (r - 1) for r = 1, ..., cap."""
    if p == 1:
        return np.ones(shape, dtype=np.intp)
    # Invert the cdf, (1 - (1 - p) ** r) / (1 - (1 - p) ** cap).
    log_q = math.log1p(-p)
    u = rng.random(shape)
    u *= math.expm1(cap * log_q)
    u += 1
    np.log(u, out=u)
    u *= 1 / log_q
    u += 1
    return np.minimum(u, cap, out=u).astype(np.intp)


@dataclass(frozen=True)
class Stationary(BlockScheme):
    """Blocks of geometric length that may start anywhere: Politis and Romano's bootstrap.

    Parameters
    ----------
    mean_length : float or "auto"
        At least 1. "auto" is ``block_length(y, "stationary")``.
    """

    mean_length: Any = "auto"

    def __post_init__(self) -> None:
        if not is_auto(self.mean_length) and real_number(self.mean_length, "mean_length") < 1:
            raise ValueError(f"The mean block length must be at least 1, not {self.mean_length}.")

    def fitted(self, data: Data) -> Self:
        super().fitted(data)
        if is_auto(self.mean_length):
            return type(self)(round(longest_block(data, "stationary"), 2))
        refuse_longer(self.mean_length, data, "The mean block length")
        return self

    def mean_block(self, n: int) -> float:
        return self.mean_length

    def propose(self, n: int, rng: np.random.Generator, shape: tuple[int, int]) -> tuple[Any, Any]:
        lengths = geometric_lengths(1 / self.mean_length, math.inf, rng, shape)
        return with_replacement(rng, n, shape), lengths


@dataclass(frozen=True)
class TruncatedGeometric(BlockScheme):
    """Geometric block lengths up to a cap: the bootstrap of Olatayo, Amahia and Obilade.

    P(L = r) = p (1 - p) ** (r - 1) / (1 - (1 - p) ** M) for r = 1, ..., M. The starts are uniform
    on the n rows.

    Parameters
    ----------
    p : float or "auto"
        In (0, 1]. "auto" is 1 / ``block_length(y, "stationary")``.
    max_length : int, optional
        The truncation point M; by default the length of the series.

    Examples
    --------
    >>> import bootlab as bl
    >>> scheme = bl.TruncatedGeometric(p=0.5, max_length=3)
    >>> (7 * scheme.length_probabilities(100)).round(6).tolist()
    [4.0, 2.0, 1.0]
    """

    p: Any = "auto"
    max_length: int | None = None

    def __post_init__(self) -> None:
        if not is_auto(self.p) and not 0 < real_number(self.p, "p") <= 1:
            raise ValueError(f"p must lie in (0, 1], not {self.p}. Blocks of about b have p = 1/b.")
        if self.max_length is not None:
            object.__setattr__(self, "max_length", whole_number(self.max_length, "max_length"))

    def fitted(self, data: Data) -> Self:
        super().fitted(data)
        refuse_longer(self.max_length or 1, data, "max_length")
        if is_auto(self.p):
            return dataclasses.replace(
                self, p=float(f"{1 / longest_block(data, 'stationary'):.3g}")
            )
        return self

    def length_probabilities(self, n: int) -> Array:
        """Give P(L = 1), ..., P(L = M) for a series of n rows."""
        weights = (1.0 - self.p) ** np.arange(self.max_length or n)
        return weights / weights.sum()

    def mean_block(self, n: int) -> float:
        """Give the mean block length, 1/p - M (1 - p) ** M / (1 - (1 - p) ** M)."""
        cap = self.max_length or n
        if self.p * cap < 1e-6:  # The formula cancels to nothing; the lengths are all but uniform.
            return (cap + 1) / 2
        if self.p == 1:
            return 1.0
        log_tail = cap * math.log1p(-self.p)
        return 1 / self.p + cap * math.exp(log_tail) / math.expm1(log_tail)

    def propose(self, n: int, rng: np.random.Generator, shape: tuple[int, int]) -> tuple[Any, Any]:
        lengths = geometric_lengths(max(self.p, 1e-8 / n), self.max_length or n, rng, shape)
        return with_replacement(rng, n, shape), lengths
