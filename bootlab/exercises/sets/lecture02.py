"""Exercises for lecture 02: the bootstrap."""

import numpy as np
import scipy.stats

from ..authoring import (
    Attempt,
    ExerciseSet,
    Mistake,
    Option,
    Spy,
    exactly,
    expect_resamples,
    mean_of,
    rounded,
    sd_of,
    simulated,
)

SET = ExerciseSet(
    "2",
    "The bootstrap",
    lecture="02-the-bootstrap",
    intro="""
    About 40 minutes. You will build the bootstrap from its parts, and see what it can and cannot
    tell you. Throughout, $n$ is the size of the data and $B$ is the number of resamples.
    """,
)

PAIRS_BROKEN = (
    "The two columns were resampled separately, which destroys the link between them. Draw one "
    "set of row numbers and use it for both."
)


@SET.exercise(
    "2.1",
    "Draw one resample",
    kind="algorithm",
    points=1,
    prompt="""
    Return one bootstrap resample of the array `x`, using the random generator `rng`. One line of
    numpy is enough.
    """,
    answer="resample",
    starter='''
    def resample(x, rng):
        """Return one bootstrap resample of x."""
        return ...
    ''',
    hints=[
        "A resample is as long as the data, and each of its values is picked from all of `x`.",
        "Look at the `size` and `replace` arguments of `rng.choice`.",
    ],
    solution='''
    def resample(x, rng):
        """Return one bootstrap resample of x."""
        return rng.choice(x, size=len(x), replace=True)
    ''',
    reasoning=r"""
    The empirical distribution gives each observation the chance $1/n$, and independent draws from
    it are draws *with* replacement. Without replacement you would get the same $n$ values every
    time. The size is $n$ because you want to know how the estimator behaves on $n$ values.
    """,
)
def check_resample(a: Attempt) -> None:
    resample = a.function()
    for n in (12, int(a.rng.integers(15, 25))):
        x = a.rng.choice(np.arange(100, 999), n, replace=False) / 10
        drawn = [a.array(resample(x, a.rng)) for _ in range(200)]
        expect_resamples(a, drawn, x)


@SET.exercise(
    "2.2",
    "The stand-in for the population",
    kind="algorithm",
    points=1,
    prompt=r"""
    Your resamples come from the empirical distribution $\hat P$. Return its cdf at one number $t$:
    the chance that one value drawn from the array `x` is at most $t$. Use plain numpy.
    """,
    answer="empirical_cdf",
    starter='''
    def empirical_cdf(x, t):
        """Return the empirical cdf of the data x at the number t."""
        return ...
    ''',
    hints=[
        r"$\hat P(t) = \frac1n \sum_i 1\{x_i \le t\}$.",
        "`x <= t` is an array of `True` and `False`, which count as 1 and 0.",
    ],
    solution='''
    def empirical_cdf(x, t):
        """Return the empirical cdf of the data x at the number t."""
        return np.mean(x <= t)
    ''',
    reasoning=r"""
    The cdf is a staircase that rises by $1/n$ at each observation, and by more at a tie. At each
    $t$ it is a mean of $n$ independent zeros and ones, so it tends to the true $P(t)$. The DKW
    inequality says more: the *largest* gap over all $t$ shrinks like $1/\sqrt n$. That is why
    drawing from $\hat P$ can resemble drawing from $P$.
    """,
)
def check_empirical_cdf(a: Attempt) -> None:
    empirical_cdf = a.function(forbid=["ecdf"])
    for repeats in ([1, 2, 3, 1, 1], [2, 1, 2, 1, 1]):
        values = np.sort(a.rng.choice(20, 5, replace=False)).astype(float)
        x = a.rng.permutation(np.repeat(values, repeats))
        for t in (values[1] + 0.5, values[2], values[0] - 1, values[-1]):
            a.expect(
                empirical_cdf(x, t),
                exactly(np.mean(x <= t)),
                Mistake(
                    "strict-inequality",
                    np.mean(x < t),
                    "A cdf counts the values equal to t as well. Use `<=`.",
                ),
                Mistake("count-for-share", np.sum(x <= t), "That is a count. Divide it by n."),
                Mistake("upper-tail", np.mean(x > t), "That is the share above t."),
                otherwise="Find the share of the values that are at most t, counting repeats.",
            )


