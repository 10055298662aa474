"""A page: a story, its first screen, and the questions that can be opened below it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from bayes_core.values import cached
from bayes_explorer.display.markup import Child
from bayes_explorer.display.text import capital
from bayes_explorer.link.keys import Key
from bayes_explorer.page import query
from bayes_explorer.page.scenario import ABOUT, PRESENT, QUESTION, Problem, Scenario, Story, Visit

View: TypeAlias = Callable[[Scenario], list[Child]]


@dataclass(frozen=True)
class Question:
    """One thing to ask about a problem. It does not know which page it is on."""

    name: str  # in the link
    title: str | Callable[[Scenario], str]  # may use the page's words, as in "{trial}"
    view: View
    needs: type[Problem] | tuple[type[Problem], ...] = Problem
    script: Callable[[Scenario], str] = lambda s: ""  # lines to follow the problem's own
    keys: tuple[Key[Any], ...] = ()
    applies: Callable[[Scenario], bool] = lambda s: True  # any further condition
    cost: float = 1.0  # of a frame, in first screens; dear frames are sent in smaller lots
    in_report: bool = False
    opening: Callable[[Scenario], Scenario] = lambda s: s  # what pressing its button does
    subject: Callable[[Scenario], Scenario] = lambda s: s  # with the data that it shows
    instead: Callable[[Scenario], View | None] = lambda s: None  # of the first screen, if any
    hides: Callable[[Scenario], bool] = lambda s: False  # every answer, for now

    def suits(self, s: Scenario) -> bool:
        return isinstance(s.problem.asked, self.needs) and self.applies(s)

    def heading(self, s: Scenario) -> str:
        title = self.title
        return capital(title(s) if callable(title) else title.format_map(vars(s.words)))


@dataclass(frozen=True, eq=False, kw_only=True)
class Page(Story):
    heading: Callable[[Scenario], tuple[str, str]]  # a title and a story
    questions: Mapping[str, tuple[Question, ...]]  # under topics
    screen: View = lambda s: s.problem.screen(s)
    credit: str = ""
    ignored: tuple[str, ...] = ()  # keys that its links may hold, to no effect

    @cached
    def every(self) -> dict[str, Question]:
        return {question.name: question for group in self.questions.values() for question in group}

    def further_keys(self) -> tuple[Key[Any], ...]:
        asked = (key for question in self.every.values() for key in question.keys)
        return *asked, *super().further_keys()

    def suitable(self, s: Scenario) -> dict[str, Question]:
        return {name: question for name, question in self.every.items() if question.suits(s)}

    def hides(self, s: Scenario) -> bool:
        return any(question.hides(s) for question in self.suitable(s).values())

    def offered(self, s: Scenario) -> dict[str, Question]:
        return {"share": self.every["share"]} if self.hides(s) else self.suitable(s)

    def opened(self, s: Scenario) -> Question | None:
        """The question that the link names, or else the first. Present mode opens none unasked."""
        offered = self.offered(s)
        first = None if s[PRESENT] else next(iter(offered.values()))
        return offered.get(s[QUESTION], None if first and first.name == "share" else first)

    def first_screen(self, s: Scenario) -> View:
        others = (question.instead(s) for question in self.suitable(s).values())
        return next(filter(None, others), self.screen)

    def read(
        self, link: str, visit: Visit | None = None, edited: bool = False
    ) -> tuple[Scenario, list[str]]:
        """A link's scenario and notices. One that a control has `edited` gets the page's words."""
        s, faults = query.read(link, replace(self.opening, visit=visit or Visit()), self.ignored)
        notices = [f.on_page for f in faults[:1]] if edited else [f.in_link for f in faults]
        for key in (QUESTION, ABOUT):
            if s[key] and s[key] not in self.every:
                names = ", ".join(self.every)
                notices.append(f"{key.name} must be one of {names}, not “{s[key]}”.")
                s = s.but(**{key.name: ""})
        for question in self.every.values():
            if question.instead(s) and not question.suits(s):
                notices.append(f"“{question.heading(s)}” cannot be used with these data.")
                s = s.but(**{key.name: key.default for key in question.keys})
        return s, notices


def page_of(s: Scenario) -> Page:
    assert isinstance(s.story, Page)
    return s.story
