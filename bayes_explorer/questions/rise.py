"""How far a player's record has moved a strong prior."""

import numpy as np

from bayes_core.arrays import quiet
from bayes_explorer.charts.curves import chance_curve
from bayes_explorer.charts.figure import LIKELIHOOD, Figure
from bayes_explorer.charts.marks import Axis
from bayes_explorer.display.markup import Child, Node, answer, prose, tag
from bayes_explorer.display.numbers import chance, precise_chance, whole
from bayes_explorer.display.text import alike, choose, either, strong
from bayes_explorer.page.controls import panel, slider
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.axes import value_axis
from bayes_explorer.posteriors.keys import NULL, SPAN
from bayes_explorer.posteriors.one_group import one
from bayes_explorer.posteriors.results import evidence, selected
from bayes_explorer.posteriors.screen import shaded
from bayes_explorer.posteriors.tables import chance_row, side_by_side, value_row
from bayes_explorer.posteriors.wording import NO_CANDIDATE
from bayes_explorer.problems.proportion import Proportion


def _likelihood(s: Scenario) -> Node:
    """On its own scale: beside the posterior it is too low to see."""
    curve, top = chance_curve(one(s).data, one(s).scaled(), s[SPAN], least=1e-4)
    record = f"{whole(one(s).data.count)} for {whole(one(s).data.size)}"
    figure = Figure(value_axis(s, *s[SPAN]), Axis.up_to(top, f"Chance of {record}", "percent"))
    figure.must_show(*s[SPAN], top)
    figure.curve(curve, "Likelihood", **LIKELIHOOD)
    return figure.node(f"Chart of the chance of going {record}, for each batting average.")


@quiet
def _rise(s: Scenario) -> list[Child]:
    result = selected(s)
    before, after, average = result.exact.before.mean, result.exact.mean, s.style.setting(s[NULL])
    start, end = (strong(s.style.value(mean, result.exact.sd)) for mean in (before, after))
    moves = (f"rises from {start} to {end}", f"falls from {start} to {end}", f"stays at {end}")
    moved = choose(np.where(alike(start, end), 2, after < before), moves)
    below = [summary.under(s[NULL]) for summary in (result.exactly, result.roughly)]
    said = (
        f"The expected average {moved}. The chance that the player is really below {average} is"
        f" {strong(chance(below[0]))}."
    )
    said = either(np.isnan(after), NO_CANDIDATE, said)
    rows = [
        value_row(result, "Mean before", lambda summary: summary.posterior.before.mean),
        value_row(result, "Mean after", lambda summary: summary.posterior.mean),
        chance_row(f"Chance of being below {average}", *below),
        chance_row(
            "Probability of the data",
            *(evidence(p, result.data) for p in (result.exact, result.grid)),
        ),
    ]
    return panel(
        [
            slider(s, "successes"),
            slider(s, "failures"),
            slider(s, "null", "League average"),
        ],
        tag(
            "div.pair",
            _likelihood(s),
            shaded(s, 0.0, s[NULL], "Below average").figure.node(said),
        ),
        answer(said),
        side_by_side(s, "Before and after", rows),
        prose(
            "The likelihood is the chance of this record for each possible average. Weighted"
            " by the prior,",
            f"it comes to {precise_chance(evidence(result.exact, result.data))}: the probability"
            " of the data.",
            "The less the prior lets players differ, the less a few at-bats move the estimate.",
        ),
    )


def _script(s: Scenario) -> str:
    average = s[NULL]
    return f"""
        print("mean before", update(prior, (0, 0))[1] @ x)
        print("mean after", posterior @ x)
        print("chance of being below {average}:", posterior @ (x < {average}))
        print("probability of the data", np.exp(log_total))"""


RISE = Question(
    "rise", "How much did we learn?", _rise, Proportion, _script, cost=0.5, in_report=True
)
