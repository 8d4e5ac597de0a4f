"""Start-up time, peak memory and growth, each measured in a new process.

python benchmarks/limits.py
"""

import subprocess
import sys
import time

FIRST_INTERVAL = {
    "bootlab": "import bootlab as bl; bl.bootstrap(x, np.mean).interval()",
    "scipy": "import scipy.stats as st; st.bootstrap((x,), np.mean)",
}
SAMPLE = "import numpy as np; g = np.random.default_rng(0); x, y = g.lognormal(size=(2, {n}))\n"
REPORT = """
import resource, time, warnings, scipy.special, bootlab as bl
warnings.simplefilter("ignore"); S = bl.stats; B = {count}
def run(data, f, scheme=None):
    return bl.bootstrap(data, f, scheme=scheme, n_resamples=B, progress=False)
{warm_up}
start = time.perf_counter(); {job}
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""
JOBS = {
    "Mean, default interval": "run(x, np.mean).interval()",
    "Median, default interval": "run(x, np.median).interval()",
    "Correlation, BCa": "run((x, y), S.correlation, bl.Paired()).interval('bca')",
    "Regression by pairs, BCa": "run((x, y), S.ols, bl.Paired()).interval('bca')",
    "Wild regression, default interval": "run((x, y), S.ols, bl.Wild()).interval()",
    "Stationary blocks, default interval": "run(x, np.mean, bl.Stationary(20)).interval()",
    "Sieve, percentile": "run(x, np.mean, bl.Autoregressive()).interval('percentile')",
    "A function, percentile": "run(x, lambda v: v.mean()).interval('percentile')",
    "Permutation test": "bl.permutation_test((x, y), n_resamples=B, progress=False)",
    "Spectrum": "bl.spectrum(x, n_resamples=B, progress=False).band()",
}


def measure(job, n, count, warm=True):
    """Give seconds and MB. A first run keeps imports out of the time."""
    code = SAMPLE.format(n=n) + REPORT.format(job=job, count=count, warm_up=job * warm)
    return map(float, subprocess.check_output([sys.executable, "-c", code]).split())


def start_up(code):
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", SAMPLE.format(n=30) + code], check=True)
    return time.perf_counter() - start


def main():
    for name, code in FIRST_INTERVAL.items():
        print(
            f"Python, import and a first interval, {name}: {min(map(start_up, [code] * 5)):.2f} s"
        )

    print("From n = 100,000 and B = 199: time for 10 n, time for 10 B, and MB at n = 1,000,000")
    for name, job in JOBS.items():
        base, _ = measure(job, 100_000, 199)
        longer, memory = measure(job, 1_000_000, 199)
        more, _ = measure(job, 100_000, 1999)
        print(
            f"{name:36} {base:5.2f} s {longer / base:5.1f} x {more / base:5.1f} x {memory:4.0f} MB"
        )

    for name, job, n in [
        ("Mean, default interval", JOBS["Mean, default interval"], 1_000_000),
        ("Correlation, BCa", JOBS["Correlation, BCa"], 50_000),
        ("A function, BCa", "run(x, lambda v: v.mean()).interval('bca')", 50_000),
    ]:
        seconds, memory = measure(job, n, 9999, warm=False)
        print(f"{name}, n = {n:,}, B = 9,999: {seconds:.1f} s, {memory:.0f} MB")


if __name__ == "__main__":
    main()
