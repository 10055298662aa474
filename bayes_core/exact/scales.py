"""The two kinds of unknown, each with a coordinate t that stretches it over the whole line.

On t, a density that is infinite at an end becomes a smooth tail. A point is held as a step
from a nearby anchor, because near 10^12 trials only such differences keep their digits.
"""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from scipy.special import expit

from bayes_core.arrays import Number, Table
from bayes_core.values import cached


@dataclass
class Step:
    """A point x, seen from an anchor."""

    anchor: Table
    log_ratio: Table  # log(x / anchor)
    log_rest_ratio: Number  # log((1 - x) / (1 - anchor)); 0 for a rate
    top: float  # of the unknown's range

    @cached
    def offset(self) -> Table:
        """x - anchor."""
        return self.anchor * np.expm1(self.log_ratio)

    @property
    def x(self) -> Table:
        return self.anchor * np.exp(self.log_ratio)

    @property
    def log_stretch(self) -> Table:
        """The change in log(dx/dt)."""
        return self.log_ratio + self.log_rest_ratio


@dataclass(frozen=True)
class Proportion:
    """x from 0 to 1, with the coordinate t = log(x / (1 - x))."""

    name = "proportion"
    rule = "a proportion must be from 0 to 1"
    top = 1.0

    def coordinate(self, x: Number) -> Table:
        return np.log(x) - np.log1p(-x)

    def stretch(self, x: Table) -> tuple[Table, Number, float]:
        """dx/dt, and its first two derivatives in x."""
        return x * (1 - x), 1 - 2 * x, -2.0

    def log_stretch(self, t: Table) -> Table:
        """log(dx/dt) at a coordinate."""
        return np.asarray(-np.abs(t) - 2 * np.log1p(np.exp(-np.abs(t))))

    def length(self, t: Table, distance: Table) -> Table:
        """How much x grows over a distance from a coordinate."""
        return np.asarray(expit(t + distance) * expit(-t) * -np.expm1(-distance))

    def step(self, anchor: Table, distance: Table) -> Step:
        """The point at a distance in t from an anchor."""
        # Of x and 1 - x, work out the one that is larger at the anchor: it cannot cancel.
        low = (anchor < 0.5) * 1.0
        inward = distance * (2 * low - 1)
        near = np.minimum(np.maximum(inward, -1e300), 700.0)  # where expm1 is finite
        larger = -np.log1p(np.minimum(anchor, 1 - anchor) * np.expm1(near))
        up, down = larger + near * low, larger + near * (1 - low)
        if np.count_nonzero(inward > 700):  # a third of the cost of any()
            beyond = np.clip(inward - 700, 0, 1e300)
            up, down = up - beyond * (1 - low), down - beyond * low
        return Step(anchor, up, down, self.top)

    def distance(self, anchor: Number, x: Number) -> Table:
        """How far x is in t from an anchor."""
        return _log_ratio(x, anchor, x - anchor) - _log_ratio(1 - x, 1 - anchor, anchor - x)

    def move(self, t: Table, ratio: Number, margin: Number) -> Table:
        """The coordinate of ratio * x + margin; infinite beyond the range."""
        small = np.exp(-np.abs(t))
        x, rest = np.where(t < 0, small, 1) / (1 + small), np.where(t < 0, 1, small) / (1 + small)
        # Of the two ways to write 1 - (ratio * x + margin), take the one that does not cancel.
        rest = np.where(t < 0, (1 - margin) - ratio * x, (1 - ratio - margin) + ratio * rest)
        moved = RATE.move(np.minimum(t, 0) - np.log1p(small), ratio, margin)
        return np.where((ratio == 1) & (margin == 0), t, moved - np.log(np.maximum(rest, 0)))


@dataclass(frozen=True)
class Rate:
    """x from 0 up, with t = log x. Its methods mean the same as a proportion's."""

    name = "rate"
    rule = "a rate must be 0 or more"
    top = np.inf

    def coordinate(self, x: Number) -> Table:
        return np.log(x)

    def stretch(self, x: Table) -> tuple[Table, Number, float]:
        return x, 1.0, 0.0

    def log_stretch(self, t: Table) -> Table:
        return t

    def length(self, t: Table, distance: Table) -> Table:
        return np.asarray(np.exp(t + distance) * -np.expm1(-distance))

    def step(self, anchor: Table, distance: Table) -> Step:
        return Step(anchor, distance, 0.0, self.top)

    def distance(self, anchor: Number, x: Number) -> Table:
        return _log_ratio(x, anchor, x - anchor)

    def move(self, t: Table, ratio: Number, margin: Number) -> Table:
        shifted = np.log(np.maximum(ratio * np.exp(t) + margin, 0))
        return np.where(margin == 0, t + np.log(ratio), shifted)


Scale: TypeAlias = Proportion | Rate
PROPORTION, RATE = Proportion(), Rate()


def move_from(scale: Scale, base: Table, t: Table, ratio: Number, margin: Number) -> Table:
    """`scale.move` for t that is measured from `base`, keeping the digits of a short move."""
    if np.all((ratio == 1) & (margin == 0)):
        return t
    origin = scale.coordinate(base)
    offset = scale.step(base, t).offset
    shift = ((ratio - 1) * base + margin) + ratio * offset
    near = np.log1p(shift / base) - np.log1p(-shift / (scale.top - base))
    short = (np.abs(t) < 0.1) & (np.abs(near) < 0.1)
    return np.where(short, near, scale.move(origin + t, ratio, margin) - origin)


def _log_ratio(x: Number, anchor: Number, difference: Number) -> Table:
    return np.where(x < anchor / 2, np.log(x / anchor), np.log1p(difference / anchor))
