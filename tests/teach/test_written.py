"""Answers that the instructor marks, and the files that they edit."""

import pytest
from teach.made_up import add_after, bootlab, cell, enter, filled, marks_of, rows, save

from bootlab import exercises

Q = exercises.get("1.8")


def hand_in(course, code, name="a.ipynb", student="a", markdown=None):
    book = filled(course / "handouts" / "essay.ipynb", student, {"1.8": code})
    if markdown:
        add_after(book, "1.8", "answer", markdown, "markdown")
    assert bootlab("grade", course, save(course.parent, {name: book}) / name) == 0
    return course / "grades" / "essay" / "to-mark.csv"


def page(course):
    (path,) = course.glob("grades/essay/feedback/*")
    return path.read_text("utf-8")


@pytest.mark.parametrize(
    ("code", "markdown"),
    [
        ('text_1_8 = r"""\nIt needs the truth\n"""', None),
        ('text_1_8 = """It needs the truth, or "P""""', None),
        (Q.starter, "It needs the truth"),
    ],
)
def test_an_answer_waits_beside_its_rubric(essay, code, markdown):
    (row,) = rows(hand_in(essay, code, markdown=markdown))
    assert "It needs the truth" in row["answer"]
    assert all(text in row["rubric"] for _, text in Q.rubric)
    assert marks_of(essay, "essay")["a"]["total"] == ""


@pytest.mark.parametrize("code", [Q.starter, 'text_1_8 = ""', ""])
def test_no_answer_earns_nothing_and_needs_no_marking(essay, code):
    assert not hand_in(essay, code).exists()
    assert marks_of(essay, "essay")["a"]["total"] == "0"


@pytest.mark.parametrize(("delimiter", "mark"), [(",", "1.5"), (";", "1,5")])
def test_marks_and_comments_survive_regrading(essay, delimiter, mark):
    sheet = hand_in(essay, 'text_1_8 = "Because."')
    enter(sheet, "a", delimiter, mark=mark, comment="Très bien,\nbut short")
    entered = sheet.read_bytes()
    hand_in(essay, 'text_1_8 = "Because."  # tidied', "a (1).ipynb")
    bootlab("grade", essay, "--again")
    assert "Très bien,\nbut short" in page(essay)
    hand_in(essay, 'text_1_8 = "Mine."', "b.ipynb", "b")
    enter(essay / "grades" / "files.csv", "a.ipynb", belongs_to="z")
    enter(essay / "grades" / "files.csv", "a (1).ipynb", belongs_to="z")
    bootlab("grade", essay)
    assert {s: row["total"] for s, row in marks_of(essay, "essay").items()} == {"b": "", "z": "1.5"}
    assert sheet.read_bytes().startswith(entered)
    assert [row["answer"] for row in rows(sheet, delimiter)] == ["Because.", "Mine."]


def test_a_mark_does_not_pass_to_a_changed_answer(essay):
    sheet = hand_in(essay, 'text_1_8 = "First."')
    enter(sheet, "a", mark="1")
    hand_in(essay, 'text_1_8 = "Second."')
    row = marks_of(essay, "essay")["a"]
    assert row["total"] == "" and "was for another answer" in row["notes"]
    assert [(row["answer"], row["mark"]) for row in rows(sheet)] == [
        ("First.", "1"),
        ("Second.", ""),
    ]


