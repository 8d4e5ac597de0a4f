"""What an explorer's drawing function is handed for one picture."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import numpy as np

from bootlab.explore.panel import Panel

T = TypeVar("T")

_KEPT_RESULTS = 32


class Frame:
    """Blank panels, random numbers and a memory, for one picture.

    Attributes
    ----------
    panels : list of Panel
        From left to right.
    seed : int
        The explorer's seed. The "New sample" button adds one to it.
    notes : list of str
        Append sentences to show under the reading.
    code : str
        Set it to show code that the reader can copy.
    """

    def __init__(self, panels: int, seed: int, memory: dict[Hashable, Any]) -> None:
        self.panels = [Panel() for _ in range(panels)]
        self.seed = seed
        self.notes: list[str] = []
        self.code = ""
        self._memory = memory

    def rng(self, stream: int = 0) -> np.random.Generator:
        """Return a new generator that depends only on the seed and on `stream`.

        The sample therefore holds still while a control moves. Give each use its own stream.
        """
        return np.random.default_rng([self.seed, stream])

    def cached(self, function: Callable[..., T], *args: Hashable) -> T:
        """Return ``function(*args)``, computed once for this explorer while it is in use.

        The function must depend on its arguments alone (pass `seed` if it is random) and be
        defined once, not in the drawing function. Do not change what it returns.
        """
        key = (function, args)
        value = self._memory.pop(key) if key in self._memory else function(*args)
        self._memory[key] = value
        if len(self._memory) > _KEPT_RESULTS:
            del self._memory[next(iter(self._memory))]
        return value
