"""A student's feedback: one page that needs no other file, and names no other student."""

import re
from html import escape

from bootlab.exercises import Exercise, Status
from bootlab.exercises.result import LOOKS

from .marks import MARKED, Marks
from .outcome import STOPPED

_LOOKS: dict[str, tuple[str, str]] = {str(status): look for status, look in LOOKS.items()}
_LOOKS[STOPPED] = LOOKS[Status.WRONG]

_PAGE = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ font: 16px/1.45 system-ui, sans-serif; max-width: 62em; margin: 2em auto; padding: 0 1em;
  overflow-wrap: anywhere }}
section {{ border-left: 4px solid; padding: .1em 1em; margin: 1.5em 0 }}
h2 {{ font-size: 1.15em; margin: .3em 0 }}
p {{ margin: .4em 0 }}
dl {{ display: grid; grid-template-columns: min(11em, 30%) 1fr; gap: .3em .8em; margin: .6em 0 }}
dt {{ color: #555 }}
dd {{ margin: 0; white-space: pre-wrap }}
dd.code {{ font: .85em/1.65 monospace }}
</style>
<h1>{title}</h1>
{body}
</html>
"""


def page(marks: Marks) -> bytes:
    """Return the HTML file."""
    assignment = marks.counted.submission.assignment
    total = f"<strong>{marks.so_far:g} of {assignment.points:g} points</strong>"
    if marks.waiting:
        total += f" so far, with {marks.waiting} answer{'s' * (marks.waiting > 1)} still to mark"
    source = f"Marked from {escape(marks.counted.path.rpartition('/')[2])}"
    if (count := len(marks.student.hand_ins)) > 1:
        source += f", one of {count} notebooks that you handed in"
    sections = (_section(q, marks) for q in assignment.exercises)
    body = "\n".join([f"<p>{total}.</p>", f"<p>{source}.</p>", *sections])
    title = escape(f"Assignment {assignment.name}: {marks.student.label}")
    return _PAGE.format(title=title, body=body).encode(errors="replace")


def _section(q: Exercise, marks: Marks) -> str:
    outcome, work = marks.outcomes[q.id], marks.counted.submission.work(q)
    sign, colour = _LOOKS.get(outcome.status, LOOKS[Status.TO_BE_MARKED])
    earned = ", out" if outcome.points is None else f": {outcome.points:g}"
    if q.kind == "written":
        rubric = "\n".join(f"({points:g}) {text}" for points, text in q.rubric)
        rows = _row("Your answer", work) + _row(
            "Rubric", rubric if outcome.status == MARKED else ""
        )
    else:
        lines = [*outcome.details, ["Given", q.given if work else ""], ["Your code", work]]
        rows = "".join(_row(label, text, "code") for label, text in lines)
    rows += _row("Comment", marks.comments.get(q.id, ""))
    message = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(outcome.message))
    return (
        f'<section style="border-color:{colour}"><h2>{escape(f"{q.id} {q.title}")}</h2>\n'
        f"<p><strong>{sign} {outcome.status.capitalize()}{earned} of {q.points:g}.</strong> "
        f"{message}</p>\n<dl>{rows}</dl></section>"
    )


def _row(label: str, text: str, style: str = "") -> str:
    return f'<dt>{escape(label)}</dt><dd class="{style}">{escape(text)}</dd>' if text else ""
