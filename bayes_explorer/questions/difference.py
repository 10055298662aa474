"""By how much two groups differ."""

from typing import Any

import numpy as np

from bayes_core.arrays import quiet, stack
from bayes_explorer.charts.figure import Figure
from bayes_explorer.display.markup import Child, answer, warning
from bayes_explorer.display.numbers import Style
from bayes_explorer.display.text import either, strong, throughout
from bayes_explorer.page.controls import button, buttons, panel, slider
from bayes_explorer.page.edits import action
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.difference_chart import difference_figure
from bayes_explorer.posteriors.duel_words import (
    conflicts,
    difference_sentence,
    gap_likely,
    lead_caveat,
)
from bayes_explorer.posteriors.keys import BETTER, LEVEL
from bayes_explorer.posteriors.naming import direction_menu
from bayes_explorer.posteriors.priors import prior_of, with_prior
from bayes_explorer.posteriors.results import selected
from bayes_explorer.posteriors.wording import NO_CANDIDATE
from bayes_explorer.problems.pair import SECOND, Pair, duel


def _difference_figure(s: Scenario) -> Figure:
    side = "above" if s[BETTER] == "higher" else "below"
    title = f"{duel(s).names[0]} minus {duel(s).names[1]} ({side} 0, {duel(s).names[0]} is better)"
    figure = difference_figure(s, selected(s).exact, duel(s).second.exact, duel(s).gap, title)
    figure.upright(0.0, "No difference")
    return figure


def _lift(s: Scenario) -> str:
    comparison = duel(s).comparison
    ratios = np.asarray(
        comparison.ratio(stack(((1 - s[LEVEL]) / 2, 0.5, (1 + s[LEVEL]) / 2), comparison.shape))
    )
    width = np.fmin(np.log(ratios[2] / ratios[0]) / 4, 0.9)
    percents = (
        Style("number").value(100 * (ratio - 1), 100 * width * np.maximum(ratio, 0.01)) + "%"
        for ratio in ratios
    )
    low, median, high = map(either, ratios < np.inf, percents, ["unlimited"] * 3)
    return (
        f"Relative to {duel(s).names[1]}, that is a"
        f" {'lift' if s[BETTER] == 'higher' else 'change'} of"
        f" about {strong(median)} (the median), and {gap_likely(duel(s))} likely to be {low} to"
        f" {high}."
    )


@quiet
def _difference(s: Scenario) -> list[Child]:
    if throughout(duel(s).impossible):
        return [warning(True, NO_CANDIDATE)]
    said = difference_sentence(s, duel(s))
    swap = buttons(button("Swap the groups", swap_groups))
    return panel(
        [direction_menu(s), slider(s, "level"), swap],
        _difference_figure(s).node(said),
        answer(said, lead_caveat(s, duel(s))),
        answer(_lift(s)),
        *conflicts(duel(s)),
    )


@action
def swap_groups(s: Scenario, text: str) -> Scenario:
    pair, changes = s.posing(Pair), dict[str, Any]()
    for name in (*pair.counts, "label") if pair.second else ():
        changes |= {name: s.value(name + SECOND), name + SECOND: s.value(name)}
    swapped = s.with_data(**changes, seen=pair.one.seen)
    return (
        with_prior(swapped, "prior", pair.prior).but(prior_b=prior_of(s)) if pair.prior else swapped
    )


def _script(s: Scenario) -> str:
    return f"""
        from scipy.optimize import bisect

        def solve(chance_above, reach):  # the interval's low end, the median and the high end
            tails = (1 + np.array([1, 0, -1]) * {s[LEVEL]}) / 2
            ends = [lambda v, tail=tail: chance_above(v) - tail for tail in tails]
            return [bisect(f, -reach, reach) if f(-reach) > 0 > f(reach) else np.nan for f in ends]

        print("difference: mean", first[1] @ first[0] - second[1] @ second[0])
        reach = 1 + first[0].max() + second[0].max()
        gaps = solve(lambda margin: beats(first, second, margin), reach)
        print("difference: low, median, high", *np.round(gaps, 10))
        logs = solve(lambda log: beats(first, second, ratio=np.exp(log)), 600)
        print("ratio: low, median, high", *np.exp(logs))"""


DIFFERENCE = Question(
    "difference", "By how much?", _difference, Pair, _script, cost=8, in_report=True
)
