"""The result: its figures, its diagnostics, and its life apart from the call that made it."""

import pickle

import numpy as np
import pandas as pd
import pytest
import scipy.stats
from library.support import (
    SERIES,
    X,
    Y,
    ar_series,
    boot,
    close,
    each,
    one_sample_schemes,
    quiet,
    quiet_boot,
    refuses,
    warns_once,
)

import bootlab as bl


def titles(result):
    return " ".join(note.title for note in result.diagnostics).lower()


def test_figures_follow_their_definitions():
    r = boot(-X, np.median)
    t, bias = r.replicates, r.replicates.mean() - np.median(-X)
    se = t.std(ddof=1)
    expected = {"mean": t.mean(), "bias": bias, "variance": se**2, "se": se, "cv": se / -t.mean(),
                "bias_ratio": bias / se, "rmse": np.hypot(se, bias)}  # fmt: skip
    for name, value in expected.items():
        close([getattr(r, name), r.summary().value[name]], value)
    close(r.summary().mc_error["mean"], se / np.sqrt(999))
    close(r.cdf([-9, t[0], 0]), [0, np.mean(t <= t[0] + 1e-12), 1])
    close(
        r.quantile([0, 0.025, 0.3333, 1]), np.quantile(t, [0, 0.025, 0.3333, 1], method="weibull")
    )


def test_shapes_of_a_vector_result():
    r = boot((X, Y), bl.stats.ols, bl.Paired())
    assert r.replicates.shape == r.errors.shape == (999, 2)
    close(
        r.quantile([0.1, 0.5, 0.9]), np.quantile(r.replicates, [0.1, 0.5, 0.9], 0, method="weibull")
    )
    close(r.cdf(1.5), (r.replicates <= 1.5).mean(axis=0))
    r.estimate[:] = 0
    assert r.estimate.all()


def test_a_monte_carlo_result_is_the_same_kind_of_thing():
    mc = bl.monte_carlo(scipy.stats.norm(), np.mean, n=5, n_datasets=99, rng=0)
    assert type(mc) is type(boot(X, np.mean))
    assert "bias" not in mc.summary().index
    assert "se" in repr(mc)
    with refuses("truth"):
        _ = mc.bias
    with refuses("coverage"):
        mc.interval()


@each("restore", [lambda r: r, lambda r: pickle.loads(pickle.dumps(r, protocol=4))])
def test_replicates_are_read_only(restore):
    with pytest.raises(ValueError, match="read-only"):
        restore(boot(X, np.mean)).replicates[0] = 0


@each("scheme", one_sample_schemes())
@each("statistic", [np.mean, np.average])
def test_a_pickled_result_gives_the_same_intervals(scheme, statistic):
    with quiet():
        r = boot(pd.Series(X), statistic, scheme, 39, rng=None)
        copy = pickle.loads(pickle.dumps(r))
        assert repr(copy) == repr(r)
        assert tuple(copy.interval("basic")) == tuple(r.interval("basic"))


def test_the_other_results_pickle():
    r = boot(X, np.mean)
    assert tuple(pickle.loads(pickle.dumps(r)).interval()) == tuple(r.interval())
    for thing in (
        r.interval(),
        bl.monte_carlo(scipy.stats.norm(), lambda x: x[0], n=5, n_datasets=9),
        bl.jackknife(X, np.var),
        bl.permutation_test((X, Y), n_resamples=99),
        bl.bootstrap_test(X, n_resamples=99),
        bl.spectrum(SERIES, n_resamples=9),
    ):
        assert repr(pickle.loads(pickle.dumps(thing))) == repr(thing)


@each("form", [np.array, list, pd.Series, pd.DataFrame, lambda x: pd.DataFrame({"x": x, "t": "a"})])
def test_a_result_keeps_its_own_data_and_seed(form):
    def statistic(data):
        return np.mean(data.iloc[:, 0] if isinstance(data, pd.DataFrame) else data)

    data, rng = form(X.copy()), np.random.default_rng(0)
    expected = boot(
        data, statistic, count=39, rng=np.random.default_rng(0), se=lambda d: statistic(d)
    )
    r = boot(data, statistic, count=39, rng=rng, se=lambda d: statistic(d))
    with quiet():
        expected = [tuple(expected.interval(m, 0.8)) for m in ("bca", "studentized")]
        rng.random(5)
        if isinstance(data, pd.DataFrame):
            data.iloc[:9, 0] = 99.0
        else:
            data[:9] = [99.0] * 9
        assert [tuple(r.interval(m, 0.8)) for m in ("bca", "studentized")] == expected


def test_a_sound_result_has_nothing_to_say():
    assert boot(X, np.mean).diagnostics == ()


def test_a_medians_inner_atom_is_only_a_note():
    r = boot(X[:29], np.median)
    assert r.diagnostics
    assert not any(note.serious for note in r.diagnostics)


def test_notes_on_bias_and_on_few_resamples():
    assert "bias" in titles(quiet_boot(np.linspace(0, 1, 8), np.std, count=9999))
    assert "few resamples" in titles(boot(X, np.mean, count=99))
    assert "few resamples" in titles(boot(X, np.mean).interval("basic", 0.998))


def test_dependent_rows_warn_under_iid_and_show_in_the_display():
    y = ar_series(0.7, 200, 0)
    with warns_once("dependent"):
        r = boot(y, np.mean)
    assert "dependent" in repr(r)
    assert "dependent" in r._repr_html_()
    assert boot(y, np.mean, bl.Stationary()).diagnostics == ()
    assert boot(np.sort(y), np.mean).diagnostics == ()


@each("draw", ["normal", "exponential", "poisson"])
def test_independent_rows_are_seldom_called_dependent(draw):
    rng = np.random.default_rng(0)
    found = [titles(quiet_boot(getattr(rng, draw)(size=40), np.mean, count=9)) for _ in range(200)]
    assert sum("dependent" in text for text in found) <= 2


def test_the_papers_tables():
    table = bl.precision_table(SERIES, n_resamples=[500, 2000], block_sizes=[1, 4], rng=0)
    assert list(table.index) == [(500, 1), (500, 4), (2000, 1), (2000, 4)]
    close(table.bias, table["mean"] - SERIES.mean(), atol=1e-12)
    close(table.rmse, np.hypot(table.se, table.bias))
    assert abs(table.se[2000, 1] - SERIES.std() / 10) < 4.5 * table.se_mc_error[2000, 1]
    assert table.se[2000, 4] > table.se[2000, 1]
    limits = bl.interval_table(SERIES, block_sizes=[1, 4], rng=0)
    close(limits.loc[(4, "normal"), 500].mean(), SERIES.mean())
    assert (limits[500, "low"] < SERIES.mean()).all()
    assert (limits[1000, "high"] > SERIES.mean()).all()
