"""Asking more of one posterior: a range, an interval, and what comes next."""

import numpy as np

from bayes_core import DiscretePosterior, Interval, Prediction
from bayes_core.arrays import Number, lead, quiet
from bayes_explorer.charts.beliefs import BeliefChart
from bayes_explorer.charts.figure import Axis, Figure
from bayes_explorer.display.markup import Child, Node, answer, prose, warning
from bayes_explorer.display.numbers import (
    chance,
    counted,
    precise_chance,
    share,
    short,
    uncertain,
    whole,
)
from bayes_explorer.display.text import alike, capital, either, sentences, strong, throughout
from bayes_explorer.model.analysis import Result, is_impossible
from bayes_explorer.views.controls import buttons, menu, panel, slider, toggle
from bayes_explorer.views.scene import Question, Scene, one_group
from bayes_explorer.views.screen import (
    full_chart,
    grid_warning,
    interval_row,
    picture,
    range_row,
    side_by_side,
    value_row,
)
from bayes_explorer.views.wording import NO_CANDIDATE, estimate_sentence, how_likely, region_phrase

_MOST_BARS = 41
MOST_EXPECTED = 1e12


def shaded(scene: Scene, low: Number, high: Number, name: str) -> BeliefChart:
    """The selected posterior alone, with its grid points and a range shaded."""
    result = scene.result
    chart = BeliefChart(scene.scenario, [result.exact], priors=False)
    chart.posterior(0, "Posterior")
    chart.shade(0, [Interval(low, high)], name)
    if not isinstance(result.exact, DiscretePosterior):
        chart.grid(result.grid, 0)
    return chart


def _range(scene: Scene) -> list[Child]:
    s, result, (low, high) = scene.scenario, scene.result, scene.scenario.between
    start, end = s.style.setting(low), s.style.setting(high)
    exact, grid = chance(result.exactly.chance(low, high)), chance(result.roughly.chance(low, high))
    said = (
        f"The {s.words.unknown} is over {start} and at most {end} with probability {strong(exact)}."
    )
    if isinstance(result.exact, DiscretePosterior):
        on_edge = result.exactly.within(low, low)
        more = f"Exactly {start} has a further {strong(chance(on_edge))}."
        said = sentences(said, either(on_edge > 0, more))
    said = either(is_impossible(result.exact), NO_CANDIDATE, said)
    rows = [
        range_row(result, f"Up to {start}", -np.inf, low),
        range_row(result, f"Over {start}, up to {end}", low, high),
        range_row(result, f"Over {end}", high, np.inf),
        range_row(result, f"Everything up to {end}", -np.inf, high),
    ]
    half = (s.span[1] - s.span[0]) / (s.grid - 1) / 2
    on_point = np.abs(((high - s.span[0]) / (2 * half) + 0.5) % 1 - 0.5) < 1e-6
    cause = either(
        on_point & (high >= s.span[0]) & (high < s.span[1]),
        f"So the point {end} brings in everything up to {s.style.value(high + half, 3 * half)}.",
        "So an end of the range takes in, or leaves out, part of a step.",
    )
    return panel(
        [slider(scene, "between.0"), slider(scene, "between.1"), slider(scene, "grid")],
        shaded(scene, low, high, "The range").figure.node(said),
        answer(said, either(np.isnan(result.grid.mean), "", f"The grid says {grid}.")),
        side_by_side(s, "Probabilities of ranges", rows),
        grid_warning(result),
        None
        if isinstance(result.exact, DiscretePosterior)
        else prose(
            "A probability is an area under the curve. On a grid, each point stands for everything",
            f"within half a step of it. {cause} More points shrink that error.",
        ),
    )


def _interval(scene: Scene) -> list[Child]:
    s, result = scene.scenario, scene.result
    kinds = {"eti": "Equal tails", "hdi": "Highest density"}
    listed = isinstance(result.exact, DiscretePosterior)
    meaning = {
        "eti": (
            f"An equal-tailed interval leaves out {'at most ' * listed}"
            f"{share(np.round((1 - s.level) / 2, 12))} at each end."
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
            menu("Interval", "interval", kinds, s.interval),
            slider(scene, "level"),
            buttons(
                toggle("Mark the grid's answers", "markers", s.markers == "grid", ("exact", "grid"))
            ),
        ],
        picture(scene, full_chart(scene)),
        answer(estimate_sentence(result)),
        side_by_side(s, "The interval", rows),
        prose(
            "This is a credible interval: given the prior and the data, it holds the true"
            f" {s.words.unknown}",
            f"with probability {how_likely(result)}. {meaning[s.interval]}",
        ),
    )


