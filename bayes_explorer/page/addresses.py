"""An address that other people can open, and its QR code."""

import ipaddress
import os
from urllib.parse import urlsplit

import segno

from bayes_explorer.display.markup import Child, Node, prose, tag, warning
from bayes_explorer.page import query
from bayes_explorer.page.scenario import Scenario

CLASSROOM = "BAYES_EXPLORER_CLASSROOM"  # the address that `--classroom` found for this computer
_LONGEST_CODE = 1200  # characters; a denser code cannot be read from across a room


def _is_local(address: str) -> bool:
    host = urlsplit(address).hostname or "localhost"
    try:
        number = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return number.is_loopback or number.is_unspecified


def public_address(s: Scenario) -> str:
    root = s.visit.root
    root = os.environ.get(CLASSROOM, root) if _is_local(root) else root
    return f"{root}/{s.story.path}?{query.write(s.but(present=False))}"


def _code(address: str) -> Node:
    if len(address) > _LONGEST_CODE:
        return prose("This link is too long for a QR code. Copy it instead.")
    # A fixed mask saves trying all eight; any of them scans.
    rows = list(segno.make_qr(address, error="l", mask=2).matrix_iter(border=4))
    dark = ((x, y) for y, line in enumerate(rows) for x, module in enumerate(line) if module)
    path, size = "".join(f"M{x} {y}h1v1h-1z" for x, y in dark), f"0 0 {len(rows)} {len(rows)}"
    return tag("svg.code", tag("path", d=path), viewBox=size, role="img", aria_label="QR code")


def invitation(address: str, *more: Child) -> Node:
    """A link's QR code, beside the link and whatever else goes with it."""
    local = warning(
        _is_local(address),
        "This address works on this computer only. To serve the phones in the room,"
        " start the app with the --classroom option.",
    )
    words = tag("div.words", tag("p.address", address), local, *more)
    return tag("div.sharing", _code(address), words)
