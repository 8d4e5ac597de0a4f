"""What the resamples of each scheme look like, and schemes that a student writes."""

import dataclasses

import numpy as np
import pandas as pd
import pytest
import scipy.stats
from library.support import (
    AR1,
    SERIES,
    X,
    Y,
    block_schemes,
    boot,
    close,
    each,
    lagged_fit,
    least_squares,
    one_sample_schemes,
    quiet,
    quiet_boot,
    refuses,
    variance_is,
)

import bootlab as bl


@each("scheme", one_sample_schemes())
def test_resamples_are_those_that_a_users_function_gets(scheme):
    drawn = bl.resamples(X, 70, scheme=scheme, rng=0)
    r = quiet_boot(X, lambda x: x[::2].mean(), scheme, 100)
    close(r.replicates[:70], [x[::2].mean() for x in drawn])
    drawn[0][:] = 0
    assert drawn[1].all()


@each("scheme", one_sample_schemes())
def test_a_scheme_is_a_frozen_value(scheme):
    before = repr(scheme), hash(scheme)
    quiet_boot(X, np.mean, scheme, 9)
    assert (repr(scheme), hash(scheme)) == before
    assert scheme in one_sample_schemes()
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(scheme, next(iter(vars(scheme)), "anything"), 1)


@each("scheme", [*block_schemes(7), bl.TruncatedGeometric(0.1, 3), bl.Stationary()])
def test_the_listed_blocks_make_up_the_resamples(scheme):
    count = 700  # More than one batch.
    drawn = bl.resamples(SERIES, count, scheme=scheme, rng=0)
    blocks = bl.resample_blocks(SERIES, count, scheme=scheme, rng=0)
    rows = np.concatenate(
        [np.arange(s, s + k) for s, k in zip(blocks.start, blocks.length, strict=True)]
    )
    close(SERIES[rows % 100].reshape(count, 100), drawn)
    assert (blocks.groupby("resample").length.sum() == 100).all()
    wraps = (blocks.start + blocks.length > 100).any()
    assert wraps != isinstance(scheme, bl.MovingBlock | bl.NonOverlappingBlock)


@each("scheme", [bl.Paired(), *block_schemes(4), bl.MOutOfN(9), bl.Cluster(np.arange(30) % 7)])
def test_aligned_series_stay_aligned(scheme):
    for x, y in bl.resamples((X, -X), 5, scheme=scheme, rng=0):
        close(x, -y)


def test_only_block_schemes_have_blocks():
    with refuses("blocks"):
        bl.resample_blocks(X, 1, scheme=bl.IID())


def test_a_clock_column_does_not_set_the_block_length():
    close(
        bl.block_length(pd.DataFrame({"t": np.arange(100) / 10, "y": SERIES})),
        bl.block_length(SERIES),
    )


def test_a_subsample_has_no_repeats():
    for x in bl.resamples(X, 20, scheme=bl.MOutOfN(20, replace=False), rng=0):
        assert len(set(x)) == 20


def test_clusters_come_whole_and_a_repeat_counts_as_another():
    frame = pd.DataFrame({"school": list("abbccc"), "size": [1, 2, 2, 3, 3, 3]})
    for resample in bl.resamples(frame, 20, scheme=bl.Cluster("school"), rng=0):
        groups = resample.groupby("school")["size"]
        close(groups.count(), groups.mean())
        assert groups.ngroups == 3


def test_regression_schemes_keep_x_and_reuse_the_residuals():
    a, b = least_squares(X, Y)
    residuals = Y - a - b * X
    for x, y in bl.resamples((X, Y), 5, scheme=bl.Residual(), rng=0):
        close(x, X)
        assert np.isclose((y - a - b * X)[:, None], residuals).any(axis=1).all()
    for _, y in bl.resamples((X, Y), 5, scheme=bl.Wild(), rng=0):
        close(abs(y - a - b * X), abs(residuals))


