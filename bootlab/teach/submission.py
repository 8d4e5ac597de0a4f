"""One notebook that was handed in, known by its contents."""

import ast
import json
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from bootlab.exercises import Exercise, cells
from bootlab.exercises.randomness import tidy_id

from .course import Assignment
from .handout import handout
from .storage import fingerprint

MAX_CELLS = 1000
MAX_TEXT = 2_000_000

Label = tuple[str | None, str]

_HEADING = re.compile(r"## (\w+\.\d+) .*\n\n\*.* points?\*")


class Cell(NamedTuple):
    """A cell, with the exercise under whose heading it stands. One that was added has no role."""

    type: str
    source: str
    exercise: str | None
    role: str | None


@dataclass(frozen=True)
class Submission:
    """A student's cells, and the assignment that they answer."""

    assignment: Assignment
    cells: tuple[Cell, ...]

    @property
    def fingerprint(self) -> str:
        """The same for two notebooks that differ only in their outputs."""
        return fingerprint(self.assignment.name, self.cells)

    @property
    def student(self) -> str:
        """The id typed into the notebook, tidied; empty if there is none."""
        code = [cell for cell in self.cells if cell.type == "code"]
        for cell in sorted(reversed(code), key=lambda cell: cell.role != "student"):
            for line in re.findall(r"(?m)^student *=.*", cell.source)[::-1]:
                if typed := tidy_id(_assigned(line) or ""):
                    return typed
        return ""

    def work(self, q: Exercise) -> str:
        """Return what the student put under `q`: its answer cell and any cells that they added.

        A written answer counts wherever it stands there, and even if its quotes are broken.
        """
        own = (c for c in self.cells if c.exercise == q.id and c.role in ("answer", None))
        texts = [cell.source.strip() for cell in own]
        if q.kind == "written":
            texts = [text if (said := _assigned(text)) is None else str(said) for text in texts]
        found = "\n\n".join(t.strip() for t in texts if t.strip() not in ("", "...", q.starter))
        if found or q.kind != "written":
            return found
        # It may have been typed into the question's own cell.
        asked = cells.exercise_cells(q)[0]["source"]
        prompts = (c.source for c in self.cells if (c.exercise, c.role) == (q.id, "prompt"))
        lines = (line for source in prompts for line in source.splitlines())
        return "\n".join(line for line in lines if line.strip() not in asked)


def read_notebook(content: bytes) -> dict[str, Any]:
    """Return a notebook with each cell's source as one text, or raise `ValueError` saying why."""
    try:
        book = json.loads(content)
        found = [
            {
                "cell_type": str(cell["cell_type"]),
                "metadata": dict(cell.get("metadata", {})),
                "source": "".join(cell["source"]).encode(errors="replace").decode(),
            }
            for cell in book["cells"]
        ]
        label = dict(book.get("metadata", {}).get("bootlab", {}))
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError("is not a notebook, or is damaged.") from error
    if len(found) > MAX_CELLS or sum(len(cell["source"]) for cell in found) > MAX_TEXT:
        raise ValueError(f"has more than {MAX_CELLS} cells or {MAX_TEXT} characters in them.")
    return {"cells": found, "metadata": {"bootlab": label}}


def recognise(book: Mapping[str, Any], assignments: Collection[Assignment]) -> Submission:
    """Find the assignment that a notebook answers, or raise `ValueError` saying why there is none.

    Some editors drop metadata, so the exercises' headings serve as well as their labels.
    """
    label = book["metadata"]["bootlab"]
    if label.get("form") == "solution":
        raise ValueError("is one of bootlab's own solution notebooks.")
    try:
        labels = [_label(cell) for cell in book["cells"]]
    except ValueError as error:
        raise ValueError("comes from a newer bootlab. Upgrade bootlab to grade it.") from error
    present = {found[0] for found in labels if found and found[0]}
    named = [a for a in assignments if a.name == label.get("assignment")]
    matches = [a for a in named if present and a.ids == label.get("exercises")]
    matches = matches or [a for a in assignments if present == set(a.ids)]
    matches = matches or [a for a in assignments if 2 * len(present & set(a.ids)) > len(a.ids)]
    if not matches:
        has = f"exercises {', '.join(sorted(present))}" if present else "no bootlab exercises"
        raise ValueError(f"matches no assignment of this course: it has {has}.")
    if len(matches) > 1:
        raise ValueError(f"could be any of {', '.join(a.name for a in matches)}.")

    return Submission(matches[0], tuple(_placed(book["cells"], labels, matches[0])))


def _placed(
    stored: Sequence[Mapping[str, Any]], labels: Sequence[Label | None], assignment: Assignment
) -> Iterator[Cell]:
    """Give each cell its exercise: by its label, or else by where it stands."""
    handed_out = cells.labelled(handout(assignment.name, assignment.exercises))
    unchanged = {(key[0], cell["source"]): key for key, (cell,) in handed_out.items()}
    counts, exercise, heading = Counter(labels), None, None
    for cell, found in zip(stored, labels, strict=True):
        source = cell["source"]
        if found and counts[found] > 1 and found[0] != exercise and found[1] != "prompt":
            found = found if exercise is None else None  # A copy, pasted under another exercise.
        found = found or unchanged.get((exercise, source)) or unchanged.get((None, source))
        # A cell added at the very end, below the closing note, is under the last heading.
        exercise, role = found or (heading if source.strip() else exercise, None)
        heading = exercise or heading
        yield Cell(cell["cell_type"], source, exercise, role)


def _label(cell: Mapping[str, Any]) -> Label | None:
    if found := cells.label_of(cell):
        return str(found[0]) if found[0] else None, str(found[1])
    heading = _HEADING.match(cell["source"]) if cell["cell_type"] == "markdown" else None
    return (heading[1], "prompt") if heading else None


def _assigned(source: str) -> str | int | None:
    """Return the text or whole number in ``name = value``, without running anything."""
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        match ast.parse(source).body:
            case [ast.Assign(value=ast.Constant(value=str() | int() as value))]:
                return value
    return None
