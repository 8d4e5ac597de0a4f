"""A pytest plugin that starts nbval's kernels as tools/refresh_notebooks.py starts its own.

It is not in conftest.py, which pytest leaves unread when it is given only a notebook.
"""

from pathlib import Path

import pytest

STARTUP = Path(__file__).resolve().parents[1] / "tools/no_progress_bar.py"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    with pytest.MonkeyPatch.context() as patch:
        if item.path.suffix == ".ipynb":
            patch.setenv("PYTHONSTARTUP", str(STARTUP))
        return (yield)
