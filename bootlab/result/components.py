"""Naming the components of a vector statistic, and finding them by name."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..samples import Array, Data, is_pandas
from ..stats.base import Statistic


def labels_of(statistic: Statistic, data: Data, size: int) -> tuple[Any, ...] | None:
    """Name the components of a vector statistic, by their positions if need be."""
    return (statistic.labels(data) or tuple(range(size))) if statistic.vector else None


def position_of(component: Any, labels: Sequence[Any]) -> int:
    """Find a component by its label, or else by its position."""
    if component in labels:
        return labels.index(component)
    if component == "slope" and len(labels) == 2 and labels[0] == "intercept":
        return 1  # Whatever the one regressor is called.
    if isinstance(component, int | np.integer) and -len(labels) <= component < len(labels):
        return int(component) % len(labels)
    raise ValueError(f"There is no component {component!r}, only {list(labels)}.")


def one_for_each(value: Any, name: str, labels: Sequence[Any] | None) -> Array:
    """Check that there is a finite number for each component; match by label if it has labels."""
    size, numbers = len(labels or [None]), value
    if isinstance(value, Mapping) or is_pandas(value, "Series"):
        by_label = labels is not None and set(value.keys()) == set(labels)
        if not by_label and size > 1 and list(value.keys()) != list(range(size)):
            raise ValueError(f"{name} is labelled {list(value.keys())}, not {list(labels or [])}.")
        numbers = [value[label] for label in (labels if labels and by_label else value.keys())]
    vector = np.ravel(numbers)
    if vector.dtype.kind not in "iuf" or len(vector) != size or not np.isfinite(vector).all():
        raise ValueError(
            f"{name} must be {size} finite number(s), one for each component of the statistic, "
            f"not {value!r}."
        )
    return vector.astype(float)
