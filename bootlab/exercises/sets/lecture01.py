"""Exercises for lecture 01: Monte Carlo."""

import numpy as np

from ..authoring import (
    Attempt,
    ExerciseSet,
    Mistake,
    Option,
    Spy,
    exactly,
    mean_of,
    rounded,
    sd_of,
    share,
    simulated,
)

SET = ExerciseSet(
    "1",
    "Monte Carlo",
    lecture="01-monte-carlo",
    intro="""
    About 40 minutes. You will measure how good an estimator is by running it on many data sets
    from a population that you know. Throughout, $n$ is the size of one data set and $K$ is the
    number of data sets.
    """,
)


@SET.exercise(
    "1.1",
    "Bias in one line",
    kind="algorithm",
    points=1,
    prompt=r"""
    An estimator was run on $K$ simulated data sets, and `estimates` is the array of its results.
    The population's parameter is `truth`. Return the Monte-Carlo estimate of the bias.
    """,
    answer="bias",
    starter='''
    def bias(estimates, truth):
        """Return how far the estimator is from the truth on average."""
        return ...
    ''',
    hints=[
        r"The bias is $E[\hat\theta] - \theta$. What stands in for an expectation in a simulation?",
        "Take `np.mean` of the estimates, then subtract.",
    ],
    solution='''
    def bias(estimates, truth):
        """Return how far the estimator is from the truth on average."""
        return np.mean(estimates) - truth
    ''',
    reasoning=r"""
    By the law of large numbers the mean of the $K$ estimates tends to $E[\hat\theta]$. The sign
    matters: a negative bias says that the estimator tends to fall short. Notice that the function
    needs `truth`, which is the one thing that real data never come with.
    """,
)
def check_bias(a: Attempt) -> None:
    bias = a.function()
    for shift in (-1.0, 1.0):
        truth = round(a.rng.uniform(5, 9), 1)
        errors = shift * np.array([-0.4, 0.2, 0.3, 0.5, 0.9, 2.0]) + a.rng.uniform(-0.1, 0.1, 6)
        estimates = (truth + a.rng.permutation(errors)).round(2)
        errors = estimates - truth
        a.expect(
            bias(estimates, truth),
            exactly(errors.mean()),
            Mistake(
                "wrong-sign",
                -errors.mean(),
                "The size is right but the sign is not. Bias is the mean estimate minus the truth, "
                "with no absolute value: it is negative when the estimator falls short.",
            ),
            Mistake(
                "truth-not-subtracted",
                estimates.mean(),
                "That is the mean of the estimates. How far is it from the truth?",
            ),
            Mistake(
                "absolute-errors",
                np.abs(errors).mean(),
                "That is the mean size of the errors. In a bias, errors of opposite sign cancel.",
            ),
            otherwise="Average the estimates, and compare that average with the truth.",
        )


@SET.exercise(
    "1.2",
    "The Monte-Carlo loop",
    kind="algorithm",
    points=2,
    prompt=r"""
    Write the loop that the whole course rests on. `draw(rng, n)` returns one data set of $n$
    values from the population, and `estimator(data)` turns one data set into a number. Return an
    array of $K$ = `n_datasets` estimates, each from a fresh data set. Use plain numpy, not
    `bl.monte_carlo`.

    To try it: `simulate(lambda rng, n: rng.normal(size=n), np.median, 10, 3,
    np.random.default_rng(0))` should give three different numbers near 0.
    """,
    answer="simulate",
    starter='''
    def simulate(draw, estimator, n, n_datasets, rng):
        """Return the estimates from n_datasets fresh data sets of size n."""
        return ...
    ''',
    hints=[
        "One estimate is `estimator(draw(rng, n))`. You need `n_datasets` of them.",
        "Call `draw` inside the loop, or in a list comprehension, so that the data change.",
    ],
    solution='''
    def simulate(draw, estimator, n, n_datasets, rng):
        """Return the estimates from n_datasets fresh data sets of size n."""
        estimates = np.empty(n_datasets)
        for k in range(n_datasets):
            data = draw(rng, n)
            estimates[k] = estimator(data)
        return estimates
    ''',
    reasoning=r"""
    Each pass repeats the whole experiment: $n$ new observations and one new estimate. The $K$
    estimates are a sample from the estimator's *sampling distribution*, so their mean, spread and
    histogram estimate its own. The bootstrap will keep this loop and change only `draw`.
    """,
)
def check_simulate(a: Attempt) -> None:
    simulate = a.function()
    n, count, scale = int(a.rng.integers(8, 16)), 2000, a.rng.uniform(2, 5)

    def exponential(rng: np.random.Generator, n: int) -> np.ndarray:
        return rng.exponential(scale, n)

    median = Spy(np.median)
    estimates = a.array(simulate(exponential, median, n, count, a.rng))
    if not median.samples:
        a.fail("estimator-ignored", "Your function never calls `estimator`.")
    if any(sample.size != n for sample in median.samples) or len(estimates) != count:
        a.fail(
            "wrong-size",
            f"The check asked for {count} estimates from data sets of {n} values. It got "
            f"{len(estimates)}, and the last data set had {median.samples[-1].size}. Keep n and K "
            "apart: n is the size of each data set, K the number of them.",
        )
    if len(np.unique(estimates)) < count / 10:
        a.fail(
            "same-data",
            "Your estimates repeat. Draw a fresh data set inside the loop, and do not restart the "
            "generator there.",
        )
    reference = np.median(a.rng.exponential(scale, (20_000, n)), axis=1)
    advice = "Each entry should be the estimator's value on one data set from `draw`."
    a.expect(estimates.mean(), mean_of(reference, count), what="Their mean", otherwise=advice)
    a.expect(estimates.std(), sd_of(reference, count), what="Their SD", otherwise=advice)


