"""Drawing on a matplotlib Axes, in the one palette that lectures and explorers share.

Every drawing function takes ``ax=None`` (a new figure) and returns the Axes.
"""

from bootlab.plots.histograms import distribution, null_distribution
from bootlab.plots.series import blocks, ecdf, spectrum
from bootlab.plots.studies import coverage, intervals
from bootlab.plots.style import (
    BOOTSTRAP,
    DATA,
    ESTIMATE,
    METHODS,
    MISS,
    TRUTH,
    Style,
    literal,
    use_style,
)

__all__ = [
    "BOOTSTRAP",
    "DATA",
    "ESTIMATE",
    "METHODS",
    "MISS",
    "TRUTH",
    "Style",
    "blocks",
    "coverage",
    "distribution",
    "ecdf",
    "intervals",
    "literal",
    "null_distribution",
    "spectrum",
    "use_style",
]
