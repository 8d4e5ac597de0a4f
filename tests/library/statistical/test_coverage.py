"""`coverage` against closed forms, and the intervals against their nominal level."""

import numpy as np
import pytest
import scipy.stats
from library.support import (
    NAMED,
    ONE_SAMPLE,
    TWO_SAMPLE,
    ar_series,
    close,
    each,
    same_law,
    share_is,
    within,
)

import bootlab as bl

NORMAL, UNIFORM = scipy.stats.norm(), scipy.stats.uniform()
SHARES = ["coverage", "miss_low", "miss_high", "refused"]


def t_interval(x, rng):
    half = scipy.special.stdtrit(len(x) - 1, 0.95) * x.std(ddof=1) / np.sqrt(len(x))
    return x.mean() - half, x.mean() + half


def test_students_interval_covers_exactly():
    table = bl.coverage(NORMAL, np.mean, truth=0, n=5, methods=[t_interval], n_datasets=4000, rng=0)
    row = table.loc["t_interval"]
    share_is(row[SHARES].to_numpy(), np.array([0.9, 0.05, 0.05, 0]), 4000)
    close(row.mc_se, np.sqrt(row.coverage * (1 - row.coverage) / 4000), rtol=1e-3)
    width = 2 * scipy.stats.t.ppf(0.95, 4) * np.sqrt(scipy.stats.chi2.median(4) / 4 / 5)
    within(row.median_width, width, 1.26 * 0.37 * width / np.sqrt(4000))


def test_the_normal_interval_is_a_t_interval_with_the_wrong_quantile():
    row = bl.coverage(NORMAL, np.mean, truth=0, n=5, methods="normal", n_datasets=5000, rng=0).iloc[
        0
    ]
    within(row.coverage, 2 * scipy.stats.t.cdf(1.96 * np.sqrt(4 / 5), 4) - 1, row.mc_se)


@pytest.mark.parametrize(("own", "count"), [(False, 4000), (True, 300)])
def test_intervals_for_a_uniform_maximum(own, count):
    """At n = 20 the 5% point of the resampled maximum is the third largest value.

    Basic then covers if the gap above the maximum is smaller than the two gaps below it. The
    three gaps are exchangeable, like independent exponentials, so that has chance 3/4.
    """
    assert (17 / 20) ** 20 < 0.08 < (18 / 20) ** 20
    table = bl.coverage(
        UNIFORM, ONE_SAMPLE["max"][own], truth=1, n=20, methods=["percentile", "basic", "auto"],
        level=0.84, n_datasets=count, n_resamples=499, rng=0,
    )  # fmt: skip
    assert table.loc["percentile", SHARES].tolist() == [0, 0, 1, 0]
    within(table.coverage["basic"], 0.75, table.mc_se["basic"])
    assert table.miss_low["basic"] == 0
    assert table.loc["auto", SHARES].tolist() == [0, 0, 0, 1]
    assert np.isnan(table.median_width["auto"])


def test_the_parametric_basic_interval_of_a_uniform_maximum():
    scheme = bl.Parametric(scipy.stats.uniform, floc=0)
    row = bl.coverage(
        UNIFORM, np.max, truth=1, n=10, scheme=scheme, methods="basic", n_datasets=500,
        n_resamples=399, rng=0,
    ).iloc[0]  # fmt: skip
    covers_above = (2 - np.array([0.025, 0.975]) ** 0.1) ** -10.0
    share_is(row.coverage, covers_above[1] - covers_above[0], 500)


def test_refusals_are_counted_as_misses():
    coin = scipy.stats.bernoulli(0.1)
    for statistic in (np.mean, np.std):
        row = bl.coverage(coin, statistic, truth=0.1, n=10, n_resamples=199, rng=0).iloc[0]
        share_is(row.refused, 0.9**10, 1000)
        close(row[SHARES].sum(), 1)
    table = bl.coverage(
        NORMAL, np.mean, truth=0, n=20, scheme=bl.CircularBlock(2), methods=["bca", "basic"],
        n_datasets=10, rng=0,
    )  # fmt: skip
    assert table.refused.tolist() == [1, 0]


def test_a_mistake_in_a_method_is_not_taken_for_a_refusal():
    with pytest.raises(ZeroDivisionError):
        bl.coverage(NORMAL, np.mean, truth=0, n=5, methods=[lambda x, rng: 1 / 0], rng=0)


def test_two_unnamed_methods_are_both_studied():
    methods = [lambda x, rng: (-1, 1), lambda x, rng: (1, 2)]
    table = bl.coverage(NORMAL, np.mean, truth=0, n=5, methods=methods, n_datasets=5, rng=0)
    assert table.coverage.tolist() == [1, 0]


def test_the_data_sets_depend_only_on_the_seed_the_population_and_the_sizes():
    def maxima(statistic, **options):  # A percentile interval ends at the sample's maximum.
        options |= {"truth": 1, "n": 10, "n_datasets": 60, "n_resamples": 99, "rng": 0}
        return bl.repeated_intervals(UNIFORM, statistic, methods="percentile", **options).high

    close(maxima(max), maxima(np.max))
    close(maxima(np.max, scheme=bl.CircularBlock(2)), maxima(np.max))


def pairs(rng, n):
    x = rng.exponential(size=n)
    return x, 1 + x + rng.normal(size=n)


