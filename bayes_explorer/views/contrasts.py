"""By how much two groups differ, and what a wrong choice would cost."""

import numpy as np

from bayes_core.arrays import Number, quiet, stack
from bayes_explorer.charts.differences import difference_figure
from bayes_explorer.charts.figure import Figure
from bayes_explorer.display.markup import Child, answer, prose, row, table, warning
from bayes_explorer.display.numbers import Style, chance, short, significant, uncertain
from bayes_explorer.display.text import alike, capital, either, strong, throughout
from bayes_explorer.model.dials import prior_of, with_prior
from bayes_explorer.model.edits import action
from bayes_explorer.model.scenario import Scenario
from bayes_explorer.views.controls import button, buttons, panel, slider
from bayes_explorer.views.pairs import both, conflicts, direction_menu, impossible, lead_caveat
from bayes_explorer.views.scene import Question, Scene
from bayes_explorer.views.wording import NO_CANDIDATE, how_likely

_PLAIN = Style("number")


def _gap_unit(s: Scenario) -> tuple[int, str]:
    """What to multiply a difference by, and what to call the result."""
    return (100, " percentage points") if s.style.in_percent else (1, "")


def _difference_figure(scene: Scene) -> Figure:
    s, side = scene.scenario, "above" if scene.scenario.better == "higher" else "below"
    title = f"{s.label} minus {s.label_b} ({side} 0, {s.label} is better)"
    figure = difference_figure(s, scene.result.exact, scene.result_b.exact, scene.gap, title)
    figure.upright(0.0, "No difference")
    return figure


def _how_likely(scene: Scene) -> str:
    """Only between two lists of candidates does a difference come in lumps."""
    return min(how_likely(scene.result), how_likely(scene.result_b), key=len)


def _lift(scene: Scene) -> str:
    s, comparison = scene.scenario, scene.comparison
    ratios = comparison.ratio(stack(((1 - s.level) / 2, 0.5, (1 + s.level) / 2), comparison.shape))
    width = np.fmin(np.log(ratios[2] / ratios[0]) / 4, 0.9)
    percents = (
        _PLAIN.value(100 * (ratio - 1), 100 * width * np.maximum(ratio, 0.01)) + "%"
        for ratio in ratios
    )
    low, median, high = map(either, ratios < np.inf, percents, ["unlimited"] * 3)
    return (
        f"Relative to {s.label_b}, that is a {'lift' if s.better == 'higher' else 'change'} of"
        f" about {strong(median)} (the median), and {_how_likely(scene)} likely to be {low} to"
        f" {high}."
    )


def _spread(scene: Scene) -> tuple[Number, Number]:
    """The difference's mean and sd."""
    first, second = scene.comparison.first, scene.comparison.second
    return first.mean - second.mean, np.hypot(first.sd, second.sd)


def difference_sentence(scene: Scene) -> str:
    s, (mean, sd), (scale, unit) = scene.scenario, _spread(scene), _gap_unit(scene.scenario)
    about, low, high = (_PLAIN.value(scale * gap, scale * sd) for gap in (mean, *scene.gap))
    return (
        f"{s.label} minus {s.label_b} is about {strong(about + unit)}, and"
        f" {_how_likely(scene)} likely to be {strong(f'{low} to {high}')}."
    )


@quiet
def _difference(scene: Scene) -> list[Child]:
    if throughout(impossible(scene)):
        return [warning(True, NO_CANDIDATE)]
    said = difference_sentence(scene)
    swap = buttons(button("Swap the groups", swap_groups))
    return panel(
        [direction_menu(scene.scenario), slider(scene, "level"), swap],
        _difference_figure(scene).node(said),
        answer(said, lead_caveat(scene)),
        answer(_lift(scene)),
        *conflicts(scene),
    )


@action
def swap_groups(s: Scenario, text: str) -> Scenario:
    pairs = [(key, key + "_b") for key in (*s.data_keys, "label")]
    swapped = s.but(
        **{mine: getattr(s, other) for pair in pairs for mine, other in (pair, pair[::-1])}
    )
    if not s.prior_b:
        return swapped
    return with_prior(swapped, "prior", s.prior_b).but(prior_b=prior_of(s, "prior"))


@quiet
def _choice(scene: Scene) -> list[Child]:
    s, sides = scene.scenario, (scene.contest, scene.contest.swapped())
    if throughout(impossible(scene)):
        return [warning(True, NO_CANDIDATE)]
    scale, unit = _gap_unit(s)
    margin = short(scale * s.margin, 12) + unit
    wins = [chance(uncertain(side.beats(s.margin))) for side in sides]
    losses = [np.maximum(scale * side.expected_loss(), 5e-324) for side in sides]
    costs = [significant(loss, 3) + unit for loss in losses]
    rows = map(row, zip((s.label, s.label_b), wins, costs, strict=True))
    safer = strong(either(losses[0] < losses[1], s.label, s.label_b))
    advice = either(
        alike(*costs),
        "Neither is the safer choice.",
        f"Since {s.better} is better, the safer choice is {safer}.",
    )
    header = ["", f"{capital(s.better)} by over {margin}", "Expected loss if chosen"]
    return panel(
        [
            direction_menu(s),
            slider(scene, "margin"),
        ],
        None,
        answer(advice, lead_caveat(scene)),
        answer(
            f"{s.label} is {s.better} by more than {margin} with probability {strong(wins[0])}.",
            f"Choosing {s.label} gives up {strong(costs[0])} on average,",
            f"and choosing {s.label_b} gives up {strong(costs[1])}.",
        ),
        *conflicts(scene),
        table("Choosing each group", header, rows),
        prose(
            "The expected loss is how much worse your choice might be, weighted by how likely",
            "that is.",
        ),
    )


def _difference_script(scene: Scene) -> str:
    return f"""
        from scipy.optimize import bisect

        def solve(chance_above, reach):  # the interval's low end, the median and the high end
            tails = (1 + np.array([1, 0, -1]) * {scene.scenario.level}) / 2
            ends = [lambda v, tail=tail: chance_above(v) - tail for tail in tails]
            return [bisect(f, -reach, reach) if f(-reach) > 0 > f(reach) else np.nan for f in ends]

        print("difference: mean", first[1] @ first[0] - second[1] @ second[0])
        reach = 1 + first[0].max() + second[0].max()
        gaps = solve(lambda margin: beats(first, second, margin), reach)
        print("difference: low, median, high", *np.round(gaps, 10))
        logs = solve(lambda log: beats(first, second, ratio=np.exp(log)), 600)
        print("ratio: low, median, high", *np.exp(logs))"""


def _choice_script(scene: Scene) -> str:
    s = scene.scenario
    ahead, regret = ("mine, other", "y - v") if s.better == "higher" else ("other, mine", "v - y")
    return f"""
        for name, mine, other in ({s.label!r}, first, second), ({s.label_b!r}, second, first):
            (x, p, _), (y, q, _) = mine, other
            print(name, "is {s.better} by over {s.margin}:", beats({ahead}, {s.margin}))
            print(name, "expected loss:", p @ [q @ np.maximum({regret}, 0) for v in x])"""


DIFFERENCE = Question(
    "difference",
    "By how much?",
    _difference,
    cost=8,
    applies=both,
    in_report=True,
    script=_difference_script,
)
CHOICE = Question(
    "choose",
    "Which should I choose?",
    _choice,
    cost=8,
    applies=both,
    in_report=True,
    script=_choice_script,
)
