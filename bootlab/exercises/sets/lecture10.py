"""Exercises for lecture 10: tests."""

import numpy as np
import scipy.stats

from ..authoring import (
    Attempt,
    ExerciseSet,
    Mistake,
    about,
    exactly,
    rounded,
    share,
    simulated,
)

SET = ExerciseSet(
    "10",
    "Tests",
    lecture="10-tests",
    intro="""
    About 40 minutes. You will build worlds in which a null hypothesis is true, and ask how
    surprising the data would be there. Throughout, $n$ is the size of the data, $B$ the number of
    resamples and $K$ the number of simulated experiments.
    """,
)


def _t(y: np.ndarray, theta0: float) -> np.ndarray:
    """Give the t statistic of each row."""
    return (y.mean(axis=-1) - theta0) / y.std(axis=-1, ddof=1) * np.sqrt(y.shape[-1])


def _expect_t_test(
    a: Attempt, value: object, y: np.ndarray, theta0: float, count: int, *others: Mistake
) -> None:
    """Fail unless `value` is the bootstrap-t p-value against a mean of `y` above `theta0`."""
    size = 40_000
    resamples, t = a.rng.choice(y, (size, len(y))), _t(y, theta0)

    def tail(values: np.ndarray, observed: np.ndarray | float) -> float:
        return (1 + np.sum(values >= observed)) / (size + 2)

    t_star = _t(resamples, y.mean())
    p = tail(t_star, t)
    right = share(p, count, size)
    a.expect(
        value,
        right,
        Mistake(
            "null-not-imposed",
            share(tail(_t(resamples, theta0), t), count, size),
            "Your resamples come from a world whose mean is the observed one, so about half of "
            "them beat it whatever the evidence. Shift the data to obey the null first.",
        ),
        Mistake(
            "observed-shifted",
            share(tail(t_star, 0), count, size),
            "Your observed t seems to be 0. Shift only the data that you resample, and take the "
            "observed t from the data as they came.",
        ),
        Mistake("wrong-tail", right.map(lambda p: 1 - p), "Count the T* at or above your t."),
        Mistake(
            "not-studentized",
            share(tail(resamples.mean(axis=1) - y.mean(), y.mean() - theta0), count, size),
            "That looks like the test of the plain mean, or Student's. Divide each resample's mean "
            "by that resample's own standard error.",
        ),
        Mistake(
            "two-sided",
            right.map(lambda each: 2 * (each if p < 0.5 else 1 - each)),
            "That is about what a two-sided test gives. Count only the T* at or above t, among "
            "resamples drawn with replacement from the shifted data.",
        ),
        *others,
        what="Your p-value",
        otherwise="Shift one sample to the null mean, resample it, and compare each T* with t.",
    )


@SET.exercise(
    "10.1",
    "A world where the null is true",
    kind="algorithm",
    points=1,
    prompt="""
    The null hypothesis says that the population's **median** is `theta0`. Slide the array `y` along
    until it obeys that, leaving its spread and shape as they are. One line is enough.
    """,
    answer="impose_median",
    starter='''
    def impose_median(y, theta0):
        """Return y, shifted so that its median is theta0."""
        return ...
    ''',
    hints=["Add one constant to every value. Which constant would make the median 0?"],
    solution='''
    def impose_median(y, theta0):
        """Return y, shifted so that its median is theta0."""
        return y - np.median(y) + theta0
    ''',
    reasoning="""
    Resampling treats these values as the population, so they must satisfy the null exactly. Take
    off the estimate of *the parameter under test*, and add its null value. Taking off the mean
    would not do: in skewed data the median would end up somewhere else, and you would be testing
    a hypothesis that nobody put forward.
    """,
)
def check_impose_median(a: Attempt) -> None:
    impose_median = a.function()
    for n in (9, 14):
        y, theta0 = a.rng.exponential(60, n), float(a.rng.integers(100, 200))
        median = np.median(y)
        a.expect(
            np.sort(a.array(impose_median(y, theta0), (n,))),
            exactly((y := np.sort(y)) - median + theta0),
            Mistake("null-not-imposed", y, "Those are the data as they came. Shift them."),
            Mistake("mean-for-median", y - y.mean() + theta0, "That makes the mean `theta0`."),
            Mistake("centred-on-zero", y - median, "Your median is 0. It should be `theta0`."),
            Mistake("wrong-direction", y + median - theta0, "You shift the wrong way."),
            Mistake(
                "rescaled",
                y * theta0 / median,
                "That obeys the null, but changes the spread. Add a constant instead.",
            ),
            what="Your answer, sorted,",
            otherwise="Take off the median of `y`, and add `theta0`.",
        )


