"""From a posterior to a decision: is it settled, would others agree, and what would settle it?"""

import numpy as np

from bayes_core import Interval
from bayes_core.arrays import Number
from bayes_explorer.charts.beliefs import BeliefChart
from bayes_explorer.charts.figure import Axis, Figure
from bayes_explorer.display.markup import (
    KEEP,
    Child,
    Node,
    answer,
    caution,
    prose,
    row,
    table,
)
from bayes_explorer.display.numbers import (
    NOTHING,
    chance,
    chance_against,
    counted,
    share,
    short,
    uncertain,
)
from bayes_explorer.display.text import capital, choose, either, sentences, strong
from bayes_explorer.exports.script import claim_of, counts_of, lines, prior_function
from bayes_explorer.model.analysis import Result, is_impossible, raw_rate
from bayes_explorer.model.ladders import round_up
from bayes_explorer.model.scenario import Scenario
from bayes_explorer.views.cautions import conflict
from bayes_explorer.views.controls import group, menu, panel, slider
from bayes_explorer.views.scene import Question, Scene, one_group
from bayes_explorer.views.screen import curves_chart
from bayes_explorer.views.wording import NO_CANDIDATE, prior_name

_VERDICTS = ("no", "not settled yet", "yes")


def claim(s: Scenario) -> str:
    return f"{s.direction} {s.style.setting(s.threshold)}"


def verdict(result: Result) -> str:
    return choose(result.decision.verdict + 1, _VERDICTS)


def prior_alone(result: Result) -> Number:
    """Whether the probability is past a bar, but the data do not back a verdict."""
    p, certainty = result.decision.probability, result.scenario.certainty
    return (result.decision.verdict == 0) & (np.maximum(p, 1 - p) >= certainty)


def caveat(scene: Scene) -> str:
    """What to add to a verdict that rests on the prior; empty if it does not."""
    s, result = scene.scenario, scene.result
    said = either(scene.priors_agree, "", "But other reasonable priors give another answer.")
    overruled, empty = prior_alone(result), s.all_data.size == 0
    if not np.any(overruled | empty):
        return said
    raw, needed = raw_rate(s.all_data), result.decision.clean_run
    side = either(raw < s.threshold, "under", "over")
    why = either(
        empty,
        "That is the prior alone: there are no data yet.",
        f"But that comes from the prior: the data's own {s.style.rough(raw)} is {side} the"
        " threshold.",
    )
    more = either(needed < np.inf, f" A yes would take {strong(_run(s, needed))}.")
    return either(overruled | empty, why + more, said)


def _run(s: Scenario, needed: Number) -> str:
    """As in: 699 more units with no defects."""
    w = s.words
    kind = f" with no {w.successes}" if s.direction == "under" else f", all {w.successes}"
    return counted(needed, f"more {w.trial}", f"more {w.trials}") + kind


def chance_of_claim(result: Result) -> str:
    return chance_against(result.chance_of_claim, result.scenario.certainty)


def decision_sentence(scene: Scene) -> str:
    s, result = scene.scenario, scene.result
    said = sentences(
        f"Is it {claim(s)}? {strong(capital(verdict(result)) + '.')} The probability is"
        f" {strong(chance_of_claim(result))}, and you asked for {share(s.certainty)}"
        " certainty.",
        caveat(scene),
    )
    return either(is_impossible(result.exact), f"Is it {claim(s)}? There is no answer.", said)


def decision_controls(scene: Scene) -> Node:
    directions = {"under": "under the threshold?", "over": "over the threshold?"}
    return group(
        "Decision",
        menu("Is it", "direction", directions, scene.scenario.direction),
        slider(scene, "threshold"),
        slider(scene, "certainty"),
    )


def decision_chart(scene: Scene) -> BeliefChart:
    """The curves, with the claim's side of the threshold shaded."""
    s, result = scene.scenario, scene.result
    chart = curves_chart(scene)
    side = Interval(0.0, s.threshold) if s.direction == "under" else Interval(s.threshold, np.inf)
    chart.shade(s.focus - 1, [side], capital(claim(s)))
    chart.figure.upright(s.threshold, "Threshold", color="accent", strokeWidth=2)
    marks = {"mode": result.exact.mode, "median": result.exactly.median, "mean": result.exact.mean}
    chart.mark(s.focus - 1, marks, result.exact.sd)
    return chart


def _with_standard_priors(scene: Scene) -> list[tuple[str, Result]]:
    s = scene.scenario
    mine = [(f"Yours: {prior_name(s, i)}", result) for i, result in enumerate(scene.results)]
    return mine + list(scene.standard.items())


def _clean_run(result: Result) -> tuple[str, str]:
    """How much favourable data would give a yes, and the chance of getting it."""
    needed = result.decision.clean_run
    odds = chance(uncertain(result.decision.chance_of_clean_run))
    return either(np.isinf(needed), NOTHING, short(needed)), either(
        (needed > 0) & (needed < np.inf), odds, NOTHING
    )


