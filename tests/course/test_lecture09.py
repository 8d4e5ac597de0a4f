"""What lecture 09 says about the well and about the paper is true beyond the seed shown."""

import io
import re

import nbformat
import numpy as np
import pandas as pd
import pytest
from course.files import COURSE

import bootlab as bl
from bootlab import explore
from bootlab.schemes.dependence import ideal_se, variance_of_sum

WELL = bl.datasets.load("well_log")
Y = WELL.loc[WELL["depth_ft"].between(7400, 7690), "gamma_ray_api"].to_numpy()
ZONE_A = WELL.loc[WELL["zone"] == "A", "gamma_ray_api"].to_numpy()


def from_lecture(start, name):
    """Run the lecture's cell that begins with `start`, and return what it calls `name`."""
    cells = nbformat.read(COURSE / "09-well-log.ipynb", as_version=4).cells
    (source,) = [cell.source for cell in cells if cell.source.startswith(start)]
    names = {"io": io, "np": np, "pd": pd}
    exec(source, names)
    return names[name]


def ideal(y, *lengths):
    return ideal_se(y, np.array(lengths), "stationary")


def width(interval):
    return interval.high - interval.low


@pytest.fixture(scope="module")
def paper():
    return from_lecture("printed =", "paper")


def test_the_steady_stretch():
    assert (len(Y), round(Y.mean(), 1)) == (581, 86.5)
    assert WELL.loc[WELL["zone"] == "B", "depth_ft"].max() == 7690
    rho = np.array([bl.stats.autocorrelation(k)(Y) for k in range(1, 31)])
    assert np.abs(rho[4:]).max() < 0.1
    assert (round(rho[0], 2), round(0.91**5, 2)) == (0.91, 0.62)
    assert round(np.sqrt(1.91 / 0.09), 1) == 4.6
    assert round(bl.block_length(Y, "stationary")) == 10


def test_the_algorithm_by_hand_is_unbiased_and_has_the_ideal_standard_error():
    draw = from_lecture("def truncated_geometric", "truncated_geometric")
    rng, limit = np.random.default_rng(0), ideal(Y, 4)[0]
    means = np.array([draw(Y, 1 / 4, len(Y), rng).mean() for _ in range(1500)])
    assert means.mean() == pytest.approx(Y.mean(), abs=4 * limit / np.sqrt(1500))
    assert means.std() == pytest.approx(limit, rel=4 / np.sqrt(3000))


def test_the_standard_error_against_b():
    one, four, ten = ideal(Y, 1, 4, 10)
    assert (round(one, 2), round(ten, 1)) == (0.62, 1.3)
    assert one < ten / 2
    assert 1.8 < four / one < 2
    assert round(1 - four / ten, 1) == 0.1
    assert ideal(Y, *range(6, 41)) == pytest.approx(ten, rel=0.1)
    assert ideal(Y, 100)[0] < 0.85 * ten


@pytest.mark.parametrize("seed", range(3))
def test_the_report(seed):
    r = bl.bootstrap(Y, np.mean, scheme=bl.TruncatedGeometric(), rng=seed)
    interval = r.interval()
    assert (interval.method, interval.details) == ("studentized", "symmetric")
    assert (round(r.se, 1), round(interval.low), round(interval.high)) == (1.3, 83, 90)


