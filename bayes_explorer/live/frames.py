"""A lot of frames for one slider: the same views, run once on an array of its stops."""

from typing import NamedTuple

import numpy as np

from bayes_explorer.display.text import Uneven
from bayes_explorer.live.request import Wanted
from bayes_explorer.live.wire import pack
from bayes_explorer.page.layout import render
from bayes_explorer.page.page import page_of
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.page.sliders import slider_of
from bayes_explorer.posteriors.keys import GRID
from bayes_explorer.posteriors.priors import PRIORS

_BUDGET = 640  # the frames that one reply may hold, at a cost of 1 each


class Lot(NamedTuple):
    packed: bytes = b""
    first: int = 0  # the stop that its frames start at
    size: int = 0


def frames(s: Scenario, wanted: Wanted) -> Lot:
    """As many of the wanted stops as the budget allows, nearest the thumb."""
    moved = slider_of(s, wanted.slider)
    if not moved:
        return Lot()
    stops = moved.stops()[1]
    low, high = max(wanted.low, 0), min(wanted.high, len(stops) - 1)
    size = min(max(int(_BUDGET / _cost(s, wanted.slider, stops[-1])), 1), high - low + 1)
    if size < 1:
        return Lot()
    first = min(max(wanted.near - size // 2, low), high - size + 1)
    try:
        moving = moved.put(stops[first : first + size]).visiting(rest=s)
        return Lot(pack(render(moving)), first, size)
    except Uneven as uneven:  # keep the run of like stops that is nearest the thumb
        runs = np.cumsum(np.diff(uneven.condition, prepend=uneven.condition[0]))
        kept = first + np.flatnonzero(runs == runs[min(max(wanted.near - first, 0), size - 1)])
        return frames(s, wanted._replace(low=int(kept[0]), high=int(kept[-1])))


def _cost(s: Scenario, slider: str, last_stop: float) -> float:
    """Roughly what a frame costs, so that no request holds the server for long."""
    if slider.startswith(GRID.name):  # no exact answer changes
        return 2 + len(s[PRIORS]) * last_stop / 1000
    question = page_of(s).opened(s)
    return s.problem.asked.cost(s, question.cost if question else 0)
