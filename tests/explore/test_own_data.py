"""`own_data` takes tables as people have them, and its code reproduces what it shows."""

import io
import re
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bootlab as bl
from bootlab import explore
from bootlab.explore import own

pytestmark = pytest.mark.filterwarnings("error", "ignore::bootlab.BootstrapWarning")

VALUES = np.random.default_rng(0).normal(20, 3, 40).round(2)
OTHERS = np.random.default_rng(1).normal(size=40) + VALUES / 3


def notes(explorer):
    assert explorer.error is None, explorer.reading
    return " ".join(explorer.frame.notes)


def reproduce(explorer, **variables):
    """Run the code on show as a user would, check it against the reading, and return its result."""
    assert explorer.error is None, explorer.reading
    printed = []
    variables["print"] = lambda *figures: printed.extend(figures)
    exec(explorer.frame.code, variables)
    number = r"(-?\d+(?:\.\d+)?(?:e[+-]\d+)?)"
    shown = re.search(rf"is {number}, with standard error {number}", explorer.reading).groups()
    if limits := re.search(rf"interval is {number} to {number}", explorer.reading):
        shown += limits.groups()
        printed[2:] = printed[2]
    for text, value in zip(shown, printed, strict=True):
        assert abs(float(text) - value) <= 0.501 * 10.0 ** Decimal(text).as_tuple().exponent
    result = variables.get("result_") or variables["result"]
    drawn = next(m for m in explorer.frame.panels[1].marks if m.pen.label == "estimate")
    assert drawn.x[0] == result.estimate
    return result


@pytest.mark.parametrize("index_col", [None, 0])
@pytest.mark.parametrize(
    "footer",
    ["Total,66\nAverage,11", "Average,11\nStDev,1.41\nMax,13", ",\nMEAN:,11", ",66\nMean,11"],
)
def test_summaries_at_the_foot_are_not_observations(footer, index_col):
    text = f"s,w\nA,10\nB,12\nC,11\nD,13\nE,9\nF,11\n{footer}\n"
    table = pd.read_csv(io.StringIO(text), index_col=index_col)
    explorer = explore.own_data(table)
    assert reproduce(explorer, table=table).estimate == pytest.approx(11)
    assert "from 6 rows" in explorer.reading and "summary" in notes(explorer)


def test_a_label_that_is_used_throughout_is_no_summary():
    table = pd.DataFrame({"method": ["mean", "median"] * 20, "error": VALUES})
    assert reproduce(explore.own_data(table), table=table).estimate == pytest.approx(VALUES.mean())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Probe;Gewicht, kg\nA;24,1\nB;25,3\nC;23,8\n", 'sep=";"'),
        ("a,b\n1,10,\n2,21,\n4,39,\n3,33,\n6,58,\n5,52,\n", "index_col=False"),
        ("share\n24.0%\n3.5%\n", "plain numbers"),
        ('price\n"$2,400.00"\n$35.10\n', "plain numbers"),
        ("grp,y\nctl,1\nCtl ,2\ntrt,4\ntrt,3\nctl,5\ntrt,9\n", "different groups"),
    ],
)
def test_a_misread_or_untidy_file_is_explained(text, words):
    explorer = explore.own_data(pd.read_csv(io.StringIO(text)))
    assert words in notes(explorer)
    assert "kg" not in explorer.reading


def test_dates_written_as_text_must_be_in_order_too():
    table = pd.DataFrame({"day": pd.date_range("2024-01-01", periods=40).astype(str), "y": VALUES})
    for rows, warned in ((table, False), (table.sample(frac=1, random_state=0), True)):
        explorer = explore.own_data(rows, scheme="circular blocks")
        assert ("order of date" in notes(explorer)) == warned


def test_groups_of_flags_are_named_true_and_false():
    table = pd.DataFrame({"y": VALUES, "treated": [False, True] * 20})
    explorer = explore.own_data(table, statistic="difference of means by treated")
    assert "“False” minus that for “True”" in explorer.reading


def test_without_a_table_the_code_stands_alone():
    assert reproduce(explore.own_data()).estimate == pytest.approx(919.35)


