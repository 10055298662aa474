"""A posterior as a small table, for a terminal or a notebook."""

from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from html import escape
from typing import TypeAlias

import numpy as np

Rows: TypeAlias = list[list[str]]  # the first is the heading
_WIDE = Context(prec=4, Emin=MIN_EMIN, Emax=MAX_EMAX)


def from_log(log: float) -> str:
    """e^log to four digits, even where a float would round it to 0."""
    if 700 < abs(log) < 1e12:
        return f"{_WIDE.exp(Decimal(log)):e}"
    return f"{np.exp(log):.4g}"


def as_text(rows: Rows) -> str:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = ([name.ljust(first), *map(str.rjust, cells, widths)] for name, *cells in rows)
    return "\n".join(map("  ".join, lines))


def as_html(rows: Rows) -> str:
    def line(tag: str, cells: list[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(line("td", cells) for cells in rows[1:])
    return f"<table><thead>{line('th', rows[0])}</thead><tbody>{body}</tbody></table>"
