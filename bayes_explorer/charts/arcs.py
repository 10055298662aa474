"""Any function as a few polynomial arcs, each split until it is true to a tenth of a pixel.

An arc is seven points, and shares its ends with its neighbours. So a corner is only a place where
two arcs meet. `browser/arcs.js` draws the polynomial through each.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from bayes_core.arrays import Number, Table, chosen_rows, lead, pick, plain, quiet, spread

DEGREE = 6
Function: TypeAlias = Callable[[Table], Number]
Range: TypeAlias = tuple[Number, Number]

# Chebyshev's points across an arc, and then three between them at which the arc is checked.
_PLACES = (1 - np.cos(np.pi / DEGREE * np.array([*range(DEGREE + 1), 0.5, 2.5, 5.5]))) / 2
_NODES = DEGREE + 1
_PREDICT = np.vander(_PLACES[_NODES:], _NODES) @ np.linalg.inv(np.vander(_PLACES[:_NODES]))
# The errors allowed, as shares of the axes. A drag may hold a view several times narrower.
_UP, _ACROSS = 1.6e-4, 2e-5
_FLOOR = 2e-4  # the share of the y axis under which a tail ends
# Where to cut an arc whose trouble is on the left, all over, or on the right.
_CUTS = np.transpose([[0, 0.03, 0.2, 1], [0, 1 / 3, 2 / 3, 1], [0, 0.8, 0.97, 1]])
_MOST_ROUNDS, _MOST_ARCS = 30, 400
FAINTEST = 0.02  # the least area of a density's axes, so that a far tail is never blown up


class Curve(NamedTuple):
    """The arcs' points in order. A stop with fewer arcs than others ends in NaN."""

    x: Table
    y: Table

    @quiet
    def top(self, view: Range) -> Number:
        """The greatest height in view. A spike at an infinite end does not count."""
        (low, high), ndim = view, max(self.y.ndim - 1, *map(np.ndim, view))
        x, y = lead(self.x, ndim), lead(self.y, ndim)
        counted = (x >= low) & (x <= high) & np.isfinite(y)
        if np.isinf(y).any():
            spikes = np.where(np.isinf(y), x, np.nan)
            for spike in np.fmin.reduce(spikes), np.fmax.reduce(spikes):
                counted &= ~(np.abs(x - spike) < 0.025 * (high - low))
        return plain(np.where(counted, y, 0).max(axis=0))


def arc_points(edges: Table) -> Table:
    """Where to read a gentle function, to draw it as one arc from each edge to the next."""
    x = edges[:-1] + lead(_PLACES[:DEGREE], edges.ndim) * np.diff(edges, axis=0)
    return np.concatenate([_end_to_end(x), edges[-1:]])


@quiet
def traced(function: Function, edges: Table, view: Range, height: Number | None = None) -> Curve:
    """A function between sorted edges, among which are its corners.

    `height` is the least that the y axis can be. Without it, the axis fits this density.
    """
    rows, real = chosen_rows(edges[1:] > edges[:-1])
    arcs = _read(function, np.where(real, pick(edges, rows), np.nan), pick(edges, rows + 1))
    width = view[1] - view[0]
    if height is None:
        height = np.fmax(Curve(*map(_end_to_end, arcs)).top(view), FAINTEST / width)
    if edges.ndim == 1:  # one curve serves every stop
        width, height = np.fmin.reduce(np.ravel(width)), np.fmin.reduce(np.ravel(height))
    done = []
    for _ in range(_MOST_ROUNDS):
        wrong, trouble = _faults(arcs, _ACROSS * width, height)
        if not wrong.any() or len(wrong) > _MOST_ARCS:
            break
        done.append(np.where(wrong, np.nan, arcs[:, :_NODES]))
        rows, real = chosen_rows(wrong)
        start, stop = np.where(real, pick(arcs[0, 0], rows), np.nan), pick(arcs[0, DEGREE], rows)
        ends = start + _CUTS[:, pick(trouble, rows)] * (stop - start)
        ends[-1] = stop
        arcs = _read(function, _end_to_end(ends[:-1]), _end_to_end(ends[1:]))
    return _in_order(np.concatenate([*done, arcs[:, :_NODES]], axis=2), height)


def _end_to_end(table: Table) -> Table:
    """One arc's rows after another's."""
    return table.swapaxes(0, 1).reshape(-1, *table.shape[2:])


def _read(function: Function, start: Table, stop: Table) -> Table:
    """x and y, by place and then arc. An arc that starts at NaN is padding."""
    x = start + lead(_PLACES, start.ndim) * (stop - start)
    x[DEGREE] = stop + 0 * start
    y = np.reshape(function(np.where(np.isnan(x), 0, x).reshape(-1, *x.shape[2:])), x.shape)
    return np.array([x, y + 0 * x])


def _faults(arcs: Table, slip: Number, height: Number) -> tuple[Table, Table]:
    """Which arcs stray too far, and which of the `_CUTS` suits each."""
    x, y = arcs
    nodes, width = y[:_NODES], x[DEGREE] - x[0]
    errors = np.abs(np.einsum("ij,j...->i...", _PREDICT, nodes) - y[_NODES:])
    # Where a curve is steep, a large error in height is a small one sideways.
    slope = np.abs((nodes[1:] - nodes[:-1]) / (x[1:_NODES] - x[:DEGREE])).min(axis=0)
    allowed = _UP * np.maximum(height, nodes.min(axis=0)) + slip * slope
    spiked = np.isinf(nodes[::DEGREE])
    wrong = (errors.max(axis=0) > allowed) | spiked.any(axis=0)
    peaks = nodes.max(axis=0)  # a long tail is split, so that most of it can be left out
    wrong |= (peaks > _FLOOR * height) & (nodes[DEGREE // 2] < 1e-4 * peaks)
    wrong &= width > np.maximum(slip, 64 * np.spacing(np.abs(x[0])))
    # Trouble at one end, from a spike or a tail, is closed in on.
    left, right = spiked | (errors[::2] > 3 * errors[::-2])
    return wrong, 1 - left + right


def _in_order(arcs: Table, height: Number) -> Curve:
    """Arcs joined from left to right, less the tails that lie on the floor."""
    x, y = arcs
    peaks = y.max(axis=0)
    seen = peaks > np.minimum(_FLOOR * height, 0.02 * np.fmax.reduce(peaks))
    starts = np.where(seen, x[0], np.nan)
    kept = (x[0] >= np.fmin.reduce(starts)) & (x[0] <= np.fmax.reduce(starts))
    count = kept.sum(axis=0)
    order = np.where(kept, x[0], np.inf).argsort(axis=0)[: max(count.max(), 1)]
    real = lead(np.arange(len(order)), count.ndim) < count

    def joined(table: Table) -> Table:
        rows = np.where(real, np.take_along_axis(table, order[None], axis=1), np.nan)
        return np.concatenate([rows[0, :1], _end_to_end(rows[1:])])

    return Curve(joined(x), joined(y))


def sorted_edges(low: Number, high: Number, *tables: Table) -> Table:
    """Two ends, and all of some tables' places that lie between them."""
    shape = np.broadcast_shapes(np.shape(low), np.shape(high), *(t.shape[1:] for t in tables))
    ends = np.array([-np.inf, np.inf])
    places = np.concatenate([spread(table, shape) for table in (ends, *tables)])
    return np.sort(places.clip(low, high), axis=0)
