from . import swap

RELEASED = {
    "2.1": "resample",
    "2.2": "empirical_cdf",
    "2.3": "bootstrap_se",
    "2.4": "chance_of_two",
    "2.5": "correlation_replicates",
    "2.6": "predicted_centre, measured_centre",
    "2.7": "food_share, food_share_se",
    "2.8": "choice_2_8",
}

RIGHT = {
    "2.1": [
        "resample = lambda x, rng: [x[i] for i in np.random.randint(0, len(x), len(x))]",
        "resample = lambda x, rng: pd.Series(x).sample(frac=1, replace=True)",
        "resample = lambda x, rng: np.repeat(x, rng.multinomial(len(x), [1 / len(x)] * len(x)))",
    ],
    "2.2": [
        """
        def empirical_cdf(x, t):
            x.sort()
            return np.searchsorted(x, t, side="right") / x.size
        """
    ],
    "2.3": [
        """
        def bootstrap_se(data, f, B, rng):
            rows = np.random.default_rng().integers(0, data.size, (B, data.size))
            return f(data[rows], axis=1).std()
        """,
        """
        import random

        def bootstrap_se(x, statistic, n_resamples, rng):
            estimate = statistic(x)
            errors = [statistic(random.choices(x, k=len(x))) - estimate for _ in range(n_resamples)]
            return pd.Series(errors).std()
        """,
    ],
    "2.4": [
        """
        import itertools

        every = list(itertools.product([5, 2, 2, 9, 7], repeat=5))
        chance_of_two = np.mean(np.median(every, axis=1) == 2)
        """,
        "chance_of_two = 0.3174",
    ],
    "2.5": [
        """
        def correlation_replicates(x, y, n_resamples, rng):
            pairs = np.column_stack([x, y])
            return [np.corrcoef(rng.choice(pairs, len(x)).T)[1, 0] for _ in range(n_resamples)]
        """
    ],
    "2.6": [
        """
        predicted_centre = 597.5
        measured_centre = round(np.random.choice(scores, (15, 10_000)).mean(), 1)
        """
    ],
    "2.7": [
        """
        food_share = round(households.foodexp.mean() / households.income.mean(), 4)
        food_share_se = scipy.stats.bootstrap(
            (households.foodexp, households.income),
            lambda f, i, axis: f.sum(axis) / i.sum(axis),
            paired=True,
            n_resamples=5000,
            method="percentile",
        ).standard_error
        """,
        """
        pair = households["foodexp"], households["income"]
        r = bl.bootstrap(pair, bl.stats.ratio, scheme=bl.Paired())
        food_share, food_share_se = r.estimate, r.se
        """,
    ],
}

WRONG = {
    "2.1": [
        ("no-replacement", swap("replace=True", "replace=False")),
        ("no-resampling", "resample = lambda x, rng: x"),
        ("wrong-size", swap("size=len(x)", "size=len(x) - 1")),
        ("wrong-size", swap("size=len(x)", "size=12")),
        ("not-from-data", swap("choice(x,", "choice(len(x),")),
        ("same-resample", swap("rng.choice", "np.random.default_rng(0).choice")),
        ("value-never-drawn", "resample = lambda x, rng: x[rng.integers(0, len(x) - 1, len(x))]"),
        (
            "unequal-chances",
            "resample = lambda x, rng: x[rng.uniform(0, len(x) - 1, len(x)).round().astype(int)]",
        ),
        ("library-call", "resample = lambda x, rng: list(bl.resamples(x, 1, rng=rng))[0]"),
        ("value-for-function", "resample = np.random.default_rng(0).choice([1, 2, 3], 3)"),
    ],
    "2.2": [
        ("strict-inequality", swap("<=", "<")),
        ("count-for-share", swap("np.mean", "np.sum")),
        ("upper-tail", swap("<=", ">")),
        ("wrong-value", swap("x <=", "np.unique(x) <=")),
        ("library-call", swap("np.mean(x <= t)", "scipy.stats.ecdf(x).cdf.evaluate(t)")),
    ],
    "2.3": [
        ("no-replacement", swap("size=len(x)", "size=len(x), replace=False")),
        ("wrong-size", swap("size=len(x)", "size=n_resamples")),
        ("statistic-ignored", swap("[statistic(", "[np.mean(")),
        ("too-few-resamples", swap("range(n_resamples)", "range(200)")),
        ("sd-of-data", swap("np.std(replicates", "np.std(x")),
        ("variance-for-se", swap("np.std", "np.var")),
        ("divided-by-root-n", swap("ddof=1)", "ddof=1) / np.sqrt(len(x))")),
        ("library-call", "bootstrap_se = lambda x, f, B, rng: bl.bootstrap(x, f).se"),
        ("divided-by-root-b", swap("np.std", "scipy.stats.sem")),
        (
            "library-call",
            """
            from scipy.stats import bootstrap as helper

            def bootstrap_se(x, statistic, n_resamples, rng):
                return helper((x,), statistic, n_resamples=n_resamples).standard_error
            """,
        ),
    ],
    "2.4": [
        ("one-draw", "chance_of_two = 2 / 5"),
        ("exactly-three", "chance_of_two = 10 * 0.4**3 * 0.6**2"),
        ("tie-ignored", "chance_of_two = 0.0579"),
        ("percent", "chance_of_two = 31.74"),
    ],
    "2.5": [
        ("pairs-broken", swap("y[rows]", "rng.choice(y, n)")),
        ("no-variation", swap("rng.integers(n, size=n)", "rng.permutation(n)")),
        ("wrong-value", swap("size=n", "size=n // 2")),
        ("exception", swap("[0, 1]", "")),
    ],
    "2.6": [
        ("centred-on-truth", "predicted_centre = measured_centre = 597.5"),
        ("wrong-shape", swap("means.mean()", "means")),
    ],
    "2.7": [
        ("mean-of-ratios", swap("food.sum() / income.sum()", "np.mean(food / income)")),
        ("percent", swap("food.sum() / income.sum()", "100 * food.sum() / income.sum()")),
        ("pairs-broken", swap("income[rows]", "rng.choice(income, rows.shape)")),
        ("variance-for-se", swap("np.std", "np.var")),
    ],
}
