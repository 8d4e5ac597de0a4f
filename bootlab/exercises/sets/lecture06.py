"""Exercises for lecture 06: regression."""

import numpy as np

from ..authoring import (
    Attempt,
    ExerciseSet,
    Mistake,
    Target,
    exactly,
    mean_of,
    rounded,
    sd_of,
    share,
    simulated,
)

SET = ExerciseSet(
    "6",
    "Regression",
    lecture="06-regression",
    intro="""
    About 40 minutes. You will build the regression bootstraps and see where they part company. The
    model is $Y_i = a + b s_i + W_i$, and $E_i$ is a residual. Use residuals as they are, with no
    correction for leverage or degrees of freedom. Exercises 6.3 to 6.5 touch the lecture's optional
    sections, and say what you need from them.
    """,
)


@SET.exercise(
    "6.1",
    "One wild resample",
    kind="algorithm",
    points=1,
    prompt="""
    Some curve, not necessarily a line, has been fitted to the responses `y`, and its values are in
    the array `fitted`. Return the responses $Y^*$ of one wild resample. One line is enough.
    """,
    answer="wild_resample",
    starter='''
    def wild_resample(y, fitted, rng):
        """Return one wild resample of y."""
        return ...
    ''',
    hints=[
        "Each row keeps its own fitted value and its own residual. Only a sign is random.",
        "`rng.choice([-1, 1], size=len(y))` tosses a coin for each row.",
    ],
    solution='''
    def wild_resample(y, fitted, rng):
        """Return one wild resample of y."""
        return fitted + rng.choice([-1, 1], size=len(y)) * (y - fitted)
    ''',
    reasoning="""
    Each point either stays or is reflected in the curve. Its noise then has mean 0 and variance
    $E_i^2$, so loud rows stay loud and quiet ones quiet. There is no need to centre, since the
    signs do that. Any independent weights with mean 0 and variance 1 would serve.
    """,
)
def check_wild_resample(a: Attempt) -> None:
    wild_resample = a.function()
    n, count = int(a.rng.integers(10, 14)), 500
    fitted = a.rng.uniform(40, 60) + np.arange(n) ** 2.0
    residuals = a.rng.permutation(np.geomspace(0.5, 8, n) * (-1) ** np.arange(n))
    residuals -= residuals.mean()
    residuals[np.abs(residuals) < 0.1] = 0.1
    y = fitted + residuals
    drawn = np.array([a.array(wild_resample(y, fitted, a.rng), (n,)) for _ in range(count)])
    if (drawn == drawn[0]).all():
        a.fail("same-resample", "All your resamples are the same. Toss new coins each time.")
    if np.isin(drawn, y).all() and len(np.unique(drawn[:, 0])) > 2:
        a.fail("responses-resampled", "You resampled `y` itself, which loses the curve.")
    if np.abs(drawn.mean(axis=0)).max() < fitted.min() / 2:
        a.fail("curve-left-out", "That is the new noise alone. Add it to the fitted values.")
    noise = drawn - fitted
    spread = noise.std(axis=0)
    if spread.max() < 2 * spread.min():
        a.fail(
            "residuals-shuffled",
            "Your noise is about equally loud in every row. In a wild resample each row keeps "
            "its own residual, `y - fitted`.",
        )
    weights = noise / residuals
    if not simulated(0, weights.std(axis=0) / np.sqrt(count)).accepts(weights.mean(axis=0)):
        a.fail(
            "noise-not-centred",
            "Your resamples do not average to `fitted`. Start from the fitted values, and "
            "multiply each residual by a weight of mean 0, such as -1 or +1.",
        )
    if np.abs(weights[:, 0] - weights[:, 1]).max() < 1e-6:
        a.fail("one-sign-for-all", "Every row gets the same sign. Toss a coin for each row.")
    a.expect(
        np.mean(weights**2),
        simulated(1, np.sqrt(4 / weights.size)),  # Room for weights with a kurtosis up to 5.
        what="The variance of your weights",
        otherwise="Multiply each residual by a weight of variance 1, such as -1 or +1.",
    )


