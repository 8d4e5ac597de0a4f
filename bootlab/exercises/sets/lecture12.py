"""Exercises for lecture 12: your own data."""

import numpy as np
import pandas as pd
import scipy.stats

from ..authoring import (
    Attempt,
    ExerciseSet,
    Mistake,
    Option,
    about,
    exactly,
    quantile_of,
    rounded,
    sd_of,
)

SET = ExerciseSet(
    "12",
    "Your own data",
    lecture="12-your-own-data",
    intro="""
    About 40 minutes. These are the decisions that the computer cannot make for you: which values
    are data, what to resample, what belongs inside the loop, and what to report.
    """,
)


@SET.exercise(
    "12.1",
    "Which values are readings?",
    kind="algorithm",
    points=1,
    prompt="""
    `column` is a pandas Series of outdoor temperatures in °C. The logger wrote −999 when it had no
    reading, and some cells are empty, which pandas shows as NaN. Return the real readings only. One
    line is enough.
    """,
    answer="real_readings",
    starter='''
    def real_readings(column):
        """Return the values of the Series that are neither missing nor the code -999."""
        return ...
    ''',
    hints=[
        "Frost is real, and so is a reading of exactly 0.",
        "`column != -999` picks rows, and `.dropna()` removes the empty ones.",
    ],
    solution='''
    def real_readings(column):
        """Return the values of the Series that are neither missing nor the code -999."""
        return column[column != -999].dropna()
    ''',
    reasoning="""
    The library refuses a NaN, but it cannot know that −999 is not a number like any other. One such
    code among 100 readings pulls the mean down by ten degrees. Filling the gaps with the mean is no
    cure: it adds to $n$ and takes from the spread, so the interval comes out too narrow. Dropping
    them is an assumption too. If the logger fails in hard frost, what is left is too warm. Report
    how many you dropped.
    """,
)
def check_real_readings(a: Attempt) -> None:
    real_readings = a.function()
    for n in (6, 9):
        real = np.append(a.rng.uniform(1, 15, n).round(1), [0, -3.5, -3.5, -a.rng.integers(11, 30)])
        column = pd.Series(a.rng.permutation([*real, -999, -999, np.nan]), name="temperature")
        returned = real_readings(column)
        if isinstance(returned, pd.Series | np.ndarray | list) and np.any(pd.isna(returned)):
            a.fail("gaps-kept", "There is still a NaN. Drop the empty cells too.")
        kept = a.array(returned)
        if len(kept) == len(column) and np.isin(kept, [0, 1]).all():
            a.fail("mask-for-values", "Those are `True` and `False`. Use them to index `column`.")
        if -999 in kept:
            a.fail("code-kept", "-999 is still there. It means that there was no reading.")
        if len(kept) > len(real):
            a.fail("gaps-filled", "You return more values than were read. Drop gaps; fill none.")
        if len(kept) < len(real):
            a.fail(
                "readings-lost",
                "Some real readings are gone. A temperature can be negative, zero or repeated.",
            )
        a.expect(np.sort(kept), exactly(np.sort(real)), otherwise="Leave the readings unchanged.")


SET.choice(
    "12.2",
    "No warning",
    points=1,
    prompt="""
    A school district picks 20 of its many classes at random, and tests all 25 pupils in each. The
    500 rows are stored in order of surname. You want an interval for the district's mean score.
    `bl.bootstrap(scores, np.mean)` gives a narrow one, with no warning. What should you do?
    """,
    options=[
        Option(
            "Keep it: the library looked for dependence, and found none.",
            "It can only compare neighbouring rows, and sorting by surname has parted classmates.",
        ),
        Option(
            "Resample the 25 pupils within each class, keeping all 20 classes.",
            "That treats these 20 classes as fixed. A repeat of the study would pick others.",
        ),
        Option(
            "Resample whole classes, with `bl.Cluster`.",
            "Classes were drawn, and pupils came with them. The scheme must copy that.",
            right=True,
        ),
        Option(
            "Use `bl.CircularBlock(25)`, since there are 25 pupils in a class.",
            "Blocks keep neighbouring rows together. Here those share an initial, not a class.",
        ),
        Option(
            "Try all of these, and report the narrowest interval.",
            "The narrowest is usually the one that ignores the dependence.",
        ),
    ],
    hints=["If the district did the study again, what would it draw afresh?"],
    reasoning="""
    The independent units are the 20 classes. Classmates share a teacher and a neighbourhood, so 500
    pupils tell you less than 500 picked singly would. The order of the rows hides this from any
    diagnostic that looks at the scores alone. The scheme comes from how the data were collected,
    and you can choose it before you see a single number.
    """,
)


