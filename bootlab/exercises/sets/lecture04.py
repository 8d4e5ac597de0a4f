"""Exercises for lecture 04: intervals."""

from dataclasses import replace

import numpy as np
import scipy.stats
from scipy.special import ndtr, ndtri

from ..authoring import (
    Attempt,
    ExerciseSet,
    Mistake,
    Option,
    Target,
    exactly,
    quantile_of,
    quantile_rules,
    rounded,
    share,
    simulated,
)

SET = ExerciseSet(
    "4",
    "Intervals",
    lecture="04-intervals",
    intro="""
    About 40 minutes. You will build intervals, and count how they miss on each side. Any rule for
    quantiles is accepted. Exercise 4.3 goes with the lecture's optional section on BCa, and gives
    the formula that you need.
    """,
)

TAILS = np.array([0.025, 0.975])


@SET.exercise(
    "4.1",
    "At least how much?",
    kind="algorithm",
    points=1,
    prompt="""
    Often only one limit matters. Return the one-sided **basic** lower limit: the number that the
    parameter exceeds with confidence `level`, such as 0.95. One line is enough.
    """,
    answer="lower_limit",
    starter='''
    def lower_limit(estimate, replicates, level):
        """Return the one-sided basic lower confidence limit."""
        return ...
    ''',
    hints=[
        "The truth is far *below* the estimate when the estimate's error is large and positive.",
        "Subtract from the estimate the `level`-quantile of the errors, `replicates - estimate`.",
    ],
    solution='''
    def lower_limit(estimate, replicates, level):
        """Return the one-sided basic lower confidence limit."""
        return estimate - np.quantile(replicates - estimate, level)
    ''',
    reasoning=r"""
    With probability 0.95 the error $\hat\theta - \theta$ is at most $d_{0.95}$, and then
    $\theta \ge \hat\theta - d_{0.95}$. So the *upper* tail of the replicates sets the *lower*
    limit. All 5% goes in that one tail, which makes this the low end of a two-sided 90% interval.
    """,
)
def check_lower_limit(a: Attempt) -> None:
    lower_limit = a.function()
    for level in (0.95, 0.8):
        estimate = a.rng.uniform(20, 50)
        replicates = estimate + a.rng.exponential(4, size=999) - 3
        mirrored = 2 * estimate - replicates
        a.expect(
            lower_limit(estimate, replicates, level),
            quantile_rules(mirrored, 1 - level),
            Mistake(
                "percentile-for-basic",
                quantile_rules(replicates, 1 - level),
                "That is the percentile limit. The basic one subtracts an error from the estimate.",
            ),
            Mistake(
                "ends-swapped",
                quantile_rules(mirrored, level),
                "That is the upper limit. The lower one comes from the largest errors.",
            ),
            Mistake(
                "two-sided",
                quantile_rules(mirrored, (1 - level) / 2),
                "That is the low end of a two-sided interval. Put all of 1 - level in one tail.",
            ),
            Mistake(
                "not-an-error",
                quantile_rules(estimate - replicates, 1 - level),
                "You subtracted a replicate. Subtract its error, which is replicate - estimate.",
            ),
            Mistake(
                "level-ignored",
                quantile_rules(mirrored, 0.05),
                f"Use the `level` that you are given, which here is {level}.",
            ),
            otherwise="Take a quantile of `replicates - estimate` from the estimate.",
        )


