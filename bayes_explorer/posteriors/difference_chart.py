"""The distribution of one unknown minus another, for drawing."""

from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np

from bayes_core import DiscretePosterior, ExactPosterior, Interval
from bayes_core.arrays import Number, Table, lead, quiet, spread, stack
from bayes_explorer.charts.arcs import Curve, Function, Range, sorted_edges, traced
from bayes_explorer.charts.curves import edges_around
from bayes_explorer.charts.figure import Figure
from bayes_explorer.charts.marks import Axis
from bayes_explorer.display.numbers import share
from bayes_explorer.link.stops import rounded_out
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.axes import DENSITY, value_axis
from bayes_explorer.posteriors.keys import LEVEL
from bayes_explorer.posteriors.results import AnyPosterior

_TAILS = np.array([2.5e-4, 5e-3, 1 - 5e-3, 1 - 2.5e-4])


@quiet
def difference_figure(
    s: Scenario, first: AnyPosterior, second: AnyPosterior, interval: Interval, title: str
) -> Figure:
    """The posterior of first − second, with an interval shaded."""
    mean, sd = first.mean - second.mean, np.hypot(first.sd, second.sd)
    name = "Posterior of the difference"
    if isinstance(first, DiscretePosterior) and isinstance(second, DiscretePosterior):
        gaps, chances = _chances(first, second)
        low, high = _extent(first, second)
        margin, top = 0.05 * np.maximum(high - low, 0.1), chances.max(axis=0)
        x = value_axis(s, low - margin, high + margin, title)
        figure = Figure(replace(x, signed=True), Axis.up_to(top, "Probability", "percent"))
        figure.add("rule", gaps, [0.0], gaps, chances, name=name, color="series2", strokeWidth=4.5)
    else:
        least, most = _extent(first, second)
        ends = np.maximum(least, mean - 4.5 * sd), np.minimum(most, mean + 4.5 * sd)
        x = value_axis(s, *rounded_out(*ends), title)
        curve = _curve(first, second, x.ends)
        top = curve.top(x.ends)
        figure = Figure(replace(x, signed=True), Axis.up_to(top, DENSITY))
        figure.curve(curve, name, color="series2", strokeWidth=2.8)
        figure.add(
            "band", interval, name=f"{share(s[LEVEL])} interval", color="series2", opacity=0.22
        )
    figure.must_show(*interval, top)
    return figure


def _extent(first: AnyPosterior, second: AnyPosterior) -> Range:
    """The least and the greatest that the difference can be."""
    a, b = _corners(first), _corners(second)
    return a[0] - b[-1], a[-1] - b[0]


def _curve(first: AnyPosterior, second: AnyPosterior, view: Range) -> Curve:
    """The density of first − second. At most one of them may be a list of candidates."""
    shape = np.broadcast_shapes(first.shape, second.shape)
    a, b = (spread(_jumps(belief), shape) for belief in (first, second))
    corners = (a[:, None] - b).reshape(-1, *shape)
    mean, sd = first.mean - second.mean, np.hypot(first.sd, second.sd)
    if isinstance(second, DiscretePosterior):
        density, humps = _shifted(first, second, 1), [first.mean - b]
    elif isinstance(first, DiscretePosterior):
        density, humps = _shifted(second, first, -1), [a - second.mean]
    else:
        density, humps = _convolved(first, second), []
    corners = np.where(np.isfinite(corners) & (np.abs(corners - mean) < 9 * sd), corners, mean)
    edges = edges_around(mean, sd, *_extent(first, second), corners, *humps)
    # A prior's inner corners leave faint ones here, which only a stricter check finds.
    cornered = len(_corners(first)) + len(_corners(second)) > 4
    return traced(density, edges, view, 0.08 / sd if cornered else None)


