"""Four estimates of a proportion, and the posterior as a formula."""

import numpy as np
from scipy.special import betaln

from bayes_core.arrays import Number, quiet
from bayes_explorer.display.markup import Child, answer, prose, row, table, tag
from bayes_explorer.display.numbers import factor, precise, short, whole
from bayes_explorer.display.text import either, raised, strong
from bayes_explorer.page.controls import panel, slider
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.keys import SUPPORT
from bayes_explorer.posteriors.one_group import one
from bayes_explorer.posteriors.priors import adjustable
from bayes_explorer.posteriors.results import raw_rate, selected
from bayes_explorer.posteriors.wording import NO_CANDIDATE
from bayes_explorer.problems.proportion import Proportion


def _power(base: str, exponent: Number) -> str:
    digits = short(exponent, 12)
    written = either(exponent % 1 == 0, raised(digits.replace("−", "-")), f"^({digits}) ")
    return either(exponent == 0, "", base + either(exponent == 1, "", written))


@quiet
def density_formula(s: Scenario) -> tuple[str, str]:
    """The posterior density as a formula, and its mean as a fraction where there is one."""
    coin, choice = s.posing(Proportion), adjustable(s, "prior")
    if choice.family != "beta" or s[SUPPORT] != (0, 1) or one(s).earlier:
        return (
            f"constant × prior(p) {_power('p', coin.successes)}{_power('(1 − p)', coin.failures)}",
            "",
        )
    a, b = choice.parts[0] + coin.successes, choice.parts[1] + coin.failures
    log = -betaln(a, b)
    constant = either(log < 13, short(np.exp(np.minimum(log, 13)), 6), f"({factor(log)})")
    fraction = either((a % 1 == 0) & (b % 1 == 0), f"{whole(a)}/{whole(a + b)} = ")
    return f"{constant}{_power('p', a - 1)}{_power('(1 − p)', b - 1)}", fraction


def _estimates(s: Scenario) -> list[Child]:
    result, w = selected(s), s.words
    (formula, fraction), sd, frequency = (
        density_formula(s),
        result.exact.sd,
        raw_rate(one(s).all_data),
    )
    mode = either(np.isnan(result.exact.mode), "no single mode", precise(result.exact.mode, sd))
    rows = [
        row(
            [
                "Frequentist",
                precise(frequency, sd),
                f"{w.successes} ÷ {w.trials}, also called maximum likelihood",
            ]
        ),
        row(["Mean", fraction + precise(result.exact.mean, sd), "the balance point"]),
        row(["Median", precise(result.exactly.median, sd), "half the area lies on each side"]),
        row(["Mode (MAP)", mode, "the highest point"]),
    ]
    extreme = either(
        frequency == 0,
        f" It says that {w.successes} are impossible.",
        either(frequency == 1, f" It says that {w.failures} are impossible."),
    )
    counting = either(
        np.isnan(frequency),
        f"With no {w.trials} there is no frequentist estimate.",
        f"The frequentist estimate is {strong(short(frequency))}.{extreme}",
    )
    mean = (
        f"The Bayesian chance of {w.successes} on the next {w.trial} is the posterior's mean,"
        f" {strong(fraction + precise(result.exact.mean, sd))}."
    )
    return panel(
        [slider(s, "successes"), slider(s, "failures")],
        None,
        answer(counting, either(np.isnan(result.exact.mean), NO_CANDIDATE, mean)),
        tag("div.verdicts", table("Four estimates", ["Estimate", "Value", "What it is"], rows)),
        prose(
            f"The posterior density is {formula}, where p is the {w.unknown}. The constant"
            " in front is whatever makes the area under the curve 1."
        ),
    )


def _script(s: Scenario) -> str:
    return 'print("frequentist", np.divide(*data))'


ESTIMATES = Question(
    "estimates",
    "Which estimate should I use?",
    _estimates,
    Proportion,
    _script,
    cost=0,
    in_report=True,
)
