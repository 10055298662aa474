"""How the same clues lead to another posterior when the base rate is another."""

import numpy as np
from scipy.special import expit, logit

from bayes_core.arrays import Table, lead, quiet
from bayes_explorer.charts.arcs import sorted_edges, traced
from bayes_explorer.charts.figure import GUIDE, Figure, series
from bayes_explorer.charts.marks import Axis
from bayes_explorer.display.markup import Child, answer, prose
from bayes_explorer.display.numbers import chance, from_log, uncertain
from bayes_explorer.display.text import either, strong
from bayes_explorer.page.controls import panel, slider
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.problems.hypotheses import Hypotheses, explained
from bayes_explorer.questions.odds import has_two


@explained
@quiet
def _base_rate(s: Scenario, problem: Hypotheses) -> list[Child]:
    found, name = problem.posterior, problem.names[0]
    ratio = found.log_likelihoods[0] - found.log_likelihoods[1]
    gentle = np.clip(ratio, -14, 14)  # beyond this, the curve lies along the frame

    def posterior(base: Table) -> Table:
        return np.asarray(expit(logit(base) + gentle))

    bends = expit(lead(np.arange(-6.0, 7, 2), np.ndim(gentle)) - gentle)
    curve = traced(posterior, sorted_edges(0.0, 1.0, bends), (0.0, 1.0), 1.0)
    figure = Figure(
        Axis(0, 1, f"Base rate: the prior chance of {name}", "percent"),
        Axis(0, 1.04, "Posterior", "percent"),
    )
    figure.add("line", [0.0, 1.0], [0.0, 1.0], name="With no clue", **GUIDE | {"color": "muted"})
    figure.curve(curve, "After these clues", **series(0))
    figure.add(
        "dot", [found.prior[0]], [found.probabilities[0]], name="Now", color="accent", size=120
    )
    base, now = (
        chance(from_log(logs[0], logs[0] == 0))
        for logs in (found.log_prior, found.log_probabilities)
    )
    said = f"From a base rate of {base}, the chance of {name} becomes {strong(now)}."
    even = (
        "To make it as likely as not, the base rate would have to be"
        f" {strong(chance(uncertain(expit(-ratio))))}."
    )
    weights = [
        slider(s, f"hypothesis.{i}.0", f"Prior weight of {each}")
        for i, each in enumerate(problem.names)
    ]
    return panel(
        weights,
        figure.node(said),
        answer(said, either(np.isfinite(ratio), even)),
        prose(
            "The base rate is how common something is before any clue. A good test for something"
            " rare still gives mostly false alarms."
        ),
    )


def _script(s: Scenario) -> str:
    return """
        for base in 0.001, 0.01, 0.1, 0.5:
            product = likelihood * [base, 1 - base]
            print("a base rate of", base, "becomes", product[0] / product.sum())"""


BASE_RATE = Question(
    "base", "Does the base rate matter?", _base_rate, Hypotheses, _script, applies=has_two, cost=3
)
