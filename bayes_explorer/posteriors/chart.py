"""The picture of priors, likelihood and posteriors, on one density scale."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

import numpy as np

from bayes_core import DiscretePosterior, ExactPosterior, Interval
from bayes_core.arrays import Number, lead, pick, quiet, stack
from bayes_explorer.charts.arcs import FAINTEST, Curve
from bayes_explorer.charts.curves import density_curve, likelihood_curve
from bayes_explorer.charts.figure import LIKELIHOOD, PRIOR, Figure, series
from bayes_explorer.charts.marks import Axis
from bayes_explorer.display.numbers import precise_chance, whole
from bayes_explorer.display.text import either, readings
from bayes_explorer.link.stops import window
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.axes import DENSITY, value_axis
from bayes_explorer.posteriors.families import WEIGHTLESS
from bayes_explorer.posteriors.keys import GRID, SPAN
from bayes_explorer.posteriors.one_group import one
from bayes_explorer.posteriors.results import AnyPosterior

_MOST_DOTS = 105
_SHAPES = {"mean": "circle", "median": "diamond", "mode": "triangle-up"}


def bulk(beliefs: Sequence[AnyPosterior]) -> tuple[Number, Number]:
    """The range that holds nearly all of every belief."""
    lows, highs = [], []
    for belief in beliefs:
        if isinstance(belief, DiscretePosterior):
            lows.append(belief.points[0] * 0.98)
            highs.append(belief.points[-1] * 1.02 + 0.1 * (len(belief.points) == 1))
        else:
            lows.append(np.maximum(belief.mean - 3.3 * belief.sd, belief.bounds[0]))
            highs.append(np.minimum(belief.mean + 3.3 * belief.sd, belief.bounds[1]))
    return reduce(np.minimum, lows), reduce(np.maximum, highs)


class BeliefChart:
    """Axes that fit some posteriors, and the things that can be drawn on them."""

    @quiet
    def __init__(
        self,
        s: Scenario,
        posteriors: Sequence[AnyPosterior],
        *,
        priors: bool = True,
        likelihood: bool = False,
        view: tuple[Number, Number] | None = None,
    ) -> None:
        self.scenario, self.posteriors = s, posteriors
        low, high = bulk(posteriors)
        # A belief spread over every rate has no bulk, so the axis shows the grid's span.
        high = np.where((low == 0) & (high > 1 / WEIGHTLESS), s[SPAN][1], high)[()]
        x = value_axis(s, *(view or window(low, high, s[SPAN], s.top)))
        smooth = [p for p in posteriors if isinstance(p, ExactPosterior)]
        self._curves = {p: density_curve(p, x.ends) for p in smooth}
        peaks = (curve.top(x.ends) for curve in self._curves.values())
        self._main = main = reduce(np.maximum, peaks, FAINTEST / (x.high - x.low))
        others = {p.before: density_curve(p.before, x.ends, main) for p in smooth if priors}
        height = main if smooth else np.inf
        self._likelihood = likelihood_curve(one(s).scaled(), x.ends, height) if likelihood else None
        tops = [c.top(x.ends) for c in (*others.values(), self._likelihood) if c]
        top = np.minimum(reduce(np.maximum, tops, main), 2 * main)
        self._curves |= others
        y = Axis.up_to(top, DENSITY) if smooth else Axis(0.0, 1.08, "Probability", "percent")
        self._certain = 0.9 * y.high if smooth else 1.0  # the height of a sure candidate
        self.figure = Figure(x, y)
        self.figure.must_show(low, high, main if smooth else 1.0)

    def prior(self, index: int) -> None:
        self.belief(self.posteriors[index].before, series(index) | PRIOR, is_prior=True)

    def posterior(self, index: int, name: str = "") -> None:
        self.belief(self.posteriors[index], series(index), name)

    def belief(
        self, belief: AnyPosterior, look: dict[str, Any], name: str = "", is_prior: bool = False
    ) -> None:
        if isinstance(belief, ExactPosterior):
            curve = self._curves.get(belief) or density_curve(
                belief, self.figure.x.ends, self._main
            )
            self.figure.curve(curve, name, **look)
            return
        chances = lead(belief.probabilities, max(len(belief.shape), np.ndim(self._certain)))
        heights, nudge = chances * self._certain, -6 if is_prior else 0
        look = look | {"strokeWidth": look["strokeWidth"] * 1.6}
        self.figure.add(
            "rule", belief.points, [0.0], belief.points, heights, dx=nudge, name=name, **look
        )

    @quiet
    def likelihood(self) -> None:
        assert self._likelihood
        x, y = self._likelihood
        scaled = y if self._curves else y / np.fmax.reduce(y)
        self.figure.curve(Curve(x, scaled), "Likelihood", **LIKELIHOOD)

    def shade(self, index: int, pieces: Sequence[Interval], name: str = "") -> None:
        """Shade ranges under the posterior that was drawn last."""
        if isinstance(self.posteriors[index], ExactPosterior):
            ends = stack(tuple(end for piece in pieces for end in piece))
            self.figure.add("band", ends, name=name, color=f"series{index}", opacity=0.22)

    @quiet
    def mark(self, index: int, places: dict[str, Number], sd: Number) -> None:
        """Labelled dots on a posterior."""
        belief, x = (
            self.posteriors[index],
            stack(tuple(places.values()), self.posteriors[index].shape),
        )
        y = belief.density(x) if isinstance(belief, ExactPosterior) else 0 * x
        values = [self.scenario.style.value(place, sd) for place in places.values()]
        # Ranks keep the labels of markers that nearly coincide from trading places at random.
        ranks = np.round(x / np.fmax(sd, 1e-300), 5).argsort(axis=0, kind="stable").argsort(axis=0)
        self.figure.add(
            "flag",
            x,
            y,
            texts=[[name, value] for name, value in zip(places, values, strict=True)],
            ranks=[whole(rank) for rank in ranks],
            shapes=[_SHAPES.get(name.split()[-1], "square") for name in places],
            color=f"series{index}",
        )

    @quiet
    def grid(self, grid: DiscretePosterior, index: int) -> None:
        """A dot for each grid point, at its probability divided by the spacing."""
        (start, stop), size, view = self.scenario[SPAN], self.scenario[GRID], self.figure.x
        spacing = (stop - start) / (size - 1)

        def rows(low: Number, high: Number) -> tuple[Number, Number]:
            first = np.clip(np.ceil((low - start) / spacing - 1e-6), 0, size - 1)
            return first, np.clip(np.floor((high - start) / spacing + 1e-6), first, size - 1)

        wide, narrow = rows(view.low, view.high), rows(*bulk([self.posteriors[index]]))
        first, last = (
            np.where(wide[1] - wide[0] < _MOST_DOTS, w, n)
            for w, n in zip(wide, narrow, strict=True)
        )
        stride = np.ceil((last - first + 1) / _MOST_DOTS)
        count = int(np.max((last - first) // stride)) + 1
        row = first + stride * lead(np.arange(count), max(np.ndim(first), len(grid.shape)))
        index_of = np.minimum(row, last).astype(int)
        x = np.where(row <= last, pick(grid.points, index_of), np.nan)
        chances = pick(grid.probabilities, index_of)
        tips = []
        if chances.ndim == 1:
            places = readings(self.scenario.style.setting(x.round(15)), count)
            tips = [
                f"{a}: probability {b}"
                for a, b in zip(places, readings(precise_chance(chances), count), strict=True)
            ]
        name = either(stride > 1, f"Grid points (1 in {whole(stride)} shown)", "Grid points")
        self.figure.add(
            "dot",
            x,
            chances / spacing,
            name=name,
            tips=tips,
            color=f"series{index}",
            size=22,
            hollow=True,
            sample=True,
        )
