"""A prior meeting the data. Each answer is computed when it is first asked for, and once."""

from dataclasses import dataclass

import numpy as np

from bayes_core import (
    Candidates,
    Counts,
    Decision,
    DiscretePosterior,
    ExactPosterior,
    Grid,
    Interval,
    Posterior,
    Prior,
    weigh,
)
from bayes_core.arrays import Number, Truth, lead, quiet
from bayes_core.values import cached
from bayes_explorer.display.numbers import from_log, uncertain
from bayes_explorer.page.scenario import Scenario, derived
from bayes_explorer.posteriors.families import WEIGHTLESS, PriorChoice
from bayes_explorer.posteriors.keys import (
    CERTAINTY,
    DIRECTION,
    FOCUS,
    GRID,
    INTERVAL_KIND,
    LEVEL,
    SPAN,
    SUPPORT,
    THRESHOLD,
)
from bayes_explorer.posteriors.one_group import one
from bayes_explorer.posteriors.priors import PRIORS

AnyPosterior = ExactPosterior | DiscretePosterior


@dataclass(frozen=True)
class Summary:
    """A posterior's answers to the scenario's questions."""

    scenario: Scenario
    posterior: AnyPosterior

    @cached
    def median(self) -> Number:
        return self.posterior.median

    @cached
    def region(self) -> list[Interval]:
        """The credible interval of the chosen kind. It is equal-tailed where no HDI is unique."""
        level = self.scenario[LEVEL]
        if self.scenario[INTERVAL_KIND] == "eti":
            return [self.posterior.eti(level)]
        pieces = self.posterior.hdi(level)
        if pieces and not np.isnan(pieces[0].low).any():
            return pieces
        first, equal = pieces[0] if pieces else (np.nan, np.nan), self.posterior.eti(level)
        ends = (
            np.where(np.isnan(end), other, end) for end, other in zip(first, equal, strict=True)
        )
        return [Interval(*ends), *pieces[1:]]

    def under(self, x: Number) -> Number:
        """P(unknown < x)."""
        return self.chance(-np.inf, self._just_under(x))

    def within(self, low: Number, high: Number) -> Number:
        """P(low ≤ unknown ≤ high)."""
        return self.chance(self._just_under(low), high)

    def _just_under(self, x: Number) -> Number:
        """Only in a list of values does a single one have a chance of its own."""
        listed = isinstance(self.posterior, DiscretePosterior)
        return x * (1 - 1e-14) - 1e-300 if listed else x

    def chance(self, low: Number, high: Number) -> Number:
        """P(low < x ≤ high), which is exactly 0 or 1 only where that is truly so."""
        posterior = self.posterior
        p: Number
        some: Truth
        whole: Truth
        if isinstance(posterior, ExactPosterior):
            log = posterior.log_between(low, high)
            start, stop = posterior.bounds
            p, some, whole = np.exp(log), log > -np.inf, (low <= start) & (high >= stop)
        else:
            p = posterior.between(low, high)
            if not np.any((p == 0) | (p > 1 - 1e-12)):
                return p
            ndim = np.ndim(p)
            points = lead(posterior.points, ndim) * (1 - 1e-15)
            alive = lead(posterior.log_probabilities, ndim) > -np.inf
            inside = (points > low) & (points <= high)
            some, whole = (alive & inside).any(axis=0), ~(alive & ~inside).any(axis=0)
        return np.where(np.isnan(p), p, np.where(whole, 1.0, np.where(some, uncertain(p), 0.0)))


@dataclass(frozen=True)
class Result:
    """One prior meeting one group's data."""

    scenario: Scenario
    choice: PriorChoice
    data: Counts

    @cached
    def prior(self) -> Prior | Candidates | DiscretePosterior:
        s, earlier = self.scenario, one(self.scenario).earlier
        prior = self.choice.build(s[SUPPORT], s.top)
        if earlier is None:
            return prior
        if isinstance(prior, Candidates):
            return weigh(prior, earlier, Grid())  # candidates are their own grid
        return prior.after(earlier)

    def check(self) -> None:
        """Raise ValueError if the prior cannot be built or leaves nothing possible."""
        if not isinstance(self.prior, Prior) and is_impossible(self.exact):
            raise ValueError("the data seen earlier rule out every candidate")

    @property
    def has_no_total(self) -> Truth:
        """Whether the prior is spread over every rate, so that it predicts nothing."""
        s, family, parts = self.scenario, self.choice.family, self.choice.parts
        if one(s).bounded or s[SUPPORT] or ((earlier := one(s).earlier) and earlier.size):
            return False
        return parts[1] < 10 * WEIGHTLESS if family == "gamma" else family == "uniform"

    @property
    def is_unknown(self) -> Truth:
        """Whether such a prior has met no data, so that the posterior has no total either."""
        return self.has_no_total & (self.data.size == 0)

    @cached
    def exact(self) -> AnyPosterior:
        return weigh(self.prior, self.data)

    @cached
    def grid(self) -> DiscretePosterior:
        return self.on(self.scenario[GRID])

    def on(self, size: Number) -> DiscretePosterior:
        """The answer on a grid of another size."""
        return weigh(self.prior, self.data, Grid(size, *self.scenario[SPAN]))

    @cached
    def exactly(self) -> Summary:
        return Summary(self.scenario, self.exact)

    @cached
    def roughly(self) -> Summary:
        return Summary(self.scenario, self.grid)

    @cached
    def decision(self) -> Decision:
        s = self.scenario
        return Decision(
            self.exact, s[THRESHOLD], s[DIRECTION] == "under", s[CERTAINTY], one(s).all_data
        )

    @property
    def chance_of_claim(self) -> Number:
        p = self.decision.probability
        if isinstance(self.exact, DiscretePosterior) and len(self.exact.points) == 1:
            return p
        return uncertain(p)


@derived
def all_results(s: Scenario) -> list[Result]:
    return [Result(s.but(), choice, one(s).data) for choice in s[PRIORS]]


def selected(s: Scenario) -> Result:
    return all_results(s)[s[FOCUS] - 1]


def evidence(posterior: AnyPosterior, data: Counts) -> Number:
    """The probability of the data."""
    return from_log(posterior.log_evidence, certain=data.size == 0)


@quiet
def raw_rate(data: Counts) -> Number:
    """What the data alone say. NaN if there are none."""
    return np.divide(data.count, data.size)


def is_impossible(posterior: Posterior) -> Truth:
    """Whether no value that the prior allows could have given the data."""
    return np.isnan(posterior.mean)
