"""Gauss–Legendre panels: the weighted grid behind every exact answer."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.polynomial.legendre import leggauss, legint, legval, legvander

from bayes_core.arrays import Number, Table, chosen_rows, lead, locate, pick, spread
from bayes_core.exact.pieces import DEPTH, Pieces
from bayes_core.exact.roots import newton
from bayes_core.values import cached

ORDER = 12
_ROOTS, _WEIGHTS = leggauss(ORDER)
NODES, WEIGHTS = (_ROOTS + 1) / 2, _WEIGHTS / 2  # on 0 to 1
_NODES_AND_END = np.append(NODES, 1.0)
# From a panel's values to the Legendre coefficients of the polynomial through them.
_COEFFICIENTS = (legvander(_ROOTS, ORDER - 1) * WEIGHTS[:, None] * np.arange(1, 2 * ORDER, 2)).T
# From a panel's values to the area between each node and the panel's end.
BEYOND = -legval(_ROOTS, legint(_COEFFICIENTS, lbnd=1, scl=0.5)).T
# A piece this many nats down cannot move even the sd of the narrowest posterior.
_FAINT = 100.0
_SPIKY = 30  # only shapes far under 1 need this many panels for one hump
_STRIDE = 8  # of the many edges that a sketch brings, a first look takes one in this many
RARE = 1e-5  # a smaller chance depends on tails that the ordinary panels do not resolve

Estimate: TypeAlias = tuple[Table, Table]  # a value and its likely error


def nodes(start: Table, stop: Table, fractions: Table = NODES) -> Table:
    """The nodes of each panel, along a new first axis."""
    width = stop - start
    return np.asarray(start + lead(fractions, width.ndim) * width)


def average(values: Table) -> Table:
    """Each panel's mean value, from the values at its nodes."""
    return np.asarray(np.einsum("i,i...->...", WEIGHTS, values))


def roughness(values: Table) -> Table:
    """The likely relative error of `average`, from the two highest Legendre coefficients."""
    rough = np.abs(np.tensordot(_COEFFICIENTS[-2:], values, 1)).sum(axis=0) / average(values)
    return np.asarray(np.fmin(rough, 1) ** 1.5)


def interpolating(fractions: Table) -> Table:
    """How much each node's value counts in the polynomial's value at places from 0 to 1."""
    return np.moveaxis(legvander(2 * fractions - 1, ORDER - 1) @ _COEFFICIENTS, -1, 0)


def _in_order(edges: Table, wanted: Table) -> tuple[Table, Table, Table]:
    """The piece, start and stop of each panel from left to right, given edges for each piece.

    Empty panels and unwanted pieces are left out: a sketch has a hundred pieces, and few matter.
    """
    start, stop = edges[:-1], edges[1:]
    if len(wanted) == 1:
        return np.zeros(start[:, 0].shape, dtype=np.intp), start[:, 0], stop[:, 0]
    tables = (start, stop, (start < stop) & wanted)
    start, stop, kept = (table.swapaxes(0, 1).reshape((-1, *edges.shape[2:])) for table in tables)
    rows, real = chosen_rows(kept)
    stop = pick(stop, rows)
    return rows // (len(edges) - 1), np.where(real, pick(start, rows), stop), stop


class Panels:
    """The probability in panels laid over the pieces. Tables have one row for each panel."""

    def __init__(self, pieces: Pieces, edges: Table, depth: float = _FAINT) -> None:
        self.pieces = pieces
        self.piece, self.start, self.stop = _in_order(edges, pieces.level > -depth)
        anchor, level = pieces.anchored(self.piece)
        self.step = pieces.scale.step(anchor, nodes(self.start, self.stop))
        self._logs = level + pieces.product.log_change(self.step)
        weights = np.exp(self._logs) * (self.stop - self.start) * lead(WEIGHTS, self.start.ndim)
        self.total = weights.sum(axis=(0, 1))
        self._weights = weights / self.total

    def expect(self, values: Table) -> Number:
        """The mean of values given at the nodes."""
        return np.asarray(np.where(self._weights > 0, self._weights * values, 0.0).sum(axis=(0, 1)))

    @cached
    def _masses(self) -> tuple[Table, Table, Table]:
        """The probability before each panel, in it, and after it."""
        mass = self._weights.sum(axis=0)
        before, after = np.zeros((2, *mass.shape))
        before[1:], after[:-1] = mass[:-1].cumsum(axis=0), mass[:0:-1].cumsum(axis=0)[::-1]
        return before, mass, after

    def quantile(self, q: Number) -> Table:
        # Where q is reached just as a gap begins, rounding must not carry it across the gap.
        dust = 1e-14 * np.minimum(q, 1 - q)
        row = locate(self._masses[0], q - dust)
        tables = (self.piece, self.start, self.stop, self._logs[-1] - self._logs[0], *self._masses)
        piece, start, stop, rise, before, mass, after = (pick(table, row) for table in tables)
        # Measure from the side of the smaller tail: a panel's rounding can outweigh a far tail.
        upper = q > 0.5
        edge, sign = np.where(upper, stop, start), 1.0 - 2.0 * upper
        part = np.minimum(np.where(upper, (1 - q) - after, q - before), mass)
        width, area = stop - start, sign * self.total * part

        def excess(distance: Table) -> tuple[Table, Table]:
            weights = np.exp(self.pieces.log_weight(nodes(edge, distance, _NODES_AND_END), piece))
            miss = average(weights[:-1]) * (distance - edge) - area
            unit = weights[-1] * width + 1e-300  # so that the miss is a share of the panel
            return miss / unit, weights[-1] / unit

        # Start from an exponential through the panel's outer nodes.
        rise = sign * rise + 1e-9
        share = np.log1p(part / mass * np.expm1(rise)) / rise
        guess = edge + sign * width * np.fmin(np.fmax(share, 0), 1)
        distance = newton(excess, start, stop, guess, 1e-7)
        x = self.pieces.scale.step(self.pieces.anchored(piece)[0], distance).x
        if len(self.start) > _SPIKY and len(self.pieces.anchor) == 1:
            # Between the spikes of Beta(1e-20, 1e-20), rounding outweighs all the probability.
            middle = (self._masses[1] * (self.stop <= 0)).sum(axis=0)
            tied = (np.abs(middle - q) < dust) & (self.stop == 0).any(axis=0)
            x = np.where(tied, self.pieces.anchor[0], x)
        return np.asarray(np.minimum(np.maximum(x, self.pieces.knots[0]), self.pieces.knots[-1]))

    def below(self, piece: Table, distance: Table) -> Table:
        """The probability below a distance from a piece's anchor."""
        # NumPy orders complex numbers by one part and then the other.
        row = locate(self.piece + 1j * self.start, piece + 1j * distance)
        ahead = piece - pick(self.piece, row)
        return self.tail(row, np.where(ahead == 0, distance, ahead * np.inf), upper=False)

    def tail(self, row: Table, distance: Table, upper: bool) -> Table:
        """The probability above or below a place in a given panel."""
        piece, start, stop = pick(self.piece, row), pick(self.start, row), pick(self.stop, row)
        distance = np.minimum(np.maximum(distance, start), stop)
        start, stop = (distance, stop) if upper else (start, distance)
        part = average(np.exp(self.pieces.log_weight(nodes(start, stop), piece))) * (stop - start)
        return np.asarray(pick(self._masses[2 if upper else 0], row) + part / self.total)


