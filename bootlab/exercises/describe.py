"""Short text for a student's objects: the same on every machine, and free of its paths."""

import re
import reprlib
from numbers import Real

import numpy as np
import pandas as pd

_FOLDERS = re.compile(r"(?<![\w.)\]/])(?:[A-Za-z]:)?[/\\]+(?:[\w.@~+-][\w .@~+-]*[/\\]+)+")
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
_SHOWN = 8


def scrub(text: str, limit: int = 300) -> str:
    """Drop folders and memory addresses from `text`, and cut it to `limit` characters."""
    text = _ADDRESS.sub("", _FOLDERS.sub("", text[: 4 * limit]))
    text = text.encode(errors="replace").decode()
    return text if len(text) <= limit else text[:limit] + "…"


def describe(value: object, depth: int = 0) -> str:
    """Show any value in a line or so."""
    if value is ...:
        return "..."
    if isinstance(value, bool | int | np.bool_ | np.integer):
        return reprlib.repr(value.item() if isinstance(value, np.generic) else value)
    if isinstance(value, Real):
        return f"{float(value):.6g}"
    if isinstance(value, np.random.Generator):
        return "a random generator"
    if isinstance(value, pd.DataFrame):
        return f"a table of {len(value)} rows with columns {describe(list(value), depth + 1)}"
    if isinstance(value, pd.Series):
        value = value.to_numpy()
    if isinstance(value, np.ndarray):
        if value.ndim == 0:
            return describe(value.item(), depth + 1)
        if value.ndim > 1 and value.size > 2 * _SHOWN:
            return f"an array of shape {value.shape}"
    if isinstance(value, np.ndarray | list | tuple) and depth < 3:
        items = [describe(item, depth + 1) for item in value[:_SHOWN]]
        if len(value) > _SHOWN:
            items.append(f"… {len(value)} values in all")
        return ("({})" if isinstance(value, tuple) else "[{}]").format(", ".join(items))
    if isinstance(value, str):
        return scrub(repr(str(value[:200])), 80)
    if callable(value):
        return scrub(f"the function {getattr(value, '__name__', type(value).__name__)}")
    return scrub(reprlib.repr(value))
