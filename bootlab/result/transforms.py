"""Scales on which an interval can be worked out before it is mapped back."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..problems import one_of
from ..samples import Array


class Transform(NamedTuple):
    """A monotone function, its inverse and its derivative."""

    name: str
    forward: Callable[[Array], Array]
    inverse: Callable[[Array], Array]
    slope: Callable[[Array], Any]


IDENTITY = Transform("", np.asarray, np.asarray, lambda t: 1.0)
NAMED = {
    "log": Transform("log", np.log, np.exp, lambda t: 1 / t),
    "sqrt": Transform("sqrt", np.sqrt, lambda u: np.maximum(u, 0) ** 2, lambda t: 0.5 / np.sqrt(t)),
    "logit": Transform(
        "logit",
        lambda t: np.log(t / (1 - t)),
        lambda u: 1 / (1 + np.exp(-u)),
        lambda t: 1 / (t * (1 - t)),
    ),
    "fisher": Transform("Fisher's z", np.arctanh, np.tanh, lambda t: 1 / (1 - t * t)),
}


def as_transform(transform: Any, estimate: Array) -> Transform:
    """Look up a named scale, or complete a pair (function, inverse) into an increasing one."""
    if transform is None:
        return IDENTITY
    if isinstance(transform, str):
        return NAMED[one_of(transform, "transform", NAMED)]
    if not (isinstance(transform, tuple) and len(transform) == 2 and all(map(callable, transform))):
        raise TypeError(
            f"transform must be one of {', '.join(map(repr, NAMED))}, or a pair of numpy "
            "functions (forward, inverse) such as (np.log, np.exp)."
        )
    forward, inverse = transform

    def slope(t: Array) -> Array:
        step = 1e-6 * np.where(t == 0, 1, np.abs(t))
        return (forward(t + step) - forward(t - step)) / (2 * step)

    known = estimate[np.isfinite(forward(estimate))]
    if not np.allclose(inverse(forward(known)), known, rtol=1e-6, atol=1e-12):
        raise ValueError("The second function of `transform` does not undo the first.")
    sign = -1 if (slope(known) < 0).any() else 1
    name = getattr(forward, "__name__", "<lambda>").replace("<lambda>", "transformed")
    return Transform(
        name, lambda t: sign * forward(t), lambda u: inverse(sign * u), lambda t: sign * slope(t)
    )
