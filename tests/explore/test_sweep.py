"""Every explorer, through the extremes of every control. Pick one with `-k name`."""

import re

import pytest
from explore.extremes import everything, one_at_a_time

from bootlab import explore

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(params=explore.__all__)
def open_explorer(request):
    opened = []

    def open_one(**start):
        opened.append(getattr(explore, request.param)(**start))
        check(opened[-1])
        return opened[-1]

    yield open_one
    for explorer in opened:
        explorer.close()


def check(explorer):
    if explorer.error is not None:
        explorer.error.add_note(f"at {explorer.values}, seed {explorer.seed}")
        raise explorer.error
    assert explorer.reading.strip(), explorer.values
    assert not re.search(r"\bnan\b|np\.float", repr(explorer), re.IGNORECASE), repr(explorer)


def test_each_control_changes_the_picture(open_explorer):
    """A control may matter under only one option of another, as m does under m out of n."""
    explorer = open_explorer()
    defaults, first = explorer.values, explorer.png
    changes = list(one_at_a_time(explorer))

    def picture(settings):
        for name, value in (defaults | settings).items():
            explorer.widgets[name].value = value  # as the browser does
        check(explorer)
        return explorer.png

    effective = {name for change in changes if picture(change) != first for name in change}
    for name in defaults.keys() - effective:
        assert any(
            picture(other) != picture(other | change)
            for change in changes
            if name in change
            for other in changes
            if name not in other
        ), f"{name} never changes the picture"
    assert picture({}) == first, "the picture depends on where the controls have been"


def test_corners(open_explorer):
    explorer = open_explorer()
    defaults = explorer.values
    for settings in everything(explorer):
        explorer.set(**defaults | settings)
        check(explorer)


def test_two_instances_share_nothing(open_explorer):
    one, other = open_explorer(), open_explorer()
    first = (one.png, one.reading)
    assert (other.png, other.reading) == first
    if one.button is not None:
        one.button.click()
        check(one)
        assert one.png != first[0], "the button does not change the picture"
    for change in list(one_at_a_time(one))[:1]:
        one.set(**change)
    other.set()
    assert (other.png, other.reading) == first
    assert open_explorer(**one.values, seed=one.seed).png == one.png
