from . import swap

RELEASED = {
    "1.1": "bias",
    "1.2": "simulate",
    "1.3": "variance_bias",
    "1.4": "estimator_cdf",
    "1.5": "predicted_ratio, measured_ratio",
    "1.6": "choice_1_6",
    "1.7": "survey_bias, survey_se",
    "1.8": "text_1_8",
}

RIGHT = {
    "1.1": ["bias = lambda values, theta: sum(v - theta for v in values) / len(values)"],
    "1.2": [
        """
        def simulate(draw, estimator, n, K, rng):
            own = np.random.default_rng()
            return [estimator(draw(own, n)) for _ in range(K)]
        """,
        """
        def simulate(draw, estimator, n, n_datasets, rng):
            return estimator(draw(rng, n * n_datasets).reshape(n_datasets, n), axis=1)
        """,
    ],
    "1.3": ["variance_bias = 9 * 7 / 8 - 9", "variance_bias = -1.125"],
    "1.4": [
        """
        def estimator_cdf(draw, estimator, n, t, n_datasets, rng):
            above = sum(estimator(draw(rng, n)) > t for _ in range(n_datasets))
            return 1 - above / n_datasets
        """
    ],
    "1.5": [
        """
        predicted_ratio = 1.25
        means = scipy.stats.laplace(3, 2).rvs((5000, 51)).mean(axis=1)
        medians = np.median(scipy.stats.laplace(3, 2).rvs((5000, 51)), axis=1)
        measured_ratio = round(medians.std(ddof=1) / means.std(ddof=1), 2)
        """
    ],
    "1.7": [
        """
        surveys = pd.DataFrame(town[np.random.randint(60, size=(15, 5000))])
        survey_bias = (surveys.median() - np.mean(town)).mean()
        survey_se = surveys.median().std(ddof=0)
        """,
        """
        surveys = bl.monte_carlo(
            lambda rng, n: rng.choice(town, n), np.median, n=15, truth=town.mean(), rng=1
        )
        survey_bias, survey_se = surveys.bias, surveys.se
        """,
    ],
}

WRONG = {
    "1.1": [
        ("wrong-sign", swap("np.mean(estimates) - truth", "truth - np.mean(estimates)")),
        ("wrong-sign", swap("np.mean(estimates) - truth", "abs(np.mean(estimates) - truth)")),
        ("absolute-errors", swap("(estimates) - truth", "(abs(estimates - truth))")),
        ("truth-not-subtracted", swap(" - truth", "")),
        ("wrong-shape", swap("np.mean(estimates)", "estimates")),
        ("wrong-value", swap("np.mean", "np.median")),
        ("print-for-return", swap("return np.mean(estimates) - truth", "print(estimates.mean())")),
    ],
    "1.2": [
        ("same-data", swap("draw(rng, n)", "draw(np.random.default_rng(0), n)")),
        ("wrong-size", swap("draw(rng, n)", "draw(rng, n_datasets)")),
        ("wrong-size", swap("return estimates", "return estimates[:n]")),
        (
            "library-call",
            """
            def simulate(draw, estimator, n, n_datasets, rng):
                return bl.monte_carlo(draw, estimator, n=n, n_datasets=n_datasets).replicates
            """,
        ),
        ("estimator-ignored", swap("estimator(data)", "np.mean(data)")),
        ("wrong-value", swap("draw(rng, n)", "rng.normal(size=n)")),
    ],
    "1.3": [
        ("wrong-sign", "variance_bias = 9 / 8"),
        ("truth-not-subtracted", "variance_bias = 9 * 7 / 8"),
        ("sd-for-variance", "variance_bias = -3 / 8"),
        ("unbiased", "variance_bias = 0"),
        ("wrong-value", "variance_bias = -9 / 7"),
    ],
    "1.4": [
        ("population-cdf", swap("np.mean(estimates <= t)", "(datasets <= t).mean()")),
        ("strict-inequality", swap("<= t", "< t")),
        ("count-for-share", swap("np.mean(", "np.sum(")),
        ("wrong-value", swap("estimator(data)", "np.mean(data)")),
    ],
    "1.5": [
        ("upside-down", swap("rng.laplace", "rng.normal")),
        ("variance-for-se", swap(".std()", ".var()")),
        ("unfinished", swap("predicted_ratio = 1.0", "predicted_ratio = ...")),
    ],
    "1.7": [
        ("wrong-truth", swap("town.mean()", "np.median(town)")),
        ("wrong-sign", swap("medians.mean() - town.mean()", "town.mean() - medians.mean()")),
        ("sd-of-data", swap("medians.std", "town.std")),
        ("variance-for-se", swap("medians.std", "medians.var")),
        ("wrong-value", swap("std(ddof=1)", "std(ddof=1) / np.sqrt(15)")),
    ],
}
