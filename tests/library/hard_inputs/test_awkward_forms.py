"""Data and statistics as people really write them give the same answer as clean ones."""

import html
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
import scipy.stats
from library.support import (
    ONE_SAMPLE,
    SERIES,
    X,
    Y,
    boot,
    close,
    each,
    methods_for,
    one_sample_schemes,
    pair_schemes,
    quiet,
    quiet_boot,
    row_schemes,
)

import bootlab as bl

SMALL = np.random.default_rng(0).integers(110, 128, 30)


@pytest.fixture(autouse=True)
def only_the_numbers_matter():
    with quiet():
        yield


def same_intervals(a, b, scheme, back=lambda limits: limits, **tolerance):
    for method in [*methods_for(scheme), "auto"]:
        try:
            expected = tuple(a.interval(method))
        except bl.Refusal:
            with pytest.raises(bl.Refusal):
                b.interval(method)
        else:
            close(back(np.array(tuple(b.interval(method)))), expected, **tolerance)


@each("scheme", one_sample_schemes())
@each("statistic", [np.mean, np.median, lambda x: np.sum(np.asarray(x) ** 2) / len(x)])
def test_every_container_and_type_gives_the_same_replicates(scheme, statistic):
    forms = [
        SMALL.tolist(),
        SMALL.astype(np.int8),
        SMALL.astype(np.float16)[:, None],
        [Decimal(int(v)) for v in SMALL],
        pd.Series(SMALL, index=[0, 1] * 15, dtype="UInt8"),
        pd.DataFrame({"x": SMALL.astype(np.int8)}),
    ]
    expected = boot(SMALL.astype(float), statistic, scheme, 20, centre=0).replicates
    assert expected.dtype == np.float64
    for form in forms:
        close(boot(form, statistic, scheme, 20, centre=0).replicates, expected)


def test_sums_and_booleans():
    r = boot(np.arange(1, 11), np.sum)
    assert r.estimate == 55
    assert r.se == pytest.approx(np.sqrt(82.5), rel=0.1)
    flags = X > 1
    for statistic in (np.mean, np.sum, np.var, lambda x: np.ptp(x) + x.mean()):
        close(boot(flags, statistic).replicates, boot(1.0 * flags, statistic).replicates)


def test_small_integers_in_the_other_studies():
    narrow, wide = SMALL.astype(np.int8), SMALL.astype(float)
    calls = [
        lambda x: bl.jackknife(x, np.var).se,
        lambda x: bl.permutation_test((x[:9], x[9:]), rng=0, n_resamples=99).pvalue,
        lambda x: bl.bootstrap_test(x, null=119, rng=0, n_resamples=99).pvalue,
        lambda x: bl.spectrum(x, rng=0, n_resamples=9).replicates,
        lambda x: bl.monte_carlo(lambda rng, n: x, np.sum, n=30, n_datasets=5).mean,
        lambda x: bl.monte_carlo(lambda rng, n: x, lambda v: v @ v, n=30, n_datasets=5).mean,
        bl.block_length,
    ]
    for call in calls:
        close(call(narrow), call(wide))


@each("scheme", one_sample_schemes())
@each("name", ["mean", "var", "std", "median", "trimmed"])
@pytest.mark.parametrize(("shift", "scale"), [(1e9, 1), (0, 1e-12), (0, 1e12)])
def test_huge_offsets_and_tiny_units(scheme, name, shift, scale):
    x = np.round(X * 1024) / 1024  # So that adding 1e9 is exact.
    if shift and isinstance(scheme, bl.Markov):
        # The user's F gets the raw values, and at 1e9 its slope is lost in its own rounding.
        with pytest.raises(bl.Refusal, match="subtract their mean"):
            boot(shift + x, ONE_SAMPLE[name][0], scheme, 199)
        shift = 1e5
    a, b = (boot(v, ONE_SAMPLE[name][0], scheme, 199) for v in (x, shift + scale * x))
    unit = scale**2 if name == "var" else scale
    origin = 0 if name in ("var", "std") else shift
    close(b.se / unit, a.se, rtol=1e-3)
    close(b.bias / unit, a.bias, atol=1e-3 * a.se)
    # Near 1e9, a replicate this close to the centre counts as a tie, which moves BC by a rank.
    gaps = np.abs(a.replicates - a.centre)
    slack = 0.5 if origin and ((gaps > 1e-12) & (gaps < 2e-5)).any() else 0.01
    same_intervals(a, b, scheme, lambda limits: (limits - origin) / unit, atol=slack * a.se)