@quiet
def count_bars(prediction: Prediction) -> tuple[Number, Number, Number]:
    """Counts that cover a prediction, the gap between them, and the chance of each."""
    mean, reach = np.nan_to_num(prediction.mean), np.nan_to_num(4 * prediction.sd) + 1
    few = prediction.most <= 12
    low = np.where(few, 0, np.maximum(np.floor(mean - reach), 0))
    high = np.where(few, prediction.most, np.minimum(np.ceil(mean + reach), prediction.most))
    stride = np.ceil((high - low + 1) / _MOST_BARS)
    counts = low + stride * lead(np.arange(np.max((high - low) // stride) + 1), np.ndim(stride))
    chances = prediction.probability(np.minimum(counts, high))
    return np.where(counts <= high, counts, np.nan), stride, chances


def prediction_chart(result: Result, description: str) -> Node:
    s = result.scenario
    counts, stride, chances = count_bars(Prediction(result.exact, s.future))
    low, high = np.nanmin(counts, axis=0) - stride, np.nanmax(counts, axis=0) + stride
    title = (
        f"{capital(s.words.successes)} in the next"
        f" {counted(s.future, s.words.trial, s.words.trials)}"
    )
    top = chances.max(axis=0)
    figure = Figure(
        Axis(np.maximum(low, -0.6), high - 0.4, title, "count"),
        Axis.up_to(top * 1.08, "Chance of that count", "percent"),
    )
    figure.must_show(low, high - stride, top)
    tips = (
        []
        if chances.ndim > 1
        else [
            f"{whole(k)}: {precise_chance(uncertain(p))}"
            for k, p in zip(counts, chances, strict=True)
        ]
    )
    figure.add(
        "rect",
        counts - 0.42 * stride,
        [0.0],
        counts + 0.42 * stride,
        chances,
        color="series0",
        opacity=0.85,
        tips=tips,
    )
    if np.any(s.future <= 6) and not s.is_rate:
        labels = [either(s.future <= 6, chance(uncertain(p))) for p in chances[:7]]
        figure.add("label", counts[:7], chances[:7], texts=labels, dy=-10)
    return figure.node(description)


def _prediction(scene: Scene) -> list[Child]:
    s, result, w = scene.scenario, scene.result, scene.scenario.words
    prediction = Prediction(result.exact, s.future)
    if not throughout(
        prediction.mean + 10 * prediction.sd <= MOST_EXPECTED * (1 if s.is_rate else np.inf)
    ):
        cause = f"No prediction: the data are impossible, or over 10¹² {w.successes} are expected."
        return panel([slider(scene, "future")], None, warning(True, cause))
    region, about = region_phrase([prediction.interval(s.level)], whole), short(prediction.mean, 3)
    said = (
        f"In the next {counted(s.future, w.trial, w.trials)}, expect about {strong(about)}"
        f" {either(alike(about, '1'), w.success, w.successes)}. The chance of {strong(region)} is"
        f" at least {share(s.level)}."
    )
    extremes = f"The chance of none is {precise_chance(uncertain(prediction.probability(0)))}"
    if not s.is_rate:
        every = precise_chance(uncertain(prediction.probability(s.future)))
        extremes += f", and of {whole(s.future)} for {whole(s.future)} it is {every}"
    return panel(
        [slider(scene, "future")],
        prediction_chart(result, said),
        answer(said),
        prose(
            f"{extremes}. The prediction averages over every value of the {w.unknown},",
            "each weighted by the posterior, so it allows both for luck and for what is still"
            " unknown.",
        ),
    )


def _range_script(scene: Scene) -> str:
    low, high = scene.scenario.between
    return f"""
        print("up to {low}:", posterior[x <= {low}].sum())
        print("over {low}, up to {high}:", posterior[(x > {low}) & (x <= {high})].sum())
        print("over {high}:", posterior[x > {high}].sum())"""


def _prediction_script(scene: Scene) -> str:
    future = scene.scenario.future
    counts, stride, _ = count_bars(Prediction(scene.result.exact, future))
    return f"""
        future = {future}
        print("expected count", future * (posterior @ x))
        print("count, chance")
        for count in np.arange({counts[0]}, {np.nanmax(counts) + stride / 2}, {stride}):
            print(int(count), posterior @ np.exp(log_likelihood(x, count, future)))"""


RANGE = Question(
    "range",
    "How likely is a range?",
    _range,
    applies=one_group,
    in_report=True,
    script=_range_script,
)
INTERVAL = Question("interval", "Which interval?", _interval, applies=one_group, in_report=True)
PREDICTION = Question(
    "next",
    "What comes next?",
    _prediction,
    cost=6,
    applies=one_group,
    in_report=True,
    script=_prediction_script,
)
