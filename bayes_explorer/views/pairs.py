"""Two groups' first screen, and their names and priors."""

import numpy as np

from bayes_core import Comparison, DiscretePosterior
from bayes_core.arrays import Number, quiet
from bayes_explorer.charts.beliefs import BeliefChart
from bayes_explorer.charts.figure import PRIOR, series
from bayes_explorer.display.markup import Child, Node, answer, caution, prose
from bayes_explorer.display.numbers import chance, share, uncertain
from bayes_explorer.display.text import BOLD, capital, choose, either, sentences, strong
from bayes_explorer.model.analysis import Result, is_impossible, raw_rate
from bayes_explorer.model.edits import action
from bayes_explorer.model.scenario import KEYS, Scenario
from bayes_explorer.views.cautions import conflict
from bayes_explorer.views.controls import (
    box,
    button,
    buttons,
    group,
    menu,
    panel,
    slider,
    word_boxes,
)
from bayes_explorer.views.deciding import decision_sentence
from bayes_explorer.views.layout import heading
from bayes_explorer.views.prior_controls import prior_controls
from bayes_explorer.views.prior_edits import ranged
from bayes_explorer.views.scene import Question, Scene
from bayes_explorer.views.screen import (
    chance_row,
    data_controls,
    grid_controls,
    grid_warning,
    lesson_screen,
    side_by_side,
    value_row,
)
from bayes_explorer.views.wording import NO_CANDIDATE, data_phrase, estimate_clause


def both(s: Scenario) -> bool:
    return s.data_b is not None


def groups(scene: Scene) -> list[tuple[str, Result]]:
    return [(scene.scenario.label, scene.result), (scene.scenario.label_b, scene.result_b)]


def pair_chart(scene: Scene) -> Node:
    s, pair = scene.scenario, groups(scene)
    chart = BeliefChart(s, [result.exact for _, result in pair])
    sd = np.minimum(*(result.exact.sd for _, result in pair))  # so both show the same digits
    for index, (name, result) in enumerate(pair):
        chart.belief(
            result.exact.before,
            series(index) | PRIOR | ({} if s.prior_b else {"color": "muted"}),
            is_prior=True,
        )
        chart.posterior(index, name)
        chart.shade(index, result.exactly.region)
        chart.mark(index, {"mean": result.exact.mean}, sd)
    chart.figure.explain("Prior", "line", color="muted", **PRIOR)
    chart.figure.explain(f"{share(s.level)} intervals", "band", color="muted", opacity=0.3)
    return chart.figure.node(f"Chart of both posteriors. {lead_sentence(scene)}")


def lead_clause(scene: Scene) -> str:
    s = scene.scenario
    return (
        f"the {s.words.unknown} is {s.better} for {s.label} than for {s.label_b} with probability"
        f" {strong(chance(uncertain(scene.first_wins)))}"
    )


@quiet
def lead_caveat(scene: Scene) -> str:
    """What to add where the prior, and not the data, puts one group ahead."""
    s, (first, second) = scene.scenario, (result.data for _, result in groups(scene))
    raws = raw_rate(first), raw_rate(second)
    lean = 2 * scene.first_wins - 1
    if isinstance(scene.result.exact, DiscretePosterior):  # a tie counts for neither
        lean = scene.first_wins - scene.contest.swapped().beats()
    tied = np.isclose(*raws, rtol=1e-12, atol=0)
    opposed = lean * np.sign(raws[0] - raws[1]) * (1 if s.better == "higher" else -1) < -0.001
    shown = " and ".join(map(s.style.rough, raws))
    doubts = (
        "",
        f"But that comes from the prior: the raw rates, {shown}, point the other way.",
        "But that lean comes from the prior: the raw rates are equal.",
        *(f"But there are no data for {name} yet, only the prior." for name, _ in groups(scene)),
        "But there are no data yet, only the prior.",
    )
    missing = (first.size == 0) + 2 * (second.size == 0)
    leaning = np.where(tied, 2 * (np.abs(lean) > 0.02), opposed)
    return choose(np.where(missing, 2 + missing, leaning), doubts)


def lead_sentence(scene: Scene) -> str:
    said = sentences(f"{capital(lead_clause(scene))}.", lead_caveat(scene))
    return either(impossible(scene), NO_CANDIDATE, said)


