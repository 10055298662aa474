"""Guess first: the posterior stays hidden until the student has committed to an answer."""

from dataclasses import replace

from bayes_core import weigh
from bayes_explorer.charts.beliefs import BeliefChart
from bayes_explorer.charts.figure import PRIOR, Figure, series
from bayes_explorer.display.markup import KEEP, Child, answer, prose
from bayes_explorer.display.numbers import chance
from bayes_explorer.display.text import strong
from bayes_explorer.model.dials import dial
from bayes_explorer.model.edits import action
from bayes_explorer.model.scenario import Scenario
from bayes_explorer.views.addresses import invitation, public_address
from bayes_explorer.views.controls import button, buttons, copy_button, group, panel, slider
from bayes_explorer.views.scene import Question, Scene, one_group
from bayes_explorer.views.wording import data_phrase


def _guess(s: Scenario) -> tuple[float, ...]:
    return tuple(found.value for i in range(3) if (found := dial(s, f"guess.{i}")))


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


def _prior_chart(scene: Scene) -> BeliefChart:
    s = scene.scenario
    prior = weigh(scene.result.prior, type(s.data)())
    chart = BeliefChart(s, [prior], priors=False, view=s.span)
    chart.belief(prior, series(0) | PRIOR, "Prior")
    return chart


def _riddle(s: Scenario) -> Child:
    return answer(f"After {data_phrase(s, s.data)}, what is the {s.words.unknown}?")


def guess_screen(scene: Scene) -> list[Child]:
    """Nothing about the posterior is computed here, so nothing of it reaches the browser."""
    s, chart = scene.scenario, _prior_chart(scene)
    said = _draw(s, chart.figure)
    sliders = group("Your guess", *(slider(scene, f"guess.{i}") for i in (1, 0, 2)))
    return panel(
        [sliders, buttons(button("Show the answer", show_answer, data_main="true"))],
        chart.figure.node(f"Chart of the prior and your guess: {said}."),
        _riddle(s),
        answer(f"You say {said}."),
    )


def lay_over_guess(scene: Scene, figure: Figure) -> str:
    low, _, high = _guess(scene.scenario)
    inside = strong(chance(scene.result.exactly.within(low, high)))
    return f"You said {_draw(scene.scenario, figure)}. The chance of that range is {inside}."


@action
def show_answer(s: Scenario, text: str) -> Scenario:
    return s.but(quiz="answered", guess=_guess(s))


@action
def ask_for_guess(s: Scenario, text: str) -> Scenario:
    return s.but(quiz="ask", guess=None, question="", reveal=False)


def _offer(scene: Scene) -> list[Child]:
    if scene.moving:
        return [KEEP]
    address = public_address(scene, ask_for_guess(scene.scenario, ""))
    about = prose(
        "This link shows the prior and the data, but hides the posterior until the student has",
        "guessed a value and a range. Then it lays the answer over the guess.",
    )
    clear = button("Clear my guess", "quiz", "no") if scene.scenario.quiz == "answered" else None
    tools = button("Try it here", ask_for_guess), copy_button("Copy the link", address), clear
    return [
        invitation(
            address,
            answer(f"Scan, and guess: what is the {scene.scenario.words.unknown}?"),
            about,
            buttons(*tools),
        )
    ]


def is_guessing(s: Scenario) -> bool:
    """Whether Share was pressed on the offer, on a guess, or on its answer."""
    return s.quiz == "ask" or s.about == "guess" or (s.quiz == "answered" and not s.about)


def _challenge(scene: Scene) -> list[Child]:
    picture = _prior_chart(scene).figure.node("Chart of the prior, without the posterior.")
    return [picture, _riddle(scene.scenario), answer("Guess a value and a range.")]


GUESS = Question("guess", "Guess first", _offer, applies=one_group)
CHALLENGE = replace(GUESS, view=_challenge)  # what is shared in its place: no guess, no answer