@each("scheme", [bl.Autoregressive(1), bl.Autoregressive(3), bl.Markov(AR1)])
def test_a_series_is_rebuilt_from_its_first_values_and_its_residuals(scheme):
    order = getattr(scheme, "order", 1)
    c, *phi = lagged_fit(SERIES, order)

    def noise(y):
        return np.convolve(y, [1, *-np.array(phi)], "valid") - c

    for y in bl.resamples(SERIES, 3, scheme=scheme, rng=0):
        close(y[:order], SERIES[:order])
        assert np.isclose(noise(y)[:, None], noise(SERIES), atol=1e-6).any(axis=1).all()


class Reflected(bl.Scheme):
    def resample(self, x, rng):
        x -= x.mean()  # In place, as a student might.
        return X.mean() + rng.choice([-1, 1], len(x)) * x


class SameRows(bl.RowScheme):
    def rows(self, n, rng, size):
        return rng.integers(n, size=(size, n))


@each("scheme", [Reflected(), SameRows()])
@each("statistic", [np.mean, lambda x: x.mean()])
def test_a_students_scheme_gets_results_and_intervals(scheme, statistic):
    r = boot(X, statistic, scheme)
    variance_is(r.replicates, X.var() / 30)
    for method in ("auto", "normal", "basic", "percentile", "bc"):
        assert r.estimate in r.interval(method)
    with refuses("BCa"):
        r.interval("bca")
    assert type(scheme).__name__ in repr(r)


def test_a_students_scheme_for_pairs_and_for_frames():
    class Shuffled(bl.Scheme):
        def resample(self, data, rng):
            return data[0], rng.permutation(data[1])

    class Sampled(bl.Scheme):
        def resample(self, frame, rng):
            return frame.sample(frac=1, replace=True, random_state=rng)

    variance_is(quiet_boot((X, Y), bl.stats.correlation, Shuffled()).replicates, 1 / 29)
    frame = pd.DataFrame({"x": X, "y": Y})
    variance_is(boot(frame, lambda d: d.y.mean(), Sampled(), 300).replicates, Y.var() / 30)


def test_a_students_scheme_can_use_a_text_column():
    class Stratified(bl.Scheme):
        def resample(self, frame, rng):
            return frame.groupby("group").sample(frac=1, replace=True, random_state=rng)

    frame = pd.DataFrame({"y": X + np.tile([0, 9], 15), "group": ["a", "b"] * 15})
    r = boot(frame, lambda d: d.y.mean(), Stratified(), 200)
    variance_is(r.replicates, (X[::2].var() + X[1::2].var()) / 60)


def test_a_students_scheme_that_reorders_columns_is_not_misread():
    class Rebuilt(bl.Scheme):
        def resample(self, frame, rng):
            return pd.DataFrame({"y": frame.y + rng.normal(size=len(frame)), "x": frame.x})

    (resample,) = bl.resamples(pd.DataFrame({"x": X, "y": Y}), 1, scheme=Rebuilt(), rng=0)
    close(resample.x, X)


@each("statistic", [np.mean, np.median, lambda x: x.mean()])
def test_overriding_a_built_in_scheme_takes_effect(statistic):
    class ByRows(bl.IID):
        def rows(self, n, rng, size):
            return rng.integers(5, size=(size, n))

    class ByResample(bl.IID):
        def resample(self, x, rng):
            return rng.choice(x[:5], len(x))

    for scheme in (ByRows(), ByResample()):
        assert quiet_boot(np.arange(30), statistic, scheme).replicates.max() <= 4


def test_a_row_number_past_the_end_is_an_error():
    class OffByOne(bl.RowScheme):
        def rows(self, n, rng, size):
            return rng.integers(1, n + 1, size=(size, n))

    with quiet(), pytest.raises((ValueError, IndexError)):
        boot(X, np.mean, OffByOne())


def test_a_scheme_that_returns_nothing_is_told_so():
    class Forgetful(bl.Scheme):
        def resample(self, x, rng):
            rng.shuffle(x)

    with refuses("resample.* return"):
        boot(X, np.mean, Forgetful())
    with pytest.raises(NotImplementedError, match="resample"):
        boot(X, np.mean, bl.Scheme())


def test_a_fit_that_the_data_contradict_is_refused():
    with refuses("cannot be fitted"):
        boot(X - 1, np.mean, bl.Parametric(scipy.stats.expon, floc=0))
