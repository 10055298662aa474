"""How far out the grid's answers are."""

from collections.abc import Callable

import numpy as np

from bayes_core import Posterior
from bayes_core.arrays import Number, quiet, stack
from bayes_explorer.charts.figure import Figure
from bayes_explorer.charts.marks import Axis
from bayes_explorer.display.markup import Child, answer, prose
from bayes_explorer.display.numbers import significant, whole
from bayes_explorer.display.text import either, strong
from bayes_explorer.link.domains import OneOf
from bayes_explorer.link.keys import Key
from bayes_explorer.link.stops import window
from bayes_explorer.page.controls import (
    button,
    buttons,
    menu,
    panel,
    range_box,
    slider,
    typed_range,
)
from bayes_explorer.page.edits import action
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario, during
from bayes_explorer.page.sliders import tidy
from bayes_explorer.posteriors.chart import bulk
from bayes_explorer.posteriors.keys import BETWEEN, GRID, SPAN
from bayes_explorer.posteriors.one_group import OneGroup
from bayes_explorer.posteriors.results import selected
from bayes_explorer.posteriors.script import grid_of
from bayes_explorer.posteriors.wording import range_phrase
from bayes_explorer.problems.pair import Pair

_SUMMARIES = OneOf("mean", "sd", "median", "mode", "below", "between")
TRACK = Key("track", "below", _SUMMARIES, spelt=during("error"))
_SIZES = (3, 4, 5, 6, 8, 11, 16, 21, 31, 41, 51, 76, 101, 151, 201, 301, 501, 1001)
_FLOOR = -9  # the exact answer itself is not sure of smaller errors


def _tracked(s: Scenario) -> dict[str, tuple[str, Callable[[Posterior], Number]]]:
    low, high = s[BETWEEN]
    return {
        "mean": ("mean", lambda p: p.mean),
        "sd": ("standard deviation", lambda p: p.sd),
        "median": ("median", lambda p: p.median),
        "mode": ("mode", lambda p: p.mode),
        "below": (f"chance of up to {s.style.setting(high)}", lambda p: p.below(high)),
        "between": (f"chance {range_phrase(s, low, high)}", lambda p: p.between(low, high)),
    }


@quiet
def _error(s: Scenario) -> list[Child]:
    result = selected(s)
    name, of = _tracked(s)[s[TRACK]]
    exact = of(result.exact)
    errors = np.abs(stack(tuple(of(result.on(size)) - exact for size in _SIZES)))
    now = np.abs(of(result.grid) - exact)
    unit = 0 if s[TRACK] in ("below", "between") else np.ceil(np.log10(s[SPAN][1]))
    floor = unit + _FLOOR
    heights = np.maximum(np.log10(errors), floor)
    lowest = np.fmin(np.floor(np.fmin.reduce(heights, axis=0)) - 1, unit - 3).clip(floor)
    figure = Figure(
        Axis(0.25, np.where(s[GRID] > 1001, 4.1, 3.1), "Grid points", "power"),
        Axis(lowest - 0.3, unit + 0.3, "Error", "power"),
    )
    figure.must_show(0.3, np.log10(s[GRID]), lowest)
    figure.add("line", np.log10(_SIZES), heights, color="series0", strokeWidth=1.5)
    figure.add("dot", np.log10(_SIZES), heights, name="Other grids", color="series0", size=30)
    figure.add(
        "dot",
        [np.log10(s[GRID])],
        [np.maximum(np.log10(now), floor)],
        name="This grid",
        color="accent",
        size=130,
    )
    amount = either(
        now < 10.0**floor, f"less than {significant(10.0**floor, 1)}", significant(now, 3)
    )
    said = either(
        np.isnan(now),
        f"There is no {name} to compare.",
        f"On {whole(s[GRID])} points, the {name} is out by {strong(amount)}.",
    )
    return panel(
        [
            menu(
                "Summary", "track", {key: text for key, (text, _) in _tracked(s).items()}, s[TRACK]
            ),
            slider(s, "grid"),
            range_box("Grid covers", set_span, s[SPAN]),
            buttons(button("Fit the grid to the posterior", fit_span)),
        ],
        figure.node(said),
        answer(said),
        prose(
            "A grid is good once its step is well under the posterior's width. A mean then settles",
            "quickly, but a probability or a median stays out by about half a step, so ten times",
            "the points buy only one more digit.",
        ),
    )


@action
def set_span(s: Scenario, text: str) -> Scenario:
    return s.but(span=typed_range(s, SPAN, text))


@action
def fit_span(s: Scenario, text: str) -> Scenario:
    low, high = bulk([selected(s).exact])
    return s.but(span=tuple(map(tidy, window(low, high, (0, 0), s.top))))


def _script(s: Scenario) -> str:
    low, high = s[BETWEEN]
    name, of = _tracked(s)[s[TRACK]]
    rough = {
        "mean": "posterior @ x",
        "sd": "np.sqrt(posterior @ (x - posterior @ x) ** 2)",
        "median": "quantile(x, posterior, 0.5)",
        "mode": "x[posterior.argmax()]",
        "below": f"posterior[x <= {high}].sum()",
        "between": f"posterior[(x > {low}) & (x <= {high})].sum()",
    }[s[TRACK]]
    return f"""
        exact = float("{of(selected(s).exact)}")  # from the page
        print("grid points, error in the", {name!r})
        for size in {sorted({*_SIZES, int(s[GRID])})}:
            x, posterior, log_total = update(prior, data, {grid_of(s, "size")})
            print(size, abs({rough} - exact) if log_total > -np.inf else None)"""


ERROR = Question(
    "error", "How wrong is the grid?", _error, (OneGroup, Pair), _script, (TRACK,), cost=3
)
