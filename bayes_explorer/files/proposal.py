"""Propose the roles that are sure, and ask where two readings are plausible."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, permutations
from typing import NamedTuple

import numpy as np

from .cells import MISSING, are_opposites, are_paired, folded, meaning
from .choice import Choice, Goal
from .errors import Changes, DataError, quoted
from .samples import EXPOSURE, GROUP, OUTCOME, TIMES, Sample
from .table import Table

_ROLES = ("column", "trials", "failures", "count", "exposure")
_SURE = 2  # the merit at which the best option is taken unasked


class _Option(NamedTuple):
    merit: int
    label: str
    changes: Changes


def _best(options: list[_Option], question: str, sure: int = _SURE) -> Changes:
    """The one best option, if it is sure or has no rival. Otherwise the visitor is asked."""
    options = sorted(options, key=lambda option: -option.merit)
    best = [option for option in options if option.merit == options[0].merit]
    if len(best) == 1 and (best[0].merit >= sure or len(options) == 1):
        return best[0].changes
    shown = best if len(best) > 1 and best[0].merit >= sure else options
    raise DataError(question, {option.label: option.changes for option in shown})


def with_roles(table: Table, found: list[Sample], choice: Choice, goal: Goal) -> Choice:
    """The choice with a shape, a column to count, and whatever that is out of."""
    given = {role: name for role in _ROLES if (name := getattr(choice, role))}
    is_whole = len(given) > 1 or choice.each_row == "trial" or choice.exposure == ""
    if choice.across or (choice.column and is_whole):
        return choice

    def agrees(changes: Changes) -> bool:
        shape = Choice(**changes).each_row
        fits = choice.each_row in (None, shape) and not (choice.success and shape == "counts")
        return fits and all(changes.get(role) == table[name].name for role, name in given.items())

    free = [s for s in found if not choice.group or s.name != table[choice.group].name]
    of_trials = chain(_trials(free, choice), _counts(free, table), _two_way(free, table))
    every = _rates(free, table) if goal == "rates" else of_trials
    options = [option for option in every if agrees(option.changes)]
    if not options:
        if choice.column and choice.each_row is None and goal != "rates":
            return choice
        raise DataError("Choose the columns to count, and what each row is.")
    return choice.but(**_best(options, "What do you want to count?"))


def _trials(found: list[Sample], choice: Choice) -> Iterator[_Option]:
    chosen = set(map(meaning, choice.success or ()))
    for outcome in found:
        merit = outcome.merit + 4 * bool(chosen & {*outcome.values})
        name = quoted(outcome.name)
        if choice.each_row == "frequency" and (merit or outcome.is_text):
            for times in (s for s in found if s.counts is not None and s is not outcome):
                label = f"{name}, as often as {quoted(times.name)} says"
                yield _Option(merit, label, {"column": outcome.name, "count": times.name})
        elif merit or len(found) == 1 or choice.each_row == "trial":
            changes = {"column": outcome.name, "shape": "trial"}
            yield _Option(merit, f"The values in {name}", changes)


def with_count(table: Table, found: list[Sample], choice: Choice, may_guess: bool) -> Choice:
    """Ask before a row is counted once, where another column may say how often it occurred."""
    used = [table[name].name for name in choice.names]
    outcome = next((s for s in found if s.name == used[0]), None)
    if not outcome:
        return choice
    free = [s for s in found if s.name not in used and s.is_measured and {*s.values} - {"0", "1"}]
    crossed = [s for s in free if _is_crossed(found, outcome, s)]
    times = [s for s in free if s.says(TIMES) or s in crossed]
    whole = [s for s in times if s.counts is not None]  # as a column of percentages is not
    if may_guess and len(whole) == 1 and whole[0] in crossed and whole[0].says(TIMES):
        return choice.but(count=whole[0].name)
    if times:
        raise DataError(
            f"Does {quoted(times[0].name)} say how many times each row occurred?",
            {f"{quoted(s.name)} does": {"count": s.name} for s in times[:3]}
            | {"No: each row is one trial": {"count": ""}},
        )
    return choice


def _is_crossed(found: list[Sample], outcome: Sample, times: Sample) -> bool:
    """Whether the other columns list their combinations once each, as a frequency table does."""
    rows = len(outcome.cells)
    keys = [s for s in found if s is outcome or (s is not times and 2 * len(s.values) <= rows)]
    combined = set(zip(*(map(meaning, key.cells) for key in keys), strict=True))
    return len(combined) == rows > 1 and 2 * rows >= math.prod(len(s.values) or 1 for s in keys)


def _counts(found: list[Sample], table: Table) -> Iterator[_Option]:
    """Sure where the names are opposites or say "trials", and in typed rows such as `A 3 120`."""
    counts = {s: s.counts for s in found[:30] if s.counts is not None}
    pairs = [(a, b) for a, b in permutations(counts, 2) if are_opposites(a.name, b.name)]
    pairs = [(a, b) for a, b in pairs if not {*folded(a.name + b.name)} <= {*"yntf"}]  # y of n
    sums = [counts[a] + counts[b] for a, b in pairs]  # which say nothing more than their pairs
    rest = [s for s in counts if not any(np.array_equal(counts[s], each) for each in sums)]
    for a, b in dict.fromkeys([*pairs, *permutations(rest, 2)]):
        name, other, is_named = quoted(a.name), quoted(b.name), b.is_trials and not a.is_trials
        fits = (counts[a] > counts[b]).mean() <= 0.1 < (counts[b] > 1).mean()
        if (fits and (counts[b] == 0).mean() < 0.3) or (is_named and len(counts) == 2):
            is_typed = not table.header and found[-2:] == [a, b]
            # Ones and zeros may be a row's own outcome, unless their name is a plural.
            is_own = not (counts[a] > 1).any() and not re.search(r"s$|^[yk]$", folded(a.name))
            merit = 1 + 3 * is_typed + is_named * (1 + a.says(OUTCOME) * (2 - is_own))
            changes = {"column": a.name, "trials": b.name, "failures": ""}
            yield _Option(merit, f"{name} out of {other}", changes)
        if (a, b) in pairs or (len(counts) == 2 and not (a.is_trials or b.is_trials)):
            changes = {"column": a.name, "failures": b.name, "trials": ""}
            yield _Option(1 + 3 * ((a, b) in pairs), f"{name} out of it plus {other}", changes)


def _two_way(found: list[Sample], table: Table) -> Iterator[_Option]:
    """Sure where two rows are opposite outcomes, and no column is named as one."""
    counts = [s for s in found[1:] if s.counts is not None]
    if not (table.header and counts[1:] and found[0].is_naming):
        return
    labels, label = found[0], "A two-way table, with a column for each "
    has_roles = any((s.is_trials or s.says(OUTCOME)) and not s.says("total|all") for s in counts)
    is_sure = len(labels.cells) == 2 and are_paired(*labels.values) and not has_roles
    yield _Option(5 * is_sure, label + "group", {"column": labels.name, "across": "groups"})
    yield _Option(0, label + "outcome", {"column": labels.name, "across": "outcomes"})


def _rates(found: list[Sample], table: Table) -> Iterator[_Option]:
    for events in (s for s in found[:30] if s.counts is not None and not s.says(EXPOSURE)):
        name, merit = quoted(events.name), events.says(OUTCOME)
        for s in found[:30]:
            if s is not events and s.is_measured and not s.says("year"):
                is_sure = s.says(EXPOSURE) or (not table.header and found[-2:] == [events, s])
                changes = {"column": events.name, "exposure": s.name}
                yield _Option(merit + 2 * is_sure, f"{name} per {quoted(s.name)}", changes)
        yield _Option(merit, f"{name} per row", {"column": events.name, "exposure": ""})


def with_success(table: Table, choice: Choice) -> Choice:
    """Of a familiar pair, the one that people count: heads, yes, or the defects."""
    values = table[str(choice.column)].outcomes
    found = Counter(values.present(table.kept))
    common = [value for value, _ in found.most_common(4) if value not in MISSING][:2]
    if len(common) == 1:  # a run of "pass" is a count of no fails
        usual = ("1", "0", "fail", "pass", "h", "t", "✓", "✗")
        common += [value for value in usual if are_paired(value, common[0])][:1]
    counted = [a for a, b in permutations(common, 2) if are_opposites(a, b)]
    counted = counted if common[1:] else common
    if not counted or counted[0] in map(meaning, choice.failure or ()):
        return choice
    return choice.but(success=(values.labels.get(counted[0], counted[0]),))


def with_group(found: list[Sample], choice: Choice, goal: Goal) -> Choice:
    """Comparing pages need groups. On the others, only rows of counts take their names."""
    used = set(map(folded, choice.names))
    others = [s for s in found if folded(s.name) not in used and len(s.values) > 1]
    has_counts = choice.each_row == "counts" or goal == "rates"
    names = [s for s in others if has_counts and s.is_naming]
    if goal == "one":
        return choice.but(group=names[0].name) if names else choice
    options = []
    for s in others:
        is_few = len(s.values) <= min(6, len(s.cells) - 1 if s.is_text else len(s.cells) / 2)
        is_label = goal == "many" and (s.is_text or len(others) == 1)
        fits = s in names[:1] if goal == "many" else len(s.values) == 2 and s.is_text
        if is_few or is_label or s in names or s.says(GROUP):
            options.append(_Option(2 * s.says(GROUP) + fits, quoted(s.name), {"group": s.name}))
    if goal == "rates":
        options.append(_Option(0, "None: add all the rows up", {"group": ""}))
    if not options:
        return choice
    is_evident = goal == "many" or len(found[0].cells) == 2
    return choice.but(
        **_best(options, "Which column holds the groups?", 1 if is_evident else _SURE)
    )
