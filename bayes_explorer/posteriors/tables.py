"""The exact answers, with the grid's beside them."""

from collections.abc import Callable

import numpy as np

from bayes_core import ExactPosterior
from bayes_core.arrays import Number
from bayes_explorer.display.markup import Child, Node, row, table, tag, when
from bayes_explorer.display.numbers import NOTHING, error, precise_chance, share, whole
from bayes_explorer.display.text import choose, either
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.keys import BETWEEN, GRID, LEVEL, SPAN
from bayes_explorer.posteriors.results import Result, Summary, is_impossible
from bayes_explorer.posteriors.wording import range_phrase, region_phrase


def side_by_side(s: Scenario, label: str, rows: list[Node]) -> Node:
    return table(label, ["", "Exact", f"On {whole(s[GRID])} points", "Grid's error"], rows)


def value_row(
    result: Result, label: str, of: Callable[[Summary], Number], absent: str = "–"
) -> Node:
    style, sd = result.scenario.style, result.exact.sd
    exact, grid = of(result.exactly), of(result.roughly)
    cells = [
        either(np.isnan(value) & ~is_impossible(posterior), absent, style.precise(value, sd))
        for value, posterior in ((exact, result.exact), (grid, result.grid))
    ]
    return row([label, *cells, style.trimmed(error(grid, exact, sd))])


def chance_row(label: str, exact: Number, grid: Number) -> Node:
    return row([label, precise_chance(exact), precise_chance(grid), error(grid, exact)])


def range_row(result: Result, label: str, low: Number, high: Number) -> Node:
    return chance_row(label, result.exactly.chance(low, high), result.roughly.chance(low, high))


def interval_row(result: Result) -> Node:
    s, sd = result.scenario, result.exact.sd
    exact, grid = result.exactly.region, result.roughly.region
    cells = (region_phrase(region, lambda x: s.style.precise(x, sd)) for region in (exact, grid))
    counts = [sum(~np.isnan(piece.low) for piece in region) for region in (exact, grid)]
    errors = ""
    for i, (rough, true) in enumerate(zip(grid, exact, strict=False)):
        ends = f"{error(rough.low, true.low, sd)} and {error(rough.high, true.high, sd)}"
        errors += either(i < counts[0], "; " * (i > 0) + ends)
    errors = either(counts[0] == counts[1], errors, "a different number of pieces")
    errors = either(counts[0] * counts[1] == 0, NOTHING, errors)
    return row([f"{share(s[LEVEL])} interval", *cells, s.style.trimmed(errors)])


def grid_warning(result: Result) -> Node | None:
    """Why the grid is far out, if it is."""
    s, exact = result.scenario, result.exact
    if not isinstance(exact, ExactPosterior):
        return None
    (low, high), setting = s[SPAN], s.style.setting
    missed = (exact.mean - 2.5 * exact.sd < low) & (low > exact.bounds[0])
    missed |= (exact.mean + 2.5 * exact.sd > high) & (high < exact.bounds[1])
    coarse = (high - low) / (s[GRID] - 1) > 2.5 * exact.sd
    cause = np.where(is_impossible(result.grid), 3, np.where(missed, 2, coarse))
    causes = (
        "",
        "The grid's steps are too wide for so narrow a posterior.",
        f"The grid covers only {setting(low)} to {setting(high)}, and misses part of the"
        " posterior.",
        "This grid has no answer: at each point, the prior is zero or the data are impossible.",
    )
    advice = "“How wrong is the grid?” can refit it."
    applies = (cause > 0) & np.logical_not(result.is_unknown)
    return when(applies, tag("p.hint", f"{choose(cause, causes)} {advice}"))


def numbers(result: Result) -> list[Child]:
    s, (low, high) = result.scenario, result.scenario[BETWEEN]
    rows = [
        value_row(result, "Mean", lambda summary: summary.posterior.mean),
        value_row(result, "Median", lambda summary: summary.median),
        value_row(
            result,
            "Mode (the peak, or MAP)",
            lambda summary: summary.posterior.mode,
            "no single mode",
        ),
        interval_row(result),
        range_row(result, f"Chance {range_phrase(s, low, high)}", low, high),
    ]
    answers = side_by_side(s, "Exact and grid answers", rows)
    return [when(np.logical_not(result.is_unknown), answers), grid_warning(result)]
