"""Where a student stands. It is read from this kernel's checks, so Run All rebuilds it."""

import html
from dataclasses import dataclass

from . import registry
from .exercise import Exercise
from .result import LOOKS, NO_MATH, Status


@dataclass(frozen=True, repr=False)
class Progress:
    """The latest `statuses` of some `exercises`, by id."""

    exercises: dict[str, Exercise]
    statuses: dict[str, Status]

    @property
    def points(self) -> float:
        """The points earned so far."""
        return sum(q.points for q in self._with(Status.RIGHT))

    @property
    def summary(self) -> str:
        """One line of totals. Written answers are counted apart, since a person marks them."""
        checked = [q for q in self.exercises.values() if q.kind != "written"]
        line = (
            f"{len(self._with(Status.RIGHT))} of {len(checked)} right, "
            f"{self.points:g} of {sum(q.points for q in checked):g} points"
        )
        if written := len(self.exercises) - len(checked):
            line += f"; {len(self._with(Status.TO_BE_MARKED))} of {written} written answers given"
        return line

    def _with(self, status: Status) -> list[Exercise]:
        return [q for q in self.exercises.values() if self.statuses[q.id] is status]

    def __repr__(self) -> str:
        rows = (
            f"{LOOKS[status][0]} {id} {self.exercises[id].title}: {status}"
            for id, status in self.statuses.items()
        )
        return "\n".join([self.summary, *rows])

    def _repr_html_(self) -> str:
        cell = '<td style="text-align:left">'
        rows = "".join(
            f"<tr>{cell}{html.escape(id)}</td>{cell}{html.escape(self.exercises[id].title)}</td>"
            f'{cell}<b style="color:{LOOKS[status][1]}">{LOOKS[status][0]}</b> {status}</td></tr>'
            for id, status in self.statuses.items()
        )
        return (
            f'<div class="{NO_MATH}"><strong>{self.summary}</strong>'
            f'<table style="margin-left:0">{rows}</table></div>'
        )


def progress(*chosen: int | str) -> Progress:
    """Show which exercises are right so far. No file is read or written.

    Parameters
    ----------
    *chosen : int or str
        Lectures or exercise ids. By default, the sets in which something has been checked, or
        the whole course if nothing has.
    """
    begun = [
        key for key, found in registry.opened.items() if any(q.latest is not None for q in found)
    ]
    exercises = registry.catalog(*(chosen or begun))
    statuses = {
        id: Status.NOT_ATTEMPTED if q.latest is None else q.latest.status
        for id, q in exercises.items()
    }
    return Progress(exercises, statuses)
