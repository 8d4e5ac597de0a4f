"""Every figure that R's `boot` gave for the shipped data; see tests/data/README.md."""

import functools
import json
from pathlib import Path

import numpy as np
import pytest
import scipy.stats
from library.support import close, quiet_boot, within

import bootlab as bl

CASES = json.loads((Path(__file__).parents[2] / "data" / "reference.json").read_text())
B = 39_999
BLOCKS = {
    "circular": bl.CircularBlock,
    "moving": bl.MovingBlock,
    "stationary": bl.Stationary,
    "truncated": lambda length: bl.TruncatedGeometric(1 / length),
}
CASES += [
    c | {"name": f"{c['name']}_truncated", "scheme": c["scheme"] | {"kind": "truncated"}}
    for c in CASES
    if c["scheme"]["kind"] == "stationary"
]
CASES = {case["name"]: case for case in CASES}


def problem(case):
    """Return the data, the statistic, the scheme and the component."""
    name, kind = case["name"], case["scheme"]["kind"]
    table = bl.datasets.load(case["data"].removesuffix(".csv"))
    if name.startswith("well_log"):
        table = table[(table.depth_ft >= 7400) & (table.depth_ft < 7690.5)]
    assert len(table) == case["scheme"]["parameters"]["n"]
    columns = tuple(table[column].to_numpy() for column in case["columns"])
    if kind in BLOCKS:
        return columns[0], np.mean, BLOCKS[kind](case["scheme"]["parameters"]["block_length"]), 0
    if kind == "ar_residual":
        return np.log10(columns[0]), bl.stats.ar(2), bl.Autoregressive(2), name.split("_")[-1]
    if kind in ("residual", "pairs"):
        scheme = bl.Residual() if kind == "residual" else bl.Paired()
        return columns, bl.stats.ols, scheme, int(name.endswith("slope"))
    if kind == "stratified":
        groups = tuple(columns[1][columns[0] == g] for g in ("treatment", "control"))
        return groups, bl.stats.mean_difference, bl.Independent(), 0
    if name == "law_correlation":
        return columns, bl.stats.correlation, bl.Paired(), 0
    return columns[0], {"aircondit_mean": np.mean, "spatial_variance": np.var}[name], bl.IID(), 0


def correlation(x, y):
    u, v = (scipy.stats.zscore(z, axis=-1) for z in (x, y))
    return (u * v).mean(axis=-1)


def delta_se(x, y):
    u, v = (scipy.stats.zscore(z, axis=-1) for z in (x, y))
    influence = u * v - correlation(x, y)[..., None] * (u**2 + v**2) / 2
    return np.sqrt((influence**2).sum(axis=-1)) / x.shape[-1]


@functools.cache
def run(name, delta=False):
    data, statistic, scheme, component = problem(CASES[name])
    if delta:
        return quiet_boot(data, correlation, scheme, B, se=delta_se, vectorized=True)
    return quiet_boot(data, statistic, scheme, B).component(component)


def acceleration(r):
    return r.scheme.acceleration(r._experiment.influence)[0]


def our_figure(name, figure):
    r = run(name, "delta" in figure)
    tied = np.isclose(r.replicates, r.estimate, rtol=1e-10, atol=0)
    if figure.startswith("bias"):
        return r.mean - r.estimate
    if figure in ("se", "se_exact"):
        return r.se
    if figure == "tie_fraction":
        return tied.mean()
    if figure == "z0":
        return scipy.stats.norm.ppf(np.mean((r.replicates < r.estimate) & ~tied))
    if figure == "acceleration":
        return acceleration(r)
    if figure.endswith("se0"):
        data, statistic, scheme, _ = problem(CASES[name])
        if "delta" in figure:
            return delta_se(*data)
        # R's formula for a variance is the jackknife's times a constant, which cancels in a t.
        n = len(data)
        factor = ((n - 1) / n) ** 1.5 if statistic is np.var else 1
        return factor * bl.jackknife(data, statistic, scheme=scheme).se
    method, level, end = figure.replace("_delta", "").split("_")
    interval = r.interval("normal" if method == "standard" else method, int(level) / 100)
    return (interval.low if end == "lo" else interval.high) - (method == "normal") * r.bias


@pytest.mark.parametrize("name", CASES)
def test_estimate(name):
    close(run(name).estimate, CASES[name]["estimate"], rtol=1e-8)


@pytest.mark.parametrize(
    ("name", "figure"), [(name, figure) for name in CASES for figure in CASES[name]["figures"]]
)
def test_figure(name, figure):
    case, ours = CASES[name], our_figure(name, figure)
    theirs, share = case["figures"][figure], case["resamples"] / B
    if figure.endswith("_exact"):
        noise = case["figures"][figure.removesuffix("_exact")]["mc_se"]
        within(ours, theirs["value"], noise * np.sqrt(share))
    elif figure == "tie_fraction":  # A small count: allow for its Poisson tail.
        within(ours, theirs["value"], theirs["mc_se"] * np.sqrt(1 + share) + 0.5 / B)
    elif theirs["mc_se"] == 0:
        close(ours, theirs["value"], rtol=1e-8)
    else:
        within(ours, theirs["value"], theirs["mc_se"] * np.sqrt(1 + share))


@pytest.mark.parametrize("name", [name for name in CASES if "moving" in name])
def test_the_centre_of_moving_blocks_is_the_exact_mean(name):
    r = run(name)
    close(r.centre - r.estimate, CASES[name]["figures"]["bias_exact"]["value"], rtol=1e-7)
