"""Strangers' text, other visitors, and aimless clicking."""

import random
from urllib.parse import quote
from xml.etree import ElementTree

import pytest

from bayes_explorer.cli import main
from bayes_explorer.link.paths import TITLES

MARKUP = "<img src=x>**b**[a](/c)"


def test_a_visitors_text_stays_text(visit):
    text = quote(MARKUP)
    visitor = visit(f"/euro?name={text}&outcome={text}&grid={text}&{text}=1&question=share")
    assert visitor.text(".notices").count(MARKUP) == 2
    assert MARKUP in visitor.text(".answer")
    assert visitor.page.locator("img, .bayes a:not([data-go], nav a)").count() == 0
    with visitor.page.expect_download() as saving:
        visitor.click("Chart as SVG")
    svg = ElementTree.parse(saving.value.path())
    assert any(MARKUP in (node.text or "") for node in svg.iter())
    assert not [node for node in svg.iter() if "img" in node.tag]


@pytest.mark.parametrize("seed", range(3))
def test_after_a_random_walk_the_screen_the_address_and_the_report_agree(visit, capsys, seed):
    chooser, visitor = random.Random(seed), visit("/euro")
    page = visitor.page

    def any_of(selector):
        found = page.locator(selector).filter(visible=True)
        return found.nth(chooser.randrange(found.count())) if found.count() else None

    def drag():
        if slider := any_of("[data-slider]"):
            visitor.drag(slider.get_attribute("aria-label"), chooser.random())

    def type_in():
        if box := any_of(".box input"):
            box.fill(chooser.choice(["0", "1", "37", "0.4", "1e6", "-1", "x"]))
            box.press("Enter")

    def pick():
        if menu := any_of(".controls select"):
            menu.select_option(index=chooser.randrange(menu.locator("option").count()))

    def press():
        if button := any_of(".questions button, .controls button[data-edit]:enabled"):
            button.click()

    def switch_page():
        path = chooser.choice([path for path in TITLES if path and f"/{path}" not in page.url])
        page.get_by_role("link", name=TITLES[path], exact=True).first.click()
        page.locator("[aria-current]", has_text=TITLES[path]).wait_for()

    def go_back():
        if page.evaluate("navigation.canGoBack"):
            page.go_back()

    for _ in range(25):
        chooser.choice(
            [drag, drag, type_in, pick, press, press, switch_page, go_back, page.reload]
        )()
        visitor.settle()
        page.wait_for_function(
            "location.pathname + location.search === document.querySelector('.bayes').dataset.link"
        )

    main(["report", visitor.link])
    assert visitor.text(".screen .answer") in " ".join(capsys.readouterr().out.split())
    assert visit(visitor.link).text() == visitor.text()
