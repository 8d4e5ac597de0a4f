"""Exercises for lecture 03: measures of precision."""

from collections.abc import Callable

import numpy as np

from ..authoring import (
    Attempt,
    ExerciseSet,
    Mistake,
    exactly,
    mean_of,
    rounded,
    sd_of,
    simulated,
)

SET = ExerciseSet(
    "3",
    "Measures of precision",
    lecture="03-precision",
    intro="""
    About 40 minutes. You will measure bias and scatter in several ways, and see what more resamples
    buy. Exercises 3.4 and 3.5 go with the lecture's optional section on other stand-ins, and say
    what you need from it.
    """,
)

WRONG_SIGN = "The sign is wrong. A bias is the mean of the replicates minus their world's truth."


@SET.exercise(
    "3.1",
    "Take the bias out",
    kind="algorithm",
    points=1,
    prompt="""
    Given an `estimate` and an array of its bootstrap `replicates`, return the bias-corrected
    estimate. One line is enough.
    """,
    answer="corrected",
    starter='''
    def corrected(estimate, replicates):
        """Return the estimate with its bootstrap bias removed."""
        return ...
    ''',
    hints=[
        "If the replicates run high of the estimate, which way does the estimate run of the truth?",
        "Find the bias, `replicates.mean() - estimate`, and subtract it.",
    ],
    solution='''
    def corrected(estimate, replicates):
        """Return the estimate with its bootstrap bias removed."""
        return estimate - (replicates.mean() - estimate)
    ''',
    reasoning="""
    The replicates are to the estimate as the estimate is to the truth. So their mean carries the
    bias *twice*, and the correction steps away from it. The correction is noisy too, so it is
    seldom worth making when the bias is under a quarter of a standard error.
    """,
)
def check_corrected(a: Attempt) -> None:
    corrected = a.function()
    for side in (1, -1):
        estimate = a.rng.uniform(20, 50)
        replicates = estimate + side * a.rng.exponential(3, size=99)
        bias = replicates.mean() - estimate
        a.expect(
            corrected(estimate, replicates),
            exactly(estimate - bias),
            Mistake(
                "absolute-bias",
                estimate - abs(bias),
                "This bias is negative, so the correction should raise the estimate.",
            ),
            Mistake(
                "bias-added",
                estimate + bias,
                "That is the mean of the replicates, which has twice the bias. Step the other way.",
            ),
            Mistake("bias-alone", bias, "That is the bias. Now take it from the estimate."),
            Mistake("uncorrected", estimate, "That is the estimate as it was, with its bias."),
            otherwise="The bias is the mean of the replicates minus the estimate.",
        )


