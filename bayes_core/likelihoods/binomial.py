from dataclasses import dataclass
from typing import Self

from bayes_core.arrays import Number, Table, plain, quiet, stack
from bayes_core.exact.scales import PROPORTION, Step
from bayes_core.exact.stirling import log_fall, log_peak
from bayes_core.likelihoods.likelihood import Counts, require_count
from bayes_core.priors.beta import Beta
from bayes_core.values import cached, keep_numbers


@dataclass(frozen=True)
class Binomial(Counts):
    """C(s + f, s) x^s (1 - x)^f: s successes and f failures, with chance x of success."""

    successes: Number = 0
    failures: Number = 0
    scale, has_trials, solvable = PROPORTION, True, True

    def __post_init__(self) -> None:
        keep_numbers(self, "successes", "failures")
        require_count("successes", self.successes)
        require_count("failures", self.failures)

    @classmethod
    def of(cls, count: Number, size: Number) -> Self:
        """`count` successes in `size` trials."""
        return cls(count, size - count)

    @property
    def count(self) -> Number:
        return self.successes

    @property
    def size(self) -> Number:
        return self.successes + self.failures

    @quiet
    def log_likelihood(self, x: Number) -> Number:
        n = self.size
        return self._top + log_fall(self.successes, n * x) + log_fall(self.failures, n * (1 - x))

    def log_change(self, step: Step) -> Number:
        return self.successes * step.log_ratio + self.failures * step.log_rest_ratio

    def slopes(self, x: Table) -> tuple[Number, Number]:
        up, down = self.successes / x, self.failures / (1 - x)
        return up - down, -up / x - down / (1 - x)

    def _bar(self, count: Number, size: Number) -> Beta:
        # Give each trial a uniform threshold: the (count + 1)th smallest has a Beta distribution.
        return Beta(count + 1, size - count)

    @cached
    def _top(self) -> Number:
        s, f, n = log_peak(stack((self.successes, self.failures, self.size)))
        return plain(s + f - n)
