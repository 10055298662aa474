"""A picture as data: axes, and traces of points. A trace's points run down its first axis."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from bayes_core.arrays import Number, Table, quiet, stack
from bayes_explorer.charts.arcs import Curve, Range
from bayes_explorer.link.stops import round_up

_HEIGHTS = np.array([1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10])
Span = tuple[Number, Number]  # NaN where there is nothing
Box = tuple[Span, Span]


@dataclass(frozen=True)
class Axis:
    """The range that the view eases to after a drag."""

    low: Number
    high: Number
    title: str = ""
    style: str = "number"  # or percent, ppm, average, count, power (of ten), none
    signed: bool = False  # whether values under 0 make sense

    @property
    def ends(self) -> Range:
        return self.low, self.high

    @classmethod
    @quiet
    def up_to(cls, top: Number, title: str, style: str = "number") -> "Axis":
        high = round_up(np.where(top > 0, np.minimum(top, 1e300) * 1.04, 1), _HEIGHTS)
        return cls(0.0, np.minimum(high, 1.1) if style == "percent" else high, title, style)


@dataclass(eq=False)
class Trace:
    mark: str
    points: dict[str, Table]
    look: dict[str, Any]
    name: str = ""


@dataclass
class Marks:
    x: Axis
    y: Axis
    traces: list[Trace] = field(default_factory=list)
    key: list[dict[str, Any]] = field(default_factory=list)
    need: Box = ((np.nan, np.nan), (np.nan, np.nan))
    pinned: bool = False  # the x axis must not widen, since something is laid over it

    def add(
        self, mark: str, *points: Number | Sequence[Number], name: str = "", **look: Any
    ) -> None:
        """Draw x, y and perhaps x2, y2 as a line, band, rect, rule, dot, flag or label.

        A line is straight between its points. A band shades under the last line or curve.
        NaN points are left out. `name` enters the key.
        """
        tables = [stack(tuple(p)) if isinstance(p, Sequence) else np.asarray(p) for p in points]
        self.traces.append(
            Trace(mark, dict(zip(("x", "y", "x2", "y2"), tables, strict=False)), look, name)
        )
        if name:
            self.explain(name, mark, **look)

    def curve(self, curve: Curve, name: str = "", **look: Any) -> None:
        self.add("line", *curve, name=name, arcs=True, **look)

    def explain(self, name: str, mark: str, **look: Any) -> None:
        """An entry in the key. Unless a trace has its name, it is for those with its dashes."""
        shown = {key: value for key, value in look.items() if key not in ("texts", "tips", "keyed")}
        self.key.append({"text": name, "mark": mark, **shown})

    def meant_by(self, entry: dict[str, Any]) -> list[Trace]:
        def alike(trace: Trace) -> bool:
            if "strokeDash" in entry:
                return bool(trace.look.get("strokeDash") == entry["strokeDash"])
            return bool(trace.mark == entry["mark"] == "band")

        own = [trace for trace in self.traces if trace.name == entry["text"]]
        return own or [trace for trace in self.traces if alike(trace)]

    def under(self, band: Trace) -> Trace:
        """The line that a band shades under."""
        return [t for t in self.traces[: self.traces.index(band)] if t.mark == "line"][-1]

    def must_show(self, low: Number, high: Number, top: Number) -> None:
        """The axes hold still during a drag unless this part would leave the view."""
        ends = np.maximum(low, self.x.low), np.minimum(high, self.x.high)
        self.need = ends, (np.minimum(top, self.y.high),) * 2
