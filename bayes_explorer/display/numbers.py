"""Numbers as people read them: the digits that matter, and never a false 0%, 100%, nan or inf.

Each function takes a float or a slider's whole array, and gives text (see `text`).
"""

import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

import numpy as np

from bayes_core.arrays import Number, Table, Truth, axes, quiet, stack
from bayes_explorer.display.text import FULL, NEXT, each, either, raised

NOTHING = "–"
SMALLEST = 1e-300
# Exact halves such as 1/16 round up whichever side the integral's last digits fall on.
_NUDGE = 1e-5
_LEADING_ZERO = re.compile(r"0\.(?<![\d,]0\.)")
_IN_FULL = ContextVar("in_full", default=False)


@contextmanager
def in_full() -> Iterator[None]:
    """While this lasts, every number is written plainly, to 12 digits, for a spreadsheet."""
    token = _IN_FULL.set(True)
    try:
        yield
    finally:
        _IN_FULL.reset(token)


def _full(x: Number, spell: Callable[[float], str], unit: str = "") -> str:
    def one(value: float) -> str:
        digits = 15 if value % 1 == 0 else 12
        return f"{value if abs(value) >= SMALLEST else 0:.{digits}g}{FULL}{unit}"

    return each([one(v) if math.isfinite(v) else spell(v) for v in np.ravel(x).tolist()])


def _power(x: Number) -> Number:
    """The place of the first digit. 0.1 counts as 0.1 even if it was computed as 0.0999…"""
    return np.floor(np.log10(np.abs(x)) + 1e-9)


def scientific(x: float, digits: int = 2) -> str:
    if math.isnan(x):
        return NOTHING
    if math.isinf(x):
        return f"more than 10{raised('300')}"
    if abs(x) < SMALLEST:
        return f"less than 10{raised('-300')}" if x else "0"
    mantissa, exponent = f"{x * (1 + 1e-9):.{digits - 1}e}".split("e")
    return f"{mantissa.replace('-', '−')} × 10{raised(str(int(exponent)))}"


def _fixed(
    x: Number, decimals: Number, unusual: Truth, spell: Callable[[float], str], unit: str = ""
) -> str:
    """Fixed-point text. Negative decimals round to tens, hundreds …; unusual values are spelt."""

    def one(value: float, decimals: float, unusual: bool) -> str:
        if unusual or not math.isfinite(value):
            return spell(value)
        places = int(min(decimals, 17)) if decimals > 0 else 0
        if decimals < 0:
            value = round(value / 10.0**-decimals + _NUDGE) * 10.0**-decimals
        value += ((value > 0) - (value < 0)) * _NUDGE * 0.1**places
        return f"{value:,.{places}f}{unit}".replace("-", "−")

    if _IN_FULL.get():
        return _full(x, spell, unit)
    if not axes(x, decimals):
        return one(float(x), float(decimals), bool(unusual))
    # The plain ones, which are nearly all, come from one formatting call.
    x, decimals, unusual = stack((x, decimals, np.asarray(unusual)))
    places = np.fmin(np.fmax(decimals, 0), 17)
    arguments: list[Any] = [0] * (2 * len(x))
    arguments[::2] = places.astype(int).tolist()
    arguments[1::2] = (x + np.sign(x) * _NUDGE * 0.1**places).tolist()
    pattern = f"%.*f{unit.replace('%', '%%')}{NEXT}" * len(x)
    texts = (pattern % tuple(arguments)).replace("-", "−").split(NEXT)[:-1]
    for i in ((unusual > 0) | (decimals < 0) | ~(np.abs(x) < 999.5)).nonzero()[0].tolist():
        texts[i] = one(x.item(i), decimals.item(i), unusual.item(i) > 0)
    return each(texts)


def whole(x: Number) -> str:
    return _fixed(x, 0, np.abs(x) >= 1e16, scientific)


@lru_cache(maxsize=4096)
def _short(value: float, digits: int) -> str:
    if not 1e-4 <= abs(value) < 1e15:  # where the "g" format would use an e
        return re.sub(r"\.?0+ ", " ", scientific(value, min(digits, 6)))
    rounded = round(value) if abs(value) >= 10**digits else float(f"{value:.{digits}g}")
    return f"{rounded:,.15g}".replace("-", "−")


def short(x: Number, digits: int = 4) -> str:
    """A setting, without trailing zeros: 0.5, 176, 2,400."""
    if _IN_FULL.get():
        return _full(x, lambda value: _short(value, digits))
    return each([_short(value, digits) for value in np.asarray(x).ravel().tolist()])


