"""The website builds without warnings, and shows formulas and pictures without a network."""

import subprocess
import sys
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from course.files import ROOT, each_lecture
from playwright.sync_api import expect
from refresh_notebooks import pictures

pytestmark = pytest.mark.site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("build") / "site"
    command = [sys.executable, "-m", "sphinx", "-q", "-W", "-c", "docs", ".", folder]
    if subprocess.run(command, cwd=ROOT).returncode:
        pytest.fail("Sphinx failed; its warnings are in the first test's stderr", pytrace=False)
    return folder


def test_every_link_within_the_site_leads_to_a_file(site):
    pages = [site / "index.html", *site.glob("docs/**/*.html"), *site.glob("notebooks/**/*.html")]
    for page in pages:
        for tag in BeautifulSoup(page.read_bytes(), "html.parser").select("[href], [src]"):
            link = urlsplit(tag.get("href") or tag.get("src") or "")
            if link.path and not link.scheme:
                assert (page.parent / unquote(link.path)).is_file(), f"{page.name}: {link.path}"


@each_lecture
def test_a_lecture_shows_its_formulas_and_pictures_offline(lecture, site, chromium_browser):
    cells = nbformat.read(lecture, as_version=4).cells
    with chromium_browser.new_context(offline=True) as window:
        page = window.new_page()
        page.goto((site / f"notebooks/{lecture.stem}.html").as_uri())
        formulas = page.locator("article .math")
        expect(formulas.filter(has=page.locator("mjx-container"))).to_have_count(
            formulas.count(), timeout=60_000
        )
        assert page.locator("mjx-merror").all_text_contents() == []
        widths = page.locator(".cell_output img").evaluate_all(
            "all => all.map(i => i.naturalWidth)"
        )
        assert len(widths) == sum(len(pictures(cell)) for cell in cells)
        assert all(widths)
