"""A key of a link, and the sliders that set it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from bayes_core.arrays import Number
from bayes_explorer.link import stops
from bayes_explorer.link.domains import Domain, Real
from bayes_explorer.link.stops import Spacing

T = TypeVar("T")
CHANCE = Real(0.01, 0.999999)
CHANCES = stops.steps(0.5, 0.99, 0.01, 0.995, 0.999)


@dataclass(frozen=True)
class Parameter:
    """A number that a visitor can set. Its slider, box, parser and refusal all come from here."""

    label: str  # may use the page's words, as in "{successes}"
    domain: Real
    spacing: Spacing
    unit: str = (
        ""  # "%" for a probability, "x" for a value of the unknown, "/" if it may be a fraction
    )
    rule: str = ""  # what is allowed, where the domain's ends do not explain it


class Setter(NamedTuple):
    """A number as it now stands, and the way to a scenario in which it is another, or a batch."""

    parameter: Parameter
    value: Number
    put: Callable[[Number], Any]


@dataclass(frozen=True)
class Key(Generic[T]):
    """One name in a link. Each function here is given the scenario."""

    name: str
    default: T
    domain: Domain
    parameters: tuple[Parameter, ...] = ()  # a slider for the value, or one for each part
    repeats: int = 0  # how often it may be given, if more than once
    spelt: bool | Callable[..., bool] = False  # even at its default, since it affects a number
    of_data: bool = False  # it describes the data, and goes when they do
    most: Callable[..., Number] | None = None  # where it ends, if it points at something
    resting: Callable[..., T] | None = None  # where its slider rests while it is left out
    setter: Callable[..., Setter | None] | None = None  # for sliders of its own, by their part


def slid(
    name: str, default: T, label: str, domain: Real, spacing: Spacing, unit: str = "", **more: Any
) -> Key[T]:
    """A key for one number, with a slider."""
    return Key(name, default, domain, (Parameter(label, domain, spacing, unit),), **more)


def ends(spacing: Spacing, *labels: str) -> tuple[Parameter, ...]:
    """Sliders for values of the unknown that stay in order."""
    return tuple(Parameter(label, Real(), spacing, "x") for label in labels)
