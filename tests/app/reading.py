"""Reading what the server sends, as the browser would."""

import json
import zlib

from bayes_explorer.display.text import BOLD, NEXT, VARYING
from bayes_explorer.lessons import page_at
from bayes_explorer.live.exchange import answer
from bayes_explorer.live.request import Request

ROOT = "https://school.example/bayes"


def ask(link, *edits, upload=None, **more):
    path, _, query = link.lstrip("/").partition("?")
    return answer(page_at(path), Request(query, edits, **more), ROOT, upload)


def tree(packed):
    unpacked = zlib.decompress(packed)
    return json.loads(unpacked[4 : 4 + int.from_bytes(unpacked[:4], "little")])


def at(text, stop):
    parts = text.split(VARYING)
    return "".join(part.split(NEXT)[stop] if i % 2 else part for i, part in enumerate(parts))


def elements(node):
    if isinstance(node, list):
        yield node
        for child in node[2:]:
            yield from elements(child)


def words(node, stop=0):
    """The text on show at a stop."""
    if not isinstance(node, list):
        return at(node or "", stop).replace(BOLD, "")
    if at(node[1].get("hidden", ""), stop):
        return ""
    return " ".join(filter(None, (words(child, stop) for child in node[2:])))


def attribute(reply, name):
    """The values of an attribute throughout a reply's page."""
    return [node[1][name] for node in elements(tree(reply.lot.packed)) if name in node[1]]


def page(link, *edits):
    """A page's text after some edits, none of which may be refused."""
    reply = ask(link, *edits)
    assert reply.notices == []
    return " ".join(words(tree(reply.lot.packed)).split()).replace(" .", ".").replace(" ,", ",")
