"""Two groups' names, and a prior for each."""

from bayes_explorer.display.markup import Child, answer
from bayes_explorer.page.controls import box, button, buttons, group, panel
from bayes_explorer.page.edits import action
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.duel_words import conflicts, lead_sentence, pair_chart
from bayes_explorer.posteriors.naming import word_boxes
from bayes_explorer.posteriors.prior_controls import prior_controls
from bayes_explorer.posteriors.prior_edits import ranged
from bayes_explorer.posteriors.priors import prior_of
from bayes_explorer.problems.pair import Pair, drop_group, duel, set_aside, taken_up


def _setup(s: Scenario) -> list[Child]:
    pair, (first, second) = s.posing(Pair), duel(s).names
    names = group(
        "Names",
        box("First group", "label", first, maxlength="24"),
        box("Second group", "label_b", second, maxlength="24"),
    )
    tools = buttons(
        button("A prior for each", separate_priors, pressed=bool(pair.prior)),
        button("Only the first group", drop_group),
    )
    own = prior_controls(s, "prior_b", f"Prior for {second}") if pair.prior else None
    return panel(
        [names, group("Your words", *word_boxes(s)), tools, own],
        pair_chart(s, duel(s)),
        answer(lead_sentence(s, duel(s))),
        *conflicts(duel(s)),
    )


@action
def separate_priors(s: Scenario, text: str) -> Scenario:
    if s.posing(Pair).prior:
        return ranged(s, set_aside(s, "prior_b"))
    return ranged(s, s.but(prior_b=taken_up(s, "prior_b", prior_of(s))))


SETUP = Question("setup", "Names and priors", _setup, Pair, cost=2)
