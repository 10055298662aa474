"""A lesson's first screen: sliders, the picture, a plain answer, and the grid's numbers."""

from collections.abc import Callable

import numpy as np

from bayes_core import DiscretePosterior, ExactPosterior
from bayes_core.arrays import Number
from bayes_explorer.charts.beliefs import BeliefChart
from bayes_explorer.charts.figure import PRIOR, series
from bayes_explorer.display.markup import (
    Child,
    Node,
    answer,
    caution,
    row,
    table,
    tag,
    when,
)
from bayes_explorer.display.numbers import NOTHING, error, precise_chance, share, whole
from bayes_explorer.display.text import choose, either
from bayes_explorer.model.analysis import Result, Summary, is_impossible
from bayes_explorer.model.scenario import Scenario
from bayes_explorer.views.cautions import conflict
from bayes_explorer.views.controls import group, panel, slider
from bayes_explorer.views.guess import guess_screen, lay_over_guess
from bayes_explorer.views.layout import heading
from bayes_explorer.views.prior_controls import drawable, prior_controls
from bayes_explorer.views.scene import Scene
from bayes_explorer.views.wording import estimate_sentence, prior_name, range_phrase, region_phrase


def lesson_screen(
    scene: Scene,
    title: str,
    story: str,
    *more: Child,
    chart: BeliefChart | None = None,
    controls: list[Child] | None = None,
) -> list[Child]:
    s = scene.scenario
    if s.quiz == "ask":
        return [heading(title, story), *guess_screen(scene)]
    chart = chart or full_chart(scene)
    verdict = lay_over_guess(scene, chart.figure) if s.quiz == "answered" else ""
    sliders = controls or [data_controls(scene), prior_controls(scene), grid_controls(scene)]
    words = (
        answer(estimate_sentence(scene.result), verdict),
        *more,
        caution(conflict(scene.result)),
        *numbers(scene.result),
    )
    return [heading(title, story), *panel(sliders, picture(scene, chart), *words)]


def data_controls(scene: Scene) -> Node:
    return group("Data", *(slider(scene, key) for key in scene.scenario.data_keys))


def grid_controls(scene: Scene) -> Node:
    return group(
        "Grid", slider(scene, "grid"), tag("p.hint", "A textbook tries only this many values.")
    )


def picture(scene: Scene, chart: BeliefChart) -> Node:
    description = f"Chart of the prior, likelihood and posterior. {estimate_sentence(scene.result)}"
    return chart.figure.node(description, **drawable(scene))


def curves_chart(scene: Scene) -> BeliefChart:
    """Every prior and posterior, and the likelihood. The selected posterior is drawn last."""
    s, selected = scene.scenario, scene.scenario.focus - 1
    posteriors = [result.exact for result in scene.results]
    view = (s.support or (0.0, 1.0)) if drawable(scene) else None
    chart = BeliefChart(s, posteriors, data=s.data, view=view)
    chart.figure.explain("Prior" + "s" * (len(posteriors) > 1), "line", **series(selected) | PRIOR)
    chart.likelihood()
    for index in range(len(posteriors)):
        chart.prior(index)
        name = f"Posterior, {prior_name(s, index)}" if len(posteriors) > 1 else "Posterior"
        chart.figure.explain(name, "line", **series(index))
    if drawable(scene):
        chart.figure.explain("Your drawing (only its shape counts)", "line", color="accent")
        chart.figure.pinned = True
    for index in sorted(range(len(posteriors)), key=lambda index: index == selected):
        chart.posterior(index)
    return chart


def full_chart(scene: Scene, **more_marks: Number) -> BeliefChart:
    """The curves, and for the selected prior its interval, grid points and markers."""
    s, result, chart = scene.scenario, scene.result, curves_chart(scene)
    on_grid = s.markers == "grid"
    shown = result.roughly if on_grid else result.exactly
    chart.shade(s.focus - 1, shown.region, f"{share(s.level)} interval")
    if not isinstance(result.exact, DiscretePosterior):
        chart.grid(result.grid, s.focus - 1)
    marks = {"mode": shown.posterior.mode, "median": shown.median, "mean": shown.posterior.mean}
    named = {"grid " * on_grid + name: place for name, place in marks.items()}
    chart.mark(s.focus - 1, more_marks | named, result.exact.sd)
    return chart


def side_by_side(s: Scenario, label: str, rows: list[Node]) -> Node:
    return table(label, ["", "Exact", f"On {whole(s.grid)} points", "Grid's error"], rows)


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
    return row([f"{share(s.level)} interval", *cells, s.style.trimmed(errors)])


def grid_warning(result: Result) -> Node | None:
    """Why the grid is far out, if it is."""
    s, exact = result.scenario, result.exact
    if not isinstance(exact, ExactPosterior):
        return None
    (low, high), setting = s.span, s.style.setting
    missed = (exact.mean - 2.5 * exact.sd < low) & (low > exact.bounds[0])
    missed |= (exact.mean + 2.5 * exact.sd > high) & (high < exact.bounds[1])
    coarse = (high - low) / (s.grid - 1) > 2.5 * exact.sd
    cause = np.where(is_impossible(result.grid), 3, np.where(missed, 2, coarse))
    causes = (
        "",
        "The grid's steps are too wide for so narrow a posterior.",
        f"The grid covers only {setting(low)} to {setting(high)}, and misses part of the"
        " posterior.",
        "This grid has no answer: at each point, the prior is zero or the data are impossible.",
    )
    advice = "“How wrong is the grid?” can refit it."
    return when(cause > 0, tag("p.hint", f"{choose(cause, causes)} {advice}"))


def numbers(result: Result) -> list[Child]:
    s, (low, high) = result.scenario, result.scenario.between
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
    return [side_by_side(s, "Exact and grid answers", rows), grid_warning(result)]
