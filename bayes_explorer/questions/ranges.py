"""The probability of a range."""

import numpy as np

from bayes_core import DiscretePosterior
from bayes_explorer.display.markup import Child, answer, prose
from bayes_explorer.display.numbers import chance
from bayes_explorer.display.text import either, sentences, strong
from bayes_explorer.page.controls import panel, slider
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.keys import BETWEEN, GRID, SPAN
from bayes_explorer.posteriors.one_group import OneGroup
from bayes_explorer.posteriors.results import is_impossible, selected
from bayes_explorer.posteriors.screen import shaded
from bayes_explorer.posteriors.tables import grid_warning, range_row, side_by_side
from bayes_explorer.posteriors.wording import NO_CANDIDATE


def _range(s: Scenario) -> list[Child]:
    result, (low, high) = selected(s), s[BETWEEN]
    start, end = s.style.setting(low), s.style.setting(high)
    exact, grid = chance(result.exactly.chance(low, high)), chance(result.roughly.chance(low, high))
    said = (
        f"The {s.words.unknown} is over {start} and at most {end} with probability {strong(exact)}."
    )
    if isinstance(result.exact, DiscretePosterior):
        on_edge = result.exactly.within(low, low)
        more = f"That leaves out exactly {start}, whose chance is {strong(chance(on_edge))}."
        said = sentences(said, either(on_edge > 0, more))
    said = either(is_impossible(result.exact), NO_CANDIDATE, said)
    rows = [
        range_row(result, f"Up to {start}", -np.inf, low),
        range_row(result, f"Over {start}, up to {end}", low, high),
        range_row(result, f"Over {end}", high, np.inf),
        range_row(result, f"Everything up to {end}", -np.inf, high),
    ]
    half = (s[SPAN][1] - s[SPAN][0]) / (s[GRID] - 1) / 2
    on_point = np.abs(((high - s[SPAN][0]) / (2 * half) + 0.5) % 1 - 0.5) < 1e-6
    cause = either(
        on_point & (high >= s[SPAN][0]) & (high < s[SPAN][1]),
        f"So the point {end} brings in everything up to {s.style.value(high + half, 3 * half)}.",
        "So an end of the range takes in, or leaves out, part of a step.",
    )
    return panel(
        [slider(s, "between.0"), slider(s, "between.1"), slider(s, "grid")],
        shaded(s, low, high, "The range").figure.node(said),
        answer(said, either(np.isnan(result.grid.mean), "", f"The grid says {grid}.")),
        side_by_side(s, "Probabilities of ranges", rows),
        grid_warning(result),
        None
        if isinstance(result.exact, DiscretePosterior)
        else prose(
            "A probability is an area under the curve. On a grid, each point stands for everything",
            f"within half a step of it. {cause} More points shrink that error.",
        ),
    )


def _script(s: Scenario) -> str:
    low, high = s[BETWEEN]
    return f"""
        print("up to {low}:", posterior[x <= {low}].sum())
        print("over {low}, up to {high}:", posterior[(x > {low}) & (x <= {high})].sum())
        print("over {high}:", posterior[x > {high}].sum())"""


RANGE = Question("range", "How likely is a range?", _range, OneGroup, _script, in_report=True)
