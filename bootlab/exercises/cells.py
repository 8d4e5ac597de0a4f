"""Exercises as notebook cells: student notebooks, solutions and hand-outs all come from here.

Cells and notebooks are plain dictionaries in the notebook format (``nbformat.from_dict`` takes
them). Each cell has a stable id, such as ``ex-2-3-answer``, and a label in its metadata::

    {"bootlab": {"format": 1, "exercise": "2.3", "role": "answer"}}

An exercise's roles are prompt, given, answer, check, help and reasoning. The notebook's own are
title, saving, setup, student, progress and closing; their "exercise" is None.
"""

import json
from collections.abc import Iterable, Mapping
from typing import Any, Literal, get_args

from .exercise import SETUP, Exercise
from .exercise_set import ExerciseSet

FORMAT = 1

Cell = dict[str, Any]
Form = Literal["student", "solution"]

_HOW = """\
Run the first code cell. Then, for each exercise, replace the `...` with your answer, run that \
cell, and run the check below it. Any right method passes, whatever its random numbers. \
Do not round a number unless the task says so."""

_SAVING = """\
> **On Binder, download your work before you take a break.** Binder keeps nothing, and shuts \
down after **ten idle minutes**. Reading and thinking count as idle.
>
> - **To keep your work:** *File ▸ Save Notebook*, then *File ▸ Download*.
> - **To carry on:** start Binder again and open this notebook's folder. Upload your file with \
the ⬆ button above the file list (overwrite the blank copy if asked), open it, and choose \
*Run ▸ Run All Cells*.
> - **If Binder has already stopped:** keep the tab open. The *Download* button in the \
notebook's own toolbar, where there is one, saves what is on the page. Failing that, copy your \
answers out before you close it."""

_CLOSING = """\
> **On Binder? Download this notebook now:** *File ▸ Save Notebook*, then *File ▸ Download*. \
After ten idle minutes it is gone. To carry on later, upload it and choose *Run ▸ Run All Cells*."""

_STUCK = "# Stuck? Change 0 to 1 for a hint, or False to True for the solution, and run this."

_STUDENT = """\
# Some data below are drawn for you alone. Put your student id, or any name, between the quotes.
# If you change it later, run all the cells again.
student = \"\""""


def cell(
    cell_type: Literal["code", "markdown"], source: str, role: str, exercise: str | None = None
) -> Cell:
    """Return one labelled cell. Its id follows from the `exercise` id and the `role`."""
    made: Cell = {
        "cell_type": cell_type,
        "id": f"ex-{exercise.replace('.', '-')}-{role}" if exercise else role,
        "metadata": {"bootlab": {"format": FORMAT, "exercise": exercise, "role": role}},
        "source": source,
    }
    if cell_type == "code":
        made |= {"execution_count": None, "outputs": []}
    return made


def check_call(q: Exercise, **options: object) -> str:
    """Return the code that checks the answer to `q`, with any `options` of `Exercise.check`.

    Examples
    --------
    >>> from bootlab import exercises
    >>> check_call(exercises.get("2.1"), seed=7)
    'exercises.get("2.1").check(resample, seed=7)'
    """
    keywords = {"student": "student"} if q.personal else {}
    keywords |= {name: repr(value) for name, value in options.items()}
    arguments = [*q.names, *(f"{name}={value}" for name, value in keywords.items())]
    return f'exercises.get("{q.id}").check({", ".join(arguments)})'


def exercise_cells(q: Exercise, form: Form = "student") -> list[Cell]:
    """Return the cells of one exercise.

    Parameters
    ----------
    q : Exercise
        The exercise.
    form : {"student", "solution"}
        The student form has the starter, a check and a way to ask for help; a private exercise
        has the starter alone, since students lack its file. The solution form has the solution,
        its reasoning and a check that raises unless it passes.
    """
    if form not in get_args(Form):
        raise ValueError(f"form is one of {', '.join(get_args(Form))}, not {form!r}.")
    made = [cell("markdown", q._repr_markdown_(), "prompt", q.id)]
    if q.given:
        made.append(cell("code", q.given, "given", q.id))
    made.append(cell("code", q.solution_code if form == "solution" else q.starter, "answer", q.id))
    if form == "student" and not q.private:
        offer = f'{_STUCK}\nexercises.get("{q.id}").help(hints=0, solution=False)'
        made += [cell("code", check_call(q), "check", q.id), cell("code", offer, "help", q.id)]
    elif form == "solution" and q.kind != "written":
        made.append(cell("code", check_call(q) + ".require()", "check", q.id))
    if form == "solution":
        reasoning = q.solution().text if q.kind == "written" else q.reasoning
        made.append(cell("markdown", reasoning, "reasoning", q.id))
    return made


