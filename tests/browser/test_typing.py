"""Nothing typed is lost, and no press lands on a page that has not been seen."""

import contextlib
import time

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.driving import PHONE, free_port, serving

QUESTION = ".question"
THREE_PRIORS = "/euro?prior=uniform&prior=beta_5_5&prior=beta_2_9&question=compare"


@pytest.fixture(scope="module")
def own_server():
    port = free_port()
    with serving(port) as server:
        yield f"http://127.0.0.1:{port}", psutil.Process(server.pid)


@pytest.fixture
def site(own_server):
    return own_server[0]


@pytest.fixture
def no_replies(own_server):
    """A block during which the server is slower than any hand."""

    @contextlib.contextmanager
    def block():
        own_server[1].suspend()
        try:
            yield
        finally:
            own_server[1].resume()

    return block


def message_of(box):
    expect(box).to_have_attribute("aria-invalid", "true")
    return box.page.locator(f"#{box.get_attribute('aria-describedby')}")


def priors(visitor):
    return visitor.query["prior"].split("&")


@pytest.mark.parametrize(
    ("link", "name", "bad", "good", "key"),
    [
        ("/euro", "Heads, typed", "3.7", "37", "successes"),
        ("/euro?prior=candidates_0.5_1", "Values", "0.2, 0.3 x, 0.4", "0.2, 0.3: 8", "prior"),
        ("/euro?question=belief", "Possible values", "0.8 to 0.2", "0.2 to 0.8", "support"),
    ],
)
def test_a_refused_entry_stays_until_it_is_corrected(visit, link, name, bad, good, key):
    visitor = visit(link, viewport=PHONE)
    before, box = visitor.query[key], visitor.control("textbox", name, ".page")
    message = message_of(visitor.type(name, bad).control("textbox", name, ".page"))
    expect(message).to_be_in_viewport(ratio=0.99)
    message.click(trial=True)  # nothing covers it
    assert visitor.text(".notices") == ""

    visitor.type("Tails", "9")
    assert (box.input_value(), visitor.query[key]) == (bad, before)
    assert message_of(box).inner_text()

    assert visitor.type(name, good).query[key] != before
    assert visitor.page.locator("[aria-invalid], .refusal").count() == 0


def test_refused_data_stay_in_their_box(visit):
    visitor = visit("/your_data?question=data")
    box = visitor.page.get_by_label("Paste your data")
    box.fill("H" * 1_000_001)
    visitor.click("Read it")
    assert "1,000,000 characters" in message_of(box).inner_text()
    assert len(box.input_value()) == 1_000_001


@pytest.mark.parametrize(
    ("move_on", "shown"),
    [
        (lambda visitor: visitor.click("Reset"), "140"),
        (lambda visitor: visitor.page.keyboard.press("Escape"), "140"),
        (lambda visitor: visitor.page.go_back(), "140"),
        (lambda visitor: visitor.drag("Heads", 1), "250"),
        (lambda visitor: visitor.click("Heads", QUESTION), "141"),
    ],
    ids=["reset", "escape", "back", "slider", "button"],
)
def test_a_refused_entry_goes_once_it_is_moot(visit, move_on, shown):
    visitor = visit("/euro?question=flip").type("Tails", "9").type("Heads", "3.7")
    box = visitor.page.get_by_label("Heads, typed").first
    assert "whole number" in message_of(box).inner_text()
    move_on(visitor)
    expect(box).to_have_value(shown)
    assert visitor.page.locator("[aria-invalid], .refusal").count() == 0


def test_a_message_does_not_move_a_button_from_under_a_press(visit):
    visitor = visit("/euro?question=belief")
    visitor.page.get_by_label("Possible values").fill("0.8 to 0.2")
    visitor.control("button", "Present", ".page").click(delay=400)
    assert visitor.settle().query["present"] == "yes"


@pytest.mark.parametrize("entered_early", [False, True])
def test_a_name_typed_before_its_prior_appears(visit, no_replies, entered_early):
    visitor = visit("/euro?prior=uniform&name=First&question=compare")
    keyboard = visitor.page.keyboard
    with no_replies():
        visitor.control("button", "Add a prior", QUESTION).click()
        visitor.control("textbox", "Name", QUESTION).click()
        keyboard.type("Third\n" if entered_early else "Third")
    visitor.settle()
    keyboard.press("Enter")
    assert visitor.settle().query["name"] == "First&Third"


@pytest.mark.parametrize("key", ["hypothesis", "clue"])
def test_what_is_added_to_the_table_is_ready_for_its_name(visit, key):
    visitor = visit("/hypotheses").click(f"Add a {key}")
    visitor.page.keyboard.type("Cold\n")
    assert visitor.settle().query[key].split("&")[-1].startswith("Cold_")


def test_typing_over_a_whole_box_is_kept_as_typed(visit, no_replies):
    visitor = visit("/euro?prior=uniform&name=First&question=compare")
    with no_replies():
        visitor.control("button", "Add a prior", QUESTION).click()
        visitor.control("textbox", "Name", QUESTION).fill("First again")
    visitor.settle().page.keyboard.press("Tab")
    assert visitor.settle().query["name"] == "First&First again"


@pytest.mark.parametrize("delay", [0, 150], ids=["before the reply", "after the reply"])
def test_a_double_click_removes_one_prior(visit, delay):
    visitor = visit(THREE_PRIORS)
    visitor.control("button", "Remove this one", QUESTION).dblclick(delay=delay)
    assert len(priors(visitor.settle())) == 2
    assert len(priors(visitor.click("Remove this one"))) == 1


def test_a_double_tap_removes_one_prior(visit):
    visitor = visit(THREE_PRIORS, viewport=PHONE, has_touch=True, is_mobile=True)
    button = visitor.control("button", "Remove this one", QUESTION)
    button.scroll_into_view_if_needed()
    began = time.time()
    box, touch = button.bounding_box(), visitor.page.context.new_cdp_session(visitor.page)
    point = {"x": box["x"] + 20, "y": box["y"] + 9}
    for moment in (0, 0.2):  # stamped, so that a slow machine does not pull the taps apart
        for kind, points, later in (("touchStart", [point], 0), ("touchEnd", [], 0.05)):
            event = {"type": kind, "touchPoints": points, "timestamp": began + moment + later}
            touch.send("Input.dispatchTouchEvent", event)
        visitor.page.wait_for_timeout(200)
    assert len(priors(visitor.settle())) == 2


def test_pressing_again_for_want_of_a_reply_removes_one_prior(visit, no_replies):
    visitor = visit(THREE_PRIORS)
    with no_replies():
        for _ in range(2):
            visitor.control("button", "Remove this one", QUESTION).press("Enter")
    assert len(priors(visitor.settle())) == 2


def test_a_double_click_does_not_press_what_appears_under_it(visit):
    visitor = visit("/euro")
    visitor.control("button", "Present", ".page").dblclick(delay=200, position={"x": 50, "y": 14})
    assert visitor.settle().query["present"] == "yes"  # Exit takes its place


def test_every_fast_press_of_a_counting_button_counts(visit, no_replies):
    visitor = visit("/euro?successes=0&failures=0&question=flip").click("Heads", QUESTION)
    with no_replies():
        for name, presses in (("Heads", 5), ("Tails", 4), ("Undo", 2)):
            visitor.control("button", name, QUESTION).click(click_count=presses)
    assert visitor.settle().query["flips"] == "HHHHHHTT"
    visitor.click("Start a new mystery coin")
    visitor.control("button", "Flip 10", QUESTION).click(click_count=3)
    assert len(visitor.settle().query["flips"]) == 30
