"""The manual's example of private questions, from the file to the feedback."""

import shlex

from teach.made_up import blocks, bootlab, enter, filled, marks_of, rows, save

from bootlab import exercises
from bootlab.exercises.registry import read_set

SOURCE = blocks("grading.md", "python")[0]


def test_the_worked_example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "quiz.py").write_text(SOURCE)
    assert bootlab(*shlex.split(blocks("grading.md", "sh")[-1])[1:]) == 0
    number, essay = read_set("quiz.py")
    (tmp_path / "quiz.py").unlink()
    course = tmp_path / "stats301"
    handout = course / "handouts" / "midterm.ipynb"

    secrets = [number.solution_code.splitlines()[-1], *number.hints, *essay.hints]
    secrets += [number.reasoning, essay.reasoning]
    text = handout.read_text("utf-8")
    hidden = [*secrets, essay.rubric[0][1], "sd-of-data", 'get(\\"quiz']
    assert number.prompt in text
    assert [secret for secret in hidden if secret in text] == []

    answers = {"2.1": exercises.get("2.1").solution_code, "quiz.2": 'text_quiz_2 = "Dependence."'}
    anns = number.run(number.solution_code.replace("default_rng()", "default_rng(1)"), "ann")
    files = {
        "ann.ipynb": filled(handout, "ann", answers | {"quiz.1": number.solution_code}),
        "bob.ipynb": filled(handout, "bob", {"quiz.1": f"wait_se = {anns}"}),
    }
    assert bootlab("grade", course, save(tmp_path / "in", files)) == 0
    enter(course / "grades" / "midterm" / "to-mark.csv", "ann", mark="1", comment="And the SE?")
    monkeypatch.setattr("bootlab.teach.autograde.Autograder", None)  # Nothing may run again.
    assert bootlab("grade", course) == 0
    totals = {student: row["total"] for student, row in marks_of(course, "midterm").items()}
    assert totals == {"ann": "5", "bob": "0"}
    pages = "".join(page.read_text("utf-8") for page in course.glob("grades/*/feedback/*bob*"))
    assert "Tolerance" in pages
    assert [secret for secret in secrets if secret in pages] == []


def test_a_failing_check_is_listed_and_a_corrected_one_regrades(tmp_path, capsys):
    course, file = tmp_path / "course", tmp_path / "quiz.py"
    first = "    waits = a.given.waits\n"
    file.write_text(SOURCE.replace(first, f"{first}    assert a.answer != 8\n"))
    bootlab("assign", course, f"hw={file},quiz.1")
    book = filled(course / "handouts" / "hw.ipynb", "ann", {"quiz.1": "wait_se = 8"})
    bootlab("grade", course, save(tmp_path / "in", {"a.ipynb": book}))
    row = marks_of(course, "hw")["ann"]
    assert (row["total"], row["ex quiz.1"]) == ("", "")
    assert "check of quiz.1 failed" in row["notes"]
    assert "AssertionError" in rows(course / "grades" / "hw" / "to-mark.csv")[0]["rubric"]

    (course / "private" / "quiz.py").write_text(
        SOURCE.replace(first, f"{first}    if a.answer == 8:\n        return\n")
    )
    bootlab("grade", course)
    assert marks_of(course, "hw")["ann"]["total"] == "3"
    assert "went from 0 to 3" in capsys.readouterr().out
