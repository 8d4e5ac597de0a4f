"""Measures of precision, and how much each would change with another seed."""

from typing import Any

import numpy as np

from ..samples import Array


def precision(mean: Any, bias: Any, se: Any) -> dict[str, Any]:
    """Derive every measure from the replicates' mean, the bias and the standard error.

    Examples
    --------
    The row b = 1, B = 500 of Table 1 in the paper on the truncated geometric bootstrap:

    >>> row = precision(mean=55.2039, bias=55.2039 - 55.2901, se=0.7789)
    >>> [round(float(row[name]), 4) for name in ("cv", "bias_ratio", "rmse")]
    [0.0141, -0.1107, 0.7837]
    """
    with np.errstate(all="ignore"):
        return {
            "mean": mean,
            "bias": bias,
            "variance": np.square(se),
            "se": se,
            "cv": np.where(se == 0, 0.0, np.divide(se, np.abs(mean))),
            "bias_ratio": np.where(bias == 0, 0.0, np.divide(bias, se)),
            "rmse": np.hypot(se, bias),
        }


def monte_carlo_errors(values: Array, errors: Array, centre_error: Array) -> dict[str, Array]:
    """Estimate each measure's Monte-Carlo error from how the measure varies between batches.

    The batches here are single replicates: this is the jackknife over the B replicates.
    """
    count = values.shape[1]
    if count < 3:
        return dict.fromkeys(precision(1, 1, 1), np.full(len(values), np.nan))
    mean, bias = values.mean(axis=1, keepdims=True), errors.mean(axis=1, keepdims=True)
    squares = (errors - bias) ** 2
    rest = squares.sum(axis=1, keepdims=True) - squares * count / (count - 1)
    without_one = precision(
        mean - (values - mean) / (count - 1),
        bias - (errors - bias) / (count - 1),
        np.sqrt(rest.clip(0) / (count - 2)),
    )
    # A centre that was itself simulated adds its own error to whatever involves the bias.
    se = errors.std(axis=1, ddof=1)
    up, down = (precision(mean[:, 0], bias[:, 0] + s * centre_error, se) for s in (1, -1))
    with np.errstate(all="ignore"):
        return {
            name: np.hypot(np.sqrt(count - 1) * figure.std(axis=1), (up[name] - down[name]) / 2)
            for name, figure in without_one.items()
        }


def quantile(ordered: Array, p: Any) -> Array:
    """Read the value of rank (B + 1) p from each sorted row, as numpy's method="weibull" does.

    `p` is one probability, or one for each row. NaNs, which sort last, are passed over.
    """
    count, unknown = count_known(ordered), np.isnan(p)
    rank = np.fmin(np.fmax((count + 1) * p, 1), count) - 1
    below, rows = (rank + 1e-9).astype(np.intp), np.arange(len(ordered))
    low, high = ordered[rows, below], ordered[rows, np.minimum(below + 1, count - 1)]
    fraction = rank - below
    value = np.where((fraction < 1e-9) | np.isinf(low), low, low + fraction * (high - low))
    value[unknown] = np.nan
    return value


def count_known(ordered: Array) -> Array:
    """Count the values in each sorted row that are not NaN."""
    if np.isnan(ordered[:, -1]).any():
        return (~np.isnan(ordered)).sum(axis=1)
    return np.full(len(ordered), ordered.shape[1])


def mean_and_sd(ordered: Array) -> tuple[Array, Array]:
    """Give the mean of each sorted row and its SD with divisor B - 1, passing over NaNs."""
    count, middle = count_known(ordered), ordered[:, ordered.shape[1] // 2]
    d = ordered - middle[:, np.newaxis]
    if (count < ordered.shape[1]).any():
        d[np.isnan(d)] = 0
    shift = np.einsum("ij->i", d) / count
    return middle + shift, np.sqrt((np.einsum("ij,ij->i", d, d) - count * shift**2) / (count - 1))


def share_below(ordered: Array, value: Array, rounding: Array) -> Array:
    """Give the share of each row that lies below its value, counting ties as half."""
    bounds = np.column_stack([np.nextafter(value - rounding, -np.inf), value + rounding])
    ranks = [
        row.searchsorted(pair, side="right") for row, pair in zip(ordered, bounds, strict=True)
    ]
    return np.sum(ranks, axis=1) / (2 * count_known(ordered))
