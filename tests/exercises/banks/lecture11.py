from . import swap

RELEASED = {
    "11.1": "peak_period",
    "11.2": "threshold",
    "11.3": "resample_periodogram",
    "11.4": "band_multiplier",
    "11.5": "predicted_alarms, measured_alarms",
    "11.6": "cycle_share, cycle_share_se",
}

RIGHT = {
    "11.1": ["peak_period = lambda raw, n, dt: 1 / np.fft.rfftfreq(n, dt)[1:][raw.argmax()]"],
    "11.2": [
        "threshold = 9.2",
        "threshold = scipy.stats.expon.isf(0.05 / 500)",  # Bonferroni's bound is as good here.
    ],
    "11.3": [
        """
        def resample_periodogram(raw, estimate, rng):
            picks = np.random.randint(len(raw), size=len(raw))
            scale = np.mean(raw / estimate)
            return [f * raw[j] / estimate[j] / scale for f, j in zip(estimate, picks)]
        """
    ],
    "11.4": [
        """
        def band_multiplier(errors, level):
            z = scipy.stats.zscore(errors, ddof=1)
            return sorted(max(abs(row)) for row in z)[int(level * len(z)) - 1]
        """,
        """
        def band_multiplier(errors, level):
            table = pd.DataFrame(errors)
            return ((table - table.mean()) / table.std()).abs().max(axis=1).quantile(level)
        """,
    ],
    "11.5": [
        """
        import scipy.signal

        predicted_alarms = 0.05
        spectra = (scipy.signal.periodogram(y)[1] for y in red)
        measured_alarms = sum(max(each) / np.mean(each) > 7.6 for each in spectra) / 1000
        """
    ],
    "11.6": [
        """
        def part(y):
            power = np.abs(np.fft.rfft(y - y.mean(-1, keepdims=True))) ** 2
            return power[..., 16:23].sum(-1) / power[..., 1:100].sum(-1)

        cycle_share = round(part(spots), 3)
        lags = np.array([np.r_[1, spots[t - 9 : t]] for t in range(9, 200)])
        fit = np.linalg.lstsq(lags, spots[9:])[0]
        series = np.tile(spots, (2000, 1))
        for t in range(9, 200):
            shocks = np.random.choice(spots[9:] - lags @ fit, 2000)
            series[:, t] = fit[0] + series[:, t - 9 : t] @ fit[1:] + shocks
        cycle_share_se = part(series).std()
        """
    ],
}

WRONG = {
    "11.1": [
        ("off-by-one", swap(" + 1", "")),
        ("frequency-for-period", "peak_period = lambda raw, n, dt: (raw.argmax() + 1) / (n * dt)"),
        ("in-steps", swap("n * spacing", "n")),
    ],
    "11.2": [
        ("pointwise", "threshold = 3.0"),
        ("mean-of-maximum", "threshold = 6.8"),
        ("n-for-count", swap("500", "1001")),
        ("wrong-tail", swap("0.95", "0.05")),
    ],
    "11.3": [
        (
            "additive-residuals",
            "resample_periodogram = lambda raw, f, rng: f + rng.choice(raw - f, len(raw))",
        ),
        ("not-rescaled", swap(" / residuals.mean()", "")),
        ("centred-on-zero", swap("/ residuals.mean()", "- residuals.mean()")),
        ("noise-twice", swap("estimate *", "raw *")),
        ("not-from-ratios", swap("estimate *", "estimate +")),
        ("not-from-ratios", "resample_periodogram = lambda raw, f, rng: rng.choice(raw, len(raw))"),
        ("no-replacement", swap("size=len(raw)", "size=len(raw), replace=False")),
    ],
    "11.4": [
        ("pointwise", swap(".max(axis=1)", "")),
        ("one-side", swap("np.abs(z)", "z")),
        ("tail-halved", swap("worst, level", "worst, (1 + level) / 2")),
        ("wrong-axis", swap("axis=1", "axis=0")),
        ("not-standardized", swap(" - errors.mean(axis=0)", "")),
        ("not-standardized", swap("errors.std(axis=0)", "errors.std()")),
        ("not-standardized", swap("np.abs(z)", "np.abs(errors)")),
    ],
    "11.5": [
        ("share-of-values", swap("periodograms.max(axis=1)", "periodograms.T")),
        ("white-noise", "predicted_alarms = measured_alarms = 0.05"),
        ("percent", swap("np.mean(", "100 * np.mean(")),
    ],
    "11.6": [
        ("off-by-one", swap("np.arange(1, len(raw) + 1)", "np.arange(len(raw)).clip(1)")),
        ("percent", swap("r.estimate", "100 * r.estimate")),
        ("shuffled", swap("scheme=bl.Autoregressive(9), ", "")),
        ("variance-for-se", swap("r.se", "r.variance")),
    ],
}
