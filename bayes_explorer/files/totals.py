"""Rows that add up other rows, which would otherwise be counted twice."""

import re

import numpy as np
import pyarrow.compute as pc

from .cells import words
from .choice import Choice
from .errors import DataError
from .table import Floats, Integers, Mask, Table

TOTAL = (
    r"((.*\s)?(sub-?)?totals?|totals?\s+(\(|for |of ).*|sum|overall|totale|totaal|gesamt|summe)"
    r"\s*:?"
)
PERHAPS_TOTAL = rf"{TOTAL}|(all|both|combined|total)(\s.*)?"
_RUNNING = re.compile(r"\b(cum|cumul\w*|running|to date|so far|ytd)\b")
_TIME = re.compile(r"\b(date|day|week|month|year|time|hour)\b")


def labelled(table: Table, label: str, data: list[str], last_rows: int = 20_000) -> Mask:
    """The rows with such a label. A column is searched only if its last rows have one."""
    found, pattern = np.zeros_like(table.kept), rf"(?i)^\s*({label})\s*$"
    for column in table.others(data):
        if pc.any(pc.match_substring_regex(column.cells[-last_rows:], pattern)).as_py():
            found |= np.asarray(pc.match_substring_regex(column.cells, pattern))
    return found & table.kept


def _ends(table: Table, where: Mask) -> bool:
    return bool(where[-1 - table.kept[::-1].argmax()])


def without_last_total(table: Table, choice: Choice, data: list[str]) -> Table:
    """Leave out the last row if it alone is labelled as a total, whatever its cells hold."""
    named = labelled(table, TOTAL, data, last_rows=30)
    is_last = np.count_nonzero(named) == 1 and _ends(table, named)
    return table.without(named & ~table.at(choice.include), "a total") if is_last else table


def without_totals(table: Table, choice: Choice, counts: dict[str, Floats]) -> Table:
    """Leave out the rows that are surely totals, and ask about one that only may be."""
    table, doubted = without_last_total(table, choice, [*counts]), ~table.at(choice.include)
    named = labelled(table, TOTAL, [*counts]) & doubted
    # "Total" is also a firm and a kind of loss, but real totals cover the other rows.
    covers = (2 * n[named].sum() >= 0.999 * n[table.kept].sum() for n in counts.values())
    if named.any() and all(covers):
        table = table.without(named, "a total")
    sums = doubted & table.kept & (np.count_nonzero(table.kept) > 2)
    for values in counts.values():
        if sums.any():
            half = (values if table.kept.all() else values[table.kept]).sum() / 2
            sums &= (values >= half * (1 - 1e-12)) & (values <= half * (1 + 1e-12))
    sums &= sums.any() and sum(counts.values()) > 0
    mean = labelled(table, "mean|average", [*counts], last_rows=30)  # higher up, it is a rating
    hinted = (labelled(table, PERHAPS_TOTAL, [*counts]) | (mean & _ends(table, mean))) & doubted
    if np.count_nonzero(sums & hinted) == 1:
        table = table.without(sums & hinted, "a total")
    if row := table.first(hinted):
        rows = tuple(table.rows[hinted].tolist())
        question = table.ask_about(row, "may be a total of other rows. Is it?")
        answers = {"Leave such rows out": {"skip": rows}, "Count them": {"include": rows}}
        raise DataError(str(question), answers) if len(rows) > 1 else question
    if len(counts) == 1 and sums.any():  # a lone count often matches by chance, but seldom last
        sums[: np.flatnonzero(table.kept)[-1]] = False
    if row := table.first(sums):
        raise table.ask_about(row, "equals the sum of the other rows. Is it a total?")
    return table


def without_running_totals(
    table: Table, choice: Choice, counts: Floats, sizes: Floats, groups: Integers
) -> Table:
    """Where each row includes those before it, only the latest of each group counts."""
    if choice.running == "no" or not table.kept.any():
        return table
    names = [" ".join(words(column.name)) for column in table.columns]
    is_named = any(_RUNNING.search(" ".join(words(name))) for name in choice.names)
    is_timed = any(map(_TIME.search, names))
    is_sure = is_named or choice.running == "yes"
    top = np.flatnonzero(table.kept[:2000] & (groups[:2000] == groups[0]))
    first = np.diff(sizes[top])  # enough to clear most files, however long
    if not is_sure and (first > 0).any() and (first < 0).any():
        return table
    places = np.flatnonzero(table.kept)
    places = places[groups[places].argsort(kind="stable")]
    same = np.diff(groups[places]) == 0
    same |= not same.any()  # with a name for every row, the rows are one series
    more, further = np.diff(counts[places])[same], np.diff(sizes[places])[same]
    way = -1 if (is_sure or is_timed) and further.sum() < 0 else 1  # the newest may come first
    rises = bool((way * more >= 0).all() and (way * further >= 0).all())
    if choice.running == "yes":
        if not rises:
            advice = "If there are several series, choose the column of their groups."
            raise DataError(f"These are not running totals, since they also fall. {advice}")
        earlier = np.zeros_like(table.kept)
        earlier[(places[:-1] if way > 0 else places[1:])[same]] = True
        return table.without(earlier, "included in a later running total", "unused")
    is_long = len(more) >= (2 if is_timed else 3) and 2 * np.count_nonzero(further) > len(further)
    if len(more) and (is_named or (rises and is_long)):
        answers = {
            "Yes: take the latest": {"running": "yes"},
            "No: add the rows": {"running": "no"},
        }
        raise DataError("Are these running totals, each including the rows before it?", answers)
    return table


def check_interleaved(table: Table, choice: Choice, counts: Floats, sizes: Floats) -> None:
    """Ask also where rows to be added up are the running totals of several groups, in turns."""
    if choice.group or choice.running or len(table.rows) > 5_000:
        return
    for column in table.others(choice.names):
        try:
            if 1 < len(column.groups.labels) <= len(table.rows) / 3:
                without_running_totals(table, choice, counts, sizes, column.groups.codes)
        except DataError as question:
            next(iter(question.answers.values()))["group"] = column.name
            raise
