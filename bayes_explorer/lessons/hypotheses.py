"""Bayes's rule for named hypotheses. It opens on a medical test."""

from bayes_explorer.display.words import Words
from bayes_explorer.link.entries import Entry
from bayes_explorer.page.page import Page
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.problems.hypotheses import Hypotheses
from bayes_explorer.questions.areas import AREAS
from bayes_explorer.questions.base_rate import BASE_RATE
from bayes_explorer.questions.next_clue import NEXT_CLUE
from bayes_explorer.questions.odds import ODDS
from bayes_explorer.questions.people import PEOPLE
from bayes_explorer.questions.share import SHARE


def _heading(s: Scenario) -> tuple[str, str]:
    if s.told and s.posing(Hypotheses).is_chance("positive"):
        return "A test says positive. Are you ill?", (
            "The weights say how many are ill and well. A likelihood is the chance of a positive"
            " test."
        )
    return (
        "Which hypothesis is true?",
        "Weigh each by its prior, and by how well it predicted the clues.",
    )


PAGE = Page(
    path="hypotheses",
    problem=Hypotheses(
        (Entry("ill", (1.0,)), Entry("well", (99.0,))),
        (Entry("positive", (0.95, 0.05)),),
        ("positive",),
    ),
    words=Words(trial="person", trials="people", showing="who test"),
    heading=_heading,
    questions={"The same update": (PEOPLE, AREAS, ODDS), "Further": (BASE_RATE, NEXT_CLUE, SHARE)},
)
