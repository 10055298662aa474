"""The chance that one unknown exceeds another, which predictions and decisions rest on too.

Split the second's range into cells. Where the two fall in different cells, their tails at the
edges settle the matter. Only a shared cell needs a closer look, and only if it is likely enough.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.special import ndtri

from bayes_core.arrays import Number, Shape, Table, blocks, chosen_rows, lead, pick, spread
from bayes_core.continuous import ExactPosterior
from bayes_core.discrete import DiscretePosterior
from bayes_core.exact.quadrature import (
    BEYOND,
    ORDER,
    RARE,
    Estimate,
    area,
    average,
    in_doubt,
    integrate,
    interpolating,
    merged,
    nodes,
    roughness,
)
from bayes_core.exact.ruler import Ruler
from bayes_core.exact.scales import move_from
from bayes_core.posterior import Posterior

# Coordinates between which dx/dt changes gently, for when the posteriors' own cuts are far apart.
_MIDDLE = np.array([-36.0, -12.0, -4.0, 0.0, 4.0, 12.0, 36.0])


def chance_above(
    first: Posterior, second: Posterior, margin: Number = 0.0, ratio: Number = 1.0, far: bool = True
) -> Table:
    """P(first > ratio × second + margin). Without `far`, a rare chance has fewer digits."""
    shape = np.broadcast_shapes(first.shape, second.shape, np.shape(margin), np.shape(ratio))
    if isinstance(second, DiscretePosterior):
        chance = _over_points(second, first, True, margin, ratio, shape)
    elif isinstance(first, DiscretePosterior):
        chance = _over_points(first, second, False, -margin / ratio, 1 / ratio, shape)
    else:
        assert isinstance(first, ExactPosterior) and isinstance(second, ExactPosterior)
        chance = _over_cells(first, second, margin, ratio, shape, deep=False)
        if far and np.any(chance < RARE):
            precise = _over_cells(first, second, margin, ratio, shape, deep=True)
            chance = np.where(chance < RARE, precise, chance)
    return chance.clip(0, 1)


def excess(
    first: Posterior, second: Posterior, q: Number, margin: Number = 0.0, ratio: Number = 1.0
) -> Table:
    """How far P(first ≤ ratio × second + margin) is over q, in normal scores: nearly a line."""
    score = -ndtri(chance_above(first, second, margin, ratio, far=bool(np.any(1 - q < RARE))))
    ties = isinstance(first, DiscretePosterior) and isinstance(second, DiscretePosterior)
    if np.any(q < RARE) and not ties:  # one minus a chance near 1 has too few digits
        below = chance_above(second, first, -margin / ratio, 1 / ratio)
        score = np.where(q < RARE, ndtri(below), score)
    return np.asarray(score - ndtri(q) + 1e-9)  # rounding must not lose an exact tie


def shortfall(first: Posterior, second: Posterior) -> Table:
    """The mean of max(second − first, 0), which is the area under P(first ≤ x < second)."""
    shape = np.broadcast_shapes(first.shape, second.shape)
    if isinstance(first, DiscretePosterior) and isinstance(second, DiscretePosterior):
        x = merged(spread(first.points, shape), second.points)
        chance = first._tail(first.points, x, False) * second._tail(second.points, x, True)
        return np.asarray((chance[:-1] * np.diff(x, axis=0)).sum(axis=0))

    pieces = next(p._pieces for p in (second, first) if isinstance(p, ExactPosterior))
    scale, base = pieces.scale, pieces.summit
    origin = scale.coordinate(base)

    def tail_and_cuts(p: Posterior, upper: bool) -> tuple[Callable[[Table], Table], Table]:
        if isinstance(p, ExactPosterior):
            ruler, cuts = p._ruler(base, deep=True)
            return partial(ruler.tail, upper=upper), cuts
        assert isinstance(p, DiscretePosterior)
        cuts = scale.distance(base, spread(p.points, shape))
        return partial(p._tail, cuts, upper=upper), cuts

    (below, first_cuts), (above, second_cuts) = (
        tail_and_cuts(first, False),
        tail_and_cuts(second, True),
    )

    def bounds(edges: Table) -> tuple[Table, Table]:
        under, over = below(edges), above(edges)
        length = scale.length(origin + edges[:-1], np.diff(edges, axis=0))
        return under[:-1] * over[1:] * length, under[1:] * over[:-1] * length

    def straddled(t: Table) -> Table:
        return np.asarray(below(t) * above(t) * np.exp(scale.log_stretch(origin + t)))

    edges = merged(first_cuts, second_cuts, spread(_MIDDLE, shape) - origin)
    edges = edges.clip(-700 - origin, 690 - origin)
    return integrate(bounds, lambda start, stop, *_: area(straddled, start, stop), edges)


def _over_points(
    listed: DiscretePosterior,
    other: Posterior,
    upper: bool,
    margin: Number,
    ratio: Number,
    shape: Shape,
) -> Table:
    """The chance that `other` is above (or below) ratio × listed + margin."""
    if isinstance(other, ExactPosterior):
        scale, ruler = other.data.scale, Ruler(other._deep_panels, other._pieces.summit)

    def tail(x: Table) -> Table:
        bar = ratio * x + margin
        if isinstance(other, DiscretePosterior):  # rounding must not break a tie
            return other._tail(other.points, bar + 2e-15 * (ratio * abs(x) + np.abs(margin)), upper)
        return ruler.tail(scale.distance(ruler.pieces.summit, bar.clip(0, scale.top)), upper)

    # Take the points in blocks. Over most blocks the tail is constant, and over most others smooth.
    length = int(len(listed.points) ** 0.5)
    points = blocks(lead(listed.points, len(shape)), length)
    weights = blocks(lead(listed.probabilities, len(shape)), length, padding=0.0)
    ends, mass = tail(points[[0, -1]]), weights.sum(axis=0)
    least, most = np.sort(ends, axis=0) * mass
    sums, doubtful = np.broadcast_to(least, least.shape[:1] + shape).copy(), in_doubt(least, most)
    if isinstance(other, ExactPosterior) and length > 2 * ORDER:
        rows, _ = chosen_rows(doubtful)
        shares = interpolating(np.nan_to_num((points - points[0]) / (points[-1] - points[0])))
        values = tail(nodes(pick(points[0], rows), pick(points[-1], rows)))
        found = (np.take_along_axis((shares * weights).sum(axis=1), rows[None], 1) * values).sum(0)
        # The polynomial is trusted where it meets the tail at both ends.
        at_ends = np.einsum("ij,i...->j...", interpolating(np.array([0.0, 1.0])), values)
        error = np.abs(at_ends - np.take_along_axis(ends, rows[None], 1)).sum(axis=0)
        np.put_along_axis(sums, rows, found, 0)
        np.put_along_axis(doubtful, rows, error * pick(mass, rows) > 1e-11 * least.sum(axis=0), 0)
    rows, _ = chosen_rows(doubtful)
    points, weights = (np.take_along_axis(table, rows[None], 1) for table in (points, weights))
    np.put_along_axis(sums, rows, (weights * tail(points)).sum(axis=0), 0)
    return np.asarray(sums.sum(axis=0))


def _over_cells(
    first: ExactPosterior,
    second: ExactPosterior,
    margin: Number,
    ratio: Number,
    shape: Shape,
    deep: bool,
) -> Table:
    """The same chance for two densities, from their ordinary panels or their deep ones."""
    scale, base = first.data.scale, second._pieces.summit
    (one, other), (two, own) = first._ruler(base, deep), second._ruler(base, deep)
    other = move_from(scale, base, spread(other, shape), 1 / ratio, -margin / ratio)
    edges = merged(own, other.clip(own[0], own[-1]))

    def move(t: Table) -> Table:
        return move_from(scale, base, t, ratio, margin)

    def log_stretch(t: Table) -> Table:
        return scale.log_stretch(scale.coordinate(base) + t)

    def bounds(edges: Table) -> tuple[Table, ...]:
        above = one.tail(move(edges), upper=True)
        mass = np.diff(two.tail(edges, upper=False), axis=0)
        return mass * above[1:], mass * above[:-1], above[:-1] - above[1:], mass

    def gentle(start: Table, stop: Table, least: Table, most: Table, *masses: Table) -> Estimate:
        """Follow each density across the cell with a polynomial."""
        t = nodes(start, stop)
        moved = move(t)
        squeeze = 0.0 if moved is t else log_stretch(t) - log_stretch(moved)
        logs = np.fmax(one.log_weight(moved) + squeeze + np.log(ratio), -np.inf), two.log_weight(t)
        curves = np.exp(np.stack(logs, axis=1))
        means = average(curves)
        ahead = average(curves[:, 1] * np.einsum("ij,j...->i...", BEYOND, curves[:, 0]))
        # The tails know each cell's mass, so a spike between the nodes cannot go unseen.
        missed = np.abs(means * (stop - start) / masses - 1)
        error = (roughness(curves) + missed).sum(axis=0)
        return least + (most - least) * ahead / means.prod(axis=0), (most - least) * error

    def steep(start: Table, stop: Table, *_: Table) -> Estimate:
        """Far out no polynomial follows either density, but this product is still smooth."""
        return area(lambda t: np.exp(two.log_weight(t)) * one.tail(move(t), True), start, stop)

    if deep:
        return integrate(bounds, steep, edges, lambda p: np.where(p < 2 * RARE, p, np.inf))
    return integrate(bounds, gentle, edges, lambda p: np.maximum(np.minimum(p, 1 - p), RARE))
