"""The curves of beliefs and likelihoods: where their first arcs should lie."""

from typing import NamedTuple

import numpy as np

from bayes_core import Counts, ExactPosterior, Prior
from bayes_core.arrays import Number, Table, lead, quiet
from bayes_explorer.charts.arcs import Curve, Range, sorted_edges, traced

_BELL = np.array([-9, -4.5, -1.9, 0, 1.9, 4.5, 9])  # in sd: a bell needs no more edges
_REACH = 200  # sd, beyond which even a spike's long tail is nothing


def edges_around(mean: Number, sd: Number, low: Number, high: Number, *corners: Table) -> Table:
    """First edges for a density that is confined to `low` to `high`."""
    ends = np.maximum(mean - _REACH * sd, low), np.minimum(mean + _REACH * sd, high)
    return sorted_edges(*ends, mean + lead(_BELL, np.ndim(mean + sd)) * sd, *corners)


@quiet
def density_curve(belief: ExactPosterior, view: Range, height: Number | None = None) -> Curve:
    knots = belief.corners
    corners = [knots[1:-1]]
    if len(knots) > 3:  # a drawing can have several humps, each too narrow to be met by chance
        humps = belief.humps
        inside = np.minimum(humps - knots[:-1], knots[1:] - humps) > 1e-9 * belief.sd
        corners.append(np.where(inside, humps, knots[0]))
    edges = edges_around(belief.mean, belief.sd, knots[0], knots[-1], *corners)
    return traced(belief.density, edges, view, height)


class Scaled(NamedTuple):
    """A likelihood scaled to an area of 1, with that density's mean, sd and upper end."""

    density: Prior
    mean: Number
    sd: Number
    end: float


@quiet
def likelihood_curve(scaled: Scaled, view: Range, height: Number = np.inf) -> Curve:
    shape, mean, sd, end = scaled
    edges, height = edges_around(mean, sd, 0.0, end), np.minimum(height, 0.4 / sd)
    return traced(lambda x: np.exp(shape.log_density(x)), edges, view, height)


@quiet
def chance_curve(data: Counts, scaled: Scaled, view: Range, least: float) -> tuple[Curve, Number]:
    """The likelihood on its own scale, and its greatest height in view, if that is over `least`."""
    _, mean, sd, _ = scaled
    best = np.clip(np.nan_to_num(np.divide(data.count, data.size)), *view)
    top = np.maximum(np.exp(data.log_likelihood(best)), least)
    edges = sorted_edges(*view, edges_around(mean, sd, *view))
    return traced(lambda x: np.exp(data.log_likelihood(x)), edges, view, top), top
