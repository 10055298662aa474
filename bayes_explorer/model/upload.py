"""A visitor's file: how it is being read, and the counts that they have confirmed."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from bayes_core import share_one_rate
from bayes_explorer.data import Choice, DataError, Goal, Reading, Sheet, Tally, interpret, read
from bayes_explorer.display.text import printable
from bayes_explorer.model.crowd import Fit
from bayes_explorer.model.families import NAMED, PriorChoice, Priors
from bayes_explorer.model.scenario import Row, Scenario, Setting

_ABOUT_GOALS = (PriorChoice("gamma", (1.4, 1)),)


def goal_of(setting: Setting) -> Goal:
    if setting.has("events"):
        return "rates"
    return "two" if setting.has("pair") else "one" if setting.has("trials") else "many"


@dataclass(frozen=True, eq=False)
class Counted:
    tally: Tally

    @cached_property
    def fit(self) -> Fit:
        groups = self.tally.groups
        return Fit(tuple(Row(printable(name, 40), k, int(n) - k) for name, k, n in groups))

    @cached_property
    def differ(self) -> bool:
        """Whether the rows of trials disagree more than chance allows."""
        if self.tally.sample is None:
            return self.fit.differ
        successes, trials = self.tally.sample
        return not share_one_rate(successes, trials - successes)


def with_counts(s: Scenario, counted: Counted, own_words: bool) -> Scenario:
    """The scenario with a file's counts. All that described the old data goes."""
    tally, goal = counted.tally, goal_of(s.setting)
    first, *second = tally.groups if goal in ("two", "rates") and tally.groups else [tally.total]
    changes: dict[str, Any] = {"better": "lower" if tally.is_fault else "higher"}
    for end, group in ("", first), ("_b", second[0] if second else None):
        size = group and (group.size if s.is_rate else int(group.size) - group.successes)
        changes |= {s.data_keys[0] + end: group and group.successes, s.data_keys[1] + end: size}
    labels = [printable(group.name, 24) for group in (first, *second)]
    changes["label"], changes["label_b"] = labels if len({*labels}) == 2 else ("First", "Second")
    if goal in ("one", "many"):
        apart = goal == "many" or counted.differ  # the totals of rows that agree say it all
        rows = counted.fit.rows if apart else ()
        pick = int(counted.fit.standings(s.but(**changes)).ranking[0]) + 1 if rows else 1
        changes |= {"group": rows, "withheld": "all" * (apart and not rows), "pick": pick}
    if s.is_rate:
        top = max((group.successes + 3) / (group.size or 1) for group in (first, *second))
        changes["span"] = (0.0, min(float(f"{4 * top:.0e}"), s.top))
    if s.prior == _ABOUT_GOALS and s.is_rate:
        changes["prior"] = (Priors().read(NAMED["rate"]["Flat"], s.top),)
    if not own_words:
        changes["outcome"], changes["trial"] = _words(tally, goal)
    fresh = {"quiz": "no", "flips": "", "step": None, "seed": None, "reveal": False, "rank": 1}
    return s.but(**changes, **fresh, pool=False, prior_b=s.prior_b if second else None)


def _words(tally: Tally, goal: Goal) -> tuple[str, str]:
    """A page's own words fit only its own data: nothing is called a defect that is not one."""
    if goal == "rates":
        return _singular(tally.label) or "event", _singular(tally.unit) or "unit"
    if tally.is_fault:
        return ("", "") if goal == "one" else ("defect", "unit")
    return "success", "trial"


def _singular(name: str) -> str:
    """Of a column's name, if it is plainly a plural."""
    plural = re.fullmatch(r"([a-z _-]{2,22}[^sehiu]|[a-z _-]{1,21}[^ish]e)s", name.lower())
    return plural[1].replace("_", " ") if plural else ""


@dataclass(frozen=True, eq=False)
class Upload:
    name: str
    content: bytes
    goal: Goal
    is_pasted: bool = False
    separator: str | None = None
    choice: Choice = field(default_factory=Choice)
    confirmed: Counted | None = None  # of this file or an earlier one
    files_word: str = ""  # the page's word for the outcome, where it belongs to earlier counts
    sheets: tuple[Sheet, ...] | DataError = ()

    @classmethod
    def of(cls, name: str, content: bytes, s: Scenario, is_pasted: bool = False) -> Self:
        confirmed = s.upload.confirmed if s.upload else None
        upload = cls(printable(name, 60), content, goal_of(s.setting), is_pasted)
        word = s.outcome if confirmed else ""
        return replace(upload, confirmed=confirmed, files_word=word).parted_by(None)

    def parted_by(self, separator: str | None) -> Self:
        """Parsed afresh. A refusal is kept, so that pasted text stays to be corrected."""
        try:
            sheets: tuple[Sheet, ...] | DataError = read(self.content, separator)
        except DataError as refusal:
            sheets = refusal.with_traceback(None)
        return replace(self, separator=separator, sheets=sheets, choice=Choice())

    def on(self, setting: Setting) -> Self:
        """The same file for another page, which may want other groups from it."""
        goal = goal_of(setting)
        return self if goal == self.goal else replace(self, goal=goal, choice=Choice())

    def has_own_words(self, s: Scenario) -> bool:
        """Whether the visitor has named the outcome for this file."""
        return s.outcome not in ("", "success", "defect", self.files_word)

    @cached_property
    def reading(self) -> Reading:
        if isinstance(self.sheets, DataError):
            return Reading(self.choice, question=self.sheets)
        return interpret(self.sheets, self.choice, self.goal)
