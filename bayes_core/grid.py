"""Evenly spaced hypotheses, and the weight that a prior gives to each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, TypeAlias

import numpy as np

from bayes_core.arrays import Number, Table, aligned, as_decimal, batch_shape, lead, quiet, stack
from bayes_core.exact.promise import is_solvable
from bayes_core.priors.prior import Prior
from bayes_core.values import as_weights, keep_numbers, require


class Frozen(Protocol):
    """A SciPy distribution with its parameters, such as `scipy.stats.beta(2, 5)`."""

    def cdf(self, x: Table, /) -> Table: ...


GridPrior: TypeAlias = Prior | Frozen | Sequence[Number] | Table


@dataclass(frozen=True)
class Grid:
    """low + i × (high − low) ÷ (size − 1): `size` evenly spaced points, both ends included."""

    size: Number = 101
    low: float = 0.0
    high: float = 1.0

    def __post_init__(self) -> None:
        keep_numbers(self, "size", "low", "high")
        rule = "Grid(size, low, high) needs a whole number of points, 2 or more"
        require((self.size >= 2) & (self.size % 1 == 0), rule, self.size)
        require(-np.inf < self.low < self.high < np.inf, "a grid must rise", (self.low, self.high))

    @property
    def spacing(self) -> Number:
        """The distance between neighbouring points."""
        return (self.high - self.low) / (self.size - 1)

    @quiet
    def _columns(self, prior: GridPrior) -> tuple[Table, Table]:
        """The points and their log weights. In a batch, smaller grids end in weightless repeats."""
        size = np.asarray(self.size)
        index = lead(np.arange(float(size.max())), size.ndim)
        x = as_decimal(self.low + index * self.spacing, max(-self.low, self.high))
        x[0] = self.low
        points = np.where(index >= self.size - 1, self.high, x)
        if isinstance(prior, Prior):
            logs = self._of_density(prior, points)
        elif isinstance(prior, Sequence | np.ndarray):
            rule = f"give one weight for each of the grid's {self.size} points"
            require(len(prior) == self.size, rule, len(prior))
            logs = np.log(stack(as_weights(prior)))
        else:
            logs = self._of_scipy(prior, points)
        real, logs = aligned(index < size, logs)
        require(logs.max() < np.inf, "the prior must be finite at every point of the grid", prior)
        return points, np.where(real, logs, -np.inf)

    def _of_density(self, prior: Prior, points: Table) -> Table:
        low, high = prior.bounds
        solvable = is_solvable(prior._family)
        if solvable:
            x = lead(points, len(batch_shape(prior)))
            logs = np.asarray(prior.log_density(x))
        else:  # one at a time, as with a user's likelihood
            x, logs = aligned(points, stack(tuple(map(prior.log_density, points.clip(low, high)))))
        logs = np.where((x >= low) & (x <= high), logs, -np.inf)
        if solvable and logs.max() == np.inf:  # an infinite end takes its half cell's average
            whole, half = prior._alone, self.spacing / 2
            first, last = whole.log_between(0, half), whole.log_between(1 - half, 1)
            averages = np.where(x == 0, first, last) + whole._log_area - np.log(half)
            logs = np.where(logs == np.inf, averages, logs)
        return logs

    def _of_scipy(self, prior: Frozen, points: Table) -> Table:
        # SciPy's newer classes have both methods, whether they are of counts or not.
        counts = not hasattr(prior, "pdf") or (hasattr(prior, "pmf") and prior.pmf(points).any())
        logs = getattr(prior, "logpmf" if counts else "logpdf")(points)
        half = self.spacing / 2
        start, stop = np.maximum(points - half, self.low), np.minimum(points + half, self.high)
        average = (prior.cdf(stop) - prior.cdf(start)) / (stop - start)
        return np.asarray(np.where(logs == np.inf, np.log(average), logs))