def share(x: Number) -> str:
    """A setting as a percentage: 95%, 0.25%."""
    return short(100 * x, 12) + "%"


def counted(x: Number, one: str, many: str) -> str:
    return f"{short(x)} {either(x == 1, one, many)}"


@quiet
def significant(x: Number, digits: int) -> str:
    size = np.abs(x)
    unusual = (size < 1e-4) | (size >= 1e9)
    return _fixed(x, digits - 1 - _power(x), unusual, lambda v: scientific(v, min(digits, 3)))


@quiet
def precise(x: Number, sd: Number = 1.0) -> str:
    """Six decimals, as textbooks print, and more where a narrow posterior needs them."""
    usual = np.minimum(6, np.maximum(6 - _power(x), 0))
    decimals = np.fmax(usual, np.fmin(np.fmax(3 - _power(x), 1 - _power(sd)), 13 - _power(x)))
    unusual = (
        (np.abs(x) < 1e-4) & ~(np.abs(x) > 100 * sd) | (np.abs(x) < 1e-12) | (np.abs(x) > 1e13)
    )
    return _fixed(x, decimals, unusual, lambda v: scientific(v, 4))


@quiet
def precise_chance(p: Number) -> str:
    def spell(value: float) -> str:
        return "1" if value == 1 else "over 0.999999" if value > 0.5 else scientific(value, 4)

    return _fixed(p, np.fmax(6, 3 - _power(p)), (p < 1e-4) | (p > 0.999999), spell)


def from_log(log: Number, certain: Truth = False) -> Table:
    """A probability that is 0 or 1 only if it truly is, whatever rounding makes of its log."""
    return np.where(log > -np.inf, np.where(certain, 1.0, uncertain(np.exp(log))), 0.0)


@quiet
def error(grid: Number, exact: Number, sd: Number = 1.0) -> str:
    """How far the grid is out, in the last digits that `precise` shows."""
    gap = np.subtract(grid, exact)
    decimals = np.fmax(np.minimum(6, 6 - _power(exact)), 1 - _power(sd))
    decimals = np.fmax(decimals, 3 - _power(np.fmax(np.abs(grid), np.abs(exact))))
    gap = np.where((np.abs(gap) < 0.5 * 0.1**decimals) | (np.abs(gap) < SMALLEST), 0.0, gap)
    return _fixed(gap, decimals, (gap == 0) | (decimals > 10) | (np.abs(gap) > 1e13), scientific)


def uncertain(p: Number) -> Number:
    """A probability that is 0 or 1 only through rounding."""
    return np.minimum(np.maximum(p, 5e-324), 1 - 1e-16)


@quiet
def chance(p: Number) -> str:
    """A probability as a percentage. Exactly 0 or 1 is taken at its word: see `uncertain`."""

    def spell(percent: float) -> str:
        if percent in (0, 100):
            return f"{percent:.0f}%"
        return "over 99.99%" if percent > 50 else scientific(percent / 100)

    percent = np.where(p < 1, np.minimum(100 * p, 99.999), 100 * p)
    return _fixed(percent, _chance_decimals(p), (p < 1e-5) | (p > 0.9999), spell, "%")


def _chance_decimals(p: Number) -> Number:
    return np.where(p > 0.99, 2, np.fmax(1, 1 - _power(100 * p)))


@quiet
def chance_against(p: Number, certainty: Number) -> str:
    """`chance`, except where rounding would hide which side of a verdict's bar it is on."""
    bar = np.where(p > 0.5, certainty, np.round(1 - certainty, 12))
    gap = np.abs(p - bar)
    hidden = (gap < 0.005 * 0.1 ** _chance_decimals(p)) & (gap > 1e-10) & (gap < bar / 2)
    if _IN_FULL.get() or not np.any(hidden):
        return chance(p)
    return either(hidden, f"just {either(p < bar, 'under', 'over')} {share(bar)}", chance(p))


@quiet
def factor(log: Number, digits: int = 5) -> str:
    """The size of a Bayes factor, whichever way it points."""

    def spell(log10: float) -> str:
        if not math.isfinite(log10):
            return NOTHING if math.isnan(log10) else "infinitely many"
        if log10 > 1e4:  # the log is good to a relative 1e-6, which no longer fixes a mantissa
            return "about 10" + raised(whole(float(f"{log10:.5g}")))
        mantissa, carry = f"{10 ** (log10 % 1):.1e}".split("e")
        return f"{mantissa} × 10{raised(str(int(log10) + int(carry)))}"

    log10 = np.abs(log) / np.log(10)
    if _IN_FULL.get():  # no spreadsheet holds more than 10³⁰⁸
        return _full(10**log10, spell) if log10 < 308 else spell(log10)
    small = log10 < 6
    decimals = digits - 1 - np.floor(log10)
    return _fixed(np.where(small, 10**log10, log10), decimals, ~small, spell)


