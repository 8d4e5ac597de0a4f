"""A smoothed periodogram, with bootstrap bands."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import scipy

from ..draws import BATCH_VALUES, with_replacement
from ..engine.loop import Loop, even_batches, new_seed
from ..engine.workers import Workers
from ..inputs import as_data
from ..problems import Refusal, one_of, real_number, whole_number
from ..result import Interval
from ..result.measures import quantile
from ..result.request import Request
from ..row_labels import require_time_order
from ..samples import Array, Batch, Data, single_column
from ..schemes import Autoregressive
from ..stats.series import require_length

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_FREQUENCIES = 512
"""Beyond this many, frequencies much closer together than the bandwidth are passed over."""


@dataclass(frozen=True, repr=False, eq=False)
class Spectrum:
    """A one-sided spectral density, in variance per unit of frequency, and its replicates.

    Attributes
    ----------
    frequency : ndarray
        Cycles per unit of time, without 0 and without the Nyquist frequency.
    periodogram, estimate : ndarray
        The raw and the smoothed periodogram at those frequencies.
    replicates : ndarray
        The smoothed periodogram of each resample: (B, frequencies).
    centre : ndarray
        The smoothed spectrum of the world that the resamples come from.
    bandwidth : float
        The smoothing window's half-width, as a frequency.
    method, name : str
    """

    frequency: Array
    periodogram: Array
    estimate: Array
    replicates: Array
    centre: Array
    bandwidth: float
    method: str
    name: str

    def band(self, level: float = 0.95, *, simultaneous: bool = False) -> Interval:
        """Compute a confidence band for the spectrum as seen through the smoothing window.

        A peak narrower than the window is lower and wider there than in the true spectrum. The
        band is the basic interval on the log scale. On a few hundred values, a simultaneous 95%
        band holds the whole curve 90% to 93% of the time; the sieve does better than the
        residual method where the spectrum spans decades.

        Parameters
        ----------
        level : float
        simultaneous : bool
            False covers each frequency with that chance; True covers all of them at once.

        Returns
        -------
        Interval
            ``low`` and ``high`` have one value for each frequency.
        """
        request = Request("basic", level)
        request.require_resamples(len(self.replicates))
        errors = np.log(self.replicates.T / self.centre[:, np.newaxis])
        if simultaneous:
            # Judge each resample by its worst frequency, upwards and downwards.
            mean, sd = errors.mean(axis=1), errors.std(axis=1)
            errors -= mean[:, np.newaxis]
            errors /= sd[:, np.newaxis]
            worst = np.sort([errors.min(axis=0), errors.max(axis=0)])
            down, up = (
                mean + sd * quantile(worst, np.array([request.tail, 1 - request.tail]))[:, None]
            )
        else:
            errors.sort(axis=1)
            down, up = quantile(errors, request.tail), quantile(errors, 1 - request.tail)
        details = "simultaneous" if simultaneous else "pointwise"
        labels = tuple(f"{frequency:.4g}" for frequency in self.frequency)
        low, high = self.estimate / np.exp(up), self.estimate / np.exp(down)
        return Interval(low, high, "basic", request.level, f"{details}, log scale", labels)

    def plot(self, ax: "Axes | None" = None, **options: Any) -> "Axes":
        """Draw the estimate and its bands, and return the Axes; see `plots.spectrum`."""
        from .. import plots

        return plots.spectrum(self, ax, **options)

    def __repr__(self) -> str:
        peak = self.frequency[self.estimate.argmax()]
        return (
            f"Spectrum of {self.name}: {len(self.frequency)} frequencies, bandwidth "
            f"{self.bandwidth:.3g}, {len(self.replicates):,} resamples by the {self.method} method"
            f"\nHighest at frequency {peak:.4g} (period {1 / peak:.4g})"
        )


def periodogram(y: Array) -> Array:
    """Give 2 |FFT|^2 / n at the frequencies j / n strictly between 0 and 1/2."""
    n = y.shape[-1]
    waves = np.fft.rfft(y - y[..., :1])[..., 1 : (n + 1) // 2]
    return (waves.real**2 + waves.imag**2) * (2 / n)


def smoother(size: int, reach: int, at: Array) -> Any:
    """Build the sparse matrix that averages `reach` neighbours each side with parabolic weights.

    Near the ends the window is cut short, and what is left of it is scaled to add up to 1.
    """
    offsets = np.arange(-reach, reach + 1)
    columns = at[:, np.newaxis] + offsets
    weights = (1 - (offsets / (reach + 1)) ** 2) * ((columns >= 0) & (columns < size))
    weights /= weights.sum(axis=1, keepdims=True)
    starts = np.arange(len(at) + 1) * len(offsets)
    entries = (weights.ravel(), columns.clip(0, size - 1).ravel(), starts)
    return scipy.sparse.csr_array(entries, shape=(len(at), size))


def spectrum(
    series: Any,
    *,
    method: str = "residual",
    bandwidth: float | None = None,
    spacing: float = 1.0,
    order: int | str = "aic",
    n_resamples: int = 999,
    rng: Any = None,
    n_jobs: int | None = None,
    progress: bool = True,
) -> Spectrum:
    """Estimate the spectrum of a stationary series, and bootstrap the estimate.

    Parameters
    ----------
    series : array_like or Series
        At least 16 values at equal steps. The mean is removed, but a trend is not.
    method : {"residual", "sieve"}
        "residual" resamples the ratios of the periodogram to its smoothed version, after Franke
        and Härdle. "sieve" simulates a fitted autoregression.
    bandwidth : float, optional
        The half-width of the smoothing window, in cycles per unit of time. It is rounded to a
        whole number of Fourier frequencies: by default sqrt(n) / 3 of them, and at least 2.
    spacing : float
        The time, or the depth, from one value to the next.
    order : int or "aic"
        The order of the sieve's autoregression.
    n_resamples, rng, n_jobs, progress
        As for `bootstrap`.

    Returns
    -------
    Spectrum

    Examples
    --------
    >>> import bootlab as bl
    >>> s = bl.spectrum(bl.datasets.load("sunspots")["sunspots"], rng=0)
    >>> round(1 / s.frequency[s.estimate.argmax()])
    11
    >>> low, high = s.band(simultaneous=True)
    """
    method = one_of(method, "method", ["residual", "sieve"])
    count = whole_number(n_resamples, "n_resamples", least=2)
    data = as_data(series, "spectrum")
    require_time_order(data)
    y = single_column(data, "spectrum")
    require_length(data, 16, "spectrum")
    if real_number(spacing, "spacing") <= 0:
        raise ValueError(f"spacing must be positive, not {spacing}.")
    raw, step = periodogram(y), 1 / (len(y) * spacing)
    reach = _reach(bandwidth, step, len(y))
    at = np.arange(0, len(raw), max(1, min(reach // 3, len(raw) // MOST_FREQUENCIES)))
    smooth = smoother(len(raw), reach, at)
    estimate = smooth @ raw
    if not estimate.min() > 1e-24 * estimate.max():
        raise Refusal("The series is constant or free of noise, so there is nothing to resample.")

    with np.errstate(all="ignore"):
        if method == "sieve":
            world, draw = _sieve(data, order)
        else:
            world, draw = _residuals(raw, smooth, at)
    batch = even_batches(count, max(4, BATCH_VALUES // len(raw)))
    loop = Loop(draw, lambda ordinates: smooth @ ordinates.T, new_seed(rng), batch, batch)
    values = loop.run(count, Workers(n_jobs, progress), 2 * len(y))
    values *= spacing
    values.flags.writeable = False
    return Spectrum(
        frequency=(at + 1) * step,
        periodogram=raw[at] * spacing,
        estimate=estimate * spacing,
        replicates=values.T,
        centre=smooth @ world * spacing,
        bandwidth=reach * step,
        method=method,
        name=data[0].names[0] if data[0].names else "the series",
    )


def _reach(bandwidth: float | None, step: float, n: int) -> int:
    if bandwidth is None:
        return max(2, round(math.sqrt(n) / 3))
    reach = round(real_number(bandwidth, "bandwidth") / step)
    if not 1 <= reach <= n // 2:
        raise ValueError(
            f"bandwidth is a frequency, and for this series it must lie between {step:.3g} and "
            f"{n // 2 * step:.3g}, not {bandwidth}."
        )
    return reach


def _residuals(raw: Array, smooth: Any, at: Array) -> tuple[Array, Any]:
    """Periodogram values are the spectrum times nearly independent noise: resample that noise."""
    estimate = smooth @ raw
    smoothed = np.interp(np.arange(len(raw)), at, estimate)
    # Compare each value with its neighbours alone, or its own share would pull the ratio to 1.
    own = smooth[np.arange(len(at)), at]
    ratios = raw[at] * (1 - own) / np.maximum(estimate - own * raw[at], 1e-3 * estimate)
    # Those neighbours are noisy too, so the ratio has an F law. This undoes that.
    neighbours = (1 - own) ** 2 / ((smooth * smooth).sum(axis=1) - own**2)
    ratios = neighbours * np.log1p(ratios / neighbours)
    ratios /= ratios.mean()

    def draw(rng: np.random.Generator, size: int) -> Batch:
        noise = ratios.take(with_replacement(rng, len(at), (len(raw), size)), mode="wrap")
        noise *= smoothed[:, np.newaxis]
        return (noise.T,)

    return smoothed, draw


def _sieve(data: Data, order: int | str) -> tuple[Array, Any]:
    """Simulate a fitted autoregression, whose spectrum is known."""
    scheme = Autoregressive(order).fitted(data)
    _, phi, residuals = scheme.model(data)
    n, series = len(data[0]), scheme.sampler(data)
    gain = np.abs(np.fft.rfft([1, *-phi], n)[1 : (n + 1) // 2]) ** -2.0
    return 2 * residuals.var() * gain, lambda rng, size: (
        periodogram(series(rng, size)[0].reshape(size, n)),
    )
