"""Exercises for lecture 07: Markov models."""

import numpy as np
import scipy.stats

import bootlab as bl

from ..authoring import (
    Attempt,
    ExerciseSet,
    Mistake,
    exactly,
    expect_resamples,
    mean_of,
    quantile_of,
    rounded,
    sd_of,
)

SET = ExerciseSet(
    "7",
    "Markov models",
    lecture="07-markov-models",
    intro="""
    About 40 minutes. You will take a series apart, rebuild it and run it into the future, then see
    what a wrong model costs. In 7.1 to 7.3, `F(lag1, lag2)` is a model that has already been
    fitted. It predicts a value from the one before it, `lag1`, and the one before that, `lag2`, and
    it takes numbers or arrays.
    """,
)

LAGS_SWAPPED = "The lags are the wrong way round. `F` takes the more recent value first."


def F(lag1: np.ndarray, lag2: np.ndarray) -> np.ndarray:
    """Predict a series that cycles, from its last two values."""
    lag1, lag2 = np.asanyarray(lag1), np.asanyarray(lag2)
    return 2 + 1.2 * lag1 - 0.7 * lag2 + 0.3 * np.tanh(lag1 - 4)


def _series(rng: np.random.Generator, n: int) -> np.ndarray:
    """Simulate `F` with noise whose mean is not zero, so that centring matters."""
    y = rng.normal(0.5, 0.3, n)
    y[:2] += 4
    for i in range(2, n):
        y[i] += F(y[i - 1], y[i - 2])
    return y


@SET.exercise(
    "7.1",
    "The independent part",
    kind="algorithm",
    points=1,
    prompt="""
    Return the residuals of the array `y` under the fitted model `F`, in time order and not yet
    centred. The first two values have no prediction, so there are $n - 2$. One line is enough.
    """,
    answer="residuals_of",
    starter='''
    def residuals_of(y, F):
        """Return the n - 2 residuals of the series y under the model F(lag1, lag2)."""
        return ...
    ''',
    hints=[
        "$E_i = Y_i - F(Y_{i-1}, Y_{i-2})$. The values to be predicted are `y[2:]`.",
        "One step behind `y[2:]` is `y[1:-1]`. Which slice is two steps behind?",
    ],
    solution='''
    def residuals_of(y, F):
        """Return the n - 2 residuals of the series y under the model F(lag1, lag2)."""
        return y[2:] - F(y[1:-1], y[:-2])
    ''',
    reasoning="""
    The three slices line up each value with its two predecessors. If the model is right, what is
    left is nearly independent noise, the one part of a series that may be drawn in any order. If
    the residuals still show a pattern in time, the model is wrong and so is its bootstrap.
    """,
)
def check_residuals_of(a: Attempt) -> None:
    residuals_of = a.function()
    for n in (7, int(a.rng.integers(9, 15))):
        y = _series(a.rng, n)
        predicted = F(y[1:-1], y[:-2])
        residuals = y[2:] - predicted
        a.expect(
            residuals_of(y, F),
            exactly(residuals),
            Mistake("lags-swapped", y[2:] - F(y[:-2], y[1:-1]), LAGS_SWAPPED),
            Mistake("wrong-sign", -residuals, "A residual is the value minus its prediction."),
            Mistake("predictions", predicted, "Those are the predictions. Take them from `y`."),
            Mistake(
                "already-centred",
                residuals - residuals.mean(),
                "Leave them uncentred for now. Centring belongs to the next exercise.",
            ),
            otherwise="Predict `y[i]` from `y[i - 1]` and `y[i - 2]`, for i from 2 to n - 1.",
        )


