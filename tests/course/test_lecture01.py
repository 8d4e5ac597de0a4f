"""What lecture 01 and its explorers say is true, whatever the seed."""

import re
from contextlib import closing

import numpy as np
import pytest
from scipy import integrate, stats

import bootlab as bl
from bootlab import explore

TRUTH = 100 * np.log(2)
WAITS = np.append(100 / np.arange(12, 6, -1), 50 / 6)
EXACT_BIAS, EXACT_SE = WAITS.sum() - TRUTH, np.sqrt(np.sum(WAITS**2))
UNIT_VARIANCE = {
    "Gaussian": stats.norm(),
    "logistic": stats.logistic(scale=np.sqrt(3) / np.pi),
    "Laplace": stats.laplace(scale=0.5**0.5),
}
GRID = np.linspace(-12, 12, 48_000)


def scaled_variance_of_median(population, n):
    """Integrate over the exact density of the middle one of n values, for odd n."""
    density = stats.beta.pdf(population.cdf(GRID), (n + 1) / 2, (n + 1) / 2) * population.pdf(GRID)
    return n * integrate.trapezoid(GRID**2 * density, GRID)


def information(population):
    score = np.gradient(population.logpdf(GRID), GRID)
    return integrate.trapezoid(score**2 * population.pdf(GRID), GRID)


def test_the_median_of_twelve_exponentials():
    assert np.median(bl.datasets.load("aircondit")["hours"]) == 88
    assert (round(TRUTH, 1), round(EXACT_BIAS), round(EXACT_SE)) == (69.3, 4, 28)
    assert round(EXACT_SE / np.sqrt(10_000), 2) == 0.28
    mc = bl.monte_carlo(stats.expon(scale=100), np.median, n=12, truth=TRUTH, rng=0).summary()
    for name, exact in [("bias", EXACT_BIAS), ("se", EXACT_SE)]:
        assert mc.loc[name, "value"] == pytest.approx(exact, abs=4 * mc.loc[name, "mc_error"])


@pytest.mark.parametrize("statistic", [np.mean, np.median])
def test_skew_fades_with_n(statistic):
    rng = np.random.default_rng(0)
    small, large = (stats.skew(statistic(rng.exponential(size=(20_000, n)), 1)) for n in (3, 100))
    assert small > 1  # the population's is 2
    assert large < 0.4


def test_surveys_of_law_schools():
    schools = bl.datasets.load("law82")[["lsat", "gpa"]].to_numpy()
    assert round(np.corrcoef(schools.T)[0, 1], 3) == 0.760
    surveys = schools[np.random.default_rng(0).integers(82, size=(40_000, 15))]
    r = stats.zscore(surveys, axis=1).prod(axis=2).mean(axis=1)
    assert 1 / 23 < np.mean(r <= 0.5) < 1 / 17  # the Monte-Carlo error is 0.001
    assert stats.skew(r) < -1


def test_guessed_populations_disagree_by_more_than_a_factor_of_two():
    guesses = [stats.weibull_min(c, scale=TRUTH / np.log(2) ** (1 / c)) for c in (0.7, 1.5)]
    assert [guess.median() for guess in guesses] == pytest.approx([TRUTH, TRUTH])
    early, worn = (np.median(g.rvs((20_000, 12), random_state=0), axis=1).std() for g in guesses)
    assert early > 2.2 * worn


@pytest.mark.parametrize(
    ("name", "bound", "median"),
    [("Gaussian", 1, 1.57), ("logistic", 0.91, 1.22), ("Laplace", 0.5, 0.5)],
)
def test_the_table_of_efficiencies(name, bound, median):
    population = UNIT_VARIANCE[name]
    assert population.var() == pytest.approx(1)
    assert round(1 / information(population), 2) == bound
    assert scaled_variance_of_median(population, 100_001) == pytest.approx(median, abs=0.006)


def test_the_laplace_median_reaches_its_bound_slowly():
    figures = [scaled_variance_of_median(UNIT_VARIANCE["Laplace"], n) for n in (21, 101)]
    assert figures == pytest.approx([0.69, 0.58], abs=0.005)


@pytest.mark.parametrize("n", [3, 101])
@pytest.mark.parametrize("name", UNIT_VARIANCE)
def test_the_efficiency_explorer_reads_true(name, n):
    with closing(explore.efficiency(population=name, n=n)) as e:
        mean, median, bound = map(float, re.findall(r"\d\.\d\d", e.reading))
    exact = [1, scaled_variance_of_median(UNIT_VARIANCE[name], n)]
    assert [mean, median] == pytest.approx(exact, rel=4 * 0.03)
    assert bound == round(1 / information(UNIT_VARIANCE[name]), 2)


def test_only_n_shrinks_the_sampling_distribution():
    with closing(explore.sampling_distribution()) as e:
        for n, count in [(5, 1000), (5, 5000), (20, 5000)]:
            e.set(n=n, datasets=count)
            se = float(re.findall(r"\d\.\d+", e.reading)[-1])
            kurtosis = 3 + 6 / n
            assert se == pytest.approx(n**-0.5, rel=4 * np.sqrt((kurtosis - 1) / (4 * count)))
