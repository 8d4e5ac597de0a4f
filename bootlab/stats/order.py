"""Statistics of the sorted sample: quantiles, extremes and trimmed means.

Their shortcuts rest on one fact. Drawing a row is taking ``sorted[floor(n U)]`` with U uniform,
and the k-th smallest of m uniforms is Beta(k, m - k + 1). So the k-th smallest value of a resample
can be drawn directly, without the other m - 1.
"""

from typing import Any

import numpy as np

from ..draws import in_pieces
from ..problems import real_number
from ..samples import Array
from .base import Shortcut, average
from .functions import AsInNumpy


def _position(q: float, n: int) -> tuple[int, float]:
    """Place quantile q between two sorted values: the lower one's index, and the way beyond it."""
    index, fraction = divmod((n - 1) * q, 1)
    return int(index), fraction


def _sorted_both_ways(x: Array) -> tuple[Array, Array]:
    """Sort up or down by a rule that -x reverses, so that one seed gives mirrored results."""
    other = np.take_along_axis(x, np.argmax(x != x[..., :1], axis=-1, keepdims=True), axis=-1)
    ordered, up = np.sort(x, axis=-1), other >= x[..., :1]
    return np.where(up, ordered, ordered[..., ::-1]), up


def _at(ordered: Array, u: Array) -> Array:
    return ordered.take((ordered.shape[-1] * u).astype(np.intp), axis=-1, mode="clip")


class Quantile(AsInNumpy):
    """The q-quantile, interpolated as by ``np.quantile``: ``quantile(0.9)(x)``.

    Parameters
    ----------
    q : float
        From 0, the minimum, to 1, the maximum.
    """

    smooth = False
    q: float

    def __init__(self, q: float) -> None:
        self.q = real_number(q, "q")
        if not 0 <= self.q <= 1:
            raise ValueError(f"q must lie between 0 and 1, not {q}. The 90th percentile is 0.9.")
        self.name = {0: "min", 0.5: "median", 1: "max"}.get(self.q, f"quantile({self.q:g})")
        self.extreme = self.q in (0, 1)

    def batch(self, *x: Array) -> Array:
        (values,) = x
        if self.extreme:
            return (values.max(axis=-1) if self.q else values.min(axis=-1))[np.newaxis]
        k, fraction = _position(self.q, values.shape[-1])
        split = np.sort(values) if values.shape[-1] < 200 else np.partition(values, k)
        below = split[..., k]
        above = split[..., k + 1 :].min(axis=-1) if fraction else below
        return (below + fraction * (above - below))[np.newaxis]

    def leave_one_out(self, *x: Array, sample: int | None = None) -> Array:
        (values,) = x
        n, ordered = values.shape[-1], np.sort(values)
        k, fraction = _position(self.q, n - 1)
        # Deleting a value at or below place j moves the next one down into that place.
        below, above = (
            np.where(values <= ordered[..., [j]], ordered[..., [j + 1]], ordered[..., [j]])
            for j in (k, min(k + 1, n - 2))
        )
        return (below + fraction * (above - below))[np.newaxis]

    def iid_shortcut(self, *x: Array, m: int) -> Shortcut:
        ordered, up = _sorted_both_ways(x[0])

        def draw_quantile(rng: np.random.Generator, size: int, q: float) -> Array:
            k, fraction = _position(q, m)
            u = rng.beta(k + 1, m - k, size)
            below = _at(ordered, u)
            if not fraction:
                return below
            # The next one up is the smallest of m - k - 1 uniforms on (u, 1).
            u = 1 - (1 - u) * np.exp(-rng.standard_exponential(size) / (m - k - 1))
            above = _at(ordered, u)
            return below + fraction * (above - below)

        def draw(rng: np.random.Generator, size: int) -> Array:
            if self.q == 0.5 or up.all() or not up.any():
                return draw_quantile(rng, size, self.q if up.all() else 1 - self.q)
            both = [draw_quantile(rng, size, q) for q in (self.q, 1 - self.q)]
            return np.where(up, *both)

        return Shortcut(draw, cost=16)

    def of_population(self, population: Any, n: int) -> float | None:
        if self.extreme:
            return population.support()[int(self.q)]
        return population.ppf(self.q) if hasattr(population, "ppf") else None


class TrimmedMean(AsInNumpy):
    """The mean without the smallest and largest values: ``trimmed_mean(0.1)(x)``.

    Parameters
    ----------
    share : float
        The share cut from each end, below 0.5. The count is rounded down, as in scipy.
    """

    location = True

    def __init__(self, share: float) -> None:
        self.share = real_number(share, "share")
        if not 0 <= self.share < 0.5:
            raise ValueError(f"share is cut from each end, so 0 <= share < 0.5, not {share}.")
        self.name = f"trimmed_mean({self.share:g})"

    def _middle(self, values: Array, cut: int) -> Array:
        return np.sort(values)[..., cut : values.shape[-1] - cut]

    def batch(self, *x: Array) -> Array:
        return average(self._middle(x[0], int(self.share * x[0].shape[-1])))[np.newaxis, ..., 0]

    def leave_one_out(self, *x: Array, sample: int | None = None) -> Array:
        middle = self._middle(x[0], int(self.share * (x[0].shape[-1] - 1)))
        lost = np.clip(x[0], middle[..., :1], middle[..., -1:])
        mean = average(middle)
        return (mean + (mean - lost) / (middle.shape[-1] - 1))[np.newaxis]

    def iid_shortcut(self, *x: Array, m: int) -> Shortcut | None:
        cut = int(self.share * m)
        if cut == 0:
            return None
        ordered, kept = _sorted_both_ways(x[0])[0], m - 2 * cut

        def draw(rng: np.random.Generator, size: int) -> Array:
            # Between the innermost of the uniforms that are cut, the kept ones are uniform.
            start = rng.beta(cut, m - cut + 1, (size, 1))
            width = (1 - start) * rng.beta(kept + 1, cut, (size, 1))
            return average(_at(ordered, start + width * rng.random((size, kept))))[..., 0]

        return Shortcut(lambda rng, size: in_pieces(lambda k: draw(rng, k), size, x[0].size), m)
