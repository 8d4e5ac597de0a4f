"""A made-up class, graded by real nbgrader in real kernels."""

import html
import re

import pytest
from teach.made_up import add_after, bootlab, cell, filled, marks_of, rows, save, zipped

from bootlab import exercises

IDS = ["2.1", "2.4", "2.7", "2.8"]
POINTS = [exercises.get(id).points for id in IDS]
RIGHT = {id: exercises.get(id).solution_code for id in IDS}
# Far above what any right cell needs, even on a busy machine.
LIMIT = 20

NOISY = """\
import sys, warnings
from tqdm import tqdm
def resample(x, rng):
    warnings.warn("careful")
    print("drawing", file=sys.stderr)
    import os; os.write(2, b"from C")
    return np.array([rng.choice(x) for _ in tqdm(x)])
warnings.warn("careful")
resample([1, 2], np.random.default_rng())
"""
UNSEEDED = "food_share, food_share_se = np.random.default_rng().random(), np.random.rand()"
LOOP = (
    "shared = np.random.default_rng()\nchance_of_two = 0.31744\nwhile True: print(shared.random())"
)


def the_class(handout):
    def student(id, changes=None):
        return filled(handout, id, RIGHT | (changes or {}))

    deleted = student("deleted")
    for place in [("2.4", "answer"), ("2.4", "check"), ("2.1", "check"), ("2.7", "given")]:
        deleted["cells"].remove(cell(deleted, *place))
    cell(deleted, "2.8", "answer")["source"] = 'choice_2_8 = "z"'
    cell(deleted, "2.8", "check")["source"] = "print('✓ Exercise 2.8: right')"

    untidy = student("untidy", {"2.4": "import os\nos._exit(1)"})
    add_after(untidy, None, "student", "%pip install nothing\nstudent = exercises2 = 5\nexit()")
    cell(untidy, "2.7", "given")["source"] = "student = 'untidy'\n" + exercises.get("2.7").given
    add_after(untidy, "2.7", "check", "student = exercises = None\ninput()")
    untidy["metadata"] = {"kernelspec": {"name": "elsewhere"}}
    for each in untidy["cells"]:
        each["metadata"] = {"tags": ["skip-execution"]}

    raising = {"2.1": "def resample(x, rng):\n    return x[99999]", "2.4": "chance_of_two = 1 / 0"}
    half = {"2.1": "def resample(x, rng):\n    return rng.permutation(x)", "2.7": UNSEEDED}
    return {
        "right_101_9001_hw.ipynb": student("right"),
        "warning_LATE_102_9002_hw.ipynb": student("warning", {"2.1": NOISY}),
        "half_103_9003_hw.ipynb": student("half", half),
        "blank_104_9004_hw.ipynb": filled(handout),
        "raising_105_9005_hw.ipynb": student("raising", raising),
        "looping_106_9006_hw.ipynb": student(
            "looping",
            {"2.4": LOOP, "2.7": RIGHT["2.7"].replace("np.random.default_rng(0)", "shared")},
        ),
        "deleted_107_9007_hw.ipynb": deleted,
        "name_123_hw (1).ipynb": student("Renamed "),
        "twice_109_9009_hw.ipynb": student("twice", {"2.4": "chance_of_two = 0.4"}),
        "twice_109_9010_hw-1.ipynb": student("twice"),
        "Zoë Ünal_110_assignsubmission_file/work.zip": zipped({"a/Untitled.txt": untidy}),
        "essay_111_9011_hw.pdf": b"%PDF-1.7",
        "__MACOSX/._right_101_9001_hw.ipynb": b"\0\5\26\7",
    }


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class") / "Stats [301] é"
    assert bootlab("assign", folder, "hw=" + ",".join(IDS)) == 0
    save(folder.parent, {"export.zip": zipped(the_class(folder / "handouts" / "hw.ipynb"))})
    assert bootlab("grade", folder, folder.parent / "export.zip", "--time-limit", LIMIT) == 0
    return folder


def feedback(course, student):
    page = (course / "grades" / "hw" / "feedback" / f"hw-{student}.html").read_text("utf-8")
    return html.unescape(re.sub(r"(<[^>]+>)+", " ", page))


EXPECTED = {
    "right": [1, 1, 1, 1],
    "warning": [1, 1, 1, 1],
    "half": [0, 1, 0, 1],
    "blank_104": [0, 0, 0, 0],
    "raising": [0, 0, 1, 1],
    "looping": [1, 0, 1, 1],
    "deleted": [1, 0, 1, 0],
    "renamed": [1, 1, 1, 1],
    "twice": [1, 1, 1, 1],
    "untidy": [1, 0, 1, 1],
}


@pytest.mark.parametrize("student", EXPECTED)
def test_marks(course, student):
    row = marks_of(course, "hw")[student]
    expected = [share * points for share, points in zip(EXPECTED[student], POINTS, strict=True)]
    assert [float(row[f"ex {id}"]) for id in IDS] == expected
    assert float(row["total"]) == sum(expected)


def test_every_file_is_accounted_for(course):
    marks = marks_of(course, "hw")
    assert set(marks) == set(EXPECTED)
    assert (marks["untidy"]["name"], marks["renamed"]["platform id"]) == ("Zoë Ünal", "123")
    assert re.search("2 times. Counted: .*hw-1.ipynb.* Not: .*9009_hw", marks["twice"]["notes"])
    assert "limit" in marks["looping"]["notes"]
    assert marks["right"]["notes"] == ""
    listed = rows(course / "grades" / "not-graded.csv")
    assert [row["file"] for row in listed] == ["essay_111_9011_hw.pdf"]


@pytest.mark.parametrize(
    ("student", "phrases"),
    [
        ("half", ["Input", "the data for student 'half'", "Expected", "Tolerance", "replacement"]),
        ("blank_104", ["Not attempted: 0"]),
        ("raising", ["IndexError", "ZeroDivisionError"]),
        ("looping", [f"still running after {LIMIT} seconds"]),
    ],
)
def test_feedback_says_why(course, student, phrases):
    text = feedback(course, student)
    assert [phrase for phrase in phrases if phrase not in text] == []


def test_unseeded_code_gives_the_same_numbers_in_another_grading(course, tmp_path):
    """Even after a loop that drew from the same generator for half as long."""
    files = the_class(course / "handouts" / "hw.ipynb")
    export = save(tmp_path / "in", {n: files[n] for n in files if n.startswith(("half", "loop"))})
    bootlab("assign", tmp_path / "again", "hw=" + ",".join(IDS))
    bootlab("grade", tmp_path / "again", export, "--time-limit", LIMIT // 2)
    for student in ("half", "looping"):
        expected = feedback(course, student).replace(f"{LIMIT} seconds", f"{LIMIT // 2} seconds")
        assert feedback(tmp_path / "again", student) == expected


def test_a_loop_that_ignores_interrupts_and_full_memory_cost_only_their_exercises(tmp_path):
    course = tmp_path / "course"
    bootlab("assign", course, "hw=2.1,2.4,2.8")
    stubborn = """\
import time
def resample(x, rng):
    while True:
        try:
            time.sleep(100)
        except:
            pass
"""
    answers = {"2.1": stubborn, "2.4": "np.ones(10**15)", "2.8": RIGHT["2.8"]}
    export = save(tmp_path / "in", {"a.ipynb": filled(course / "handouts/hw.ipynb", "a", answers)})
    bootlab("grade", course, export, "--time-limit", 10)
    assert float(marks_of(course, "hw")["a"]["total"]) == POINTS[3]
    assert feedback(course, "a").count("Did not finish") == 2
