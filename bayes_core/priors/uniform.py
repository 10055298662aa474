from dataclasses import dataclass

import numpy as np

from bayes_core.arrays import Number, Table
from bayes_core.continuous import ExactPosterior
from bayes_core.exact.scales import Step
from bayes_core.priors.prior import Prior
from bayes_core.values import cached


@dataclass(frozen=True)
class Uniform(Prior):
    """p(x) = 1: every value equally likely. Alone, it is from 0 to 1. For a rate, cut it."""

    solvable = True

    def log_density(self, x: Number) -> Number:
        return np.zeros(np.shape(x))

    def slopes(self, x: Table) -> tuple[Number, Number]:
        return 0.0, 0.0

    def log_change(self, step: Step) -> Number:
        return step.log_stretch

    @cached
    def _alone(self) -> ExactPosterior:
        return self.cut(0, 1)._alone
