"""The World Cup problem: rates of events."""

from bayes_explorer.display.markup import Child, prose
from bayes_explorer.lessons.common import questions
from bayes_explorer.model.edits import action
from bayes_explorer.model.families import NAMED, PriorChoice
from bayes_explorer.model.scenario import Scenario, Setting
from bayes_explorer.model.words import Words
from bayes_explorer.views.contrasts import CHOICE, DIFFERENCE
from bayes_explorer.views.controls import button, buttons, group, panel, word_boxes
from bayes_explorer.views.deciding import AGREEMENT, MORE
from bayes_explorer.views.pairs import SETUP, drop_group, pair_screen
from bayes_explorer.views.prior_edits import use_prior
from bayes_explorer.views.rematch import REMATCH
from bayes_explorer.views.scene import Page, Question, Scene
from bayes_explorer.views.upload import UPLOAD


def _screen(scene: Scene) -> list[Child]:
    s = scene.scenario
    return pair_screen(scene, f"Is {s.label} really better than {s.label_b}?")


def _own_rate(scene: Scene) -> list[Child]:
    s = scene.scenario
    alone = buttons(button("Judge one rate on its own", judge_one_rate)) if s.data_b else None
    return panel(
        [group("Your words", *word_boxes(s)), alone],
        None,
        prose(
            "Count anything over any exposure: failures per hour, potholes per kilometre.",
            "Give each word in the singular, and type your counts above.",
            "The opening prior is about goals, so choose your own. One rate starts with a"
            " flat one.",
            "With one rate, you can ask whether it is under a threshold.",
        ),
    )


@action
def judge_one_rate(s: Scenario, text: str) -> Scenario:
    """The opening prior is about goals, so it goes too."""
    alone = drop_group(s, text)
    return use_prior(alone, NAMED["rate"]["Flat"]) if s.prior == PAGE.defaults.prior else alone


PAGE = Page(
    Scenario(
        Setting(
            "world_cup",
            "events one pair pair_events decision",
            Words("goal", "goals", "", "", "match", "matches", "rate of goals per match"),
            "number",
            reach=20,
        ),
        events=4,
        events_b=2,
        exposure_b=1.0,
        prior=(PriorChoice("gamma", (1.4, 1)),),
        span=(0, 10),
        between=(1, 3),
        null=1.4,
        future=1,
        threshold=3,
        label="France",
        label_b="Croatia",
    ),
    _screen,
    questions(
        "This lesson",
        REMATCH,
        DIFFERENCE,
        CHOICE,
        SETUP,
        AGREEMENT,
        MORE,
        Question("own", "Use it for my own rate", _own_rate),
        UPLOAD,
    ),
    credit=(
        "France beat Croatia 4–2 in the 2018 final. The problem is from Allen Downey's Bite Size"
        " Bayes."
    ),
    cost=lambda s: 3,
)
