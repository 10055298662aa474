"""The menus with which a visitor says what a file's rows and columns mean."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar, cast

from bayes_explorer.display.markup import Child, Node
from bayes_explorer.display.text import printable
from bayes_explorer.files import Choice, DataError, Reading
from bayes_explorer.link.domains import Refusal
from bayes_explorer.page.controls import group, menu
from bayes_explorer.page.edits import action
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.uploads.upload import Upload

T = TypeVar("T")
LOST = "Your data are no longer in the server's memory. Paste or upload them again."
_SHAPES = {
    "trial": "One trial",
    "counts": "Counts, such as 3 of 120",
    "frequency": "An outcome and how often it occurred",
    "two-way": "A row of a two-way table",
}
_ROLES = {
    "trial": {"column": "Outcomes in"},
    "counts": {"column": "Successes in", "trials": "Trials in", "failures": "Or failures in"},
    "frequency": {"column": "Outcomes in", "count": "How often in"},
    "two-way": {"column": "Row labels in"},
    "events": {"column": "Events in", "exposure": "Exposure in"},
}
_SEPARATORS = {
    "comma": "Commas",
    "semicolon": "Semicolons",
    "tab": "Tabs",
    "bar": "Bars",
    "spaces": "Spaces",
    "none": "Nothing: one to a line",
    "words": "Each word is an outcome",
    "letters": "Each letter is an outcome",
}
_NO_ROLES = dict.fromkeys(["column", "trials", "failures", "count", "across", "group", "keep"])
_NO_VALUES = dict.fromkeys(["success", "failure", "running"])


class _Menu(NamedTuple):
    legend: str
    label: str
    options: list[tuple[str, Choice]]  # each with the choice that it leads to
    current: int | None


def held(s: Scenario) -> Upload:
    if not s.visit.upload:
        raise Refusal(LOST)
    return cast(Upload, s.visit.upload).on(s)


def chosen(options: Sequence[T], place: str) -> T:
    """A control sends its option's place, never a visitor's text."""
    if place not in map(str, range(len(options))):
        raise Refusal("That is not one of the choices.")
    return options[int(place)]


def menus(upload: Upload) -> list[Child]:
    found: dict[str, list[Node]] = {}
    if upload.reading.sheet and (separator := upload.reading.sheet.separator):
        found["The table"] = [menu("Cells parted by", part_by, _SEPARATORS, separator)]
    for i, each in enumerate(_menus(upload)):
        texts = {f"{i} {place}": text for place, (text, _) in enumerate(each.options)}
        texts = {f"{i} None": "Choose…"} | texts if each.current is None else texts
        node = menu(each.label, read_as, texts, f"{i} {each.current}")
        found.setdefault(each.legend, []).append(node)
    return [group(legend, *nodes) for legend, nodes in found.items()]


def _menus(upload: Upload) -> Iterator[_Menu]:
    reading, choice = upload.reading, upload.reading.choice

    def setting(label: str, role: str, texts: dict[str, str], now: Any, **stale: Any) -> _Menu:
        options = [(text, choice.but(**stale | {role: value})) for value, text in texts.items()]
        return _Menu("The table", label, options, [*texts].index(now) if now in texts else None)

    if isinstance(upload.sheets, tuple) and upload.sheets[1:]:
        sheets = upload.sheets
        names = [printable(sheet.name, 40) + " (hidden)" * sheet.is_hidden for sheet in sheets]
        options = [(name, Choice(sheet.name)) for name, sheet in zip(names, sheets, strict=True)]
        current = sheets.index(reading.sheet) if reading.sheet else None
        yield _Menu("The table", "Sheet", options, current)
    if not reading.table:
        return
    columns = {each.name: printable(each.name, 40) for each in reading.table.columns[:300]}
    shape = "events" if upload.goal == "rates" else choice.each_row
    if columns.keys() - {choice.column} and shape != "events":
        yield setting("Each row is", "shape", _SHAPES, shape, **_NO_ROLES, **_NO_VALUES)
    for role, label in _ROLES[shape].items() if shape and len(columns) > 1 else ():
        stale: dict[str, Any] = {"trials": {"failures": ""}, "failures": {"trials": ""}}.get(
            role, {}
        )
        stale |= _NO_VALUES if role == "column" else {}
        stale |= {} if shape == "events" else {"shape": shape}
        none = {"exposure": "(each row is one unit)", "trials": "(none)", "failures": "(none)"}
        texts = {"": none[role]} | columns if role in none else columns
        yield setting(label, role, texts, getattr(choice, role), **stale)
    if shape == "two-way":
        across = {"groups": "Groups", "outcomes": "Outcomes"}
        yield setting("The columns are", "across", across, choice.across, keep=None, **_NO_VALUES)
    elif shape and len(columns) > 1:
        texts = {"": "(no groups)"} | columns
        yield setting("Groups in", "group", texts, choice.group or "", keep=None)
    for role, label, texts in (
        ("running", "Running totals", {"yes": "Yes: take the latest", "no": "No: add the rows"}),
        ("hidden", "Hidden rows", {"count": "Counted", "skip": "Left out"}),
        ("fill", "A blank group", {"yes": "As above it", "no": "Left out"}),
        ("decimal", "Decimal mark", {"point": "Point", "comma": "Comma"}),
    ):
        if answered := getattr(choice, role):
            yield setting(label, role, texts, answered)
    with suppress(DataError):  # a column of too many values, as the reading's own refusal says
        yield from _value_menus(reading)
        yield from _group_menus(reading)


def _value_menus(reading: Reading) -> Iterator[_Menu]:
    """Several values may count as a success, which merges them."""
    choice, values = reading.choice, reading.values
    success = [text for text, side in values.items() if side == "success"]
    failure = [text for text, side in values.items() if side == "failure"]
    for text, side in values.items():
        wins, losses = (tuple(t for t in texts if t != text) for texts in (success, failure))
        options = [
            ("A success", choice.but(success=(*wins, text), failure=losses)),
            ("A failure", choice.but(success=wins, failure=(*losses, text))),
            ("Left out", choice.but(success=wins, failure=losses)),
        ]
        current = {"success": 0, "failure": 1, "neither": 2}.get(side)
        yield _Menu("What counts", printable(text, 22) or "(blank)", options, current)


def _group_menus(reading: Reading) -> Iterator[_Menu]:
    names, choice = reading.group_names, reading.choice
    kept = tuple(filter(None, names)) if choice.keep is None else choice.keep
    for name in names if 2 < len(names) <= 12 else ():
        rest = tuple(other for other in kept if other != name)
        options = [("Keep", choice.but(keep=(*rest, name))), ("Leave out", choice.but(keep=rest))]
        yield _Menu("Groups", printable(name, 22) or "(no group)", options, int(name not in kept))


@action
def read_as(s: Scenario, text: str) -> Scenario:
    upload, (which, _, place) = held(s), text.partition(" ")
    _, choice = chosen(chosen(list(_menus(upload)), which).options, place)
    return s.visiting(upload=replace(upload, choice=choice))


@action
def part_by(s: Scenario, text: str) -> Scenario:
    if text not in _SEPARATORS:
        raise Refusal("That is not one of the choices.")
    return s.visiting(upload=held(s).parted_by(text))
