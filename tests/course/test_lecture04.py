"""What lecture 04 and its explorers say is true, whatever the seed."""

import re

import numpy as np
import pytest
from scipy import stats

import bootlab as bl
from bootlab import explore
from bootlab.explore.intervals import _POPULATIONS

QUICK = ["normal", "basic", "percentile"]
METHODS = [*QUICK, "bca", "studentized"]
HOURS = bl.datasets.load("aircondit")["hours"].to_numpy()


def study(population, n, datasets=4000, methods=METHODS, truth=1):
    sizes = {"n": n, "n_datasets": datasets, "n_resamples": 399}
    return bl.coverage(population, np.mean, truth=truth, methods=methods, rng=n, **sizes)


def near(row, share, rounding=0.005):
    return abs(row["coverage"] - share) < rounding + 3.5 * row["mc_se"]


def test_the_air_conditioning_intervals():
    assert HOURS.tolist() == [3, 5, 7, 18, 43, 85, 91, 98, 100, 130, 230, 487]
    assert round(HOURS.mean()) == 108
    r = bl.bootstrap(HOURS, np.mean, n_resamples=99_999, rng=0)
    assert r.interval("studentized").high - r.interval("basic").high > 100
    assert r.interval().method == "studentized"
    assert [round(limit, -1) for limit in r.interval()] == [50, 290]
    assert 0.002 < 1 - r.cdf(r.interval("bca").high) < 0.007
    assert r.interval("bca").low > r.interval("percentile").low
    median = bl.bootstrap(HOURS, np.median, rng=0).interval()
    assert median.method in ("bca", "percentile")
    assert "expanded" in median.details


def test_the_rules_of_the_default_interval():
    def chosen(data, statistic, **options):
        interval = bl.bootstrap(data, statistic, n_resamples=999, rng=0, **options).interval()
        return f"{interval.method} {interval.details}".strip()

    def own(y):
        return y.std() / y.mean()

    y = np.random.default_rng(0).gamma(4, size=5001)
    with pytest.warns(bl.BootstrapWarning), pytest.raises(bl.Refusal):
        chosen(y[:50], np.max)
    assert chosen(HOURS < 50, np.mean) == "bca"
    assert chosen(y[:500], np.mean) == chosen(y[:50], own) == "studentized"
    assert chosen(y, np.mean) == chosen(y[:51], own) == "bca expanded"
    assert chosen(y[:200], np.mean, scheme=bl.MovingBlock(5)) == "studentized symmetric"
    law = bl.bootstrap(bl.datasets.load("law"), bl.stats.correlation, rng=0)
    assert tuple(law.interval()) == tuple(law.interval("studentized", transform="fisher"))
    slope = bl.bootstrap((y[:30], y[30:60]), bl.stats.ols, scheme=bl.Paired(), rng=0)
    assert "symmetric" in slope.component("slope").interval().details


def test_the_limits_are_the_250th_replicate_from_each_end():
    limits = np.quantile(np.arange(1, 10_000), [0.025, 0.975], method="weibull")
    assert limits == pytest.approx([250, 10_000 - 250])


def test_bca_is_exact_in_the_model_that_it_is_derived_from():
    a, z0, phi, p = 0.1, 0.2, 1.5, 0.975
    estimate = phi + (1 + a * phi) * (-stats.norm.ppf(p) - z0)  # The luck that is just covered.
    u = z0 + stats.norm.ppf(p)
    replicates = stats.norm(estimate - z0 * (1 + a * estimate), 1 + a * estimate)
    assert replicates.cdf(estimate) == pytest.approx(stats.norm.cdf(z0))
    assert replicates.ppf(stats.norm.cdf(z0 + u / (1 - a * u))) == pytest.approx(phi)


def test_the_trial_on_twelve_exponential_values():
    table = study(stats.expon(), 12, 12_000)
    samples = np.random.default_rng(0).exponential(size=(100_000, 12))
    student = np.mean(stats.ttest_1samp(samples, 1, axis=1).pvalue > 0.05)
    assert student == pytest.approx(0.905, abs=0.01)
    assert near(table.loc["percentile"], 0.88)
    assert near(table.loc["studentized"], 0.945)
    assert table["coverage"].idxmin() == "basic"
    assert table["median_width"].idxmax() == "studentized"
    assert (table["coverage"][QUICK] < student).all()
    assert table["coverage"]["bca"] < 0.92
    assert (table["miss_low"][QUICK] < 0.025).all()
    imbalance = table["miss_high"] - table["miss_low"]
    assert imbalance["bca"] < imbalance[QUICK].min()


