"""A scenario is a link's meaning: a problem, and the settings of all that is asked about it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import Any, NamedTuple, Self, TypeAlias, TypeVar, cast

from bayes_core.values import cached
from bayes_explorer.display.markup import Child
from bayes_explorer.display.numbers import Style
from bayes_explorer.display.words import Words
from bayes_explorer.exports.cells import Rows
from bayes_explorer.link.domains import Fault, Label, Refusal, Switch
from bayes_explorer.link.keys import Key
from bayes_explorer.link.stops import Surroundings

T = TypeVar("T")
P = TypeVar("P", bound="Problem")
Remedies: TypeAlias = Iterator[tuple[Fault | None, dict[str, Any]]]  # and what to use instead

QUESTION = Key("question", "", Label(20))
ABOUT = Key("about", "", Label(20))  # while sharing: the question that was open before
PRESENT = Key("present", False, Switch())
REVEAL = Key("reveal", False, Switch(), of_data=True)


@dataclass(frozen=True)
class Problem(ABC):
    """Data, and the unknown that they bear on. It knows nothing of questions or stories."""

    @abstractmethod
    def keys(self) -> tuple[Key[Any], ...]:
        """Those named as its fields, and any settings that its answers depend on."""

    @abstractmethod
    def screen(self, s: "Scenario") -> list[Child]:
        """Its controls, picture and headline."""

    @abstractmethod
    def given(self, s: "Scenario") -> str:
        """The data and the prior, as a phrase."""

    @abstractmethod
    def sentence(self, s: "Scenario") -> str:
        """The headline, to stand alone in a report."""

    @abstractmethod
    def report(self, s: "Scenario") -> dict[str, Any]:
        """Every answer, for `report --json`."""

    @abstractmethod
    def script(self, s: "Scenario", more: str) -> str:
        """The update in NumPy and SciPy alone, followed by a question's own lines."""

    @abstractmethod
    def inputs(self, s: "Scenario") -> Rows:
        """The data and the prior, to head a CSV."""

    @abstractmethod
    def cost(self, s: "Scenario", views: float) -> float:
        """Roughly what one frame costs, with a question of that cost open."""

    @abstractmethod
    def fits(self, story: "Story") -> bool:
        """Whether this is still what a story is about, so that its words and credit hold."""

    def sheet(self, s: "Scenario") -> Rows:
        """The first screen's numbers for a CSV, unless they are to be read off it."""
        return []

    def values(self) -> dict[str, Any]:
        """Of its own keys, as a link holds them."""
        return {key.name: vars(self)[key.name] for key in self.keys() if key.name in vars(self)}

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def completed(self, given: dict[str, Any]) -> dict[str, Any]:
        """A link's values, with any that follow from what it gives or leaves out."""
        return given

    def faults(self, s: "Scenario") -> Remedies:
        """Keys that are each allowed, but do not go together."""
        yield from ()

    def assumptions(self) -> dict[str, dict[str, Any]]:
        """For each key that a story may assume, the changes that do without it."""
        return {}

    @property
    def asked(self) -> "Problem":
        """What the questions are put to: this problem, or one that it wraps."""
        return self

    @property
    def inner(self) -> "Problem":
        return self

    @property
    def top(self) -> float:
        """The largest value of the unknown that can be set."""
        return 1.0

    def words(self, s: "Scenario") -> Words:
        return s.story.words if s.told else Words()

    def style(self, s: "Scenario") -> Style:
        return Style("percent")

    def surroundings(self, s: "Scenario") -> Surroundings:
        return Surroundings(s.story.reach, (0, 1), (0, 1))

    def reminder(self, s: "Scenario") -> str:
        """What the data are, for a view that is presented without the first screen."""
        return ""


