"""Measuring the dependence in a series: for block lengths, AR orders and standard errors."""

import math
from typing import Any

import numpy as np

from ..inputs import as_data
from ..problems import one_of
from ..row_labels import require_time_order
from ..samples import Array, Data
from ..stats.base import average, dot


def _lag_product(d: Array, lag: int) -> Array:
    return dot(d[..., lag:], d[..., : max(d.shape[-1] - lag, 0)])[..., 0]


def is_sorted(y: Array) -> bool:
    """Tell whether the values only rise or only fall, so that their order shows no dependence."""
    steps = y[1:] - y[:-1]
    return bool(steps.min() >= 0 or steps.max() <= 0)


def _standardised(y: Array) -> Array:
    d = y - y[0]
    d -= d.mean()
    return d / (np.abs(d).max() or 1)


def block_length(series: Any, kind: str = "circular") -> float:
    """Estimate the block length that is best for the variance of a mean.

    This is the rule of Politis and White (2004) as corrected by Patton, Politis and White (2009).

    Parameters
    ----------
    series : array_like, Series, DataFrame or tuple of them
        For several columns, the longest of their lengths. A column that only rises or only
        falls, as time and depth do, is passed over.
    kind : {"circular", "stationary"}
        For blocks of one length, or for the mean of geometric lengths.

    Returns
    -------
    float
        At least 1. The schemes with blocks of one length round it up.

    Examples
    --------
    >>> import bootlab as bl
    >>> round(bl.block_length(bl.datasets.load("nile")["volume"]))
    14
    """
    require_time_order(data := as_data(series))
    return longest_block(data, one_of(kind, "kind", ["circular", "stationary"]))


def longest_block(data: Data, kind: str) -> float:
    """Apply `block_length` to checked data."""
    columns = [column for sample in data for column in sample.columns]
    if not columns:
        text = data[0].text
        raise TypeError(f"An automatic block length needs numbers, but {text}. Give a length.")
    varied = [y for y in columns if not is_sorted(y)]
    return max(_politis_white(y, kind) for y in varied or columns)


def _politis_white(y: Array, kind: str) -> float:
    n, d = len(y), _standardised(y)
    run = max(5, int(math.log10(n)))
    last_lag = math.ceil(math.sqrt(n)) + run
    small = 2 * math.sqrt(math.log10(n) / n)

    # Look for the first `run` lags in a row whose autocorrelations are all small.
    squares = np.cumsum(d * d)
    covariances, quiet, window = [squares[-1]], 0, last_lag
    while len(covariances) <= min(window, n - 2):
        lag = len(covariances)
        covariances.append(_lag_product(d, lag))
        spread = math.sqrt((squares[-1] - squares[lag]) * squares[n - lag - 2])
        quiet = quiet + 1 if abs(covariances[-1]) < small * spread else 0
        if quiet == run:
            window = min(2 * (lag - run + 1), window)

    lags = np.arange(1, min(window + 1, len(covariances)))
    weighted = np.minimum(1, 2 * (1 - lags / window)) * np.array(covariances)[lags]
    long_run, slope = covariances[0] + 2 * weighted.sum(), 2 * (lags * weighted).sum()
    if long_run == 0:
        return 1.0
    length = ((1.5 if kind == "circular" else 1) * n * (slope / long_run) ** 2) ** (1 / 3)
    return float(np.clip(length, 1, math.ceil(min(3 * math.sqrt(n), n / 3))))


def order_by_aic(y: Array) -> int:
    """Choose an autoregression's order, at least 1, by AIC on Levinson's recursion."""
    n, d = len(y), _standardised(y)
    most = max(1, min(int(10 * math.log10(n)), n // 5))
    covariances = np.array([_lag_product(d, lag) for lag in range(most + 1)])
    phi, variance, aic = np.zeros(0), covariances[0], []
    for order in range(1, most + 1):
        if variance <= 0:
            break
        partial = (covariances[order] - phi @ covariances[order - 1 : 0 : -1]) / variance
        phi = np.append(phi - partial * phi[::-1], partial)
        variance *= 1 - partial**2
        aic.append(n * np.log(variance) + 2 * order)
    return 1 + int(np.argmin(aic)) if aic else 1


def variance_of_sum(u: Array, run: float) -> Array:
    """Estimate the variance of the sum of a dependent series u (..., n) whose mean is zero.

    Totals over consecutive runs of about `run` values, at least six of them, are far less
    dependent than the values. What remains is treated as an AR(1): the totals are filtered, their
    variance is measured, and the filter's gain is put back. This is called prewhitening.
    """
    n = u.shape[-1]
    if n < 4:
        return dot(u, u)[..., 0] * n / (n - 1)
    count = min(n, max(6, round(n / run)))
    totals = u if count == n else np.add.reduceat(u, np.arange(count) * n // count, axis=-1)
    rho = np.clip(np.nan_to_num(_lag_product(totals, 1) / _lag_product(totals, 0)), -0.97, 0.97)
    white = totals[..., 1:] - rho[..., np.newaxis] * totals[..., :-1]
    white -= average(white)
    return _lag_product(white, 0) * count / (count - 2) / (1 - rho) ** 2


def ideal_se(y: Array, lengths: Array, scheme: str) -> Array:
    """Give the bootstrap standard error of the mean as B grows without limit.

    Two places k apart are correlated, by the circular autocovariance at lag k, only if they lie
    in one block. So the variance is a weighted sum of those autocovariances.

    Parameters
    ----------
    y : array (..., n)
    lengths : array
        Block lengths, or mean lengths, of at most n.
    scheme : {"circular", "stationary"}

    Returns
    -------
    array (..., len(lengths))

    Examples
    --------
    >>> ideal_se(np.array([1.0, 1.0, 3.0, 3.0]), np.array([1, 4]), "circular").round(6).tolist()
    [0.5, 0.0]
    """
    n = y.shape[-1]
    power = np.abs(np.fft.rfft(y - y.mean(axis=-1, keepdims=True))) ** 2
    covariances = np.fft.irfft(power, n) / n
    lag, b = np.arange(n), lengths[:, np.newaxis]
    if scheme == "circular":  # whole blocks, and the one that is cut short
        pairs = n // b * np.maximum(b - lag, 0) + np.maximum(n % b - lag, 0)
    else:
        pairs = (n - lag) * (1 - 1 / b) ** lag
    return np.sqrt(np.maximum(covariances @ (np.where(lag, 2, 1) * pairs).T, 0)) / n
