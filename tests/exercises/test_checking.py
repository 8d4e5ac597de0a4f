"""How a check treats a student's code, whatever the exercise."""

# ruff: noqa: NPY002

import itertools
import logging
import random
import subprocess
import sys
import warnings
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from bootlab import exercises
from bootlab.exercises import registry
from bootlab.exercises.authoring import ExerciseSet, exactly


@pytest.fixture
def fresh(monkeypatch):
    """The exercises as a new kernel has them."""
    for found in registry.opened.values():
        for q in found:
            monkeypatch.setattr(q, "latest", None)
            monkeypatch.setattr(q, "_hints_shown", 0)


def check(id, code, **options):
    q = exercises.get(id)
    return q.check(q.run(code), **options)


def custom(checker, **changes):
    found = ExerciseSet("quiz", "Quiz")
    fields = dict(kind="derive", points=1, prompt="?", answer="x", starter="x = ...", hints=["!"])
    found.exercise("quiz.1", "One", solution="x = 1", reasoning=".", **fields | changes)(checker)
    return found["quiz.1"]


def test_feedback_shows_the_input_the_answer_and_the_tolerance():
    result = exercises.get("1.1").check(lambda estimates, truth: 123.5)
    details = dict(result.details)
    assert list(details) == ["Input", "Your answer", "Expected", "Tolerance"]
    assert "estimates = [" in details["Input"] and "truth = " in details["Input"]
    assert details["Your answer"] == "123.5"
    assert all(text in repr(result) for text in details.values())


def test_a_number_that_was_asked_for_is_given_away_only_on_request():
    q = exercises.get("1.3")
    assert "1.125" not in q.check(5).feedback
    assert "-1.125" in q.check(5, reveal=True).feedback


@pytest.mark.parametrize(
    "form",
    [np.float32, np.array, Fraction, Decimal, lambda v: [v], pd.Series, lambda v: np.array([[v]])],
)
def test_a_number_may_come_in_any_container(form):
    assert exercises.get("1.3").check(form(-1.125)).passed


@pytest.mark.parametrize(
    ("answer", "mistake", "words"),
    [
        ("-1.125", "not-a-number", "no quotes"),
        ((-1, 125), "wrong-shape", "0.5, not 0,5"),
        (None, "none", "print"),
        (lambda: -1.125, "function-for-value", "Call it"),
        (np.nan, "not-finite", "NaN"),
        (10**400, "not-a-number", "one number"),
        (itertools.count(), "wrong-shape", "one number"),
    ],
    ids=range(7),
)
def test_what_is_not_a_number_is_told_why(answer, mistake, words):
    result = exercises.get("1.3").check(answer)
    assert result.mistake == mistake
    assert words in result.message


@pytest.mark.parametrize("letter", ["b", "B", " (b) ", "b)", "B."])
def test_a_letter_may_be_typed_loosely(letter):
    assert exercises.get("2.8").check(letter).passed


@pytest.mark.parametrize(
    ("code", "mistake"),
    [
        ("def bias(e, t):\n    print(e.mean() - t)", "print-for-return"),
        ("def bias(e, t):\n    e.mean() - t", "no-return"),
        ("def bias(e):\n    return 0", "wrong-arguments"),
        ("def bias(e, t):\n    m = e.mean()\n    return ...", "unfinished"),
        ("def bias(e, t):\n    return len(t)", "exception"),
        ("def bias(e, t):\n    raise SystemExit", "exception"),
        ("def bias(e, t):\n    return bias(e, t)", "exception"),
        ("bias = 0.25", "value-for-function"),
    ],
)
def test_slips_of_python_are_named(code, mistake):
    assert check("1.1", code).mistake == mistake


def test_an_exception_points_to_the_students_own_line_and_to_no_folder(tmp_path):
    code = f"def load():\n    return pd.read_csv({str(tmp_path / 'my data' / 'x.csv')!r})\n"
    result = check("1.1", code + "def bias(e, t):\n    return load()")
    assert dict(result.details)["Where"].startswith("line 2, in load: return pd.read_csv(")
    assert "FileNotFoundError" in result.feedback and "x.csv" in result.feedback
    assert tmp_path.name not in result.feedback and "my data" not in result.feedback


