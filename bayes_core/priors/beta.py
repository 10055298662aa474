from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import betainc, betaincc, logit, ndtri

from bayes_core.arrays import Number, Table, plain, quiet, stack
from bayes_core.exact.scales import PROPORTION, Step
from bayes_core.exact.stirling import log_density_fall, log_peak
from bayes_core.priors.prior import Prior
from bayes_core.values import keep_numbers, require, require_share


@dataclass(frozen=True)
class Beta(Prior):
    """x^(a - 1) (1 - x)^(b - 1) / B(a, b): as if a successes and b failures had been seen."""

    a: Number
    b: Number
    bounds = 0.0, 1.0
    solvable, _only_for = True, PROPORTION

    def __post_init__(self) -> None:
        keep_numbers(self, "a", "b")
        for shape in (self.a, self.b):
            require((shape > 0) & (shape < np.inf), "a Beta's shapes must be above 0", shape)

    @classmethod
    def about(cls, mean: Number, weight: Number) -> Self:
        """a = mean × weight: a best guess that counts for as much as `weight` trials."""
        return cls(mean * weight, (1 - mean) * weight)

    @classmethod
    @quiet
    def between(cls, low: Number, high: Number, mass: Number) -> Self:
        """The Beta with `mass` from `low` to `high`, and equal tails outside."""
        ordered = (low > 0) & (low < high) & (high < 1)
        require(ordered, "the range must rise, strictly between 0 and 1", (low, high))
        require_share("the mass", mass)
        z = ndtri((1 - mass) / 2)

        def miss(log_a: Table, log_b: Table) -> Table:
            a, b = np.exp(log_a), np.exp(log_b)
            return np.asarray(ndtri(np.array([betainc(a, b, low), betaincc(a, b, high)])) - z)

        # Newton's method in the log shapes, from the normal approximation on the logit scale.
        spread = (logit(high) - logit(low)) / (-2 * z)
        middle = (logit(high) + logit(low)) / 2 / np.maximum(spread, 1) ** 0.5
        variance = np.minimum(spread**2, 1.5 * spread)
        logs = np.logaddexp(0, stack((middle, -middle))) - np.log(variance)
        for _ in range(100):
            error = miss(*logs)
            nudge = 1e-6 * np.minimum(np.exp(-logs.min(axis=0) / 2), 1) + 1e-10
            by_a = (miss(logs[0] + nudge, logs[1]) - error) / nudge
            by_both = (miss(*(logs + 1e-4)) - error) / 1e-4
            determinant = by_a[0] * by_both[1] - by_a[1] * by_both[0]
            step_a = (error[0] * by_both[1] - error[1] * by_both[0]) / determinant
            step_both = (by_a[0] * error[1] - by_a[1] * error[0]) / determinant
            step = stack((step_a + step_both, step_both))
            size = np.abs(step).max(axis=0)
            logs = logs - step / np.maximum(size, 1)
            if not np.any(size > 1e-9):
                break
        require(size < 1e-7, "no Beta could be fitted to that range: try a wider one", (low, high))
        return cls(plain(np.exp(logs[0])), plain(np.exp(logs[1])))

    @quiet
    def log_density(self, x: Number) -> Number:
        a, b, n = self.a, self.b, self.a + self.b
        peaks = log_peak(stack((a, b, n)))
        top = plain(peaks[0] + peaks[1] - peaks[2] + np.log(n))
        return top + log_density_fall(a, x * (n / a)) + log_density_fall(b, (1 - x) * (n / b))

    def slopes(self, x: Table) -> tuple[Number, Number]:
        up, down = (self.a - 1) / x, (self.b - 1) / (1 - x)
        return up - down, -up / x - down / (1 - x)

    def log_change(self, step: Step) -> Number:
        return self.a * step.log_ratio + self.b * step.log_rest_ratio
