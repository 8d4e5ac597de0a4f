"""What counts as right: a value with the limits that a right answer stays within.

Limits for a simulated answer lie `Z` Monte-Carlo errors out. One comparison then fails by chance
less than once in a million, so a check may make dozens and still fail a right answer less than
once in 10,000.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy.stats
from numpy.typing import ArrayLike, NDArray

Z = 5.0
_TAIL = float(scipy.stats.norm.sf(Z))
_ROUNDING = 1e-9

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Target:
    """A right value, or an array of them, and the limits within which an answer is accepted.

    Attributes
    ----------
    value, low, high : ndarray
        The best answer and the accepted limits, all of one shape.
    random : bool
        Whether the limits allow for Monte-Carlo error.
    """

    value: Floats
    low: Floats
    high: Floats
    random: bool = False

    @property
    def error(self) -> Floats:
        """The Monte-Carlo standard error that the limits allow for."""
        return (self.high - self.low) / (2 * Z)

    def accepts(self, answer: Floats) -> bool:
        """Say whether every component of `answer` lies within its limits."""
        return bool(np.all((self.low <= answer) & (answer <= self.high)))

    def nearness(self, answer: Floats) -> Floats:
        """Return each error as a share of the error allowed: -1 and 1 are the limits."""
        error = answer - self.value
        room = np.where(error < 0, self.value - self.low, self.high - self.value)
        return error / np.maximum(room, np.finfo(float).tiny)

    def map(self, function: Callable[[Floats], ArrayLike]) -> "Target":
        """Return the target for a rising or falling `function` of the answer.

        Examples
        --------
        >>> about(3, 1).map(lambda t: 10 - t).high
        array(8.)
        """
        ends = function(self.low), function(self.high)
        return _target(function(self.value), np.minimum(*ends), np.maximum(*ends), self.random)


def _target(value: ArrayLike, low: ArrayLike, high: ArrayLike, random: bool = False) -> Target:
    parts = np.broadcast_arrays(*(np.asarray(part, float) for part in (value, low, high)))
    return Target(parts[0], parts[1], parts[2], random)


def about(value: ArrayLike, tolerance: ArrayLike) -> Target:
    """Accept ``value ± tolerance``."""
    return _target(value, np.subtract(value, tolerance), np.add(value, tolerance))


def exactly(value: ArrayLike, *alternatives: ArrayLike, rel: float = 1e-6) -> Target:
    """Accept a computed `value`, any of the `alternatives` (other divisors), and all between.

    `rel` allows for floating-point error, relative to the largest component.
    """
    values = np.array([value, *alternatives], float)
    slack = rel * np.abs(values).max() + 1e-12
    return _target(value, values.min(axis=0) - slack, values.max(axis=0) + slack)


def rounded(value: ArrayLike, decimals: int) -> Target:
    """Accept `value` rounded or cut off at `decimals` places, or given more exactly."""
    return about(value, 10.0**-decimals)


def quantile_rules(values: ArrayLike, p: ArrayLike) -> Target:
    """Accept the `p`-quantile of these very `values` by any rule.

    That takes in all of numpy's methods, and indexing the sorted values at ``int(p * B)`` or at
    the place before.
    """
    ordered, p = np.sort(np.asarray(values, float)), np.asarray(p, float)
    count = len(ordered)
    first = np.clip(np.floor(p * count - _ROUNDING) - 1, 0, count - 1).astype(int)
    last = np.clip(np.ceil(p * (count + 1)), 0, count - 1).astype(int)
    return exactly(np.quantile(ordered, p, method="weibull"), ordered[first], ordered[last])


def simulated(value: ArrayLike, *errors: ArrayLike) -> Target:
    """Accept a simulation of `value` whose error is roughly normal.

    Parameters
    ----------
    value : array_like
        The exact value, or the check's own simulation of it.
    *errors : array_like
        Monte-Carlo standard errors: the student's, and the check's if `value` is simulated too.
    """
    value = np.asarray(value, float)
    error = np.sqrt(sum(np.square(each) for each in errors))
    room = Z * error + _ROUNDING * np.abs(value)
    return _target(value, value - room, value + room, random=True)


def _effective(draws: float, reference: float) -> float:
    """Return the size of one simulation that is as noisy as the difference of two."""
    return 1 / (1 / draws + 1 / reference)


def mean_of(reference: ArrayLike, draws: int) -> Target:
    """Accept the mean of `draws` replicates that follow the same law as `reference`."""
    values = np.asarray(reference, float)
    error = values.std(axis=0) / np.sqrt(_effective(draws, len(values)))
    return simulated(values.mean(axis=0), error)


def sd_of(reference: ArrayLike, draws: int) -> Target:
    """Accept the SD, by either divisor, of `draws` replicates that follow the law of `reference`.

    The error comes from the fourth moment, so `reference` must be long enough to show its tails.
    """
    values = np.asarray(reference, float)
    sd = values.std(axis=0, ddof=1)
    variance = mean_of((values - values.mean(axis=0)) ** 2, draws)
    divisor = sd / (2 * draws)
    return simulated(sd, variance.error / np.maximum(2 * sd, np.finfo(float).tiny) + divisor / Z)


def quantile_of(reference: ArrayLike, p: ArrayLike, draws: int) -> Target:
    """Accept the `p`-quantiles, by any rule, of `draws` replicates with the law of `reference`.

    The limits come from the beta law of an order statistic, so skew and ties do no harm.
    """
    values, p = np.asarray(reference, float), np.asarray(p, float)
    size = _effective(draws, len(values))
    if size * np.minimum(p, 1 - p).min() < 15:
        raise ValueError("Too few replicates lie beyond that quantile: use more, on both sides.")
    below, above = size * p, size * (1 - p)
    low = np.quantile(values, scipy.stats.beta.ppf(_TAIL, below - 1, above + 2), 0, method="lower")
    high = np.quantile(
        values, scipy.stats.beta.isf(_TAIL, below + 2, above - 1), 0, method="higher"
    )
    slack = _ROUNDING * np.abs(values).max()
    return _target(np.quantile(values, p, axis=0), low - slack, high + slack, random=True)


def share(p: Any, draws: int, reference: float = np.inf) -> Target:
    """Accept the share of `draws` trials that succeed with probability `p`.

    If `p` was itself simulated, `reference` is the number of trials behind it; it should have
    seen at least ten of each outcome. The limits are binomial, and wide enough for a p-value of
    the form (1 + count) / (B + 1).
    """
    size = round(_effective(draws, reference))
    law = scipy.stats.binom(size, p)
    low, high = (law.ppf(_TAIL) - 1) / size, (law.isf(_TAIL) + 1) / size
    return _target(p, np.maximum(low, 0), np.minimum(high, 1), random=True)
