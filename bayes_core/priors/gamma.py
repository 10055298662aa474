from dataclasses import dataclass
from typing import Self

import numpy as np

from bayes_core.arrays import Number, Table, plain, quiet
from bayes_core.exact.scales import RATE, Step
from bayes_core.exact.stirling import log_density_fall, log_peak
from bayes_core.priors.prior import Prior
from bayes_core.values import keep_numbers, require


@dataclass(frozen=True)
class Gamma(Prior):
    """x^(shape - 1) e^(-rate x), scaled: as if `shape` events had come in an exposure `rate`."""

    shape: Number
    rate: Number
    bounds = 0.0, np.inf
    solvable, _only_for = True, RATE

    def __post_init__(self) -> None:
        keep_numbers(self, "shape", "rate")
        for value in (self.shape, self.rate):
            require((value > 0) & (value < np.inf), "shape and rate must be above 0", value)

    @classmethod
    def about(cls, mean: Number, weight: Number) -> Self:
        """shape = mean × weight: a best guess that counts as an exposure of `weight`."""
        return cls(mean * weight, weight)

    @quiet
    def log_density(self, x: Number) -> Number:
        top = plain(log_peak(self.shape) + np.log(self.rate))
        return top + log_density_fall(self.shape, x * (self.rate / self.shape))

    def slopes(self, x: Table) -> tuple[Number, Number]:
        up = (self.shape - 1) / x
        return up - self.rate, -up / x

    def log_change(self, step: Step) -> Number:
        return self.shape * step.log_ratio - self.rate * step.offset
