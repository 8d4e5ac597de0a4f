"""One assignment's marks: nbgrader's scores, and the instructor's own from ``to-mark.csv``."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bootlab.exercises import Exercise, Status

from . import sheets
from .course import Assignment
from .outcome import UNDECIDED, Outcome, Run
from .roster import HandIn, Student
from .storage import fingerprint

MARKED = "marked"
_COLUMNS = ["key", "student", "exercise", "answer", "rubric", "out of", "mark", "comment"]


@dataclass
class Marks:
    """A student's marks for the notebook that counts. `notes` are for the instructor."""

    student: Student
    counted: HandIn
    automatic: float
    outcomes: dict[str, Outcome]
    comments: dict[str, str]
    notes: list[str]

    @property
    def waiting(self) -> int:
        """How many answers a person has yet to mark."""
        return sum(outcome.points is None for outcome in self.outcomes.values())

    @property
    def so_far(self) -> float:
        """The points that have been decided."""
        return sum(outcome.points or 0 for outcome in self.outcomes.values())


def open_sheet(path: Path) -> sheets.Sheet:
    """Return the sheet in which the instructor marks."""
    return sheets.Sheet(path, _COLUMNS, ["mark", "comment"])


def mark(student: Student, runs: Mapping[str, Run], sheet: sheets.Sheet) -> Marks:
    """Choose the student's notebook that counts, and mark it. `runs` are by the files' keys."""
    assignment = student.hand_ins[0].submission.assignment
    written = [q for q in assignment.exercises if q.kind == "written"]

    def merit(each: HandIn) -> tuple[object, ...]:
        answered = sum(bool(each.submission.work(q)) for q in written)
        return runs[each.key].points, answered, each.order

    best, *others = sorted(student.hand_ins, key=merit, reverse=True)
    run = runs[best.key]
    marks = Marks(student, best, run.points, {}, {}, list(student.notes))
    if others:
        scored = [f"{each.path} (automatic {runs[each.key].points:g})" for each in (best, *others)]
        marks.notes.append(
            f"Handed in {len(scored)} times. Counted: {scored[0]}. Not: {', '.join(scored[1:])}."
        )
    if not best.submission.student and any(q.personal for q in assignment.exercises):
        marks.notes.append("No id in the notebook, so its data are those of anyone who gives none.")
    if run.stopped:
        marks.notes.append(f"A cell crashed, or ran past the limit of {run.time_limit} seconds.")

    for q in assignment.exercises:
        work = best.submission.work(q)
        outcome = run.outcomes.get(q.id)
        outcome = outcome or (
            Outcome(Status.TO_BE_MARKED) if work else Outcome(Status.NOT_ATTEMPTED, 0)
        )
        # A mark follows an unchanged answer into a notebook that is handed in again.
        same = [_key(each, q) for each in (best, *others) if each.submission.work(q) == work]
        for key in reversed(same):
            if sheet.get(key, "mark"):
                outcome = replace(outcome, status=MARKED, points=_points(sheet, key, q, student))
            if comment := sheet.get(key, "comment"):
                marks.comments[q.id] = comment
        if outcome.status == UNDECIDED:
            marks.notes.append(f"The check of {q.id} failed. Mark it in {sheet.path.name}.")
        if outcome.status != MARKED and any(sheet.get(_key(e, q), "mark") for e in others):
            marks.notes.append(f"Your mark for {q.id} was for another answer, and is not counted.")
        marks.outcomes[q.id] = outcome
    return marks


def to_mark(assignment: Assignment, everyone: Sequence[Marks]) -> Iterator[sheets.Row]:
    """Yield a row for each answer that waits for a person, one exercise after another."""
    for q in assignment.exercises:
        rubric = "\n".join(f"({points:g}) {text}" for points, text in q.rubric)
        for marks in everyone:
            if (outcome := marks.outcomes[q.id]).points is None:
                found = "\n".join(": ".join(line) for line in outcome.details)
                yield {
                    "key": _key(marks.counted, q),
                    "student": marks.student.label,
                    "exercise": f"ex {q.id}",
                    "answer": marks.counted.submission.work(q),
                    "rubric": rubric or f"The check failed.\n{found}",
                    "out of": q.points,
                }


def table(assignment: Assignment, everyone: Sequence[Marks]) -> bytes:
    """Return ``marks.csv``. A total stays empty until every answer in it has a mark."""
    columns = ["student", "name", "platform id", "total", "out of", "automatic"]
    columns += [*(f"ex {id}" for id in assignment.ids), "file", "notes"]
    rows = (
        {
            "student": marks.student.label,
            "name": marks.counted.sender.name,
            "platform id": marks.counted.sender.number,
            "total": None if marks.waiting else marks.so_far,
            "out of": assignment.points,
            "automatic": marks.automatic,
            **{f"ex {id}": outcome.points for id, outcome in marks.outcomes.items()},
            "file": marks.counted.path,
            "notes": " ".join(marks.notes),
        }
        for marks in everyone
    )
    return sheets.table(columns, rows)


def _key(hand_in: HandIn, q: Exercise) -> str:
    """Name an answer by its file, so that a mark survives a change in whose the file is."""
    return fingerprint(hand_in.key, q.id)


def _points(sheet: sheets.Sheet, key: str, q: Exercise, student: Student) -> float:
    entered = sheet.get(key, "mark")
    if re.fullmatch(r"\d*[.,]?\d+", entered):
        points = float(entered.replace(",", "."))
        if points <= round(q.points, 6):
            return points
    raise ValueError(
        f"{sheet.path}: the mark of {student.label} for {q.id} is {entered!r}. "
        f"It must be a number from 0 to {q.points:g}."
    )
