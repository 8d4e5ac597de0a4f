"""Linear regression as a statistic."""

import itertools
from typing import Any

import numpy as np

from ..problems import Refusal
from ..samples import Array, Data, common_length, numeric_sample
from .base import Moments, Statistic
from .least_squares import Design, solve


def design_of(x: Array, y: Array) -> Design:
    """Build the design from x, which has one more axis than y if there are several regressors."""
    if y.ndim > 1 and x.strides[0] == 0:  # The same x in every data set: factor it once.
        x = x[:1]
    return Design(list(np.moveaxis(x, -1, 0)) if x.ndim > y.ndim else [x])


def regression_data(data: Data, purpose: str) -> tuple[Array, Array]:
    """Return the regressors x and the response y."""
    if len(data) != 2 or len(data[1].columns) != 1 or data[0].values.ndim > 2:
        raise TypeError(
            f"{purpose} takes the data as a tuple (x, y): the regressors, one to a column, "
            "and then a single column of responses."
        )
    common_length(data, purpose)
    return data[0].values, data[1].columns[0]


def linear_fit(x: Array, y: Array) -> tuple[Design, Array, Array]:
    """Fit one data set: the design, the coefficients and the residuals."""
    design = design_of(x, y)
    coefficients, residuals = design.fit(y)
    if not np.isfinite(coefficients).all():
        raise Refusal(
            "The regression is singular: a regressor is constant or a combination of the others, "
            "or there are too few rows. An intercept is always fitted, so leave out any column "
            "of ones, and one dummy of each set."
        )
    return design, coefficients[:, 0], residuals


class OLS(Statistic):
    """Least-squares coefficients (intercept, slopes...), ``ols(x, y)``.

    `x` is one regressor or a table of them. Given a single table, the last column is y.
    """

    name = "ols"
    arguments = ("x", "y")
    vector = needs_pairs = regression = True

    def bind(self, data: Data) -> tuple[Statistic, Data]:
        if len(data) == 1 and data[0].values.ndim == 2 and len(data[0].columns) > 1:
            values, names = data[0].values, data[0].names
            data = (numeric_sample(values[:, :-1], names[:-1]), numeric_sample(values[:, -1]))
        x, y = regression_data(data, self.name)
        x = x.reshape(-1) if x.size == len(x) else x
        with np.errstate(all="ignore"):
            linear_fit(x, y)
        parts = zip((x, y), data, strict=True)
        return self, tuple(numeric_sample(v.copy(), s.names, s.dress) for v, s in parts)

    def labels(self, data: Data) -> tuple[str, ...]:
        count = len(data[0].columns)
        unnamed = [f"slope {j + 1}" for j in range(count)] if count > 1 else ["slope"]
        return ("intercept", *(data[0].names or unnamed))

    def batch(self, *x: Array) -> Array:
        return design_of(*x).fit(x[1])[0][..., 0]

    def leave_one_out(self, *x: Array, sample: int | None = None) -> Array:
        return design_of(*x).leave_one_out(x[1])

    def classical_se(self, *x: Array) -> Array:
        return design_of(*x).classical_se(x[1])

    def moments(self, *x: Array) -> Moments | None:
        """Regress the residuals on the orthonormal basis, and add that to the original fit."""
        design = design_of(*x)
        p = len(design.basis)
        if p > 12 or p * p * x[1].size > 8e6:  # The table would outgrow the memory that it saves.
            return None
        coefficients, residuals = design.fit(x[1])
        terms = [*design.basis, residuals]
        pairs = list(itertools.combinations_with_replacement(range(p + 1), 2))[:-1]

        def combine(means: Any, n: Any) -> list[Array]:
            product = dict(zip(pairs, means[p + 1 :], strict=True))
            rows: list[list[Any]] = [[1.0, *means[:p]]]
            rows += [[0, *(product.get((i, j), 0) for j in range(p))] for i in range(p)]
            shift, *steps = solve(rows, [means[p], *(product[i, p] for i in range(p))])
            moved = coefficients + sum(s * r for s, r in zip(steps, design.recipes, strict=True))
            return [moved[0] + shift, *moved[1:]]

        return Moments(terms + [terms[i] * terms[j] for i, j in pairs], combine)
