"""Linear least squares for a whole batch of small problems at once."""

from collections.abc import Sequence

import numpy as np

from ..samples import Array
from .base import average, dot


class Design:
    """An intercept and some regressors, each (..., n), made orthonormal by Gram-Schmidt.

    ``recipes[j]`` holds the coefficients (intercept first) that build ``basis[j]`` out of the
    regressors. Where the regressors are collinear, everything that follows is NaN.
    """

    def __init__(self, regressors: Sequence[Array]) -> None:
        self.n = regressors[0].shape[-1]
        self.basis: list[Array] = []
        self.recipes: list[Array] = []
        for j, regressor in enumerate(regressors, 1):
            mean = average(regressor)
            vector = regressor - mean
            recipe = np.zeros((len(regressors) + 1, *mean.shape))
            recipe[0], recipe[j] = -mean, 1
            rounding = 1e-20 * dot(vector, vector) + 1e-28 * self.n * mean**2
            for earlier, its_recipe in zip(self.basis, self.recipes, strict=True):
                overlap = dot(vector, earlier)
                vector -= overlap * earlier
                recipe -= overlap * its_recipe
            square = dot(vector, vector)
            shrink = np.where(square > rounding, square, np.nan) ** -0.5
            vector *= shrink
            self.basis.append(vector)
            self.recipes.append(recipe * shrink)

    def fit(self, y: Array) -> tuple[Array, Array]:
        """Return the coefficients (p, ..., 1), intercept first, and the residuals (..., n)."""
        mean = average(y)
        residuals = y - mean
        coefficients = np.zeros((len(self.basis) + 1, *mean.shape))
        coefficients[0] = mean
        for vector, recipe in zip(self.basis, self.recipes, strict=True):
            overlap = dot(residuals, vector)
            residuals -= overlap * vector
            coefficients += overlap * recipe
        return coefficients, residuals

    def weights(self) -> Array:
        """Return (p, ..., n): each coefficient is the sum of these weights times y."""
        weights = self.recipes[0] * self.basis[0]
        for vector, recipe in zip(self.basis[1:], self.recipes[1:], strict=True):
            weights += recipe * vector
        weights[0] += 1 / self.n
        return weights

    def classical_se(self, y: Array) -> Array:
        """Return the textbook standard errors, which assume noise of equal variance."""
        weights, residuals = self.weights(), self.fit(y)[1]
        variance = dot(residuals, residuals) / np.float64(self.n - len(weights))
        return np.sqrt(variance * dot(weights, weights))[..., 0]

    def leave_one_out(self, y: Array) -> Array:
        """Return the coefficients with each row deleted in turn, from the rows' leverage."""
        coefficients, residuals = self.fit(y)
        spare = 1 - 1 / self.n - sum(vector**2 for vector in self.basis)
        return coefficients - self.weights() * (residuals / np.where(spare > 1e-10, spare, np.nan))


def solve(matrix: Sequence[Sequence[Array]], right: Sequence[Array]) -> list[Array]:
    """Solve positive definite systems whose entries are arrays; NaN where one is singular.

    Only the upper triangle is read. This is Gaussian elimination, with the batch inside each step.
    """
    size = len(right)
    a = [[*row, b] for row, b in zip(matrix, right, strict=True)]
    for j in range(size):
        a[j][j] = np.where(a[j][j] > 1e-12 * matrix[j][j], a[j][j], np.nan)
        for i in range(j + 1, size):
            factor = a[j][i] / a[j][j]
            a[i][i:] = [a[i][k] - factor * a[j][k] for k in range(i, size + 1)]
    solution: list[Array] = []
    for j in reversed(range(size)):
        known = sum(a[j][k] * value for k, value in enumerate(solution, j + 1))
        solution.insert(0, (a[j][size] - known) / a[j][j])
    return solution
