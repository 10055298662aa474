from dataclasses import dataclass
from typing import Self

import numpy as np

from bayes_core.arrays import Number, Table, quiet
from bayes_core.exact.scales import RATE, Step
from bayes_core.exact.stirling import log_fall, log_peak
from bayes_core.likelihoods.likelihood import Counts, require_count
from bayes_core.priors.gamma import Gamma
from bayes_core.values import keep_numbers, require


@dataclass(frozen=True)
class Poisson(Counts):
    """(xt)^k e^(-xt) / k!: k events in an exposure t, at a rate of x."""

    events: Number = 0
    exposure: Number = 0.0
    scale, has_trials, solvable = RATE, False, True

    def __post_init__(self) -> None:
        keep_numbers(self, "events", "exposure")
        require_count("events", self.events)
        possible = (self.exposure > 0) | ((self.exposure == 0) & (self.events == 0))
        require(possible & (self.exposure < np.inf), "exposure must be above 0", self.exposure)

    @classmethod
    def of(cls, count: Number, size: Number) -> Self:
        """`count` events in an exposure of `size`."""
        return cls(count, size)

    @property
    def count(self) -> Number:
        return self.events

    @property
    def size(self) -> Number:
        return self.exposure

    @quiet
    def log_likelihood(self, x: Number) -> Number:
        return log_peak(self.events) + log_fall(self.events, self.exposure * x)

    def log_change(self, step: Step) -> Number:
        return self.events * step.log_ratio - self.exposure * step.offset

    def slopes(self, x: Table) -> tuple[Number, Number]:
        return self.events / x - self.exposure, -self.events / x / x

    def _bar(self, count: Number, size: Number) -> Gamma:
        return Gamma(count + 1, size)  # the wait for event number count + 1, over the exposure
