"""The course's one palette, its figure style, and text that stays as typed."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.rcsetup import cycler


@dataclass(frozen=True)
class Style:
    """A colour with the line style and marker that tell it apart in grey.

    Attributes
    ----------
    color, linestyle, marker
        As matplotlib takes them.
    filled : bool
        Whether a histogram in this style is filled or only outlined.

    Examples
    --------
    >>> TRUTH.line  # for ax.plot(x, y, **TRUTH.line) or ax.axvline(x, **TRUTH.line)
    {'color': '#000000', 'linestyle': '-'}
    """

    color: str
    linestyle: Any = "-"
    marker: str = "o"
    filled: bool = False

    @property
    def line(self) -> dict[str, Any]:
        """Keywords that make ``ax.plot`` draw a line in this style."""
        return {"color": self.color, "linestyle": self.linestyle}

    @property
    def points(self) -> dict[str, Any]:
        """Keywords that make ``ax.plot`` draw unjoined points in this style."""
        return {"color": self.color, "marker": self.marker, "linestyle": "none"}


# The hues are Okabe and Ito's, and then Paul Tol's.
TRUTH = Style("#000000", "-", "D")
ESTIMATE = Style("#D55E00", "--", "^")
BOOTSTRAP = Style("#0072B2", "-.", "o", filled=True)
DATA = Style("#777777", "-", "o", filled=True)
MISS = Style("#D55E00", "-", "X")
METHODS = (
    Style("#009E73", "--", "s"),
    Style("#CC79A7", ":", "v"),
    Style("#E69F00", "-.", "P"),
    Style("#332288", (0, (7, 2)), "*"),
    Style("#56B4E9", (0, (4, 1, 1, 1, 1, 1)), "<"),
    Style("#882255", (0, (2, 2)), ">"),
    Style("#999933", (0, (7, 1, 2, 1)), "p"),
)
FILL_ALPHA = 0.35


def use_style() -> None:
    """Give every later pyplot figure the course's size, fonts and colours."""
    styles = (BOOTSTRAP, *METHODS)
    settings: dict[Any, Any] = {
        "figure.figsize": (6.4, 3.2),
        "figure.dpi": 90,
        "figure.facecolor": "white",
        "figure.constrained_layout.use": True,
        "font.size": 10,
        "axes.titlesize": 11,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.prop_cycle": cycler(color=[style.color for style in styles]),
        "legend.fontsize": 9,
        "legend.frameon": False,
        "lines.linewidth": 1.6,
        "lines.markersize": 5,
    }
    # Jupyter's backend applies settings of its own when it starts, so start it first.
    import matplotlib.pyplot as plt

    plt.close(plt.figure())
    mpl.rcParams.update(settings)


def literal(text: object) -> str:
    r"""Return `text` in the form that matplotlib shows exactly as typed.

    Matplotlib reads ``$...$`` as mathematics, and leaves a label that starts with an underscore
    out of the legend. Pass any name that a user chose through this, once.

    Examples
    --------
    >>> print(literal("cost in $"))
    cost in \$
    """
    escaped = str(text).replace("$", r"\$")
    return "\N{ZERO WIDTH SPACE}" + escaped if escaped.startswith("_") else escaped


def axes_or_new(ax: Axes | None) -> Axes:
    """Return `ax`, or the Axes of a new pyplot figure."""
    if ax is not None:
        return ax
    import matplotlib.pyplot as plt

    return plt.subplots(figsize=(6.4, 3.2), layout="constrained")[1]


def percent(share: float) -> str:
    """Write a share as a percentage, without rounding a rare event to nothing.

    Examples
    --------
    >>> percent(0.95), percent(0.6321), percent(0.0002), percent(0.9999)
    ('95%', '63.2%', '0.02%', '99.99%')
    """
    digits = 6 if share > 0.999 else 3 if share >= 0.1 else 2
    return f"{float(f'{100 * share:.{digits}g}'):g}%"
