"""One group's count of something, in some trials or over some exposure."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, cast

import numpy as np

from bayes_core import Counts
from bayes_core.arrays import Number
from bayes_core.values import cached
from bayes_explorer.charts.curves import Scaled
from bayes_explorer.display.numbers import Style
from bayes_explorer.display.words import Words
from bayes_explorer.link import stops
from bayes_explorer.link.domains import Label, OneOf, Parts, Real
from bayes_explorer.link.keys import Key, Parameter, Setter
from bayes_explorer.link.stops import Surroundings
from bayes_explorer.page.scenario import Problem, Scenario, Story, derived
from bayes_explorer.posteriors.families import FLAT
from bayes_explorer.posteriors.keys import ANSWER_KEYS, CLAIM_KEYS, SPAN
from bayes_explorer.posteriors.priors import PRIORS

COUNT = Real(0, 1e12, whole=True)
TOO_MANY = "That would take the counts past the limit of 10¹²."
SEEN = Key("seen", None, Parts("COUNT_SIZE", Real(0, 1e15)), of_data=True)
WORD_KEYS = (
    Key("outcome", "", Label(24)),
    Key("trial", "", Label(24)),
    Key("units", "percent", OneOf("percent", "one_in", "ppm")),
)


@dataclass(frozen=True, kw_only=True)
class OneGroup(Problem):
    """The data's side of a problem. Its answers, which rest on this, are in `problems.single`."""

    likelihood: ClassVar[type[Counts]]
    parameters: ClassVar[dict[str, Parameter]]  # the likelihood's own, which are fields here too
    named: ClassVar[dict[str, str]]  # priors, as a link spells them; Flat and Jeffreys come first
    bounded: ClassVar[bool]  # whether the count is limited by the size, and so the unknown by 1
    formula: ClassVar[str]  # the log likelihood in a script, from `count`, `size` and `x`
    counted: ClassVar[str]  # what that `count` and `size` are

    seen: tuple[float, float] | None = None  # earlier data, already in every prior
    outcome: str = ""
    trial: str = ""
    units: str = "percent"

    @abstractmethod
    def scaled(self) -> Scaled:
        """The likelihood, as a curve to draw."""

    @abstractmethod
    def could_see(self, count: float, size: float) -> bool: ...

    @property
    def data_keys(self) -> tuple[str, ...]:
        return tuple(self.parameters)

    @cached
    def data(self) -> Counts:
        return self.likelihood(*(vars(self)[name] for name in self.parameters))

    @cached
    def earlier(self) -> Counts | None:
        return self.data.of(*self.seen) if self.seen else None

    @cached
    def all_data(self) -> Counts:
        return self.earlier + self.data if self.earlier else self.data

    def counts_of(self, data: Counts) -> dict[str, Number]:
        """Some data, by their keys."""
        return {name: getattr(data, name) for name in self.parameters}

    def parameter(self, name: str) -> Parameter:
        return self.parameters[name]

    def moved(self, name: str, value: Number) -> dict[str, Number]:
        """The counts that change when one of them is set."""
        return {name: value}

    def keys(self) -> tuple[Key[Any], ...]:
        counts = (
            Key(name, 0, parameter.domain, spelt=True, setter=partial(_count_setter, name=name))
            for name, parameter in self.parameters.items()
        )
        return *counts, PRIORS, SEEN, *ANSWER_KEYS, *WORD_KEYS

    def completed(self, given: dict[str, Any]) -> dict[str, Any]:
        """A link about an outcome of its own, and about no claim, is not asked the story's."""
        asks = given.keys() & {"question", *(key.name for key in CLAIM_KEYS)}
        return {"decide": False} | given if given.get("outcome") and not asks else given

    def assumptions(self) -> dict[str, dict[str, Any]]:
        weak = {"prior": (FLAT,)}  # flat on any scale
        return {"prior": weak, "threshold": {"decide": False}, "better": {"better": "higher"}}

    def fits(self, story: Story) -> bool:
        return not self.outcome

    def words(self, s: Scenario) -> Words:
        usual = s.story.words if s.told or self.outcome else Words()
        if not (self.outcome or self.trial):
            return usual
        return Words.own(self.outcome or usual.success, self.trial or usual.trial)

    def style(self, s: Scenario) -> Style:
        return (s.told and s.story.style) or Style(cast(Any, self.units))

    def surroundings(self, s: Scenario) -> Surroundings:
        span, size = s[SPAN], self.data.size + 2 * self.bounded
        size = size or 2 / span[1]  # with no exposure yet, the data point nowhere
        mean = (self.data.count + 1) / size
        sd = np.sqrt(mean * (1 - mean * self.bounded) / size)
        low, high = stops.window(np.maximum(mean - 3.3 * sd, 0), mean + 3.3 * sd, span, self.top)
        return Surroundings(s.story.reach, span, (float(low), float(high)))


def one(s: Scenario) -> OneGroup:
    """The page's only group, the first of two, or many pooled."""
    return s.posing(OneGroup)  # type: ignore[type-abstract]


def count_setter(s: Scenario, group: OneGroup, name: str, end: str = "") -> Setter:
    """`end` follows the names of that group's keys. Any earlier data still count."""

    def put(new: Number) -> Scenario:
        counts = {key + end: value for key, value in group.moved(name, new).items()}
        return s.with_data(**counts, seen=group.seen)

    return Setter(group.parameter(name), vars(group)[name], put)


def _count_setter(s: Scenario, part: str, name: str) -> Setter | None:
    return None if part else count_setter(s, one(s), name)


@derived
def _pooled(s: Scenario) -> Scenario:
    return s.with_data(**one(s).counts_of(one(s).all_data))


def at_once(s: Scenario) -> Scenario:
    """The same priors as they first were, meeting the earlier data and the new together."""
    return _pooled(s) if one(s).seen else s
