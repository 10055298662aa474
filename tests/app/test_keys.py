"""Whatever a chart's key names is in view, at rest and in a drag."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.app.pictures import dragged, outline, pictures
from tests.app.reading import ask
from tests.app.strategies import links
from tests.app.test_properties import drag_of, seeded

OVERLAID = "Your drawing (only its shape counts)"  # the sketch pad draws it, over the chart


def within(values, ends):
    slack = 1e-3 * (ends[1] - ends[0])
    return (values >= ends[0] - slack) & (values <= ends[1] + slack)


def looks_like(trace, entry):
    """Whether a reader would take a trace for the thing that an entry names."""
    if entry["mark"] == "band" or trace.mark == "band":
        return entry["mark"] == trace.mark
    if entry.get("backdrop"):  # one entry stands for the priors of every colour
        return trace.look.get("strokeDash") == entry["strokeDash"]
    sticks = (entry["mark"], trace.mark) == ("line", "rule")
    same = all(trace.look.get(name) == entry.get(name) for name in ("color", "strokeDash", "size"))
    return same and (sticks or trace.mark == entry["mark"])


def shows(chart, index, x, y):
    """Whether a trace is in view: all of it if it is dots or boxes, and otherwise some."""
    trace = chart.traces[index]
    if trace.mark == "band":
        line = [before for before in chart.traces[:index] if before.mark == "line"][-1]
        low, high = np.fmax(np.nanmin(line.x), x[0]), np.fmin(np.nanmax(line.x), x[1])
        slack = 1e-3 * np.ptp(x)
        return any(a <= high + slack and b >= low - slack for a, b in trace.x.reshape(-1, 2))
    if trace.mark == "line":
        xs, ys = outline(trace, x, steps=20) if trace.look.get("arcs") else (trace.x, trace.y)
        return (within(xs, x) & ~np.isnan(ys)).any()
    real = ~np.isnan(trace.x + getattr(trace, "y2", trace.y))
    seen = within(trace.x, x) & within(getattr(trace, "x2", trace.x), x) & real
    if trace.mark == "dot":
        seen &= within(trace.y, y)
    some_will_do = trace.mark == "rule" or trace.look.get("sample")
    return seen.any() and (some_will_do or (seen == real).all())


def check(chart):
    """On the chart's own axes, and on the least that a drag may hold."""
    (need,) = (trace for trace in chart.traces if trace.mark == "need")
    views = [(chart.x, chart.y)]
    if np.ptp(need.x) > np.ptp(chart.x) / 10 and need.y[1] > np.mean(chart.y):
        views.append((need.x, (chart.y[0], need.y[1])))
    for name, entry in chart.key.items():
        meant = [i for i, trace in enumerate(chart.traces) if looks_like(trace, entry)]
        for x, y in views:
            assert name == OVERLAID or any(shows(chart, i, x, y) for i in meant), (name, x, y)


@settings(seeded, max_examples=500)
@given(links())
def test_every_name_is_in_view(link):
    reply = ask(link)
    assert not [notice for notice in reply.notices if "fault is ours" in notice]
    for chart in pictures(reply):
        check(chart)


@seeded
@given(links(), st.integers(0, 20), st.integers(0, 100))
def test_every_name_is_in_view_in_a_drag(link, which, percent):
    *_, frames = drag_of(ask(link), which, percent)
    assert not frames.notices
    for stop in (0, frames.lot.size - 1):
        for chart in pictures(frames, stop):
            check(chart)


@pytest.mark.parametrize(
    ("link", "which", "names"),
    [
        (
            "/euro?successes=1400&failures=1100&quiz=answered&guess=0.1_0.2_0.3",
            0,
            ["Your guess", "Your range"],
        ),
        ("/many_groups?question=season&reveal=yes", 1, ["Rest of the season"]),
        ("/baseball?question=flip&seed=80&reveal=yes", 1, ["True value"]),
        ("/euro?question=point&grid=5", 1, ["This grid", "Other grids"]),
        ("/your_data?successes=500&failures=500", 0, ["Threshold"]),
        (
            "/two_groups?successes=900&failures=100&successes_b=700&failures_b=300"
            "&question=difference",
            1,
            ["No difference"],
        ),
    ],
)
def test_the_axes_widen_to_hold_a_marker(link, which, names):
    reply = ask(link)
    chart = pictures(reply)[which]
    assert not reply.notices
    assert set(names) <= set(chart.key)
    check(chart)


@pytest.mark.parametrize(
    ("link", "absent"),
    [
        ("/your_data?successes=5000000&failures=5000000", "Threshold"),
        ("/euro?prior=beta_9000_1000&successes=0&failures=1000", "Likelihood"),
        ("/euro?prior=beta_90_10&successes=0&failures=1000", "Prior"),
        ("/euro?prior=candidates_0_1_1_1", "Posterior"),
    ],
)
def test_what_is_far_off_or_does_not_exist_is_not_named(link, absent):
    key = pictures(ask(link))[0].key
    assert key
    assert absent not in key


def test_this_grid_stays_in_view_throughout_a_drag():
    for charts in dragged("/euro?question=point", "grid.odd").values():
        chart = charts()[1]
        assert "This grid" in chart.key
        check(chart)


def test_the_axis_under_a_drawing_never_widens():
    link = "/your_data?prior=sketch_1_5_1&support=0.4_0.6&successes=5&failures=5&threshold=0.3"
    chart = pictures(ask(link))[0]
    assert chart.x == [0.4, 0.6]
    assert "Threshold" not in chart.key
