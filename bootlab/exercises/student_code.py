"""Running a student's code quietly, and saying what it did."""

import dis
import io
import linecache
import logging
import sys
import traceback
import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from types import CodeType, FrameType

import numpy as np

from .describe import scrub

#: The library calls that would do a student's work, where an algorithm is asked for.
LIBRARY = frozenset(
    {
        "block_length",
        "bootstrap",
        "bootstrap_test",
        "conf_int",
        "coverage",
        "interval",
        "jackknife",
        "monte_carlo",
        "monte_carlo_test",
        "optimal_block_length",
        "permutation_test",
        "resamples",
        "spectrum",
    }
)
_PACKAGES = ("bootlab.", "scipy.", "arch.", "statsmodels.")
_NEVER_LIBRARY = ("bootlab.exercises", "scipy.stats._distn_infrastructure")


class Printed(io.StringIO):
    """Keeps the start of what is printed, so that a print inside a loop costs no memory."""

    def write(self, text: str) -> int:
        if self.tell() < 1000:
            super().write(text[:1000])
        return len(text)


@contextmanager
def quiet() -> Iterator[Printed]:
    """Hold back prints, warnings and log messages. Yields what was printed."""
    printed, level = Printed(), logging.root.manager.disable
    logging.disable()
    try:
        with (
            redirect_stdout(printed),
            redirect_stderr(Printed()),
            warnings.catch_warnings(action="ignore"),
            np.errstate(all="ignore"),
        ):
            yield printed
    finally:
        logging.disable(level)


@contextmanager
def watching(names: Collection[str]) -> Iterator[list[str]]:
    """Yield a list that gathers calls of library functions with these names, however imported."""
    seen: list[str] = []

    def watch(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and frame.f_code.co_name in names:
            module = str(frame.f_globals.get("__name__"))
            if module.startswith(_PACKAGES) and not module.startswith(_NEVER_LIBRARY):
                seen.append(f"{module.split('.')[0]}'s `{frame.f_code.co_name}`")

    previous = sys.getprofile()
    if names:
        sys.setprofile(watch)
    try:
        yield seen
    finally:
        sys.setprofile(previous)


def error_text(error: BaseException) -> str:
    """Return the last line of a traceback."""
    words = ""
    with suppress(Exception):
        words = str(error)
    return scrub(f"{type(error).__name__}: {words}" if words else type(error).__name__)


def student_line(error: BaseException, namespace: dict[str, object] | None = None) -> str | None:
    """Return the last line that `error` passed through in the notebook or in `namespace`."""
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        if frame.f_globals is namespace or frame.f_globals.get("__name__") == "__main__":
            source = linecache.getline(frame.f_code.co_filename, number).strip()
            place = f"line {number}, in {frame.f_code.co_name}"
            return scrub(f"{place}: {source}" if source else place)
    return None


def fingerprint(code: CodeType) -> list[tuple[str, object]]:
    """Return what a function does, without its comments, layout or place in the notebook."""
    steps: list[tuple[str, object]] = []
    for step in dis.get_instructions(code):
        if step.opname in ("NOP", "PUSH_NULL", "EXTENDED_ARG") or step.opcode in dis.hasjrel:
            continue
        value = fingerprint(step.argval) if isinstance(step.argval, CodeType) else step.argval
        # np.mean(x) compiles as a method call unless the import is in the same cell.
        steps.append((step.opname.replace("METHOD", "ATTR"), value))
    return steps
