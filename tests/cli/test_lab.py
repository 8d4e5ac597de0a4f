"""``bootlab lab`` serves the student's own folder, with the right kernel and safe defaults."""

import dataclasses
import json
import sys
from urllib.error import HTTPError

import pytest
from browser_lab import Notebook, open_page, serve

from bootlab.cli import main
from bootlab.cli.lab import DEFAULT_FOLDER, split_arguments


@pytest.mark.parametrize(
    ("words", "folder", "options"),
    [
        ([], DEFAULT_FOLDER, []),
        (["my course"], "my course", []),
        (["--port", "8890"], DEFAULT_FOLDER, ["--port", "8890"]),
        (["--port=8890", "work"], "work", ["--port=8890"]),
        (["--no-browser", "work", "--port", "8890"], "work", ["--no-browser", "--port", "8890"]),
        (["work", "--", "--no-browser"], "work", ["--no-browser"]),
    ],
)
def test_the_folder_is_told_from_jupyters_options(words, folder, options):
    assert split_arguments(words, {"no-browser"}) == (folder, options)


def test_an_unquoted_space_is_explained(capsys):
    assert main(["lab", "my", "course"]) == 1
    assert "quotes" in capsys.readouterr().err


def test_without_jupyterlab_it_says_what_to_install(monkeypatch, tmp_path, capsys):
    monkeypatch.setitem(sys.modules, "jupyterlab", None)
    assert main(["lab", str(tmp_path / "course")]) == 1
    assert "pip install jupyterlab" in capsys.readouterr().err
    assert not (tmp_path / "course").exists()


def test_other_commands_refuse_unknown_options(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["notebooks", str(tmp_path), "--force"])
    assert "--force" in capsys.readouterr().err


def test_it_needs_a_token_and_runs_this_python_whatever_kernel_the_user_has(tmp_path, monkeypatch):
    other = tmp_path / "jupyter/kernels/python3/kernel.json"
    other.parent.mkdir(parents=True)
    other.write_text(json.dumps({"argv": ["other"], "display_name": "Other", "language": "python"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    with serve("cours d'été", cwd=tmp_path) as server:
        assert server.folder.samefile(tmp_path / "cours d'été")
        kernel = server.request("api/kernelspecs")["kernelspecs"]["python3"]
        assert kernel["spec"]["argv"][0] == sys.executable
        with pytest.raises(HTTPError, match="403"):
            dataclasses.replace(server, token="").request("api/contents")


def records_the_open_tab(response):
    return "api/workspaces" in response.url and "notebook:00-" in (response.request.post_data or "")


@pytest.mark.browser
def test_it_opens_on_lecture_00_and_tomorrow_on_the_same_work(chromium_browser, tmp_path):
    home, elsewhere = tmp_path / "José Núñez", tmp_path / "elsewhere"
    elsewhere.mkdir()
    with serve(home=home) as server, open_page(chromium_browser, server, "") as page:
        notebook = Notebook(page)
        assert notebook.name == "00-start-here.ipynb"
        page.evaluate("""jupyterapp.shell.currentWidget.content.model.cells.get(0)
            .sharedModel.setSource("My notes")""")
        notebook.command("docmanager:save")
        with page.expect_response(records_the_open_tab):
            notebook.command("application:toggle-left-area")  # any change of layout is recorded
        names = {path.name for path in server.folder.glob("*.ipynb")}

    with (
        serve(home=home, cwd=elsewhere) as server,
        open_page(chromium_browser, server, "") as page,
    ):
        assert Notebook(page).cells()[0]["source"] == "My notes"
        assert {path.name for path in server.folder.glob("*.ipynb")} == names
        assert f"Your course is in {home.resolve() / 'bootlab-course'}" in server.log.read_text(
            "utf-8"
        )
