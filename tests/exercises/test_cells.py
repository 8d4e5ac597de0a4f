"""The forms of a notebook, and an instructor's private exercises."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from bootlab import exercises
from bootlab.exercises import cells, registry

GUIDE = Path(__file__).parents[2] / "docs" / "adding-an-exercise.md"


@pytest.fixture
def private(tmp_path, monkeypatch):
    """The private set that the manual gives as its example."""
    monkeypatch.setattr(registry, "opened", dict(registry.opened))
    blocks = re.findall(r"```python\n(.*?)```", GUIDE.read_text("utf-8"), re.S)
    path = tmp_path / "hw1.py"
    path.write_text(next(block for block in blocks if 'ExerciseSet("hw1"' in block), "utf-8")
    return exercises.load(path)


def roles(q, form):
    return [cell["metadata"]["bootlab"]["role"] for cell in cells.exercise_cells(q, form)]


def test_each_form_has_its_cells():
    q = exercises.get("2.7")
    assert roles(q, "student") == ["prompt", "given", "answer", "check", "help"]
    assert roles(q, "solution") == ["prompt", "given", "answer", "check", "reasoning"]
    assert roles(exercises.get("1.8"), "solution") == ["prompt", "answer", "reasoning"]


def test_a_stored_notebook_is_known_by_its_cells_alone():
    book = cells.notebook(exercises.catalog("2.7", "1.1").values(), title="Homework")
    stored = nbformat.reads(cells.dumps(book), 4)
    nbformat.validate(stored)
    stored.metadata.clear()
    (answer,) = cells.labelled(stored)["2.7", "answer"]
    assert answer.id == "ex-2-7-answer"
    assert answer.metadata == {"bootlab": {"format": 1, "exercise": "2.7", "role": "answer"}}
    assert cells.labelled(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()])) == {}
    answer.metadata.bootlab.format = 2
    with pytest.raises(ValueError, match="newer bootlab"):
        cells.labelled(stored)


def test_a_check_that_is_required_stops_a_notebook_unless_it_passes():
    """This is what makes a solution notebook, which stores no outputs, a proof under nbval."""
    book = nbformat.from_dict(cells.notebook([exercises.get("1.3")], "solution", title="Blank"))
    cells.labelled(book)["1.3", "answer"][0].source = exercises.get("1.3").starter
    NotebookClient(book, allow_errors=True).execute()
    (error,) = cells.labelled(book)["1.3", "check"][0].outputs
    assert error.output_type == "error"
    assert error.traceback == exercises.get("1.3").check(...).feedback.splitlines()


def test_a_private_exercise_checks_like_any_other(private):
    q = exercises.get("hw1.1")
    assert q is private["hw1.1"] and q.private and q.personal
    assert q.check(q.run(q.solution_code, "ab1"), student="ab1").passed
    assert q.check(q.run("se = hours.std()", "ab1"), student="ab1").mistake == "sd-of-data"
    assert q.check(q.run(q.starter)).status == "not attempted"


def test_a_private_handout_needs_neither_the_file_nor_its_secrets(private):
    q = private["hw1.1"]
    book = cells.notebook(private, title="Homework")
    code = "\n".join(cell["source"] for cell in book["cells"] if cell["cell_type"] == "code")
    del registry.opened["hw1"]
    exec(code, {})
    assert not any(text in cells.dumps(book) for text in ("np.median(", q.hints[0], q.reasoning))


def test_a_file_without_a_private_set_is_refused(tmp_path):
    path = tmp_path / "empty.py"
    path.write_text("x = 1")
    with pytest.raises(ValueError, match="must define a private set"):
        exercises.load(path)


def test_a_retired_exercise_leaves_new_notebooks_but_still_checks(monkeypatch):
    monkeypatch.setattr(exercises.get("1.3"), "retired", True)
    assert "1.3" not in exercises.catalog(1)
    assert "ex-1-3" not in cells.dumps(cells.lecture_notebook(exercises.get_set(1)))
    assert exercises.get("1.3").check(-1.125).passed
    assert exercises.progress("1.1", "1.3").statuses["1.3"] == "right"