@dataclass(frozen=True, eq=False, kw_only=True)
class Story:
    """What a page is about, which no link changes."""

    path: str
    problem: Problem  # as it opens
    settings: Mapping[str, Any] = field(default_factory=dict)  # where they differ from the usual
    words: Words = field(default_factory=Words)
    style: Style | None = None  # if not the problem's own
    reach: int = 50  # the usual largest count

    @cached
    def keys(self) -> dict[str, Key[Any]]:
        return {key.name: key for key in (*self.problem.keys(), *self.further_keys())}

    def further_keys(self) -> tuple[Key[Any], ...]:
        return REVEAL, QUESTION, ABOUT, PRESENT

    @cached
    def data_names(self) -> frozenset[str]:
        return frozenset(self.problem.values())

    @cached
    def opening(self) -> "Scenario":
        usual = {
            name: key.default for name, key in self.keys.items() if name not in self.data_names
        }
        return Scenario(self, self.problem, usual | dict(self.settings))


class Visit(NamedTuple):
    """What goes with a scenario, but never into its link."""

    upload: Any = None  # the visitor's file, which stays in their session and out of any cache
    memory: Mapping[str, str] = {}  # notes that actions leave for later ones, oldest first
    root: str = ""  # the site's address, as the visitor sees it
    bases: Mapping[str, float] = {}  # of the sliders that have been dragged
    rest: "Scenario | None" = None  # while frames are computed, where the sliders stand


@dataclass(frozen=True)
class Scenario:
    """While a slider's frames are computed, one of its numbers is an array of stops."""

    story: Story
    problem: Problem
    settings: Mapping[str, Any]
    visit: Visit = field(default=Visit(), compare=False)

    def __getitem__(self, key: Key[T]) -> T:
        return cast(T, self.settings.get(key.name, key.default))

    def value(self, name: str) -> Any:
        """Of any key of the page, the problem's too."""
        return (self.problem.values() if name in self.story.data_names else self.settings)[name]

    def but(self, **changes: Any) -> "Scenario":
        own = {name: changes.pop(name) for name in self.story.data_names & changes.keys()}
        problem = self.problem.but(**own) if own else self.problem
        return Scenario(self.story, problem, {**self.settings, **changes}, self.visit)

    def with_data(self, **data: Any) -> "Scenario":
        """The one way in for new data. All that described the old goes, unless given again."""
        stale = {name: key.default for name, key in self.story.keys.items() if key.of_data}
        return self.but(**stale | data)

    def without_story(self) -> "Scenario":
        """For a visitor's own data: without whatever the story assumed and they have not set."""
        s = self
        for name, changes in self.problem.assumptions().items():
            assumed = name in self.story.keys and self.value(name) == self.story.opening.value(name)
            if assumed and f"set {name}" not in self.visit.memory:
                s = s.but(**changes)
        return s

    def visiting(self, **changes: Any) -> "Scenario":
        return replace(self, visit=self.visit._replace(**changes))

    def noting(self, name: str, note: str) -> "Scenario":
        others = {other: text for other, text in self.visit.memory.items() if other != name}
        return self.visiting(memory=others | {name: note})

    def posing(self, kind: type[P]) -> P:
        """The problem, or the one that it wraps, as a kind that a view or an action needs."""
        for problem in (self.problem, self.problem.inner):
            if isinstance(problem, kind):
                return problem
        raise Refusal("This page has no such control.")

    @property
    def rest(self) -> "Scenario":
        return self.visit.rest or self

    @property
    def moving(self) -> bool:
        return self.visit.rest is not None

    @property
    def top(self) -> float:
        return self.problem.inner.top

    @cached
    def told(self) -> bool:
        return self.problem.fits(self.story)

    @cached
    def words(self) -> Words:
        return self.problem.inner.words(self)

    @cached
    def style(self) -> Style:
        return self.problem.inner.style(self)


def derived(function: Callable[[Scenario], T]) -> Callable[[Scenario], T]:
    """Work something out once for each scenario, when it is first asked for.

    If the answer holds on to the scenario, give it `s.but()`, so that both are freed promptly.
    """

    @wraps(function)
    def once(s: Scenario) -> T:
        known: dict[object, T] = vars(s).setdefault("derived", {})
        return known[function] if function in known else known.setdefault(function, function(s))

    return once


def during(question: str) -> Callable[[Scenario], bool]:
    return lambda s: s[QUESTION] == question