@SET.exercise(
    "12.3",
    "A faint correlation",
    kind="derive",
    points=2,
    prompt=r"""
    A survey takes $c = 60$ soil samples from each of $G = 30$ fields. Two samples from one field
    have a correlation of only $\rho = 0.05$, and different fields are independent.

    1. How many independent samples would give a mean as precise as these 1,800 do? Give a whole
       number.
    2. An analyst resamples single rows and gives a 95% normal interval. With what probability does
       it cover the true mean? Give a share below 1, to two decimals.
    """,
    answer="samples_worth, true_coverage",
    starter="""
    samples_worth = ...
    true_coverage = ...
    """,
    hints=[
        r"Sharing a field multiplies the variance of the mean by $1 + (c - 1)\rho$.",
        "The interval reaches 1.96 of the analyst's standard errors. How many true ones is that?",
    ],
    solution="""
    factor = 1 + (60 - 1) * 0.05
    samples_worth = 1800 / factor
    true_coverage = 2 * scipy.stats.norm.cdf(1.96 / np.sqrt(factor)) - 1
    """,
    reasoning=r"""
    The factor is 3.95, so the survey is worth 456 independent samples. The analyst's standard error
    is half of the true one, and the "95%" interval covers 68% of the time. A correlation too faint
    to see in a plot did that, because each sample shares it with 59 others. However many samples
    are taken from these fields, they can never be worth more than $G/\rho = 600$. It is better
    to visit more fields.
    """,
)
def check_faint_correlation(a: Attempt) -> None:
    worth, coverage = a.answer
    factor = 1 + 59 * 0.05
    a.expect(
        worth,
        rounded(1800 / factor, 0),
        Mistake("c-for-c-minus-one", 450, "A sample shares its field with 59 others, not 60."),
        Mistake(
            "fields-for-samples",
            1800 / (1 + 29 * 0.05),
            "The factor depends on the number of samples in a field, not the number of fields.",
        ),
        Mistake(
            "root-of-factor",
            1800 / np.sqrt(factor),
            "A variance goes as 1 / n, so divide n by the factor itself, not by its root.",
        ),
        what="Your number of samples",
        otherwise="Divide n by the factor by which the fields raise the variance of the mean.",
    )
    right = 2 * scipy.stats.norm.cdf(1.96 / np.sqrt(factor)) - 1
    a.expect(
        coverage,
        rounded(right, 2),
        Mistake(
            "variance-for-se",
            2 * scipy.stats.norm.cdf(1.96 / factor) - 1,
            "The factor is for the variance. The standard error is out by its root.",
        ),
        Mistake("one-tail", (1 + right) / 2, "The interval can miss on either side."),
        Mistake("percent", about(100 * right, 1), "Give a share, below 1."),
        what="Your coverage",
        otherwise="Find the interval's half-width in true standard errors, and use the normal cdf.",
    )


