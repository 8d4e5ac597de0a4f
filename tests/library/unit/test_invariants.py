"""What must hold for any data: shifts, scales, mirrors and nested levels."""

import numpy as np
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from library.support import NAMED, ONE_SAMPLE, block_schemes, boot, close, quiet

import bootlab as bl

quick = settings(max_examples=120, derandomize=True, deadline=None, database=None)
samples = st.lists(st.integers(-40, 40), min_size=6, max_size=25).map(lambda v: np.array(v) / 4)
schemes = st.sampled_from([bl.IID(), bl.MOutOfN(4, rate=0.5), *block_schemes(2)])
locations = st.sampled_from([np.mean, np.median, bl.stats.trimmed_mean(0.2), ONE_SAMPLE["mean"][1]])
methods = st.sampled_from([*NAMED, "auto"])


def limits(x, statistic, scheme, method, level=0.9):
    """Give the limits, or NaNs for a refusal."""
    with quiet():
        try:
            return np.array(tuple(boot(x, statistic, scheme, 99).interval(method, level)))
        except bl.Refusal:
            return np.full(2, np.nan)


@quick
@given(samples, locations, schemes, methods, st.sampled_from([-7.3, 0.1, 1000]))
def test_shifting_the_data_shifts_the_interval(x, statistic, scheme, method, shift):
    assume(method != "auto" or not set(x) <= {0, 1})
    expected = limits(x, statistic, scheme, method) + shift
    close(limits(x + shift, statistic, scheme, method), expected, atol=1e-6)


@quick
@given(samples, locations, schemes, methods, st.sampled_from([1e-9, 0.3, 1e9, -1, -0.7]))
def test_scaling_or_mirroring_the_data_does_the_same_to_it(x, statistic, scheme, method, scale):
    assume(method != "auto" or not set(x) <= {0, 1})
    got = np.sort(limits(scale * x, statistic, scheme, method) / scale)
    close(got, limits(x, statistic, scheme, method), atol=1e-6)


@quick
@given(samples, locations | st.sampled_from([np.var, np.std]), schemes, methods)
def test_a_higher_level_gives_an_interval_around_the_lower(x, statistic, scheme, method):
    inner, outer = (limits(x, statistic, scheme, method, level) for level in (0.8, 0.95))
    assume(not np.isnan([inner, outer]).any())
    assert outer[0] - 1e-9 <= inner[0] <= inner[1] <= outer[1] + 1e-9


@quick
@given(samples, locations | st.sampled_from([np.var, np.std]), schemes)
def test_auto_is_finite_or_refuses(x, statistic, scheme):
    assert not np.isinf(limits(x, statistic, scheme, "auto")).any()


@quick
@given(samples, st.sampled_from(list(ONE_SAMPLE.values())))
def test_a_quick_jackknife_is_the_slow_one(x, both):
    with quiet():
        ours, own = (bl.jackknife(x, statistic).values for statistic in both)
    close(ours, own, atol=1e-6)


@quick
@given(samples, samples)
def test_swapping_the_groups_swaps_the_tails_of_an_exact_test(x, y):
    def p(a, b, alternative):
        return bl.permutation_test((a[:4], b[:5]), alternative=alternative).pvalue

    less, greater = p(x, y, "less"), p(x, y, "greater")
    assert less == p(-x, -y, "greater") == p(0.1 * x + 3, 0.1 * y + 3, "less")
    assert less + greater >= 1 + 1 / 126 - 1e-12
    assert p(x, y, "two-sided") == min(1, 2 * min(less, greater))
