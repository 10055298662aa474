"""Guess first: the posterior stays hidden until the student has committed to an answer."""

from dataclasses import replace

import numpy as np

from bayes_core import weigh
from bayes_core.arrays import Number
from bayes_explorer.charts.figure import PRIOR, Figure, series
from bayes_explorer.display.markup import KEEP, Child, answer, prose
from bayes_explorer.display.numbers import chance
from bayes_explorer.display.text import strong
from bayes_explorer.exports.script import paragraphs
from bayes_explorer.link import stops
from bayes_explorer.link.domains import OneOf, Parts, Real
from bayes_explorer.link.keys import Key, ends
from bayes_explorer.page.addresses import invitation, public_address
from bayes_explorer.page.controls import button, buttons, copy_button, group, panel, slider
from bayes_explorer.page.edits import action
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import ABOUT, Scenario
from bayes_explorer.page.sliders import slider_of, tidy
from bayes_explorer.posteriors.chart import BeliefChart
from bayes_explorer.posteriors.keys import SPAN
from bayes_explorer.posteriors.one_group import OneGroup, one
from bayes_explorer.posteriors.priors import prior_of
from bayes_explorer.posteriors.results import selected
from bayes_explorer.posteriors.screen import full_chart, lesson_screen
from bayes_explorer.posteriors.script import function_names, script_opening
from bayes_explorer.posteriors.wording import data_story

QUIZ = Key("quiz", "no", OneOf("no", "ask", "answered"))
GUESSED = Key[tuple[Number, ...] | None](
    "guess",
    None,
    Parts("LOW_BEST_HIGH", Real(), "level"),
    ends(stops.anywhere, "No lower than", "My best guess", "No higher than"),
    resting=lambda s: tuple(tidy(np.linspace(s[SPAN][0], s[SPAN][1], 5)[1:4])),
)


def _guess(s: Scenario) -> tuple[Number, ...]:
    return tuple(found.value for i in range(3) if (found := slider_of(s, f"guess.{i}")))


def _draw(s: Scenario, figure: Figure) -> str:
    low, best, high = _guess(s)
    figure.add(
        "rect",
        [low],
        [0.0],
        [high],
        [figure.y.high * 9],
        name="Your range",
        color="accent",
        opacity=0.16,
    )
    figure.upright(best, "Your guess", color="accent", strokeWidth=2.5)
    setting = s.style.setting
    return f"{strong(setting(best))}, somewhere from {setting(low)} to {setting(high)}"


def _prior_chart(s: Scenario) -> BeliefChart:
    prior = weigh(selected(s).prior, one(s).data.blank)
    chart = BeliefChart(s, [prior], priors=False, view=s[SPAN])
    chart.belief(prior, series(0) | PRIOR, "Prior")
    return chart


def _riddle(s: Scenario) -> Child:
    return answer(f"After {data_story(s)}, what is the {s.words.unknown}?")


def _asking(s: Scenario) -> list[Child]:
    """Nothing about the posterior is computed here, so nothing of it reaches the browser."""
    chart = _prior_chart(s)
    said = _draw(s, chart.figure)
    sliders = group("Your guess", *(slider(s, f"guess.{i}") for i in (1, 0, 2)))
    return panel(
        [sliders, buttons(button("Show the answer", show_answer, data_main="true"))],
        chart.figure.node(f"Chart of the prior and your guess: {said}."),
        _riddle(s),
        answer(f"You say {said}."),
    )


def _answered(s: Scenario) -> list[Child]:
    (low, _, high), chart = _guess(s), full_chart(s)
    inside = strong(chance(selected(s).exactly.within(low, high)))
    verdict = f"You said {_draw(s, chart.figure)}. The chance of that range is {inside}."
    return lesson_screen(s, chart=chart, verdict=verdict)


@action
def show_answer(s: Scenario, text: str) -> Scenario:
    return s.but(quiz="answered", guess=_guess(s))


@action
def ask_for_guess(s: Scenario, text: str) -> Scenario:
    return s.but(quiz="ask", guess=None, question="", reveal=False)


def _offer(s: Scenario) -> list[Child]:
    if s.moving:
        return [KEEP]
    address = public_address(ask_for_guess(s, ""))
    about = prose(
        "This link shows the prior and the data, but hides the posterior until the student has",
        "guessed a value and a range. Then it lays the answer over the guess.",
    )
    clear = button("Clear my guess", "quiz", "no") if s[QUIZ] == "answered" else None
    tools = button("Try it here", ask_for_guess), copy_button("Copy the link", address), clear
    return [
        invitation(
            address,
            answer(f"Scan, and guess: what is the {s.words.unknown}?"),
            about,
            buttons(*tools),
        )
    ]


def is_guessing(s: Scenario) -> bool:
    """Whether Share was pressed on the offer, on a guess, or on its answer."""
    return s[QUIZ] == "ask" or s[ABOUT] == "guess" or (s[QUIZ] == "answered" and not s[ABOUT])


def _challenge(s: Scenario) -> list[Child]:
    picture = _prior_chart(s).figure.node("Chart of the prior, without the posterior.")
    return [picture, _riddle(s), answer("Guess a value and a range.")]


_GUESS = """\
x, log_prior = {}(grid)
prior = special.softmax(log_prior)
print("Before the data, the mean is", prior @ x)
print("Guess a value and a range. Then check them: posterior = prior * likelihood / total.")"""


def _script(s: Scenario) -> str:
    """The prior and the data, with the update left to the student."""
    s = s.but(prior=(prior_of(s),), focus=1)
    return paragraphs(*script_opening(s), _GUESS.format(*function_names(s)))


GUESS = Question(
    "guess",
    "Guess first",
    _offer,
    OneGroup,
    keys=(QUIZ, GUESSED),
    instead=lambda s: {"ask": _asking, "answered": _answered}.get(s[QUIZ]),
    hides=lambda s: s[QUIZ] == "ask",
)
# What is shared in its place: no guess, no answer, and a script that is whole in itself.
CHALLENGE = replace(GUESS, view=_challenge, script=_script)
