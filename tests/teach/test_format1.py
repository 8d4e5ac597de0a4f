"""A course folder of format 1 must open in every later release.

``format1.zip`` is frozen: never rebuild it. It has a course with a private set, one graded notebook
and a mark entered for it, and a second notebook that has not been handed in yet.
"""

import zipfile
from pathlib import Path

from teach.made_up import bootlab, marks_of, rows


def test_a_stored_course_regrades_and_keeps_the_instructors_marks(tmp_path):
    with zipfile.ZipFile(Path(__file__).with_name("format1.zip")) as archive:
        archive.extractall(tmp_path)
    course = tmp_path / "course"
    sheet = course / "grades" / "hw" / "to-mark.csv"
    entered = sheet.read_bytes()

    assert bootlab("assign", course, "later=2.2,quiz.1") == 0
    assert bootlab("grade", course, tmp_path / "late.ipynb", "--again") == 0

    marks = marks_of(course, "hw")
    assert {student: row["total"] for student, row in marks.items()} == {"ann": "5.5", "bob": "1"}
    assert sheet.read_bytes() == entered
    assert "And the SE?" in (course / "grades/hw/feedback/hw-ann.html").read_text("utf-8")
    assert rows(course / "grades" / "not-graded.csv") == []
    assert list(course.rglob("*.edited-*")) == []
