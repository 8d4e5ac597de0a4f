"""Exercises for lecture 05: when the bootstrap fails."""

from collections.abc import Callable

import numpy as np
import scipy.stats

from ..authoring import (
    Attempt,
    ExerciseSet,
    Mistake,
    Spy,
    about,
    exactly,
    quantile_of,
    quantile_rules,
    rounded,
    share,
)

SET = ExerciseSet(
    "5",
    "When it fails",
    lecture="05-when-it-fails",
    intro=r"""
    About 40 minutes. You will measure a failure, repair it, and find out where it ends. With $q_p$
    the $p$-quantile of the replicates, the 95% **basic** interval is
    $[2\hat\theta - q_{0.975},\; 2\hat\theta - q_{0.025}]$.
    """,
)

TAILS = [0.025, 0.975]


@SET.exercise(
    "5.1",
    "The size of the atom",
    kind="algorithm",
    points=1,
    prompt="""
    Real readings are rounded, so several values in the array `y` may tie for the largest. Draw `m`
    values from `y` with replacement. Return the exact chance that their maximum equals `y.max()`.
    One line is enough, with no simulation.
    """,
    answer="atom",
    starter='''
    def atom(y, m):
        """Return the chance that the largest of m draws from y is y.max()."""
        return ...
    ''',
    hints=[
        "Find the chance that *every* draw misses the top, and take it from 1.",
        "One draw misses with probability `np.mean(y < y.max())`.",
    ],
    solution='''
    def atom(y, m):
        """Return the chance that the largest of m draws from y is y.max()."""
        return 1 - np.mean(y < y.max()) ** m
    ''',
    reasoning=r"""
    If $k$ of the $n$ values tie at the top, the chance is $1 - (1 - k/n)^m \approx 1 - e^{-km/n}$.
    With $m = n$ it is about 0.63 for $k = 1$ and 0.95 for $k = 3$, however large $n$ is. The atom
    vanishes only if $m/n$ does, which is the whole idea of drawing $m$ out of $n$.
    """,
)
def check_atom(a: Attempt) -> None:
    atom = a.function()
    for ties, fraction in [(1, 1), (1, 3), (3, 4)]:
        n = int(a.rng.integers(12, 25))
        m = n // fraction
        values = np.sort(a.rng.choice(np.arange(10, 99), n, replace=False)) / 10
        values[-ties:] = values[-1]
        miss = 1 - ties / n
        a.expect(
            atom(a.rng.permutation(values), m),
            exactly(1 - miss**m),
            Mistake("complement", miss**m, "That is the chance that every draw misses the top."),
            Mistake(
                "limit-for-exact",
                about(1 - np.exp(-ties * m / n), 0.003),
                "That is the limit for a large n. Give the exact chance.",
            ),
            Mistake("wrong-size", 1 - miss**n, "There are m draws, and m need not be n."),
            Mistake(
                "ties-ignored",
                1 - (1 - 1 / n) ** m,
                f"Here {ties} values tie for the largest, and drawing any one of them will do.",
            ),
            otherwise="Raise the chance that one draw misses the top to the power m.",
        )


@SET.exercise(
    "5.2",
    "Ask for 99%",
    kind="derive",
    points=2,
    prompt=r"""
    The 95% basic interval for the maximum of a uniform covers only 87.5% of the time. A colleague
    proposes to ask for more. What is the true coverage of the **99% basic** interval, from the
    plain bootstrap, when $n$ and $B$ are both very large? Follow the lecture's argument about gaps,
    and give a probability to three decimals.
    """,
    answer="coverage_of_99",
    starter="coverage_of_99 = ...",
    hints=[
        r"""
        The high limit is $2\hat\theta - q_{0.005}$. On which of the sorted values does $q_{0.005}$
        fall?
        """,
        r"""
        $P^*(\hat\theta^* \le Y_{(n-k)}) \approx e^{-k}$. The quantile is the lowest value at which
        this cdf has reached 0.005.
        """,
        r"""
        The interval misses if the gap from $\hat\theta$ up to $\theta$ outlasts the $k$ gaps below
        it. It outlasts each with probability $1/2$.
        """,
    ],
    solution="""
    k = int(-np.log(0.005))  # the largest k with exp(-k) >= 0.005
    coverage_of_99 = 1 - 0.5**k
    """,
    reasoning=r"""
    Since $e^{-5} = 0.0067$ and $e^{-6} = 0.0025$, the 0.5% point is $Y_{(n-5)}$. The interval
    reaches five gaps above $\hat\theta$, and covers with probability $1 - 2^{-5} = 0.969$. It
    misses three times as often as it claims, and the 95% interval only two and a half times. The
    bootstrap's tail falls like $e^{-k}$ where the chance of a miss falls like $2^{-k}$, so a higher
    level does not close the gap between promise and performance.
    """,
)
def check_coverage_of_99(a: Attempt) -> None:
    a.expect(
        a.answer,
        rounded(1 - 2**-5, 3),
        Mistake("nominal-level", 0.99, "That is what the interval promises. What does it deliver?"),
        Mistake(
            "too-few-gaps",
            1 - 2**-4,
            "You are one gap short. A 99% interval leaves 0.5% in each tail, and k counts the gaps "
            "below the largest value.",
        ),
        Mistake(
            "too-many-gaps",
            1 - 2**-6,
            "You went one gap too far: at that value the bootstrap's cdf is still below 0.005.",
        ),
        Mistake(
            "bootstrap-world",
            1 - np.exp(-5),
            "That is a probability over resamples. Coverage is over new data sets, in which the "
            "gaps themselves are random.",
        ),
        Mistake("complement", 2**-5, "That is the chance of a miss."),
        Mistake("percent", rounded(96.875, 1), "Give a probability, between 0 and 1."),
        otherwise="Find how many gaps below the maximum the replicates' 0.5% point lies.",
    )


