"""The notes that actions keep in the browser between requests."""

import json

import pytest

from bayes_explorer.live.request import Request
from tests.app.reading import ask

MESSAGE = {"number": 1, "link": "", "edits": [], "bases": {}}


def handed_back(reply):
    sent = reply.to_bytes(1, 0)
    return json.loads(sent[4 : 4 + int.from_bytes(sent[:4], "little")])["memory"]


def test_a_note_outlasts_edits_and_changes_neither_link_nor_page():
    edits = ("successes", "7"), ("failures", "many")
    plain, noted = ask("/euro", *edits), ask("/euro", *edits, memory={"shape": "beta_2_2"})
    assert handed_back(noted) == {"shape": "beta_2_2"}
    assert (noted.link, noted.lot) == (plain.link, plain.lot)


def test_reset_forgets_the_notes():
    assert handed_back(ask("/euro", ("reset", ""), memory={"shape": "beta_2_2"})) == {}


@pytest.mark.parametrize("memory", [[], "text", None, {"a": 1}, {"a": {"b": "c"}}])
def test_a_memory_holds_only_texts(memory):
    assert Request.parse(MESSAGE | {"memory": memory}) is None


@pytest.mark.parametrize(("length", "kept"), [(1, 100), (997, 20), (30_000, 0)])
def test_a_full_memory_keeps_its_latest_notes(length, kept):
    memory = {str(i): "x" * length for i in range(100, 400)}
    latest = dict([*memory.items()][300 - kept :])
    assert Request.parse(MESSAGE | {"memory": memory}).memory == latest
    assert handed_back(ask("/euro", memory=memory)) == latest