@SET.exercise(
    "7.2",
    "Too much like the data",
    kind="bug",
    points=2,
    prompt="""
    This should return one model-based resample of `y`, starting from its first two values. But try
    `markov_resample(lynx, lynx_model, np.random.default_rng(0))` with several seeds. Every resample
    has its peaks in the same years as the real lynx, where they ought to drift. Mend that, and one
    more departure from the lecture's algorithm, which this model happens to hide.
    """,
    given="""
    lynx = np.log10(bl.datasets.load("lynx")["trappings"].to_numpy())


    def lynx_model(lag1, lag2):
        return 1.0576 + 1.3842 * lag1 - 0.7478 * lag2
    """,
    answer="markov_resample",
    starter='''
    def markov_resample(y, F, rng):
        """Return one resample of the series y under the fitted model F(lag1, lag2)."""
        residuals = np.array([y[i] - F(y[i - 1], y[i - 2]) for i in range(2, len(y))])
        star = y.copy()
        for i in range(2, len(y)):
            star[i] = F(y[i - 1], y[i - 2]) + rng.choice(residuals)
        return star
    ''',
    hints=[
        "If one draw of noise is large, does it change any later value of `star`?",
        "The model's noise has mean zero. Must the residuals of *every* `F` have mean zero?",
    ],
    solution='''
    def markov_resample(y, F, rng):
        """Return one resample of the series y under the fitted model F(lag1, lag2)."""
        residuals = np.array([y[i] - F(y[i - 1], y[i - 2]) for i in range(2, len(y))])
        centred = residuals - residuals.mean()
        star = y.copy()
        for i in range(2, len(y)):
            star[i] = F(star[i - 1], star[i - 2]) + rng.choice(centred)
        return star
    ''',
    reasoning="""
    Built on the observed past, a resample is the data with some jitter, and no shock echoes. Built
    on its own past, it is a new history. The second fault is hidden whenever `F` has a fitted
    intercept, which makes the residuals average zero. Without one, their mean is added at every
    step and carried forward by the recursion, and the resamples settle at the wrong level.
    """,
)
def check_markov_resample(a: Attempt) -> None:
    markov_resample = a.function()
    n = int(a.rng.integers(14, 20))
    y = _series(a.rng, n)
    stars = np.array([a.array(markov_resample(y, F, a.rng), (n,)) for _ in range(100)])
    if not np.allclose(stars[:, :2], y[:2]):
        a.fail("wrong-start", "Start each resample from the first two observed values.")
    residuals = y[2:] - F(y[1:-1], y[:-2])
    centred = residuals - residuals.mean()

    def drawn_from(pool: np.ndarray, predicted: np.ndarray) -> bool:
        """Say whether the noise is from `pool`, as it is or inflated for the fit's divisor."""
        noise = (stars[:, 2:] - predicted)[..., np.newaxis]
        scales = np.sqrt(pool.size / (pool.size - np.arange(6)))
        return any(np.isclose(noise, scale * pool).any(axis=-1).all() for scale in scales)

    own_past = F(stars[:, 1:-1], stars[:, :-2])
    for name, predicted, message in [
        (
            "not-recursive",
            y[2:] - residuals,
            "Each value is predicted from the observed past. Use the resample's own.",
        ),
        ("lags-swapped", F(stars[:, :-2], stars[:, 1:-1]), LAGS_SWAPPED),
    ]:
        if drawn_from(residuals, predicted) or drawn_from(centred, predicted):
            a.fail(name, message)
    if drawn_from(residuals, own_past):
        a.fail(
            "residuals-not-centred",
            "The recursion is right. But the residuals of this `F` do not have mean zero, and the "
            "model's noise does.",
        )
    if not drawn_from(centred, own_past):
        a.fail(
            "not-from-residuals",
            "Each new value should be `F` of the resample's last two values, plus one of the "
            "data's centred residuals.",
        )
    noise = stars[:, 2:] - own_past
    noise *= np.abs(centred).max() / np.abs(noise).max()
    nearest = np.abs(noise[..., np.newaxis] - centred).argmin(axis=-1)
    if (nearest == nearest[:, :1]).all():
        a.fail("same-noise", "One residual is used at every step. Draw a new one each time.")
    if (np.sort(nearest) == np.arange(n - 2)).all():
        a.fail("no-replacement", "Each residual is used exactly once. Draw them with replacement.")
    expect_resamples(a, list(centred[nearest]), centred)


