"""Two unknowns side by side, by integration: no random draws."""

from dataclasses import dataclass, field

import numpy as np
from scipy.special import ndtri

from bayes_core.answers.overlap import chance_above, excess, shortfall
from bayes_core.arrays import Number, Shape, plain, quiet
from bayes_core.continuous import ExactPosterior
from bayes_core.discrete import DiscretePosterior
from bayes_core.exact.roots import secant
from bayes_core.likelihoods.likelihood import has_scale, require_on_scale
from bayes_core.posterior import Interval, Posterior, equal_tailed
from bayes_core.values import cached, require, require_share


@dataclass(frozen=True)
class Comparison:
    """Questions about first − second and first ÷ second, for independent posteriors."""

    first: Posterior = field(repr=False)
    second: Posterior = field(repr=False)

    def __post_init__(self) -> None:
        pair = self.first, self.second
        for each in pair:
            require(isinstance(each, Posterior), "compare posteriors, from `update`", each)
        scales = {each.data.scale for each in pair if has_scale(each.data)}
        require(len(scales) < 2, "compare two proportions or two rates", [p.data for p in pair])
        for one, other in (pair, pair[::-1]):
            if isinstance(one, DiscretePosterior) and isinstance(other, ExactPosterior):
                require_on_scale(other.data, one.points)

    @cached
    def shape(self) -> Shape:
        """The shape of the batch; () for one scenario."""
        return np.broadcast_shapes(self.first.shape, self.second.shape)

    @property
    def _tolerance(self) -> float:
        """How near a chance must come to q. Between two lists of values, only a jump will do."""
        listed = all(isinstance(p, DiscretePosterior) for p in (self.first, self.second))
        return 0.0 if listed else 1e-6

    def swapped(self) -> "Comparison":
        """The same two, the other way round."""
        return Comparison(self.second, self.first)

    @quiet
    def beats(self, margin: Number = 0.0, ratio: Number = 1.0) -> Number:
        """P(first > ratio × second + margin). Ties count for neither."""
        require(np.isfinite(margin), "the margin must be finite", margin)
        require((ratio > 0) & (ratio < np.inf), "the ratio must be above 0", ratio)
        return plain(chance_above(self.first, self.second, margin, ratio))

    @quiet
    def expected_loss(self) -> Number:
        """E[max(second − first, 0)]: what choosing the first gives up on average."""
        return plain(shortfall(self.first, self.second))

    @quiet
    def difference(self, q: Number) -> Number:
        """A quantile of first − second."""
        require_share("q", q)
        mean, sd = self.first.mean - self.second.mean, np.hypot(self.first.sd, self.second.sd)
        reach = sd / np.sqrt(np.minimum(q, 1 - q)) + 1e-300  # Chebyshev's bound
        margin = secant(
            lambda margin: excess(self.first, self.second, q, margin=margin),
            *(mean - reach, mean + reach, mean + sd * ndtri(q), 1 / sd),
            tolerance=self._tolerance,
            resolution=1e-12 * sd,
        )
        return plain(np.where(np.abs(margin) < 1e-11 * sd, 0.0, margin))

    @quiet
    def ratio(self, q: Number) -> Number:
        """A quantile of first ÷ second; 0 under 1e-300 and inf over 1e300."""
        require_share("q", q)
        first, second = self.first, self.second
        for each in (first, second):
            if isinstance(each, DiscretePosterior):
                least = plain(each.points.min())
                require(least >= 0, "a ratio needs hypotheses that are 0 or more", least)
        sd = np.fmin(
            np.hypot(np.divide(first.sd, first.mean), np.divide(second.sd, second.mean)), 9
        )
        start = np.fmax(np.log(np.divide(first.mean, second.mean)) + sd * ndtri(q), -692)
        log = secant(
            lambda log: excess(first, second, q, ratio=np.exp(log)),
            *(-692.0, 692.0, np.minimum(start, 692), 1 / sd),
            tolerance=self._tolerance,
            resolution=1e-11 * sd + 1e-15,
        )
        log = np.where(np.abs(log) > 691, log * np.inf, log)
        return plain(np.where(np.isnan(first.mean + second.mean), np.nan, np.exp(log)))

    def difference_interval(self, level: Number = 0.95) -> Interval:
        """The equal-tailed interval of first − second."""
        return equal_tailed(self.difference, level, self.shape)

    def ratio_interval(self, level: Number = 0.95) -> Interval:
        """The equal-tailed interval of first ÷ second."""
        return equal_tailed(self.ratio, level, self.shape)
