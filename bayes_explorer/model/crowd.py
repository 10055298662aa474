"""Many groups, with a prior learnt from them all or with each standing alone."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from bayes_core import Population, learn, separate, share_one_rate
from bayes_core.arrays import Table
from bayes_explorer.display.text import each
from bayes_explorer.model.scenario import Row, Scenario
from bayes_explorer.model.standings import Standings

SHOWN = 20  # groups on the page at once


@dataclass(frozen=True)
class Fit:
    """One table of groups, and what is learnt from it."""

    rows: tuple[Row, ...]
    _standings: dict[tuple[bool, str], Standings] = field(default_factory=dict, compare=False)

    @cached_property
    def counts(self) -> Table:
        """The successes and the failures."""
        return np.array([row[1:] for row in self.rows], dtype=float).T

    @cached_property
    def population(self) -> Population:
        return learn(*self.counts)

    @cached_property
    def fingerprint(self) -> str:
        return f"{zlib.crc32(repr(self.rows).encode()):08x}"

    @cached_property
    def differ(self) -> bool:
        """Whether the groups disagree more than chance allows."""
        return len(self.rows) > 1 and not share_one_rate(*self.counts)

    def standings(self, s: Scenario) -> Standings:
        """In the scenario's direction, shrunk or not. They are kept: a large table's are dear."""
        key, (successes, failures) = (s.shrink, s.better), self.counts
        if key not in self._standings:
            model = self.population if s.shrink else separate(successes, failures)
            self._standings[key] = Standings(successes, failures, model, s.better == "higher")
        return self._standings[key]


def fit_of(s: Scenario) -> Fit:
    """A file's groups are fitted once, not on every request."""
    counted = s.upload and s.upload.confirmed
    return counted.fit if counted and counted.fit.rows is s.group else Fit(s.group)


class Stop(NamedTuple):
    fit: Fit
    standings: Standings
    level: float
    shown: Table  # the indices of the groups on show


class Crowd:
    """The fit at each stop of a slider. Each is an integral of its own, so these are a loop."""

    def __init__(self, s: Scenario) -> None:
        self.scenario, self._pick = s, s.pick - 1
        picked = s.group[self._pick]
        settings = np.broadcast_arrays(picked.successes, picked.failures, s.level, s.rank)
        self.shape = settings[0].shape
        fixed = None if np.ndim(picked.successes + picked.failures) else fit_of(s)
        self._stops = []
        for successes, failures, level, rank in zip(*map(np.ravel, settings), strict=True):
            fit = fixed or Fit(s.with_picked(successes=successes, failures=failures).group)
            standings, first = fit.standings(s), max(min(int(rank) - 1, len(s.group) - SHOWN), 0)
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

    @cached_property
    def _summaries(self) -> Table:
        return self.gather(lambda at: at.standings.summary(at.level, np.r_[at.shown, self._pick]))

    @property
    def shown(self) -> Table:
        """`Standings.summary` of the shown groups, by rank."""
        return self._summaries[:, :-1]

    @property
    def picked(self) -> Table:
        return self._summaries[:, -1]

    @cached_property
    def trials(self) -> Table:
        """In all the groups together."""
        return self.gather(lambda at: at.standings.trials.sum())

    @cached_property
    def average(self) -> Table:
        return self.gather(lambda at: at.standings.average)

    @cached_property
    def newcomer(self) -> Table:
        """The ends of a new group's interval."""
        return self.gather(lambda at: at.fit.population.new_interval(at.level))
