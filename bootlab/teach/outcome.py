"""What running one notebook found."""

from dataclasses import dataclass, field

#: The kind of cell output in which the kernel reports a check's result.
REPORT = "application/vnd.bootlab.result+json"

UNDECIDED = "could not be checked"
STOPPED = "did not finish"


@dataclass
class Outcome:
    """One exercise's result. It has no `points` while a person has yet to decide."""

    status: str
    points: float | None = None
    message: str = ""
    details: list[list[str]] = field(default_factory=list)


@dataclass
class Run:
    """The outcomes by exercise id, and whether any cell was `stopped` under the `time_limit`."""

    outcomes: dict[str, Outcome]
    stopped: bool
    time_limit: int

    @property
    def points(self) -> float:
        """The points earned."""
        return sum(outcome.points or 0 for outcome in self.outcomes.values())
