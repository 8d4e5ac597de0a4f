from . import swap

RELEASED = {
    "12.1": "real_readings",
    "12.2": "choice_12_2",
    "12.3": "samples_worth, true_coverage",
    "12.4": "screened_mean_se",
    "12.5": "score_gap, gap_low, gap_high",
    "12.6": "text_12_6",
}

RIGHT = {
    "12.1": [
        "real_readings = lambda column: column.replace(-999, np.nan).dropna().to_numpy()",
        "real_readings = lambda column: [value for value in column if value > -273.15]",
    ],
    "12.3": [
        "samples_worth, true_coverage = 456, 0.68",
        "samples_worth, true_coverage = 455, 0.67",
    ],
    "12.4": [
        """
        def screened_mean_se(y, n_resamples, rng):
            stars = y[np.random.randint(len(y), size=(n_resamples, len(y)))]
            stars[np.abs(scipy.stats.zscore(stars, axis=1)) > 2] = np.nan
            return np.nanmean(stars, axis=1).std()
        """
    ],
    "12.5": [
        """
        score_gap = round(children.a.mean() - children.b.mean(), 2)
        gap_low, gap_high = scipy.stats.bootstrap(
            (children.a, children.b),
            lambda x, y, axis: x.mean(axis) - y.mean(axis),
            paired=True,
            method="percentile",
            confidence_level=0.9,
            n_resamples=5000,
        ).confidence_interval
        """,
        """
        gaps = children["a"] - children["b"]
        score_gap = gaps.mean()
        gap_low, gap_high = np.percentile(np.random.choice(gaps, (5000, 20)).mean(1), [5, 95])
        """,
    ],
}

WRONG = {
    "12.1": [
        ("gaps-kept", swap(".dropna()", "")),
        ("mask-for-values", "real_readings = lambda column: column > -999"),
        ("code-kept", swap("[column != -999]", "")),
        ("gaps-filled", swap("dropna()", "fillna(0)")),
        ("readings-lost", swap("!= -999", ">= 0")),
    ],
    "12.3": [
        ("c-for-c-minus-one", swap("(60 - 1)", "60")),
        ("fields-for-samples", swap("60", "30")),
        ("root-of-factor", swap("1800 / factor", "1800 / factor**0.5")),
        ("variance-for-se", swap("np.sqrt(factor)", "factor")),
        ("one-tail", "samples_worth, true_coverage = 456, 0.84"),
        ("percent", "samples_worth, true_coverage = 456, 68"),
    ],
    "12.4": [
        ("screened-first", swap("rng.choice(y, len(y))", "rng.choice(screened(y), len(y))")),
        ("screened-first", swap("screened(rng.choice(y,", "(rng.choice(screened(y),")),
        ("never-screened", swap("[screened(", "[(")),
        ("no-replacement", swap("len(y))", "len(y), replace=False)")),
        ("variance-for-se", swap("np.std", "np.var")),
        (
            "library-call",
            "screened_mean_se = lambda y, B, rng: bl.bootstrap(y, lambda x: screened(x).mean()).se",
        ),
    ],
    "12.5": [
        ("wrong-sign", swap("r.estimate", "-r.estimate")),
        ("ends-swapped", swap("gap_low, gap_high", "gap_high, gap_low")),
        ("pairs-broken", swap("bl.Paired", "bl.Independent")),
        ("wrong-level", swap(", level=0.9", "")),
        ("wrong-level", swap("level=0.9", "level=0.8")),
    ],
}
