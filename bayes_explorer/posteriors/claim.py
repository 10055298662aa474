"""A claim that the unknown is under or over a threshold: is it settled, and by the data?"""

import numpy as np

from bayes_core.arrays import Number, Truth, plain, stack
from bayes_explorer.display.markup import Node
from bayes_explorer.display.numbers import chance_against, counted, share
from bayes_explorer.display.text import capital, choose, either, sentences, strong
from bayes_explorer.page.controls import box, group, menu, slider
from bayes_explorer.page.edits import action, edit
from bayes_explorer.page.scenario import Scenario, derived
from bayes_explorer.page.sliders import slider_of
from bayes_explorer.posteriors.families import Priors
from bayes_explorer.posteriors.keys import CERTAINTY, DECIDE, DIRECTION, THRESHOLD
from bayes_explorer.posteriors.one_group import one
from bayes_explorer.posteriors.results import Result, all_results, is_impossible, raw_rate, selected

VERDICTS = ("no", "not settled yet", "yes")


@derived
def standard(s: Scenario) -> dict[str, Result]:
    """The same data under the priors that a reader might ask about."""
    usual = list(one(s).named.items())[:2]
    return {name: Result(s.but(), Priors().read(text, s.top), one(s).data) for name, text in usual}


@derived
def priors_agree(s: Scenario) -> Truth:
    """Whether the visitor's priors and the standard ones all give the same verdict."""
    results = (*all_results(s), *standard(s).values())
    return plain(np.ptp(stack(tuple(result.decision.verdict for result in results)), axis=0)) == 0


def claim(s: Scenario) -> str:
    return f"{s[DIRECTION]} {s.style.setting(s[THRESHOLD])}"


def verdict(result: Result) -> str:
    return choose(result.decision.verdict + 1, VERDICTS)


def prior_alone(result: Result) -> Truth:
    """Whether the probability is past a bar, but the data do not back a verdict."""
    p, certainty = result.decision.probability, result.scenario[CERTAINTY]
    return (result.decision.verdict == 0) & (np.maximum(p, 1 - p) >= certainty)


def caveat(s: Scenario) -> str:
    """What to add to a verdict that rests on the prior; empty if it does not."""
    result = selected(s)
    said = either(priors_agree(s), "", "But other reasonable priors give another answer.")
    overruled, empty = prior_alone(result), one(s).all_data.size == 0
    if not np.any(overruled | empty):
        return said
    raw, needed = raw_rate(one(s).all_data), result.decision.clean_run
    side = either(raw < s[THRESHOLD], "under", "over")
    why = either(
        empty,
        "That is the prior alone: there are no data yet.",
        f"But that comes from the prior: the data's own {s.style.rough(raw)} is {side} the"
        " threshold.",
    )
    more = either(needed < np.inf, f" A yes would take {strong(_run(s, needed))}.")
    return either(overruled | empty, why + more, said)


def _run(s: Scenario, needed: Number) -> str:
    """As in: 699 more units with no defects."""
    w = s.words
    kind = f" with no {w.successes}" if s[DIRECTION] == "under" else f", all {w.successes}"
    return counted(needed, f"more {w.trial}", f"more {w.trials}") + kind


def chance_of_claim(result: Result) -> str:
    return chance_against(result.chance_of_claim, result.scenario[CERTAINTY])


def decision_sentence(s: Scenario) -> str:
    result = selected(s)
    said = sentences(
        f"Is it {claim(s)}? {strong(capital(verdict(result)) + '.')} The probability is"
        f" {strong(chance_of_claim(result))}, and you asked for {share(s[CERTAINTY])}"
        " certainty.",
        caveat(s),
    )
    said = either(result.is_unknown, f"Is it {claim(s)}? There are no data yet to tell.", said)
    return either(is_impossible(result.exact), f"Is it {claim(s)}? There is no answer.", said)


def clean_means(s: Scenario) -> str:
    w = s.words
    if s[DIRECTION] == "under":
        return f"Clean means with no {w.successes} among them."
    return (
        "No stretch of time is sure to raise a rate."
        if not one(s).bounded
        else f"Clean means all {w.successes}."
    )


def decision_controls(s: Scenario) -> Node:
    if not s[DECIDE] and (threshold := slider_of(s, "threshold")):
        unit = threshold.unit.strip()
        return group(
            "Decision",
            box("Threshold", set_threshold, "", placeholder=f"none yet {unit and f'({unit})'}"),
        )
    directions = {"under": "under the threshold?", "over": "over the threshold?"}
    sliders = slider(s, "threshold"), slider(s, "certainty")
    return group("Decision", menu("Is it", "direction", directions, s[DIRECTION]), *sliders)


@action
def set_threshold(s: Scenario, text: str) -> Scenario:
    return (
        edit(s, "threshold", text).but(decide=True).noting("set threshold", "")
        if text.strip()
        else s
    )
