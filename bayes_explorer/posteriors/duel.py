"""Two groups' posteriors side by side, and what is said of them."""

from dataclasses import dataclass

from bayes_core import Comparison, Interval
from bayes_core.arrays import Number, Truth
from bayes_core.values import cached
from bayes_explorer.link import stops
from bayes_explorer.link.domains import Real
from bayes_explorer.link.keys import Key, slid
from bayes_explorer.posteriors.keys import BETTER, LEVEL
from bayes_explorer.posteriors.results import Result, is_impossible

MARGIN: Key[Number] = slid(
    "margin", 0.0, "Margin that matters", Real(), stops.small_gap, "x", spelt=True
)


@dataclass(frozen=True)
class Duel:
    """One prior meeting each of two groups' data."""

    names: tuple[str, str]
    first: Result
    second: Result

    @property
    def groups(self) -> list[tuple[str, Result]]:
        return list(zip(self.names, (self.first, self.second), strict=True))

    @property
    def impossible(self) -> Truth:
        return is_impossible(self.first.exact) | is_impossible(self.second.exact)

    @cached
    def comparison(self) -> Comparison:
        return Comparison(self.first.exact, self.second.exact)

    @cached
    def gap(self) -> Interval:
        """The credible interval of the first group minus the second."""
        return self.comparison.difference_interval(self.first.scenario[LEVEL])

    def turned(self, comparison: Comparison) -> Comparison:
        """So that `beats` and `expected_loss` are the first group's, whichever way is better."""
        return comparison if self.first.scenario[BETTER] == "higher" else comparison.swapped()

    @cached
    def contest(self) -> Comparison:
        return self.turned(self.comparison)

    @cached
    def first_wins(self) -> Number:
        return self.contest.beats()
