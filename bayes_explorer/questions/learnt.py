"""The prior that many groups teach."""

import numpy as np

from bayes_core.arrays import Number, Table, quiet, stack
from bayes_explorer.charts.arcs import Curve, Range, sorted_edges, traced
from bayes_explorer.charts.figure import Figure, series
from bayes_explorer.charts.marks import Axis
from bayes_explorer.display.markup import Child, answer, prose, warning
from bayes_explorer.display.numbers import counted, share, short
from bayes_explorer.display.text import throughout
from bayes_explorer.groups.fit import SHRINK, Crowd
from bayes_explorer.groups.wording import newcomer_sentence
from bayes_explorer.page.controls import panel, slider
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.axes import DENSITY, fitting_axis
from bayes_explorer.posteriors.keys import LEVEL
from bayes_explorer.problems.many import Many, crowd_of, has_table


@quiet
def _curve(crowd: Crowd) -> tuple[Curve, Range, Number]:
    """The prior that many groups share, its range, and its height away from any spike at an end."""
    populations = list(np.ravel(crowd.gather(lambda at: at.fit.population)))
    populations = populations[:1] if populations[0] is populations[-1] else populations
    shape = crowd.shape if len(populations) > 1 else ()
    low, high = np.transpose([p.new_interval(0.995) for p in populations]).reshape(2, *shape)

    def density(x: Table) -> Table:
        columns = zip(populations, x.reshape(len(x), -1).T, strict=True)
        return np.transpose([p.density(column) for p, column in columns]).reshape(x.shape)

    mean, margin = np.reshape([p.mean for p in populations], shape), 0.02 * (high - low)
    edges = sorted_edges(low, high, stack(((low + 2 * mean) / 3, mean, (high + 2 * mean) / 3)))
    curve = traced(density, edges, (low + margin, high - margin))
    return curve, (low, high), curve.top((low + margin, high - margin))


_FEW = 8  # groups with data, below which their spread is mostly guessed


def _prior_figure(crowd: Crowd) -> Figure:
    s, (low, high), (curve, ends, top) = crowd.scenario, crowd.newcomer, _curve(crowd)
    figure = Figure(fitting_axis(s, *ends), Axis.up_to(top, DENSITY))
    figure.must_show(low, high, top)
    figure.curve(curve, "The learnt prior", **series(0))
    figure.add(
        "band", [low, high], name=f"{share(s[LEVEL])} of groups", color="series0", opacity=0.22
    )
    return figure


@quiet
def _learnt(s: Scenario) -> list[Child]:
    crowd, w = crowd_of(s), s.words
    if not throughout(crowd.gather(lambda at: at.standings.varied)):
        needed = f"It takes both {w.successes} and {w.failures} to show how rates are spread."
        return [answer("These data teach no prior worth showing.", needed)]
    weight = crowd.gather(lambda at: at.fit.population.weight)
    teachers = crowd.gather(lambda at: np.count_nonzero(at.standings.trials))
    said = newcomer_sentence(crowd)
    return panel(
        [slider(s, "level")],
        _prior_figure(crowd).node(said),
        answer(said),
        warning(
            (teachers < _FEW) | np.isnan(crowd.average),
            "These groups leave it unsure how widely rates vary, so this leans on the model's own"
            " assumptions.",
        ),
        prose(
            "This curve is how the true rates are spread, learnt from"
            f" {counted(teachers, 'group', 'groups')}.",
            f"It counts for about {short(weight, 2)} {w.trials} in each estimate. The fewer",
            f"{w.trials} a group has of its own, the harder its estimate is pulled toward the",
            "average. That pull is called shrinkage.",
        ),
    )


def _script(s: Scenario) -> str:
    return 'print("interval for a new group", *interval(0, 0))'


LEARNT = Question(
    "learnt",
    "What prior was learnt?",
    _learnt,
    Many,
    _script,
    applies=lambda s: has_table(s) and s[SHRINK],
    cost=6,
    in_report=True,
)
