"""The view that is being shared, and its picture, sentence, CSV and script.

All but the script are read off the view as it is drawn, so a new question needs no code for them.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bayes_explorer.display.markup import Child, Node
from bayes_explorer.display.numbers import in_full
from bayes_explorer.display.text import BOLD
from bayes_explorer.exports import reading
from bayes_explorer.exports.groups_script import groups_script
from bayes_explorer.exports.script import grid_script, guess_script
from bayes_explorer.exports.spreadsheet import screen_csv, view_csv
from bayes_explorer.model.scenario import Scenario
from bayes_explorer.views.guess import CHALLENGE, ask_for_guess, is_guessing
from bayes_explorer.views.layout import title_of
from bayes_explorer.views.scene import Question, Scene
from bayes_explorer.views.sentence import given, summary_sentence
from bayes_explorer.views.wording import prior_name


@dataclass(frozen=True)
class Shared:
    scene: Scene  # as its link opens
    question: Question | None  # or else the first screen

    @classmethod
    def behind(cls, sharing: Scene) -> "Shared":
        """What was on show when Share was pressed. No guess goes with it."""
        s = sharing.scenario.but(quiz="no", guess=None)
        offered = sharing.page.offered(s)
        if CHALLENGE.name in offered and is_guessing(sharing.scenario):
            return cls(_scene_of(sharing, ask_for_guess(s, "")), CHALLENGE)
        question = None if s.about in ("share", "data") else offered.get(s.about)
        return cls(_scene_of(sharing, s.but(question=question.name if question else "")), question)

    @property
    def name(self) -> str:
        """For its files."""
        page = self.scene.scenario.setting.path or "coin"
        return f"{page}_{self.question.name}" if self.question else page

    def _draw(self) -> list[Child]:
        return (self.question.view if self.question else self.scene.page.screen)(self.scene)

    @cached_property
    def _view(self) -> list[Child]:
        return self._draw()

    @cached_property
    def _subject(self) -> Scene:
        """With the data that the view is of."""
        s = self.scene.scenario
        return _scene_of(self.scene, self.question.subject(s)) if self.question else self.scene

    def charts(self) -> list[Node]:
        return [_with_drawing(chart) for chart in reading.charts(self._view)]

    def sentence(self) -> str:
        said, s = reading.answers(self._view), self.scene.scenario
        if not (self.question and said):
            return summary_sentence(self._subject)
        words = "".join(map(reading.text_of, self._view)).casefold()
        others = (prior_name(s, i) for i in range(len(s.prior)) if i != s.focus - 1)
        named = ", ".join(name for name in others if name.casefold() in words)
        rivals = f" (and, to compare, {named})" * bool(named)
        title = title_of(self.scene, self.question)
        title += ":" * (not title.endswith("?"))
        return " ".join([f"Given {given(self._subject)}{rivals}.", title, *said]).replace(BOLD, "")

    def csv(self) -> str:
        if not self.question:
            return screen_csv(self.scene)
        with in_full():
            view = self._draw()
        title, said = title_of(self.scene, self.question), reading.answers(self._view)
        return view_csv(self._subject.scenario, title, said, view)

    def script(self) -> str:
        s = self._subject.scenario
        if self.question is CHALLENGE:
            return guess_script(s)
        more = self.question.script(self._subject) if self.question else ""
        return groups_script(s, more) if s.apart else grid_script(self._subject, more)


def _scene_of(scene: Scene, s: Scenario) -> Scene:
    s = s.but(about="")
    return replace(scene, scenario=s, rest=s, bases={})


def _with_drawing(chart: Node) -> Node:
    """On the page a drawn prior lies over the chart, where a saved picture would miss it."""
    attributes = {k: v for k, v in chart[1].items() if k not in ("data-sketch", "data-draw")}
    if sketch := chart[1].get("data-sketch"):
        figure = attributes["figure"]
        figure = attributes["figure"] = replace(figure, traces=[*figure.traces])
        y = np.array(sketch.split(), dtype=float) / 100 * figure.y.high
        x = np.linspace(figure.x.low, figure.x.high, len(y))
        figure.add("rule", x[:-1], y[:-1], x[1:], y[1:], color="accent", strokeWidth=2)
        figure.add("dot", x, y, color="accent", size=40)
    return [chart[0], attributes]
