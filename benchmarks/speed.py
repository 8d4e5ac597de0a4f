"""Time every job beside its peers, in one run.

    python benchmarks/speed.py [-k WORD] [-n 30 1000] [--kind built-in function]

A ratio is the fastest peer's time over ours, so above 1 is a win. Each time is the best of several
runs after a warm-up. With a built-in statistic, our time is the slowest of the data as a list, an
array and a DataFrame, while the peers get arrays. A peer that is clearly slower is stopped after
`--patience` seconds, and its ratio is marked ">". There are 9,999 resamples, or 999 at n =
100,000; the jobs that are dear for every method use a tenth of that, and at least 99.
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
    count = max(99, round(job.share * (10_000 if n < 100_000 else 1000)) - 1)
    statistic = job.built_in if built_in else lambda *x: job.plain(*x)
    given = forms(data)[: 3 if built_in else 1]
    theirs = job.theirs(data, job.plain if built_in else statistic, count, built_in)
    for name in set(theirs) & set(SPECIALISTS):
        theirs[name]()  # They compile on their first call.
    job.ours(job.data(30), statistic, 99)  # Imports.
    ours = max(seconds(lambda d=d: job.ours(d, statistic, count), 0) for d in given)
    patience = max(patience, math.ceil((10 if built_in else 1.2) * ours))
    times = {name: seconds(call, patience) for name, call in theirs.items()}
    if not built_in and any(name.startswith(("scipy", "arch")) for name in times):
        times.pop("resample", None)  # The target for a function names scipy and arch.
    general = {name: t for name, t in times.items() if name not in SPECIALISTS}
    peer = min(general, key=general.get)
    special = min((t for name, t in times.items() if name in SPECIALISTS), default=math.nan)
    row = {"job": job.name, "n": n, "kind": kind, "ms": 1000 * ours, "peer": peer.split()[0]}
    row |= {"ratio": general[peer] / ours, "specialist": special / ours, "auto ms": math.nan}
    row["stopped"] = general[peer] >= patience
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


def figure(value):
    return "" if math.isnan(value) else f"{value:,.0f}" if value >= 9.95 else f"{value:.1f}"


def print_table(table):
    """Print Markdown. Each cell has one figure for each n."""
    print("| Job | Against | ms | `auto`, ms | Ratio | To a specialist | Ratio, a function |")
    print("|---|---|--:|--:|--:|--:|--:|")
    table = table.assign(text=np.where(table.stopped, ">", "") + table.ratio.map(figure))
    for job, rows in table.groupby("job", sort=False):
        built_in, function = rows[rows.kind == "built-in"], rows[rows.kind == "function"]
        columns = [built_in[name].dropna().map(figure) for name in ("ms", "auto ms", "specialist")]
        cells = map("<br>".join, [*columns[:2], built_in.text, columns[2], function.text])
        print("|", " | ".join([job, ", ".join(rows.peer.unique()), *cells]), "|")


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
    print_table(table)
    for kind, rows in table.groupby("kind"):
        print(f"\n{kind}")
        for title, part in (
            ("peers", rows[rows.peer != "loop"]),
            ("loops", rows[rows.peer == "loop"]),
        ):
            mean, worst = geometric_mean(part.ratio), part.ratio.min()
            print(f"{title}: geometric mean {mean:.2f}, worst {worst:.2f}")
        if rows.specialist.notna().any():
            every = geometric_mean(rows.specialist)
            others = geometric_mean(rows.specialist[~rows.job.str.startswith("Median")])
            print(f"specialists: geometric mean {every:.2f}, without the median {others:.2f}")


if __name__ == "__main__":
    main()