@SET.exercise(
    "6.2",
    "Five points, two answers",
    kind="derive",
    points=2,
    prompt="""
    A line was fitted by least squares at $s = 1, 2, 3, 4, 5$, and left the residuals
    $1, -4, 6, -4, 1$. Without simulating, find the standard error of the slope that the
    **residual** bootstrap would give with endless resamples, and the one that the **wild**
    bootstrap would give. Use three decimals.
    """,
    answer="se_by_residuals, se_by_wild",
    starter="""
    se_by_residuals = ...
    se_by_wild = ...
    """,
    hints=[
        r"""
        The slope's error is $\sum w_i W_i$, with $w_i = (s_i - \bar s) / \sum_j (s_j - \bar s)^2$,
        so its variance is $\sum w_i^2 \sigma_i^2$.
        """,
        r"""
        What is $\sigma_i^2$ in each bootstrap world? In one it is the same for every row, and in
        the other it is $E_i^2$.
        """,
    ],
    solution="""
    w = np.array([-2, -1, 0, 1, 2]) / 10
    squares = np.array([1, -4, 6, -4, 1]) ** 2
    se_by_residuals = np.sqrt(np.sum(w**2) * squares.mean())
    se_by_wild = np.sqrt(np.sum(w**2 * squares))
    """,
    reasoning=r"""
    The variances are $0.1 \times 14 = 1.4$ and $0.4$, so the standard errors are 1.183 and 0.632.
    The largest residual is in the middle, where the weight is zero and it cannot tilt the line. The
    wild bootstrap leaves it there. The residual bootstrap carries it out to the ends, and so gives
    nearly twice as much. Engel's data, loud at one end, made it err the other way.
    """,
)
def check_five_points(a: Attempt) -> None:
    by_residuals, by_wild = a.answer
    root = "That is the variance. Take its root."
    a.expect(
        by_residuals,
        rounded(np.sqrt(1.4), 3),
        Mistake("variance-for-se", 1.4, root),
        Mistake("schemes-swapped", np.sqrt(0.4), "That is the wild bootstrap's answer."),
        *(
            Mistake(
                "textbook-divisor",
                np.sqrt(7 / divisor),
                f"You divided by {divisor}. A resampled residual takes each of the five values "
                "with chance 1/5, so its variance is their mean square.",
            )
            for divisor in (3, 4)
        ),
        Mistake("sd-of-data", np.sqrt(14), "That is the SD of the noise. Now use the weights."),
        what="`se_by_residuals`",
        otherwise="Give every row the same variance, and measure s from its mean.",
    )
    a.expect(
        by_wild,
        rounded(np.sqrt(0.4), 3),
        Mistake("variance-for-se", 0.4, root),
        Mistake(
            "variances-pooled",
            np.sqrt(1.4),
            "The wild bootstrap does not pool the residuals. Each row keeps its own.",
        ),
        what="`se_by_wild`",
        otherwise="Multiply each squared weight by that row's squared residual, and add up.",
    )