@SET.exercise(
    "1.3",
    "A bias that can be derived",
    kind="derive",
    points=1,
    prompt=r"""
    `np.var` divides by $n$: it computes $\hat\sigma^2 = \frac1n \sum_i (Y_i - \bar Y)^2$. Take
    $n = 8$ independent values from a population with standard deviation $\sigma = 3$. What is the
    bias of $\hat\sigma^2$ as an estimator of $\sigma^2$? Derive it on paper, to three decimals.
    Your `simulate` can then confirm it roughly.
    """,
    answer="variance_bias",
    starter="variance_bias = ...",
    hints=[
        r"""
        With $\mu$ the population's mean,
        $\frac1n\sum_i (Y_i - \bar Y)^2 = \frac1n\sum_i (Y_i - \mu)^2 - (\bar Y - \mu)^2$.
        """,
        r"Take expectations of both terms. The second is the variance of a mean, $\sigma^2/n$.",
    ],
    solution="variance_bias = -(3**2) / 8",
    reasoning=r"""
    Write $\hat\sigma^2 = \frac1n\sum_i (Y_i - \mu)^2 - (\bar Y - \mu)^2$. The first term has
    expectation $\sigma^2$ and the second $\sigma^2/n$, so the bias is $-\sigma^2/n = -1.125$,
    whatever the population's shape. The data sit closer to their own mean than to the true one.
    Cases like this, with a known answer, are how you test a simulation before you trust it.
    """,
)
def check_variance_bias(a: Attempt) -> None:
    a.expect(
        a.answer,
        rounded(-9 / 8, 3),
        Mistake("wrong-sign", 9 / 8, "Check the sign. Does this estimator run high or low?"),
        Mistake(
            "truth-not-subtracted",
            63 / 8,
            "That is the estimator's expectation. The bias is its distance from the true variance.",
        ),
        Mistake("sd-for-variance", -3 / 8, "The standard deviation is 3, so the variance is 9."),
        Mistake("unbiased", 0, "Dividing by n - 1 gives no bias, but this estimator divides by n."),
        otherwise="Derive the number: a simulation is too rough for three decimals.",
    )


