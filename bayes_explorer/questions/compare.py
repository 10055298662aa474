"""Several priors at once, and which of them predicted the data best."""

from functools import reduce

import numpy as np

from bayes_core.arrays import quiet, stack
from bayes_explorer.display.markup import Child, Node, answer, prose, row, table
from bayes_explorer.display.numbers import NOTHING, factor, precise_chance, share
from bayes_explorer.display.text import capital, choose, either, printable, strong
from bayes_explorer.page.controls import box, button, buttons, panel
from bayes_explorer.page.edits import action
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.families import Priors
from bayes_explorer.posteriors.keys import FOCUS, LEVEL, MOST_PRIORS, NAMES
from bayes_explorer.posteriors.one_group import OneGroup, one
from bayes_explorer.posteriors.prior_controls import prior_controls
from bayes_explorer.posteriors.prior_edits import ranged
from bayes_explorer.posteriors.priors import PRIORS
from bayes_explorer.posteriors.results import all_results, evidence
from bayes_explorer.posteriors.screen import curves_chart, picture
from bayes_explorer.posteriors.wording import estimate, prior_name


@quiet
def _table(s: Scenario) -> tuple[Node, str]:
    """The priors' answers side by side, and a sentence on which predicted the data best."""
    results = all_results(s)
    names = [prior_name(s, i) for i in range(len(results))]
    rows = []
    for name, r in zip(names, results, strict=True):
        cells = [either(r.is_unknown, NOTHING, text) for text in estimate(r)]
        predicted = either(r.has_no_total, NOTHING, precise_chance(evidence(r.exact, r.data)))
        rows.append(row([capital(name), *cells, predicted]))
    header = ["Prior", "Mean", f"{share(s[LEVEL])} interval", "Probability of the data"]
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
    endless = reduce(np.logical_or, [np.asarray(result.has_no_total) for result in results])
    said = either(endless, "A prior over every rate predicts nothing, so none is best.", said)
    return table("The priors' answers", header, rows), either(
        one(s).data.size == 0, "There are no data yet to test the priors on.", said
    )


def _compare(s: Scenario) -> list[Child]:
    numbers, best = _table(s)
    return panel(
        [
            buttons(
                button("Add a prior", add_prior, enabled=len(s[PRIORS]) < MOST_PRIORS),
                button("Remove this one", remove_prior, enabled=len(s[PRIORS]) > 1),
            ),
            prior_controls(s),
            box(
                "Name",
                name_prior,
                "".join(s[NAMES][s[FOCUS] - 1 : s[FOCUS]]),
                placeholder="optional",
                maxlength="24",
            ),
        ],
        picture(s, curves_chart(s)),
        answer(best),
        numbers,
        prose(
            "The probability of the data is how well a prior predicted what happened.",
            f"Up to {MOST_PRIORS} priors can be shown at once.",
        ),
    )


def _names(s: Scenario) -> list[str]:
    return [*s[NAMES], *[""] * MOST_PRIORS][: len(s[PRIORS])]


def _named(s: Scenario, names: list[str]) -> Scenario:
    return s.but(name=tuple(names) if any(names) else ())


@action
def add_prior(s: Scenario, text: str) -> Scenario:
    offers = [Priors().read(text, s.top) for text in one(s).named.values()]
    fresh = [choice for choice in offers[2:3] + offers[:2] + offers[3:4] if choice not in s[PRIORS]]
    return s.but(prior=(*s[PRIORS], fresh[0] if fresh else s[PRIORS][-1]), focus=len(s[PRIORS]) + 1)


@action
def remove_prior(s: Scenario, text: str) -> Scenario:
    kept = [i for i in range(len(s[PRIORS])) if i != s[FOCUS] - 1] or [0]
    fewer = ranged(s, s.but(prior=tuple(s[PRIORS][i] for i in kept), focus=1))
    return _named(fewer, [_names(s)[i] for i in kept])


@action
def name_prior(s: Scenario, text: str) -> Scenario:
    names = _names(s)
    names[s[FOCUS] - 1] = printable(text, 24)
    return _named(s, names)


def _script(s: Scenario) -> str:
    return """
        for each in priors:
            print("probability of the data:", each.__name__, np.exp(update(each, data)[2]))"""


COMPARE = Question("compare", "Compare priors", _compare, OneGroup, _script, cost=2)
