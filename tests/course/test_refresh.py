"""Refreshing saves the same outputs every time, and nbval then holds a notebook to them."""

import subprocess
import sys

import nbformat
import pytest
from course.files import ROOT
from nbformat.v4 import new_code_cell, new_notebook, new_output
from refresh_notebooks import WIDGET_VIEW, alt_text, faults, pictures, refresh

from bootlab.engine.progress import PATIENCE

WIDGET = """
import ipywidgets

class Explorer(ipywidgets.IntSlider):
    def _repr_mimebundle_(self, **options):
        still = {"image/png": "AAAA", "text/plain": "atom 0.64"}
        return super()._repr_mimebundle_(**options) | still

Explorer()
"""
# Slow enough for a progress bar, which must be neither saved nor compared.
SLOW_NUMBER = f"""
import time
import numpy as np
from bootlab.engine import progress

def pieces():
    time.sleep({PATIENCE + 0.1})
    yield from np.ones((2, 1))

list(progress.with_progress(pieces(), total=2))
print(round(1 - 0.98**50, 3))
"""
FIGURE = "display({'image/png': 'AAAA', 'text/plain': 'figure'}, raw=True)"


def write(path, *cells):
    nbformat.write(new_notebook(cells=list(cells)), path)
    return path


def refreshed(path):
    figure = new_code_cell(FIGURE, metadata={"alt": "A histogram"})
    write(path, new_code_cell(SLOW_NUMBER), figure, new_code_cell(WIDGET))
    assert refresh(path) == []
    return path


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    return refreshed(tmp_path_factory.mktemp("saved") / "01-test.ipynb")


def test_two_runs_save_the_same_bytes(saved, tmp_path):
    assert refreshed(tmp_path / "again.ipynb").read_bytes() == saved.read_bytes()


def test_pictures_are_kept_with_alt_text_and_widgets_are_not(saved):
    notebook = nbformat.read(saved, as_version=4)
    alts = [alt_text(picture) for cell in notebook.cells for picture in pictures(cell)]
    assert alts == ["A histogram", "atom 0.64"]
    assert WIDGET_VIEW not in saved.read_text()
    assert [output.output_type for output in notebook.cells[0].outputs] == ["stream"]
    assert "widgets" not in notebook.metadata


@pytest.mark.parametrize(
    ("number", "outcome"),
    [("0.636", "3 passed"), ("0.637", "1 failed, 2 passed")],
)
def test_changing_one_saved_number_makes_nbval_fail(saved, tmp_path, number, outcome):
    assert saved.read_text().count("0.636") == 1
    changed = tmp_path / saved.name
    changed.write_text(saved.read_text().replace("0.636", number))
    # With the project's own settings: this is what plain `pytest` does to a lecture.
    command = [sys.executable, "-m", "pytest", "-c", ROOT / "pyproject.toml", "--rootdir", tmp_path]
    done = subprocess.run([*command, changed], cwd=tmp_path, capture_output=True, text=True)
    assert outcome in done.stdout


@pytest.mark.parametrize(
    ("code", "fault"),
    [("import warnings; warnings.warn('careful')", "stderr"), ("1 / 0", "ZeroDivisionError")],
)
def test_a_faulty_notebook_is_left_untouched(tmp_path, code, fault):
    path = write(tmp_path / "faulty.ipynb", new_code_cell(code))
    before = path.read_bytes()
    assert fault in refresh(path)[0]
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("text", "is_fault"),
    [
        (str(ROOT / "data.csv"), True),
        ("/home/someone/data.csv", True),
        (r"C:\Users\someone", True),
        ("[<matplotlib.lines.Line2D at 0x7f3a>]", True),
        ("bias/var/se and <var>n</var>", False),
    ],
)
def test_text_of_one_machine_is_found(text, is_fault):
    cell = new_code_cell("", outputs=[new_output("stream", text=text)])
    assert bool(faults(new_notebook(cells=[cell]))) == is_fault
