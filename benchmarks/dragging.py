"""Frames under a moving hand."""

from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass
from statistics import median

from playwright.async_api import Browser, Locator

from bayes_explorer.lessons import page_at
from bayes_explorer.link.paths import TITLES
from bayes_explorer.page.page import Question
from benchmarks.browser import HOVER, Gesture, Tab, chromium
from benchmarks.links import priors_in, unseen
from benchmarks.network import delayed
from benchmarks.results import Row, duration, worst
from benchmarks.servers import Run, Server

_CAMPUS = 0.1  # seconds of round trip
_FINE = 50  # with this many stops, most moves change the value


@dataclass(frozen=True)
class _Drag:
    gesture: Gesture
    fine: bool
    kilobytes: float  # for each prior shown


async def every_slider(run: Run) -> AsyncIterator[Row]:
    async with run.product() as product, run.baseline() as baseline, chromium() as browser:
        for serial, round_trip in enumerate((0, _CAMPUS), 1):
            drags = await _tour(run, browser, product, round_trip, serial)
            async with delayed(baseline, round_trip) as line, Tab.new(browser, line.port) as tab:
                await tab.open()
                plain = await tab.drag(tab.page.get_by_role("slider", name="Heads"))
            yield _frames_row(drags, plain, round_trip)

    waits = {name: drag.gesture.wait for name, drag in drags.items() if drag.fine}
    yield _wait_row(f"after {duration(HOVER)} of hover", waits)
    sizes = {name: drag.kilobytes for name, drag in drags.items()}
    yield Row(
        "Bytes for one drag, for each of four priors",
        f"worst {max(sizes.values()):.0f} KB, median {median(sizes.values()):.0f} KB",
        target="≤ 100 KB",
        met=max(sizes.values()) <= 100,
        note=worst(sizes, "{:.0f} KB"),
    )


async def _tour(
    run: Run, browser: Browser, product: Server, round_trip: float, serial: int
) -> dict[str, _Drag]:
    """Drag each slider of each first screen, and of each question on the first page to ask it.

    A release changes the settings, so the next slider's frames are in no cache.
    """
    drags: dict[str, _Drag] = {}
    asked: set[Question] = set()

    async def drag_all(within: str, place: str, priors: int, skip: set[str]) -> set[str]:
        sliders = await _sliders(tab, within)
        for name in [name for name in sliders if name not in skip][: run.count(100, 2)]:
            fine, before = await _is_fine(sliders[name]), line.carried
            gesture = await tab.drag(sliders[name])
            if not gesture.moves:
                raise RuntimeError(f"the drag did not move {name} on {place}")
            drags[f"{place} `{name}`"] = _Drag(
                gesture, fine, (line.carried - before) / priors / 1e3
            )
        return set(sliders)

    async with delayed(product, round_trip) as line, Tab.new(browser, line.port) as tab:
        for path in ["euro"] if run.quick else TITLES:
            link, page = unseen(path, serial, four_priors=True), page_at(path)
            await tab.open(link)
            on_screen = await drag_all(".screen", f"/{path}", priors_in(link), set())
            scenario = page.read(link.partition("?")[2])[0]
            offered = [q for q in page.offered(scenario).values() if q.name != "share"]
            for question in [q for q in offered if q not in asked][: run.count(100, 3)]:
                asked.add(question)
                await tab.page.locator(f'.questions [data-value="{question.name}"]').click()
                await tab.settle()
                # The first screen's sliders have already been dragged with this question open.
                done = on_screen if question is page.opened(scenario) else set()
                await drag_all(".question", f"/{path} {question.name}", priors_in(link), done)
        # Only the selected prior's shape has sliders, and they are the same on every page.
        for focus in range(3, run.count(5, 4)):
            link = unseen("euro", serial, four_priors=True, focus=focus)
            await tab.open(link)
            others = {name for name in await _sliders(tab, ".screen") if "prior" not in name}
            await drag_all(".screen", f"/euro prior {focus}", priors_in(link), others)
    return drags


