"""The notebook that nbgrader runs: the student's code, with a fresh test after each exercise."""

import ast
import re
from collections.abc import Iterable
from typing import Any

import nbformat

from bootlab.exercises import Exercise, cells

from .course import Assignment
from .submission import Cell, Submission

_KERNEL = '__import__("bootlab.teach.in_kernel").teach.in_kernel'
_INSTALL = re.compile(r"(?m)^([ \t]*)[!%] *(?:pip3?|conda|mamba|uv)\b.*")
_CALL = re.compile(r"exercises\.(get|progress)\(")


def master(assignment: Assignment) -> nbformat.NotebookNode:
    """Return nbgrader's source notebook, from which it learns the tests and their points."""
    return _notebook(_test(q) for q in _checked(assignment))


def script(submission: Submission) -> nbformat.NotebookNode:
    """Return the notebook to run. Nothing of the student's is kept but the text of their code.

    A test follows the last cell of its exercise, since later ones may use the same names.
    """
    assignment, own = submission.assignment, list(submission.cells)
    for q in assignment.exercises:
        places = [i for i, cell in enumerate(own) if cell.exercise == q.id]
        if q.given and places and not any(own[i].role == "given" for i in places):
            own.insert(places[0], Cell("code", q.given, q.id, "given"))
    last = {cell.exercise: i for i, cell in enumerate(own)}
    files = [str(path) for path in assignment.private_files]
    arguments = (assignment.ids, files, submission.student, assignment.seed)
    made = [cells.cell("code", f"{_KERNEL}.begin{arguments!r}", "setup")]
    for i, cell in enumerate(own):
        if cell.type == "code":
            made.append(cells.cell("code", _code(cell), "work", cell.exercise))
        made += [_test(q) for q in _checked(assignment) if last.get(q.id, len(own) - 1) == i]
    return _notebook(made)


def _checked(assignment: Assignment) -> list[Exercise]:
    return [q for q in assignment.exercises if q.kind != "written"]


def _test(q: Exercise) -> cells.Cell:
    cell = cells.cell("code", f"{_KERNEL}.test({q.id!r})", "check", q.id)
    cell["metadata"]["nbgrader"] = {
        "schema_version": 3,
        "grade_id": cell["id"],
        "grade": True,
        "solution": False,
        "locked": True,
        "points": q.points,
    }
    return cell


def _code(cell: Cell) -> str:
    """Return a cell's code without installing packages, and a check cell's without its check."""
    source = _INSTALL.sub(r"\1pass", cell.source)
    if cell.role not in ("check", "help", "progress"):
        return source
    try:
        statements = [ast.unparse(statement) for statement in ast.parse(source).body]
    except (SyntaxError, ValueError, RecursionError):
        return source
    return "\n".join(statement for statement in statements if not _CALL.match(statement))


def _notebook(made: Iterable[dict[str, Any]]) -> nbformat.NotebookNode:
    numbered = [cell | {"id": f"cell-{i}"} for i, cell in enumerate(made)]
    kernel = {"name": "python3", "language": "python", "display_name": "Python 3"}
    return nbformat.from_dict(
        {"cells": numbered, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}
    )
