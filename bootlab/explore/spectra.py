"""An explorer of spectral estimates and their bands."""

import numpy as np
from scipy import signal

import bootlab as bl
from bootlab.explore.base import explorer
from bootlab.explore.controls import choice, steps, toggle
from bootlab.explore.frame import Frame
from bootlab.plots import BOOTSTRAP, DATA, ESTIMATE, MISS, TRUTH
from bootlab.studies.spectrum import smoother

_N = 256
_WAVE = 32  # cycles in the record, so a period of 8 steps
# Each series is an autoregression with these coefficients, plus a sine wave of this amplitude.
_SERIES: dict[str, tuple[tuple[float, ...], float]] = {
    "white noise": ((), 0),
    "AR(1), no cycle": ((0.7,), 0),
    "AR(2), a loose cycle": ((1.2, -0.7), 0),
    "sine wave in noise": ((), 0.8),
}


def _simulate(name: str, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Return a series, and its true spectrum at the Fourier frequencies."""
    phi, amplitude = _SERIES[name]
    polynomial = np.append(1, np.negative(phi))
    y = signal.lfilter([1], polynomial, rng.normal(size=2 * _N))[_N:]
    y += amplitude * np.sin(2 * np.pi * _WAVE * np.arange(_N) / _N)
    truth = 2 / np.abs(np.fft.rfft(polynomial, _N)[1:-1]) ** 2
    truth[_WAVE - 1] += _N * amplitude**2 / 2  # the wave's variance, in a strip of width 1 / n
    return y, truth


@explorer(
    panels=(1, 2),
    button="New series",
    reach=steps("Half-width h", (2, 3, 4, 5, 6, 8, 10, 12, 16, 20), 4),
    series=choice("Series", _SERIES),
    method=choice("Method", ("sieve", "residual")),
    simultaneous=toggle("Simultaneous band"),
)
def spectrum_bands(frame: Frame, reach: int, series: str, method: str, simultaneous: bool) -> str:
    """Smooth a periodogram over h neighbours each side, and put a 95% band round it.

    White noise has a flat spectrum, so every peak that it shows is an accident. Press the button
    and count how often each kind of band excludes the truth somewhere.
    """
    y, truth = _simulate(series, frame.rng(0))
    s = bl.spectrum(y, method=method, bandwidth=reach / _N, n_resamples=399, rng=frame.rng(1))
    low, high = s.band(simultaneous=simultaneous)
    target = smoother(len(truth), reach, np.arange(len(truth))) @ truth
    missed = (target < low) | (target > high)

    left, right = frame.panels
    left.axes(x=(0, 100), y=(-9, 9), title="The first 100 values", xlabel="step", ylabel="value")
    left.curve(np.arange(100), y[:100], DATA, size=1)

    right.axes(
        x=(0, 0.5),
        y=(0.05, 300),
        ylog=True,
        title=f"The spectrum, from all {_N}",
        xlabel="frequency (cycles per step)",
        ylabel="spectral density",
    )
    right.dots(s.frequency, s.periodogram, DATA, size=2.5, alpha=0.6, label="periodogram")
    right.band(s.frequency, low, high, BOOTSTRAP, label="95% band")
    right.curve(s.frequency, truth, TRUTH, size=0.6, alpha=0.6, label="truth")
    right.curve(s.frequency, target, TRUTH, label="truth, smoothed")
    right.curve(s.frequency, s.estimate, ESTIMATE, label="estimate")
    right.dots(s.frequency[missed], target[missed], MISS, size=6, label="missed")
    if method == "sieve" and _SERIES[series][1]:
        frame.notes.append(
            "No autoregression makes a steady sine wave: the sieve's model is wrong."
        )
    return (
        f"The estimate is highest at a period of {1 / s.frequency[s.estimate.argmax()]:.1f} "
        f"steps. The {'simultaneous' if simultaneous else 'pointwise'} band misses the smoothed "
        f"truth at {missed.sum()} of {len(missed)} frequencies."
    )
