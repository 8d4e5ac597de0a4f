"""Ties, constants, extremes, boundaries and failures: where the bootstrap itself is in trouble."""

import numpy as np
import pandas as pd
import pytest
import scipy.stats
from library.support import (
    AR1,
    FIXED_BLOCKS,
    NAMED,
    ONE_SAMPLE,
    SERIES,
    X,
    Y,
    block_schemes,
    boot,
    close,
    each,
    methods_for,
    one_sample_schemes,
    quiet,
    quiet_boot,
    refuses,
    row_schemes,
    share_is,
    warns_once,
)

import bootlab as bl

EXPLOSIVE = 1.08 ** np.arange(60) + np.random.default_rng(0).normal(0, 0.3, 60)


@each("statistic", ONE_SAMPLE["median"])
@each("method", ["bca", "bc", "percentile"])
def test_a_median_of_ties_has_finite_limits_around_it(statistic, method):
    with quiet():
        low, high = boot([1, 2, 3, 3, 3, 3, 3, 4, 5], statistic).interval(method)
    assert 1 <= low <= 3 <= high <= 5


@each("scheme", [*row_schemes(12), bl.Smoothed(), bl.Autoregressive(), bl.Stationary()])
@each("name", [*ONE_SAMPLE, "own mean"])
@each("value", [7, 0.1])
def test_a_constant_has_no_spread(scheme, name, value):
    statistic = ONE_SAMPLE["mean"][1] if name == "own mean" else ONE_SAMPLE[name][0]
    if name == "sum" and isinstance(scheme, bl.MOutOfN):
        with refuses("sum"):
            boot([value] * 12, statistic, scheme)
        return
    with warns_once("same value"):
        r = boot([value] * 12, statistic, scheme, 99)
        for method in methods_for(scheme)[:-1]:
            assert tuple(r.interval(method)) == (r.estimate, r.estimate)
    assert r.se == 0
    assert np.isfinite(r.summary().to_numpy()).all()
    with pytest.raises(bl.Refusal, match="same value"):
        r.interval()


@each("method", NAMED)
def test_twenty_perfect_scores(method):
    with warns_once():
        assert tuple(boot([1] * 20, np.mean).interval(method)) == (1, 1)


@each("scheme", [bl.Parametric(scipy.stats.norm), bl.Markov(AR1)])
def test_a_model_cannot_be_fitted_to_a_constant(scheme):
    with refuses("equal|constant"):
        boot([7] * 12, np.mean, scheme)


def test_a_constant_in_the_other_studies():
    assert bl.jackknife([7] * 12, np.mean).se == 0
    assert bl.monte_carlo(lambda rng, n: np.full(n, 0.1), np.mean, n=12, n_datasets=99).se == 0
    for method in ("residual", "sieve"):
        with refuses("constant"):
            bl.spectrum([0.1] * 50, method=method)
    with refuses("constant"):
        boot((X, np.ones(30)), bl.stats.correlation, bl.Paired())
    with refuses("singular"):
        boot((np.ones(30), X), bl.stats.ols, bl.Paired())


@each("statistic", [np.max, np.min, max, min, np.ptp])
@each("scheme", [s for s in row_schemes() if not isinstance(s, bl.MOutOfN)])
def test_an_extreme_warns_and_auto_names_the_repairs(statistic, scheme):
    with warns_once("[Aa]tom|extreme"):
        r = boot(X, statistic, scheme)
        assert np.isfinite(tuple(r.interval("percentile"))).all()
    with pytest.raises(bl.Refusal, match=r"Parametric.*MOutOfN"):
        r.interval()


def test_an_estimate_on_a_boundary():
    with warns_once("boundary"):
        low, high = boot([-3, -2, -1, 0, 1, 2], lambda x: max(x.mean(), 0)).interval("bca")
    assert 0 <= low <= high <= 2


