"""Data sets on which the statistic has no value are counted, and too many are refused."""

import numpy as np

from ..problems import Refusal
from ..samples import Array

MOST_FAILURES = 0.1
"""Beyond this share, the data sets that remain are too unlike the whole to stand for it."""


def without_failures(values: Array, name: str, what: str, cause: str = "") -> Array:
    """Keep the columns of `values` (components, data sets) that are finite."""
    good = np.isfinite(values).all(axis=0)
    if good.all():
        return values
    if good.sum() < max(2, (1 - MOST_FAILURES) * len(good)):
        cure = (
            " If a rare group gets lost, resample within groups (bl.Independent) or keep the "
            "design fixed (bl.Residual, bl.Wild)."
        )
        raise Refusal(
            f"{name} failed, did not converge or was not finite on {(~good).sum():,} of "
            f"{len(good):,} {what}{cause}. The rest would give a biased answer."
            + (cure if what == "resamples" else "")
        )
    return values[:, good]


def first_failure(values: Array) -> int | None:
    """Find the first data set that has no value."""
    good = np.isfinite(values).all(axis=0)
    return None if good.all() else int(good.argmin())
