"""Passing a view on: its link, QR code and embed snippet, and its picture, sentence and files.

All but the script are read off the view as it is drawn, so a new question needs no code for them.
"""

import html
from dataclasses import dataclass, replace

import numpy as np

from bayes_core.values import cached
from bayes_explorer.display.markup import KEEP, Child, Node, tag, warning
from bayes_explorer.display.numbers import in_full
from bayes_explorer.display.text import BOLD
from bayes_explorer.exports import reading
from bayes_explorer.exports.spreadsheet import view_csv, written
from bayes_explorer.page.addresses import invitation, public_address
from bayes_explorer.page.controls import button, buttons, copy_button, group
from bayes_explorer.page.layout import ask
from bayes_explorer.page.page import Question, page_of
from bayes_explorer.page.scenario import ABOUT, Scenario
from bayes_explorer.posteriors.keys import FOCUS
from bayes_explorer.posteriors.priors import PRIORS
from bayes_explorer.posteriors.wording import prior_name
from bayes_explorer.questions.guess import CHALLENGE, ask_for_guess, is_guessing


@dataclass(frozen=True)
class Shared:
    scenario: Scenario  # as its link opens
    question: Question | None  # or else the first screen

    @classmethod
    def behind(cls, sharing: Scenario) -> "Shared":
        """What was on show when Share was pressed. No guess goes with it."""
        s = sharing.but(quiz="no", guess=None, about="").visiting(bases={})
        offered, about = page_of(s).offered(s), sharing[ABOUT]
        if CHALLENGE.name in offered and is_guessing(sharing):
            return cls(ask_for_guess(s, ""), CHALLENGE)
        question = None if about in ("share", "data") else offered.get(about)
        return cls(s.but(question=question.name if question else ""), question)

    def _draw(self) -> list[Child]:
        s = self.scenario
        return (self.question.view if self.question else page_of(s).screen)(s)

    @cached
    def view(self) -> list[Child]:
        return self._draw()

    @cached
    def _subject(self) -> Scenario:
        """With the data that the view is of."""
        return self.question.subject(self.scenario) if self.question else self.scenario

    def sentence(self) -> str:
        said, s = reading.answers(self.view), self._subject
        if not (self.question and said):
            return s.problem.asked.sentence(s).replace(BOLD, "")
        words = "".join(map(reading.text_of, self.view)).casefold()
        others = (prior_name(s, i) for i in range(len(s[PRIORS])) if i != s[FOCUS] - 1)
        named = ", ".join(name for name in others if name.casefold() in words)
        given = s.problem.given(s) + f" (and, to compare, {named})" * bool(named)
        title = self.question.heading(s)
        return " ".join([f"Given {given}.", title + ":" * (title[-1] != "?"), *said]).replace(
            BOLD, ""
        )

    def csv(self) -> str:
        s, question = self._subject, self.question
        if not question and (rows := s.problem.asked.sheet(s)):
            return written(rows)
        with in_full():
            view = self._draw()
        title = question.heading(s) if question else page_of(s).heading(s)[0]
        return view_csv(s.problem.asked.inputs(s), title, reading.answers(self.view), view)

    def script(self) -> str:
        s = self._subject
        more = self.question.script(s) if self.question else ""
        return more if self.question is CHALLENGE else s.problem.asked.script(s, more)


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


def _share(s: Scenario) -> list[Child]:
    if s.moving:
        return [KEEP]
    shared = Shared.behind(s)
    address = public_address(shared.scenario)
    source = html.escape(address + "&embed=true")
    embed = f'<iframe src="{source}" title="Bayes Explorer" width="100%" height="720"></iframe>'
    return [
        invitation(
            address,
            warning("&withheld=" in address, "This table is too large to travel in the link."),
            buttons(
                copy_button("Copy the link", address),
                copy_button("Copy the embed snippet", embed),
                button("Back", ask, s[ABOUT]),
            ),
            tag("p.address.embed", embed),
            _take_away(shared),
        )
    ]


def _take_away(shared: Shared) -> Node | None:
    if not (sentence := shared.sentence()):  # the data are not here
        return None
    charts = [_with_drawing(chart) for chart in reading.charts(shared.view)]
    stem = (shared.scenario.story.path or "coin") + (
        f"_{shared.question.name}" if shared.question else ""
    )

    def download(label: str, ending: str, **source: str) -> Node:
        return tag("button", label, type="button", data_download=f"{stem}.{ending}", **source)

    files = buttons(
        download("Chart as SVG", "svg") if charts else None,
        download("Chart as PNG", "png") if charts else None,
        download("Numbers as CSV", "csv", data_text=shared.csv()),
        download("Python script", "py", data_text=shared.script()),
        copy_button("Copy this sentence", sentence),
    )
    return group("Take away", files, tag("div.picture", *charts), tag("p", sentence))


SHARE = Question("share", "Share and take away", _share)
