"""Seeds, workers, progress, interrupts and memory."""

import os
import subprocess
import sys
import threading
import time
import tracemalloc
import warnings

import joblib
import numpy as np
import pandas as pd
import pytest
import scipy.stats
from library.support import (
    SERIES,
    X,
    Y,
    block_schemes,
    boot,
    close,
    each,
    one_sample_schemes,
    quiet,
    quiet_boot,
    refuses,
    within,
)

import bootlab as bl
from bootlab.engine import progress

NORMAL = scipy.stats.norm()
LONG = np.random.default_rng(0).normal(size=1500)


def studies(n_jobs):
    """Run one of everything. The functions are lambdas so that workers get them by value."""
    seeded = {"rng": 3, "n_jobs": n_jobs}
    few = {"n_resamples": 199, **seeded}
    own = bl.bootstrap(X, lambda x: x.std(), se="jackknife", **few)
    return [
        own.replicates,
        tuple(own.interval("bca", 0.8)),
        tuple(own.interval("studentized")),
        tuple(bl.bootstrap(LONG, np.mean, n_resamples=1999, **seeded).interval()),
        bl.bootstrap(
            (LONG, LONG**3), bl.stats.ols, scheme=bl.Paired(), n_resamples=999, **seeded
        ).replicates,
        bl.monte_carlo(NORMAL, np.median, n=500, n_datasets=999, **seeded).replicates,
        bl.monte_carlo(lambda g, n: g.random(n), max, n=5, n_datasets=600, **seeded).replicates,
        bl.permutation_test((X, Y), lambda x, y: x[0] - y[0], **few).null_distribution,
        bl.bootstrap_test(LONG, n_resamples=999, **seeded).null_distribution,
        bl.spectrum(LONG, **few).replicates,
        bl.coverage(NORMAL, np.mean, truth=0, n=10, n_datasets=200, **few).to_numpy(),
        bl.jackknife(X, lambda x: x.std(), n_jobs=n_jobs).values,
    ]


def assert_identical(first, second):
    for a, b in zip(first, second, strict=True):
        np.testing.assert_array_equal(a, b)


@each("backend", ["threading", "loky"])
def test_one_seed_gives_one_answer_however_the_work_is_split(backend):
    alone = studies(1)
    assert_identical(studies(None), alone)
    with joblib.parallel_config(backend):
        assert_identical(studies(2), alone)


@each("scheme", one_sample_schemes(1500)[:-1])
def test_every_scheme_gives_one_answer_in_threads(scheme):
    with joblib.parallel_config("threading"):
        a, b, c = (quiet_boot(LONG, np.median, scheme, 400, n_jobs=k) for k in (1, 2, None))
    assert_identical([a.replicates, a.centre] * 2, [b.replicates, b.centre, c.replicates, c.centre])


def test_threads_leave_the_warning_filters_as_they_were():
    before = list(warnings.filters)
    with joblib.parallel_config("threading"):
        boot(X, lambda x: time.sleep(1e-4) or x.mean(), n_jobs=3)
    assert warnings.filters == before


