"""What every exercise must satisfy. Select one lecture with ``-k lecture02``."""

import numpy as np
import pandas as pd
import pytest

from bootlab import exercises
from bootlab.exercises import Status
from exercises.banks import bank, source

COURSE = range(1, 13)
NOT_CODE = ("choice", "written")


def cases(expand):
    """Return parameters from each exercise. A set that fails to load fails its own tests only."""
    found = []
    for lecture in exercises.lectures():
        try:
            found += [
                pytest.param(q, *rest, id=f"lecture{lecture:02d}-{q.id}-{label}".rstrip("-"))
                for q in exercises.get_set(lecture)
                for label, *rest in expand(q, bank(lecture))
            ]
        except Exception:
            continue  # test_the_set_is_complete raises it again, under that lecture's name.
    return found


every_lecture = pytest.mark.parametrize("lecture", COURSE, ids="lecture{:02d}".format)
every_exercise = pytest.mark.parametrize("q", cases(lambda q, _: [("",)]))


def answer_from(q, code, student=""):
    with exercises.repeatable():
        return q.run(code, student)


@every_lecture
def test_the_set_is_complete(lecture):
    found, answers = exercises.get_set(lecture), bank(lecture)
    assert found.key == str(lecture)
    assert found.lecture.startswith(f"{lecture:02d}-")
    assert len(list(found)) >= 5
    assert len({q.kind for q in found}) >= 4, "mix the kinds"
    coded = {q.id for q in found if q.kind not in NOT_CODE}
    assert {id for id, given in answers.RIGHT.items() if given} == coded
    assert {id for id, given in answers.WRONG.items() if given} == coded
    for id in coded:
        assert any(name != "wrong-value" for name, _ in answers.WRONG[id]), f"{id} names no mistake"


@every_lecture
def test_released_ids_keep_their_meaning(lecture):
    """Stored notebooks call these ids with these names: retire an exercise, never remove it."""
    now = {id: ", ".join(q.names) for id, q in exercises.get_set(lecture).by_id.items()}
    assert now == bank(lecture).RELEASED


@every_exercise
def test_the_solution_passes(q, capfd):
    for seed, student in enumerate(["", "ab1234", "Zoë 7"]):
        result = q.check(answer_from(q, q.solution_code, student), student=student, seed=seed)
        assert result.status == (Status.TO_BE_MARKED if q.kind == "written" else "right"), result
    assert capfd.readouterr().err == ""


@every_exercise
def test_the_starter_is_not_attempted(q):
    result = q.check(answer_from(q, q.starter))
    assert (result.status, result.points) == ("not attempted", 0), result


@pytest.mark.parametrize(("q", "answer"), cases(lambda q, b: enumerate(b.RIGHT.get(q.id, []))))
def test_another_right_answer_passes(q, answer):
    assert source(q, answer) != q.solution_code
    result = q.check(answer_from(q, source(q, answer)))
    assert result.passed, result


@pytest.mark.parametrize(
    ("q", "mistake", "answer"),
    cases(lambda q, b: [(name, name, answer) for name, answer in b.WRONG.get(q.id, [])]),
)
def test_a_wrong_answer_is_told_its_mistake(q, mistake, answer):
    handed_in = answer_from(q, source(q, answer))
    for seed in range(3):
        result = q.check(handed_in, seed=seed)
        assert (result.status, result.mistake) == ("wrong", mistake), result


@pytest.mark.parametrize("q", cases(lambda q, _: [("",)] * (q.kind == "choice")))
def test_one_option_passes_and_each_other_has_its_own_reason(q):
    letters = [letter for letter in "abcdefgh" if f"**({letter})**" in q.prompt]
    results = {letter: q.check(letter) for letter in letters}
    assert sum(result.passed for result in results.values()) == 1
    assert all(r.passed or r.mistake == f"option-{letter}" for letter, r in results.items())
    assert len({result.message for result in results.values()}) == len(letters)


@pytest.mark.parametrize("q", cases(lambda q, _: [("",)] * q.personal))
def test_a_classmates_answer_does_not_usually_pass(q):
    copied = answer_from(q, q.solution_code, "the author")
    assert sum(q.check(copied, student=f"copier {i}").passed for i in range(8)) <= 3


@pytest.mark.parametrize("q", cases(lambda q, _: [("",)] * q.personal))
def test_an_answer_from_before_the_id_was_set_is_recognised(q):
    stale = answer_from(q, q.solution_code, "")
    results = [q.check(stale, student=f"late {i}") for i in range(3)]
    assert {result.mistake for result in results if not result.passed} == {"stale-data"}


def constant(value):
    return lambda *args, **kwargs: value


def raising(error):
    def function(*args, **kwargs):
        raise error

    return function


SHAPES = [[], np.zeros((3, 4, 5)), [[1], [2, 3]], {"a": 1}, pd.DataFrame({"a": ["x"]}), 1j]
NEVER_RIGHT = [None, "some text", np.nan, np.inf, [np.nan, np.nan], np, *SHAPES]
CONSTANTS = [0, 0.5, 1.0, True, (0.0, 1.0), np.zeros(10), np.arange(1000.0)]
JUNK = [
    *NEVER_RIGHT,
    *map(constant, NEVER_RIGHT + CONSTANTS),
    raising(ZeroDivisionError()),
    raising(SystemExit(1)),
    lambda: 1,
]


@every_exercise
def test_junk_neither_passes_nor_crashes(q, capfd):
    answers = list(JUNK)
    if len(q.names) > 1:
        right = answer_from(q, q.solution_code)
        answers += [(*right[:i], junk, *right[i + 1 :]) for i in range(len(right)) for junk in JUNK]
        capfd.readouterr()
    for answer in answers:
        result = q.check(answer)
        assert not result.passed, result
        assert result.mistake != "check-error", result
        assert q.id in result._repr_html_()
    assert capfd.readouterr() == ("", "")
