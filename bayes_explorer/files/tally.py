"""Count a table as a choice directs."""

import re
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from bayes_explorer.display.words import FAULT

from .cells import MISSING, folded, is_number, meaning, words
from .choice import Choice, Goal
from .errors import MAX_GROUPS, DataError, check_limit, listed, quoted
from .numbers import numbers
from .outcomes import settle
from .table import Column, Floats, Integers, LeftOut, Mask, Table
from .totals import (
    PERHAPS_TOTAL,
    TOTAL,
    check_interleaved,
    without_last_total,
    without_running_totals,
    without_totals,
)

MAX_TRIALS = 10**12
HEADINGS = "Column names"  # what a two-way table's header is called, once it is a column
_SUMMARY = re.compile(rf"{TOTAL}|.*(%|percent|(?<![a-z])(rate|share)\b).*")


class Group(NamedTuple):
    name: str
    successes: int  # or events
    size: float  # the trials, or the exposure


@dataclass(frozen=True, eq=False)
class Tally:
    """What a file comes to."""

    total: Group
    groups: tuple[Group, ...]
    label: str  # what was counted, in the file's words
    unit: str  # the column of exposures, if there is one
    is_fault: bool  # whether what was counted is a defect
    left_out: tuple[LeftOut, ...]
    order: Mask | None = None  # the outcomes in file order, for one row per trial
    sample: Floats | None = None  # counts and sizes of some rows, where all are too many


def count(table: Table, choice: Choice, goal: Goal) -> Tally:
    assert choice.column
    if len(set(map(folded, choice.names))) < len(choice.names):
        raise DataError("Each role needs a column of its own.")
    counts: Floats | Mask
    sizes: Floats | Mask
    if goal == "rates" or choice.each_row == "counts":
        table, counts, sizes = _counts(table, choice, goal)
        table, names, codes = grouped(table, choice)
        table = without_running_totals(table, choice, counts, sizes, codes)
        check_interleaved(table, choice, counts, sizes)
        label = table[choice.column].name
    else:
        table, counts, sizes, label = _outcomes(table, choice)
        table, names, codes = grouped(table, choice)
    if not table.kept.any():
        raise DataError("No row is left to count.")
    kept = slice(None) if table.kept.all() else table.kept
    counts, sizes, codes, rows = counts[kept], sizes[kept], codes[kept], table.rows[kept]
    is_ordered = counts.dtype == bool
    add = np.count_nonzero if is_ordered else np.sum
    total = Group("In all", int(add(counts)), float(add(sizes)))
    check_limit(total.successes if goal == "rates" else total.size, MAX_TRIALS, "trials or events")
    groups, sample = [], None
    if choice.group:
        check_limit(len(names), MAX_GROUPS, f"groups in {quoted(choice.group)}")
        sums = [np.bincount(codes, each, max(names) + 1) for each in (counts, sizes)]
        groups = [Group(name, int(sums[0][i]), float(sums[1][i])) for i, name in names.items()]
    elif choice.each_row == "counts" and len(rows) > MAX_GROUPS:
        places = np.linspace(0, len(rows) - 1, MAX_GROUPS, dtype=int)
        sample = np.array([counts[places], sizes[places]], np.float64)
    elif choice.each_row == "counts" and not (goal == "two" and choice.group == ""):
        groups = list(map(Group, map("Row {}".format, rows), map(int, counts), map(float, sizes)))
    _check_groups([group.name for group in groups], choice, goal)
    is_fault = goal != "rates" and re.fullmatch(
        rf"(n |no\. of |number of |units )?({FAULT})( units)?", " ".join(words(label))
    )
    unit = table[choice.exposure].name if choice.exposure else ""
    order = counts.astype(bool, copy=False) if is_ordered else None
    return Tally(total, tuple(groups), label, unit, bool(is_fault), table.left_out, order, sample)


def _counts(table: Table, choice: Choice, goal: Goal) -> tuple[Table, Floats, Floats]:
    """Each row's successes and trials, or events and exposure."""
    name, other = str(choice.column), choice.exposure or choice.trials or choice.failures
    if goal != "rates" and not other:
        raise DataError("Choose the column of trials, or of failures.")
    table = without_last_total(table, choice, [name, other or name])  # it may hold formulas
    found = {name: numbers(table, name, decimal=choice.decimal)}
    if other:
        found[other] = numbers(table, other, whole=goal != "rates", decimal=choice.decimal)
    for title, values in found.items():
        table = table.without_missing(np.isnan(values), title)
    counts, sizes = found[name], found[other] if other else np.ones(len(table.rows))
    table = without_totals(table, choice, found)
    if goal == "rates":
        if row := table.first((sizes < 0) | ((sizes == 0) & (counts > 0))):
            raise table.ask_about(row, "needs an exposure above 0.", may_count=False)
        return table, counts, sizes
    if choice.failures:
        return table, counts, counts + sizes
    if row := table.first(counts > sizes):
        raise DataError(
            f"Row {row} has more in {quoted(name)} than in {quoted(str(other))}, its trials.",
            {
                f"{quoted(str(other))} counts failures": {"trials": "", "failures": other},
                f"Leave row {row} out": {"skip": (row,)},
            },
        )
    return table, counts, sizes


