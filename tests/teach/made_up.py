"""Made-up students, and what an instructor does with a course folder."""

import csv
import io
import json
import re
import zipfile
from pathlib import Path

from bootlab.cli import main
from bootlab.exercises import cells

DOCS = Path(__file__).parents[2] / "docs"


def bootlab(*words):
    return main([str(word) for word in words])


def blocks(page, language):
    """Return a manual page's code blocks."""
    return re.findall(rf"(?s)```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"))


def filled(handout, student="", answers=None):
    """Return a hand-out with an id typed in, and these answers by exercise id."""
    book = json.loads(Path(handout).read_bytes())
    cell(book, None, "student")["source"] = f'student = "{student}"'
    for id, code in (answers or {}).items():
        cell(book, id, "answer")["source"] = code
    return book


def cell(book, exercise, role):
    return cells.labelled(book)[exercise, role][0]


def add_after(book, exercise, role, source, cell_type="code"):
    place = book["cells"].index(cell(book, exercise, role)) + 1
    book["cells"].insert(place, {"cell_type": cell_type, "metadata": {}, "source": source})


def as_bytes(content):
    return content if isinstance(content, bytes) else json.dumps(content).encode()


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return buffer.getvalue()


def save(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def rows(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def marks_of(course, name):
    return {row["student"]: row for row in rows(course / "grades" / name / "marks.csv")}


def enter(path, where, delimiter=",", **entries):
    """Fill in the rows whose fields include the text `where`, and save as a spreadsheet would."""
    table = rows(path)
    for row in table:
        if where in row.values():
            row.update({name.replace("_", " "): text for name, text in entries.items()})
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(table[0]), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(reversed(table))
