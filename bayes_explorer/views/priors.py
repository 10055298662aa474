"""Saying what you believe, comparing beliefs, and carrying one forward."""

import numpy as np

from bayes_core.arrays import quiet, stack
from bayes_explorer.display.markup import Child, Node, answer, prose, row, table
from bayes_explorer.display.numbers import (
    NOTHING,
    factor,
    precise_chance,
    share,
)
from bayes_explorer.display.text import capital, choose, either, printable, strong
from bayes_explorer.model.analysis import Result, evidence
from bayes_explorer.model.dials import prior_of
from bayes_explorer.model.edits import action
from bayes_explorer.model.families import NAMED, Priors
from bayes_explorer.model.scenario import MOST_PRIORS, Scenario
from bayes_explorer.views.controls import (
    box,
    button,
    buttons,
    group,
    panel,
    range_box,
    typed_range,
)
from bayes_explorer.views.prior_controls import prior_controls, word_sliders
from bayes_explorer.views.prior_edits import ranged, use_prior
from bayes_explorer.views.scene import Question, Scene, one_group
from bayes_explorer.views.screen import curves_chart, data_controls, picture
from bayes_explorer.views.wording import (
    data_phrase,
    estimate,
    estimate_clause,
    estimate_sentence,
    prior_name,
)


def _belief(scene: Scene) -> list[Child]:
    s = scene.scenario
    current = str(prior_of(scene.rest, "prior")) * (not scene.moving)
    named = (
        button(name, use_prior, text, pressed=text == current)
        for name, text in NAMED[s.scale].items()
    )
    in_words = word_sliders(scene)
    before = Result(s, prior_of(s, "prior"), type(s.data)())
    return panel(
        [
            buttons(*named),
            prior_controls(scene),
            group("The same, in words", *in_words) if in_words else None,
            range_box("Possible values", cut_prior, s.support),
        ],
        picture(scene, curves_chart(scene)),
        answer(f"Before {'these' if s.seen else 'the'} data: {estimate_clause(before)}."),
        answer(estimate_sentence(scene.result)),
        prose(
            "A prior is what you believed before the data. Pick a named one, give a best guess and",
            "what it is worth, state a range, list a few candidates, or draw it yourself.",
            "Flat and Jeffreys are two usual ways to say that you know nothing.",
            "The sceptic expects about one half, and a trick coin nearly always lands the same way."
            * (not s.is_rate),
        ),
    )


@action
def cut_prior(s: Scenario, text: str) -> Scenario:
    return s.but(support=typed_range(s, "support", text) if text.strip() else None)


@quiet
def prior_table(scene: Scene) -> tuple[Node, str]:
    """The priors' answers side by side, and a sentence on which predicted the data best."""
    s, results = scene.scenario, scene.results
    names = [prior_name(s, i) for i in range(len(results))]
    rows = []
    for name, r in zip(names, results, strict=True):
        cells = [either(r.has_no_total & (s.data.size == 0), NOTHING, text) for text in estimate(r)]
        predicted = either(r.has_no_total, NOTHING, precise_chance(evidence(r.exact)))
        rows.append(row([capital(name), *cells, predicted]))
    header = ["Prior", "Mean", f"{share(s.level)} interval", "Probability of the data"]
    if len(results) == 1:
        return table("The priors' answers", header, rows), "Add a second prior to compare them."
    logs = stack(tuple(result.exact.log_evidence for result in results))
    lead = np.diff(np.sort(logs, axis=0)[-2:], axis=0)[0]
    best = choose(logs.argmax(axis=0), names)
    said = (
        f"The {strong(best)} prior predicted the data best, {factor(lead)} times as well as the"
        " next."
    )
    said = either(np.isinf(lead), f"Only the {strong(best)} prior could have given the data.", said)
    said = either(lead > 5e-5, said, "No one prior predicted the data best.")
    endless = stack(tuple(result.has_no_total for result in results)).any(axis=0)
    said = either(endless, "A prior over every rate predicts nothing, so none is best.", said)
    return table("The priors' answers", header, rows), either(
        s.data.size == 0, "There are no data yet to test the priors on.", said
    )


