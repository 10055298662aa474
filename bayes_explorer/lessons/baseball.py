"""Baseball: a strong prior meets a little data."""

from dataclasses import replace

from bayes_explorer.display.numbers import Style, whole
from bayes_explorer.lessons.common import BATTING, after_earlier, questions
from bayes_explorer.page.page import Page
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.families import PriorChoice
from bayes_explorer.posteriors.one_group import one
from bayes_explorer.problems.proportion import Proportion
from bayes_explorer.questions.prediction import PREDICTION
from bayes_explorer.questions.rise import RISE


def _heading(s: Scenario) -> tuple[str, str]:
    data = one(s).data
    return "How good is this player?", (
        f"A new player goes {whole(data.count)} for {whole(data.size)}.{after_earlier(s)} The prior"
        " says how batting averages are spread."
    )


PAGE = Page(
    path="baseball",
    problem=Proportion(3, 0),
    settings={
        "prior": (PriorChoice("normal", (0.26, 0.033)),),
        "support": (0, 1),
        "span": (0, 0.5),
        "grid": 50,
        "between": (0.26, 0.3),
        "null": 0.26,
        "future": 3,
    },
    words=BATTING,
    style=Style("average"),
    heading=_heading,
    questions=questions(
        "This lesson", RISE, replace(PREDICTION, title="What happens in the next game?")
    ),
    credit="The problem is from Allen Downey's Bite Size Bayes.",
)
