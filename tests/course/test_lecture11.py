"""What lecture 11 says in prose is true beyond the seed that it shows."""

import numpy as np
import pytest
from scipy import signal, stats

import bootlab as bl
from bootlab import explore

N = 256
FREQUENCY = np.arange(1, N // 2) / N
SUNSPOTS = bl.datasets.load("sunspots")["sunspots"].to_numpy()
TRUTH = 2 * np.abs(signal.freqz(1, [1, -1.2, 0.7], FREQUENCY, fs=1)[1]) ** 2


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def weights(h):
    return 1 - (np.arange(-h, h + 1) / (h + 1)) ** 2


def smooth(raw, h):
    return np.convolve(raw, weights(h), "same") / np.convolve(np.ones(len(raw)), weights(h), "same")


def simulate(rng, count, phi=(1.2, -0.7)):
    return signal.lfilter([1], [1, *np.negative(phi)], rng.normal(size=(count, 2 * N)))[:, N:]


def periodogram(y):
    return signal.periodogram(y)[1][..., 1:-1]


def test_arithmetic():
    assert round(sum(1 / k for k in range(1, 128)), 1) == 5.4
    assert [round(np.linalg.norm(weights(h)) / weights(h).sum(), 2) for h in (4, 16)] == [
        0.35,
        0.19,
    ]
    assert round(0.95**12, 2) == 0.54
    assert round(1 / FREQUENCY[TRUTH.argmax()]) == 8
    assert smooth(TRUTH, 20).max() < 0.6 * TRUTH.max()


def test_white_noise_usually_has_a_spike_five_times_the_background(rng):
    highest = periodogram(rng.normal(size=(2000, N))).max(axis=1) / 2
    assert highest.mean() == pytest.approx(5.425, abs=4 * highest.std() / np.sqrt(2000))
    assert np.mean(highest > 5) > 0.5


def test_the_peak_leaks_into_the_weakest_frequencies(rng):
    excess = (periodogram(simulate(rng, 1000)) / TRUTH)[:, -30:].mean(axis=1)
    assert excess.mean() > 1 + 4 * excess.std() / np.sqrt(1000)


def test_plain_ratios_vary_too_little_and_more_so_in_a_narrow_window(rng):
    raw = periodogram(simulate(rng, 200))
    narrow, wide = (np.mean([np.std(r / smooth(r, h)) for r in raw]) for h in (2, 5))
    assert narrow < wide < 0.95


def test_a_ratio_to_m_neighbours_has_an_f_law_that_the_logarithm_undoes(rng):
    m, r = 8, np.linspace(0, 9, 10)
    assert (1 + r / m) ** -m == pytest.approx(stats.f.sf(r, 2, 2 * m))
    ratios = rng.exponential(size=20_000) / rng.exponential(size=(20_000, m)).mean(axis=1)
    assert ratios.std() / ratios.mean() > 1.1
    assert stats.kstest(m * np.log1p(ratios / m), "expon").pvalue > 0.001


def test_the_library_resamples_the_ratios_that_the_lecture_describes(rng):
    y, j = simulate(rng, 1)[0], np.arange(len(FREQUENCY))
    raw, window = periodogram(y), np.maximum(0, 1 - ((j[:, None] - j) / 3) ** 2)
    others = window - np.eye(len(j))
    others /= others.sum(axis=1, keepdims=True)
    m = 1 / np.sum(others**2, axis=1)
    ratios = m * np.log1p(raw / (others @ raw) / m)
    window *= smooth(raw, 2) / window.sum(axis=1, keepdims=True)
    expected = np.linalg.norm(window, axis=1) * ratios.std() / ratios.mean()
    s = bl.spectrum(y, method="residual", bandwidth=2 / N, n_resamples=20_000, rng=rng)
    assert np.mean(s.replicates.std(axis=0) / expected) == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize(("method", "stated"), [("residual", 0.9), ("sieve", 0.93)])
def test_coverage_of_the_bands(rng, method, stated):
    count, target = 400, smooth(TRUTH, 5)
    options = {"method": method, "bandwidth": 5 / N, "n_resamples": 399, "rng": rng}
    spectra = [bl.spectrum(y, **options) for y in simulate(rng, count)]
    inside = np.array(
        [(low <= target) & (target <= high) for low, high in map(bl.Spectrum.band, spectra)]
    )
    error = inside.mean(axis=1).std() / np.sqrt(count)
    assert inside.mean() == pytest.approx(0.95, abs=0.01 + 3 * error)  # "about": within a point
    assert inside.all(axis=1).mean() < 0.5 - 3 * np.sqrt(0.25 / count)
    bands = [s.band(simultaneous=True) for s in spectra]
    whole = np.mean([target in band for band in bands])
    assert whole == pytest.approx(stated, abs=3 * np.sqrt(stated * (1 - stated) / count))
    widths = [np.log(high / low) for low, high in bands]
    spreads = [np.log(s.replicates).std(axis=0) for s in spectra]
    assert 3 < np.mean(np.divide(widths, spreads)) / 2 < 4


def test_red_noise_often_peaks_away_from_the_lowest_frequency(rng):
    peaks = [smooth(raw, 4).argmax() for raw in periodogram(simulate(rng, 200, [0.7]))]
    assert np.mean(np.array(peaks) > 2) > 0.4


@pytest.mark.parametrize(("simultaneous", "least", "most"), [(False, 13, 25), (True, 0, 5)])
def test_the_explorer_misses_white_noise_as_often_as_stated(simultaneous, least, most):
    explorer, misses = explore.spectrum_bands(simultaneous=simultaneous), 0
    for _ in range(25):
        explorer.new_sample()
        misses += "at 0 of" not in explorer.reading
    assert least <= misses <= most


@pytest.mark.parametrize(
    ("series", "variance"),
    [
        ("white noise", 1),
        ("AR(1), no cycle", 1 / (1 - 0.7**2)),
        ("AR(2), a loose cycle", 1.7 / (0.3 * (1.7**2 - 1.2**2))),
        ("sine wave in noise", 1 + 0.8**2 / 2),
    ],
)
def test_the_explorers_true_spectra_hold_the_whole_variance(series, variance):
    marks = explore.spectrum_bands(series=series).frame.panels[1].marks
    truth = next(mark.y[:-1] for mark in marks if mark.pen.label == "truth")
    ends = (truth[0] + truth[-1]) / 2  # frequencies 0 and 1/2 are not drawn
    assert (truth.sum() + ends) / N == pytest.approx(variance, rel=0.001)


@pytest.mark.parametrize("seed", range(4))
def test_only_the_eleven_year_peak_passes(seed):
    s = bl.spectrum(SUNSPOTS, method="sieve", n_resamples=1999, rng=seed)
    low, high = s.band(simultaneous=True)
    at = {period: np.abs(s.frequency - 1 / period).argmin() for period in (100, 22, 11, 6.6, 5.5)}
    assert low[at[11]] > max(high[at[22]], high[at[6.6]])
    assert low[at[5.5]] < high[at[6.6]]
    assert (at[100] + 1, round(s.bandwidth * len(SUNSPOTS))) == (3, 6)


def test_sunspots_climb_faster_than_they_decline():
    changes = np.diff(SUNSPOTS)
    assert changes[changes > 0].mean() > -1.25 * changes[changes < 0].mean()


def test_imitations_swing_every_eleven_years_and_dip_below_zero(rng):
    imitations = np.array(bl.resamples(SUNSPOTS, 200, scheme=bl.Autoregressive(), rng=rng))
    assert np.mean(imitations.min(axis=1) < 0) > 0.97
    frequency, power = signal.periodogram(imitations)
    assert 10 < np.median(1 / frequency[power.argmax(axis=1)]) < 12
