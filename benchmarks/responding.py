"""The wait for a chart: after one use of a control, and after opening a page."""

from collections import defaultdict
from collections.abc import AsyncIterator
from functools import partial
from statistics import median

from benchmarks.browser import Tab, chromium
from benchmarks.links import unseen
from benchmarks.results import Row, faster
from benchmarks.servers import Run


async def controls(run: Run) -> AsyncIterator[Row]:
    """The apps take turns, so that both meet the same noise. The first round only warms them."""
    async with (
        run.product() as product,
        run.baseline() as baseline,
        chromium() as browser,
        Tab.new(browser, product.port) as ours,
        Tab.new(browser, baseline.port) as plain,
    ):
        await ours.open(unseen("euro", 1))
        await plain.open()
        rounds = [
            (await _product_round(ours, turn), await _baseline_round(plain, turn))
            for turn in range(run.count(11, 3))
        ][1:]
    for name in rounds[0][0]:
        like, least = ("Arrow key", 8) if name == "Arrow key" else ("Radio button", 3)
        times = median(r[0][name] for r in rounds), median(r[1][like] for r in rounds)
        yield faster(f"{name} to painted chart", *times, least)


async def _arrow_key(tab: Tab) -> float:
    await tab.page.get_by_role("slider", name="Heads").first.focus()
    await tab.settle()
    return await tab.time("keydown", partial(tab.page.keyboard.press, "ArrowRight"))


async def _product_round(tab: Tab, turn: int) -> dict[str, float]:
    """The data differ in every round, so no reply comes from the shared cache."""
    screen = tab.page.locator(".screen")
    times = {"Arrow key": await _arrow_key(tab)}

    box = screen.get_by_label("Tails, typed")
    await box.fill(str(90 + turn))
    times["Typed number"] = await tab.time("keydown", partial(tab.page.keyboard.press, "Enter"))

    menu = screen.locator("[data-edit^=choose_family]")
    family = ("beta", "normal", "triangle")[turn % 3]
    times["Prior family"] = await tab.time("input", partial(menu.select_option, family))

    other_prior = screen.locator("[data-edit=focus][aria-pressed=false]")
    times["Button"] = await tab.time("click", other_prior.click)
    await screen.locator("[data-edit=focus]").first.click()
    await tab.settle()
    return times


async def _baseline_round(tab: Tab, turn: int) -> dict[str, float]:
    choice = tab.page.get_by_text(("Triangle", "Uniform")[turn % 2], exact=True)
    return {
        "Arrow key": await _arrow_key(tab),
        "Radio button": await tab.time("click", choice.click),
    }


async def first_chart(run: Run) -> AsyncIterator[Row]:
    """Every visit is from a new browser profile, which has to fetch all of Streamlit."""
    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    async with chromium() as browser:
        for _ in range(run.count(3, 1)):
            for app, start in (("product", run.product), ("baseline", run.baseline)):
                async with start() as server:
                    for visit in range(run.count(3, 2)):
                        async with Tab.new(browser, server.port) as tab:
                            wait = await tab.open(
                                unseen("euro", visit) if app == "product" else "/"
                            )
                        times["warm server" if visit else "server just started", app].append(wait)
                        if not visit:
                            times["counting the server's launch", app].append(server.startup + wait)
    for case in ("warm server", "server just started", "counting the server's launch"):
        medians = median(times[case, "product"]), median(times[case, "baseline"])
        yield faster(f"First chart, {case}", *medians, 1)
