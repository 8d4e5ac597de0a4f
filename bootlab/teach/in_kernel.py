"""The part of grading that runs in the student's kernel."""

import sys
from dataclasses import dataclass, field
from typing import Any

from IPython import get_ipython
from IPython.display import display

from bootlab.exercises import Exercise, make_repeatable
from bootlab.exercises.exercise import SETUP
from bootlab.exercises.registry import read_set
from bootlab.exercises.student_code import Printed

from .course import find
from .outcome import REPORT

MAX_MEMORY = 4 * 2**30


@dataclass
class _Grading:
    """Kept here, where no variable of the student's can replace it by accident."""

    student: str = ""
    seed: int = 0
    exercises: dict[str, Exercise] = field(default_factory=dict)
    variables: dict[str, Any] = field(default_factory=dict)


_grading = _Grading()


def begin(ids: list[str], private_files: list[str], student: str, seed: int) -> None:
    """Prepare the kernel, before the notebook's first cell."""
    shell = get_ipython()
    assert shell is not None
    private = {found.key: found for found in map(read_set, private_files)}
    _grading.exercises = {id: find(id, private) for id in ids}
    _grading.student, _grading.seed, _grading.variables = student, seed, shell.user_ns
    exec(SETUP, shell.user_ns)
    shell.user_ns.update(student=student, exit=sys.exit, quit=sys.exit)
    sys.stdout, sys.stderr = Printed(), Printed()
    shell.events.register("post_run_cell", _after_cell)
    make_repeatable(seed)
    if sys.platform == "linux":
        import resource

        most = resource.getrlimit(resource.RLIMIT_DATA)[1]
        if most == resource.RLIM_INFINITY or most > MAX_MEMORY:
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, most))


def test(id: str) -> None:
    """Report on one exercise, and raise unless it is right, which is what nbgrader looks for."""
    q = _grading.exercises[id]
    answer = [_grading.variables.get(name, ...) for name in q.names]
    result = q.check(*answer, student=_grading.student, seed=_grading.seed, reveal=True)
    report = {name: getattr(result, name) for name in ("status", "mistake", "message", "details")}
    display({REPORT: report}, raw=True)
    result.require()


def _after_cell(result: Any) -> None:
    # How many numbers an endless loop drew is a matter of timing. Later answers must not be.
    if result and isinstance(result.error_in_exec, KeyboardInterrupt):
        make_repeatable(_grading.seed + 1, list(_grading.variables.values()))
