"""Results as text and as HTML, with no more digits than the simulation supports."""

import html
import math
from collections.abc import Sequence

from .diagnostics import Diagnostic

Table = list[list[str]]


def decimals_for(low: float, high: float) -> int:
    """Count the decimals that show three digits of the distance from `low` to `high`."""
    sizes = [abs(size) for size in (high - low, low, high) if 0 < abs(size) < math.inf]
    return 2 - math.floor(math.log10(sizes[0])) if sizes else 0


def number_text(value: float, decimals: int) -> str:
    """Write a number that is known to so many decimals."""
    if not math.isfinite(value) or -6 < decimals <= 7:
        return f"{value:z.{max(decimals, 0)}f}"
    digits = decimals + (math.floor(math.log10(abs(value))) if value else -decimals)
    return f"{value:.{min(max(digits, 0), 15)}e}" if digits >= 0 and value else "0"


def interval_text(low: float, high: float, decimals: int) -> str:
    """Write a pair of limits."""
    return f"[{number_text(low, decimals)}, {number_text(high, decimals)}]"


def figure_text(value: float, error: float) -> str:
    """Write a figure with its Monte-Carlo error, to the error's first digit or two."""
    if not 1e-13 * abs(value) < error < math.inf:
        return f"{value:z.6g}"
    decimals = -math.floor(math.log10(error / 2))
    return f"{number_text(value, decimals)} ± {number_text(error, decimals)}"


def as_text(title: str, table: Table, diagnostics: Sequence[Diagnostic]) -> str:
    """Lay a result out for a terminal."""
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in table]
    notes = [f"{'Warning' if d.serious else 'Note'}. {d.title}: {d.message}" for d in diagnostics]
    return "\n".join([title, *lines, *notes])


def as_html(title: str, table: Table, diagnostics: Sequence[Diagnostic]) -> str:
    """Lay a result out for a notebook. The class names keep MathJax away from users' labels."""

    def row(cells: list[str], tag: str) -> str:
        first, *rest = map(html.escape, cells)
        return f"<tr><th>{first}</th>{''.join(f'<{tag}>{c}</{tag}>' for c in rest)}</tr>"

    notes = "".join(
        f'<p style="border-left: 4px solid {"#d55e00" if d.serious else "#999"}; '
        f'padding-left: 0.6em; max-width: 48em"><b>{"Warning" if d.serious else "Note"}. '
        f"{html.escape(d.title)}:</b> {html.escape(d.message)}</p>"
        for d in diagnostics
    )
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{html.escape(title)}</b></p>'
        f'<table style="margin-left: 0"><thead>{row(table[0], "th")}</thead>'
        f"<tbody>{''.join(row(cells, 'td') for cells in table[1:])}</tbody></table>{notes}</div>"
    )