@SET.exercise(
    "2.3",
    "The standard error of anything",
    kind="algorithm",
    points=2,
    prompt="""
    Return the bootstrap standard error of `statistic`, a function that turns one array into one
    number. Use $B$ = `n_resamples` resamples of `x`. Write the loop yourself, without
    `bl.bootstrap` or `scipy.stats.bootstrap`.
    """,
    answer="bootstrap_se",
    starter='''
    def bootstrap_se(x, statistic, n_resamples, rng):
        """Return the bootstrap standard error of statistic(x)."""
        return ...
    ''',
    hints=[
        "This is the Monte-Carlo loop, with a resample in place of a fresh data set.",
        "Collect `statistic` of each of the $B$ resamples. These are the replicates.",
        "The standard error is the standard deviation of the replicates, divided by nothing.",
    ],
    solution='''
    def bootstrap_se(x, statistic, n_resamples, rng):
        """Return the bootstrap standard error of statistic(x)."""
        replicates = [statistic(rng.choice(x, size=len(x))) for _ in range(n_resamples)]
        return np.std(replicates, ddof=1)
    ''',
    reasoning=r"""
    A standard error is the standard deviation of an estimator over repeated data sets. The
    replicates imitate those repeats, so their standard deviation *is* the answer. Each replicate
    already comes from $n$ values, so there is no $\sqrt n$ to divide by. Nothing here depends on
    which statistic it is: the same two lines serve a median, for which no simple formula exists.
    """,
)
def check_bootstrap_se(a: Attempt) -> None:
    bootstrap_se = a.function()
    n, count = int(a.rng.integers(20, 30)), 1500
    x = a.rng.uniform(30, 60) * a.rng.gamma(3, size=n)
    for statistic in (np.mean, np.std):
        spy = Spy(statistic)
        se = a.number(bootstrap_se(x, spy, count, a.rng))
        if not spy.samples:
            a.fail("statistic-ignored", "Your function never calls `statistic`.")
        expect_resamples(a, spy.samples, x)
        if len(spy.samples) < count - 1:
            a.fail("too-few-resamples", f"You drew fewer than the {count} resamples asked for.")
        right = sd_of(statistic(a.rng.choice(x, (20_000, n)), axis=1), count)
        a.expect(
            se,
            right,
            Mistake(
                "sd-of-data",
                exactly(x.std(), x.std(ddof=1), rel=0.05),
                "That is the spread of the data. A standard error is the spread of the replicates.",
            ),
            Mistake(
                "variance-for-se",
                right.map(np.square),
                "That is the variance of the replicates. Take its root.",
            ),
            Mistake(
                "divided-by-root-n",
                right.map(lambda se: se / np.sqrt(n)),
                "Do not divide by the root of n. Each replicate already comes from n values.",
            ),
            Mistake(
                "divided-by-root-b",
                right.map(lambda se: se / np.sqrt(count)),
                "Do not divide by the root of B. More resamples do not make the estimate better.",
            ),
            otherwise="Return the standard deviation of the replicates.",
        )


@SET.exercise(
    "2.4",
    "A bootstrap without a computer",
    kind="derive",
    points=2,
    prompt="""
    The data are the five digits 5, 2, 2, 9, 7, and their median is 5. What is the exact
    probability that the median of a resample is 2? Give four decimals.
    """,
    answer="chance_of_two",
    starter="chance_of_two = ...",
    hints=[
        "No digit is below 2. How many of the five draws must be a 2 for the middle one to be a 2?",
        "Each draw is a 2 with probability 2/5, so the number of 2s is binomial.",
        "Add the binomial probabilities of three, four and five 2s.",
    ],
    solution="chance_of_two = 10 * 0.4**3 * 0.6**2 + 5 * 0.4**4 * 0.6 + 0.4**5",
    reasoning=r"""
    The median is 2 when at least three draws are 2s. Their number is Binomial(5, 2/5), which gives
    $0.2304 + 0.0768 + 0.01024 = 0.31744$, or 992 of the $5^5 = 3125$ equally likely resamples. The
    data alone fix the bootstrap distribution. Drawing $B$ resamples is only a way to approximate it
    when counting is too hard.
    """,
)
def check_chance_of_two(a: Attempt) -> None:
    twos = scipy.stats.binom(5, 0.4)
    a.expect(
        a.answer,
        rounded(twos.sf(2), 4),
        Mistake("one-draw", 0.4, "That is the chance for one draw. The median depends on five."),
        Mistake("exactly-three", twos.pmf(3), "Four or five 2s also make the median 2."),
        Mistake(
            "tie-ignored",
            scipy.stats.binom.sf(2, 5, 0.2),
            "The digit 2 is in the data twice, so each draw has two ways to pick it.",
        ),
        Mistake("percent", rounded(100 * twos.sf(2), 1), "Give a probability, between 0 and 1."),
        otherwise="Count or derive it: random resamples are too rough for four decimals.",
    )