def _outcomes(table: Table, choice: Choice) -> tuple[Table, Floats | Mask, Floats | Mask, str]:
    """Each row's successes and trials, and a word for the successes."""
    column = table[str(choice.column)]
    if choice.count:
        times = numbers(table, choice.count, decimal=choice.decimal)
        table = table.without_missing(np.isnan(times), choice.count)
        table = without_totals(table, choice, {choice.count: times})
    else:
        table = without_last_total(table, choice, [column.name])
    success, failure = settle(table, column, choice)
    values = column.outcomes
    rest = [value for value in values.labels if value not in success | failure]
    if rest:
        table = table.without_missing(values.among({*rest} & {*MISSING}), column.name)
        for value in [value for value in rest if value not in MISSING][:50]:
            table = table.without(values.among([value]), values.labels[value], "other")
        table = table.without(values.among({*rest}), "other values", "other")
    label = " or ".join(
        values.labels.get(meaning(text), text) or "blank" for text in choice.success or ()
    )
    if success <= {"1", "✓", "✔", "x"} and table.header and column.name != HEADINGS:
        label = column.name
    won = values.among(success)
    return (table, won * times, times, label) if choice.count else (table, won, table.kept, label)


def grouped(table: Table, choice: Choice) -> tuple[Table, dict[int, str], Integers]:
    """The table with only the groups to keep, their names by code, and each row's code."""
    if not choice.group:
        if choice.keep:
            raise DataError("Choose the column of groups, in order to keep some of them.")
        return table, {}, np.zeros(len(table.rows), np.int32)
    values, name = table[choice.group].groups, quoted(choice.group)
    blank, codes = values.among([""]), values.codes
    if choice.fill == "yes":
        above = np.maximum.accumulate(np.arange(len(codes)) * ~blank)
        values = values._replace(codes=codes[above])
    elif choice.fill is None and _has_headings(codes[table.kept], blank[table.kept]):
        raise DataError(
            f"Do the blanks in {name} belong to the group named above them?",
            {"Yes": {"fill": "yes"}, "No: leave them out": {"fill": "no"}},
        )
    present = values.present(table.kept)
    wanted = [v for v in present if v] if choice.keep is None else list(map(folded, choice.keep))
    for text in choice.keep or ():
        if folded(text) not in present:
            groups = listed([values.labels[value] for value in present])
            raise DataError(f"{name} has no group {quoted(text)}. Its groups are {groups}.")
    if "" not in wanted:
        table = table.without_missing(values.among([""]), choice.group)
    table = table.without(~values.among({*wanted}), "in a group that is not kept", "unused")
    places = {value: code for code, value in enumerate(values.labels)}
    return table, {places[v]: values.labels[v] or "(blank)" for v in wanted}, values.codes


def _has_headings(codes: Integers, blank: Mask) -> bool:
    """Whether each group is named only on its first row, as merged cells are when exported."""
    named = codes[~blank] if np.count_nonzero(blank) > 1 and not blank[0] else codes[:0]
    return 0 < len(named) == len(np.unique(named)) <= int(np.count_nonzero(blank))


def _check_groups(names: list[str], choice: Choice, goal: Goal) -> None:
    if goal == "many" and len(names) < 2:
        raise DataError(f"This page needs 2 to {MAX_GROUPS:,} groups: choose their column.")
    if goal in ("two", "rates") and len(names) > 2:
        pairs = combinations(names[:4] if choice.group else (), 2)
        raise DataError(
            f"This page compares two groups, but the file has {len(names):,}. Which two?",
            {" and ".join(map(quoted, pair)): {"keep": pair} for pair in pairs}
            | {"Add them up as one": {"group": "", "keep": None}},
        )


def stacked(table: Table, choice: Choice) -> tuple[Table, Choice]:
    """A two-way table as a row for each of its cells: the row's label, the heading, the count."""
    labels = table[choice.column] if choice.column else table.columns[0]
    right = table.columns[table.columns.index(labels) + 1 :]
    columns = [c for c in right if any(map(is_number, c.cells[:50].to_pylist()))]
    columns = [column for column in columns if not _SUMMARY.fullmatch(folded(column.name))]
    if not (table.header and columns):
        raise DataError("A two-way table needs column names, and counts to the right of labels.")
    check_limit(len(table.rows) * len(columns), 100_000, "cells in a two-way table")
    counts = {c.name: numbers(table, c.name, decimal=choice.decimal) for c in columns}
    if len(counts) > 2 and re.fullmatch(f"{PERHAPS_TOTAL}|n", folded(last := columns[-1].name)):
        differs = abs(2 * counts[last] - sum(counts.values())) > 0  # "Both" may be an outcome
        counts = counts if table.first(differs) else dict(list(counts.items())[:-1])
    table = without_totals(table, choice, {name: np.nan_to_num(n) for name, n in counts.items()})
    cells = np.column_stack(list(counts.values())).ravel()
    long = {
        labels.name: np.repeat(labels.cells.to_numpy(), len(counts)).tolist(),
        HEADINGS: list(counts) * len(table.rows),
        "Count of each cell": ["" if np.isnan(n) else f"{n:.0f}" for n in cells],
    }
    rows, kept = table.rows.repeat(len(counts)), table.kept.repeat(len(counts))
    made = tuple(Column(name, pa.chunked_array([each])) for name, each in long.items())
    outcome, group = (made[0], made[1]) if choice.across == "groups" else (made[1], made[0])
    roles = {"column": outcome.name, "group": group.name, "count": made[-1].name}
    choice = choice.but(**roles, across=None, include=tuple(table.rows[table.kept].tolist()))
    return replace(table, columns=made, rows=rows, kept=kept), choice
