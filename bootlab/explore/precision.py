"""An explorer of the bootstrap's two errors: too few data, and too few resamples."""

import numpy as np
from scipy import stats

import bootlab as bl
from bootlab.explore.base import explorer
from bootlab.explore.controls import choice, log_slider
from bootlab.explore.frame import Frame
from bootlab.plots import BOOTSTRAP, ESTIMATE, TRUTH, Style

# Each has mean 1 and variance 1. With it comes the exact density of a mean of n values.
_POPULATIONS = {
    "exponential": (stats.expon(), lambda t, n: stats.gamma.pdf(t, n, scale=1 / n)),
    "Gaussian": (stats.norm(1), lambda t, n: stats.norm.pdf(t, 1, 1 / np.sqrt(n))),
}
_RUNS, _FEWEST, _MOST = 5, 10, 5000
_COUNTS = np.geomspace(_FEWEST, _MOST, 50).round().astype(int)
_GRID = np.linspace(-1.5, 1.5, 401)
_RUN = Style(BOOTSTRAP.color)


def _runs(population: str, n: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Return one sample, and the errors of several bootstraps of its mean, a run to a row."""
    rng = np.random.default_rng(seed)
    y = _POPULATIONS[population][0].rvs(n, random_state=rng)
    r = bl.bootstrap(y, np.mean, n_resamples=_RUNS * _MOST, rng=rng, n_jobs=1)
    return y, r.errors.reshape(_RUNS, _MOST)


@explorer(
    panels=2,
    n=log_slider("Sample size n", 5, 200, 10),
    resamples=log_slider("Resamples B", _FEWEST, _MOST, 50),
    population=choice("Population", _POPULATIONS, "Gaussian"),
)
def n_against_b(frame: Frame, n: int, resamples: int, population: str) -> str:
    """Bootstrap one sample's mean five times over, and see what n and B each buy.

    More resamples make the runs agree with each other. Only more data makes them agree with
    the truth, or makes the mean itself more precise.
    """
    y, errors = frame.cached(_runs, population, n, frame.seed)
    true_se, ideal_se = 1 / np.sqrt(n), y.std() / np.sqrt(n)
    counts = [*_COUNTS[resamples > _COUNTS], resamples]
    ses = np.column_stack([errors[:, :count].std(axis=1, ddof=1) for count in counts])

    left, right = frame.panels
    left.axes(
        x=(-1.5, 1.5),
        y=(0, None),
        yticks=[],
        title="One run of B resamples",
        xlabel="error in the mean",
        ylabel="density",
    )
    left.histogram(errors[0, :resamples], BOOTSTRAP, bins=60, label="bootstrap")
    left.curve(_GRID, _POPULATIONS[population][1](1 + _GRID, n), TRUTH, label="truth")

    right.axes(
        x=(0.9 * _FEWEST, 1.1 * _MOST),
        y=(0, max(2, np.ceil(ses.max() / true_se))),
        xlog=True,
        xticks=[10, 50, 200, 1000, 5000],
        title="Five runs on the same sample",
        xlabel="resamples B",
        ylabel="bootstrap SE / true SE",
    )
    right.hline(1, TRUTH, label="truth")
    right.hline(ideal_se / true_se, ESTIMATE, label="limit as B → ∞")
    right.curve(counts, ses / true_se, _RUN, size=1, alpha=0.7, label="runs")
    right.dots(resamples, ses[:, -1] / true_se, BOOTSTRAP)
    return (
        f"With B = {resamples:,}, five runs give standard errors from {ses[:, -1].min():.3f} to "
        f"{ses[:, -1].max():.3f}. Endless resampling of these {n} values would give "
        f"{ideal_se:.3f}. The true standard error is {true_se:.3f}."
    )
