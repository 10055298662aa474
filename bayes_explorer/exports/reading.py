"""What a drawn view holds: its charts, its tables and what it says."""

from collections.abc import Iterable, Iterator

from bayes_explorer.display.markup import Child, Node
from bayes_explorer.display.text import BOLD

_ASIDES = ("prose", "hint", "story")  # explanations, which are the same for any data


def elements(view: Iterable[Child]) -> Iterator[Node]:
    """In the order of the page, without the controls."""
    for node in view:
        if isinstance(node, list) and node[0] not in ("fieldset", "nav"):
            yield node
            yield from elements(node[2:])


def text_of(node: Child) -> str:
    return "".join(map(text_of, node[2:])) if isinstance(node, list) else node or ""


def charts(view: Iterable[Child]) -> list[Node]:
    return [node for node in elements(view) if "figure" in node[1]]


def tables(view: Iterable[Child]) -> Iterator[tuple[str, list[list[str]]]]:
    """Each table's label and rows of cells, with the header first."""
    for node in elements(view):
        if node[1].get("class") == "table":
            rows = (line for line in elements([node]) if line[0] == "tr")
            yield node[1]["aria-label"], [list(map(text_of, line[2:])) for line in rows]


def answers(view: Iterable[Child]) -> list[str]:
    """The view's findings and warnings, and any row of a table that is itself a sentence."""
    said = []
    for node in elements(view):
        if node[0] == "p" and node[1].get("class") not in _ASIDES:
            said.append(text_of(node))
        elif node[0] == "tr" and text_of(node[-1]).endswith("."):
            said.append(f"{text_of(node[2])}: {text_of(node[-1])}")
    texts = filter(None, map(str.strip, said))
    return [text + "." * (text.rstrip(BOLD)[-1] not in ".?") for text in texts]
