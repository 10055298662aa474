"""The first screen as one sentence for a report."""

import re

from bayes_explorer.display.numbers import chance, share
from bayes_explorer.display.text import BOLD, either
from bayes_explorer.model.families import PriorChoice
from bayes_explorer.model.scenario import Scenario
from bayes_explorer.views.contrasts import difference_sentence
from bayes_explorer.views.crowds import leader_sentence
from bayes_explorer.views.deciding import caveat, claim, verdict
from bayes_explorer.views.pairs import impossible, lead_sentence
from bayes_explorer.views.scene import Scene
from bayes_explorer.views.wording import data_phrase, estimate_sentence, prior_phrase


def _prior_used(s: Scenario, choice: PriorChoice) -> str:
    prior = f"a {prior_phrase(s, choice)} prior"
    if s.support and s.support != (0, s.top):
        prior += f" cut to {s.style.setting(s.support[0])} to {s.style.setting(s.support[1])}"
    return prior + (
        f" updated with an earlier {data_phrase(s, s.data.of(*s.seen))}" if s.seen else ""
    )


def _clauses(scene: Scene) -> list[str]:
    """What was given, and then what follows from it."""
    s = scene.scenario
    if s.apart:
        given = f"With {len(s.group):,} groups and a prior learnt from them all"
        return [given, leader_sentence(scene.crowd)]
    data, prior = data_phrase(s, s.data), _prior_used(s, scene.result.choice)
    if s.data_b:
        prior += f" ({prior_phrase(s, s.prior_b)} for {s.label_b})" if s.prior_b else ""
        given = (
            f"With {data} for {s.label}, {data_phrase(s, s.data_b)} for {s.label_b}, and {prior}"
        )
        gap = [] if impossible(scene) else [difference_sentence(scene)]
        return [given, lead_sentence(scene), *gap]
    pooled = " (pooled from rows that differ)" * bool(s.group or s.withheld)
    clauses = [f"With {data}{pooled} and {prior}", estimate_sentence(scene.result)]
    if s.setting.has("decision"):
        doubt = either(scene.priors_agree & (s.data.size > 0), "", f", though {caveat(scene)}")
        clauses.append(
            f"the probability that it is {claim(s)} is {chance(scene.result.chance_of_claim)},"
            " so at"
            f" {share(s.certainty)} certainty the answer is “{verdict(scene.result)}”{doubt}."
        )
    return clauses


def summary_sentence(scene: Scene) -> str:
    """One sentence for a report: data, prior, estimate, interval and decision."""
    given, *found = _clauses(scene)
    joined = "; ".join(clause.removesuffix(".") for clause in found)
    return f"{given}, {re.sub('^The ', 'the ', joined)}.".replace(BOLD, "")
