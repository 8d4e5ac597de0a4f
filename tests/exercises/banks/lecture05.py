from . import swap

RELEASED = {
    "5.1": "atom",
    "5.2": "coverage_of_99",
    "5.3": "m_out_of_n",
    "5.4": "predicted_atoms, measured_atoms",
    "5.5": "top_low, top_high",
    "5.6": "text_5_6",
}

RIGHT = {
    "5.1": ["atom = lambda y, m: scipy.stats.binom.sf(0, m, list(y).count(max(y)) / len(y))"],
    "5.2": [
        "coverage_of_99 = 0.969",
        """
        k = max(k for k in range(20) if (1 - k / 1000) ** 1000 >= 0.005)
        gaps = np.random.default_rng(0).exponential(size=(1_000_000, k + 1))
        coverage_of_99 = np.mean(gaps[:, 0] < gaps[:, 1:].sum(axis=1))
        """,
    ],
    "5.3": [
        """
        def m_out_of_n(y, statistic, m, rate, n_resamples, rng):
            stars = np.sort(statistic(np.random.choice(y, (n_resamples, m)), axis=1))
            low, high = stars[int(0.025 * n_resamples)], stars[int(0.975 * n_resamples)]
            shrink = m**rate / len(y) ** rate
            return [statistic(y) + shrink * (statistic(y) - q) for q in (high, low)]
        """
    ],
    "5.4": [
        """
        predicted_atoms = [0.01, 0.01]
        measured_atoms = []
        for k in (11, 101):
            r = bl.bootstrap(many_waits, lambda y: np.sort(y)[-k], n_resamples=5000)
            measured_atoms.append(round(np.mean(r.replicates == r.estimate), 3))
        """
    ],
    "5.5": [
        """
        scheme = bl.Parametric(scipy.stats.uniform)
        r = bl.bootstrap(depths, np.min, scheme=scheme, n_resamples=5000)
        top_low, top_high = r.interval("basic")
        """,
        """
        top_low = depths.min() - np.ptp(depths) * (1 - 0.025 ** (1 / 25))
        top_high = depths.min() - np.ptp(depths) * (1 - 0.975 ** (1 / 25))
        """,
    ],
}

WRONG = {
    "5.1": [
        ("complement", swap("1 - np", "np")),
        ("limit-for-exact", "atom = lambda y, m: 0.632"),
        ("wrong-size", swap("** m", "** len(y)")),
        ("ties-ignored", "atom = lambda y, m: 1 - (1 - 1 / len(y)) ** m"),
        ("print-for-return", "atom = lambda y, m: print(1 - np.mean(y < y.max()) ** m)"),
    ],
    "5.2": [
        ("nominal-level", "coverage_of_99 = 0.99"),
        ("too-few-gaps", swap("log(0.005)", "log(0.01)")),
        ("too-many-gaps", "coverage_of_99 = 0.984"),
        ("bootstrap-world", swap("0.5**k", "np.exp(-k)")),
        ("complement", "coverage_of_99 = 1 / 32"),
        ("percent", "coverage_of_99 = 96.9"),
    ],
    "5.3": [
        (
            "centred-on-replicates",
            swap("replicates - estimate", "replicates - np.mean(replicates)"),
        ),
        ("limits-reversed", swap("0.975, 0.025", "0.025, 0.975")),
        (
            "percentile-for-basic",
            swap("- np.quantile(errors, [0.975, 0.025])", "+ np.quantile(errors, [0.025, 0.975])"),
        ),
        ("not-rescaled", swap("(m / len(y)) ** rate * ", "")),
        ("rate-ignored", swap("** rate", "** 0.5")),
        ("rate-ignored", swap("** rate", "")),
        ("wrong-size", swap("size=m", "size=len(y)")),
        ("no-replacement", swap("size=m", "size=m, replace=False")),
        ("no-resampling", swap("[statistic(", "[np.max(")),
    ],
    "5.4": [
        ("order-reversed", swap("(11, 101)", "(101, 11)")),
        ("percent", swap("[np.mean", "[100 * np.mean")),
        (
            "drawn-for-equal",
            swap(
                "ordered[:, -k] == np.sort(many_waits)[-k]",
                "(ordered == np.sort(many_waits)[-k]).any(axis=1)",
            ),
        ),
        ("no-replacement", "predicted_atoms = measured_atoms = 1, 1"),
    ],
    "5.5": [
        (
            "percentile-for-basic",
            swap(
                "2 * depths.min() - np.quantile(minima, [0.975, 0.025])",
                "np.quantile(minima, [0.025, 0.975])",
            ),
        ),
        ("limits-reversed", swap("0.975, 0.025", "0.025, 0.975")),
        ("not-parametric", swap("uniform(depths.min(), depths.max(),", "choice(depths,")),
        ("wrong-level", swap("0.975, 0.025", "0.95, 0.05")),
        ("wrong-value", swap("uniform(depths.min(),", "uniform(0,")),
    ],
}
