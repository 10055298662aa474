"""The first screen for many groups: each one's rate, from best to worst."""

import numpy as np

from bayes_core.arrays import Number, quiet
from bayes_explorer.charts.beliefs import value_axis
from bayes_explorer.charts.figure import Axis, Figure
from bayes_explorer.display.markup import Child, Node, answer, tag, warning
from bayes_explorer.display.numbers import share
from bayes_explorer.display.text import capital
from bayes_explorer.model import link
from bayes_explorer.model.crowd import SHOWN, Crowd, fit_of
from bayes_explorer.model.dials import dial
from bayes_explorer.model.families import PriorChoice
from bayes_explorer.model.ladders import rounded_out
from bayes_explorer.model.scenario import Scenario
from bayes_explorer.views.controls import buttons, go, group, menu, panel, slider, toggle
from bayes_explorer.views.crowd_words import leader_clause, picked_sentence
from bayes_explorer.views.layout import heading
from bayes_explorer.views.pairs import direction_menu
from bayes_explorer.views.scene import Page, Scene


def fitting_axis(s: Scenario, low: Number, high: Number, title: str = "") -> Axis:
    low = np.minimum(low, 1 - 1e-12)
    left, right = np.clip(rounded_out(low, np.maximum(high, low + 1e-12)), 0, 1)
    return value_axis(s, left, right, title)


@quiet
def ranked_figure(crowd: Crowd) -> Figure:
    s, (raw, estimate, low, high) = crowd.scenario, crowd.shown
    ranks = -np.arange(len(raw), dtype=float)
    drawn = np.concatenate([*crowd.shown, [crowd.average]])
    left, right = np.nanmin(drawn, axis=0), np.nanmax(drawn, axis=0)
    across = fitting_axis(s, left, right, f"{capital(s.words.unknown)}: {s.better} is better")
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
        name=f"{share(s.level)} interval",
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


def ranking_controls(scene: Scene) -> list[Child]:
    s = scene.scenario
    return [
        direction_menu(s),
        buttons(toggle("Shrink toward the average", "shrink", s.shrink)),
        slider(scene, "level"),
        slider(scene, "rank") if len(s.group) > SHOWN else None,
    ]


def crowd_screen(scene: Scene, title: str, story: str, lesson: Page, *more: Child) -> list[Child]:
    """`lesson` is the page on which one group can be opened."""
    s = scene.scenario
    if s.withheld:
        cause = (
            "The groups are not here: a link takes about 100 of them, and this page 10,000. Bring"
            " the file again, with no more than that."
        )
        return [heading(title, story), warning(True, cause), *more]
    small, said = link.travels(scene.rest.group), picked_sentence(scene.crowd)
    shown = scene.crowd.gather(lambda at: at.shown).reshape(min(SHOWN, len(s.group)), -1)[:, 0]
    listed = range(len(s.group)) if small else sorted({s.pick - 1, *shown.tolist()})
    picker = menu("Group", "pick", {str(i + 1): s.group[i].name for i in listed}, str(s.pick))
    names = ("group.successes", "group.failures")
    counts = [slider(scene, name) for name in names if small and dial(s, name)]
    controls = [
        group("One group", picker, *counts, _own_page(scene, lesson)),
        group("All groups", *ranking_controls(scene)),
        tag("p.hint", "" if small else "This table is too large to travel in a link."),
    ]
    leader = capital(leader_clause(scene.crowd))
    picture = ranked_figure(scene.crowd).node(
        f"Chart of each group's {s.words.unknown}. {leader} {said}", data_tall="true"
    )
    return [heading(title, story), *panel(controls, picture, answer(leader), tag("p", said), *more)]


def _own_page(scene: Scene, lesson: Page) -> Node:
    """A link to the picked group's own lesson, with the prior that it has here."""
    s = scene.rest
    (name, successes, failures), fit = s.group[s.pick - 1], fit_of(s)
    prior = PriorChoice("uniform")
    if s.shrink:
        shapes = fit.population.prior_for(s.pick - 1)
        prior = PriorChoice("beta", tuple(float(f"{shape:.5g}") for shape in shapes))
    pooled = (fit.counts[0].sum() + 1) / (fit.counts.sum() + 2)
    usual = min(max(float(f"{pooled:.2g}"), 1e-12), 0.99)
    own = lesson.defaults.but(
        successes=successes,
        failures=failures,
        prior=(prior,),
        level=s.level,
        outcome=s.outcome,
        trial=s.trial,
        threshold=s.threshold if s.setting.has("decision") else usual,
        direction="over" if s.better == "higher" else "under",
    )
    return go(scene, f"{own.setting.path}?{lesson.write(own)}", f"Open {name} as a lesson")