@SET.exercise(
    "7.3",
    "Futures",
    kind="algorithm",
    points=2,
    prompt="""
    The same recursion can run past the end of the data. Start from the **last** two values of `y`,
    and go `steps` steps on, drawing fresh noise at each from `noise`, an array of centred
    residuals. Do that `n_paths` times, and return an array of the final value of each path. With
    `steps=1` these are possible values of $Y_{n+1}$.
    """,
    answer="futures",
    starter='''
    def futures(y, F, noise, steps, n_paths, rng):
        """Return n_paths simulated values of the series, `steps` steps after its end."""
        return ...
    ''',
    hints=[
        "A path remembers only two numbers, `lag1` and `lag2`. They start as `y[-1], y[-2]`.",
        "At each step, the new value becomes `lag1`, and the old `lag1` becomes `lag2`.",
        "`rng.choice(noise, size=n_paths)` moves all the paths at once.",
    ],
    solution='''
    def futures(y, F, noise, steps, n_paths, rng):
        """Return n_paths simulated values of the series, `steps` steps after its end."""
        lag1, lag2 = y[-1], y[-2]
        for _ in range(steps):
            lag1, lag2 = F(lag1, lag2) + rng.choice(noise, size=n_paths), lag1
        return lag1
    ''',
    reasoning=r"""
    Early shocks pass through $F$ and on to the later values, so the paths fan out. Their 5% and 95%
    quantiles make a 90% *prediction* interval, with no Gaussian assumption and for any $F$. It is
    somewhat too narrow, since it takes $\hat\theta$ for the truth. To allow for that, give each
    path a model refitted to a resample from 7.2.
    """,
)
def check_futures(a: Attempt) -> None:
    futures, count = a.function(), 1500
    y = _series(a.rng, 12)
    y[-2:] = a.rng.uniform(1, 2), a.rng.uniform(6, 7)
    noise = scipy.stats.zscore(a.rng.uniform(size=30)) * a.rng.uniform(0.2, 0.3)

    def run(lag1: np.ndarray, lag2: np.ndarray, shocks: np.ndarray) -> np.ndarray:
        for shock in shocks:
            lag1, lag2 = F(lag1, lag2) + shock, lag1
        return lag1

    for steps in (1, 4):
        values = a.array(futures(y, F, noise, steps, count, a.rng), (count,))
        if np.ptp(values) < 1e-9:
            a.fail("no-variation", "All your paths are the same. Each needs noise of its own.")
        longer = a.rng.choice(noise, (steps + 1, 15_000))
        shocks = longer[:steps]
        reference = run(y[-1], y[-2], shocks)
        a.expect(
            values.mean(),
            mean_of(reference, count),
            Mistake("lags-swapped", mean_of(run(y[-2], y[-1], shocks), count), LAGS_SWAPPED),
            Mistake(
                "wrong-start",
                mean_of(run(y[1], y[0], shocks), count),
                "You started from the first two values. The future follows the last two.",
            ),
            Mistake(
                "wrong-steps",
                mean_of(run(y[-1], y[-2], longer), count),
                "You went one step too far.",
            ),
            what="The mean of your values",
            otherwise="After each step, the old `lag1` becomes `lag2` and the new value `lag1`.",
        )
        a.expect(
            values.std(),
            sd_of(reference, count),
            Mistake(
                "not-recursive",
                sd_of(shocks[0], count),
                "Your paths do not fan out. Add noise at every step, and feed the noisy value "
                "back into `F`.",
            ),
            Mistake(
                "same-noise",
                sd_of(run(y[-1], y[-2], shocks[[0] * steps]), count),
                "Each path gets the same shock at every step. Draw afresh each time.",
            ),
            what="Their SD",
            otherwise="At each step, draw one value from `noise` for each path.",
        )