@SET.exercise(
    "10.2",
    "Both tails",
    kind="algorithm",
    points=2,
    prompt="""
    `null_values` is an array of $B$ values of a statistic, simulated under the null hypothesis, and
    `observed` is its value on the data. Return the **two-sided** p-value: twice the smaller of the
    two one-sided p-values, but never above 1. In each tail, count the observed value as one more
    draw, and count a tie as at least as extreme.
    """,
    answer="two_sided_p",
    starter='''
    def two_sided_p(null_values, observed):
        """Return twice the smaller one-sided p-value, at most 1."""
        return ...
    ''',
    hints=[
        r"The upper tail gives $(1 + \#\{T^*_j \ge t\})/(B + 1)$. Write the lower one likewise.",
        "Ties belong to both tails, so one tail is not 1 minus the other.",
    ],
    solution='''
    def two_sided_p(null_values, observed):
        """Return twice the smaller one-sided p-value, at most 1."""
        count = min(np.sum(null_values >= observed), np.sum(null_values <= observed))
        return min(1, 2 * (1 + count) / (len(null_values) + 1))
    ''',
    reasoning=r"""
    This runs two one-sided tests at level $\alpha/2$ each, so the false alarms split evenly between
    the sides, even when the null distribution is lopsided or is not centred on 0. Picking the
    smaller tail *without* doubling it would double the size of the test. The extra 1 means that
    $B = 999$ can never give less than 0.002.
    """,
)
def check_two_sided_p(a: Attempt) -> None:
    two_sided_p = a.function()
    for count in (99, 199):
        values = a.rng.permutation(np.arange(count) - 20.0) * a.rng.integers(1, 5)
        ordered = np.sort(values)
        for observed in (ordered[5] + 0.5, ordered[-8] + 0.5, ordered[-6], ordered[3], 999.0):
            upper, lower = np.sum(values >= observed), np.sum(values <= observed)
            least, tied = min(upper, lower), np.sum(values == observed)
            a.expect(
                two_sided_p(values, observed),
                exactly(2 * (1 + least) / (count + 1)),
                Mistake("not-doubled", (1 + least) / (count + 1), "Double the smaller tail."),
                Mistake(
                    "no-plus-one",
                    2 * least / count,
                    "The observed value is one more draw: add 1 to the count and to B.",
                ),
                Mistake(
                    "ties-dropped",
                    2 * (1 + least - tied) / (count + 1),
                    "A tie counts in both tails. Use `>=` for one and `<=` for the other.",
                ),
                Mistake(
                    "absolute-values",
                    (1 + np.sum(np.abs(values) >= abs(observed))) / (count + 1),
                    "Comparing absolute values is another test, which treats the null values as "
                    "symmetric about 0. Here, double the smaller tail.",
                ),
                Mistake(
                    "one-tail-only",
                    exactly(1, 2 * (1 + max(upper, lower)) / (count + 1)),
                    "You doubled the larger tail. Work out both, and take the smaller.",
                ),
                otherwise="Find (1 + count) / (B + 1) for each tail apart, and double the smaller.",
            )
    a.expect(
        two_sided_p(values, np.median(values)),
        exactly(1),
        Mistake("above-one", exactly(1.001, 2), "A p-value cannot be above 1. Cap it."),
    )


@SET.exercise(
    "10.3",
    "The test that never rejects",
    kind="bug",
    points=2,
    prompt="""
    Each of $n$ machines was measured `before` and `after` a service. This function should test the
    null hypothesis that the mean gain is 0, against a positive one, by the **bootstrap-t**.

    It gives a p-value near one half however large the gain. Mend it. To see the symptom, call
    `gain_p(before, after, 999, np.random.default_rng(0))`: every one of these invented machines
    has improved.
    """,
    given="""
    before = np.array([61.2, 74.9, 58.3, 80.4, 66.0, 71.7, 55.8, 69.1, 77.5, 63.6])
    after = np.array([64.0, 76.1, 63.9, 82.5, 69.3, 72.4, 60.0, 71.0, 84.6, 66.1])
    """,
    answer="gain_p",
    starter='''
    def gain_p(before, after, n_resamples, rng):
        """Return the bootstrap-t p-value against a positive mean of after - before."""
        gains = after - before
        t = gains.mean() / scipy.stats.sem(gains)
        stars = rng.choice(gains, (n_resamples, len(gains)))
        t_star = stars.mean(axis=1) / scipy.stats.sem(stars, axis=1)
        return (1 + np.sum(t_star >= t)) / (n_resamples + 1)
    ''',
    hints=[
        "What is the mean gain in the world that `stars` is drawn from? What should it be?",
        "Shift the gains that you resample. Leave the observed `t` alone.",
    ],
    solution='''
    def gain_p(before, after, n_resamples, rng):
        """Return the bootstrap-t p-value against a positive mean of after - before."""
        gains = after - before
        t = gains.mean() / scipy.stats.sem(gains)
        stars = rng.choice(gains - gains.mean(), (n_resamples, len(gains)))
        t_star = stars.mean(axis=1) / scipy.stats.sem(stars, axis=1)
        return (1 + np.sum(t_star >= t)) / (n_resamples + 1)
    ''',
    reasoning="""
    The faulty code drew from the gains as observed, so `t_star` scattered round `t` itself. That is
    the bootstrap distribution, and a p-value needs the null distribution. Centring the gains makes
    the null true, and keeps their spread and skew. The first line was right: a machine is the unit
    that was sampled, and taking differences keeps its two measurements together.
    """,
)
def check_gain_p(a: Attempt) -> None:
    gain_p, count = a.function(), 5000
    for n, t in ((14, 1.3), (18, -0.9)):
        # Skewed gains, on which studentizing matters.
        skewed = scipy.stats.lognorm(1).ppf((np.arange(n) + a.rng.uniform(0.4, 0.6, n)) / n)
        gains = a.rng.permutation(skewed - skewed.mean() + t * scipy.stats.sem(skewed))
        before = 70 + 2.5 * scipy.stats.zscore(a.rng.normal(size=n))
        after = before + gains
        unpaired = Mistake(
            "pairs-broken",
            about(scipy.stats.ttest_ind(after, before, alternative="greater").pvalue, 0.05),
            "That is about what two separate groups give. Each machine was measured twice, so "
            "work with its gain.",
        )
        _expect_t_test(a, gain_p(before, after, count, a.rng), gains, 0, count, unpaired)


