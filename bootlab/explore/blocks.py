"""Explorers of the block bootstraps."""

from collections.abc import Callable

import numpy as np
from scipy import signal

import bootlab as bl
from bootlab.explore.base import explorer
from bootlab.explore.controls import choice, log_slider, slider, steps
from bootlab.explore.frame import Frame
from bootlab.plots import BOOTSTRAP, DATA, ESTIMATE, METHODS, TRUTH, Style
from bootlab.plots.binning import Floats
from bootlab.schemes.dependence import ideal_se

_SCHEMES: dict[str, Callable[[int], bl.Scheme]] = {
    "circular": bl.CircularBlock,
    "moving": bl.MovingBlock,
    "non-overlapping": bl.NonOverlappingBlock,
    "stationary": bl.Stationary,
}
_TRUNCATED = "truncated geometric"
LENGTHS = np.array([1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 70, 100])
_SHOWN = 1  # which of the simulated series is drawn: at the first seed, this one is typical


def _hormone() -> Floats:
    return bl.datasets.load("lh")["level"].to_numpy()


@explorer(
    panels=2,
    button="New resample",
    scheme=choice("Scheme", [*_SCHEMES, _TRUNCATED]),
    b=slider("Length b, or 1/p", 1, 24, 8),
    filled=slider("Places filled", 1, 48, 48),
    cap=slider("Cap M (truncated)", 1, 48, 10),
)
def block_builder(frame: Frame, scheme: str, b: int, filled: int, cap: int) -> str:
    """Build a pseudo-series block by block from 48 hormone readings.

    Each block has a bar at the same height in both panels: on the left where it came from, on
    the right where it went. The latest block is also marked on the data. The cap applies to the
    truncated geometric scheme only.
    """
    y = frame.cached(_hormone)
    n = len(y)
    rule = bl.TruncatedGeometric(1 / b, cap) if scheme == _TRUNCATED else _SCHEMES[scheme](b)
    blocks = bl.resample_blocks(y, 1, scheme=rule, rng=frame.rng(0))
    starts, lengths = blocks["start"].to_numpy(), blocks["length"].to_numpy()
    places = np.arange(filled)
    block = np.repeat(np.arange(len(starts)), lengths)[:filled]  # the block at each place
    rows = (starts[block] + places - (lengths.cumsum() - lengths)[block]) % n
    heights = 1.1 - 1.3 * (block + 0.5) / len(starts)

    left, right = frame.panels
    for panel, title, xlabel in [
        (left, "The data, and where each block came from", "row"),
        (right, "The pseudo-series", "place"),
    ]:
        panel.axes(
            x=(-1, n),
            y=(-0.25, 3.7),
            yticks={0.45: "blocks", 1.5: "1.5", 2.5: "2.5", 3.5: "3.5"},
            title=title,
            xlabel=xlabel,
            ylabel="hormone level",
        )
    left.curve(np.arange(n), y, DATA, size=1.2)
    left.dots(np.arange(n), y, DATA, size=3)
    thickness = min(5.0, 50 / len(starts))
    for i, style in enumerate(METHODS):
        mine, solid = block % len(METHODS) == i, Style(style.color, marker=style.marker)
        if not mine.any():
            continue
        for panel, x in [(left, rows[mine]), (right, places[mine])]:
            panel.segments(x - 0.5, heights[mine], x + 0.5, heights[mine], solid, size=thickness)
        right.curve(places, np.where(mine, y[rows], np.nan), solid)
        right.dots(places[mine], y[rows[mine]], solid)
        if mine[-1]:
            latest = rows[block == block[-1]]
            left.dots(latest, y[latest], solid, size=6)

    sizes = np.bincount(block)
    listed = ", ".join(map(str, sizes[:16])) + (" and more" if len(sizes) > 16 else "")
    wraps = np.sum(starts[: len(sizes)] + sizes > n)
    broken = np.sum(np.diff(rows) != 1)
    return (
        f"Block lengths: {listed}. Blocks that wrap round the end: {wraps}. Pairs of neighbours "
        f"that were not neighbours in the data: {broken} of {filled - 1}."
    )


def _ar1_study(phi: float, n: int, scheme: str, seed: int) -> tuple[Floats, float, Floats]:
    """Return one AR(1) series, the exact SE of its mean, and 300 series' bootstrap SEs over it."""
    noise = np.random.default_rng(seed).normal(size=(n, 300)).T
    noise[:, 1:] *= np.sqrt(1 - phi**2)
    series, lag = signal.lfilter([1], [1, -phi], noise), np.arange(n)
    truth = float(np.sqrt(2 * (n - lag) @ phi**lag - n) / n)
    return series[_SHOWN], truth, ideal_se(series, LENGTHS, scheme) / truth


@explorer(
    panels=2,
    b=log_slider("Block length b", 1, 100, 10),
    phi=slider("Correlation φ", 0.0, 0.9, 0.7, step=0.1),
    n=steps("Length n", [100, 200, 500], 200),
    scheme=choice("Scheme", ["circular", "stationary"]),
)
def block_length(frame: Frame, b: int, phi: float, n: int, scheme: str) -> str:
    """Set the block bootstrap's standard error against the exact one, for every block length.

    The series is a Gaussian AR(1) and the statistic is its mean. Short blocks are too low every
    time; long ones are too low on average and differ wildly from one series to the next.
    """
    y, truth, ratios = frame.cached(_ar1_study, phi, n, scheme, frame.seed)
    r = bl.bootstrap(y, np.mean, scheme=_SCHEMES[scheme](b), n_resamples=999, rng=frame.rng(1))
    automatic = bl.block_length(y, scheme)
    errors = 100 * np.sqrt(np.mean((ratios - 1) ** 2, axis=0))

    left, right = frame.panels
    for panel, top, title, ylabel in [
        (left, 1.7, "The standard error of the mean", "bootstrap SE / exact SE"),
        (right, 100, "How wrong it is, over 300 series", "root mean square error (%)"),
    ]:
        panel.axes(
            x=(0.9, 110),
            y=(0, top),
            xlog=True,
            xticks=[1, 3, 10, 30, 100],
            title=title,
            xlabel="block length b",
            ylabel=ylabel,
        )
    low, high = np.quantile(ratios, [0.05, 0.95], axis=0)
    left.band(LENGTHS, low, high, DATA, label="90% of series")
    left.hline(1, TRUTH, label="exact")
    left.curve(LENGTHS, ratios[_SHOWN], BOOTSTRAP, label="this series")
    left.dots(b, r.se / truth, BOOTSTRAP, size=8)
    right.curve(LENGTHS, errors, TRUTH)
    right.vline(b, BOOTSTRAP, label="your b")
    right.vline(automatic, ESTIMATE, label="automatic, for this series")
    return (
        f"With b = {b} this series gives {r.se:.3f}, and the exact standard error is {truth:.3f}. "
        f"Over 300 series the error is least, {errors.min():.0f}%, near b = "
        f"{LENGTHS[errors.argmin()]}. For this series the automatic rule says {automatic:.1f}."
    )