@SET.exercise(
    "3.2",
    "A jackknife that fails its own test",
    kind="bug",
    points=2,
    prompt=r"""
    For a mean, the jackknife must reproduce $s/\sqrt n$ exactly. For the digits 5, 2, 2, 9, 7 that
    is 1.378, but `jackknife_se(digits, np.mean)` disagrees. It has two faults. Mend them, without
    `bl.jackknife`.
    """,
    given="digits = np.array([5.0, 2.0, 2.0, 9.0, 7.0])",
    answer="jackknife_se",
    starter='''
    def jackknife_se(y, statistic):
        """Return the jackknife standard error of statistic(y), for an array y."""
        without = np.array([statistic(y[y != value]) for value in y])
        return np.sqrt(np.sum((without - without.mean()) ** 2) / (len(y) - 1))
    ''',
    hints=[
        """
        Two leave-one-out samples share all but one value, so their estimates are much closer than
        those of fresh samples. Is their plain SD large enough?
        """,
        "Print the length of each sample that `statistic` is given.",
    ],
    solution='''
    def jackknife_se(y, statistic):
        """Return the jackknife standard error of statistic(y), for an array y."""
        n = len(y)
        without = np.array([statistic(np.delete(y, i)) for i in range(n)])
        return np.sqrt((n - 1) / n * np.sum((without - without.mean()) ** 2))
    ''',
    reasoning=r"""
    Bootstrap replicates vary as much as real estimates do, so their plain SD will serve. Jackknife
    values vary about $\sqrt n$ times less, and the sum of squares must be multiplied by
    $(n - 1)/n$ in place of $1/(n - 1)$. The other fault shows only when there are ties: deleting by
    value drops both 2s at once. Delete by position. A case with a known answer is the quickest
    test of any resampling code.
    """,
)
def check_jackknife_se(a: Attempt) -> None:
    jackknife_se = a.function()
    cases: list[tuple[Callable[..., float], int]] = [(np.mean, 0), (np.std, 0), (np.mean, 3)]
    for statistic, ties in cases:
        values = a.rng.choice(np.arange(10, 99), 8, replace=False).astype(float)
        y = a.rng.permutation(np.append(values, values[:ties]))
        n = len(y)
        without = np.array([statistic(np.delete(y, i)) for i in range(n)])
        se = np.sqrt(n - 1) * without.std()
        about_estimate = np.sqrt((n - 1) * np.mean((without - statistic(y)) ** 2))
        a.expect(
            jackknife_se(y, statistic),
            exactly(se, about_estimate),
            Mistake(
                "not-inflated",
                exactly(without.std(), without.std(ddof=1)),
                "That is the plain SD of the leave-one-out values, which is far too small. Check "
                "the factor in front of the sum of squares.",
            ),
            Mistake(
                "wrong-factor",
                exactly(se * np.sqrt(n / (n - 1)), se * n / (n - 1)),
                "Nearly. The sum of squares is multiplied by (n - 1) / n.",
            ),
            Mistake("variance-for-se", exactly(se**2), "That is the variance. Take its root."),
            Mistake(
                "ties-deleted",
                exactly(np.sqrt(n - 1) * np.std([statistic(y[y != value]) for value in y])),
                "The factor is right. But these data have ties, and you leave out all the equal "
                "values at once.",
            ),
            Mistake(
                "statistic-ignored",
                exactly(y.std(ddof=1) / np.sqrt(n)),
                "That is the standard error of the mean. Use the `statistic` that you are given.",
            ),
            otherwise="Leave out one position at a time, and multiply the sum of squares by "
            "(n - 1) / n.",
        )


