"""The Euro problem: is a coin biased?"""

import numpy as np

from bayes_core import DiscretePosterior, ExactPosterior
from bayes_core.arrays import Number, quiet, stack
from bayes_explorer.charts.figure import Axis, Figure
from bayes_explorer.display.markup import Child, answer, prose, row, table, tag, when
from bayes_explorer.display.numbers import (
    chance,
    counted,
    precise,
    precise_chance,
    significant,
    whole,
)
from bayes_explorer.display.text import capital, choose, either, strong
from bayes_explorer.exports.script import grid_of
from bayes_explorer.lessons.common import questions
from bayes_explorer.model.analysis import is_impossible
from bayes_explorer.model.families import PriorChoice
from bayes_explorer.model.scenario import Scenario, Setting
from bayes_explorer.model.words import Words
from bayes_explorer.views.controls import button, buttons, panel, slider
from bayes_explorer.views.fairness import FAIRNESS
from bayes_explorer.views.priors import add_prior
from bayes_explorer.views.scene import Page, Question, Scene
from bayes_explorer.views.screen import curves_chart, lesson_screen, picture
from bayes_explorer.views.summaries import RANGE
from bayes_explorer.views.wording import favour, prior_name

_FAIR = 0.5
_ODD_SIZES = np.array([11, 21, 31, 41, 51, 75, 101, 125, 151, 175, 201, 225, 251])


def _screen(scene: Scene) -> list[Child]:
    s = scene.scenario
    spun, heads = counted(s.data.size, "time", "times"), counted(s.successes, "time", "times")
    story = f"Spun on its edge {spun}, a Belgian one-euro coin came up heads {heads}."
    if s.quiz == "ask":
        return lesson_screen(scene, "Is this coin biased?", story)
    fair = when(~is_impossible(scene.result.exact), tag("p.note", _fair_or_not(scene)))
    return lesson_screen(scene, "Is this coin biased?", story, fair)


def _fair_or_not(scene: Scene) -> str:
    """An interval is not a test, so the verdict is the Bayes factor's."""
    weighed = scene.at_once.result
    if isinstance(weighed.exact, DiscretePosterior):
        fair = strong(chance(weighed.exactly.within(_FAIR, _FAIR)))
        return f"Among these candidates, the chance that it is fair is {fair}."
    return favour(weighed.exact.log_bayes_factor(_FAIR), "biased", "fair", digits=3)


@quiet
def _swamping(scene: Scene) -> list[Child]:
    s, results = scene.scenario, scene.results
    rows = [
        row(
            [
                capital(prior_name(s, i)),
                *(precise(x, r.exact.sd) for x in (r.exact.mean, r.grid.mean, r.grid.mode)),
            ]
        )
        for i, r in enumerate(results)
    ]
    means, sds = (stack(tuple(getattr(r.exact, name) for r in results)) for name in ("mean", "sd"))
    gap, narrowest = np.ptp(means, axis=0), sds.min(axis=0)
    apart = f"{significant(np.round(100 * gap, 9), 2)} percentage points"
    verdicts = (
        f"{strong('Hardly: the data swamp the prior.')} The means differ by only {apart}.",
        f"{strong('Yes, it still shows.')} The posteriors differ in place or width. More spins"
        " would bring them closer, unless a prior rules out the truth.",
        "Add a second prior to find out.",
        "The data rule out one of these priors.",
        f"{strong('It is all that matters so far:')} there are no data yet.",
        f"{strong('These answers are alike,')} but the data have not outweighed the priors.",
    )
    differ = (gap > narrowest / 4) | (np.ptp(sds, axis=0) > narrowest / 20)
    first = stack(tuple(r.exact.before.sd for r in scene.at_once.results), sds.shape[1:])
    outweighed = (sds < first / 2).all(axis=0)
    case = np.select(
        [s.all_data.size == 0, len(results) == 1, np.isnan(gap), differ, outweighed],
        [4, 2, 3, 1, 0],
        5,
    )
    # Opened unasked, this sits just under the same picture.
    figure = picture(scene, curves_chart(scene)) if s.question else None
    grid = f"on {whole(s.grid)} points"
    return panel(
        [
            slider(scene, "successes"),
            slider(scene, "failures"),
            buttons(button("Add a prior", add_prior)) if len(results) == 1 else None,
        ],
        figure,
        answer(choose(case, verdicts)),
        table(
            "The priors' answers",
            ["Prior", "Exact mean", f"Mean {grid}", f"Mode (MAP) {grid}"],
            rows,
        ),
        prose(
            "The lesson opens with two priors. The uniform says that every chance of heads is"
            " equally",
            "likely, and the triangle that coins are usually near fair. With few spins, the"
            " choice shows.",
        ),
    )


