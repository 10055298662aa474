from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bayes_core.arrays import Number, Table, as_decimal, quiet
from bayes_core.exact.scales import Step
from bayes_core.priors.prior import Prior
from bayes_core.values import cached, keep_numbers, number, require


@dataclass(frozen=True)
class Sketch(Prior):
    """Straight lines through heights spaced evenly from `low` to `high`."""

    heights: Sequence[float]
    low: float = 0.0
    high: float = 1.0
    solvable = True

    def __post_init__(self) -> None:
        keep_numbers(self, "low", "high")
        require(np.ndim(self.heights) == 1, "the heights must be a list", self.heights)
        vars(self)["heights"] = tuple(number("a height", h) for h in self.heights)
        usable = len(self.heights) >= 2 and all(0 <= h < np.inf for h in self.heights)
        rule = "a sketch needs two or more heights, none negative and not all 0"
        require(usable and max(self.heights) > 0, rule, self.heights)
        require(0 <= self.low < self.high < np.inf, "the range must rise", self.bounds)

    @quiet
    def log_density(self, x: Number) -> Number:
        return np.log(self._line(x)[0])

    def slopes(self, x: Table) -> tuple[Number, Number]:
        height, rise = self._line(x)
        slope = np.where(height > 0, rise / height, 0.0)
        return slope, -slope * slope

    def log_change(self, step: Step) -> Number:
        change = np.log1p(np.maximum(self.slopes(step.anchor)[0] * step.offset, -1))
        # A line that falls to 0 at an end of the range is a power of x or 1 - x, to every digit.
        xs, heights = self._corners
        if heights[0] == 0 == self.low:
            change = np.where(step.anchor < xs[1], step.log_ratio, change)
        if heights[-1] == 0 and self.high == step.top:
            change = np.where(step.anchor > xs[-2], step.log_rest_ratio, change)
        return change + step.log_stretch

    @property
    def bounds(self) -> tuple[float, float]:
        return self.low, self.high

    @property
    def knots(self) -> tuple[Number, ...]:
        return tuple(self._corners[0][1:-1])

    @cached
    def _corners(self) -> tuple[Table, Table]:
        xs = as_decimal(np.linspace(self.low, self.high, len(self.heights)), self.high)
        xs[[0, -1]] = self.bounds
        return xs, np.array(self.heights) / max(self.heights)

    def _line(self, x: Number) -> tuple[Table, Table]:
        """The height and slope at x. Weighing both corners keeps the digits next to a zero."""
        xs, heights = self._corners
        i = xs[1:-1].searchsorted(x, side="right")
        width = xs[i + 1] - xs[i]
        height = (heights[i] * (xs[i + 1] - x) + heights[i + 1] * (x - xs[i])) / width
        return np.maximum(height, 0), (heights[i + 1] - heights[i]) / width
