"""Find the course in the package, and copy it to a student's folder without overwriting a file.

The folder keeps a record of the editions of each file that it has been given. The package's file
is new when its edition is not in that record, whatever the student has done to their own copy.
"""

import hashlib
import itertools
import json
from dataclasses import dataclass, field
from pathlib import Path

LECTURE = "[0-9][0-9]-*.ipynb"
RECORD = ".bootlab-course.json"
RECORD_VERSION = 1


@dataclass
class Changes:
    """What a copy added: plain copies, and new editions by the student's file they lie beside."""

    copied: list[Path] = field(default_factory=list)
    offered: dict[Path, Path] = field(default_factory=dict)


def packaged_course() -> Path:
    """Return the folder of notebooks: in the package, or beside it in an editable install."""
    package = Path(__file__).resolve().parents[1]
    for folder in (package / "notebooks", package.parent / "notebooks"):
        if folder.is_dir():
            return folder
    raise FileNotFoundError(f"the notebooks are missing from {package}. Install bootlab again.")


def lectures(folder: Path) -> list[Path]:
    """Return the lectures in ``folder``, in course order."""
    return sorted(folder.glob(LECTURE))


def copy_course(source: Path, folder: Path) -> Changes:
    """Give ``folder`` every file of ``source`` that it lacks, and new editions of the others."""
    changes = Changes()
    if folder == source:
        return changes
    if folder.is_relative_to(source):
        raise ValueError(f"{folder} is inside bootlab's own notebooks. Choose another folder.")
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the course.")

    folder.mkdir(parents=True, exist_ok=True)
    given = _read_record(folder)
    for name in _course_files(source):
        original, target = source / name, folder / name
        edition = _edition(original)
        editions = given.setdefault(name, [])
        if _create(target, original):
            changes.copied.append(target)
        elif edition not in editions and _edition(target) != edition:
            changes.offered[target] = _create_beside(target, original)
        if edition not in editions:
            editions.append(edition)
            _write_record(folder, given)
    return changes


def _course_files(source: Path) -> list[str]:
    """List the files under ``source``, without hidden ones such as Jupyter's checkpoints."""
    names = (path.relative_to(source) for path in source.rglob("*") if path.is_file())
    return sorted(
        name.as_posix()
        for name in names
        if not any(part.startswith((".", "__")) for part in name.parts)
    )


def _edition(path: Path) -> str | None:
    """Fingerprint a file; a notebook by its text and code, so that running it changes nothing."""
    try:
        content = path.read_bytes()
        if path.suffix == ".ipynb":
            cells = json.loads(content)["cells"]
            content = json.dumps(["".join(cell["source"]) for cell in cells]).encode()
    except (OSError, ValueError, KeyError, TypeError):
        return None  # a damaged file is no edition of the course
    return hashlib.sha256(content).hexdigest()[:16]


def _create(target: Path, original: Path) -> bool:
    """Copy ``original`` to ``target`` if nothing has that name, and say whether it did."""
    if target.exists():
        return False
    content = original.read_bytes()
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        file = target.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        target.unlink()  # half a notebook would pass for the student's own next time
        raise
    return True


def _create_beside(target: Path, original: Path) -> Path:
    """Copy ``original`` to the first free name of NAME.new, NAME.new-2, ... beside ``target``."""
    marks = itertools.chain(["new"], (f"new-{number}" for number in itertools.count(2)))
    names = (target.with_stem(f"{target.stem}.{mark}") for mark in marks)
    return next(name for name in names if _create(name, original))


def _read_record(folder: Path) -> dict[str, list[str | None]]:
    path = folder / RECORD
    if not path.exists():
        return {}
    try:
        record = json.loads(path.read_bytes())
        if record["version"] == RECORD_VERSION:
            return {name: list(editions) for name, editions in record["given"].items()}
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ValueError(
            f"{path} is damaged. Delete it and try again: it holds none of your work."
        ) from error
    raise ValueError(f"{folder} was made by a newer bootlab. Upgrade bootlab to open it.")


def _write_record(folder: Path, given: dict[str, list[str | None]]) -> None:
    draft = folder / f"{RECORD}.tmp"
    draft.write_text(json.dumps({"version": RECORD_VERSION, "given": given}, indent=1), "utf-8")
    draft.replace(folder / RECORD)