@SET.exercise(
    "2.5",
    "The vanishing correlation",
    kind="bug",
    points=2,
    prompt="""
    In 15 law schools, the mean entrance score and the mean grade have a correlation of 0.78. This
    function should return bootstrap replicates of that correlation, but they come out centred on
    zero. Find the bug and mend it.

    To see it, call `correlation_replicates(lsat, gpa, 1000, np.random.default_rng(0)).mean()`.
    """,
    given="""
    schools = bl.datasets.load("law")
    lsat, gpa = schools["lsat"].to_numpy(), schools["gpa"].to_numpy()
    """,
    answer="correlation_replicates",
    starter='''
    def correlation_replicates(x, y, n_resamples, rng):
        """Return bootstrap replicates of the correlation of the arrays x and y."""
        n = len(x)
        replicates = np.empty(n_resamples)
        for b in range(n_resamples):
            x_star = x[rng.integers(n, size=n)]
            y_star = y[rng.integers(n, size=n)]
            replicates[b] = np.corrcoef(x_star, y_star)[0, 1]
        return replicates
    ''',
    hints=[
        "What is one observation here: a score, a grade or a school?",
        "Do `x_star[0]` and `y_star[0]` come from the same school?",
        "Draw the row numbers once for each resample, and use them twice.",
    ],
    solution='''
    def correlation_replicates(x, y, n_resamples, rng):
        """Return bootstrap replicates of the correlation of the arrays x and y."""
        n = len(x)
        replicates = np.empty(n_resamples)
        for b in range(n_resamples):
            rows = rng.integers(n, size=n)
            replicates[b] = np.corrcoef(x[rows], y[rows])[0, 1]
        return replicates
    ''',
    reasoning="""
    The survey drew schools, and each school came with both of its numbers. The bootstrap must
    imitate that. Separate draws give one school's score another school's grade, which describes a
    world where the two are independent. Always resample the unit that was sampled.
    """,
)
def check_correlation_replicates(a: Attempt) -> None:
    n, count = 30, 1000
    x, noise = scipy.stats.zscore(a.rng.uniform(size=(2, n)), axis=1)
    y = x + a.rng.uniform(0.5, 0.7) * noise
    replicates = a.array(a.function()(x, y, count, a.rng), (count,))
    if np.ptp(replicates) < 1e-9:
        a.fail(
            "no-variation",
            "All your replicates are equal. Draw new rows for each resample, with replacement.",
        )
    rows = a.rng.integers(n, size=(10_000, n))
    reference = np.mean(scipy.stats.zscore(x[rows], 1) * scipy.stats.zscore(y[rows], 1), axis=1)
    advice = "Each resample should be n whole rows, drawn with replacement."
    a.expect(
        replicates.mean(),
        mean_of(reference, count),
        Mistake("pairs-broken", simulated(0, 1 / np.sqrt((n - 1) * count)), PAIRS_BROKEN),
        what="The mean of your replicates",
        otherwise=advice,
    )
    a.expect(replicates.std(), sd_of(reference, count), what="Their SD", otherwise=advice)


@SET.exercise(
    "2.6",
    "Where is the centre?",
    kind="predict",
    points=1,
    prompt="""
    For once the truth is known: the 15 schools are a sample from 82. The mean entrance score is
    597.5 in that population and 600.3 in the sample, `scores`.

    Suppose that you take the mean of each of 10,000 resamples of `scores`. **First predict** the
    average of those 10,000 means. A prediction is not marked. **Then measure** it.
    """,
    given='scores = bl.datasets.load("law")["lsat"].to_numpy()',
    answer="predicted_centre, measured_centre",
    starter="""
    predicted_centre = ...

    measured_centre = ...
    """,
    hints=[
        "Which of the two numbers could the resampling possibly know about?",
        "`rng.choice(scores, size=(10_000, 15))` holds one resample in each row.",
    ],
    solution="""
    predicted_centre = 600.3

    rng = np.random.default_rng(0)
    means = rng.choice(scores, size=(10_000, len(scores))).mean(axis=1)
    measured_centre = means.mean()
    """,
    reasoning="""
    The replicates centre on 600.3, the estimate. In the bootstrap's world the sample *is* the
    population, and the other 67 schools do not exist. So resampling cannot move an estimate towards
    the truth. What it offers is the *spread*: replicates scatter round the estimate much as
    estimates scatter round the truth.
    """,
)
def check_centre(a: Attempt) -> None:
    predicted, measured = a.answer
    predicted = a.number(predicted, "Your prediction")
    scores = a.given.scores
    measured = a.expect(
        measured,
        simulated(scores.mean(), scores.std() / np.sqrt(scores.size * 10_000)),
        Mistake(
            "centred-on-truth",
            597.5,
            "That is the population's mean. Resample the 15 values in `scores`, and measure.",
        ),
        what="Your measurement",
        otherwise="Average the means of 10,000 resamples of `scores`.",
    )
    a.note(
        f"You predicted {predicted:.1f} and measured {measured:.1f}. The bootstrap centres on the "
        "estimate, not on the truth."
    )


