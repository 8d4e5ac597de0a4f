"""Each interval against its textbook formula, on the very same replicates."""

import numpy as np
import pytest
import scipy.stats
from library.support import (
    NAMED,
    SERIES,
    X,
    Y,
    boot,
    close,
    each,
    methods_for,
    one_sample_schemes,
    quiet,
    quiet_boot,
    refuses,
    warns_once,
)
from scipy.stats import norm

import bootlab as bl

TAILS = np.array([0.05, 0.95])


def quantile(values, p):
    return np.quantile(values, p, method="weibull")


def mean(x):
    return x.mean()


def sem(x):
    return x.std(ddof=1) / np.sqrt(len(x))


def limits(r, method, **options):
    return np.array(tuple(r.interval(method, 0.9, **options)))


@each("scheme", one_sample_schemes())
def test_normal_basic_and_percentile_use_the_errors(scheme):
    r = quiet_boot(X, np.std, scheme, 250)
    shrink = 1
    if isinstance(scheme, bl.MOutOfN):
        shrink = np.sqrt(0.5 if scheme.replace else 1)
    d = shrink * (r.replicates - r.centre)
    close(r.errors, d)
    close(limits(r, "normal"), r.estimate + norm.ppf(TAILS) * d.std(ddof=1))
    close(limits(r, "basic"), r.estimate - quantile(d, 1 - TAILS))
    close(limits(r, "percentile"), r.estimate + quantile(d, TAILS))


@each("x", [X, np.round(X)])
@each("method", ["bc", "bca"])
def test_bias_correction_with_ties_counted_half(x, method):
    r = quiet_boot(x, np.mean)
    t = np.round(r.replicates - r.estimate, 10)
    z0 = norm.ppf(np.mean(t < 0) + np.mean(t == 0) / 2)
    a = scipy.stats.skew(x) / (6 * np.sqrt(30)) if method == "bca" else 0
    z = z0 + norm.ppf(TAILS)
    close(limits(r, method), quantile(r.replicates, norm.cdf(z0 + z / (1 - a * z))))


@each("se", [sem, "jackknife"])
def test_studentized_replays_the_resamples(se):
    r = boot(X, mean, count=199, se=se)
    t = np.array([(v.mean() - X.mean()) / sem(v) for v in bl.resamples(X, 199, rng=0)])
    close(limits(r, "studentized"), X.mean() - sem(X) * quantile(t, 1 - TAILS))
    half = sem(X) * quantile(abs(t), 0.9)
    close(limits(r, "studentized", symmetric=True), X.mean() + np.array([-half, half]))


def test_studentized_on_the_log_scale():
    r = boot(X, np.mean, count=199, se=sem)
    t = [np.log(v.mean() / X.mean()) * v.mean() / sem(v) for v in bl.resamples(X, 199, rng=0)]
    expected = X.mean() * np.exp(-sem(X) / X.mean() * quantile(t, 1 - TAILS))
    close(limits(r, "studentized", transform="log"), expected)
    close(limits(r, "studentized", transform=(np.log, np.exp)), expected, rtol=1e-6)


@pytest.mark.parametrize(
    ("name", "forward", "inverse"),
    [
        ("log", np.log, np.exp),
        ("sqrt", np.sqrt, np.square),
        ("logit", scipy.special.logit, scipy.special.expit),
        ("fisher", np.arctanh, np.tanh),
        (None, np.reciprocal, np.reciprocal),
    ],
)
def test_transformed_scales(name, forward, inverse):
    r, transform = boot((X, Y), bl.stats.correlation, bl.Paired()), name or (forward, inverse)
    u, u0 = forward(r.replicates), forward(r.estimate)
    close(limits(r, "basic", transform=transform), np.sort(inverse(2 * u0 - quantile(u, TAILS))))
    expected = np.sort(inverse(u0 + norm.ppf(TAILS) * u.std(ddof=1)))
    close(limits(r, "normal", transform=transform), expected)
    close(limits(r, "percentile", transform=transform), limits(r, "percentile"))
    close(limits(r, "bca", transform=transform), limits(r, "bca"), rtol=1e-4)


