"""Monte Carlo and the bootstrap, as one loop with many ways to draw.

Examples
--------
>>> import numpy as np, bootlab as bl
>>> r = bl.bootstrap(bl.datasets.load("aircondit")["hours"], np.mean, rng=0)
>>> low, high = r.interval()
>>> low < r.estimate < high
True
"""

import importlib
from typing import Any

from . import datasets, stats
from .problems import BootstrapWarning, Refusal
from .result import Diagnostic, Interval, Result
from .result.hypothesis import HypothesisTest
from .schemes import (
    IID,
    Autoregressive,
    CircularBlock,
    Cluster,
    Independent,
    Markov,
    MOutOfN,
    MovingBlock,
    NonOverlappingBlock,
    Paired,
    Parametric,
    Residual,
    RowScheme,
    Scheme,
    Smoothed,
    Stationary,
    TruncatedGeometric,
    Wild,
    block_length,
)
from .stats.models import MarkovModel, RegressionModel
from .studies.bootstrap import bootstrap, resample_blocks, resamples
from .studies.coverage import coverage, repeated_intervals
from .studies.jackknife import Jackknife, jackknife
from .studies.monte_carlo import monte_carlo
from .studies.null_tests import bootstrap_test
from .studies.permutation import permutation_test
from .studies.spectrum import Spectrum, spectrum
from .studies.tables import interval_table, precision_table

__all__ = [
    "IID",
    "Autoregressive",
    "BootstrapWarning",
    "CircularBlock",
    "Cluster",
    "Diagnostic",
    "HypothesisTest",
    "Independent",
    "Interval",
    "Jackknife",
    "MOutOfN",
    "Markov",
    "MarkovModel",
    "MovingBlock",
    "NonOverlappingBlock",
    "Paired",
    "Parametric",
    "Refusal",
    "RegressionModel",
    "Residual",
    "Result",
    "RowScheme",
    "Scheme",
    "Smoothed",
    "Spectrum",
    "Stationary",
    "TruncatedGeometric",
    "Wild",
    "block_length",
    "bootstrap",
    "bootstrap_test",
    "coverage",
    "datasets",
    "interval_table",
    "jackknife",
    "monte_carlo",
    "permutation_test",
    "precision_table",
    "repeated_intervals",
    "resample_blocks",
    "resamples",
    "spectrum",
    "stats",
]


def __getattr__(name: str) -> Any:
    """Import the parts that need matplotlib or ipywidgets only when they are used."""
    if name in ("plots", "explore", "exercises"):
        return importlib.import_module(f".{name}", __name__)
    if name == "__version__":
        return importlib.import_module("importlib.metadata").version(__name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