def test_division_is_not_mistaken_for_a_folder():
    result = check("1.1", "def bias(e, t):\n    return sum(e) / len(e) / n / 2 + 1/2/t")
    assert "sum(e) / len(e) / n / 2 + 1/2/t" in result.feedback


def test_noise_costs_nothing(capfd):
    log = logging.getLogger("a student")
    log.addHandler(logging.StreamHandler(sys.__stderr__))

    def bias(estimates, truth):
        print("working")
        print("10%", file=sys.stderr)
        warnings.warn("careful", stacklevel=1)
        log.error("careful")
        np.log(0.0)
        return estimates.mean() - truth

    with warnings.catch_warnings(action="error"):
        assert exercises.get("1.1").check(bias).passed
    assert capfd.readouterr() == ("", "")


def test_a_students_text_stays_text():
    attack = "<img src=x onerror=alert(1)>"
    for result in (
        exercises.get("1.3").check(attack),
        check("1.1", f"def bias(e, t):\n    print({attack!r})\n    raise ValueError({attack!r})"),
        exercises.get("1.7").check(0, 0, student=attack),
    ):
        assert "&lt;img" in result._repr_html_() and "<img" not in result._repr_html_()


def test_an_interrupt_stops_the_check_and_leaves_things_as_they_were(fresh):
    q, stdout, profile = exercises.get("1.1"), sys.stdout, sys.getprofile()
    assert check("1.1", q.solution_code).passed
    with pytest.raises(KeyboardInterrupt):
        check("1.1", "def bias(e, t):\n    raise KeyboardInterrupt")
    assert (sys.stdout, sys.getprofile()) == (stdout, profile)
    assert exercises.progress("1.1").points == 0


def test_a_starter_with_new_comments_is_still_not_attempted():
    q = exercises.get("2.5")
    commented = q.starter.replace("n = len(x)", "# hmm\n\n    n = len( x )")
    assert check("2.5", "import numpy as np\n" + commented).status == "not attempted"
    assert check("2.5", q.starter.replace("[0, 1]", "[1, 0]")).mistake == "pairs-broken"


UNSEEDED = [
    "np.random.default_rng().normal()",
    "default_rng().normal()",
    "np.random.normal()",
    "np.random.RandomState().normal()",
    "scipy.stats.norm.rvs()",
    "random.random()",
    "shared.normal()",
    "own.normal()",
]


@pytest.mark.parametrize("draw", UNSEEDED)
def test_unseeded_code_gets_the_same_feedback_each_time(draw):
    code = (
        "import random\nfrom numpy.random import default_rng\nshared = default_rng()\n"
        f"def bias(e, t, own=default_rng()):\n    return {draw}"
    )
    assert check("1.1", code) == check("1.1", code)
    answers = {dict(check("1.1", code, seed=seed).details)["Your answer"] for seed in (1, 2)}
    assert len(answers) == 2


def test_a_check_leaves_the_students_streams_alone():
    q = exercises.get("1.1")
    bias = q.run("rng = np.random.default_rng(5)\nbias = lambda e, t: rng.random()")
    np.random.seed(5)
    random.seed(5)
    q.check(bias)
    assert bias(0, 0) == np.random.default_rng(5).random()
    assert np.random.random() == np.random.RandomState(5).random()
    assert random.random() == random.Random(5).random()
    assert np.random.default_rng().random() != np.random.default_rng().random()


def test_a_whole_process_can_be_made_repeatable():
    code = (
        "import numpy as np; from bootlab import exercises; exercises.make_repeatable();"
        "print(np.random.default_rng().random(), np.random.default_rng().random(),"
        "np.random.rand(), exercises.rng_for('ab1', '2.7').random())"
    )
    first, second = (subprocess.check_output([sys.executable, "-c", code]) for _ in range(2))
    assert first == second
    assert len(set(first.split())) == 4


