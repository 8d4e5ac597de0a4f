"""Scoring notebooks with nbgrader, in a course directory of its own that lasts for one run."""

import logging
import logging.handlers
import os
import re
import sysconfig
import warnings
from pathlib import Path
from unittest import mock

import nbformat
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import SaveAutoGrades
from traitlets.config import Config

from bootlab.exercises import Exercise, Status, cells
from bootlab.exercises.describe import scrub

from . import script
from .course import Assignment
from .execute import CRASH, TIMEOUT, ForgivingExecute
from .outcome import REPORT, STOPPED, UNDECIDED, Outcome, Run
from .submission import Submission

# nbgrader puts names into patterns and paths, so it is given none of the users'.
_NAME = "assignment"


class Autograder:
    """Scores the notebooks of one assignment, working in the empty folder `scratch`."""

    def __init__(self, assignment: Assignment, scratch: Path, time_limit: int) -> None:
        self.root, self.time_limit, self.count = scratch, time_limit, 0
        self._write(script.master(assignment), "source", ".")
        self._start(GenerateAssignment, "*")

    def run(self, submission: Submission) -> Run:
        """Run a notebook, or raise `ValueError` saying why that was impossible."""
        self.count += 1
        student = f"student{self.count}"
        self._write(script.script(submission), "submitted", student)
        directory = self._start(Autograde, student)
        with Gradebook(directory.db_url) as gradebook:
            grades = gradebook.find_submission_notebook(_NAME, _NAME, student).grades
            scores = {grade.name: grade.score for grade in grades}
        book = nbformat.read(self._path("autograded", student), as_version=4)
        ran, outcomes = cells.labelled(book), {}
        for q in submission.assignment.exercises:
            for test in ran.get((q.id, "check"), []):
                score = scores[test["metadata"]["nbgrader"]["grade_id"]]
                outcomes[q.id] = self._outcome(q, score, test, ran.get((q.id, "work"), []))
        return Run(outcomes, any(map(self._stop, book.cells)), self.time_limit)

    def _outcome(
        self, q: Exercise, score: float, test: cells.Cell, work: list[cells.Cell]
    ) -> Outcome:
        names = "|".join(q.names)
        answering = re.compile(rf"\bdef ({names})\b|\b({names})\b[\w, ]{{0,200}}[-+*/]?=(?!=)")
        # What a stopped cell leaves in the answer depends on when it was stopped.
        for cell in [test, *(cell for cell in work if answering.search(cell["source"]))]:
            if stop := self._stop(cell):
                return Outcome(STOPPED, 0, stop)
        reports = [out["data"][REPORT] for out in test["outputs"] if "data" in out]
        if not reports or reports[-1]["mistake"] == "check-error":
            details = reports[-1]["details"] if reports else _errors([test])
            return Outcome(UNDECIDED, None, "The check failed, so a person marks this.", details)
        report = reports[-1]
        if report["status"] == Status.RIGHT:
            return Outcome(Status.RIGHT, score, report["message"], report["details"])
        if stop := next(filter(None, map(self._stop, work)), ""):
            return Outcome(STOPPED, score, stop, report["details"])
        errors = _errors(work)
        if report["status"] == Status.WRONG:
            return Outcome(Status.WRONG, score, report["message"], report["details"] + errors)
        if errors:
            message = "Your code stopped with an error before it gave an answer."
            return Outcome(Status.WRONG, score, message, errors)
        wanted = ", ".join(f"`{name}`" for name in q.names)
        return Outcome(Status.NOT_ATTEMPTED, score, f"No answer of yours was found in {wanted}.")

    def _stop(self, cell: cells.Cell) -> str:
        names = {output.get("ename") for output in cell["outputs"]}
        if CRASH in names:
            return "Your code used too much memory, could not be interrupted, or stopped Python."
        if TIMEOUT in names:
            return f"Your code was still running after {self.time_limit} seconds, and was stopped."
        return ""

    def _path(self, step: str, student: str) -> Path:
        return self.root / step / student / _NAME / f"{_NAME}.ipynb"

    def _write(self, book: nbformat.NotebookNode, step: str, student: str) -> None:
        self._path(step, student).parent.mkdir(parents=True)
        nbformat.write(book, self._path(step, student))

    def _start(self, converter: type, student: str) -> CourseDirectory:
        """Do what ``nbgrader generate_assignment`` or ``nbgrader autograde`` does."""
        config = Config()
        config.Execute.timeout = self.time_limit
        config.Autograde.autograde_preprocessors = [ForgivingExecute, SaveAutoGrades]
        config.BaseConverter.permissions = 600
        log, kept = (
            logging.Logger("nbgrader", logging.ERROR),
            logging.handlers.BufferingHandler(999),
        )
        log.addHandler(kept)
        directory = CourseDirectory(root=str(self.root), assignment_id=_NAME, student_id=student)
        # nbgrader runs the alembic command, which an environment that is not activated hides.
        path = os.pathsep.join([sysconfig.get_path("scripts"), os.getenv("PATH", "")])
        try:
            with mock.patch.dict(os.environ, PATH=path), warnings.catch_warnings():
                warnings.filterwarnings("ignore", module="nbgrader")
                converter(coursedir=directory, config=config, log=log).start()
        except NbGraderException as error:
            said = [record.getMessage().strip() for record in kept.buffer]
            causes = [text.splitlines()[-1] for text in said if text.startswith("Traceback")]
            raise ValueError(f"nbgrader stopped: {causes[-1] if causes else error}") from error
        return directory


def _errors(ran: list[cells.Cell]) -> list[list[str]]:
    failures = (out for cell in ran for out in cell["outputs"] if out["output_type"] == "error")
    texts = [scrub(f"{out['ename']}: {out['evalue']}".removesuffix(": ")) for out in failures]
    return [["Error in a cell", text] for text in texts[:3]]