@pytest.mark.parametrize("mark", ["good", "-1", "99", "nan", "1/2"])
def test_an_impossible_mark_is_named(essay, capsys, mark):
    enter(hand_in(essay, 'text_1_8 = "Because."'), "a", mark=mark)
    assert bootlab("grade", essay) == 1
    assert f"the mark of a for 1.8 is {mark!r}" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: (text + "é").encode("cp1252", "replace"), "CSV UTF-8"),
        (lambda text: text.replace("key", "clef", 1).encode(), "column 'key'"),
        (lambda text: ("Week 1\n" + text).encode(), "rows above it"),
        (lambda text: text.replace("out of", "Mark", 1).encode(), "more than one column 'mark'"),
        (lambda text: (text.rstrip() + ",so, good").encode(), "more fields"),
    ],
)
def test_a_sheet_that_cannot_be_read_is_left_alone(essay, capsys, damage, cause):
    sheet = hand_in(essay, 'text_1_8 = "Because."')
    sheet.write_bytes(damaged := damage(sheet.read_text("utf-8-sig")))
    assert bootlab("grade", essay) == 1
    assert cause in capsys.readouterr().err
    assert sheet.read_bytes() == damaged


def test_marks_typed_into_a_report_are_kept(essay, capsys):
    hand_in(essay, 'text_1_8 = "Because."')
    enter(essay / "grades" / "essay" / "marks.csv", "a", total="2")
    bootlab("grade", essay)
    assert "marks.edited-1.csv" in capsys.readouterr().out
    assert rows(essay / "grades" / "essay" / "marks.edited-1.csv")[0]["total"] == "2"


def test_students_text_stays_text(essay):
    sheet = hand_in(essay, 'text_1_8 = "=1+1 <b>bold</b>"', "@.ipynb", "-<i>")
    assert rows(sheet)[0]["answer"] == "'=1+1 <b>bold</b>"
    assert marks_of(essay, "essay")["'-<i>"]["file"] == "'@.ipynb"
    assert "&lt;b&gt;bold" in page(essay) and "<b>" not in page(essay) and "<i>" not in page(essay)


def test_an_answer_in_a_cell_copied_from_another_exercise_is_found(tmp_path):
    course = tmp_path / "course"
    bootlab("assign", course, "essay=1.8,5.6")
    book = filled(course / "handouts" / "essay.ipynb", "a", {"1.8": 'text_1_8 = "One."'})
    book["cells"].insert(-1, cell(book, "1.8", "answer") | {"source": 'text_5_6 = "Two."'})
    bootlab("grade", course, save(tmp_path / "in", {"a.ipynb": book}))
    found = rows(course / "grades" / "essay" / "to-mark.csv")
    assert [(row["exercise"], row["answer"]) for row in found] == [
        ("ex 1.8", "One."),
        ("ex 5.6", "Two."),
    ]


@pytest.mark.parametrize("place", ["markdown at the end", "code at the end", "in the question"])
def test_an_answer_outside_its_cell_is_found(essay, place):
    book = filled(essay / "handouts" / "essay.ipynb", "a")
    if place == "in the question":
        question = cell(book, "1.8", "prompt")
        question["source"] = "".join(question["source"]) + "\n\nBecause."
    elif place == "code at the end":
        add_after(book, None, "closing", 'text_1_8 = "Because."')
    else:
        add_after(book, None, "closing", "Because.", "markdown")
    bootlab("grade", essay, save(essay.parent / "in", {"a.ipynb": book}))
    assert [row["answer"] for row in rows(essay / "grades/essay/to-mark.csv")] == ["Because."]


def test_no_question_is_taken_for_its_answer(tmp_path):
    course = tmp_path / "course"
    written = [id for id, q in exercises.catalog().items() if q.kind == "written"]
    bootlab("assign", course, f"all={','.join(written)}")
    book = filled(course / "handouts" / "all.ipynb", "a")
    bootlab("grade", course, save(tmp_path / "in", {"a.ipynb": book}))
    assert marks_of(course, "all")["a"]["total"] == "0"


def test_an_entry_without_a_key_is_reported(essay, capsys):
    enter(hand_in(essay, 'text_1_8 = "Because."'), "a", key="", mark="1")
    enter(essay / "grades" / "files.csv", "a.ipynb", key="", belongs_to="z")
    assert bootlab("grade", essay) == 0
    assert capsys.readouterr().out.count("row 2, has no key") == 2
