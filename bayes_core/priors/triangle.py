from dataclasses import dataclass

import numpy as np

from bayes_core.arrays import Number, Table, plain, quiet
from bayes_core.exact.scales import PROPORTION, Step
from bayes_core.priors.prior import Prior
from bayes_core.values import keep_numbers, require


@dataclass(frozen=True)
class Triangle(Prior):
    """2 min(x / peak, (1 - x) / (1 - peak)): zero at 0 and 1, and highest at `peak`."""

    peak: Number = 0.5
    bounds = 0.0, 1.0
    solvable, _only_for = True, PROPORTION

    def __post_init__(self) -> None:
        keep_numbers(self, "peak")
        require((self.peak >= 0) & (self.peak <= 1), "the peak must be from 0 to 1", self.peak)

    @quiet
    def log_density(self, x: Number) -> Number:
        rising, falling = np.divide(x, np.abs(self.peak)), np.divide(1 - x, 1 - self.peak)
        return plain(np.log(2 * np.fmin(rising, falling)))

    def slopes(self, x: Table) -> tuple[Number, Number]:
        slope = 1 / np.where(x < self.peak, x, x - 1)
        return slope, -slope * slope

    def log_change(self, step: Step) -> Number:
        rising = step.anchor < self.peak
        return np.where(rising, step.log_ratio, step.log_rest_ratio) + step.log_stretch

    @property
    def knots(self) -> tuple[Number, ...]:
        return (self.peak,)