@SET.exercise(
    "6.3",
    "A bias from nowhere",
    kind="bug",
    points=2,
    prompt="""
    This is a residual bootstrap for a line **through the origin**, $Y_i = b s_i + W_i$, where the
    noise has mean zero. Least squares is unbiased in that model, so the replicates should centre on
    the estimate. Yet for the `load` and `stretch` of a spring, the estimate is 2.26 and the mean of
    `origin_slopes(load, stretch, 5000, np.random.default_rng(0))` is 2.33, over a standard error
    higher. Mend it, keeping the model and the scheme.
    """,
    given="""
    load = np.arange(1.0, 9.0)
    stretch = np.array([3.9, 5.6, 7.9, 9.4, 11.8, 13.2, 15.5, 17.2])
    """,
    answer="origin_slopes",
    starter='''
    def origin_slopes(s, y, n_resamples, rng):
        """Return residual-bootstrap replicates of the slope of a line through the origin."""
        slope = s @ y / (s @ s)
        residuals = y - slope * s
        y_star = slope * s + rng.choice(residuals, size=(n_resamples, len(y)))
        return y_star @ s / (s @ s)
    ''',
    hints=[
        "The model's noise has mean zero. Has the noise in this bootstrap world?",
        "Print `residuals.mean()`. Only an intercept forces it to be zero.",
    ],
    solution='''
    def origin_slopes(s, y, n_resamples, rng):
        """Return residual-bootstrap replicates of the slope of a line through the origin."""
        slope = s @ y / (s @ s)
        residuals = y - slope * s
        centred = residuals - residuals.mean()
        y_star = slope * s + rng.choice(centred, size=(n_resamples, len(y)))
        return y_star @ s / (s @ s)
    ''',
    reasoning=r"""
    With no intercept, least squares makes $\sum s_i E_i$ zero, but not $\sum E_i$. Uncentred
    residuals lift every pseudo-response by $\bar E$ on average, and the slope by
    $\bar E \sum s_i / \sum s_i^2$. Centring makes the bootstrap world obey the model. It cannot
    make the *real* world obey it: residuals that fall steadily, as this spring's do, say that the
    line needs an intercept after all.
    """,
)
def check_origin_slopes(a: Attempt) -> None:
    n, count = 60, 4000
    s = a.rng.permutation(np.linspace(1, 10, n))
    y = a.rng.uniform(4, 6) + a.rng.uniform(1, 3) * s + a.rng.normal(0, 0.3, n)
    replicates = a.array(a.function()(s, y, count, a.rng), (count,))
    if np.ptp(replicates) < 1e-9:
        a.fail("no-variation", "All your replicates are equal. Draw new noise for each.")
    w = s / (s @ s)
    residuals = y - (w @ y) * s
    uncentred = w @ y + a.rng.choice(residuals, (20_000, n)) @ w
    reference = uncentred - residuals.mean() * w.sum()
    a.expect(
        replicates.mean(),
        mean_of(reference, count),
        Mistake(
            "residuals-not-centred",
            mean_of(uncentred, count),
            "The replicates are shifted, because the noise that you draw does not have mean zero.",
        ),
        Mistake(
            "intercept-added",
            np.polyfit(s, y, 1)[0],
            "That is the slope of a line with an intercept. Keep the line through the origin.",
        ),
        what="The mean of your replicates",
        otherwise="They should centre on the estimate, `s @ y / (s @ s)`.",
    )
    a.expect(
        replicates.std(),
        sd_of(reference, count),
        Mistake(
            "no-replacement",
            sd_of(a.rng.permuted(np.tile(residuals, (4000, 1)), axis=1) @ w, count),
            "You shuffled the residuals. Draw them with replacement.",
        ),
        what="Their SD",
        otherwise="Keep `s` fixed, and draw n centred residuals with replacement.",
    )


@SET.exercise(
    "6.4",
    "Draw whole clusters",
    kind="algorithm",
    points=2,
    prompt="""
    Rows from one lot, site or subject share their noise, so they must travel together. The array
    `labels` gives each row's cluster. The clusters differ in size, and their rows are mixed up.

    Return the **row numbers** of one cluster resample: draw as many clusters as there are, with
    replacement, and take all the rows of each cluster drawn. Then `s[rows], y[rows]` is the
    resample.
    """,
    answer="cluster_rows",
    starter='''
    def cluster_rows(labels, rng):
        """Return the row numbers of one cluster resample."""
        return ...
    ''',
    hints=[
        "`np.unique(labels)` lists the clusters. Resample that list.",
        "`np.flatnonzero(labels == name)` gives the rows of one cluster.",
        "Join them with `np.concatenate`, so that a cluster drawn twice appears twice.",
    ],
    solution='''
    def cluster_rows(labels, rng):
        """Return the row numbers of one cluster resample."""
        names = np.unique(labels)
        drawn = rng.choice(names, size=len(names))
        return np.concatenate([np.flatnonzero(labels == name) for name in drawn])
    ''',
    reasoning="""
    This is the plain bootstrap with clusters in the place of rows. The number of clusters stays
    fixed and the number of rows varies, as it would in a new survey. The tempting
    `np.isin(labels, drawn)` keeps a cluster only once, however often it was drawn, and makes the
    standard error about a quarter too small.
    """,
)
def check_cluster_rows(a: Attempt) -> None:
    cluster_rows = a.function()
    sizes = a.rng.permutation([2, 2, 3, 3, 4, 5, 9, 12])
    cluster = a.rng.permutation(np.repeat(np.arange(sizes.size), sizes))
    labels, n = a.rng.choice(np.arange(101, 200), sizes.size, replace=False)[cluster], cluster.size
    first = cluster_rows(labels, a.rng)
    if isinstance(first, list) and first and all(isinstance(part, np.ndarray) for part in first):
        a.fail("not-joined", "That is a list of arrays. Join them into one: `np.concatenate`.")
    drawn = [a.array(cluster_rows(labels, a.rng)) for _ in range(200)]
    if all(rows.size == n and np.isin(rows, [0, 1]).all() for rows in drawn):
        a.fail("mask-for-rows", "Return row numbers. A True/False mask cannot take a row twice.")
    if not np.isin(np.concatenate(drawn), np.arange(n)).all():
        a.fail("not-row-numbers", f"Return positions in `labels`, from 0 to {n - 1}, not labels.")
    copies = np.array([np.bincount(rows.astype(int), minlength=n) for rows in drawn])
    times = copies[:, np.unique(cluster, return_index=True)[1]]
    if (copies != times[:, cluster]).any():
        a.fail(
            "clusters-broken",
            "Some rows of a cluster appear more often than others. Draw clusters, and take every "
            "row of each, with no resampling inside it.",
        )
    if (times == 1).all():
        a.fail("no-replacement", "Each cluster appears exactly once. Draw them with replacement.")
    if times.max() == 1:
        a.fail(
            "repeats-dropped",
            "No cluster ever appears twice. One that is drawn twice must give its rows twice, "
            "which `np.isin` cannot do.",
        )
    if (times.sum(axis=1) != sizes.size).any():
        a.fail("wrong-size", f"There are {sizes.size} clusters here, so draw exactly that many.")
    if (times == times[0]).all():
        a.fail("same-resample", "All your resamples are the same. Draw new clusters each time.")
    if not share(1 / sizes.size, times.sum()).accepts(times.sum(axis=0) / times.sum()):
        a.fail(
            "unequal-chances",
            "Each cluster should have the same chance. Drawing from `labels` itself favours the "
            "large ones: draw from the list of distinct labels.",
        )


