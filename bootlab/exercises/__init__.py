"""Exercises that check themselves.

Examples
--------
>>> from bootlab import exercises
>>> q = exercises.get("1.1")
>>> print(q.check(...).status)
not attempted

To write exercises, see `bootlab.exercises.authoring`. To lay them out as notebooks, see
`bootlab.exercises.cells`.
"""

from .exercise import Exercise
from .randomness import make_repeatable, repeatable, rng_for
from .registry import catalog, get, get_set, lectures, load
from .result import Result, Status
from .standing import progress

__all__ = [
    "Exercise",
    "Result",
    "Status",
    "catalog",
    "get",
    "get_set",
    "lectures",
    "load",
    "make_repeatable",
    "progress",
    "repeatable",
    "rng_for",
]
