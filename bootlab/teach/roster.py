"""Whose each notebook is, from the platform's file names and the ids typed inside.

Two notebooks are one student's only when both kinds of evidence allow it. In doubt they stay
apart, with a note, until the instructor says otherwise.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from bootlab.exercises.randomness import tidy_id

from .submission import Submission

_PLATFORMS = [
    re.compile(r"(?P<name>.+?)_(?P<number>\d+)_assignsubmission_"),  # Moodle
    re.compile(r"(?P<front>.+)_(?P<name>(?P<number>[^_]+))_attempt_\d{4}(-\d\d){5}"),  # Blackboard
    re.compile(r"(?P<name>[^_]+?)_(?:(?:LATE|late)_)?(?P<number>\d+)_\d{3,}_"),  # Canvas
]
# Like Canvas, but a student could have chosen it too: stats_301_week1.ipynb.
_LOOSE = re.compile(r"(?P<name>[^_]+?)_(?:(?:LATE|late)_)?(?P<number>\d{3,})_")
_COPY = re.compile(r"(?: ?\((\d{1,3})\)|-Copy(\d{1,3}))(?=\.\w+$)")


class Sender(NamedTuple):
    """A student as a file name gives them. `sure` if only a platform would write that name."""

    name: str = ""
    number: str = ""
    sure: bool = False
    front: str = ""  # Blackboard's title, which runs on into a user name such as j_smith.

    @property
    def account(self) -> tuple[str, str]:
        """What tells one platform account from another."""
        return self.front, self.number


@dataclass(frozen=True)
class HandIn:
    """A recognised file. `batch` counts exports, and `owner` is the instructor's word on it."""

    key: str
    path: str
    batch: int
    submission: Submission
    owner: str = ""

    @property
    def sender(self) -> Sender:
        """Who handed it in, by the outermost name in its path that says so."""
        for patterns in (_PLATFORMS, [_LOOSE]):
            for part in self.path.split("/"):
                for found in filter(None, (pattern.match(part) for pattern in patterns)):
                    front = found.groupdict().get("front", "")
                    return Sender(found["name"], found["number"], patterns is _PLATFORMS, front)
        return Sender()

    @property
    def origin(self) -> Sender | str:
        """The platform's account, or else the name without a browser's "(2)"."""
        return self.sender if self.sender.sure else _COPY.sub("", self.path)

    @property
    def identified(self) -> bool:
        """Whether anything says whose it is."""
        return bool(self.owner or self.submission.student or self.sender.number)

    @property
    def order(self) -> tuple[int, int, list[str]]:
        """Sorts later copies last: by export, by a browser's "(2)", then by name."""
        copy = _COPY.search(self.path)
        words = re.split(r"(\d+)", self.path.rpartition(".")[0])
        return self.batch, int(copy[1] or copy[2]) if copy else 0, [w.zfill(20) for w in words]


@dataclass
class Student:
    """One row of the marks: a name that no other row has, and all that they handed in."""

    label: str
    hand_ins: list[HandIn]
    notes: list[str] = field(default_factory=list)


def students(hand_ins: Iterable[HandIn]) -> list[Student]:
    """Group one assignment's identified files by student."""
    hand_ins = list(hand_ins)
    typed_by: dict[tuple[str, str], set[str]] = defaultdict(set)
    for each in hand_ins:
        if each.sender.sure and each.submission.student and not each.owner:
            typed_by[each.sender.account].add(each.submission.student)

    groups: dict[str, dict[object, list[HandIn]]] = defaultdict(lambda: defaultdict(list))
    for each in (each for each in hand_ins if not each.owner):
        sender, typed = each.sender, each.submission.student
        if sender.sure and not typed and len(typed_by[sender.account]) == 1:
            (typed,) = typed_by[sender.account]  # They forgot the id, and handed in again.
        groups[typed or tidy_id("_".join(dict.fromkeys(sender[:2])))][each.origin].append(each)
    for label in {tidy_id(each.owner) for each in hand_ins if each.owner}:
        named = [each for each in hand_ins if each.owner and tidy_id(each.owner) == label]
        claims = groups[label]
        joined = [origin for origin in claims if any(each.origin == origin for each in named)]
        if len(claims) == 1 and not any(_rival(each, label, *claims) for each in named):
            joined = list(claims)
        claims[None] = [each for origin in joined for each in claims.pop(origin)] + named

    found, place = [], {each.key: i for i, each in enumerate(hand_ins)}
    for label, claims in sorted(groups.items()):
        # Numbered as received, so that naming a file does not swap #1 and #2.
        rivals = sorted(claims.values(), key=lambda files: min(place[f.key] for f in files))
        for number, files in enumerate(rivals, 1):
            student = Student(label if len(claims) == 1 else f"{label} #{number}", files)
            if others := [f.path for claim in claims.values() if claim is not files for f in claim]:
                student.notes.append(
                    f"The id {label} is also that of {', '.join(others[:3])}. They are kept apart: "
                    "say whose each is in files.csv."
                )
            if any(len(typed_by[each.sender.account]) > 1 for each in files):
                student.notes.append(
                    "This platform account handed in notebooks with different ids. They are kept "
                    "apart: say whose each is in files.csv."
                )
            found.append(student)
    return found


def _rival(named: HandIn, label: str, origin: object) -> bool:
    """Whether files from `origin` may be someone else's, though they bear the id of `named`."""
    return named.submission.student == label or (named.sender.sure and isinstance(origin, Sender))
