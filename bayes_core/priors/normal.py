from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from bayes_core.arrays import Number, Table, batch_shape, plain
from bayes_core.exact.promise import require_solvable
from bayes_core.exact.scales import Step
from bayes_core.posterior import random_shares
from bayes_core.priors.prior import Prior
from bayes_core.values import keep_numbers, require


@dataclass(frozen=True)
class Normal(Prior):
    """e^(-(x - mean)² / 2sd²), scaled: the bell curve.

    An update cuts it to the values that the unknown can take. Its own `mean`, `sd` and draws
    are the whole bell's.
    """

    mean: Number
    sd: Number
    solvable = True

    def __post_init__(self) -> None:
        keep_numbers(self, "mean", "sd")
        require(np.isfinite(self.mean), "the mean must be finite", self.mean)
        require((self.sd > 0) & (self.sd < np.inf), "the sd must be above 0", self.sd)

    def draw(self, count: int, seed: int | None = None) -> Table:
        require_solvable(self)
        z: Table = ndtri(random_shares(count, seed, batch_shape(self)))
        return self.mean + self.sd * z

    def log_density(self, x: Number) -> Number:
        z = (x - self.mean) / self.sd
        return plain(-0.5 * z**2 - np.log(self.sd * np.sqrt(2 * np.pi)))

    def slopes(self, x: Table) -> tuple[Number, Number]:
        return (self.mean - x) / self.sd**2, -1 / self.sd**2

    def log_change(self, step: Step) -> Number:
        pull = (self.mean - step.anchor) - step.offset / 2
        return step.offset * pull / self.sd**2 + step.log_stretch
