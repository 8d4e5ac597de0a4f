"""Exercises for lecture 11: spectra."""

import numpy as np

import bootlab as bl

from ..authoring import (
    Attempt,
    ExerciseSet,
    Mistake,
    Target,
    about,
    exactly,
    expect_resamples,
    quantile_rules,
    rounded,
    sd_of,
)

SET = ExerciseSet(
    "11",
    "Spectra",
    lecture="11-spectra",
    intro=r"""
    About 40 minutes. You will resample a periodogram, build a band for a whole curve, and see how
    easily noise makes a peak. Throughout, $I_j$ is the periodogram of $n$ values at the frequency
    $\nu_j = j/n$, for $0 < j < n/2$, and $f$ is the true spectrum.
    """,
)


@SET.exercise(
    "11.1",
    "From a peak to a period",
    kind="algorithm",
    points=1,
    prompt=r"""
    The array `raw` holds the periodogram $I_1, I_2, \dots$ of `n` readings taken `spacing` hours
    apart. Return the period of its highest value, in hours. One line is enough.
    """,
    answer="peak_period",
    starter='''
    def peak_period(raw, n, spacing):
        """Return the period, in hours, at which the periodogram is highest."""
        return ...
    ''',
    hints=[
        "The wave behind $I_j$ makes $j$ whole cycles during the record. How long is the record?",
        "`np.argmax` counts from 0, but `raw[0]` is $I_1$.",
    ],
    solution='''
    def peak_period(raw, n, spacing):
        """Return the period, in hours, at which the periodogram is highest."""
        return n * spacing / (np.argmax(raw) + 1)
    ''',
    reasoning="""
    The record lasts `n * spacing` hours, and wave $j$ fits into it $j$ times. The frequencies are
    evenly spaced, but the periods are not. In 300 years of data, $j = 27$ and $j = 28$ are 11.1 and
    10.7 years, while $j = 2$ and $j = 3$ are 150 and 100. A long period is always poorly located.
    """,
)
def check_peak_period(a: Attempt) -> None:
    peak_period = a.function()
    for n, spacing in ((48, 0.25), (61, 6.0)):
        raw, j = a.rng.exponential(size=(n - 1) // 2), int(a.rng.integers(3, 10))
        raw[j - 1] += raw.max()
        period = n * spacing / j
        a.expect(
            peak_period(raw, n, spacing),
            exactly(period),
            Mistake("off-by-one", n * spacing / (j - 1), "`raw[0]` belongs to j = 1, not j = 0."),
            Mistake("frequency-for-period", 1 / period, "That is the frequency. Invert it."),
            Mistake("in-steps", n / j, "That is in steps. Each step lasts `spacing` hours."),
            otherwise="Find the j of the highest value. That wave fits j times into the record.",
        )


@SET.exercise(
    "11.2",
    "How high is high?",
    kind="derive",
    points=1,
    prompt="""
    Gaussian white noise with $n = 1001$ has 500 periodogram values. The ratios $I_j/f$ are
    independent and exponential with mean 1. You will announce a cycle if *any* ratio exceeds $c$.

    Which $c$ gives a 5% chance of announcing a cycle in pure noise? Give one decimal.
    """,
    answer="threshold",
    starter="threshold = ...",
    hints=[
        "One ratio stays below $c$ with probability $1 - e^{-c}$. What about all 500?",
        "Solve $(1 - e^{-c})^{500} = 0.95$.",
    ],
    solution="threshold = -np.log(1 - 0.95 ** (1 / 500))",
    reasoning=r"""
    The threshold is 9.2. For one frequency, named in advance, $-\ln 0.05 = 3.0$ would do, but noise
    passes that at about 25 of the 500. Looking everywhere adds about $\ln 500 = 6.2$. So a longer
    record needs a *higher* threshold. After smoothing, neighbours are no longer independent and
    this formula fails, which is why a simultaneous band gets its maximum from the bootstrap.
    """,
)
def check_threshold(a: Attempt) -> None:
    a.expect(
        a.answer,
        rounded(-np.log(1 - 0.95 ** (1 / 500)), 1),
        Mistake("pointwise", -np.log(0.05), "That is for one frequency. You are looking at 500."),
        Mistake(
            "mean-of-maximum",
            np.sum(1 / np.arange(1, 501)),
            "That is the mean of the highest ratio. You need its 95% point.",
        ),
        Mistake(
            "n-for-count",
            -np.log(1 - 0.95 ** (1 / 1001)),
            "There are 1001 readings, but only 500 periodogram values.",
        ),
        Mistake(
            "wrong-tail",
            -np.log(1 - 0.05 ** (1 / 500)),
            "Noise would pass that 95% of the time. All 500 should stay below c with chance 0.95.",
        ),
        otherwise="Set the chance that all 500 ratios stay below c equal to 0.95.",
    )


@SET.exercise(
    "11.3",
    "Negative power",
    kind="bug",
    points=2,
    prompt="""
    `raw` is a periodogram and `estimate` is its smoothed version. This function should return one
    resampled periodogram, by the residual bootstrap in the frequency domain.

    Its author copied the recipe for a regression, and some of the values come out negative, which
    no periodogram can be. Mend it, so that the resamples are positive and average to `estimate`.
    """,
    answer="resample_periodogram",
    starter='''
    def resample_periodogram(raw, estimate, rng):
        """Return one resampled periodogram."""
        residuals = raw - estimate
        residuals = residuals - residuals.mean()
        return estimate + rng.choice(residuals, size=len(raw))
    ''',
    hints=[
        "Is the noise at a peak as large as the noise in a trough? What is alike at all $j$?",
        r"$I_j = f(\nu_j)\,E_j$, and the $E_j$ have mean 1. All three lines must change.",
    ],
    solution='''
    def resample_periodogram(raw, estimate, rng):
        """Return one resampled periodogram."""
        residuals = raw / estimate
        residuals = residuals / residuals.mean()
        return estimate * rng.choice(residuals, size=len(raw))
    ''',
    reasoning="""
    You may swap residuals between places only if they have the same distribution everywhere. The
    differences do not: their spread equals the spectrum, so one from a peak swamps a trough. The
    ratios do. Dividing them by their mean is the counterpart of centring a regression's residuals.
    Without it, every resample would be too high or too low by the same factor.
    """,
)
def check_resample_periodogram(a: Attempt) -> None:
    resample = a.function()
    for size in (20, 31):
        estimate = a.rng.uniform(1, 3) * 10 ** np.sin(np.linspace(0, 4, size))
        ratios = a.rng.permutation(np.geomspace(0.1, 4, size)) * a.rng.uniform(1.1, 1.2)
        raw, noise = estimate * ratios, ratios / ratios.mean()
        drawn = np.array([a.array(resample(raw, estimate, a.rng), (size,)) for _ in range(150)])
        differences = raw - estimate
        for name, found, pool, message in (
            (
                "additive-residuals",
                drawn - estimate,
                np.append(differences, differences - differences.mean()),
                "You still add differences. A periodogram's noise multiplies the spectrum.",
            ),
            (
                "not-rescaled",
                drawn / estimate,
                np.append(ratios, ratios - ratios.mean() + 1),
                "Divide the ratios by their mean. That makes the mean 1 and keeps them positive.",
            ),
            (
                "centred-on-zero",
                drawn / estimate,
                ratios - ratios.mean(),
                "Noise that multiplies should have mean 1, not 0. Divide the ratios by their mean.",
            ),
            (
                "noise-twice",
                drawn / raw,
                np.append(noise, ratios),
                "`raw` has its noise in it already. Multiply the drawn ratios by `estimate`.",
            ),
        ):
            if _matches(found, pool).any(axis=-1).all():
                a.fail(name, message)
        matches = _matches(drawn / estimate, noise)
        if not matches.any(axis=-1).all():
            a.fail(
                "not-from-ratios",
                "Each value should be `estimate` at that frequency, times one of the ratios "
                "`raw / estimate` after these are rescaled to mean 1.",
            )
        expect_resamples(a, list(noise[matches.argmax(axis=-1)]), noise)


def _matches(values: np.ndarray, pool: np.ndarray) -> np.ndarray:
    """Compare each value with each member of `pool`, to within rounding."""
    return np.isclose(values[..., None], pool, rtol=1e-6)


@SET.exercise(
    "11.4",
    "A band for the whole curve",
    kind="algorithm",
    points=2,
    prompt=r"""
    `errors` has a row for each of $B$ resamples and a column for each frequency. The lecture built
    a simultaneous band with separate limits above and below. A simpler, symmetric one allows for
    errors within $\text{mean}_j \pm c\,\text{sd}_j$, the mean and standard deviation being those of
    column $j$.

    Return the one number $c$ for which the share `level` of the rows, such as 0.95, lie inside
    those limits at *every* frequency.
    """,
    answer="band_multiplier",
    starter='''
    def band_multiplier(errors, level):
        """Return c, the half-width of a simultaneous band in standard deviations."""
        return ...
    ''',
    hints=[
        r"Standardize each column. A row is inside if its largest $|Z_j|$ is at most $c$.",
        "That leaves one number for each row. Which of their quantiles has `level` below it?",
    ],
    solution='''
    def band_multiplier(errors, level):
        """Return c, the half-width of a simultaneous band in standard deviations."""
        z = (errors - errors.mean(axis=0)) / errors.std(axis=0)
        worst = np.abs(z).max(axis=1)
        return np.quantile(worst, level, method="weibull")
    ''',
    reasoning="""
    A curve is inside the band exactly when its worst point is. The absolute value has folded both
    sides into one tail, so the quantile is `level` itself. Standardizing gives every frequency a
    fair say; otherwise the noisy ends would decide. For Gaussian errors at 95%, $c$ is 1.96 if all
    the columns move as one, and 3.5 if 100 of them are independent. The resamples find the right
    value in between, without being told the correlations.
    """,
)
def check_band_multiplier(a: Attempt) -> None:
    band_multiplier = a.function()
    for count, size, level in ((999, 30, 0.8), (1999, 12, 0.95)):
        noise = a.rng.normal(size=(count, size + 1))
        errors = (noise[:, 1:] + noise[:, :-1] - 1) * np.linspace(0.1, 0.4, size)
        _expect_multiplier(a, band_multiplier(errors, level), errors, level)


def _expect_multiplier(a: Attempt, value: object, errors: np.ndarray, level: float) -> None:
    """Fail unless `value` is the multiplier for these errors, by any divisor and quantile rule."""

    def quantile(values: np.ndarray, p: float = level) -> Target:
        rules = quantile_rules(values.ravel(), p)
        return exactly(rules.value, rules.low * np.sqrt(1 - 1 / len(errors)), rules.high)

    centred = errors - errors.mean(axis=0)
    z = centred / errors.std(axis=0)
    worst = np.abs(z).max(axis=1)
    standardize = "Take off each column's own mean, and divide by its own standard deviation."
    a.expect(
        value,
        quantile(worst),
        Mistake(
            "pointwise",
            quantile(np.abs(z)),
            "That holds the share `level` of the points. To hold whole curves, first take the "
            "worst point of each row.",
        ),
        Mistake(
            "one-side",
            quantile(z.max(axis=1)),
            "A curve can also leave the band downwards. Take absolute values before the maximum.",
        ),
        Mistake(
            "tail-halved",
            quantile(worst, (1 + level) / 2),
            "The absolute value already covers both sides, so use the quantile `level` itself.",
        ),
        Mistake(
            "wrong-axis",
            quantile(np.abs(z).max(axis=0)),
            "You took the worst resample at each frequency. Take the worst frequency of each "
            "resample: `axis=1`.",
        ),
        *(
            Mistake("not-standardized", quantile(np.abs(each).max(axis=1)), standardize)
            for each in (errors, centred, errors / errors.std(axis=0), centred / errors.std())
        ),
        otherwise="Standardize each column, find the largest |z| of each row, and take the "
        "quantile `level` of those.",
    )


@SET.exercise(
    "11.5",
    "Cycles in red noise",
    kind="predict",
    points=2,
    prompt=r"""
    A common test announces a cycle when the highest periodogram value is more than 7.6 times the
    mean of that periodogram. On white noise with $n = 256$ it gives about 5% false alarms.

    Each row of `red` is an AR(1) series with $\phi = 0.5$ and $n = 256$. The same row of
    `periodograms` is its periodogram. There is no cycle in any of them: their spectrum falls
    steadily from frequency 0. **First predict** the share of the series in which the test finds
    one. A prediction is not marked. **Then measure** it, between 0 and 1 and to two decimals.
    """,
    given="""
    red = np.random.default_rng(11).normal(size=(1000, 256))
    red[:, 0] /= np.sqrt(1 - 0.5**2)
    for t in range(1, 256):
        red[:, t] += 0.5 * red[:, t - 1]
    periodograms = 2 / 256 * np.abs(np.fft.rfft(red)[:, 1:128]) ** 2
    """,
    answer="predicted_alarms, measured_alarms",
    starter="""
    predicted_alarms = ...

    measured_alarms = ...
    """,
    hints=[
        "At low frequencies this spectrum is three times its own average.",
        "Compare each row's maximum with its mean. Both take `axis=1`.",
    ],
    solution="""
    predicted_alarms = 0.7

    measured_alarms = np.mean(periodograms.max(axis=1) > 7.6 * periodograms.mean(axis=1))
    """,
    reasoning=r"""
    The test finds a cycle in about three series out of four. It does allow for looking at every
    frequency, but its null hypothesis is a *flat* spectrum. Here the low frequencies start at three
    times the average, so an unremarkable $E_j$ of 2.5 is enough. Rejecting white noise is not
    finding a cycle. Most natural records are red, so judge a peak against its own background: for
    example, against the highest $I_j/f(\nu_j)$ in resamples from a fitted AR(1).
    """,
)
def check_alarms(a: Attempt) -> None:
    predicted, measured = a.answer
    predicted = a.number(predicted, "Your prediction")
    raw = a.given.periodograms
    high = raw > 7.6 * raw.mean(axis=1, keepdims=True)
    alarms = high.any(axis=1).mean()
    measured = a.expect(
        measured,
        # Another routine's periodogram also holds the frequencies 0 and 1/2.
        about(alarms, 0.02),
        Mistake(
            "share-of-values",
            rounded(high.mean(), 2),
            "That is the share of all the periodogram values. Count the series that have any.",
        ),
        Mistake("white-noise", 0.05, "That is the rate for white noise. Test the rows of `red`."),
        Mistake("percent", about(100 * alarms, 2), "Give a share, below 1."),
        what="Your measurement",
        otherwise="Compare the maximum of each row's periodogram with that same row's mean.",
    )
    a.note(
        f"You predicted {predicted:g} and measured {measured:.2f}. Every one of those cycles is a "
        "false alarm."
    )


@SET.exercise(
    "11.6",
    "How much of the Sun is the cycle?",
    kind="data",
    points=2,
    prompt="""
    `spots` holds the sunspot numbers of 200 consecutive years, picked for you by your id. What
    share of their variance lies at periods from 9 to 13 years? Estimate it as the sum of the raw
    $I_j$ at those periods over the sum of all the $I_j$, between 0 and 1 and to three decimals.

    Then find its standard error from the sieve `bl.Autoregressive(9)`, with at least $B = 2000$.
    You may use `bl.bootstrap`.
    """,
    given='''
    def periodogram(y):
        """Return I_1, I_2, ... for a series, or for each row of an array of series."""
        n = y.shape[-1]
        return 2 / n * np.abs(np.fft.rfft(y)[..., 1 : (n + 1) // 2]) ** 2


    first = exercises.rng_for(student, "11.6").integers(110)
    spots = bl.datasets.load("sunspots")["sunspots"].to_numpy()[first : first + 200]
    ''',
    answer="cycle_share, cycle_share_se",
    starter="""
    cycle_share = ...
    cycle_share_se = ...
    """,
    hints=[
        "The period of $I_j$ is $200/j$ years, and `periodogram` starts at $j = 1$.",
        "Write the share as a function of one series. It is then a statistic like any other.",
    ],
    solution="""
    def share_in_band(y):
        raw = periodogram(y)
        period = len(y) / np.arange(1, len(raw) + 1)
        return raw[(period >= 9) & (period <= 13)].sum() / raw.sum()


    r = bl.bootstrap(spots, share_in_band, scheme=bl.Autoregressive(9), n_resamples=2000, rng=0)
    cycle_share, cycle_share_se = r.estimate, r.se
    """,
    reasoning="""
    Somewhat over half of the variance lies in the band, give or take about a tenth. That is a large
    error for two centuries of data, but the band holds only seven periodogram values, each with a
    100% error. The sieve makes whole new series, so it serves for any feature of a spectrum, and
    not only for bands. Resampling single years would describe white noise, which has 7% of its
    variance there.
    """,
)
def check_cycle_share(a: Attempt) -> None:
    estimate, se = a.answer
    spots, periodogram = a.given.spots, a.given.periodogram

    def in_band(raw: np.ndarray, first: int = 16) -> np.ndarray:
        """Give the share of j = 16, ..., 22, whose periods are 12.5 to 9.1 years."""
        return raw[..., first - 1 : first + 6].sum(axis=-1) / raw.sum(axis=-1)

    raw = periodogram(spots)
    a.expect(
        estimate,
        rounded(in_band(raw), 3),
        Mistake("off-by-one", in_band(raw, 17), "The first value of the periodogram has j = 1."),
        Mistake("percent", about(100 * in_band(raw), 0.1), "Give a share, below 1."),
        what="Your share",
        otherwise="Add up the I_j for which 200 / j is from 9 to 13, and divide by the sum of all.",
    )
    sieve = np.array(bl.resamples(spots, 6000, scheme=bl.Autoregressive(9), rng=a.rng))
    right = sd_of(in_band(periodogram(sieve)), 2000)
    a.expect(
        se,
        right,
        Mistake(
            "shuffled",
            sd_of(in_band(periodogram(a.rng.choice(spots, (2000, len(spots))))), 2000),
            "That comes from resampling single years, which makes white noise. Use the sieve.",
        ),
        Mistake("variance-for-se", right.map(np.square), "That is the variance. Take its root."),
        what="Your standard error",
        otherwise="Work out the same share on each resample from `bl.Autoregressive(9)`.",
    )
