"""Input that must be refused, by every call that can meet it, in words that name the cause."""

import numpy as np
import pandas as pd
import pytest
import scipy.stats
from library.support import (
    FIXED_BLOCKS,
    NAMED,
    X,
    Y,
    boot,
    each,
    one_sample_schemes,
    pair_schemes,
    refuses,
)

import bootlab as bl

NORMAL = scipy.stats.norm()

CALLS = {
    **{f"bootstrap {s!r}": lambda x, s=s: boot(x, np.mean, s) for s in one_sample_schemes()},
    **{f"ols {s!r}": lambda x, s=s: boot((Y, x), bl.stats.ols, s) for s in pair_schemes()[-2:]},
    "own function": lambda x: boot(x, lambda v: np.mean(v)),
    "statistic": lambda x: bl.stats.correlation(x, x) + bl.stats.ar(1)(x),
    "jackknife": lambda x: bl.jackknife(x, np.mean),
    "permutation_test": lambda x: bl.permutation_test((Y, x)),
    "bootstrap_test": bl.bootstrap_test,
    "spectrum": bl.spectrum,
    "precision_table": bl.precision_table,
    "interval_table": bl.interval_table,
    "monte_carlo": lambda x: bl.monte_carlo(lambda rng, n: x, np.mean, n=30),
    "coverage": lambda x: bl.coverage(lambda rng, n: x, np.mean, truth=1, n=30),
}


def spoilt(value):
    return [value if i in (4, 17) else v for i, v in enumerate(X)]


GAPS = [
    *map(spoilt, [np.nan, None, pd.NA, np.inf, -np.inf]),
    np.ma.masked_invalid(spoilt(np.nan)).copy(),
    np.ma.array(X, mask=np.isin(np.arange(30), [4, 17])),
    pd.Series(spoilt(None), index=range(100, 130), dtype="Float64"),
    pd.Series(spoilt(None), dtype=float).round().astype("Int64"),
    pd.DataFrame({"x": spoilt(np.nan)}),
]


@each("call", [*CALLS, "resamples", "block_length"])
def test_gaps_are_refused_with_their_count_and_first_position(call):
    others = {"resamples": lambda x: bl.resamples(x, 2), "block_length": bl.block_length}
    for data in GAPS:
        with pytest.raises(ValueError, match=r"\b2 missing.*position 4\b"):
            (CALLS | others)[call](data)


@each("call", list(CALLS))
def test_decimal_commas_are_refused_with_the_column_and_a_value(call):
    column = pd.Series(["2", "1,5"] * 15, name="weight")
    for data in (column, column.to_frame()):
        with refuses(r"(?s)weight.*1,5"):
            CALLS[call](data)


@each("call", [name for name in CALLS if name not in ("statistic", "monte_carlo")])
@each("data", [[], [1.0], np.empty((0, 2)), pd.DataFrame({"x": []})])
def test_fewer_than_two_observations(call, data):
    with pytest.raises(ValueError, match="observation"):
        CALLS[call](data)


@each("data", ["data.csv", 3.0, None, {"x": [1, 2]}, {1, 2, 3}])
def test_things_that_are_not_data(data):
    with pytest.raises(TypeError, match="list, array"):
        boot(data, np.mean)


@each("scheme", pair_schemes())
@each("statistic", [bl.stats.mean_difference, bl.stats.ols, lambda x, y: x.mean() - y.mean()])
def test_pairs_of_unequal_length(scheme, statistic):
    with pytest.raises(ValueError, match="equal lengths"):
        boot((X, Y[:-1]), statistic, scheme)


def test_pairs_of_unequal_length_in_the_other_studies():
    for kind in ("paired", "association"):
        with refuses("equal length"):
            bl.permutation_test((X, Y[:-1]), kind=kind)
    with refuses("equal length"):
        bl.bootstrap_test((X, Y[:-1]), scheme=bl.Paired())
    with refuses("equal length"):
        bl.jackknife((X, Y[:-1]), bl.stats.ratio, scheme=bl.Paired())


@each("call", [bl.bootstrap, bl.jackknife, bl.bootstrap_test])
def test_a_tuple_needs_a_scheme_and_a_statistic_to_match(call):
    with refuses(r"Paired.*Independent"):
        call((X, Y), bl.stats.mean_difference)
    for statistic in (np.mean, np.median, lambda x: x.mean()):
        with refuses("argument.* for each sample"):
            call((X, Y), statistic, scheme=bl.Paired())
    with refuses("list"):
        call((5, 2, 9), np.mean)


@each("statistic", [np.average, np.nanmean, scipy.stats.skew])
def test_a_second_sample_is_not_taken_for_an_axis(statistic):
    with refuses("argument.* for each sample"):
        boot((X, Y), statistic, bl.Paired())


@each("level", [95, 0, 1, -0.5, np.nan, "0.95"])
def test_a_level_outside_0_and_1(level):
    with refuses("level"):
        boot(X, np.mean).interval(level=level)
    with refuses("level"):
        bl.coverage(NORMAL, np.mean, truth=0, n=10, level=level)
    with refuses("level"):
        bl.spectrum(X, n_resamples=99).band(level)


