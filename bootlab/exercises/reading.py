"""Reading numbers from whatever a student hands in, or saying why that cannot be done."""

from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from .result import Verdict
from .targets import Floats

Shape = tuple[int | None, ...]

_LONGEST = 1_000_000  # Values taken from an iterator, which may never end.


def read_numbers(value: Any, shape: Shape, what: str) -> Floats:
    """Return `value` as finite floats of this `shape`, or raise the `Verdict` on it."""
    wanted = _shape_in_words(shape)
    if value is None:
        raise Verdict("none", f"{what} is `None`, not {wanted}. Did you store what `print` gives?")
    if callable(value):
        raise Verdict("function-for-value", f"{what} is a function. Call it to get {wanted}.")
    if isinstance(value, str):
        raise Verdict("not-a-number", f"{what} is text. Give {wanted}, with no quotes.")
    numbers = _as_floats(value)
    if numbers is None:
        raise Verdict("not-a-number", f"{what} should be {wanted}.")
    if numbers.ndim > len(shape):
        numbers = np.array(numbers.squeeze(), ndmin=len(shape))
    if numbers.size == 0 or not _fits(numbers.shape, shape):
        comma = not shape and isinstance(value, tuple) and len(value) == 2
        raise Verdict(
            "wrong-shape",
            f"{what} should be {wanted}, but is {_shape_in_words(numbers.shape)}."
            + (" A decimal is written with a point: 0.5, not 0,5." if comma else ""),
        )
    if not np.isfinite(numbers).all():
        raise Verdict(
            "not-finite",
            f"{what} is or holds NaN or infinity. Look for an empty array, a division by zero or "
            "the root of a negative number.",
        )
    return numbers


def _as_floats(value: Any) -> Floats | None:
    if isinstance(value, dict | set | bytes):
        return None
    if isinstance(value, Iterable) and not isinstance(value, list | tuple | pd.DataFrame):
        value = value if hasattr(value, "__array__") else list(islice(value, _LONGEST))
    with suppress(TypeError, ValueError, OverflowError):
        numbers = np.asarray(value)
        if numbers.dtype.kind in "biuf" or all(isinstance(v, Real | Decimal) for v in numbers.flat):
            return numbers.astype(float)
    return None


def _fits(shape: tuple[int, ...], wanted: Shape) -> bool:
    return len(shape) == len(wanted) and all(
        w in (None, n) for n, w in zip(shape, wanted, strict=True)
    )


def _shape_in_words(shape: Shape) -> str:
    if not shape:
        return "one number"
    if len(shape) == 1:
        return "an array of numbers" if shape[0] is None else f"an array of length {shape[0]}"
    return "an array of shape (" + ", ".join("any" if n is None else str(n) for n in shape) + ")"
