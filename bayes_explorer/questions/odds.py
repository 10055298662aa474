"""Bayes's rule for two hypotheses: posterior odds = prior odds × the likelihood ratio."""

from collections import Counter

import numpy as np

from bayes_core.arrays import Number, quiet
from bayes_explorer.display.markup import Child, answer, prose, row, table, tag
from bayes_explorer.display.numbers import factor, lowest_terms, whole
from bayes_explorer.display.text import either, strong
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.wording import favour
from bayes_explorer.problems.hypotheses import Hypotheses, explained


def has_two(s: Scenario) -> bool:
    return len(s.posing(Hypotheses).names) == 2


@quiet
def _odds(log: Number) -> str:
    """As in: 19 to 99, or 1 to 5.2."""
    ratio = np.exp(-np.abs(log))
    top, bottom = lowest_terms(np.maximum(ratio, 1e-9), 1000)
    small = either(np.isinf(log), "0", either(bottom > 0, whole(top), "1"))
    large = either(np.isinf(log), "1", either(bottom > 0, whole(bottom), factor(log, 3)))
    return either(log < 0, f"{small} to {large}", f"{large} to {small}")


@explained
@quiet
def _view(s: Scenario, problem: Hypotheses) -> list[Child]:
    found, (first, second) = problem.posterior, problem.names
    before, after = (logs[0] - logs[1] for logs in (found.log_prior, found.log_probabilities))
    steps = [row(["Prior odds", _odds(before)])]
    for clue, times in Counter(problem.observed).items():
        ratio = times * np.subtract(*np.log(problem.columns[clue]))
        steps.append(
            row(
                [f"× Likelihood ratio of “{clue}”" + f", {times} times" * (times > 1), _odds(ratio)]
            )
        )
    steps.append(row(["= Posterior odds", strong(_odds(after))]))
    said = (
        f"The odds of {first} to {second} were {_odds(before)}, and are now {strong(_odds(after))}."
    )
    weight = favour(found.log_likelihoods[0] - found.log_likelihoods[1], first, second, digits=3)
    return [
        answer(
            said
            if problem.observed
            else f"The odds of {first} to {second} are {strong(_odds(before))}.",
            weight * bool(problem.observed),
        ),
        tag("div.narrow", table("The update as odds", ["", f"{first} to {second}"], steps)),
        prose(
            "Odds of 1 to 3 mean one chance for and three against, or 25%. A likelihood ratio says",
            "how much better one hypothesis predicted a clue. With odds, updating is just"
            " multiplying.",
        ),
    ]


def _script(s: Scenario) -> str:
    return """
        print("prior odds", prior[0] / prior[1])
        print("likelihood ratio", likelihood[0] / likelihood[1])
        print("posterior odds", posterior[0] / posterior[1])"""


ODDS = Question("odds", "As odds", _view, Hypotheses, _script, applies=has_two, in_report=True)
