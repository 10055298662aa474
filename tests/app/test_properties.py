"""What must hold for any link and any use of the controls."""

import re

from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from bayes_explorer.lessons import page_at
from bayes_explorer.link.paths import TITLES
from bayes_explorer.live.request import Request, Wanted
from bayes_explorer.page import query
from tests.app.reading import ask, attribute, elements, tree, words
from tests.app.strategies import links

seeded = settings(
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=200,
    suppress_health_check=list(HealthCheck),
)
KEYS = sorted({key for path in TITLES for key in page_at(path).keys})
ANY_TEXT = st.text(max_size=30) | st.text("0123456789._-e%/:, HT", max_size=12)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
)


def shown(reply):
    """The page's text, having checked that nothing went wrong in making it."""
    assert not [notice for notice in reply.notices if "fault is ours" in notice]
    text = words(tree(reply.lot.packed))
    assert not re.search(r"\b(nan|inf)\b|None\b(?! of)", text)
    return text


def address(reply):
    return f"/{reply.scenario.story.path}?{reply.link}"


@seeded
@given(links())
def test_a_scenario_survives_the_trip_through_its_link(link):
    first = ask(link)
    again = ask(address(first))
    assert (again.scenario, again.link, again.notices) == (first.scenario, first.link, [])
    assert shown(again) == shown(first)


def drag_of(rest, which, percent):
    """One of a page's sliders, a stop along it with its value, and the frames around that stop."""
    sliders = list(zip(attribute(rest, "data-slider"), attribute(rest, "data-stops"), strict=True))
    assume(sliders)
    name, stops = sliders[which % len(sliders)]
    stop = percent * stops.count(" ") // 100
    frames = ask(address(rest), wanted=Wanted(name, stop, stop - 6, stop + 6))
    return name, stop, stops.split()[stop], frames


@seeded
@given(links(), st.integers(0, 20), st.integers(0, 100))
def test_a_drag_shows_what_its_release_then_shows(link, which, percent):
    rest = ask(link)
    name, stop, value, frames = drag_of(rest, which, percent)
    released = ask(address(rest), (name, value))
    assert frames.notices == released.notices == []

    def numbers(packed, stop):
        """Of the parts that follow a drag. The others fade until it ends."""
        parts = (node for node in elements(tree(packed)) if node[0] in ("h1", "p", "table"))
        return {words(part, stop) for part in parts} - {""}

    assert numbers(frames.lot.packed, stop - frames.lot.first) <= numbers(released.lot.packed, 0)


@seeded
@given(links(), st.data())
def test_any_text_sent_to_any_control_is_used_or_refused(link, data):
    rest = ask(link)
    controls = [
        node[1]
        for node in elements(tree(rest.lot.packed))
        if node[1].get("data-edit") not in (None, "go")
    ]
    control = data.draw(st.sampled_from(controls))
    text = data.draw(st.just(control.get("data-value", control.get("value", ""))) | ANY_TEXT)
    edited = ask(address(rest), (control["data-edit"], text))
    assert not [notice for notice in edited.notices if "fault is ours" in notice]
    assert ask(address(edited)).scenario == edited.scenario
    assert not edited.notices or edited.scenario == rest.scenario


@seeded
@given(
    st.sampled_from(list(TITLES)),
    st.lists(st.tuples(st.sampled_from(KEYS), ANY_TEXT), max_size=5),
    st.text(max_size=20),
)
def test_the_link_parser_takes_any_text(path, pairs, junk):
    page = page_at(path)
    scenario, _ = page.read("&".join(f"{key}={text}" for key, text in pairs) + "&" + junk)
    assert page.read(query.write(scenario)) == (scenario, [])


@seeded
@given(JSON, JSON, JSON)
def test_a_message_of_any_shape_is_answered_or_ignored(edits, bases, wanted):
    for part in ({"edits": edits}, {"bases": {"grid": bases}}, {"wanted": ["grid", wanted, 0, 9]}):
        request = Request.parse({"number": 1, "link": "", "edits": [], "bases": {}} | part)
        if request:
            reply = ask("/ten_flips", *request.edits, bases=request.bases, wanted=request.wanted)
            assert not [notice for notice in reply.notices if "fault is ours" in notice]
