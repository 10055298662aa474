"""Prior times likelihood, split at the prior's knots into pieces that have one hump each.

Each piece has an anchor on its hump, and is measured in steps of t from there.
"""

from copy import copy

import numpy as np

from bayes_core.arrays import Number, Table, batch_shape, joint_shape, lead, locate, pick, stack
from bayes_core.exact.roots import newton
from bayes_core.priors.prior import Updated
from bayes_core.values import cached

DEPTH = 36.0  # a hump ends where it has fallen by this many nats: 2e-16 of its height
_STAIR = 15.0  # the nats by which one panel of a far tail may fall
_RUNGS = 1.25 * 2.0 ** np.arange(7)


class Pieces:
    """Tables here have one row for each piece."""

    def __init__(self, product: Updated) -> None:
        self.product, self.scale = product, product.data.scale
        self.shape = batch_shape(product)
        low, high = product.bounds
        self.knots = stack((low, *product.knots, high), self.shape).clip(low, high)
        self.low, self.high = self.knots[:-1], self.knots[1:]

        # An extra power of dx/dt gives a hump even to a density that is infinite at an end.
        anchor = self.turning_point(power=2)
        if low > 0 or high < self.scale.top:
            # Against a cut, the density can be so steep that the next float is far down the slope.
            slope = product.slopes(anchor)[0]
            end = np.where(slope > 0, self.high, self.low)
            gap = np.abs(end - anchor)
            pinned = (gap <= np.spacing(anchor)) & (np.abs(slope) * gap > 2)
            anchor = np.where(pinned & (end < self.scale.top), end, anchor)
        self._settle(anchor, product.log_density(anchor) + np.log(self.scale.stretch(anchor)[0]))

    @property
    def resolved(self) -> Table:
        """Whether each anchor is on its hump. Floats can be too far apart for any to lie there."""
        room = np.where(self._tilt > 0, self.stop, -self.start)
        adrift = (np.abs(self._tilt) > 2 * self._sharpness + 4) & (room > 4 * self.width)
        return np.asarray(~adrift | (self.level < -DEPTH))

    def _settle(self, anchor: Table, level: Table) -> None:
        """Measure each piece from an anchor, which has that log density per unit of t."""
        self.anchor, wide = anchor, self.low < self.high
        self._tilt, bend = self.tilt(anchor, power=2)
        self._sharpness = np.sqrt(np.abs(bend) * self.scale.stretch(anchor)[0])
        self.width = np.fmin(1 / (np.abs(self._tilt) + self._sharpness), 0.7)
        ends = self.scale.distance(anchor, np.array([self.low, self.high]))
        self.start, self.stop = np.where(wide, ends, 0.0)
        level = np.where(wide, level, -np.inf)
        self.log_top = level.max(axis=0)
        self.level = level - self.log_top

    def within(self, low: Number, high: Number) -> "Pieces":
        """The parts from `low` to `high`, each anchored at its own highest point.

        Their `log_top` is relative to the whole's.
        """
        shape = joint_shape(self.shape, low, high)
        tables = (self.low, self.high, self.anchor, self.level)
        first, last, anchor, level = (lead(table, len(shape)) for table in tables)
        part = copy(self)
        ends = np.minimum(np.maximum(stack((low, high), shape)[:, None], first), last)
        part.shape, (part.low, part.high) = shape, ends
        moved = np.minimum(np.maximum(anchor, part.low), part.high)
        moved = np.where(part.low < part.high, moved, anchor)
        step = self.scale.step(anchor, self.scale.distance(anchor, moved))
        part._settle(moved, level + self.product.log_change(step))
        return part

    @cached
    def summit(self) -> Table:
        """The highest anchor."""
        return pick(self.anchor, self.level.argmax(axis=0))

    @cached
    def inside(self) -> Table:
        """Each piece's two ends, nudged in to where every formula is finite."""
        low = np.maximum(np.nextafter(self.low, np.inf), 1e-100)
        high = np.minimum(np.nextafter(self.high, 0), 1e100)
        high = np.maximum(high, 1e-100)
        return np.array([np.minimum(low, high), high])

    def tilt(self, x: Table, power: int) -> tuple[Table, Table]:
        """The slope in t of log(density * (dx/dt)^power), and that slope's derivative in x."""
        first, second = self.product.slopes(x)
        stretch, growth, curve = self.scale.stretch(x)
        return first * stretch + power * growth, second * stretch + first * growth + power * curve

    def turning_point(self, power: int, sign: Number = 1.0) -> Table:
        """The top of density * (dx/dt)^power in each piece; its bottom where `sign` is -1."""
        low, high = self.inside
        at_low, at_high = sign * self.tilt(self.inside, power)[0]
        high = np.where(at_low <= 0, low, high)
        low = np.where(at_high >= 0, high, low)

        def falling(x: Table) -> tuple[Table, Table]:
            tilt, bend = self.tilt(x, power)
            unit = -sign / np.sqrt(np.abs(bend) * self.scale.stretch(x)[0] + 1e-300)
            return tilt * unit, bend * unit  # in units of the hump's width

        # The tilt is a straight line for conjugate pairs, so this start is often the answer.
        start = np.fmin(np.fmax(low + (high - low) * (at_low / (at_low - at_high)), low), high)
        return newton(falling, low, high, start, 1e-6, middle=_middle)

    def anchored(self, piece: Table) -> tuple[Table, Table]:
        """The anchor and level of given pieces."""
        if len(self.anchor) == 1:  # left to broadcast, which is far cheaper
            return self.anchor[0], self.level[0]
        return pick(self.anchor, piece), pick(self.level, piece)

    def log_weight(self, distance: Table, piece: Table | None = None) -> Table:
        """The log density per unit of t, at distances from every anchor or from given ones."""
        anchor, level = (self.anchor, self.level) if piece is None else self.anchored(piece)
        return level + self.product.log_change(self.scale.step(anchor, distance))

    def log_weight_at(self, x: Table) -> Table:
        """The log density per unit of t at x."""
        piece = locate(self.low, x)
        inside = (x >= self.knots[0]) & (x <= self.knots[-1])
        distance = self.scale.distance(pick(self.anchor, piece), x)
        return np.where(inside, self.log_weight(distance, piece), -np.inf)

    @property
    def _foot(self) -> Table:
        """The edge at the anchor, moved to an end of the piece if that saves a thin panel."""
        near = self.width / 2
        return np.where(-self.start < near, self.start, np.where(self.stop < near, self.stop, 0.0))

    def ladder(self) -> Table:
        """Panel edges that double in width away from each anchor, until its hump or piece ends."""
        rungs = _RUNGS
        while True:
            reach = lead(np.concatenate([-rungs[::-1], [0.0], rungs]), self.width.ndim)
            edges = np.minimum(np.maximum(reach * self.width, self.start), self.stop)
            edges[len(rungs)] = self._foot
            wanted = (edges > self.start) & (edges < self.stop)
            wanted &= self.log_weight(edges) > self.level - DEPTH
            wanted[len(rungs)] = True
            rows = np.flatnonzero(wanted.reshape(len(edges), -1).any(axis=1))
            if (rows[0] > 0 and rows[-1] < len(edges) - 1) or len(rungs) > 1000:
                return np.asarray(edges[max(rows[0] - 1, 0) : rows[-1] + 2])
            rungs = _RUNGS[0] * 2.0 ** np.arange(min(3 * len(rungs), 1020))

    def staircase(self) -> Table:
        """Panel edges down to the smallest float, none so steep that a far tail loses digits."""
        ends = np.array([self.start, self.stop])
        width = lead(np.array([-1.0, 1.0]), self.width.ndim) * self.width
        edges, log = [np.broadcast_to(self._foot, ends.shape)], self.level
        for _ in range(1100):
            # Look ahead for a cliff, though not to the very end, where the density may be 0.
            ahead = np.clip(edges[-1] + width, self.start, self.stop)
            fall = log - self.log_weight(edges[-1] + 0.9 * (ahead - edges[-1]))
            width = width * np.fmin(np.fmax(_STAIR / np.abs(fall), 0.2), 1)
            edges.append(np.clip(edges[-1] + width, self.start, self.stop))
            before, log = log, self.log_weight(edges[-1])
            log = np.where(edges[-1] == ends, -np.inf, log)
            if not np.any(log > -720):
                break
            width = width * np.fmin(1.2 * _STAIR / np.abs(before - log), 2)
        sides = np.array(edges)
        return np.concatenate([sides[:0:-1, 0], sides[:, 1]])


def _middle(low: Table, high: Table) -> Table:
    return np.asarray(np.where(high > 4 * low, np.sqrt(low * high), (low + high) / 2))
