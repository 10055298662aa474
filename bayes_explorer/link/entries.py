"""A name with numbers, as in `clue=positive_0.95_1/20`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bayes_core.arrays import Number
from bayes_explorer.display.text import printable
from bayes_explorer.link.domains import Ratio, Real, Refusal, decimal, spelt

LONGEST_NAME = 40
WEIGHT = Real(0, 1e15)


class Entry(NamedTuple):
    """A hypothesis and its weight, or a clue and its likelihood under each hypothesis."""

    name: str
    numbers: tuple[Number, ...]


@dataclass(frozen=True)
class Entries:
    """The domain of NAME_NUMBER_…, where a number may be a fraction and a name may hold `_`."""

    form: str
    most: int  # numbers

    def read(self, text: str, top: float) -> Entry:
        parts, numbers = text.split("_"), list[float]()
        while (
            len(parts) > 1
            and len(numbers) < self.most
            and (number := _number(parts[-1])) is not None
        ):
            numbers.insert(0, number)
            parts.pop()
        name = "_".join(parts).strip()
        if not (numbers and 0 < len(name) <= LONGEST_NAME and name.isprintable()):
            rule = f"a name of up to {LONGEST_NAME} characters, and numbers such as 0.25 or 1/4"
            raise Refusal(f"{self.form}, with {rule}, from 0 to 10^15")
        return Entry(printable(name, LONGEST_NAME), tuple(numbers))

    def write(self, value: Entry) -> str:
        numbers = (str(n) if isinstance(n, Ratio) else spelt(n) for n in value.numbers)
        ends_in_number = "_" in value.name and _number(value.name.rpartition("_")[2]) is not None
        return "_".join([value.name + " " * ends_in_number, *numbers])


def _number(text: str) -> float | None:
    top, is_fraction, bottom = text.partition("/")
    above, below = decimal(top), decimal(bottom if is_fraction else "1")
    if (
        above is None
        or not below
        or text.endswith(" ")
        or not 0 <= above / below <= WEIGHT.ends(1)[1]
    ):
        return None
    return (Ratio if is_fraction else float)(abs(above / below))


def refitted(clue: Entry, size: int, observed: Sequence[str]) -> Entry:
    """A name such as door_3 looks like one likelihood too many."""
    extra = clue.numbers[: max(len(clue.numbers) - size, 0)]
    name = "_".join([clue.name, *map(spelt, extra)])
    is_meant = name in observed or (clue.name not in observed and not any(n % 1 for n in extra))
    return (
        Entry(name, clue.numbers[len(extra) :]) if is_meant and len(name) <= LONGEST_NAME else clue
    )
