from . import swap

RELEASED = {
    "4.1": "lower_limit",
    "4.2": "bootstrap_t",
    "4.3": "p_low, p_high",
    "4.4": "predicted_misses, measured_misses",
    "4.5": "choice_4_5",
    "4.6": "percentile_limits, bca_limits",
}

T_LIMITS = "y.mean() - t_high * se, y.mean() - t_low * se"
BCA_BY_HAND = """
stars = np.random.choice(scores, (20_000, 20)).var(axis=1, ddof=1)
percentile_limits = np.percentile(stars, [5, 95])
left_out = np.array([np.delete(scores, i).var(ddof=1) for i in range(20)])
J = {}
a = np.sum(J**3) / (6 * np.sum(J**2) ** 1.5)
z0 = scipy.stats.norm.ppf(np.mean(stars < scores.var(ddof=1)))
u = z0 + np.array([-1.645, 1.645])
bca_limits = np.quantile(stars, scipy.stats.norm.cdf(z0 + u / (1 - a * u)))
"""

RIGHT = {
    "4.1": [
        "lower_limit = lambda t, stars, level: 2 * t - sorted(stars)[int(level * len(stars))]",
        "lower_limit = lambda t, stars, level: 2 * t - sorted(stars)[int(level * len(stars)) - 1]",
        "lower_limit = lambda t, stars, level: np.percentile(2 * t - stars, 100 - 100 * level)",
        swap("estimate, level)", 'estimate, level, method="weibull")'),
    ],
    "4.2": [
        """
        def bootstrap_t(y, n_resamples, rng):
            pivots = []
            for _ in range(n_resamples):
                star = y[np.random.randint(len(y), size=len(y))]
                pivots.append((y.mean() - star.mean()) / star.std())
            return y.mean() + y.std() * np.percentile(pivots, [2.5, 97.5])
        """,
        swap("axis=1, ddof=1", "axis=1"),
    ],
    "4.3": [
        """
        from statistics import NormalDist

        cdf, z0 = NormalDist().cdf, NormalDist().inv_cdf(0.58)
        p_low, p_high = (round(cdf(z0 + 1 / (1 / (z0 + z) - 0.08)), 4) for z in (-1.645, 1.645))
        """
    ],
    "4.4": [
        """
        predicted_misses = 0.025, 0.025
        table = bl.coverage(population, np.mean, truth=1, n=8, methods="basic", n_datasets=10_000)
        measured_misses = table[["miss_low", "miss_high"]]
        """
    ],
    "4.6": [
        BCA_BY_HAND.format("left_out.mean() - left_out"),
        """
        percentile_limits, bca_limits = (
            scipy.stats.bootstrap(
                (scores,), np.var, n_resamples=20_000, confidence_level=0.9, method=method
            ).confidence_interval
            for method in ("percentile", "BCa")
        )
        """,
    ],
}

WRONG = {
    "4.1": [
        ("percentile-for-basic", "lower_limit = lambda t, r, level: np.quantile(r, 1 - level)"),
        ("ends-swapped", swap("estimate, level)", "estimate, 1 - level)")),
        ("two-sided", swap("estimate, level)", "estimate, (1 + level) / 2)")),
        ("not-an-error", swap("replicates - estimate", "replicates")),
        ("level-ignored", swap("estimate, level)", "estimate, 0.95)")),
    ],
    "4.2": [
        ("ends-swapped", swap(T_LIMITS, "y.mean() + t_low * se, y.mean() + t_high * se")),
        ("not-studentized", swap("/ se_star", "/ se")),
        ("percentile-for-t", swap(T_LIMITS, "np.quantile(resamples.mean(1), [0.025, 0.975])")),
        ("limits-reversed", swap("t_low, t_high =", "t_high, t_low =")),
        ("sd-for-se", swap("axis=1, ddof=1) / np.sqrt(n)", "axis=1, ddof=1)")),
        ("library-call", "bootstrap_t = lambda y, B, rng: bl.bootstrap(y, np.mean).interval()"),
    ],
    "4.3": [
        ("wrong-level", swap("0.05, 0.95", "0.025, 0.975")),
        ("tail-not-halved", swap("0.05, 0.95", "0.1, 0.9")),
        ("share-for-z0", swap("scipy.stats.norm.ppf(0.58)", "0.58")),
        ("wrong-sign", swap("0.58", "0.42")),
        ("no-acceleration", swap("0.08", "0")),
        ("z0-once", swap("cdf(z0 + ", "cdf(")),
        ("z-for-p", swap("scipy.stats.norm.cdf", "")),
        ("percent", "p_low, p_high = 13.74, 99.11"),
    ],
    "4.4": [
        ("sides-swapped", "predicted_misses = measured_misses = 0.166, 0.015"),
        ("percentile-for-basic", "predicted_misses = measured_misses = 0.021, 0.135"),
        ("nominal-level", "predicted_misses = measured_misses = 0.025, 0.025"),
        ("estimate-for-truth", "predicted_misses = measured_misses = 0, 0"),
        ("percent", "predicted_misses = measured_misses = 1.5, 16.6"),
    ],
    "4.6": [
        ("methods-swapped", swap('"percentile"', '"bca"')),
        ("basic-for-percentile", swap('"percentile"', '"basic"')),
        ("wrong-level", swap(", level=0.9", "")),
        ("wrong-level", swap('"bca", level=0.9', '"bca"')),
        ("sd-for-variance", swap("np.var", "np.std")),
        ("percentile-for-bca", swap('"bca"', '"percentile"')),
        ("acceleration-sign", BCA_BY_HAND.format("left_out - left_out.mean()")),
        ("no-acceleration", swap('"bca"', '"bc"')),
    ],
}