COUNTS = {
    "bootstrap": lambda k: bl.bootstrap(X, np.mean, n_resamples=k),
    "monte_carlo": lambda k: bl.monte_carlo(NORMAL, np.mean, n=5, n_datasets=k),
    "monte_carlo n": lambda k: bl.monte_carlo(NORMAL, np.mean, n=k),
    "coverage": lambda k: bl.coverage(NORMAL, np.mean, truth=0, n=5, n_resamples=k),
    "coverage data sets": lambda k: bl.coverage(NORMAL, np.mean, truth=0, n=5, n_datasets=k),
    "permutation_test": lambda k: bl.permutation_test((X, Y), n_resamples=k),
    "bootstrap_test": lambda k: bl.bootstrap_test(X, n_resamples=k),
    "spectrum": lambda k: bl.spectrum(X, n_resamples=k),
    "resamples": lambda k: bl.resamples(X, k),
    "precision_table": lambda k: bl.precision_table(X, n_resamples=[k]),
}


@each("call", list(COUNTS))
def test_counts_must_be_whole_positive_and_below_the_limit(call):
    for count in (0, -5, 99.5, "99", None, np.nan):
        with refuses("whole number"):
            COUNTS[call](count)
    with pytest.raises(ValueError, match=r"limit of \d"):
        COUNTS[call](10**12)


def test_a_misspelt_option_lists_the_right_ones():
    with refuses("Did you mean 'percentile'"):
        boot(X, np.mean).interval("precentile")
    with refuses("Did you mean 'percentile'"):
        bl.coverage(NORMAL, np.mean, truth=0, n=10, methods=["precentile"])
    for test in (bl.permutation_test, bl.bootstrap_test):
        with refuses("'two-sided'"):
            test((X, Y), alternative="two_sided")
    with refuses("'sieve'"):
        bl.spectrum(X, method="seive")
    with refuses("'law'"):
        bl.datasets.load("laws")


@each("method", [*NAMED[1:], "auto"])
def test_too_few_resamples_for_the_level(method):
    with refuses("1,?999"):
        boot(X, np.mean, count=99).interval(method, 0.999)
    with refuses("1,?999"):
        bl.coverage(NORMAL, np.mean, truth=0, n=9, methods=[method], level=0.999, n_resamples=99)


@each("simultaneous", [False, True])
def test_too_few_resamples_for_a_band(simultaneous):
    with refuses("1,?999"):
        bl.spectrum(X, n_resamples=99).band(0.999, simultaneous=simultaneous)


@each("kind", [*FIXED_BLOCKS, bl.Stationary])
@each("length", [0, -1, 31, 0.5, np.nan, np.inf, "long"])
def test_impossible_block_lengths(kind, length):
    with refuses("length"):
        boot(X, np.mean, kind(length))


@each("kind", FIXED_BLOCKS)
def test_a_fixed_block_is_a_whole_number(kind):
    with refuses("whole"):
        kind(2.5)


def test_impossible_settings_of_other_schemes():
    for p in (0, -0.1, 1.5, np.nan):
        with refuses(r"\bp\b"):
            bl.TruncatedGeometric(p)
    for cap in (0, 2.5, 31):
        with refuses("max_length"):
            boot(X, np.mean, bl.TruncatedGeometric(0.5, cap))
    cases = {
        "m=31": lambda: bl.MOutOfN(31),
        "m=30": lambda: bl.MOutOfN(30, replace=False),
        "rate": lambda: bl.MOutOfN(5, rate=0),
        "bandwidth": lambda: bl.Smoothed(-1),
        "29 labels": lambda: bl.Cluster(range(29)),
        "one cluster": lambda: bl.Cluster([1] * 30),
        "missing": lambda: bl.Cluster([None, *range(29)]),
        "at least": lambda: bl.Autoregressive(20),
        "family": lambda: bl.Parametric(scipy.stats.norm(0, 1)),
        "discrete": lambda: bl.Parametric(scipy.stats.poisson),
        "brackets": lambda: bl.IID,
        "scheme must": lambda: "iid",
        r"\(x, y\)": bl.Residual,
    }
    for words, make in cases.items():
        with refuses(words):
            boot(X, np.mean, make())


@each("statistic", [np.max, lambda x: x.mean()])
def test_m_out_of_n_does_not_guess_a_rate(statistic):
    with refuses("rate"):
        boot(X, statistic, bl.MOutOfN(10))


def test_things_that_are_not_statistics():
    cases = [
        ("mean", "function"),
        (1.5, "function"),
        (bl.stats.quantile, "setting"),
        (lambda x: None, "return"),
        (lambda x: "1.5", "return"),
        (lambda x: np.eye(2), "shape"),
        (lambda x: np.nan, "nan"),
        (lambda x: x.no_such_method(), "no_such_method"),
    ]
    for statistic, words in cases:
        with refuses(words):
            boot(X, statistic)


def test_breaking_pairs_is_refused():
    for statistic in (bl.stats.correlation, bl.stats.ols):
        with refuses("Paired"):
            boot((X, Y), statistic, bl.Independent())