@SET.exercise(
    "5.3",
    "An interval that the data rule out",
    kind="bug",
    points=2,
    prompt="""
    This should give the 95% **basic** interval from an $m$ out of $n$ bootstrap, drawn with
    replacement, for a statistic whose error shrinks like $n^{-r}$ ($r$ is `rate`). But try
    `m_out_of_n(waits, np.max, 7, 1, 5000, np.random.default_rng(0))`. The low limit is below the
    longest wait, where the time between buses cannot be. Mend it.
    """,
    given="waits = np.random.default_rng(5).uniform(0, 10, size=50)",
    answer="m_out_of_n",
    starter='''
    def m_out_of_n(y, statistic, m, rate, n_resamples, rng):
        """Return the low and high limits of the 95% basic interval."""
        estimate = statistic(y)
        replicates = np.array([statistic(rng.choice(y, size=m)) for _ in range(n_resamples)])
        errors = (m / len(y)) ** rate * (replicates - replicates.mean())
        return estimate - np.quantile(errors, [0.975, 0.025])
    ''',
    hints=[
        "A real maximum can only fall short of the truth. Can one of these `errors` be positive?",
        "An error is an estimate minus the truth. What is the truth in the bootstrap's world?",
    ],
    solution='''
    def m_out_of_n(y, statistic, m, rate, n_resamples, rng):
        """Return the low and high limits of the 95% basic interval."""
        estimate = statistic(y)
        replicates = np.array([statistic(rng.choice(y, size=m)) for _ in range(n_resamples)])
        errors = (m / len(y)) ** rate * (replicates - estimate)
        return estimate - np.quantile(errors, [0.975, 0.025])
    ''',
    reasoning=r"""
    The resamples come from the data, so the truth in their world is $\hat\theta$. Measuring from
    the replicates' own mean forces the errors to average zero, which declares the estimator
    unbiased. For a sample mean you would never notice. For a maximum the bias is as large as the
    standard error, and the interval slides down over values that the data have ruled out.
    """,
)
def check_m_out_of_n(a: Attempt) -> None:
    m_out_of_n = a.function()
    n, count = 200, 3000
    y = a.rng.uniform(5, 20) * a.rng.permutation(np.arange(n) + a.rng.uniform(size=n)) / n
    cases: list[tuple[Callable[..., np.ndarray], int, float]]
    cases = [(np.max, 14, 1.0), (np.mean, 25, 0.5)]
    for statistic, m, rate in cases:
        spy = Spy(statistic)
        limits = a.array(m_out_of_n(y, spy, m, rate, count, a.rng), (2,))
        drawn = [sample for sample in spy.samples if not np.array_equal(sample, y)]
        if not drawn:
            a.fail("no-resampling", "Your function never calls `statistic` on a resample.")
        if any(sample.size != m for sample in drawn):
            a.fail("wrong-size", f"Each resample should have m = {m} values.")
        if all(np.unique(sample).size == m for sample in drawn):
            a.fail("no-replacement", "That is subsampling. Here, draw with replacement.")
        estimate, scale = statistic(y), (m / n) ** rate
        errors = statistic(a.rng.choice(y, (30_000, m)), axis=1) - estimate
        own = statistic(drawn, axis=1)
        a.expect(
            limits,
            quantile_of(estimate - scale * errors, TAILS, count),
            Mistake(
                "centred-on-replicates",
                quantile_rules(estimate - scale * (own - own.mean()), TAILS),
                "Your errors average zero, as if a maximum had no bias. From what should each "
                "replicate's error be measured?",
            ),
            Mistake(
                "limits-reversed",
                quantile_of(estimate - scale * errors, TAILS[::-1], count),
                "Return the low limit first. It comes from the largest errors.",
            ),
            Mistake(
                "percentile-for-basic",
                quantile_of(estimate + scale * errors, TAILS, count),
                "That is the percentile interval. The basic one subtracts the errors.",
            ),
            Mistake(
                "not-rescaled",
                quantile_of(estimate - errors, TAILS, count),
                "Those are the errors of a sample of m. Shrink them to those of a sample of n.",
            ),
            Mistake(
                "rate-ignored",
                quantile_of(estimate - (m / n) ** (1.5 - rate) * errors, TAILS, count),
                f"Use the `rate` that you are given, which here is {rate:g}.",
            ),
            otherwise="Rescale each replicate's error by (m / n) ** rate. Then subtract the 97.5% "
            "and 2.5% quantiles from the estimate.",
        )