@lru_cache(maxsize=4096)
def _lowest_terms(x: float, most: int) -> tuple[int, int]:
    rest, (old_top, old_bottom), (top, bottom) = x, (0, 1), (1, 0)
    while bottom <= most and math.isfinite(rest):  # the convergents of a continued fraction
        term = math.floor(rest + 1e-9)
        old_top, top = top, term * top + old_top
        old_bottom, bottom = bottom, term * bottom + old_bottom
        if bottom <= most and abs(top / bottom - x) <= 1e-12 * x:
            return top, bottom
        rest = 1 / abs(rest - term) if rest != term else math.inf
    return 0, 0


def lowest_terms(x: Number, most: int) -> tuple[Number, Number]:
    """The top and bottom of x as a fraction, or zeros if the bottom would pass `most`."""
    found = np.array([_lowest_terms(value, most) for value in np.ravel(x).tolist()], dtype=float)
    top, bottom = found.T.reshape(2, *np.shape(x))
    return top, bottom


def fraction(x: Number, always: bool) -> str:
    """1/3 and not 0.3333. Unless `always`, only a simple one whose decimals would never end."""

    def one(value: float) -> str:
        top, bottom = _lowest_terms(value, 10_000 if always else 12)
        shown = bottom > 1 and top < 1e4 and (always or 1000 % bottom)
        return f"{top}/{bottom}" if shown else _short(value, 4)

    if _IN_FULL.get():
        return short(x)
    values = np.ravel(x).tolist()
    texts = {value: one(value) for value in set(values)}
    return each([texts[value] for value in values])


@dataclass(frozen=True)
class Style:
    """How a page writes values of its unknown."""

    kind: Literal["percent", "average", "number", "ppm", "one_in"]

    @property
    def in_percent(self) -> bool:
        """Whether boxes and axes show percentages."""
        return self.kind in ("percent", "ppm", "one_in")

    @quiet
    def value(self, x: Number, sd: Number) -> str:
        """An estimate, to two digits of its uncertainty."""
        if self.kind == "one_in":
            digits = np.fmin(np.fmax(_power(np.divide(x, sd)) + 2, 2), 12)
            one_in = _fixed(np.divide(1, x), digits - 1 - _power(np.divide(1, x)), x < 1e-15, str)
            return either(x >= 1e-15, f"1 in {one_in}", significant(x, 2))
        scale, unit = {"percent": (100, "%"), "ppm": (1e6, " ppm")}.get(self.kind, (1, ""))
        decimals = np.fmin(1 - _power(sd * scale), np.where(sd > 0, 13 - _power(x * scale), 2))
        nearest_end = np.abs(x) if self.kind == "number" else np.fmin(np.abs(x), 1 - x)
        decimals = np.fmax(decimals, np.where(nearest_end > 0, -_power(nearest_end * scale), 0))
        decimals = np.where(x == 0, 0, decimals)
        decimals = np.maximum(decimals, 3) if self.kind == "average" else decimals
        tiny = (np.abs(x * scale) < 1e-5) & (x != 0) & ~(np.abs(x) > 30 * sd)
        tiny |= np.abs(x) > 1e15  # or huge
        text = _fixed(x * scale, decimals, tiny, lambda v: scientific(v / scale), unit)
        return self.trimmed(text)

    def rough(self, x: Number) -> str:
        """A raw rate, to about three digits."""
        return self.value(x, np.where(x > 0, x, 1) / 10)

    def setting(self, x: Number) -> str:
        """A value that the visitor chose, in full."""
        if self.kind == "average":
            return either(np.round(x, 3) == x, self.value(x, 0.01), self.trimmed(short(x, 12)))
        if self.kind == "ppm":
            return short(1e6 * x, 12) + " ppm"
        if not self.in_percent:
            return short(x, 12)
        tiny = (x > 0) & (x < 1e-6)
        usual = either(tiny, short(x), share(x)) if np.any(tiny) else share(x)
        if self.kind == "one_in":
            return either(x > 0, f"1 in {short(1 / np.maximum(x, SMALLEST), 6)}", usual)
        return usual

    def precise(self, x: Number, sd: Number) -> str:
        return self.trimmed(precise(x, sd))

    def trimmed(self, text: str) -> str:
        """Baseball writes .260."""
        return _LEADING_ZERO.sub(".", text) if self.kind == "average" else text
