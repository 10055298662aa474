"""Your data: from counts or a file to a decision."""

from bayes_explorer.display.markup import Child, answer, caution, tag, warning
from bayes_explorer.display.text import capital
from bayes_explorer.lessons.common import questions
from bayes_explorer.model.crowd import fit_of
from bayes_explorer.model.scenario import Scenario, Setting
from bayes_explorer.model.words import Words
from bayes_explorer.views.cautions import conflict
from bayes_explorer.views.controls import (
    button,
    buttons,
    copy_button,
    group,
    menu,
    panel,
    slider,
    toggle,
    word_boxes,
)
from bayes_explorer.views.crowd_questions import LEARNT, RANKING
from bayes_explorer.views.crowd_words import best_title
from bayes_explorer.views.crowds import crowd_screen
from bayes_explorer.views.deciding import (
    AGREEMENT,
    MORE,
    claim,
    decision_chart,
    decision_controls,
    decision_sentence,
)
from bayes_explorer.views.layout import heading
from bayes_explorer.views.prior_controls import prior_controls
from bayes_explorer.views.scene import Page, Scene
from bayes_explorer.views.screen import lesson_screen, picture
from bayes_explorer.views.sentence import rows_differ, summary_sentence
from bayes_explorer.views.summaries import PREDICTION
from bayes_explorer.views.upload import UPLOAD
from bayes_explorer.views.wording import data_phrase, estimate_sentence

_UNITS = {"percent": "Percentages", "one_in": "1 in N", "ppm": "Parts per million"}


def _screen(scene: Scene) -> list[Child]:
    s = scene.scenario
    totals, rows = data_phrase(s, s.data), bool(s.group or s.withheld)
    pooling = buttons(toggle("Pool the rows as one rate", "pool", s.pool)) if rows else None
    if s.apart:
        differ = "The rows differ more than chance allows." * bool(s.withheld or fit_of(s).differ)
        story = f"In all, {totals}. {differ} Each row has its own rate here."
        return crowd_screen(scene, best_title(s), story, scene.page, pooling)
    if s.quiz != "no":
        return lesson_screen(scene, f"What is the {s.words.unknown}?", f"{capital(totals)}.")
    sentence, bring = summary_sentence(scene), button("Paste or upload data", "question", "data")
    counts = group("Data", *(slider(scene, key) for key in s.data_keys), buttons(bring))
    return [
        heading(f"Is the {s.words.unknown} {claim(s)}?", f"{capital(totals)}."),
        *panel(
            [counts, decision_controls(scene), prior_controls(scene, in_words=True)],
            picture(scene, decision_chart(scene)),
            answer(decision_sentence(scene)),
            answer(estimate_sentence(scene.result)),
            warning(
                rows_differ(s),
                "You pooled rows that differ, so this is no one row's answer.",
            ),
            caution(conflict(scene.result)),
            tag("p.hint", sentence),
            buttons(copy_button("Copy this sentence", sentence), pooling),
            tag("div.settings", *word_boxes(s), menu("Numbers as", "units", _UNITS, s.units)),
        ),
    ]


PAGE = Page(
    Scenario(
        Setting("your_data", "trials one groups decision", Words.own("defect", "unit", rate=False)),
        successes=3,
        failures=2397,
        support=(0, 1),
        between=(0.001, 0.0025),
        null=0.0025,
        threshold=0.0025,
        better="lower",
        future=1000,
    ),
    _screen,
    questions("Your decision", AGREEMENT, MORE, PREDICTION, LEARNT, RANKING, UPLOAD),
    cost=lambda s: 16 if s.apart else 1,
)
