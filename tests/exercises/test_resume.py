"""A student leaves one server with a half-done notebook, and carries on at another."""

import pytest
from browser_lab import Notebook, open_notebook, open_page, serve

from bootlab import exercises

pytestmark = pytest.mark.browser


def type_answer(notebook, exercise, code):
    place = [cell["id"] for cell in notebook.cells()].index(f"ex-{exercise}-answer")
    editor = notebook.panel.locator(".jp-Cell").nth(place).locator(".cm-content")
    editor.click()
    editor.press("ControlOrMeta+a")
    notebook.page.keyboard.insert_text(code)


def standing(notebook):
    notebook.run_all()
    assert notebook.errors() == []
    cell = next(cell for cell in notebook.cells() if cell["id"] == "progress")
    return "".join(cell["outputs"][0]["data"]["text/plain"])


def test_a_downloaded_notebook_carries_on_at_a_new_server(chromium_browser, tmp_path):
    kept = tmp_path / "my work (1).ipynb"
    with (
        serve() as server,
        open_notebook(chromium_browser, server, "exercises/02-the-bootstrap.ipynb") as notebook,
    ):
        type_answer(notebook, "2-1", exercises.get("2.1").solution_code)
        type_answer(notebook, "2-4", "chance_of_two = 0.4")
        before = standing(notebook)
        notebook.command("docmanager:save")
        with notebook.page.expect_download() as download:
            notebook.command("docmanager:download")
        download.value.save_as(kept)
    assert before.startswith("1 of 8 right") and "without a computer: wrong" in before

    with serve() as server, open_page(chromium_browser, server, "lab") as page:
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        with page.expect_file_chooser() as chooser:
            page.get_by_title("Upload Files").first.click()
        chooser.value.set_files(kept)
        page.locator(".jp-DirListing-item", has_text=kept.name).dblclick()
        notebook = Notebook(page)
        assert standing(notebook) == before
        type_answer(notebook, "2-4", "chance_of_two = 992 / 3125")
        assert standing(notebook).startswith("2 of 8 right")
