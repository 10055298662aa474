"""Propose the roles that are sure, and ask where two readings are plausible."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import permutations
from typing import NamedTuple

import numpy as np

from .cells import (
    FAULT,
    MISSING,
    are_opposites,
    are_paired,
    folded,
    is_familiar,
    is_number,
    meaning,
    words,
)
from .choice import Choice, Goal
from .errors import Changes, DataError, quoted
from .numbers import count_in
from .table import Floats, Table
from .totals import PERHAPS_TOTAL, TOTAL

# What names say of their columns. Each is looked for among a name's words.
_OUTCOME = (
    rf"{FAULT}|outcomes?|results?|success\w*|conver\w+|pass(ed|es)?|click\w*|hits?|heads|^[yk]$"
    "|surviv\\w+|deaths?|died|purchase[sd]?|bought|retention|renewed|churn\\w*|admit\\w*|events?"
    "|incidents?|cases|goals|response"
)
_TRIALS = (
    "^(n|total|ab|all|size)$|trials|attempts|tested|inspected|sample size|units|visit(or)?s|at bats"
    "|flips|tosses|impressions|sessions|(page)?views|users|patients|operations|sent|games|births"
)
_TIMES = "^(n|number|cases|people|total|wt)$|freq\\w*|count"
_EXPOSURE = "exposure|(person ?)?(years|months|days|hours|time)|pyears|km|miles|matches|games"
_GROUP = "variant|arm|group|treatment|treated|version|condition|bucket|cohort"
_NO_COUNT = "id|year|index|rank|age|spend|cost|price|revenue|amount|rate|percent|pct|dose|day|week"
_SURE = 2


class _Sample:
    """Some rows from all through a column, enough to see what it holds."""

    def __init__(self, table: Table, place: int, cells: list[str]) -> None:
        self.name, self.cells, self.is_first = table.columns[place].name, cells, place == 0
        self.is_index = bool(table.header) and self.name == "Column 1"  # as R and pandas write
        self.values = Counter(value for value in map(meaning, cells) if value not in MISSING)

    def says(self, pattern: str) -> bool:
        return re.search(rf"\b({pattern})\b", " ".join(words(self.name))) is not None

    @property
    def is_measured(self) -> bool:
        """Whether it holds numbers, other than those that only label the rows."""
        run = [int(cell) for cell in self.cells[:15] if cell.isdecimal() and len(cell) < 10]
        is_serial = len(run) > (3 if self.is_first else 7) and set(np.diff(run)) == {1}
        is_serial = is_serial and not self.says(f"{_OUTCOME}|{_TRIALS}")
        is_label = self.is_index or is_serial or self.says("id|index")
        return not is_label and 2 * sum(map(is_number, self.values)) >= len(self.values) > 0

    @cached_property
    def counts(self) -> Floats | None:
        """None for text, fractions and row numbers. A stray cell is left to be pointed out."""
        if self.says(_NO_COUNT) or not self.is_measured:
            return None
        counts = np.array(list(map(_rough_count, self.cells))).clip(max=1e100)
        return None if np.isnan(counts).mean() > 0.5 else counts

    @property
    def is_text(self) -> bool:
        return any(value[0].isalpha() for value in self.values)

    @property
    def merit(self) -> int:
        """As a column of outcomes: familiar values and a usual name each add to it."""
        common = [value for value, _ in self.values.most_common(2)]
        if len(self.values) > 8 or self.says(_GROUP) or self.says("id"):
            return 0
        is_two = 5 * sum(map(self.values.__getitem__, common)) >= 4 * self.values.total()
        is_pair = are_paired(*common) if len(common) == 2 else any(map(is_familiar, common))
        is_category = self.is_text and len(self.values) < self.values.total()
        signs = (is_two and is_pair) + (self.says(_OUTCOME) and (self.is_text or is_two))
        return signs + 1 if signs else int(is_category or len(self.values) <= 2)


def _rough_count(text: str) -> float:
    if text.isascii() and text.isdigit():
        return float(text)
    try:
        return count_in(
            re.sub(r"^(\d{1,3})\.(\d{3})$", r"\1\2", text) if text[:2] != "0." else text
        )
    except ValueError:
        return math.nan


def samples(table: Table) -> list[_Sample]:
    length = len(table.rows)
    size, starts = (200, [0]) if length <= 200 else (15, np.linspace(0, length - 15, 12, dtype=int))
    columns, total = table.columns[:100], re.compile(f"{TOTAL}|{PERHAPS_TOTAL}")
    rows = [
        row
        for start in starts
        for kept, *row in zip(
            table.kept[start : start + size],
            *(column.cells[start : start + size].to_pylist() for column in columns),
            strict=True,
        )
        if kept and not (row[1:] and total.fullmatch(folded(row[0])))
    ]
    return [_Sample(table, i, [row[i] for row in rows]) for i in range(len(columns))]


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


def with_roles(table: Table, found: list[_Sample], choice: Choice, goal: Goal) -> Choice:
    """The choice with a shape, a column to count, and whatever that is out of."""
    roles = choice.trials, choice.failures, choice.count, choice.exposure
    if choice.across or (
        choice.column and (any(roles) or choice.each_row == "trial" or choice.exposure == "")
    ):
        return choice
    free = [s for s in found if not choice.group or s.name != table[choice.group].name]
    options = _rates(free) if goal == "rates" else [*_trials(free, choice), *_counts(free, table)]
    given = {
        role: getattr(choice, role)
        for role in ("column", "trials", "failures", "count", "exposure")
    }
    options = [
        option
        for option in options
        if choice.each_row in (None, Choice(**option.changes).each_row)
        and all(
            option.changes.get(role) == table[name].name for role, name in given.items() if name
        )
        and not (choice.success and Choice(**option.changes).each_row == "counts")
    ]
    if not options:
        if choice.column and choice.each_row is None and goal != "rates":
            return choice
        raise DataError("Choose the columns to count, and what each row is.")
    return choice.but(**_best(options, "What do you want to count?"))


def _trials(found: list[_Sample], choice: Choice) -> Iterator[_Option]:
    chosen = set(map(meaning, choice.success or ()))
    for outcome in found:
        merit = outcome.merit + 4 * bool(chosen & {*outcome.values})
        times = _frequencies(found, outcome) if merit or outcome.is_text else []
        if (
            len(times) == 1
            and times[0].says(_TIMES)
            and _is_crossed(found, outcome, times[0])
            and choice.each_row != "trial"
        ):
            label = f"{quoted(outcome.name)}, as often as {quoted(times[0].name)} says"
            yield _Option(max(merit, 1), label, {"column": outcome.name, "count": times[0].name})
        elif choice.each_row == "frequency" and (merit or outcome.is_text):
            for each in (s for s in found if s.counts is not None and s is not outcome):
                label = f"{quoted(outcome.name)}, as often as {quoted(each.name)} says"
                yield _Option(merit, label, {"column": outcome.name, "count": each.name})
        elif merit or len(found) == 1 or choice.each_row == "trial":
            changes = {"column": outcome.name, "shape": "trial"}
            yield _Option(merit, f"The values in {quoted(outcome.name)}", changes)


def check_frequencies(table: Table, found: list[_Sample], choice: Choice) -> None:
    """Ask before a row is counted once, where another column may say how often it occurred."""
    used = [table[name].name for name in choice.names]
    outcome = [s for s in found if s.name == used[0] and choice.count is None]
    times = [s.name for each in outcome for s in _frequencies(found, each) if s.name not in used]
    if times:
        raise DataError(
            f"Does {quoted(times[0])} say how many times each row occurred?",
            {f"{quoted(name)} does": {"count": name} for name in times[:3]}
            | {"No: each row is one trial": {"count": ""}},
        )


def _frequencies(found: list[_Sample], outcome: _Sample) -> list[_Sample]:
    """The columns that may say how often each row occurred."""
    columns = [
        s for s in found if s is not outcome and s.counts is not None and (s.counts > 1).any()
    ]
    return [s for s in columns if s.says(_TIMES) or _is_crossed(found, outcome, s)]


def _is_crossed(found: list[_Sample], outcome: _Sample, times: _Sample) -> bool:
    """Whether the other columns list their combinations once each, as a frequency table does."""
    rows = len(outcome.cells)
    keys = [s for s in found if s is outcome or (s is not times and 2 * len(s.values) <= rows)]
    combined = set(zip(*(map(meaning, key.cells) for key in keys), strict=True))
    return len(combined) == rows > 1 and 2 * rows >= math.prod(len(s.values) or 1 for s in keys)


def _counts(found: list[_Sample], table: Table) -> Iterator[_Option]:
    counts = {s: s.counts for s in found[:30] if s.counts is not None}
    whole: set[_Sample] = set()  # a pair of outcomes and their sum say the same thing
    for a, b in permutations(counts, 2):
        is_letters = {folded(a.name), folded(b.name)} <= {*"yntf"}
        if are_opposites(a.name, b.name) and not is_letters:
            yield _against(3, a, b)
            whole |= {c for c in counts if np.array_equal(counts[a] + counts[b], counts[c])} | {b}
    for a, b in permutations([s for s in counts if s not in whole], 2):
        fits = (counts[a] > counts[b]).mean() <= 0.1 < (counts[b] > 1).mean() and (
            counts[b] == 0
        ).mean() < 0.3
        is_named = b.says(_TRIALS) and not a.says(_TRIALS)
        is_typed = not table.header and [*counts][-2:] == found[-2:] == [a, b]
        # Ones and zeros may be a row's own outcome, unless their name is a plural.
        is_own = np.nanmax(counts[a]) <= 1 and not re.search(r"s$|^[yk]$", folded(a.name))
        merit = (
            1 + is_typed * 3 + is_named * (1 + a.says(_OUTCOME) + (not is_own and a.says(_OUTCOME)))
        )
        if fits:
            label = f"{quoted(a.name)} out of {quoted(b.name)}"
            yield _Option(merit, label, {"column": a.name, "trials": b.name, "failures": ""})
        if len(counts) == 2 and not a.says(_TRIALS) and not b.says(_TRIALS):
            yield _against(1, a, b)
    labels = found[0]
    if (
        table.header
        and len(counts) > 1
        and labels not in counts
        and len(labels.values) == len(labels.cells)
    ):
        is_sure = (
            len(labels.cells) == 2
            and are_paired(*labels.values)
            and not any(s.says(f"{_TRIALS}|{_OUTCOME}") for s in counts if not s.says("total|all"))
        )
        label = "A two-way table, with a column for each "
        yield _Option(5 * is_sure, label + "group", {"column": labels.name, "across": "groups"})
        yield _Option(0, label + "outcome", {"column": labels.name, "across": "outcomes"})


def _against(merit: int, a: _Sample, b: _Sample) -> _Option:
    label = f"{quoted(a.name)} out of it plus {quoted(b.name)}"
    return _Option(merit + (merit > 1), label, {"column": a.name, "failures": b.name, "trials": ""})


def _rates(found: list[_Sample]) -> list[_Option]:
    options = []
    for events in (s for s in found[:30] if s.counts is not None and not s.says(_EXPOSURE)):
        name, merit = quoted(events.name), events.says(_OUTCOME)
        for s in found[:30]:
            if s is not events and s.is_measured and not s.says("year"):
                changes = {"column": events.name, "exposure": s.name}
                options.append(
                    _Option(merit + 2 * s.says(_EXPOSURE), f"{name} per {quoted(s.name)}", changes)
                )
        options.append(_Option(merit, f"{name} per row", {"column": events.name, "exposure": ""}))
    return options


def with_success(table: Table, choice: Choice) -> Choice:
    """Of a familiar pair, the one that people count: heads, yes, or the defects."""
    values = table[str(choice.column)].outcomes
    found = Counter(values.present(table.kept))
    common = [value for value, _ in found.most_common(4) if value not in MISSING][:2]
    if len(common) == 1:
        common += [
            v for v in ("1", "0", "fail", "pass", "h", "t", "✓", "✗") if are_paired(v, common[0])
        ][:1]
    counted = [a for a, b in permutations(common, 2) if are_opposites(a, b)] or common[:1] * (
        len(common) == 1
    )
    if not counted or counted[0] in map(meaning, choice.failure or ()):
        return choice
    return choice.but(success=(values.labels.get(counted[0], counted[0]),))


def with_group(found: list[_Sample], choice: Choice, goal: Goal) -> Choice:
    """Comparing pages need groups. On the others, only rows of counts take their names."""
    used = set(map(folded, choice.names))
    others = [s for s in found if folded(s.name) not in used and len(s.values) > 1]
    has_counts = choice.each_row == "counts" or goal == "rates"
    names = [s for s in others if has_counts and s.is_text and len(s.values) == len(s.cells)]
    if goal == "one":
        return choice.but(group=names[0].name) if names else choice
    options = [
        _Option(
            2 * s.says(_GROUP)
            + (s in names[:1] if goal == "many" else len(s.values) == 2 and s.is_text),
            quoted(s.name),
            {"group": s.name},
        )
        for s in others
        if (goal == "many" and (s.is_text or len(others) == 1))
        or s in names
        or s.says(_GROUP)
        or len(s.values) <= min(6, len(s.cells) - 1 if s.is_text else len(s.cells) / 2)
    ]
    if goal == "rates":
        options.append(_Option(0, "None: add all the rows up", {"group": ""}))
    if not options:
        return choice
    is_evident = goal == "many" or len(found[0].cells) == 2
    return choice.but(
        **_best(options, "Which column holds the groups?", 1 if is_evident else _SURE)
    )
