"""A user's own function as a statistic."""

import inspect
import warnings
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from ..samples import Array, Data, is_pandas, numeric_sample
from .base import Statistic


class Function(Statistic):
    """Any function of one data set. It is always handed copies, in the form of the user's data.

    Nothing is known about it in advance. `bind` calls it once, to learn what it returns.
    """

    built_in = threads = False

    def __init__(self, function: Callable[..., Any], vectorized: bool = False) -> None:
        self.function, self.batched = function, vectorized
        self.name = getattr(function, "__name__", "<lambda>").replace("<lambda>", "statistic")
        self.data: Data = ()
        self.size, self.transposed = 1, False
        self.index: Any = None  # The labels, if the function returns a Series or a dict.
        self.takes_axis = vectorized and "axis" in _parameters(function)

    def __call__(self, *samples: Any) -> Any:
        return self.function(*samples, axis=0) if self.takes_axis else self.function(*samples)

    def bind(self, data: Data) -> tuple["Function", Data]:
        bound = Function(self.function, self.batched)
        bound.data = data
        value = bound._first_call()
        if isinstance(value, dict) or is_pandas(value, "Series"):
            bound.index = value.keys() if is_pandas(value, "Series") else list(value)
        first = bound._as_numbers(value)
        bound.size, bound.vector = first.size, first.ndim > 0
        bound.batched &= all(sample.values.dtype == float for sample in data)
        if bound.batched:
            bound._check_batches()
        return bound, data

    def labels(self, data: Data) -> tuple[Any, ...] | None:
        return None if self.index is None else tuple(self.index)

    def batch(self, *x: Array) -> Array:
        x = tuple(array if array.flags.writeable else array.copy() for array in x)
        if not self.batched:
            parts = [
                array if sample.dress is np.asarray else map(sample.dress, array)
                for sample, array in zip(self.data, x, strict=True)
            ]
            return self.of_each(zip(*parts, strict=True))
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
            values = self.function(*x, axis=1) if self.takes_axis else self.function(*x)
        values = np.asarray(values, dtype=float)
        return values if self.transposed else values.reshape(len(x[0]), -1).T

    def of_each(self, datasets: Iterable[tuple[Any, ...]]) -> Array:
        """Call the function on each data set. One on which it fails gives NaN, to be counted."""
        call = self if self.takes_axis else self.function
        failed = np.full(self.size, np.nan) if self.vector else np.nan
        values = []
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
            for samples in datasets:
                try:
                    value = call(*samples)
                    values.append(self._aligned(value) if self.vector else float(value))
                except MemoryError:
                    raise
                except Exception:
                    values.append(failed)
        return np.array(values, dtype=float).reshape(-1, self.size).T

    def error_on(self, dataset: Any) -> str:
        """Quote, in brackets, the error that the function raises on a data set, if it does."""
        try:
            with warnings.catch_warnings(action="ignore"):
                value = self(*dataset) if isinstance(dataset, tuple) else self(dataset)
            self._aligned(value)
        except Exception as error:
            return f" (first {type(error).__name__}: {str(error)[:200]})"
        return ""

    def _aligned(self, value: Any) -> Array:
        """Match components by label, since `value_counts` and the like reorder and drop them."""
        if isinstance(value, dict):
            value = [value[label] for label in self.index]
        elif self.index is not None and not value.index.equals(self.index):
            value = value.reindex(self.index)
        return np.array(value, dtype=float).reshape(self.size)

    def _first_call(self) -> Any:
        try:
            with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
                return self(*(sample.dress(sample.values.copy()) for sample in self.data))
        except Exception as error:
            text = "; ".join(sample.text for sample in self.data if sample.text)
            hints = [f"Note that {text}."] if text else []
            if len(self.data) > 1 or (isinstance(error, TypeError) and "argument" in str(error)):
                hints.append(f"It must take {len(self.data)} argument(s), one for each sample.")
            if isinstance(error, np.exceptions.AxisError):
                hints.append("It is called on one data set too: give it an `axis` argument.")
            elif isinstance(error, IndexError) or "int64" in str(error):
                hints.append("Numbers reach it as float64, so convert any indices back to int.")
            kind = TypeError if text or isinstance(error, TypeError) else ValueError
            raise kind(
                f"The function {self.name} fails on the data themselves, with "
                f"{type(error).__name__}: {error}. {' '.join(hints)}".strip()
            ) from error

    def _as_numbers(self, value: Any) -> Array:
        parts = list(value.values()) if isinstance(value, dict) else value
        try:
            array = np.asarray(np.asarray(parts).tolist())
        except ValueError:
            array = np.array(None)
        if array.dtype.kind not in "biuf" or array.ndim > 1 or array.size == 0:
            found = f"shape {array.shape}" if array.ndim > 1 else repr(value)[:60]
            cure = " Does it print its answer rather than return it?" if value is None else ""
            text = "".join(f" Note that {sample.text}." for sample in self.data if sample.text)
            raise TypeError(
                f"The function {self.name} must return a number, a vector or a Series of numbers, "
                f"not {found}.{cure}{text}"
            )
        return array.astype(float)

    def _check_batches(self) -> None:
        """Compare the batch form with plain calls, on a few data sets that differ."""
        rng, size = np.random.default_rng(0), 3 if self.size == 2 else 2
        x = [s.values[rng.integers(len(s), size=(size, len(s)))] for s in self.data]
        for array, sample in zip(x, self.data, strict=True):
            array[0] = sample.values
        plain = self.of_each(
            tuple(s.dress(array[i].copy()) for s, array in zip(self.data, x, strict=True))
            for i in range(size)
        )
        known = np.isfinite(plain)
        tolerance = 1e-7 * np.abs(plain[known]).max(initial=0)
        for self.transposed in (False, True):
            try:
                together = self.batch(*(array.copy() for array in x))
            except Exception:
                continue
            if together.shape == plain.shape and (abs(together - plain) <= tolerance)[known].all():
                return
        raise ValueError(
            f"With vectorized=True, {self.name} must turn a batch (resamples, rows, ...) into one "
            "value for each resample, equal to its value on that resample alone, and it does not. "
            "Give it an `axis` argument and reduce along that, or leave vectorized=False."
        )


class AsInNumpy(Statistic):
    """A statistic of one sample that, as in numpy, pools all the values of a table."""

    def bind(self, data: Data) -> tuple[Statistic, Data]:
        if len(data) > 1 or len(data[0].columns) == 1:
            return super().bind(data)
        pooled = Function(self._of_all_values)
        pooled, data = pooled.bind((numeric_sample(data[0].values, data[0].names),))
        pooled.adopt_facts(self)
        return pooled, data

    def _of_all_values(self, table: Array) -> float:
        return self.batch(np.asarray(table, dtype=float).reshape(1, -1))[0, 0]


def _parameters(function: Callable[..., Any]) -> Iterable[str]:
    try:
        return inspect.signature(function).parameters
    except ValueError:  # Some compiled functions have no signature.
        return ()
