"""A visitor's file: how it is being read, and the counts that they have confirmed."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from bayes_core import share_one_rate
from bayes_explorer.data import (
    MAX_GROUPS,
    Choice,
    DataError,
    Source,
    Tally,
    count,
    options,
    read,
    suggest,
)
from bayes_explorer.display.text import printable
from bayes_explorer.model.crowd import Fit
from bayes_explorer.model.scenario import Row, Scenario, Setting

_FAULTS = ("fail", "failed", "defect", "defective", "bad", "reject", "rejected", "ng", "nok")
_SOUND = ("pass", "passed", "ok", "good", "accept", "accepted")
_COLUMNS_TRIED = 30


@dataclass(frozen=True, eq=False)
class Counted:
    tally: Tally
    choice: Choice

    @cached_property
    def fit(self) -> Fit:
        groups = self.tally.groups
        return Fit(tuple(Row(printable(g.name, 40), g.successes, g.failures) for g in groups))

    @cached_property
    def differ(self) -> bool:
        """Whether the rows disagree more than chance allows."""
        sample = self.tally.sample
        return self.fit.differ if sample is None else not share_one_rate(*sample)

    def into(self, scenario: Scenario) -> Scenario:
        """The scenario with these counts, in the form that its page takes."""
        tally, rows, setting = self.tally, self.fit.rows, scenario.setting
        if setting.has("events"):
            raise DataError("This page takes events and an exposure, not a file.")
        s = self._named(scenario).but(quiz="no", flips="", step=None, seed=None, reveal=False)
        if setting.has("pair") and rows:
            return self._into_pair(s)
        if not setting.has("trials") and len(rows) < 2:
            raise DataError(
                f"This page needs 2 to {MAX_GROUPS:,} groups: choose their column.", "group"
            )
        if setting.has("trials"):
            s = s.but(successes=tally.successes, failures=tally.failures)
            rows = rows if self.differ else ()  # the totals of rows that agree say it all
        if not setting.has("groups"):
            return s.but(successes_b=None, failures_b=None, prior_b=None)
        pick = int(self.fit.standings(s).ranking[0]) + 1 if rows else 1
        return s.but(
            group=rows, withheld="all" * (not rows and self.differ), pool=False, pick=pick, rank=1
        )

    def _named(self, s: Scenario) -> Scenario:
        """A page's own words fit only its own data: nothing is called a defect that is not one."""
        if s.outcome:
            return s
        if (self.choice.success or "").casefold() in _FAULTS:
            s = s.but(better="lower")
            return s if s.setting.has("decision") else s.but(outcome="defect", trial="unit")
        s = s.but(better="higher") if s.setting.has("decision") else s  # lower was for its defects
        return s.but(outcome="success", trial=s.trial or "trial")

    def _into_pair(self, s: Scenario) -> Scenario:
        rows = self.fit.rows
        if len(rows) != 2:
            raise DataError(
                f"This page compares two groups, but the file has {len(rows):,}.", "group"
            )
        labels = [printable(row.name, 24) for row in rows]
        first, second = labels if labels[0] != labels[1] else ("First", "Second")
        return s.but(
            successes=rows[0].successes,
            failures=rows[0].failures,
            successes_b=rows[1].successes,
            failures_b=rows[1].failures,
            label=first,
            label_b=second,
        )


@dataclass(frozen=True, eq=False)
class Upload:
    name: str
    source: Source
    choice: Choice
    confirmed: Counted | None = None

    @classmethod
    def of(cls, name: str, content: bytes, setting: Setting, earlier: "Upload | None") -> Self:
        kept = earlier.confirmed if earlier else None
        upload = cls(printable(name, 60), read(content), Choice(), kept).choosing(Choice())
        return upload._split_in_two() if setting.has("pair") else upload

    def choosing(self, choice: Choice) -> Self:
        """With the rest suggested. Of passes and fails, it is the fails that people count."""
        suggested = suggest(self.source, choice)
        if choice.success is None and not suggested.trials:
            values = [value for value in options(self.source, suggested).values if value]
            faults = [value for value in values if value.casefold() in _FAULTS]
            if len(values) == 1 and values[0].casefold() in _SOUND:
                faults = ["fail"]
            suggested = replace(suggested, success=faults[0]) if faults else suggested
        return replace(self, choice=suggested)

    def _split_in_two(self) -> Self:
        """Suggest the first other column with just two values as the groups."""
        choice = self.choice
        columns = () if choice.group else options(self.source, choice).columns[:_COLUMNS_TRIED]
        for column in columns:
            values = options(self.source, replace(choice, column=column)).values
            if column not in (choice.column, choice.trials) and len(values) == 2:
                return replace(self, choice=replace(choice, group=column))
        return self

    @cached_property
    def counted(self) -> Counted | DataError:
        try:
            return Counted(count(self.source, self.choice), self.choice)
        except DataError as error:
            return error.with_traceback(None)
