"""Explorers of the Monte-Carlo method."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import stats

import bootlab as bl
from bootlab.explore.base import explorer
from bootlab.explore.controls import choice, log_slider
from bootlab.explore.frame import Frame
from bootlab.plots import DATA, ESTIMATE, TRUTH

# All have mean 1, so that one pair of axes suits them.
_POPULATIONS = {
    "exponential": stats.expon(),
    "Gaussian": stats.norm(1, 0.6),
    "uniform": stats.uniform(0, 2),
}
_STATISTICS: dict[str, Callable[..., Any]] = {"mean": np.mean, "median": np.median}
_GRID = np.linspace(-1, 4, 501)


def _population(name: str, statistic: str) -> tuple[np.ndarray, float]:
    """Return a population's density on the grid, and the true value of the statistic."""
    population = _POPULATIONS[name]
    return population.pdf(_GRID), float(getattr(population, statistic)())


@explorer(
    panels=2,
    n=log_slider("Sample size n", 2, 200, 10),
    datasets=log_slider("Data sets K", 10, 5000, 1000),
    population=choice("Population", _POPULATIONS),
    statistic=choice("Statistic", _STATISTICS),
)
def sampling_distribution(
    frame: Frame, n: int, datasets: int, population: str, statistic: str
) -> str:
    """Set a population and one sample beside the sampling distribution of an estimate.

    Raise n: the sample looks more like the population, while the sampling distribution narrows
    and looks less like it.
    """
    source, estimator = _POPULATIONS[population], _STATISTICS[statistic]
    density, truth = frame.cached(_population, population, statistic)
    sample = source.rvs(n, random_state=frame.rng(0))
    estimate = float(estimator(sample))
    study = bl.monte_carlo(
        source, estimator, n=n, n_datasets=datasets, truth=truth, rng=frame.rng(1)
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
    left.dots(sample, frame.rng(2).uniform(0.02, 0.12, n), DATA, label="sample", alpha=0.7)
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
        f"This sample's {statistic} is {estimate:.2f} and the truth is {truth:.2f}. Over "
        f"{datasets:,} samples of {n}, the {statistic} has standard error {study.se:.3f}."
    )