@SET.exercise(
    "7.4",
    "The price of a missing lag",
    kind="derive",
    points=2,
    prompt=r"""
    A very long series follows $Y_i = 0.6\,Y_{i-2} + W_i$. An analyst bootstraps its mean with an
    AR(1) model, and reports the 95% **normal** interval, $\bar Y \pm 1.96\,\mathrm{se}$. What is
    her standard error divided by the true one? And what is her interval's true coverage, as a
    probability? Give three decimals.
    """,
    answer="se_ratio, true_coverage",
    starter="""
    se_ratio = ...
    true_coverage = ...
    """,
    hints=[
        r"""
        The lecture splits $\operatorname{Var}(\bar Y)$ into three factors. Which does an AR(1)
        miss?
        """,
        r"""
        $\bar Y$ is nearly Gaussian. Measured in *true* standard errors, her interval reaches
        1.96 times `se_ratio` to each side. The normal cdf is `scipy.stats.norm.cdf`.
        """,
    ],
    solution="""
    se_ratio = np.sqrt((1 - 0.6) / (1 + 0.6))
    true_coverage = 2 * scipy.stats.norm.cdf(1.96 * se_ratio) - 1
    """,
    reasoning=r"""
    Neighbours are uncorrelated here, so the AR(1) fit finds nothing and draws what are in effect
    independent values. It misses the factor $(1 + \phi_2)/(1 - \phi_2) = 4$ in the variance. Her
    interval is half as wide as it should be, and covers 67.3% of the time, for any large $n$ and
    any $B$. A glance at the autocorrelation at lag 2 would have warned her.
    """,
)
def check_missing_lag(a: Attempt) -> None:
    ratio, coverage = a.answer
    a.expect(
        ratio,
        rounded(0.5, 3),
        Mistake("variance-for-se", 0.25, "That is the ratio of the variances. Take its root."),
        Mistake("ratio-inverted", 2, "That is the true standard error over hers."),
        Mistake(
            "model-forgiven",
            1,
            "Resampling the residuals does not make up for the missing lag: it scrambles the "
            "dependence that is left in them.",
        ),
        Mistake(
            "noise-for-series",
            0.4,
            "Her residuals have the variance of the series, which is larger than that of W.",
        ),
        what="`se_ratio`",
        otherwise="Use the factor of the mean's variance that depends on phi2.",
    )
    below = scipy.stats.norm.cdf(1.96 / 2)
    a.expect(
        coverage,
        rounded(2 * below - 1, 3),
        Mistake("nominal-level", 0.95, "That is what she claims. Her interval is too narrow."),
        Mistake("one-tail", below, "Her interval can miss on either side."),
        Mistake(
            "level-rescaled",
            0.95 / 2,
            "Coverage is not proportional to width. Find the area under the normal curve.",
        ),
        Mistake("percent", rounded(200 * below - 100, 1), "Give a probability, between 0 and 1."),
        what="`true_coverage`",
        otherwise="Find the chance that a standard normal value is within 1.96 * se_ratio of 0.",
    )


@SET.exercise(
    "7.5",
    "Has it settled?",
    kind="predict",
    points=1,
    prompt="""
    `sunspots` holds 309 yearly sunspot numbers. The bootstrap standard error of their mean is 7.3
    under an AR(1) model, 3.1 under AR(2) and 2.8 under AR(3). It seems to be settling. But
    Akaike's criterion, which the sieve uses to choose the order, asks for **nine** lags.

    **First predict** the standard error under AR(9). A prediction is not marked. **Then measure**
    it, with $B = 2000$ or more. You may use `bl.bootstrap`.
    """,
    given='sunspots = bl.datasets.load("sunspots")["sunspots"].to_numpy()',
    answer="predicted_se, measured_se",
    starter="""
    predicted_se = ...

    measured_se = ...
    """,
    hints=[
        """
        Plot the series. The cycle of 11 years averages out of a mean. Is there anything slower,
        which three lags could not see?
        """,
        "The scheme is `bl.Autoregressive(9)`.",
    ],
    solution="""
    predicted_se = 2.8

    measured_se = bl.bootstrap(sunspots, np.mean, scheme=bl.Autoregressive(9), rng=0).se
    """,
    reasoning="""
    It is about 6.2, more than twice the figure that seemed settled. Two or three lags capture the
    cycle, whose highs and lows cancel in a mean. But strong cycles come in runs that last for
    decades, and only a model that remembers the previous cycle can copy that. The precision of a
    mean depends on the slowest variation, so agreement between two short models proves little.
    """,
)
def check_settled(a: Attempt) -> None:
    predicted, measured = a.answer
    predicted = a.number(predicted, "Your prediction")
    measured = a.number(measured, "Your measurement")
    y = a.given.sunspots
    means = bl.bootstrap(y, np.mean, scheme=bl.Autoregressive(9), rng=a.rng).replicates
    right = sd_of(means, 2000)
    a.expect(
        measured,
        right,
        Mistake(
            "order-lost",
            exactly(y.std() / np.sqrt(y.size), rel=0.08),
            "That is what independent draws give. Rebuild the series from an AR(9) model.",
        ),
        Mistake(
            "too-few-lags", exactly(2.6, 3.4), "That is a short model's answer. Use nine lags."
        ),
        Mistake(
            "sd-of-data",
            exactly(y.std(), y.std(ddof=1), rel=0.01),
            "That is the spread of single years. Take the SD of the resamples' means.",
        ),
        Mistake("variance-for-se", right.map(np.square), "That is the variance. Take its root."),
        what="Your measurement",
        otherwise="Bootstrap the mean of `sunspots`, untransformed, under an AR(9) model.",
    )
    a.note(
        f"You predicted {predicted:.1f} and measured {measured:.1f}. The short models copy the "
        "cycle, but miss the slow changes in its strength."
    )


