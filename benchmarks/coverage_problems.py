"""The problems on which the default interval is judged.

`DEVELOPMENT` is among what the rule in `auto` was designed on. `HELD_OUT` was written down first,
and measured once the rule was fixed. `LARGE` checks that the widths meet the peers' as n grows.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import scipy.signal
import scipy.stats as st

import bootlab as bl


@dataclass(frozen=True)
class Problem:
    """A population, a statistic in our form and as a user would write it, and the truth."""

    name: str
    population: Any
    n: Any
    statistic: Any
    plain: Callable[..., Any]
    truth: float
    scheme: bl.Scheme = field(default_factory=bl.IID)
    component: int | None = None


def mean(x, axis=-1):
    return x.sum(axis) / x.shape[axis]


def centred(x, axis):
    return x - x.sum(axis, keepdims=True) / x.shape[axis]


def var(x, axis=-1):
    return mean(centred(x, axis) ** 2, axis)


def std(x, axis=-1):
    return np.sqrt(var(x, axis))


def slope(x, y, axis=-1):
    x = centred(x, axis)
    return (x * y).sum(axis) / (x * x).sum(axis)


def correlation(x, y, axis=-1):
    x, y = centred(x, axis), centred(y, axis)
    return (x * y).sum(axis) / np.sqrt((x * x).sum(axis) * (y * y).sum(axis))


def quantile(q):
    def of(x, axis=-1):
        x = np.sort(x, axis)
        k, fraction = divmod((x.shape[axis] - 1) * q, 1)
        return (1 - fraction) * x.take(int(k), axis) + fraction * x.take(int(k) + 1, axis)

    return of


def trimmed(x, axis=-1):
    cut = int(0.2 * x.shape[axis])
    return mean(np.sort(x, axis).take(range(cut, x.shape[axis] - cut), axis), axis)


def difference(x, y, axis=-1):
    return mean(x, axis) - mean(y, axis)


def ratio(x, y, axis=-1):
    return mean(x, axis) / mean(y, axis)


def phi(y, axis=-1):
    return slope(y[..., :-1], y[..., 1:], axis)


def arma(ar, ma=(), noise=np.random.Generator.standard_normal):
    def draw(rng, n):
        return scipy.signal.lfilter([1, *ma], [1, *-np.array(ar)], noise(rng, n + 200))[200:]

    return draw


def skewed(rng, size):
    return rng.exponential(size=size) - 1


def pairs(rho, noise=np.random.Generator.standard_normal):
    def draw(rng, n):
        x, e = noise(rng, (2, n))
        return x, rho * x + np.sqrt(1 - rho**2) * e

    return draw


def line(regressor, noise_sd):
    def draw(rng, n):
        x = regressor(rng, size=n)
        return x, 1 + 2 * x + noise_sd(x) * rng.standard_normal(n)

    return draw


def groups(first, second):
    return lambda rng, n: (first(rng, n[0]), second(rng, n[1]))


def costs(rng, n):
    y = rng.gamma(3, size=n)
    return 2 * y * rng.exponential(size=n), y


G, S = np.random.Generator, bl.stats
PAIRED, APART, BLOCKS, SIEVE = (
    bl.Paired(),
    bl.Independent(),
    bl.CircularBlock(),
    bl.Autoregressive(),
)
SPREADING = line(G.exponential, lambda x: 0.5 + x)

# fmt: off
DEVELOPMENT = [
    Problem("Mean, normal, n = 10", st.norm(), 10, S.mean, mean, 0),
    Problem("Mean, exponential, n = 15", st.expon(), 15, S.mean, mean, 1),
    Problem("Mean, lognormal, n = 30", st.lognorm(1), 30, S.mean, mean, np.exp(0.5)),
    Problem("Variance, normal, n = 20", st.norm(), 20, S.var, var, 1),
    Problem("Correlation 0.7, n = 15", pairs(0.7), 15, S.correlation, correlation, 0.7, PAIRED),
    Problem("Slope, exponential x, noise SD 0.5 + x, n = 30", SPREADING, 30, S.ols, slope, 2,
            PAIRED, 1),
    Problem("Median, exponential, n = 21", st.expon(), 21, S.median, quantile(0.5), np.log(2)),
    Problem("Mean, AR(1) at 0.6, blocks, n = 100", arma([0.6]), 100, S.mean, mean, 0, BLOCKS),
]

HELD_OUT = [
    Problem("Mean, gamma(0.5), n = 25", st.gamma(0.5), 25, S.mean, mean, 0.5),
    Problem("Mean, t(5), n = 12", st.t(5), 12, S.mean, mean, 0),
    Problem("Mean, Poisson(1.5), n = 18", st.poisson(1.5), 18, S.mean, mean, 1.5),
    Problem("Proportion 0.2, n = 40", st.bernoulli(0.2), 40, S.mean, mean, 0.2),
    Problem("Difference of means, exponential, n = 12 and 25",
            groups(lambda rng, n: rng.exponential(2, n), G.standard_exponential), (12, 25),
            S.mean_difference, difference, 1, APART),
    Problem("SD, logistic, n = 25", st.logistic(), 25, S.std, std, np.pi / np.sqrt(3)),
    Problem("SD, gamma(2), n = 40", st.gamma(2), 40, S.std, std, np.sqrt(2)),
    Problem("Ratio of means, skewed pairs, n = 20", costs, 20, S.ratio, ratio, 2, PAIRED),
    Problem("Correlation 0.4, skewed, n = 25", pairs(0.4, skewed), 25, S.correlation, correlation,
            0.4, PAIRED),
    Problem("Slope, normal x, noise SD abs(x), n = 20", line(G.standard_normal, np.abs), 20, S.ols,
            slope, 2, PAIRED, 1),
    Problem("20% trimmed mean, Laplace, n = 20", st.laplace(), 20, S.trimmed_mean(0.2), trimmed, 0),
    Problem("Upper quartile, lognormal, n = 30", st.lognorm(1), 30, S.quantile(0.75),
            quantile(0.75), st.lognorm(1).ppf(0.75)),
    Problem("Mean, ARMA(0.5; 0.4), blocks, n = 120", arma([0.5], [0.4]), 120, S.mean, mean, 0,
            BLOCKS),
    Problem("Mean, skewed AR(0.5, 0.2), sieve, n = 100", arma([0.5, 0.2], noise=skewed), 100,
            S.mean, mean, 0, SIEVE),
    Problem("AR(1) coefficient 0.7, n = 50", arma([0.7]), 50, S.ar(1), phi, 0.7,
            bl.Autoregressive(1), 1),
]

LARGE = [
    Problem("Mean, exponential, n = 2,000", st.expon(), 2000, S.mean, mean, 1),
    Problem("SD, normal, n = 2,000", st.norm(), 2000, S.std, std, 1),
    Problem("Median, exponential, n = 2,001", st.expon(), 2001, S.median, quantile(0.5), np.log(2)),
    Problem("Correlation 0.7, n = 2,000", pairs(0.7), 2000, S.correlation, correlation, 0.7,
            PAIRED),
    Problem("Slope, noise SD 0.5 + x, n = 2,000", SPREADING, 2000, S.ols, slope, 2, PAIRED, 1),
    Problem("Mean, AR(1) at 0.6, blocks, n = 5,000", arma([0.6]), 5000, S.mean, mean, 0, BLOCKS),
]
# fmt: on
