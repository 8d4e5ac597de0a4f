from . import swap

RELEASED = {
    "10.1": "impose_median",
    "10.2": "two_sided_p",
    "10.3": "gain_p",
    "10.4": "exact_p",
    "10.5": "predicted_power, measured_power",
    "10.6": "survey_t, survey_p",
}

RIGHT = {
    "10.1": [
        """
        def impose_median(y, theta0):
            y.sort()
            y += theta0 - np.quantile(y, 0.5)
            return list(y)
        """
    ],
    "10.2": [
        """
        def two_sided_p(null_values, observed):
            everything = np.append(null_values, observed)
            tails = np.mean(everything <= observed), np.mean(everything >= observed)
            return np.clip(2 * min(tails), 0, 1)
        """
    ],
    "10.3": [
        """
        def gain_p(before, after, n_resamples, rng):
            d = after - before
            stars = d[np.random.randint(len(d), size=(n_resamples, len(d)))]
            return np.mean((stars.mean(1) - d.mean()) / stars.std(1) > d.mean() / d.std())
        """
    ],
    "10.4": [
        "exact_p = 0.114",
        """
        exact_p = scipy.stats.permutation_test(
            ([12, 9, 7], [8, 8, 5, 4]), lambda x, y: x.mean() - y.mean(), alternative="greater"
        ).pvalue
        """,
    ],
    "10.5": [
        """
        predicted_power = 0.9
        rng = np.random.default_rng()
        mice = rng.normal([140] * 7 + [100] * 9, 55, (1000, 16))
        labels = rng.permuted(np.tile([1.0] * 7 + [0.0] * 9, (9999, 1)), axis=1)
        sums = (rng.choice(labels, 999) @ days >= days[:7].sum() - 1e-9 for days in mice)
        measured_power = np.mean([(1 + above.sum()) / 1000 <= 0.05 for above in sums])
        """
    ],
    "10.6": [
        """
        test = bl.bootstrap_test(spending, null=624, alternative="greater", n_resamples=5000)
        survey_t, survey_p = round(test.statistic, 2), test.pvalue
        """,
        """
        t = lambda y: (y.mean(-1) - 624) / (y.std(-1) / 5)
        survey_t = t(spending)
        rescaled = spending * 624 / spending.mean()
        survey_p = np.mean(t(np.random.choice(rescaled, (5000, 25))) > survey_t)
        """,
    ],
}

WRONG = {
    "10.1": [
        ("null-not-imposed", "impose_median = lambda y, theta0: y"),
        ("mean-for-median", swap("np.median", "np.mean")),
        ("centred-on-zero", swap(" + theta0", "")),
        ("wrong-direction", swap("- np.median(y) +", "+ np.median(y) -")),
        ("rescaled", swap("- np.median(y) +", "/ np.median(y) *")),
    ],
    "10.2": [
        ("not-doubled", swap("2 * ", "")),
        ("no-plus-one", swap("(1 + count) / (len(null_values) + 1)", "count / len(null_values)")),
        ("ties-dropped", swap(">=", ">")),
        ("ties-dropped", swap("<=", "<")),
        ("one-tail-only", swap("<=", ">=")),
        ("absolute-values", "two_sided_p = lambda v, t: np.mean(abs(np.append(v, t)) >= abs(t))"),
        ("above-one", swap("min(1, ", "min(2, ")),
    ],
    "10.3": [
        ("null-not-imposed", swap("gains - gains.mean()", "gains + 0")),
        (
            "observed-shifted",
            swap("after - before\n", "after - before - np.mean(after - before)\n"),
        ),
        (
            "pairs-broken",
            """
            def gain_p(before, after, n_resamples, rng):
                stars = [rng.choice(y - y.mean(), (n_resamples, len(y))) for y in (after, before)]
                t_star = scipy.stats.ttest_ind(*stars, axis=1).statistic
                return np.mean(t_star >= scipy.stats.ttest_ind(after, before).statistic)
            """,
        ),
        ("wrong-tail", swap(">= t", "<= t")),
        ("not-studentized", swap("sem(stars, axis=1)", "sem(gains)")),
        (
            "library-call",
            "gain_p = lambda x, y, B, rng: bl.bootstrap_test(y - x, alternative='greater').pvalue",
        ),
    ],
    "10.4": [
        ("ties-dropped", "exact_p = 2 / 35"),
        ("one-missed", "exact_p = 0.086"),
        ("plus-one", "exact_p = 5 / 36"),
        ("two-sided", "exact_p = 0.229"),
        ("percent", "exact_p = 11.4"),
    ],
    "10.5": [
        ("size-for-power", "predicted_power, measured_power = 0.8, 0.052"),
        ("never-rejects", "predicted_power, measured_power = 0.8, 0.001"),
        ("two-sided", swap('alternative="greater", ', "")),
        ("misses-for-power", "predicted_power, measured_power = 0.8, 0.61"),
        ("percent", "predicted_power, measured_power = 80, 39.2"),
    ],
    "10.6": [
        ("sd-of-data", swap("scipy.stats.sem(spending)", "spending.std(ddof=1)")),
        ("null-forgotten", swap("(spending.mean() - 624)", "spending.mean()")),
        ("wrong-sign", swap("(spending.mean() - 624)", "(624 - spending.mean())")),
        ("null-not-imposed", swap("spending - spending.mean() + 624", "spending")),
        ("wrong-tail", swap(">=", "<=")),
        (
            "two-sided",
            """
            test = bl.bootstrap_test(spending, null=624, rng=0)
            survey_t, survey_p = test.statistic, test.pvalue
            """,
        ),
    ],
}