def test_a_students_data_follow_from_the_id_however_it_is_typed():
    q = exercises.get("2.7")
    answer = q.run(q.solution_code, "ab1234")
    assert q.check(answer, student=" AB1234\xa0").passed
    assert not q.check(answer, student="ab1235").passed
    assert q.check(*q.run(q.solution_code, 1234), student="1234").passed


def test_the_checks_inputs_survive_a_function_that_changes_them():
    def checker(a):
        x, table = np.arange(3.0), pd.DataFrame({"y": [1.0]})
        a.function()((x,), table=table)
        a.expect([*x, *table["y"]], exactly([0, 1, 2, 1]))

    def vandal(samples, table):
        samples[0][:], table["y"] = 9, 9
        return 0

    assert custom(checker).check(vandal).passed


def test_a_fault_in_the_check_is_not_blamed_on_the_student():
    result = custom(lambda a: 1 / 0).check(1)
    assert (result.passed, result.mistake) == (False, "check-error")


def test_only_a_pass_earns_points_or_gets_past_require():
    q = exercises.get("1.3")
    assert q.check(-1.125).require().points == q.points
    for result in (q.check(...), q.check(7), exercises.get("1.8").check("Some words.")):
        assert result.points == 0 and not result
        with pytest.raises(AssertionError, match=f"Exercise {result.exercise}"):
            result.require()


def test_hints_come_one_at_a_time(fresh):
    q = exercises.get("2.3")
    notes = [q.hint().text for _ in range(4)]
    assert [sum(hint in note for hint in q.hints) for note in notes] == [1, 2, 3, 3]
    assert q.hints[1] not in q.hint(1).text
    assert q.solution_code in q.solution().text and q.reasoning in q.solution().text
    with pytest.raises(ValueError, match="hints 1 to 3"):
        q.hint(4)


def test_help_shows_only_what_is_asked_for():
    q = exercises.get("2.3")
    assert q.help() is None
    assert q.help(hints=1) == q.hint(1)
    assert q.help(hints=9) == q.hint(3)
    assert q.help(solution=True) == q.solution()


def test_progress_follows_the_latest_checks_and_writes_nothing(fresh, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exercises.get("1.3").check(-1.125)
    exercises.get("1.6").check("c")
    exercises.get("1.6").check("a")
    exercises.get("1.8").check("Some words.")
    standing = exercises.progress()
    assert list(standing.statuses) == list(exercises.catalog(1))
    assert [standing.statuses[id] for id in ("1.1", "1.3", "1.6", "1.8")] == [
        "not attempted",
        "right",
        "wrong",
        "to be marked",
    ]
    assert standing.summary == "1 of 7 right, 1 of 11 points; 1 of 1 written answers given"
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("id", "error", "words"),
    [
        (2.1, TypeError, "in quotes"),
        ("2.99", ValueError, "2.1, 2.2"),
        ("99.1", ValueError, "These lectures"),
        ("nothing.1", ValueError, "exercises.load"),
        ("2", ValueError, "no exercise '2'"),
    ],
)
def test_a_bad_id_is_refused(id, error, words):
    with pytest.raises(error, match=words):
        exercises.get(id)


def test_asking_for_one_exercise_loads_one_set():
    code = (
        "import sys; from bootlab import exercises; exercises.get('2.1');"
        "print([m for m in sys.modules if '.sets.' in m or m == 'matplotlib'])"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert loaded.strip() == "['bootlab.exercises.sets.lecture02']"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"kind": "essay"}, "kind is one of"),
        ({"points": 0}, "above 0"),
        ({"hints": "one"}, "list"),
        ({"answer": "f(x)"}, "names variables"),
    ],
)
def test_an_author_is_told_what_is_wrong(change, words):
    with pytest.raises(ValueError, match=words):
        custom(lambda a: None, **change)
