"""One group's first screen: sliders, the picture, a plain answer, and the grid's numbers."""

from collections.abc import Sequence

from bayes_core import DiscretePosterior, Interval
from bayes_core.arrays import Number
from bayes_explorer.charts.figure import PRIOR, series
from bayes_explorer.display.markup import Child, Node, answer, caution, tag
from bayes_explorer.display.numbers import share
from bayes_explorer.page.controls import group, panel, slider
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.cautions import conflict
from bayes_explorer.posteriors.chart import BeliefChart
from bayes_explorer.posteriors.keys import FOCUS, LEVEL, MARKERS, SUPPORT
from bayes_explorer.posteriors.one_group import one
from bayes_explorer.posteriors.prior_controls import drawable, prior_controls
from bayes_explorer.posteriors.results import all_results, selected
from bayes_explorer.posteriors.tables import numbers
from bayes_explorer.posteriors.wording import estimate_sentence, prior_name


def lesson_screen(
    s: Scenario,
    *more: Child,
    chart: BeliefChart | None = None,
    controls: Sequence[Child] = (),
    verdict: str = "",
) -> list[Child]:
    result = selected(s)
    return panel(
        [data_controls(s), prior_controls(s), grid_controls(s), *controls],
        picture(s, chart or full_chart(s)),
        answer(estimate_sentence(result), verdict),
        *more,
        caution(conflict(result)),
        *numbers(result),
    )


def data_controls(s: Scenario, *more: Child) -> Node:
    return group("Data", *(slider(s, key) for key in one(s).data_keys), *more)


def grid_controls(s: Scenario) -> Node:
    return group(
        "Grid", slider(s, "grid"), tag("p.hint", "A textbook tries only this many values.")
    )


def picture(s: Scenario, chart: BeliefChart) -> Node:
    description = f"Chart of the prior, likelihood and posterior. {estimate_sentence(selected(s))}"
    return chart.figure.node(description, **drawable(s))


def curves_chart(s: Scenario) -> BeliefChart:
    """Every prior and posterior, and the likelihood. The selected posterior is drawn last."""
    chosen = s[FOCUS] - 1
    posteriors = [result.exact for result in all_results(s)]
    view = (s[SUPPORT] or (0.0, 1.0)) if drawable(s) else None
    chart = BeliefChart(s, posteriors, likelihood=True, view=view)
    chart.figure.explain("Prior" + "s" * (len(posteriors) > 1), "line", **series(chosen) | PRIOR)
    chart.likelihood()
    for index in range(len(posteriors)):
        chart.prior(index)
        name = f"Posterior, {prior_name(s, index)}" if len(posteriors) > 1 else "Posterior"
        chart.figure.explain(name, "line", **series(index))
    if drawable(s):
        chart.figure.explain("Your drawing (only its shape counts)", "line", color="accent")
        chart.figure.pinned = True
    for index in sorted(range(len(posteriors)), key=lambda index: index == chosen):
        chart.posterior(index)
    return chart


def full_chart(s: Scenario, **more_marks: Number) -> BeliefChart:
    """The curves, and for the selected prior its interval, grid points and markers."""
    result, chart = selected(s), curves_chart(s)
    on_grid = s[MARKERS] == "grid"
    shown = result.roughly if on_grid else result.exactly
    chart.shade(s[FOCUS] - 1, shown.region, f"{share(s[LEVEL])} interval")
    if not isinstance(result.exact, DiscretePosterior):
        chart.grid(result.grid, s[FOCUS] - 1)
    marks = {"mode": shown.posterior.mode, "median": shown.median, "mean": shown.posterior.mean}
    named = {"grid " * on_grid + name: place for name, place in marks.items()}
    chart.mark(s[FOCUS] - 1, more_marks | named, result.exact.sd)
    return chart


def shaded(s: Scenario, low: Number, high: Number, name: str) -> BeliefChart:
    """The selected posterior alone, with its grid points and a range shaded."""
    result = selected(s)
    chart = BeliefChart(s, [result.exact], priors=False)
    chart.posterior(0, "Posterior")
    chart.shade(0, [Interval(low, high)], name)
    if not isinstance(result.exact, DiscretePosterior):
        chart.grid(result.grid, 0)
    return chart
