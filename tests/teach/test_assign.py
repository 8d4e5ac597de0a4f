"""Making a course folder."""

import importlib.util
import json
import shlex

import nbformat
import pytest
from teach.made_up import blocks, bootlab

from bootlab import exercises
from bootlab.teach.course import open_course


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_lectures_and_ids_become_one_notebook_each(tmp_path):
    assert bootlab("assign", tmp_path, "a=1,2.3,1.2", "b=2.1") == 0
    assert bootlab("assign", tmp_path, "2") == 0
    assert {name: a.ids for name, a in open_course(tmp_path).items()} == {
        "a": [*exercises.catalog(1), "2.3"],
        "b": ["2.1"],
        "lecture02": [*exercises.catalog(2)],
    }
    assert json.loads((tmp_path / "course.json").read_bytes())["format"] == 1
    book = nbformat.read(tmp_path / "handouts" / "a.ipynb", as_version=4)
    nbformat.validate(book)
    assert not any("solution" in cell.source for cell in book.cells if cell.cell_type == "code")


def test_an_edited_handout_stays_and_a_deleted_one_comes_back(tmp_path):
    bootlab("assign", tmp_path, "a=2.1", "b=2.2")
    (tmp_path / "handouts" / "a.ipynb").write_text("mine")
    before = contents(tmp_path)
    (tmp_path / "handouts" / "b.ipynb").unlink()
    assert bootlab("assign", tmp_path, "a=2.1", "b=2.2") == 0
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["new=1", "essay=2.1"], "already set"),
        (["Essay=2.1"], "one file on Windows"),
        (["../up=2.1"], "cannot name"),
        (["new=99"], "no exercises under"),
        (["new=2.99"], "no exercise '2.99'"),
        (["new=1-3"], "not a lecture"),
        (["new="], "has no exercises"),
        (["new=1,", "2"], "no spaces"),
        (["new=1", "new=2"], "twice"),
        (["new=missing.py"], "no file missing.py"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(essay, capsys, words, cause):
    before = contents(essay)
    assert bootlab("assign", essay, *words) == 1
    assert cause in capsys.readouterr().err
    assert contents(essay) == before


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (".std(ddof=1)\n", ".std(ddof=1) / 2\n", "fails its own check"),
        ("exponential(8,", "exponential(MEAN,", "does not run in a notebook of its own"),
        ("SET = Ex", "SET = Fx", "quiz.py, line 5: NameError"),
    ],
)
def test_a_faulty_private_file_is_refused(tmp_path, capsys, old, new, cause):
    (tmp_path / "quiz.py").write_text(blocks("grading.md", "python")[0].replace(old, new))
    assert bootlab("assign", tmp_path / "course", f"a={tmp_path / 'quiz.py'}") == 1
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "course").exists()


def test_a_private_set_is_reused_and_never_replaced(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    source = blocks("grading.md", "python")[0]
    (tmp_path / "mine.py").write_text(source)
    assert bootlab("assign", "course", "a=mine.py,quiz.2") == 0
    assert bootlab("assign", "course", "b=quiz.1") == 0
    assert [a.ids for a in open_course(tmp_path / "course").values()] == [["quiz.2"], ["quiz.1"]]
    (tmp_path / "mine.py").write_text(source + "# changed\n")
    assert bootlab("assign", "course", "c=mine.py") == 1
    assert "different set called quiz" in capsys.readouterr().err
    assert (tmp_path / "course" / "private" / "quiz.py").read_text() == source


@pytest.mark.parametrize("command", [*blocks("teaching.md", "sh"), blocks("grading.md", "sh")[0]])
def test_the_syllabuses_can_be_set(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert bootlab(*shlex.split(command)[1:]) == 0
    assert len(list(tmp_path.glob("*/handouts/*.ipynb"))) == command.count("=")


def test_grading_without_the_extra_says_how_to_get_it(essay, monkeypatch, capsys):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    assert bootlab("grade", essay) == 1
    assert ".[teach]" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("manifest", "cause"),
    [('{"format": 2}', "newer bootlab"), ("{", "damaged"), ('{"format": 1, "a": 1}', "damaged")],
)
def test_a_course_that_cannot_be_opened_says_why(essay, capsys, manifest, cause):
    (essay / "course.json").write_text(manifest)
    assert bootlab("grade", essay) == 1
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("SET = Ex", 'np.loadtxt(__file__.replace("quiz.py", "waits.txt"))\nSET = Ex'),
        ("SET = Ex", 'np.loadtxt("waits.txt")\nSET = Ex'),
        ("exponential(8,", 'exponential(np.loadtxt("waits.txt"),'),
    ],
)
def test_a_private_file_that_needs_another_is_refused(essay, monkeypatch, capsys, old, new):
    monkeypatch.chdir(essay.parent)
    (essay.parent / "waits.txt").write_text("8")
    (essay.parent / "quiz.py").write_text(blocks("grading.md", "python")[0].replace(old, new))
    before = contents(essay)
    assert bootlab("assign", essay, "a=quiz.py") == 1
    assert "waits.txt" in capsys.readouterr().err
    assert contents(essay) == before
