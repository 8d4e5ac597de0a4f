from . import swap

RELEASED = {
    "3.1": "corrected",
    "3.2": "jackknife_se",
    "3.3": "predicted_runs, measured_runs",
    "3.4": "smoothed_se",
    "3.5": "median_bias",
    "3.6": "cv, bias_ratio, rmse",
}

RIGHT = {
    "3.1": ["corrected = lambda t, stars: 2 * t - sum(stars) / len(stars)"],
    "3.2": [
        """
        def jackknife_se(y, statistic):
            n = len(y)
            pseudo = [
                n * statistic(y) - (n - 1) * statistic(y[np.arange(n) != i]) for i in range(n)
            ]
            return scipy.stats.sem(pseudo)
        """,
        swap("without.mean()", "statistic(y)"),
    ],
    "3.3": [
        """
        predicted_runs = 9.4, 4
        ses = pd.Series([bl.bootstrap(hours, np.mean, n_resamples=800).se for _ in range(300)])
        measured_runs = round(ses.mean(), 2), round(ses.std(), 2)
        """,
        swap("ddof=1", "ddof=0"),
    ],
    "3.4": [
        "smoothed_se = 0.85",
        """
        values = np.array([-3, 3])[:, None] + 1.6 * np.array([-1, 1])  # the same two variances
        smoothed_se = values.std() / 4
        """,
    ],
    "3.5": [
        """
        def median_bias(y, n_resamples, rng):
            world = scipy.stats.expon(*scipy.stats.expon.fit(y, floc=0))
            samples = world.rvs((n_resamples, len(y)))
            return np.mean([np.median(sample) for sample in samples]) - world.median()
        """
    ],
    "3.6": [
        """
        r = bl.bootstrap(incomes, lambda y: sum(sorted(y)[16:]) / sum(y))
        cv, bias_ratio, rmse = r.cv, r.bias_ratio, r.rmse
        """,
        swap("se / replicates.mean()", "se / top_share(incomes)"),
    ],
}

WRONG = {
    "3.1": [
        ("bias-added", swap("estimate - (", "estimate + (")),
        ("bias-alone", swap("estimate - (", "(")),
        ("uncorrected", "corrected = lambda estimate, replicates: estimate"),
        ("absolute-bias", swap("estimate - (", "estimate - abs(")),
        ("print-for-return", "corrected = lambda t, stars: print(2 * t - stars.mean())"),
    ],
    "3.2": [
        ("not-inflated", swap("(n - 1) / n *", "1 / (n - 1) *")),
        ("wrong-factor", swap("(n - 1) / n *", "n / (n - 1) *")),
        ("variance-for-se", swap("np.sqrt", "")),
        ("ties-deleted", swap("np.delete(y, i)", "y[y != y[i]]")),
        ("statistic-ignored", swap("[statistic(", "[np.mean(")),
        ("library-call", "jackknife_se = lambda y, statistic: bl.jackknife(y, statistic).se"),
    ],
    "3.3": [
        ("order-reversed", "predicted_runs = measured_runs = 1.0, 37.6"),
        ("divided-by-root-b", swap(".std(ddof=1) for", ".std(ddof=1) / 800**0.5 for")),
        ("mean-for-se", swap(".std(ddof=1) for", ".mean() for")),
        ("same-seed", "predicted_runs = measured_runs = 37.7, 0.0"),
        ("same-seed", swap("[rng.choice", "[np.random.default_rng(1).choice")),
        ("wrong-b", "predicted_runs = measured_runs = 37.4, 4.0"),
        ("divided-by-root-runs", swap("np.std(ses", "scipy.stats.sem(ses")),
    ],
    "3.4": [
        ("sds-added", "smoothed_se = (3 + 1.6) / 4"),
        ("noise-ignored", "smoothed_se = 0.75"),
        ("noise-on-the-mean", "smoothed_se = 1.767"),
        ("sd-of-data", swap(" / 16", "")),
        ("variance-for-se", swap("np.sqrt", "")),
    ],
    "3.5": [
        ("rate-for-scale", swap("exponential(y.mean()", "exponential(1 / y.mean()")),
        ("centred-on-estimate", swap("y.mean() * np.log(2)", "np.median(y)")),
        ("centred-on-mean", swap(" * np.log(2)", "")),
        (
            "wrong-sign",
            swap("np.median(resamples, axis=1).mean() -", "-np.median(resamples, 1).mean() +"),
        ),
        (
            "not-parametric",
            """
            def median_bias(y, n_resamples, rng):
                return np.median(rng.choice(y, (n_resamples, len(y))), 1).mean() - np.median(y)
            """,
        ),
        ("no-bias", swap("axis=1", "axis=0")),
    ],
    "3.6": [
        ("percent", swap("se / replicates.mean()", "100 * se / replicates.mean()")),
        ("se-for-cv", swap("se / replicates.mean()", "se")),
        ("cv-of-data", swap("se / replicates.mean()", "incomes.std() / incomes.mean()")),
        ("wrong-sign", swap("bias / se", "-bias / se")),
        ("bias-alone", swap("bias / se", "bias")),
        ("mse-for-rmse", swap("np.hypot(se, bias)", "se**2 + bias**2")),
        ("bias-left-out", swap("np.hypot(se, bias)", "se")),
        ("errors-added", swap("np.hypot(se, bias)", "se + abs(bias)")),
    ],
}
