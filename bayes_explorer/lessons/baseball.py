"""Baseball: a strong prior meets a little data."""

from dataclasses import replace

import numpy as np

from bayes_core.arrays import quiet
from bayes_explorer.charts.beliefs import value_axis
from bayes_explorer.charts.curves import chance_curve
from bayes_explorer.charts.figure import LIKELIHOOD, Axis, Figure
from bayes_explorer.display.markup import Child, Node, answer, prose, tag
from bayes_explorer.display.numbers import chance, precise_chance, whole
from bayes_explorer.display.text import alike, choose, either, strong
from bayes_explorer.lessons.common import questions
from bayes_explorer.model.analysis import evidence
from bayes_explorer.model.families import PriorChoice
from bayes_explorer.model.scenario import Scenario, Setting
from bayes_explorer.model.words import Words
from bayes_explorer.views.controls import panel, slider
from bayes_explorer.views.scene import Page, Question, Scene
from bayes_explorer.views.screen import (
    chance_row,
    lesson_screen,
    side_by_side,
    value_row,
)
from bayes_explorer.views.summaries import PREDICTION, shaded
from bayes_explorer.views.wording import NO_CANDIDATE

WORDS = Words("hit", "hits", "out", "outs", "at-bat", "at-bats", "batting average")


def _screen(scene: Scene) -> list[Child]:
    s = scene.scenario
    return lesson_screen(
        scene,
        "How good is this player?",
        f"A new player goes {whole(s.successes)} for {whole(s.data.size)}. The prior says how"
        " batting averages are spread.",
    )


def _likelihood(s: Scenario) -> Node:
    """On its own scale: beside the posterior it is too low to see."""
    curve, top = chance_curve(s.data, s.span, least=1e-4)
    record = f"{whole(s.successes)} for {whole(s.data.size)}"
    figure = Figure(value_axis(s, *s.span), Axis.up_to(top, f"Chance of {record}", "percent"))
    figure.must_show(*s.span, top)
    figure.curve(curve, "Likelihood", **LIKELIHOOD)
    return figure.node(f"Chart of the chance of going {record}, for each batting average.")


@quiet
def _rise(scene: Scene) -> list[Child]:
    s, result = scene.scenario, scene.result
    before, after, average = result.exact.before.mean, result.exact.mean, s.style.setting(s.null)
    start, end = (strong(s.style.value(mean, result.exact.sd)) for mean in (before, after))
    moves = (f"rises from {start} to {end}", f"falls from {start} to {end}", f"stays at {end}")
    moved = choose(np.where(alike(start, end), 2, after < before), moves)
    below = [summary.under(s.null) for summary in (result.exactly, result.roughly)]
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
            *(evidence(p) for p in (result.exact, result.grid)),
        ),
    ]
    return panel(
        [
            slider(scene, "successes"),
            slider(scene, "failures"),
            slider(scene, "null", "League average"),
        ],
        tag(
            "div.pair",
            _likelihood(s),
            shaded(scene, 0.0, s.null, "Below average").figure.node(said),
        ),
        answer(said),
        side_by_side(s, "Before and after", rows),
        prose(
            "The likelihood is the chance of this record for each possible average. Weighted"
            " by the prior,",
            f"it comes to {precise_chance(evidence(result.exact))}: the probability of the data.",
            "The less the prior lets players differ, the less a few at-bats move the estimate.",
        ),
    )


def _rise_script(scene: Scene) -> str:
    average = scene.scenario.null
    return f"""
        print("mean before", update(prior, (0, 0))[1] @ x)
        print("mean after", posterior @ x)
        print("chance of being below {average}:", posterior @ (x < {average}))
        print("probability of the data", np.exp(log_total))"""


PAGE = Page(
    Scenario(
        Setting("baseball", "trials one", WORDS, "average"),
        successes=3,
        failures=0,
        prior=(PriorChoice("normal", (0.26, 0.033)),),
        support=(0, 1),
        span=(0, 0.5),
        grid=50,
        between=(0.26, 0.3),
        null=0.26,
        future=3,
    ),
    _screen,
    questions(
        "This lesson",
        Question(
            "rise", "How much did we learn?", _rise, cost=0.5, in_report=True, script=_rise_script
        ),
        replace(PREDICTION, title="What happens in the next game?"),
    ),
    credit="The problem is from Allen Downey's Bite Size Bayes.",
)
