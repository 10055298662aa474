"""The paths that Vega draws, in pixels, against SciPy's densities."""

import re

import numpy as np
import pytest

from tests.app.truth import curves_of, pixels_out
from tests.browser.driving import PHONE, PROJECTOR

SCREENS = {
    "projector": ("", PROJECTOR),
    "present": ("&present=yes", PROJECTOR),
    "large": ("&present=yes", {"width": 1920, "height": 1080}),
    "phone": ("", PHONE),
}
CASES = [
    ("beta_5_5", 7, 3),
    ("beta_2_40", 1, 9),
    ("beta_0.5_0.5", 0, 0),
    ("beta_0.5_0.5", 0, 100_000),
    ("beta_900_100", 3, 3),
    ("uniform", 10**6, 3 * 10**6),
    ("triangle_0.3", 1, 1),
    ("sketch_0_1_9_1_0_0_0_1_9_1_0", 2, 2),
]
READ = """async ({ chart }) => {
  while (chart.shown.x + "" !== chart.goal.x + "" || chart.shown.y + "" !== chart.goal.y + "") {
    await new Promise(requestAnimationFrame);
  }
  await chart.paint();
  const { view } = chart;
  const svg = new DOMParser().parseFromString(await view.toSVG(), "image/svg+xml");
  const paths = (mark) => [...svg.querySelectorAll(`.mark-${mark} path`)];
  return {
    lines: paths("line").map((path) => [path.getAttribute("d"), path.getAttribute("stroke-width")]),
    bands: paths("area").map((path) => path.getAttribute("d")),
    view: [view.scale("x").domain(), view.scale("y").domain()],
    size: [view.width(), view.height()],
  };
}"""


def corners(path, view, size):
    """A path's points, as values on the axes."""
    assert not re.search("[CQSA]", path)  # so straight steps join them
    x, y = np.array(re.findall(r"[ML]([^,]+),([^MLZ]+)", path), dtype=float).T
    return view[0][0] + x / size[0] * np.ptp(view[0]), view[1][1] - y / size[1] * np.ptp(view[1])


def check(visitor, prior, successes, failures):
    drawn = visitor.page.locator(".chart").first.evaluate(READ)
    view, size = drawn["view"], drawn["size"]
    likelihood, before, after = curves_of(prior, successes, failures)
    by_width = [path for path, _ in sorted(drawn["lines"], key=lambda line: float(line[1]))]
    for path, density in zip(by_width, (before, after, likelihood), strict=True):
        assert pixels_out(*corners(path, view, size), density, view, size) < 0.25
    (band,) = drawn["bands"]
    x, y = corners(band, view, size)
    top = slice(len(x) // 2)
    assert pixels_out(x[top], y[top], after, view, size, whole=False) < 0.25
    return view


def link(prior, successes, failures):
    return f"/euro?prior={prior}&successes={successes}&failures={failures}"


@pytest.mark.parametrize("screen", SCREENS)
def test_curves_at_rest_are_within_a_quarter_of_a_pixel(visit, screen):
    mode, viewport = SCREENS[screen]
    visitor = visit("/?" + mode, viewport=viewport)
    for case in CASES:
        check(visitor.open(link(*case) + mode), *case)


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize(("prior", "start"), [("beta_0.5_0.5", 0), ("triangle_0.3", 12)])
def test_curves_in_a_drag_are_within_a_quarter_of_a_pixel(visit, screen, prior, start):
    mode, viewport = SCREENS[screen]
    visitor = visit(link(prior, start, 60) + mode, viewport=viewport)
    for share in (0.02, 0.1, 0.6, 1, 0):
        visitor.drag("Heads", share, release=False)
        heads = int(visitor.control("textbox", "Heads, typed", ".page").input_value())
        check(visitor, prior, heads, 60)
        visitor.release()


def test_a_dragged_dot_is_never_left_behind_by_held_axes(visit):
    visitor = visit("/euro?question=point")
    visitor.drag("Grid points", 0, ".question", release=False)
    visitor.page.locator(".question .chart").evaluate(READ)
    assert "This grid" in visitor.labels(".question")
    (dot,) = (dot for dot in visitor.drawn("dot", ".question") if dot["size"] > 100)
    assert dot["y"] > -1  # pixels from the top


def test_a_name_that_is_blank_leaves_no_swatch_in_the_key(visit):
    visitor = visit("/your_data?successes=5000000&failures=5000000")
    assert "Threshold" not in visitor.labels()
    named = [row for row in visitor.drawn("text") if row["align"] == "left"]
    swatches = [row for row in visitor.drawn("leader") if row["y"] == row["y2"] < 0]
    assert len(swatches) == len(named) > 0
