"""How a control changes a scenario. Whatever the browser sends is checked here, like a link."""

from collections.abc import Callable
from typing import TypeAlias

from bayes_explorer.display.text import printable
from bayes_explorer.link.domains import Refusal
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.page.sliders import slider_of

Action: TypeAlias = Callable[..., Scenario]  # given the scenario, a text, and any target
_ACTIONS: dict[str, Action] = {}


def action(function: Action) -> Action:
    """Let a button, menu or box call a function with its value. A ValueError becomes a notice."""
    _ACTIONS[function.__name__] = function
    return function


def aimed(function: Action, target: object) -> str:
    """The name of an action that takes a third argument, such as which row to change."""
    return f"{function.__name__} {target}"


def edit(s: Scenario, name: str, text: str) -> Scenario:
    """The scenario after a control is used. `name` is an action's, a slider's or a key's."""
    called, *target = name.split(" ", 1)
    if (function := _ACTIONS.get(called)) and function.__code__.co_argcount == 2 + len(target):
        return function(s, text, *target)
    found, key = slider_of(s, name), s.story.keys.get(name)
    try:
        if found:
            return found.put(found.read(text))
        if key and not key.repeats:
            return s.but(**{name: key.domain.read(text, s.top)})
    except Refusal as refusal:
        label = found.label if found else "That"
        raise Refusal(f"{label} must be {refusal}, not “{printable(text, 40)}”.") from None
    raise Refusal(f"This page has no control called “{printable(name, 30)}” now.")
