"""``bootlab grade``, from a platform's export to marks and feedback."""

import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from . import feedback, marks, roster, sheets
from .course import Assignment, open_course
from .marks import Marks
from .outcome import Run
from .records import Records
from .roster import HandIn
from .submission import read_notebook, recognise

_OWNER = "belongs to"


@dataclass
class Report:
    """The marks by assignment, the files that got none and why, and anything else worth saying."""

    marks: dict[str, list[Marks]] = field(default_factory=dict)
    not_graded: list[dict[str, str]] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def set_aside(self, key: str, path: str, problem: str) -> None:
        """List a file in place of scoring it."""
        self.not_graded.append({"key": key, "file": path, "problem": problem})


def grade(
    folder: Path,
    exports: Iterable[Path] = (),
    *,
    time_limit: int = 60,
    again: bool = False,
    say: Callable[[str], None] = lambda line: None,
) -> Report:
    """Add `exports` to what a course has received, and bring all its marks up to date.

    Parameters
    ----------
    folder : Path
        The course folder.
    exports : iterable of Path
        Folders, zips or single notebooks.
    time_limit : int
        Seconds for each cell and each check.
    again : bool
        Run even those notebooks whose results are known.
    say : callable
        Is told of each notebook before it runs.
    """
    assignments, records, report = open_course(folder), Records(folder), Report()
    owners = sheets.Sheet(folder / "grades" / "files.csv", ["key", "file", _OWNER], [_OWNER])
    report.remarks += owners.remarks
    for export in exports:
        records.receive(export)
    if not records.received:
        raise ValueError("Nothing has been handed in yet. Name the platform's folder or zip.")
    owners.add({"key": each.key, "file": each.path} for each in records.received.values())
    hand_ins = list(_recognised(records, list(assignments.values()), owners, report))

    files: dict[str, bytes] = {}
    for name, assignment in assignments.items():
        own = [each for each in hand_ins if each.submission.assignment is assignment]
        runs = _results(assignment, own, records, report, time_limit, again, say)
        if not runs:
            continue
        sheet = marks.open_sheet(folder / "grades" / name / "to-mark.csv")
        report.remarks += sheet.remarks
        students = roster.students(each for each in own if each.key in runs)
        report.marks[name] = everyone = [marks.mark(each, runs, sheet) for each in students]
        sheet.add(marks.to_mark(assignment, everyone))
        files[f"grades/{name}/marks.csv"] = marks.table(assignment, everyone)
        for each in everyone:
            stem = re.sub(r"[^\w-]+", "_", each.student.label)[:50]
            if (path := f"grades/{name}/feedback/{name}-{stem}.html") in files:
                path = path.replace(".html", f"-{each.counted.key}.html")
            files[path] = feedback.page(each)
    files["grades/not-graded.csv"] = sheets.table(["key", "file", "problem"], report.not_graded)
    for kept in records.publish(files):
        report.remarks.append(f"A report that you had edited is kept as {kept}.")
    return report


def _recognised(
    records: Records, assignments: Sequence[Assignment], owners: sheets.Sheet, report: Report
) -> Iterator[HandIn]:
    for key, path, batch, problem in records.received.values():
        owner = owners.get(key, _OWNER)
        if owner.lower() == "ignore":
            continue
        try:
            if problem:
                raise ValueError(problem)
            book = read_notebook(records.notebook_path(key).read_bytes())
            hand_in = HandIn(key, path, batch, recognise(book, assignments), owner)
            if not hand_in.identified:
                raise ValueError("has no student id, inside or in its name. Give it in files.csv.")
        except ValueError as error:
            report.set_aside(key, path, str(error))
        else:
            yield hand_in


def _results(
    assignment: Assignment,
    hand_ins: Sequence[HandIn],
    records: Records,
    report: Report,
    time_limit: int,
    again: bool,
    say: Callable[[str], None],
) -> dict[str, Run]:
    """Return results by the files' keys, running each notebook that needs it."""
    if all(q.kind == "written" for q in assignment.exercises):
        return {each.key: Run({}, False, time_limit) for each in hand_ins}
    runs, grader = {}, None
    with tempfile.TemporaryDirectory(prefix="bootlab-", ignore_cleanup_errors=True) as scratch:
        for number, each in enumerate(hand_ins, 1):
            known, current = records.result(each.submission)
            if known and current and not again:
                runs[each.key] = known
                if not known.stopped or known.time_limit >= time_limit:
                    continue
            say(f"{assignment.name}: running {number} of {len(hand_ins)}, {each.path}")
            from .autograde import Autograder  # slow to import, and not always needed

            grader = grader or Autograder(assignment, Path(scratch), time_limit)
            try:
                runs[each.key] = run = grader.run(each.submission)
            except ValueError as error:
                runs.pop(each.key, None)
                report.set_aside(each.key, each.path, f"could not be run ({error}).")
                continue
            records.keep_result(each.submission, run)
            if known and known.points != run.points:
                change = f"{known.points:g} to {run.points:g}"
                report.remarks.append(f"The automatic mark of {each.path} went from {change}.")
    return runs
