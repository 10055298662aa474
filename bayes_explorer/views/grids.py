"""How the grid method works, and how far out it is."""

from collections.abc import Callable
from functools import partial

import numpy as np

from bayes_core import DiscretePosterior, Posterior
from bayes_core.arrays import Number, Table, lead, quiet, stack
from bayes_explorer.charts.beliefs import bulk, value_axis
from bayes_explorer.charts.figure import Axis, Figure
from bayes_explorer.display.markup import Child, answer, prose, row, table, tag, warning, when
from bayes_explorer.display.numbers import NOTHING, from_log, precise_chance, significant, whole
from bayes_explorer.display.text import either, strong
from bayes_explorer.exports.script import grid_of
from bayes_explorer.model.analysis import Result, evidence, is_impossible
from bayes_explorer.model.dials import tidy
from bayes_explorer.model.edits import action
from bayes_explorer.model.ladders import window
from bayes_explorer.model.scenario import Scenario
from bayes_explorer.views.controls import (
    button,
    buttons,
    menu,
    panel,
    range_box,
    slider,
    typed_range,
)
from bayes_explorer.views.scene import Question, Scene, one_group
from bayes_explorer.views.wording import range_phrase

_SIZES = (3, 4, 5, 6, 8, 11, 16, 21, 31, 41, 51, 76, 101, 151, 201, 301, 501, 1001)
_FLOOR = -9  # the exact answer itself is not sure of smaller errors


def _table_rows(s: Scenario, grid: DiscretePosterior, real: Table) -> list[Child]:
    logs = grid.log_prior, grid.data.log_likelihood(grid.points)
    columns = [from_log(log, certain=log == 0) for log in (*logs, logs[0] + logs[1])]
    alone = np.isfinite(grid.log_probabilities).sum(axis=0) == 1
    columns.append(np.where(grid.possible, from_log(grid.log_probabilities, alone), np.nan))
    values = grid.points.round(4 - int(np.log10(grid.points.max() or 1)))
    rows: list[Child] = []
    for i, x in enumerate(values):
        cells = [s.style.setting(x), *(precise_chance(column[i]) for column in columns)]
        rows.append(when(real[i], row(cells, data_key=str(i), tabindex="0")))
    total = strong(precise_chance(evidence(grid)))
    return [*rows, row(["Total", "1", "", total, either(grid.possible, "1", NOTHING)])]


def _bars(s: Scenario, grid: DiscretePosterior, real: Table) -> Figure:
    x = np.where(real, grid.points, np.nan)
    low, high = grid.points[0], grid.points[-1]
    half = 0.35 * np.fmin.reduce(np.diff(x, axis=0), axis=0, initial=max(high.max(), 0.1))
    top = np.fmax(grid.probabilities.max(axis=0), grid.prior.max(axis=0))
    across = value_axis(s, low - 1.5 * half, high + 1.5 * half)
    figure = Figure(across, Axis.up_to(top, "Probability", "percent"))
    figure.must_show(low, high, top)
    bar = partial(figure.add, "rect", keyed=True)
    bar(x - half, [0.0], x, grid.prior, name="Prior", color="muted", opacity=0.45)
    bar(x, [0.0], x + half, grid.probabilities, name="Posterior", color="series0")
    return figure


@quiet
def _bayes_table(scene: Scene) -> list[Child]:
    s, result = scene.scenario, scene.result
    grid, own_points = result.on(s.rows), isinstance(result.exact, DiscretePosterior)
    real = lead(np.arange(len(grid.points)), len(grid.shape)) < (np.inf if own_points else s.rows)
    header = ["Hypothesis", "Prior", "Likelihood", "Product", "Posterior"]
    total = strong(precise_chance(evidence(grid)))
    said = f"The products add up to {total}: that is the probability of the data."
    bars = tag(
        "div.controls",
        None if own_points else slider(scene, "rows"),
        _bars(s, grid, real).node(said),
    )
    numbers = tag(
        "div.words",
        table("The Bayes table", header, _table_rows(s, grid, real)),
        answer(said),
        warning(is_impossible(grid), "No row could have given the data, so there is no posterior."),
        prose(
            "Multiply each prior by its likelihood, then divide each product by the total.",
            "Point at a row or a bar.",
        ),
    )
    return [tag("div.split", bars, numbers)]


