"""Page elements as plain lists, `[tag, attributes, *children]`, and their plain-text reading.

Strings are only ever shown as text, so nothing that a visitor types can become markup.
"""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np

from bayes_core.arrays import Truth
from bayes_explorer.display.text import BOLD, alike, either, sentences

Node: TypeAlias = list[Any]
Child: TypeAlias = Node | str | None  # None holds a place, so that its siblings keep theirs

KEEP: Node = ["keep", {}]  # in a frame: leave what is there, dimmed, until the slider is let go


def tag(name: str, *children: Child, **attributes: Any) -> Node:
    """An element. `name` may carry classes, as in "p.answer"; "" leaves an attribute off."""
    name, *classes = name.split(".")
    named = {key.rstrip("_").replace("_", "-"): value for key, value in attributes.items()}
    if classes:
        named["class"] = " ".join(classes)
    return [name, named, *children]


def flag(condition: Truth) -> str:
    """The value of an on-or-off attribute."""
    return either(condition, "true")


def when(condition: Truth, node: Node) -> Node | None:
    """An element that shows only at the stops where a condition holds."""
    if not np.count_nonzero(condition):
        return None
    return [node[0], node[1] | {"hidden": flag(np.logical_not(condition))}, *node[2:]]


def prose(*texts: str) -> Node:
    """An explanation. Present mode leaves it out."""
    return tag("p.prose", sentences(*texts))


def answer(*texts: str) -> Node:
    """What a view has to say, in a sentence or two."""
    return tag("p.answer", sentences(*texts))


def caution(text: str) -> Node | None:
    """A warning at the stops where there is one to give."""
    return warning(np.logical_not(alike(text, "")), text)


def warning(condition: Truth, text: str) -> Node | None:
    return when(condition, tag("p.warning", text))


def row(cells: Sequence[Child], **attributes: Any) -> Node:
    head, *rest = cells
    return tag("tr", tag("th", head, scope="row"), *(tag("td", c) for c in rest), **attributes)


def table(label: str, header: Sequence[Child], rows: Iterable[Child]) -> Node:
    head = tag("tr", *(tag("th", cell, scope="col") if cell else tag("td") for cell in header))
    body = tag("table", tag("thead", head), tag("tbody", *rows))
    return tag("div.table", body, tabindex="0", role="group", aria_label=label)


def as_text(node: Child) -> str:
    """The headings, sentences and tables of an element, for a terminal."""
    if not isinstance(node, list):
        return (node or "").replace(BOLD, "")
    name, attributes, *children = node
    if name in ("button", "label", "fieldset", "nav") or attributes.get("class") == "slider":
        return ""
    if name == "table":
        rows = [line for part in children for line in part[2:] if line]
        cells = [[as_text(cell) for cell in line[2:]] for line in rows]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        lines = ("  ".join(map(str.ljust, line, widths)).rstrip() for line in cells)
        return "\n".join(lines) + "\n\n"
    text = "".join(map(as_text, children))
    if name in ("h1", "h2"):
        return f"{text}\n{'=' * len(text) if name == 'h1' else '-' * len(text)}\n"
    return text + "\n\n" if name == "p" and text else text
