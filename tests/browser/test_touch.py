"""A phone, with real touches: a scroll changes nothing, and the chart hides no answer."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PHONE

DRAWING = "/euro?prior=sketch_" + "_".join(["50"] * 11)
UNCOVERED = """e => {
    const { left, width, top, bottom } = e.getBoundingClientRect();
    const at = (y) => document.elementFromPoint(left + width / 2, y);
    return [top + 2, bottom - 2].every((y) => e.contains(at(y)));
}"""


@pytest.fixture
def phone(visit):
    return lambda link: visit(link, viewport=PHONE, has_touch=True, is_mobile=True)


def swipe(visitor, element, start, moves, rest=0):
    """From shares of an element's width and height, through offsets in pixels from there."""
    page, box = visitor.page, element.bounding_box()
    x, y = box["x"] + start[0] * box["width"], box["y"] + start[1] * box["height"]
    touch = page.context.new_cdp_session(page)

    def send(kind, *points):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    send("touchStart", {"x": x, "y": y})
    if rest:
        page.wait_for_timeout(rest)
    for across, down in moves:
        send("touchMove", {"x": x + across, "y": y + down})
    send("touchEnd")
    page.wait_for_timeout(400)  # for a tap to become a click, or a slider to come to rest
    return visitor.settle()


def line(across, down):
    return [(across * i / 10, down * i / 10) for i in range(1, 11)]


def scrolled(visitor):
    return -visitor.page.locator(".top").bounding_box()["y"]


def heights(visitor):
    return [float(height) for height in visitor.query["prior"].split("_")[1:]]


@pytest.mark.parametrize("drift", [0, 60])
@pytest.mark.parametrize("where", ["[data-slider=failures]", ".sketch"])
def test_a_scroll_that_starts_on_a_control_only_scrolls(phone, where, drift):
    visitor = phone(DRAWING)
    link, text, control = visitor.link, visitor.text(), visitor.page.locator(where).first
    place = control.evaluate("e => e.value ?? e.innerHTML")
    swipe(visitor, control, (0.86, 0.7), line(-drift, -170))
    assert (visitor.link, visitor.text()) == (link, text)
    assert control.evaluate("e => e.value ?? e.innerHTML") == place
    assert scrolled(visitor) > 100


@pytest.mark.parametrize(("start", "moves"), [(1, []), (0.44, line(200, 25))], ids=["tap", "drag"])
def test_a_finger_still_sets_a_slider(phone, start, moves):
    visitor = phone("/euro")
    swipe(visitor, visitor.slider("Tails"), (min(start, 0.99), 0.5), moves)
    assert visitor.query["failures"] == "250"


def test_a_finger_draws_a_hill_without_scrolling(phone):
    visitor = phone(DRAWING)
    pad = visitor.page.locator(".sketch").first
    width, height = (pad.bounding_box()[side] for side in ("width", "height"))
    hill = [(width * i / 30, -0.8 * height * (1 - abs(i - 15) / 15)) for i in range(1, 31)]
    drawn = heights(swipe(visitor, pad, (0.01, 0.9), hill))
    assert drawn == pytest.approx([10, 26, 42, 58, 74, 90, 74, 58, 42, 26, 10], abs=7)
    assert scrolled(visitor) <= 0


@pytest.mark.parametrize(("rest", "rise"), [(0, 0), (450, 0.4)], ids=["tap", "hold, then up"])
def test_a_finger_sets_one_point_of_a_drawing(phone, rest, rise):
    visitor = phone(DRAWING)
    pad = visitor.page.locator(".sketch").first
    moves = line(0, -rise * pad.bounding_box()["height"]) if rise else []
    drawn = heights(swipe(visitor, pad, (0.3, 0.1 + rise), moves, rest))
    assert drawn == pytest.approx([50] * 3 + [90] + [50] * 7, abs=2)
    assert scrolled(visitor) <= 0


@pytest.mark.parametrize("path", ["euro", "baseball", "your_data"])
def test_the_verdict_on_a_guess_is_in_sight(phone, path):
    visitor = phone(f"/{path}?quiz=ask")
    swipe(visitor, visitor.page.locator("legend").first, (0.5, 0.5), line(0, -300))
    visitor.control("button", "Show the answer", ".page").tap()
    verdict = visitor.settle().page.locator(".answer", has_text="You said")
    expect(verdict).to_be_in_viewport(ratio=0.99)
    assert verdict.evaluate(UNCOVERED)


@pytest.mark.parametrize("path", ["euro", "your_data", "two_groups", "world_cup"])
def test_chart_and_answer_stay_in_sight_of_every_slider(phone, path):
    page = phone(f"/{path}").page
    for slider in page.locator(".screen [data-slider]").all():
        slider.evaluate("e => e.scrollIntoView({ block: 'end' })")
        for part in (slider, *(page.locator(f".screen .{c}").first for c in ("chart", "answer"))):
            assert part.evaluate(UNCOVERED), slider.get_attribute("aria-label")
