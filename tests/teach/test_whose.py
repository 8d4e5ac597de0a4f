"""Telling which assignment a file answers, and whose it is."""

import pytest
from teach.made_up import bootlab, cell, enter, filled, marks_of, rows, save

from bootlab import exercises
from bootlab.exercises import cells


def grade(course, typed, export="in"):
    """Grade files given as {name: typed id}, each with an answer of its own."""
    handout = course / "handouts" / "essay.ipynb"
    files = {n: filled(handout, id, {"1.8": f"text_1_8 = {n!r}"}) for n, id in typed.items()}
    assert bootlab("grade", course, save(course.parent / export, files)) == 0
    return marks_of(course, "essay")


@pytest.mark.parametrize(
    ("path", "student", "name", "number"),
    [
        ("leeann_123_4567_week1.ipynb", "leeann_123", "leeann", "123"),
        ("all/leeann_LATE_123_4567_a_b-1.ipynb", "leeann_123", "leeann", "123"),
        ("Ann Lée_12_assignsubmission_file_/x_999_9999_y.ipynb", "ann lée_12", "Ann Lée", "12"),
        ("Week 1_alee_attempt_2027-01-31-09-30-00_w.ipynb", "alee", "alee", "alee"),
        ("name_123_hw (1).ipynb", "name_123", "name", "123"),
    ],
)
def test_platforms_names_identify_a_notebook_with_no_id(essay, path, student, name, number):
    row = grade(essay, {path: ""})[student]
    assert (row["name"], row["platform id"]) == (name, number)


@pytest.mark.parametrize(
    "typed",
    [
        {"ann_1_100_hw.ipynb": "ab1", "ann_1_101_other.ipynb": " AB1"},
        {"ann_1_100_hw.ipynb": "", "ann_1_101_hw.ipynb": "ab1"},
        {"hw.ipynb": "ab1", "hw (1).ipynb": "ab1"},
        {"hw (9).ipynb": "ab1", "hw (10).ipynb": "ab1"},
    ],
)
def test_of_two_equal_notebooks_the_later_counts_openly(essay, typed):
    first, later = typed
    ((student, row),) = grade(essay, typed).items()
    assert (student, row["file"]) == ("ab1", later)
    assert first in row["notes"]


@pytest.mark.parametrize(
    "typed",
    [
        {"ann_1_100_hw.ipynb": "ab1", "bob_2_101_hw.ipynb": "ab1"},
        {"ann_1_100_hw.ipynb": "ab1", "ann_1_101_hw.ipynb": "cd2"},
        {f"HW_{first}_smith_attempt_2027-01-31-09-30-00_w.ipynb": "" for first in "ja"},
        {"ann/hw.ipynb": "me", "bob/hw.ipynb": "me"},
        {"stats_301_ann.ipynb": "", "stats_301_bob.ipynb": ""},
        {"stats_301_ann.ipynb": "me", "stats_301_bob.ipynb": "me"},
    ],
)
def test_doubtful_pairs_stay_apart_until_the_instructor_joins_them(essay, typed):
    marks = grade(essay, typed)
    assert sorted(row["file"] for row in marks.values()) == sorted(typed)
    assert all("kept apart" in row["notes"] for row in marks.values())
    for path in typed:
        enter(essay / "grades" / "files.csv", path, belongs_to="Ann")
    bootlab("grade", essay)
    assert list(marks_of(essay, "essay")) == ["ann"]
    assert len(list(essay.glob("grades/essay/feedback/*"))) == 1


def test_ids_that_make_one_file_name_get_a_page_each(essay):
    grade(essay, {"a.ipynb": "../a b", "b.ipynb": "..?a/b"})
    assert len(list(essay.glob("grades/essay/feedback/*.html"))) == 2


def test_a_late_notebook_joins_the_rest_and_an_export_counts_once(essay):
    grade(essay, {"a.ipynb": "a"})
    grade(essay, {"a.ipynb": "a"})
    marks = grade(essay, {"b.ipynb": "b"}, "late")
    assert {student: row["notes"] for student, row in marks.items()} == {"a": "", "b": ""}


