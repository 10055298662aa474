"""The visitor's own words for what is counted, and which way is better."""

from bayes_explorer.display.markup import Node
from bayes_explorer.display.text import printable
from bayes_explorer.display.words import is_unwanted
from bayes_explorer.page.controls import box, menu
from bayes_explorer.page.edits import action
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.keys import BETTER
from bayes_explorer.posteriors.one_group import one


def word_boxes(s: Scenario) -> list[Node]:
    group, usual = one(s), s.story.words
    return [
        box(
            "Counting each", name_outcome, group.outcome, placeholder=usual.success, maxlength="24"
        ),
        box("per", "trial", group.trial, placeholder=usual.trial, maxlength="24"),
    ]


@action
def name_outcome(s: Scenario, text: str) -> Scenario:
    """Another outcome is another story."""
    word = printable(text, 24)
    if s.told and word.casefold() not in ("", s.story.words.success):
        s = s.without_story()
    return s.but(outcome=word, **({"better": "lower"} if is_unwanted(word) else {}))


def direction_menu(s: Scenario) -> Node:
    return menu("Better is", "better", {"higher": "higher", "lower": "lower"}, s[BETTER])
