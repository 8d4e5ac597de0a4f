"""Built-in statistics against numpy, and their quick jackknives against deleting rows."""

import math

import numpy as np
import pandas as pd
import pytest
from library.support import (
    ONE_SAMPLE,
    SERIES,
    TWO_SAMPLE,
    X,
    Y,
    boot,
    close,
    each,
    lag_one,
    lagged_fit,
    least_squares,
    quiet,
    refuses,
    warns_once,
)

import bootlab as bl

SAMPLES = {
    "30": X,
    "29": X[:29],
    "ties": np.round(X),
    "two": X[:2],
    "three": X[:3],
    "long": np.resize(SERIES, 251),
}


@pytest.fixture
def quietly():
    with quiet():
        yield


@each("name", list(ONE_SAMPLE))
@each("sample", list(SAMPLES))
def test_value_and_jackknife_of_one_sample(name, sample, quietly):
    x, (ours, own) = SAMPLES[sample], ONE_SAMPLE[name]
    jackknife = bl.jackknife(x, ours)
    close(jackknife.estimate, own(x))
    close(jackknife.values, [own(np.delete(x, i)) for i in range(len(x))], atol=1e-12)
    close(bl.jackknife(x, own).values, jackknife.values, atol=1e-12)
    close(bl.jackknife(x, ours, scheme=bl.Independent()).values, jackknife.values, atol=1e-12)


@each("name", list(TWO_SAMPLE))
def test_value_and_jackknife_of_pairs(name):
    ours, own = TWO_SAMPLE[name]
    close(ours(X, Y), own(X, Y))
    close(ours(pd.DataFrame({"x": X, "y": Y})), own(X, Y))
    expected = [own(np.delete(X, i), np.delete(Y, i)) for i in range(30)]
    for statistic in (ours, own):
        close(bl.jackknife((X, Y), statistic, scheme=bl.Paired()).values, expected)


@each("name", ["ratio", "difference"])
def test_jackknife_of_independent_samples(name):
    x, own = X[:8], TWO_SAMPLE[name][1]
    expected = [own(np.delete(x, i), Y) for i in range(8)] + [
        own(x, np.delete(Y, i)) for i in range(30)
    ]
    for statistic in TWO_SAMPLE[name]:
        close(bl.jackknife((x, Y), statistic, scheme=bl.Independent()).values, expected)


@each("name", [*ONE_SAMPLE, *TWO_SAMPLE])
def test_jackknife_of_clusters(name, quietly):
    labels = np.array([0, 1, 2, 2, 3, 1, 4, 4, 4, 2] * 3)
    data = (X, Y) if name in TWO_SAMPLE else (X,)
    both = (ONE_SAMPLE | TWO_SAMPLE)[name]
    expected = [both[1](*(d[labels != g] for d in data)) for g in range(5)]
    for statistic in both:
        close(bl.jackknife(data, statistic, scheme=bl.Cluster(labels)).values, expected)


def test_jackknife_closed_forms():
    close(bl.jackknife(X, np.mean).se, X.std(ddof=1) / np.sqrt(30))
    close(bl.jackknife(X, np.var).corrected, X.var(ddof=1))
    two = bl.jackknife((X[:8], Y), bl.stats.mean_difference, scheme=bl.Independent())
    close(two.se**2, X[:8].var(ddof=1) / 8 + Y.var(ddof=1) / 30)


@each("name", ["mean", "var", "trimmed"])
def test_deleting_a_gross_outlier_leaves_the_rest_intact(name):
    ours, own = ONE_SAMPLE[name]
    close(bl.jackknife([*X, 999_999], ours).values[-1], own(X), rtol=1e-3)


@each("statistic", [np.median, np.max, lambda x: np.median(x)])
def test_the_jackknife_warns_where_it_is_inconsistent(statistic):
    with warns_once("jackknife"):
        bl.jackknife(X, statistic)


