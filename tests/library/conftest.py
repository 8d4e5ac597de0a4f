"""In the library's tests, any warning that a test does not expect is an error."""

from pathlib import Path

import pytest

pytest.register_assert_rewrite("library.support")


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.filterwarnings("error"), append=False)
