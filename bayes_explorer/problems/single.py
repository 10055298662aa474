"""The answers that any one group's counts give."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from bayes_explorer.display.markup import Child, answer
from bayes_explorer.display.numbers import share
from bayes_explorer.display.text import either, sentences
from bayes_explorer.exports.cells import Rows
from bayes_explorer.link.domains import Fault
from bayes_explorer.page.scenario import Remedies, Scenario
from bayes_explorer.posteriors.cautions import conflict
from bayes_explorer.posteriors.claim import (
    caveat,
    chance_of_claim,
    claim,
    decision_controls,
    decision_sentence,
    prior_alone,
    verdict,
)
from bayes_explorer.posteriors.faults import prior_faults
from bayes_explorer.posteriors.keys import CERTAINTY, DECIDE, GRID, has_claim
from bayes_explorer.posteriors.one_group import TOO_MANY, OneGroup
from bayes_explorer.posteriors.priors import PRIORS, every_prior, prior_of
from bayes_explorer.posteriors.report import both_ways, input_rows, sheet_rows
from bayes_explorer.posteriors.results import all_results, is_impossible, selected
from bayes_explorer.posteriors.screen import lesson_screen
from bayes_explorer.posteriors.script import grid_script
from bayes_explorer.posteriors.wording import data_phrase, data_story, estimate_clause, prior_used

NO_ANSWER = "there is no answer: none of the candidates could have given these data."


@dataclass(frozen=True, kw_only=True)
class Single(OneGroup):
    def count_faults(self, s: Scenario, end: str = "") -> Remedies:
        """`end` follows the names of this group's keys."""
        yield from ()

    def faults(self, s: Scenario, least_shape: float = 0) -> Remedies:
        yield from self.count_faults(s)
        count, size = self.seen or (0, 0)
        if count % 1 or count > 1e12 or not self.could_see(count, size):
            form = "a whole count up to 10^12, then the trials or exposure that it came from"
            yield Fault(f"seen must be COUNT_SIZE: {form}.", TOO_MANY), {"seen": None}
        yield from prior_faults(s, least_shape)

    def screen(self, s: Scenario, *controls: Child) -> list[Child]:
        decision = answer(decision_sentence(s)) if has_claim(s) else None
        offer = decision_controls(s) if DECIDE.name in s.story.keys and not s[DECIDE] else None
        return lesson_screen(s, decision, controls=[*controls, offer])

    def reminder(self, s: Scenario) -> str:
        return f"The data: {data_story(s)}."

    def given(self, s: Scenario, aside: str = "") -> str:
        return f"{data_phrase(s, self.data)}{aside} and {prior_used(s, prior_of(s))}"

    def sentence(self, s: Scenario) -> str:
        result = selected(s)
        found = f"the {s.words.unknown} is {estimate_clause(result)}"
        doubt = either(self.all_data.size == 0, "That is the prior alone: there are no data yet.")
        if has_claim(s):
            found += (
                f"; the probability that it is {claim(s)} is {chance_of_claim(result)},"
                f" {either(prior_alone(result), 'and', 'so')} at {share(s[CERTAINTY])} certainty"
                f" the answer is “{verdict(result)}”"
            )
            doubt = caveat(s)
        found = either(is_impossible(result.exact), NO_ANSWER, found + ".")
        return sentences(f"With {s.problem.given(s)}, {found}", doubt, conflict(result))

    def _answers(self, s: Scenario, predictions: bool, decided: bool) -> Iterator[dict[str, Any]]:
        for result in all_results(s):
            found = both_ways(result, predictions)
            if decided and found["exact"]:
                decision = result.decision
                found["exact"]["decision"] = {
                    "probability": decision.probability,
                    "verdict": verdict(result),
                    "clean_run": decision.clean_run if decision.clean_run < np.inf else None,
                    "chance_of_clean_run": decision.chance_of_clean_run,
                }
            yield found

    def report(self, s: Scenario) -> dict[str, Any]:
        results = self._answers(s, True, DECIDE.name in s.story.keys)
        return {**self.counts_of(self.data), "results": list(results)}

    def sheet(self, s: Scenario) -> Rows:
        return sheet_rows(
            s, (("", *each) for each in enumerate(self._answers(s, False, has_claim(s))))
        )

    def inputs(self, s: Scenario) -> Rows:
        return input_rows(s, [("", self)])

    def script(self, s: Scenario, more: str) -> str:
        return grid_script(
            s, all_results(s), "describe(prior.__name__, *update(prior, data))", more
        )

    def cost(self, s: Scenario, views: float) -> float:
        pieces = sum(max(len(choice.parts) / 3, 1) for choice in every_prior(s))
        return pieces * (1 + views / len(s[PRIORS])) * (1 + int(s[GRID]) / 1000)
