"""What follows from a scenario. Each answer is computed when it is first asked for, and once."""

from dataclasses import astuple, dataclass
from functools import cached_property

import numpy as np

from bayes_core import (
    Candidates,
    Comparison,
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
from bayes_core.arrays import Number, lead, quiet, stack
from bayes_explorer.display.numbers import from_log, uncertain
from bayes_explorer.model.crowd import Crowd
from bayes_explorer.model.families import NAMED, WEIGHTLESS, PriorChoice, Priors
from bayes_explorer.model.scenario import Scenario

AnyPosterior = ExactPosterior | DiscretePosterior


@dataclass(frozen=True)
class Summary:
    """A posterior's answers to the scenario's questions."""

    scenario: Scenario
    posterior: AnyPosterior

    @cached_property
    def median(self) -> Number:
        return self.posterior.median

    @cached_property
    def region(self) -> list[Interval]:
        """The credible interval of the chosen kind. It is equal-tailed where no HDI is unique."""
        level = self.scenario.level
        if self.scenario.interval == "eti":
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

    @cached_property
    def prior(self) -> Prior | Candidates | DiscretePosterior:
        scenario = self.scenario
        prior = self.choice.build(scenario.support, np.inf if scenario.is_rate else 1.0)
        if scenario.seen is None:
            return prior
        earlier = self.data.of(*scenario.seen)
        if isinstance(prior, Candidates):
            return weigh(prior, earlier, Grid())  # candidates are their own grid
        return prior.after(earlier)

    def check(self) -> None:
        """Raise ValueError if the prior cannot be built or leaves nothing possible."""
        if not isinstance(self.prior, Prior) and is_impossible(self.exact):
            raise ValueError("the data seen earlier rule out every candidate")

    @property
    def has_no_total(self) -> Number:
        """Whether the prior is spread over every rate, so that it predicts nothing."""
        s, (family, parts) = self.scenario, vars(self.choice).values()
        if not s.is_rate or s.support or (s.seen and s.seen[1]):
            return False
        return parts[1] < 10 * WEIGHTLESS if family == "gamma" else family == "uniform"

    @cached_property
    def exact(self) -> AnyPosterior:
        return weigh(self.prior, self.data)

    @cached_property
    def grid(self) -> DiscretePosterior:
        return self.on(self.scenario.grid)

    def on(self, size: Number) -> DiscretePosterior:
        """The answer on a grid of another size."""
        return weigh(self.prior, self.data, Grid(size, *self.scenario.span))

    @cached_property
    def exactly(self) -> Summary:
        return Summary(self.scenario, self.exact)

    @cached_property
    def roughly(self) -> Summary:
        return Summary(self.scenario, self.grid)

    @cached_property
    def decision(self) -> Decision:
        s = self.scenario
        return Decision(self.exact, s.threshold, s.direction == "under", s.certainty, s.all_data)

    @property
    def chance_of_claim(self) -> Number:
        p = self.decision.probability
        if isinstance(self.exact, DiscretePosterior) and len(self.exact.points) == 1:
            return p
        return uncertain(p)


@dataclass(frozen=True)
class Analysis:
    """Every prior meeting every group's data."""

    scenario: Scenario

    @cached_property
    def results(self) -> list[Result]:
        return [Result(self.scenario, choice, self.scenario.data) for choice in self.scenario.prior]

    @cached_property
    def results_b(self) -> list[Result]:
        """The second group's, if there is one."""
        s = self.scenario
        return [Result(s, s.prior_b or choice, s.data_b) for choice in s.prior] if s.data_b else []

    @property
    def result(self) -> Result:
        """The selected prior's."""
        return self.results[self.scenario.focus - 1]

    @property
    def result_b(self) -> Result:
        return self.results_b[self.scenario.focus - 1]

    @cached_property
    def standard(self) -> dict[str, Result]:
        """The same data under the priors that a reader might ask about."""
        s = self.scenario
        choices = {
            name: Priors().read(NAMED[s.scale][name], s.top) for name in ("Flat", "Jeffreys")
        }
        return {name: Result(s, choice, s.data) for name, choice in choices.items()}

    @cached_property
    def priors_agree(self) -> Number:
        """Whether the visitor's priors and the standard ones all give the same verdict."""
        results = (*self.results, *self.standard.values())
        return np.ptp(stack(tuple(result.decision.verdict for result in results)), axis=0) == 0

    @cached_property
    def crowd(self) -> Crowd:
        return Crowd(self.scenario)

    @cached_property
    def comparison(self) -> Comparison:
        return Comparison(self.result.exact, self.result_b.exact)

    @cached_property
    def gap(self) -> Interval:
        """The credible interval of the first group minus the second."""
        return self.comparison.difference_interval(self.scenario.level)

    @cached_property
    def contest(self) -> Comparison:
        """The comparison, turned so that `beats` and `expected_loss` are the first group's."""
        return self.comparison if self.scenario.better == "higher" else self.comparison.swapped()

    @cached_property
    def first_wins(self) -> Number:
        return self.contest.beats()

    @cached_property
    def at_once(self) -> "Analysis":
        """The same priors as they first were, meeting the earlier data and the new together."""
        s = self.scenario
        if not s.seen:
            return self
        counts = dict(zip(s.data_keys, astuple(s.all_data), strict=True))
        return Analysis(s.but(**counts, seen=None))


def evidence(posterior: Posterior) -> Number:
    """The probability of the data."""
    return from_log(posterior.log_evidence, certain=posterior.data.size == 0)


@quiet
def raw_rate(data: Counts) -> Number:
    """What the data alone say. NaN if there are none."""
    return np.divide(data.count, data.size)


def is_impossible(posterior: Posterior) -> Number:
    """Whether no value that the prior allows could have given the data."""
    return np.isnan(posterior.mean)
