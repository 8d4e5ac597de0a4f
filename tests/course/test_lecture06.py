"""What lecture 06 and its explorer say is true, whatever the seed."""

import itertools
import re

import numpy as np
import pytest

import bootlab as bl
from bootlab import explore

HORMONE, ENGEL = bl.datasets.load("hormone"), bl.datasets.load("engel")
INCOME, FOOD = ENGEL["income"].to_numpy(), ENGEL["foodexp"].to_numpy()


def weights(s):
    centred = s - s.mean(axis=-1, keepdims=True)
    return centred / np.sum(centred**2, axis=-1, keepdims=True)


def residuals(s, y):
    return y - np.polyval(np.polyfit(s, y, 1), s)


def slope_se(data, scheme, count=9999):
    return bl.bootstrap(data, bl.stats.ols, scheme=scheme, n_resamples=count, rng=0).se[1]


def test_the_closed_forms_and_the_factor_of_three():
    w, e = weights(INCOME), residuals(INCOME, FOOD)
    pooled, sandwich = np.sqrt(np.mean(e**2) * np.sum(w**2)), np.sqrt(np.sum(w**2 * e**2))
    assert slope_se((INCOME, FOOD), bl.Residual()) == pytest.approx(pooled, rel=0.04)
    assert slope_se((INCOME, FOOD), bl.Wild()) == pytest.approx(sandwich, rel=0.04)
    assert min(sandwich, slope_se((INCOME, FOOD), bl.Paired())) > 3 * pooled
    assert (FOOD - e).min() + e.min() < 0  # A residual resample can spend less than nothing.
    assert round(1 - np.sqrt(25 / 27), 2) == 0.04


def test_the_richest_household_has_a_leverage_of_a_quarter():
    leverage = 1 / 235 + weights(INCOME) * (INCOME - INCOME.mean())
    assert leverage[INCOME.argmax()] == pytest.approx(0.25, abs=0.01)


@pytest.mark.parametrize("n", [20, 2000])
def test_uncentred_residuals_shift_a_line_through_the_origin_at_any_n(n):
    s = np.linspace(0, 1, n)
    mean_residual = (1 - s * s.sum() / (s @ s)) / n  # As weights on the noise.
    shift = np.linalg.norm(mean_residual) * s.sum() / np.sqrt(s @ s)
    assert round(shift, 1) == 0.4


def test_percentile_coverage_in_the_world_of_households():
    def by_household(rows, row_weights):
        """Total the weight that each resample gives to each household's value."""
        totals = np.zeros(rows.shape)
        np.add.at(totals, (np.arange(len(rows))[:, None], rows), row_weights)
        return totals.T

    rng, w, shares = np.random.default_rng(0), weights(INCOME), []
    for _ in range(100):  # Each group of 200 data sets shares its rows and signs.
        rows, signs = rng.integers(235, size=(199, 235)), rng.choice([-1, 1], (199, 235))
        y = rng.normal(0, 0.1 * INCOME, (200, 235))  # The true line is taken away.
        slope = (y @ w)[:, None]
        e = y - y.mean(axis=1, keepdims=True) - slope * (INCOME - INCOME.mean())
        residual = slope + e @ by_household(rows, w)
        pairs = y @ by_household(rows, weights(INCOME[rows]))
        wild = slope + e @ (signs * w).T
        ordered = np.sort([residual, pairs, wild])
        shares.append(np.mean((ordered[..., 4] <= 0) & (ordered[..., -5] >= 0), axis=1))
    error = np.std(shares, axis=0) / np.sqrt(len(shares))
    assert (np.abs(np.mean(shares, axis=0) - [0.54, 0.93, 0.85]) < 0.005 + 3.5 * error).all()


@pytest.mark.parametrize(
    ("scheme", "stated"), [(bl.Residual(), 0.54), (bl.Paired(), 0.94), (bl.Wild(), 0.94)]
)
def test_studentizing_helps_only_a_sound_scheme(scheme, stated):
    table = bl.coverage(
        lambda rng, n: (INCOME, 100 + 0.5 * INCOME + rng.normal(0, 0.1 * INCOME)),
        bl.stats.ols,
        truth=0.5,
        component="slope",
        n=235,
        scheme=scheme,
        methods="studentized",
        n_datasets=300,
        n_resamples=199,
        rng=0,
    )
    error = np.sqrt(stated * (1 - stated) / 300)
    assert table["coverage"].iloc[0] == pytest.approx(stated, abs=3.5 * error)


@pytest.fixture(scope="module")
def ratios():
    """Give the explorer's ratios of bootstrap to true standard error, over several samples."""
    explorer = explore.regression_schemes()

    def read(samples=8, **settings):
        found = []
        for seed in range(samples):
            explorer.set(seed=seed, **{"n": 300, **settings})
            found.append(float(re.search(r"([\d.]+) times", explorer.reading)[1]))
        return np.array(found)

    yield read
    explorer.close()


@pytest.mark.parametrize(
    ("noise", "stated"),
    [
        ("even", [1, 1, 1, 1]),
        ("loud at the ends", [0.75, 1, 1, 1]),
        ("loud in the middle", [1.8, 1, 1, 1]),
        ("shared in groups", [0.5, 0.5, 0.5, 1]),
    ],
)
def test_each_scheme_under_each_noise(ratios, noise, stated):
    for scheme, ratio in zip(["residual", "pairs", "wild", "cluster"], stated, strict=True):
        noise_of_one = 0.16 if scheme == "cluster" else 0.09  # 60 clusters, or 300 rows.
        found = ratios(noise=noise, scheme=scheme).mean()
        assert found == pytest.approx(ratio, rel=3.5 * noise_of_one / np.sqrt(8))


def test_the_residual_scheme_is_steadier_under_even_noise():
    s, rng = np.linspace(0, 1, 100), np.random.default_rng(0)
    e, w = np.array([residuals(s, y) for y in rng.normal(size=(1000, 100))]), weights(s)
    assert np.std(e**2 @ w**2) > 1.2 * np.std(np.mean(e**2, axis=1) * np.sum(w**2))


def test_the_design_effect():
    lots, rng = np.repeat(np.arange(100), 9), np.random.default_rng(0)
    hours = 4.0 * (lots + 1)
    noise = rng.normal(size=(4000, 100))[:, lots] + rng.normal(size=(4000, 900))
    truth = np.sqrt(5 * 2 * np.sum(weights(hours) ** 2))
    assert np.std(noise @ weights(hours)) == pytest.approx(truth, rel=4 / np.sqrt(8000))
    for scheme, share in [(bl.Cluster(lots), 1), (bl.Paired(), 5**-0.5)]:
        found = np.mean([slope_se((hours, y), scheme, 499) for y in noise[:16]])
        assert found == pytest.approx(share * truth, rel=4 * 0.1 / np.sqrt(16))


def test_the_lots_of_the_hormone_data():
    s, y, lot = (HORMONE[name].to_numpy() for name in ("hours", "amount", "lot"))
    e = residuals(s, y)
    assert e[lot == "A"].max() < 0.1
    assert all(np.mean(e[lot == other] > 0) > 0.5 for other in "BC")
    assert len(list(itertools.combinations_with_replacement("ABC", 3))) == 10
    design = np.column_stack([s, lot == "B", lot == "C"])
    fit = np.linalg.lstsq(np.column_stack([np.ones(27), design]), y)[0]
    assert fit[2:].round(1).tolist() == [4.0, 3.5]
    assert slope_se((design, y), bl.Residual()) < 0.85 * slope_se((s, y), bl.Residual())
