"""Time every job beside its peers, in one run.

    python benchmarks/speed.py [-k WORD] [-n 30 1000] [--kind built-in function]

A ratio is the fastest peer's time over ours, so above 1 is a win. Each time is the best of
several runs after a warm-up. With a built-in statistic, our time is the slowest of the data as a
list, an array and a DataFrame, while the peers get arrays. A peer is stopped after `--patience`
seconds, which understates its time. There are 9,999 resamples, or 199 at n = 100,000; the jobs
that are dear for every method use a tenth of that, and at least 99.
"""

import argparse
import math
import signal
import sys
import time
import warnings

import numpy as np
import pandas as pd
from speed_jobs import JOBS, interval
from speed_peers import SPECIALISTS


def out_of_patience(*_):
    raise TimeoutError


def seconds(call, patience):
    """Run for about 0.15 s after a warm-up, or only once if that takes half a second."""
    times = []
    while sum(times[1:]) < 0.15 and (not times or times[0] < 0.5):
        start = time.perf_counter()
        signal.alarm(patience)
        try:
            call()
        except TimeoutError:
            return time.perf_counter() - start
        finally:
            signal.alarm(0)
        times.append(time.perf_counter() - start)
    return min(times)


def forms(data):
    """The same data as arrays, as lists and as the columns of a DataFrame."""
    if isinstance(data, int):
        return [data]
    if isinstance(data, tuple):
        frame = pd.DataFrame(np.column_stack(data))
        return [data, tuple(x.tolist() for x in data), (frame[0], frame[1])]
    return [data, data.tolist(), pd.DataFrame({"x": data})]


def time_job(job, n, kind, patience):
    data, built_in = job.data(n), kind == "built-in"
    count = max(99, round(job.share * (10_000 if n < 100_000 else 200)) - 1)
    statistic = job.built_in if built_in else lambda *x: job.plain(*x)
    given = forms(data)[: 3 if built_in else 1]
    theirs = job.theirs(data, job.plain if built_in else statistic, count, built_in)
    for name in set(theirs) & set(SPECIALISTS):
        theirs[name]()  # They compile on their first call.
    job.ours(job.data(30), statistic, 99)  # Imports.
    ours = max(seconds(lambda d=d: job.ours(d, statistic, count), 0) for d in given)
    times = {name: seconds(call, patience) for name, call in theirs.items()}
    if not built_in and any(name.startswith(("scipy", "arch")) for name in times):
        times.pop("resample", None)  # The target for a function names scipy and arch.
    general = {name: t for name, t in times.items() if name not in SPECIALISTS}
    peer = min(general, key=general.get)
    special = min((t for name, t in times.items() if name in SPECIALISTS), default=math.nan)
    row = {"job": job.name, "n": n, "kind": kind, "ms": 1000 * ours, "peer": peer.split()[0]}
    row |= {"ratio": general[peer] / ours, "specialist": special / ours, "auto ms": math.nan}
    if job.scheme and built_in:
        row["auto ms"] = 1000 * seconds(
            lambda: interval("auto", job.scheme)(data, statistic, count), 0
        )
    print(
        *(f"{v:.2f}" if isinstance(v, float) else v for v in row.values()),
        sep="  ",
        file=sys.stderr,
    )
    return row


def geometric_mean(values):
    return float(np.exp(np.log(values.dropna()).mean()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-k", default="", help="only jobs whose name matches this pattern")
    parser.add_argument("-n", type=int, nargs="+", default=[30, 1000, 100_000])
    parser.add_argument("--kind", nargs="+", default=["built-in", "function"])
    parser.add_argument("--patience", type=int, default=5)
    parser.add_argument("--csv", help="also save every row here")
    options = parser.parse_args()
    signal.signal(signal.SIGALRM, out_of_patience)
    warnings.simplefilter("ignore")

    names = pd.Series([job.name for job in JOBS])
    jobs = [job for job, hit in zip(JOBS, names.str.contains(options.k), strict=True) if hit]
    table = pd.DataFrame(
        time_job(job, n, kind, options.patience)
        for kind in options.kind
        for job in jobs
        for n in options.n
        if kind == "built-in" or job.plain is not None
    )
    if options.csv:
        table.to_csv(options.csv, index=False)
    for kind, rows in table.groupby("kind"):
        wide = rows.pivot_table(["ms", "ratio", "specialist", "auto ms"], "job", "n", sort=False)
        print(f"\n{kind}\n{wide.round(1).to_string(na_rep='')}")
        for title, part in (
            ("peers", rows[rows.peer != "loop"]),
            ("loops", rows[rows.peer == "loop"]),
        ):
            mean, worst = geometric_mean(part.ratio), part.ratio.min()
            print(f"{title}: geometric mean {mean:.2f}, worst {worst:.2f}")
        if rows.specialist.notna().any():
            print(f"specialists: geometric mean {geometric_mean(rows.specialist):.2f}")


if __name__ == "__main__":
    main()
