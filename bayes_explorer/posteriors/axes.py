"""The axis of a page's unknown."""

import numpy as np

from bayes_core.arrays import Number
from bayes_explorer.charts.marks import Axis
from bayes_explorer.display.text import capital, either
from bayes_explorer.link.stops import rounded_out
from bayes_explorer.page.scenario import Scenario

DENSITY = "Plausibility (density)"


def value_axis(s: Scenario, low: Number, high: Number, title: str = "") -> Axis:
    kind = s.style.kind
    title = (title or capital(s.words.unknown)) + " (parts per million)" * (kind == "ppm")
    if kind in ("percent", "one_in"):  # as in the sentences, the tiniest values are not percentages
        return Axis(low, high, title, either(np.abs(high) < 1e-6, "number", "percent"))
    return Axis(low, high, title, kind)


def fitting_axis(s: Scenario, low: Number, high: Number, title: str = "") -> Axis:
    low = np.minimum(low, 1 - 1e-12)
    left, right = np.clip(rounded_out(low, np.maximum(high, low + 1e-12)), 0, 1)
    return value_axis(s, left, right, title)
