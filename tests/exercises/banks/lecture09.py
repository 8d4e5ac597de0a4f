from . import swap

RELEASED = {
    "9.1": "effective_size",
    "9.2": "block_lengths",
    "9.3": "real_level, errors_apart",
    "9.4": "predicted_misses, measured_misses",
    "9.5": "mean_length, density_low, density_high",
    "9.6": "text_9_6",
}

RIGHT = {
    "9.1": [
        "effective_size = lambda y, se: len(y) * (y.std() / np.sqrt(len(y)) / se) ** 2",
        "effective_size = lambda y, se: int(np.var(y) / se**2)",
    ],
    "9.2": [
        """
        def block_lengths(p, cap, size, rng):
            chances = (1 - p) ** np.arange(cap)
            return 1 + np.random.choice(cap, size, p=chances / chances.sum())
        """,
        # The geometric law has no memory, so folding it back gives the truncated law too.
        "block_lengths = lambda p, cap, size, rng: (rng.geometric(p, size) - 1) % cap + 1",
    ],
    "9.3": ["real_level, errors_apart = 0.8, 4.7", swap("(1.60 - 1.25)", "(1.25 - 1.60)")],
    "9.4": [
        """
        predicted_misses = 0.05
        scheme = bl.TruncatedGeometric(p=0.25)
        runs = bl.bootstrap(gamma, np.mean, scheme=scheme, n_resamples=50_000).replicates
        ses = runs.reshape(1000, 50).std(axis=1)
        measured_misses = np.mean((ses < 1.053) | (ses > 1.287))
        """
    ],
    "9.5": [
        """
        mean_length = round(bl.block_length(density, kind="stationary"), 1)
        se = bl.bootstrap(density, np.mean, scheme=bl.Stationary(), n_resamples=5000).se
        density_low, density_high = (density.mean() + np.array([-1.645, 1.645]) * se).round(5)
        """
    ],
}

WRONG = {
    "9.1": [
        ("not-squared", "effective_size = lambda y, se: y.std() / se"),
        ("inflation-factor", "effective_size = lambda y, se: se**2 / (y.var() / len(y))"),
        ("print-for-return", "effective_size = lambda y, se: print(y.var() / se**2)"),
    ],
    "9.2": [
        ("clipped", "block_lengths = lambda p, M, size, rng: rng.geometric(p, size).clip(1, M)"),
        (
            "uniform-lengths",
            "block_lengths = lambda p, M, size, rng: rng.integers(M, size=size) + 1",
        ),
        ("cap-left-out", swap("> cap", ">= cap")),
        ("out-of-range", swap("while", "if")),
        (
            "wrong-size",
            """
            def block_lengths(p, cap, size, rng):
                lengths = rng.geometric(p, size)
                return lengths[lengths <= cap]
            """,
        ),
    ],
    "9.3": [
        ("one-tail", "real_level, errors_apart = 0.9, 4.7"),
        ("z-for-level", "real_level, errors_apart = 1.28, 4.7"),
        ("whole-width", swap("82.40", "80.80")),
        ("percent", "real_level, errors_apart = 80, 4.7"),
        ("one-error", swap("np.hypot", "max")),
        ("errors-added", swap("np.hypot", "np.add")),
        ("error-of-a-mean", swap("sqrt(2 * ", "sqrt(")),
    ],
    "9.4": [
        ("same-seed", "predicted_misses, measured_misses = 0.3, 0.0"),
        ("one-direction", "predicted_misses, measured_misses = 0.3, 0.15"),
        ("hits-for-misses", "predicted_misses, measured_misses = 0.3, 0.68"),
        ("percent", "predicted_misses, measured_misses = 30, 32"),
    ],
    "9.5": [
        ("circular-rule", swap(', "stationary"', "")),
        ("p-for-length", "mean_length, density_low, density_high = 0.1, 2.5, 2.6"),
        ("shuffled", swap("scheme=scheme, ", "")),
        ("wrong-level", swap(", level=0.9", "")),
        ("one-sided-z", swap("level=0.9", "level=0.8")),
        ("ends-swapped", swap("density_low, density_high", "density_high, density_low")),
        ("wrong-value", swap('"normal", ', "")),
    ],
}
