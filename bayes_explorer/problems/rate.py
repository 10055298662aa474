"""Events over an exposure, whose unknown is their rate."""

from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from bayes_core import Gamma, Poisson
from bayes_core.arrays import Number
from bayes_explorer.charts.curves import Scaled
from bayes_explorer.display.numbers import Style
from bayes_explorer.display.words import Words
from bayes_explorer.link import stops
from bayes_explorer.link.domains import TOP_RATE, Fault, Real
from bayes_explorer.link.keys import Parameter
from bayes_explorer.page.scenario import Remedies, Scenario
from bayes_explorer.posteriors.families import WEIGHTLESS
from bayes_explorer.posteriors.one_group import COUNT
from bayes_explorer.problems.single import Single

_LEAST = 1e-12  # of an exposure that is not 0


@dataclass(frozen=True)
class Rate(Single):
    likelihood = Poisson
    parameters: ClassVar = {
        "events": Parameter("{successes}", COUNT, stops.counts),
        "exposure": Parameter("{trials}", Real(0, 1e15), stops.decades(0.1, 100)),
    }
    named: ClassVar = {"Flat": f"gamma_1_{WEIGHTLESS}", "Jeffreys": f"gamma_0.5_{WEIGHTLESS}"}
    bounded = False
    formula = "stats.poisson.logpmf(count, size * x)"
    counted = "events, exposure"

    events: Number = 0
    exposure: Number = 1.0

    @property
    def top(self) -> float:
        return TOP_RATE

    def could_see(self, count: float, size: float) -> bool:
        return size >= _LEAST or count == size == 0

    def count_faults(self, s: Scenario, end: str = "") -> Remedies:
        if not self.could_see(float(self.events), float(self.exposure)):
            name, rule = f"exposure{end}", f"must be at least {_LEAST}, or 0 if there are no"
            fault = Fault(
                f"{name} {rule} events.", f"The {s.words.trials} {rule} {s.words.successes}."
            )
            yield fault, {name: s.story.opening.value(name)}

    def parameter(self, name: str) -> Parameter:
        usual = self.parameters[name]
        if name == "events" or not np.any(self.events):
            return usual
        rule = "a number above 0 (from 10⁻¹² to 10¹⁵) while there are {successes}"
        return replace(usual, domain=replace(usual.domain, low=_LEAST), rule=rule)

    def moved(self, name: str, value: Number) -> dict[str, Number]:
        """Events take time, so none can be left in an exposure of 0."""
        empty = name == "events" and self.exposure == 0
        return {name: value} | ({"exposure": np.sign(value) * 1.0} if empty else {})

    def scaled(self) -> Scaled:
        count = self.events + 1
        size = np.maximum(self.exposure, 1e-30)  # with none it is flat, at next to nothing
        return Scaled(Gamma(count, size), count / size, np.sqrt(count) / size, np.inf)

    def words(self, s: Scenario) -> Words:
        words = super().words(s)
        return replace(words, unknown=f"rate of {words.successes} per {words.trial}")

    def style(self, s: Scenario) -> Style:
        return Style("number")
