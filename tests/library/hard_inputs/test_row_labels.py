"""A pandas index that contradicts the rows' positions must not give a wrong number in silence."""

import numpy as np
import pandas as pd
import pytest
from library.support import SERIES, X, Y, block_schemes, close, each, pair_schemes, quiet_boot

import bootlab as bl

FRAME = pd.DataFrame({"x": X, "y": Y, "site": np.arange(len(X)) // 3})
MISMATCHED = {
    "dropped apart": (FRAME.x.drop(0), FRAME.y.drop(20)),
    "one sorted": (FRAME.x.sort_values(), FRAME.y),
    "one renumbered": (FRAME.x.drop(3), FRAME.y.drop(3).reset_index(drop=True)),
}
FEW = {"n_resamples": 99, "rng": 0}
PAIRINGS = [
    bl.stats.correlation,
    bl.stats.ols,
    lambda x, y: bl.bootstrap((x, y), lambda a, b: np.mean(a * b), scheme=bl.Paired(), **FEW),
    lambda x, y: bl.bootstrap((x, y), bl.stats.mean_difference, scheme=bl.Paired(), **FEW),
    lambda x, y: bl.jackknife((x, y), bl.stats.ratio, scheme=bl.Paired()),
    lambda x, y: bl.permutation_test((x, y), bl.stats.correlation, **FEW),
    lambda x, y: bl.permutation_test((x, y), kind="paired", **FEW),
    lambda x, y: bl.bootstrap_test((x, y), bl.stats.ols, **FEW),
    lambda x, y: bl.bootstrap_test((x, y), scheme=bl.Paired(), **FEW),
    lambda x, y: bl.bootstrap(x, np.mean, scheme=bl.Cluster(y.rank() // 3), **FEW),
    lambda x, y: bl.bootstrap_test(x, scheme=bl.Cluster(y.rank() // 3), null=1, **FEW),
]


@each("case", list(MISMATCHED))
@each("call", PAIRINGS)
def test_mismatched_pairs_are_refused(case, call):
    with pytest.raises(ValueError, match=r"indexes differ.*to_numpy"):
        call(*MISMATCHED[case])


@each("scheme", pair_schemes())
def test_every_scheme_for_pairs_refuses_them(scheme):
    with pytest.raises(ValueError, match="indexes differ"):
        bl.bootstrap(MISMATCHED["one sorted"], bl.stats.ols, scheme=scheme)


def test_labels_that_cannot_mislead_are_accepted():
    halves = FRAME.y[:15], FRAME.y[15:]
    shuffled = FRAME.sample(frac=1, random_state=0)
    for x, y in (halves, (shuffled.x, shuffled.y), (FRAME.x.sort_values(), Y)):
        close(bl.stats.correlation(x, y), np.corrcoef(x, y)[0, 1])
    x, y = MISMATCHED["dropped apart"]
    close(
        quiet_boot((x, y), bl.stats.mean_difference, bl.Independent()).estimate, x.mean() - y.mean()
    )
    assert bl.permutation_test((x, y), **FEW).estimate == pytest.approx(x.mean() - y.mean())


def test_a_gap_in_paired_samples_suggests_dropping_whole_rows():
    with pytest.raises(ValueError, match="whole rows"):
        bl.bootstrap((FRAME.x, FRAME.y.where(FRAME.site > 0)), bl.stats.ols, scheme=bl.Paired())


AS_SERIES = [
    bl.stats.ar(1),
    bl.block_length,
    lambda y: bl.spectrum(y, **FEW),
    lambda y: bl.bootstrap_test(y, scheme=bl.CircularBlock(4), **FEW),
    *(lambda y, s=s: quiet_boot(y, np.mean, s) for s in [*block_schemes(4), bl.Autoregressive(1)]),
]


@each("call", AS_SERIES)
@each("dates", [pd.date_range, pd.period_range])
def test_a_dated_series_must_run_forwards(call, dates):
    y = pd.Series(SERIES, dates("2024-01-01", periods=len(SERIES), freq="D"))
    call(y)
    for jumbled in (y.sample(frac=1, random_state=0), y[::-1].to_frame()):
        with pytest.raises(ValueError, match="sort_index"):
            call(jumbled)


WAITS = pd.Series(pd.to_timedelta([31, 45, 28, 52, 39, 41], unit="m"))


@each("data", [WAITS, WAITS.to_frame(), WAITS.to_numpy(), list(WAITS.to_numpy())])
def test_durations_are_refused_with_their_cure(data):
    with pytest.raises(TypeError, match=r"durations.*total_seconds"):
        bl.bootstrap(data, np.mean)


def test_a_function_may_convert_durations_itself():
    close(quiet_boot(WAITS, lambda s: s.dt.total_seconds().mean()).estimate, 60 * 236 / 6)