@SET.exercise(
    "10.4",
    "Every labelling, by hand",
    kind="derive",
    points=1,
    prompt="""
    Three of seven seedlings, picked at random, get a fertiliser. They grow 12, 9 and 7 cm. The
    other four grow 8, 8, 5 and 4 cm. The statistic is the treated mean minus the control mean, and
    only a large value counts against the null hypothesis of no effect.

    Find the exact p-value of the permutation test, over all labellings, to three decimals. Pencil
    and paper are enough.
    """,
    answer="exact_p",
    starter="exact_p = ...",
    hints=[
        "The seven heights have a fixed total, so the statistic rises with the treated *sum*.",
        r"Of the $\binom73$ choices of three seedlings, how many have a sum of 28 or more?",
    ],
    solution="""
    # 12 + 9 + 8 (with either 8), 12 + 8 + 8, and the observed 12 + 9 + 7
    exact_p = 4 / 35
    """,
    reasoning=r"""
    Under the null each seedling would have grown just the same in the other group, so all 35
    labellings were equally likely. Four reach the observed sum, which gives $4/35 = 0.114$. The
    observed labelling is among them already, so no 1 is added. Notice that even the best possible
    result would give only $1/35 = 0.029$: this experiment could never reject at 1%.
    """,
)
def check_exact_p(a: Attempt) -> None:
    a.expect(
        a.answer,
        rounded(4 / 35, 3),
        Mistake("ties-dropped", 2 / 35, "Count the labellings that equal the observed one too."),
        Mistake(
            "one-missed",
            3 / 35,
            "You are one short. The two 8s are different seedlings, the observed labelling counts, "
            "and so does any other that ties with it.",
        ),
        Mistake(
            "plus-one",
            5 / 36,
            "Add 1 only when you simulate. A full list already holds the observed labelling.",
        ),
        Mistake("two-sided", 8 / 35, "That is two-sided. Only a large difference counts here."),
        Mistake("percent", about(400 / 35, 0.1), "Give a probability, below 1."),
        otherwise="Count the choices of three seedlings whose sum is at least the observed one.",
    )


