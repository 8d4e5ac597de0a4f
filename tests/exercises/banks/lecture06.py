from . import swap

RELEASED = {
    "6.1": "wild_resample",
    "6.2": "se_by_residuals, se_by_wild",
    "6.3": "origin_slopes",
    "6.4": "cluster_rows",
    "6.5": "predicted_ses, measured_ses",
    "6.6": "spending, residual_se, wild_se",
}

SIGNS = "rng.choice([-1, 1], size=len(y))"
DRAWN_ROWS = "np.concatenate([np.flatnonzero(labels == name) for name in drawn])"

RIGHT = {
    "6.1": [
        "wild_resample = lambda y, f, rng: np.where(np.random.rand(len(y)) < 0.5, y, 2 * f - y)",
        swap(SIGNS, "rng.normal(size=len(y))"),
        swap(SIGNS, "rng.choice([-0.618034, 1.618034], len(y), p=[0.723607, 0.276393])"),
        swap("(y - fitted)", "(y - fitted - np.mean(y - fitted))"),
        swap("(y - fitted)", "np.abs(y - fitted)"),
    ],
    "6.2": [
        "se_by_residuals, se_by_wild = 1.183, 0.632",
        """
        from itertools import product

        s, e = [1, 2, 3, 4, 5], np.array([1, -4, 6, -4, 1])
        se_by_residuals = np.polyfit(s, np.array(list(product(e, repeat=5))).T, 1)[0].std()
        se_by_wild = np.polyfit(s, np.array(list(product(*zip(e, -e)))).T, 1)[0].std()
        """,
    ],
    "6.3": [
        """
        def origin_slopes(s, y, n_resamples, rng):
            fit = lambda y: np.sum(s * y) / np.sum(s**2)
            line, n = fit(y) * s, len(y)
            noise = (y - line - np.mean(y - line)) * np.sqrt(n / (n - 1))
            return [fit(line + noise[np.random.randint(n, size=n)]) for _ in range(n_resamples)]
        """
    ],
    "6.4": [
        """
        def cluster_rows(labels, rng):
            members = {}
            for row, label in enumerate(labels):
                members.setdefault(label, []).append(row)
            groups = list(members.values())
            return [row for i in rng.integers(len(groups), size=len(groups)) for row in groups[i]]
        """
    ],
    "6.5": [
        """
        predicted_ses = 0.0043, 0.0043
        s, y = merged.hours.to_numpy(), merged.amount.to_numpy()
        pairs, cluster = [], []
        for _ in range(2000):
            rows = np.random.randint(108, size=108)
            pairs.append(np.polyfit(s[rows], y[rows], 1)[0])
            rows = np.ravel(np.random.randint(27, size=(27, 1)) + [0, 27, 54, 81])
            cluster.append(np.polyfit(s[rows], y[rows], 1)[0])
        measured_ses = np.std(pairs), np.std(cluster)
        """
    ],
    "6.6": [
        """
        s, y = families.income.to_numpy(), families.foodexp.to_numpy()
        line = np.polyval(np.polyfit(s, y, 1), s)
        at_2000 = lambda y: np.polyval(np.polyfit(s, y.T, 1), 2000)
        spending = round(at_2000(y), 1)
        residual_se = at_2000(line + np.random.choice(y - line, (5000, 80))).std(ddof=1)
        wild_se = at_2000(line + np.random.normal(size=(5000, 80)) * (y - line)).std(ddof=1)
        """,
        swap("bl.Wild()", 'bl.Wild(weights="mammen")'),
    ],
}

WRONG = {
    "6.1": [
        ("same-resample", swap("rng.choice", "np.random.default_rng(0).choice")),
        ("responses-resampled", "wild_resample = lambda y, fitted, rng: rng.choice(y, len(y))"),
        ("curve-left-out", swap("fitted + ", "")),
        ("residuals-shuffled", swap("(y - fitted)", "rng.choice(y - fitted, len(y))")),
        ("noise-not-centred", swap("[-1, 1]", "[0, 1]")),
        ("noise-not-centred", swap("fitted + ", "y + ")),
        ("one-sign-for-all", swap(", size=len(y)", "")),
        ("wrong-value", swap(SIGNS, "rng.uniform(-1, 1, len(y))")),
    ],
    "6.2": [
        ("variance-for-se", swap("np.sqrt", "")),
        ("variance-for-se", "se_by_residuals, se_by_wild = 1.183, 0.4"),
        ("schemes-swapped", "se_by_residuals, se_by_wild = 0.632, 1.183"),
        ("textbook-divisor", swap("squares.mean()", "squares.sum() / 3")),
        ("textbook-divisor", swap("squares.mean()", "squares.sum() / 4")),
        ("sd-of-data", swap("np.sum(w**2) * ", "")),
        ("variances-pooled", "se_by_residuals = se_by_wild = 1.183"),
    ],
    "6.3": [
        ("residuals-not-centred", swap("choice(centred", "choice(residuals")),
        ("intercept-added", swap("slope = s @ y / (s @ s)", "slope = np.polyfit(s, y, 1)[0]")),
        ("no-variation", swap("choice(centred", "choice([0]")),
        (
            "no-replacement",
            swap(
                "rng.choice(centred, size=(n_resamples, len(y)))",
                "np.array([rng.permutation(centred) for _ in range(n_resamples)])",
            ),
        ),
    ],
    "6.4": [
        ("mask-for-rows", swap(DRAWN_ROWS, "np.isin(labels, drawn)")),
        ("not-joined", swap("np.concatenate", "")),
        ("not-row-numbers", swap(DRAWN_ROWS, "drawn")),
        ("clusters-broken", "cluster_rows = lambda g, rng: rng.integers(len(g), size=len(g))"),
        ("no-replacement", swap("size=len(names)", "size=len(names), replace=False")),
        ("repeats-dropped", swap(DRAWN_ROWS, "np.flatnonzero(np.isin(labels, drawn))")),
        ("wrong-size", swap("size=len(names)", "size=len(labels)")),
        ("same-resample", swap("rng.choice", "np.random.default_rng(0).choice")),
        ("unequal-chances", swap("choice(names", "choice(labels")),
    ],
    "6.5": [
        ("order-reversed", "predicted_ses = measured_ses = 0.0043, 0.002"),
        ("clusters-broken", swap('merged["device"]', "merged.index")),
        ("wrong-data", "predicted_ses = measured_ses = 0.0043, 0.0043"),
        ("wrong-value", swap("component(1)", "component(0)")),
    ],
    "6.6": [
        ("intercept-left-out", swap("(*data) @ [1, 2000]", "(*data) @ [0, 2000]")),
        ("schemes-swapped", swap("bl.Wild()", "bl.Residual()")),
        ("se-of-slope", swap("replicates @ [1, 2000]", "replicates[:, 1]")),
        ("covariance-ignored", swap("replicates @ [1, 2000]", "replicates[:, 1] * 2000")),
    ],
}
