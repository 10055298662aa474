"""The first screen as one sentence for a report."""

from bayes_explorer.display.numbers import share
from bayes_explorer.display.text import BOLD, either, sentences
from bayes_explorer.model.analysis import is_impossible
from bayes_explorer.model.crowd import fit_of
from bayes_explorer.model.families import PriorChoice
from bayes_explorer.model.scenario import Scenario
from bayes_explorer.views.cautions import conflict
from bayes_explorer.views.contrasts import difference_sentence
from bayes_explorer.views.crowd_words import given_phrase, leader_clause
from bayes_explorer.views.deciding import caveat, chance_of_claim, claim, prior_alone, verdict
from bayes_explorer.views.pairs import groups, impossible, lead_caveat, lead_clause
from bayes_explorer.views.scene import Scene
from bayes_explorer.views.wording import data_phrase, estimate_clause, prior_phrase, support_phrase

_NO_ANSWER = "there is no answer: none of the candidates could have given these data."


def rows_differ(s: Scenario) -> bool:
    return bool(s.withheld or (s.group and fit_of(s).differ))


def _prior_used(s: Scenario, choice: PriorChoice) -> str:
    earlier = f"updated with an earlier {data_phrase(s, s.data.of(*s.seen))}" if s.seen else ""
    parts = (f"a {prior_phrase(s, choice)} prior", support_phrase(s, choice), earlier)
    return " ".join(filter(None, parts))


def _parts(scene: Scene) -> tuple[str, str, list[str]]:
    """What was given, what follows from it, and any sentences of caution."""
    s, result = scene.scenario, scene.result
    if s.apart:
        return given_phrase(scene.crowd), leader_clause(scene.crowd), []
    data, prior = data_phrase(s, s.data), _prior_used(s, result.choice)
    if s.data_b:
        prior += f" ({prior_phrase(s, s.prior_b)} for {s.label_b})" if s.prior_b else ""
        given = (
            f"With {data} for {s.label}, {data_phrase(s, s.data_b)} for {s.label_b}, and {prior}"
        )
        found = f"{lead_clause(scene)}; {difference_sentence(scene)}"
        doubts = [lead_caveat(scene), *(conflict(one, name) for name, one in groups(scene))]
        return given, either(impossible(scene), _NO_ANSWER, found), doubts
    pooled = " (pooled from rows that differ)" * rows_differ(s)
    found = f"the {s.words.unknown} is {estimate_clause(result)}"
    doubt = either(s.all_data.size == 0, "That is the prior alone: there are no data yet.")
    if s.setting.has("decision"):
        found += (
            f"; the probability that it is {claim(s)} is {chance_of_claim(result)},"
            f" {either(prior_alone(result), 'and', 'so')} at {share(s.certainty)} certainty the"
            f" answer is “{verdict(result)}”"
        )
        doubt = caveat(scene)
    found = either(is_impossible(result.exact), _NO_ANSWER, found + ".")
    return f"With {data}{pooled} and {prior}", found, [doubt, conflict(result)]


def given(scene: Scene) -> str:
    """The data and the prior."""
    return _parts(scene)[0].removeprefix("With ")


def summary_sentence(scene: Scene) -> str:
    """A sentence for a report: data, prior, estimate, interval and decision, and any doubts."""
    given, found, doubts = _parts(scene)
    return sentences(f"{given}, {found}", *doubts).replace(BOLD, "")
