"""Keep the library's warnings out of the notebook while an explorer shows a failure on purpose.

``warnings.catch_warnings`` acts on every thread. A slider can move while a cell runs, and that
cell must keep its warnings, so this filter matches only in the thread that is drawing.
"""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from bootlab.problems import BootstrapWarning

_drawing = ContextVar("drawing", default=False)


class _MatchesWhileDrawing(type):
    def __subclasscheck__(cls, category: type) -> bool:
        return _drawing.get() and issubclass(category, BootstrapWarning)


class _ExpectedWarning(Warning, metaclass=_MatchesWhileDrawing):
    """To a warnings filter, any `BootstrapWarning` that an explorer causes."""


@contextmanager
def quiet() -> Iterator[None]:
    """Ignore `BootstrapWarning` in this thread."""
    warnings.simplefilter("ignore", _ExpectedWarning)
    token = _drawing.set(True)
    try:
        yield
    finally:
        _drawing.reset(token)
