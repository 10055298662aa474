"""Ten flips: what to believe after a run of tails."""

import numpy as np
from scipy.special import betaln

from bayes_core import ExactPosterior
from bayes_core.arrays import Number, quiet
from bayes_explorer.display.markup import Child, answer, prose, row, table, tag
from bayes_explorer.display.numbers import counted, factor, precise, short, whole
from bayes_explorer.display.text import either, raised, strong
from bayes_explorer.lessons.common import questions
from bayes_explorer.model.analysis import raw_rate
from bayes_explorer.model.dials import adjustable
from bayes_explorer.model.scenario import Scenario, Setting
from bayes_explorer.views.controls import panel, slider
from bayes_explorer.views.scene import Page, Question, Scene
from bayes_explorer.views.screen import full_chart, lesson_screen
from bayes_explorer.views.wording import NO_CANDIDATE

_TITLE = "What is the chance of heads?"


def _screen(scene: Scene) -> list[Child]:
    s = scene.scenario
    story = (
        f"A coin is flipped {counted(s.data.size, 'time', 'times')}:"
        f" {counted(s.successes, 'head', 'heads')} and {counted(s.failures, 'tail', 'tails')}."
    )
    if s.quiz == "ask":
        return lesson_screen(scene, _TITLE, story)
    (density, fraction), exact = _formula(s), scene.result.exact
    said = f"density(p) = {density}, with area 1 and mean {fraction}{precise(exact.mean, exact.sd)}"
    formula = tag("p.formula", said) if isinstance(exact, ExactPosterior) else None
    chart = full_chart(scene, frequentist=raw_rate(s.all_data))
    return lesson_screen(scene, _TITLE, story, formula, chart=chart)


def _power(base: str, exponent: Number) -> str:
    digits = short(exponent, 12)
    written = either(exponent % 1 == 0, raised(digits.replace("−", "-")), f"^({digits}) ")
    return either(exponent == 0, "", base + either(exponent == 1, "", written))


@quiet
def _formula(s: Scenario) -> tuple[str, str]:
    """The posterior density as a formula, and its mean as a fraction where there is one."""
    choice = adjustable(s, "prior")
    if choice.family != "beta" or s.support != (0, 1) or s.seen:
        return f"constant × prior(p) {_power('p', s.successes)}{_power('(1 − p)', s.failures)}", ""
    a, b = choice.parts[0] + s.successes, choice.parts[1] + s.failures
    log = -betaln(a, b)
    constant = either(log < 13, short(np.exp(np.minimum(log, 13)), 6), f"({factor(log)})")
    fraction = either((a % 1 == 0) & (b % 1 == 0), f"{whole(a)}/{whole(a + b)} = ")
    return f"{constant}{_power('p', a - 1)}{_power('(1 − p)', b - 1)}", fraction


def _estimates(scene: Scene) -> list[Child]:
    s, result = scene.scenario, scene.result
    (formula, fraction), sd, frequency = _formula(s), result.exact.sd, raw_rate(s.all_data)
    mode = either(np.isnan(result.exact.mode), "no single mode", precise(result.exact.mode, sd))
    rows = [
        row(
            ["Frequentist", precise(frequency, sd), "heads ÷ flips, also called maximum likelihood"]
        ),
        row(["Mean", fraction + precise(result.exact.mean, sd), "the balance point"]),
        row(["Median", precise(result.exactly.median, sd), "half the area lies on each side"]),
        row(["Mode (MAP)", mode, "the highest point"]),
    ]
    extreme = either(
        frequency == 0,
        " It says that heads is impossible.",
        either(frequency == 1, " It says that tails is impossible."),
    )
    counting = either(
        np.isnan(frequency),
        "With no flips there is no frequentist estimate.",
        f"The frequentist estimate is {strong(short(frequency))}.{extreme}",
    )
    mean = (
        "The Bayesian chance of heads on the next flip is the posterior's mean,"
        f" {strong(fraction + precise(result.exact.mean, sd))}."
    )
    return panel(
        [slider(scene, "successes"), slider(scene, "failures")],
        None,
        answer(counting, either(np.isnan(result.exact.mean), NO_CANDIDATE, mean)),
        tag("div.verdicts", table("Four estimates", ["Estimate", "Value", "What it is"], rows)),
        prose(
            f"The posterior density is {formula}, where p is the chance of heads. The constant"
            " in front is whatever makes the area under the curve 1."
        ),
    )


def _estimates_script(scene: Scene) -> str:
    return 'print("frequentist", np.divide(*data))'


PAGE = Page(
    Scenario(
        Setting("ten_flips", "trials one"),
        successes=0,
        failures=10,
        support=(0, 1),
        between=(0.1, 0.5),
    ),
    _screen,
    questions(
        "This lesson",
        Question(
            "estimates",
            "Which estimate should I use?",
            _estimates,
            cost=0,
            in_report=True,
            script=_estimates_script,
        ),
    ),
    credit="The ten-flips example is Brani Vidakovic's.",
)
