"""The frame around every page: the menu, the first screen, and one open question."""

from bayes_explorer.display.markup import Child, Node, flag, tag
from bayes_explorer.display.text import capital, printable
from bayes_explorer.model.edits import action
from bayes_explorer.model.paths import TITLES
from bayes_explorer.model.scenario import Scenario
from bayes_explorer.views.controls import button, buttons, go, menu
from bayes_explorer.views.scene import Question, Scene, one_group
from bayes_explorer.views.wording import data_phrase


@action
def ask(s: Scenario, name: str) -> Scenario:
    """Open a question. Sharing remembers the one before it, which is what it shares."""
    before = s.about if s.question == "share" else s.question
    return s.but(question=printable(name, 20), about=before if name == "share" else "")


def turns(before: Scenario, after: Scenario, edit: str) -> bool:
    """Whether an edit leads to another view, or asks again for the one that is open."""
    was, now = ((s.question, s.present, s.quiz) for s in (before, after))
    return was != now or edit in (ask.__name__, "question")


def render(scene: Scene) -> Node:
    s, page = scene.scenario, scene.page
    question = page.opened(s)
    return tag(
        "div.page",
        _presenter_bar(scene) if s.present else _header(scene),
        None if s.present and question else tag("div.screen", *page.screen(scene)),
        None if s.present or not question else _questions(scene, question),
        section(scene, question) if question else None,
        tag("p.credit", page.credit) if not (s.present or s.outcome) else None,
        data_present=flag(s.present),
        data_question=s.question,
    )


def section(scene: Scene, question: Question) -> Node:
    heading = tag("h2", title_of(scene, question), tabindex="-1")
    s = scene.scenario  # Present mode hides the first screen, so say here what the data are.
    data = (
        tag("p.story", f"The data: {data_phrase(s, s.data)}.")
        if s.present and one_group(s)
        else None
    )
    return tag(
        "section.question",
        tag("div.heading", heading, data),
        *question.view(scene),
        key=question.name,
    )


def heading(title: str, story: str) -> Node:
    return tag("div.heading", tag("h1", title, tabindex="-1"), tag("p.story", story))


def title_of(scene: Scene, question: Question) -> str:
    s, title = scene.scenario, question.title
    return capital(title(s) if callable(title) else title.format_map(vars(s.words)))


def _header(scene: Scene) -> Node:
    s = scene.scenario
    here = s.setting.path
    links = (
        go(scene, path, title, aria_current="page" * (path == here))
        for path, title in TITLES.items()
    )
    reset = button("Reset", "reset", data_resets="true")
    pages = menu("Page", "", TITLES, here, data_goes="true")
    tools = buttons(
        reset if s.quiz != "ask" else None,  # it would give the answer away
        button("Share", ask, "share") if "share" in scene.page.offered(s) else None,
        button("Present", "present", "yes"),
    )
    return tag("div.top", tag("nav", *links, aria_label="Pages"), pages, tools)


def _presenter_bar(scene: Scene) -> Node:
    s = scene.scenario
    titles = {name: title_of(scene, question) for name, question in scene.page.offered(s).items()}
    shown = menu(
        "Show", ask, {"": "The main picture"} | titles, s.question * (s.question in titles)
    )
    return tag("div.presenter", shown, button("Exit", "present", "no", data_escape="true"))


def _questions(scene: Scene, opened: Question) -> Node:
    offered = scene.page.offered(scene.scenario)
    rows: list[Child] = []
    for title, questions in scene.page.questions.items():
        choices = [
            button(title_of(scene, q), ask, q.name, pressed=q is opened)
            for q in questions
            if q.name in offered
        ]
        rows += [tag("span.topic", title), buttons(*choices)] if choices else [None, None]
    return tag("nav.questions", *rows, aria_label="Further questions")
