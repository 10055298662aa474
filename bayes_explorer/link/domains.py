"""The values that a link's key allows: how each is read, written and described."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple, Protocol

from bayes_core.arrays import Number
from bayes_explorer.display.text import printable

# `top` is the largest value of the page's unknown: 1 for a proportion, this for a rate.
TOP_RATE = 1e15
_NUMBER = re.compile(r"[-+]?([0-9]{1,40}\.?[0-9]{0,340}|\.[0-9]{1,340})([eE][-+ ]?[0-9]{1,3})?")


class Refusal(ValueError):
    """A value is not allowed. The message says what is."""


class Fault(NamedTuple):
    """What is wrong, for someone who wrote a link and for someone who used a control."""

    in_link: str
    on_page: str


class Domain(Protocol):
    def read(self, text: str, top: float) -> Any: ...

    def write(self, value: Any) -> str: ...


def decimal(text: str) -> Decimal | None:
    """A plainly written number. (An address turns the + of 1e+6 into a space.)"""
    text = text.strip()
    return Decimal(text.replace(" ", "+")) if _NUMBER.fullmatch(text) else None


def spelt(number: Number) -> str:
    """The shortest text that reads back as the same number."""
    value = float(number)
    whole = value == int(value) and abs(value) < 1e16
    return str(int(value)) if whole else repr(value).replace("e+", "e")


@dataclass(frozen=True)
class Real:
    """A number in a range. With no `high`, any value of the unknown."""

    low: float = 0.0
    high: float | None = None
    whole: bool = False
    below_top: bool = False

    def ends(self, top: float) -> tuple[float, float]:
        if self.high is not None:
            return self.low, self.high
        return self.low, (min(top, 1 - 1e-12) if self.below_top and top == 1 else top)

    def allowed(self, top: float, scale: int = 1, unit: str = "") -> str:
        low, high = (f"{end * scale:,.14g}{unit}".replace("e+", "e") for end in self.ends(top))
        return f"a {'whole ' * self.whole}number from {low} to {high}"

    def read(self, text: str, top: float) -> float:
        number, (low, high) = decimal(text), self.ends(top)
        if number is None or not low <= float(number) <= high or (self.whole and number % 1):
            raise Refusal(self.allowed(top))
        return int(number) if self.whole else float(number) + 0.0

    def write(self, value: float) -> str:
        return spelt(value)


@dataclass(frozen=True)
class Parts:
    """Numbers joined by `_`, such as LOW_HIGH."""

    names: str
    part: Real
    order: str = ""  # "rising" or "level": the first is under the last, or at most the last

    def read(self, text: str, top: float) -> tuple[float, ...]:
        texts = text.split("_", 9)
        rule = {"rising": ", the first under the last", "level": ", in order", "": ""}[self.order]
        refusal = Refusal(f"{self.names}, each {self.part.allowed(top)}{rule}")
        try:
            values = tuple(self.part.read(part, top) for part in texts)
        except Refusal:
            raise refusal from None
        if len(values) != self.names.count("_") + 1 or (self.order and [*values] != sorted(values)):
            raise refusal
        if self.order == "rising" and values[1] - values[0] < max(1e-9 * values[1], 1e-18):
            raise Refusal(f"{refusal} by at least a billionth of it")
        return values

    def write(self, value: tuple[float, ...]) -> str:
        return "_".join(map(spelt, value))


class OneOf:
    """One of a few words."""

    def __init__(self, *words: str) -> None:
        self.words = words

    def read(self, text: str, top: float) -> str:
        if (word := text.strip().lower()) not in self.words:
            raise Refusal("one of " + ", ".join(self.words))
        return word

    def write(self, value: str) -> str:
        return value


class Switch:
    def read(self, text: str, top: float) -> bool:
        return OneOf("yes", "no", "1", "0").read(text, top) in ("yes", "1")

    def write(self, value: bool) -> str:
        return "yes" if value else "no"


@dataclass(frozen=True)
class Label:
    """A visitor's own words."""

    limit: int = 40

    def read(self, text: str, top: float) -> str:
        if len(text) > self.limit:
            raise Refusal(f"at most {self.limit} characters")
        return printable(text, self.limit)

    def write(self, value: str) -> str:
        return value


class Ratio(float):
    """A number that was given as a fraction, and is written as one."""

    def __str__(self) -> str:
        near = Fraction(self).limit_denominator(10**6)
        return str(near) if float(near) == self else spelt(self)
