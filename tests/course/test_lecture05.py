"""What lecture 05 and its explorers say is true, whatever the seed."""

import re
import warnings

import numpy as np
import pytest
from scipy import stats

import bootlab as bl
from bootlab import explore
from bootlab.explore.failure import _pareto, basic_coverage

PARETO = stats.pareto(1.5)


def test_the_atom():
    assert [round(1 - (1 - 1 / n) ** n, 3) for n in (50, 10**6)] == [0.636, 0.632]
    y = np.random.default_rng(0).uniform(size=50)
    with pytest.warns(bl.BootstrapWarning, match="Atom at an end"):
        r = bl.bootstrap(y, np.max, rng=0)
    assert np.mean(r.errors == 0) == pytest.approx(0.636, abs=4 * 0.005)
    with pytest.raises(bl.Refusal):
        r.interval()


def test_the_plain_basic_interval_covers_seven_eighths_from_nine_rows_upwards():
    assert {basic_coverage("plain", n, n) for n in [*range(9, 200), 10**5]} == {7 / 8}
    assert basic_coverage("plain", 8, 8) != 7 / 8


@pytest.mark.parametrize(
    ("name", "m", "scheme", "stated"),
    [
        ("plain", 50, bl.IID(), 0.875),
        ("m out of n", 7, bl.MOutOfN(7, rate=1), 0.927),
        ("subsampling", 7, bl.MOutOfN(7, rate=1, replace=False), 0.943),
    ],
)
def test_exact_coverage_agrees_with_simulation(name, m, scheme, stated):
    assert round(basic_coverage(name, 50, m), 3) == stated
    study = {"truth": 1, "n": 50, "methods": ["basic", "percentile"], "n_datasets": 5000}
    table = bl.coverage(stats.uniform(), np.max, scheme=scheme, rng=0, **study)
    assert table["coverage"]["basic"] == pytest.approx(stated, abs=4 * table["mc_se"]["basic"])
    assert table["coverage"]["percentile"] == 0


def test_the_parametric_repair():
    rng = np.random.default_rng(0)
    stretch = 2 - np.array([0.975, 0.025]) ** (1 / 50)
    assert round(stretch[1], 2) == 1.07
    low, high = np.outer(stretch, rng.uniform(size=(50_000, 50)).max(axis=1))
    assert round(basic_coverage("parametric", 50, 50), 3) == 0.943
    assert np.mean((low <= 1) & (high >= 1)) == pytest.approx(0.943, abs=4 * 0.001)
    y = rng.uniform(size=50)
    r = bl.bootstrap(y, np.max, scheme=bl.Parametric(stats.uniform, floc=0), rng=0)
    assert tuple(r.interval("basic")) == pytest.approx(y.max() * stretch, abs=4 * 0.0012)


@pytest.mark.parametrize("scheme", ["m out of n", "subsampling"])
def test_the_choice_of_m(scheme):
    assert round(50**0.3) == 3
    assert basic_coverage(scheme, 50, 3) < basic_coverage(scheme, 50, 7) - 0.02
    assert basic_coverage(scheme, 1000, 32) > 0.95
    explorer = explore.uniform_max(n=1000, scheme=scheme, power=0.9)
    assert int(re.match(r"\d+", explorer.reading)[0]) > 33
    explorer.close()


def test_only_a_repair_closes_on_the_true_cdf():
    def gap(n, scheme):
        gaps = []
        for seed in range(15):
            explorer.set(n=n, scheme=scheme, seed=seed)
            truth, bootstrap, _ = explorer.frame.panels[0].marks
            shown = np.isfinite(bootstrap.x)
            true_cdf = 1 - (1 - bootstrap.x[shown].clip(0, n) / n) ** n
            gaps.append(np.abs(bootstrap.y[shown] - true_cdf).max())
            assert truth.pen.label == "truth"
        return np.mean(gaps)

    explorer = explore.uniform_max()
    assert gap(1000, "plain") > 0.6
    assert gap(1000, "m out of n") < 0.7 * gap(30, "m out of n")
    explorer.close()


def test_the_repair_fails_for_the_law_schools():
    scores = bl.datasets.load("law82")["lsat"].to_numpy()
    table = bl.coverage(
        lambda rng, n: rng.choice(scores, n, replace=False),
        np.max,
        truth=scores.max(),
        n=15,
        scheme=bl.MOutOfN(4, rate=1),
        n_datasets=3000,
        rng=0,
    )
    assert table["coverage"].iloc[0] == pytest.approx(1 / 3, abs=0.02 + 4 * table["mc_se"].iloc[0])


def test_coverage_of_a_mean_with_infinite_variance():
    assert (PARETO.mean(), PARETO.var()) == (3, np.inf)
    study = {"truth": 3, "n": 1000, "n_datasets": 1500, "n_resamples": 399, "rng": 0}
    plain = bl.coverage(PARETO, np.mean, methods=["percentile", "studentized"], **study)
    small = bl.coverage(PARETO, np.mean, methods="studentized", scheme=bl.MOutOfN(32), **study)
    percentile, studentized, repaired = plain.iloc[0], plain.iloc[1], small.iloc[0]
    assert percentile["coverage"] == pytest.approx(0.77, abs=4 * percentile["mc_se"])
    assert percentile["miss_low"] < 0.01
    assert percentile["coverage"] + 0.03 < studentized["coverage"] < 0.9
    assert repaired["coverage"] == pytest.approx(0.945, abs=4 * repaired["mc_se"])
    assert repaired["median_width"] > studentized["median_width"]


def test_heavy_tails_give_no_warning():
    with warnings.catch_warnings(action="error"):
        for seed in range(10):
            bl.bootstrap(PARETO.rvs(1000, random_state=seed), np.mean, n_resamples=999, rng=seed)


def test_the_explorer_draws_pareto_values():
    values = _pareto(np.random.default_rng(0), 20_000, 1.5)
    assert stats.kstest(values, PARETO.cdf).pvalue > 0.001


def test_more_data_cure_only_the_light_tail():
    def typical(index):
        readings = []
        for seed in range(9):
            explorer.set(index=index, seed=seed)
            found = re.search(r"([\d.]+) to ([\d.]+) times.* (\d+)% of", explorer.reading)
            readings.append([float(number) for number in found.groups()])
        narrowest, widest, share = np.median(readings, axis=0)
        return widest - narrowest, share

    explorer = explore.heavy_tails(n=1000)
    (heavy, heavy_share), (light, light_share) = map(typical, (1.5, 10))
    assert light <= 0.35 < heavy
    assert light_share < 20 < 50 < heavy_share
    explorer.close()


def test_the_largest_values_share_of_the_sum_of_squares():
    def share(y):
        return (y.max(axis=-1) - y.mean(axis=-1)) ** 2 / (y.shape[-1] * y.var(axis=-1))

    rng = np.random.default_rng(0)
    assert round(share(bl.datasets.load("engel")["income"].to_numpy()), 2) == 0.25
    assert round(np.mean(share(rng.normal(size=(2000, 235)))), 2) == 0.03
    assert round(np.median(share(rng.pareto(2.5, (1000, 1000)))), 1) == 0.2
