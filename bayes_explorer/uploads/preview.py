"""A file's first and last rows as a table, each marked with what it is taken for."""

from dataclasses import replace

from bayes_explorer.display.markup import Node, tag
from bayes_explorer.display.numbers import whole
from bayes_explorer.display.text import printable
from bayes_explorer.files import Choice, Reading, Sheet
from bayes_explorer.link.domains import Refusal
from bayes_explorer.page.edits import action
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.uploads.menus import held
from bayes_explorer.uploads.upload import Upload

_FIRST, _LAST, _COLUMNS = 8, 3, 30
_MARKS = {"header": "Names", "data": "Data", "skip": "Left out"}


def preview(upload: Upload) -> Node | None:
    reading = upload.reading
    if not (sheet := reading.sheet):
        return None
    rows, previous = [], -1
    for place in _places(sheet, reading):
        if place > previous + 1:
            gap = f"⋮ {whole(place - previous - 1)} more"
            rows.append(tag("tr", tag("td", gap, colspan=str(_COLUMNS + 2))))
        rows.append(_row(sheet, reading, previous := place))
    names = [column.name for column in reading.table.columns] if reading.table else []
    is_unnamed = reading.table and not reading.table.header and len(names) == len(sheet.columns)
    titles = ["Row", "Read as", *(names[:_COLUMNS] if is_unnamed else [])]
    head = tag("tr", *(tag("th", title, scope="col") for title in titles))
    body = tag("table", tag("thead", head), tag("tbody", *rows))
    return tag("div.table.preview", body, tabindex="0", role="group", aria_label="The file's rows")


def _places(sheet: Sheet, reading: Reading) -> list[int]:
    """The two ends, with the header, and any rows that are asked about or were set by hand."""
    answers = reading.question.answers.values() if reading.question else ()
    rows = [row for changes in answers for row in changes.get("skip", ())][:3]
    rows += [*reading.choice.skip[:20], *reading.choice.include[:20]]
    if reading.table:
        rows += range(reading.table.header, reading.table.header + 4)
    for each in reading.tally.left_out[:10] if reading.tally else ():
        rows += each.rows[:3].tolist() * (each.kind == "row")
    size = len(sheet.rows)
    places = {*range(_FIRST), *range(size - _LAST, size), *sheet.rows.searchsorted(rows).tolist()}
    return sorted(place for place in places if 0 <= place < size)


def _row(sheet: Sheet, reading: Reading, place: int) -> Node:
    ((number, cells),), table = sheet.lines(place, place + 1), reading.table
    header = table.header if table else 0
    left_out = reading.tally.left_out if reading.tally else table.left_out if table else ()
    is_shared = sheet.separator in ("words", "letters") or reading.choice.across
    is_out = any(number in each.rows for each in left_out if each.kind == "row" or not is_shared)
    mark = "header" if number == header else "skip" if is_out or number < header else "data"
    options = (
        tag("option", text, value=f"{name} {number}")
        for name, text in _MARKS.items()
        if name != "data" or number >= header
    )
    menu = tag(
        "select",
        *options,
        value=f"{mark} {number}",
        data_edit=mark_row.__name__,
        aria_label=f"Row {number}",
    )
    shown = (tag("td", printable(cell, 28)) for cell in cells[:_COLUMNS])
    head = tag("th", str(number), scope="row")
    return tag("tr", head, tag("td", menu if any(cells) else ""), *shown, data_mark=mark)


@action
def mark_row(s: Scenario, text: str) -> Scenario:
    upload, (mark, _, number) = held(s), text.partition(" ")
    if mark not in _MARKS or not (number.isdecimal() and len(number) < 9):
        raise Refusal("That is not one of the choices.")
    row, choice, table = int(number), upload.reading.choice, upload.reading.table
    rows = {"skip": (row,)} if mark == "skip" else {"include": (row,)}
    if mark == "header" or (table and row == table.header):  # the columns get new names
        header = row if mark == "header" else 0
        choice = Choice(choice.sheet, header, choice.skip, choice.include)
    return s.visiting(upload=replace(upload, choice=choice.but(**rows)))