@each("n", [6, 10, 20, 50])
@each("statistic", ONE_SAMPLE["mean"])
def test_auto_keeps_a_proportion_between_0_and_1(n, statistic):
    for ones in (1, 2, 3, 4, 5):
        with quiet():
            try:
                low, high = boot(np.arange(n) < ones, statistic).interval()
            except bl.Refusal:
                assert min(ones, n - ones) == 1
                continue
        assert 0 <= low < ones / n < high <= 1


@each("scheme", [bl.IID(), bl.Independent(), bl.Cluster(range(30)), *block_schemes(3)])
def test_counting_distinct_values_is_dwarfed_by_its_bias(scheme):
    with warns_once("dwarfs"):
        r = boot(np.arange(1, 31), lambda x: len(set(x)), scheme)
    with pytest.raises(bl.Refusal):
        r.interval()


@each("statistic", [bl.stats.mean_difference, lambda x, y: x.mean() - y.mean()])
def test_a_constant_difference(statistic):
    for scheme in [bl.Paired(), *row_schemes()[2:]]:
        assert quiet_boot((X, X + 1), statistic, scheme).se < 1e-14
    assert boot((X, X + 1), statistic, bl.Independent()).se > 0.1


@each("scheme", [bl.Paired(), bl.Residual(), bl.Wild()])
def test_a_perfect_line_has_no_spread(scheme):
    with warns_once("same value"):
        r = boot((X, 3 * X), bl.stats.ols, scheme)
    close(r.se, 0, atol=1e-13)
    with pytest.raises(bl.Refusal):
        r.interval()


def rare_group(size):
    return pd.DataFrame({"y": X, "group": np.where(np.arange(30) < size, "rare", "common")})


@each(
    "statistic",
    [lambda d: d.y[d.group == "rare"].mean(), lambda d: d.y[d.group == "rare"].iloc[0]],
)
def test_a_lost_group_is_counted_and_too_many_are_refused(statistic):
    with warns_once("failed"):
        r = boot(rare_group(3), statistic, count=400)
    share_is(r.n_failed / 400, 0.9**30, 400)
    assert len(r.replicates) + r.n_failed == 400
    assert f"{r.n_failed} of 400" in repr(r)
    with pytest.raises(bl.Refusal, match="of 200"):
        boot(rare_group(1), statistic, count=200)


@each("scheme", [bl.Paired(), bl.Cluster(range(30)), bl.CircularBlock(1), bl.Stationary(1)])
def test_a_singular_design_is_counted(scheme):
    dummy = np.isin(np.arange(30), [3, 14, 22])
    with warns_once("failed"):
        r = boot((dummy, Y), bl.stats.ols, scheme, 4000)
    share_is(r.n_failed / 4000, 0.9**30, 4000)
    assert np.abs(r.replicates).max() < 2 * np.abs(Y).max()


def test_a_resample_of_one_repeated_pair_has_no_correlation():
    with warns_once("failed"):
        r = boot(([0.1, 0.7, 1.3, 2.9], [1.1, 0.3, 3.7, 2.3]), bl.stats.correlation, bl.Paired())
    share_is(r.n_failed / 999, 4 / 4**4, 999)


def test_failures_are_reported_by_the_other_studies():
    def fragile(x):
        return np.log(x[0] - 0.03)

    with warns_once("failed"):
        mc = bl.monte_carlo(scipy.stats.uniform(), fragile, n=3, n_datasets=2000, rng=0)
    share_is(mc.n_failed / 2000, 0.03, 2000)
    with warns_once("failed"):
        bl.permutation_test((X, Y), lambda x, y: 1 / float(x[0] != X[5]), n_resamples=999, rng=0)
    with pytest.raises(bl.Refusal, match="1 of 30"):
        bl.jackknife(rare_group(1), lambda d: d.y[d.group == "rare"].mean())


@each("statistic", [np.mean, bl.stats.ar(1)])
@each("scheme", [bl.Autoregressive(1), bl.Autoregressive(), bl.Markov(AR1)])
def test_an_explosive_autoregression_refuses_or_warns(statistic, scheme):
    with pytest.raises((bl.Refusal, bl.BootstrapWarning), match=r"xplosive|stationary|unstable"):
        boot(EXPLOSIVE, statistic, scheme, 199)


