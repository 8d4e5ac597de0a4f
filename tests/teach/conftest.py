import pytest
from teach.made_up import bootlab


@pytest.fixture
def essay(tmp_path):
    """A course whose one assignment is a written question, so that grading starts no kernel."""
    assert bootlab("assign", tmp_path / "course", "essay=1.8") == 0
    return tmp_path / "course"
