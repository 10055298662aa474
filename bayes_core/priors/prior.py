"""What a prior provides, and the two ways to make one prior from another."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from bayes_core.arrays import Number, Table
from bayes_core.exact.scales import RATE, Scale, Step
from bayes_core.likelihoods.likelihood import SolvableLikelihood, has_scale
from bayes_core.values import cached, keep_numbers, require

if TYPE_CHECKING:
    from bayes_core.continuous import ExactPosterior


class Prior(ABC):
    """A density up to a constant factor, which `update` divides out.

    A grid needs only `log_density`. The exact solver also needs `slopes`, and the promise
    `solvable = True` that docs/python.md describes.
    """

    _only_for: Scale | None = None  # the one kind of unknown that it suits, if not both

    @abstractmethod
    def log_density(self, x: Number) -> Number:
        """ln p(x), up to a constant, for x within `bounds`."""

    @property
    def bounds(self) -> tuple[float, float]:
        """The least and greatest values held possible."""
        return -np.inf, np.inf

    @cached
    def mean(self) -> Number:
        """∫ x p(x) dx."""
        return self._alone.mean

    @cached
    def sd(self) -> Number:
        """√∫ (x − mean)² p(x) dx."""
        return self._alone.sd

    def draw(self, count: int, seed: int | None = None) -> Table:
        """Random values from the prior: the same ones for the same seed."""
        return self._alone.draw(count, seed)

    def cut(self, low: float, high: float) -> "Prior":
        """The same shape, with only the values from `low` to `high` held possible."""
        return Cut(self, low, high)

    def after(self, data: SolvableLikelihood) -> "Updated":
        """p(x) × P(data | x), as the prior for further data. Unlike `update`, it solves nothing."""
        require(has_scale(data), "`after` takes data such as Binomial or Poisson", data)
        self._require_suited(data.scale)
        return Updated(self, 0.0, data.scale.top, data)

    def slopes(self, x: Table) -> tuple[Number, Number]:
        """For the solver: the first two derivatives of the log density."""
        raise NotImplementedError(f"{type(self).__name__} needs `slopes` to be solvable")

    def log_change(self, step: Step) -> Number:
        """For the solver: how the log density per unit of t changes along a step.

        A family that can be very narrow or very steep overrides this to keep its digits.
        """
        return self.log_density(step.x) - self.log_density(step.anchor) + step.log_stretch

    @property
    def knots(self) -> tuple[Number, ...]:
        """For the solver: where the density has corners, in order."""
        return ()

    @property
    def _family(self) -> "Prior":
        """The prior as it was before any cut or data: that is what makes the promise."""
        return self

    def _require_suited(self, scale: Scale) -> None:
        require(self._only_for in (None, scale), f"the prior must suit a {scale.name}", self)
        low, high = self.bounds
        require(low < scale.top and high > 0, scale.rule, self)

    @cached
    def _alone(self) -> "ExactPosterior":
        """The prior as a posterior, of no data."""
        from bayes_core import Binomial, Poisson, update  # they are built on this file

        low, high = self.bounds
        is_proportion = high <= 1 and self._only_for != RATE
        alone = update(self, Binomial() if is_proportion else Poisson())
        require(low >= 0, "a prior that goes below 0 is summarised only on a grid", self)
        return alone


@dataclass(frozen=True)
class Cut(Prior):
    """A prior cut to a range."""

    prior: Prior
    low: float
    high: float

    def __post_init__(self) -> None:
        keep_numbers(self, "low", "high")
        vars(self)["_only_for"] = self.prior._only_for
        low, high = self.bounds
        require(low < high, "a cut must keep some of the prior", (self.low, self.high))

    @property
    def bounds(self) -> tuple[float, float]:
        low, high = self.prior.bounds
        return max(low, self.low), min(high, self.high)

    def log_density(self, x: Number) -> Number:
        return self.prior.log_density(x)

    def slopes(self, x: Table) -> tuple[Number, Number]:
        return self.prior.slopes(x)

    def log_change(self, step: Step) -> Number:
        return self.prior.log_change(step)

    @property
    def knots(self) -> tuple[Number, ...]:
        return self.prior.knots

    @property
    def _family(self) -> Prior:
        return self.prior._family


@dataclass(frozen=True)
class Updated(Cut):
    """Yesterday's posterior as today's prior: cut to the unknown's range, times the likelihood."""

    data: SolvableLikelihood

    def __post_init__(self) -> None:
        vars(self)["_only_for"] = self.data.scale

    def log_density(self, x: Number) -> Number:
        # An infinite prior density meets a zero likelihood only where the product tends to 0.
        return np.fmax(self.prior.log_density(x) + self.data.log_likelihood(x), -np.inf)

    def slopes(self, x: Table) -> tuple[Number, Number]:
        (first, second), (third, fourth) = self.prior.slopes(x), self.data.slopes(x)
        return first + third, second + fourth

    def log_change(self, step: Step) -> Number:
        return np.fmax(self.prior.log_change(step) + self.data.log_change(step), -np.inf)
