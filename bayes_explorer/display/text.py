"""Text that can read differently at each stop of a slider.

A varying part holds all its readings in line, between private-use characters, so f-strings
and `join` work on it as on any string. The browser shows the reading for the thumb's stop.
A visitor's own words never hold these characters, because they are not printable.
"""

import re
from collections.abc import Sequence

import numpy as np

from bayes_core.arrays import Truth

VARYING, NEXT, BOLD = "\ue000", "\ue001", "\ue002"
FULL = "\ue003"  # follows a number that is written for a spreadsheet
_SUPERSCRIPTS = str.maketrans("0123456789-,", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻\u202f")


def each(readings: Sequence[str]) -> str:
    """One reading for each stop."""
    if readings.count(readings[0]) == len(readings):
        return readings[0]
    return VARYING + NEXT.join(readings) + VARYING


def readings(text: str, stops: int) -> list[str]:
    """A text as it reads at each stop."""
    parts = text.split(VARYING)
    if len(parts) == 1:
        return [text] * stops
    columns = [part.split(NEXT) if i % 2 else [part] * stops for i, part in enumerate(parts)]
    return list(map("".join, zip(*columns, strict=True)))


def choose(index: Truth | float, texts: Sequence[str]) -> str:
    """At each stop, the text with that index."""
    if not getattr(index, "ndim", 0):
        return texts[int(index)]
    picks: list[int] = np.ravel(index).astype(int).tolist()
    if len(set(picks)) == 1:
        return texts[picks[0]]
    columns = {pick: readings(texts[pick], len(picks)) for pick in set(picks)}
    return each([columns[pick][stop] for stop, pick in enumerate(picks)])


def either(condition: Truth | float, yes: str, no: str = "") -> str:
    return choose(condition, (no, yes))


def alike(first: str, second: str) -> Truth:
    """Whether two texts read the same, at each stop."""
    varying = (first + second).split(VARYING)[1:2]
    if not varying:
        return first == second
    stops = varying[0].count(NEXT) + 1
    return np.array([*map(str.__eq__, readings(first, stops), readings(second, stops))])


class Uneven(Exception):
    """A page's very structure differs between stops, so they need frames of their own."""

    def __init__(self, condition: Truth | float) -> None:
        self.condition = np.asarray(condition)


def throughout(condition: Truth | float) -> bool:
    """A condition that an `if` can use, because it is the same at every stop."""
    holding = np.count_nonzero(condition)
    if 0 < holding < np.size(condition):
        raise Uneven(condition)
    return bool(holding)


def sentences(first: str, *others: str) -> str:
    """Joined by spaces, leaving out any that is empty at a stop."""
    return first + "".join(either(alike(text, ""), "", f" {text}") for text in others)


def strong(text: str) -> str:
    return BOLD + text + BOLD


def raised(text: str) -> str:
    """A number as an exponent."""
    return text.translate(_SUPERSCRIPTS)


def capital(text: str) -> str:
    if text.startswith(VARYING):
        return each(
            [capital(one) for one in readings(text, text.split(VARYING)[1].count(NEXT) + 1)]
        )
    return text[:1].upper() + text[1:]


def printable(text: str, limit: int) -> str:
    """A visitor's text on one line. A long one loses its middle, since names differ at the ends."""
    ends = text if len(text) < 8 * limit else text[: 4 * limit] + text[-4 * limit :]
    line = re.sub(" +", " ", "".join(c if c.isprintable() else " " for c in ends)).strip()
    tail = limit // 3
    return line if len(line) <= limit else f"{line[: limit - tail - 1]}…{line[-tail:]}"