def notebook(
    exercises: Iterable[Exercise],
    form: Form = "student",
    *,
    title: str,
    intro: str = "",
    closing: str = "",
    ask_student: bool = False,
) -> dict[str, Any]:
    """Return a notebook of any exercises, from one set or several.

    Parameters
    ----------
    exercises : iterable of Exercise
        In the order wanted.
    form : {"student", "solution"}
        See `exercise_cells`.
    title, intro, closing : str
        The heading, and Markdown to follow it and to end with.
    ask_student : bool
        Ask for the student's id even if no exercise has personal data.
    """
    chosen = list(exercises)
    for_student = form != "solution"
    made = [cell("markdown", _paragraphs(f"# {title}", intro), "title")]
    if for_student:
        made.append(cell("markdown", _paragraphs(_SAVING, _HOW), "saving"))
    made.append(cell("code", SETUP, "setup"))
    if ask_student or any(q.personal for q in chosen):
        made.append(cell("code", _STUDENT, "student"))
    for q in chosen:
        made += exercise_cells(q, form)
    if form == "student" and (public := [f'"{q.id}"' for q in chosen if not q.private]):
        ids = ", ".join(public) if len(public) <= 9 else "\n    " + ",\n    ".join(public) + ",\n"
        made.append(cell("code", f"exercises.progress({ids})", "progress"))
    if ending := _paragraphs(_CLOSING if for_student else "", closing):
        made.append(cell("markdown", ending, "closing"))
    metadata = {
        "bootlab": {"format": FORMAT, "form": form, "exercises": [q.id for q in chosen]},
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    return {"cells": made, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def lecture_notebook(found: ExerciseSet, form: Form = "student") -> dict[str, Any]:
    """Return a lecture's exercise or solution notebook, for a folder beside the lectures."""
    number, file = f"{int(found.key):02d}", f"{found.lecture}.ipynb"
    links = f"Back to [lecture {number}: {found.title}](../{file})."
    if form == "solution":
        title, intro = "Solutions", f"Try [the exercises](../exercises/{file}) first."
    else:
        title, intro = "Exercises", found.intro
    heading = f"{title} {number}: {found.title}"
    return notebook(found, form, title=heading, intro=_paragraphs(intro, links), closing=links)


def dumps(book: Mapping[str, Any]) -> str:
    """Return the text of a notebook's file, laid out as Jupyter saves it."""
    split = [each | {"source": each["source"].splitlines(keepends=True)} for each in book["cells"]]
    return json.dumps({**book, "cells": split}, indent=1, sort_keys=True, ensure_ascii=False) + "\n"


def labelled(book: Mapping[str, Any]) -> dict[tuple[str | None, str], list[Cell]]:
    """Return a stored notebook's labelled cells by (exercise id, role).

    Copying a cell in Jupyter copies its label, so each key has a list, in the notebook's order.
    The result is empty for a notebook that did not come from here.
    """
    found: dict[tuple[str | None, str], list[Cell]] = {}
    for each in book.get("cells", []):
        if key := label_of(each):
            found.setdefault(key, []).append(each)
    return found


def label_of(stored: Mapping[str, Any]) -> tuple[str | None, str] | None:
    """Return a stored cell's (exercise id, role), or None if it has no label."""
    label = stored.get("metadata", {}).get("bootlab")
    if not isinstance(label, Mapping) or "role" not in label:
        return None
    if label.get("format") not in range(1, FORMAT + 1):
        raise ValueError(
            f"This notebook has format {label.get('format')!r}, and this bootlab reads up to "
            f"{FORMAT}. Install a newer bootlab."
        )
    return label.get("exercise"), label["role"]


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(text.strip() for text in texts if text)
