"""How often the default 95% interval covers, beside the defaults of scipy and arch.

    python benchmarks/accuracy.py [--datasets 5000] [--jobs -1] [-k WORD]

Every method sees the same data sets and uses 999 resamples. A refusal, or a limit that is NaN,
counts as a miss. "Function" is our default for the same statistic written as a user's function,
of which it knows nothing; it is vectorized, which changes its speed and not its result.
"""

import argparse
import math
import sys
import warnings
from functools import partial

import numpy as np
import pandas as pd
import scipy.stats
from arch import bootstrap as arch
from coverage_problems import DEVELOPMENT, HELD_OUT, LARGE
from joblib import Parallel, delayed

import bootlab as bl

RESAMPLES = 999
GROUP = 50
COLUMNS = ["bootlab", "function", "scipy", "arch"]


def samples(data):
    return data if isinstance(data, tuple) else (data,)


def by_scipy(problem, datasets, rng):
    options = {"paired": problem.scheme == bl.Paired(), "n_resamples": RESAMPLES, "rng": rng}
    runs = (scipy.stats.bootstrap(samples(data), problem.plain, **options) for data in datasets)
    return [tuple(run.confidence_interval) for run in runs]


def by_arch(problem, datasets, rng):
    if problem.scheme.serial:
        lengths = arch.optimal_block_length(np.column_stack(datasets))["circular"]
        pairs = zip(np.ceil(lengths).clip(lower=1).astype(int), datasets, strict=True)
        schemes = (arch.CircularBlockBootstrap(length, y, seed=rng) for length, y in pairs)
        return [scheme.conf_int(problem.plain, reps=RESAMPLES).ravel() for scheme in schemes]
    # arch loops in Python, so give it the data sets as the columns of one table.
    tables = [np.column_stack(parts) for parts in zip(*map(samples, datasets), strict=True)]
    scheme = arch.IndependentSamplesBootstrap if problem.scheme.separate else arch.IIDBootstrap
    return scheme(*tables, seed=rng).conf_int(partial(problem.plain, axis=0), reps=RESAMPLES).T


def by_bootlab(problem, datasets, rng, as_function=False):
    statistic, component = (
        (problem.plain, 0) if as_function else (problem.statistic, problem.component)
    )
    options = {"scheme": problem.scheme, "n_resamples": RESAMPLES, "rng": rng, "n_jobs": 1}

    def interval(data):
        try:
            result = bl.bootstrap(data, statistic, vectorized=True, progress=False, **options)
            return tuple(result.component(component or 0).interval())
        except bl.Refusal:
            return np.nan, np.nan

    return [interval(data) for data in datasets]


def limits_of_a_group(problem, seed):
    """Return {method: (data sets, 2)} for one group of new data sets."""
    rng, population = np.random.default_rng(seed), problem.population
    if callable(population):
        datasets = [population(rng, problem.n) for _ in range(GROUP)]
    else:
        datasets = list(1.0 * population.rvs(size=(GROUP, problem.n), random_state=rng))
    methods = {"bootlab": by_bootlab, "arch": by_arch}
    if not problem.scheme.serial:  # scipy has no scheme for a series.
        methods |= {"scipy": by_scipy, "function": partial(by_bootlab, as_function=True)}
    with warnings.catch_warnings(action="ignore"):
        return {name: np.array(by(problem, datasets, rng)) for name, by in methods.items()}


def study(problem, seed, options, datasets):
    seeds = ([*seed, i] for i in range(math.ceil(datasets / GROUP)))
    groups = Parallel(options.jobs)(delayed(limits_of_a_group)(problem, s) for s in seeds)
    limits = {name: np.vstack([group[name] for group in groups]).T for name in groups[0]}
    truth, slack = problem.truth, 1e-12
    row, widths = dict.fromkeys(COLUMNS, np.nan), dict.fromkeys(COLUMNS, np.nan)
    for name, (low, high) in limits.items():
        row[name] = 100 * np.mean((low - slack <= truth) & (truth <= high + slack))
        widths[name] = np.nanmedian(high - low)
    low, high = limits["bootlab"]
    peer = widths["scipy" if "scipy" in limits else "arch"]
    row |= {
        "miss low": 100 * np.mean(truth < low - slack),
        "miss high": 100 * np.mean(truth > high + slack),
        "refused": 100 * np.mean(np.isnan(low)),
        "width": widths["bootlab"] / peer,
        "function width": widths["function"] / peer,
    }
    print(problem.name, np.round(list(row.values()), 2).tolist(), file=sys.stderr, flush=True)
    return pd.Series(row, name=problem.name)


def summary(table):
    """The peer is scipy where it has a scheme, and otherwise arch."""
    distance = (table[COLUMNS] - 95).abs()
    peer, has_scipy = distance.scipy.fillna(distance.arch), distance.scipy.notna()
    return {
        "bootlab's mean distance from 95%": distance.bootlab.mean(),
        "the peer's": peer.mean(),
        "ratio (target 0.33)": distance.bootlab.mean() / peer.mean(),
        "ratio to arch alone": distance.bootlab.mean() / distance.arch.mean(),
        "ratio to the nearer peer on each problem": (
            distance.bootlab.mean() / distance[["scipy", "arch"]].min(axis=1).mean()
        ),
        "a user's function, ratio to scipy (target 0.7)": (
            distance.function[has_scipy].mean() / distance.scipy.mean()
        ),
        "width ratio (target 1.5)": np.exp(np.log(table.width).mean()),
        "width ratio for a user's function": np.exp(np.log(table["function width"]).mean()),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--datasets", type=int, default=5000)
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("-k", default="", help="only problems whose name holds this")
    options = parser.parse_args()

    tables = {}
    groups = {"Development": DEVELOPMENT, "Held out": HELD_OUT, "Large n": LARGE}
    for g, (title, problems) in enumerate(groups.items()):
        datasets = 100 if problems is LARGE else options.datasets
        chosen = [(i, p) for i, p in enumerate(problems) if options.k in p.name]
        if chosen:
            tables[title] = pd.DataFrame([study(p, [g, i], options, datasets) for i, p in chosen])
    for title, table in tables.items():
        shown = table[["width", "function width"]] if title == "Large n" else table
        print(f"\n{title}\n{shown.round(2).to_string()}")
    small = {title: table for title, table in tables.items() if title != "Large n"}
    small["All"] = pd.concat(small.values())
    print(pd.DataFrame({title: summary(table) for title, table in small.items()}).round(2))


if __name__ == "__main__":
    main()
