"""The mistake of asking for the probability of one exact value."""

import numpy as np

from bayes_core import DiscretePosterior, ExactPosterior
from bayes_core.arrays import Number, Truth, plain, quiet, stack
from bayes_explorer.charts.figure import Figure
from bayes_explorer.charts.marks import Axis
from bayes_explorer.display.markup import Child, answer, prose
from bayes_explorer.display.numbers import chance, precise_chance, whole
from bayes_explorer.display.text import either, strong
from bayes_explorer.page.controls import panel, slider
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.keys import GRID, SPAN
from bayes_explorer.posteriors.results import selected
from bayes_explorer.posteriors.script import grid_of
from bayes_explorer.problems.proportion import Proportion

_FAIR = 0.5
_ODD_SIZES = np.array([11, 21, 31, 41, 51, 75, 101, 125, 151, 175, 201, 225, 251])


def _allows_fair(posterior: ExactPosterior) -> Truth:
    low, high = posterior.prior.bounds
    return (low <= _FAIR <= high) & (posterior.prior.log_density(_FAIR) > -np.inf)


@quiet
def _one_point(s: Scenario) -> list[Child]:
    result, point = selected(s), s.style.setting(_FAIR)
    if isinstance(result.exact, DiscretePosterior):
        return [
            answer(
                "With a few candidates, a single value does have a chance:"
                f" {strong(chance(result.exactly.within(_FAIR, _FAIR)))} for {point}."
            )
        ]

    def hits(size: Number) -> Truth:
        steps: Number = (_FAIR - s[SPAN][0]) / (s[SPAN][1] - s[SPAN][0]) * (size - 1)
        return (
            (plain(np.abs(steps - np.round(steps))) < 1e-9)
            & (s[SPAN][0] <= _FAIR)
            & (s[SPAN][1] >= _FAIR)
        )

    now, finer = result.grid.at(_FAIR), result.on(2 * s[GRID] - 1).at(_FAIR)
    others = stack(tuple(result.on(size).at(_FAIR) for size in _ODD_SIZES))
    top = np.fmax(np.fmax.reduce(others[2:], axis=0), 1e-300)
    figure = Figure(
        Axis(0, np.maximum(260, 1.04 * s[GRID]), "Grid points", "count"),
        Axis.up_to(top, f"Chance of exactly {point}", "percent"),
    )
    figure.must_show(0, s[GRID], 0)
    figure.add(
        "dot",
        _ODD_SIZES,
        np.where(others > 0, others, np.nan),
        name="Other grids",
        color="series0",
        size=36,
    )
    figure.add("dot", [s[GRID]], [now], name="This grid", color="accent", size=140)
    shown = [strong(precise_chance(np.maximum(p, 5e-324))) for p in (now, finer)]
    said = either(
        hits(s[GRID]),
        f"On {whole(s[GRID])} points it seems to be {shown[0]}, but on {whole(2 * s[GRID] - 1)}"
        f" it is {shown[1]}. The exact answer is {strong('0')}.",
        f"A grid of {whole(s[GRID])} points has {strong(f'no point at {point}')}, so it says 0."
        + either(
            s[SPAN] == (0, 1),
            " With an even number of points, the middle falls between two of them.",
        ),
    )
    ruled_out = f"The prior rules out {point}, so every grid says {strong('0')}."
    said = either(_allows_fair(result.exact), said, ruled_out)
    return panel(
        [slider(s, "grid.odd")],
        figure.node(said),
        answer(said),
        prose(
            "It is tempting to read off the grid's probability for one value. But a finer"
            " grid shares the",
            "same probability among more points, so that number shrinks toward zero.",
            "It describes the grid, not the coin. Ask about a range instead.",
            "This slider takes odd sizes, which have a middle point. Type an even one to see why.",
        ),
    )


def _script(s: Scenario) -> str:
    return f"""
        for size in {int(s[GRID])}, {2 * int(s[GRID]) - 1}:
            x, posterior, _ = update(prior, data, {grid_of(s, "size")})
            print("chance of exactly {_FAIR} on", len(x), "points:", posterior @ (x == {_FAIR}))"""


ONE_POINT = Question(
    "point",
    "What is the chance it is exactly fair?",
    _one_point,
    Proportion,
    _script,
    cost=2,
    in_report=True,
)
