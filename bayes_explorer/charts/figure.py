"""A picture on a page, and the looks that mean the same on every page."""

from dataclasses import replace
from typing import Any

import numpy as np

from bayes_core.arrays import Number
from bayes_explorer.charts.fitting import fit
from bayes_explorer.charts.marks import Marks
from bayes_explorer.display.markup import Node, tag
from bayes_explorer.display.text import BOLD

# Colour says whose curve it is and the line says what it is, on every page.
PRIOR: dict[str, Any] = {"strokeDash": [6, 4], "strokeWidth": 1.6, "backdrop": True}
LIKELIHOOD: dict[str, Any] = {
    "strokeWidth": 7,
    "color": "muted",
    "opacity": 0.36,
}  # shows from under an equal posterior
GUIDE: dict[str, Any] = {"strokeDash": [4, 3], "strokeWidth": 1.3, "color": "ink"}
_POSTERIOR_DASHES: tuple[list[int], ...] = ([], [16, 3], [14, 3, 3, 3], [12, 3, 3, 3, 3, 3])


def series(index: int) -> dict[str, Any]:
    """The look of the first, second … prior or group's posterior."""
    return {"color": f"series{index}", "strokeWidth": 2.8, "strokeDash": _POSTERIOR_DASHES[index]}


class Figure(Marks):
    def upright(self, x: Number, name: str, **look: Any) -> None:
        self.add("rule", [x], [-np.inf], [x], [np.inf], name=name, **GUIDE | look)

    def node(self, description: str, **attributes: Any) -> Node:
        shown = replace(self, traces=[*self.traces], key=[dict(entry) for entry in self.key])
        fit(shown)
        return tag(
            "div.chart", figure=shown, data_description=description.replace(BOLD, ""), **attributes
        )
