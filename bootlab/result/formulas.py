"""The interval methods, as formulas.

Each gives one confidence limit: the value that should lie above the parameter with probability
p. A 95% interval is the limits at p = 0.025 and p = 0.975. ``error(p)`` is the p-quantile of the
resamples' errors, t* - centre, and ``pivot(p)`` that of the errors over their standard errors.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import scipy

from ..samples import Array

Quantiles = Callable[[Any], Array]


def normal(p: float, estimate: Array, se: Array) -> Array:
    """Assume that the error is Gaussian and unbiased: the standard interval."""
    return estimate + scipy.special.ndtri(p) * se


def basic(p: float, estimate: Array, error: Quantiles) -> Array:
    """Subtract from the estimate the errors that the resamples made."""
    return estimate - error(1 - p)


def percentile(p: Any, estimate: Array, error: Quantiles) -> Array:
    """Read the limit straight from the bootstrap distribution."""
    return estimate + error(p)


def studentized(p: float, estimate: Array, se: Array, pivot: Quantiles) -> Array:
    """Do as Student did, with the bootstrap's table of t. Its upper tail sets the low end."""
    return estimate - se * pivot(1 - p)


def bca_probability(p: float, share_below: Array, acceleration: Any) -> Array:
    """Move p to allow for bias and for a standard error that changes with the parameter.

    BCa is the percentile method at this probability; BC is the same with no acceleration.
    """
    z0 = scipy.special.ndtri(share_below)
    z = z0 + scipy.special.ndtri(p)
    stretch = np.maximum(1 - acceleration * z, 1e-12)  # Past its pole, the formula would turn back.
    return scipy.special.ndtr(z0 + z / stretch)


def expanded_probability(p: float, freedom: float) -> float:
    """Move p outwards, by as much as Student's t interval is wider than the plug-in normal one.

    This is Hesterberg's expansion for small samples.
    """
    return scipy.special.ndtr(np.sqrt(1 + 1 / freedom) * scipy.special.stdtrit(freedom, p))
