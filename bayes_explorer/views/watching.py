"""Watching the update happen: flip by flip, or replayed from the first observation."""

import secrets
from functools import reduce

import numpy as np

from bayes_core import Binomial, weigh
from bayes_core.arrays import Number
from bayes_explorer.charts.beliefs import BeliefChart, bulk
from bayes_explorer.charts.figure import PRIOR, series
from bayes_explorer.display.markup import Child, answer, prose, tag
from bayes_explorer.display.numbers import whole
from bayes_explorer.display.text import capital, either, strong
from bayes_explorer.model.analysis import Result
from bayes_explorer.model.domains import Flips, Real
from bayes_explorer.model.edits import action
from bayes_explorer.model.scenario import Scenario
from bayes_explorer.model.sequence import hidden_value, known_order, simulated, successes_after
from bayes_explorer.views.controls import (
    button,
    buttons,
    counting_button,
    group,
    panel,
    slider,
    toggle,
)
from bayes_explorer.views.scene import Question, Scene, one_proportion
from bayes_explorer.views.wording import data_phrase, estimate_sentence, prior_name

_STEPS_BACK = (1, 2, 3, 4, 10, 30, 100)  # the earlier curves that are shown, each fainter


def _data_after(s: Scenario, step: Number) -> Binomial:
    return Binomial.of(successes_after(s, step), step)


def _fading_chart(scene: Scene) -> BeliefChart:
    s, result = scene.scenario, scene.result
    chart = BeliefChart(s, [result.exact], priors=False)
    for age, back in enumerate(back for back in _STEPS_BACK if back <= len(s.flips)):
        earlier = weigh(result.prior, _data_after(s, s.data.size - back))
        look = series(0) | {"strokeWidth": 1.6, "opacity": 0.6 * 0.82**age}
        chart.belief(earlier, look, "Earlier" * (age == 0))
    chart.posterior(0, "Posterior now")
    chart.shade(0, result.exactly.region)
    return chart


def _flips(scene: Scene) -> list[Child]:
    s, w, chart = scene.scenario, scene.scenario.words, _fading_chart(scene)
    is_coin, said = (
        w.success == "head",
        f"{capital(data_phrase(s, s.data))}. {estimate_sentence(scene.result)}",
    )
    if s.seed is None:
        adding = [
            counting_button(capital(w.successes), add_flips, "H"),
            counting_button(capital(w.failures), add_flips, "T"),
        ]
    else:
        verb = "Flip" if is_coin else "Add"
        adding = [counting_button(f"{verb} {n}", simulate, n) for n in ("1", "10", "100")]
        adding.append(toggle("Reveal", "reveal", s.reveal))
    if s.seed is not None and s.reveal:
        chart.figure.upright(hidden_value(s.seed), "True value", color="accent", strokeWidth=2.5)
        said += f" The true value is {strong(s.style.setting(hidden_value(s.seed)))}."
    latest = " ".join(
        s.flips[-24:] if is_coin else s.flips[-24:].replace("H", "●").replace("T", "○")
    )
    mystery = "mystery coin" if is_coin else "mystery"
    return panel(
        [
            group(
                "What came up?",
                buttons(*adding, counting_button("Undo", undo_flip, enabled=bool(s.flips))),
            ),
            buttons(button("Start again from no data", start_real)),
            buttons(button(f"Start a new {mystery}", start_mystery)),
        ],
        chart.figure.node(said),
        answer(said),
        tag("p.note", f"In order: {'… ' * (len(s.flips) > 24)}{latest}" * bool(latest)),
        prose(
            f"Each result tilts the curve: to the right for {w.successes}, and to the left for",
            f"{w.failures}. A {mystery} has a hidden true value, and its link replays the same"
            " results.",
        ),
    )


@action
def add_flips(s: Scenario, text: str) -> Scenario:
    new = Flips().read(text, s.top)
    counts = {"successes": s.successes + new.count("H"), "failures": s.failures + new.count("T")}
    return s.but(**counts, flips=(s.flips + new)[-Flips().limit :], step=None, group=())


@action
def undo_flip(s: Scenario, text: str) -> Scenario:
    last = s.flips[-1:]
    counts = {"successes": s.successes - (last == "H"), "failures": s.failures - (last == "T")}
    return s.but(**counts, flips=s.flips[:-1], step=None)


@action
def simulate(s: Scenario, text: str) -> Scenario:
    count = int(Real(1, 100, whole=True).read(text, s.top))
    return add_flips(s, simulated(s.seed or 0, int(s.data.size), count))


@action
def start_real(s: Scenario, text: str) -> Scenario:
    return s.but(successes=0, failures=0, flips="", step=None, seed=None, reveal=False, group=())


@action
def start_mystery(s: Scenario, text: str) -> Scenario:
    return start_real(s, text).but(seed=secrets.randbelow(100_000))


def _replay(scene: Scene) -> list[Child]:
    s, size = scene.scenario, scene.scenario.data.size
    data = _data_after(s, size if s.step is None else s.step)
    finals = [result.exact for result in scene.results]
    # The axes are those of the last step, so they hold still from the first.
    low, high = bulk(finals)
    whole_span = np.all((high - low) > 0.02 * (s.span[1] - s.span[0]))
    chart = BeliefChart(s, finals, priors=False, view=s.span if whole_span else None)
    results = [Result(s, result.choice, data) for result in scene.results]
    for index, result in enumerate(results):
        chart.belief(finals[index].before, series(index) | PRIOR | {"opacity": 0.5})
        chart.belief(result.exact, series(index), capital(prior_name(s, index)))
    sd = reduce(np.fmin, (result.exact.sd for result in results))
    means = (
        f"{strong(s.style.value(r.exact.mean, sd))} ({prior_name(s, i)})"
        for i, r in enumerate(results)
    )
    said = f"After {data_phrase(s, data)}, the mean is {' or '.join(means)}."
    known = known_order(s)
    unknown, successes = size - len(known), s.successes - known.sum()
    made_up = (
        f"The order of the first {whole(unknown)} {s.words.trials} is made up: only totals are"
        " known."
    )
    order = either(
        (successes > 0) & (successes < unknown), made_up, "This is the order in which they came."
    )
    return panel(
        [slider(scene, "step"), buttons(tag("button", "Play", type="button", data_play="step"))],
        chart.figure.node(said),
        answer(said),
        tag("p.note", order),
        prose(
            "The order changes the journey but not where it ends. Add rival priors to watch"
            " them draw together."
        ),
    )


def _flips_script(scene: Scene) -> str:
    """It has only the flips so far, so it cannot give a mystery away."""
    return f"""
        flips = {scene.scenario.flips!r}  # the latest outcomes, in order
        count, size = data[0] - flips.count("H"), data[1] - len(flips)
        for flip in flips:
            count, size = count + (flip == "H"), size + 1
            x, posterior, _ = update(prior, (count, size))
            print(flip, "makes it", count, "in", size, "and the mean", posterior @ x)"""


def _so_far(s: Scenario) -> Scenario:
    if s.step is None:
        return s
    data = _data_after(s, s.step)
    counts = {"successes": int(data.successes), "failures": int(data.failures)}
    return s.but(**counts, flips="", step=None, group=(), withheld="")


FLIPS = Question(
    "flip", "One {trial} at a time", _flips, cost=2, applies=one_proportion, script=_flips_script
)
REPLAY = Question(
    "replay", "Replay the data", _replay, cost=1.5, applies=one_proportion, subject=_so_far
)
