"""What is shared is the view that was on show, and never an answer that it hid."""

import re
from urllib.parse import parse_qs, quote, urlsplit

import pytest
from hypothesis import HealthCheck, given, settings
from scipy import stats

from tests.app.reading import ROOT, ask, elements, tree, words
from tests.app.strategies import links
from tests.app.taking import VIEWS, charts, rows, section, taken

QUESTIONS = [link for link in VIEWS if not link.endswith(("=", "=data", "=guess"))]


def row(link, first):
    return next(line[1:] for line in rows(taken(link)["csv"]) if line[:1] == [first])


@pytest.mark.parametrize("link", QUESTIONS)
@pytest.mark.parametrize("mode", ["", "&present=yes"])
def test_every_view_shares_its_own_charts_answers_and_tables(link, mode):
    view, shared = section(ask(link + mode)), taken(link + mode)
    descriptions = [[c["data-description"] for c in x] for x in (charts(view), shared["charts"])]
    assert descriptions[0] == descriptions[1]
    assert ("svg" in shared) == ("png" in shared) == bool(charts(view))
    assert shared["link"].endswith(link[link.index("&question=") :])
    firsts = [line[0] for line in rows(shared["csv"]) if line]
    assert firsts.count("Chart") == len(charts(view))
    for node in elements(view):
        if node[1].get("class") == "answer":
            assert words(node) in shared["sentence"]
        if node[1].get("class") == "table":
            assert node[1]["aria-label"] in firsts


@settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(links())
def test_any_link_can_be_shared(link):
    shared = taken(link)
    assert not re.search(r"\b(nan|inf)\b|[\ue000-\ue00f]", shared["sentence"] + shared["csv"])
    compile(shared["py"], "script", "exec")


def test_the_bayes_table_is_numbers_with_the_data_first():
    link = "/euro?question=table&rows=5"
    likelihoods = stats.binom.pmf(140, 250, [0.25, 0.5, 0.75])
    chance = likelihoods[0]
    expected = [0.2, chance, chance / 5, chance / likelihoods.sum()]
    assert row(link, 0.25) == pytest.approx(expected, rel=1e-9, abs=0)
    assert rows(taken(link)["csv"])[1:4] == [
        ["data_successes", 140],
        ["data_failures", 110],
        ["prior", "uniform"],
    ]
    assert taken(link)["sentence"].startswith("Given 140 heads in 250 spins and a uniform prior.")


def test_the_bayes_factor_is_in_the_sentence_and_is_a_number():
    shared = taken("/euro?question=fair")
    assert "over biased by a factor of 2.0977" in shared["sentence"]
    assert len(shared["charts"]) == 2
    factor = 251 * stats.binom.pmf(140, 250, 0.5)
    assert row("/euro?question=fair", "Uniform prior")[1] == pytest.approx(factor, rel=1e-9)


@pytest.mark.parametrize("units", ["percent", "ppm", "one_in"])
def test_an_interval_is_two_numbers_in_any_units(units):
    link = f"/your_data?question=compare&units={units}"
    posterior = stats.beta(4, 2398)
    expected = [posterior.mean(), *posterior.interval(0.95), 1 / 2401]
    assert row(link, "Uniform") == pytest.approx(expected, rel=1e-7)


def test_plotted_bars_are_counts_and_their_chances():
    lines = rows(taken("/ten_flips?question=next&future=3")["csv"])
    bars = lines[lines.index(["Chart"]) + 2 :]
    assert [line[1] for line in bars] == [0, 1, 2, 3]
    assert [line[2] for line in bars] == pytest.approx(stats.betabinom.pmf(range(4), 3, 1, 11))


def test_a_sentences_numbers_stand_beside_it():
    said = "The expected average rises from .500 to .800."
    lines = rows(taken("/baseball?prior=uniform&question=rise")["csv"])
    (numbers,) = (line[1:] for line in lines if line and str(line[0]).startswith(said))
    assert numbers == pytest.approx([1 / 2, 4 / 5, 0.26**4], rel=1e-9)


