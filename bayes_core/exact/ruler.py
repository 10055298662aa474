"""A posterior's tails and density along t, for setting it beside something else."""

import numpy as np

from bayes_core.arrays import Number, Table, joint_shape, locate, pick, spread
from bayes_core.exact.quadrature import Panels, merged
from bayes_core.values import cached

_CHUNK = 1200  # places at a time: their nodes then stay in the cache, which is far quicker


class Ruler:
    """Panels with t measured from the value `base`, near which any hump keeps its digits."""

    def __init__(self, panels: Panels, base: Number) -> None:
        self.panels, self.pieces = panels, panels.pieces
        self.shape = shape = joint_shape(self.pieces.shape, base)
        distance = self.pieces.scale.distance
        self.knots = distance(base, spread(self.pieces.knots, shape))
        self._anchors = distance(base, spread(self.pieces.anchor, shape))
        self._origins = pick(self._anchors, spread(panels.piece, shape))
        self._starts = np.maximum.accumulate(self._origins + spread(panels.start, shape))

    @cached
    def cuts(self) -> Table:
        """The panels' edges in order."""
        panels, pieces = self.panels, self.pieces
        ranges = (pick(table, panels.piece) for table in (pieces.start, pieces.stop))
        tables = (panels.piece, panels.start, panels.stop, *ranges)
        piece, start, stop, first, last = (spread(table, self.shape) for table in tables)
        # A piece's end is its knot exactly, so that two posteriors with the same knots share it.
        ends = [
            np.where(edge == end, pick(self.knots, piece + side), self._origins + edge)
            for side, (edge, end) in enumerate([(start, first), (stop, last)])
        ]
        return merged(*ends)

    def log_weight(self, t: Table) -> Table:
        """The log of the probability per unit of t."""
        piece = locate(self.knots[:-1], t)
        log = self.pieces.log_weight(t - pick(self._anchors, piece), piece)
        inside = (t >= self.knots[0]) & (t <= self.knots[-1])
        return np.where(inside, log - np.log(self.panels.total), -np.inf)

    def tail(self, t: Table, upper: bool) -> Table:
        """The probability above or below t."""
        t = np.broadcast_to(t, np.broadcast_shapes(np.shape(t), self.shape))
        if t.size > _CHUNK and t.ndim > len(self.shape):
            if len(t) == 1:
                return self.tail(t[0], upper)[None]
            parts = np.array_split(t, min(len(t), t.size // _CHUNK + 1))
            return np.concatenate([self.tail(part, upper) for part in parts])
        row = locate(self._starts, t)
        return self.panels.tail(row, t - pick(self._origins, row), upper)