@SET.exercise(
    "4.2",
    "A bootstrap-t in name only",
    kind="bug",
    points=2,
    prompt="""
    This should give the equal-tailed 95% **bootstrap-t** interval for a mean. For the failure times
    in `hours`, the lecture found roughly 50 to 290, but
    `bootstrap_t(hours, 9999, np.random.default_rng(0))` gives about 47 to 190. There are two
    faults, and mending just one makes it look worse. Mend both, in plain numpy.
    """,
    given='hours = bl.datasets.load("aircondit")["hours"].to_numpy()',
    answer="bootstrap_t",
    starter='''
    def bootstrap_t(y, n_resamples, rng):
        """Return the low and high limits of the 95% bootstrap-t interval for the mean."""
        n = len(y)
        se = y.std(ddof=1) / np.sqrt(n)
        resamples = rng.choice(y, size=(n_resamples, n))
        t = (resamples.mean(axis=1) - y.mean()) / se
        t_low, t_high = np.quantile(t, [0.025, 0.975])
        return y.mean() + t_low * se, y.mean() + t_high * se
    ''',
    hints=[
        "The code divides by `se` and then multiplies by it. Which simpler interval is left?",
        "In the real $T$, the standard error changes from sample to sample. Does it in `t`?",
        r"Solve $t_{low} \le (\bar Y - \theta)/\mathrm{se} \le t_{high}$ for $\theta$.",
    ],
    solution='''
    def bootstrap_t(y, n_resamples, rng):
        """Return the low and high limits of the 95% bootstrap-t interval for the mean."""
        n = len(y)
        se = y.std(ddof=1) / np.sqrt(n)
        resamples = rng.choice(y, size=(n_resamples, n))
        se_star = resamples.std(axis=1, ddof=1) / np.sqrt(n)
        t = (resamples.mean(axis=1) - y.mean()) / se_star
        t_low, t_high = np.quantile(t, [0.025, 0.975])
        return y.mean() - t_high * se, y.mean() - t_low * se
    ''',
    reasoning="""
    With one fixed `se`, the studentizing cancels, and the code was the percentile interval in
    disguise. Each resample needs its own standard error, so that some are wrong and confident, as
    real samples are. That gives $T^*$ a long left tail. Solving for the parameter then swaps the
    ends, and the left tail stretches the *upper* limit.
    """,
)
def check_bootstrap_t(a: Attempt) -> None:
    bootstrap_t = a.function()
    n, count = int(a.rng.integers(14, 18)), 5000
    skewed = scipy.stats.lognorm.ppf((np.arange(n) + 0.5) / n, 1.2)
    y = a.rng.uniform(20, 60) * a.rng.permutation(skewed)
    bootstrap_t(y, 199, a.rng)  # The first call is watched, and so is slow.
    resamples = a.rng.choice(y, (40_000, n))
    errors = resamples.mean(axis=1) - y.mean()
    studentized = errors * y.std() / resamples.std(axis=1)  # t* times the data's SE
    right = quantile_of(y.mean() - studentized, TAILS, count)
    # Dividing by n in the resamples but by n - 1 in the data moves the limits out a little.
    mixed = right.map(lambda limit: y.mean() + (limit - y.mean()) * np.sqrt(n / (n - 1)))
    a.expect(
        bootstrap_t(y, count, a.rng),
        replace(
            right, low=np.minimum(right.low, mixed.low), high=np.maximum(right.high, mixed.high)
        ),
        Mistake(
            "ends-swapped",
            quantile_of(y.mean() + studentized, TAILS, count),
            "The t values are right, but the interval leans the wrong way. The upper quantile of t "
            "sets the low limit, and is subtracted.",
        ),
        Mistake(
            "not-studentized",
            quantile_of(y.mean() - errors, TAILS, count),
            "The ends are the right way round, but this is the basic interval. Divide each "
            "resample's error by its own standard error.",
        ),
        Mistake(
            "percentile-for-t",
            quantile_of(y.mean() + errors, TAILS, count),
            "That is still the percentile interval: `se` cancels out of it.",
        ),
        Mistake(
            "limits-reversed",
            quantile_of(y.mean() - studentized, TAILS[::-1], count),
            "Return the low limit first. It comes from the upper quantile of t.",
        ),
        Mistake(
            "sd-for-se",
            quantile_of(y.mean() - studentized / np.sqrt(n), TAILS, count),
            "A resample's standard error is its SD over the root of n.",
        ),
        otherwise="Divide each resample's error by its own standard error. Then subtract the "
        "quantiles of t, times the data's standard error, from the mean.",
    )