@each("scheme", pair_schemes())
@each("statistic", [bl.stats.correlation, bl.stats.ols])
@pytest.mark.parametrize(("shift", "scale"), [(1e9, 1), (0, 1e-12)])
def test_a_correlation_or_slope_ignores_origin_and_unit(scheme, statistic, shift, scale):
    x, y = np.round(np.array([X, Y]) * 1024) / 1024
    a = boot((x, y), statistic, scheme, 199).component(-1)
    b = boot((shift + scale * x, shift + scale * y), statistic, scheme, 199).component(-1)
    close(b.replicates, a.replicates, atol=1e-5)
    same_intervals(a, b, scheme, atol=0.01 * a.se)


@pytest.mark.parametrize(("shift", "scale"), [(1e9, 1), (0, 1e-12)])
def test_offsets_and_units_in_the_other_studies(shift, scale):
    y = np.round(SERIES * 1024) / 1024
    options = {"rng": 0, "n_resamples": 199}
    calls = [
        lambda v, s: bl.jackknife(v, np.var).se / s**2,
        lambda v, s: bl.permutation_test((v[:50], v[50:]), **options).pvalue,
        lambda v, s: bl.permutation_test((v[:50], v[50:]), kind="association", **options).pvalue,
        lambda v, s: bl.bootstrap_test((v[:50], v[50:]), bl.stats.ols, **options).pvalue,
        lambda v, s: bl.bootstrap_test(v, np.var, null=1.5 * s**2, **options).pvalue,
        lambda v, s: bl.bootstrap_test(v, np.median, null=v[0], **options).pvalue,
        lambda v, s: bl.spectrum(v, **options).band().low / s**2,
        lambda v, s: bl.spectrum(v, method="sieve", **options).band().low / s**2,
        lambda v, s: bl.block_length(v),
        lambda v, s: boot(v, bl.stats.ar(2), bl.Autoregressive(2), 99).se[1:],
        lambda v, s: boot(v, bl.stats.autocorrelation(1), bl.CircularBlock(5), 99).bias,
    ]
    for call in calls:
        close(call(shift + scale * y, scale), call(y, 1), rtol=1e-4)


@each("scheme", [*row_schemes(), bl.Autoregressive(1)])
@each("name", ["mean", "median", "trimmed", "own mean", "quartile"])
def test_mirrored_data_give_mirrored_intervals(scheme, name):
    pair = {
        "own mean": [ONE_SAMPLE["mean"][1]] * 2,
        "quartile": [bl.stats.quantile(0.25), bl.stats.quantile(0.75)],
    }.get(name) or [ONE_SAMPLE[name][0]] * 2
    a, b = boot(X, pair[0], scheme, 199), boot(-X, pair[1], scheme, 199)
    same_intervals(a, b, scheme, lambda limits: -limits[::-1], atol=1e-9)


@each("scheme", row_schemes(20))
@each("statistic", ONE_SAMPLE["mean"])
def test_swapping_0_and_1_mirrors_the_interval(scheme, statistic):
    x = 1.0 * np.isin(np.arange(20), [2, 9, 15])
    a, b = boot(x, statistic, scheme, 399), boot(1 - x, statistic, scheme, 399)
    same_intervals(a, b, scheme, lambda limits: 1 - limits[::-1], atol=1e-9)


