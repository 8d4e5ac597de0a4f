"""Explorers: widgets that each answer one question about the bootstrap.

Every name in ``__all__`` opens with no arguments. Starting values are keywords, as in
``explore.uniform_max(n=50, seed=1)``. ``explore.projector(True)`` enlarges them all.
"""

from importlib import import_module
from typing import Any

from bootlab.explore.base import projector as projector

_MODULES = {
    "monte_carlo": ["sampling_distribution", "efficiency"],
    "resampling": ["empirical_cdf", "one_resample", "five_samples"],
    "precision": ["n_against_b"],
    "intervals": ["hundred_intervals", "interval_methods"],
    "failure": ["uniform_max", "heavy_tails"],
    "regression": ["regression_schemes"],
    "markov": ["ar_coefficients", "nonlinear_model"],
    "blocks": ["block_builder", "block_length"],
    "well_log": ["well_window"],
    "testing": ["imposing_the_null", "power"],
    "spectra": ["spectrum_bands"],
    "own": ["own_data"],
}
_HOME = {name: module for module, names in _MODULES.items() for name in names}

__all__ = list(_HOME)


def __getattr__(name: str) -> Any:
    """Load an explorer's module when it is first asked for."""
    if name not in _HOME:
        raise AttributeError(f"There is no explorer {name!r}. They are: {', '.join(_HOME)}.")
    return getattr(import_module(f"{__name__}.{_HOME[name]}"), name)


def __dir__() -> list[str]:
    return [*_HOME, "projector"]
