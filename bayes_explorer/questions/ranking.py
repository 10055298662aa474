"""Many groups' numbers, from best to worst."""

import numpy as np

from bayes_core.arrays import Table
from bayes_explorer.display.markup import Child, Node, prose, row, table
from bayes_explorer.display.numbers import NOTHING, share, whole
from bayes_explorer.display.text import capital, either, sentences
from bayes_explorer.groups.chart import ranking_controls
from bayes_explorer.groups.fit import PICK, Crowd, Stop
from bayes_explorer.groups.wording import Spelling, best_chance, superlative
from bayes_explorer.page.controls import panel
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.keys import LEVEL
from bayes_explorer.problems.many import Many, crowd_of, has_table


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
    return table("The groups, ranked", [*header, "Estimate", f"{share(s[LEVEL])} interval"], rows)


def _ranking(s: Scenario) -> list[Child]:
    crowd = crowd_of(s)
    _, estimate, low, high = crowd.picked
    name, in_full = crowd.rows[s[PICK] - 1].name, Spelling(crowd, low, high).in_full
    return panel(
        ranking_controls(crowd),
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


RANKING = Question(
    "ranking", "The numbers, ranked", _ranking, Many, applies=has_table, cost=12, in_report=True
)
