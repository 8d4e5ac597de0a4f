"""What can be said from the replicates: measures, intervals and diagnostics."""

from .diagnostics import Diagnostic
from .interval import Interval
from .result import Result

__all__ = ["Diagnostic", "Interval", "Result"]
