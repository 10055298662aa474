"""The frame around every page: the menu, the first screen, and one open question."""

from bayes_explorer.display.markup import Child, Node, flag, tag
from bayes_explorer.display.text import printable
from bayes_explorer.link.paths import TITLES
from bayes_explorer.page.controls import button, buttons, go, menu
from bayes_explorer.page.edits import action
from bayes_explorer.page.page import Question, View, page_of
from bayes_explorer.page.scenario import ABOUT, PRESENT, QUESTION, Scenario


@action
def ask(s: Scenario, name: str) -> Scenario:
    """Open a question. Sharing remembers the one before it, which is what it shares."""
    before = s[ABOUT] if s[QUESTION] == "share" else s[QUESTION]
    if question := page_of(s).offered(s).get(name):
        s = question.opening(s)
    return s.but(question=printable(name, 20), about=before if name == "share" else "")


@action
def reset(s: Scenario, text: str) -> Scenario:
    return s.story.opening


def turns(before: Scenario, after: Scenario, edit: str) -> bool:
    """Whether an edit leads to another view, or asks again for the one that is open."""
    was, now = ((s[QUESTION], s[PRESENT], page_of(s).first_screen(s)) for s in (before, after))
    return was != now or edit == ask.__name__


def render(s: Scenario) -> Node:
    page = page_of(s)
    question = page.opened(s)
    return tag(
        "div.page",
        _presenter_bar(s) if s[PRESENT] else _header(s),
        None if s[PRESENT] and question else screen(s, page.first_screen(s)),
        None if s[PRESENT] or not question else _questions(s, question),
        section(s, question) if question else None,
        tag("p.credit", page.credit) if s.told and not s[PRESENT] else None,
        data_present=flag(s[PRESENT]),
        data_question=s[QUESTION],
    )


def screen(s: Scenario, view: View) -> Node:
    title, story = page_of(s).heading(s)
    heading = tag("div.heading", tag("h1", title, tabindex="-1"), tag("p.story", story))
    return tag("div.screen", heading, *view(s))


def section(s: Scenario, question: Question) -> Node:
    data = s.problem.asked.reminder(s) if s[PRESENT] else ""
    title = tag("h2", question.heading(s), tabindex="-1")
    heading = tag("div.heading", title, tag("p.story", data) if data else None)
    return tag("section.question", heading, *question.view(s), key=question.name)


def _header(s: Scenario) -> Node:
    here = s.story.path
    links = (
        go(s, path, title, aria_current="page" * (path == here)) for path, title in TITLES.items()
    )
    again = button("Reset", reset, data_resets="true")
    tools = buttons(
        None if page_of(s).hides(s) else again,  # it would give the answer away
        button("Share", ask, "share"),
        button("Present", "present", "yes"),
    )
    pages = menu("Page", "", TITLES, here, data_goes="true")
    return tag("div.top", tag("nav", *links, aria_label="Pages"), pages, tools)


def _presenter_bar(s: Scenario) -> Node:
    titles = {name: question.heading(s) for name, question in page_of(s).offered(s).items()}
    shown = menu(
        "Show", ask, {"": "The main picture"} | titles, s[QUESTION] * (s[QUESTION] in titles)
    )
    return tag("div.presenter", shown, button("Exit", "present", "no", data_escape="true"))


def _questions(s: Scenario, opened: Question) -> Node:
    offered = page_of(s).offered(s)
    rows: list[Child] = []
    for title, questions in page_of(s).questions.items():
        choices = [
            button(q.heading(s), ask, q.name, pressed=q is opened)
            for q in questions
            if q.name in offered
        ]
        rows += [tag("span.topic", title), buttons(*choices)] if choices else [None, None]
    return tag("nav.questions", *rows, aria_label="Further questions")
