"""A view's tables and charts as rows of numbers. The view must have been drawn `in_full`."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, TypeAlias

import numpy as np

from bayes_core.arrays import Table
from bayes_explorer.charts.figure import Figure
from bayes_explorer.charts.marks import Axis, Trace
from bayes_explorer.display.numbers import NOTHING
from bayes_explorer.display.parsing import read_number
from bayes_explorer.display.text import BOLD, FULL

Rows: TypeAlias = list[list[Any]]
_JOINS = re.compile(" (to|or|and|of) ")


def plain(text: str) -> str:
    return text.replace(FULL, "").replace(BOLD, "")


def _number(text: str) -> float | None:
    """Only what was computed is a number: a group that is called 1/2 stays so."""
    try:
        written = plain(text).rpartition("= ")[2].replace(" percentage points", "%")
        return float(read_number(written).value) if FULL in text else None
    except ValueError:
        return None


def _values(cell: str) -> list[tuple[str, Any]]:
    """A cell's parts, each with the word that brings it in: 1 to 2 is ("", 1), ("to", 2)."""
    pieces = ["", *_JOINS.split(cell.replace(BOLD, ""))]
    numbers = [_number(piece) for piece in pieces[1::2]]
    if None not in numbers:
        return list(zip(pieces[::2], numbers, strict=True))
    text = "" if cell == NOTHING else plain(cell)
    return [("", text), *(("number", number) for number in stressed(cell))]


def stressed(sentence: str) -> list[float]:
    """The numbers in bold."""
    pieces = (piece for part in sentence.split(BOLD)[1::2] for piece in _JOINS.split(part))
    return [number for number in map(_number, pieces) if number is not None]


def table_rows(cells: list[list[str]]) -> Rows:
    """With a further column for each further number that a cell holds."""
    columns = []
    for title, *column in zip(*cells, strict=True):
        for parts in zip_longest(*map(_values, column), fillvalue=("", "")):
            word = next((word for word, _ in parts if word), "")
            columns.append([plain(title) + f": {word}" * bool(word), *(v for _, v in parts)])
    return [list(line) for line in zip(*columns, strict=True)]


def chart_rows(figure: Figure) -> Rows:
    """Every plotted point. A range has a second value of x, and a pointer may show a chance."""
    x, y = plain(figure.x.title), plain(figure.y.title)
    names = [text for t in figure.traces if t.look.get("margin") for text in t.look["texts"]]
    rows: Rows = [["Series", x, y or "Name", f"{x}: to", "Probability"]]
    for trace in figure.traces:
        if trace.mark in ("need", "label") or trace.look.get("keyed"):  # keyed bars have a table
            continue
        for i, (across, up, to) in enumerate(_points(trace)):
            if np.isnan(across):
                continue
            name = trace.look["texts"][i][0] if trace.mark == "flag" else _name(figure, trace)
            height = names[-int(up)] if names and np.isfinite(up) else _value(figure.y, up)
            tips = trace.look.get("tips")
            chance = _number(tips[i].rpartition(" ")[2]) if tips else None
            rows.append(
                [plain(name), _value(figure.x, across), height, _value(figure.x, to), chance]
            )
    used = [any(cell is not None for cell in column[1:]) for column in zip(*rows, strict=True)]
    return [[cell for cell, kept in zip(line, used, strict=True) if kept] for line in rows]


def _points(trace: Trace) -> Iterator[Table]:
    """x, y and a range's far end, for each point. A bar or a stick is the middle of its top."""
    points, none = trace.points, np.array([np.nan])
    x, y, to = points["x"], points.get("y", none), none
    if trace.mark == "band":
        x, to = x[::2], x[1::2]
    elif trace.mark == "rect":
        x, y = (x + points["x2"]) / 2, (y + points["y2"]) / 2 if np.any(y) else points["y2"]
    elif trace.mark == "rule":
        y, to = points["y2"], np.where(points["x2"] == x, np.nan, points["x2"])
    return iter(np.column_stack(np.broadcast_arrays(x, y, to)))


def _value(axis: Axis, place: float) -> float | None:
    if not np.isfinite(place) or (axis.style == "power" and abs(place) >= 300):  # off the scale
        return None
    return float(f"{10**place if axis.style == 'power' else place:.14g}")


def _name(figure: Figure, trace: Trace) -> str:
    """As in the key. Each prior is named for the posterior that shares its colour."""
    colour = trace.look.get("color")
    entries = [entry for entry in figure.key if entry.get("color") == colour and entry["text"]]
    if trace.look.get("backdrop"):
        owners = [e["text"] for e in entries if e["mark"] != "band" and not e.get("backdrop")]
        owner = owners[0].removeprefix("Posterior").strip(", ") if owners else ""
        return trace.name or "Prior" + f", {owner}" * (bool(owner) and colour != "muted")
    if trace.mark == "band":
        return trace.name or "Shaded"
    dashes = trace.look.get("strokeDash", "none")
    alike = (entry["text"] for entry in entries if entry.get("strokeDash") == dashes)
    return trace.name or next(alike, "Guide" if trace.mark == "rule" else figure.y.title)