@SET.exercise(
    "6.5",
    "Four copies of every row",
    kind="predict",
    points=2,
    prompt="""
    For the 27 hormone devices, the pairs bootstrap gives the slope a standard error of 0.0043 mg
    per hour. A careless merge of two files has put every row into `merged` four times.

    What standard error will `merged` give under the **pairs** bootstrap? And under the **cluster**
    bootstrap, which draws each `device` with all its rows? **First predict** the two, in that
    order. A prediction is not marked. **Then measure** them, with $B = 2000$ or more. You may use
    `bl.bootstrap`.
    """,
    given="""
    hormone = bl.datasets.load("hormone").assign(device=range(27))
    merged = pd.concat([hormone] * 4, ignore_index=True)
    """,
    answer="predicted_ses, measured_ses",
    starter="""
    predicted_ses = ..., ...

    measured_ses = ..., ...
    """,
    hints=[
        "How many independent observations does each scheme believe that it has?",
        """
        The data are `(merged["hours"], merged["amount"])`, and the schemes are `bl.Paired()` and
        `bl.Cluster(merged["device"])`. A result's `.se` has the intercept's, then the slope's.
        """,
    ],
    solution="""
    predicted_ses = 0.0043 / 2, 0.0043

    data = merged["hours"], merged["amount"]
    measured_ses = [
        bl.bootstrap(data, bl.stats.ols, scheme=scheme, rng=0).component(1).se
        for scheme in (bl.Paired(), bl.Cluster(merged["device"]))
    ]
    """,
    reasoning=r"""
    Pairs sees 108 independent rows, and roughly halves the standard error although nothing new was
    measured. The cluster bootstrap sees 27 devices, and gives the old answer. Copies are the
    extreme of a cluster, with correlation $\rho = 1$, so the variance is understated by the factor
    $1 + (g - 1)\rho = 4$. Repeated readings of one device or patient do the same thing, less
    visibly.
    """,
)
def check_copies(a: Attempt) -> None:
    predicted, measured = a.answer
    predicted = a.array(predicted, (2,), "Your prediction")
    measured = a.array(measured, (2,), "Your measurement")
    s, y = (a.given.hormone[name].to_numpy() for name in ("hours", "amount"))

    def slopes(size: int) -> np.ndarray:
        rows = a.rng.integers(len(y), size=(20_000, size))
        centred = s[rows] - s[rows].mean(axis=1, keepdims=True)
        return np.sum(centred * y[rows], axis=1) / np.sum(centred**2, axis=1)

    pairs, cluster = slopes(4 * len(y)), slopes(len(y))

    def ses(*columns: np.ndarray) -> Target:
        return sd_of(np.column_stack(columns), 2000)

    a.expect(
        measured,
        ses(pairs, cluster),
        Mistake("order-reversed", ses(cluster, pairs), "Put the pairs bootstrap first."),
        Mistake(
            "clusters-broken",
            ses(pairs, pairs),
            "Your cluster bootstrap treats the copies as independent. Cluster by `device`.",
        ),
        Mistake("wrong-data", ses(cluster, cluster), "Resample the 108 rows of `merged` as pairs."),
        what="Your measurement",
        otherwise="Take the SE of the slope of `amount` on `hours`, and cluster by `device`.",
    )
    a.note(
        f"You predicted {predicted[0]:.4f} and {predicted[1]:.4f}, and measured {measured[0]:.4f} "
        f"and {measured[1]:.4f}. Copies fool any scheme that takes rows to be independent."
    )


