"""The opening page: a live coin, and the way to each lesson."""

from bayes_explorer.display.markup import Child, answer, tag
from bayes_explorer.lessons.common import COIN, UNUSED
from bayes_explorer.link.paths import TITLES
from bayes_explorer.page.controls import go, panel
from bayes_explorer.page.page import Page
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.families import PriorChoice
from bayes_explorer.posteriors.keys import FOCUS
from bayes_explorer.posteriors.prior_controls import prior_controls
from bayes_explorer.posteriors.results import selected
from bayes_explorer.posteriors.screen import curves_chart, data_controls, picture
from bayes_explorer.posteriors.wording import estimate_sentence
from bayes_explorer.problems.proportion import Proportion
from bayes_explorer.questions.share import SHARE

_ABOUT = {
    "hypotheses": "A test comes back positive. Are you ill?",
    "euro": "Is this coin biased? Enough data swamp the prior.",
    "ten_flips": "Ten tails in a row. Is heads impossible?",
    "baseball": "A rookie goes 3 for 3. How good are they?",
    "your_data": "From your own counts or file to a decision.",
    "two_groups": "Is A better than B, and by how much?",
    "many_groups": "Who is really best? Learn the prior from the rest.",
    "world_cup": "Goals per match, and who wins a rematch.",
}


def _screen(s: Scenario) -> list[Child]:
    chart = curves_chart(s)
    chart.shade(s[FOCUS] - 1, selected(s).exactly.region)
    chart.mark(s[FOCUS] - 1, {"mean": selected(s).exact.mean}, selected(s).exact.sd)
    cards = (
        go(s, path, tag("b", TITLES[path]), tag("span", about)) for path, about in _ABOUT.items()
    )
    return [
        *panel(
            [data_controls(s), prior_controls(s)],
            picture(s, chart),
            answer(estimate_sentence(selected(s))),
        ),
        tag("nav.cards", *cards, aria_label="Lessons"),
    ]


_HEADING = (
    "See how a prior and data make a posterior",
    (
        "The prior is what you believed, the likelihood is what the data say, and the posterior"
        " joins them. Drag a slider."
    ),
)
PAGE = Page(
    path="",
    problem=Proportion(14, 4),
    settings={"prior": (PriorChoice("beta", (5, 5)),), "support": (0, 1)},
    words=COIN,
    heading=lambda s: _HEADING,
    screen=_screen,
    questions={"More": (SHARE,)},
    ignored=(*UNUSED, "step", "quiz", "guess"),
)
