"""Random streams that can be replayed: a student's own data, and code that sets no seed."""

# The legacy global stream is handled here because students use it.
# ruff: noqa: NPY002

import hashlib
import random
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from unittest import mock

import numpy as np


def digest(*parts: object) -> int:
    """Turn some labels into a seed that is the same in every process."""
    return int.from_bytes(hashlib.sha256("\0".join(map(str, parts)).encode()).digest()[:16])


def tidy_id(student: str | int) -> str:
    """Return a student id without the differences of case and spacing that typing brings."""
    if not isinstance(student, str | int | np.integer):
        raise TypeError('A student id is text in quotes, such as student = "ab1234".')
    return " ".join(unicodedata.normalize("NFKC", str(student)).casefold().split())


def rng_for(student: str | int, label: str) -> np.random.Generator:
    """Return the generator from which one student's data for one exercise are drawn.

    Parameters
    ----------
    student : str or int
        The student's id. Case and surrounding spaces do not matter.
    label : str
        The exercise's id, so that each exercise has its own stream.

    Examples
    --------
    >>> rng_for("AB1234 ", "2.7").random() == rng_for("ab1234", "2.7").random()
    True
    """
    return np.random.default_rng(digest("data", tidy_id(student), label))


@contextmanager
def repeatable(seed: int = 0, variables: Iterable[object] = ()) -> Iterator[None]:
    """Make code that sets no seed give the same result each time, then put everything back.

    This covers ``np.random.default_rng()``, numpy's global stream (which scipy and pandas use)
    and the `random` module. Code that sets its own seed is unaffected.

    Parameters
    ----------
    seed : int
        Different seeds give unrelated streams.
    variables : iterable
        Any generators among these objects, which already exist, are restarted as well.

    Examples
    --------
    >>> with repeatable():
    ...     first = np.random.default_rng().random()
    >>> with repeatable():
    ...     first == np.random.default_rng().random()
    True
    """
    entropy = random.Random(digest("unseeded", seed))
    with ExitStack() as undo:
        undo.callback(random.setstate, random.getstate())
        undo.callback(np.random.set_state, np.random.get_state())
        random.seed(entropy.getrandbits(128))
        np.random.seed(entropy.getrandbits(32))
        # Every numpy generator made without a seed gets its entropy from this one function.
        undo.enter_context(
            mock.patch.object(np.random.bit_generator, "randbits", entropy.getrandbits, create=True)
        )
        for variable in variables:
            if isinstance(variable, np.random.Generator):
                bits = variable.bit_generator
                undo.callback(setattr, bits, "state", bits.state)
                bits.state = type(bits)().state
            elif isinstance(variable, np.random.RandomState):
                undo.callback(variable.set_state, variable.get_state())
                variable.seed(entropy.getrandbits(32))
        yield


_whole_process = ExitStack()


def make_repeatable(seed: int = 0, variables: Iterable[object] = ()) -> None:
    """Apply `repeatable` to all that this process runs from now on.

    A grader calls this before a notebook's first cell, so that numbers which the student
    computed without a seed come out the same at each regrading.

    Parameters
    ----------
    seed : int
        Different seeds give unrelated streams.
    variables : iterable
        Any generators among these objects are restarted.
    """
    _whole_process.close()
    _whole_process.enter_context(repeatable(digest("process", seed), variables))
