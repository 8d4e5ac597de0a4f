"""What lecture 07 and its explorers say about Markov models is true beyond the seed shown."""

import re

import numpy as np
import pytest
from scipy import linalg, optimize, signal, stats

import bootlab as bl
from bootlab import explore
from bootlab.explore.markov import _ar2

pytestmark = pytest.mark.filterwarnings("ignore::bootlab.BootstrapWarning")

TRAPPINGS = bl.datasets.load("lynx")["trappings"].to_numpy()
Y = np.log10(TRAPPINGS)
AR2 = bl.stats.ar(2)


def crowding(theta, lag1, lag2):
    return lag1 + theta[0] - np.exp(theta[1] + theta[2] * (lag1 - 3) + theta[3] * (lag2 - 3))


MODEL = bl.MarkovModel(crowding, [0.5, -1, 0, 1], order=2)


def periods(series):
    _, phi1, phi2 = AR2.batch(np.atleast_2d(series))
    with np.errstate(invalid="ignore"):
        return 2 * np.pi / np.arccos(phi1 / (2 * np.sqrt(-phi2)))


def autocovariances(a, variance, count):
    """Those of the autoregression with polynomial `a`, from its impulse response."""
    response = signal.lfilter([1], a, np.eye(1, 4000)[0])
    return variance * np.array([response[k:] @ response[: 4000 - k] for k in range(count)])


def ratios(explorer, **settings):
    """The multiples of the truth that the reading gives, as the median over 15 samples."""
    found = []
    for seed in range(15):
        explorer.set(**settings, seed=seed)
        found.append([float(x) for x in re.findall(r"([\d.]+) times", explorer.reading)])
    return np.median([row for row in found if len(row) == max(map(len, found))], axis=0)


@pytest.fixture(scope="module")
def worlds():
    schemes = [bl.Autoregressive(2), bl.Autoregressive("aic"), bl.Markov(MODEL)]
    drawn = [np.array(bl.resamples(Y, 4000, scheme=scheme, rng=0)) for scheme in schemes]
    return [copies[np.abs(copies).max(axis=1) < 100] for copies in drawn]


def test_the_lynx_and_their_period():
    assert (len(Y), TRAPPINGS.min(), TRAPPINGS.max()) == (114, 39, 6991)
    _, phi1, phi2 = AR2(Y)
    root = np.roots([1, -phi1, -phi2])[0]
    assert abs(root) < 1
    assert periods(Y)[0] == pytest.approx(2 * np.pi / abs(np.angle(root)))
    assert (round(periods(Y)[0], 1), round(phi2, 2)) == (9.8, -0.75)
    changes = np.diff(Y)
    assert np.mean(changes > 0) > 0.5
    assert round(stats.skew(changes), 2) == -0.78


def test_the_period_has_standard_error_0_6_and_twice_the_range_under_crowding(worlds):
    linear, _, nonlinear = map(periods, worlds)
    assert round(linear.std(), 1) == 0.6
    ranges = [np.ptp(np.nanquantile(p, [0.05, 0.95])) for p in (linear, nonlinear)]
    assert ranges[1] > 2 * ranges[0]
    assert 0.01 < np.mean(worlds[2].min(axis=1) < Y.min() - 2) < 0.5


def test_one_series_finds_the_width_and_the_lean_of_the_coefficients():
    noise = np.random.default_rng(0).normal(0, 0.23, (8000, 214))
    series = signal.lfilter([1], [1, -1.4, 0.75], noise)[:, 100:].copy()
    errors = AR2.batch(series)[1:].T - [1.4, -0.75]
    runs = [
        bl.bootstrap(y, AR2, scheme=bl.Autoregressive(2), n_resamples=999, rng=i)
        for i, y in enumerate(series[:30])
    ]
    assert np.mean([r.se[1:] for r in runs], axis=0) == pytest.approx(errors.std(axis=0), rel=0.1)
    for bias in (errors.mean(axis=0), np.mean([r.bias[1:] for r in runs], axis=0)):
        assert bias[0] < 0 < bias[1]