@SET.exercise(
    "6.6",
    "What does a well-off family spend?",
    kind="data",
    points=2,
    prompt="""
    `families` has the `income` and the spending on food, `foodexp`, of 80 of Engel's households,
    picked for you by your id. Fit a line, and read off the mean spending at an income of 2,000
    francs, to one decimal. Find the standard error of that figure by the **residual** bootstrap and
    by the **wild** one, each with $B = 5000$ or more. You may use `bl.bootstrap`.

    Plot the residuals against income too, and decide which of the two you would report.
    """,
    given="""
    engel = bl.datasets.load("engel")
    picked = exercises.rng_for(student, "6.6").choice(len(engel), size=80, replace=False)
    families = engel.iloc[picked].reset_index(drop=True)
    """,
    answer="spending, residual_se, wild_se",
    starter="""
    spending = ...
    residual_se = ...
    wild_se = ...
    """,
    hints=[
        r"The statistic is $\hat a + 2000\,\hat b$. Compute it afresh for each resample.",
        """
        Bootstrap `bl.stats.ols` under `bl.Residual()` and under `bl.Wild()`. Each row of a result's
        `replicates` is an intercept and a slope, so `r.replicates @ [1, 2000]` does the rest.
        """,
    ],
    solution="""
    data = families["income"], families["foodexp"]
    spending = bl.stats.ols(*data) @ [1, 2000]
    residual_se, wild_se = [
        np.std(bl.bootstrap(data, bl.stats.ols, scheme=scheme, rng=0).replicates @ [1, 2000])
        for scheme in (bl.Residual(), bl.Wild())
    ]
    """,
    reasoning="""
    The height of the line at 2,000 francs leans on the rich households, whose spending varies most.
    The residual bootstrap hands them the quiet noise of the poor, and for nearly every sample
    claims too much precision. The residuals fan out, so report the wild figure, or that of pairs.
    Combine intercept and slope *within* each resample: their errors are negatively correlated, and
    partly cancel.
    """,
)
def check_spending(a: Attempt) -> None:
    names = "`spending`", "`residual_se`", "`wild_se`"
    spending, residual_se, wild_se = map(a.number, a.answer, names)
    s, y = (a.given.families[name].to_numpy() for name in ("income", "foodexp"))
    design = np.column_stack([np.ones_like(s), s])
    weights, at = np.linalg.pinv(design), np.array([1, 2000])
    line = weights @ y
    a.expect(
        spending,
        rounded(at @ line, 1),
        Mistake("intercept-left-out", 2000 * line[1], "Add the intercept."),
        what="`spending`",
        otherwise="Fit `foodexp` against `income`, in `families` itself.",
    )
    residuals, shape = y - design @ line, (20_000, len(y))
    # Gaussian weights are the noisiest in use, so every kind of wild weight is within tolerance.
    shuffled = a.rng.choice(residuals, shape) @ weights.T
    wild = a.rng.standard_normal(shape) @ (weights * residuals).T
    for name, se, own, other, advice in [
        ("residual_se", residual_se, shuffled, wild, "draw the residuals with replacement"),
        ("wild_se", wild_se, wild, shuffled, "give each row's own residual a random sign"),
    ]:
        parts = own.std(axis=0) * at
        a.expect(
            se,
            sd_of(own @ at, 5000),
            Mistake(
                "schemes-swapped",
                sd_of(other @ at, 5000),
                f"`{name}` has the other scheme's value. For this one, {advice}.",
            ),
            Mistake("se-of-slope", sd_of(own[:, 1], 5000), "That is the SE of the slope alone."),
            Mistake(
                "covariance-ignored",
                exactly(parts[1], parts.sum(), rel=0.05),
                "The errors of intercept and slope partly cancel. Compute the spending from both "
                "in each resample, and take the SD of that.",
            ),
            what=f"`{name}`",
            otherwise=f"Keep the incomes fixed, {advice}, and refit the line.",
        )
    a.note(
        f"Your wild standard error is {wild_se / residual_se:.1f} times the residual one. Only the "
        "wild one allows for noise that grows with income."
    )