def test_the_jackknife_refuses_a_series():
    with refuses("independent"):
        bl.jackknife(SERIES, np.mean, scheme=bl.MovingBlock(5))


@each("order", [1, 2, 5])
def test_statistics_of_a_series(order):
    close(bl.stats.ar(order)(SERIES), lagged_fit(SERIES, order))
    close(bl.stats.autocorrelation(1)(SERIES), lag_one(SERIES))


def test_regression_on_a_named_table():
    frame = pd.DataFrame({"x": X, "square": X**2, "flag": X > 1})
    r = boot((frame, Y), bl.stats.ols, bl.Wild())
    close(r.estimate, least_squares(frame.to_numpy(float), Y))
    assert r.labels == ("intercept", "x", "square", "flag")


def test_regression_on_powers_of_the_year():
    year = 1990.0 + np.arange(30)
    r = boot((np.column_stack([year, year**2]), Y), bl.stats.ols, bl.Paired(), 99)
    centred = boot(
        (np.column_stack([year - 2005, (year - 2005) ** 2]), Y), bl.stats.ols, bl.Paired(), 99
    )
    close(r.replicates[:, 2], centred.replicates[:, 2], atol=1e-9)


@each("statistic", [np.mean, np.var, np.median, np.max])
def test_numpy_pools_a_matrix(statistic, quietly):
    matrix = np.column_stack([X, Y])
    close(boot(matrix, statistic, count=9).estimate, statistic(matrix))


def test_a_model_written_for_plain_numbers_gives_the_same_fit():
    fits = [
        boot(SERIES[:40], m.fit, bl.Markov(m), 10).replicates
        for m in (
            bl.MarkovModel(lambda t, y, f=f: t[0] + t[1] * f(y - 5), [5, 0])
            for f in (np.tanh, math.tanh)
        )
    ]
    close(*fits, rtol=1e-5)


def test_a_model_that_branches_on_its_input():
    model = bl.MarkovModel(lambda t, y: (t[0] if y > 0 else t[1]) * y, [0, 0])
    y = SERIES - 5
    sides = [(y[:-1][side], y[1:][side]) for side in (y[:-1] > 0, y[:-1] <= 0)]
    close(model.fit(y), [u @ v / (u @ u) for u, v in sides], rtol=1e-5)


def test_a_model_that_cannot_be_fitted_is_refused():
    with refuses("converge"):
        bl.MarkovModel(lambda t, y: (t[0] + t[1]) * y, [0, 0]).fit(SERIES)
    with refuses("input"):
        bl.MarkovModel(lambda t, y: t[0] * y, [0], order=2).fit(SERIES)


def test_refits_that_fail_are_counted():
    """The square root's best value is out of reach whenever a resample's slope is negative."""
    model = bl.RegressionModel(lambda t, x: np.sqrt(t[0]) * x, [1])
    x = np.tile([-1.0, 1.0], 15)
    noise = Y - Y.mean() - x * (x @ Y) / 30
    y = noise + x * 1.8 * noise.std() / np.sqrt(30)
    with warns_once("converge"):
        r = boot((x, y), model.fit, bl.Residual(model), 300)
    assert 0 < r.n_failed < 30


@each(
    "statistic",
    [
        lambda x, axis: x.mean(axis=axis),
        lambda x: x.mean(axis=-1),
        lambda x: np.stack([x.mean(-1), x.std(-1)], -1),
    ],
)
def test_batches_give_what_plain_calls_give(statistic):
    batched = boot(X, statistic, count=99, vectorized=True).component(0)
    close(batched.replicates, boot(X, lambda x: x.mean(), count=99).replicates)


@each("statistic", [lambda x: x.mean(), lambda x: x.mean(axis=0), lambda x: (x - x.mean()).max(-1)])
def test_a_function_that_is_not_vectorized_is_found_out(statistic):
    with refuses("vectorized"):
        boot(X, statistic, vectorized=True)
