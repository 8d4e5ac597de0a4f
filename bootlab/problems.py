"""How the library says that something is wrong: one warning, one refusal, a few checks."""

import difflib
import numbers
from collections.abc import Iterable
from typing import Any

MAX_COUNT = 10_000_000


class BootstrapWarning(UserWarning):
    """A result was computed, but there is a reason to distrust it."""


class Refusal(ValueError):
    """The call is well formed, but no trustworthy answer exists for these data.

    A coverage study counts refusals, and lets every other error through.
    """


def whole_number(value: object, name: str, least: int = 1, most: int = MAX_COUNT) -> int:
    """Return `value` as an int, or say why it is not a whole number in range."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a whole number, not {value!r}.")
    number: Any = value
    if number > most:
        raise ValueError(f"{name}={value} is above the limit of {most:,}.")
    if not number >= least or number % 1:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value}.")
    return int(number)


def real_number(value: object, name: str) -> float:
    """Return `value` as a float, or say that it is not a finite number."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {value!r}.")
    if not abs(float(value)) < float("inf"):
        raise ValueError(f"{name} must be finite, not {value}.")
    return float(value)


def confidence_level(value: object) -> float:
    """Return a level strictly between 0 and 1."""
    level = real_number(value, "level")
    if not 0 < level < 1:
        hint = f" For {level:g}%, write level={level / 100:g}." if 1 < level < 100 else ""
        raise ValueError(f"level must lie between 0 and 1, not {level:g}.{hint}")
    return level


def one_of(value: object, name: str, options: Iterable[str]) -> str:
    """Return the option that `value` names, in any letter case, or list the options."""
    options = list(options)
    word = str(value).lower()
    if isinstance(value, str) and word in options:
        return word
    close = difflib.get_close_matches(word, options, n=1)
    hint = f" Did you mean {close[0]!r}?" if close else ""
    raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, not {value!r}.{hint}")
