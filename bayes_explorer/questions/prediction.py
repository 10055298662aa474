"""The count in data still to come."""

import numpy as np

from bayes_core import Prediction
from bayes_explorer.charts.figure import Figure
from bayes_explorer.charts.marks import Axis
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
from bayes_explorer.display.text import alike, capital, either, strong, throughout
from bayes_explorer.page.controls import panel, slider
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.counts import count_bars
from bayes_explorer.posteriors.keys import FUTURE, LEVEL
from bayes_explorer.posteriors.one_group import OneGroup, one
from bayes_explorer.posteriors.results import Result, is_impossible, selected
from bayes_explorer.posteriors.wording import NO_CANDIDATE, region_phrase

_MOST_EXPECTED = 1e12


def _chart(result: Result, description: str) -> Node:
    s = result.scenario
    counts, stride, chances = count_bars(Prediction(result.exact, s[FUTURE]))
    low, high = np.nanmin(counts, axis=0) - stride, np.nanmax(counts, axis=0) + stride
    title = (
        f"{capital(s.words.successes)} in the next"
        f" {counted(s[FUTURE], s.words.trial, s.words.trials)}"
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
    if np.any(s[FUTURE] <= 6) and one(s).bounded:
        labels = [either(s[FUTURE] <= 6, chance(uncertain(p))) for p in chances[:7]]
        figure.add("label", counts[:7], chances[:7], texts=labels, dy=-10)
    return figure.node(description)


def _prediction(s: Scenario) -> list[Child]:
    result, w = selected(s), s.words
    prediction = Prediction(result.exact, s[FUTURE])
    if not throughout(
        prediction.mean + 10 * prediction.sd
        <= _MOST_EXPECTED * (1 if not one(s).bounded else np.inf)
    ):
        many = f"No prediction: there could be over 10¹² {w.successes}."
        cause = either(is_impossible(result.exact), NO_CANDIDATE, many)
        return panel([slider(s, "future")], None, warning(True, cause))
    region, about = region_phrase([prediction.interval(s[LEVEL])], whole), short(prediction.mean, 3)
    said = (
        f"In the next {counted(s[FUTURE], w.trial, w.trials)}, expect about {strong(about)}"
        f" {either(alike(about, '1'), w.success, w.successes)}. The chance of {strong(region)} is"
        f" at least {share(s[LEVEL])}."
    )
    extremes = f"The chance of none is {precise_chance(uncertain(prediction.probability(0)))}"
    if one(s).bounded:
        every = precise_chance(uncertain(prediction.probability(s[FUTURE])))
        extremes += f", and of {whole(s[FUTURE])} for {whole(s[FUTURE])} it is {every}"
    return panel(
        [slider(s, "future")],
        _chart(result, said),
        answer(said),
        prose(
            f"{extremes}. The prediction averages over every value of the {w.unknown},",
            "each weighted by the posterior, so it allows both for luck and for what is still"
            " unknown.",
        ),
    )


def _script(s: Scenario) -> str:
    future = s[FUTURE]
    counts, stride, _ = count_bars(Prediction(selected(s).exact, future))
    return f"""
        future = {future}
        print("expected count", future * (posterior @ x))
        print("count, chance")
        for count in np.arange({counts[0]}, {np.nanmax(counts) + stride / 2}, {stride}):
            print(int(count), posterior @ np.exp(log_likelihood(x, count, future)))"""


PREDICTION = Question(
    "next", "What comes next?", _prediction, OneGroup, _script, cost=6, in_report=True
)
