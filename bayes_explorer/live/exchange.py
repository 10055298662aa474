"""One request from the browser, and its reply.

A request holds the link that it starts from, so the server keeps nothing between requests
but a visitor's file, and any replica can answer.
"""

import logging
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from threading import Lock
from typing import Any

from cachetools import LRUCache

from bayes_explorer.display.text import printable
from bayes_explorer.live.frames import Lot, frames
from bayes_explorer.live.request import LONGEST_TEXT, Request, trimmed
from bayes_explorer.live.wire import joined, pack
from bayes_explorer.page import query
from bayes_explorer.page.edits import edit
from bayes_explorer.page.layout import render, turns
from bayes_explorer.page.page import Page
from bayes_explorer.page.scenario import Scenario, Visit
from bayes_explorer.page.sliders import slider_of

_shared: LRUCache[Hashable, Lot] = LRUCache(32 * 2**20, lambda lot: len(lot.packed) + 4096)
_lock = Lock()
_log = logging.getLogger(__name__)
_APOLOGY = "Sorry, that could not be worked out. The fault is ours, and it has been logged."
_TOO_LONG = f"That is over the limit of {LONGEST_TEXT:,} characters. Upload it as a file."


@dataclass(frozen=True)
class Reply:
    scenario: Scenario
    link: str
    notices: list[str]
    lot: Lot  # the frames that were wanted, or else the page at rest
    reversible: bool = False  # whether the frames of the slider just moved still hold
    refusals: dict[int, str] = field(default_factory=dict)  # by the place of the edit refused
    turned: bool = False  # whether to take the visitor to the view that is open

    def to_bytes(self, number: int | None, files: int) -> bytes:
        header = {
            "number": number,
            "files": files,
            "path": self.scenario.story.path,
            "link": self.link,
            "notices": self.notices,
            "first": self.lot.first,
            "count": self.lot.size,
            "reversible": self.reversible,
            "refusals": self.refusals,
            "turned": self.turned,
            "memory": trimmed(self.scenario.visit.memory),
        }
        return joined(header, self.lot.packed)


def answer(page: Page, request: Request, root: str, upload: Any = None) -> Reply:
    """Never raises: after a fault the visitor keeps the page they had, or gets the opening one."""
    try:
        return _answer(page, request, root, upload)
    except Exception:
        _log.exception("Could not answer %s?%s", page.path, request.link[:2000])
    if request.wanted or not (request.link or request.edits):
        kept = page.opening.visiting(upload=upload, memory=request.memory)
        return Reply(kept, request.link, [_APOLOGY], Lot())
    earlier = Request(request.link if request.edits else "", memory=request.memory)
    refusals = dict.fromkeys(range(len(request.edits)), _APOLOGY)
    return replace(answer(page, earlier, root, upload), notices=[_APOLOGY], refusals=refusals)


def _answer(page: Page, request: Request, root: str, upload: Any) -> Reply:
    """Apply the request's edits, then draw the page or the frames that it asks for."""
    start, notices = page.read(request.link, Visit(upload, request.memory))
    scenario, wanted, refusals, turned = start, request.wanted, {}, False
    if sum(len(text) for _, text in request.edits) > LONGEST_TEXT:
        notices.append(_TOO_LONG)
        refusals = dict.fromkeys(range(len(request.edits)), _TOO_LONG)
        request = replace(request, edits=())
    for place, (name, text) in enumerate(request.edits):
        changed, faults = _edited(page, scenario, name, text)
        if faults:
            notices += faults
            refusals[place] = " ".join(faults)
        else:
            scenario, turned = changed, turned or turns(scenario, changed, name)
    link, bases = query.write(scenario), _checked(scenario, request.bases)
    s = scenario.visiting(memory={}, root=root, bases=bases)  # what is drawn is shared with others
    lot = _cached(s, (link, wanted), lambda: frames(s, wanted) if wanted else Lot(pack(render(s))))
    reversible = bool(request.edits) and _can_undo(start, scenario, request.edits[-1][0])
    return Reply(scenario, link, notices, lot, reversible, refusals, turned)


def _edited(page: Page, scenario: Scenario, name: str, text: str) -> tuple[Scenario, list[str]]:
    """An edit stands only if it survives the trip through a link, so the address can hold it."""
    try:
        changed = edit(scenario, name, text)
    except ValueError as refusal:
        return scenario, [printable(str(refusal), 600)]
    return page.read(query.write(changed), changed.visit, edited=True)


def _can_undo(before: Scenario, after: Scenario, name: str) -> bool:
    """Whether moving a slider back would undo all it did. It may have pushed another along."""
    was, now = slider_of(before, name), slider_of(after, name)
    return bool(was and now and was.put(was.value) == now.put(was.value))


def _checked(scenario: Scenario, bases: dict[str, float]) -> dict[str, float]:
    """The sliders' bases that are allowed values."""
    found = {name: slider_of(scenario, name) for name in bases}
    ends = {name: one.parameter.domain.ends(scenario.top) for name, one in found.items() if one}
    return {name: bases[name] for name, (low, high) in ends.items() if low <= bases[name] <= high}


def _cached(s: Scenario, what: Hashable, make: Callable[[], Lot]) -> Lot:
    """Visitors share what follows from a link alone, and never what a file went into."""
    if s.visit.upload:
        return make()
    key = (s.story.path, s.visit.root, what, *sorted(s.visit.bases.items()))
    with _lock:
        lot = _shared.get(key)
    if lot is None:
        lot = make()
        with _lock:
            _shared[key] = lot
    return lot