def _chances(first: DiscretePosterior, second: DiscretePosterior) -> tuple[Table, Table]:
    """Each difference between two lists of candidates, and its chance. Repeats are NaN."""
    shape = np.broadcast_shapes(first.shape, second.shape)
    gaps = spread(first.points, shape)[:, None] - spread(second.points, shape)
    chances = spread(first.probabilities, shape)[:, None] * spread(second.probabilities, shape)
    order = gaps.reshape(-1, *shape).argsort(axis=0)
    gaps, chances = (np.take_along_axis(t.reshape(order.shape), order, 0) for t in (gaps, chances))
    last = np.diff(gaps, axis=0, append=np.inf) > 1e-12 * (gaps[-1] - gaps[0])
    totals = np.maximum.accumulate(chances.cumsum(axis=0) * last)
    return np.where(last, gaps, np.nan), np.diff(totals, axis=0, prepend=0)


def _corners(belief: AnyPosterior) -> Table:
    return belief.points if isinstance(belief, DiscretePosterior) else belief.corners


def _jumps(belief: AnyPosterior) -> Table:
    """Where a distribution is abrupt enough to leave a corner in a difference."""
    return _corners(belief) if isinstance(belief, DiscretePosterior) else _corners(belief)[[0, -1]]


def _shifted(smooth: AnyPosterior, listed: DiscretePosterior, sign: int) -> Function:
    """A copy of the density for each candidate."""
    assert isinstance(smooth, ExactPosterior)

    def density(gap: Table) -> Table:
        points, chances = (lead(t, gap.ndim) for t in (listed.points, listed.probabilities))
        return np.asarray(np.nansum(chances * smooth.density(points + sign * gap), axis=0))

    return density


@cache
def _rule(corners: int, spiked: bool) -> tuple[Table, Table]:
    """Gauss–Legendre on 0 to 1. For a spike, it is crowded at the ends, as suits Jeffreys's."""
    size = 48 if spiked else max(int(24 / (1 + corners) ** 0.4), 6)
    nodes, weights = np.polynomial.legendre.leggauss(size)
    if spiked:
        nodes, weights = np.sin(nodes * np.pi / 2), weights * np.cos(nodes * np.pi / 2) * np.pi / 2
    return (1 + nodes) / 2, weights / 2


def _mass_range(belief: ExactPosterior) -> Range:
    """Where all but about 1e-5 of the mass lies. Quantiles that far out would be dear."""
    low, inner_low, inner_high, high = np.asarray(belief.quantile(lead(_TAILS, len(belief.shape))))
    start, stop = _jumps(belief)
    low, high = low - 1.3 * (inner_low - low), high + 1.3 * (high - inner_high)
    near = 0.02 * (high - low)
    return np.where(low - start < near, start, low), np.where(stop - high < near, stop, high)


def _convolved(first: ExactPosterior, second: ExactPosterior) -> Function:
    """∫ first(x) second(x − gap) dx, between the corners of both."""
    (a_low, a_high), (b_low, b_high) = _mass_range(first), _mass_range(second)
    a, b = _corners(first)[1:-1], _corners(second)[1:-1]
    spiked = [p for p in (first, second) if np.isinf(p.density(_jumps(p))).any()]
    places, weights = _rule(len(a) + len(b), bool(spiked))

    def density(gap: Table) -> Table:
        low = np.maximum(a_low, b_low + gap)
        high = np.maximum(np.minimum(a_high, b_high + gap), low)
        cuts = sorted_edges(low, high, lead(a, gap.ndim), lead(b, gap.ndim) + gap)
        total: Number = 0.0
        for start, stop in pairwise(cuts):
            if not np.any(stop > start):
                continue
            x = start + lead(places, gap.ndim) * (stop - start)
            dx = lead(weights, gap.ndim) * (stop - start)
            f, g = np.nan_to_num([first.density(x), second.density(x - gap)], posinf=0)
            total = total + (dx * f * g).sum(axis=0)
            for belief, own, other, shift in (first, f, g, 0), (second, g, f, gap):
                if belief in spiked:  # what the rule misses of a spike lies at its very end
                    ends = stack((start - shift, stop - shift))
                    missed = np.diff(belief.below(ends), axis=0)[0] - (dx * own).sum(axis=0)
                    total = total + missed * np.where(own[0] > own[-1], other[0], other[-1])
        return np.asarray(np.maximum(total + 0 * gap, 0))

    return density