@each("method", NAMED)
def test_a_scale_that_does_not_hold_the_replicates_is_refused(method):
    with refuses("scale"):
        boot(X - X.mean() + 0.1, np.mean).interval(method, transform="log")


@each("method", [*NAMED, "auto"])
def test_a_one_sided_limit_is_an_end_of_the_two_sided_interval(method):
    r = boot(X, np.mean, count=1999)
    less, greater = (r.interval(method, 0.95, alternative=a) for a in ("less", "greater"))
    assert (less.low, greater.high) == (-np.inf, np.inf)
    assert greater.low < r.estimate < less.high
    if method != "auto":
        close([greater.low, less.high], limits(r, method))


def test_the_expanded_normal_interval_of_a_mean_is_students():
    r = boot(X[:8], np.mean)
    half = scipy.stats.t.ppf(TAILS, 7) * r.se * np.sqrt(8 / 7)
    close(limits(r, "normal", expand=True), r.estimate + half)


@each("scheme", one_sample_schemes())
def test_invalid_methods_are_refused_and_the_rest_answer(scheme):
    with quiet():
        r = boot(X, np.mean, scheme, 199)
        for method in NAMED:
            if method in methods_for(scheme):
                ci = r.interval(method, 0.9)
                assert (ci.method, ci.level) == (method, 0.9)
                assert ci.low < r.estimate < ci.high
            else:
                with pytest.raises(bl.Refusal, match="not valid"):
                    r.interval(method)
        assert r.interval().method in NAMED


def test_studentizing_needs_a_standard_error():
    for statistic in (mean, np.median):
        with refuses("se="):
            quiet_boot(X, statistic, count=99).interval("studentized")
    with refuses("negative"):
        boot(X, mean, se=lambda x: -1.0)


def test_bca_warns_when_it_runs_out_of_resamples():
    with warns_once("beyond"):
        boot(X**2, np.mean, count=39).interval("bca")


@each("method", [*NAMED, "auto"])
def test_a_vector_interval_is_its_components_intervals(method):
    r = boot((X, Y), bl.stats.ols, bl.Paired())
    ci = r.interval(method, 0.8)
    assert ci.labels == ("intercept", "slope")
    assert r.estimate in ci
    for j, label in enumerate(ci.labels):
        close(tuple(r.component(label).interval(method, 0.8)), [ci.low[j], ci.high[j]])


def test_auto_respects_the_range_of_a_parameter():
    with quiet():
        low, high = boot((X[:7], Y[:7]), bl.stats.correlation, bl.Paired()).interval(level=0.99)
        assert -1 <= low < high <= 1
        assert boot(X[:6] ** 2, np.var).interval().low >= 0


def test_auto_refuses_a_series_statistic_on_shuffled_rows():
    with pytest.raises(bl.Refusal, match="order"):
        quiet_boot(SERIES, bl.stats.autocorrelation(1)).interval()


def test_auto_refuses_a_quantile_beyond_the_data():
    with pytest.raises(bl.Refusal, match="quantile"):
        quiet_boot(X, bl.stats.quantile(0.99)).interval()


def test_asking_twice_gives_the_same_interval():
    r = bl.bootstrap(X, np.mean, n_resamples=999)
    first = [tuple(r.interval(m, 0.8)) for m in NAMED]
    r.interval("studentized", transform="log", symmetric=True)
    assert [tuple(r.interval(m, 0.8)) for m in NAMED] == first


@pytest.mark.parametrize("yes_or_no", [False, True])
def test_the_default_does_not_call_a_function_once_for_each_of_very_many_rows(yes_or_no):
    x, calls = np.random.default_rng(0).random(60_000), []

    def mean(v):
        calls.append(len(v))
        return v.mean()

    low, high = bl.bootstrap(x < 0.5 if yes_or_no else x, mean, n_resamples=99, rng=0).interval()
    assert low < high and len(calls) < 110
