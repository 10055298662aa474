"""What a posterior expects of data still to come."""

from dataclasses import dataclass

import numpy as np
from scipy.special import betainc, betaincc, ndtri

from bayes_core.arrays import Number, Shape, Table, lead, plain, quiet, require
from bayes_core.exact import ExactPosterior
from bayes_core.likelihoods import Binomial, Poisson
from bayes_core.overlap import chance_above, excess
from bayes_core.posterior import Interval, Posterior, equal_tails, require_quantile
from bayes_core.priors.beta import Beta
from bayes_core.priors.gamma import Gamma
from bayes_core.roots import first_whole


@dataclass(frozen=True)
class Prediction:
    """The count of successes in `size` further trials, or of events in that further exposure."""

    posterior: Posterior
    size: Number

    def __post_init__(self) -> None:
        usable = (self.size > 0) & (self.size < np.inf)
        require(usable, "the size of a prediction must be above 0", self.size)
        if isinstance(self.posterior.data, Binomial):
            require(self.size % 1 == 0, "the number of trials must be whole", self.size)

    @property
    def shape(self) -> Shape:
        return np.broadcast_shapes(self.posterior.shape, np.shape(self.size))

    @property
    def most(self) -> Number:
        """The largest possible count."""
        return self.size * self.posterior.data.scale.top

    @property
    def mean(self) -> Number:
        return self.size * self.posterior.mean

    @property
    def sd(self) -> Number:
        mean, variance = self.posterior.mean, self.posterior.sd**2
        noise = mean - (mean**2 + variance) / self.posterior.data.scale.top
        return plain(np.sqrt(np.maximum(self.size * noise, 0) + self.size**2 * variance))

    def probability(self, count: Number) -> Number:
        """The chance of exactly `count`."""
        possible = np.clip(count, 0, self.most)
        log = self.posterior.log_predictive(self.posterior.data.of(possible, self.size))
        return plain(np.where(count == possible, np.exp(log), 0.0))

    def probabilities(self, up_to: int | None = None) -> Table:
        """The chances of 0, 1, 2 … up to every trial a success, or to a given count."""
        last = np.max(self.most) if up_to is None else up_to
        require(last < np.inf, "say how many events to go up to", up_to)
        return self.probability(lead(np.arange(last + 1.0), len(self.shape)))

    def above(self, count: Number) -> Number:
        """The chance of more than `count`."""
        return self.tail(count, upper=True)

    def at_most(self, count: Number) -> Number:
        """The chance of `count` or fewer."""
        return self.tail(count, upper=False)

    @quiet
    def tail(self, count: Number, upper: bool, far: bool = True) -> Number:
        """`above` or `at_most`. Without `far`, it is quicker and good to 1e-12 absolutely."""
        count = np.floor(count)
        bar = self._bar(np.clip(count, 0, self.most - 1))
        first, second = (self.posterior, bar) if upper else (bar, self.posterior)
        chance = chance_above(first, second, far=far)
        sure = (count < 0) | (count >= self.most)
        return plain(np.where(sure & ~np.isnan(chance), (count < 0) == upper, chance))

    def _bar(self, count: Number) -> ExactPosterior:
        """What the unknown must exceed for there to be more than `count`.

        Give each trial a uniform threshold: the (count + 1)th smallest has a Beta distribution.
        For events in time it is a gamma one.
        """
        if isinstance(self.posterior.data, Binomial):
            return ExactPosterior(Beta(count + 1, self.size - count), Binomial())
        return ExactPosterior(Gamma(count + 1, self.size), Poisson())

    @quiet
    def quantile(self, q: Number) -> Number:
        """The least count with probability q at or below it."""
        require_quantile(q)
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
        return Interval(*map(plain, self.quantile(equal_tails(level, self.shape))))


def p_value(data: Binomial, null: Number) -> Number:
    """min(1, 2 P(count ≤ seen), 2 P(count ≥ seen)) under `null`: twice the smaller tail."""
    s, f = data.successes, data.failures
    at_least = np.where(s > 0, betainc(np.maximum(s, 1), f + 1, null), 1.0)
    at_most = np.where(f > 0, betaincc(s + 1, np.maximum(f, 1), null), 1.0)
    return plain(np.minimum(2 * np.minimum(at_least, at_most), 1.0))
