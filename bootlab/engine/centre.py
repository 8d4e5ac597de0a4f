"""Measuring the parameter's value in a scheme's world, where no formula gives it.

On a data set many times as long as the sample, the statistic has almost no bias left. The average
over a few such data sets is therefore the parameter, which the replicates' own mean is not.
"""

import math

import numpy as np

from ..samples import Array, Data
from ..schemes import Scheme
from ..schemes.base import gives_estimate, values_of
from ..stats.base import Statistic
from .loop import Loop, even_batches
from .workers import Workers


def long_run_centre(
    data: Data, statistic: Statistic, scheme: Scheme, replicates: Array, seed: int, workers: Workers
) -> tuple[Array, Array]:
    """Return the centre and its Monte-Carlo error; NaN where long draws cannot find it."""
    size = sum(sample.values.size for sample in data)
    # Long enough to lose the bias, yet short enough for a statistic whose cost grows fast.
    times = int(np.clip((20_000 if statistic.built_in else 4_000) // size, 4, 100))
    count = math.ceil(max(replicates.shape[1] / 4, 250, min(2500, 100_000 / size)) / times)
    batch = even_batches(count, max(1, scheme.batch_size(data) // times))
    if not scheme.threads:
        batch = even_batches(count, max(1, 2**22 // (size * times)))
    loop = Loop(scheme.long_sampler(data, times), statistic.batch, seed + 1, batch, batch)
    values = loop.run(count, workers, size * times * (statistic.threads and scheme.threads))

    estimate, doubled = statistic.of(data), tuple(np.concatenate([x, x]) for x in values_of(data))
    if statistic.additive or (estimate.any() and gives_estimate(statistic, doubled, 2 * estimate)):
        values /= times
    values = values[:, np.isfinite(values).all(axis=0)]
    if values.shape[1] < max(2, count / 2):
        return np.full((2, len(values)), np.nan)  # type: ignore[return-value]
    centre, spread = values.mean(axis=1), values.std(axis=1, ddof=1)

    # A count, a t statistic or an unbounded extreme keeps moving as the data set grows.
    se = replicates.std(axis=1)
    adrift = np.abs(centre - replicates.mean(axis=1)) > 4 * se + 1e-12 * np.abs(centre)
    return np.where(adrift, np.nan, centre), spread / math.sqrt(values.shape[1])