@SET.exercise(
    "4.3",
    "Where BCa looks",
    kind="derive",
    points=2,
    prompt=r"""
    The **BCa** interval is the percentile interval with each tail probability $p$ moved to

    $$p' = \Phi\left(z_0 + \frac{z_0 + z_p}{1 - a\,(z_0 + z_p)}\right),$$

    where $\Phi$ is the Gaussian cdf, $\Phi(z_p) = p$, and $\Phi(z_0)$ is the share of the
    replicates below the estimate. In one study that share is 58%, and the acceleration is
    $a = 0.08$. Find the two values of $p'$ for a **90%** interval, to four decimals. How many of
    $B = 999$ replicates would lie beyond the upper limit?
    """,
    answer="p_low, p_high",
    starter="""
    p_low = ...
    p_high = ...
    """,
    hints=[
        r"$\Phi$ is `scipy.stats.norm.cdf`, and its inverse is `scipy.stats.norm.ppf`.",
        "A 90% interval starts from $p = 0.05$ and $p = 0.95$. Note that $z_0$ enters twice.",
    ],
    solution="""
    z0 = scipy.stats.norm.ppf(0.58)
    u = z0 + scipy.stats.norm.ppf([0.05, 0.95])
    p_low, p_high = scipy.stats.norm.cdf(z0 + u / (1 - 0.08 * u))
    """,
    reasoning="""
    The limits move from 5% and 95% to 13.7% and 99.1%. Most replicates fall below the estimate, so
    the estimate probably falls below the truth; and a positive $a$ says that larger values of the
    parameter are harder to rule out. Both push the interval up. The upper limit now rests on the
    top 9 of 999 replicates, in place of 50, which is why BCa needs a large $B$.
    """,
)
def check_bca_levels(a: Attempt) -> None:
    def moved(below: float = 0.58, acceleration: float = 0.08, tail: float = 0.05) -> np.ndarray:
        return ndtr(_bca_z(ndtri(below), acceleration, np.array([tail, 1 - tail])))

    z0 = ndtri(0.58)
    a.expect(
        a.answer,
        rounded(moved(), 4),
        Mistake("wrong-level", moved(tail=0.025), "That is for 95%. Start from 0.05 and 0.95."),
        Mistake("tail-not-halved", moved(tail=0.1), "A 90% interval leaves 5% in each tail."),
        Mistake("share-for-z0", moved(ndtr(0.58)), "0.58 is a share. z0 is its Gaussian quantile."),
        Mistake(
            "wrong-sign", moved(0.42), "With over half of the replicates below, z0 is positive."
        ),
        Mistake("no-acceleration", moved(acceleration=0), "You left out the acceleration."),
        Mistake(
            "z0-once",
            ndtr(ndtri(moved()) - z0),
            "z0 is added twice: in the fraction, and in front of it.",
        ),
        Mistake(
            "z-for-p", ndtri(moved()), "Those are z values. Put them through the Gaussian cdf."
        ),
        Mistake("percent", rounded(100 * moved(), 1), "Give probabilities, between 0 and 1."),
        otherwise="Find z0 and the two z_p with `scipy.stats.norm.ppf`. Round only at the end, to "
        "four decimals.",
    )
    a.note("Only about 9 of 999 replicates would lie beyond the upper limit.")


def _bca_z(z0: float, acceleration: float, p: np.ndarray) -> np.ndarray:
    u = z0 + ndtri(p)
    return z0 + u / (1 - acceleration * u)