@SET.exercise(
    "5.4",
    "How far in is safe?",
    kind="predict",
    points=2,
    prompt="""
    If the maximum is the trouble, why not step in from the edge? Among 101 waits, the 11th largest
    is the 90th percentile, and about 13% of its replicates equal the estimate exactly.

    `many_waits` has 1,001 values, so there are now two ways to carry on: the **11th largest**, and
    the 90th percentile, which is the **101st largest**. For each, what share of the replicates will
    equal the estimate? **First predict** the two shares, in that order and between 0 and 1. A
    prediction is not marked. **Then measure** them, with $B = 5000$ or more.
    """,
    given="many_waits = np.random.default_rng(54).uniform(0, 10, size=1001)",
    answer="predicted_atoms, measured_atoms",
    starter="""
    predicted_atoms = ..., ...

    measured_atoms = ..., ...
    """,
    hints=[
        "How many observations lie beyond each statistic? Has that number grown with $n$?",
        "Sort each resample. The $k$th largest of a sorted array is at position `-k`.",
    ],
    solution="""
    predicted_atoms = 0.13, 0.04

    rng = np.random.default_rng(0)
    ordered = np.sort(rng.choice(many_waits, size=(5000, 1001)), axis=1)
    measured_atoms = [np.mean(ordered[:, -k] == np.sort(many_waits)[-k]) for k in (11, 101)]
    """,
    reasoning=r"""
    The $k$th largest value wanders over about $\sqrt k$ places on either side, so its atom is
    roughly $1/\sqrt{2\pi k}$. What counts is $k$, not $n$. The 11th largest keeps an atom of 12%
    for ever, and is as inconsistent as the maximum, though less badly so. A fixed *percentile* has
    ever more observations beyond it: its atoms fade, and the bootstrap works.
    """,
)
def check_atoms(a: Attempt) -> None:
    predicted, measured = a.answer
    predicted = a.array(predicted, (2,), "Your prediction")
    n, k = 1001, np.array([11, 101])
    # The k-th largest of a resample is at or above a value if k or more of the draws are.
    at_least, above = (scipy.stats.binom.sf(k - 1, n, top / n) for top in (k, k - 1))
    right = share(at_least - above, 5000)
    measured = a.expect(
        measured,
        right,
        Mistake("order-reversed", share(right.value[::-1], 5000), "Put the 11th largest first."),
        Mistake("percent", right.map(lambda p: 100 * p), "Give shares, between 0 and 1."),
        Mistake(
            "drawn-for-equal",
            share(np.full(2, 1 - (1 - 1 / n) ** n), 5000),
            "That is how often the value is somewhere in a resample. Count the resamples in which "
            "it has the same rank from the top.",
        ),
        Mistake(
            "no-replacement",
            np.ones(2),
            "Every replicate equals the estimate, so you only shuffled. Draw with replacement.",
        ),
        what="Your measurement",
        otherwise="Compare the k-th largest of each resample with the k-th largest of the data.",
    )
    a.note(
        f"You predicted {predicted[0]:.2f} and {predicted[1]:.2f}, and measured {measured[0]:.2f} "
        f"and {measured[1]:.2f}. More data shrink the atom of a percentile, but not that of a "
        "fixed rank from the top."
    )


