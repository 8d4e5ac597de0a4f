"""The spectrum of an autoregression, and how often its bands hold it."""

import functools

import numpy as np
import pytest
from library.support import ar_series, close, each, mean_is

import bootlab as bl

N, COUNT = 256, 300


def true_spectrum(phi, frequency):
    lags = np.arange(1, np.size(phi) + 1)
    return 2 / np.abs(1 - np.exp(-2j * np.pi * np.outer(frequency, lags)) @ np.atleast_1d(phi)) ** 2


def through_the_window(s, phi):
    """Average the true spectrum with the documented parabolic window."""
    gap = np.abs(s.frequency[:, None] - s.frequency) / (s.bandwidth + s.frequency[0])
    weights = (1 - gap**2).clip(0)
    return weights @ true_spectrum(phi, s.frequency) / weights.sum(axis=1)


@functools.cache
def study(phi, method):
    rng, ratios, pointwise, together = np.random.default_rng(0), [], [], []
    for _ in range(COUNT):
        s = bl.spectrum(ar_series(phi, N, rng), method=method, n_resamples=199, rng=rng)
        truth, (low, high) = through_the_window(s, phi), s.band(0.9)
        ratios.append(s.estimate / truth)
        pointwise.append(np.mean((low <= truth) & (truth <= high)))
        together.append(truth in s.band(0.9, simultaneous=True))
    return np.array(ratios), np.array(pointwise), np.array(together)


models = each("phi", [0.0, 0.6, (0.9, -0.5)])
methods = each("method", ["residual", "sieve"])


@models
def test_the_estimate_is_the_true_spectrum_on_average(phi):
    mean_is(study(phi, "residual")[0][:, ::8], 1)


@models
@methods
def test_pointwise_bands_cover(phi, method):
    """A bootstrap band is only approximate, so two points are allowed beside the noise."""
    covered = study(phi, method)[1]
    assert abs(covered.mean() - 0.9) <= 0.02 + 3.5 * covered.std() / np.sqrt(COUNT)


@models
@methods
def test_simultaneous_bands_cover(phi, method):
    assert abs(study(phi, method)[2].mean() - 0.9) <= 0.02 + 3.5 * np.sqrt(0.09 / COUNT)


@methods
def test_a_long_series_gives_the_true_spectrum(method):
    s = bl.spectrum(ar_series(0.6, 20_000, 0), method=method, n_resamples=199, rng=0)
    assert true_spectrum(0.6, s.frequency) in s.band(0.99, simultaneous=True)
    assert np.mean(s.replicates / s.centre) == pytest.approx(1, abs=0.01)


@methods
def test_spacing_changes_only_the_units(method):
    y = ar_series(0.6, 100, 0)
    a, b = (bl.spectrum(y, method=method, spacing=d, n_resamples=99, rng=0) for d in (1, 0.5))
    close(b.frequency, 2 * a.frequency)
    close(tuple(b.band()), np.array(tuple(a.band())) / 2)
    wide, narrow = a.band(simultaneous=True), a.band()
    assert (wide.width > narrow.width).all()
