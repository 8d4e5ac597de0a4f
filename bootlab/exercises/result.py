"""What a check found, as data, as plain text and as HTML."""

import html
import re
from dataclasses import dataclass
from enum import StrEnum


class Status(StrEnum):
    """Where an answer stands. Only a written answer is ever `TO_BE_MARKED`."""

    NOT_ATTEMPTED = "not attempted"
    RIGHT = "right"
    WRONG = "wrong"
    TO_BE_MARKED = "to be marked"


LOOKS = {
    Status.NOT_ATTEMPTED: ("○", "#8a8a8a"),
    Status.RIGHT: ("✓", "#009e73"),
    Status.WRONG: ("✗", "#d55e00"),
    Status.TO_BE_MARKED: ("✎", "#0072b2"),
}
# MathJax leaves elements of these classes alone, so that a dollar sign stays a dollar sign.
NO_MATH = "tex2jax_ignore mathjax_ignore"


class Verdict(BaseException):
    """Ends a check early. It is not an `Exception`, so ``except Exception`` lets it through."""

    def __init__(self, mistake: str | None, message: str, status: Status = Status.WRONG) -> None:
        super().__init__(message)
        self.mistake, self.message, self.status = mistake, message, status


class NotPassed(AssertionError):
    """Raised by `Result.require`. Its text is the feedback."""

    def _render_traceback_(self) -> list[str]:
        """Have IPython show the feedback alone, without frames and their paths."""
        return str(self).splitlines()


@dataclass(frozen=True, repr=False)
class Result:
    """The outcome of checking one answer. It is true when the answer passed.

    Attributes
    ----------
    exercise : str
        The exercise's id.
    status : Status
        Equal to "not attempted", "right", "wrong" or "to be marked".
    mistake : str or None
        The name of what is wrong, such as "no-replacement". "check-error" means that the check
        itself failed, and that a person should look.
    message : str
        What was found, and where to look.
    details : tuple of (str, str)
        Labelled lines: the input, the answer, the tolerance.
    points : float
        The points earned: all the exercise's, or none.
    nearness : tuple of float
        Each simulated number's error as a share of its tolerance.
    """

    exercise: str
    status: Status
    mistake: str | None
    message: str
    details: tuple[tuple[str, str], ...] = ()
    points: float = 0
    nearness: tuple[float, ...] = ()

    @property
    def passed(self) -> bool:
        """Whether the answer is right."""
        return self.status is Status.RIGHT

    @property
    def feedback(self) -> str:
        """The whole feedback as plain text."""
        lines = [self._heading, self.message, *(f"  {k}: {v}" for k, v in self.details)]
        return "\n".join(line for line in lines if line)

    def require(self) -> "Result":
        """Return this result if it passed, and raise `AssertionError` with the feedback if not."""
        if not self.passed:
            raise NotPassed(self.feedback)
        return self

    @property
    def _heading(self) -> str:
        word = "not right yet" if self.status is Status.WRONG else self.status
        return f"{LOOKS[self.status][0]} Exercise {self.exercise}: {word}"

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.feedback

    def _repr_html_(self) -> str:
        message = re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(self.message))
        rows = "".join(
            f'<div style="display:flex;gap:.6em"><span style="flex:0 0 11em">{html.escape(label)}'
            '</span><span style="font-family:monospace;white-space:pre-wrap;'
            f'overflow-wrap:anywhere">{html.escape(text)}</span></div>'
            for label, text in self.details
        )
        return (
            f'<div class="{NO_MATH}" style="border-left:4px solid {LOOKS[self.status][1]};'
            f'padding:.3em .8em"><strong>{html.escape(self._heading)}</strong>'
            f'<div style="margin:.2em 0">{message}</div>'
            f'<div style="font-size:.9em">{rows}</div></div>'
        )


@dataclass(frozen=True, repr=False)
class Note:
    """A hint or a solution: Markdown in a notebook, and the same `text` elsewhere."""

    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.text
