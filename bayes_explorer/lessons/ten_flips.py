"""Ten flips: what to believe after a run of tails."""

from bayes_core import ExactPosterior
from bayes_explorer.display.markup import Child, tag
from bayes_explorer.display.numbers import counted, precise
from bayes_explorer.lessons.common import COIN, after_earlier, questions
from bayes_explorer.page.page import Page
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.one_group import one
from bayes_explorer.posteriors.results import raw_rate, selected
from bayes_explorer.posteriors.screen import full_chart, lesson_screen
from bayes_explorer.problems.proportion import Proportion
from bayes_explorer.questions.estimates import ESTIMATES, density_formula


def _heading(s: Scenario) -> tuple[str, str]:
    coin = s.posing(Proportion)
    return "What is the chance of heads?", (
        f"A coin is flipped {counted(coin.data.size, 'time', 'times')}:"
        f" {counted(coin.successes, 'head', 'heads')} and"
        f" {counted(coin.failures, 'tail', 'tails')}." + after_earlier(s)
    )


def _screen(s: Scenario) -> list[Child]:
    (density, fraction), exact = density_formula(s), selected(s).exact
    said = f"density(p) = {density}, with area 1 and mean {fraction}{precise(exact.mean, exact.sd)}"
    formula = tag("p.formula", said) if isinstance(exact, ExactPosterior) else None
    return lesson_screen(s, formula, chart=full_chart(s, frequentist=raw_rate(one(s).all_data)))


PAGE = Page(
    path="ten_flips",
    problem=Proportion(0, 10),
    settings={"support": (0, 1), "between": (0.1, 0.5)},
    words=COIN,
    heading=_heading,
    screen=_screen,
    questions=questions("This lesson", ESTIMATES),
    credit="The ten-flips example is Brani Vidakovic's.",
)
