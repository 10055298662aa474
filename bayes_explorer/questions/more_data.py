"""How much more data would settle a claim."""

import numpy as np

from bayes_core.arrays import Number
from bayes_explorer.charts.figure import Figure
from bayes_explorer.charts.marks import Axis
from bayes_explorer.display.markup import KEEP, Child, Node, answer, prose
from bayes_explorer.display.numbers import chance, counted, uncertain
from bayes_explorer.display.text import choose, strong
from bayes_explorer.link.stops import round_up
from bayes_explorer.page.controls import panel
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.claim import clean_means, decision_controls
from bayes_explorer.posteriors.keys import CERTAINTY, CLAIM_KEYS, DIRECTION, THRESHOLD, has_claim
from bayes_explorer.posteriors.one_group import OneGroup, one
from bayes_explorer.posteriors.results import selected
from bayes_explorer.posteriors.script import claim_of, counts_of
from bayes_explorer.posteriors.wording import NO_CANDIDATE
from bayes_explorer.questions.agreement import clean_run


def _more(s: Scenario) -> list[Child]:
    w, decision = s.words, selected(s).decision
    needed, odds = decision.clean_run, clean_run(selected(s))[1]
    run = counted(needed, f"more clean {w.trial}", f"more clean {w.trials}")
    answers = (
        f"The fewest that could give a yes: {strong(run)}. The chance that they will be clean"
        f" is {strong(odds)}.",
        f"The answer is already {strong('yes')}.",
        "No clean run of any practical length would give a yes.",
    )
    case = np.where(decision.verdict == 1, 1, 2 * np.isinf(needed) + 3 * np.isnan(needed))
    said = choose(case, (*answers, NO_CANDIDATE))
    figure, outlook = (KEEP, KEEP) if s.moving else _outlook(s, needed)
    return panel(
        [decision_controls(s)],
        figure,
        answer(said),
        outlook,
        prose(
            clean_means(s),
            "The chart allows for every way that the further data could turn out, judged once at",
            "the end. It is a sawtooth because counts are whole: it jumps wherever one more",
            f"{w.success} could turn up and still leave the same answer.",
        ),
    )


def _outlook(s: Scenario, needed: Number) -> tuple[Node | None, Node]:
    w, result = s.words, selected(s)
    if np.isnan(result.exact.mean):
        return None, answer("")
    rare = s[THRESHOLD] if not one(s).bounded else min(s[THRESHOLD], 1 - s[THRESHOLD])
    wanted = max(4 * one(s).data.size, 15 / rare, 2 * needed if np.isfinite(needed) else 0)
    horizon = float(min(round_up(wanted), 1e12 / s[THRESHOLD] if not one(s).bounded else 1e12))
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


def _script(s: Scenario) -> str:
    under = s[DIRECTION] == "under"
    if not one(s).bounded and not under:
        return f"print({clean_means(s)!r})"
    step = 10 ** np.floor(np.log10(0.01 / s[THRESHOLD])) if not one(s).bounded else 1
    clean = "0, more" if under else "more, more"
    return f"""
        from bisect import bisect_left

        def gives_yes(steps):  # the chance must reach the certainty, and the raw rate agree
            more = steps * {step:g}
            x, posterior, _ = update(prior, np.add(data, ({clean})))
            count, size = np.add(({counts_of(one(s).all_data)}), ({clean}))
            agrees = size > 0 and count {"<=" if under else ">="} {s[THRESHOLD]} * size
            return agrees and posterior[{claim_of(s)}].sum() >= {s[CERTAINTY]} - 1e-10

        steps = bisect_left(range(10**12), True, key=gives_yes)
        print("clean run to a yes", steps * {step:g} if steps < 10**12 else None)"""


MORE = Question(
    "more",
    "How much more data?",
    _more,
    OneGroup,
    _script,
    CLAIM_KEYS,
    has_claim,
    cost=2,
    in_report=True,
)
