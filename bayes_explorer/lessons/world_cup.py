"""The World Cup problem: rates of events."""

from bayes_explorer.display.words import Words
from bayes_explorer.lessons.common import pair_heading, questions
from bayes_explorer.page.page import Page
from bayes_explorer.posteriors.families import PriorChoice
from bayes_explorer.problems.pair import Pair
from bayes_explorer.problems.rate import Rate
from bayes_explorer.questions.agreement import AGREEMENT
from bayes_explorer.questions.choice import CHOICE
from bayes_explorer.questions.difference import DIFFERENCE
from bayes_explorer.questions.more_data import MORE
from bayes_explorer.questions.own_rate import OWN_RATE
from bayes_explorer.questions.pair_setup import SETUP
from bayes_explorer.questions.rematch import REMATCH
from bayes_explorer.questions.upload import UPLOAD

PAGE = Page(
    path="world_cup",
    problem=Pair(Rate(4, 1.0), {"events": 2, "exposure": 1.0}, ("France", "Croatia")),
    settings={
        "prior": (PriorChoice("gamma", (1.4, 1)),),
        "span": (0, 10),
        "between": (1, 3),
        "null": 1.4,
        "future": 1,
        "threshold": 3,
    },
    words=Words.own("goal", "match"),
    reach=20,
    heading=lambda s: pair_heading(s, "Is {} really better than {}?"),
    questions=questions(
        "This lesson", REMATCH, DIFFERENCE, CHOICE, SETUP, AGREEMENT, MORE, OWN_RATE, UPLOAD
    ),
    credit=(
        "France beat Croatia 4–2 in the 2018 final. The problem is from Allen Downey's Bite Size"
        " Bayes."
    ),
)