def log_mass(pieces: Pieces, low: Number, high: Number) -> Table:
    """The log of the area from `low` to `high`, on its own panels: a far tail keeps its digits."""
    part = pieces.within(low, high)
    piece, start, stop = _in_order(part.ladder(), part.level > -DEPTH)
    areas = average(np.exp(part.log_weight(nodes(start, stop), piece))) * (stop - start)
    return np.asarray(np.fmax(part.log_top + np.log(areas.sum(axis=0)), -np.inf))


def merged(*tables: Table) -> Table:
    """Several tables of edges as one, in order and without repeats, apart from padding."""
    shape = np.broadcast_shapes(*(table.shape[1:] for table in tables))
    edges = np.sort(np.concatenate([spread(table, shape) for table in tables]), axis=0)
    fresh = np.ones(edges.shape, dtype=bool)
    fresh[1:] = edges[1:] != edges[:-1]
    fresh[-1] |= fresh.sum(axis=0) == 1  # one panel at least, if only an empty one
    return pick(edges, chosen_rows(fresh)[0])


def in_doubt(least: Table, most: Table) -> Table:
    """Which terms of a sum have bounds that are too far apart to take their middle."""
    return np.asarray(most - least > 1e-13 * least.sum(axis=0))


def integrate(
    bounds: Callable[[Table], tuple[Table, ...]],
    estimate: Callable[..., Estimate],
    edges: Table,
    unit: Callable[[Table], Table] = np.abs,
) -> Table:
    """The total of some positive value over cells, to 8 digits of `unit(total)`.

    `bounds(edges)` gives the least and the most that each cell can hold, and any further tables.
    Where that leaves doubt, `estimate(start, stop, least, most, ...)` gives a value and its error.
    """

    def measure(edges: Table) -> Table:
        least, most, *others = bounds(edges)
        cells = np.array([edges[:-1], edges[1:], (least + most) / 2, np.zeros_like(least)])
        rows, _ = chosen_rows(in_doubt(least, most))
        doubtful = [pick(table, rows) for table in (*cells[:2], least, most, *others)]
        value, error = estimate(*doubtful)
        least, most = doubtful[2:4]
        found = np.array([np.fmin(np.fmax(value, least), most), np.fmin(error, most - least)])
        np.put_along_axis(cells[2:], rows[None], found, axis=1)
        return cells

    if len(edges) > 6 * _STRIDE:  # a rough look shows which of many edges are worth having
        index = lead(np.arange(len(edges)), edges.ndim - 1)
        coarse = (index % _STRIDE == 0) | (index == len(edges) - 1)
        doubts = in_doubt(*bounds(edges[coarse.ravel()])[:2])
        edges = pick(
            edges, chosen_rows(coarse | doubts.take(index.ravel() // _STRIDE, 0, mode="clip"))[0]
        )
    cells = measure(edges)
    for _ in range(40):
        value, error = cells[2:].sum(axis=1)
        if not np.any(error > 1e-8 * unit(value) + 1e-305):
            break
        worst = np.argsort(-cells[3], axis=0)[None, : 2 + len(edges) // 64]
        start, stop = np.take_along_axis(cells[:2], worst, axis=1)
        np.put_along_axis(cells[2:], worst, 0.0, axis=1)
        thirds = measure(np.array([start, (2 * start + stop) / 3, (start + 2 * stop) / 3, stop]))
        cells = np.concatenate([cells, thirds.reshape((4, -1, *edges.shape[1:]))], axis=1)
    return np.asarray(cells[2].sum(axis=0))


def area(function: Callable[[Table], Table], start: Table, stop: Table) -> Estimate:
    """The integral of a positive function over each panel, and its likely error."""
    values = function(nodes(start, stop))
    value = average(values) * (stop - start)
    return value, value * roughness(values)
