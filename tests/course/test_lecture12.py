"""What lecture 12 says in prose is true, and the code that it shows for arch works."""

import inspect
import re
from pathlib import Path

import nbformat
import numpy as np
import pytest
from course.files import COURSE
from scipy import stats

import bootlab as bl
from bootlab import explore

BATCH = np.repeat(np.arange(12), 10)
FLOW = bl.datasets.load("nile")["volume"].to_numpy(dtype=float)
EARLY, LATE = FLOW[:28], FLOW[28:]


def concrete(rng, n):
    return 40 + rng.normal(0, 2, 12).repeat(n // 12) + rng.normal(0, 2, n)


def test_arithmetic():
    factor = 1 + 9 * 0.5
    assert (factor, round(120 / factor), round(factor**0.5, 2)) == (5.5, 22, 2.35)
    assert round(1 + 99 * 0.02) == 3
    assert round(2 * stats.norm.cdf(1.96 / 2.35) - 1, 2) == 0.6
    variance = bl.monte_carlo(concrete, np.mean, n=120, rng=0).variance
    assert variance == pytest.approx(8 / 120 * factor, rel=4 * np.sqrt(2 / 9999))


def test_the_narrow_interval_covers_60_percent_and_less_with_more_specimens():
    study = {"truth": 40, "n_datasets": 800, "n_resamples": 399, "rng": 0, "progress": False}
    rows, batches, more = (
        bl.coverage(concrete, np.mean, n=n, scheme=scheme, **study).loc["auto"]
        for n, scheme in [(120, bl.IID()), (120, bl.Cluster(BATCH)), (480, bl.IID())]
    )
    assert rows.coverage == pytest.approx(0.6, abs=4 * rows.mc_se)
    assert batches.coverage == pytest.approx(0.95, abs=4 * batches.mc_se)
    assert rows.median_width < batches.median_width / 2
    assert more.coverage < rows.coverage - 4 * rows.mc_se


@pytest.mark.filterwarnings("error")
def test_shuffled_specimens_raise_no_warning():
    rng = np.random.default_rng(0)
    for _ in range(10):
        assert not bl.bootstrap(rng.permutation(concrete(rng, 120)), np.mean, rng=rng).diagnostics


def test_facts_of_the_nile():
    assert (round(EARLY.mean(), -1), round(LATE.mean()), round(FLOW.mean())) == (1100, 850, 919)
    centred = [y - y.mean() for y in (FLOW, LATE)]
    assert [round(d[1:] @ d[:-1] / (d @ d), 2) for d in centred] == [0.5, 0.18]


@pytest.mark.parametrize("seed", range(3))
def test_blocks_matter_only_while_the_step_is_there(seed):
    with pytest.warns(bl.BootstrapWarning, match="Rows look dependent"):
        careless = bl.bootstrap(FLOW, np.mean, rng=seed)
    whole, late = (
        bl.bootstrap(y, np.mean, scheme=bl.CircularBlock(), rng=seed) for y in (FLOW, LATE)
    )
    assert not whole.diagnostics
    assert whole.se > 2 * careless.se
    assert 1 < late.se / (LATE.std() / np.sqrt(72)) < 1.2


def test_the_explorer_does_what_the_lecture_says():
    late = bl.datasets.load("nile").iloc[28:]
    assert "No interval" in explore.own_data(late, statistic="maximum").reading
    assert "studentized (symmetric)" in explore.own_data(late, scheme="circular blocks").reading
    schemes = explore.own_data(bl.datasets.load("hormone")).controls["scheme"].options
    assert "clusters of lot" in schemes


def test_the_table_of_diagnostics_uses_the_librarys_titles():
    modules = Path(inspect.getfile(bl.Diagnostic)).parent.glob("*.py")
    source = "".join(module.read_text("utf-8") for module in modules)
    text = next(cell.source for cell in cells() if "| It says |" in cell.source)
    titles = re.findall(r"^\| (?:\.\.\. )?(.*?) \|", text, flags=re.MULTILINE)[1:]
    assert len(titles) == 6
    assert [title for title in titles if f'{title}"' not in source] == []


def cells():
    return nbformat.read(COURSE / "12-your-own-data.ipynb", as_version=4).cells


def test_scipy_and_arch_agree_with_bootlab():
    arch = pytest.importorskip("arch.bootstrap")
    variables = {"np": np, "stats": stats, "bl": bl, "late": bl.datasets.load("nile").iloc[28:]}
    for marker in ["for seed in", "stats.bootstrap("]:
        source = next(c.source for c in cells() if c.cell_type == "code" and marker in c.source)
        exec(source, variables)
    (shown,) = re.findall(r"```python\n(.*?)```", "".join(c.source for c in cells()), re.DOTALL)
    exec(shown, variables)

    def agree(theirs, method, *arguments, **options):
        """Compare with many runs of bootlab, whose spread is the Monte-Carlo error."""
        runs = [
            list(bl.bootstrap(*arguments, **options, rng=i).interval(method)) for i in range(30)
        ]
        return (np.abs(theirs - np.mean(runs, axis=0)) < 4 * np.std(runs, axis=0)).all()

    law = "bca", variables["pairs"], bl.stats.correlation
    assert agree(variables["law_limits"], *law, scheme=bl.Paired())
    assert agree(np.array(variables["theirs"].confidence_interval), *law, scheme=bl.Paired())
    assert agree(variables["nile_limits"], "percentile", LATE, np.mean, scheme=bl.CircularBlock())

    def defaults(function, *names):
        return [inspect.signature(function).parameters[name].default for name in names]

    assert defaults(arch.IIDBootstrap.conf_int, "method", "reps", "size") == ["basic", 1000, 0.95]
    assert defaults(stats.bootstrap, "method", "n_resamples", "paired") == ["BCa", 9999, False]
    assert defaults(bl.bootstrap, "n_resamples") == [9999]
