"""The numbers that sliders set, each found by its name: `grid`, `between.1`, `prior.0` …"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, overload

import numpy as np

from bayes_core.arrays import Number, Table
from bayes_explorer.display.parsing import Ambiguous, read_number
from bayes_explorer.display.text import capital
from bayes_explorer.link import stops
from bayes_explorer.link.domains import Ratio, Real, Refusal
from bayes_explorer.link.keys import Key, Parameter, Setter
from bayes_explorer.link.stops import Surroundings
from bayes_explorer.page.scenario import Scenario, derived


@dataclass(frozen=True)
class Slider:
    scenario: Scenario
    name: str
    parameter: Parameter
    value: Number
    put: Callable[[Number], Scenario]  # takes one value, or an array of stops

    @property
    def label(self) -> str:
        return capital(self.parameter.label.format_map(vars(self.scenario.words)))

    @property
    def unit(self) -> str:
        """What the box shows its number in."""
        unit, style = self.parameter.unit.strip("/"), self.scenario.style
        if unit != "x":
            return unit
        return " ppm" if style.kind == "ppm" else "%" * style.in_percent

    @property
    def scale(self) -> int:
        return {"%": 100, " ppm": 10**6, "": 1}[self.unit]

    def read(self, text: str) -> float:
        """The value of what was typed in the box."""
        domain, top = self.parameter.domain, self.scenario.top
        rule = self.parameter.rule.format_map(vars(self.scenario.words))
        refusal = Refusal(rule or domain.allowed(top, self.scale, self.unit))
        try:
            number, bare = read_number(text, count=domain.whole)
            value = domain.read(str(number / self.scale if bare else number), top)
        except Ambiguous as doubt:
            raise Refusal(f"written plainly, since this {doubt}") from None
        except ValueError:
            raise refusal from None
        return Ratio(value) if self.parameter.unit == "/" and "/" in text else value

    def stops(self) -> tuple[float, Table]:
        """The slider's base and stops. An earlier base holds while the value is on its stops."""
        s, domain, spacing = self.scenario, self.parameter.domain, self.parameter.spacing
        base = s.visit.bases.get(self.name)
        for start in map(float, (self.value,) if base is None else (base, self.value)):
            spaced = np.asarray(spacing(start, surroundings(s)), dtype=float).tobytes()
            stops = _stops(spaced, start, domain, s.top)
            if (np.abs(stops - self.value) <= 1e-11 * np.abs(self.value)).any():
                break
        return start, stops


@lru_cache(maxsize=256)
def _stops(spaced: bytes, base: float, domain: Real, top: float) -> Table:
    """The allowed stops as tidy decimals, with the base among them."""
    low, high = domain.ends(top)
    stops = np.frombuffer(spaced).round() if domain.whole else tidy(np.frombuffer(spaced))
    stops = stops[(stops >= low) & (stops <= high) & (np.abs(stops - base) > 1e-13 * abs(base))]
    return np.unique(np.append(stops, base) + 0.0)  # which turns -0.0 into 0.0


@overload
def tidy(value: Table) -> Table: ...
@overload
def tidy(value: Number) -> Number: ...
def tidy(value: Number) -> Number:
    """Without the floating-point dust that would lengthen a link."""
    values = np.array([float(f"{v:.14g}") for v in np.ravel(value).tolist()])
    return values if np.ndim(value) else float(values[0])


@derived
def surroundings(s: Scenario) -> Surroundings:
    return s.problem.inner.surroundings(s)


def slider_of(s: Scenario, name: str) -> Slider | None:
    """The slider with that name, if the scenario has one."""
    key_name, _, part = name.partition(".")
    key = s.story.keys.get(key_name)
    found = key and (key.setter(s, part) if key.setter else plain_setter(s, key, part))
    return Slider(s, name, *found) if found else None


def plain_setter(s: Scenario, key: Key[Any], part: str = "") -> Setter | None:
    """For a key that is one number, or several in order."""
    parameters, value = key.parameters, s.value(key.name)
    if value is None and key.resting:
        value = key.resting(s)
    if len(parameters) == 1 and not part and value is not None:
        (parameter,) = parameters
        if key.most:
            most = float(np.max(key.most(s)))
            domain = replace(parameter.domain, high=most)
            parameter = replace(parameter, domain=domain, spacing=stops.up_to(most))
        return Setter(parameter, value, lambda new: s.but(**{key.name: new}))
    if len(parameters) > 1 and part in map(str, range(len(parameters))):
        i = int(part)
        return Setter(
            parameters[i], value[i], lambda new: s.but(**{key.name: _pushing(value, i, new)})
        )
    return None


def _pushing(parts: tuple[Number, ...], index: int, value: Number) -> tuple[Number, ...]:
    """Parts that stay in order: the one that moves pushes the others along."""
    before = (np.minimum(part, value) for part in parts[:index])
    return (*before, value, *(np.maximum(part, value) for part in parts[index + 1 :]))
