"""Say what you believe: the ways to state a prior."""

from bayes_explorer.display.markup import Child, answer, prose
from bayes_explorer.page.controls import button, buttons, group, panel, range_box, typed_range
from bayes_explorer.page.edits import action
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.keys import LEVEL, SUPPORT
from bayes_explorer.posteriors.one_group import OneGroup, one
from bayes_explorer.posteriors.prior_controls import prior_controls, word_sliders
from bayes_explorer.posteriors.prior_edits import use_prior
from bayes_explorer.posteriors.priors import prior_of
from bayes_explorer.posteriors.results import Result, selected
from bayes_explorer.posteriors.screen import curves_chart, picture
from bayes_explorer.posteriors.wording import estimate_clause, estimate_sentence


def _belief(s: Scenario) -> list[Child]:
    current = str(prior_of(s.rest)) * (not s.moving)
    named = (
        button(name, use_prior, text, pressed=text == current)
        for name, text in one(s).named.items()
    )
    in_words = word_sliders(s)
    before = Result(s, prior_of(s), one(s).data.blank)
    return panel(
        [
            buttons(*named),
            prior_controls(s),
            group("The same, in words", *in_words) if in_words else None,
            range_box("Possible values", cut_prior, s[SUPPORT]),
        ],
        picture(s, curves_chart(s)),
        answer(f"Before {'these' if one(s).earlier else 'the'} data: {estimate_clause(before)}."),
        answer(estimate_sentence(selected(s))),
        prose(
            "A prior is what you believed before the data. Pick a named one, give a best guess and",
            "what it is worth, state a range, list a few candidates, or draw it yourself.",
            "Flat and Jeffreys are two usual ways to say that you know nothing.",
            "The sceptic expects about one half, and a trick coin nearly always lands the same way."
            * (one(s).bounded),
        ),
    )


@action
def cut_prior(s: Scenario, text: str) -> Scenario:
    return s.but(support=typed_range(s, SUPPORT, text) if text.strip() else None)


def before_script(s: Scenario) -> str:
    level = s[LEVEL]
    return f"""
        x, before, _ = update(prior, (0, 0))
        ends = (quantile(x, before, (1 + side * {level}) / 2) for side in (-1, 1))
        print("before the data: mean", before @ x, "and interval", *ends)"""


BELIEF = Question("belief", "Say what you believe", _belief, OneGroup, before_script, cost=2)
