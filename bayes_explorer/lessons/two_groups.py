"""Two groups: an A/B test."""

from bayes_explorer.display.markup import Child
from bayes_explorer.lessons.common import questions
from bayes_explorer.model.scenario import Scenario, Setting
from bayes_explorer.model.words import Words
from bayes_explorer.views.contrasts import CHOICE, DIFFERENCE
from bayes_explorer.views.pairs import SETUP, pair_screen
from bayes_explorer.views.scene import Page, Scene
from bayes_explorer.views.upload import UPLOAD


def _screen(scene: Scene) -> list[Child]:
    s = scene.scenario
    return pair_screen(scene, f"Is {s.label} better than {s.label_b}?")


PAGE = Page(
    Scenario(
        Setting(
            "two_groups",
            "trials one pair pair_trials",
            Words("return", "returns", "drop-out", "drop-outs", "player", "players", "return rate"),
        ),
        successes=20_034,
        failures=44_700 - 20_034,
        successes_b=20_119,
        failures_b=45_489 - 20_119,
        support=(0, 1),
        margin=0.005,
        label="Gate 30",
        label_b="Gate 40",
    ),
    _screen,
    questions("Compare them", DIFFERENCE, CHOICE, SETUP, UPLOAD),
    credit=(
        "The opening figures are from the Cookie Cats data set: players who came back a day"
        " later, with the game's first gate at level 30 or at level 40."
    ),
    cost=lambda s: 3,
)