@SET.exercise(
    "2.7",
    "What share goes on food?",
    kind="data",
    points=2,
    prompt="""
    `households` has the `income` and the spending on food, `foodexp`, of 40 Belgian households
    from Engel's data, picked for you by your id. Estimate the share of all income that goes on
    food: total spending over total income, as a number between 0 and 1, to four decimals. Then
    find its bootstrap standard error, with at least $B = 5000$. You may use `bl.bootstrap`.
    """,
    given="""
    engel = bl.datasets.load("engel")
    picked = exercises.rng_for(student, "2.7").choice(len(engel), size=40, replace=False)
    households = engel.iloc[picked].reset_index(drop=True)
    """,
    answer="food_share, food_share_se",
    starter="""
    food_share = ...
    food_share_se = ...
    """,
    hints=[
        "The statistic is a ratio of two sums. A household's two numbers must stay together.",
        "Try `bl.bootstrap((food, income), bl.stats.ratio, scheme=bl.Paired()).se`.",
    ],
    solution="""
    food, income = households["foodexp"].to_numpy(), households["income"].to_numpy()
    food_share = food.sum() / income.sum()

    rng = np.random.default_rng(0)
    rows = rng.integers(len(food), size=(5000, len(food)))
    food_share_se = np.std(food[rows].sum(axis=1) / income[rows].sum(axis=1), ddof=1)
    """,
    reasoning="""
    A ratio of sums has no exact formula for its standard error, and the bootstrap needs none. A
    rich household raises both sums together, so the ratio is much steadier than either. Resampling
    whole households keeps that cancellation. Resampling the columns separately would lose it, and
    overstate the error severalfold.
    """,
)
def check_food_share(a: Attempt) -> None:
    estimate, se = a.answer
    food, income = (a.given.households[name].to_numpy() for name in ("foodexp", "income"))
    a.expect(
        estimate,
        rounded(food.sum() / income.sum(), 4),
        Mistake(
            "mean-of-ratios",
            np.mean(food / income),
            "That is the mean of the households' own shares. Add up first, then divide.",
        ),
        Mistake("percent", rounded(100 * food.sum() / income.sum(), 1), "Give a share, below 1."),
        what="Your estimate",
        otherwise="Divide the total of `foodexp` by the total of `income`, in `households` itself.",
    )
    rows = a.rng.integers(len(food), size=(20_000, len(food)))
    spent, earned = food[rows].sum(axis=1), income[rows].sum(axis=1)
    right = sd_of(spent / earned, 5000)
    a.expect(
        se,
        right,
        Mistake("pairs-broken", sd_of(spent / np.roll(earned, 1), 5000), PAIRS_BROKEN),
        Mistake("variance-for-se", right.map(np.square), "That is the variance. Take its root."),
        what="Your standard error",
        otherwise="Resample whole households, and take the SD of 5000 or more replicates.",
    )


SET.choice(
    "2.8",
    "A million resamples",
    points=1,
    prompt="""
    A colleague has $n = 8$ measurements. He bootstraps their mean with $B = 1{,}000{,}000$, twice,
    and both runs give a standard error of 1.37. What has he shown?
    """,
    options=[
        Option(
            "The true standard error is 1.37, to about three figures.",
            "Both runs drew from the same eight values. Would eight new ones give 1.37 again?",
        ),
        Option(
            "The Monte-Carlo error is negligible, but 1.37 may still be far from the true value.",
            "B removes the error of simulating. Only n can make the data resemble the population.",
            right=True,
        ),
        Option(
            "The empirical cdf has converged to the population's cdf.",
            "That happens as n grows. His empirical cdf has eight steps, whatever B is.",
        ),
        Option(
            "His mean is now as precise as one from a million measurements.",
            "Resamples reuse the eight measurements. They assess the mean and do not improve it.",
        ),
    ],
    hints=[
        r"""
        The bootstrap makes two approximations: $\hat P$ for $P$, and $B$ resamples for all possible
        ones. Which of them does running it twice test?
        """
    ],
    reasoning=r"""
    The two runs agree because $B$ is huge: he has found the standard error *under $\hat P$*. But
    $\hat P$ rests on eight values, and at $n = 8$ the 95% DKW band is $\pm 0.48$. Even for
    normal data, a standard error from eight values varies by about a quarter from one sample to
    the next. The bootstrap is justified by a large $n$, and no $B$ makes up for a small one.
    """,
)
