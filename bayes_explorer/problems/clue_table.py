"""The table of hypotheses and clues as something to edit: its keys, controls and actions."""

from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import Any, TypeVar

import numpy as np

from bayes_core.arrays import Table
from bayes_explorer.display.markup import Child, Node, row, table, tag
from bayes_explorer.display.text import capital, printable
from bayes_explorer.link import stops
from bayes_explorer.link.domains import Label, Real, Refusal
from bayes_explorer.link.entries import LONGEST_NAME, WEIGHT, Entries, Entry
from bayes_explorer.link.keys import Key, Parameter, Setter
from bayes_explorer.link.stops import Surroundings
from bayes_explorer.page.controls import button, buttons, counting_button, group, slider, text_box
from bayes_explorer.page.edits import action, aimed
from bayes_explorer.page.scenario import Scenario

T = TypeVar("T")
MOST = 20  # hypotheses, and clues
NOT = "not "  # before a clue's name, says that it failed to turn up

_PLACES = {str(place): place for place in range(MOST)}


def _weights(base: float, around: Surroundings) -> Table:
    if base % 1 == 0 and base <= 100:
        return np.arange(101.0)
    return stops.anywhere(base, around) if base < 1 else stops.decades(1, 1000)(base, around)


def _likelihoods(base: float, around: Surroundings) -> Table:
    return stops.anywhere(base, around) if base <= 1 else stops.decades(0.1, 10)(base, around)


def _setter(s: Scenario, part: str, key: str) -> Setter | None:
    """`part` is the entry's place, and then the number's."""
    entries: tuple[Entry, ...] = s.value(key)
    i, j = (_PLACES.get(text, MOST) for text in part.partition(".")[::2])
    if i >= len(entries) or j >= len(entries[i].numbers):
        return None
    (name, numbers), parameter = entries[i], Parameter("A weight", WEIGHT, _weights, "/")
    if key == "clue":  # one that failed to turn up must have had a chance of doing so
        domain = Real(0, 1) if NOT + name in s.value("observed") else WEIGHT
        parameter = Parameter("A likelihood", domain, _likelihoods, "/")
    return Setter(
        parameter,
        numbers[j],
        lambda new: s.but(**{key: spliced(entries, i, Entry(name, spliced(numbers, j, new)))}),
    )


def spliced(items: tuple[T, ...], index: int, *new: T) -> tuple[T, ...]:
    return *items[:index], *new, *items[index + 1 :]


def _entries(name: str, form: str, most: int) -> Key[tuple[Entry, ...]]:
    setter = partial(_setter, key=name)
    return Key(name, (), Entries(form, most), repeats=MOST, spelt=True, setter=setter)


TABLE_KEYS: tuple[Key[Any], ...] = (
    _entries("hypothesis", "NAME_WEIGHT", 1),
    _entries("clue", "NAME_L1_L2_…", 2 * MOST),  # too many are told of by their clue's name
    Key("observed", (), Label(LONGEST_NAME + len(NOT)), repeats=100, spelt=True),
)


def _table(s: Scenario) -> tuple[tuple[Entry, ...], tuple[Entry, ...], tuple[str, ...]]:
    if "clue" not in s.story.keys:
        raise Refusal("This page has no such control.")
    return s.value("hypothesis"), s.value("clue"), s.value("observed")


def table_controls(s: Scenario, offered: Sequence[str]) -> list[Child]:
    hypotheses, clues, observed = _table(s)
    seen = (counting_button(name, observe, name) for name in offered)
    undo = counting_button("Undo", undo_clue, enabled=bool(observed))
    more = (
        button(
            "Add a hypothesis",
            add_hypothesis,
            enabled=len(hypotheses) < MOST,
            data_then="tbody .named input",
        ),
        button("Add a clue", add_clue, enabled=len(clues) < MOST, data_then="thead .named input"),
    )
    return [group("Observe a clue", buttons(*seen, undo)), _editor(s), buttons(*more)]


