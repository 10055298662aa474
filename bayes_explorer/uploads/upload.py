"""A visitor's file: how it is being read, and the counts that they have confirmed."""

from dataclasses import dataclass, field, replace
from typing import Self

from bayes_core import share_one_rate
from bayes_core.values import cached
from bayes_explorer.display.text import printable
from bayes_explorer.files import Choice, DataError, Goal, Reading, Sheet, Tally, interpret, read
from bayes_explorer.groups.fit import Fit, Row
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.one_group import one
from bayes_explorer.problems.many import Many
from bayes_explorer.problems.pair import Pair


def goal_of(s: Scenario) -> Goal:
    if isinstance(s.problem, Pair):
        return "two" if one(s).bounded else "rates"
    return "many" if isinstance(s.problem, Many) and not s.problem.pools else "one"


@dataclass(frozen=True, eq=False)
class Counted:
    tally: Tally

    @cached
    def fit(self) -> Fit:
        groups = self.tally.groups
        return Fit(tuple(Row(printable(name, 40), k, int(n) - k) for name, k, n in groups))

    @cached
    def differ(self) -> bool:
        """Whether the rows of trials disagree more than chance allows."""
        if self.tally.sample is None:
            return self.fit.differ
        successes, trials = self.tally.sample
        return not share_one_rate(successes, trials - successes)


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
        confirmed = s.visit.upload.confirmed if s.visit.upload else None
        upload = cls(printable(name, 60), content, goal_of(s), is_pasted)
        word = one(s).outcome if confirmed else ""
        return replace(upload, confirmed=confirmed, files_word=word).parted_by(None)

    def parted_by(self, separator: str | None) -> Self:
        """Parsed afresh. A refusal is kept, so that pasted text stays to be corrected."""
        try:
            sheets: tuple[Sheet, ...] | DataError = read(self.content, separator)
        except DataError as refusal:
            sheets = refusal.with_traceback(None)
        return replace(self, separator=separator, sheets=sheets, choice=Choice())

    def on(self, s: Scenario) -> Self:
        """The same file for another page, which may want other groups from it."""
        goal = goal_of(s)
        return self if goal == self.goal else replace(self, goal=goal, choice=Choice())

    def has_own_words(self, s: Scenario) -> bool:
        """Whether the visitor has named the outcome for this file."""
        return one(s).outcome not in ("", "success", "defect", self.files_word)

    @cached
    def reading(self) -> Reading:
        if isinstance(self.sheets, DataError):
            return Reading(self.choice, question=self.sheets)
        return interpret(self.sheets, self.choice, self.goal)
