"""Adding a question, a prior and a problem, as docs/architecture.md says, with no other edit."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar

import numpy as np
import pytest
from scipy import stats

from bayes_core import Binomial, Prior
from bayes_explorer.lessons import page_at
from bayes_explorer.lessons.common import questions
from bayes_explorer.link import stops
from bayes_explorer.link.domains import Real
from bayes_explorer.link.keys import Parameter
from bayes_explorer.live.exchange import answer
from bayes_explorer.live.request import Request, Wanted
from bayes_explorer.posteriors.families import FAMILIES, Family
from bayes_explorer.posteriors.one_group import COUNT
from bayes_explorer.problems.proportion import Proportion
from bayes_explorer.problems.single import Single
from tests.app.reading import ROOT, attribute, page, tree, words

MANUAL = (Path(__file__).parents[2] / "docs/architecture.md").read_text(encoding="utf-8")


def shown(new_page, link, *edits, stop=0, **more):
    reply = answer(new_page, Request(link, edits, **more), ROOT)
    assert reply.notices == []
    return reply, words(tree(reply.lot.packed), stop)


def test_the_manuals_question_gets_a_link_a_live_slider_and_exports():
    names = {}
    exec(re.search("```python\n(.*?)```", MANUAL, re.DOTALL)[1], names)
    lesson = replace(page_at("ten_flips"), path="new", questions=questions("", names["ABOVE"]))
    reply, text = shown(lesson, "question=above", ("floor", "20"))
    assert "floor=0.2" in reply.link
    assert f"more is {0.8**11:.1%}" in text  # the tail of Beta(1, 11)
    dragged = attribute(reply, "data-stops")[attribute(reply, "data-slider").index("floor")].split()
    frames = shown(lesson, reply.link, wanted=Wanted("floor", 9, 9, 10), stop=1)[1]
    assert f"more is {(1 - float(dragged[10]) / 100) ** 11:.1%}" in frames
    shared = shown(lesson, reply.link, ("ask", "share"))[0]
    assert any(f"more is {0.8**11:.1%}" in text for text in attribute(shared, "data-copy"))


@dataclass(frozen=True)
class Power(Prior):
    k: float
    solvable = True

    def log_density(self, x):
        return self.k * np.log(x)

    def slopes(self, x):
        return self.k / x, -self.k / x**2


def test_a_new_prior_gets_a_link_form_a_menu_entry_and_a_slider(monkeypatch):
    power = Parameter("Power", Real(1, 9), stops.steps(1, 9, 1))
    family = Family("Power", "power_K", Power, lambda *_: (2,), (power,), (1,), script=lambda p: "")
    monkeypatch.setitem(FAMILIES, "power", family)
    text = page("/ten_flips", ("choose_family prior", "power"), ("prior.0", "3"))
    assert f"{4 / 15:.6f}" in text  # the mean of Beta(4, 11)


class Misses(Binomial):
    """Counted the other way round, so that its keys are new."""

    solvable = True

    def __init__(self, found=0, missed=0):
        super().__init__(found, missed)

    found, missed = (property(lambda self: self.successes), property(lambda self: self.failures))


@dataclass(frozen=True)
class Search(Single):
    likelihood = Misses
    parameters: ClassVar = {
        name: Parameter(name, COUNT, stops.counts) for name in ("found", "missed")
    }
    named, formula, counted = Proportion.named, Proportion.formula, "found, tries"
    bounded, could_see = True, Proportion.could_see

    found: int = 0
    missed: int = 0

    def scaled(self):
        return Proportion(self.found, self.missed).scaled()


@pytest.mark.parametrize("question", ["belief", "table", "range", "next", "share"])
def test_a_new_problem_of_counts_gets_the_questions_about_one_group(question):
    lesson = replace(
        page_at("two_groups"),
        path="search",
        problem=Search(1, 1),
        settings={},
        questions=questions(""),
    )
    reply, text = shown(lesson, f"question={question}", ("found", "7"))
    assert reply.link.startswith("found=7&missed=1&")
    assert f"{stats.beta(8, 2).median():.6f}" in text
