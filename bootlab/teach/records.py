"""What a course remembers between runs: the files handed in, their results, and what it wrote."""

import hashlib
import itertools
from collections.abc import Mapping
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from . import exports, storage
from .outcome import Outcome, Run
from .submission import Submission, read_notebook


class Received(NamedTuple):
    """A file from the `batch`-th export. If it has no `problem`, the notebook is kept."""

    key: str
    path: str
    batch: int
    problem: str


class Records:
    """The folder ``records`` of a course."""

    def __init__(self, course: Path) -> None:
        self.course, self.folder = course, course / "records"
        kept = storage.read_json(self.folder / "received.json").get("files", [])
        self.received = {each["key"]: Received(**each) for each in kept}

    def receive(self, export: Path) -> None:
        """Keep a copy of each new notebook in an export, and a note of each other file."""
        if self.course.resolve().is_relative_to(export.resolve()):
            raise ValueError(f"{export} holds the course itself. Name the folder of submissions.")
        batch, empty = 1 + max((each.batch for each in self.received.values()), default=0), True
        for path, content, problem in exports.entries(export):
            empty, key = False, storage.fingerprint(path, _digest(content))
            if not problem:
                try:
                    read_notebook(content)
                    storage.replace(self.notebook_path(key), content)
                except ValueError as error:
                    problem = str(error)
            self.received.setdefault(key, Received(key, path, batch, problem))
        if empty:
            raise ValueError(f"{export} has no files in it.")
        files = [each._asdict() for each in self.received.values()]
        storage.write_json(self.folder / "received.json", {"files": files})

    def notebook_path(self, key: str) -> Path:
        """Return where a received notebook is kept."""
        return self.folder / "notebooks" / f"{key}.ipynb"

    def result(self, submission: Submission) -> tuple[Run | None, bool]:
        """Return a notebook's last result, and whether the checks are still what they were then."""
        kept = storage.read_json(self._result_path(submission))
        if not kept:
            return None, False
        outcomes = {id: Outcome(**outcome) for id, outcome in kept["outcomes"].items()}
        run = Run(outcomes, kept["stopped"], kept["time_limit"])
        return run, kept["checks"] == _checks(submission)

    def keep_result(self, submission: Submission, run: Run) -> None:
        """Remember a result, so that the notebook need not be run again."""
        kept = asdict(run) | {"checks": _checks(submission)}
        storage.write_json(self._result_path(submission), kept)

    def publish(self, files: Mapping[str, bytes]) -> list[Path]:
        """Write these reports in place of the last run's.

        A report that someone has edited is first renamed. The new names are returned.
        """
        ledger = self.folder / "reports.json"
        written: dict[str, Any] = storage.read_json(ledger).get("files", {})
        set_aside = []
        try:
            for name in {**written, **files}:
                path, new = self.course / name, files.get(name)
                old = path.read_bytes() if path.exists() else None
                if old not in (None, new) and _digest(old or b"") != written.get(name):
                    names = (path.with_stem(f"{path.stem}.edited-{n}") for n in itertools.count(1))
                    set_aside.append(path.rename(next(n for n in names if not n.exists())))
                if new is None:
                    path.unlink(missing_ok=True)
                    del written[name]
                else:
                    storage.replace(path, new)
                    written[name] = _digest(new)
        finally:
            storage.write_json(ledger, {"files": written})
        return set_aside

    def _result_path(self, submission: Submission) -> Path:
        return self.folder / "results" / f"{submission.fingerprint}.json"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _checks(submission: Submission) -> str:
    assignment = submission.assignment
    private = [_digest(path.read_bytes()) for path in assignment.private_files]
    points = [(q.id, q.points) for q in assignment.exercises]
    return storage.fingerprint(version("bootlab"), assignment.seed, points, private)