def _agreement(scene: Scene) -> list[Child]:
    s, entries = scene.scenario, _with_standard_priors(scene)
    rows = [
        row([name, chance_of_claim(r), capital(verdict(r)), *_clean_run(r)]) for name, r in entries
    ]
    said = either(
        scene.priors_agree,
        either(
            scene.result.decision.verdict == 0,
            f"It is {strong('not settled yet')} under any of these priors.",
            f"All these priors agree: {strong(verdict(scene.result))}.",
        ),
        f"{strong('The prior matters here:')} these priors do not all give the same answer.",
    )
    drawn = [entries[s.focus - 1], *entries[-2:]]
    posteriors = [result.exact for _, result in drawn]
    chart = BeliefChart(s, posteriors, priors=False)
    for index, (name, _) in enumerate(drawn):
        chart.posterior(index, name)
    chart.figure.upright(s.threshold, "Threshold", color="accent", strokeWidth=2)
    header = [
        "Prior",
        f"Chance {claim(s)}",
        "Answer",
        f"Clean {s.words.trials} to a yes",
        "Chance they are clean",
    ]
    return panel(
        [decision_controls(scene)],
        chart.figure.node(f"{decision_sentence(scene)} {said}"),
        answer(
            f"Is it {claim(s)}?",
            said,
            either(prior_alone(scene.result), "A prior alone settles nothing."),
        ),
        table("The decision under several priors", header, rows),
        caution(conflict(scene.result)),
        prose(f"Flat and Jeffreys are two usual ways to claim no prior knowledge. {_clean(s)}"),
    )


def _clean(s: Scenario) -> str:
    w = s.words
    if s.direction == "under":
        return f"Clean means with no {w.successes} among them."
    return (
        "No stretch of time is sure to raise a rate."
        if s.is_rate
        else f"Clean means all {w.successes}."
    )


def _more(scene: Scene) -> list[Child]:
    s, w, decision = scene.scenario, scene.scenario.words, scene.result.decision
    needed, odds = decision.clean_run, _clean_run(scene.result)[1]
    run = counted(needed, f"more clean {w.trial}", f"more clean {w.trials}")
    answers = (
        f"The fewest that could give a yes: {strong(run)}. The chance that they will be clean"
        f" is {strong(odds)}.",
        f"The answer is already {strong('yes')}.",
        "No clean run of any practical length would give a yes.",
    )
    case = np.where(decision.verdict == 1, 1, 2 * np.isinf(needed) + 3 * np.isnan(needed))
    said = choose(case, (*answers, NO_CANDIDATE))
    figure, outlook = (KEEP, KEEP) if scene.moving else _outlook(scene, needed)
    return panel(
        [decision_controls(scene)],
        figure,
        answer(said),
        outlook,
        prose(
            _clean(s),
            "The chart allows for every way that the further data could turn out, judged once at",
            "the end. It is a sawtooth because counts are whole: it jumps wherever one more",
            f"{w.success} could turn up and still leave the same answer.",
        ),
    )


def _outlook(scene: Scene, needed: Number) -> tuple[Node | None, Node]:
    s, w, result = scene.scenario, scene.scenario.words, scene.result
    if np.isnan(result.exact.mean):
        return None, answer("")
    rare = s.threshold if s.is_rate else min(s.threshold, 1 - s.threshold)
    wanted = max(4 * s.data.size, 15 / rare, 2 * needed if np.isfinite(needed) else 0)
    horizon = float(min(round_up(wanted), 1e12 / s.threshold if s.is_rate else 1e12))
    sizes, yes, no = result.decision.outlook(horizon)
    figure = Figure(
        Axis(0, horizon, f"Further {w.trials}", "count" if horizon >= 10 else "number"),
        Axis(0, 1.02, "Chance", "percent"),
    )
    figure.add("line", sizes, yes + no, name="Settled either way", color="series0", strokeWidth=2.2)
    figure.add("line", sizes, yes, name="Yes", color="series2", strokeDash=[6, 2])
    figure.add("line", sizes, no, name="No", color="series1", strokeDash=[2, 2])
    said = (
        f"After {counted(horizon, w.trial, w.trials)} more, the chance that it is settled is"
        f" {strong(_rough(yes[-1] + no[-1]))}: {_rough(yes[-1])} yes and {_rough(no[-1])} no."
    )
    return figure.node(said), answer(said)


def _rough(p: float) -> str:
    return "under 0.01%" if p < 1e-4 else chance(uncertain(p))


def _agreement_script(scene: Scene) -> str:
    s = scene.scenario
    usual = {f"usual_{name.lower()}": result.choice for name, result in scene.standard.items()}
    return lines(
        *(prior_function(s, choice, name) for name, choice in usual.items()),
        f"""
        for each in [*priors, {", ".join(usual)}]:
            x, posterior, log_total = update(each, data)
            chance = posterior[{claim_of(s)}].sum() if log_total > -np.inf else None
            print("chance that {claim_of(s)}:", each.__name__, chance)""",
    )


def _more_script(scene: Scene) -> str:
    s, under = scene.scenario, scene.scenario.direction == "under"
    if s.is_rate and not under:
        return f"print({_clean(s)!r})"
    step = 10 ** np.floor(np.log10(0.01 / s.threshold)) if s.is_rate else 1
    clean = "0, more" if under else "more, more"
    return f"""
        from bisect import bisect_left

        def gives_yes(steps):  # the chance must reach the certainty, and the raw rate agree
            more = steps * {step:g}
            x, posterior, _ = update(prior, np.add(data, ({clean})))
            count, size = np.add(({counts_of(s.all_data)}), ({clean}))
            agrees = size > 0 and count {"<=" if under else ">="} {s.threshold} * size
            return agrees and posterior[{claim_of(s)}].sum() >= {s.certainty} - 1e-10

        steps = bisect_left(range(10**12), True, key=gives_yes)
        print("clean run to a yes", steps * {step:g} if steps < 10**12 else None)"""


AGREEMENT = Question(
    "decide",
    "Would another prior agree?",
    _agreement,
    cost=4,
    applies=one_group,
    in_report=True,
    script=_agreement_script,
)
MORE = Question(
    "more",
    "How much more data?",
    _more,
    cost=2,
    applies=one_group,
    in_report=True,
    script=_more_script,
)
