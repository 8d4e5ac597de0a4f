"""An explorer of the ways to resample a regression."""

from collections.abc import Callable

import numpy as np

import bootlab as bl
from bootlab.explore.base import explorer
from bootlab.explore.controls import choice, steps
from bootlab.explore.frame import Frame
from bootlab.explore.panel import Panel
from bootlab.plots import BOOTSTRAP, DATA, ESTIMATE, TRUTH, Style

_GROUP = 5  # Neighbouring rows that form a cluster.
_SHARED = 0.8  # The part of the noise's variance that a cluster has in common, if any.
_NOISE_SD = 0.5
_SHAPES: dict[str, Callable[..., np.ndarray]] = {  # The noise's relative size along the signal.
    "even": np.ones_like,
    "loud at the ends": lambda s: np.abs(2 * s - 1),
    "loud in the middle": lambda s: 1 - np.abs(2 * s - 1),
    "shared in groups": np.ones_like,
}
_SCHEMES = {
    "residual": lambda groups: bl.Residual(),
    "pairs": lambda groups: bl.Paired(),
    "wild": lambda groups: bl.Wild(),
    "cluster": bl.Cluster,
}


def _scatter(panel: Panel, title: str, s: np.ndarray, y: np.ndarray, style: Style) -> None:
    panel.axes(
        x=(-0.03, 1.03),
        y=(-1, 5),
        xticks=[0, 0.5, 1],
        title=title,
        xlabel="signal s",
        ylabel="Y",
    )
    intercept, slope = bl.stats.ols(s, y)
    panel.dots(s, y, style, alpha=0.6, size=4)
    panel.curve([0, 1], [intercept, intercept + slope], ESTIMATE, label="fitted line")


@explorer(
    panels=(1, 1, 1.2),
    n=steps("Sample size n", [20, 30, 50, 100, 150, 200, 300], 100),
    noise=choice("Noise", _SHAPES, "loud at the ends"),
    scheme=choice("Scheme", _SCHEMES),
)
def regression_schemes(frame: Frame, n: int, noise: str, scheme: str) -> str:
    """Resample the line Y = 1 + 2 s + W in four ways, under four kinds of noise W.

    A scheme finds the slope's true spread only if its resamples keep what matters in the noise.
    The clusters are runs of five neighbouring rows.
    """
    s, groups = (np.arange(n) + 0.5) / n, np.arange(n) // _GROUP
    sd = _SHAPES[noise](s)
    sd *= _NOISE_SD / np.sqrt(np.mean(sd**2))
    shared = _SHARED if noise == "shared in groups" else 0.0
    own, common = frame.rng(0).normal(size=(2, n))
    y = 1 + 2 * s + sd * (np.sqrt(1 - shared) * own + np.sqrt(shared) * common[groups])

    # The slope's error is a weighted sum of Gaussian noise, so its law is known exactly.
    terms = sd * (s - s.mean()) / np.sum((s - s.mean()) ** 2)
    true_se = np.sqrt(
        (1 - shared) * np.sum(terms**2) + shared * np.sum(np.bincount(groups, terms) ** 2)
    )
    how = _SCHEMES[scheme](groups)
    r = bl.bootstrap((s, y), bl.stats.ols, scheme=how, n_resamples=999, rng=frame.rng(1))
    slope = r.component("slope")
    (resample,) = bl.resamples((s, y), 1, scheme=how, rng=frame.rng(2))

    left, middle, right = frame.panels
    _scatter(left, "The data", s, y, DATA)
    _scatter(middle, "One resample", resample[0], resample[1], BOOTSTRAP)
    right.axes(
        x=(-5, 5),
        y=(0, 1),
        yticks=[],
        xticks=[-4, -2, 0, 2, 4],
        title="The slope's error",
        xlabel="error / true standard error",
        ylabel="density",
    )
    grid = np.linspace(-5, 5, 101)
    right.histogram(slope.errors / true_se, BOOTSTRAP, bins=40, label="bootstrap")
    right.curve(grid, np.exp(-(grid**2) / 2) / np.sqrt(2 * np.pi), TRUTH, label="truth")
    return (
        f"On this sample the {scheme} bootstrap gives the slope a standard error of "
        f"{slope.se:.3f}, which is {slope.se / true_se:.2f} times the true {true_se:.3f}."
    )