def test_a_name_that_looks_like_a_number_stays_as_it_is():
    link = f"/many_groups?question=ranking&group={quote('1/2')}_9_1&group=2+to+3_1_9"
    assert (row(link, "1/2"), row(link, "2 to 3")) == ([9, 1], [1, 9])
    assert taken(link)["csv"].count("\n1/2,") == 2


def test_a_paused_replay_is_of_the_data_so_far():
    link = "/ten_flips?successes=3&failures=2&flips=HHTHT&question=replay&step=3"
    shared = taken(link)
    assert shared["sentence"].startswith("Given 2 heads in 3 flips")
    assert (row(link, "data_successes"), row(link, "data_failures")) == ([2], [1])
    assert "data = 2, 3" in shared["py"]
    assert "step=3" in shared["link"]


def test_the_first_screens_csv_has_the_data():
    lines = rows(taken("/world_cup?seen=3_2")["csv"])
    assert lines[1][3:5] == ["mean", pytest.approx(8.4 / 4)]
    data = {(line[0], line[3]): line[4] for line in lines if line[3].startswith("data_")}
    assert data["France", "data_events"] == 4
    assert data["Croatia", "data_events"] == 2
    assert data["", "data_earlier_exposure"] == 2


@pytest.mark.parametrize(("better", "best"), [("higher", 5 / 6), ("lower", 1 / 6)])
def test_the_groups_csv_obeys_the_direction_and_the_shrinking(better, best):
    link = f"/many_groups?group=A_1_0&group=B_0_1&shrink=no&better={better}"
    _, _, mean, _, _, chance = row(link, "A")
    assert (mean, chance) == pytest.approx((2 / 3, best), abs=1e-3)


@pytest.mark.parametrize("name", ["table", "guess", "data", ""])
def test_back_returns_to_the_view(name):
    before = ask(f"/your_data?question={name}&present=yes")
    sharing = ask(f"/your_data?{before.link}", ("ask", "share"), ("ask", "share"))
    (back,) = (node[1] for node in elements(section(sharing)) if node[2:] == ["Back"])
    assert ask(f"/your_data?{sharing.link}", ("ask", back["data-value"])).link == before.link


GUESS = "guess=0.123_0.234_0.345"


@pytest.mark.parametrize("page", ["/euro", "/your_data", "/two_groups"])
@pytest.mark.parametrize(
    "state", ["question=guess", f"quiz=ask&{GUESS}", f"quiz=answered&{GUESS}&present=yes",
              f"quiz=answered&{GUESS}&question=guess"]
)  # fmt: skip
def test_guess_first_shares_neither_the_answer_nor_the_guess(page, state):
    shared = taken(f"{page}?successes=140&failures=110&prior=uniform&{state}")
    query = parse_qs(urlsplit(shared["link"]).query)
    assert (query["quiz"], query.get("guess"), query.get("question")) == (["ask"], None, None)
    assert shared["link"].replace("&", "&amp;") in shared["snippet"]
    (chart,) = shared["charts"]
    assert [entry["text"] for entry in chart["figure"]["key"]] == ["Prior"]
    student = words(tree(ask(shared["link"].removeprefix(ROOT)).lot.packed))
    for text in (shared["sentence"], shared["csv"], shared["py"], student):
        assert "guess" in text.lower()
        assert not re.search(r"\b0\.(5595|56\b|234\b)|\b(56(\.0)?|23\.4)%", text)
    assert "log_likelihood(x, *data)" not in shared["py"]


def test_another_view_leaves_the_teachers_guess_behind():
    link = taken(f"/euro?quiz=answered&{GUESS}&question=table")["link"]
    assert link.endswith("question=table")
    assert "guess" not in link


@pytest.mark.parametrize(
    ("link", "secrets"),
    [
        ("/ten_flips?successes=0&failures=0&seed=7&question=flip", ["true value is", "True value"]),
        ("/many_groups?question=season", ["error falls", "Rest of the season", "later"]),
    ],
)
def test_only_what_is_revealed_is_exported(link, secrets):
    hidden, revealed = str(taken(link)), str(taken(link + "&reveal=yes"))
    assert [secret in hidden for secret in secrets] == [False] * len(secrets)
    assert all(secret in revealed for secret in secrets)
    assert "reveal" not in taken(link)["link"]
