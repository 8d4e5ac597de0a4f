"""Explorers of the Monte-Carlo method."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import stats

import bootlab as bl
from bootlab.explore.base import explorer
from bootlab.explore.controls import choice, log_slider, steps
from bootlab.explore.frame import Frame
from bootlab.plots import DATA, ESTIMATE, METHODS, TRUTH, Style

# All have mean 1, so that one pair of axes suits them.
POPULATIONS = {
    "exponential": stats.expon(),
    "Gaussian": stats.norm(1, 0.6),
    "uniform": stats.uniform(0, 2),
}
STATISTICS: dict[str, Callable[..., Any]] = {"mean": np.mean, "median": np.median}
_GRID = np.linspace(-1, 4, 501)

# All have centre 0 and variance 1. Each comes with 1/I, for I the Fisher information of its centre.
_SYMMETRIC = {
    "Gaussian": (stats.norm(), 1.0),
    "logistic": (stats.logistic(scale=np.sqrt(3) / np.pi), 9 / np.pi**2),
    "Laplace": (stats.laplace(scale=np.sqrt(1 / 2)), 1 / 2),
}
_CENTRED_GRID = np.linspace(-4, 4, 401)


def _population(name: str, statistic: str) -> tuple[np.ndarray, float, float]:
    """Return a population's density on the grid, its SD, and the true value of the statistic."""
    population = POPULATIONS[name]
    return population.pdf(_GRID), float(population.std()), float(getattr(population, statistic)())


@explorer(
    panels=2,
    n=log_slider("Sample size n", 2, 200, 10),
    datasets=log_slider("Data sets K", 10, 5000, 1000),
    population=choice("Population", POPULATIONS),
    statistic=choice("Statistic", STATISTICS),
)
def sampling_distribution(
    frame: Frame, n: int, datasets: int, population: str, statistic: str
) -> str:
    """Set a population and one sample beside the sampling distribution of an estimate.

    Raise n: the sample looks more like the population, while the sampling distribution narrows
    and looks less like it.
    """
    source, estimator = POPULATIONS[population], STATISTICS[statistic]
    density, sd, truth = frame.cached(_population, population, statistic)
    sample = source.rvs(n, random_state=frame.rng(0))
    estimate = float(estimator(sample))
    study = bl.monte_carlo(
        source, estimator, n=n, n_datasets=datasets, truth=truth, rng=frame.rng(1), n_jobs=1
    )

    left, right = frame.panels
    left.axes(
        x=(-1, 4),
        y=(0, 1.1),
        title="The population and one sample",
        xlabel="value",
        ylabel="density",
    )
    left.curve(_GRID, density, TRUTH, label="population")
    heights = frame.rng(2).uniform(0.02, 0.12, n)
    left.dots(sample, heights, DATA, label="sample", alpha=0.7)
    left.dots(np.inf, heights[sample > 4], Style(DATA.color, marker=">"), size=7)
    left.vline(estimate, ESTIMATE, label=f"its {statistic}")

    right.axes(
        x=(-1, 4),
        y=(0, None),
        yticks=[],
        title="The sampling distribution",
        xlabel=f"{statistic} of a sample",
        ylabel="density",
    )
    right.histogram(study.replicates, TRUTH, bins=100, label=f"K {statistic}s")
    right.vline(estimate, ESTIMATE, label=f"this sample's {statistic}")
    right.dots(truth, 0, TRUTH, size=7, label=f"true {statistic}")
    return (
        f"This sample's {statistic} is {estimate:.2f} and the truth is {truth:.2f}. The standard "
        f"deviation is {sd:.2f} in the population and {sample.std(ddof=1):.2f} in this sample of "
        f"{n}. Among the {datasets:,} {statistic}s it is {study.se:.3f}: the standard error."
    )


@explorer(
    panels=2,
    button="New data sets",
    n=steps("Sample size n", [3, 5, 7, 11, 15, 21, 31, 51, 75, 101], 21),
    population=choice("Population", _SYMMETRIC),
)
def efficiency(frame: Frame, n: int, population: str) -> str:
    """Set the mean against the median, and both against the Cramér-Rao bound.

    Every population has variance 1, so the mean does equally well on all of them. What changes
    is how much better another estimator can do.
    """
    source, bound = _SYMMETRIC[population]
    left, right = frame.panels
    left.axes(x=(-4, 4), y=(0, 0.8), title="The population", xlabel="value", ylabel="density")
    left.curve(_CENTRED_GRID, source.pdf(_CENTRED_GRID), TRUTH, label="population (variance 1)")
    right.axes(
        x=(-4, 4),
        y=(0, 0.7),
        title="Errors in 4,000 data sets",
        xlabel="√n × (estimate − truth)",
        ylabel="density",
    )
    best = stats.norm.pdf(_CENTRED_GRID, scale=np.sqrt(bound))
    right.band(_CENTRED_GRID, 0, best, DATA, label="Gaussian at the bound")

    spread = {}
    styles = {"mean": Style(METHODS[0].color), "median": METHODS[3]}
    for name, estimator in STATISTICS.items():
        study = bl.monte_carlo(
            source, estimator, n=n, n_datasets=4000, truth=0, rng=frame.rng(), n_jobs=1
        )
        right.histogram(np.sqrt(n) * study.errors, styles[name], bins=32, label=name)
        spread[name] = n * study.variance
    return (
        f"n × variance is {spread['mean']:.2f} for the mean and {spread['median']:.2f} for the "
        f"median, each with a Monte-Carlo error of about 2 to 3%. No unbiased estimator has an "
        f"exact value below the bound 1/I = {bound:.2f}."
    )
