"""What lecture 00 says in its prose is true."""

import nbformat
import numpy as np
import pytest
from course.files import COURSE, LECTURES

import bootlab as bl

HOURS = bl.datasets.load("aircondit")["hours"].to_numpy()


def test_the_opening_figures():
    assert (len(HOURS), round(HOURS.mean())) == (12, 108)
    ideal = HOURS.std() / np.sqrt(12)
    assert 35 < ideal < 40
    se, error = bl.bootstrap(HOURS, np.mean, rng=0).summary().loc["se"]
    assert se == pytest.approx(ideal, abs=4 * error)


def test_the_map_links_to_every_lecture():
    cells = nbformat.read(COURSE / "00-start-here.ipynb", as_version=4).cells
    (the_map,) = [cell.source for cell in cells if "## The map" in cell.source]
    assert [path.name for path in LECTURES if f"]({path.name})" not in the_map] == []
    assert the_map.count(".ipynb)") >= 13
