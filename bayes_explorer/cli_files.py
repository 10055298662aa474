"""The options with which `bayes-explorer report` takes its counts from a file."""

import argparse
import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from bayes_explorer.data import (
    MAX_BYTES,
    SEPARATORS,
    Choice,
    DataError,
    Sheet,
    Tally,
    interpret,
    read,
)
from bayes_explorer.display.text import BOLD
from bayes_explorer.model.scenario import Scenario
from bayes_explorer.model.upload import Counted, goal_of, with_counts
from bayes_explorer.views.upload_wording import group_sentences, left_out_sentences, reason

_NAME, _YES_OR_NO = {"metavar": "NAME"}, {"choices": ["yes", "no"]}
_VALUES = {"metavar": "VALUE", "action": "append"}
_ROWS = {"metavar": "ROW", "type": int, "action": "append"}
_CHOICES: dict[str, tuple[str, Mapping[str, Any]]] = {
    "column": ("the column of outcomes, or of counts of successes or events", _NAME),
    "success": ("an outcome that counts as a success; repeat it to merge answers", _VALUES),
    "failure": ("an outcome that counts as a failure; other values are then left out", _VALUES),
    "trials": ("the column of trial counts", _NAME),
    "failures": ("the column of failure counts", _NAME),
    "count": ("the column that says how many times each row occurred", _NAME),
    "exposure": ("the column of exposures, on /world_cup", _NAME),
    "across": ("what a two-way table's columns are", {"choices": ["groups", "outcomes"]}),
    "group": ("the column that splits the rows into groups", _NAME),
    "keep": ("a group to take; repeat it, in order", _VALUES | _NAME),
    "sheet": ("a workbook's sheet", _NAME),
    "header": ("the row of column names, or 0 for none", {"metavar": "ROW", "type": int}),
    "skip": ("a row to leave out", _ROWS),
    "include": ("a row that is data, whatever it looks like", _ROWS),
    "hidden": ("what to do with a workbook's hidden rows", {"choices": ["count", "skip"]}),
    "running": ("whether the counts are running totals", _YES_OR_NO),
    "fill": ("whether a blank group is the one named above it", _YES_OR_NO),
    "decimal": ("the decimal mark of numbers such as 1.250", {"choices": ["point", "comma"]}),
}


class FromFile(NamedTuple):
    scenario: Scenario
    fields: dict[str, object]  # for the JSON report
    text: str


def add_options(parser: argparse.ArgumentParser) -> None:
    files = parser.add_argument_group("counts from a file")
    files.add_argument("--data", type=Path, metavar="FILE", help="take the counts from a file")
    guess = "take the reading that the page would propose"
    files.add_argument("--guess", action="store_true", default=None, help=guess)
    for name, (meaning, form) in _CHOICES.items():
        files.add_argument(f"--{name}", help=meaning, **form)
    files.add_argument("--separator", choices=SEPARATORS, help="what parts the cells of text")


def with_file(s: Scenario, options: argparse.Namespace, keeps_direction: bool) -> FromFile:
    """The scenario with the counts of `--data`, if that is given. A refusal is a ValueError."""
    given = {name: value for name in _CHOICES if (value := getattr(options, name)) is not None}
    if not options.data:
        if given or options.guess or options.separator:
            raise ValueError("Options that choose from a file need --data FILE.")
        return FromFile(s, {}, "")
    try:
        with options.data.open("rb") as file:
            sheets = read(file.read(MAX_BYTES + 1), options.separator)
    except OSError as error:
        raise ValueError(f"Cannot read {options.data}: {error.strerror}.") from None
    choice = Choice().but(**{k: tuple(v) if isinstance(v, list) else v for k, v in given.items()})
    reading = interpret(sheets, choice, goal_of(s.setting), guess=bool(options.guess))
    if not (tally := reading.tally):
        raise ValueError(_with_answers(reading.question))
    counted = Counted(tally)
    differ = not s.is_rate and counted.differ
    found = with_counts(s, counted, own_words=bool(s.outcome))
    found = found.but(trial=s.trial or found.trial, better=(s if keeps_direction else found).better)
    said = [*group_sentences(tally, s.is_rate), *left_out_sentences(tally.left_out)]
    if differ and not (found.apart or found.data_b):
        said.append("The rows differ more than chance allows. See /your_data for each one's rate.")
    fields = _left_out(tally, reading.sheet) | {"rates_differ": differ}
    return FromFile(found, fields, "\n".join(said).replace(BOLD, "") + "\n\n")


def _with_answers(question: DataError | None) -> str:
    """The page's question, with the options that each of its buttons stands for."""

    def spelt(changes: dict[str, Any]) -> str:
        is_moot = {"trials": "failures", "failures": "trials"}
        words = [
            word
            for name, value in changes.items()
            if name in _CHOICES and value is not None
            if value != "" or not changes.get(is_moot.get(name, ""))
            for each in (value if isinstance(value, tuple) else [value])
            for word in (f"--{name}", str(each))
        ]
        return shlex.join(words)

    answers = question.answers if question else {}
    return " ".join([str(question), *(f"{text} ({spelt(c)})." for text, c in answers.items())])


def _left_out(tally: Tally, sheet: Sheet | None) -> dict[str, object]:
    other = {each.reason: len(each.rows) for each in tally.left_out if each.kind == "other"}
    for each in tally.left_out:
        rows = each.rows[:100].tolist() if each.kind == "row" else []
        other |= {f"Row {row}: {sheet.text(row)[:60]}": 1 for row in rows if sheet}
    return {
        "missing": sum(len(each.rows) for each in tally.left_out if each.kind == "missing"),
        "other": other,
        "left_out": [{"reason": reason(e), "rows": e.rows.tolist()} for e in tally.left_out],
    }