def _named(key: str, i: int, name: str, removable: bool) -> Node:
    spoken, most = f"{capital(key)} {i + 1}", str(LONGEST_NAME)
    box = text_box(aimed(rename, f"{key}.{i}"), name, aria_label=spoken, maxlength=most)
    remove = button("×", remove_entry, f"{key}.{i}", aria_label=f"Remove {name}")
    return tag("div.named", box, remove if removable else None)


def _editor(s: Scenario) -> Node:
    hypotheses, clues, _ = _table(s)
    rows = []
    for i, (name, _) in enumerate(hypotheses):
        weight = slider(s, f"hypothesis.{i}.0", "Prior weight", name)
        chances = (
            slider(s, f"clue.{j}.{i}", f"Likelihood of {c.name}", name) for j, c in enumerate(clues)
        )
        rows.append(row([_named("hypothesis", i, name, len(hypotheses) > 2), weight, *chances]))
    heads = (
        tag("div", "Likelihood of", _named("clue", j, c.name, True)) for j, c in enumerate(clues)
    )
    cells = table("The hypotheses", ["Name", "Prior weight", *heads], rows)
    return tag("fieldset.editor", tag("legend", "The hypotheses"), cells)


def without_clue(s: Scenario, index: int) -> dict[str, Any]:
    _, clues, observed = _table(s)
    gone = clues[index].name, NOT + clues[index].name
    return {"clue": spliced(clues, index), "observed": tuple(c for c in observed if c not in gone)}


def _entry(s: Scenario, target: str) -> tuple[str, int]:
    key, _, place = target.partition(".")
    sizes = dict(zip(("hypothesis", "clue"), map(len, _table(s)), strict=False))
    if place not in map(str, range(sizes.get(key, 0))):
        raise Refusal("That is no longer in the table.")
    return key, int(place)


def _fresh(word: str, entries: Sequence[Entry]) -> str:
    taken = {entry.name for entry in entries}
    return next(name for n in count(len(entries) + 1) if (name := f"{word} {n}") not in taken)


@action
def observe(s: Scenario, clue: str) -> Scenario:
    return s.with_data(observed=(*_table(s)[2], printable(clue, 60)))


@action
def undo_clue(s: Scenario, text: str) -> Scenario:
    return s.with_data(observed=_table(s)[2][:-1])


@action
def add_hypothesis(s: Scenario, text: str) -> Scenario:
    hypotheses, clues, _ = _table(s)
    new = Entry(_fresh("hypothesis", hypotheses), min(entry.numbers for entry in hypotheses))
    longer = tuple(Entry(name, (*numbers, 0.5)) for name, numbers in clues)
    return s.but(hypothesis=(*hypotheses, new), clue=longer)


@action
def add_clue(s: Scenario, text: str) -> Scenario:
    hypotheses, clues, _ = _table(s)
    return s.but(clue=(*clues, Entry(_fresh("clue", clues), (0.5,) * len(hypotheses))))


@action
def remove_entry(s: Scenario, target: str) -> Scenario:
    (key, i), (hypotheses, clues, _) = _entry(s, target), _table(s)
    if key == "clue":
        return s.but(**without_clue(s, i))
    shorter = tuple(Entry(name, spliced(numbers, i)) for name, numbers in clues)
    return s.but(hypothesis=spliced(hypotheses, i), clue=shorter)


@action
def rename(s: Scenario, text: str, target: str) -> Scenario:
    (key, i), name = _entry(s, target), printable(text, LONGEST_NAME)
    if not name:
        raise Refusal(f"A {key} needs a name.")
    old, numbers = s.value(key)[i]
    renamed = {old: name, NOT + old: NOT + name} if key == "clue" else {}
    observed = tuple(renamed.get(clue, clue) for clue in _table(s)[2])
    return s.but(**{key: spliced(s.value(key), i, Entry(name, numbers))}, observed=observed)
