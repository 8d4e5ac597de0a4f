"""The ways to draw a resample. Every variant of the bootstrap is one of these."""

from typing import Any

from .base import RowScheme, Scheme
from .blocks import CircularBlock, MovingBlock, NonOverlappingBlock
from .cluster import Cluster
from .dependence import block_length
from .fitted import Parametric, Smoothed
from .geometric import Stationary, TruncatedGeometric
from .markov import Autoregressive, Markov
from .regression import Residual, Wild
from .rows import IID, Independent, MOutOfN, Paired

__all__ = [
    "IID",
    "Autoregressive",
    "CircularBlock",
    "Cluster",
    "Independent",
    "MOutOfN",
    "Markov",
    "MovingBlock",
    "NonOverlappingBlock",
    "Paired",
    "Parametric",
    "Residual",
    "RowScheme",
    "Scheme",
    "Smoothed",
    "Stationary",
    "TruncatedGeometric",
    "Wild",
    "block_length",
]


def as_scheme(scheme: Any) -> Scheme:
    """Check the `scheme` argument, whose default is `IID`."""
    if isinstance(scheme, type) and issubclass(scheme, Scheme):
        raise TypeError(f"The scheme needs its brackets: scheme={scheme.__name__}(...).")
    if scheme is not None and not isinstance(scheme, Scheme):
        raise TypeError(f"scheme must be a scheme such as bl.Paired(), not {scheme!r}.")
    return scheme or IID()
