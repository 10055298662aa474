"""The curves of beliefs and likelihoods: where their first arcs should lie."""

import numpy as np

from bayes_core import Beta, Binomial, Counts, ExactPosterior, Gamma
from bayes_core.arrays import Number, Table, lead, quiet, stack
from bayes_explorer.charts.arcs import Curve, Range, sorted_edges, traced
from bayes_explorer.model.crowd import Crowd

_BELL = np.array([-4.5, -1.9, 0, 1.9, 4.5])  # in sd: edges at which a bell needs no more
_REACH = 200  # sd, beyond which even a spike's long tail is nothing


def edges_around(mean: Number, sd: Number, low: Number, high: Number, *corners: Table) -> Table:
    """First edges for a density that is confined to `low` to `high`."""
    ends = np.maximum(mean - _REACH * sd, low), np.minimum(mean + _REACH * sd, high)
    return sorted_edges(*ends, mean + lead(_BELL, np.ndim(mean + sd)) * sd, *corners)


@quiet
def density_curve(belief: ExactPosterior, view: Range, height: Number = None) -> Curve:
    knots = belief.corners
    corners = [knots[1:-1]]
    if len(knots) > 3:  # a drawing can have several humps, each too narrow to be met by chance
        humps = belief.humps
        inside = np.minimum(humps - knots[:-1], knots[1:] - humps) > 1e-9 * belief.sd
        corners.append(np.where(inside, humps, knots[0]))
    edges = edges_around(belief.mean, belief.sd, knots[0], knots[-1], *corners)
    return traced(belief.density, edges, view, height)


def _as_density(data: Counts) -> tuple[Beta | Gamma, Number, Number, float]:
    """A likelihood scaled to unit area, and that density's mean, sd and upper end."""
    count = data.count + 1
    if isinstance(data, Binomial):
        mean = count / (data.size + 2)
        return Beta(count, data.failures + 1), mean, np.sqrt(mean * (1 - mean) / (data.size + 3)), 1
    size = np.maximum(data.size, 1e-30)  # with no exposure it is flat, at next to nothing
    return Gamma(count, size), count / size, np.sqrt(count) / size, np.inf


@quiet
def likelihood_curve(data: Counts, view: Range, height: Number = np.inf) -> Curve:
    """The likelihood, scaled to unit area."""
    shape, mean, sd, end = _as_density(data)
    edges, height = edges_around(mean, sd, 0.0, end), np.minimum(height, 0.4 / sd)
    return traced(lambda x: np.exp(shape.log_density(x)), edges, view, height)


@quiet
def chance_curve(data: Counts, view: Range, least: float) -> tuple[Curve, Number]:
    """The likelihood on its own scale, and its greatest height in view, if that is over `least`."""
    _, mean, sd, _ = _as_density(data)
    best = np.clip(np.nan_to_num(np.divide(data.count, data.size)), *view)
    top = np.maximum(np.exp(data.log_likelihood(best)), least)
    edges = sorted_edges(*view, edges_around(mean, sd, *view))
    return traced(lambda x: np.exp(data.log_likelihood(x)), edges, view, top), top


@quiet
def learnt_curve(crowd: Crowd) -> tuple[Curve, Range, Number]:
    """The prior that many groups share, its range, and its height away from any spike at an end."""
    populations = list(np.ravel(crowd.gather(lambda at: at.fit.population)))
    populations = populations[:1] if populations[0] is populations[-1] else populations
    shape = crowd.shape if len(populations) > 1 else ()
    low, high = np.transpose([p.new_interval(0.995) for p in populations]).reshape(2, *shape)

    def density(x: Table) -> Table:
        columns = zip(populations, x.reshape(len(x), -1).T, strict=True)
        return np.transpose([p.density(column) for p, column in columns]).reshape(x.shape)

    mean, margin = np.reshape([p.mean for p in populations], shape), 0.02 * (high - low)
    edges = sorted_edges(low, high, stack(((low + 2 * mean) / 3, mean, (high + 2 * mean) / 3)))
    curve = traced(density, edges, (low + margin, high - margin))
    return curve, (low, high), curve.top((low + margin, high - margin))
