"""The committed notebooks are what their source generates. nbval is what runs them."""

import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from bootlab import exercises
from bootlab.exercises import cells

ROOT = Path(__file__).parents[2]
FOLDERS = {"student": "exercises", "solution": "solutions"}

every_lecture = pytest.mark.parametrize("lecture", exercises.lectures(), ids="lecture{:02d}".format)


def path_of(lecture, form):
    return ROOT / "notebooks" / FOLDERS[form] / f"{exercises.get_set(lecture).lecture}.ipynb"


def run(*arguments):
    return subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True)


@every_lecture
@pytest.mark.parametrize("form", FOLDERS)
def test_the_notebook_has_not_drifted(lecture, form):
    stored = path_of(lecture, form).read_text(encoding="utf-8")
    fresh = cells.dumps(cells.lecture_notebook(exercises.get_set(lecture), form))
    assert stored == fresh, f"run: python tools/build_exercises.py {lecture}"
    nbformat.validate(nbformat.reads(stored, 4))


@every_lecture
@pytest.mark.parametrize("command", [["check"], ["format", "--diff"]], ids=["check", "format"])
def test_ruff_accepts_the_code_in_the_set(lecture, command):
    done = run("-m", "ruff", *command, *(path_of(lecture, form) for form in FOLDERS))
    assert done.returncode == 0, f"mend this in the set, then build again:\n{done.stdout}"


@every_lecture
def test_the_student_notebook_gives_nothing_away(lecture):
    found = exercises.get_set(lecture)
    text = "\n".join(cell["source"] for cell in cells.lecture_notebook(found)["cells"])
    for q in found:
        assert not any(secret in text for secret in (q.solution_code, q.reasoning, *q.hints)), q


def test_no_notebook_is_left_without_a_source():
    for form, folder in FOLDERS.items():
        stored = set((ROOT / "notebooks" / folder).glob("*.ipynb"))
        assert stored == {path_of(lecture, form) for lecture in exercises.lectures()}


def test_the_builder_spares_a_notebook_that_was_worked_in(tmp_path):
    build = ROOT / "tools" / "build_exercises.py", 1, "--into", tmp_path
    assert run(*build).returncode == 0
    path = tmp_path / "exercises" / "01-monte-carlo.ipynb"
    worked = path.read_text("utf-8").replace('"execution_count": null', '"execution_count": 1')
    path.write_text(worked, "utf-8")
    assert "has been worked in" in run(*build).stderr
    assert path.read_text("utf-8") == worked