@SET.exercise(
    "12.4",
    "Outliers, dropped too soon",
    kind="bug",
    points=2,
    prompt="""
    A laboratory drops every value more than two standard deviations from the mean, in one pass, and
    reports the mean of the rest. This function should give the bootstrap standard error of *that
    whole procedure*.

    On skewed data its answers are smaller than the real scatter from one sample to the next. Mend
    it, writing the loop yourself. `screened` is right as it stands.
    """,
    given='''
    def screened(y):
        """Return the values of the array y that lie within two SDs of its mean."""
        return y[np.abs(y - y.mean()) <= 2 * y.std()]
    ''',
    answer="screened_mean_se",
    starter='''
    def screened_mean_se(y, n_resamples, rng):
        """Return the bootstrap standard error of screened(y).mean()."""
        kept = screened(y)
        replicates = [rng.choice(kept, len(kept)).mean() for _ in range(n_resamples)]
        return np.std(replicates, ddof=1)
    ''',
    hints=[
        "If the laboratory took a new sample, would it have outliers? Would the cut-off move?",
        "Resample the raw data, and treat each resample just as the laboratory treats a sample.",
    ],
    solution='''
    def screened_mean_se(y, n_resamples, rng):
        """Return the bootstrap standard error of screened(y).mean()."""
        replicates = [screened(rng.choice(y, len(y))).mean() for _ in range(n_resamples)]
        return np.std(replicates, ddof=1)
    ''',
    reasoning="""
    The estimator is "screen, then average", and the cut-off is itself estimated from the data. A
    large value is dropped from one sample and survives in the next, which moves the result. The
    faulty code fixed that choice once, and then resampled a population with no outliers in it. Any
    step that looks at the data, such as picking a transformation or a model, belongs inside the
    statistic.
    """,
)
def check_screened_mean_se(a: Attempt) -> None:
    screened_mean_se, n, count = a.function(), 40, 3000

    def means(y: np.ndarray, size: int, screen: bool) -> np.ndarray:
        stars = a.rng.choice(y, (size, len(y)))
        near = np.abs(scipy.stats.zscore(stars, axis=1)) <= 2
        return stars.mean(axis=1, where=near if screen else True)

    # Evenly spread quantiles, so that the data are always skewed enough to tell the cases apart.
    skewed = scipy.stats.lognorm(1).ppf((np.arange(n) + a.rng.uniform(0.45, 0.55, n)) / n)
    y = a.rng.uniform(20, 60) * a.rng.permutation(skewed)
    kept, right = a.given.screened(y), sd_of(means(y, 20_000, True), count)
    too_soon = (
        "You still resample values that have been screened. Draw from all of `y`, and screen each "
        "resample."
    )
    a.expect(
        screened_mean_se(y, count, a.rng),
        right,
        Mistake("screened-first", kept.std() / np.sqrt(len(kept)), too_soon),
        Mistake(
            "never-screened",
            sd_of(means(y, 5000, False), count),
            "That is the standard error of the plain mean. Screen each resample before averaging.",
        ),
        Mistake("no-replacement", about(0, 1e-9), "All your replicates are equal. Draw afresh."),
        Mistake("variance-for-se", right.map(np.square), "That is the variance. Take its root."),
        otherwise="Draw n values from `y`, screen them and average; take the SD of those means.",
    )


