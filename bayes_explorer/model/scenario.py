"""Everything that a visitor has set. Each field declares its key in the link."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from bayes_core import Binomial, Counts, Poisson
from bayes_core.arrays import Number
from bayes_explorer.display.numbers import Style
from bayes_explorer.model import ladders
from bayes_explorer.model.domains import (
    TOP_RATE,
    Domain,
    Flips,
    Label,
    OneOf,
    Parts,
    Real,
    Refusal,
    Switch,
)
from bayes_explorer.model.families import INSIDE, LEVEL, LEVELS, PriorChoice, Priors
from bayes_explorer.model.parameter import Parameter
from bayes_explorer.model.words import Words

if TYPE_CHECKING:
    from bayes_explorer.model.upload import Upload

MOST_PRIORS = 4
MOST_LINKED_GROUPS = 100
COUNT = Real(0, 1e12, whole=True)
EXPOSURE = Real(0, 1e15)
ANY_VALUE = Real()


class Row(NamedTuple):
    """One group's counts."""

    name: str
    successes: Number
    failures: Number


class Rows:
    """The domain of `group`: NAME_SUCCESSES_FAILURES."""

    def read(self, text: str, top: float) -> Row:
        try:
            name, successes, failures = text.rsplit("_", 2)
            return Row(Label().read(name, top), COUNT.read(successes, 1), COUNT.read(failures, 1))
        except ValueError:
            form = "NAME_SUCCESSES_FAILURES: a name of up to 40 characters and two whole numbers"
            raise Refusal(form) from None

    def write(self, value: Row) -> str:
        return f"{value.name}_{value.successes:.0f}_{value.failures:.0f}"


@dataclass(frozen=True)
class Key:
    domain: Domain
    parameters: tuple[Parameter, ...] = ()  # a slider for the value, or one for each part
    repeats: int = 0  # how often the key may be given, if more than once
    needs: str = ""  # the features of which a page must have one to take this key
    spelt: Callable[["Scenario"], bool] = lambda scenario: False  # written even at its default


def _key(default: Any, domain: Domain, *parameters: Parameter, **more: Any) -> Any:
    return field(default=default, metadata={"key": Key(domain, parameters, **more)})


def _slider(
    default: Any, label: str, domain: Real, ladder: ladders.Ladder, unit: str = "", **more: Any
) -> Any:
    return _key(default, domain, Parameter(label, domain, ladder, unit), **more)


def _ends(*labels: str) -> list[Parameter]:
    return [Parameter(label, ANY_VALUE, ladders.near_data, "x") for label in labels]


def _always(scenario: "Scenario") -> bool:
    return True


def _compares(scenario: "Scenario") -> bool:
    return bool(scenario.group or scenario.withheld or scenario.data_b)


def _during(question: str) -> Callable[["Scenario"], bool]:
    return lambda scenario: scenario.question == question


def _data(label: str, needs: str, default: float | None, domain: Real = COUNT) -> Any:
    ladder = ladders.counts if domain is COUNT else ladders.decades(0.1, 100)
    return _slider(default, label, domain, ladder, needs=needs, spelt=_always)


@dataclass(frozen=True)
class Setting:
    """What a page is about, which no link changes."""

    path: str
    features: str  # words from: trials, events, pair_trials, pair_events, one, groups, decision
    words: Words = field(default_factory=Words)
    style: str = "percent"
    reach: int = 50

    def has(self, features: str) -> bool:
        """Whether the page has any of these features, if any are named."""
        return not features or not set(features.split()).isdisjoint(self.features.split())