@pytest.mark.parametrize(("b", "rho", "s"), [(1, 0.91, 2.85), (4, 0.3, 1.5), (10.2, 0.15, 1.5)])
def test_the_librarys_s_treats_the_totals_of_runs_as_an_ar1(b, rho, s):
    n, d = len(Y), Y - Y.mean()
    runs = round(n / b)
    totals = np.add.reduceat(d, np.arange(runs) * n // runs)
    found = totals[1:] @ totals[:-1] / (totals @ totals)
    by_hand = np.sqrt(totals @ totals * (1 + found) / (1 - found)) / n
    assert (round(found, 2), by_hand) == (rho, pytest.approx(s, abs=0.05))
    assert np.sqrt(variance_of_sum(d, b)) / n == pytest.approx(by_hand, rel=0.01)


def test_b_read_as_the_cap():
    short, long = (bl.TruncatedGeometric(0.1, max_length=b) for b in (4, 100))
    assert round(np.arange(1, 5) @ short.length_probabilities(581), 1) == 2.4
    assert bl.bootstrap(Y, np.mean, scheme=short, rng=0).se < 0.9 * ideal(Y, 4)[0]
    assert bl.bootstrap(Y, np.mean, scheme=long, rng=0).se == pytest.approx(1.32, rel=0.03)


def test_the_monte_carlo_error_of_a_standard_error():
    r = bl.bootstrap(Y, np.mean, scheme=bl.TruncatedGeometric(1 / 4), n_resamples=50_000, rng=0)
    runs = r.replicates.reshape(-1, 50).std(axis=1, ddof=1)
    assert runs.std() / r.se == pytest.approx(1 / np.sqrt(2 * 49), rel=4 / np.sqrt(2000))


@pytest.mark.parametrize("p", [1, 1 / 4, "auto"])
def test_the_bootstrap_t_depends_on_its_standard_error(p):
    run = {"scheme": bl.TruncatedGeometric(p), "n_resamples": 1999, "rng": 0}
    r = bl.bootstrap(Y, np.mean, **run)
    naive = bl.bootstrap(Y, np.mean, se=lambda y: y.std(ddof=1) / np.sqrt(len(y)), **run)
    standard = width(r.interval("normal"))
    assert width(naive.interval("studentized")) == pytest.approx(standard, rel=0.15)
    low, high = {1: (4.2, 5), 1 / 4: (1.2, 1.45), "auto": (1.15, 1.35)}[p]
    assert low < width(r.interval("studentized")) / standard < high


@pytest.mark.parametrize(("p", "standard"), [(1, 0.6), (1 / 4, 0.87), ("auto", 0.9)])
def test_coverage_in_the_twin(p, standard):
    twin = bl.bootstrap(Y, np.mean, scheme=bl.Autoregressive("aic"), rng=0)
    fresh = iter(bl.resamples(Y, 260, scheme=twin.scheme, rng=1))
    table = bl.coverage(
        lambda rng, n: next(fresh),
        np.mean,
        truth=twin.centre,
        n=len(Y),
        scheme=bl.TruncatedGeometric(p),
        methods=["normal", "studentized"],
        n_datasets=250,
        n_resamples=199,
        rng=2,
        progress=False,
    )
    normal, studentized = table.loc["normal"], table.loc["studentized"]
    assert normal["coverage"] == pytest.approx(standard, abs=3 * normal["mc_se"])
    excess = studentized["median_width"] / (2 * 1.96 * twin.se)
    if p == 1:
        assert studentized["coverage"] > 0.98
        assert 1.75 < excess < 2.05
    else:
        assert studentized["coverage"] == pytest.approx(0.95, abs=3 * np.sqrt(0.95 * 0.05 / 250))
        assert 0.95 < excess < 1.2


def test_zone_a_has_no_plateau():
    assert (np.diff(ideal(ZONE_A, 1, 2, 4, 8, 16, 32, 64)) > 0.5).all()
    assert np.ptp([part.mean() for part in np.array_split(ZONE_A, 4)]) > 50
    assert np.ptp([part.mean() for part in np.array_split(Y, 4)]) < 5


def test_what_to_notice_in_well_window():
    def figures(**settings):
        explorer.set(**settings)
        found = re.search(r"error is ([\d.]+),.* length is (\d+)", explorer.reading)
        return float(found[1]), int(found[2])

    explorer = explore.well_window()
    (steady, short), (changing, long) = figures(), figures(top=7000)
    assert steady == pytest.approx(ideal(Y, 4)[0], rel=4 / np.sqrt(2000))
    assert changing > 2 * steady
    assert long > 3 * short
    explorer.close()


def test_the_curve_in_well_window_is_the_truncated_schemes_at_its_longest_blocks():
    y = ZONE_A[:201]
    r = bl.bootstrap(y, np.mean, scheme=bl.TruncatedGeometric(1 / 50), n_resamples=50_000, rng=0)
    assert r.se == pytest.approx(ideal(y, 50)[0], rel=0.02)


def test_the_papers_table_1(paper):
    assert (paper["mean"] - paper["bias"]).round(4).mode().tolist() == [55.2901]
    row = paper.loc[500]
    assert row["mean"].tolist() == pytest.approx((55.2901 + row["bias"]).tolist(), abs=2e-4)
    assert row["cv"].tolist() == pytest.approx((row["se"] / row["mean"]).tolist(), abs=2e-4)
    assert row["ratio"].tolist() == pytest.approx((row["bias"] / row["se"]).tolist(), abs=2e-4)
    assert row["rmse"].tolist() == pytest.approx(
        np.hypot(row["se"], row["bias"]).tolist(), abs=2e-4
    )
    assert round((paper["mean"][50, 3] - 55.2901) / paper["se"][50, 3], 4) == 0.0934
    assert paper["rmse"][100].tolist() == paper["rmse"][250].tolist()


def test_the_papers_standard_errors_move_too_much(paper):
    def jump(before, after):
        return (after - before) / np.hypot(before / np.sqrt(998), after / np.sqrt(1998))

    se = paper["se"]
    assert round(se[1000, 1] / se[50, 1], 2) == 1.75
    assert (jump(se[500], se[1000]) * [1, 1, -1, -1] > 3).all()
    assert jump(se[500, 4], 0.6941) < -5
    assert se[50].is_monotonic_increasing
    assert se[1000].is_monotonic_decreasing


def test_the_papers_table_2_is_made_of_standard_intervals(paper):
    table = from_lecture("table2 =", "table2")

    def standard(mean, se):
        return mean + se * np.outer([1.645, 1.96], [-1, 1])

    swapped = table[2, "standard"][1], table[2, "bootstrap-t"][0]
    table[2, "bootstrap-t"][0], table[2, "standard"][1] = swapped
    unmatched = []
    for (b, method), cells in table.items():
        row = paper.loc[500 if method == "standard" else 1000, b]
        expected = standard(row["mean"], 0.6941 if row["se"] == 0.6641 else row["se"])
        unmatched += [(b, limit) for limit in np.array(cells)[abs(cells - expected) > 2e-4]]
    assert unmatched == [(2, table[1, "standard"][1][1]), (4, 53.8457), (4, 57.5601)]
    assert round(paper["bias"][1000, 4] / 0.6941, 4) == paper["ratio"][1000, 4]
