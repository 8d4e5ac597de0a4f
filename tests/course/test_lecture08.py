"""What lecture 08 and its explorers say about blocks is true beyond the seed shown."""

import itertools
import re

import numpy as np
import pytest
from scipy import linalg, signal

import bootlab as bl
from bootlab import explore
from bootlab.explore.blocks import LENGTHS, _ar1_study
from bootlab.schemes.dependence import ideal_se

pytestmark = pytest.mark.filterwarnings("ignore::bootlab.BootstrapWarning")

Y = bl.datasets.load("lh")["level"].to_numpy()


def ar1(rng, n, phi=0.7):
    noise = rng.normal(size=n)
    noise[..., 1:] *= np.sqrt(1 - phi**2)
    return signal.lfilter([1], [1, -phi], noise)


def exact_se(phi, n):
    return np.sqrt(linalg.toeplitz(phi ** np.arange(n)).mean())


def se(scheme):
    return bl.bootstrap(Y, np.mean, scheme=scheme, n_resamples=40_000, rng=0).se


def test_single_rows_find_0_42_of_the_standard_error():
    v = 1 + 2 * np.sum(0.7 ** np.arange(1, 200))
    assert (round(v, 2), round(200 / v), round(v**-0.5, 2)) == (5.67, 35, 0.42)
    assert 200**-0.5 / exact_se(0.7, 200) == pytest.approx(0.42, abs=0.005)


@pytest.mark.parametrize("b", [1, 2, 3, 4, 7])
def test_ideal_se_is_the_spread_of_every_possible_circular_resample(b):
    y = Y[10:17] if b > 1 else Y[10:15]
    n = len(y)
    starts = np.array(list(itertools.product(range(n), repeat=-(-n // b))))
    rows = (starts[..., np.newaxis] + np.arange(b)).reshape(len(starts), -1)[:, :n] % n
    spread = y[rows].mean(axis=1).std()
    assert ideal_se(y, np.array([b]), "circular")[0] == pytest.approx(spread, abs=1e-7)


@pytest.mark.parametrize("b", [1, 4, 20])
def test_ideal_se_is_the_limit_of_the_stationary_bootstrap(b):
    limit = ideal_se(Y, np.array([b]), "stationary")[0]
    assert se(bl.Stationary(b)) == pytest.approx(limit, rel=5 / np.sqrt(80_000))


def test_equation_2_and_the_hormone():
    assert (len(Y), round(Y.mean(), 2)) == (48, 2.40)
    d = Y - Y.mean()
    weighted = sum((1 - abs(k) / 4) * np.mean(d * np.roll(d, k)) for k in range(-3, 4))
    assert np.sqrt(weighted / 48) == pytest.approx(ideal_se(Y, np.array([4]), "circular")[0])
    assert round(np.sqrt(weighted) / Y.std(), 1) == 1.4


def test_the_mean_of_a_truncated_length():
    chances = bl.TruncatedGeometric(1 / 8, max_length=10).length_probabilities(48)
    mean = np.arange(1, 11) @ chances
    assert mean == pytest.approx(8 - 10 * (7 / 8) ** 10 / (1 - (7 / 8) ** 10))
    assert 4 < mean < 4.5


def test_length_matters_more_than_scheme_until_the_blocks_are_few():
    def five(b):
        fixed = [bl.NonOverlappingBlock(b), bl.MovingBlock(b), bl.CircularBlock(b)]
        return [se(s) for s in (*fixed, bl.Stationary(b), bl.TruncatedGeometric(1 / b, 2 * b))]

    one, four, eight = map(five, (1, 4, 8))
    assert one == pytest.approx([Y.std() / np.sqrt(48)] * 5, rel=4 / np.sqrt(80_000))
    assert min(four) - max(one) > np.ptp(four)
    assert np.ptp(eight) > 2 * np.ptp(four)


def test_what_to_notice_in_block_builder():
    explorer = explore.block_builder()
    for scheme, seed in itertools.product(["circular", "moving", "truncated geometric"], range(6)):
        explorer.set(scheme=scheme, seed=seed)
        listed, counts = explorer.reading.split(".", 1)
        lengths = [int(x) for x in re.findall(r"\d+", listed)]
        wraps, broken, pairs = map(int, re.findall(r"\d+", counts))
        assert pairs == 47
        assert max(lengths) <= 10
        if scheme != "truncated geometric":
            assert lengths == [8] * 6
            assert wraps <= broken <= 5 + wraps
        if scheme == "moving":
            assert wraps == 0
    explorer.close()


def test_the_best_length_is_13_and_grows_with_phi_and_n():
    lags = np.arange(1, 400)
    g, v = 2 * lags @ 0.7**lags, 1 + 2 * np.sum(0.7**lags)
    assert g / v == pytest.approx(2 * 0.7 / (1 - 0.7**2))
    assert round((1.5 * (g / v) ** 2 * 200) ** (1 / 3)) == 13

    def best(phi, n):
        series, lengths = ar1(np.random.default_rng(0), (3000, n), phi), np.arange(1, 70)
        errors = ideal_se(series, lengths, "circular") ** 2 - exact_se(phi, n) ** 2
        return lengths[np.mean(errors**2, axis=0).argmin()]

    assert best(0.7, 200) == pytest.approx(13, abs=2)
    assert best(0, 200) == 1 < best(0.4, 200) < best(0.7, 200) < best(0.9, 200)
    assert best(0.7, 100) < best(0.7, 500) < 2.5 * best(0.7, 100)


@pytest.mark.parametrize("scheme", ["circular", "stationary"])
def test_what_to_notice_in_block_length(scheme):
    _, truth, ratios = _ar1_study(0.7, 200, scheme, 0)
    assert truth == pytest.approx(exact_se(0.7, 200))
    assert (np.median(ratios, axis=0) < 1).all()
    assert ratios[:, LENGTHS == 100].std() > 4 * ratios[:, LENGTHS == 1].std()


def test_one_circular_block_gives_no_spread():
    explorer = explore.block_length(n=100, b=100)
    assert "this series gives 0.000" in explorer.reading
    explorer.close()


def test_coverage():
    study = {"truth": 0, "n": 200, "n_datasets": 600, "n_resamples": 199, "progress": False}
    rows, automatic, long = (
        bl.coverage(ar1, np.mean, scheme=scheme, methods=["normal", "auto"], rng=5, **study)
        for scheme in (bl.IID(), bl.CircularBlock(), bl.CircularBlock(80))
    )
    for table, stated in [(rows, [0.58, 0.58]), (automatic, [0.88, 0.94]), (long, [0.8, 0.92])]:
        assert (abs(table["coverage"] - stated) < 3 * table["mc_se"]).all(), table
    assert 1.15 < long["median_width"]["auto"] / automatic["median_width"]["auto"] < 1.35


def test_joins_weaken_the_autocorrelation_and_blocks_of_pairs_do_not():
    scheme = bl.CircularBlock(4)
    values = bl.bootstrap(Y, bl.stats.autocorrelation(1), scheme=scheme, rng=0)
    pairs = bl.bootstrap((Y[:-1], Y[1:]), bl.stats.correlation, scheme=scheme, rng=0)
    assert values.mean / values.estimate == pytest.approx(1 - 1 / 4, abs=0.07)
    assert pairs.mean / pairs.estimate == pytest.approx(1, abs=0.05)