@pytest.mark.parametrize(("rho1", "phi2"), [(0.5, 0.5), (0.5, -0.8), (-0.7, 0.3)])
def test_the_three_factors_and_the_explorers_exact_standard_error(rho1, phi2):
    a, variance = [1, -rho1 * (1 - phi2), -phi2], (1 - rho1**2) * (1 - phi2**2)
    gamma = autocovariances(a, variance, 400)
    assert gamma[:2] == pytest.approx([1, rho1])
    assert 2 * gamma.sum() - 1 == pytest.approx((1 + rho1) / (1 - rho1) * (1 + phi2) / (1 - phi2))

    rng = np.random.default_rng(0)
    draws = [_ar2(rho1, phi2, 50, rng) for _ in range(1000)]
    assert draws[0][1] == pytest.approx(np.sqrt(linalg.toeplitz(gamma[:50]).mean()))
    spread = np.std([y.mean() for y, _ in draws])
    assert spread == pytest.approx(draws[0][1], rel=4 / np.sqrt(2000))


def test_what_to_notice_in_ar_coefficients():
    explorer = explore.ar_coefficients()
    # Single ratios have SDs of 0.11 and 0.35, and the median of 15 a third of that. Allow three
    # such errors, and the 0.05 and 0.14 by which a series of 200 falls short of the formula.
    assert ratios(explorer, phi2=0.5)[0] == pytest.approx(0.58, abs=0.16)
    assert ratios(explorer, phi2=-0.8)[0] == pytest.approx(3, abs=0.49)
    assert ratios(explorer, model="AR(2)")[0] == pytest.approx(1, rel=0.1)
    assert ratios(explorer, rho1=0.8, phi2=0.8, n=50)[0] < 0.6
    explorer.close()


def test_ar1_gives_the_lynx_2_6_times_the_standard_error_of_ar2():
    one, two, sieve = (
        bl.bootstrap(Y, np.mean, scheme=bl.Autoregressive(p), rng=0) for p in (1, 2, "aic")
    )
    assert one.se / two.se == pytest.approx(2.6, abs=0.1)
    assert sieve.scheme.order == 11


def test_the_sieve_closes_in_and_ar1_does_not():
    rng, shares = np.random.default_rng(0), {}
    for n in (200, 2000):
        drift = signal.lfilter([0.6], [1, -0.8], rng.normal(size=(80, n + 100)))[:, 100:]
        truth = np.sqrt((2 * (n - np.arange(n)) @ 0.8 ** np.arange(n)) / n**2)
        for order in (1, "aic"):
            run = {"scheme": bl.Autoregressive(order), "n_resamples": 100, "rng": rng}
            ses = [bl.bootstrap(y + rng.normal(size=n), np.mean, **run).se for y in drift]
            shares[order, n] = np.median(ses) / truth
    assert [shares[1, 200], shares[1, 2000]] == pytest.approx([0.68, 0.68], abs=0.06)
    assert 0.75 < shares["aic", 200] < shares["aic", 2000] < 1.04
    assert shares["aic", 2000] > 0.92


def test_the_crowding_model():
    r = bl.bootstrap(Y, MODEL.fit, scheme=bl.Markov(MODEL), n_resamples=1999, rng=0)
    direct = optimize.least_squares(lambda t: Y[2:] - crowding(t, Y[1:-1], Y[:-2]), MODEL.theta0)
    assert r.estimate == pytest.approx(direct.x, abs=1e-3)
    assert round(r.estimate[0], 2) == 0.46
    assert 2.8 < 10 ** r.estimate[0] < 3
    assert r.estimate[3] > 5 * r.se[3]
    assert r.n_failed < 20


def test_only_the_crowding_model_is_as_lopsided_as_the_lynx(worlds):
    observed = stats.skew(np.diff(Y))
    linear, sieve, nonlinear = (np.mean(stats.skew(np.diff(w), axis=1) <= observed) for w in worlds)
    assert max(linear, sieve) < 0.01
    assert 0.25 < nonlinear < 0.75


def test_what_to_notice_in_nonlinear_model():
    explorer = explore.nonlinear_model()
    right, linear = ratios(explorer)
    assert right == pytest.approx(1, abs=0.2)
    assert 2.4 < linear < 3.2
    assert ratios(explorer, statistic="mean") == pytest.approx([1, 1], abs=0.4)
    low_gain = ratios(explorer, statistic="standard deviation", gain=0.5)
    assert low_gain == pytest.approx([1, 1], abs=0.2)
    explorer.close()
