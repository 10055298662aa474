"""The two kinds of credible interval."""

import numpy as np

from bayes_core import DiscretePosterior
from bayes_explorer.display.markup import Child, answer, prose
from bayes_explorer.display.numbers import share
from bayes_explorer.page.controls import buttons, menu, panel, slider, toggle
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.keys import INTERVAL_KIND, LEVEL, MARKERS
from bayes_explorer.posteriors.one_group import OneGroup
from bayes_explorer.posteriors.results import selected
from bayes_explorer.posteriors.screen import full_chart, picture
from bayes_explorer.posteriors.tables import interval_row, side_by_side, value_row
from bayes_explorer.posteriors.wording import estimate_sentence, how_likely


def _interval(s: Scenario) -> list[Child]:
    result = selected(s)
    kinds = {"eti": "Equal tails", "hdi": "Highest density"}
    listed = isinstance(result.exact, DiscretePosterior)
    meaning = {
        "eti": (
            f"An equal-tailed interval leaves out {'at most ' * listed}"
            f"{share(np.round((1 - s[LEVEL]) / 2, 12))} at each end."
        ),
        "hdi": "A highest-density region keeps the most plausible values, so it is the shortest"
        " and can come in pieces. Where a flat top leaves it undecided, equal tails are shown.",
    }
    rows = [
        interval_row(result),
        value_row(result, "Standard deviation", lambda summary: summary.posterior.sd),
    ]
    return panel(
        [
            menu("Interval", "interval", kinds, s[INTERVAL_KIND]),
            slider(s, "level"),
            buttons(
                toggle(
                    "Mark the grid's answers", "markers", s[MARKERS] == "grid", ("exact", "grid")
                )
            ),
        ],
        picture(s, full_chart(s)),
        answer(estimate_sentence(result)),
        side_by_side(s, "The interval", rows),
        prose(
            "This is a credible interval: given the prior and the data, it holds the true"
            f" {s.words.unknown}",
            f"with probability {how_likely(result)}. {meaning[s[INTERVAL_KIND]]}",
        ),
    )


INTERVAL = Question("interval", "Which interval?", _interval, OneGroup, in_report=True)
