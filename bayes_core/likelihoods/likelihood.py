"""What a likelihood must provide, and the extras that the solver and predictions ask for."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, Self, TypeGuard

import numpy as np

from bayes_core.arrays import Number, Table, batch_shape, lead, stack
from bayes_core.exact.promise import is_solvable
from bayes_core.exact.scales import Scale, Step
from bayes_core.values import as_points, require

if TYPE_CHECKING:
    from bayes_core.priors.prior import Prior


class Likelihood(Protocol):
    """P(data | hypothesis). Any object with this one method serves on a grid or a list."""

    def log_likelihood(self, hypothesis: Any, /) -> Number:
        """ln P(data | hypothesis), for one hypothesis; -inf if that rules the data out."""


class SolvableLikelihood(ABC):
    """Data that the exact solver can take, once their family sets `solvable = True`."""

    scale: ClassVar[Scale]

    @abstractmethod
    def log_likelihood(self, x: Number) -> Number:
        """ln P(data | x), for a whole table of x at once."""

    @abstractmethod
    def slopes(self, x: Table) -> tuple[Number, Number]:
        """The first two derivatives of the log likelihood."""

    @abstractmethod
    def log_change(self, step: Step) -> Number:
        """How the log likelihood changes along a step."""

    @property
    @abstractmethod
    def blank(self) -> Self:
        """The same kind of data, before any are seen."""

    @abstractmethod
    def __add__(self, other: Self) -> Self:
        """Two lots of data as one."""


class Counts(SolvableLikelihood):
    """A `count` whose mean is x × `size`: data that can be predicted, and can settle a claim."""

    has_trials: ClassVar[bool]
    """Whether the size is a number of trials, or else an exposure to independent events."""

    @classmethod
    @abstractmethod
    def of(cls, count: Number, size: Number) -> Self:
        """The data with this count and size."""

    @property
    @abstractmethod
    def count(self) -> Number:
        """The successes or events."""

    @property
    @abstractmethod
    def size(self) -> Number:
        """The trials or exposure."""

    @abstractmethod
    def _bar(self, count: Number, size: Number) -> "Prior":
        """The distribution of what x must exceed for there to be more than `count` in `size`."""

    @property
    def blank(self) -> Self:
        return self.of(0, 0)

    def __add__(self, other: Self) -> Self:
        require(type(other) is type(self), f"{self} can be pooled only with its own kind", other)
        return self.of(self.count + other.count, self.size + other.size)


@dataclass(frozen=True)
class NoData:
    """P(nothing | hypothesis) = 1."""

    def log_likelihood(self, hypothesis: object) -> float:
        return 0.0


def has_scale(data: object) -> TypeGuard[SolvableLikelihood]:
    return is_solvable(data) and isinstance(data, SolvableLikelihood)


def is_counts(data: object) -> TypeGuard[Counts]:
    return is_solvable(data) and isinstance(data, Counts)


def as_counts(data: Likelihood) -> Counts:
    """The data, if it is known what further data like them could be."""
    if not is_counts(data):
        raise ValueError(
            f"further data can be foreseen only for counts such as Binomial or Poisson, not for"
            f" {type(data).__name__}; posterior.log_predictive(data) weighs any given data"
        )
    return data


def require_count(name: str, count: Number) -> None:
    whole = (count >= 0) & (count < np.inf) & (count % 1 == 0)
    require(whole, f"{name} must be a whole number, 0 or more", count)


def require_on_scale(data: Likelihood, hypotheses: Number) -> None:
    """Refuse hypotheses that are not values of the data's unknown, quoting the furthest out."""
    if has_scale(data):
        x = np.asarray(hypotheses)
        low, high = float(x.min()), float(x.max())
        require(low >= 0 and high <= data.scale.top, data.scale.rule, low if low < 0 else high)


def log_likelihoods(data: Likelihood, hypotheses: Table) -> Table:
    """ln P(data | hypothesis), with a row for each hypothesis."""
    if has_scale(data):
        points = lead(as_points(hypotheses), len(batch_shape(data)))
        require_on_scale(data, points)
        return np.asarray(data.log_likelihood(points))
    # One at a time, so that `if`, `math.log` and `sum` in a user's own class do as they seem to.
    logs = stack(tuple(map(data.log_likelihood, hypotheses)))
    for row in np.argwhere(~(logs < np.inf))[:1, 0]:
        raise ValueError(
            f"{type(data).__name__}.log_likelihood must give a number or -inf,"
            f" not {logs[row]} for the hypothesis {hypotheses[row]}"
        )
    return logs