def test_t_is_skewed_left_and_easier_to_imitate_than_the_error():
    def error_and_t(rows, centre):
        error = rows.mean(axis=1) - centre
        return error, error / (rows.std(axis=1, ddof=1) / np.sqrt(12))

    rng = np.random.default_rng(1)
    real = error_and_t(rng.exponential(size=(20_000, 12)), 1)
    assert stats.skew(real[1]) < -1 < 0 < stats.skew(real[0])
    levels, gaps = np.linspace(0.02, 0.98, 49), []
    for y in rng.exponential(size=(100, 12)):
        imitation = error_and_t(rng.choice(y, (999, 12)), y.mean())
        gaps.append(
            [
                np.abs(np.mean(mine[:, None] <= np.quantile(true, levels), axis=0) - levels).max()
                for mine, true in zip(imitation, real, strict=True)
            ]
        )
    error_gap, t_gap = np.mean(gaps, axis=0)
    assert t_gap < 0.8 * error_gap


def test_gaussian_data_do_not_save_the_unstudentized_methods():
    assert near(study(stats.norm(1), 10, methods="percentile").iloc[0], 0.90)
    table = study(stats.norm(1), 5)
    exact = 2 * stats.t.cdf(1.96 * np.sqrt(4 / 5), 4) - 1
    assert round(exact, 3) == 0.846
    assert near(table.loc["normal"], exact, 0)
    assert np.ptp(table["coverage"].drop("studentized")) < 0.025
    assert near(table.loc["studentized"], 0.95)
    expanded = {"expanded": {"method": "normal", "expand": True}}
    assert near(study(stats.norm(1), 5, methods=expanded).iloc[0], 0.95, 0)


def test_forty_lognormal_values_are_not_a_large_sample():
    table = study(_POPULATIONS["lognormal (skew 4)"], 40, methods=QUICK)
    assert all(near(row, 0.90, 0.01) for _, row in table.iterrows())


def test_what_the_sample_has_not_seen():
    assert round((1 - np.exp(-1)) ** 5, 2) == 0.10
    assert round(0.98**12, 2) == 0.78

    def rare_spells(rng, n):
        return rng.exponential(100, n) + 5000 * (rng.random(n) < 0.02)

    assert study(rare_spells, 12, 1000, truth=100 + 0.02 * 5000)["coverage"].max() < 0.65


@pytest.mark.parametrize("name", _POPULATIONS)
def test_the_explorers_populations_are_as_labelled(name):
    skew = int(re.search(r"skew (\d)", name)[1])
    assert _POPULATIONS[name].stats("mvs") == pytest.approx((1, 1, skew))


def test_the_hundred_intervals_that_miss_are_low_and_confident():
    explorer, counts, missed, covered = explore.hundred_intervals(), [], [], []
    for seed in range(20):
        explorer.set(seed=seed)
        counts.append([int(number) for number in re.findall(r"\d+", explorer.reading)])
        dots = {mark.pen.label: mark for mark in explorer.frame.panels[1].marks}
        assert len(dots["covers"].x) == counts[-1][0]
        covered += dots["covers"].y.tolist()
        missed += dots["misses"].y.tolist()
    covers, _, _, above, below = np.transpose(counts)
    assert (covers + above + below == 100).all()
    assert above.sum() > 3 * below.sum()
    assert np.median(missed) < 0.75 * np.median(covered)
    explorer.close()


def test_the_methods_explorer_reads_out_the_true_coverage():
    explorer = explore.interval_methods(n=5, population="Gaussian (skew 0)")
    shares = dict(re.findall(r"(\w+) (\d+)%", explorer.reading))
    assert int(shares["normal"]) == pytest.approx(84.6, abs=4.5)
    assert int(shares["studentized"]) == pytest.approx(95, abs=3)
    explorer.close()