@SET.exercise(
    "4.4",
    "Eight values",
    kind="predict",
    points=2,
    prompt="""
    "With only eight values I cannot assume normality, so I used the bootstrap." Test that. Draw
    samples of $n = 8$ from `population`, an exponential with mean 1, and give each the **95%
    basic** interval for the mean, with $B = 999$ or more.

    In what share of the samples is the truth *below* the interval, and in what share *above* it?
    Each should be 0.025. **First predict** the two, in that order. A prediction is not marked.
    **Then measure** them, with $K = 10{,}000$ samples or more. You may use `bl.coverage`.
    """,
    given="population = scipy.stats.expon()",
    answer="predicted_misses, measured_misses",
    starter="""
    predicted_misses = ..., ...

    measured_misses = ..., ...
    """,
    hints=[
        "What do the mean and the spread of a sample look like if it has no large value?",
        """
        Give `bl.coverage` the population, `np.mean`, `truth=1`, `n=8`, `methods=["basic"]` and
        `n_datasets=10_000`. You want its columns `miss_low` and `miss_high`.
        """,
    ],
    solution="""
    predicted_misses = 0.02, 0.15

    rng = np.random.default_rng(0)
    limits = []
    for y in population.rvs((10_000, 8), random_state=rng):
        means = rng.choice(y, size=(999, 8)).mean(axis=1)
        limits.append(2 * y.mean() - np.quantile(means, [0.975, 0.025]))
    low, high = np.transpose(limits)
    measured_misses = np.mean(low > 1), np.mean(high < 1)
    """,
    reasoning="""
    The truth is below the interval about 1.5% of the time, and above it about 17%: nearly seven
    times the promise. Eight values often lack the long tail, and such a sample has a low mean and a
    small spread together. Resampling cannot supply what it lacks. The bootstrap drops the Gaussian
    assumption only to make another, that the sample resembles the population. Try `"studentized"`
    to see how much of the loss can be won back.
    """,
)
def check_misses(a: Attempt) -> None:
    predicted, measured = a.answer
    predicted = a.array(predicted, (2,), "Your prediction")
    measured = a.array(measured, (2,), "Your measurement")
    # Each batch of 500 samples shares one table of how often each resample takes each value.
    found = []
    for y in a.rng.exponential(size=(100, 500, 8)).astype(np.float32):
        means = y @ a.rng.multinomial(8, np.full(8, 1 / 8), size=999).T.astype(np.float32) / 8
        mirror = 2 * y.mean(axis=1, keepdims=True) - 1  # where the basic interval puts the truth
        found.append([np.mean(means < mirror, axis=1), np.mean(means > 1, axis=1)])
    basic, percentile = (
        np.array([np.mean(ranks > 0.975), np.mean(ranks < 0.025)])
        for ranks in np.swapaxes(found, 0, 1)
    )
    right = share(basic, 10_000, reference=40_000)
    a.expect(
        measured,
        right,
        Mistake(
            "sides-swapped",
            share(basic[::-1], 10_000, reference=40_000),
            "The sides are swapped. First comes the share with the truth below the low limit.",
        ),
        Mistake(
            "percentile-for-basic",
            share(percentile, 10_000, reference=40_000),
            "That looks like the percentile interval. The basic one is its mirror image.",
        ),
        Mistake("nominal-level", exactly([0.025, 0.025]), "That is the promise. Now measure it."),
        Mistake(
            "estimate-for-truth",
            exactly([0, 0], [0.002, 0.002]),
            "You never miss. Compare each interval with the true mean, 1, not the sample's.",
        ),
        Mistake("percent", right.map(lambda p: 100 * p), "Give shares, between 0 and 1."),
        what="Your measurement",
        otherwise="Draw a new sample of 8 for each interval, and use the 95% basic interval.",
    )
    a.note(
        f"You predicted {predicted[0]:.3f} and {predicted[1]:.3f}, and measured {measured[0]:.3f} "
        f"and {measured[1]:.3f}. This 95% interval covers {1 - measured.sum():.0%} of the time."
    )


SET.choice(
    "4.5",
    "Which recipe for a safety limit?",
    points=1,
    prompt="""
    A regulator will declare a site safe if the **upper** limit of a two-sided 95% interval for the
    mean lead level is below the legal maximum. She accepts a 2.5% risk that the true mean is above
    that limit. You try three recipes on $K = 10{,}000$ simulated data sets like hers.

    | Recipe | Coverage | Truth below the interval | Truth above it | Median width |
    |:--|--:|--:|--:|--:|
    | P | 95.0% | 0.2% | 4.8% | 31 |
    | Q | 93.4% | 4.1% | 2.5% | 36 |
    | R | 90.1% | 1.5% | 8.4% | 24 |

    Which should she use?
    """,
    options=[
        Option(
            "P, because its coverage is exactly 95%.",
            "Its total is right only because two errors cancel. Which kind of miss harms her?",
        ),
        Option(
            "R, because the narrowest interval is the most precise.",
            "Any recipe can be made narrow. R pays for it by missing, mostly on the unsafe side.",
        ),
        Option(
            "Q, although its coverage is below 95%.",
            "She uses only the upper limit, and only Q's keeps its promise.",
            right=True,
        ),
        Option(
            "P or Q: with this K, the difference between them could be simulation noise.",
            "A share near 2.5% from 10,000 data sets has a standard error of 0.16 points.",
        ),
    ],
    hints=["A polluted site passes when the truth lies on which side of the interval?"],
    reasoning="""
    Her mistake is to pass a site whose true mean is above the upper limit. P does that at nearly
    twice the rate that she accepts, and hides it behind an over-cautious lower limit, which she
    never uses. Q's fault is all in that unused limit. Coverage adds two error rates together, so
    look at each.
    """,
)