def test_what_cannot_be_matched_is_listed_and_not_scored(essay):
    handout = essay / "handouts" / "essay.ipynb"
    newer = filled(handout, "n")
    cell(newer, "1.8", "answer")["metadata"]["bootlab"]["format"] = 2
    files = {
        "anonymous.ipynb": (filled(handout), "no student id"),
        "cut.ipynb": (handout.read_bytes()[:500], "damaged"),
        "list.ipynb": ([1], "not a notebook"),
        "empty.ipynb": ({"cells": []}, "no bootlab exercises"),
        "other.ipynb": (cells.notebook([exercises.get("2.1")], title="x"), "exercises 2.1"),
        "key.ipynb": (cells.lecture_notebook(exercises.get_set(1), "solution"), "solution"),
        "newer.ipynb": (newer, "newer bootlab"),
    }
    export = save(essay.parent / "in", {name: file for name, (file, _) in files.items()})
    assert bootlab("grade", essay, export) == 0
    listed = {row["file"]: row["problem"] for row in rows(essay / "grades" / "not-graded.csv")}
    assert [name for name, (_, cause) in files.items() if cause not in listed[name]] == []
    assert not (essay / "grades" / "essay" / "marks.csv").exists()

    enter(essay / "grades" / "files.csv", "anonymous.ipynb", belongs_to="found")
    enter(essay / "grades" / "files.csv", "cut.ipynb", belongs_to="Ignore")
    bootlab("grade", essay)
    assert list(marks_of(essay, "essay")) == ["found"]
    assert len(rows(essay / "grades" / "not-graded.csv")) == len(files) - 2


def test_assignments_with_the_same_exercises_are_told_apart_or_listed(essay):
    bootlab("assign", essay, "resit=1.8")
    resit, bare = (filled(essay / "handouts" / "resit.ipynb", id) for id in "ab")
    bare["metadata"] = {}
    bootlab("grade", essay, save(essay.parent / "in", {"essay.ipynb": resit, "b.ipynb": bare}))
    assert list(marks_of(essay, "resit")) == ["a"]
    assert "any of essay, resit" in rows(essay / "grades" / "not-graded.csv")[0]["problem"]


@pytest.mark.parametrize("line", ["student = 1234", "student='1234'  # me", 'student = " 1234 "'])
def test_an_id_is_read_however_it_is_typed(essay, line):
    book = filled(essay / "handouts" / "essay.ipynb")
    cell(book, None, "student")["source"] = f"# My id\n{line}"
    bootlab("grade", essay, save(essay.parent, {"a.ipynb": book}) / "a.ipynb")
    assert list(marks_of(essay, "essay")) == ["1234"]


@pytest.mark.parametrize(
    "typed",
    [
        {"ann_1_100_hw.ipynb": "ab1", "bob_2_101_hw.ipynb": "ab1"},
        {"ann_1_100_hw.ipynb": "", "bob_2_101_hw.ipynb": "ab1"},
        {"ann/hw.ipynb": "ab1", "bob/hw.ipynb": "ab1"},
    ],
)
def test_naming_one_file_does_not_give_its_student_anothers_work(essay, typed):
    grade(essay, typed)
    enter(essay / "grades" / "files.csv", next(iter(typed)), belongs_to="ab1")
    bootlab("grade", essay)
    marks = marks_of(essay, "essay").values()
    assert [row["file"] for row in marks] == list(typed)
    assert all("kept apart" in row["notes"] for row in marks)


@pytest.mark.parametrize(
    ("typed", "students"),
    [
        ({"mailed.ipynb": "", "ann_1_100_hw.ipynb": "ab1"}, 1),
        ({"ann_1_101_hw.ipynb": "ab1", "ann_1_100_hw.ipynb": "ab1"}, 1),
        ({"ann_1_100_a.ipynb": "x", "ann_1_101_a.ipynb": "ab1", "bob_2_102_a.ipynb": "ab1"}, 2),
    ],
)
def test_a_named_file_joins_its_students_others(essay, typed, students):
    grade(essay, typed)
    enter(essay / "grades" / "files.csv", next(iter(typed)), belongs_to="ab1")
    bootlab("grade", essay)
    assert len(marks_of(essay, "essay")) == students
