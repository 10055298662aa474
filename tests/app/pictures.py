"""The charts in a reply, decoded as the browser would."""

import zlib
from types import SimpleNamespace

import numpy as np
from scipy.interpolate import BarycentricInterpolator

from bayes_explorer.live.request import Wanted
from tests.app.reading import ask, at, attribute, elements, tree

NODES = (1 - np.cos(np.linspace(0, np.pi, 7))) / 2


def pictures(reply, stop=0):
    """Each chart's axes, key and traces at a stop."""
    unpacked = zlib.decompress(reply.lot.packed)
    planes = np.frombuffer(unpacked[4 + int.from_bytes(unpacked[:4], "little") :], np.uint8)
    low, high = planes.reshape(2, -1).astype(int)
    changes = (low + 256 * high) // 2 ^ -(low % 2)

    def column(start, count, stops, steps, ends):
        table = changes[start : start + count * stops].reshape(count, stops)
        codes = table.cumsum(axis=1).astype(np.int16)[:, stop if stops > 1 else 0].astype(float)
        shares = (np.sinh(codes / steps * np.arcsinh(2)) + 2) / 4
        shares = np.where(abs(codes) == 32767, codes * 1e5, shares)
        return np.where(codes == -32768, np.nan, ends[0] + (ends[1] - ends[0]) * shares)

    def picture(figure):
        axes = {
            name: [figure[name][end][stop % len(figure[name][end])] for end in ("low", "high")]
            for name in "xy"
        }
        traces = [
            SimpleNamespace(
                mark=trace.pop("mark"),
                look=trace.pop("look"),
                **{name: column(*table, axes[name[0]]) for name, table in trace.items()},
            )
            for trace in figure["traces"]
        ]
        key = [entry | {"text": at(entry["text"], stop)} for entry in figure["key"]]
        return SimpleNamespace(**axes, traces=traces, key={e["text"]: e for e in key if e["text"]})

    nodes = elements(tree(reply.lot.packed))
    return [picture(node[1]["figure"]) for node in nodes if "figure" in node[1]]


def dragged(link, slider, reach=1000):
    """The first lot of a slider's frames: the value and the charts at each stop, when asked."""
    rest = ask(link)
    names, stops = attribute(rest, "data-slider"), attribute(rest, "data-stops")
    values = stops[names.index(slider)].split()
    reply = ask(link, wanted=Wanted(slider, 0, 0, reach))
    assert not reply.notices
    held = values[reply.lot.first : reply.lot.first + reply.lot.size]
    return {
        float(value): lambda stop=stop: pictures(reply, stop) for stop, value in enumerate(held)
    }


def outline(trace, view, steps=400):
    """Points close together along the part of a curve that lies over a range of x."""
    view = np.add(view, np.array([-1e-3, 1e-3]) * np.ptp(view))
    xs, ys = [np.empty(0)], [np.empty(0)]
    for arc, (start, stop) in enumerate(zip(trace.x[:-1], trace.x[1:], strict=True)):
        heights = trace.y[6 * arc : 6 * arc + 7]
        if stop - start > 2e-4 * (view[1] - view[0]) and stop > view[0] and start < view[1]:
            xs.append(np.linspace(max(start, view[0]), min(stop, view[1]), steps))
            ys.append(BarycentricInterpolator(start + NODES * (stop - start), heights)(xs[-1]))
        elif view[0] <= stop and start <= view[1]:
            xs.append(start + NODES * (stop - start))
            ys.append(heights)
    return np.concatenate(xs), np.concatenate(ys)
