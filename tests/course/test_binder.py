"""binder/ installs what the package needs and starts on lecture 00."""

import os
import shutil
import subprocess
import sysconfig
import tomllib

import pytest
from browser_lab import Notebook, open_page, private_environment, serve
from course.files import COURSE, ROOT
from packaging.requirements import Requirement


def test_every_dependency_is_pinned_to_a_version_that_the_package_accepts():
    lines = (ROOT / "binder/requirements.txt").read_text().splitlines()
    assert "." in lines, "without this line Binder does not install bootlab"
    pins = dict(line.split("==") for line in lines if line != "." and not line.startswith("#"))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for needed in map(Requirement, project["dependencies"]):
        assert pins[needed.name] in needed.specifier


@pytest.mark.browser
@pytest.mark.skipif(os.name == "nt", reason="Binder's scripts are for bash")
def test_a_launch_that_names_no_page_opens_lecture_00(chromium_browser, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "binder", tmp_path / "binder")
    shutil.copytree(COURSE, tmp_path / "notebooks")
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    subprocess.run("binder/postBuild", cwd=tmp_path, env=private_environment(tmp_path), check=True)
    with (
        serve(command=["binder/start", "jupyter-lab"], home=tmp_path, cwd=tmp_path) as server,
        open_page(chromium_browser, server, "lab") as page,
    ):
        assert Notebook(page).name == "notebooks/00-start-here.ipynb"
