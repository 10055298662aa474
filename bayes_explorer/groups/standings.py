"""Groups in order from best to worst, and how much of that the data bear out."""

from dataclasses import dataclass

import numpy as np

from bayes_core import Population, Separate
from bayes_core.arrays import Number, Table, quiet
from bayes_core.values import cached

CLEAR_LEAD = 0.95  # the chance of being best that a leader needs
HALFWAY = 1e-9  # the level at which an interval has closed on the median


@dataclass(frozen=True, eq=False)
class Standings:
    successes: Table
    failures: Table
    model: Population | Separate
    higher: bool  # whether a higher rate is better

    @cached
    def trials(self) -> Table:
        return self.successes + self.failures

    @cached
    @quiet
    def raw(self) -> Table:
        return self.successes / self.trials

    @cached
    def varied(self) -> bool:
        """Whether both outcomes were seen. If not, any difference is the prior's doing."""
        return bool(self.successes.any() and self.failures.any())

    @property
    def rankable(self) -> bool:
        return self.varied and bool(np.count_nonzero(self.trials) > 1)

    @cached
    def best(self) -> Table:
        """Each group's chance of being best."""
        return self.model.best(self.higher)

    @cached
    def _typical(self) -> Table:
        """Each group's mean, or its median where the prior's long tail has carried the mean off."""
        typical = self.model.estimates.copy()
        one_sided = np.flatnonzero((self.successes == 0) != (self.failures == 0))
        if one_sided.size:
            mean, median = typical[one_sided], self.model.intervals(HALFWAY, one_sided)[0]
            carried_off = (mean > 2 * median) | (1 - mean > 2 * (1 - median))
            typical[one_sided] = np.where(carried_off, median, mean)
        return typical

    @cached
    def estimates(self) -> Table:
        """Each group's mean, or NaN where that would speak for the prior and not for the group."""
        means = self.model.estimates
        return np.where(self.varied & (self.trials > 0) & (means == self._typical), means, np.nan)

    @cached
    def average(self) -> float:
        """A new group's mean, or NaN unless it is within a tenth of what the groups show."""
        shown = self.estimates[np.isfinite(self.estimates)]
        if isinstance(self.model, Separate) or not shown.size:
            return np.nan
        mean, usual = self.model.mean, shown.mean()
        return mean if abs(mean - usual) < min(usual, 1 - usual) / 10 else np.nan

    @cached
    def ranking(self) -> Table:
        """The groups' indices, best first. Those with no data come last, and ties keep order."""
        merit = self._merit(self._typical.round(14)) * self.rankable
        return np.lexsort([np.negative(merit), self.trials == 0])

    @cached
    def contenders(self) -> Table:
        """The indices of the groups that have data, likeliest to be best first."""
        order = self.ranking[: np.count_nonzero(self.trials)]
        return order[np.argsort(-self.best[order], kind="stable")]

    def record_leads(self, index: int) -> bool:
        """Whether a group's raw rate beats the rest: pooled if they shrink, or else each one."""
        others = (self.trials > 0) & (np.arange(len(self.trials)) != index)
        pooled = self.successes[others].sum() / self.trials[others].sum()
        rest = self.raw[others] if isinstance(self.model, Separate) else pooled
        return bool(np.all(self._merit(self.raw[index]) > self._merit(rest)))

    def record_lags(self, index: int) -> bool:
        """Whether a group's raw rate is behind that of every other with data."""
        others = (self.trials > 0) & (np.arange(len(self.trials)) != index)
        return bool(np.all(self._merit(self.raw[index]) < self._merit(self.raw[others])))

    def summary(self, level: float, which: Table) -> Table:
        """Some groups' raw rates, estimates, and the two ends of their intervals."""
        ends = self.model.intervals(level, which)
        return np.array([self.raw[which], self.estimates[which], *ends])

    def _merit(self, rate: Number) -> Number:
        return rate if self.higher else -rate
