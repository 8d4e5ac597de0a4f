"""Exercises for lecture 09: the case study of a well log."""

import numpy as np
import scipy.stats

import bootlab as bl

from ..authoring import (
    Attempt,
    ExerciseSet,
    Mistake,
    about,
    exactly,
    rounded,
    sd_of,
    share,
    simulated,
)

SET = ExerciseSet(
    "9",
    "Case study: a well log",
    lecture="09-well-log",
    intro="""
    About 40 minutes. You will analyse a stretch of the well yourself, and referee other people's
    numbers. Throughout, $n$ is the number of readings, $b$ the block size, $M$ the cap on a block's
    length and $B$ the number of resamples.
    """,
)


@SET.exercise(
    "9.1",
    "What is the log worth?",
    kind="algorithm",
    points=1,
    prompt="""
    A block bootstrap says that the mean of the array `y` has the standard error `se`. Return the
    *effective sample size*: how many independent readings, with the same standard deviation as `y`,
    would give their mean that standard error? One line is enough.
    """,
    answer="effective_size",
    starter='''
    def effective_size(y, se):
        """Return the number of independent readings that the series y is worth."""
        return ...
    ''',
    hints=[r"The mean of $m$ independent readings has $\text{se} = \text{SD}/\sqrt m$. Find $m$."],
    solution='''
    def effective_size(y, se):
        """Return the number of independent readings that the series y is worth."""
        return np.var(y, ddof=1) / se**2
    ''',
    reasoning="""
    The lecture's steady stretch has a standard deviation of 14.9, and its mean a standard error of
    about 1.3. So its 581 readings are worth about 130 independent ones: one for every two feet of
    rock. Logging the same rock every inch would multiply $n$ by six, and add almost nothing.
    """,
)
def check_effective_size(a: Attempt) -> None:
    effective_size = a.function()
    for n in (200, 350):
        y, se = a.rng.normal(80, a.rng.uniform(10, 20), n), a.rng.uniform(1.8, 3)
        sizes = y.var(ddof=1) / se**2, y.var() / se**2
        right = exactly(*sizes, *np.floor(sizes), *np.ceil(sizes))
        a.expect(
            effective_size(y, se),
            right,
            Mistake("not-squared", right.map(np.sqrt), "That is the root of the size. Square it."),
            Mistake(
                "inflation-factor",
                exactly(n / right.low, n / right.high),
                "That is how many readings are worth one independent one. Divide n by it.",
            ),
            otherwise="Solve se = SD / sqrt(m) for m.",
        )


@SET.exercise(
    "9.2",
    "A pile at the cap",
    kind="bug",
    points=2,
    prompt=r"""
    This function should draw block lengths from the truncated geometric law, in which $P(L = r)$ is
    proportional to $(1-p)^{r-1}$ for $r = 1, \dots, M$. The chances should fall steadily with $r$.

    It never returns a length above the cap, and yet the law is wrong. Mend it. To see the symptom,
    count the lengths from `block_lengths(0.1, 4, 1000, np.random.default_rng(0))` with
    `np.bincount`.
    """,
    answer="block_lengths",
    starter='''
    def block_lengths(p, cap, size, rng):
        """Return an array of `size` truncated geometric lengths, each from 1 to cap."""
        lengths = rng.geometric(p, size)
        return np.minimum(lengths, cap)
    ''',
    hints=[
        "What becomes of a length of 20? Which value gets its probability?",
        "To truncate is to condition on $L \\le M$. Draw the long ones again until none is left.",
    ],
    solution='''
    def block_lengths(p, cap, size, rng):
        """Return an array of `size` truncated geometric lengths, each from 1 to cap."""
        lengths = rng.geometric(p, size)
        while (too_long := lengths > cap).any():
            lengths[too_long] = rng.geometric(p, too_long.sum())
        return lengths
    ''',
    reasoning="""
    Clipping hands all the probability beyond the cap to the cap itself. Truncating shares it among
    the allowed lengths, in proportion. With $p = 0.1$ and $M = 4$, clipping makes 73% of the blocks
    four long and the mean length 3.4, where the right figures are 21% and 2.4. Two programs can
    thus both claim "blocks of at most 4" and give different standard errors. A report should state
    the law, and a program should be tested against it.
    """,
)
def check_block_lengths(a: Attempt) -> None:
    block_lengths, size = a.function(forbid=["geometric_lengths", "length_probabilities"]), 4000
    for p, cap in ((a.rng.uniform(0.15, 0.2), 5), (a.rng.uniform(0.25, 0.3), 7)):
        lengths = a.array(block_lengths(p, cap, size, a.rng))
        if len(lengths) != size:
            a.fail(
                "wrong-size",
                f"You return {len(lengths)} lengths, and `size` is {size}. If you throw one away, "
                "draw another in its place.",
            )
        allowed = np.arange(1, cap + 1)
        if not np.isin(lengths, allowed).all():
            a.fail("out-of-range", f"Each length must be a whole number from 1 to the cap, {cap}.")
        if lengths.max() < cap:
            a.fail("cap-left-out", "A length equal to the cap is allowed, but you never draw one.")
        geometric = scipy.stats.geom.pmf(allowed, p)
        a.expect(
            (lengths[:, None] == allowed).mean(axis=0),
            share(geometric / geometric.sum(), size),
            Mistake(
                "clipped",
                share(geometric + (allowed == cap) * (1 - p) ** cap, size),
                "Lengths beyond the cap still pile up on it. They should not be drawn at all.",
            ),
            Mistake(
                "uniform-lengths",
                share(np.full(cap, 1 / cap), size),
                "Your lengths are all equally likely. Each should be 1 - p times as likely as the "
                "one before.",
            ),
            what="The share of each length",
            otherwise="Each length should be 1 - p times as likely as the one before.",
        )