def test_a_function_defined_in_main_reaches_other_processes():
    script = """
import os, numpy as np, bootlab as bl
POWER = 2
def helper(x): return x ** POWER
def statistic(x): return helper(x).mean(), os.getpid()
class Noisy(bl.Scheme):
    def resample(self, x, rng): return x + rng.normal(size=len(x))
a, b = (bl.bootstrap(range(9), statistic, scheme=Noisy(), n_resamples=99, rng=0, n_jobs=k)
        for k in (1, 2))
assert (a.replicates[:, 0] == b.replicates[:, 0]).all()
assert os.getpid() not in b.replicates[:, 1]
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_a_coverage_study_on_a_dask_cluster():
    distributed = pytest.importorskip("dask.distributed")

    def study(statistic):
        options = {"methods": ["basic", "bca"], "n_datasets": 40, "n_resamples": 99, "rng": 0}
        return bl.coverage(NORMAL, statistic, truth=0, n=10, **options)

    statistics = [np.mean, lambda x: x.mean()]
    expected = [study(statistic) for statistic in statistics]
    local = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with (
        warnings.catch_warnings(action="ignore"),  # Dask's own, about ports and versions.
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, processes=False, **local
        ) as cluster,
        distributed.Client(cluster) as client,
        joblib.parallel_config("dask"),
    ):
        for statistic, table in zip(statistics, expected, strict=True):
            pd.testing.assert_frame_equal(study(statistic), table, check_exact=True)
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 1


def test_a_users_function_stays_in_this_thread():
    seen = set()
    boot(LONG, lambda x: seen.add((os.getpid(), threading.get_ident())) or x.mean())
    assert seen == {(os.getpid(), threading.get_ident())}


@each("scheme", one_sample_schemes())
def test_neighbouring_seeds_are_unrelated(scheme):
    a, b = (quiet_boot(X, np.mean, scheme, 2000, rng).replicates for rng in (0, 1))
    within(np.corrcoef(a, b)[0, 1], 0, 1 / np.sqrt(2000))
    assert len(np.intersect1d(a, b)) < 200


def test_no_batch_repeats_another():
    for statistic in (np.mean, lambda x: x.mean()):
        assert len(np.unique(boot(LONG, statistic, count=2000).replicates)) == 2000


def test_kinds_of_seed_and_no_global_state():
    state = np.random.get_state()[1].copy()  # noqa: NPY002
    rng = np.random.default_rng(5)
    first, second, unseeded = (boot(X, np.mean, rng=r).se for r in (rng, rng, None))
    assert first == boot(X, np.mean, rng=5).se
    assert len({first, second, unseeded, boot(X, np.mean, rng=None).se}) == 4
    close(np.random.get_state()[1], state)  # noqa: NPY002
    for bad in (-1, 0.5, "seed"):
        with refuses("rng"):
            boot(X, np.mean, rng=bad)


def test_progress_shows_only_on_long_work(capsys, monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE", 1e6)
    quick = boot(X, lambda x: x.mean())
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(progress, "PATIENCE", -1)
    boot(X, lambda x: x.mean(), progress=False)
    assert capsys.readouterr() == ("", "")
    close(boot(X, lambda x: x.mean()).replicates, quick.replicates)
    assert "999" in capsys.readouterr().err


@each("study", ["bootstrap", "interval", "monte_carlo", "coverage", "permutation_test"])
def test_an_interrupt_stops_the_work_and_leaves_things_usable(study):
    calls, stop_at = 0, None

    def statistic(x, *rest):
        nonlocal calls
        calls += 1
        if calls == stop_at:
            raise KeyboardInterrupt
        return x.mean()

    r, few = boot(X, statistic, count=49, se="jackknife"), {"n_resamples": 99, "rng": 0}
    work = {
        "bootstrap": lambda: bl.bootstrap(X, statistic, **few).se,
        "interval": lambda: r.interval("studentized").low,
        "monte_carlo": lambda: bl.monte_carlo(NORMAL, statistic, n=5, n_datasets=99, rng=0).se,
        "coverage": lambda: bl.coverage(
            NORMAL, statistic, truth=0, n=5, n_datasets=2, **few
        ).median_width.iloc[0],
        "permutation_test": lambda: bl.permutation_test((X, Y), statistic, **few).pvalue,
    }[study]
    settings, stop_at = (np.geterr(), list(warnings.filters)), calls + 50
    with pytest.raises(KeyboardInterrupt):
        work()
    assert calls == stop_at
    assert (np.geterr(), warnings.filters) == settings
    assert work() == work()


def peak_bytes(work):
    tracemalloc.start()
    try:
        with quiet():
            work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


N = 50_000
BIG = np.random.default_rng(0).normal(size=N)
MANY = {"n_resamples": 299, "rng": 0}
LARGE_JOBS = {
    **{
        repr(scheme): lambda scheme=scheme: bl.bootstrap(
            BIG, np.var, scheme=scheme, **MANY
        ).interval()
        for scheme in [
            bl.IID(),
            bl.Smoothed(),
            bl.Autoregressive(2),
            *block_schemes(20)[1::2],
            bl.MOutOfN(500, replace=False),
            bl.Cluster(np.arange(N) // 5),
        ]
    },
    "bca": lambda: bl.bootstrap(BIG, np.mean, **MANY).interval("bca"),
    "bca of a median": lambda: bl.bootstrap(BIG, np.median, rng=0).interval("bca"),
    "bca of a regression": lambda: bl.bootstrap(
        (BIG, BIG**2), bl.stats.ols, scheme=bl.Paired(), **MANY
    ).interval("bca"),
    "bca of a function": lambda: bl.bootstrap(BIG[:5000], lambda x: x.mean(), **MANY).interval(
        "bca"
    ),
    "wild": lambda: bl.bootstrap((BIG, BIG**2), bl.stats.ols, scheme=bl.Wild(), **MANY),
    "monte_carlo": lambda: bl.monte_carlo(NORMAL, np.mean, n=N, n_datasets=299, rng=0),
    "permutation_test": lambda: bl.permutation_test((BIG, BIG[:99]), **MANY),
    "spectrum": lambda: bl.spectrum(BIG, **MANY).band(),
    "many resamples": lambda: bl.bootstrap(X, np.mean, n_resamples=500_000, rng=0).interval(
        "basic"
    ),
}


@each("job", list(LARGE_JOBS))
def test_memory_is_far_below_rows_times_resamples(job):
    """Holding every resample, or every deletion, would take 120 MB or more."""
    boot(SERIES[::3], np.mean, bl.Autoregressive(1), 9)  # Loads what is imported on first use.
    assert peak_bytes(LARGE_JOBS[job]) < 60e6


@pytest.mark.parametrize(("statistic", "count"), [(np.mean, 39), (np.median, 9999)])
def test_a_million_rows(statistic, count):
    x = np.random.default_rng(0).normal(size=1_000_000)
    assert peak_bytes(lambda: boot(x, statistic, count=count).interval()) < 200e6
