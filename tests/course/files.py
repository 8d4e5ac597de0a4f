"""Where the course's files are in the repository."""

from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
COURSE = ROOT / "notebooks"
LECTURES = sorted(COURSE.glob("[0-9][0-9]-*.ipynb"))
NOTEBOOKS = LECTURES + sorted(COURSE.glob("[!.]*/[0-9][0-9]-*.ipynb"))


def _each(name, paths):
    # With no notebooks, try a missing one: the test then fails where it would have been skipped.
    paths = paths or [COURSE / "00-missing.ipynb"]
    return pytest.mark.parametrize(
        name, paths, ids=lambda path: path.relative_to(COURSE).as_posix()
    )


each_lecture = _each("lecture", LECTURES)
each_notebook = _each("path", NOTEBOOKS)
