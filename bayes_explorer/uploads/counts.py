"""Putting a file's counts into a scenario."""

import re

from bayes_core.arrays import Number
from bayes_explorer.display.text import printable
from bayes_explorer.display.words import is_unwanted
from bayes_explorer.files import Goal, Group, Tally
from bayes_explorer.page.page import page_of
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.one_group import one
from bayes_explorer.problems.many import Many
from bayes_explorer.problems.pair import SECOND, Pair
from bayes_explorer.uploads.upload import Counted, goal_of


def with_counts(s: Scenario, counted: Counted, own_words: bool) -> Scenario:
    tally, goal, usual = counted.tally, goal_of(s), one(s)
    groups = tally.groups if isinstance(s.problem, Pair) and tally.groups else [tally.total]

    def counts(group: Group) -> dict[str, Number]:
        size = int(group.size) if usual.bounded else group.size
        return usual.counts_of(usual.data.of(group.successes, size))

    if "data" in page_of(s).every:  # a lesson's prior is its point, and stays
        s = s.without_story()
    s = s.with_data(
        **counts(groups[0]),
        quiz="no",
        better="lower" if tally.is_fault or is_unwanted(tally.label) else "higher",
    )
    if isinstance(s.problem, Pair):
        second = counts(groups[1]) if groups[1:] else dict.fromkeys([*usual.data_keys, "prior"])
        labels = [printable(group.name, 24) for group in groups]
        first, other = labels if len({*labels}) == 2 else ("First", "Second")
        s = s.but(label=first, label_b=other, **{name + SECOND: n for name, n in second.items()})
    if isinstance(s.problem, Many) and (
        goal == "many" or counted.differ
    ):  # else the totals say it all
        fit = counted.fit
        s = (
            s.but(group=fit, pick=int(fit.standings(s).ranking[0]) + 1)
            if fit.rows
            else s.but(withheld="all")
        )
    if not usual.bounded:
        top = max((group.successes + 3) / (group.size or 1) for group in groups)
        s = s.but(span=(0.0, min(float(f"{4 * top:.0e}"), s.top)))
    return (
        s
        if own_words
        else s.but(**dict(zip(("outcome", "trial"), _words(tally, goal), strict=True)))
    )


def _words(tally: Tally, goal: Goal) -> tuple[str, str]:
    """A page's own words fit only its own data: nothing is called a defect that is not one."""
    if goal == "rates":
        return _singular(tally.label) or "event", _singular(tally.unit) or "unit"
    if tally.is_fault:
        return "defect", "unit"
    return "success", "trial"


def _singular(name: str) -> str:
    """Of a column's name, if it is plainly a plural."""
    plural = re.fullmatch(r"([a-z _-]{2,22}[^sehiu]|[a-z _-]{1,21}[^ish]e)s", name.lower())
    return plural[1].replace("_", " ") if plural else ""