@dataclass(frozen=True)
class Scenario:
    """A link's meaning. While a slider's frames are computed, one number is an array of stops."""

    setting: Setting

    successes: Number = _data("{successes}", "trials", 0)
    failures: Number = _data("{failures}", "trials", 0)
    successes_b: Number = _data("{successes}", "pair_trials", None)
    failures_b: Number = _data("{failures}", "pair_trials", None)
    events: Number = _data("{successes}", "events", 0)
    exposure: Number = _data("{trials}", "events", 1.0, EXPOSURE)
    events_b: Number = _data("{successes}", "pair_events", None)
    exposure_b: Number = _data("{trials}", "pair_events", None, EXPOSURE)
    group: tuple[Row, ...] = _key(
        (), Rows(), repeats=MOST_LINKED_GROUPS, needs="groups", spelt=_always
    )

    prior: tuple[PriorChoice, ...] = _key(
        (PriorChoice("uniform"),), Priors(), repeats=MOST_PRIORS, needs="one", spelt=_always
    )
    prior_b: PriorChoice | None = _key(None, Priors(), needs="pair")
    seen: tuple[float, float] | None = _key(None, Parts("COUNT_SIZE", Real(0, 1e15)), needs="one")
    support: tuple[float, float] | None = _key(
        None, Parts("LOW_HIGH", ANY_VALUE, "rising"), needs="one", spelt=_always
    )
    span: tuple[float, float] = _key(
        (0.0, 1.0), Parts("LOW_HIGH", ANY_VALUE, "rising"), needs="one", spelt=_always
    )
    grid: Number = _slider(
        101,
        "Grid points",
        Real(2, 10_001, whole=True),
        ladders.grid_sizes,
        needs="one",
        spelt=_always,
    )
    level: Number = _slider(0.95, "Level", LEVEL, LEVELS, "%", spelt=_always)
    interval: str = _key("eti", OneOf("eti", "hdi"), needs="one", spelt=_always)
    between: tuple[Number, Number] = _key(
        (0.5, 0.6),
        Parts("LOW_HIGH", ANY_VALUE, "level"),
        *_ends("From", "To"),
        needs="one",
        spelt=_always,
    )
    null: Number = _slider(
        0.5, "Value in question", ANY_VALUE, ladders.near_data, "x", needs="one", spelt=_always
    )
    future: Number = _slider(
        10,
        "Further {trials}",
        Real(1, 1e12, whole=True),
        ladders.decades(1, 1000),
        needs="one",
        spelt=_always,
    )

    threshold: Number = _slider(
        0.5, "Threshold", INSIDE, ladders.near_data, "x", needs="decision", spelt=_always
    )
    direction: str = _key("under", OneOf("under", "over"), needs="decision", spelt=_always)
    certainty: Number = _slider(
        0.95, "Certainty needed", Real(0.51, 0.999999), LEVELS, "%", needs="decision", spelt=_always
    )
    margin: Number = _slider(
        0.0, "Margin that matters", ANY_VALUE, ladders.small_gap, "x", needs="pair", spelt=_always
    )
    better: str = _key("higher", OneOf("higher", "lower"), needs="pair groups", spelt=_compares)
    fair: Number = _slider(
        0.5,
        "Prior chance that it is",
        Real(0, 1),
        ladders.steps(0, 1, 0.01),
        "%",
        spelt=_during("fair"),
    )
    rival: Number = _slider(None, "A single rival value", ANY_VALUE, ladders.near_data, "x")
    rows: Number = _slider(
        11,
        "Rows in the table",
        Real(2, 21, whole=True),
        ladders.steps(2, 21, 1),
        spelt=_during("table"),
    )
    track: str = _key(
        "below", OneOf("mean", "sd", "median", "mode", "below", "between"), spelt=_during("error")
    )

    flips: str = _key("", Flips(), needs="trials")  # the latest outcomes, already in the counts
    seed: int | None = _key(None, Real(0, 1e9, whole=True), needs="trials")
    step: Number = _slider(
        None, "{trials} so far", Real(0, 2e12, whole=True), ladders.so_far, needs="trials"
    )
    quiz: str = _key("no", OneOf("no", "ask", "answered"), needs="one")
    guess: tuple[Number, Number, Number] | None = _key(
        None,
        Parts("LOW_BEST_HIGH", ANY_VALUE, "level"),
        *(
            Parameter(label, ANY_VALUE, ladders.anywhere, "x")
            for label in ("No lower than", "My best guess", "No higher than")
        ),
        needs="one",
    )
    reveal: bool = _key(False, Switch())

    shrink: bool = _key(True, Switch(), needs="groups", spelt=lambda scenario: scenario.apart)
    pool: bool = _key(False, Switch(), needs="groups")
    # A fingerprint of the groups, where they were too many for the link.
    withheld: str = _key("", Label(16), needs="groups")
    pick: int = _key(1, Real(1, 10_000, whole=True), needs="groups")
    rank: Number = _slider(
        1, "Show from rank", Real(1, 10_000, whole=True), ladders.so_far, needs="groups"
    )

    name: tuple[str, ...] = _key((), Label(24), repeats=MOST_PRIORS, needs="one")
    label: str = _key("A", Label(24), needs="pair")
    label_b: str = _key("B", Label(24), needs="pair")
    outcome: str = _key("", Label(24))
    trial: str = _key("", Label(24))
    units: str = _key("percent", OneOf("percent", "one_in", "ppm"))
    focus: int = _key(1, Real(1, MOST_PRIORS, whole=True), needs="one")
    markers: str = _key("exact", OneOf("exact", "grid"), needs="one")
    question: str = _key("", Label(20))
    about: str = _key("", Label(20))  # while sharing: the question that was open before
    present: bool = _key(False, Switch())
    reading: bool = _key(False, Switch())  # a file awaits confirming, so its loss can be told

    # The visitor's file. It stays in their own session and never enters a link or a cache.
    upload: "Upload | None" = field(default=None, compare=False)
    # Short notes that actions leave for later ones, oldest first. No link or view sees them.
    memory: Mapping[str, str] = field(default_factory=dict, compare=False)

    def but(self, **changes: Any) -> Self:
        """`dataclasses.replace`, without building all the other fields again."""
        changed = copy(self)
        vars(changed).update(changes)
        return changed

    def noting(self, name: str, note: str) -> Self:
        """With a note in the memory, as its latest."""
        others = {other: text for other, text in self.memory.items() if other != name}
        return self.but(memory=others | {name: note})

    def with_picked(self, **counts: Number) -> Self:
        """The same, but for the picked group's counts."""
        rows, i = self.group, self.pick - 1
        return self.but(group=(*rows[:i], rows[i]._replace(**counts), *rows[i + 1 :]))

    @property
    def is_rate(self) -> bool:
        return self.setting.has("events")

    @property
    def scale(self) -> str:
        return "rate" if self.is_rate else "proportion"

    @property
    def top(self) -> float:
        return TOP_RATE if self.is_rate else 1.0

    @property
    def data_keys(self) -> tuple[str, str]:
        return ("events", "exposure") if self.is_rate else ("successes", "failures")

    @property
    def data(self) -> Counts:
        kind = Poisson if self.is_rate else Binomial
        return kind(*(getattr(self, key) for key in self.data_keys))

    @property
    def data_b(self) -> Counts | None:
        values = [getattr(self, key + "_b") for key in self.data_keys]
        return None if values[0] is None else type(self.data)(*values)

    @property
    def all_data(self) -> Counts:
        """With any that were seen earlier."""
        return self.data.of(*self.seen) + self.data if self.seen else self.data

    @property
    def apart(self) -> bool:
        """Whether the page shows many groups, each with its own rate."""
        return bool(self.group or self.withheld) and not (self.pool and self.setting.has("trials"))

    @property
    def words(self) -> Words:
        usual = self.setting.words
        if not (self.outcome or self.trial):
            return usual
        return Words.own(self.outcome or usual.success, self.trial or usual.trial, self.is_rate)

    @property
    def style(self) -> Style:
        kind: Any = self.setting.style
        if kind == "percent" or (kind == "average" and self.outcome):  # no longer baseball
            kind = self.units
        return Style(kind)

    @property
    def surroundings(self) -> ladders.Surroundings:
        count, size = self.data.count + 1, self.data.size + (0 if self.is_rate else 2)
        size = size or 2 / self.span[1]  # with no exposure yet, the data point nowhere
        mean = count / size
        sd = np.sqrt(mean * (1 if self.is_rate else 1 - mean) / size)
        near = ladders.window(max(mean - 3.3 * sd, 0), mean + 3.3 * sd, self.span, self.top)
        total = len(self.group) if self.apart else self.data.size
        return ladders.Surroundings(
            self.setting.reach, self.span, (float(near[0]), float(near[1])), total
        )


KEYS: dict[str, Key] = {f.name: f.metadata["key"] for f in fields(Scenario) if f.metadata}