@SET.exercise(
    "5.5",
    "Where does the rock begin?",
    kind="data",
    points=2,
    prompt="""
    `depths` holds the depths, in feet, of 25 readings taken at random from zone B of a well in
    Texas, picked for you by your id. The top of the zone must be at or above the shallowest, and
    `depths.min()` estimates it.

    Find the **95% basic** interval for the top, by a **parametric** bootstrap with $B = 5000$ or
    more. Model the depths as uniform, with *both* ends unknown, and fit the ends by the smallest
    and largest depth. You may use `bl.bootstrap`. Do not round the limits.
    """,
    given="""
    zone = bl.datasets.load("well_log").query("zone == 'B'")
    depths = exercises.rng_for(student, "5.5").choice(zone["depth_ft"], size=25, replace=False)
    """,
    answer="top_low, top_high",
    starter="""
    top_low = ...
    top_high = ...
    """,
    hints=[
        "Draw 25 values from the fitted uniform and take their minimum, $B$ times.",
        """
        In the library the scheme is `bl.Parametric(scipy.stats.uniform)`. The lecture's `floc=0`
        would say that the zone starts at the surface.
        """,
    ],
    solution="""
    rng = np.random.default_rng(0)
    minima = rng.uniform(depths.min(), depths.max(), size=(5000, 25)).min(axis=1)
    top_low, top_high = 2 * depths.min() - np.quantile(minima, [0.975, 0.025])
    """,
    reasoning="""
    A minimum is a maximum upside down: it is always too deep, and so is every replicate. The basic
    interval turns those errors round, and lies wholly on the shallow side of your readings, where
    the top must be. The model is easy to trust here, because the depths were *chosen* uniformly.
    The log puts the top at 7,294 feet. About 93% of samples catch it. The repair is not exact,
    because the fitted zone is a little thinner than the real one.
    """,
)
def check_top(a: Attempt) -> None:
    depths = a.given.depths
    top, base = depths.min(), depths.max()
    minima = top + (base - top) * a.rng.beta(1, depths.size, 100_000)
    resampled = a.rng.choice(depths, (10_000, depths.size)).min(axis=1)
    low, high = a.expect(
        a.answer,
        quantile_of(2 * top - minima, TAILS, 5000),
        Mistake(
            "percentile-for-basic",
            quantile_of(minima, TAILS, 5000),
            "That is the percentile interval. All of it is deeper than your shallowest reading, "
            "so it cannot hold the top.",
        ),
        Mistake(
            "limits-reversed",
            quantile_of(2 * top - minima, TAILS[::-1], 5000),
            "`top_low` is the smaller number. It comes from the upper quantile.",
        ),
        Mistake(
            "not-parametric",
            quantile_of(2 * top - resampled, TAILS, 5000),
            "You resampled the depths themselves. Draw new ones from the fitted uniform.",
        ),
        Mistake(
            "wrong-level",
            quantile_of(2 * top - minima, [0.05, 0.95], 5000),
            "That is a 90% interval. Leave 2.5% in each tail.",
        ),
        what="Your interval",
        otherwise="Draw samples of 25 from a uniform between your own smallest and largest depth "
        "(so no `floc=0`), and do not round the limits.",
    )
    truth = a.given.zone["depth_ft"].min()
    a.note(
        f"The log puts the top at {truth:,.0f} feet, so your interval "
        + (
            "covers it."
            if low <= truth <= high
            else "misses it, as a right interval sometimes does."
        )
    )


SET.written(
    "5.6",
    "No warning, no problem?",
    prompt="""
    An insurer bootstraps the mean of 20,000 flood claims. The largest claim alone supplies 60% of
    the sum of squares. The analyst writes: "There is no atom and no warning, and with so many
    claims the 95% percentile interval must be reliable. To be safe I shall raise $B$ to a million."

    Reply in four or five sentences. Say what the 60% suggests, in which direction the interval is
    likely to miss, whether $n$ or $B$ will help, and what you would do.
    """,
    rubric=[
        (1, "One claim rules the spread, which suggests a tail with infinite or huge variance."),
        (1, "Resamples hold nothing above the largest claim, so the interval tends to be too low."),
        (1, "B only cuts Monte-Carlo error; with infinite variance a larger n is no cure either."),
        (1, "Proposes a repair (studentized m out of n, or a tail model) and a way to test it."),
    ],
    hints=[
        "What share would the largest of 20,000 Gaussian values supply?",
        "Which claims, possible next year, can never appear in a resample?",
    ],
    model="""
    With a well-behaved tail, one claim in 20,000 would supply a tiny share, so 60% suggests a power
    law whose variance may be infinite; that failure leaves no atom. Most samples lack the rare
    giant claims and no resample can exceed the largest seen, so the interval will miss too often,
    nearly always by lying below the true mean. A larger B only draws the wrong distribution more
    precisely, and if the variance is infinite, more claims just bring new giants. I would keep the
    large claim, and use a studentized m out of n interval with several values of m, or fit a model
    to the tail. I would then measure its coverage on simulated claims with a similar tail.
    """,
)
