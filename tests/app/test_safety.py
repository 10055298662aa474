"""Exports keep text as text, files stay private, and faults stay on the server."""

import csv
import io
from urllib.parse import quote

import pytest

from bayes_explorer.live import exchange
from bayes_explorer.live.request import Wanted
from tests.app.reading import ROOT, ask, attribute, tree, words
from tests.app.taking import taken

FORMULAS = ["=1+1", "+1", "-1", "@A1", "a;=1+1"]


@pytest.mark.parametrize("text", FORMULAS)
@pytest.mark.parametrize(
    "link",
    [
        "/euro?name={}",
        "/euro?name={}&question=compare",
        "/two_groups?label={}",
        "/two_groups?label={}&question=difference",
        "/many_groups?group={}_1_2",
        "/many_groups?group={}_1_2&question=ranking",
    ],
)
def test_no_csv_cell_is_a_formula(link, text):
    saved = taken(link.format(quote(text)))["csv"]
    assert text[-2:] in saved
    for separator in ",;":
        cells = [
            cell for line in csv.reader(io.StringIO(saved), delimiter=separator) for cell in line
        ]
        assert not [cell for cell in cells if cell.startswith(tuple(FORMULAS)) and "." not in cell]


def test_the_embed_snippet_cannot_be_broken_out_of():
    reply = ask("/euro?question=share&outcome=" + quote('"><script>'))
    (embed,) = (text for text in attribute(reply, "data-copy") if text.startswith("<iframe"))
    assert embed.startswith(f'<iframe src="{ROOT}/euro?')
    assert (embed.count("<"), embed.count('"')) == (2, 8)


def test_text_cannot_pose_as_a_frames_markers():
    reply = ask("/euro?outcome=a%EE%80%80b%EE%80%82c")
    assert reply.scenario.problem.outcome == "a b c"


def test_a_file_never_enters_the_shared_cache():
    link = "/your_data?question=data"
    mine = ask(link, ("paste_data", "secret\nsecret\nopen\nsecret"))
    assert "secret" in words(tree(ask(link, upload=mine.scenario.visit.upload).lot.packed))
    assert "secret" not in words(tree(ask(link).lot.packed))


def test_a_link_without_its_table_takes_no_other_table():
    def use(name, upload):
        rows = "".join(f"{name} {i}, {i % 9}, 20\n" for i in range(150))
        return ask("/many_groups", ("paste_data", rows), ("use_counts", ""), upload=upload)

    first = use("Alpha", None)
    second = use("Beta", first.scenario.visit.upload)
    assert ask(
        f"/many_groups?{first.link}", upload=first.scenario.visit.upload
    ).scenario.problem.fit.rows
    assert not ask(
        f"/many_groups?{first.link}", upload=second.scenario.visit.upload
    ).scenario.problem.fit.rows


def test_a_sliders_base_from_other_data_is_ignored():
    reply = ask(
        "/ten_flips?question=replay&step=3", bases={"step": 250}, wanted=Wanted("step", 3, 0, 99)
    )
    assert (reply.notices, reply.lot.size) == ([], 11)


def test_the_shared_cache_is_bounded(monkeypatch):
    """The real cache, given frames of a megabyte each. A cached lot is the very same object."""
    monkeypatch.setattr(exchange, "frames", lambda scene, wanted: exchange.Lot(bytes(2**20)))

    def lot(successes):
        return ask(f"/ten_flips?successes={successes}", wanted=Wanted("unused", 0, 0, 50)).lot

    first = lot(0)
    assert lot(0) is first
    for successes in range(1, 33):
        lot(successes)
    assert lot(0) is not first


def test_a_fault_is_logged_and_the_visitor_keeps_their_page(monkeypatch, caplog):
    def broken(scenario, name, text):
        raise KeyError("/srv/secret")

    monkeypatch.setattr(exchange, "edit", broken)
    reply = ask("/euro?successes=9", ("grid", "5"))
    assert "/srv/secret" in caplog.text
    assert "secret" not in str(reply.notices)
    assert "came up heads 9 times" in words(tree(reply.lot.packed))


def test_overlong_text_is_refused_by_its_limit():
    assert "1,000,000 characters" in ask("/your_data", ("paste_data", "H" * 1_000_001)).notices[0]