@SET.exercise(
    "1.4",
    "Whose distribution?",
    kind="bug",
    points=2,
    prompt=r"""
    This function should estimate the estimator's cdf, $Q(t) = P(\hat\theta \le t)$. For the mean
    of 100 standard normal values it says that $Q(0.5) \approx 0.69$. But that mean has a standard
    error of 0.1, so it is hardly ever above 0.5. Find the bug and mend it.
    """,
    answer="estimator_cdf",
    starter='''
    def estimator_cdf(draw, estimator, n, t, n_datasets, rng):
        """Return the chance that the estimate from n values is at most t."""
        datasets = np.array([draw(rng, n) for _ in range(n_datasets)])
        estimates = np.array([estimator(data) for data in datasets])
        return np.mean(datasets <= t)
    ''',
    hints=[
        "0.69 is the chance that one standard normal value is at most 0.5.",
        "Which array does the last line count in? Which array is never used?",
    ],
    solution='''
    def estimator_cdf(draw, estimator, n, t, n_datasets, rng):
        """Return the chance that the estimate from n values is at most t."""
        datasets = np.array([draw(rng, n) for _ in range(n_datasets)])
        estimates = np.array([estimator(data) for data in datasets])
        return np.mean(estimates <= t)
    ''',
    reasoning=r"""
    The function counted *observations* below $t$, which estimates the population's cdf. The
    sampling distribution belongs to the *estimates*, one from each data set. The population stays
    as it is when $n$ grows, while the sampling distribution narrows. An answer that does not
    change with $n$ is the sign of this mistake.
    """,
)
def check_estimator_cdf(a: Attempt) -> None:
    estimator_cdf = a.function()
    count = 2000

    def dice(rng: np.random.Generator, n: int) -> np.ndarray:
        return rng.integers(1, 7, n)

    for n, t in ((int(a.rng.integers(3, 6)), 5), (2, 3)):
        right = (t / 6) ** n  # The largest of n dice is at most t when all of them are.
        a.expect(
            estimator_cdf(dice, np.max, n, t, count, a.rng),
            share(right, count),
            Mistake(
                "population-cdf",
                share(t / 6, count),
                "That is the chance that one observation is at most t. The task is about the "
                "estimate made from n of them.",
            ),
            Mistake(
                "strict-inequality",
                share(((t - 1) / 6) ** n, count),
                "A cdf includes t itself. With dice, `<` and `<=` differ.",
            ),
            Mistake(
                "count-for-share",
                share(right, count).map(lambda p: p * count),
                "That is a count. Divide it by the number of data sets.",
            ),
            otherwise="Find the share of the estimates that are at most t.",
        )


@SET.exercise(
    "1.5",
    "Mean against median",
    kind="predict",
    points=2,
    prompt=r"""
    The mean and the median both estimate the centre of a symmetric population. For normal data
    the median's standard error is about 1.25 times the mean's. The Laplace population has a
    sharper peak and heavier tails: `rng.laplace(size=n)` draws from it.

    **First predict** the ratio SE(median) / SE(mean) for Laplace data with $n = 51$. A prediction
    is not marked, so be honest. **Then measure** it, with at least $K = 5000$ data sets.
    """,
    answer="predicted_ratio, measured_ratio",
    starter="""
    predicted_ratio = ...

    measured_ratio = ...
    """,
    hints=[
        "An estimator's standard error is the standard deviation of its $K$ estimates.",
        """
        `rng.laplace(size=(5000, 51))` holds one data set in each row, and `axis=1` makes
        `np.mean` and `np.median` work along the rows.
        """,
    ],
    solution="""
    predicted_ratio = 1.0

    rng = np.random.default_rng(0)
    datasets = rng.laplace(size=(5000, 51))
    measured_ratio = np.median(datasets, axis=1).std() / np.mean(datasets, axis=1).std()
    """,
    reasoning=r"""
    The ratio is about 0.8: here the median wins. Heavy tails drag the mean about, while the sharp
    peak pins the median down. For large $n$ the two variances are $1/n$ and $2/n$, so the ratio
    tends to $1/\sqrt2 = 0.71$. The simulation tells you what that limit cannot: how things stand
    at your own $n$. Which estimator is better depends on the population.
    """,
)
def check_ratio(a: Attempt) -> None:
    predicted, measured = a.answer
    predicted = a.number(predicted, "Your prediction")
    medians = sd_of(np.median(a.rng.laplace(size=(30_000, 51)), axis=1), 5000)
    ratio = medians.value / np.sqrt(2 / 51)
    # The student may use separate data sets for the two estimators, so the errors are independent.
    right = simulated(ratio, ratio * medians.error / medians.value, ratio / np.sqrt(2 * 4800))
    measured = a.expect(
        measured,
        right,
        Mistake(
            "upside-down",
            right.map(lambda r: 1 / r),
            "Put the median's SE on top, and check that your data are Laplace, not normal.",
        ),
        Mistake(
            "variance-for-se",
            right.map(np.square),
            "That is the ratio of the variances. A standard error is the root of a variance.",
        ),
        what="Your measurement",
        otherwise="Use n = 51 and at least 5000 data sets.",
    )
    a.note(f"You predicted {predicted:.2f} and measured {measured:.2f}: here the median wins.")