def _tracked(s: Scenario) -> dict[str, tuple[str, Callable[[Posterior], Number]]]:
    low, high = s.between
    return {
        "mean": ("mean", lambda p: p.mean),
        "sd": ("standard deviation", lambda p: p.sd),
        "median": ("median", lambda p: p.median),
        "mode": ("mode", lambda p: p.mode),
        "below": (f"chance of up to {s.style.setting(high)}", lambda p: p.below(high)),
        "between": (f"chance {range_phrase(s, low, high)}", lambda p: p.between(low, high)),
    }


@quiet
def _error(scene: Scene) -> list[Child]:
    s, result = scene.scenario, scene.result
    name, of = _tracked(s)[s.track]
    exact = of(result.exact)
    errors = np.abs(stack(tuple(of(result.on(size)) - exact for size in _SIZES)))
    now = np.abs(of(result.grid) - exact)
    unit = 0 if s.track in ("below", "between") else np.ceil(np.log10(s.span[1]))
    floor = unit + _FLOOR
    heights = np.maximum(np.log10(errors), floor)
    lowest = np.fmin(np.floor(np.fmin.reduce(heights, axis=0)) - 1, unit - 3).clip(floor)
    figure = Figure(
        Axis(0.25, np.where(s.grid > 1001, 4.1, 3.1), "Grid points", "power"),
        Axis(lowest - 0.3, unit + 0.3, "Error", "power"),
    )
    figure.must_show(0.3, np.log10(s.grid), lowest)
    figure.add("line", np.log10(_SIZES), heights, color="series0", strokeWidth=1.5)
    figure.add("dot", np.log10(_SIZES), heights, name="Other grids", color="series0", size=30)
    figure.add(
        "dot",
        [np.log10(s.grid)],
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
        f"On {whole(s.grid)} points, the {name} is out by {strong(amount)}.",
    )
    return panel(
        [
            menu(
                "Summary", "track", {key: text for key, (text, _) in _tracked(s).items()}, s.track
            ),
            slider(scene, "grid"),
            range_box("Grid covers", set_span, s.span),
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
    return s.but(span=typed_range(s, "span", text))


@action
def fit_span(s: Scenario, text: str) -> Scenario:
    low, high = bulk([Result(s, s.prior[s.focus - 1], s.data).exact])
    return s.but(span=tuple(map(tidy, window(low, high, (0, 0), s.top))))


def _table_script(scene: Scene) -> str:
    return f"""
        x, log_prior = prior({grid_of(scene.scenario, scene.scenario.rows)})
        chances, likelihood = special.softmax(log_prior), np.exp(log_likelihood(x, *data))
        product, posterior = chances * likelihood, update(prior, data, x)[1]
        print("hypothesis, prior, likelihood, product, posterior")
        for row in zip(x, chances, likelihood, product, posterior):
            print(*row)
        print("total", product.sum())"""


def _error_script(scene: Scene) -> str:
    s, (low, high) = scene.scenario, scene.scenario.between
    name, of = _tracked(s)[s.track]
    rough = {
        "mean": "posterior @ x",
        "sd": "np.sqrt(posterior @ (x - posterior @ x) ** 2)",
        "median": "quantile(x, posterior, 0.5)",
        "mode": "x[posterior.argmax()]",
        "below": f"posterior[x <= {high}].sum()",
        "between": f"posterior[(x > {low}) & (x <= {high})].sum()",
    }[s.track]
    return f"""
        exact = float("{of(scene.result.exact)}")  # from the page
        print("grid points, error in the", {name!r})
        for size in {sorted({*_SIZES, int(s.grid)})}:
            x, posterior, log_total = update(prior, data, {grid_of(s, "size")})
            print(size, abs({rough} - exact) if log_total > -np.inf else None)"""


TABLE = Question(
    "table", "The Bayes table", _bayes_table, cost=2, applies=one_group, script=_table_script
)
ERROR = Question(
    "error",
    "How wrong is the grid?",
    _error,
    cost=3,
    applies=lambda s: not s.apart,
    script=_error_script,
)
