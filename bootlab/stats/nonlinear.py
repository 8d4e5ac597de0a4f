"""Nonlinear least squares for a whole batch of problems at once."""

from collections.abc import Callable

import numpy as np

from ..samples import Array
from .least_squares import solve

MAX_STEPS = 200
TOLERANCE = 1e-3  # Stop when a full step would move the fit by this many standard errors.
STALLED = 0.03  # Or by this many, once rounding error keeps the steps from helping.


def levenberg_marquardt(predict: Callable[[Array, Array], Array], y: Array, start: Array) -> Array:
    """Minimise the sum of squares of y - prediction for each row of `y` (size, n).

    ``predict(theta, rows)`` takes parameters (p, len(rows)) for those rows of the batch. Every
    fit begins at `start`. Returns (p, size), with NaN where a fit does not converge.
    """
    p, rows = len(start), np.arange(len(y))
    fits = np.full((p, len(y)), np.nan)
    theta = np.repeat(start[:, np.newaxis], len(y), axis=1)
    damping = np.full(len(y), 1e-12)
    residuals = y - predict(theta, rows)
    loss = np.einsum("ij,ij->i", residuals, residuals)
    rounding = 1e-28 * np.einsum("ij,ij->i", y, y)

    for _ in range(MAX_STEPS):
        fitted = y[rows] - residuals
        slopes = np.empty((p, *fitted.shape))
        nudges = 1e-7 * np.maximum(np.abs(theta), np.where(start, np.abs(start), 1)[:, None])
        for j in range(p):
            nudged = theta.copy()
            nudged[j] += nudges[j]
            np.subtract(predict(nudged, rows), fitted, out=slopes[j])
        jacobian = slopes.transpose(1, 0, 2)
        curvature = np.vecdot(jacobian[:, :, None], jacobian[:, None]).transpose(1, 2, 0)
        gradient = np.vecdot(slopes, residuals)

        full_step = np.array(solve(list(curvature), list(gradient)))
        enough = np.where(damping > 1, STALLED, TOLERANCE) ** 2 * loss / y.shape[1]
        done = (full_step * gradient).sum(axis=0) <= enough + rounding[rows]
        fits[:, rows[done]] = (theta + nudges * full_step)[:, done]

        damped = curvature * (1 + damping * np.eye(p)[..., None])
        damped += (damped == 0) * np.eye(p)[..., None]  # A parameter without effect stays put.
        trial = theta + nudges * np.array(solve(list(damped), list(gradient)))
        going = ~done & (damping < 1e12) & np.isfinite(loss)
        if not going.any():
            break
        rows, theta, trial = rows[going], theta[:, going], trial[:, going]
        residuals, loss, damping = residuals[going], loss[going], damping[going]

        trial_residuals = y[rows] - predict(trial, rows)
        trial_loss = np.einsum("ij,ij->i", trial_residuals, trial_residuals)
        better = trial_loss < loss
        theta[:, better], loss[better] = trial[:, better], trial_loss[better]
        residuals[better] = trial_residuals[better]
        damping = np.where(better, damping / 10, np.maximum(damping * 10, 1e-3))
    return fits
