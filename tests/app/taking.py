"""Pressing Share, and reading what it offers."""

import csv
import io

from bayes_explorer.lessons import page_at
from bayes_explorer.link.paths import TITLES
from tests.app.reading import ask, elements, tree

_STARTS = [
    *(f"/{path}?level=0.95" for path in TITLES),
    "/world_cup?events=4&exposure=1",
    "/your_data?group=A_2_98&group=B_30_70",
]


def _views(link):
    s = ask(link).scenario
    names = ["", *page_at(s.story.path).offered(s)]
    return [f"{link}&question={name}" for name in names if name != "share"]


VIEWS = [view for link in _STARTS for view in _views(link)]


def charts(node):
    return [part[1] for part in elements(node) if "figure" in part[1]]


def section(reply):
    return next(node for node in elements(tree(reply.lot.packed)) if node[0] == "section")


def taken(link, *edits):
    """Each file by its ending, each text to copy by its button's last word, and the charts."""
    reply = ask(link, *edits, ("ask", "share"))
    assert not [notice for notice in reply.notices if "fault is ours" in notice], link
    found = {"charts": charts(section(reply))}
    for _, attributes, *label in elements(section(reply)):
        if "data-download" in attributes:
            found[attributes["data-download"].split(".")[1]] = attributes.get("data-text", "")
        elif "data-copy" in attributes:
            found[label[0].split()[-1]] = attributes["data-copy"]
    return found


def rows(text):
    """A CSV's rows without their empty ends, with numbers as a spreadsheet would read them."""

    def read(cell):
        try:
            return float(cell)
        except ValueError:
            return cell

    lines = ([read(cell) for cell in line] for line in csv.reader(io.StringIO(text)))
    return [
        line[: max((i + 1 for i, c in enumerate(line) if c != ""), default=0)] for line in lines
    ]