@SET.exercise(
    "9.3",
    "Audit a manuscript",
    kind="derive",
    points=2,
    prompt="""
    An invented manuscript estimates a mean as 82.40, with a bootstrap standard error of 1.25. It
    prints a "95% standard interval" of 80.80 to 84.00.

    1. What level does that interval really have? Give a share below 1, to two decimals.
    2. The 1.25 came from $B = 200$. A second run, with the same data and blocks but $B = 800$, is
       said to give 1.60. By how many Monte-Carlo errors *of the difference* do the two runs
       differ? Find each run's error from its own standard error, and give one decimal.
    """,
    answer="real_level, errors_apart",
    starter="""
    real_level = ...
    errors_apart = ...
    """,
    hints=[
        r"The standard interval is $\hat\theta \pm z\,\widehat{\text{se}}$. Find $z$.",
        r"""
        A run's Monte-Carlo error is $\widehat{\text{se}}/\sqrt{2(B-1)}$. The runs are independent,
        so the squares of their errors add.
        """,
    ],
    solution="""
    z = (84.00 - 82.40) / 1.25
    real_level = 2 * scipy.stats.norm.cdf(z) - 1

    noise = np.hypot(1.25 / np.sqrt(2 * 199), 1.60 / np.sqrt(2 * 799))
    errors_apart = (1.60 - 1.25) / noise
    """,
    reasoning="""
    The limits lie 1.28 standard errors out, which leaves 10% in each tail: it is an 80% interval.
    The two runs have Monte-Carlo errors of 0.063 and 0.040, so their difference has one of 0.074,
    and 0.35 is 4.7 of those. Chance does not do that, and neither does $B$. Something else changed
    between the runs, or a number was copied wrongly. Neither check needed the authors' data.
    """,
)
def check_audit(a: Attempt) -> None:
    level, apart = a.answer
    below = scipy.stats.norm.cdf(1.28)
    a.expect(
        level,
        rounded(2 * below - 1, 2),
        Mistake("one-tail", below, "The interval leaves out a tail on each side, not only one."),
        Mistake("z-for-level", 1.28, "That is z. Find the normal probability between -z and z."),
        Mistake(
            "whole-width",
            2 * scipy.stats.norm.cdf(2.56) - 1,
            "z is the distance from the estimate to one limit, not between the two limits.",
        ),
        Mistake("percent", about(80, 0.1), "Give a share, below 1."),
        what="Your level",
        otherwise="Count the standard errors from the estimate to a limit, and use the normal cdf.",
    )
    errors = np.array([1.25, 1.60]) / np.sqrt(2 * (np.array([200, 800]) - 1))
    both = "Both runs are noisy, and independent. Add the squares of their errors; take the root."
    a.expect(
        abs(a.number(apart, "Your distance")),
        rounded(0.35 / np.hypot(*errors), 1),
        *(Mistake("one-error", 0.35 / error, both) for error in errors),
        Mistake("errors-added", about(0.35 / errors.sum(), 0.05), both),
        Mistake(
            "error-of-a-mean",
            0.35 / np.hypot(*errors) / np.sqrt(2),
            "se / sqrt(B) is the Monte-Carlo error of the replicates' mean. That of their standard "
            "deviation is se / sqrt(2 (B - 1)).",
        ),
        what="Your distance",
        otherwise="Divide the difference of the two runs by its own Monte-Carlo error.",
    )


