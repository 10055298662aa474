"""The options with which `bayes-explorer report` reads a file."""

import argparse
from collections.abc import Mapping
from pathlib import Path
from typing import Any

_NAME, _YES_OR_NO = {"metavar": "NAME"}, {"choices": ["yes", "no"]}
_VALUES = {"metavar": "VALUE", "action": "append"}
_ROWS = {"metavar": "ROW", "type": int, "action": "append"}
CHOICES: dict[str, tuple[str, Mapping[str, Any]]] = {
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


def add_options(parser: argparse.ArgumentParser) -> None:
    files = parser.add_argument_group("counts from a file")
    files.add_argument("--data", type=Path, metavar="FILE", help="take the counts from a file")
    guess = "take the reading that the page would propose"
    files.add_argument("--guess", action="store_true", default=None, help=guess)
    for name, (meaning, form) in CHOICES.items():
        files.add_argument(f"--{name}", help=meaning, **form)
    files.add_argument(
        "--separator", metavar="NAME", help="what parts the cells of text, such as tab"
    )
