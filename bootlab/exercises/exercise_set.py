"""Defining exercises: a set, and the three ways to add to it."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from inspect import cleandoc
from string import ascii_lowercase
from typing import NamedTuple

from .attempt import Attempt
from .exercise import KINDS, Exercise, Kind
from .result import Status, Verdict

Checker = Callable[[Attempt], None]


class Option(NamedTuple):
    """One option of a multiple choice, with `why` it is wrong, or why it is `right`."""

    text: str
    why: str
    right: bool = False


def _code(source: str) -> str:
    return textwrap.dedent(source).strip()


class ExerciseSet:
    """The exercises of one lecture, or of an instructor's private file.

    Parameters
    ----------
    key : str
        What each id has before its dot: a lecture's number, or a name such as "hw1".
    title : str
        The heading of the notebook.
    lecture : str, optional
        The lecture's file name without its ending. A set without one is private.
    intro : str
        Markdown under the heading.
    """

    def __init__(self, key: str, title: str, *, lecture: str = "", intro: str = "") -> None:
        if not re.fullmatch(r"[1-9]\d*" if lecture else r"[A-Za-z][A-Za-z0-9_]{0,30}", key):
            raise ValueError(
                f"{key!r} cannot be a set's key. Numbers belong to the lectures; a private set "
                'takes a short name that starts with a letter, such as "hw1".'
            )
        self.key, self.title, self.lecture, self.intro = key, title, lecture, cleandoc(intro)
        self.by_id: dict[str, Exercise] = {}

    def __iter__(self) -> Iterator[Exercise]:
        """Go through the exercises in order, leaving out the retired ones."""
        return (q for q in self.by_id.values() if not q.retired)

    def __getitem__(self, id: str) -> Exercise:
        if id not in self.by_id:
            known = ", ".join(q.id for q in self)
            raise ValueError(f"There is no exercise {id!r}. That set has {known}.")
        return self.by_id[id]

    def exercise(
        self,
        id: str,
        title: str,
        *,
        kind: Kind,
        points: float,
        prompt: str,
        answer: str,
        starter: str,
        hints: Sequence[str],
        solution: str,
        reasoning: str,
        given: str = "",
        retired: bool = False,
    ) -> Callable[[Checker], Checker]:
        """Add an exercise whose check is the decorated function. Indentation is removed.

        Parameters
        ----------
        id, title : str
            The id is the set's key, a dot and a number. It is never reused.
        kind : {"algorithm", "bug", "predict", "derive", "data"}
            What the student does.
        points : float
            Earned in full or not at all.
        prompt, reasoning : str
            Markdown: the task, and why the solution is right.
        answer : str
            The variable that holds the answer, or several with commas between.
        starter, solution : str
            The answer cell as handed out, with ``...`` for what is missing, and as solved.
        hints : sequence of str
            Markdown, from a nudge to nearly the answer.
        given : str
            Code for a cell before the answer. The check sees its variables as ``a.given``.
            If it uses ``student``, each student has their own data.
        retired : bool
            Leave it out of new notebooks, but keep checking it in stored ones.
        """
        names = tuple(name.strip() for name in answer.split(","))
        if not re.fullmatch(rf"{self.key}\.[1-9]\d*", id):
            raise ValueError(f"An id in this set looks like '{self.key}.1', not {id!r}.")
        if id in self.by_id:
            raise ValueError(f"Exercise {id} is defined twice.")
        if kind not in KINDS:
            raise ValueError(f"Exercise {id}: kind is one of {', '.join(KINDS)}, not {kind!r}.")
        if not points > 0:
            raise ValueError(f"Exercise {id}: points must be above 0.")
        if isinstance(hints, str) or not hints:
            raise ValueError(f"Exercise {id}: hints is a list of one or more texts.")
        for name in names:
            if not name.isidentifier():
                raise ValueError(f"Exercise {id}: answer names variables, and {name!r} is not one.")
            if any(name in other.names for other in self):
                raise ValueError(f"Exercise {id}: another answer in the set is called {name!r}.")

        def add(checker: Checker) -> Checker:
            self.by_id[id] = Exercise(
                id=id,
                title=title,
                kind=kind,
                points=points,
                prompt=cleandoc(prompt).strip(),
                names=names,
                starter=_code(starter),
                hints=tuple(cleandoc(hint).strip() for hint in hints),
                solution_code=_code(solution),
                reasoning=cleandoc(reasoning).strip(),
                checker=checker,
                given=_code(given),
                private=not self.lecture,
                retired=retired,
            )
            return checker

        return add

    def choice(
        self,
        id: str,
        title: str,
        *,
        points: float,
        prompt: str,
        options: Sequence[Option],
        hints: Sequence[str],
        reasoning: str,
        given: str = "",
        retired: bool = False,
    ) -> None:
        """Add a multiple choice. Picking a wrong option b is the mistake "option-b".

        `options` are lettered in order, and exactly one is right. The rest is as in `exercise`.
        """
        lettered = dict(zip(ascii_lowercase, options, strict=False))
        right = [letter for letter, option in lettered.items() if option.right]
        if len(right) != 1 or len(options) < 2:
            raise ValueError(f"Exercise {id} needs two or more options, exactly one of them right.")
        name = "choice_" + id.replace(".", "_")
        listed = "\n".join(f"- **({k})** {_one_line(v.text)}" for k, v in lettered.items())

        @self.exercise(
            id,
            title,
            kind="choice",
            points=points,
            prompt=f"{cleandoc(prompt).strip()}\n\n{listed}",
            answer=name,
            starter=f'{name} = "..."  # one letter, between the quotes',
            hints=hints,
            solution=f'{name} = "{right[0]}"',
            reasoning=reasoning,
            given=given,
            retired=retired,
        )
        def check_choice(a: Attempt) -> None:
            letter = a.answer.strip().strip("(). ").lower() if isinstance(a.answer, str) else ""
            if letter not in lettered:
                a.fail("not-an-option", f"Answer with one letter in quotes: {', '.join(lettered)}.")
            if not lettered[letter].right:
                a.fail(f"option-{letter}", _one_line(lettered[letter].why))
            a.note(_one_line(lettered[letter].why))

    def written(
        self,
        id: str,
        title: str,
        *,
        prompt: str,
        rubric: Sequence[tuple[float, str]],
        hints: Sequence[str],
        model: str,
        given: str = "",
        retired: bool = False,
    ) -> None:
        """Add a question that a person marks. Its check never passes: it says "to be marked".

        `rubric` lists points and what earns them. `model` is the model answer, in Markdown.
        The rest is as in `exercise`.
        """
        name = "text_" + id.replace(".", "_")
        lines = textwrap.fill(_one_line(model), 96)

        @self.exercise(
            id,
            title,
            kind="written",
            points=sum(points for points, _ in rubric),
            prompt=prompt,
            answer=name,
            starter=f'{name} = r"""\n...\n"""',
            hints=hints,
            solution=f'{name} = r"""\n{lines}\n"""',
            reasoning=model,
            given=given,
            retired=retired,
        )
        def check_written(a: Attempt) -> None:
            if not isinstance(a.answer, str):
                a.fail("not-text", "Write your answer in words, between the triple quotes.")
            message = "A person marks this one."
            if self.lecture:
                message += (
                    " To mark it yourself, compare it with the model answer and the rubric: "
                    f'`exercises.get("{id}").solution()`.'
                )
            raise Verdict(None, message, Status.TO_BE_MARKED)

        self.by_id[id].rubric = tuple((points, _one_line(text)) for points, text in rubric)


def _one_line(text: str) -> str:
    return " ".join(text.split())