@each("scheme", row_schemes())
def test_rows_of_a_matrix_stay_whole(scheme):
    matrix = np.column_stack([X, 2 * X])

    def statistic(m, v):
        assert m.shape == (len(v), 2)
        close(m[:, 1], 2 * m[:, 0])
        return m[:, 1].mean() + v.mean()

    if isinstance(scheme, bl.IID):
        scheme = bl.Paired()
    r = boot((matrix, Y), statistic, scheme, 30)
    assert r.n_failed == 0
    close(boot((matrix.tolist(), list(Y)), statistic, scheme, 30).replicates, r.replicates)


@each("scheme", one_sample_schemes())
def test_batches_are_never_guessed(scheme):
    shapes = set()

    def with_axis(v, axis=0):
        shapes.add(v.ndim)
        return v.mean(0)

    assert boot(X, with_axis, scheme, 30).replicates.shape == (30,)
    assert shapes == {1}
    close(boot(X, max, scheme, 30).replicates, boot(X, lambda v: v.max(), scheme, 30).replicates)


def sorting(x):
    x.sort()
    return x[len(x) // 4 :].mean()


def copying(x):
    return sorting(x.copy())


@each("scheme", one_sample_schemes())
def test_a_statistic_that_sorts_in_place_does_no_harm(scheme):
    x = X.copy()
    a, b = (boot(x, f, scheme, 49, se="jackknife") for f in (copying, sorting))
    close(b.replicates, a.replicates)
    same_intervals(a, b, scheme)
    close(x, X)


def test_sorting_in_place_in_the_other_studies():
    x, y = X.copy(), Y.copy()
    options = {"rng": 0, "n_resamples": 49}
    calls = [
        lambda f: bl.jackknife(x, f).values,
        lambda f: bl.bootstrap_test(x, f, null=1, **options).null_distribution,
        lambda f: bl.permutation_test((x, y), lambda u, v: f(u) - f(v), **options).pvalue,
        lambda f: boot((x, y), lambda u, v: f(u) - f(v), bl.Wild(), 49).replicates,
        lambda f: (
            bl.repeated_intervals(
                scipy.stats.norm(),
                np.mean,
                truth=0,
                n=9,
                n_datasets=5,
                methods={"a": lambda d, rng: (f(d), 9), "b": lambda d, rng: (d[0], 9)},
                **options,
            ).low
        ),
    ]
    for call in calls:
        close(call(sorting), call(copying))
    close([x, y], [X, Y])


@each("scheme", one_sample_schemes())
def test_each_component_is_as_in_its_own_run(scheme):
    parts = {"level": lambda x: x.mean(), "spread": lambda x: x.std()}
    whole = boot(X, lambda x: [f(x) for f in parts.values()], scheme, 59, se="jackknife")
    for j, part in enumerate(parts.values()):
        alone = boot(X, part, scheme, 59, se="jackknife")
        close(whole.replicates[:, j], alone.replicates)
        close([whole.bias[j], whole.se[j]], [alone.bias, alone.se], atol=1e-12)
        same_intervals(alone, whole, scheme, lambda limits, j=j: limits[:, j])


def test_a_total_beside_a_mean_has_the_centre_of_its_own_run():
    scheme = bl.MovingBlock(3)
    whole = boot(X, lambda x: (x.mean(), x.sum()), scheme, 199)
    close(whole.centre[1], boot(X, lambda x: x.sum(), scheme, 199).centre)


def test_auto_treats_each_component_as_in_its_own_run():
    whole = boot(X, lambda x: (x.mean(), np.median(x)), count=199)
    alone = boot(X, lambda x: x.mean(), count=199)
    close(tuple(whole.component(0).interval()), tuple(alone.interval()))


@each("form", [tuple, list, np.array, pd.Series, lambda v: dict(enumerate(v))])
def test_any_kind_of_vector(form):
    r = boot(X, lambda x: form([x.mean(), x.std()]), count=50)
    close(r.replicates[:, 1], boot(X, lambda x: x.std(), count=50).replicates)


def test_labels_are_kept():
    r = boot(pd.DataFrame({"a": X, "b": Y}), lambda d: d.mean(), count=99)
    for figure in (r.estimate, r.se, r.bias, r.interval("basic").low):
        assert list(figure.index) == ["a", "b"]
    assert r.summary().loc[("b", "se"), "value"] == r.se["b"] == r.component("b").se


def test_shares_of_categories_are_matched_by_label():
    answers = pd.Series(["yes", "no"] * 15)
    r = boot(answers, lambda s: s.value_counts(normalize=True), count=99)
    close(
        r.component("no").replicates,
        boot(answers, lambda s: (s == "no").mean(), count=99).replicates,
    )


@each("scheme", one_sample_schemes())
def test_resamples_have_a_fresh_index(scheme):
    series = pd.Series(X, index=[0, 0, 1, 1, 2] * 6, name="x")
    for data in (series, series.to_frame()):
        for resample in bl.resamples(data, 3, scheme=scheme, rng=0):
            assert type(resample) is type(data)
            assert list(resample.index) == list(range(len(resample)))


@each("scheme", row_schemes())
def test_joining_the_columns_of_a_resample_keeps_its_rows(scheme):
    frame = pd.DataFrame({"x": X, "name": list("abc") * 10}, index=[0, 1] * 15)
    for resample in bl.resamples(frame, 3, scheme=scheme, rng=0):
        assert len(resample[["x"]].join(resample[["name"]])) == len(resample)


def test_text_that_the_function_handles_is_fine():
    group = np.array(["a", "b", "b"] * 10)

    def gap(labels, y):
        return y[labels == "a"].mean() - y[labels == "b"].mean()

    def coded(flags, y):
        return y[flags == 1].mean() - y[flags == 0].mean()

    calls = [
        lambda data, f: quiet_boot(data, f, bl.Paired(), 50).replicates,
        lambda data, f: bl.jackknife(data, f, scheme=bl.Paired()).values,
        lambda data, f: (
            bl.permutation_test(data, f, kind="association", n_resamples=99, rng=0).pvalue
        ),
    ]
    for call in calls:
        close(call((group, X), gap), call((group == "a", X), coded))


@each("name", ["<b>x</b>", "$a_{", "$a_{$"])
@pytest.mark.filterwarnings("ignore:.*deprecated")  # Old matplotlib, new pyparsing.
def test_odd_column_names_are_shown_as_typed(name):
    from matplotlib.figure import Figure

    frame = pd.DataFrame({name: X})
    r = boot(frame, lambda d: d.mean(), count=50)
    assert name in repr(r)
    assert name in repr(r.interval("basic"))
    assert html.escape(name) in r._repr_html_()
    assert html.escape(name) in r.summary()._repr_html_()
    for shown in (r, bl.spectrum(frame, n_resamples=99, rng=0)):
        figure = Figure(figsize=(4, 3), dpi=40)
        shown.plot(figure.add_subplot())
        figure.draw_without_rendering()


def test_a_labelled_truth_is_matched_by_label():
    def population(rng, n):
        return pd.DataFrame({"a": rng.normal(size=n), "b": 5 + rng.normal(size=n)})

    truth = pd.Series({"b": 5, "a": 0})
    mc = bl.monte_carlo(population, lambda d: d.mean(), truth=truth, n=9, n_datasets=9, rng=0)
    assert mc.truth.to_dict() == {"a": 0, "b": 5}


@pytest.mark.parametrize("unit", [1e-300, 1e300])
def test_units_whose_squares_do_not_fit_are_refused(unit):
    with pytest.raises(bl.Refusal, match="Change the units"):
        bl.bootstrap(unit * X, np.mean, n_resamples=99, rng=0)
