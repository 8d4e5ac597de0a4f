"""Ways to make a null hypothesis true, for a bootstrap test to resample from."""

import dataclasses
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from .. import stats
from ..engine.experiment import estimate_of
from ..populations import Draw
from ..samples import Array, Data, numeric_sample
from ..schemes import IID, Parametric, Scheme
from ..schemes.regression import FixedDesign
from ..stats.base import Statistic
from ..stats.regression import OLS, linear_fit


class NullWorld(NamedTuple):
    """Data and a scheme whose resamples satisfy the null hypothesis, and how that was done."""

    data: Data
    scheme: Scheme
    how: str


@dataclass(frozen=True)
class Coin(Scheme):
    """Draw the data's two values with the chances that give a chosen mean."""

    mean: float

    def sampler(self, data: Data) -> Draw:
        x = data[0].values
        chance = (self.mean - x.min()) / (x.max() - x.min())
        return lambda rng, size: (np.where(rng.random((size, len(x))) < chance, x.max(), x.min()),)

    def centre(self, data: Data, statistic: Statistic, estimate: Array) -> Array:
        return np.array([self.mean])


def impose(statistic: Statistic, data: Data, scheme: Scheme, j: int, null: float) -> NullWorld:
    """Make component j of the statistic's parameter equal `null`."""
    estimate, x = estimate_of(statistic, data)[j], data[0].values
    if isinstance(statistic, OLS):
        if isinstance(scheme, FixedDesign) and scheme.model is None:
            scheme = dataclasses.replace(scheme, model=partial(_restricted_fit, j, null))
            return NullWorld(data, scheme, "refitted under the null")
        y = data[1].values + (null - estimate) * (data[0].columns[j - 1] if j else 1)
        return NullWorld(_with_values(data, 1, y), scheme, "y shifted along the regressor")

    if statistic is stats.mean and scheme == IID():
        low, high = x.min(), x.max()
        if low <= null <= high and len(x) > 2 and low < high and np.isin(x, [low, high]).all():
            return NullWorld(data, Coin(null), "the two values reweighted")

    with np.errstate(all="ignore"):
        ratio, middle = null / estimate, x.mean(axis=0)
        shifts = [("data shifted", x + sign * (null - estimate)) for sign in (1, -1)]
        scalings = [("data rescaled", v) for v in (x * ratio, middle + (x - middle) * ratio**0.5)]
        anchored = isinstance(scheme, Parametric) and "floc" in dict(scheme.fixed)
        slack = 1e-7 * abs(null - estimate) + 1e-13 * max(abs(null), np.abs(x).max())
        for how, values in scalings + shifts if anchored else shifts + scalings:
            moved = _with_values(data, 0, values)
            if abs(statistic.of(moved)[0] - null) <= slack and not statistic.extreme:
                return NullWorld(moved, scheme, how)
    raise ValueError(
        f"No shift or rescaling of the data gives a sound test of {statistic.name} = {null:g}. "
        "For association use bl.permutation_test; otherwise see whether bl.bootstrap(...)"
        ".interval() holds that value."
    )


def _with_values(data: Data, which: int, values: Array) -> Data:
    moved = numeric_sample(values, data[which].names, data[which].dress)
    return (*data[:which], moved, *data[which + 1 :])


def _restricted_fit(j: int, null: float, x: Any, y: Any) -> Array:
    """Fit by least squares with coefficient j held at `null`, and return the fitted values."""
    x, y = np.asarray(x), np.ravel(y)
    design, coefficients, residuals = linear_fit(x, y)
    weights = design.weights()[j]
    return y - residuals - weights * (coefficients[j] - null) / (weights @ weights)