def test_an_explosive_series_has_no_sieve_spectrum():
    with refuses("explosive"):
        bl.spectrum(EXPLOSIVE, method="sieve", order=1)


@each("statistic", [np.mean, np.max])
def test_a_parameter_that_the_fitted_model_lacks_is_reported(statistic):
    """A Cauchy distribution has no mean and no maximum, so the bias is NaN."""
    with warns_once():
        boot(X, statistic, bl.Parametric(scipy.stats.cauchy))


@each("kind", [*FIXED_BLOCKS, bl.Stationary])
def test_one_block_as_long_as_the_series_warns(kind):
    with warns_once("[Bb]locks"):
        boot(X, np.mean, kind(30))


@each("scheme", block_schemes(3) + block_schemes(4))
def test_blocks_that_do_not_divide_the_series_reach_every_row(scheme):
    drawn = np.array(bl.resamples(np.arange(10), 300, scheme=scheme, rng=0))
    assert drawn.shape == (300, 10)
    assert set(drawn.ravel()) == set(range(10))


@each("kind", [*FIXED_BLOCKS, bl.Stationary, bl.TruncatedGeometric])
@each("n", [2, 3, 5, 30, 200])
def test_automatic_blocks_of_noise_or_a_constant(kind, n):
    for y in (np.random.default_rng(n).normal(size=n), np.full(n, 0.1), np.arange(n) % 2):
        assert 1 <= bl.block_length(y) <= n
        assert 1 <= bl.block_length(y, "stationary") <= n
        assert np.isfinite(quiet_boot(y, np.mean, kind(), 20).se)


@each("scheme", one_sample_schemes(100))
@each("name", ["mean", "var", "std", "median", "quantile", "trimmed"])
def test_ordinary_data_get_an_auto_interval_under_every_scheme(scheme, name):
    with quiet():
        r = boot(SERIES, ONE_SAMPLE[name][0], scheme, 199)
        low, high = r.interval()
    assert r.estimate - 8 * r.se < low < high < r.estimate + 8 * r.se


def test_p_values_at_the_edges():
    low, high = np.arange(20), np.arange(100, 120)
    for statistic in (None, lambda x, y: x.mean() - y.mean()):
        options = {"alternative": "less", "n_resamples": 99, "rng": 0}
        assert bl.permutation_test((low, high), statistic, **options).pvalue == 0.01
        test = bl.bootstrap_test((low, high), statistic, scheme=bl.Independent(), **options)
        assert test.pvalue == 0.01


@each("statistic", [None, lambda x, y: x.mean() - y.mean()])
@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (10, 0), (1e-12, 0), (1e12, 0), (1, 1e6)])
def test_ties_in_a_permutation_test_survive_rounding(statistic, scale, shift):
    x = shift + scale * np.array([0.1, 0.2, 0.3])
    assert bl.permutation_test((x, x[::-1]), statistic, alternative="greater").pvalue == 0.7


@each("n", [3, 20])
@each("value", [7, 0.1, 0])
@each("alternative", ["two-sided", "less", "greater"])
def test_equal_constant_groups_have_p_of_1(n, value, alternative):
    options = {"alternative": alternative, "n_resamples": 199, "rng": 0}
    for statistic in (None, lambda x, y: x.mean() - y.mean()):
        data = ([value] * n, [value] * (n + 4))
        assert bl.permutation_test(data, statistic, **options).pvalue == 1
        assert bl.permutation_test(data[:1] * 2, statistic, kind="paired", **options).pvalue == 1
        with quiet():
            test = bl.bootstrap_test(data, statistic, scheme=bl.Independent(), **options)
        assert test.pvalue == 1


def test_a_users_total_under_m_out_of_n_refuses_or_warns():
    with pytest.raises((ValueError, bl.BootstrapWarning)):
        boot(X, lambda x: x.sum(), bl.MOutOfN(10, rate=0.5))


@each("table", [bl.precision_table, bl.interval_table])
def test_a_whole_table_gives_one_warning(table):
    with warns_once("same value"):
        table([7] * 12, rng=0)
