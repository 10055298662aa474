"""Which of two groups to choose, and what a wrong choice would cost."""

import numpy as np

from bayes_core.arrays import quiet
from bayes_explorer.display.markup import Child, answer, prose, row, table, warning
from bayes_explorer.display.numbers import chance, short, significant, uncertain
from bayes_explorer.display.text import alike, capital, either, strong, throughout
from bayes_explorer.page.controls import panel, slider
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.duel import MARGIN
from bayes_explorer.posteriors.duel_words import conflicts, gap_unit, lead_caveat
from bayes_explorer.posteriors.keys import BETTER
from bayes_explorer.posteriors.naming import direction_menu
from bayes_explorer.posteriors.wording import NO_CANDIDATE
from bayes_explorer.problems.pair import Pair, duel


@quiet
def _choice(s: Scenario) -> list[Child]:
    pair = duel(s)
    sides = pair.contest, pair.contest.swapped()
    if throughout(pair.impossible):
        return [warning(True, NO_CANDIDATE)]
    scale, unit = gap_unit(s)
    margin = short(scale * s[MARGIN], 12) + unit
    wins = [chance(uncertain(side.beats(s[MARGIN]))) for side in sides]
    losses = [np.maximum(scale * side.expected_loss(), 5e-324) for side in sides]
    costs = [significant(loss, 3) + unit for loss in losses]
    rows = map(row, zip(pair.names, wins, costs, strict=True))
    safer = strong(either(losses[0] < losses[1], *pair.names))
    advice = either(
        alike(*costs),
        "Neither is the safer choice.",
        f"Since {s[BETTER]} is better, the safer choice is {safer}.",
    )
    header = ["", f"{capital(s[BETTER])} by over {margin}", "Expected loss if chosen"]
    return panel(
        [
            direction_menu(s),
            slider(s, "margin"),
        ],
        None,
        answer(advice, lead_caveat(s, pair)),
        answer(
            f"{pair.names[0]} is {s[BETTER]} by more than {margin} with probability"
            f" {strong(wins[0])}.",
            f"Choosing {pair.names[0]} gives up {strong(costs[0])} on average,",
            f"and choosing {pair.names[1]} gives up {strong(costs[1])}.",
        ),
        *conflicts(pair),
        table("Choosing each group", header, rows),
        prose(
            "The expected loss is how much worse your choice might be, weighted by how likely",
            "that is.",
        ),
    )


def _script(s: Scenario) -> str:
    first, second = duel(s).names
    ahead, regret = ("mine, other", "y - v") if s[BETTER] == "higher" else ("other, mine", "v - y")
    return f"""
        for name, mine, other in ({first!r}, first, second), ({second!r}, second, first):
            (x, p, _), (y, q, _) = mine, other
            print(name, "is {s[BETTER]} by over {s[MARGIN]}:", beats({ahead}, {s[MARGIN]}))
            print(name, "expected loss:", p @ [q @ np.maximum({regret}, 0) for v in x])"""


CHOICE = Question(
    "choose", "Which should I choose?", _choice, Pair, _script, cost=8, in_report=True
)
