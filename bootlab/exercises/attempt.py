"""The object that a check works with: the student's answer, and ways to examine it."""

import copy
from collections.abc import Callable, Collection
from functools import cached_property
from types import SimpleNamespace
from typing import Any, NamedTuple, NoReturn

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .details import Details
from .reading import Shape, read_numbers
from .result import Verdict
from .student_code import LIBRARY, Printed, error_text, student_line, watching
from .targets import Floats, Target, about

_ITSELF: Any = object()


class Mistake(NamedTuple):
    """A wrong value that a check can recognise.

    Attributes
    ----------
    name : str
        A short name such as "sd-of-data".
    value : Target or array_like
        Where the mistake leads. A plain value borrows the right answer's tolerance.
    message : str
        What went wrong and where to look. Backticks mark code.
    """

    name: str
    value: Target | ArrayLike
    message: str


class Attempt:
    """One answer under examination. A check that returns without failing has passed it.

    Attributes
    ----------
    answer : object
        What the student handed in; a tuple if the exercise asks for several things.
    rng : numpy.random.Generator
        The source of all the check's randomness. It may be passed to the student's function.
    """

    def __init__(
        self,
        answer: Any,
        rng: np.random.Generator,
        given: Callable[[], dict[str, Any]],
        printed: Printed,
    ) -> None:
        self.answer, self.rng = answer, rng
        self.notes: list[str] = []
        self.nearness: list[float] = []
        self.details = Details()
        self._given, self._printed = given, printed

    @cached_property
    def given(self) -> SimpleNamespace:
        """The variables of the exercise's `given` code, made afresh for this student."""
        return SimpleNamespace(**self._given())

    def fail(self, mistake: str, message: str) -> NoReturn:
        """End the check with a named mistake."""
        raise Verdict(mistake, message)

    def note(self, message: str) -> None:
        """Add a sentence to the feedback on a right answer."""
        self.notes.append(message)

    def show(self, label: str, text: str) -> None:
        """Add a line to the details, or replace the one with that label."""
        self.details.texts[label] = text

    def function(
        self, value: Any = _ITSELF, *, allow: Collection[str] = (), forbid: Collection[str] = ()
    ) -> Callable[..., Any]:
        """Return the student's function, wrapped so that whatever it does becomes feedback.

        The wrapper passes copies of arrays, tables and lists. It reports an exception, a missing
        ``return``, and a library call made in place of the algorithm.

        Parameters
        ----------
        value : object, default the answer
            What should be a function.
        allow, forbid : collection of str
            Names of library functions to take off, or put on, the list `student_code.LIBRARY`.
        """
        function = self.answer if value is _ITSELF else value
        if not callable(function):
            self.details.values["Your answer"] = function, None
            self.fail(
                "value-for-function",
                "The check needs your function itself, to call on data of its own. "
                "Hand in its name with no brackets after it: `f`, not `f(x)`.",
            )
        banned = set(LIBRARY).union(forbid).difference(allow)

        def call(*args: Any, **kwargs: Any) -> Any:
            self.details.call, self.details.values = (function, args, kwargs), {}
            with watching(banned) as library:
                try:
                    result = function(*map(_own_copy, args), **_own_copy(kwargs))
                except (Exception, SystemExit) as error:
                    if not library:
                        self._explain(error, function)
            if library:
                self.fail(
                    "library-call",
                    f"Your function calls {library[0]}. Here the task is to write that step "
                    "yourself, in plain numpy.",
                )
            banned.clear()  # Watching is slow, and the first call has shown the method.
            self.details.values["Your answer"] = result, None
            if result is ...:
                self.fail("unfinished", "Your function still returns `...`.")
            if result is None and self._printed.tell():
                self.fail(
                    "print-for-return",
                    "Your function prints, but returns nothing. `print` only shows a value; "
                    "`return` hands it to the caller.",
                )
            if result is None:
                self.fail("no-return", "Your function returns nothing. End it with `return`.")
            return result

        return call

    def number(self, value: Any = _ITSELF, what: str = "Your answer") -> float:
        """Return `value` (by default the answer) as one finite number, or fail saying why not."""
        return float(self.array(value, (), what))

    def array(
        self,
        value: Any = _ITSELF,
        shape: Shape = (None,),
        what: str = "Your answer",
    ) -> Floats:
        """Return `value` as finite numbers of this `shape`, or fail saying why not.

        A None in `shape` stands for any length. Lists, tuples, Series and intervals all serve.
        `what` names the value, in the details and at the start of a message.
        """
        value = self.answer if value is _ITSELF else value
        self.details.values[what] = value, None
        return read_numbers(value, shape, what)

    def expect(
        self,
        value: Any,
        right: Target,
        *mistakes: Mistake,
        what: str = "Your answer",
        otherwise: str = "",
    ) -> Floats:
        """Fail unless `value` meets the target, and return it as numbers.

        Parameters
        ----------
        value : object
            The student's number or numbers, in any container.
        right : Target
            What is accepted. Its shape is the shape required.
        *mistakes : Mistake
            Tried in order, and only when `value` is not right.
        what : str
            Names the value, in the details and at the start of a message.
        otherwise : str
            Where to look when no mistake fits. The mistake is then named "wrong-value".
        """
        numbers = self.array(value, right.value.shape, what)
        self.details.values[what] = numbers, right
        if right.random:
            self.nearness.extend(right.nearness(numbers).ravel().tolist())
        if right.accepts(numbers):
            return numbers
        room = np.maximum(right.value - right.low, right.high - right.value)
        for name, wrong, message in mistakes:
            target = wrong if isinstance(wrong, Target) else about(wrong, room)
            if target.accepts(numbers):
                self.fail(name, message)
        self.fail("wrong-value", f"{what} is outside the tolerance. {otherwise}".strip())

    def _explain(self, error: BaseException, function: Callable[..., Any]) -> NoReturn:
        line = student_line(error, getattr(function, "__globals__", None))
        self.show("Error", error_text(error))
        self.show("Where", line or "")
        if isinstance(error, TypeError) and error.__traceback__ and not error.__traceback__.tb_next:
            self.fail(
                "wrong-arguments",
                "Your function does not take the arguments that the task names. "
                "Keep the `def` line as it was given.",
            )
        self.fail("exception", STOPPED)


STOPPED = "Your code stopped with an error. Try it yourself on an input like the check's."


def _own_copy(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _own_copy(item) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(map(_own_copy, value))
    return (
        copy.deepcopy(value) if isinstance(value, np.ndarray | pd.Series | pd.DataFrame) else value
    )
