"""Sliders, links and the address, on every page."""

import pytest

from bayes_explorer.link.paths import TITLES
from tests.browser.driving import PHONE, Visitor, free_port, serving


@pytest.mark.parametrize("path", TITLES)
def test_every_slider_is_live_and_a_release_changes_no_number(visit, path):
    visitor = visit(f"/{path}")
    names = visitor.page.get_by_role("slider").evaluate_all("all => all.map(e => e.ariaLabel)")
    assert len(names) >= 3
    for count, name in enumerate(dict.fromkeys(names)):
        before, address = visitor.text(), visitor.link
        visitor.drag(name, 0.7 - count / 40, release=False)
        during = visitor.text()
        assert during != before, name
        assert visitor.link == address
        assert visitor.release().text() == during, name
        assert visitor.link != address
    assert visit(visitor.link).text() == visitor.text()


def test_curves_and_markers_follow_the_thumb(visit):
    visitor = visit("/euro")
    curves = visitor.drawn("line")
    visitor.drag("Heads", 1, release=False)
    assert visitor.drawn("line") != curves
    assert "mode 69.4%" in visitor.labels()  # 250 of 360


def test_arrow_keys_step_by_one_and_keep_the_focus(visit):
    visitor = visit("/euro")
    heads = visitor.slider("Heads")
    for _ in range(3):
        heads.press("ArrowRight")
    visitor.settle()
    assert visitor.query["successes"] == "143"
    assert f"{144 / 255:.6f}" in visitor.text(".screen table")
    assert heads.evaluate("e => e === document.activeElement")


def test_a_finger_drags_with_the_chart_in_view(visit):
    visitor = visit("/euro", viewport=PHONE, has_touch=True, is_mobile=True)
    slider = visitor.slider("Grid points")
    slider.scroll_into_view_if_needed()
    box, chart = slider.bounding_box(), visitor.page.locator(".chart").first.bounding_box()
    assert -1 <= chart["y"] < chart["y"] + chart["height"] < box["y"]
    touch = visitor.page.context.new_cdp_session(visitor.page)
    for kind, share in (("touchStart", 0.4), ("touchMove", 0.7), ("touchMove", 1)):
        point = {"x": box["x"] + share * box["width"], "y": box["y"] + 15}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    visitor.page.get_by_text("On 251 points", exact=True).wait_for()
    assert visitor.query["grid"] == "101"
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert visitor.settle().query["grid"] == "251"


def test_a_typed_value_beyond_the_slider_rescales_it_once(visit):
    visitor = visit("/euro").type("Heads", "1,400")
    stops = visitor.slider("Heads").get_attribute("data-stops")
    assert visitor.query["successes"] == "1400"
    visitor.drag("Heads", 0.02)
    assert int(visitor.query["successes"]) < 250
    assert visitor.slider("Heads").get_attribute("data-stops") == stops


def test_frames_are_dropped_when_another_setting_changes(visit):
    visitor = visit("/ten_flips").drag("Heads", 0.2).type("Tails", "40")
    visitor.drag("Heads", 1, release=False)
    assert f"{51 / 92:.6f}" in visitor.text(".screen table")


def test_an_end_that_was_pushed_along_stays_pushed(visit):
    visitor = visit("/euro?question=range").drag("From", 0.8).drag("From", 0.3, release=False)
    during = visitor.text(".question")
    assert visitor.release().text(".question") == during
    assert visitor.query["between"] == "0.3_0.8"


def test_a_bad_link_value_gives_a_notice_and_the_rest_applies(visit):
    visitor = visit("/euro?successes=7&failures=3&grid=1")
    assert "grid must be a whole number from 2 to 10,001" in visitor.text(".notices")
    assert "came up heads 7 times" in visitor.text()


def test_impossible_data_are_explained(visit):
    text = visit("/euro?grid=2").text()
    assert "This grid has no answer" in text
    assert "0.559524" in text


def test_reload_back_reset_and_the_menu(visit):
    visitor = visit("/euro").type("Heads", "10").type("Heads", "20")
    visitor.page.reload()
    assert "heads 20 times" in visitor.settle().text()
    visitor.page.go_back()
    visitor.page.get_by_text("heads 10 times").wait_for()
    assert "heads 140 times" in visitor.click("Reset").text()
    visitor.page.get_by_role("link", name="Baseball").click()
    visitor.page.get_by_text("How good is this player?").wait_for()
    assert visitor.settle().link.startswith("/baseball?successes=3&failures=0&prior=normal")
    assert visitor.type("Hits", "4").query["successes"] == "4"
    visitor.page.go_back()
    visitor.page.get_by_text("goes 3 for 3").wait_for()


def test_one_step_back_from_another_page_and_the_link_to_this_one(visit):
    visitor = visit("/euro").type("Heads", "10")
    visitor.page.get_by_role("link", name="Baseball").click()
    visitor.page.get_by_text("goes 3 for 3").wait_for()
    visitor.settle().page.go_back()
    visitor.page.get_by_text("heads 10 times").wait_for()
    visitor.page.get_by_role("link", name="Euro problem").click()
    assert "heads 10 times" in visitor.settle().text()
    assert visitor.type("Tails", "5").query["failures"] == "5"


def test_a_copy_waits_for_a_value_that_was_just_typed(visit):
    visitor = visit("/euro?question=share")
    visitor.page.get_by_label("Heads, typed").fill("33")
    visitor.click("Copy the link").page.wait_for_selector(".copied")
    assert "successes=33&" in visitor.page.evaluate("navigator.clipboard.readText()")


def test_a_key_on_another_slider_stops_the_replay(visit):
    visitor = visit("/euro?question=replay")
    visitor.control("button", "Play", ".question").click()
    visitor.slider("Heads").press("ArrowLeft")
    assert visitor.settle().query["successes"] == "139"
    assert visitor.text(".notices") == ""


def test_a_cold_server_opens_deep_links_that_arrive_together(browser):
    port = free_port()
    with serving(port), browser.new_context() as context:
        pages = [context.new_page() for _ in range(4)]
        for hits, page in enumerate(pages):
            page.goto(f"http://127.0.0.1:{port}/baseball?successes={hits}", wait_until="commit")
        for hits, page in enumerate(pages):
            assert f"goes {hits} for {hits}" in Visitor(page, "").settle().text()
