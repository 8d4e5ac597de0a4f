from . import swap

RELEASED = {
    "8.1": "circular_block",
    "8.2": "resample_both",
    "8.3": "stationary_resample",
    "8.4": "se_ratio",
    "8.5": "predicted_length, average_ses",
    "8.6": "quiet_share, quiet_share_se",
}

RIGHT = {
    "8.1": [
        "circular_block = lambda y, start, b: (list(y) * 2)[start : start + b]",
        'circular_block = lambda y, start, b: y.take(range(start, start + b), mode="wrap")',
    ],
    "8.2": [
        """
        def resample_both(rain, flow, b, rng):
            days = []
            while len(days) < len(rain):
                start = np.random.randint(0, len(rain) - b + 1)
                days += range(start, start + b)
            return [[series[day] for day in days[: len(rain)]] for series in (rain, flow)]
        """,
        """
        def resample_both(rain, flow, b, rng):
            windows = np.lib.stride_tricks.sliding_window_view(np.array([rain, flow]), b, axis=1)
            return rng.choice(windows, len(rain), axis=1).reshape(2, -1)[:, : len(rain)]
        """,
    ],
    "8.3": [
        """
        def stationary_resample(y, p, rng):
            values = []
            while len(values) < len(y):
                start = rng.integers(len(y))
                values += [y[(start + k) % len(y)] for k in range(rng.geometric(p))]
            return values[: len(y)]
        """
    ],
    "8.4": [
        "se_ratio = 0.882",
        "se_ratio = (np.sum(np.convolve([1] * 4, [1] * 3) ** 2) / 36) ** 0.5",
    ],
    "8.5": [
        """
        predicted_length = 60
        average_ses = {}
        for b in (1, 8, 60):
            starts = np.random.default_rng().integers(120, size=(1000, 120 // b, 1))
            rows = (starts + np.arange(b)).reshape(1000, 120) % 120
            average_ses[b] = np.mean([y[rows].mean(axis=1).std() for y in records])
        average_ses = pd.Series(average_ses)
        """
    ],
    "8.6": [
        """
        quiet_share = round(np.mean(spots < 50), 3)
        rng = np.random.default_rng()
        rows = rng.integers(150, size=(150, 5000))
        for t in range(1, 150):
            rows[t] = np.where(rng.random(5000) < 1 / 15, rows[t], (rows[t - 1] + 1) % 150)
        quiet_share_se = np.mean(spots[rows] < 50, axis=0).std()
        """,
        """
        r = bl.bootstrap(spots, lambda y: np.mean(y < 50), scheme=bl.Stationary(15))
        quiet_share, quiet_share_se = r.estimate, r.se
        """,
    ],
}

BLOCK = "np.arange(start, start + b) % len(y)"
STARTS = "rng.integers(n - b + 1, size=int(np.ceil(n / b)))"

WRONG = {
    "8.1": [
        ("no-wrap", swap(BLOCK, "start : start + b")),
        ("no-wrap", swap("% len(y)", ".clip(max=len(y) - 1)")),
        ("no-wrap", swap("% len(y)", "% (len(y) - 1)")),
        ("wrong-length", swap("start + b)", "start + b + 1)")),
        ("positions", swap(f"y[{BLOCK}]", BLOCK)),
        ("exception", swap(" % len(y)", "")),
    ],
    "8.2": [
        ("pairs-broken", swap("flow[days]", "flow[rng.permutation(days)]")),
        ("wrong-size", swap("int(np.ceil(n / b))", "n // b")),
        ("wrong-size", swap("[:n]", "")),
        ("not-from-data", swap("rain[days], flow[days]", "days, days")),
        ("same-resample", swap("rng.integers", "np.random.default_rng(0).integers")),
        ("blocks-broken", swap("ravel()", 'ravel("F")')),
        ("non-overlapping", swap("rng.integers(n - b + 1,", "b * rng.integers(n // b,")),
        ("last-block-missing", swap("n - b + 1", "n - b")),
        ("unequal-starts", swap("integers(n - b + 1,", "integers(1, n - b + 1,")),
        ("no-replacement", swap(STARTS, "rng.permutation(n - b + 1)")),
        ("one-block", swap(STARTS, "np.full(n, rng.integers(n - b + 1))")),
        (
            "circular",
            """
            def resample_both(rain, flow, b, rng):
                n = len(rain)
                days = (rng.integers(n, size=(n, 1)) + np.arange(b)).ravel()[:n] % n
                return rain[days], flow[days]
            """,
        ),
        (
            "library-call",
            """
            def resample_both(rain, flow, b, rng):
                return bl.resamples((rain, flow), 1, scheme=bl.MovingBlock(b), rng=rng)[0]
            """,
        ),
    ],
    "8.3": [
        ("no-wrap", swap("(rows[-1] + 1) % n", "min(rows[-1] + 1, n - 1)")),
        ("no-wrap", swap("< p", "< p or rows[-1] + 1 == n")),
        ("coin-reversed", swap("< p", "> p")),
        ("unequal-starts", swap("[rng.integers(n)]", "[0]")),
        ("wrong-size", swap("< n:", "<= n:")),
        ("fixed-length", swap("rng.random() < p", "len(rows) % round(1 / p) == 0")),
    ],
    "8.4": [
        ("variance-for-se", "se_ratio = 0.778"),
        ("shuffled", "se_ratio = 0.577"),
        ("joins-ignored", "se_ratio = 1"),
        ("covariances-once", swap("+ 2 * (", "+ (")),
        ("upside-down", "se_ratio = 1.134"),
    ],
    "8.5": [
        ("shuffled", "predicted_length, average_ses = 8, [records.std(1).mean() / 120**0.5] * 3"),
        ("variance-for-se", swap("np.mean(ses)", "np.mean(np.square(ses))")),
        ("wrong-value", "predicted_length, average_ses = 60, [0.113, 0.19, 0.226]"),
    ],
    "8.6": [
        ("count-for-share", swap("r.estimate", "quiet.sum()")),
        ("percent", swap("r.estimate", "100 * r.estimate")),
        ("variance-for-se", swap("r.se", "r.variance")),
        ("shuffled", swap("bl.Stationary(15)", "bl.IID()")),
        ("wrong-value", swap("r.se", "quiet.std()")),
    ],
}