def _allows_fair(posterior: ExactPosterior) -> Number:
    low, high = posterior.prior.bounds
    return (low <= _FAIR <= high) & (posterior.prior.log_density(_FAIR) > -np.inf)


@quiet
def _one_point(scene: Scene) -> list[Child]:
    s, result, point = scene.scenario, scene.result, scene.scenario.style.setting(_FAIR)
    if isinstance(result.exact, DiscretePosterior):
        return [
            answer(
                "With a few candidates, a single value does have a chance:"
                f" {strong(chance(result.exactly.within(_FAIR, _FAIR)))} for {point}."
            )
        ]

    def hits(size: Number) -> Number:
        steps = (_FAIR - s.span[0]) / (s.span[1] - s.span[0]) * (size - 1)
        return (
            (np.abs(steps - np.round(steps)) < 1e-9) & (s.span[0] <= _FAIR) & (s.span[1] >= _FAIR)
        )

    now, finer = result.grid.at(_FAIR), result.on(2 * s.grid - 1).at(_FAIR)
    others = stack(tuple(result.on(size).at(_FAIR) for size in _ODD_SIZES))
    top = np.fmax(np.fmax.reduce(others[2:], axis=0), 1e-300)
    figure = Figure(
        Axis(0, np.maximum(260, 1.04 * s.grid), "Grid points", "count"),
        Axis.up_to(top, f"Chance of exactly {point}", "percent"),
    )
    figure.must_show(0, s.grid, 0)
    figure.add(
        "dot",
        _ODD_SIZES,
        np.where(others > 0, others, np.nan),
        name="Other grids",
        color="series0",
        size=36,
    )
    figure.add("dot", [s.grid], [now], name="This grid", color="accent", size=140)
    shown = [strong(precise_chance(np.maximum(p, 5e-324))) for p in (now, finer)]
    said = either(
        hits(s.grid),
        f"On {whole(s.grid)} points it seems to be {shown[0]}, but on {whole(2 * s.grid - 1)}"
        f" it is {shown[1]}. The exact answer is {strong('0')}.",
        f"A grid of {whole(s.grid)} points has {strong(f'no point at {point}')}, so it says 0."
        + either(
            s.span == (0, 1),
            " With an even number of points, the middle falls between two of them.",
        ),
    )
    ruled_out = f"The prior rules out {point}, so every grid says {strong('0')}."
    said = either(_allows_fair(result.exact), said, ruled_out)
    return panel(
        [slider(scene, "grid.odd")],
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


def _point_script(scene: Scene) -> str:
    s = scene.scenario
    return f"""
        for size in {int(s.grid)}, {2 * int(s.grid) - 1}:
            x, posterior, _ = update(prior, data, {grid_of(s, "size")})
            print("chance of exactly {_FAIR} on", len(x), "points:", posterior @ (x == {_FAIR}))"""


PAGE = Page(
    Scenario(
        Setting("euro", "trials one", Words(trial="spin", trials="spins"), reach=250),
        successes=140,
        failures=110,
        prior=(PriorChoice("uniform"), PriorChoice("triangle", (0.5,))),
        support=(0, 1),
    ),
    _screen,
    questions(
        "This lesson",
        Question("swamp", "Does the prior matter?", _swamping, cost=0.2, in_report=True),
        Question(
            "point",
            "What is the chance it is exactly fair?",
            _one_point,
            cost=2,
            in_report=True,
            script=_point_script,
        ),
        RANGE,
        FAIRNESS,
    ),
    credit=(
        "The problem is from David MacKay's Information Theory, Inference, and Learning"
        " Algorithms, by way of Allen Downey's Bite Size Bayes."
    ),
)
