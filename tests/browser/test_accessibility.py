"""Every student: a screen reader, a keyboard alone, reduced motion, a small or zoomed screen."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from bayes_explorer.lessons import page_at
from bayes_explorer.link.paths import TITLES
from tests.browser.driving import PROJECTOR

NARROW, ZOOMED = {"width": 360, "height": 740}, {"width": 640, "height": 360}  # 200% of 1280×720
STATES = [
    "/euro?present=yes",
    "/euro?quiz=ask",
    "/euro?prior=sketch_1_5_2&question=belief",
    "/euro?prior=uniform&prior=triangle&prior=beta_2_9&prior=beta_9_2&question=compare",
    "/euro?grid=1&successes=7",  # a notice
]

AXE = """async (part) => (await axe.run(part, { resultTypes: ["violations"] })).violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`))"""
# Charts whose description has no numbers, and sliders that announce other than what they show.
UNSPOKEN = """part => [
    ...[...part.querySelectorAll(".chart > [role=img]")].filter((e) => !/[0-9]/.test(e.ariaLabel)),
    ...[...part.querySelectorAll(".slider > input")].filter((e) => {
        const [name, box] = e.parentNode.querySelectorAll(".name, .box input");
        const value = e.ariaValueText.replace("%", "");
        return !e.ariaLabel.startsWith(name.textContent) || value !== box.value;
    }),
].map((e) => `poorly announced: ${e.ariaLabel}`)"""
# Whatever sticks out of the window, or out of a box that hides it. A table scrolls in its own box.
CUT_OFF = """root => {
    const scrolls = (e) => e.scrollWidth > e.clientWidth + 1;
    const outside = ({ left, right }) => left < -1 || right > innerWidth + 1;
    const shown = [...root.querySelectorAll(":not(.table *, option, svg *)")]
        .filter((e) => e.checkVisibility() && e.getClientRects().length);
    const frames = [document.documentElement, root.closest("[data-testid=stMain]")];
    return [
        ...frames.filter(scrolls),
        ...shown.filter((e) => outside(e.getBoundingClientRect())),
        ...shown.filter((e) => e.matches("button, p, h1, h2, fieldset, .chart") && scrolls(e)),
        ...[...root.querySelectorAll("th, td")].filter(scrolls),
    ].map((e) => e.outerHTML.slice(0, 120));
}"""
CHARTS_FIT = """[...document.querySelectorAll(".chart")]
    .every((e) => Math.abs(e.querySelector("canvas").clientWidth - e.clientWidth) <= 1)"""
CONTROLS = ":is(a, button, input, select, textarea, [tabindex='0']):visible:not(:disabled)"
# Whether a control has the focus and a ring, and is neither off the screen nor under the chart.
FOCUS_SHOWS = """e => {
    const { outlineStyle, outlineWidth } = getComputedStyle(e);
    const { left, right, top, bottom } = e.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2];
    const ring = outlineStyle !== "none" && parseFloat(outlineWidth) >= 2;
    return e === document.activeElement && ring && e.contains(document.elementFromPoint(x, y));
}"""


def questions_by_page():
    """Each kind of question once, on the first page that offers it."""
    first = {}
    for path in TITLES:
        page = page_at(path)
        for name, question in page.offered(page.opening).items():
            first.setdefault(question.view, (path, name))
    return {path: [name for where, name in first.values() if where == path] for path in TITLES}


def tour(visitor):
    """Shows each page, question and state, and yields its name and the part that is new."""
    for path, questions in questions_by_page().items():
        visitor.open(f"/{path}")
        yield f"/{path}", ".bayes"
        for name in questions:
            visitor.page.locator(f"[data-edit=ask][data-value={name}]").last.press("Enter")
            visitor.settle().page.wait_for_selector(f".question[key={name}]")
            yield f"/{path} {name}", ".question"
    for link in STATES:
        visitor.open(link)
        yield link, ".bayes"
    visitor.open("/your_data?question=data").page.get_by_label("Paste your data").fill("HTTH")
    visitor.click("Read it").page.get_by_text("In all: 2 “H” of 4").wait_for()
    yield "pasted data", ".question"


def cut_off(page):
    for size in (ZOOMED, NARROW):
        page.set_viewport_size(size)
        page.wait_for_function(CHARTS_FIT)
        for element in page.locator(".bayes").evaluate(CUT_OFF):
            yield f"cut off at {size['width']} px: {element}"


# One tour is wide and one is small, so that axe sees both layouts.
@pytest.mark.parametrize(("theme", "size"), [("light", PROJECTOR), ("dark", NARROW)])
def test_every_page_and_question_is_free_of_faults(visit, theme, size):
    visitor = visit("/", viewport=size, color_scheme=theme, reduced_motion="reduce")
    page, faults = visitor.page, []
    assert page.locator(".bayes").get_attribute("data-theme") == theme
    page.add_init_script(Axe().axe_script)
    for state, part in tour(visitor):
        found = page.evaluate(AXE, part) + page.locator(part).evaluate(UNSPOKEN)
        found += cut_off(page) if size == NARROW else []
        faults += [f"{state}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)


def walk(page, key, order):
    """Each press of the key must reach the next control, and show that it has."""
    for control in order:
        page.keyboard.press(key)
        assert control.evaluate(FOCUS_SHOWS), control.evaluate("e => e.outerHTML.slice(0, 120)")


@pytest.mark.parametrize("path", TITLES)
def test_a_page_works_by_keyboard_alone(visit, path):
    visitor = visit(f"/{path}")
    page, controls = visitor.page, visitor.page.locator(f".bayes {CONTROLS}")
    for _ in range(5):  # past Streamlit's own frame
        page.keyboard.press("Tab")
        if controls.first.evaluate(FOCUS_SHOWS):
            break
    walk(page, "Tab", controls.element_handles()[1:])

    # Going back up a phone's screen is where a control could hide under the pinned chart.
    page.set_viewport_size(NARROW)
    controls.last.focus()
    walk(page, "Shift+Tab", controls.element_handles()[-2::-1])

    slider, chart = page.get_by_role("slider").first, page.locator(".chart [role=img]").first

    def spoken():
        return slider.get_attribute("aria-valuetext"), chart.get_attribute("aria-label")

    before, address = spoken(), visitor.link
    slider.press("End")
    visitor.settle()
    assert visitor.link != address
    assert all(now != then for now, then in zip(spoken(), before, strict=True))
    assert slider.evaluate("e => e === document.activeElement")


def test_a_chart_s_description_has_the_present_numbers(visit):
    visitor = visit("/euro").drag("Heads", 1, release=False)
    description = visitor.page.locator(".chart [role=img]").first.get_attribute("aria-label")
    assert "69.3%" in description  # the mean, 251/362


@pytest.mark.parametrize(("motion", "eases"), [("no-preference", True), ("reduce", False)])
def test_reduced_motion_stops_the_easing(visit, motion, eases):
    visitor = visit("/euro", reduced_motion=motion)
    chart = visitor.page.locator(".chart").first
    chart.evaluate(
        """({ chart }) => {
            const paint = chart.paint.bind(chart), same = (a, b) => String(a.y) === String(b.y);
            const first = chart.goal;
            chart.paint = () => {
                window.eased ||= !same(chart.shown, chart.goal);
                window.arrived = same(chart.shown, chart.goal) && !same(chart.goal, first);
                return paint();
            };
        }"""
    )
    visitor.type("Heads", "14000").page.wait_for_function("window.arrived")
    assert visitor.page.evaluate("window.eased") is eases