@pytest.mark.parametrize(
    ("name", "scheme"),
    [*((name, bl.IID()) for name in ("mean", "var", "median", "quantile", "trimmed")),
     ("mean", bl.MOutOfN(8)), ("mean", bl.MOutOfN(8, replace=False)), ("ols", bl.Paired()),
     ("correlation", bl.Paired()), ("ratio", bl.Paired()), ("difference", bl.Independent())],
    ids=str,
)  # fmt: skip
def test_stacked_data_sets_get_the_intervals_that_each_would_get_alone(name, scheme):
    """Every data set is the same, so that only the resampling differs."""
    x, y = pairs(np.random.default_rng(0), 20)
    data = (x, y) if name in TWO_SAMPLE else x
    statistic = (ONE_SAMPLE | TWO_SAMPLE)[name][0]
    options = {"truth": 1, "n": 20, "scheme": scheme, "n_resamples": 199, "level": 0.8}
    options |= {"component": -1, "methods": [*NAMED, "auto"], "n_datasets": 10}
    stacked = [
        bl.repeated_intervals(lambda rng, n: data, statistic, rng=rng, **options)
        for rng in range(3)
    ]
    options |= {"methods": [*options["methods"], lambda d, rng: (0, 1)], "n_datasets": 20}
    alone = bl.repeated_intervals(lambda rng, n: data, statistic, rng=9, **options)
    for method in [*NAMED, "auto"]:
        a = np.vstack([t[t.method == method][["low", "high"]].to_numpy()[::2] for t in stacked])
        b = alone[alone.method == method][["low", "high"]].to_numpy()
        assert np.isnan(a).all() == np.isnan(b).all()
        if not np.isnan(b).all():
            error = np.sqrt(a.var(axis=0) / 14 + b.var(axis=0) / 19)
            within(a.mean(axis=0), b.mean(axis=0), 1.2 * error + 1e-9)


@each("name", ["mean", "quantile"])
def test_stacked_data_sets_are_not_mixed_up(name):
    options = {"truth": 1, "n": 15, "n_resamples": 99, "n_datasets": 300, "rng": 0}
    statistic, population = ONE_SAMPLE[name][0], scipy.stats.expon()
    stacked = bl.repeated_intervals(population, statistic, methods=["bca"], **options)
    alone = bl.repeated_intervals(population, statistic, methods=["bca", t_interval], **options)
    a, b = (t[t.method == "bca"].eval("high - low").to_numpy() for t in (stacked, alone))
    same_law(a, b)


@each("count", [39, 399])
def test_the_stated_error_is_the_spread_between_seeds(count):
    """With few resamples, data sets that share them are at their most dependent."""
    options = {
        "truth": 0,
        "n": 10,
        "methods": "percentile",
        "n_datasets": 500,
        "n_resamples": count,
    }
    rows = [bl.coverage(NORMAL, np.mean, rng=rng, **options).iloc[0] for rng in range(60)]
    ratio = np.std([r.coverage for r in rows], ddof=1) / np.sqrt(
        np.mean([r.mc_se**2 for r in rows])
    )
    within(np.log(ratio), 0, 1 / np.sqrt(2 * 59))


def test_repeated_intervals_are_those_that_coverage_counts():
    options = {"truth": [1, 1], "n": 20, "scheme": bl.Paired(), "n_datasets": 50, "rng": 0}
    table = bl.coverage(pairs, bl.stats.ols, **options)
    listed = bl.repeated_intervals(pairs, bl.stats.ols, **options)
    assert list(table.index) == [("auto", "intercept"), ("auto", "slope")]
    close(listed.covers.to_numpy().reshape(2, 50).mean(axis=1), table.coverage)


def clustered(rng, n):
    return np.repeat(rng.normal(size=n // 4), 4) + rng.normal(size=n)


def series(rng, n):
    return ar_series(0.5, n, rng)


def two_groups(rng, n):
    return rng.normal(0, 3, 10), rng.normal(0, 1, n)


LEVELS = {  # Population, statistic, truth, n, scheme.
    "normal mean": (NORMAL, np.mean, 0, 10, bl.IID()),
    "exponential mean": (scipy.stats.expon(), np.mean, 1, 30, bl.IID()),
    "variance": (NORMAL, np.var, 1, 40, bl.IID()),
    "median": (NORMAL, np.median, 0, 41, bl.IID()),
    "correlation": (pairs, bl.stats.correlation, np.sqrt(0.5), 60, bl.Paired()),
    "two groups": (two_groups, bl.stats.mean_difference, 0, 30, bl.Independent()),
    "subsampled mean": (NORMAL, np.mean, 0, 60, bl.MOutOfN(20, replace=False)),
    "m out of n maximum": (UNIFORM, np.max, 1, 400, bl.MOutOfN(8, rate=1)),
    "clusters": (clustered, np.mean, 0, 60, bl.Cluster(np.arange(60) // 4)),
    "residual slope": (pairs, bl.stats.ols, 1, 20, bl.Residual()),
    "wild slope": (pairs, bl.stats.ols, 1, 80, bl.Wild()),
    "blocks": (series, np.mean, 0, 100, bl.CircularBlock()),
    "truncated blocks": (series, np.mean, 0, 100, bl.TruncatedGeometric()),
    "sieve": (series, np.mean, 0, 100, bl.Autoregressive()),
    "AR coefficient": (series, bl.stats.ar(1), 0.5, 60, bl.Autoregressive(1)),
    "smoothed variance": (NORMAL, np.var, 1, 40, bl.Smoothed()),
}


@each("name", list(LEVELS))
def test_the_default_interval_covers_about_as_often_as_it_says(name):
    """A bootstrap interval is only approximate, so two points are allowed beside the noise."""
    population, statistic, truth, n, scheme = LEVELS[name]
    count = 1500 if isinstance(scheme, bl.IID | bl.Independent | bl.MOutOfN) else 300
    row = bl.coverage(
        population, statistic, truth=truth, n=n, scheme=scheme, level=0.9, component=-1,
        n_datasets=count, n_resamples=199, rng=0,
    ).iloc[0]  # fmt: skip
    assert abs(row.coverage - 0.9) <= 0.02 + 3.5 * np.sqrt(0.09 / count)
