"""A table of groups, with a prior learnt from them all or with each standing alone."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, cast
from urllib.parse import quote

import numpy as np

from bayes_core import Population, learn, separate, share_one_rate
from bayes_core.arrays import Number, Table
from bayes_core.values import cached
from bayes_explorer.display.text import each
from bayes_explorer.groups.standings import Standings
from bayes_explorer.link import stops
from bayes_explorer.link.domains import Real, Switch
from bayes_explorer.link.keys import Key, slid
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.keys import BETTER, LEVEL

SHOWN = 20  # groups on the page at once
MOST_LINKED = 100
_LONGEST_TABLE = 4_000  # leaves room under the 8 KB that web servers allow by default
_PLACE = Real(1, 10_000, whole=True)


def _size(s: Scenario) -> int:
    return len(cast(Any, s.problem).fit.rows) or 10_000


SHRINK = Key("shrink", True, Switch(), spelt=BETTER.spelt)
PICK = Key("pick", 1, _PLACE, of_data=True, most=_size)
RANK: Key[Number] = slid(
    "rank", 1, "Show from rank", _PLACE, stops.counts, of_data=True, most=_size
)


class Row(NamedTuple):
    """One group's counts."""

    name: str
    successes: Number
    failures: Number


@dataclass(frozen=True)
class Fit:
    """One table of groups, and what is learnt from it."""

    rows: tuple[Row, ...]
    _standings: dict[tuple[bool, str], Standings] = field(default_factory=dict, compare=False)

    @cached
    def counts(self) -> Table:
        """The successes and the failures."""
        return np.array([row[1:] for row in self.rows], dtype=float).T

    @cached
    def population(self) -> Population:
        return learn(*self.counts)

    @cached
    def fingerprint(self) -> str:
        return f"{zlib.crc32(repr(self.rows).encode()):08x}"

    @cached
    def differ(self) -> bool:
        """Whether the groups disagree more than chance allows."""
        return len(self.rows) > 1 and not share_one_rate(*self.counts)

    @cached
    def travels(self) -> bool:
        """Whether it is small enough for a link."""
        few = len(self.rows) <= MOST_LINKED
        return few and sum(len(quote(row.name)) + 24 for row in self.rows) <= _LONGEST_TABLE

    def changed(self, index: int, **counts: Any) -> "Fit":
        rows = self.rows
        return Fit((*rows[:index], rows[index]._replace(**counts), *rows[index + 1 :]))

    def standings(self, s: Scenario) -> Standings:
        """In the scenario's direction, shrunk or not. They are kept: a large table's are dear."""
        key, (successes, failures) = (s[SHRINK], s[BETTER]), self.counts
        if key not in self._standings:
            model = self.population if s[SHRINK] else separate(successes, failures)
            self._standings[key] = Standings(successes, failures, model, s[BETTER] == "higher")
        return self._standings[key]


class Stop(NamedTuple):
    fit: Fit
    standings: Standings
    level: float
    shown: Table  # the indices of the groups on show


class Crowd:
    """The fit at each stop of a slider. Each is an integral of its own, so these are a loop."""

    def __init__(self, s: Scenario, table: Fit) -> None:
        self.scenario, self.rows, self._pick = s, table.rows, s[PICK] - 1
        picked = self.rows[self._pick]
        settings = np.broadcast_arrays(picked.successes, picked.failures, s[LEVEL], s[RANK])
        self.shape = settings[0].shape
        fixed = None if np.ndim(picked.successes + picked.failures) else table
        self._stops = []
        for successes, failures, level, rank in zip(*map(np.ravel, settings), strict=True):
            fit = fixed or table.changed(self._pick, successes=successes, failures=failures)
            standings, first = fit.standings(s), max(min(int(rank) - 1, len(self.rows) - SHOWN), 0)
            self._stops.append(Stop(fit, standings, level, standings.ranking[first:][:SHOWN]))

    def gather(self, of: Callable[[Stop], Any]) -> Table:
        """Something from each stop, with the stops on the last axis."""
        values = np.array([of(stop) for stop in self._stops])
        return np.moveaxis(values, 0, -1).reshape(values.shape[1:] + self.shape)

    def say(self, of: Callable[[Stop], str]) -> str:
        """A text from each stop."""
        return each([of(stop) for stop in self._stops])

    def names(self) -> list[str]:
        """Of the shown groups, by rank."""
        columns = ([stop.fit.rows[i].name for i in stop.shown] for stop in self._stops)
        return [each(names) for names in zip(*columns, strict=True)]

    @cached
    def _summaries(self) -> Table:
        return self.gather(lambda at: at.standings.summary(at.level, np.r_[at.shown, self._pick]))

    @property
    def shown(self) -> Table:
        """`Standings.summary` of the shown groups, by rank."""
        return self._summaries[:, :-1]

    @property
    def picked(self) -> Table:
        return self._summaries[:, -1]

    @cached
    def trials(self) -> Table:
        """In all the groups together."""
        return self.gather(lambda at: at.standings.trials.sum())

    @cached
    def average(self) -> Table:
        return self.gather(lambda at: at.standings.average)

    @cached
    def newcomer(self) -> Table:
        """The ends of a new group's interval."""
        return self.gather(lambda at: at.fit.population.new_interval(at.level))