SET.choice(
    "1.6",
    "More data sets",
    points=1,
    prompt=r"""
    You simulate $K = 1000$ data sets of size $n = 25$, and the 1000 sample means have a standard
    deviation of 0.40. You run the study again with $K = 4000$ and the same $n$. What is the
    standard deviation of the 4000 sample means?
    """,
    options=[
        Option(
            "About 0.20, because four times as much halves a standard error.",
            """
            That would take four times the n. Each of the 4000 means is still a mean of 25 values.
            """,
        ),
        Option(
            "About 0.10, because it falls in proportion to $K$.",
            "No single mean knows how many others you compute. What does its spread depend on?",
        ),
        Option(
            "About 0.40 again, though now you know that figure more precisely.",
            "n sets the estimator's spread; K sets only how well you measure that spread.",
            right=True,
        ),
        Option(
            "About 2.0, because it approaches the population's standard deviation.",
            """
            2.0 is the spread of single observations. However many means you collect, they follow
            the sampling distribution, not the population.
            """,
        ),
    ],
    hints=[r"Write down the standard error of a mean of $n$ values. Where does $K$ come into it?"],
    reasoning=r"""
    Each estimate has standard deviation $\sigma/\sqrt n$, in which $K$ plays no part. A larger $K$
    draws the same histogram more smoothly: the Monte-Carlo error of the 0.40, about
    $0.40/\sqrt{2K}$, falls from 0.009 to 0.004. Only a larger $n$ makes the estimator better.
    """,
)


@SET.exercise(
    "1.7",
    "A survey of your town",
    kind="data",
    points=2,
    prompt=r"""
    `town` holds the incomes, in Belgian francs, of 60 households from Engel's data, picked for you
    by your id. Treat them as a whole population. A surveyor wants the town's **mean** income. She
    draws $n = 15$ households independently (so with replacement) and, wary of outliers, reports
    their **median**.

    With at least $K = 5000$ simulated surveys, find the bias and the standard error of her figure.
    You may use `bl.monte_carlo`.
    """,
    given="""
    incomes = bl.datasets.load("engel")["income"].to_numpy()
    town = exercises.rng_for(student, "1.7").choice(incomes, size=60, replace=False)
    """,
    answer="survey_bias, survey_se",
    starter="""
    survey_bias = ...
    survey_se = ...
    """,
    hints=[
        "One survey is `rng.choice(town, size=15)`, and its estimate is the median of that.",
        "The truth is what she *wants* to know, `town.mean()`, not the town's median.",
    ],
    solution="""
    rng = np.random.default_rng(0)
    medians = np.median(rng.choice(town, size=(5000, 15)), axis=1)
    survey_bias = medians.mean() - town.mean()
    survey_se = medians.std(ddof=1)
    """,
    reasoning=r"""
    Incomes are skewed to the right, so in almost every town the median lies below the mean and her
    figure runs low. A larger survey would shrink the standard error but not this bias, for she
    would only find the town's median more precisely. Bias belongs to an estimator *and* its
    target, and you could measure it only because you had the whole town.
    """,
)
def check_survey(a: Attempt) -> None:
    bias, se = a.answer
    town = a.given.town
    medians = np.median(a.rng.choice(town, (30_000, 15)), axis=1)
    right = mean_of(medians - town.mean(), 5000)
    a.expect(
        bias,
        right,
        Mistake(
            "wrong-truth",
            mean_of(medians - np.median(town), 5000),
            "You compared her figure with the town's median. She wants to know its mean.",
        ),
        Mistake("wrong-sign", -right.value, "Bias is the mean estimate minus the truth."),
        what="Your bias",
        otherwise="Draw 15 households with replacement, 5000 times or more, from your own `town`.",
    )
    right = sd_of(medians, 5000)
    a.expect(
        se,
        right,
        Mistake(
            "sd-of-data",
            exactly(town.std(), town.std(ddof=1)),
            "That is the spread of the incomes. A standard error is the spread of the estimates.",
        ),
        Mistake(
            "variance-for-se",
            right.map(np.square),
            "That is the variance of the estimates. Take its root.",
        ),
        what="Your standard error",
        otherwise="Take the standard deviation of the medians, and divide it by nothing.",
    )


SET.written(
    "1.8",
    "Why this is not enough",
    prompt="""
    A geologist has 30 measurements of porosity from one well and reports their median. She asks
    you to find its bias and standard error by Monte Carlo. In three or four sentences, say what
    the method needs that she does not have, and what you could use in its place.
    """,
    rubric=[
        (1, "Monte Carlo needs many fresh data sets, and so the population; she has one data set."),
        (1, "The bias also needs the true median, which is what she is trying to estimate."),
        (1, "Proposes a stand-in (her data, or a fitted model) and says that it may be imperfect."),
    ],
    hints=["Look at the arguments of your `simulate` and `bias`. Which could she not supply?"],
    model="""
    Monte Carlo draws many fresh data sets from the population, but she does not know the population
    and has only one data set. For the bias I would also need the true median, and if she knew that
    she would not be estimating it. I could draw from a stand-in for the population, such as her own
    30 values or a distribution fitted to them, whose median I do know. The answer would then be
    only as good as that stand-in.
    """,
)
