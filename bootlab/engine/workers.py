"""Who does the work: this thread, a few threads, or joblib's workers."""

import functools
import math
import numbers
import sys
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..samples import Array
from .progress import with_progress

Task = Callable[[int, int], Iterator[Array]]
"""``task(start, stop)`` yields the results for those items in pieces, each (components, items)."""

VALUES_FOR_THREADS = 1_000_000  # Below this much work, threads cost more than they save.
VALUES_IN_FLIGHT = 4_000_000  # Bounds the memory that threads use together on long data.
MAX_RESULTS = 50_000_000


@dataclass(frozen=True)
class Workers:
    """The user's wishes about workers and progress.

    Attributes
    ----------
    n_jobs : int or None
        As in joblib. None follows an enclosing ``joblib.parallel_config``; without one, built-in
        work uses threads and a user's function is called from this thread alone.
    progress : bool
        Whether long work shows a progress bar.
    """

    n_jobs: int | None = None
    progress: bool = True

    def __post_init__(self) -> None:
        whole = isinstance(self.n_jobs, numbers.Integral) and 0 < abs(int(self.n_jobs)) <= 4096
        if self.n_jobs is not None and not whole:
            raise ValueError(
                f"n_jobs must be None, -1 for every core, or 1 to 4096, not {self.n_jobs!r}."
            )

    def run(self, task: Task, count: int, grain: int, values_each: int = 0) -> Array:
        """Do items 0, ..., count - 1, split only at multiples of `grain`, and join the results."""
        large = count * values_each >= VALUES_FOR_THREADS
        if self._use_joblib():
            pieces = _with_joblib(task, count, grain, self.n_jobs, threads=values_each > 0)
        elif self.n_jobs is None and count > grain and large and _cpu_quota() > 1:
            pieces = _with_threads(task, count, grain, values_each)
        else:
            pieces = task(0, count)
        results, done = np.empty(0), 0
        # BLAS's own threads would compete with ours, and make the rounding depend on the workers.
        one_blas_thread = _blas().limit(limits=1, user_api="blas") if large else nullcontext()
        with one_blas_thread, np.errstate(all="ignore"):
            for piece in with_progress(pieces, count) if self.progress else pieces:
                if not done:
                    results = _room_for(len(piece), count)
                results[:, done : done + piece.shape[1]] = piece
                done += piece.shape[1]
        return results

    def _use_joblib(self) -> bool:
        if self.n_jobs is not None:
            return self.n_jobs != 1
        return "joblib" in sys.modules and sys.modules["joblib"].effective_n_jobs(None) > 1


ALONE = Workers(n_jobs=1, progress=False)


def _room_for(components: int, count: int) -> Array:
    if components * count > MAX_RESULTS:
        raise ValueError(
            f"{count:,} results of {components:,} numbers each are above the limit of "
            f"{MAX_RESULTS:,} numbers. Ask for fewer."
        )
    return np.empty((components, count))


def _part(task: Task, start: int, stop: int) -> Array:
    with np.errstate(all="ignore"):
        return np.concatenate(list(task(start, stop)), axis=1)


def _spans(count: int, grain: int, wanted: int) -> list[tuple[int, int]]:
    size = grain * math.ceil(count / grain / wanted)
    return [(start, min(start + size, count)) for start in range(0, count, size)]


def _with_joblib(
    task: Task, count: int, grain: int, n_jobs: int | None, threads: bool
) -> Iterator[Array]:
    import joblib

    parallel = joblib.Parallel(n_jobs, prefer="threads" if threads else None)
    workers = joblib.effective_n_jobs(n_jobs)
    spans = _spans(count, grain, (64 if threads else 16) * workers)
    # In rounds, since not every back end (Dask's, for one) can report results as they come.
    with warnings.catch_warnings(), parallel:  # Threads must not leave their filters behind.
        for i in range(0, len(spans), 4 * workers):
            some = spans[i : i + 4 * workers]
            yield from parallel(joblib.delayed(_part)(task, *span) for span in some)


@functools.cache
def _cpu_quota() -> int:
    import joblib

    return joblib.cpu_count()  # Unlike os.cpu_count, it knows a container's limit.


@functools.cache
def _blas() -> Any:
    import threadpoolctl

    return threadpoolctl.ThreadpoolController()


def _with_threads(task: Task, count: int, grain: int, values_each: int) -> Iterator[Array]:
    threads = min(_cpu_quota(), 8, max(2, VALUES_IN_FLIGHT // values_each))
    # Parts of a few million values, so that an interrupt has little to wait for.
    spans = _spans(count, grain, max(4 * threads, count * values_each // 2**22))
    pool = ThreadPoolExecutor(threads)
    try:
        yield from pool.map(lambda span: _part(task, *span), spans)
    finally:
        pool.shutdown(cancel_futures=True)
