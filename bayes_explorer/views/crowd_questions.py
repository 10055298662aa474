"""Further questions about many groups: the prior that they teach, and the ranking as numbers."""

import numpy as np

from bayes_core.arrays import Table, quiet
from bayes_explorer.charts.beliefs import DENSITY
from bayes_explorer.charts.curves import learnt_curve
from bayes_explorer.charts.figure import Axis, Figure, series
from bayes_explorer.display.markup import Child, Node, answer, prose, row, table, warning
from bayes_explorer.display.numbers import NOTHING, counted, share, short, whole
from bayes_explorer.display.text import capital, either, sentences, throughout
from bayes_explorer.model.crowd import Crowd, Stop
from bayes_explorer.model.scenario import Scenario
from bayes_explorer.views.controls import panel, slider
from bayes_explorer.views.crowd_words import Spelling, best_chance, newcomer_sentence, superlative
from bayes_explorer.views.crowds import fitting_axis, ranking_controls
from bayes_explorer.views.scene import Question, Scene

_FEW = 8  # groups with data, below which their spread is mostly guessed


def _prior_figure(crowd: Crowd) -> Figure:
    s, (low, high), (curve, ends, top) = crowd.scenario, crowd.newcomer, learnt_curve(crowd)
    figure = Figure(fitting_axis(s, *ends), Axis.up_to(top, DENSITY))
    figure.must_show(low, high, top)
    figure.curve(curve, "The learnt prior", **series(0))
    figure.add(
        "band", [low, high], name=f"{share(s.level)} of groups", color="series0", opacity=0.22
    )
    return figure


@quiet
def _learnt(scene: Scene) -> list[Child]:
    crowd, w = scene.crowd, scene.scenario.words
    if not throughout(crowd.gather(lambda at: at.standings.varied)):
        needed = f"It takes both {w.successes} and {w.failures} to show how rates are spread."
        return [answer("These data teach no prior worth showing.", needed)]
    weight = crowd.gather(lambda at: at.fit.population.weight)
    teachers = crowd.gather(lambda at: np.count_nonzero(at.standings.trials))
    said = newcomer_sentence(crowd)
    return panel(
        [slider(scene, "level")],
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


def _chances(at: Stop) -> Table:
    return at.standings.best[at.shown] if at.standings.rankable else np.full(len(at.shown), np.nan)


def _ranked_table(crowd: Crowd) -> Node:
    s, chances = crowd.scenario, crowd.gather(_chances)
    successes, failures = crowd.gather(lambda at: at.fit.counts[:, at.shown])
    rows = []
    for i, name in enumerate(crowd.names()):
        raw, estimate, low, high = crowd.shown[:, i]
        spelt = Spelling(crowd, low, high)
        tally = f"{whole(successes[i])} of {whole(successes[i] + failures[i])}"
        rates = spelt.value(raw), spelt.value(estimate), spelt.interval
        rows.append(row([name, best_chance(chances[i]), tally, *rates]))
    header = ["Group", f"Chance {superlative(s)}", capital(s.words.successes), "Raw rate"]
    return table("The groups, ranked", [*header, "Estimate", f"{share(s.level)} interval"], rows)


def _ranking(scene: Scene) -> list[Child]:
    s, crowd = scene.scenario, scene.crowd
    _, estimate, low, high = crowd.picked
    name, in_full = s.group[s.pick - 1].name, Spelling(crowd, low, high).in_full
    return panel(
        ranking_controls(scene),
        None,
        _ranked_table(crowd),
        prose(
            sentences(
                either(
                    np.isfinite(estimate), f"In full, {name}'s estimate is {in_full(estimate)}."
                ),
                either(
                    np.isfinite(crowd.average),
                    f"The average group's {s.words.unknown} is {in_full(crowd.average)}.",
                ),
                either(
                    np.isnan(crowd.shown[1]).any(axis=0),
                    f"An estimate is left out ({NOTHING}) where it would mostly reflect the prior.",
                ),
            )
        ),
    )


def has_groups(s: Scenario) -> bool:
    return s.apart and not s.withheld


def _shrinks(s: Scenario) -> bool:
    return has_groups(s) and s.shrink


def _learnt_script(scene: Scene) -> str:
    return 'print("interval for a new group", *interval(0, 0))'


LEARNT = Question(
    "learnt",
    "What prior was learnt?",
    _learnt,
    cost=6,
    applies=_shrinks,
    in_report=True,
    script=_learnt_script,
)
RANKING = Question(
    "ranking", "The numbers, ranked", _ranking, cost=12, applies=has_groups, in_report=True
)
