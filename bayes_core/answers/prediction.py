"""What a posterior expects of data still to come."""

from dataclasses import dataclass, field

import numpy as np
from scipy.special import betainc, betaincc, ndtri

from bayes_core.answers.overlap import chance_above, excess
from bayes_core.arrays import Number, Shape, Table, joint_shape, lead, plain, quiet
from bayes_core.continuous import ExactPosterior
from bayes_core.exact.roots import first_whole
from bayes_core.likelihoods.binomial import Binomial
from bayes_core.likelihoods.likelihood import Counts, as_counts, require_on_scale
from bayes_core.posterior import Interval, Posterior, equal_tailed
from bayes_core.values import cached, keep_numbers, require, require_share


@dataclass(frozen=True)
class Prediction:
    """The count of successes in `size` further trials, or of events in that further exposure."""

    posterior: Posterior = field(repr=False)
    size: Number

    def __post_init__(self) -> None:
        keep_numbers(self, "size")
        usable = (self.size > 0) & (self.size < np.inf)
        require(usable, "the size of a prediction must be above 0", self.size)
        if self._data.has_trials:
            require(self.size % 1 == 0, "the number of trials must be whole", self.size)

    @cached
    def _data(self) -> Counts:
        given = self.posterior
        require(isinstance(given, Posterior), "predict from a posterior, from `update`", given)
        return as_counts(given.data)

    @property
    def shape(self) -> Shape:
        """The shape of the batch; () for one scenario."""
        return joint_shape(self.posterior.shape, self.size)

    @property
    def most(self) -> Number:
        """The largest possible count."""
        return self.size * self._data.scale.top

    @property
    def mean(self) -> Number:
        """size × E[x]."""
        return self.size * self.posterior.mean

    @property
    def sd(self) -> Number:
        """√(E[Var(count | x)] + size² × Var(x))."""
        mean, variance = self.posterior.mean, self.posterior.sd**2
        noise = mean - (mean**2 + variance) / self._data.scale.top
        return plain(np.sqrt(np.maximum(self.size * noise, 0) + self.size**2 * variance))

    def probability(self, count: Number) -> Number:
        """P(exactly `count`)."""
        possible = np.clip(count, 0, self.most)
        log = self.posterior.log_predictive(self._data.of(possible, self.size))
        return plain(np.where(count == possible, np.exp(log), 0.0))

    def probabilities(self, up_to: int | None = None) -> Table:
        """The chances of 0, 1, 2 … up to every trial a success, or to a given count."""
        last = np.max(self.most) if up_to is None else up_to
        require(last < np.inf, "say how many events to go up to", up_to)
        return np.asarray(self.probability(lead(np.arange(last + 1.0), len(self.shape))))

    def above(self, count: Number, *, far: bool = True) -> Number:
        """P(more than `count`). Without `far`, it is quicker and good to 1e-12 absolutely."""
        return self._tail(count, upper=True, far=far)

    def at_most(self, count: Number) -> Number:
        """P(`count` or fewer)."""
        return self._tail(count, upper=False)

    @quiet
    def _tail(self, count: Number, upper: bool, far: bool = True) -> Number:
        count = np.floor(count)
        bar = self._bar(np.clip(count, 0, self.most - 1))
        first, second = (self.posterior, bar) if upper else (bar, self.posterior)
        chance = chance_above(first, second, far=far)
        sure = (count < 0) | (count >= self.most)
        return plain(np.where(sure & ~np.isnan(chance), (count < 0) == upper, chance))

    def _bar(self, count: Number) -> ExactPosterior:
        """What the unknown must exceed for there to be more than `count`."""
        return ExactPosterior(self._data._bar(count, self.size), self._data.blank)

    @quiet
    def quantile(self, q: Number) -> Number:
        """The least count with probability q at or below it."""
        require_share("q", q)
        sd = np.maximum(np.nan_to_num(self.sd), 0.3)
        mean, reach = np.nan_to_num(self.mean), sd / np.sqrt(np.minimum(q, 1 - q))
        low = np.floor(np.maximum(mean - reach, 0))
        high = np.ceil(np.minimum(mean + reach, self.most))

        def score(count: Table) -> Table:
            bar = self._bar(np.minimum(count, self.most - 1))
            return excess(self.posterior, bar, q)

        count = first_whole(score, low, high - 1, start=mean - 0.5 + sd * ndtri(q), slope=1 / sd)
        return plain(np.where(np.isnan(self.mean), np.nan, count))

    def interval(self, level: Number = 0.95) -> Interval:
        """Equal-tailed bounds that hold the count with at least this probability."""
        return equal_tailed(self.quantile, level, self.shape)


def p_value(data: Binomial, null: Number) -> Number:
    """min(1, 2 P(count ≤ seen), 2 P(count ≥ seen)) under `null`: twice the smaller tail."""
    require(type(data) is Binomial, "a p-value needs Binomial data", data)
    require_on_scale(data, null)
    s, f = data.successes, data.failures
    at_least = np.where(s > 0, betainc(np.maximum(s, 1), f + 1, null), 1.0)
    at_most = np.where(f > 0, betaincc(s + 1, np.maximum(f, 1), null), 1.0)
    return plain(np.minimum(2 * np.minimum(at_least, at_most), 1.0))
