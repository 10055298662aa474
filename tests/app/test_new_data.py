"""New data drop all that described the old, and own data drop the story's assumptions."""

from urllib.parse import parse_qs

import pytest

from tests.app.reading import ask, page

CARRIED = "/ten_flips?successes=2&failures=1&seen=9_10&flips=HT&seed=7&reveal=yes&step=1"
POLL = ("paste_data", "yes\n" * 30 + "no\n" * 20), ("use_counts", "")


def keys(link, *edits):
    reply = ask(link, *edits)
    assert reply.notices == []
    return {key: "&".join(values) for key, values in parse_qs(reply.link).items()}


@pytest.mark.parametrize("start", ["start_real", "start_mystery"])
@pytest.mark.parametrize("link", [CARRIED, "/your_data?withheld=1234abcd&pool=yes"])
def test_starting_again_starts_from_nothing(link, start):
    assert not keys(link, (start, "")).keys() & {"seen", "flips", "reveal", "step", "withheld"}
    assert "about 50%" in page(link, (start, ""))


def test_counts_set_by_hand_keep_earlier_data_but_are_no_longer_the_mystery_coins():
    now = keys(CARRIED, ("successes", "5"))
    assert now.keys() & {"seen", "flips", "seed", "reveal", "step"} == {"seen"}


def test_a_mystery_coin_goes_on_from_where_it_was_after_its_posterior_is_carried():
    link, ten = "/ten_flips?successes=0&failures=0&seed=11", ("simulate", "10")
    whole = keys(link, ten, ten)["flips"]
    assert keys(link, ten, ("carry_forward", ""), ten)["flips"] == whole[10:] != whole[:10]


@pytest.mark.parametrize("view", ["", "flip", "table"])
@pytest.mark.parametrize("path", ["euro", "ten_flips", "baseball", "your_data"])
def test_present_mode_tells_of_earlier_data(path, view):
    assert "arlier" in page(f"/{path}?seen=9_10&present=yes&question={view}")


def test_my_own_rate_starts_without_the_football():
    counts = [("events", "30"), ("exposure", "0.25"), ("events_b", "100"), ("exposure_b", "2")]
    text = page("/world_cup", ("ask", "own"), *counts)
    assert "higher for A than for B with probability over 99.99%" in text
    assert not [
        word
        for word in ("France", "Croatia", "goal", "match")
        if word in text.replace("rematch", "")
    ]
    assert "Is it under" not in page("/world_cup", ("ask", "own"), ("drop_group", ""))


def test_what_the_visitor_set_outlasts_the_story():
    now = keys("/world_cup?prior=gamma_3_2&label=Pump&threshold=7", ("name_outcome", "failure"))
    assert [now[key] for key in ("prior", "label", "label_b", "better")] == [
        "gamma_3_2",
        "Pump",
        "B",
        "lower",
    ]
    assert "decide" not in now


@pytest.mark.parametrize(
    ("link", "edits"),
    [
        ("/your_data", POLL),
        ("/your_data?successes=30&failures=20", [("name_outcome", "supporter")]),
        ("/your_data?successes=30&failures=20&outcome=supporter", []),
    ],
)
def test_a_poll_has_no_threshold_until_one_is_set(link, edits):
    text = page(link, *edits)
    assert "about 59.6%" in text  # 31 / 52
    assert "0.25%" not in text
    assert "Is it under 50%? Not settled yet" in page(link, *edits, ("set_threshold", "50"))


def test_ones_own_groups_are_not_batters_and_credit_no_one():
    for text in (
        page("/many_groups?group=A_2_8&group=B_5_5"),
        page("/many_groups", ("paste_data", "A, 2, 10\nB, 5, 10"), ("use_counts", "")),
    ):
        assert not [word for word in ("Efron", "batting", "at-bat", "hit") if word in text]
    assert "Efron" in page("/many_groups", ("group.successes", "3"))
