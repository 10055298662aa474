"""The Euro problem: is a coin biased?"""

from dataclasses import replace

import numpy as np

from bayes_core import DiscretePosterior
from bayes_explorer.display.markup import Child, tag, when
from bayes_explorer.display.numbers import chance, counted
from bayes_explorer.display.text import strong
from bayes_explorer.lessons.common import COIN, after_earlier, questions
from bayes_explorer.page.page import Page
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.families import FLAT, PriorChoice
from bayes_explorer.posteriors.one_group import at_once, one
from bayes_explorer.posteriors.results import is_impossible, selected
from bayes_explorer.posteriors.screen import lesson_screen
from bayes_explorer.posteriors.wording import favour
from bayes_explorer.problems.proportion import Proportion
from bayes_explorer.questions.fairness import FAIRNESS
from bayes_explorer.questions.one_point import ONE_POINT
from bayes_explorer.questions.ranges import RANGE
from bayes_explorer.questions.swamping import SWAMPING


def _heading(s: Scenario) -> tuple[str, str]:
    spun, heads = (counted(n, "time", "times") for n in (one(s).data.size, one(s).data.count))
    story = f"Spun on its edge {spun}, a Belgian one-euro coin came up heads {heads}."
    return "Is this coin biased?", story + after_earlier(s)


def _screen(s: Scenario) -> list[Child]:
    return lesson_screen(
        s, when(np.logical_not(is_impossible(selected(s).exact)), tag("p.note", _fair_or_not(s)))
    )


def _fair_or_not(s: Scenario) -> str:
    """An interval is not a test, so the verdict is the Bayes factor's."""
    weighed = selected(at_once(s))
    if isinstance(weighed.exact, DiscretePosterior):
        fair = strong(chance(weighed.exactly.within(0.5, 0.5)))
        return f"Among these candidates, the chance that it is fair is {fair}."
    return favour(weighed.exact.log_bayes_factor(0.5), "biased", "fair", digits=3)


PAGE = Page(
    path="euro",
    problem=Proportion(140, 110),
    settings={"prior": (FLAT, PriorChoice("triangle", (0.5,))), "support": (0, 1)},
    words=replace(COIN, trial="spin", trials="spins"),
    reach=250,
    heading=_heading,
    screen=_screen,
    questions=questions("This lesson", SWAMPING, ONE_POINT, RANGE, FAIRNESS),
    credit=(
        "The problem is from David MacKay's Information Theory, Inference, and Learning"
        " Algorithms, by way of Allen Downey's Bite Size Bayes."
    ),
)