async def _sliders(tab: Tab, within: str) -> dict[str, Locator]:
    shown = tab.page.locator(f"{within} [data-slider]:visible")
    names = await shown.evaluate_all(
        "all => all.filter(e => +e.max > +e.min).map(e => e.dataset.slider)"
    )
    return {n: tab.page.locator(f'{within} [data-slider="{n}"]:visible').first for n in names}


async def _is_fine(slider: Locator) -> bool:
    return bool(await slider.evaluate("e => e.max - e.min + 1") >= _FINE)


def _frames_row(drags: Mapping[str, _Drag], plain: Gesture, round_trip: float) -> Row:
    shares = {name: drag.gesture.share for name, drag in drags.items()}
    short = sum(share < 0.9 for share in shares.values())
    note = f"{short} of {len(shares)} sliders are under 90%. {worst(shares, '{:.0%}', lowest=True)}"
    if dimmed := [name for name, drag in drags.items() if drag.gesture.dimmed]:
        note += f" A part of the page waits, dimmed, for the release of {'; '.join(dimmed)}."
    return Row(
        f"Moves that get a frame, four priors, {round_trip * 1000:.0f} ms round trip",
        f"worst {min(shares.values()):.0%}, median {median(shares.values()):.0%}",
        f"{plain.frames} of {plain.moves}",
        target="≥ 90%",
        met=not short,
        note=note,
    )


def _wait_row(how: str, waits: Mapping[str, float]) -> Row:
    return Row(
        f"Pointer down to first frame, {duration(_CAMPUS)} round trip, {how}",
        f"worst {duration(max(waits.values()))}, median {duration(median(waits.values()))}",
        target="≤ 200 ms",
        met=max(waits.values()) <= 0.2,
        note=worst({name: wait * 1000 for name, wait in waits.items()}, "{:.0f} ms"),
    )


async def slow_cpu(run: Run) -> AsyncIterator[Row]:
    """The first fine slider of each page."""
    rates = {}
    async with (
        run.product() as product,
        chromium() as browser,
        Tab.new(browser, product.port) as tab,
    ):
        for path in ["euro"] if run.quick else TITLES:
            await tab.open(unseen(path, 1, four_priors=True))
            for name, slider in (await _sliders(tab, ".page")).items():
                if await _is_fine(slider):
                    await tab.slow_down(4)
                    rates[f"/{path} `{name}`"] = (await tab.drag(slider)).rate
                    await tab.slow_down(1)
                    break
    yield Row(
        "Frames a second on a fine slider, four priors, browser's CPU slowed 4 times",
        f"worst {min(rates.values()):.0f}, median {median(rates.values()):.0f}",
        target="≥ 30",
        met=min(rates.values()) >= 30,
        note=worst(rates, "{:.0f}", lowest=True),
    )


async def press_without_hover(run: Run) -> AsyncIterator[Row]:
    """A phone has no hover, so its frames are asked for only when the finger lands."""
    waits = {}
    async with (
        run.product() as product,
        delayed(product, _CAMPUS) as line,
        chromium() as browser,
        Tab.new(browser, line.port) as tab,
    ):
        for path in ("euro", "your_data")[: run.count(2, 1)]:
            await tab.open(unseen(path, 1, four_priors=True))
            for name, slider in (await _sliders(tab, ".screen")).items():
                waits[f"/{path} `{name}`"] = (await tab.press(slider)).wait
    yield _wait_row("with no hover", waits)


async def drawing(run: Run) -> AsyncIterator[Row]:
    rates = []
    async with (
        run.product() as product,
        chromium() as browser,
        Tab.new(browser, product.port) as tab,
    ):
        for serial in range(1, run.count(3, 1) + 1):
            # With few data, every part of the drawing moves the posterior's numbers.
            await tab.open(unseen("euro", serial, successes=serial, failures=1))
            await tab.page.locator(".screen [data-edit^=choose_family]").select_option("sketch")
            await tab.settle()
            rates.append((await tab.draw(tab.page.locator(".screen .sketch"))).rate)
    rate = median(rates)
    yield Row(
        "Posteriors a second while a prior is drawn", f"{rate:.0f}", "–", "–", "≥ 20", rate >= 20
    )
