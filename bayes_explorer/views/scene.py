"""A page, its questions, and what a view is given to work from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

from bayes_core.arrays import Table
from bayes_explorer.display.markup import Child
from bayes_explorer.model import link
from bayes_explorer.model.analysis import Analysis
from bayes_explorer.model.dials import dial
from bayes_explorer.model.ladders import Surroundings
from bayes_explorer.model.scenario import Scenario

View: TypeAlias = Callable[["Scene"], list[Child]]


@dataclass(frozen=True)
class Question:
    """One thing that can be opened below the first screen."""

    name: str  # in the link
    title: str | Callable[[Scenario], str]
    view: View
    cost: float = 1.0  # of a frame, in first screens; dear frames are sent in smaller lots
    applies: Callable[[Scenario], bool] = lambda scenario: True
    in_report: bool = False
    script: Callable[["Scene"], str] = lambda scene: ""  # its own lines: see exports/script.py
    subject: Callable[[Scenario], Scenario] = lambda scenario: scenario  # with the data on show


def one_group(scenario: Scenario) -> bool:
    return scenario.data_b is None and not scenario.apart


def one_proportion(scenario: Scenario) -> bool:
    return one_group(scenario) and not scenario.is_rate


@dataclass(frozen=True)
class Page:
    defaults: Scenario
    screen: View
    questions: Mapping[str, tuple[Question, ...]]  # under headings
    credit: str = ""
    cost: Callable[[Scenario], float] = lambda scenario: 1.0  # of a frame of the first screen

    def offered(self, scenario: Scenario) -> dict[str, Question]:
        every = (question for group in self.questions.values() for question in group)
        if scenario.quiz == "ask":  # any other would give the answer away
            return {question.name: question for question in every if question.name == "share"}
        return {question.name: question for question in every if question.applies(scenario)}

    def opened(self, scenario: Scenario) -> Question | None:
        """The question that the link names, or else the first. Present mode opens none unasked."""
        offered = self.offered(scenario)
        first = None if scenario.present else next(iter(offered.values()), None)
        first = None if first and first.name == "share" else first
        return offered.get(scenario.question, first)

    def read(
        self, query: str, upload: object = None, edited: bool = False
    ) -> tuple[Scenario, list[str]]:
        """A link's scenario and notices. One that a control has `edited` gets the page's words."""
        scenario, faults = link.read(query, self.defaults.but(upload=upload))
        notices = [f.on_page for f in faults[:1]] if edited else [f.in_link for f in faults]
        names = [question.name for group in self.questions.values() for question in group]
        for key, name in (("question", scenario.question), ("about", scenario.about)):
            if name and name not in names:
                notices.append(f"{key} must be one of {', '.join(names)}, not “{name}”.")
                scenario = scenario.but(**{key: ""})
        return scenario, notices

    def write(self, scenario: Scenario) -> str:
        return link.write(scenario, self.defaults)


@dataclass(frozen=True)
class Scene(Analysis):
    """An analysis on a page. While frames are computed, `rest` is where the sliders stand."""

    page: Page
    rest: Scenario
    root: str = ""  # the site's address, as the visitor sees it
    bases: Mapping[str, float] = field(default_factory=dict)

    @property
    def moving(self) -> bool:
        return self.scenario is not self.rest

    @cached_property
    def _surroundings(self) -> Surroundings:
        return self.rest.surroundings

    def stops(self, name: str) -> tuple[float, Table]:
        """A slider's base and stops."""
        found = dial(self.rest, name)
        assert found, name
        return found.stops(self.bases.get(name), self._surroundings)
