"""Whether other reasonable priors would reach the same verdict."""

import numpy as np

from bayes_explorer.display.markup import Child, answer, caution, prose, row, table
from bayes_explorer.display.numbers import NOTHING, chance, short, uncertain
from bayes_explorer.display.text import capital, either, strong
from bayes_explorer.exports.script import lines
from bayes_explorer.page.controls import panel
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.cautions import conflict
from bayes_explorer.posteriors.chart import BeliefChart
from bayes_explorer.posteriors.claim import (
    chance_of_claim,
    claim,
    clean_means,
    decision_controls,
    decision_sentence,
    prior_alone,
    priors_agree,
    standard,
    verdict,
)
from bayes_explorer.posteriors.keys import CLAIM_KEYS, FOCUS, THRESHOLD, has_claim
from bayes_explorer.posteriors.one_group import OneGroup
from bayes_explorer.posteriors.results import Result, all_results, selected
from bayes_explorer.posteriors.script import claim_of, prior_function
from bayes_explorer.posteriors.wording import prior_name


def _with_standard_priors(s: Scenario) -> list[tuple[str, Result]]:
    mine = [(f"Yours: {prior_name(s, i)}", result) for i, result in enumerate(all_results(s))]
    return mine + list(standard(s).items())


def clean_run(result: Result) -> tuple[str, str]:
    """How much favourable data would give a yes, and the chance of getting it."""
    needed = result.decision.clean_run
    odds = chance(uncertain(result.decision.chance_of_clean_run))
    return either(np.isinf(needed), NOTHING, short(needed)), either(
        (needed > 0) & (needed < np.inf), odds, NOTHING
    )


def _agreement(s: Scenario) -> list[Child]:
    entries = _with_standard_priors(s)
    rows = [
        row([name, chance_of_claim(r), capital(verdict(r)), *clean_run(r)]) for name, r in entries
    ]
    said = either(
        priors_agree(s),
        either(
            selected(s).decision.verdict == 0,
            f"It is {strong('not settled yet')} under any of these priors.",
            f"All these priors agree: {strong(verdict(selected(s)))}.",
        ),
        f"{strong('The prior matters here:')} these priors do not all give the same answer.",
    )
    drawn = [entries[s[FOCUS] - 1], *entries[-2:]]
    posteriors = [result.exact for _, result in drawn]
    chart = BeliefChart(s, posteriors, priors=False)
    for index, (name, _) in enumerate(drawn):
        chart.posterior(index, name)
    chart.figure.upright(s[THRESHOLD], "Threshold", color="accent", strokeWidth=2)
    header = [
        "Prior",
        f"Chance {claim(s)}",
        "Answer",
        f"Clean {s.words.trials} to a yes",
        "Chance they are clean",
    ]
    return panel(
        [decision_controls(s)],
        chart.figure.node(f"{decision_sentence(s)} {said}"),
        answer(
            f"Is it {claim(s)}?",
            said,
            either(prior_alone(selected(s)), "A prior alone settles nothing."),
        ),
        table("The decision under several priors", header, rows),
        caution(conflict(selected(s))),
        prose(
            f"Flat and Jeffreys are two usual ways to claim no prior knowledge. {clean_means(s)}"
        ),
    )


def _script(s: Scenario) -> str:
    usual = {f"usual_{name.lower()}": result.choice for name, result in standard(s).items()}
    return lines(
        *(prior_function(s, choice, name) for name, choice in usual.items()),
        f"""
        for each in [*priors, {", ".join(usual)}]:
            x, posterior, log_total = update(each, data)
            chance = posterior[{claim_of(s)}].sum() if log_total > -np.inf else None
            print("chance that {claim_of(s)}:", each.__name__, chance)""",
    )


AGREEMENT = Question(
    "decide",
    "Would another prior agree?",
    _agreement,
    OneGroup,
    _script,
    CLAIM_KEYS,
    has_claim,
    cost=4,
    in_report=True,
)