def test_every_statistic_under_every_scheme():
    table = pd.DataFrame(
        {"a": VALUES, "b": OTHERS, "arm": ["u", "v"] * 20, "site": np.arange(40) // 2}
    )
    right = {
        "mean": VALUES.mean(),
        "median": np.median(VALUES),
        "20% trimmed mean": np.sort(VALUES)[8:-8].mean(),
        "standard deviation": VALUES.std(),
        "90% quantile": np.quantile(VALUES, 0.9),
        "maximum": VALUES.max(),
        "correlation with x": np.corrcoef(VALUES, OTHERS)[0, 1],
        "slope on x": np.polyfit(OTHERS, VALUES, 1)[0],
        "difference of means by arm": VALUES[::2].mean() - VALUES[1::2].mean(),
    }
    schemes = {
        "independent rows": (bl.Paired, bl.Independent),
        "circular blocks": bl.CircularBlock,
        "stationary blocks": bl.Stationary,
        "autoregression": bl.Autoregressive,
        "clusters of site": bl.Cluster,
    }
    explorer = explore.own_data(table, level=0.9, seed=4)
    assert explorer.controls["statistic"].options == tuple(right)
    for j, (statistic, value) in enumerate(right.items()):
        for scheme, kind in schemes.items():
            explorer.set(statistic=statistic, scheme=scheme)
            if scheme == "autoregression" and j >= 6:
                assert "single column" in explorer.reading
            elif scheme == "autoregression" and statistic == "maximum":
                assert explorer.error is None
            else:
                result = reproduce(explorer, table=table)
                assert result.estimate == pytest.approx(value)
                assert isinstance(result.scheme, kind)


@pytest.mark.parametrize(
    "names",
    [
        ["it's", 'say "x"'],
        ["<b>x</b>", "$a_{"],
        ["$a_{$", "back\\slash\nand a line"],
        ['"]); raise SystemExit #', "{0} {y}"],
        ["größe 😀", "_hidden"],
        [1, 0],
        [2.5, np.nan],
        [1, "1"],
        ["x", "x"],
        ["x", "y"],
        ["", " "],
        [True, False],
        pd.to_datetime(["2020-01-01", "2021-01-01"]),
        pd.MultiIndex.from_tuples([("a", "u"), ("a", "v")]),
        pd.MultiIndex.from_tuples([("a", 1), ("a", 1)]),
    ],
    ids=ascii,
)
def test_awkward_names(names):
    table = pd.DataFrame(np.column_stack([VALUES, OTHERS]), columns=names)
    explorer = explore.own_data(table, statistic="slope on x")
    slope = np.polyfit(OTHERS, VALUES, 1)[0]
    assert reproduce(explorer, table=table).estimate == pytest.approx(slope)
    explorer.set(y=explorer.controls["y"].options[1], statistic="mean")
    assert reproduce(explorer, table=table).estimate == pytest.approx(OTHERS.mean())
    assert "<b>" not in explorer.view.words.value


@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(st.lists(st.text("ax'\"\\{}$;# \n", max_size=4), min_size=2, max_size=4))
def test_any_names_reach_their_own_columns(names):
    table = pd.DataFrame(VALUES[:, None] + np.arange(len(names)), columns=names)
    explorer = explore.own_data(table)
    explorer.set(y=explorer.controls["y"].options[-1])
    mean = VALUES.mean() + len(names) - 1
    assert reproduce(explorer, table=table).estimate == pytest.approx(mean)


@pytest.mark.parametrize(
    "index",
    [np.arange(40) // 2, pd.MultiIndex.from_product([range(20), ["u", "v"]]), [np.nan] * 40],
    ids=["repeats", "levels", "missing"],
)
def test_gaps_cost_only_the_rows_that_are_needed(index):
    a, b = VALUES.copy(), OTHERS.copy()
    a[[3, 7]], b[10] = (np.nan, np.inf), np.nan
    table = pd.DataFrame({"a": a, "b": b}, index=index)
    explorer = explore.own_data(table)
    mean = np.delete(VALUES, [3, 7]).mean()
    assert reproduce(explorer, table=table).estimate == pytest.approx(mean)
    assert "2 of 40 rows" in notes(explorer)
    assert "position 3, 7," in notes(explorer)
    explorer.set(statistic="correlation with x", scheme="circular blocks")
    right = np.corrcoef(np.delete([VALUES, OTHERS], [3, 7, 10], axis=1))[0, 1]
    assert reproduce(explorer, table=table).estimate == pytest.approx(right)
    assert "from 37 rows" in explorer.reading
    assert "closed up" in notes(explorer)


WHOLE = VALUES.round().astype(int)


@pytest.mark.parametrize(
    ("cells", "dtype", "numbers"),
    [
        ([str(v).replace(".", ",") for v in VALUES], None, VALUES),
        ([f" {v} " for v in VALUES], object, VALUES),
        ([str(v) for v in VALUES], "category", VALUES),
        ([Decimal(str(v)) for v in VALUES], object, VALUES),
        (VALUES.tolist(), object, VALUES),
        (VALUES.tolist(), "Float64", VALUES),
        (VALUES.tolist(), "Sparse[float]", VALUES),
        (WHOLE.tolist(), "Int8", WHOLE),
        (WHOLE.tolist(), "category", WHOLE),
        ((VALUES > 20).tolist(), "boolean", VALUES > 20),
        ((VALUES > 20).tolist(), object, VALUES > 20),
    ],
)
def test_numbers_in_other_forms_with_a_gap(cells, dtype, numbers):
    table = pd.DataFrame({"a": pd.Series([None, *cells], dtype=dtype)})
    explorer = explore.own_data(table)
    clean = bl.bootstrap(numbers, np.mean, n_resamples=1999, rng=0)
    assert reproduce(explorer, table=table).replicates == pytest.approx(clean.replicates)
    assert "1 of 41 rows" in notes(explorer)
    assert ("decimal point" in notes(explorer)) == ("," in str(cells[0]))


@pytest.mark.parametrize(
    ("column", "why"),
    [
        (["1,234", "987"] * 20, "two ways"),
        (["1.234,5", "2,5"] * 20, "text such as “1.234,5”"),
        (["1.5"] * 39 + ["<0.5"], "mixes numbers with text such as “<0.5”"),
        (["1,5"] * 39 + ["broken"], "“broken”"),
        (pd.date_range("2020-01-01", periods=40), "dates"),
        (pd.date_range("2020-01-01", periods=40, tz="UTC"), "dates"),
        (pd.date_range("2020-01-01", periods=40).date, "dates"),
        (pd.period_range("2020-01", periods=40, freq="M"), "dates"),
        (pd.to_timedelta(VALUES, "s"), "total_seconds"),
        (VALUES + 1j, "complex"),
        ([[1, 2]] * 40, "text such as"),
        ([b"\xff"] * 40, "bytes"),
        ([None] * 40, "empty"),
    ],
)
def test_says_why_a_column_is_not_used(column, why):
    table = pd.DataFrame({"odd": column, "a": VALUES})
    explorer = explore.own_data(table)
    assert explorer.controls["y"].options == ("a",)
    assert "“odd”" in notes(explorer)
    assert why in notes(explorer)
    assert reproduce(explorer, table=table).estimate == pytest.approx(VALUES.mean())


@pytest.mark.parametrize("point", ".,")
def test_a_blank_cell_is_a_gap(point):
    table = pd.DataFrame({"a": [" ", *(str(v).replace(".", point) for v in VALUES), ""]})
    explorer = explore.own_data(table)
    assert reproduce(explorer, table=table).estimate == pytest.approx(VALUES.mean())
    assert "2 of 42 rows" in notes(explorer)


def test_dates_label_clusters_and_reveal_a_shuffled_series():
    days = pd.date_range("2020-01-01", periods=8).repeat(5)
    table = pd.DataFrame({"day": days, "a": VALUES})
    explorer = explore.own_data(table, scheme="clusters of day")
    exact = VALUES.reshape(8, 5).mean(axis=1).std() / np.sqrt(8)
    assert reproduce(explorer, table=table).se == pytest.approx(exact, rel=4 / np.sqrt(2 * 1999))
    assert "only 8 clusters" in notes(explorer)
    assert "order of date" not in notes(explore.own_data(table, scheme="circular blocks"))
    assert "order of date" in notes(
        explore.own_data(table.sort_values("a"), scheme="circular blocks")
    )


def test_labels_that_differ_only_in_spaces_or_case_are_pointed_out():
    table = pd.DataFrame({"lot": ["A", "a ", "B", "C"] * 10, "a": VALUES})
    assert "“A”, “a ”" in notes(explore.own_data(table, scheme="clusters of lot"))


@pytest.mark.parametrize("blank", [[], [np.nan]])
def test_a_row_of_totals_is_not_an_observation(blank):
    table = pd.DataFrame({"a": [*VALUES, *blank, VALUES.sum().round(2), *blank]})
    explorer = explore.own_data(table)
    assert reproduce(explorer, table=table).estimate == pytest.approx(VALUES.mean())
    assert "total" in notes(explorer)


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        ("lot;amount\nA;25,8\nB;20,5\nC;14,3\n", 'sep=";"'),
        ("lot\tamount\nA\t25.8\nB\t20.5\n", r'sep="\t"'),
        ("25.8\n20.5\n14.3\n11.0\n", "header=None"),
        ("amount\n25,8\n20,5\n20,3\n", 'decimal=","'),
        ("amount\n25,8\n20,5\n14,3\n", 'decimal=","'),
        ("Results,\nlot,amount\nA,25.8\nB,20.5\nC,14.3\n", "skiprows="),
    ],
)
def test_a_misread_file_is_recognised(text, cure):
    assert cure in notes(explore.own_data(pd.read_csv(io.StringIO(text))))


