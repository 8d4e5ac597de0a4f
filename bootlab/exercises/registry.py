"""Finding exercises by id. A lecture's set is imported only when it is asked for."""

import importlib
import pkgutil
import runpy
from os import PathLike, fspath

from . import sets
from .exercise import Exercise
from .exercise_set import ExerciseSet

#: The sets that this process has opened, private ones too.
opened: dict[str, ExerciseSet] = {}


def lectures() -> list[int]:
    """Return the numbers of the lectures that have exercises."""
    names = (module.name for module in pkgutil.iter_modules(sets.__path__))
    return sorted(int(name.removeprefix("lecture")) for name in names if name.startswith("lecture"))


def get_set(key: int | str) -> ExerciseSet:
    """Return a lecture's set by its number, or a loaded private set by its key."""
    key = str(key).strip()
    key = str(int(key)) if key.isdecimal() else key
    if key not in opened:
        if not key.isdecimal() or int(key) not in lectures():
            raise ValueError(
                f"There are no exercises under {key!r}. These lectures have them: "
                f"{', '.join(map(str, lectures()))}. A private set needs exercises.load(path)."
            )
        opened[key] = importlib.import_module(f"{sets.__name__}.lecture{int(key):02d}").SET
    return opened[key]


def get(id: str) -> Exercise:
    """Return the exercise with this id.

    Examples
    --------
    >>> get("2.1")
    <Exercise 2.1: Draw one resample>
    """
    if not isinstance(id, str):
        raise TypeError(f'An exercise\'s id is text in quotes, such as "2.3", not {id!r}.')
    key, _, number = id.strip().partition(".")
    found = get_set(key)
    return found[f"{found.key}.{number}" if number else id]


def catalog(*chosen: int | str) -> dict[str, Exercise]:
    """Return exercises by id, in order: the whole course, or the `chosen` lectures, sets and ids.

    Examples
    --------
    >>> list(catalog("2.3", 1))[:3]
    ['2.3', '1.1', '1.2']
    """
    found: list[Exercise] = []
    for each in chosen or lectures():
        found += [get(each)] if "." in str(each) else get_set(each)  # type: ignore[arg-type]
    return {q.id: q for q in found}


def load(path: str | PathLike[str]) -> ExerciseSet:
    """Run an instructor's own file, which defines ``SET``, so that `get` finds its exercises.

    Parameters
    ----------
    path : path
        A Python file written like those in `bootlab.exercises.sets`, with no ``lecture``.
    """
    found = read_set(path)
    opened[found.key] = found
    return found


def read_set(path: str | PathLike[str]) -> ExerciseSet:
    """Return the private set that a file defines, without making it known to `get`."""
    found = runpy.run_path(fspath(path)).get("SET")
    if not isinstance(found, ExerciseSet) or found.lecture:
        raise ValueError(f'{path} must define a private set: SET = ExerciseSet("hw1", "A title").')
    return found
