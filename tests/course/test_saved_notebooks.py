"""The notebooks are committed in a state that reads well before anything is run."""

import copy
import re
from urllib.parse import unquote

import nbformat
from course.files import COURSE, LECTURES, each_lecture, each_notebook
from refresh_notebooks import alt_text, faults, pictures, tidy

REFRESH = "run tools/refresh_notebooks.py"


def read(path):
    return nbformat.read(path, as_version=4)


def prose(path):
    text = "\n\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")
    return re.sub(r"```.*?```", "", text, flags=re.DOTALL)


def links(path):
    """Return the relative links as (file, section)."""
    text = re.sub(r"\$\$.*?\$\$|\$[^$]*\$|`[^`]*`", "", prose(path), flags=re.DOTALL)
    targets = [link.partition("#") for link in re.findall(r"\]\(([^)\s]+)", text)]
    return [
        ((path.parent / unquote(file)).resolve() if file else path, unquote(section))
        for file, _, section in targets
        if ":" not in file
    ]


def test_there_is_one_lecture_for_each_number():
    assert [int(lecture.name[:2]) for lecture in LECTURES] == list(range(13))


@each_lecture
def test_was_run_once_from_top_to_bottom(lecture):
    counts = [cell.execution_count for cell in read(lecture).cells if cell.cell_type == "code"]
    assert counts
    assert counts == list(range(1, len(counts) + 1)), REFRESH


@each_lecture
def test_holds_nothing_of_the_session_that_ran_it(lecture):
    saved = read(lecture)
    tidied = copy.deepcopy(saved)
    tidy(tidied)
    is_tidy = saved == tidied  # named, so that pytest does not print both notebooks
    assert is_tidy, REFRESH


@each_lecture
def test_has_pictures_and_each_has_alt_text(lecture):
    alts = [
        (number, alt_text(picture))
        for number, cell in enumerate(read(lecture).cells, start=1)
        for picture in pictures(cell)
    ]
    assert alts
    assert [number for number, alt in alts if not alt] == []


@each_notebook
def test_has_no_errors_or_machine_paths(path):
    assert faults(read(path)) == []


@each_notebook
def test_links_work_in_a_students_copy(path):
    for file, section in links(path):
        assert file.is_file()
        assert file.is_relative_to(COURSE), "a student's folder holds only notebooks/"
        if section:
            headings = re.findall(r"^#+ +(.*?) *$", prose(file), flags=re.MULTILINE)
            assert section in [heading.replace(" ", "-") for heading in headings]


@each_lecture
def test_links_to_its_exercises_and_to_the_next_lecture(lecture):
    exercises = COURSE.glob(f"exercises/{lecture.name[:3]}*.ipynb")
    following = [other for other in LECTURES if other > lecture][:1]
    assert {*exercises, *following} <= {file for file, _ in links(lecture)}