@SET.exercise(
    "9.4",
    "Fifty resamples",
    kind="predict",
    points=2,
    prompt="""
    `gamma` is the lecture's steady stretch. With `bl.TruncatedGeometric(p=1 / 4)` and a huge $B$,
    the standard error of its mean is 1.17. The first rows of the paper's table use $B = 50$.

    How often does a run with $B = 50$ miss 1.17 by more than 10%, in either direction? **First
    predict** the share of such runs, between 0 and 1. A prediction is not marked. **Then measure**
    it from at least 1,000 runs. You may use `bl.bootstrap`.
    """,
    given="""
    well = bl.datasets.load("well_log")
    gamma = well.loc[well["depth_ft"].between(7400, 7690), "gamma_ray_api"].to_numpy()
    """,
    answer="predicted_misses, measured_misses",
    starter="""
    predicted_misses = ...

    measured_misses = ...
    """,
    hints=[
        "How large is the Monte-Carlo error at $B = 50$? How often does a Gaussian stray so far?",
        "Make one generator before the loop and pass it as `rng`, so that the runs differ.",
    ],
    solution="""
    predicted_misses = 0.32

    rng = np.random.default_rng(0)
    options = {"scheme": bl.TruncatedGeometric(p=1 / 4), "n_resamples": 50, "rng": rng}
    ses = np.array([bl.bootstrap(gamma, np.mean, **options).se for _ in range(1000)])
    measured_misses = np.mean(np.abs(ses / 1.17 - 1) > 0.1)
    """,
    reasoning=r"""
    At $B = 50$ the Monte-Carlo error is $1/\sqrt{2 \times 49}$, or 10%, and a Gaussian strays by
    more than one standard deviation about a third of the time. The data and the blocks were the
    same in every run. So in a table with four such rows, expect one or two to be 10% out, and do
    not explain them by geology. To make a 10% miss rare, at three Monte-Carlo errors, takes a $B$
    of about 450.
    """,
)
def check_misses(a: Attempt) -> None:
    predicted, measured = a.answer
    predicted = a.number(predicted, "Your prediction")
    # A replicate averages some 145 blocks, so it is Gaussian enough for the chi-squared law.
    variance = scipy.stats.chi2(49, scale=1 / 49)
    chance = variance.cdf(0.9**2) + variance.sf(1.1**2)
    right = share(chance, 1000)
    measured = a.expect(
        measured,
        right,
        *(
            Mistake(
                "same-seed",
                exactly(same),
                "All your runs agree. Does each start from the same seed? Make one generator "
                "before the loop, and check that B is 50.",
            )
            for same in (0, 1)
        ),
        Mistake("one-direction", share(chance / 2, 1000), "Count the misses on both sides."),
        Mistake("hits-for-misses", 1 - chance, "That is the share of runs within 10%."),
        Mistake("percent", right.map(lambda p: 100 * p), "Give a share, below 1."),
        what="Your measurement",
        otherwise="Count the runs whose standard error is below 0.9 or above 1.1 times 1.17.",
    )
    a.note(
        f"You predicted {predicted:g} and measured {measured:.2f}, though only the random numbers "
        "changed from run to run."
    )


