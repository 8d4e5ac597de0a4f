"""Explorers of the bootstrap's idea: a stand-in for the population, and resamples from it."""

import numpy as np
from scipy import stats

import bootlab as bl
from bootlab.explore.base import explorer
from bootlab.explore.controls import choice, log_slider, steps, toggle
from bootlab.explore.frame import Frame
from bootlab.explore.monte_carlo import POPULATIONS, STATISTICS
from bootlab.explore.panel import Panel
from bootlab.plots import BOOTSTRAP, DATA, ESTIMATE, METHODS, MISS, TRUTH, Style

# Each population with the range over which to draw it.
_SHAPES = {
    "exponential": (stats.expon(), (-0.5, 7)),
    "Gaussian": (stats.norm(), (-4, 4)),
    "ten digits": (stats.randint(0, 10), (-1, 10)),
}
_LARGEST_N = 2000
_SIZES = np.unique(np.geomspace(5, _LARGEST_N, 120).round().astype(int))
_MOST_DOTS = 500
_LATEST = Style(METHODS[0].color, marker="s")
_EDGES = np.linspace(-5, 5, 41)  # in true standard errors


def _growing_sample(population: str, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Return a long sample, and for each value the true cdf just below it and at it."""
    source = _SHAPES[population][0]
    y = source.rvs(_LARGEST_N, random_state=np.random.default_rng(seed)).astype(float)
    return y, source.cdf(np.column_stack([np.nextafter(y, -np.inf), y]))


def _gaps(true_cdf: np.ndarray) -> np.ndarray:
    """Return how far each step's foot lies below the true cdf, and its top above it."""
    n = len(true_cdf)
    foot_and_top = (np.arange(n)[:, np.newaxis] + [0, 1]) / n
    return (foot_and_top - np.sort(true_cdf, axis=0)) * [-1, 1]


def _largest_gaps(population: str, seed: int) -> list[float]:
    true_cdf = _growing_sample(population, seed)[1]
    return [_gaps(true_cdf[:n]).max() for n in _SIZES]


def _dkw(n: np.ndarray | int) -> np.ndarray:
    """Return the half-width of the 95% Dvoretzky-Kiefer-Wolfowitz band."""
    return np.sqrt(np.log(2 / 0.05) / (2 * n))


@explorer(
    panels=2,
    n=log_slider("Sample size n", 5, _LARGEST_N, 15),
    population=choice("Population", _SHAPES),
)
def empirical_cdf(frame: Frame, n: int, population: str) -> str:
    """Watch the empirical cdf of a growing sample close in on the population's cdf.

    The 95% band has the same height for every population, and narrows as 1/√n.
    """
    source, limits = _SHAPES[population]
    y, true_cdf = (a[:n] for a in frame.cached(_growing_sample, population, frame.seed))
    gaps = _gaps(true_cdf)
    step, side = np.unravel_index(gaps.argmax(), gaps.shape)
    gap, width, ordered = gaps[step, side], _dkw(n), np.sort(y)

    left, right = frame.panels
    left.axes(x=limits, y=(0, 1.02), title="The two cdfs", xlabel="value", ylabel="cdf")
    corners = np.concatenate([[limits[0]], np.repeat(ordered, 2), [limits[1]]])
    heights = np.repeat(np.arange(n + 1) / n, 2)
    low, high = (heights - width).clip(0), (heights + width).clip(max=1)
    left.band(corners, low, high, ESTIMATE, alpha=0.15, label="95% band")
    grid = np.linspace(*limits, 661)
    left.curve(grid, source.cdf(grid), TRUTH, label="population")
    left.ecdf(y, ESTIMATE, label="empirical")
    ends = (step + side) / n, np.sort(true_cdf[:, side])[step]
    left.segments(
        ordered[step], ends[0], ordered[step], ends[1], _LATEST, size=4, label="largest gap"
    )

    right.axes(
        x=(4, 2500),
        y=(0.003, 1),
        xlog=True,
        ylog=True,
        xticks=[5, 20, 100, 500, 2000],
        yticks=[0.01, 0.03, 0.1, 0.3, 1],
        title="As the sample grows",
        xlabel="sample size n",
        ylabel="largest gap",
    )
    right.band(_SIZES, 0.003, _dkw(_SIZES), ESTIMATE, alpha=0.15, label="within the band")
    right.curve(_SIZES, frame.cached(_largest_gaps, population, frame.seed), DATA, label="gap")
    right.dots(n, gap, _LATEST, size=8, label="this n")
    verdict = "stays inside it" if gap <= width else "leaves it, as at most 1 sample in 20 does"
    return (
        f"With n = {n:,} the largest gap is {gap:.3f}. The band reaches {width:.3f} above and "
        f"below the empirical cdf, so the population's cdf {verdict}."
    )


def _hours_and_resamples(replace: bool, seed: int) -> tuple[np.ndarray, np.ndarray]:
    hours = np.sort(bl.datasets.load("aircondit")["hours"].to_numpy(float))
    if replace:
        return hours, np.array(bl.resamples(hours, _MOST_DOTS, rng=seed))
    return hours, np.random.default_rng(seed).permuted(np.tile(hours, (_MOST_DOTS, 1)), axis=1)


def _stacked(columns: np.ndarray) -> np.ndarray:
    """Return each dot's place in its column, counting from 1 in order of arrival."""
    return np.tril(columns[:, np.newaxis] == columns).sum(axis=1)


@explorer(
    panels=(8, 7),
    button="New resamples",
    resamples=steps("Resamples B", [*range(1, 11), 15, 20, 30, 50, 100, 200, 300, _MOST_DOTS], 1),
    statistic=choice("Statistic", STATISTICS),
    replace=toggle("With replacement", True),
)
def one_resample(frame: Frame, resamples: int, statistic: str, replace: bool) -> str:
    """Build a bootstrap distribution from twelve failure times, one dot for each resample.

    Without replacement every resample is the data in another order, and the dots form one pile.
    """
    hours, drawn = frame.cached(_hours_and_resamples, replace, frame.seed)
    estimator, latest = STATISTICS[statistic], drawn[resamples - 1]
    replicates, estimate = estimator(drawn[:resamples], axis=1), estimator(hours)
    places = hours.searchsorted(latest)
    missed = np.setdiff1d(np.arange(len(hours)), places)

    left, right = frame.panels
    left.axes(
        x=(-0.7, len(hours) - 0.3),
        y=(-0.5, max(6, _stacked(places).max()) + 0.5),
        xticks={place: f"{value:.0f}" for place, value in enumerate(hours)},
        title="The latest resample",
        xlabel="the twelve observations (hours)",
        ylabel="times drawn",
    )
    left.dots(places, _stacked(places), _LATEST, size=10, label="drawn")
    left.dots(missed, 0, Style(DATA.color, marker=MISS.marker), size=8, label="left out")

    columns = 4 * np.round(replicates / 4)
    heights = _stacked(columns)
    right.axes(
        x=(0, 300 if columns.max() < 300 else 500),
        y=(0, 1.05 * max(25, heights.max())),
        yticks=[],
        title="All the resamples so far",
        xlabel=f"{statistic} of a resample (hours)",
        ylabel="one dot for each",
    )
    right.vline(estimate, ESTIMATE, label=f"{statistic} of the data")
    right.dots(columns[:-1], heights[:-1], BOOTSTRAP, size=4, label="earlier")
    right.dots(columns[-1], heights[-1], _LATEST, size=8, label="latest")

    reading = (
        f"Resample {resamples} leaves out {len(missed)} of the {len(hours)} observations, and its "
        f"{statistic} is {replicates[-1]:.1f} hours. The data's {statistic} is {estimate:.1f}."
    )
    if resamples == 1:
        return f"{reading} Raise B to add dots."
    return f"{reading} The {resamples} dots have standard deviation {replicates.std(ddof=1):.1f}."


def _truth(population: str, statistic: str, n: int) -> bl.Result:
    source = POPULATIONS[population]
    truth = getattr(source, statistic)()
    return bl.monte_carlo(
        source, STATISTICS[statistic], n=n, n_datasets=4000, truth=truth, rng=0, n_jobs=1
    )


def _ridges(panel: Panel, bootstraps: list[np.ndarray], truth: np.ndarray) -> None:
    """Draw each bootstrap's histogram in its own row, with the truth's on the same scale."""
    shares = [np.histogram(values, _EDGES)[0] / len(values) for values in (truth, *bootstraps)]
    heights = np.repeat(shares, 2, axis=1)
    scales = 0.85 / np.maximum(heights[1:], heights[0]).max(axis=1, keepdims=True)
    x, rows = np.repeat(_EDGES, 2)[1:-1], np.arange(1, len(heights))[:, np.newaxis]
    for row, top in enumerate(rows + scales * heights[1:], start=1):
        panel.band(x, row, top, BOOTSTRAP, alpha=0.5, label="bootstrap" if row == 1 else None)
    panel.curve(x, rows + scales * heights[0], TRUTH, size=0.9, label="Monte Carlo")


@explorer(
    panels=2,
    button="New samples",
    n=log_slider("Sample size n", 5, 200, 20),
    population=choice("Population", POPULATIONS, "Gaussian"),
    statistic=choice("Statistic", STATISTICS),
)
def five_samples(frame: Frame, n: int, population: str, statistic: str) -> str:
    """Lay the bootstraps of five samples over the true sampling distribution.

    Each is centred near its own estimate, however large n is. What the bootstrap gets right is
    the distribution of the error. The axes are in true standard errors, so they zoom in with n.
    """
    truth = frame.cached(_truth, population, statistic, n)
    rng = frame.rng(1)
    samples = POPULATIONS[population].rvs((n, 5), random_state=frame.rng(0)).T
    results = [bl.bootstrap(y, STATISTICS[statistic], n_resamples=999, rng=rng) for y in samples]

    left, right = frame.panels
    for panel, title, xlabel in [
        (left, "The replicates", "distance from the truth (true SEs)"),
        (right, "Their errors", "distance from own centre (true SEs)"),
    ]:
        panel.axes(
            x=(-5, 5),
            y=(0.8, 6),
            yticks=[1, 2, 3, 4, 5],
            title=title,
            xlabel=xlabel,
            ylabel="sample",
        )
        panel.vline(0, DATA, size=0.8)
    misses, unit = np.array([r.estimate for r in results]) - truth.truth, truth.se
    _ridges(left, [(r.replicates - truth.truth) / unit for r in results], truth.errors / unit)
    _ridges(right, [r.errors / unit for r in results], truth.errors / unit)
    left.dots(misses / unit, np.arange(1, 6), ESTIMATE, size=7, label="estimate")

    ses = [r.se for r in results]
    return (
        f"The five {statistic}s miss the truth by up to {np.abs(misses).max():.3f}, and their "
        f"bootstraps go with them. The bootstrap standard errors run from {min(ses):.3f} to "
        f"{max(ses):.3f}. The true one, by Monte Carlo, is {unit:.3f}."
    )
