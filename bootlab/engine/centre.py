"""Measuring the parameter's value in a scheme's world, where no formula gives it.

On a data set many times as long as the sample, the statistic has almost no bias left. The average
over a few such data sets is therefore the parameter, which the replicates' own mean is not.
"""

import math

import numpy as np

from ..samples import Array, Data, as_batch
from ..schemes import Scheme
from ..stats.base import Statistic
from .loop import Loop, even_batches
from .workers import Workers


def long_run_centre(
    data: Data, statistic: Statistic, scheme: Scheme, ordered: Array, seed: int, workers: Workers
) -> tuple[Array, Array]:
    """Return the centre and its Monte-Carlo error; NaN where long draws cannot find it.

    `ordered` holds the sorted replicates.
    """
    size = sum(sample.values.size for sample in data)
    # Long enough to lose the bias, yet short enough for a statistic whose cost grows fast.
    times = int(np.clip((20_000 if statistic.built_in else 4_000) // size, 4, 100))
    count = math.ceil(max(ordered.shape[1] / 4, 250, min(2500, 100_000 / size)) / times)
    batch = even_batches(count, max(1, scheme.batch_size(data) // times))
    if not scheme.threads:
        batch = even_batches(count, max(1, 2**22 // (size * times)))
    loop = Loop(scheme.long_sampler(data, times), statistic.batch, seed + 1, batch, batch)
    values = loop.run(count, workers, size * times * (statistic.threads and scheme.threads))

    # A total grows in proportion to the data set, so scale it back.
    estimate = statistic.of(data)
    doubled = statistic.batch(*(np.concatenate([x, x], axis=1) for x in as_batch(data)))[:, 0]
    total = (estimate != 0) & np.isclose(doubled, 2 * estimate, rtol=1e-7, atol=0)
    values[total | statistic.additive] /= times
    values = np.sort(values[:, np.isfinite(values).all(axis=0)])
    if values.shape[1] < max(2, count / 2):
        return estimate * np.nan, estimate * np.nan
    centre, error = values.mean(axis=1), values.std(axis=1, ddof=1) / math.sqrt(values.shape[1])

    # A count, a t statistic or an unbounded extreme keeps moving, or never settles down.
    rounding = 1e-12 * np.abs(centre)
    adrift = np.abs(centre - ordered.mean(axis=1)) > 4 * ordered.std(axis=1) + rounding
    if not statistic.built_in:
        adrift |= _spread(values) > _spread(ordered) * times**-0.2 + rounding
    return np.where(adrift, np.nan, centre), error


def _spread(ordered: Array) -> Array:
    tenth = ordered.shape[1] // 10
    return ordered[:, -1 - tenth] - ordered[:, tenth]
