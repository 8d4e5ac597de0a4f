"""Copying the course never loses a student's work, and offers each new edition once."""

import json

import pytest

from bootlab.cli import _course, main

LECTURE, EXERCISE = "01-one.ipynb", "exercises/01-one.ipynb"


def write(path, source, outputs=()):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"cells": [{"source": source, "outputs": list(outputs)}]}))


def files(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.ipynb")
    }


@pytest.fixture
def package(tmp_path, monkeypatch):
    source = tmp_path / "package"
    write(source / LECTURE, "lecture")
    write(source / EXERCISE, "exercise")
    monkeypatch.setattr(_course, "packaged_course", lambda: source)
    return source


@pytest.fixture
def course(package, tmp_path):
    folder = tmp_path / "Zoë's été" / "my course"
    copy(folder)
    return folder


def copy(folder):
    assert main(["notebooks", str(folder)]) == 0
    return files(folder)


def test_copies_everything_and_says_where(package, course, capsys):
    assert copy(course) == files(package)
    assert str(course) in capsys.readouterr().out


def test_checkpoints_are_left_behind(package, course):
    write(package / ".ipynb_checkpoints/01-one-checkpoint.ipynb", "old")
    assert set(copy(course)) == {LECTURE, EXERCISE}


@pytest.mark.parametrize("work", [b'{"cells": [{"source": "mine"}]}', b"", b"\xff damaged"])
def test_editing_is_not_a_new_edition(course, work):
    (course / EXERCISE).write_bytes(work)
    before = files(course)
    assert copy(course) == before


@pytest.mark.parametrize("edited", [True, False])
def test_a_new_edition_is_offered_once_beside_the_students_own(package, course, edited, capsys):
    if edited:
        write(course / EXERCISE, "my answer")
    before = files(course)
    write(package / EXERCISE, "second edition")
    offered = {**before, "exercises/01-one.new.ipynb": files(package)[EXERCISE]}
    assert copy(course) == offered
    assert "01-one.new.ipynb" in capsys.readouterr().out
    assert copy(course) == offered
    (course / "exercises/01-one.new.ipynb").unlink()
    assert copy(course) == before


def test_work_in_an_offered_edition_survives_the_next(package, course):
    write(package / LECTURE, "second edition")
    copy(course)
    write(course / "01-one.new.ipynb", "my notes")
    before = files(course)
    write(package / LECTURE, "third edition")
    assert copy(course) == {**before, "01-one.new-2.ipynb": files(package)[LECTURE]}


def test_new_outputs_alone_are_not_a_new_edition(package, course):
    before = files(course)
    write(package / LECTURE, ["lec", "ture"], outputs=["redrawn"])
    assert copy(course) == before


def test_a_deleted_notebook_comes_back(package, course):
    (course / LECTURE).unlink()
    assert copy(course) == files(package)


def test_a_moved_folder_keeps_its_record(course, tmp_path):
    write(course / LECTURE, "my notes")
    before = files(course)
    assert copy(course.rename(tmp_path / "moved")) == before


def test_a_file_of_the_same_name_in_a_new_folder_is_kept(package, tmp_path):
    write(tmp_path / "folder" / LECTURE, "something else")
    before = files(tmp_path / "folder")
    offered = {"01-one.new.ipynb": files(package)[LECTURE]}
    assert copy(tmp_path / "folder") == {**files(package), **before, **offered}


def test_a_record_of_version_1_is_understood(package, tmp_path):
    folder = tmp_path / "folder"
    write(folder / LECTURE, "my notes")
    record = {"version": 1, "given": {LECTURE: ["95f4a33e7bddc87b"]}}
    (folder / ".bootlab-course.json").write_text(json.dumps(record))
    assert set(copy(folder)) == {LECTURE, EXERCISE}


@pytest.mark.parametrize(
    ("record", "message"),
    [("{", "damaged"), ("[]", "damaged"), ('{"version": 2}', "newer bootlab")],
)
def test_an_unreadable_record_is_explained(course, record, message, capsys):
    (course / _course.RECORD).write_text(record)
    assert main(["notebooks", str(course)]) == 1
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(("name", "message"), [("file", "is a file"), ("package/sub", "inside")])
def test_an_unfit_folder_is_refused(package, tmp_path, name, message, capsys):
    (tmp_path / "file").write_text("mine")
    assert main(["notebooks", str(tmp_path / name)]) == 1
    assert message in capsys.readouterr().err
    assert (tmp_path / "file").read_text() == "mine"


def test_the_packages_own_folder_is_used_as_it_is(package):
    before = set(package.rglob("*"))
    copy(package)
    assert set(package.rglob("*")) == before
