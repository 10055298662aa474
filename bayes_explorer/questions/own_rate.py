"""Leaving a story's rate for one of the visitor's own."""

from bayes_explorer.display.markup import Child, prose
from bayes_explorer.page.controls import button, buttons, group, panel
from bayes_explorer.page.layout import ask
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.naming import word_boxes
from bayes_explorer.posteriors.one_group import one
from bayes_explorer.problems.pair import Pair, drop_group


def _own_rate(s: Scenario) -> list[Child]:
    paired = isinstance(s.problem.asked, Pair)
    alone = buttons(button("Judge one rate on its own", drop_group)) if paired else None
    start = buttons(button("Start my own rate", ask, "own", data_main="true"))
    return panel(
        [start] if s.told else [group("Your words", *word_boxes(s)), alone],
        None,
        prose(
            "Count anything over any exposure: failures per hour, potholes per kilometre.",
            "Give each word in the singular, and type your counts above.",
            "Your own rate starts from a flat prior, which suits any scale.",
            "With one rate, you can ask whether it is under a threshold.",
        ),
    )


def _start(s: Scenario) -> Scenario:
    return s.without_story().but(outcome="event", trial=one(s).trial or "period") if s.told else s


OWN_RATE = Question("own", "Use it for my own rate", _own_rate, opening=_start)
