"""Two groups: an A/B test."""

from bayes_explorer.display.words import Words
from bayes_explorer.lessons.common import pair_heading, questions
from bayes_explorer.page.page import Page
from bayes_explorer.problems.pair import Pair
from bayes_explorer.problems.proportion import Proportion
from bayes_explorer.questions.choice import CHOICE
from bayes_explorer.questions.difference import DIFFERENCE
from bayes_explorer.questions.pair_setup import SETUP
from bayes_explorer.questions.upload import UPLOAD

PAGE = Page(
    path="two_groups",
    problem=Pair(
        Proportion(20_034, 44_700 - 20_034),
        {"successes": 20_119, "failures": 45_489 - 20_119},
        ("Gate 30", "Gate 40"),
    ),
    settings={"support": (0, 1), "margin": 0.005},
    words=Words("return", "returns", "drop-out", "drop-outs", "player", "players", "return rate"),
    heading=lambda s: pair_heading(s, "Is {} better than {}?"),
    questions=questions("Compare them", DIFFERENCE, CHOICE, SETUP, UPLOAD),
    credit=(
        "The opening figures are from the Cookie Cats data set: players who came back a day"
        " later, with the game's first gate at level 30 or at level 40."
    ),
)
