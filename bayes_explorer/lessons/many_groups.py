"""Many groups: Efron and Morris's batters, and a prior learnt from them all."""

import numpy as np

from bayes_core.arrays import quiet
from bayes_explorer.display.markup import Child, answer, prose
from bayes_explorer.display.numbers import counted, significant
from bayes_explorer.display.text import either, strong
from bayes_explorer.lessons import page_at
from bayes_explorer.lessons.baseball import WORDS
from bayes_explorer.model.scenario import Row, Scenario, Setting
from bayes_explorer.views.controls import buttons, panel, toggle
from bayes_explorer.views.crowd_questions import LEARNT, RANKING
from bayes_explorer.views.crowd_words import best_title
from bayes_explorer.views.crowds import crowd_screen, ranked_figure
from bayes_explorer.views.scene import Page, Question, Scene
from bayes_explorer.views.sharing import SHARE
from bayes_explorer.views.upload import UPLOAD

# Efron and Morris (1975): hits in the first 45 at-bats of 1970, then later hits and at-bats.
_BATTERS = {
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
_LATER = np.array([hits / at_bats for _, hits, at_bats in _BATTERS.values()])


def _are_batters(s: Scenario) -> bool:
    return [row.name for row in s.group] == list(_BATTERS)


def _screen(scene: Scene) -> list[Child]:
    s = scene.scenario
    who = (
        f"{len(s.group)} batters early in 1970."
        if _are_batters(s)
        else counted(len(s.group), "group", "groups") + "."
    )
    borrowing = "Each estimate borrows from the rest: extremes are partly luck."
    how = borrowing * (len(s.group) > 1) if s.shrink else "Each stands alone, with a flat prior."
    return crowd_screen(
        scene,
        "Who is really best?" if _are_batters(s) and s.better == "higher" else best_title(s),
        "" if s.withheld else f"{who} {how}",
        page_at("baseball" if s.style.kind == "average" else "your_data"),
    )


@quiet
def _season(scene: Scene) -> list[Child]:
    s, crowd = scene.scenario, scene.crowd
    figure, said = (
        ranked_figure(crowd),
        "Which will forecast the rest of the season better: the raw averages, or the estimates?",
    )
    if s.reveal:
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
        [buttons(toggle("Reveal the rest of the season", "reveal", s.reveal))],
        figure.node(f"Chart of {len(s.group)} batters' averages. {said}", data_tall="true"),
        answer(said),
        prose("The model never sees the later at-bats. They are only the test."),
    )


def _season_script(scene: Scene) -> str:
    if not scene.scenario.reveal:
        return ""
    hits, at_bats = ([record[i] for record in _BATTERS.values()] for i in (1, 2))
    return f"""
        later_hits = {hits}
        later = np.divide(later_hits, {at_bats})
        for name, forecast in ("raw averages", s / (s + f)), ("estimates", estimates):
            errors = (forecast - later)[s + f > 0]
            print("typical error of the", name, np.sqrt(np.mean(errors**2)))"""


PAGE = Page(
    Scenario(
        Setting("many_groups", "groups", WORDS, "average"),
        group=tuple(Row(name, hits, 45 - hits) for name, (hits, *_) in _BATTERS.items()),
    ),
    _screen,
    {
        "This lesson": (
            LEARNT,
            Question(
                "season",
                "Did it work?",
                _season,
                cost=12,
                applies=_are_batters,
                in_report=True,
                script=_season_script,
            ),
            RANKING,
        ),
        "Your groups": (UPLOAD, SHARE),
    },
    credit="The batters' records are from Bradley Efron and Carl Morris (1975).",
    cost=lambda s: 24,
)
