"""Your data: from counts or a file to a decision."""

import numpy as np

from bayes_core import Interval
from bayes_explorer.display.markup import Child, answer, caution, tag, warning
from bayes_explorer.display.numbers import share
from bayes_explorer.display.text import BOLD, capital
from bayes_explorer.display.words import Words
from bayes_explorer.groups.wording import best_title
from bayes_explorer.lessons.common import questions
from bayes_explorer.page.controls import button, buttons, copy_button, menu, panel
from bayes_explorer.page.layout import ask
from bayes_explorer.page.page import Page
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.cautions import conflict
from bayes_explorer.posteriors.chart import BeliefChart
from bayes_explorer.posteriors.claim import claim, decision_controls, decision_sentence
from bayes_explorer.posteriors.keys import DIRECTION, FOCUS, LEVEL, THRESHOLD, has_claim
from bayes_explorer.posteriors.naming import word_boxes
from bayes_explorer.posteriors.prior_controls import prior_controls
from bayes_explorer.posteriors.results import selected
from bayes_explorer.posteriors.screen import curves_chart, data_controls, picture
from bayes_explorer.posteriors.wording import data_story, estimate_sentence
from bayes_explorer.problems.many import Many
from bayes_explorer.problems.proportion import Proportion
from bayes_explorer.questions.agreement import AGREEMENT
from bayes_explorer.questions.guess import QUIZ
from bayes_explorer.questions.learnt import LEARNT
from bayes_explorer.questions.more_data import MORE
from bayes_explorer.questions.prediction import PREDICTION
from bayes_explorer.questions.ranking import RANKING
from bayes_explorer.questions.upload import UPLOAD

_UNITS = {"percent": "Percentages", "one_in": "1 in N", "ppm": "Parts per million"}


def _heading(s: Scenario) -> tuple[str, str]:
    if isinstance(many := s.problem.asked, Many):
        differ = "The rows differ more than chance allows." * many.differ
        return best_title(s), f"In all, {data_story(s)}. {differ} Each row has its own rate here."
    decides = has_claim(s) and s[QUIZ] == "no"
    title = (
        f"Is the {s.words.unknown} {claim(s)}?" if decides else f"What is the {s.words.unknown}?"
    )
    return title, f"{capital(data_story(s))}."


def _chart(s: Scenario) -> BeliefChart:
    """The curves, with the claim's side of the threshold shaded, or else the interval."""
    result, chart, index = selected(s), curves_chart(s), s[FOCUS] - 1
    if has_claim(s):
        side = (0.0, s[THRESHOLD]) if s[DIRECTION] == "under" else (s[THRESHOLD], np.inf)
        chart.shade(index, [Interval(*side)], capital(claim(s)))
        chart.figure.upright(s[THRESHOLD], "Threshold", color="accent", strokeWidth=2)
    else:
        chart.shade(index, result.exactly.region, f"{share(s[LEVEL])} interval")
    marks = {"mode": result.exact.mode, "median": result.exactly.median, "mean": result.exact.mean}
    chart.mark(index, marks, result.exact.sd)
    return chart


def _screen(s: Scenario) -> list[Child]:
    many = s.posing(Many)
    if many.asked is many:
        return many.screen(s)
    sentence = many.one.sentence(s).replace(BOLD, "")
    counts = data_controls(s, buttons(button("Paste or upload data", ask, "data")))
    return panel(
        [counts, decision_controls(s), prior_controls(s, in_words=True)],
        picture(s, _chart(s)),
        answer(decision_sentence(s)) if has_claim(s) else None,
        answer(estimate_sentence(selected(s))),
        warning(many.differ, "You pooled rows that differ, so this is no one row's answer."),
        caution(conflict(selected(s))),
        tag("p.hint", sentence),
        buttons(copy_button("Copy this sentence", sentence), many.pooling()),
        tag("div.settings", *word_boxes(s), menu("Numbers as", "units", _UNITS, many.one.units)),
    )


PAGE = Page(
    path="your_data",
    problem=Many(Proportion(3, 2397)),
    settings={
        "support": (0, 1),
        "between": (0.001, 0.0025),
        "null": 0.0025,
        "threshold": 0.0025,
        "better": "lower",
        "future": 1000,
    },
    words=Words.own("defect", "unit"),
    heading=_heading,
    screen=_screen,
    questions=questions("Your decision", AGREEMENT, MORE, PREDICTION, LEARNT, RANKING, UPLOAD),
)
