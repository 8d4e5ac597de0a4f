"""Installed from a wheel or a git address, and with the source gone, the course is whole."""

import os
import shutil
import subprocess
import sys

import pytest
from browser_lab import open_notebook, serve
from course.files import COURSE, NOTEBOOKS, ROOT

pytestmark = [pytest.mark.install, pytest.mark.browser]

USE_THE_PACKAGE = """
import sys
import bootlab
from bootlab import exercises

assert bootlab.__file__.startswith(sys.prefix), bootlab.__file__
assert all(len(bootlab.datasets.load(name)) for name in sys.argv[1:])
assert not exercises.get("2.1").check(None).passed
"""


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture
def source(tmp_path):
    """A copy of the work tree, without what git ignores."""
    folder = tmp_path / "source"
    listing = run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listing.splitlines():
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


def wheel(source):
    run(sys.executable, "-m", "build", cwd=source)  # by way of the source archive, as in a release
    (file,) = source.glob("dist/*.whl")
    return file.as_uri()


def git_address(source):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run("git", "init", "--quiet", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", *identity, "commit", "--quiet", "--no-gpg-sign", "--message=Copy", cwd=source)
    return f"git+{source.as_uri()}"


def install(requirement, folder):
    """Install into a new environment, with uv if there is one; return the folder of programs."""
    programs = folder / ("Scripts" if os.name == "nt" else "bin")
    run(sys.executable, "-m", "venv", "--without-pip", folder, cwd=folder.parent)
    python = shutil.which("python", path=programs)
    if shutil.which("uv"):
        run("uv", "pip", "install", "--python", python, requirement, cwd=folder)
    else:
        run(sys.executable, "-m", "pip", "--python", python, "install", requirement, cwd=folder)
    return programs


@pytest.mark.parametrize("publish", [wheel, git_address])
def test_bootlab_lab_serves_the_whole_course(publish, source, tmp_path, chromium_browser):
    programs = install(f"bootlab[lab] @ {publish(source)}", tmp_path / "my environment é")
    source.rename(tmp_path / "gone")

    data_sets = [file.stem for file in ROOT.glob("bootlab/datasets/*.csv")]
    assert "law" in data_sets
    run(programs / "python", "-c", USE_THE_PACKAGE, *data_sets, cwd=tmp_path)

    with serve(command=[programs / "bootlab", "lab"]) as server:
        for notebook in NOTEBOOKS:
            assert (
                server.folder / notebook.relative_to(COURSE)
            ).read_bytes() == notebook.read_bytes()
        assert len(server.request("api/contents/exercises")["content"]) >= 12
        assert (server.folder / "02-the-bootstrap.ipynb").is_file()
        with open_notebook(chromium_browser, server, "02-the-bootstrap.ipynb") as lecture:
            lecture.run_all()
            assert lecture.errors() == []
            lecture.explorers()[0].move_control()
