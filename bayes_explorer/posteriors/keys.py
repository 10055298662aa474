"""The settings that a posterior, and the usual answers about it, depend on."""

from dataclasses import replace
from typing import Any

from bayes_core.arrays import Number
from bayes_explorer.link import stops
from bayes_explorer.link.domains import Label, OneOf, Parts, Real, Switch
from bayes_explorer.link.keys import CHANCE, CHANCES, Key, Parameter, Setter, ends, slid
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.families import INSIDE

MOST_PRIORS = 4
_RANGE = Parts("LOW_HIGH", Real(), "rising")

NAMES = Key[tuple[str, ...]]("name", (), Label(24), repeats=MOST_PRIORS)
FOCUS = Key("focus", 1, Real(1, MOST_PRIORS, whole=True), most=lambda s: len(s.value("prior")))
SUPPORT = Key[tuple[float, float] | None]("support", None, _RANGE, spelt=True)
SPAN = Key("span", (0.0, 1.0), _RANGE, spelt=True)
_SIZE = Parameter("Grid points", Real(2, 10_001, whole=True), stops.grid_sizes)


def _grid_size(s: Scenario, part: str) -> Setter | None:
    spacing = {"": stops.grid_sizes, "odd": stops.odd_grid_sizes}.get(part)
    return spacing and Setter(replace(_SIZE, spacing=spacing), s[GRID], lambda n: s.but(grid=n))


GRID: Key[Number] = Key("grid", 101, _SIZE.domain, spelt=True, setter=_grid_size)
LEVEL: Key[Number] = slid("level", 0.95, "Level", CHANCE, CHANCES, "%", spelt=True)
INTERVAL_KIND = Key("interval", "eti", OneOf("eti", "hdi"), spelt=True)
MARKERS = Key("markers", "exact", OneOf("exact", "grid"))
BETWEEN = Key[tuple[Number, Number]](
    "between",
    (0.5, 0.6),
    Parts("LOW_HIGH", Real(), "level"),
    ends(stops.near_data, "From", "To"),
    spelt=True,
)
NULL: Key[Number] = slid("null", 0.5, "Value in question", Real(), stops.near_data, "x", spelt=True)
_TRIALS = Real(1, 1e12, whole=True)
FUTURE: Key[Number] = slid(
    "future", 10, "Further {trials}", _TRIALS, stops.decades(1, 1000), spelt=True
)
ANSWER_KEYS: tuple[Key[Any], ...] = (
    SUPPORT,
    SPAN,
    GRID,
    LEVEL,
    INTERVAL_KIND,
    BETWEEN,
    NULL,
    FUTURE,
    NAMES,
    FOCUS,
    MARKERS,
)

# A claim that the unknown is under or over a threshold, on the pages whose questions bring these.
THRESHOLD: Key[Number] = slid(
    "threshold", 0.5, "Threshold", INSIDE, stops.near_data, "x", spelt=True
)
DIRECTION = Key("direction", "under", OneOf("under", "over"), spelt=True)
_SURE = Real(0.51, 0.999999)
CERTAINTY: Key[Number] = slid(
    "certainty", 0.95, "Certainty needed", _SURE, CHANCES, "%", spelt=True
)
DECIDE = Key("decide", True, Switch())  # or else the page waits for a threshold to be set
CLAIM_KEYS: tuple[Key[Any], ...] = (THRESHOLD, DIRECTION, CERTAINTY, DECIDE)

BETTER = Key(
    "better",
    "higher",
    OneOf("higher", "lower"),
    spelt=lambda s: s.problem.asked is not s.problem.inner,
)


def cut_of(s: Scenario) -> tuple[float, float] | None:
    """The possible values, if they rule any out."""
    return None if s[SUPPORT] == (0, s.top) else s[SUPPORT]


def has_claim(s: Scenario) -> bool:
    return DECIDE.name in s.story.keys and s[DECIDE]