@SET.exercise(
    "7.6",
    "Is the Sun nonlinear?",
    kind="data",
    points=2,
    prompt=r"""
    Sunspots tend to rise faster than they fall. `century` holds the square roots of the sunspot
    numbers for 100 years, picked for you by your id. Fit this model to it by least squares:

    $$F_\theta(Y_{i-1}, Y_{i-2}) = \theta_0 + \theta_1 Y_{i-1} + \theta_2 Y_{i-2}
    + \theta_3\,\lvert Y_{i-1} - Y_{i-2} \rvert .$$

    With $\theta_3 = 0$ it is an AR(2). With $\theta_3 > 0$, rises gather speed and falls are
    braked. Give $\hat\theta_3$ to three decimals, and its **95% percentile** interval from
    $B = 3000$ or more series rebuilt from this model. You may use `bl.bootstrap`.
    """,
    given="""
    first_year = exercises.rng_for(student, "7.6").integers(1700, 1910)
    by_year = bl.datasets.load("sunspots").set_index("year")["sunspots"]
    century = np.sqrt(by_year.loc[first_year : first_year + 99].to_numpy())
    """,
    answer="theta3, theta3_low, theta3_high",
    starter="""
    theta3 = ...
    theta3_low, theta3_high = ..., ...
    """,
    hints=[
        """
        Write `F(theta, lag1, lag2)` with `np.abs`, and make a `bl.MarkovModel` of order 2.
        `theta0=[0, 1, 0, 0]` is a good enough first guess.
        """,
        """
        Bootstrap `model.fit` under `bl.Markov(model)`. The result's `.component(3)` has the
        `estimate` and the `interval("percentile")`.
        """,
    ],
    solution="""
    def lopsided(theta, lag1, lag2):
        return theta[0] + theta[1] * lag1 + theta[2] * lag2 + theta[3] * np.abs(lag1 - lag2)


    model = bl.MarkovModel(lopsided, theta0=[0, 1, 0, 0], order=2)
    r = bl.bootstrap(century, model.fit, scheme=bl.Markov(model), n_resamples=3000, rng=0)
    theta3 = r.component(3).estimate
    theta3_low, theta3_high = r.component(3).interval("percentile")
    """,
    reasoning=r"""
    Compare with your neighbours. Centuries that start before about 1750 give $\hat\theta_3$ above
    0.3 and an interval clear of zero. For those that start after 1800 the interval holds zero. That
    does not show the later Sun to be linear: the standard error is about 0.12, and this is only one
    kind of nonlinearity. Every such interval also assumes that this $F$, with noise of one size,
    made the data.
    """,
)
def check_theta3(a: Attempt) -> None:
    estimate, limits = a.answer[0], a.array(a.answer[1:], (2,), "Your interval")
    model = bl.MarkovModel(
        lambda t, lag1, lag2: t[0] + t[1] * lag1 + t[2] * lag2 + t[3] * np.abs(lag1 - lag2),
        theta0=[0, 1, 0, 0],
        order=2,
    )
    y = a.given.century
    theta = model.fit(y)
    a.expect(
        estimate,
        rounded(theta[3], 3),
        *(
            Mistake("wrong-parameter", other, "That is another parameter. Take `theta[3]`.")
            for other in theta[:3]
        ),
        what="Your estimate",
        otherwise="Fit `century` as it is, and keep the absolute value in the last term.",
    )
    r = bl.bootstrap(y, model.fit, scheme=bl.Markov(model), n_resamples=12_000, rng=a.rng)
    reference = r.replicates[:, 3]
    low, high = a.expect(
        limits,
        quantile_of(reference, [0.025, 0.975], 3000),
        Mistake(
            "limits-reversed",
            quantile_of(reference, [0.975, 0.025], 3000),
            "Put the low limit first.",
        ),
        Mistake(
            "wrong-level",
            quantile_of(reference, [0.05, 0.95], 3000),
            "That is too narrow, like a 90% interval. Leave 2.5% in each tail.",
        ),
        Mistake(
            "linear-world",
            exactly([-0.35, 0.15], [-0.15, 0.35]),
            "Your replicates centre on zero, not on your estimate. Rebuild the series from the "
            "nonlinear model, not from an AR(2).",
        ),
        what="Your interval",
        otherwise="Rebuild each series from the fitted nonlinear model, and refit it.",
    )
    a.note(
        "Your interval holds zero: this century alone does not show the lopsidedness."
        if low <= 0 <= high
        else "Your interval leaves out zero: an AR(2) is too simple for this century."
    )