def conflicts(scene: Scene) -> list[Child]:
    return [caution(conflict(result, name)) for name, result in groups(scene)]


def direction_menu(s: Scenario) -> Node:
    return menu("Better is", "better", {"higher": "higher", "lower": "lower"}, s.better)


def impossible(scene: Scene) -> Number:
    return is_impossible(scene.result.exact) | is_impossible(scene.result_b.exact)


def pair_screen(scene: Scene, title: str) -> list[Child]:
    """Two groups' first screen, or one group's if the link holds only one."""
    s = scene.scenario
    if not s.data_b:
        controls: list[Child] = [
            data_controls(scene),
            prior_controls(scene),
            grid_controls(scene),
            buttons(button("Add a second group", add_group)),
        ]
        title, story = f"What is the {s.words.unknown}?", f"{capital(data_phrase(s, s.data))}."
        decided = s.setting.has("decision") and s.quiz != "ask"
        decision = answer(decision_sentence(scene)) if decided else None
        return lesson_screen(scene, title, story, decision, controls=controls)
    pair = groups(scene)
    story = " ".join(f"{name}: {data_phrase(s, result.data)}." for name, result in pair)
    sliders = [
        group(name, *(slider(scene, key + end, described=name) for key in s.data_keys))
        for (name, _), end in zip(pair, ("", "_b"), strict=True)
    ]
    grids = [result.grid for _, result in pair][:: 1 if s.better == "higher" else -1]
    on_grid = uncertain(Comparison(*grids).beats())
    rows = [
        chance_row(f"Chance that {s.label} is {s.better}", uncertain(scene.first_wins), on_grid),
        *(
            value_row(result, f"Mean for {name}", lambda summary: summary.posterior.mean)
            for name, result in pair
        ),
    ]
    ranges = (f"{name}: {estimate_clause(result)}.".replace(BOLD, "") for name, result in pair)
    return [
        heading(title, story),
        *panel(
            [
                direction_menu(s),
                *sliders,
                prior_controls(
                    scene, legend=f"Prior for {s.label}" if s.prior_b else "Prior for both"
                ),
                slider(scene, "grid"),
            ],
            pair_chart(scene),
            answer(lead_sentence(scene)),
            *conflicts(scene),
            prose(*ranges),
            side_by_side(s, "Exact and grid answers", rows),
            grid_warning(scene.result) or grid_warning(scene.result_b),
        ),
    ]


def _setup(scene: Scene) -> list[Child]:
    s = scene.scenario
    names = group(
        "Names",
        box("First group", "label", s.label, maxlength="24"),
        box("Second group", "label_b", s.label_b, maxlength="24"),
    )
    tools = buttons(
        button("A prior for each", separate_priors, pressed=bool(s.prior_b)),
        button("Only the first group", drop_group),
    )
    second = prior_controls(scene, "prior_b", f"Prior for {s.label_b}") if s.prior_b else None
    return panel(
        [names, group("Your words", *word_boxes(s)), tools, second],
        pair_chart(scene),
        answer(lead_sentence(scene)),
        *conflicts(scene),
    )


def _set_aside(s: Scenario, *keys: str) -> Scenario:
    """Without some keys, which are noted in case the visitor wants them back."""
    for key in keys:
        if (value := getattr(s, key)) is not None:
            s = s.but(**{key: None}).noting(key, KEYS[key].domain.write(value))
    return s


def _taken_up(s: Scenario, key: str, otherwise: object) -> object:
    return KEYS[key].domain.read(s.memory[key], s.top) if key in s.memory else otherwise


@action
def separate_priors(s: Scenario, text: str) -> Scenario:
    if s.prior_b:
        return ranged(s, _set_aside(s, "prior_b"))
    return ranged(s, s.but(prior_b=_taken_up(s, "prior_b", s.prior[s.focus - 1])))


@action
def add_group(s: Scenario, text: str) -> Scenario:
    data = {key + "_b": _taken_up(s, key + "_b", getattr(s, key)) for key in s.data_keys}
    return s.but(**data, question="", quiz="no")


@action
def drop_group(s: Scenario, text: str) -> Scenario:
    alone = _set_aside(s, "prior_b", *(key + "_b" for key in s.data_keys))
    return ranged(s, alone).but(question="")


SETUP = Question("setup", "Names and priors", _setup, cost=2, applies=both)
