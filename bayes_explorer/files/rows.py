"""Which rows of a sheet are titles, column names, data and notes."""

import re
from collections import Counter
from dataclasses import replace
from itertools import takewhile
from statistics import median_high

import numpy as np

from .cells import COMMENT, MISSING, are_paired, folded, is_familiar, is_number, meaning
from .choice import Choice
from .errors import DataError, quoted
from .table import Column, LeftOut, Sheet, Table, is_blank

_USUAL_NAME = re.compile(r"(\w+[ _])?(outcome|result|status|answer|response|flip|toss)(e?s)?:?")
_NOTE = re.compile(
    r"[*†‡©]|# |```|((foot)?notes?|(data )?sources?|n\.?b\.?|comments?|remarks?|key|legend) ?:"
    r"|(exported|generated|printed|downloaded|(last )?updated) \w"
)
_LABELS = re.compile(r"(19|20)\d\d( (19|20)\d\d)+|0 1")  # numbers that often name columns
_NAME, _DATA = -1, 1


class _Top:
    """The first rows of a sheet, and whether each cell looks like a name or like those below."""

    def __init__(self, sheet: Sheet, choice: Choice) -> None:
        lines = sheet.lines(0, 60 + int(is_blank(sheet.columns[0][:1000]).argmin()))
        self.rows = {n: cells for n, cells in lines if any(cells) and n not in sheet.remarks}
        self.chosen = set(map(meaning, (*(choice.success or ()), *(choice.failure or ()))))
        self.width = median_high([sum(map(bool, row)) for row in self.rows.values()] or [0])
        columns = [[c for c in cells if c] for cells in zip(*self.rows.values(), strict=True)]
        self.spellings = [Counter(map(folded, cells)) for cells in columns]
        halves = [[c for c in each[len(each) // 2 :] if meaning(c) != "n/a"] for each in columns]
        self.numeric = [2 * sum(map(_is_figure, cells)) >= len(cells) > 0 for cells in halves]

    def is_title(self, number: int) -> bool:
        row = self.rows[number]
        is_comment = COMMENT.match(row[0]) and not any(map(is_number, row[1:]))
        return bool(is_comment) or 2 * (sum(map(bool, row)) + _has_corner(row)) <= self.width

    def signs(self, number: int) -> list[int]:
        """For each filled cell: name, data or 0. Numbers, where there are any, outweigh words."""
        cells = [(i, c) for i, c in enumerate(self.rows[number]) if meaning(c) not in MISSING]
        return [self._sign(place, cell) for place, cell in cells]

    def _sign(self, place: int, cell: str) -> int:
        text, spellings = folded(cell), self.spellings[place]
        if self.numeric[place] and not (self.width == 1 and text in ("yes", "no", "true", "false")):
            return 2 * (_DATA if _is_figure(cell) else _NAME)
        usual = [meaning(other) for other, _ in spellings.most_common(3) if other != text]
        is_outcome = meaning(cell) in {*self.chosen, *usual} or spellings[text] > 1
        if is_outcome or any(are_paired(meaning(cell), other) for other in usual):
            return _DATA
        is_odd = len(usual) > 1 and len(spellings) < spellings.total()
        return _NAME * bool(is_odd or _USUAL_NAME.fullmatch(text) or any(map(is_familiar, usual)))


def _is_figure(text: str) -> bool:
    """A number, a date or a time."""
    return is_number(text) or re.match(r"[0-9]+[-/:][0-9]", text) is not None


def _has_corner(row: list[str]) -> bool:
    """R and pandas leave the column of row labels unnamed."""
    return not row[0] and all(row[1:])


def _header(top: _Top, choice: Choice) -> int:
    """The first row with a chosen column's name in it, or else the one that looks like names."""
    wanted = set(map(folded, choice.names))
    found = {n: len(wanted.intersection(map(folded, row))) for n, row in top.rows.items()}
    if any(list(found.values())[:15]):
        return max(found, key=found.__getitem__)
    wide = [number for number in top.rows if not top.is_title(number)]
    if not wide:
        return 0
    above = wide[: next((i for i, n in enumerate(wide) if max([0, *top.signs(n)]) > 0), 1)]
    usual = [n for n in above if top.width == 1 and _USUAL_NAME.fullmatch(folded(top.rows[n][0]))]
    above = usual[-1:] or above or wide[:1]
    first = max(above, key=lambda n: (len({*top.rows[n]} - {""}), n - 1 not in top.rows))
    row, signs = top.rows[first], top.signs(first)
    strongest = {sign > 0 for sign in signs if sign and abs(sign) == max(map(abs, signs))}
    if strongest == {False} or (not strongest and len(wide) == 1 < top.width):
        return first
    may_label = _has_corner(row) or _LABELS.fullmatch(" ".join(filter(is_number, row)))
    if (strongest == {True} and not may_label) or (not strongest and len(wide) == 1):
        return 0
    question = f"Is row {first}, {quoted(', '.join(filter(None, row)))}, column names or data?"
    raise DataError(question, {"Column names": {"header": first}, "Data": {"header": 0}})


def arrange(sheet: Sheet, choice: Choice) -> Table:
    """The table in a sheet, less the rows that are plainly no data."""
    top, is_sequence = _Top(sheet, choice), sheet.separator in ("words", "letters")
    header = (
        choice.header if choice.header is not None else 0 if is_sequence else _header(top, choice)
    )
    if header and header not in sheet.rows:
        raise DataError(f"There is no row {header} to take the column names from.")
    start = int(sheet.rows.searchsorted(header, "right"))
    names = sheet.lines(start - 1, start)[0][1] if header else [""] * len(sheet.columns)
    body = [cells[start:] for cells in sheet.columns]
    places = [i for i, cells in enumerate(body) if names[i] or not is_blank(cells).all()]
    named = _distinct([names[place] for place in places])
    columns = tuple(Column(name, body[place]) for name, place in zip(named, places, strict=True))
    empty = np.ones(len(sheet.rows) - start, bool)
    for column in columns:
        empty = empty & is_blank(column.cells) if empty.any() else empty
    titles = np.array([number for number in top.rows if number < header], np.int32)
    left_out = (LeftOut("above the column names", titles, "unused"),) * bool(len(titles))
    table = Table(sheet, header, columns, sheet.rows[start:], ~empty, left_out)
    table = table.without(table.at(choice.skip), "left out by choice")
    table = _without_margins(table, top, choice)
    if not table.kept.any():
        raise DataError("There are no rows of data to count.")
    if len(columns) == 1 and empty.any():  # a gap in a lone column is a blank, and may mean "no"
        rows, kept = table.rows, table.rows[table.kept]
        gaps = empty & (rows > (header or kept[0])) & (rows < kept[-1]) & ~table.at(choice.skip)
        return replace(table, kept=table.kept | gaps)
    return table


def _distinct(names: list[str]) -> list[str]:
    """Name the unnamed, and number every twin so that none is picked by accident."""
    if names == [""]:
        return ["Outcome"]
    names = [name or f"Column {place}" for place, name in enumerate(names, 1)]
    uses = Counter(map(folded, names))
    return [f"{n} (column {i})" if uses[folded(n)] > 1 else n for i, n in enumerate(names, 1)]


def _without_margins(table: Table, top: _Top, choice: Choice) -> Table:
    sheet, below = table.sheet, table.header + 1
    found = {"not data": list(sheet.remarks), "a note below the table": _notes(table)}
    if table.header and top.width > 1 and below in top.rows and len(top.rows) > 2:
        found["a second row of headings"] = [below] * (max(top.signs(below), default=0) < 0)
    if not table.header:
        titles = takewhile(top.is_title, top.rows)
        found["a title"] = [n for n in titles if not re.search(r"\d", sheet.text(n))]
    for reason, rows in found.items():
        table = table.without(table.at({*rows} - {*choice.include}), reason)
    if choice.hidden == "skip":
        table = table.without(table.at({*sheet.hidden_rows} - {*choice.include}), "hidden")
    return table


def _last_rows(table: Table) -> list[tuple[int, list[str], bool]]:
    """The last rows' numbers and filled cells, and whether they stand apart below an empty row."""
    end = len(table.sheet.rows) - int(table.kept[::-1].argmax()) if table.kept.any() else 0
    lines = [each for each in table.sheet.lines(max(end - 25, 0), end) if each[0] > table.header]
    filled = [(number, list(filter(None, cells))) for number, cells in lines]
    last_full = max((number for number, cells in filled if len(cells) > 1), default=0)
    gap = next((number for number, cells in filled if not cells and number > last_full), np.inf)
    return [(number, cells, number > gap) for number, cells in filled if cells]


def _notes(table: Table) -> list[int]:
    """From the first row that opens like a note, if none below it is a full row."""
    rows, width = _last_rows(table), len(table.columns)
    uses = Counter(folded(cells[0]) for _, cells, _ in rows)
    notes: list[int] = []
    for place in range(len(rows) - 1, 0, -1):
        _, cells, is_apart = rows[place]
        text = folded(cells[0])
        if uses[text] > 1 or is_familiar(meaning(text)):
            break
        if _NOTE.match(text) or (is_apart and len(text.split()) > 3):
            if len(cells) < max(width, 2) or ":" in text:
                notes = [number for number, _, _ in rows[place:]]
        elif len(cells) > 1:
            break
    return notes


def check_rows(table: Table, choice: Choice) -> None:
    """Ask about a row that is counted so far, but may well not be data."""
    sheet, width, doubted = table.sheet, len(table.sheet.columns), ~table.at(choice.include)
    if choice.hidden is None and (row := table.first(table.at(sheet.hidden_rows) & doubted)):
        raise DataError(
            f"The workbook hides some rows, starting with row {row}. Should they be counted?",
            {"Count them": {"hidden": "count"}, "Leave them out": {"hidden": "skip"}},
        )
    long = table.at([number for number, length in sheet.lengths.items() if length > width])
    for cells in sheet.columns[sheet.lengths.get(table.header, width) :]:
        long |= ~is_blank(cells[len(cells) - len(long) :])
    if row := table.first(long & doubted):
        advice = "Put quotation marks around any value with a separator in it."
        raise table.ask_about(row, f"has more cells than the table has columns. {advice}")
    whole = [number for number, length in sheet.lengths.items() if length == 1]
    if not table.header and (row := table.first(table.at(whole) & doubted)):
        advice = "If it is data, write it like the other rows."
        raise table.ask_about(row, f"is not split into columns. {advice}", may_count=False)
    if "" in (*(choice.success or ()), *(choice.failure or ())) and len(table.columns) > 1:
        apart = table.at([number for number, _, is_apart in _last_rows(table) if is_apart])
        if row := table.first(apart & doubted):
            raise table.ask_about(row, "may be a note below the table. Is it?")
