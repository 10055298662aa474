"""Where a density is highest: its mode, and its highest-density region."""

import numpy as np

from bayes_core.arrays import Number, Shape, Table, joint_shape, lead, pick, spread
from bayes_core.exact.pieces import Pieces
from bayes_core.exact.quadrature import Panels
from bayes_core.exact.roots import newton
from bayes_core.posterior import runs


def highest_point(pieces: Pieces) -> Table:
    """The mode, or NaN where places that lie apart share the greatest height."""
    at_low, at_high = pieces.tilt(pieces.inside, power=0)[0]
    top = pieces.turning_point(power=0)
    if len(top) == 1 and ((at_low > 0) & (at_high < 0)).all():  # one hump, with nothing to tie
        return np.asarray(top[0])
    left = np.where(at_low <= 0, pieces.low, np.where(at_high >= 0, pieces.high, top))
    right = np.where(at_high >= 0, pieces.high, left)
    places = np.array([left, right])
    heights = np.where(pieces.level > -np.inf, pieces.product.log_density(places), -np.inf)
    places, heights = (table.reshape((-1, *pieces.shape)) for table in (places, heights))
    best = heights.argmax(axis=0)
    mode = pick(places, best)
    widths = pieces.width * pieces.scale.stretch(pieces.anchor)[0]
    apart = np.abs(places - mode) > 1e-3 * pick(widths, best % len(widths))
    tied = (heights >= pick(heights, best) - 1e-11) & apart
    return np.where(tied.any(axis=0), np.nan, mode)


class Slopes:
    """The stretches on which a density only rises or only falls: two for each piece."""

    def __init__(self, panels: Panels, shape: Shape) -> None:
        self.panels, self.pieces, self.shape = panels, panels.pieces, shape
        pieces, scale = self.pieces, self.pieces.scale
        at_low, at_high = pieces.tilt(pieces.inside, power=0)[0]
        turn = pieces.turning_point(power=0, sign=np.where(at_low < 0, -1.0, 1.0))
        turn = np.where(np.sign(at_low) * np.sign(at_high) < 0, turn, pieces.low)
        # An end at 0 or 1 is infinitely far in t, so stop where no float can tell the difference.
        start = np.maximum(pieces.start, np.minimum(panels.start[0], -650.0))
        stop = np.minimum(
            pieces.stop, np.maximum(panels.stop.max(axis=0), 650.0 * (scale.top == 1))
        )
        middle = np.clip(np.fmax(scale.distance(pieces.anchor, turn), start), start, stop)

        self.piece = lead(np.arange(len(turn)).repeat(2), len(shape))
        self.anchor = self._rows(pieces.anchor, pieces.anchor)
        self.start, self.stop = self._rows(start, middle), self._rows(middle, stop)
        self.low, self.high = self._rows(pieces.low, turn), self._rows(turn, pieces.high)
        ends = self.log_density(np.array([self.start, self.stop]))[0]
        self.rising = ends[1] >= ends[0]
        self.summit = np.where(self.rising, self.stop, self.start)
        self.foot = np.where(self.rising, self.start, self.stop)
        self.lowest, self.highest = np.where(self.start < self.stop, np.sort(ends, axis=0), -np.inf)
        self._to_summit = panels.below(self.piece, self.summit)
        self._width = width = self._rows(pieces.width, pieces.width)
        self._shore = np.clip(np.where(self.rising, -width, width), self.start, self.stop)

    def _rows(self, left: Table, right: Table) -> Table:
        return spread(np.stack([left, right], axis=1).reshape((-1, *left.shape[1:])), self.shape)

    def log_density(self, distance: Table) -> tuple[Table, Table]:
        """The log density and its slope in t."""
        scale = self.pieces.scale
        step = scale.step(self.anchor, distance)
        log = self.pieces.log_weight(distance, self.piece) - step.log_stretch
        log = np.fmax(log - np.log(scale.stretch(self.anchor)[0] * self.panels.total), -np.inf)
        return log, self.pieces.tilt(np.clip(step.x, 1e-100, scale.top * (1 - 1e-16)), power=0)[0]

    def flood(self, water: Table) -> tuple[Table, Table, Table, Table]:
        """Where each slope meets a log density and how fast that moves as the water rises;
        the probability above the water and how fast that falls.
        """
        crossed = (self.lowest < water) & (water < self.highest)
        sign = np.where(self.rising, 1.0, -1.0)

        def height(distance: Table) -> tuple[Table, Table]:
            log, slope = self.log_density(distance)
            unit = np.clip(np.abs(slope) * self._width, 1e-6, 1)  # a gentle slope needs more digits
            return np.where(crossed, sign * (log - water) / unit, 0.0), sign * slope / unit

        self._shore = newton(height, self.start, self.stop, self._shore, 1e-6)
        shore = np.where(water >= self.highest, self.summit, self.foot)
        shore = np.where(crossed, self._shore, shore)
        dry = np.abs(self.panels.below(self.piece, shore) - self._to_summit)
        pace = np.where(crossed, 1 / self.log_density(shore)[1], 0.0)
        loss = np.exp(self.pieces.log_weight(shore, self.piece)) * np.abs(pace) / self.panels.total
        return shore, pace, dry.sum(axis=0), np.where(crossed, loss, 0.0).sum(axis=0)


def highest_region(panels: Panels, level: Number) -> tuple[Table, Table]:
    """Raise a water line until the dry land holds `level`. No region if a plateau is in the way."""
    slopes = Slopes(panels, joint_shape(panels.pieces.shape, level))
    unit = np.minimum(level, 1 - level)

    def shortfall(water: Table) -> tuple[Table, Table]:
        _, _, dry, loss = slopes.flood(water)
        return (level - dry) / unit, loss / unit

    ceiling = slopes.highest.max(axis=0) + 1e-6
    floor = -np.log(np.minimum(panels.pieces.knots[-1], 1e100)) - 40
    guess = slopes.log_density(slopes.summit * 0)[0].max(axis=0) + np.log1p(-level) / 2
    water = newton(shortfall, floor, ceiling, np.minimum(guess, ceiling), 1e-6, resolution=1e-12)
    shore, pace, dry, loss = slopes.flood(water)
    # On a nearly flat density, the shores can be placed more finely than the water can.
    shore = shore + np.nan_to_num(pace * (dry - level) / loss, posinf=0, neginf=0)

    x = np.clip(panels.pieces.scale.step(slopes.anchor, shore).x, slopes.low, slopes.high)
    low = np.where(slopes.rising & (shore > slopes.start), x, slopes.low)
    high = np.where(~slopes.rising & (shore < slopes.stop), x, slopes.high)
    unique = np.abs(dry - level) < 1e-3 * unit
    chosen = (water < slopes.highest) & unique
    # Move the chosen slopes to the front, so that an empty one does not break a run.
    order = np.argsort(~chosen, axis=0, kind="stable")
    chosen, low, high = (np.take_along_axis(table, order, 0) for table in (chosen, low, high))
    return runs(chosen, high[:-1] >= low[1:], low, high)