@SET.exercise(
    "3.3",
    "Sixteen times the work",
    kind="predict",
    points=2,
    prompt="""
    Bootstrap the mean of the twelve failure times in `hours` with only $B = 50$, and the standard
    error depends on the seed. Over many such runs it averages 37.4 hours, with an SD of 4.0.

    What will that average and that SD be with $B = 800$? **First predict** the two, in that order.
    A prediction is not marked. **Then measure** them, over 300 runs or more.
    """,
    given='hours = bl.datasets.load("aircondit")["hours"].to_numpy()',
    answer="predicted_runs, measured_runs",
    starter="""
    predicted_runs = ..., ...

    measured_runs = ..., ...
    """,
    hints=[
        "One of the two figures describes the data, and the other describes the simulation.",
        """
        One run is `rng.choice(hours, size=(800, 12)).mean(axis=1).std(ddof=1)`. Collect 300 of
        them, all from one generator.
        """,
    ],
    solution="""
    predicted_runs = 37.4, 4.0 / 4

    rng = np.random.default_rng(0)
    ses = [rng.choice(hours, size=(800, 12)).mean(axis=1).std(ddof=1) for _ in range(300)]
    measured_runs = np.mean(ses), np.std(ses, ddof=1)
    """,
    reasoning=r"""
    The wobble between runs falls like $1/\sqrt B$, from 4 hours to 1. The standard error itself
    stays where it was, near the ideal bootstrap's 37.7, which the twelve values fix. Another twelve
    failures would give a quite different figure: for exponential data, a standard error from
    $n = 12$ is itself uncertain by about a third. No $B$ touches that.
    """,
)
def check_runs(a: Attempt) -> None:
    predicted, measured = a.answer
    predicted = a.array(predicted, (2,), "Your prediction")
    average, wobble = a.array(measured, (2,), "Your measurement")
    hours, count, runs = a.given.hours, 800, 300
    ideal = hours.std() / np.sqrt(hours.size)
    kurtosis = 3 + (np.mean((hours - hours.mean()) ** 4) / hours.var() ** 2 - 3) / hours.size
    spread = ideal * np.sqrt((kurtosis - 1) / (4 * count))
    if abs(wobble) < 1e-9:
        a.fail("same-seed", "All your runs agree. Do not restart the generator for each.")
    a.expect(
        average,
        simulated(ideal * (1 - 0.5 / count), spread / np.sqrt(runs), ideal / count / 2),
        Mistake("order-reversed", exactly(spread, rel=0.25), "Put the average first."),
        Mistake(
            "divided-by-root-b",
            exactly(ideal / np.sqrt(count), ideal / 4, rel=0.03),
            "A standard error is the SD of the replicates, divided by nothing. Does it really "
            "shrink with B?",
        ),
        Mistake(
            "mean-for-se",
            exactly(hours.mean(), rel=0.01),
            "That is the mean of the replicates. Each run should give their SD.",
        ),
        what="Your average",
        otherwise="Each run is the SD of the means of 800 resamples. Average 300 different runs.",
    )
    right = simulated(spread, spread / np.sqrt(2 * runs), spread / runs)
    a.expect(
        wobble,
        right,
        Mistake("wrong-b", right.map(lambda sd: 4 * sd), "That is for B = 50. Use B = 800."),
        Mistake(
            "divided-by-root-runs",
            right.map(lambda sd: sd / np.sqrt(runs)),
            "That is the error of your average. Give the SD of the runs themselves.",
        ),
        what="Your SD",
        otherwise="Take the SD of 300 or more standard errors, each from exactly 800 resamples.",
    )
    a.note(
        f"You predicted {predicted[0]:.1f} and {predicted[1]:.1f}, and measured {average:.1f} and "
        f"{wobble:.1f}. More resamples steady the standard error, and do not shrink it."
    )


@SET.exercise(
    "3.4",
    "The price of smoothing",
    kind="derive",
    points=1,
    prompt="""
    The smoothed bootstrap draws each value from the data, with replacement, and adds independent
    Gaussian noise with standard deviation $h$. Sixteen readings have a standard deviation of 3.0
    (with divisor $n$), so the plain bootstrap gives their mean a standard error of 0.75. What does
    the smoothed bootstrap give, with $h = 1.6$ and endless resamples? Use three decimals.
    """,
    answer="smoothed_se",
    starter="smoothed_se = ...",
    hints=[
        "One smoothed draw is the sum of two independent parts. What is its variance?",
        "The mean of 16 independent draws has a sixteenth of that variance.",
    ],
    solution="smoothed_se = np.sqrt((3.0**2 + 1.6**2) / 16)",
    reasoning=r"""
    The stand-in has variance $3.0^2 + 1.6^2 = 3.4^2$, so the answer is $3.4/4 = 0.85$. That is 13%
    more than before, at a bandwidth typical for so small a sample, and the increase is pure
    artefact. Smoothing can steady a median, which depends on the population's density at one point.
    A mean depends on no such detail, and gains nothing.
    """,
)
def check_smoothed_se(a: Attempt) -> None:
    a.expect(
        a.answer,
        rounded(0.85, 3),
        Mistake("sds-added", 4.6 / 4, "Variances of independent parts add. SDs do not."),
        Mistake("noise-ignored", 0.75, "The noise has mean zero, but it still adds variance."),
        Mistake(
            "noise-on-the-mean",
            np.hypot(0.75, 1.6),
            "Each of the 16 values gets noise of its own, so the noise is averaged too.",
        ),
        Mistake("sd-of-data", 3.4, "That is the SD of one draw. A resample's mean has 16."),
        Mistake("variance-for-se", 0.85**2, "That is the variance. Take its root."),
        otherwise="Find the variance of one smoothed draw first.",
    )


