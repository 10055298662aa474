"""Counts from a file, for `bayes-explorer report`."""

import argparse
import shlex
from collections.abc import Collection
from typing import Any, NamedTuple

from bayes_explorer.display.text import BOLD
from bayes_explorer.files import (
    MAX_BYTES,
    SEPARATORS,
    Choice,
    DataError,
    Sheet,
    Tally,
    interpret,
    read,
)
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.keys import DECIDE
from bayes_explorer.posteriors.one_group import OneGroup, one
from bayes_explorer.uploads.counts import with_counts
from bayes_explorer.uploads.options import CHOICES
from bayes_explorer.uploads.upload import Counted, goal_of
from bayes_explorer.uploads.wording import group_sentences, left_out_sentences, reason


class FromFile(NamedTuple):
    scenario: Scenario
    fields: dict[str, object]  # for the JSON report
    text: str


def with_file(s: Scenario, options: argparse.Namespace, linked: Collection[str]) -> FromFile:
    """With the counts of `--data`. Keys that the link gave stand. A refusal is a ValueError."""
    given = {name: value for name in CHOICES if (value := getattr(options, name)) is not None}
    if options.separator not in (None, *SEPARATORS):
        raise ValueError(f"--separator must be one of {', '.join(SEPARATORS)}.")
    if not isinstance(s.problem.inner, OneGroup):
        raise ValueError("This page takes no file.")
    try:
        with options.data.open("rb") as file:
            sheets = read(file.read(MAX_BYTES + 1), options.separator)
    except OSError as error:
        raise ValueError(f"Cannot read {options.data}: {error.strerror}.") from None
    choice = Choice().but(**{k: tuple(v) if isinstance(v, list) else v for k, v in given.items()})
    reading = interpret(sheets, choice, goal_of(s), guess=bool(options.guess))
    if not (tally := reading.tally):
        raise ValueError(_with_answers(reading.question))
    counted = Counted(tally)
    differ = one(s).bounded and counted.differ
    kept = {name: s.value(name) for name in {"prior", "better", "trial"} & {*linked}}
    kept |= {"decide": s[DECIDE]} if {"threshold", "direction", "certainty"} & {*linked} else {}
    found = with_counts(s, counted, own_words=bool(one(s).outcome)).but(**kept)
    said = [*group_sentences(tally, not one(s).bounded), *left_out_sentences(tally.left_out)]
    if differ and found.problem.asked is found.problem.inner:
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
            if name in CHOICES and value is not None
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
