"""The course folder: its assignments, their hand-outs and the instructor's private sets."""

import re
import tempfile
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from pathlib import Path

from bootlab import exercises
from bootlab.exercises import Exercise, cells
from bootlab.exercises.exercise_set import ExerciseSet
from bootlab.exercises.randomness import digest
from bootlab.exercises.registry import read_set
from bootlab.exercises.student_code import error_text

from . import storage
from .handout import handout

MANIFEST = "course.json"


@dataclass(frozen=True)
class Assignment:
    """Exercises handed out as one notebook. `seed` gives checks inputs that no student has seen."""

    name: str
    exercises: tuple[Exercise, ...]
    seed: int
    private_files: tuple[Path, ...]

    @property
    def ids(self) -> list[str]:
        """The exercises' ids, in order."""
        return [q.id for q in self.exercises]

    @property
    def points(self) -> float:
        """The most that a student can earn."""
        return sum(q.points for q in self.exercises)


def open_course(folder: Path) -> dict[str, Assignment]:
    """Return the assignments of a course folder, by name."""
    manifest = storage.read_json(folder / MANIFEST)
    if not manifest:
        raise ValueError(f"{folder} is not a course folder. Make one with `bootlab assign`.")
    try:
        return {name: _open(folder, name, **kept) for name, kept in manifest["assignments"].items()}
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError(f"{folder / MANIFEST} is damaged ({error_text(error)}).") from error


def assign(folder: Path, wanted: Mapping[str, Sequence[str]]) -> list[Path]:
    """Add assignments to a course folder, which is made if need be. Nothing is overwritten.

    Parameters
    ----------
    folder : Path
        The course folder.
    wanted : mapping
        For each assignment's name: lectures, exercise ids and the paths of private files.

    Returns
    -------
    list of Path
        The hand-outs, in the order asked for.
    """
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Name a folder for the course.")
    listed = storage.read_json(folder / MANIFEST).get("assignments", {})
    files: dict[Path, bytes] = {}  # All is checked before anything is written.
    for name, choices in wanted.items():
        _check_name(name, list(listed))
        found = [q for choice in choices for q in _choose(folder, choice, choices, files)]
        chosen = list({q.id: q for q in found}.values())
        if not chosen:
            raise ValueError(f"{name} has no exercises. Give some, as in {name}=1,2.3")
        ids, path = [q.id for q in chosen], _handout_path(folder, name)
        if name in listed and listed[name]["exercises"] != ids:
            raise ValueError(
                f"{name} is already set, with {', '.join(listed[name]['exercises'])}, and students "
                "may have it. Give the new assignment another name."
            )
        if name not in listed and path.exists():
            raise ValueError(f"{path} is in the way. Move it, or choose another name.")
        listed.setdefault(name, {"exercises": ids, "seed": 1 + digest(name) % 10**6})
        files[path] = cells.dumps(handout(name, chosen)).encode()
    storage.write_json(folder / MANIFEST, {"assignments": listed})
    for path, content in files.items():
        if not path.exists():
            storage.replace(path, content)
    return [_handout_path(folder, name) for name in wanted]


def find(id: str, private: Mapping[str, ExerciseSet]) -> Exercise:
    """Return an exercise from these private sets, or else from the lectures."""
    key = id.partition(".")[0]
    return private[key][id] if key in private else exercises.get(id)


def _open(folder: Path, name: str, exercises: list[str], seed: int) -> Assignment:
    keys = dict.fromkeys(id.partition(".")[0] for id in exercises)
    paths = {key: _private_path(folder, key) for key in keys if not key.isdecimal()}
    private = {key: _read_private(path) for key, path in paths.items()}
    chosen = tuple(find(id, private) for id in exercises)
    return Assignment(name, chosen, seed, tuple(path.resolve() for path in paths.values()))


def _handout_path(folder: Path, name: str) -> Path:
    return folder / "handouts" / f"{name}.ipynb"


def _private_path(folder: Path, key: str) -> Path:
    return folder / "private" / f"{key}.py"


def _check_name(name: str, taken: list[str]) -> None:
    if not re.fullmatch(r"\w[\w-]{0,39}", name):
        raise ValueError(
            f"{name!r} cannot name an assignment. Use up to 40 letters, digits, - and _."
        )
    for other in taken:
        if other != name and other.casefold() == name.casefold():
            raise ValueError(f"{name} and {other} would be one file on Windows and macOS.")


def _choose(
    folder: Path, choice: str, choices: Sequence[str], files: dict[Path, bytes]
) -> list[Exercise]:
    """Return the exercises that one choice names. A private file is added to `files`."""
    if choice.endswith(".py"):
        found = _adopt(folder, Path(choice).expanduser(), files)
        # hw1.py,hw1.2 means that one exercise of the file.
        picked = any(re.fullmatch(rf"{found.key}\.\d+", other) for other in choices)
        return [] if picked else list(found)
    key = choice.partition(".")[0]
    if key.isdecimal():
        return list(exercises.catalog(choice).values())
    given = (Path(other).expanduser() for other in choices if other.endswith(".py"))
    for path in [*given, *sorted((folder / "private").glob("*.py"))]:
        if (found := _read_private(path)).key == key:
            return [_tried(q) for q in (found if choice == key else [found[choice]])]
    raise ValueError(
        f"{choice!r} is not a lecture (4), an exercise (4.2), a private file (hw1.py) or a "
        "private set that this course has."
    )


def _adopt(folder: Path, path: Path, files: dict[Path, bytes]) -> ExerciseSet:
    found, content = _read_private(path), path.read_bytes()
    kept = _private_path(folder, found.key)
    if files.setdefault(kept, kept.read_bytes() if kept.exists() else content) != content:
        raise ValueError(
            f"The course already has a different set called {found.key}, in {kept}. Make your "
            f"changes there and choose it as {found.key}, or give the new set another key."
        )
    if not kept.exists():  # A copy that cannot be read would stop the grading of the whole course.
        with _elsewhere():
            Path(kept.name).write_bytes(content)
            try:
                _read_private(Path(kept.name))
            except ValueError as error:
                raise ValueError(
                    f"{path} is copied into the course alone, and must need no file beside it. "
                    f"The copy fails: {error}"
                ) from error
    for q in found:
        _tried(q)
    return found


@contextmanager
def _elsewhere() -> Iterator[None]:
    """Work in an empty folder, as grading does."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as empty, chdir(empty):
        yield


def _read_private(path: Path) -> ExerciseSet:
    if not path.is_file():
        raise ValueError(f"There is no file {path}.")
    full = path.resolve()
    try:
        return read_set(full)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(full)]
        place = f"{path}{lines[-1] if lines else ''}"
        raise ValueError(f"{place}: {type(error).__name__}: {error}") from error


def _tried(q: Exercise) -> Exercise:
    """Return `q` if its solution passes and its starter does not: a class is about to get it."""
    try:
        with _elsewhere():
            solved, blank = (
                q.check(q.run(code, "anyone"), student="anyone")
                for code in (q.solution_code, q.starter)
            )
    except Exception as error:
        raise ValueError(
            f"{q.id} does not run in a notebook of its own, in an empty folder: {error_text(error)}"
        ) from error
    if q.kind != "written" and not solved:
        raise ValueError(f"The solution to {q.id} fails its own check.\n{solved.feedback}")
    if blank:
        raise ValueError(f"The starter of {q.id} passes its check as it stands.")
    return q