@SET.exercise(
    "12.5",
    "You choose the scheme",
    kind="data",
    points=2,
    prompt="""
    Some children each took two tests of spatial perception. `children` has the scores `a` and `b`
    of 20 of them, one child to a row, picked for you by your id (Efron and Tibshirani, 1993).

    By how much does the mean score on test `a` exceed that on test `b`? Give the estimate, to two
    decimals, and a **90% percentile** interval from at least $B = 5000$ resamples. The scheme is
    yours to choose. Use bootlab, scipy or plain numpy, and remember that their defaults differ.
    """,
    given="""
    spatial = bl.datasets.load("spatial")
    picked = exercises.rng_for(student, "12.5").choice(len(spatial), size=20, replace=False)
    children = spatial.iloc[picked].reset_index(drop=True)
    """,
    answer="score_gap, gap_low, gap_high",
    starter="""
    score_gap = ...
    gap_low = ...
    gap_high = ...
    """,
    hints=[
        "If the study were done again, would it draw 40 scores or 20 children?",
        """
        In bootlab, name the scheme, the method and the level. In scipy those are `paired`, `method`
        and `confidence_level`.
        """,
    ],
    solution="""
    scores = children["a"], children["b"]
    r = bl.bootstrap(scores, bl.stats.mean_difference, scheme=bl.Paired(), rng=0)
    score_gap = r.estimate
    gap_low, gap_high = r.interval("percentile", level=0.9)
    """,
    reasoning="""
    Children were sampled, and each brought two scores, so resample whole rows. Bootstrapping the
    column of differences is the same thing. A child who does well on one test tends to do well on
    the other, and that cancels in the difference. Treating the columns as separate groups, as scipy
    does by default, makes the interval about twice as wide. Here the narrow interval is the right
    one: width tells you nothing either way, and only the design can decide.
    """,
)
def check_score_gap(a: Attempt) -> None:
    estimate, low, high = a.answer
    first, second = (a.given.children[name].to_numpy() for name in "ab")
    gap = first.mean() - second.mean()
    a.expect(
        estimate,
        rounded(gap, 2),
        Mistake("wrong-sign", -gap, "Take the mean of `b` from the mean of `a`."),
        what="Your estimate",
        otherwise="Find the difference of the two means, in `children` itself.",
    )
    rows = a.rng.integers(len(first), size=(30_000, len(first)))
    on_a, on_b = first[rows].mean(axis=1), second[rows].mean(axis=1)
    a.expect(
        [a.number(low, "Your lower limit"), a.number(high, "Your upper limit")],
        quantile_of(on_a - on_b, [0.05, 0.95], 5000),
        *(
            Mistake(
                "pairs-broken",
                quantile_of(on_a - np.roll(on_b, 1), tails, 5000),
                "You resampled the two columns separately, but each child took both tests. Keep "
                "rows together: `bl.Paired()`, or `paired=True` in scipy.",
            )
            for tails in ([0.05, 0.95], [0.025, 0.975])
        ),
        *(
            Mistake(
                "wrong-level",
                quantile_of(on_a - on_b, [tail, 1 - tail], 5000),
                f"That looks like a level of {1 - 2 * tail:.0%}. Leave 5% in each tail.",
            )
            for tail in (0.025, 0.1)
        ),
        Mistake(
            "ends-swapped",
            quantile_of(on_a - on_b, [0.95, 0.05], 5000),
            "Give the lower limit first.",
        ),
        what="Your interval",
        otherwise="Take the 5% and 95% points of the replicates: name the method and the level.",
    )


SET.written(
    "12.6",
    "Write it up",
    prompt="""
    A colleague's invented draft says: "The mean nitrate level was 11.48362 mg/l (bootstrap interval
    10.21774 to 12.93105)." Her notebook shows the rest.

    - She picked 24 of a county's wells at random, and took 6 samples from each.
    - Four bottles leaked in the post, which left 140 values.
    - She first resampled rows and got 10.9 to 12.1. After a warning, she resampled whole wells.
    - The interval is a 95% BCa from bootlab, with $B = 9999$ and seed 1. Another seed moves each
      limit by about 0.03.

    Rewrite her result in at most 120 words, so that a reader can judge and reproduce it. Add one
    source of error that the interval does not cover.
    """,
    rubric=[
        (1, "Names the parameter and the data: 24 wells, 140 values, four lost to leaks."),
        (1, "Says that whole wells were resampled, why, and that rows were tried first."),
        (1, "Gives the level, the method (BCa), $B$, the seed and the software."),
        (1, "Rounds to digits that the seed does not move, such as 11.5 and 10.2 to 12.9."),
        (1, "Names an error that all the resamples share, such as a biased assay or one season."),
    ],
    hints=[
        "Could a stranger with her data get her interval from your text alone?",
        "Which faults would be passed on, unchanged, to every resample?",
    ],
    model="""
    We estimate the mean nitrate level of the county's wells as 11.5 mg/l (95% BCa bootstrap
    interval 10.2 to 12.9). We took six samples from each of 24 wells picked at random; four bottles
    leaked in the post, leaving 140 values. Samples from one well are alike, so we resampled whole
    wells ($B = 9999$, seed 1, bootlab). A first analysis resampled single values; we discarded it
    after a warning of dependence, since it ignored the design and understated the error. The
    interval reflects only the chance in sampling. A bias in the laboratory's assay would be shared
    by every resample, and is not included.
    """,
)
