"""Explorers of bootstraps that rebuild a series from a fitted model."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import signal

import bootlab as bl
from bootlab.explore.base import explorer
from bootlab.explore.controls import choice, slider, steps
from bootlab.explore.frame import Frame
from bootlab.explore.panel import Panel
from bootlab.plots import BOOTSTRAP, DATA, METHODS, TRUTH, Style
from bootlab.plots.binning import Floats

_MODELS: dict[str, bl.Scheme] = {
    "AR(1)": bl.Autoregressive(1),
    "AR(2)": bl.Autoregressive(2),
    "order by AIC": bl.Autoregressive("aic"),
    "independent rows": bl.IID(),
}
_LAGS = range(1, 11)
_SHOWN = 50  # values of each series that are drawn
_Z = np.linspace(-6, 6, 121)


def _stack(panel: Panel, series: dict[str, tuple[Floats, Style]], room: float, title: str) -> None:
    """Draw the start of each series, one above another and `room` apart, named on the axis."""
    levels = -room * np.arange(len(series))
    panel.axes(
        x=(0, _SHOWN),
        y=(levels[-1] - 0.6 * room, 0.6 * room),
        yticks=dict(zip(levels, series, strict=True)),
        title=title,
        xlabel="time step",
    )
    for level, (y, style) in zip(levels, series.values(), strict=True):
        panel.curve(np.arange(1, _SHOWN + 1), level + y[:_SHOWN], Style(style.color), size=1.2)


def _ar2(rho1: float, phi2: float, n: int, rng: np.random.Generator) -> tuple[Floats, float]:
    """Draw a stationary Gaussian AR(2) of variance 1, and give the exact SE of its mean."""
    a = [1, -rho1 * (1 - phi2), -phi2]
    w = rng.normal(size=n)
    start = np.array([w[0], rho1 * w[0] + np.sqrt(1 - rho1**2) * w[1]])
    noise = np.sqrt((1 - rho1**2) * (1 - phi2**2)) * w[2:]

    def carry_on(first: Floats, inputs: Floats) -> Floats:
        state = signal.lfiltic([1], a, first[::-1])
        return np.append(first, signal.lfilter([1], a, inputs, zi=state)[0])

    # The autocorrelations obey the same recursion, without the noise.
    rho = carry_on(np.array([1, rho1]), np.zeros(n - 2))
    return carry_on(start, noise), float(np.sqrt(2 * (n - np.arange(n)) @ rho - n) / n)


@explorer(
    panels=(1, 1, 1.1),
    rho1=slider("Correlation ρ(1)", -0.8, 0.8, 0.5, step=0.1),
    phi2=slider("Coefficient φ₂", -0.8, 0.8, 0.5, step=0.1),
    n=steps("Length n", [50, 100, 200, 400], 200),
    model=choice("Model fitted", _MODELS),
)
def ar_coefficients(frame: Frame, rho1: float, phi2: float, n: int, model: str) -> str:
    """Bootstrap the mean of an AR(2) series with the right model and with wrong ones.

    The series has variance 1 and lag-1 correlation ρ(1), so φ₁ = ρ(1) (1 - φ₂) and every setting
    is stationary. An AR(1) model sees only ρ(1): move φ₂, and the truth changes behind its back.
    """
    y, truth = _ar2(rho1, phi2, n, frame.rng(0))
    left, middle, right = frame.panels
    middle.axes(
        x=(0.3, 10.7),
        y=(-1, 1),
        xticks=[1, 4, 7, 10],
        yticks=[-1, 0, 1],
        title="Does the model fit?",
        xlabel="lag",
        ylabel="autocorrelation",
    )
    right.axes(
        x=(-6, 6),
        y=(0, None),
        yticks=[],
        title="Error in the mean",
        xlabel="in true standard errors",
        ylabel="density",
    )
    series = {"data": (y, DATA)}
    try:
        r = bl.bootstrap(y, np.mean, scheme=_MODELS[model], n_resamples=499, rng=frame.rng(1))
    except bl.Refusal:
        reading = "The model fitted to this series is explosive. Draw a new sample, or raise n."
    else:
        copies = np.array(bl.resamples(y, 99, scheme=r.scheme, rng=frame.rng(2)))
        series["resample"] = (copies[0], BOOTSTRAP)
        # Of 99 values, the 5th from each end bound the central 90%.
        correlations = np.sort([bl.stats.autocorrelation(k).batch(copies)[0] for k in _LAGS])
        middle.band(_LAGS, correlations[:, 4], correlations[:, -5], label="90% of resamples")
        right.histogram(r.errors / truth, BOOTSTRAP, bins=40, label="bootstrap")
        fitted = f"AR({r.scheme.order})" if isinstance(r.scheme, bl.Autoregressive) else model
        reading = (
            f"With φ₁ = {rho1 * (1 - phi2):.2f} and φ₂ = {phi2:.1f}, the mean has standard error "
            f"{truth:.3f}. The bootstrap of {fitted} says {r.se:.3f}: {r.se / truth:.2f} times "
            "the truth."
        )
    _stack(left, series, 6, "The first 50 values")
    observed = [bl.stats.autocorrelation(k).batch(y[np.newaxis])[0, 0] for k in _LAGS]
    middle.dots(_LAGS, observed, DATA, label="data")
    right.curve(_Z, np.exp(-(_Z**2) / 2) / np.sqrt(2 * np.pi), TRUTH, label="truth")
    return reading


def _saturating(theta: Floats, lag1: Floats, lag2: Floats) -> Floats:
    return np.tanh(theta[0] * lag1 + theta[1] * lag2)


_THETA = np.array([1.2, -0.75])  # at a gain of 1
_WARM_UP = 60
_FITS: dict[str, tuple[bl.Scheme, Style]] = {
    "tanh model": (bl.Markov(bl.MarkovModel(_saturating, _THETA.tolist(), order=2)), BOOTSTRAP),
    "linear AR(2)": (bl.Autoregressive(2), METHODS[2]),
}
_STATISTICS: dict[str, Callable[..., Any]] = {"standard deviation": np.std, "mean": np.mean}


def _oscillators(gain: float, noise: float, n: int, rng: np.random.Generator) -> Floats:
    """Draw 500 independent series, one to a row, that have had time to settle."""
    y, theta = noise * rng.normal(size=(_WARM_UP + n, 500)), gain * _THETA
    for i in range(2, len(y)):
        y[i] += _saturating(theta, y[i - 1], y[i - 2])
    return y[_WARM_UP:].T


@explorer(
    panels=2,
    gain=slider("Gain g", 0.5, 2.5, 2.0, step=0.25),
    noise=slider("Noise SD", 0.2, 0.6, 0.2, step=0.1),
    n=steps("Length n", [50, 100, 150], 100),
    statistic=choice("Statistic", _STATISTICS),
)
def nonlinear_model(frame: Frame, gain: float, noise: float, n: int, statistic: str) -> str:
    """Bootstrap a saturating oscillator with its own model and with a linear one.

    The series is y[i] = tanh(g (1.2 y[i-1] - 0.75 y[i-2])) + noise. At a low gain it is all but
    linear. At a high gain it holds a steady amplitude, which no linear model can copy.
    """
    measure = _STATISTICS[statistic]
    population = _oscillators(gain, noise, n, frame.rng(0))
    y, truth = population[0], measure(population, axis=1)
    true_se = truth.std(ddof=1)

    left, right = frame.panels
    right.axes(
        x=(-8, 8),
        y=(0, None),
        yticks=[],
        title=f"Spread of the {statistic}",
        xlabel="from its average, in true standard errors",
        ylabel="density",
    )
    series, verdicts = {"data": (y, DATA)}, []
    for name, (scheme, style) in _FITS.items():
        try:
            copies = np.array(bl.resamples(y, 500, scheme=scheme, rng=frame.rng(1)))
        except bl.Refusal:
            verdicts.append(f"the {name} has no usable fit to this series")
            continue
        values = measure(copies, axis=1)
        series[name] = (copies[0], style)
        right.histogram((values - values.mean()) / true_se, style, bins=32, label=name)
        se = values.std(ddof=1)
        verdicts.append(f"the {name} says {se:.3f} ({se / true_se:.1f} times that)")
    right.histogram((truth - truth.mean()) / true_se, TRUTH, bins=32, label="truth")
    _stack(left, series, 4.5, "The data, and a resample of each fit")
    return (
        f"Over 500 fresh series the {statistic} has standard error {true_se:.3f}. "
        f"From this one series, {' and '.join(verdicts)}."
    )
