"""What is said and shown of two groups."""

import numpy as np

from bayes_core import DiscretePosterior
from bayes_core.arrays import quiet
from bayes_explorer.charts.figure import PRIOR, series
from bayes_explorer.display.markup import Child, Node, caution
from bayes_explorer.display.numbers import Style, chance, share, uncertain
from bayes_explorer.display.text import capital, choose, either, sentences, strong
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.cautions import conflict
from bayes_explorer.posteriors.chart import BeliefChart
from bayes_explorer.posteriors.duel import Duel
from bayes_explorer.posteriors.keys import BETTER, LEVEL
from bayes_explorer.posteriors.priors import PRIORS, every_prior
from bayes_explorer.posteriors.results import raw_rate
from bayes_explorer.posteriors.wording import NO_CANDIDATE, how_likely


def pair_chart(s: Scenario, pair: Duel) -> Node:
    chart = BeliefChart(s, [result.exact for _, result in pair.groups])
    sd = np.minimum(pair.first.exact.sd, pair.second.exact.sd)  # so both show the same digits
    for index, (name, result) in enumerate(pair.groups):
        chart.belief(
            result.exact.before,
            series(index)
            | PRIOR
            | ({} if len(every_prior(s)) > len(s[PRIORS]) else {"color": "muted"}),
            is_prior=True,
        )
        chart.posterior(index, name)
        chart.shade(index, result.exactly.region)
        chart.mark(index, {"mean": result.exact.mean}, sd)
    chart.figure.explain("Prior", "line", color="muted", **PRIOR)
    chart.figure.explain(f"{share(s[LEVEL])} intervals", "band", color="muted", opacity=0.3)
    return chart.figure.node(f"Chart of both posteriors. {lead_sentence(s, pair)}")


def lead_clause(s: Scenario, pair: Duel) -> str:
    return (
        f"the {s.words.unknown} is {s[BETTER]} for {pair.names[0]} than for {pair.names[1]} with"
        " probability"
        f" {strong(chance(uncertain(pair.first_wins)))}"
    )


@quiet
def lead_caveat(s: Scenario, pair: Duel) -> str:
    """What to add where the prior, and not the data, puts one group ahead."""
    first, second = (result.data for _, result in pair.groups)
    raws = raw_rate(first), raw_rate(second)
    lean = 2 * pair.first_wins - 1
    if isinstance(pair.first.exact, DiscretePosterior):  # a tie counts for neither
        lean = pair.first_wins - pair.contest.swapped().beats()
    tied = np.isclose(*raws, rtol=1e-12, atol=0)
    opposed = lean * np.sign(raws[0] - raws[1]) * (1 if s[BETTER] == "higher" else -1) < -0.001
    shown = " and ".join(map(s.style.rough, raws))
    doubts = (
        "",
        f"But that comes from the prior: the raw rates, {shown}, point the other way.",
        "But that lean comes from the prior: the raw rates are equal.",
        *(f"But there are no data for {name} yet, only the prior." for name, _ in pair.groups),
        "But there are no data yet, only the prior.",
    )
    missing = (first.size == 0) + 2 * (second.size == 0)
    leaning = np.where(tied, 2 * (np.abs(lean) > 0.02), opposed)
    return choose(np.where(missing, 2 + missing, leaning), doubts)


def lead_sentence(s: Scenario, pair: Duel) -> str:
    said = sentences(f"{capital(lead_clause(s, pair))}.", lead_caveat(s, pair))
    return either(pair.impossible, NO_CANDIDATE, said)


def conflicts(pair: Duel) -> list[Child]:
    return [caution(conflict(result, name)) for name, result in pair.groups]


def gap_unit(s: Scenario) -> tuple[int, str]:
    """What to multiply a difference by, and what to call the result."""
    return (100, " percentage points") if s.style.in_percent else (1, "")


def gap_likely(pair: Duel) -> str:
    """Only between two lists of candidates does a difference come in lumps."""
    return min(how_likely(pair.first), how_likely(pair.second), key=len)


def difference_sentence(s: Scenario, pair: Duel) -> str:
    first, second, (scale, unit) = pair.first.exact, pair.second.exact, gap_unit(s)
    mean, sd = first.mean - second.mean, np.hypot(first.sd, second.sd)
    about, low, high = (Style("number").value(scale * gap, scale * sd) for gap in (mean, *pair.gap))
    return (
        f"{pair.names[0]} minus {pair.names[1]} is about {strong(about + unit)}, and"
        f" {gap_likely(pair)} likely to be {strong(f'{low} to {high}')}."
    )
