"""The data replayed from the first observation."""

from functools import reduce

import numpy as np

from bayes_core import Binomial
from bayes_core.arrays import Number
from bayes_explorer.charts.figure import PRIOR, series
from bayes_explorer.display.markup import Child, answer, prose, tag
from bayes_explorer.display.numbers import whole
from bayes_explorer.display.text import capital, either, strong
from bayes_explorer.link import stops
from bayes_explorer.link.domains import Real
from bayes_explorer.link.keys import Key, slid
from bayes_explorer.page.controls import buttons, panel, slider
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.chart import BeliefChart, bulk
from bayes_explorer.posteriors.keys import SPAN
from bayes_explorer.posteriors.one_group import one
from bayes_explorer.posteriors.results import Result, all_results
from bayes_explorer.posteriors.wording import data_story, prior_name
from bayes_explorer.problems.proportion import Proportion


def _size(s: Scenario) -> Number:
    return one(s).data.size


STEP: Key[Number | None] = slid(
    "step",
    None,
    "{trials} so far",
    Real(0, 2e12, whole=True),
    stops.counts,
    of_data=True,
    most=_size,
    resting=_size,
)


def _data_so_far(s: Scenario) -> Binomial:
    step = s[STEP]
    return s.posing(Proportion).data_after(s, _size(s) if step is None else step)


def _replay(s: Scenario) -> list[Child]:
    size, data = _size(s), _data_so_far(s)
    finals = [result.exact for result in all_results(s)]
    # The axes are those of the last step, so they hold still from the first.
    low, high = bulk(finals)
    whole_span = np.all((high - low) > 0.02 * (s[SPAN][1] - s[SPAN][0]))
    chart = BeliefChart(s, finals, priors=False, view=s[SPAN] if whole_span else None)
    results = [Result(s, result.choice, data) for result in all_results(s)]
    for index, result in enumerate(results):
        chart.belief(finals[index].before, series(index) | PRIOR | {"opacity": 0.5})
        chart.belief(result.exact, series(index), capital(prior_name(s, index)))
    sd = reduce(np.fmin, (result.exact.sd for result in results))
    means = (
        f"{strong(s.style.value(r.exact.mean, sd))} ({prior_name(s, i)})"
        for i, r in enumerate(results)
    )
    said = f"After {data_story(s, data)}, the mean is {' or '.join(means)}."
    known = s.posing(Proportion).order(s)
    unknown, successes = size - len(known), one(s).data.count - known.sum()
    made_up = (
        f"The order of the first {whole(unknown)} {s.words.trials} is made up: only totals are"
        " known."
    )
    order = either(
        (successes > 0) & (successes < unknown), made_up, "This is the order in which they came."
    )
    return panel(
        [slider(s, "step"), buttons(tag("button", "Play", type="button", data_play="step"))],
        chart.figure.node(said),
        answer(said),
        tag("p.note", order),
        prose(
            "The order changes the journey but not where it ends. Add rival priors to watch"
            " them draw together."
        ),
    )


def _so_far(s: Scenario) -> Scenario:
    if s[STEP] is None:
        return s
    data = _data_so_far(s)
    return s.with_data(successes=int(data.successes), failures=int(data.failures), seen=one(s).seen)


REPLAY = Question(
    "replay", "Replay the data", _replay, Proportion, keys=(STEP,), cost=1.5, subject=_so_far
)
