"""Today's posterior as tomorrow's prior."""

from bayes_core import Counts
from bayes_explorer.display.markup import Child, answer, prose
from bayes_explorer.display.text import strong
from bayes_explorer.page.controls import button, buttons, panel
from bayes_explorer.page.edits import action
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.one_group import OneGroup, at_once, one
from bayes_explorer.posteriors.results import selected
from bayes_explorer.posteriors.screen import curves_chart, data_controls, picture
from bayes_explorer.posteriors.wording import data_phrase
from bayes_explorer.questions.belief import before_script


def _chain(s: Scenario) -> list[Child]:
    result = selected(s)
    said = f"So far: {data_phrase(s, one(s).data)}. Keep that posterior, then enter more data."
    if earlier := one(s).earlier:
        together, pooled = one(s).all_data, selected(at_once(s)).exact
        means = (strong(s.style.precise(p.mean, pooled.sd)) for p in (result.exact, pooled))
        said = (
            f"Updating with {data_phrase(s, earlier)} and then {data_phrase(s, one(s).data)}"
            " gives a"
            f" mean of {next(means)}. One update with all {data_phrase(s, together)} gives"
            f" {next(means)}."
        )
    return panel(
        [
            buttons(
                button("Use this posterior as my next prior", carry_forward, data_main="true"),
                button("Pool the data again", pool_again, enabled=one(s).earlier is not None),
            ),
            data_controls(s),
        ],
        picture(s, curves_chart(s)),
        answer(said),
        prose("Today's posterior is tomorrow's prior. Two updates equal one, in either order."),
    )


def _regrouped(s: Scenario, data: Counts, seen: object) -> Scenario:
    """The same outcomes, split another way, so a mystery coin stays the same one."""
    source = {name: s.value(name) for name in s.story.keys.keys() & {"seed", "reveal"}}
    return s.with_data(**one(s).counts_of(data), seen=seen, **source)


@action
def carry_forward(s: Scenario, text: str) -> Scenario:
    data = one(s).all_data
    return _regrouped(s, data.blank, (data.count, data.size))


@action
def pool_again(s: Scenario, text: str) -> Scenario:
    return _regrouped(s, one(s).all_data, None)


CHAIN = Question("chain", "Posterior as the next prior", _chain, OneGroup, before_script, cost=2)
