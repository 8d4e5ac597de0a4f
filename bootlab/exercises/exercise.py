"""One exercise: its text, its code and its check."""

import ast
import linecache
from collections.abc import Callable
from dataclasses import dataclass, field
from types import CodeType
from typing import Any, Literal

import numpy as np

from .attempt import STOPPED, Attempt
from .describe import scrub
from .randomness import digest, repeatable, tidy_id
from .result import Note, Result, Status, Verdict
from .student_code import error_text, fingerprint, quiet, student_line

Kind = Literal["algorithm", "bug", "predict", "derive", "data", "choice", "written"]

KINDS: dict[Kind, str] = {
    "algorithm": "Write the algorithm",
    "bug": "Find the bug",
    "predict": "Predict, then measure",
    "derive": "Derive a number",
    "data": "Analyse real data",
    "choice": "Interpret",
    "written": "Explain in writing",
}

#: The first cell of every exercise notebook. An exercise needs nothing else but its own `given`.
SETUP = """\
import numpy as np
import pandas as pd
import scipy.stats

import bootlab as bl
from bootlab import exercises"""


@dataclass(eq=False, repr=False)
class Exercise:
    """An exercise. Students get one from `exercises.get`; authors make one with `ExerciseSet`.

    Attributes
    ----------
    id, title, kind, points
        Such as "2.3", "The standard error of anything", "algorithm" and 2.
    prompt, hints, reasoning
        Markdown: the task, the hints from gentle to plain, and why the solution is right.
    given, starter, solution_code
        Python: what runs before the answer, the answer as handed out, and a right answer.
    names : tuple of str
        The variables that hold the answer.
    rubric : tuple of (float, str)
        Points and what earns them, for a written answer.
    private : bool
        Whether it comes from an instructor's own file, which students do not have.
    retired : bool
        Whether it is kept only so that stored notebooks still run.
    latest : Result or None
        The last result in this process.
    """

    id: str
    title: str
    kind: Kind
    points: float
    prompt: str
    names: tuple[str, ...]
    starter: str
    hints: tuple[str, ...]
    solution_code: str
    reasoning: str
    checker: Callable[[Attempt], None]
    given: str = ""
    rubric: tuple[tuple[float, str], ...] = ()
    private: bool = False
    retired: bool = False
    latest: Result | None = field(default=None, init=False)
    _hints_shown: int = field(default=0, init=False)

    @property
    def personal(self) -> bool:
        """Whether the data depend on who the student is: the `given` code uses ``student``."""
        nodes = ast.walk(ast.parse(self.given))
        return any(isinstance(node, ast.Name) and node.id == "student" for node in nodes)

    def check(
        self, answer: Any, *more: Any, student: str | int = "", seed: int = 0, reveal: bool = False
    ) -> Result:
        """Check an answer. Nothing is printed, and nothing that the answer does is raised.

        Parameters
        ----------
        answer, *more : object
            The number, function or text asked for. Several may also come as one tuple.
        student : str or int
            Whose data the answer is for, if the exercise is `personal`.
        seed : int
            Chooses the check's inputs. One answer and one seed always give one result.
        reveal : bool
            Show the expected value even where that gives the answer away.

        Returns
        -------
        Result
        """
        answer, student = (answer, *more) if more else answer, tidy_id(student)
        several = len(self.names) > 1 and isinstance(answer, tuple | list)
        parts = list(answer) if several else [answer]
        in_notebook = [v for part in parts for v in getattr(part, "__globals__", {}).values()]
        defaults = [v for part in parts for v in getattr(part, "__defaults__", None) or ()]
        rng = np.random.default_rng(digest("check", self.id, seed))
        self.latest = None  # An interrupted check must not leave an earlier pass standing.
        with quiet() as printed, repeatable(seed, in_notebook + defaults):
            attempt = Attempt(answer, rng, lambda: self._namespace(student), printed)
            if self.personal:
                whose = f"student {student!r}" if student else "a student who gives no id"
                attempt.show("Input", f"the data for {whose}")
            verdict = self._judge(attempt, parts)
            if verdict.status is Status.WRONG and student and self.personal:
                verdict = self._stale_data(answer, parts, rng, printed) or verdict
            passed = verdict.status is Status.RIGHT
            judged = passed or verdict.status is Status.WRONG
            details = attempt.details
            if not details.call and not details.values:
                details.values["Your answer"] = answer, None
            if not passed:
                attempt.show("Printed", scrub("\n".join(printed.getvalue().splitlines()[:4])))
            self.latest = Result(
                self.id,
                verdict.status,
                verdict.mistake,
                verdict.message,
                details.lines(reveal) if judged else (),
                self.points if passed else 0,
                tuple(attempt.nearness),
            )
        return self.latest

    def hint(self, number: int | None = None) -> Note:
        """Show one more hint than last time, or the first `number` of them."""
        total = len(self.hints)
        if number is not None and number not in range(1, total + 1):
            raise ValueError(f"Exercise {self.id} has hints 1 to {total}, not {number!r}.")
        self._hints_shown = shown = int(number or min(self._hints_shown + 1, total))
        lines = [f"**Hint {i} of {total}.** {hint}" for i, hint in enumerate(self.hints[:shown], 1)]
        more = (
            "Run this again for the next hint."
            if number is None
            else f"Ask for {shown + 1} to go on."
        )
        return Note(
            "\n\n".join([*lines, f"*{more if shown < total else 'That is the last hint.'}*"])
        )

    def solution(self) -> Note:
        """Show a worked solution with its reasoning, or a model answer with its rubric."""
        if self.kind == "written":
            marks = "\n".join(f"- ({points:g}) {text}" for points, text in self.rubric)
            return Note(
                f"**A model answer to {self.id}**\n\n{self.reasoning}\n\n**Marks**\n\n{marks}"
            )
        code = f"```python\n{self.solution_code}\n```"
        return Note(f"**A solution to {self.id}**\n\n{code}\n\n{self.reasoning}")

    def help(self, hints: int = 0, solution: bool = False) -> Note | None:
        """Show up to this many `hints`, and the `solution` if asked. By default, nothing."""
        notes = [self.hint(min(hints, len(self.hints)))] if hints else []
        notes += [self.solution()] if solution else []
        return Note("\n\n".join(note.text for note in notes)) if notes else None

    def run(self, code: str, student: str | int = "") -> Any:
        """Run `code` as a new notebook would run it in the answer cell, and return the answer."""
        namespace = self._namespace(student) | {"__name__": "__main__"}
        filename = f"<answer to {self.id}>"
        linecache.cache[filename] = (len(code), None, code.splitlines(keepends=True), filename)
        exec(compile(code, filename, "exec"), namespace)
        values = tuple(namespace[name] for name in self.names)
        return values if len(values) > 1 else values[0]

    def _namespace(self, student: str | int) -> dict[str, Any]:
        namespace: dict[str, Any] = {"__name__": "given", "student": student}
        exec(f"{SETUP}\n{self.given}", namespace)
        return namespace

    def _judge(self, attempt: Attempt, parts: list[Any]) -> Verdict:
        try:
            self._require_all(parts)
            self.checker(attempt)
        except Verdict as found:
            verdict = found
        except (Exception, SystemExit) as error:
            line = student_line(error)
            attempt.show("Error", error_text(error))
            attempt.show("Where", line or "")
            verdict = Verdict("exception", STOPPED) if line else Verdict("check-error", _PUZZLED)
        else:
            return Verdict(None, " ".join(attempt.notes), Status.RIGHT)
        # Asked last, because a student may mend a starter by changing a function that it calls.
        if parts and all(map(self._untouched, parts)):
            task = "Mend the function" if self.kind == "bug" else "Put your answer"
            message = f"{task} in the cell above and run that cell, then this one."
            return Verdict(None, message, Status.NOT_ATTEMPTED)
        return verdict

    def _stale_data(self, answer: Any, parts: list[Any], rng: Any, printed: Any) -> Verdict | None:
        """Recognise a right answer for the data that the notebook made before it had an id."""
        if any(map(callable, parts)):
            return None
        attempt = Attempt(answer, rng, lambda: self._namespace(""), printed)
        if self._judge(attempt, parts).status is not Status.RIGHT:
            return None
        return Verdict(
            "stale-data",
            "That fits the data for a blank id, not yours. If you set `student` after working it "
            "out, run this exercise's cells again from its first.",
        )

    def _require_all(self, parts: list[Any]) -> None:
        if len(parts) != len(self.names):
            names = ", ".join(self.names)
            raise Verdict("wrong-shape", f"This check takes {len(self.names)} things: `{names}`.")
        for name, part in zip(self.names, parts, strict=True):
            if part is ...:
                raise Verdict("unfinished", f"`{name}` is still `...`.")

    def _untouched(self, part: Any) -> bool:
        if isinstance(part, tuple | list) and part:
            return all(item is ... for item in part)
        if isinstance(part, str):
            return part.strip() in ("", "...")
        code = getattr(part, "__code__", None)
        if isinstance(code, CodeType):
            constants = compile(self.starter, "<starter>", "exec").co_consts
            starters = [fingerprint(each) for each in constants if isinstance(each, CodeType)]
            return fingerprint(code) in starters
        return part is ...

    def __repr__(self) -> str:
        return f"<Exercise {self.id}: {self.title}>"

    def _repr_markdown_(self) -> str:
        points = f"{self.points:g} point{'' if self.points == 1 else 's'}"
        return f"## {self.id} {self.title}\n\n*{KINDS[self.kind]} · {points}*\n\n{self.prompt}"


_PUZZLED = (
    "The check could not finish. Compare the form of your answer with the task. If they agree, "
    "the fault is the check's: please tell your instructor."
)
