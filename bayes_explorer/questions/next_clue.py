"""The chance of each clue on a further try."""

import numpy as np

from bayes_core.arrays import lead
from bayes_explorer.display.markup import Child, answer, prose, row, table, tag
from bayes_explorer.display.numbers import chance, uncertain
from bayes_explorer.display.text import strong
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.problems.hypotheses import Hypotheses, explained


@explained
def _next(s: Scenario, problem: Hypotheses) -> list[Child]:
    clues = [clue for clue in problem.offered if problem.is_chance(clue)]
    if not clues:
        return [
            answer(
                "Add a clue whose likelihoods are chances, from 0 to 1, to see how likely it is."
            )
        ]

    def told(clue: str, before: bool = False) -> str:
        """Certain or impossible only where every hypothesis that is left says so."""
        column = problem.columns[clue]
        logs = problem.posterior.log_prior if before else problem.posterior.log_probabilities
        gone = lead(logs, column.ndim - 1) == -np.inf
        never, always = (((column == end) | gone).all(axis=0) for end in (0, 1))
        return chance(
            np.where(never, 0, np.where(always, 1, uncertain(problem.chance_of(clue, before))))
        )

    said = ", ".join(f"“{clue}” {strong(told(clue))}" for clue in clues)
    rows = (row([clue, told(clue, before=True), told(clue)]) for clue in clues)
    return [
        answer(f"On a further try, the chances are: {said}."),
        tag("div.narrow", table("The next clue", ["Clue", "Before any clue", "Now"], rows)),
        prose(
            "Each is the clue's likelihood, averaged over the hypotheses with the posterior as",
            "weights. It takes the tries to be independent, once the hypothesis is known.",
        ),
    ]


def _script(s: Scenario) -> str:
    return """
        for clue, chances in clues.items():
            if max(chances) <= 1:
                print("chance of", clue, "next:", posterior @ chances)"""


NEXT_CLUE = Question("next", "What comes next?", _next, Hypotheses, _script, in_report=True)
