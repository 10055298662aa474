from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from bayes_core.arrays import Number, Table, batch_shape, quiet, stack
from bayes_core.discrete import DiscretePosterior, tabulate
from bayes_core.likelihoods.likelihood import NoData
from bayes_core.values import as_weights, cached, number, require


@dataclass(frozen=True)
class Candidates:
    """P(value) = weight ÷ Σ weights, for listed numbers or names. Weights are equal by default."""

    values: Sequence[Any]
    weights: Sequence[Number] = ()

    def __post_init__(self) -> None:
        for given in (self.values, self.weights):
            listed = np.iterable(given) and not isinstance(given, str | dict)
            require(listed, "values and weights must be lists", given)
        values = tuple(number("a value", v) if _is_number(v) else v for v in self.values)
        weights = tuple(self.weights) or (1.0,) * len(values)
        require(0 < len(values) == len(weights), "give each value a weight", weights)
        vars(self).update(values=values, weights=as_weights(weights))
        if all(map(_is_number, values)):
            points = np.sort(stack(values), axis=0)
            require(np.isfinite(points), "the values must be finite", values)
            require(points[1:] > points[:-1], "the values must differ", values)
        else:
            require(len(set(values)) == len(values), "the values must differ", values)

    @property
    def mean(self) -> Number:
        """Σ value × P(value)."""
        return self._alone.mean

    @property
    def sd(self) -> Number:
        """√Σ (value − mean)² × P(value)."""
        return self._alone.sd

    def draw(self, count: int, seed: int | None = None) -> Table:
        """Random values from the prior: the same ones for the same seed."""
        return self._alone.draw(count, seed)

    def cut(self, low: float, high: float) -> "Candidates":
        """The same candidates, with no weight on those outside a range."""
        require(all(map(_is_number, self.values)), "only numbers can be cut", self.values)
        pairs = zip(self.values, self.weights, strict=True)
        weights = tuple(weight * (value >= low) * (value <= high) for value, weight in pairs)
        require(sum(weights) > 0, "a cut must keep some of the prior", (low, high))
        return Candidates(self.values, weights)

    @quiet
    def _columns(self) -> tuple[Table, Table]:
        """The hypotheses and their log weights. Numbers are put in order, and names keep theirs."""
        logs, shape = np.log(stack(tuple(self.weights))), batch_shape(self.values)
        if shape:
            shape = batch_shape(self)
            values, logs = stack(tuple(self.values), shape), stack(tuple(logs), shape)
            order = values.argsort(axis=0)
            return np.take_along_axis(values, order, 0), np.take_along_axis(logs, order, 0)
        values = np.fromiter(self.values, dtype=object)  # so that a whole number stays an int
        order = values.argsort() if all(map(_is_number, values)) else np.arange(len(values))
        return values[order], logs[order]

    @cached
    def _alone(self) -> DiscretePosterior:
        return tabulate(*self._columns(), NoData())


def _is_number(value: object) -> bool:
    return isinstance(value, Real | np.ndarray)