@SET.exercise(
    "4.6",
    "How much do children differ?",
    kind="data",
    points=2,
    prompt="""
    `scores` holds the results of 20 children in a test of spatial perception, picked for you by
    your id. The statistic is their variance, `np.var`. Find two **90%** intervals for the
    population's variance, each with $B = 20{,}000$ or more: the **percentile** interval, and the
    **BCa** interval without `expand`. You may use `bl.bootstrap`. Why do they differ so much?
    """,
    given="""
    children = bl.datasets.load("spatial")
    scores = exercises.rng_for(student, "4.6").choice(children["a"], size=20, replace=False)
    """,
    answer="percentile_limits, bca_limits",
    starter="""
    percentile_limits = ..., ...
    bca_limits = ..., ...
    """,
    hints=[
        "One set of resamples serves for both. You must set $B$ and the level yourself.",
        """
        After `r = bl.bootstrap(scores, np.var, n_resamples=20_000)`, try
        `r.interval("bca", level=0.9)`.
        """,
    ],
    solution="""
    r = bl.bootstrap(scores, np.var, n_resamples=20_000, rng=0)
    percentile_limits = r.interval("percentile", level=0.9)
    bca_limits = r.interval("bca", level=0.9)
    """,
    reasoning="""
    A sample's variance tends to fall short of the population's, and a resample's falls short again.
    The percentile interval follows the replicates down, so it doubles the bias where it should
    remove it. Also, the larger a variance is, the less precisely it is estimated, which calls for
    more room above than below. BCa allows for the first with $z_0$ and for the second with $a$, and
    both move the limits up.
    """,
)
def check_scores(a: Attempt) -> None:
    percentile = a.array(a.answer[0], (2,), "`percentile_limits`")
    bca = a.array(a.answer[1], (2,), "`bca_limits`")
    y, count, tails = a.given.scores, 20_000, np.array([0.05, 0.95])
    n, estimate = len(y), y.var()
    replicates = np.sort(a.rng.choice(y, (100_000, n)).var(axis=1))
    unbiased = n / (n - 1)
    if quantile_of(unbiased * replicates, tails, count).accepts(percentile):
        replicates, estimate = unbiased * replicates, unbiased * estimate
    z0 = ndtri(np.mean(replicates < estimate))
    left_out = np.array([np.delete(y, i).var() for i in range(n)])
    acceleration = -scipy.stats.skew(left_out) / (6 * np.sqrt(n))

    def adjusted(acceleration: float, p: np.ndarray = tails) -> Target:
        """Allow for the Monte-Carlo error of z0, as well as that of the quantiles."""
        z = _bca_z(z0, acceleration, p)
        of_quantile = np.sqrt(ndtr(z) * ndtr(-z)) / scipy.stats.norm.pdf(z)
        of_z0 = np.sqrt(np.pi / 2) * (_bca_z(z0 + 0.01, acceleration, p) - z) / 0.01
        scale = np.sqrt(1 / count + 1 / replicates.size)
        scores = simulated(z, scale * of_quantile, scale * of_z0)
        return scores.map(lambda z: np.quantile(replicates, ndtr(z)))

    plain, right = quantile_of(replicates, tails, count), adjusted(acceleration)
    level = "That is a 95% interval. Leave 5% in each tail."
    a.expect(
        percentile,
        plain,
        Mistake("methods-swapped", right, "That is the BCa interval, not the percentile one."),
        Mistake(
            "basic-for-percentile",
            quantile_of(2 * estimate - replicates, tails, count),
            "That is the basic interval, the percentile one's mirror image.",
        ),
        Mistake("wrong-level", quantile_of(replicates, TAILS, count), level),
        Mistake("sd-for-variance", plain.map(np.sqrt), "That is for the SD. Use the variance."),
        what="`percentile_limits`",
        otherwise="Take the 5% and 95% quantiles of the variances of 20,000 or more resamples.",
    )
    a.expect(
        bca,
        right,
        Mistake("percentile-for-bca", plain, "That is the percentile interval, not yet adjusted."),
        Mistake("wrong-level", adjusted(acceleration, TAILS), level),
        Mistake(
            "acceleration-sign",
            adjusted(-acceleration),
            "Check the sign of the acceleration. J is the mean of the leave-one-out values minus "
            "each one.",
        ),
        Mistake("no-acceleration", adjusted(0), "That is BC. BCa needs the acceleration too."),
        what="`bca_limits`",
        otherwise='Ask for `"bca"` by name, with the same statistic and 20,000 or more resamples.',
    )
    low, high = bca - percentile
    a.note(
        f"BCa moved your limits by {low:+.0f} and {high:+.0f}. A variance's replicates run low, "
        "and the percentile interval follows them."
    )
