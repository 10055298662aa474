"""Each group's rate, from best to worst."""

import numpy as np

from bayes_core.arrays import quiet
from bayes_explorer.charts.figure import Figure
from bayes_explorer.charts.marks import Axis
from bayes_explorer.display.markup import Child
from bayes_explorer.display.numbers import share
from bayes_explorer.display.text import capital
from bayes_explorer.groups.fit import SHOWN, SHRINK, Crowd
from bayes_explorer.page.controls import buttons, slider, toggle
from bayes_explorer.posteriors.axes import fitting_axis
from bayes_explorer.posteriors.keys import BETTER, LEVEL
from bayes_explorer.posteriors.naming import direction_menu


@quiet
def ranked_figure(crowd: Crowd) -> Figure:
    s, (raw, estimate, low, high) = crowd.scenario, crowd.shown
    ranks = -np.arange(len(raw), dtype=float)
    drawn = np.concatenate([*crowd.shown, [crowd.average]])
    left, right = np.nanmin(drawn, axis=0), np.nanmax(drawn, axis=0)
    across = fitting_axis(s, left, right, f"{capital(s.words.unknown)}: {s[BETTER]} is better")
    figure = Figure(across, Axis(ranks[-1] - 0.7, 0.7, "", "none"))
    figure.must_show(left, right, 0)
    if np.isfinite(crowd.average).any():
        figure.upright(crowd.average, "Average group", color="muted")
    figure.add(
        "rule",
        low,
        ranks,
        high,
        ranks,
        name=f"{share(s[LEVEL])} interval",
        color="series0",
        strokeWidth=5,
        opacity=0.35,
    )
    if np.isfinite(raw).any():
        figure.add("dot", raw, ranks, name="Raw rate", color="series1", hollow=True, size=42)
    if np.isfinite(estimate).any():
        figure.add("dot", estimate, ranks, name="Estimate", color="series0", size=52)
    figure.add("label", [-np.inf], ranks, texts=crowd.names(), margin=True)
    return figure


def ranking_controls(crowd: Crowd) -> list[Child]:
    s = crowd.scenario
    return [
        direction_menu(s),
        buttons(toggle("Shrink toward the average", "shrink", s[SHRINK])),
        slider(s, "level"),
        slider(s, "rank") if len(crowd.rows) > SHOWN else None,
    ]