def _compare(scene: Scene) -> list[Child]:
    s = scene.scenario
    numbers, best = prior_table(scene)
    return panel(
        [
            buttons(
                button("Add a prior", add_prior, enabled=len(s.prior) < MOST_PRIORS),
                button("Remove this one", remove_prior, enabled=len(s.prior) > 1),
            ),
            prior_controls(scene),
            box(
                "Name",
                name_prior,
                "".join(s.name[s.focus - 1 : s.focus]),
                placeholder="optional",
                maxlength="24",
            ),
        ],
        picture(scene, curves_chart(scene)),
        answer(best),
        numbers,
        prose(
            "The probability of the data is how well a prior predicted what happened.",
            f"Up to {MOST_PRIORS} priors can be shown at once.",
        ),
    )


def _names(s: Scenario) -> list[str]:
    return [*s.name, *[""] * MOST_PRIORS][: len(s.prior)]


def _named(s: Scenario, names: list[str]) -> Scenario:
    return s.but(name=tuple(names) if any(names) else ())


@action
def add_prior(s: Scenario, text: str) -> Scenario:
    offers = [Priors().read(text, s.top) for text in NAMED[s.scale].values()]
    fresh = [choice for choice in offers[2:3] + offers[:2] + offers[3:4] if choice not in s.prior]
    return s.but(prior=(*s.prior, fresh[0] if fresh else s.prior[-1]), focus=len(s.prior) + 1)


@action
def remove_prior(s: Scenario, text: str) -> Scenario:
    kept = [i for i in range(len(s.prior)) if i != s.focus - 1] or [0]
    fewer = ranged(s, s.but(prior=tuple(s.prior[i] for i in kept), focus=1))
    return _named(fewer, [_names(s)[i] for i in kept])


@action
def name_prior(s: Scenario, text: str) -> Scenario:
    names = _names(s)
    names[s.focus - 1] = printable(text, 24)
    return _named(s, names)


def _chain(scene: Scene) -> list[Child]:
    s, result = scene.scenario, scene.result
    said = f"So far: {data_phrase(s, s.data)}. Keep that posterior, then enter more data."
    if s.seen:
        earlier, together, at_once = s.data.of(*s.seen), s.all_data, scene.at_once.result.exact
        means = (strong(s.style.precise(p.mean, at_once.sd)) for p in (result.exact, at_once))
        said = (
            f"Updating with {data_phrase(s, earlier)} and then {data_phrase(s, s.data)} gives a"
            f" mean of {next(means)}. One update with all {data_phrase(s, together)} gives"
            f" {next(means)}."
        )
    return panel(
        [
            buttons(
                button("Use this posterior as my next prior", carry_forward, data_main="true"),
                button("Pool the data again", pool_again, enabled=s.seen is not None),
            ),
            data_controls(scene),
        ],
        picture(scene, curves_chart(scene)),
        answer(said),
        prose("Today's posterior is tomorrow's prior. Two updates equal one, in either order."),
    )


def _with_data(s: Scenario, count: float, size: float) -> Scenario:
    values = dict(zip(s.data_keys, vars(s.data.of(count, size)).values(), strict=True))
    return s.but(**values, flips="", step=None, group=())


@action
def carry_forward(s: Scenario, text: str) -> Scenario:
    return _with_data(s, 0, 0).but(seen=(s.all_data.count, s.all_data.size))


@action
def pool_again(s: Scenario, text: str) -> Scenario:
    return _with_data(s, s.all_data.count, s.all_data.size).but(seen=None)


def before_script(scene: Scene) -> str:
    level = scene.scenario.level
    return f"""
        x, before, _ = update(prior, (0, 0))
        ends = (quantile(x, before, (1 + side * {level}) / 2) for side in (-1, 1))
        print("before the data: mean", before @ x, "and interval", *ends)"""


def _compare_script(scene: Scene) -> str:
    return """
        for each in priors:
            print("probability of the data:", each.__name__, np.exp(update(each, data)[2]))"""


BELIEF = Question(
    "belief", "Say what you believe", _belief, cost=2, applies=one_group, script=before_script
)
COMPARE = Question(
    "compare", "Compare priors", _compare, cost=2, applies=one_group, script=_compare_script
)
CHAIN = Question(
    "chain", "Posterior as the next prior", _chain, cost=2, applies=one_group, script=before_script
)
