"""Answers that students might give, in one file for each lecture.

``lectureNN.py`` defines three dictionaries by exercise id:

RELEASED
    The answer's variable names, as stored notebooks use them. Only ever add to it.
RIGHT
    Right answers written differently from the solution.
WRONG
    Pairs of a mistake's name and an answer that makes it.

An answer is the code of the answer cell, or ``swap(old, new)`` for the solution with an edit.
"""

import importlib
import textwrap
from typing import NamedTuple


class swap(NamedTuple):
    """The exercise's solution with every `old` replaced by `new`."""

    old: str
    new: str


def source(q, answer):
    """Return the code of one of a bank's answers to the exercise `q`."""
    if not isinstance(answer, swap):
        return textwrap.dedent(answer).strip()
    assert answer.old in q.solution_code, f"the solution to {q.id} has no {answer.old!r}"
    return q.solution_code.replace(answer.old, answer.new)


def bank(lecture):
    return importlib.import_module(f"{__name__}.lecture{int(lecture):02d}")
