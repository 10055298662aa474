"""The grid method in full, on a grid that is small enough to read."""

from functools import partial

import numpy as np

from bayes_core import DiscretePosterior
from bayes_core.arrays import Number, Table, lead, quiet
from bayes_explorer.charts.figure import Figure
from bayes_explorer.charts.marks import Axis
from bayes_explorer.display.markup import Child, answer, prose, row, table, tag, warning, when
from bayes_explorer.display.numbers import NOTHING, from_log, precise_chance
from bayes_explorer.display.text import either, strong
from bayes_explorer.link import stops
from bayes_explorer.link.domains import Real
from bayes_explorer.link.keys import Key, slid
from bayes_explorer.page.controls import slider
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario, during
from bayes_explorer.posteriors.axes import value_axis
from bayes_explorer.posteriors.one_group import OneGroup, one
from bayes_explorer.posteriors.results import evidence, is_impossible, selected
from bayes_explorer.posteriors.script import grid_of

ROWS: Key[Number] = slid(
    "rows",
    11,
    "Rows in the table",
    Real(2, 21, whole=True),
    stops.steps(2, 21, 1),
    spelt=during("table"),
)


def _table_rows(s: Scenario, grid: DiscretePosterior, real: Table) -> list[Child]:
    logs = grid.log_prior, grid.log_likelihoods
    columns = [from_log(log, certain=log == 0) for log in (*logs, logs[0] + logs[1])]
    alone = np.isfinite(grid.log_probabilities).sum(axis=0) == 1
    columns.append(np.where(grid.possible, from_log(grid.log_probabilities, alone), np.nan))
    values = grid.points.round(4 - int(np.log10(grid.points.max() or 1)))
    rows: list[Child] = []
    for i, x in enumerate(values):
        cells = [s.style.setting(x), *(precise_chance(column[i]) for column in columns)]
        rows.append(when(real[i], row(cells, data_key=str(i), tabindex="0")))
    total = strong(precise_chance(evidence(grid, one(s).data)))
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
def _bayes_table(s: Scenario) -> list[Child]:
    result = selected(s)
    grid, own_points = result.on(s[ROWS]), isinstance(result.exact, DiscretePosterior)
    real = lead(np.arange(len(grid.points)), len(grid.shape)) < (np.inf if own_points else s[ROWS])
    header = ["Hypothesis", "Prior", "Likelihood", "Product", "Posterior"]
    total = strong(precise_chance(evidence(grid, one(s).data)))
    said = f"The products add up to {total}: that is the probability of the data."
    bars = tag(
        "div.controls",
        None if own_points else slider(s, "rows"),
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


def _script(s: Scenario) -> str:
    return f"""
        x, log_prior = prior({grid_of(s, s[ROWS])})
        chances, likelihood = special.softmax(log_prior), np.exp(log_likelihood(x, *data))
        product, posterior = chances * likelihood, update(prior, data, x)[1]
        print("hypothesis, prior, likelihood, product, posterior")
        for row in zip(x, chances, likelihood, product, posterior):
            print(*row)
        print("total", product.sum())"""


TABLE = Question("table", "The Bayes table", _bayes_table, OneGroup, _script, (ROWS,), cost=2)