@SET.exercise(
    "3.5",
    "Bias in a fitted world",
    kind="algorithm",
    points=2,
    prompt=r"""
    Return the bias of the sample **median** of the array `y`, by a parametric bootstrap with $B$ =
    `n_resamples`. That is, draw the resamples from an exponential distribution with the same mean
    as `y`, in place of `y` itself. An exponential with mean $\mu$ has median $\mu \ln 2$. Write it
    in plain numpy.
    """,
    answer="median_bias",
    starter='''
    def median_bias(y, n_resamples, rng):
        """Return the parametric-bootstrap bias of np.median(y), for exponential data."""
        return ...
    ''',
    hints=[
        "`rng.exponential(mean, size=(n_resamples, len(y)))` has one resample in each row.",
        "A bias is measured from the truth. What is the true median of the world you draw from?",
    ],
    solution='''
    def median_bias(y, n_resamples, rng):
        """Return the parametric-bootstrap bias of np.median(y), for exponential data."""
        resamples = rng.exponential(y.mean(), size=(n_resamples, len(y)))
        return np.median(resamples, axis=1).mean() - y.mean() * np.log(2)
    ''',
    reasoning=r"""
    "Subtract the estimate" is a shorthand that suits the plain bootstrap, whose world has the
    sample's median. The fitted exponential has median $\bar Y \ln 2$, so that is the truth here.
    Subtracting the sample's median would mix the bias with the chance gap between two estimates,
    and the gap is usually the larger. The real bias is positive: 9% of the mean at $n = 5$.
    """,
)
def check_median_bias(a: Attempt) -> None:
    median_bias, count = a.function(), 5000
    median_bias(np.arange(1.0, 6.0), 10, a.rng)  # The first call is watched, and so is slow.
    # A median far above mean * ln 2 sets the mistakes well apart.
    for shape in ([0.1, 0.2, 1.4, 1.6, 1.7], [0.1, 1.4, 1.5]):
        y = a.rng.integers(50, 500) * a.rng.permutation(shape)
        n, mean, truth = len(y), y.mean(), y.mean() * np.log(2)
        # The gaps between sorted exponentials are exponential, with means mean / n, ..., mean / 1.
        gaps = mean / np.arange(n, n // 2, -1)
        medians = simulated(gaps.sum(), np.sqrt(np.sum(gaps**2) / count))
        bias = medians.value - truth
        plain = np.median(a.rng.choice(y, (20_000, n)), axis=1)
        a.expect(
            median_bias(y, count, a.rng),
            simulated(bias, medians.error),
            Mistake(
                "rate-for-scale",
                exactly(-truth, rel=0.01),
                "Your resamples are tiny. `rng.exponential` takes the mean, not the rate.",
            ),
            Mistake(
                "centred-on-estimate",
                medians.value - np.median(y),
                "You subtracted the sample's median. That is not the median of the exponential "
                "that you draw from.",
            ),
            Mistake(
                "centred-on-mean",
                medians.value - mean,
                "You subtracted the exponential's mean. A median estimates its median.",
            ),
            Mistake("wrong-sign", -bias, WRONG_SIGN),
            Mistake(
                "not-parametric",
                mean_of(plain - np.median(y), count),
                "You resampled `y` itself. Draw new values from the fitted exponential.",
            ),
            Mistake(
                "no-bias",
                0,
                f"You found no bias. Does each resample have n = {n} values, and do you average "
                "their medians?",
            ),
            otherwise="Average the medians of samples of size n from the fitted exponential, and "
            "subtract that distribution's own median.",
        )


@SET.exercise(
    "3.6",
    "How unequal are the incomes?",
    kind="data",
    points=2,
    prompt="""
    `incomes` holds the incomes of 20 of Engel's households, picked for you by your id. One measure
    of inequality is the share of all their income that goes to the richest four.

    Bootstrap that share, as a number between 0 and 1, with $B = 10{,}000$ or more. Give its
    coefficient of variation, its bias ratio (bias over standard error) and its root mean square
    error. You may use `bl.bootstrap`. Does the bias pass the 0.25 rule?
    """,
    given="""
    engel = bl.datasets.load("engel")
    incomes = exercises.rng_for(student, "3.6").choice(engel["income"], size=20, replace=False)
    """,
    answer="cv, bias_ratio, rmse",
    starter="""
    cv = ...
    bias_ratio = ...
    rmse = ...
    """,
    hints=[
        "The statistic is `np.sort(y)[-4:].sum() / y.sum()`. Each resample has its own top four.",
        "A result of `bl.bootstrap` has `.cv`, `.bias_ratio` and `.rmse`. Its default $B$ will do.",
    ],
    solution="""
    def top_share(y):
        return np.sort(y)[-4:].sum() / y.sum()


    rng = np.random.default_rng(0)
    replicates = np.array([top_share(rng.choice(incomes, size=20)) for _ in range(10_000)])
    se, bias = replicates.std(ddof=1), replicates.mean() - top_share(incomes)
    cv, bias_ratio, rmse = se / replicates.mean(), bias / se, np.hypot(se, bias)
    """,
    reasoning="""
    The bias is negative, and for most samples it breaks the 0.25 rule. A small sample tends to look
    more equal than the population that it came from, and a resample more equal than its sample. So
    inequality figures from small surveys run low, and the RMSE is a fairer summary than the
    standard error. Even so, it is only 3% larger at a bias ratio of 0.25, and 12% larger at 0.5.
    """,
)
def check_inequality(a: Attempt) -> None:
    names = "`cv`", "`bias_ratio`", "`rmse`"
    cv, ratio, rmse = map(a.number, a.answer, names)
    y, count = a.given.incomes, 9999
    estimate = np.sort(y)[-4:].sum() / y.sum()
    resamples = np.sort(a.rng.choice(y, (60_000, len(y))))
    shares = resamples[:, -4:].sum(axis=1) / resamples.sum(axis=1)
    errors, se = shares - estimate, sd_of(shares, count)
    mean, bias = shares.mean(), errors.mean()
    # A ratio's Monte-Carlo error is that of the mean of its linear approximation.
    z = (shares - mean) / se.value
    of_cv = se.value / mean * (1 + (z**2 - 1) / 2 - (shares - mean) / mean)
    of_ratio = errors / se.value - bias / se.value * (z**2 - 1) / 2
    right = mean_of(of_cv, count)
    # Dividing by the estimate, not by the replicates' mean, is as common a definition.
    by_estimate = se.map(lambda se: se / estimate)
    a.expect(
        cv,
        min(right, by_estimate, key=lambda target: abs(float(target.value) - cv)),
        Mistake("percent", right.map(lambda cv: 100 * cv), "Give the CV as a ratio, not in %."),
        Mistake("se-for-cv", se, "That is the standard error. Divide it by the replicates' mean."),
        Mistake(
            "cv-of-data",
            exactly(y.std() / y.mean(), y.std(ddof=1) / y.mean()),
            "That is the CV of the incomes. Give that of the replicates.",
        ),
        what="`cv`",
        otherwise="Find the richest four afresh in each resample, and divide by its own total.",
    )
    right = mean_of(of_ratio, count)
    a.expect(
        ratio,
        right,
        Mistake("wrong-sign", -right.value, WRONG_SIGN),
        Mistake("bias-alone", mean_of(errors, count), "That is the bias. Divide it by the SE."),
        what="`bias_ratio`",
        otherwise="The bias is the mean of the replicates minus the share in `incomes` itself.",
    )
    squares = mean_of(errors**2, count)
    a.expect(
        rmse,
        squares.map(np.sqrt),
        Mistake("mse-for-rmse", squares, "That is the mean square error. Take its root."),
        Mistake("bias-left-out", se, "That is the standard error. The RMSE counts the bias too."),
        Mistake("errors-added", se.value + abs(bias), "Add the squares, then take the root."),
        what="`rmse`",
        otherwise="The RMSE is the root of se**2 + bias**2.",
    )
    a.note(
        f"Your bias ratio of {ratio:.2f} "
        + ("passes the 0.25 rule." if abs(ratio) < 0.25 else "breaks the 0.25 rule: report it.")
    )