@SET.exercise(
    "10.5",
    "Could the mice have shown it?",
    kind="predict",
    points=2,
    prompt=r"""
    The lecture's experiment, with 7 treated mice and 9 controls, did not reject. Suppose that the
    treatment really works. Model both groups as Gaussian with a standard deviation of 55 days, the
    treated mean being 40 days higher.

    You run the one-sided **permutation test** on the difference of the means, with $B = 999$, and
    reject if $p \le 0.05$. **First predict** its power, between 0 and 1. A prediction is not
    marked. **Then measure** it from at least $K = 1000$ simulated experiments. You may use
    `bl.permutation_test`.
    """,
    answer="predicted_power, measured_power",
    starter="""
    predicted_power = ...

    measured_power = ...
    """,
    hints=[
        "Power is the share of experiments that reject. Draw 16 new mice for each experiment.",
        'Pass `alternative="greater"` and `n_resamples=999`, and read `.pvalue`.',
    ],
    solution="""
    predicted_power = 0.4

    rng = np.random.default_rng(0)
    rejected = []
    for _ in range(1000):
        groups = rng.normal(40, 55, 7), rng.normal(0, 55, 9)
        test = bl.permutation_test(groups, alternative="greater", n_resamples=999, rng=rng)
        rejected.append(test.pvalue <= 0.05)
    measured_power = np.mean(rejected)
    """,
    reasoning=r"""
    The difference has the standard error $55\sqrt{1/7 + 1/9} = 28$ days, so a gain of 40 is only
    1.4 standard errors. The test finds it about two times in five. A treatment that adds nearly six
    weeks of life would *usually* be missed, which is why "not significant" must never be read as
    "no effect". A power of 80% needs about 24 mice in each group. Run this simulation before an
    experiment, while you can still change its size.
    """,
)
def check_power(a: Attempt) -> None:
    predicted, measured = a.answer
    predicted = a.number(predicted, "Your prediction")
    # On Gaussian data the permutation test is within half a point of Student's in power.
    law = scipy.stats.nct(14, 40 / (55 * np.sqrt(1 / 7 + 1 / 9)))
    power, two_sided = law.sf(scipy.stats.t.isf([0.05, 0.025], 14))
    right = simulated(power, np.sqrt(power * (1 - power) / 1000), 0.005)
    measured = a.expect(
        measured,
        right,
        Mistake(
            "size-for-power",
            share(0.05, 1000),
            "That is the size. For the power, simulate groups whose means differ by 40.",
        ),
        Mistake(
            "never-rejects",
            about(0, 0.01),
            "Your test almost never rejects. Check its direction, and that each experiment has "
            "new mice.",
        ),
        Mistake(
            "two-sided",
            share(two_sided, 1000),
            'That is the power of the two-sided test. Use `alternative="greater"`.',
        ),
        Mistake("misses-for-power", 1 - power, "That is the share that fails to reject."),
        Mistake("percent", right.map(lambda p: 100 * p), "Give a share, below 1."),
        what="Your measurement",
        otherwise="Find the share of the simulated experiments whose p-value is at most 0.05.",
    )
    a.note(
        f"You predicted {predicted:g} and measured {measured:.2f}. Most experiments of this size "
        "would miss a real gain of 40 days."
    )


@SET.exercise(
    "10.6",
    "Your own survey",
    kind="data",
    points=2,
    prompt=r"""
    `spending` is what 25 Belgian households spent on food, in francs. They were drawn for you, by
    your id, from Engel's data. Test the null hypothesis that the population's mean is 624 against
    the alternative that it is **greater**, by the **bootstrap-t** with at least $B = 5000$.

    Give the observed $t = (\bar Y - 624)/(s/\sqrt n)$, to two decimals, and the p-value. You may
    use `bl.bootstrap_test`.
    """,
    given="""
    engel = bl.datasets.load("engel")
    spending = exercises.rng_for(student, "10.6").choice(engel["foodexp"], size=25)
    """,
    answer="survey_t, survey_p",
    starter="""
    survey_t = ...
    survey_p = ...
    """,
    hints=[
        "Resample values whose mean is 624, and give each resample its own standard deviation.",
        "`bl.bootstrap_test` takes `null` and `alternative`, and gives `.statistic` and `.pvalue`.",
    ],
    solution="""
    survey_t = (spending.mean() - 624) / scipy.stats.sem(spending)

    rng = np.random.default_rng(0)
    stars = rng.choice(spending - spending.mean() + 624, (5000, len(spending)))
    t_star = (stars.mean(axis=1) - 624) / scipy.stats.sem(stars, axis=1)
    survey_p = (1 + np.sum(t_star >= survey_t)) / (5000 + 1)
    """,
    reasoning="""
    Now look at `engel["foodexp"].mean()`: to the nearest franc, the null hypothesis is true. So the
    p-values of a class should be spread about evenly between 0 and 1, and about one student in
    twenty will have found a "significant" excess without making any mistake. That is what a size
    of 5% means. Imagine that only those students wrote up their surveys.
    """,
)
def check_survey(a: Attempt) -> None:
    t, p = a.answer
    y = a.given.spending
    n, observed = len(y), float(_t(y, 624))
    forms = exactly(observed, observed * np.sqrt(n / (n - 1)))
    a.expect(
        t,
        about((forms.low + forms.high) / 2, (forms.high - forms.low) / 2 + 0.01),
        Mistake("sd-of-data", observed / np.sqrt(n), "Divide by the standard error, s / sqrt(n)."),
        Mistake("null-forgotten", _t(y, 0), "That tests a mean of 0. The null value is 624."),
        Mistake("wrong-sign", -observed, "Take 624 from the mean, not the mean from 624."),
        what="Your t",
        otherwise="Use the mean and the standard deviation of `spending` as it came.",
    )
    _expect_t_test(a, p, y, 624, 5000)
