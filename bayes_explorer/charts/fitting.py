"""Whatever a key names is in view: the axes widen to hold it, or else it is not named.

Dots and boxes are always held, and so are uprights and markers unless the rest would shrink to a
sliver. Curves, bands and a `sample` of dots are named only while some part is in view.
"""

from dataclasses import replace
from functools import reduce

import numpy as np

from bayes_core.arrays import Number, Table, lead, pick, quiet
from bayes_explorer.charts.marks import Axis, Box, Marks, Span, Trace
from bayes_explorer.display.text import either
from bayes_explorer.link.stops import rounded_out

_FURTHEST = 12  # widths of the view, for an upright or a marker
_NOTHING: Span = (np.nan, np.nan)


@quiet
def fit(figure: Marks) -> None:
    """Widen the axes, blank the names of what is not in view, and say what a drag must keep."""
    meanings = [figure.meant_by(entry) for entry in figure.key]
    named = [trace for trace in figure.traces if any(trace in meant for meant in meanings)]
    marked = [t for t in figure.traces if t.mark == "flag" or (_is_held(t) and t in named)]
    held = {}
    for trace in sorted(marked, key=lambda trace: trace.mark in ("flag", "rule")):
        across, up = held[trace] = _to_hold(trace, figure)
        figure.x = figure.x if figure.pinned else _widened(figure.x, *across)
        figure.y = _widened(figure.y, *up)
    boxes = {t: _in_view(held.get(t) or _glimpse(t, figure), figure) for t in {*marked, *named}}
    for entry, meant in zip(figure.key, meanings, strict=True):
        shown = [~np.isnan(boxes[trace][0][0]) for trace in meant]
        overlaid = figure.pinned and entry["mark"] == "line"  # then it has no trace
        entry["text"] = either(
            reduce(np.logical_or, shown or [np.asarray(overlaid)]), entry["text"]
        )
    figure.add("need", *map(_hull, zip(figure.need, *boxes.values(), strict=True)))


def _is_held(trace: Trace) -> bool:
    upright = trace.mark == "rule" and np.isinf(trace.points["y"]).all()
    return bool(upright or (trace.mark in ("dot", "rect") and not trace.look.get("sample")))


def _hull(spans: tuple[Span, ...]) -> Span:
    lows, highs = zip(*spans, strict=True)
    return reduce(np.fmin, lows), reduce(np.fmax, highs)


def _columns(trace: Trace, figure: Marks) -> dict[str, Table]:
    """A trace's tables, lined up with each other and with the axes."""
    ends = (figure.x.low, figure.x.high, figure.y.low, figure.y.high, *figure.need[0])
    ndim = max(*(table.ndim - 1 for table in trace.points.values()), np.broadcast(*ends).ndim)
    return {name: lead(table, ndim) for name, table in trace.points.items()}


def _span(values: Table, real: Table) -> Span:
    values = np.where(real, values, np.nan)
    return np.fmin.reduce(values), np.fmax.reduce(values)


def _to_hold(trace: Trace, figure: Marks) -> Box:
    points, (low, high) = _columns(trace, figure), figure.x.ends
    x, y = points["x"], points["y"]
    if trace.mark == "dot":
        return _span(x, np.isfinite(x + y)), _span(y, np.isfinite(x + y))
    if trace.mark == "rect":
        real = ~np.isnan(sum(points.values()))
        return _hull((_span(x, real), _span(points["x2"], real))), _NOTHING
    return _span(x, np.maximum(low - x, x - high) < _FURTHEST * (high - low)), _NOTHING


def _widened(axis: Axis, least: Number, most: Number) -> Axis:
    """To a round number, a little beyond. The margin never strays past 0 or 100%."""
    dust = 1e-9 * (axis.high - axis.low)
    under, over = least < axis.low - dust, most > axis.high + dust
    if not np.any(under | over):
        return axis
    low, high = np.fmin(least, axis.low), np.fmax(most, axis.high)
    start, stop = rounded_out(low - 0.02 * (high - low), high + 0.02 * (high - low))
    start = np.where((low >= 0) & (not axis.signed), np.maximum(start, 0), start)
    stop = np.where(high <= 1, np.minimum(stop, 1), stop)
    return replace(axis, low=np.where(under, start, axis.low), high=np.where(over, stop, axis.high))


def _glimpse(trace: Trace, figure: Marks) -> Box:
    """The point of a trace that is nearest to what a drag keeps in view anyway."""
    points, (low, high) = _columns(trace, figure), figure.x.ends
    middle = np.fmin(np.fmax(sum(figure.need[0]) / 2, low), high)
    if trace.mark == "line":
        start, stop = _stretch(trace, figure)
        place = np.where(start < stop, np.minimum(np.maximum(middle, start), stop), np.nan)
        return (place, place), _NOTHING
    if trace.mark == "band":
        start, stop = _stretch(figure.under(trace), figure)
        start, stop = np.maximum(points["x"][::2], start), np.minimum(points["x"][1::2], stop)
        x = np.where(start < stop, np.clip(middle, start, stop), np.nan)
    else:  # dots, or the sticks of candidates
        x, y = points["x"], points["y"]
        real = (x >= low) & (x <= high) & (y <= figure.y.high) & ~np.isnan(y + points.get("y2", 0))
        x = np.where(real, x, np.nan)
    far = np.abs(x - middle)
    if trace.mark == "dot":  # a lower one will do, if it lets the y axis hold still
        far = far + (high - low) * (y > figure.need[1][1])
    row = np.fmin(far, np.inf).argmin(axis=0)
    place = pick(np.broadcast_to(x, far.shape), row)
    height = pick(np.broadcast_to(y, far.shape), row) + 0 * place if trace.mark == "dot" else np.nan
    return (place, place), (height, height)


def _stretch(line: Trace, figure: Marks) -> Span:
    """The part of the x axis that a line passes over."""
    points = _columns(line, figure)
    start, stop = _span(points["x"], ~np.isnan(points["y"]))
    return np.maximum(start, figure.x.low), np.minimum(stop, figure.x.high)


def _in_view(box: Box, figure: Marks) -> Box:
    ((start, stop), up), (low, high) = box, figure.x.ends
    dust = 1e-9 * (high - low)
    inside = np.where((start <= high + dust) & (stop >= low - dust), 0, np.nan)
    return (np.maximum(start, low) + inside, np.minimum(stop, high) + inside), up
