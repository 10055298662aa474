"""Each page keeps a visitor's figures while they look at others."""

import pytest

from tests.browser.driving import PHONE, free_port, serving

BACK_TO_BASEBALL = """history.go(
    navigation.entries().findLastIndex(({ url }) => url.includes("/baseball"))
    - navigation.currentEntry.index
)"""


def go(visitor, title):
    visitor.control("link", title, ".top").click()
    return arrive(visitor, title)


def arrive(visitor, title):
    visitor.page.locator("[aria-current=page]", has_text=title).wait_for(state="attached")
    return visitor.settle()


def use_table(visitor, name):
    """A table that is too long for a link."""
    rows = "".join(f"{name} {i}, {i % 9}, 20\n" for i in range(150))
    file = {"name": f"{name}.csv", "mimeType": "text/csv", "buffer": rows.encode()}
    visitor.click("Paste or upload data").page.locator("input[type=file]").set_input_files(file)
    visitor.page.get_by_text(f"Reading {name}.csv").wait_for()
    return visitor.settle().click("Use these counts")


def test_the_menu_returns_to_ones_own_figures_and_reset_to_the_opening_ones(visit):
    visitor = visit("/euro?question=fair")
    visitor.page.get_by_label("Heads, typed").first.fill("33")  # the click on the menu enters it
    go(visitor, "Baseball").type("Hits", "9")
    assert "heads 33 times" in go(visitor, "Euro problem").text()
    assert visitor.query["question"] == "fair"
    assert visitor.page.locator(".top").bounding_box()["y"] >= 0
    assert "heads 140 times" in visitor.click("Reset").text()
    assert "goes 9 for 9" in go(visitor, "Baseball").text()
    assert "heads 140 times" in go(visitor, "Euro problem").text()


def test_a_phones_menu_does_the_same(visit):
    visitor = visit("/euro", viewport=PHONE).type("Heads", "33")
    for title in ("Baseball", "Euro problem"):
        arrive(visitor.choose("Page", title), title)
    assert "heads 33 times" in visitor.text()


def test_a_table_outlasts_a_reset_and_another_file_on_other_pages(visit):
    visitor = use_table(visit("/many_groups"), "Ward")
    before = visitor.text(".screen")
    assert "Ward 8" in before
    go(visitor, "Euro problem").click("Reset")
    use_table(go(visitor, "Your data"), "Line")
    assert go(visitor, "Many groups").text(".screen") == before


@pytest.mark.parametrize("by", ["link", "back"])
def test_leaving_a_page_while_the_server_restarts(visit, by):
    port = free_port()
    with serving(port):
        visitor = visit("/baseball?successes=9", at=f"http://127.0.0.1:{port}")
        go(visitor, "Euro problem").type("Heads", "33")
    if by == "link":
        visitor.control("link", "Baseball", ".top").click()
    else:
        visitor.page.evaluate(BACK_TO_BASEBALL)
    with serving(port):
        assert "goes 9 for 9" in arrive(visitor, "Baseball").text()
        assert visitor.text(".notices") == ""
        assert "heads 33 times" in go(visitor, "Euro problem").text()
