"""Bringing data in: paste or upload, see what was counted, and confirm it."""

import re
from dataclasses import replace

from bayes_explorer.display.markup import Child, Node, answer, prose, tag, warning
from bayes_explorer.display.text import BOLD, NEXT, VARYING, printable
from bayes_explorer.files import MAX_BYTES, DataError, Tally
from bayes_explorer.link.domains import Refusal, Switch
from bayes_explorer.link.keys import Key
from bayes_explorer.page.controls import button, buttons, group
from bayes_explorer.page.edits import action
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.naming import word_boxes
from bayes_explorer.posteriors.one_group import one
from bayes_explorer.uploads.counts import with_counts
from bayes_explorer.uploads.menus import LOST, chosen, held, menus
from bayes_explorer.uploads.preview import preview
from bayes_explorer.uploads.upload import Counted, Upload, goal_of
from bayes_explorer.uploads.wording import group_sentences, left_out_sentences

READING = Key("reading", False, Switch())  # a file awaits confirming, so its loss can be told
_EXAMPLES = {
    "one": "HTTH, or cells from a spreadsheet",
    "two": "Old, 3, 120\nNew, 9, 140",
    "many": "Ward A, 3, 120\nWard B, 9, 140",
    "rates": "Plant 1, 4, 212.5\nPlant 2, 11, 305",
}
_MEGABYTES = MAX_BYTES // 10**6


def _view(s: Scenario) -> list[Child]:
    upload = held(s) if s.visit.upload else None
    return [
        warning(s[READING] and not upload, LOST),
        _paste_box(s, upload),
        _review(s, upload) if upload else None,
        tag(
            "div",
            data_most=str(MAX_BYTES),
            data_refusal=f"That file is over the limit of {_MEGABYTES} MB.",
        ),
        prose(
            f"Or upload a CSV, text, Excel or ods file of up to {_MEGABYTES} MB below.",
            "It is read in memory and never stored. The link carries only counts and labels.",
        ),
        tag("p.warning.undelivered", "That file did not arrive. Reload the page, and try again."),
    ]


def _paste_box(s: Scenario, upload: Upload | None) -> Node:
    box = tag(
        "textarea",
        rows="3",
        placeholder=_EXAMPLES[goal_of(s)],
        data_edit=paste_data.__name__,
        aria_label="Paste your data",
    )
    if upload:  # with none, the box keeps what it has, which may be the only copy
        text = upload.content.decode() if upload.is_pasted else ""
        box[1]["value"] = re.sub(f"[{VARYING}{NEXT}{BOLD}]", " ", text)
    # The text is sent when the box loses the focus, so "Read it" need only be somewhere to click.
    return tag("div.paste", box, tag("button", "Read it", type="button"))


def _review(s: Scenario, upload: Upload) -> Node:
    reading = upload.reading
    said = (
        _result(reading.tally, not one(s).bounded) if reading.tally else _question(reading.question)
    )
    return tag(
        "div.review",
        tag("div.words", tag("h3", f"Reading {upload.name}"), *said, aria_live="polite"),
        tag("div.controls", *menus(upload), group("Your words", *word_boxes(s))),
        preview(upload),
        data_file=str(hash(upload.content[:10_000]) + len(upload.content)),
    )


def _result(tally: Tally, is_rate: bool) -> list[Child]:
    brief, full = (left_out_sentences(tally.left_out, runs) for runs in (12, 10_000))
    every = [tag("p.note", sentence) for sentence in full if sentence not in brief]
    return [
        *map(answer, group_sentences(tally, is_rate)),
        buttons(button("Use these counts", use_counts, data_main="true")),
        *(tag("p.note", sentence) for sentence in brief),
        tag("details", tag("summary", "List the rows left out"), *every) if every else None,
    ]


def _question(question: DataError | None) -> list[Child]:
    answers = enumerate(question.answers if question else ())
    return [
        warning(True, printable(str(question), 600)),
        buttons(*(button(printable(text, 140), answer_question, str(i)) for i, text in answers)),
    ]


@action
def paste_data(s: Scenario, text: str) -> Scenario:
    if not text.strip():
        return s
    upload = Upload.of("what you pasted", text.encode(errors="replace"), s, is_pasted=True)
    return s.visiting(upload=upload).but(reading=True)


@action
def answer_question(s: Scenario, text: str) -> Scenario:
    upload = held(s)
    reading = upload.reading
    changes = chosen(list(reading.question.answers.values()) if reading.question else [], text)
    return s.visiting(upload=replace(upload, choice=reading.choice.but(**changes)))


@action
def use_counts(s: Scenario, text: str) -> Scenario:
    upload = held(s)
    if not upload.reading.tally:
        raise Refusal(str(upload.reading.question))
    counted, own_words = Counted(upload.reading.tally), upload.has_own_words(s)
    s = with_counts(s, counted, own_words)
    upload = replace(upload, confirmed=counted, files_word="" if own_words else one(s).outcome)
    return s.visiting(upload=upload).but(reading=False, question="")


UPLOAD = Question("data", "Paste or upload data", _view, keys=(READING,))
