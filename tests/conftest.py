"""Fixtures that any test may use."""

import os

import matplotlib
import pytest

matplotlib.use("Agg")  # not through the environment, which notebooks' kernels would inherit


@pytest.fixture(scope="module")
def chromium_browser():
    """A browser. Without one the test is skipped, except in CI, where it fails."""
    from browser_lab import NoBrowser, chromium

    try:
        with chromium() as browser:
            yield browser
    except NoBrowser as error:
        if os.environ.get("CI", "").lower() == "true":
            raise
        pytest.skip(str(error))


@pytest.fixture(scope="module")
def lab_server():
    """``bootlab lab``, serving a new copy of the course."""
    from browser_lab import serve

    with serve() as server:
        yield server
