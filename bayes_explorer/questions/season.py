"""Efron and Morris's test: do the shrunk estimates forecast the rest of the season better?"""

import numpy as np

from bayes_core.arrays import quiet
from bayes_explorer.display.markup import Child, answer, prose
from bayes_explorer.display.numbers import significant
from bayes_explorer.display.text import either, strong
from bayes_explorer.groups.chart import ranked_figure
from bayes_explorer.page.controls import buttons, panel, toggle
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import REVEAL, Scenario
from bayes_explorer.problems.many import Many, crowd_of

# Efron and Morris (1975): hits in the first 45 at-bats of 1970, then later hits and at-bats.
BATTERS = {
    "Clemente": (18, 127, 367),
    "Robinson": (17, 127, 426),
    "Howard": (16, 144, 521),
    "Johnstone": (15, 61, 275),
    "Berry": (14, 114, 418),
    "Spencer": (14, 126, 466),
    "Kessinger": (13, 155, 586),
    "Alvarado": (12, 29, 138),
    "Santo": (11, 137, 510),
    "Swoboda": (11, 46, 200),
    "Petrocelli": (10, 142, 538),
    "Rodriguez": (10, 42, 186),
    "Scott": (10, 132, 435),
    "Unser": (10, 73, 277),
    "Williams": (10, 195, 591),
    "Campaneris": (9, 159, 558),
    "Munson": (8, 129, 408),
    "Alvis": (7, 14, 70),
}
_LATER = np.array([hits / at_bats for _, hits, at_bats in BATTERS.values()])


def are_batters(s: Scenario) -> bool:
    return [row.name for row in s.posing(Many).fit.rows] == list(BATTERS)


@quiet
def _season(s: Scenario) -> list[Child]:
    crowd = crowd_of(s)
    figure, said = (
        ranked_figure(crowd),
        "Which will forecast the rest of the season better: the raw averages, or the estimates?",
    )
    if s[REVEAL]:
        later = crowd.gather(lambda at: _LATER[at.shown])
        figure.add(
            "dot",
            later,
            -np.arange(len(later)),
            name="Rest of the season",
            color="accent",
            shape="diamond",
            size=70,
        )
        known = np.isfinite(crowd.shown[1])  # the same batters on both sides
        raw, shrunk = (
            np.sqrt(np.sum((forecast - later) ** 2, axis=0, where=known) / known.sum(axis=0))
            for forecast in crowd.shown[:2]
        )
        change = (
            f"{either(shrunk < raw, 'falls', 'rises')} from {strong(significant(raw, 3))} to"
            f" {strong(significant(shrunk, 3))}"
        )
        said = either(
            known.any(axis=0),
            "With the estimates in place of the raw averages, the typical (root mean square)"
            f" error {change}.",
            "These records give no estimates to test.",
        )
    return panel(
        [buttons(toggle("Reveal the rest of the season", "reveal", s[REVEAL]))],
        figure.node(f"Chart of {len(crowd.rows)} batters' averages. {said}", data_tall="true"),
        answer(said),
        prose("The model never sees the later at-bats. They are only the test."),
    )


def _script(s: Scenario) -> str:
    if not s[REVEAL]:
        return ""
    hits, at_bats = ([record[i] for record in BATTERS.values()] for i in (1, 2))
    return f"""
        later_hits = {hits}
        later = np.divide(later_hits, {at_bats})
        for name, forecast in ("raw averages", s / (s + f)), ("estimates", estimates):
            errors = (forecast - later)[s + f > 0]
            print("typical error of the", name, np.sqrt(np.mean(errors**2)))"""


SEASON = Question(
    "season", "Did it work?", _season, Many, _script, applies=are_batters, cost=12, in_report=True
)
