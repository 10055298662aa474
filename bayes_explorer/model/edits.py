"""How a control changes a scenario. Whatever the browser sends is checked here, like a link."""

from collections.abc import Callable
from typing import TypeAlias

from bayes_explorer.display.text import printable
from bayes_explorer.model.dials import dial
from bayes_explorer.model.domains import Refusal
from bayes_explorer.model.scenario import KEYS, Scenario

Action: TypeAlias = Callable[[Scenario, str], Scenario]
_ACTIONS: dict[str, Action] = {}


def action(function: Action) -> Action:
    """Let a button, menu or box call a function with its value. A ValueError becomes a notice."""
    _ACTIONS[function.__name__] = function
    return function


def edit(scenario: Scenario, name: str, text: str) -> Scenario:
    """The scenario after a control is used. `name` is an action's, a dial's or a key's."""
    if name in _ACTIONS:
        return _ACTIONS[name](scenario, text)
    found = dial(scenario, name)
    try:
        if found:
            return found.put(found.read(text))
        if name in KEYS and not KEYS[name].repeats and scenario.setting.has(KEYS[name].needs):
            return scenario.but(**{name: KEYS[name].domain.read(text, scenario.top)})
    except Refusal as refusal:
        label = found.label if found else "That"
        raise Refusal(f"{label} must be {refusal}, not “{printable(text, 40)}”.") from None
    raise Refusal(f"This page has no control called “{printable(name, 30)}” now.")
