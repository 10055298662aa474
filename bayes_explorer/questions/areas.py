"""The update as areas: prior × likelihood is a rectangle, and the total is all of them."""

import numpy as np

from bayes_core.arrays import Table, quiet
from bayes_explorer.charts.figure import Figure
from bayes_explorer.charts.marks import Axis
from bayes_explorer.display.markup import Child, answer, prose, tag
from bayes_explorer.display.numbers import chance, from_log
from bayes_explorer.display.text import either, strong
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.problems.hypotheses import Hypotheses, explained, shade


def _columns(problem: Hypotheses, widths: Table, heights: Table, x: str, y: Axis) -> Figure:
    """A column for each hypothesis. Those of the first picture are pale above their height."""
    figure, rights = Figure(Axis(0, 1, x, "percent"), y), widths.cumsum(axis=0)
    for i, name in enumerate(problem.names):
        left, right = [rights[i] - widths[i]], [rights[i]]
        figure.add(
            "rect", left, [0.0], right, [1.0], keyed=True, color=shade(i)["color"], opacity=0.13
        )
        figure.add("rect", left, [0.0], right, [heights[i]], name=name, keyed=True, **shade(i))
    figure.add(
        "rule", rights[:-1], [0.0], rights[:-1], [1.0], color="paper", strokeWidth=0.5, keyed=True
    )
    return figure


@explained
@quiet
def _areas(s: Scenario, problem: Hypotheses) -> list[Child]:
    found = problem.posterior
    logs, largest = found.log_likelihoods, found.log_likelihoods.max(axis=0)
    scaled = (largest > 0) | (largest < np.log(0.02))  # ratios, or too low to see
    heights = np.exp(logs - np.where(scaled, largest, 0))
    up = Axis(0, 1, either(scaled, "Likelihood ÷ the largest", "Likelihood"), "percent")
    before = _columns(problem, found.prior, heights, "Prior", up)
    after = _columns(
        problem, found.probabilities, np.ones(len(heights)), "Posterior", Axis(0, 1, "", "none")
    )
    shares = [
        f"{name} {strong(chance(from_log(log, log == 0)))}"
        for name, log in zip(problem.names, found.log_probabilities, strict=True)
    ]
    said = f"Each one's share of the solid area is its posterior: {', '.join(shares)}."
    return [
        tag(
            "div.pair",
            before.node(f"Each of {len(heights)} hypotheses as a column."),
            after.node(said),
        ),
        answer(said),
        prose(
            "A column is as wide as its prior, and solid as high as its likelihood, so its solid",
            "area is prior × likelihood. The clues rule out the pale parts. Dividing by the total",
            "stretches what is left to fill the whole picture again.",
        ),
    ]


AREAS = Question("areas", "As areas", _areas, Hypotheses)
