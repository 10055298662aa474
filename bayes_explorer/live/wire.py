"""A page as compressed bytes: its elements as JSON, then its charts' points.

A point is 16 bits, measured from the middle of its own axis in steps that grow with the distance.
So it is finer than a screen at any zoom, and in any view that a drag may hold. Each is sent as its
change from the stop before, which compresses well.
"""

import json
import math
import zlib
from typing import Any

import numpy as np

from bayes_core.arrays import Number, Table, quiet
from bayes_explorer.charts.arcs import DEGREE
from bayes_explorer.charts.figure import Figure
from bayes_explorer.charts.marks import Axis, Trace
from bayes_explorer.display.markup import Node

_FAR, _NO_POINT = 32767, -32768
_STEPS = 5000  # from the middle of an axis to its end
_FURTHEST = 11  # about a million widths of an axis: anything beyond is simply far
_FINE_STEPS = 30_000  # for the ends of arcs, which move a whole curve sideways


def joined(header: Any, *parts: bytes) -> bytes:
    """JSON and then other bytes, with the JSON's length in front."""
    text = header if isinstance(header, bytes) else json.dumps(header).encode()
    return b"".join([len(text).to_bytes(4, "little"), text, *parts])


@quiet
def pack(page: Node) -> bytes:
    points: list[Table] = []
    filled = 0

    def place(values: Table, axis: Axis, most: int = _STEPS) -> list[int]:
        """Store a table, and say where it starts, and its numbers of points, stops and steps."""
        nonlocal filled
        shares = (values.reshape(len(values), -1) - axis.low) / (axis.high - axis.low)
        codes, steps = _coded(shares, most)
        codes[:, 1:] -= codes[:, :-1].copy()
        points.append(((codes << 1) ^ (codes >> 15)).ravel())  # the sign goes in the lowest bit
        filled += codes.size
        return [filled - codes.size, *codes.shape, steps]

    def tables(trace: Trace, axes: dict[str, Axis]) -> dict[str, list[int]]:
        if trace.look.get("arcs"):  # an arc's ends give the rest of its x
            x, y = trace.points.values()
            return {"x": place(x[::DEGREE], axes["x"], _FINE_STEPS), "y": place(y, axes["y"])}
        return {name: place(table, axes[name[0]]) for name, table in trace.points.items()}

    def describe(figure: Figure) -> dict[str, Any]:
        axes = {"x": figure.x, "y": figure.y}
        traces = [{"mark": t.mark, "look": t.look} | tables(t, axes) for t in figure.traces]
        ends = {
            name: vars(axis) | {"low": _list(axis.low), "high": _list(axis.high)}
            for name, axis in axes.items()
        }
        return ends | {"traces": traces, "key": figure.key}

    text = json.dumps(page, default=describe, ensure_ascii=False, separators=(",", ":")).encode()
    # All the low bytes and then all the high ones, which are mostly alike.
    planes = (
        np.concatenate([np.empty(0, "<u2"), *points]).astype("<u2").view(np.uint8).reshape(-1, 2).T
    )
    return zlib.compress(joined(text, planes.tobytes()), 1)


def _coded(shares: Table, most: int) -> tuple[Table, int]:
    """Shares of an axis in whole steps, of which it has fewer if the points reach far beyond it."""
    offsets = 4 * shares.astype(np.float32) - 2
    # This is arcsinh, for which NumPy's own function is several times slower.
    distances = np.log(np.abs(offsets) + np.sqrt(offsets**2 + 1)) / math.asinh(2)
    reach = np.where(distances < _FURTHEST, distances, 1).max(initial=1)
    steps = min(most, int((_FAR - 1) / reach))
    codes = np.copysign(np.minimum(np.rint(distances * steps), _FAR), offsets)
    return np.where(np.isnan(codes), _NO_POINT, codes).astype(np.int16), steps


def _list(values: Number) -> list[float]:
    numbers = np.ravel(values).tolist()
    rounded = {value: float(f"{value:.14g}") for value in set(numbers) if math.isfinite(value)}
    return [rounded.get(value, 0.0) for value in numbers]