@SET.exercise(
    "9.5",
    "How dense is the rock?",
    kind="data",
    points=2,
    prompt="""
    The probe also measured bulk density, in g/cm³. `density` holds 200 ft of it from the steady
    stretch, picked for you by your id. Plot it first. Then find

    1. the automatic *mean* length $b$ for blocks of geometric length, to one decimal;
    2. the **90% standard** (normal) interval for the mean density, from truncated geometric blocks
       with $p = 1/b$, the cap at $n$ and at least $B = 5000$. Give five decimals or more.

    You may use the library.
    """,
    given="""
    well = bl.datasets.load("well_log")
    top = 7400 + exercises.rng_for(student, "9.5").integers(181) / 2
    density = well.loc[well["depth_ft"].between(top, top + 200), "density_g_cm3"].to_numpy()
    """,
    answer="mean_length, density_low, density_high",
    starter="""
    mean_length = ...
    density_low = ...
    density_high = ...
    """,
    hints=[
        "`bl.block_length` has one rule for blocks of fixed length and another for geometric ones.",
        'The result of `bl.bootstrap` gives the interval by `.interval("normal", level=0.9)`.',
    ],
    solution="""
    mean_length = bl.block_length(density, "stationary")
    scheme = bl.TruncatedGeometric(p=1 / mean_length)
    r = bl.bootstrap(density, np.mean, scheme=scheme, n_resamples=5000, rng=0)
    density_low, density_high = r.interval("normal", level=0.9)
    """,
    reasoning=r"""
    In most windows the rule asks for about ten readings, well past the paper's range of 1 to 4.
    The interval is the estimate $\pm\,1.645$ standard errors, and it is over twice as wide as
    single rows would make it. Report the depths, the scheme, $b$, $B$, the method and the level
    with it. Since block standard errors tend to be low, it may still be a little too short.
    """,
)
def check_density(a: Attempt) -> None:
    length, low, high = a.answer
    y = a.given.density
    b = bl.block_length(y, "stationary")
    a.expect(
        length,
        rounded(b, 1),
        Mistake(
            "circular-rule",
            bl.block_length(y, "circular"),
            'That is the length for fixed blocks. Ask `bl.block_length` for `"stationary"`.',
        ),
        Mistake("p-for-length", 1 / b, "That is p. The mean length is 1 / p."),
        what="Your mean length",
        otherwise="Apply `bl.block_length` to `density`, for blocks of geometric length.",
    )
    scheme = bl.TruncatedGeometric(p=1 / b)
    r = bl.bootstrap(y, np.mean, scheme=scheme, n_resamples=20_000, rng=a.rng, progress=False)
    se, by_rows = sd_of(r.replicates, 5000), y.std() / np.sqrt(len(y))
    signs, z = np.array([-1, 1]), scipy.stats.norm.ppf(0.95)
    a.expect(
        [a.number(low, "Your lower limit"), a.number(high, "Your upper limit")],
        simulated(y.mean() + signs * z * se.value, z * se.error, 1e-5 / 5),
        Mistake(
            "shuffled",
            y.mean() + signs * z * by_rows,
            "That is the interval from single rows. Pass the block scheme as `scheme`.",
        ),
        Mistake(
            "wrong-level",
            y.mean() + signs * 1.96 * se.value,
            'That is as wide as a 95% interval. Name both the method, `"normal"`, and the level.',
        ),
        Mistake("one-sided-z", y.mean() + signs * 1.28 * se.value, "Leave 5% in each tail."),
        Mistake("ends-swapped", y.mean() - signs * z * se.value, "Give the lower limit first."),
        what="Your interval",
        otherwise='Name the method, `"normal"`, and the level. The defaults are different.',
    )


SET.written(
    "9.6",
    "You are the referee",
    prompt="""
    An invented manuscript bootstraps the mean of 600 readings from a well. Their four quarters
    average 104, 101, 83 and 80. It prints these standard errors, from geometric blocks of mean
    length $b$.

    | | $b = 1$ | $b = 4$ | $b = 16$ | $b = 64$ |
    |---|---|---|---|---|
    | $B = 50$ | 0.66 | 1.60 | 2.51 | 4.70 |
    | $B = 1000$ | 0.72 | 1.49 | 2.72 | 4.41 |

    It concludes: "(i) At $b = 1$ the standard error rises with $B$, so more resamples reveal more
    of the rock's variability. (ii) The bootstrap bias is near zero throughout, which validates the
    method. (iii) We recommend $b = 1$, as the most precise, and report a mean of 92.0 with a
    standard error of 0.72."

    In about 150 words, answer each claim and say what the authors should do.
    """,
    rubric=[
        (1, "Claim (i): the change is within the Monte-Carlo error, about 10% at $B = 50$."),
        (1, "Claim (ii): the bootstrap bias of a mean is zero by construction, so shows nothing."),
        (1, "Claim (iii): $b = 1$ ignores the dependence, so it understates the error."),
        (1, "Sees a change of level, from the quarters or the lack of a plateau in $b$."),
        (1, "Asks for steady stretches to be analysed apart, and not merely for longer blocks."),
    ],
    hints=[
        "Put a Monte-Carlo error on each entry. Which differences are left?",
        "What would the rows look like for a stationary series? What do the quarters say?",
    ],
    model="""
    (i) At $B = 50$ a standard error has a Monte-Carlo error of 10%. The step from 0.66 to 0.72 is
    about that size, and two of the four columns move the other way. It is noise.

    (ii) Every reading is equally likely to be drawn, so the bootstrap bias of a mean is zero for
    any data and any $b$. It validates nothing.

    (iii) The choice of $b$ does not change the estimate or its real precision. At $b = 1$ the
    dependence is ignored, and the error is understated.

    Longer blocks will not settle the matter. The standard error never levels off, and the level
    drops by about 20 halfway down. The series is not stationary, and 92.0 describes neither half.
    The authors should plot the log, split it where the rock changes, and bootstrap each steady
    stretch with a large $B$ and a length on its plateau.
    """,
)