@pytest.mark.parametrize(
    ("columns", "start", "words"),
    [
        ({}, {}, "no rows"),
        ({"a": []}, {}, "no rows"),
        ({"a": ["u", "v"]}, {}, "no column of numbers"),
        ({"a": [1.0]}, {}, "Fewer than two"),
        ({"a": [7.0] * 12}, {}, "No interval"),
        ({"a": VALUES}, {"statistic": "maximum"}, "No interval"),
        ({"a": VALUES, "b": 1.0}, {"statistic": "slope on x"}, "singular"),
        (
            {"a": [1, 2, None], "g": list("uuv")},
            {"statistic": "difference of means by g"},
            "one of",
        ),
    ],
)
def test_no_answer_is_explained(columns, start, words):
    explorer = explore.own_data(pd.DataFrame(columns), **start)
    assert explorer.error is None
    assert words in explorer.reading


def test_a_long_table_is_used_whole_and_a_longer_one_gets_the_code(monkeypatch):
    table = pd.DataFrame({"a": np.random.default_rng(2).exponential(size=200_000)})
    result = reproduce(explore.own_data(table), table=table)
    assert result.estimate == pytest.approx(table.a.mean())
    assert result.se == pytest.approx(table.a.sem(), rel=4 / np.sqrt(2 * 399))
    monkeypatch.setattr(bl, "bootstrap", None)
    explorer = explore.own_data(pd.DataFrame({"a": np.ones(own.MOST_ROWS + 1)}))
    assert "1,000,000 rows" in explorer.reading
    assert "bl.bootstrap(" in explorer.frame.code


def test_the_code_names_the_users_table_and_leaves_it_alone():
    rows = pd.DataFrame({"a": [np.nan, *VALUES]})
    before, explorer = rows.copy(), explore.own_data(rows)
    variables = {"rows": rows}
    exec(explorer.frame.code, variables)
    assert variables["rows"] is rows
    assert rows.equals(before)
    unnamed = explore.own_data(rows.iloc[:20])
    assert "First set frame" in unnamed.frame.code
    assert reproduce(unnamed, frame=rows.iloc[:20]).estimate == pytest.approx(VALUES[:19].mean())


def test_refuses_what_is_not_a_table():
    with pytest.raises(TypeError, match="read_csv"):
        explore.own_data("mine.csv")
