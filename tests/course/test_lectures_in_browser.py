"""Every lecture, as ``bootlab lab`` serves it, reads before it is run and responds afterwards."""

import pytest
from browser_lab import open_notebook
from course.files import each_lecture
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


@each_lecture
def test_lecture(lecture, lab_server, chromium_browser):
    assert (lab_server.folder / lecture.name).is_file()
    with open_notebook(chromium_browser, lab_server, lecture.name) as notebook:
        outputs = [output for cell in notebook.cells() for output in cell.get("outputs", [])]
        saved_pictures = sum("image/png" in output.get("data", {}) for output in outputs)
        expect(notebook.panel.locator(".jp-RenderedImage img")).to_have_count(
            saved_pictures, timeout=60_000
        )
        assert notebook.errors() == []

        notebook.run_all()
        assert notebook.errors() == []

        explorers = notebook.explorers()
        moved = [explorer.move_control() for explorer in explorers]
        if lecture.name.startswith("00-") and not explorers:
            move_plain_slider(notebook)
        else:
            assert moved, "the lecture has no live explorer"
        if lecture.name.startswith("05-"):
            assert "slider" in moved
        assert notebook.errors() == []


def move_plain_slider(notebook):
    """Lecture 00 may check that widgets work with a slider and some text, and no picture."""
    output = notebook.panel.locator(".jp-OutputArea:has(.noUi-handle)").first
    expect(output).to_be_visible()
    before = output.text_content()
    output.locator(".noUi-handle").first.press("ArrowRight")
    expect(output).not_to_have_text(before, timeout=60_000)
