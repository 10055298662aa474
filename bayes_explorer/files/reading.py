"""From a file's bytes to what it comes to, step by step."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .cells import are_paired, folded, is_number
from .choice import Choice, Goal
from .errors import MAX_BYTES, DataError, listed, quoted
from .numbers import numbers
from .outcomes import sides
from .proposal import with_count, with_group, with_roles, with_success
from .rows import arrange, check_rows
from .samples import Sample, samples
from .table import Floats, LeftOut, Sheet, Table, is_blank
from .tally import Tally, count, grouped, stacked
from .text import read_text
from .totals import TOTAL, labelled
from .workbook import XLS, ZIP, read_workbook

_DOUBTFUL_PAIRS = [{"h", "t"}, {"girls", "boys"}, {"females", "males"}, {"women", "men"}]


def read(content: bytes, separator: str | None = None) -> tuple[Sheet, ...]:
    """The sheets that hold anything. Text and workbooks are told apart by content."""
    if len(content) > MAX_BYTES:
        raise DataError(f"The file is larger than {MAX_BYTES // 10**6} MB, which is the limit.")
    is_workbook = content.startswith((ZIP, XLS))
    found = read_workbook(content) if is_workbook else [read_text(content, separator)]
    sheets = tuple(s for s in found if any(not is_blank(c[:2000]).all() for c in s.columns))
    if not sheets:
        raise DataError("There are no rows of data to count.")
    return sheets


@dataclass(eq=False)
class Reading:
    """As far as a file could be read: up to its tally, or to a question."""

    choice: Choice  # with what was proposed
    sheet: Sheet | None = None
    table: Table | None = None
    tally: Tally | None = None
    question: DataError | None = None
    counting: tuple[Table, Choice] | None = None  # once the roles are known

    @property
    def values(self) -> dict[str, str]:
        """The outcomes to choose from, each with its side."""
        is_open = (
            self.counting and self.choice.each_row != "counts" and self.choice.exposure is None
        )
        return sides(*self._data()) if is_open else {}

    @property
    def group_names(self) -> list[str]:
        if not (self.counting and self.counting[1].group):
            return []
        table, choice = self._data()
        names = table[str(choice.group)].groups
        return [names.labels[value] for value in names.present(table.kept)]

    def _data(self) -> tuple[Table, Choice]:
        assert self.counting
        table, choice = self.counting
        for reason, rows, kind in self.tally.left_out if self.tally else ():
            table = table.without(table.at(rows.tolist()), reason) if kind == "row" else table
        return table, choice


def interpret(sheets: Sequence[Sheet], choice: Choice, goal: Goal, guess: bool = True) -> Reading:
    """Count as the choice directs. With `guess`, what it leaves open is filled in, if sure."""
    reading = Reading(choice)
    try:
        _follow(reading, sheets, goal, guess)
    except DataError as question:
        reading.question = question.with_traceback(None)
    return reading


def _follow(r: Reading, sheets: Sequence[Sheet], goal: Goal, guess: bool) -> None:
    if (r.choice.each_row or r.choice.success) if goal == "rates" else r.choice.exposure:
        takes = "events and an exposure" if goal == "rates" else "trials, not an exposure"
        raise DataError(f"This page takes {takes}.")
    is_open = guess and r.choice.each_row is None
    r.sheet = _sheet(sheets, r.choice, guess)
    r.table = table = arrange(r.sheet, r.choice)
    check_rows(table, r.choice)
    found = samples(table)
    r.choice = (
        with_roles(table, found, r.choice, goal) if guess else _as_given(table, r.choice, goal)
    )
    r.choice = choice = _with_failures(table, found, r.choice)
    if choice.across:
        table, choice = stacked(table, choice)
    elif goal != "rates" and choice.each_row != "counts" and choice.count is None:
        r.choice = choice = with_count(table, found, choice, is_open)
    if guess and goal != "rates" and choice.each_row != "counts" and choice.success is None:
        choice = with_success(table, choice)
        r.choice = r.choice.but(success=choice.success)
    r.counting = table, choice
    if guess and choice.group is None:
        r.choice = choice = with_group(found, choice, goal)
    r.counting = table, choice
    r.tally = count(table, choice, goal)


def _sheet(sheets: Sequence[Sheet], choice: Choice, guess: bool) -> Sheet:
    """The chosen sheet, or the only one on show that has the chosen columns."""
    names = [sheet.name for sheet in sheets]
    if choice.sheet is not None and any(names):
        for sheet in sheets:
            if folded(sheet.name) == folded(choice.sheet):
                return sheet
        raise DataError(f"No sheet with data is named {quoted(choice.sheet)}: {listed(names)}.")

    def merit(sheet: Sheet) -> tuple[int, bool, bool]:
        cells, headings = {cell for _, row in sheet.lines(0, 30) for cell in row}, set()
        with suppress(DataError):
            headings = {folded(column.name) for column in arrange(sheet, Choice()).columns}
        has_data = any(map(is_number, cells)) or 2 * len(cells) < min(len(sheet.rows), 30)
        wanted = headings.intersection(map(folded, choice.names))
        return len(wanted), not sheet.is_hidden, guess and has_data

    merits = list(map(merit, sheets)) if sheets[1:] else [(0, True, True)]
    best = [sheet for sheet, each in zip(sheets, merits, strict=True) if each == max(merits)]
    if best[1:]:
        answers = {quoted(sheet.name): {"sheet": sheet.name} for sheet in best}
        raise DataError("Which sheet holds the data?", answers)
    return best[0]


def _as_given(table: Table, choice: Choice, goal: Goal) -> Choice:
    """Without a guess, only a lone column needs no naming."""
    names = [column.name for column in table.columns]
    if not (choice.column or choice.across):
        if names[1:]:
            answers = {quoted(name): {"column": name} for name in names}
            raise DataError("Which column do you want to count?", answers)
        return choice.but(column=names[0])
    if goal == "rates" and choice.exposure is None and names[1:]:
        others = [name for name in names if name != table[str(choice.column)].name]
        answers = {quoted(name): {"exposure": name} for name in others}
        raise DataError(
            "Which column is the exposure?", {"Each row is one unit": {"exposure": ""}} | answers
        )
    return choice


def _with_failures(table: Table, found: list[Sample], choice: Choice) -> Choice:
    """A column given as trials holds failures if its name says so, as `tails` beside `heads`."""
    if choice.trials and choice.failures:
        raise DataError("Choose a column of trials or one of failures, not both.")
    if not (choice.column and choice.trials and choice.failures is None):
        return choice
    name, other = table[choice.column].name, table[choice.trials].name
    as_failures = {"trials": "", "failures": other}
    counts = {s.name: s.counts for s in found if s.counts is not None}
    both = counts.pop(name, np.nan) + counts.pop(other, np.nan)
    has_sum = any(np.array_equal(both, each) for each in counts.values())
    names, is_pair = {folded(name), folded(other)}, are_paired(name, other)
    if names in _DOUBTFUL_PAIRS or (has_sum and not is_pair):
        answers = {"Failures": as_failures, "Trials": {"failures": ""}}
        raise DataError(f"Does {quoted(other)} count failures, or all the trials?", answers)
    is_plain = folded(other) in ("failures", "tails", "misses", "losses")
    return choice.but(**as_failures) if is_plain or (is_pair and names != {"t", "f"}) else choice


class Measurements(NamedTuple):
    name: str
    groups: dict[str, Floats]  # in file order; one group, with no name, if no column has groups
    left_out: tuple[LeftOut, ...]


def measure(sheets: Sequence[Sheet], choice: Choice) -> Measurements:
    """The numbers in the chosen column, or in the only one that holds measurements."""
    table = arrange(_sheet(sheets, choice, guess=True), choice)
    check_rows(table, choice)
    if not choice.column:
        names = [s.name for s in samples(table) if s.is_measured or len(table.columns) == 1]
        names = [name for name in names if folded(name) != folded(choice.group or "")]
        if len(names) != 1:
            answers = {quoted(name): {"column": name} for name in names}
            raise DataError("Which column holds the measurements?", answers)
    name = table[choice.column or names[0]].name
    summaries = labelled(table, f"{TOTAL}|mean|average|median|sd|std", [name])
    table = table.without(summaries & ~table.at(choice.include), "a summary of other rows")
    values = numbers(table, name, whole=False, decimal=choice.decimal)
    table = table.without_missing(np.isnan(values), name)
    table, titles, codes = grouped(table, choice)
    if not table.kept.any():
        raise DataError(f"{quoted(name)} has no numbers.")
    groups = {title: values[table.kept & (codes == i)] for i, title in (titles or {0: ""}).items()}
    return Measurements(name, groups, table.left_out)
