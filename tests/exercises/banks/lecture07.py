from . import swap

RELEASED = {
    "7.1": "residuals_of",
    "7.2": "markov_resample",
    "7.3": "futures",
    "7.4": "se_ratio, true_coverage",
    "7.5": "predicted_se, measured_se",
    "7.6": "theta3, theta3_low, theta3_high",
}

RIGHT = {
    "7.1": [
        "residuals_of = lambda y, F: [y[i + 2] - F(y[i + 1], y[i]) for i in range(len(y) - 2)]",
        """
        def residuals_of(y, F):
            y = pd.Series(y)
            return (y - F(lag1=y.shift(1), lag2=y.shift(2))).dropna()
        """,
    ],
    "7.2": [
        """
        def markov_resample(y, F, rng):
            e = y[2:] - F(y[1:-1], y[:-2])
            series = list(y[:2])
            for shock in np.random.choice(e - e.mean(), len(e)):
                series.append(F(series[-1], series[-2]) + shock)
            return series
        """,
        swap("choice(centred)", "choice(centred) * np.sqrt((len(y) - 2) / (len(y) - 5))"),
    ],
    "7.3": [
        """
        def futures(y, F, noise, steps, n_paths, rng):
            ends = []
            for _ in range(n_paths):
                path = list(y)
                for _ in range(steps):
                    path.append(F(path[-1], path[-2]) + noise[rng.integers(len(noise))])
                ends.append(path[-1])
            return ends
        """
    ],
    "7.4": [
        "se_ratio, true_coverage = 0.5, 0.673",
        """
        correlations = 0.6 ** np.arange(1, 100)  # at the even lags; the odd ones are zero
        se_ratio = (1 + 2 * correlations.sum()) ** -0.5
        true_coverage = scipy.stats.chi2.cdf((1.96 * se_ratio) ** 2, 1)
        """,
    ],
    "7.5": [
        """
        predicted_se = 5
        windows = np.lib.stride_tricks.sliding_window_view(sunspots[:-1], 9)
        design = np.column_stack([np.ones(300), windows])
        fit = np.linalg.lstsq(design, sunspots[9:])[0]
        noise = np.random.choice(sunspots[9:] - design @ fit, (309, 2000))
        star = np.tile(sunspots[:, None], 2000)
        for i in range(9, 309):
            star[i] = fit[0] + fit[1:] @ star[i - 9 : i] + noise[i]
        measured_se = star.mean(axis=0).std()
        """,
        swap("Autoregressive(9)", "Autoregressive(), n_resamples=2000"),
    ],
    "7.6": [
        """
        def terms(lag1, lag2):
            return np.stack([np.ones_like(lag1), lag1, lag2, abs(lag1 - lag2)], axis=-1)

        def fit(y):
            return np.linalg.lstsq(terms(y[1:-1], y[:-2]), y[2:])[0]

        theta = fit(century)
        noise = century[2:] - terms(century[1:-1], century[:-2]) @ theta
        star = np.tile(century[:, None], 3000)
        for i in range(2, 100):
            star[i] = terms(star[i - 1], star[i - 2]) @ theta + np.random.choice(noise, 3000)
        theta3 = round(theta[3], 3)
        theta3_low, theta3_high = np.percentile([fit(y)[3] for y in star.T], [2.5, 97.5])
        """
    ],
}

WRONG = {
    "7.1": [
        ("lags-swapped", swap("y[1:-1], y[:-2]", "y[:-2], y[1:-1]")),
        ("wrong-sign", swap("y[2:] - F", "-y[2:] + F")),
        ("predictions", swap("y[2:] - ", "")),
        (
            "already-centred",
            "residuals_of = lambda y, F: (e := y[2:] - F(y[1:-1], y[:-2])) - e.mean()",
        ),
        ("wrong-shape", "residuals_of = lambda y, F: y - F(np.roll(y, 1), np.roll(y, 2))"),
    ],
    "7.2": [
        ("not-recursive", swap("F(star[i - 1], star[i - 2])", "F(y[i - 1], y[i - 2])")),
        ("residuals-not-centred", swap("choice(centred)", "choice(residuals)")),
        ("lags-swapped", swap("star[i - 1], star[i - 2]", "star[i - 2], star[i - 1]")),
        ("wrong-start", swap("y.copy()", "np.zeros(len(y))")),
        ("not-from-residuals", swap("rng.choice(centred)", "rng.normal(0, centred.std())")),
        ("not-from-residuals", swap("star[i - 2]", "y[i - 2]")),
        ("no-replacement", swap("rng.choice(centred)", "centred[::-1][i - 2]")),
        ("same-noise", swap("rng.choice", "np.random.default_rng(0).choice")),
    ],
    "7.3": [
        ("lags-swapped", swap("y[-1], y[-2]", "y[-2], y[-1]")),
        ("wrong-start", swap("y[-1], y[-2]", "y[1], y[0]")),
        ("wrong-steps", swap("range(steps)", "range(steps + 1)")),
        ("no-variation", swap("rng.choice(noise, size=n_paths)", "np.zeros(n_paths)")),
        ("not-recursive", swap("size=n_paths)", "size=n_paths) * (_ == steps - 1)")),
        ("same-noise", swap("rng.choice", "np.random.default_rng(0).choice")),
        ("wrong-value", swap("n_paths), lag1", "n_paths), lag2")),
    ],
    "7.4": [
        ("variance-for-se", swap("np.sqrt", "")),
        ("ratio-inverted", "se_ratio, true_coverage = 2, 1"),
        ("model-forgiven", "se_ratio, true_coverage = 1, 0.95"),
        ("noise-for-series", "se_ratio, true_coverage = 0.4, 0.567"),
        ("nominal-level", "se_ratio, true_coverage = 0.5, 0.95"),
        ("one-tail", "se_ratio, true_coverage = 0.5, 0.836"),
        ("level-rescaled", "se_ratio, true_coverage = 0.5, 0.475"),
        ("percent", "se_ratio, true_coverage = 0.5, 67.3"),
    ],
    "7.5": [
        ("order-lost", "predicted_se = measured_se = scipy.stats.sem(sunspots)"),
        ("too-few-lags", swap("(9)", "(2)")),
        ("sd-of-data", "predicted_se = measured_se = sunspots.std()"),
        ("variance-for-se", swap(".se", ".variance")),
    ],
    "7.6": [
        ("wrong-parameter", swap("component(3)", "component(2)")),
        ("limits-reversed", swap("theta3_low, theta3_high", "theta3_high, theta3_low")),
        ("wrong-level", swap('"percentile"', '"percentile", level=0.9')),
        (
            "linear-world",
            swap(
                'r.component(3).interval("percentile")',
                "bl.bootstrap(century, model.fit, scheme=bl.Autoregressive(2), n_resamples=999)"
                ".component(3).quantile([0.025, 0.975])",
            ),
        ),
    ],
}
