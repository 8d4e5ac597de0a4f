"""The notebook that students are given."""

from collections.abc import Sequence
from typing import Any

from bootlab.exercises import Exercise, cells

_INTRO = """\
{count}, {points:g} points in all. Put your student id in the second code cell. Before you hand \
in, choose *Kernel ▸ Restart Kernel and Run All Cells* and save: your notebook is marked by \
running it from top to bottom. You may add cells. Hand in this `.ipynb` file, under any name."""

_UNCHECKED = "An exercise with no check below it is marked after you hand in."

_STUDENT = '''\
# Put your student id between the quotes, and run this cell. Some data may be drawn from it, for
# you alone: if you change it later, run all the cells again.
student = ""'''


def handout(name: str, chosen: Sequence[Exercise]) -> dict[str, Any]:
    """Return an assignment's notebook: the student form, without the offers of a solution."""
    written = {q.id for q in chosen if q.kind == "written"}
    count = f"{len(chosen)} exercise{'s' * (len(chosen) > 1)}"
    intro = _INTRO.format(count=count, points=sum(q.points for q in chosen))
    if written or any(q.private for q in chosen):
        intro += f" {_UNCHECKED}"
    book = cells.notebook(chosen, title=f"Assignment {name}", intro=intro, ask_student=True)
    left_out = {(None, "progress"), *((id, "check") for id in written)}
    left_out |= {(q.id, "help") for q in chosen}
    book["cells"] = [cell for cell in book["cells"] if cells.label_of(cell) not in left_out]
    cells.labelled(book)[None, "student"][0]["source"] = _STUDENT
    book["metadata"]["bootlab"]["assignment"] = name
    return book
