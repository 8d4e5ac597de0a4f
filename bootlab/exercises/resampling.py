"""Looking at the resamples that a student's code draws, to name what is wrong with them."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .attempt import Attempt
from .targets import share


class Spy:
    """A statistic of one sample that remembers the samples it was given.

    Attributes
    ----------
    samples : list of ndarray
        One for each call, or for each row of a call with ``axis=``.

    Examples
    --------
    >>> spy = Spy(np.mean)
    >>> float(spy([1, 3])), spy.samples
    (2.0, [array([1, 3])])
    """

    def __init__(self, statistic: Callable[..., Any]) -> None:
        self.statistic = statistic
        self.__name__ = getattr(statistic, "__name__", "statistic")
        self.samples: list[np.ndarray] = []

    def __call__(self, sample: ArrayLike, axis: int | None = None) -> Any:
        values = np.array(sample)
        if axis is None:
            self.samples.append(values)
            return self.statistic(values.copy())
        self.samples.extend(np.moveaxis(values, axis, -1).reshape(-1, values.shape[axis]))
        return np.apply_along_axis(self.statistic, axis, values.copy())


def expect_resamples(a: Attempt, resamples: Sequence[ArrayLike], data: ArrayLike) -> None:
    """Fail unless `resamples` were drawn from `data` as the plain bootstrap draws them.

    The mistakes are "no-resampling", "wrong-size", "not-from-data", "no-replacement",
    "same-resample", "value-never-drawn" and "unequal-chances".

    Parameters
    ----------
    a : Attempt
        The attempt to fail.
    resamples : sequence of array_like
        A hundred or more, such as a `Spy`'s samples. The data themselves may be among them.
    data : array_like
        Ten or more numbers, all different.
    """
    data = np.asarray(data, float)
    n = len(data)
    drawn = [np.asarray(each) for each in resamples if not np.array_equal(each, data)]
    if not drawn:
        a.fail("no-resampling", "Your code never works on a resample, only on the data as given.")
    for each in drawn:
        if each.shape != data.shape:
            a.fail(
                "wrong-size",
                f"The data have n = {n} values, but a resample of yours has {each.size}. "
                "An estimator's spread depends on n, so each resample must have n values too.",
            )
    rows = np.array(drawn)
    if not np.isin(rows, data).all():
        a.fail(
            "not-from-data",
            "A resample of yours holds values that are not in the data. If you drew positions, "
            "use them to index the data.",
        )
    if (np.sort(rows, axis=1) == np.sort(data)).all():
        a.fail(
            "no-replacement",
            "Each resample of yours is the data in a new order, which leaves a mean or a median "
            "unchanged. Draw with replacement, so that values can repeat.",
        )
    if (rows == rows[0]).all():
        a.fail(
            "same-resample",
            "All your resamples are the same. Draw a new one each time, and do not restart the "
            "generator in between.",
        )
    shares = (rows[..., None] == data).mean(axis=(0, 1))
    if shares.min() == 0:
        a.fail(
            "value-never-drawn",
            f"The value at position {shares.argmin()} is never drawn. Positions run from 0 to "
            "n - 1, and `rng.integers(low, high)` already leaves out `high`.",
        )
    if not share(1 / n, rows.size).accepts(shares):
        a.fail(
            "unequal-chances",
            "Some values are drawn far more often than others. Each draw should give every one "
            "of the original observations the chance 1/n.",
        )
