"""Explorers of hypothesis tests."""

from collections.abc import Callable
from typing import Any

import numpy as np

import bootlab as bl
from bootlab.explore.base import explorer
from bootlab.explore.controls import choice, log_slider, slider, toggle
from bootlab.explore.frame import Frame
from bootlab.plots import BOOTSTRAP, DATA, ESTIMATE, METHODS, TRUTH


def _impulsive(rng: np.random.Generator, n: int) -> np.ndarray:
    """Draw Gaussian noise in which one value in ten is eight times too large."""
    return rng.normal(size=n) * np.where(rng.random(n) < 0.1, 8, 1) / np.sqrt(0.9 + 0.1 * 64)


# All have mean 0 and standard deviation 1.
_NOISES: dict[str, Callable[[np.random.Generator, int], np.ndarray]] = {
    "Gaussian": lambda rng, n: rng.normal(size=n),
    "skewed left": lambda rng, n: 1 - rng.exponential(size=n),
    "skewed right": lambda rng, n: rng.exponential(size=n) - 1,
    "impulsive": _impulsive,
}
_RECORDS = 1000
_AMPLITUDES = np.linspace(0, 1.2, 61)
_TESTS = {"t test": METHODS[0], "bootstrap-t": BOOTSTRAP, "trimmed mean": METHODS[1]}


@explorer(
    panels=2,
    mean=slider("True mean", 0, 1.5, 0.6, step=0.1),
    n=log_slider("Sample size n", 10, 100, 20),
    impose=toggle("Impose the null"),
)
def imposing_the_null(frame: Frame, mean: float, n: int, impose: bool) -> str:
    """Test that a mean is 0 against a larger one, resampling the data as they are or shifted.

    Raise the true mean. Unless the null is imposed, the resamples move along with the data and
    the p-value stays near one half.
    """
    y = mean + frame.rng(0).normal(size=n)
    observed = float(y.mean())
    source = y - observed if impose else y
    means = bl.bootstrap(source, np.mean, n_resamples=1999, rng=frame.rng(1)).replicates
    test = bl.HypothesisTest(observed, means, "greater", "mean", exact=False, estimate=observed)

    left, right = frame.panels
    left.axes(
        x=(-4, 5),
        y=(-0.5, 1.5),
        yticks={0: "drawn from", 1: "observed"},
        title="What the resamples are drawn from",
        xlabel="value",
    )
    jitter = frame.rng(2).uniform(-0.2, 0.2, n)
    left.vline(0, TRUTH, label="null value", size=1)
    left.dots(y, 1 + jitter, DATA, alpha=0.7)
    left.dots(source, jitter, BOOTSTRAP, alpha=0.7)
    left.dots([observed, source.mean()], [0.68, -0.32], ESTIMATE, size=9, label="mean")

    right.axes(
        x=(-1.25, 2.75),
        y=(0, None),
        yticks=[],
        title="What the observed mean is compared with",
        xlabel="mean of a sample",
        ylabel="density",
    )
    right.histogram(means, BOOTSTRAP, bins=80, label="resampled means")
    grid = np.linspace(-1.25, 2.75, 401)
    density = np.sqrt(n / (2 * np.pi)) * np.exp(-n * grid**2 / 2)
    right.curve(grid, density, TRUTH, label="true null distribution")
    right.vline(observed, ESTIMATE, label="observed mean")
    verdict = (
        f"With the null imposed, p = {test.pvalue:.4f}."
        if impose
        else f"Without the null imposed, {test.pvalue:.0%} of the resamples lie above it, and "
        "that share says nothing about the null."
    )
    return f"The observed mean is {observed:z.2f}. {verdict}"


def _lower_limits(noise: str, n: int, alpha: float, seed: int) -> dict[str, np.ndarray]:
    """Return each test's one-sided lower limits for records of pure noise.

    A test rejects when its limit is above 0. A signal adds its amplitude to every limit, so this
    one study gives the whole power curve.
    """

    def study(statistic: Any, methods: dict[str, dict[str, Any]]) -> dict[str, np.ndarray]:
        table = bl.repeated_intervals(
            _NOISES[noise],
            statistic,
            truth=0,
            n=n,
            methods={name: {**how, "alternative": "greater"} for name, how in methods.items()},
            level=1 - alpha,
            n_datasets=_RECORDS,
            n_resamples=199,
            rng=seed,
            progress=False,
        )
        return {name: table["low"][table["method"] == name].to_numpy() for name in methods}

    of_means: dict[str, dict[str, Any]] = {
        "t test": {"method": "normal", "expand": True},  # Student's, with a bootstrap se
        "bootstrap-t": {"method": "studentized"},
    }
    trimmed = {"trimmed mean": {"method": "percentile"}}
    return study(np.mean, of_means) | study(bl.stats.trimmed_mean(0.2), trimmed)


@explorer(
    panels=(2, 3),
    button="New records",
    amplitude=slider("Amplitude A", 0, 1.2, 0.4, step=0.05),
    noise=choice("Noise", _NOISES),
    n=choice("Record length n", (10, 20, 40), 20),
    alpha=choice("Promised size α", (0.1, 0.05, 0.01), 0.05),
)
def power(frame: Frame, amplitude: float, noise: str, n: int, alpha: float) -> str:
    """Count how often three tests detect a constant signal in noise.

    Read each curve at amplitude 0 first: that is the test's size. A test that starts above α has
    bought its power with false alarms.
    """
    limits = frame.cached(_lower_limits, noise, n, alpha, frame.seed)

    left, right = frame.panels
    left.axes(x=(0, n + 1), y=(-6, 6), title="One record", xlabel="reading", ylabel="value")
    left.hline(0, DATA, size=0.6)
    left.hline(amplitude, TRUTH, label="signal")
    record = amplitude + _NOISES[noise](frame.rng(0), n)
    left.dots(np.arange(1, n + 1), record, DATA, label="signal + noise")

    right.axes(
        x=(0, 1.2),
        y=(0, 1.02),
        title=f"Power, from {_RECORDS:,} records",
        xlabel="amplitude A, in standard deviations of the noise",
        ylabel="share detected",
    )
    right.hline(alpha, TRUTH, size=0.8, label="α")
    right.vline(amplitude, DATA, size=0.8)
    sizes, powers = [], []
    for name, style in _TESTS.items():
        low = limits[name]
        right.curve(_AMPLITUDES, (low > -_AMPLITUDES[:, None]).mean(axis=1), style, label=name)
        detected = np.mean(low > -amplitude)
        right.dots(amplitude, detected, style, size=7)
        sizes.append(f"{name} {np.mean(low > 0):.1%}")
        powers.append(f"{name} {detected:.0%}")
    if noise.startswith("skewed"):
        frame.notes.append(
            "The trimmed mean of skewed noise is not 0, so that test has the wrong null."
        )
    error = np.sqrt(alpha * (1 - alpha) / _RECORDS)
    return (
        f"False alarms: {', '.join(sizes)}; an exact test would give {alpha:.0%} ± {error:.1%}. "
        f"Rejections at A = {amplitude:g}: {', '.join(powers)}."
    )
