"""A built-in statistic's shortcut must draw from the same law as the plain loop."""

import functools

import numpy as np
import pytest
from library.support import (
    ONE_SAMPLE,
    TWO_SAMPLE,
    X,
    Y,
    block_schemes,
    boot,
    each,
    quiet,
    row_schemes,
    same_law,
    within,
)

import bootlab as bl
from bootlab.draws import SECTION, iid_sums
from bootlab.inputs import as_data

UNEQUAL = bl.Cluster(np.repeat(range(10), [1, 2, 3, 4, 5] * 2))
SCHEMES = [*row_schemes()[:4], UNEQUAL, *block_schemes(4), bl.TruncatedGeometric(0.2, 3)]


@pytest.fixture(autouse=True)
def only_the_numbers_matter():
    with quiet():
        yield


@functools.cache
def plain_loop(scheme, pairs):
    """Run every statistic, as a user would write it, on one set of resamples."""
    table, data = (TWO_SAMPLE, (X, Y)) if pairs else (ONE_SAMPLE, X)
    drawn = bl.resamples(data, 2500, scheme=scheme, rng=1)
    drawn = drawn if pairs else [(d,) for d in drawn]
    return {name: np.array([own(*d) for d in drawn]) for name, (_, own) in table.items()}


@pytest.mark.parametrize(
    ("scheme", "name"),
    [(s, n) for s in SCHEMES for n in ONE_SAMPLE if not (n == "sum" and isinstance(s, bl.MOutOfN))],
    ids=str,
)
def test_one_sample(scheme, name):
    r = boot(X, ONE_SAMPLE[name][0], scheme, 5000)
    same_law(r.replicates, plain_loop(scheme, False)[name])


@each("scheme", [bl.Paired(), *SCHEMES[3:], bl.Residual(), bl.Wild(), bl.Wild(weights="mammen")])
@each("name", list(TWO_SAMPLE))
def test_pairs(scheme, name):
    r = boot((X, Y), TWO_SAMPLE[name][0], scheme, 5000)
    same_law(r.replicates, plain_loop(scheme, True)[name])


@each("name", ["ratio", "difference"])
def test_independent_samples(name):
    ours, own = (boot((X[:7], Y), f, bl.Independent(), 4000) for f in TWO_SAMPLE[name])
    same_law(ours.replicates, own.replicates)


@each("n", [2, 3, 4, 5, 6])
@each("sign", [1, -1])
def test_order_statistics_against_every_possible_resample(n, sign):
    x = sign * X[:n]
    every = np.sort(x[np.indices((n,) * n).reshape(n, -1).T])
    cut = int(0.34 * n)
    exact = [(bl.stats.quantile(q), np.quantile(every, q, axis=1)) for q in (0, 0.1, 0.5, 0.8, 1)]
    exact.append((bl.stats.trimmed_mean(0.34), every[:, cut : n - cut].mean(axis=1)))
    for statistic, values in exact:
        r, points = boot(x, statistic, count=20_000), np.unique(values) + 1e-9
        expected = np.sort(values).searchsorted(points) / len(values)
        assert np.abs(r.cdf(points) - expected).max() < 2.6 / np.sqrt(20_000)  # Kolmogorov's bound.


@each("scheme", [bl.CircularBlock(4), bl.MovingBlock(7), bl.CircularBlock(30)])
def test_copied_blocks_are_the_rows_that_the_scheme_names(scheme):
    table = np.column_stack([X, Y])
    copied = scheme.sampler(as_data((table, Y)))(np.random.default_rng(0), 50)
    rows = scheme.rows(len(X), np.random.default_rng(0), 50)
    assert (copied[0] == table[rows]).all() and (copied[1] == Y[rows]).all()


def test_a_formula_for_the_standard_error_costs_no_second_pass():
    calls = []

    def mean(x):
        calls.append(1)
        return x.mean()

    r = boot(X, mean, bl.IID(), 199, se=np.std)
    r.interval("studentized")
    assert len(calls) < 1.1 * 199
    assert (r.replicates == boot(X, mean, bl.IID(), 199).replicates).all()


@each("order", [1, 3])
def test_the_mean_of_an_autoregression(order):
    y = np.log10(bl.datasets.load("lynx")["trappings"].to_numpy()[:40])
    ours, own = (boot(y, f, bl.Autoregressive(order), 5000) for f in (np.mean, lambda v: v.mean()))
    same_law(ours.replicates, own.replicates)


@each("n", [SECTION + 1, 2 * SECTION, 2 * SECTION + 3000])
@each("share", [1, 0.2])
def test_every_row_of_a_long_table_is_equally_likely(n, share):
    """How often a set of k rows is drawn is binomial, wherever in the sections the rows lie."""
    m, row = round(share * n), np.arange(n)
    sets = [row >= 0, row == 0, row == n - 1, row == SECTION - 1, row < SECTION, row % 2 == 0]
    counts = iid_sums(np.array(sets, dtype=float), m)(np.random.default_rng(0), 2000)
    assert (counts[0] == m).all()
    expected = np.random.default_rng(1).binomial(m, np.mean(sets[1:], axis=1), (20_000, 5))
    same_law(counts[1:].T, expected)


@each("columns", [2, 5, 14])
def test_several_regressors(columns):
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(60, columns)), rng.normal(size=60)
    ours, own = (boot((x, y), f, bl.Paired(), 1500) for f in TWO_SAMPLE["ols"])
    same_law(ours.replicates, own.replicates)


@each("scheme", [bl.IID(), bl.MOutOfN(15, rate=0.5)])
def test_the_studentized_mean(scheme):
    def sem(x):
        return x.std(axis=-1, ddof=1) / np.sqrt(x.shape[-1])

    ours = [tuple(boot(X, np.mean, scheme, 999, rng).interval("studentized")) for rng in range(20)]
    options = {"se": sem, "vectorized": True}
    own = [
        tuple(boot(X, lambda x: x.mean(-1), scheme, 999, rng, **options).interval("studentized"))
        for rng in range(20, 40)
    ]
    within(np.mean(ours, 0), np.mean(own, 0), np.sqrt((np.var(ours, 0) + np.var(own, 0)) / 19))


@pytest.mark.parametrize(
    ("kind", "name"),
    [("independent", "difference"), ("independent", "ratio"), ("paired", "difference"),
     ("paired", "ratio"), ("association", "correlation")],
)  # fmt: skip
def test_permutations(kind, name):
    data = (X[:12], Y) if kind == "independent" else (X, Y)
    ours, own = (
        bl.permutation_test(data, f, kind=kind, n_resamples=3000, rng=rng)
        for rng, f in enumerate(TWO_SAMPLE[name])
    )
    same_law(ours.null_distribution, own.null_distribution)
