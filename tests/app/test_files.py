"""Tables in the shapes that real files have, from the command line and on the page."""

import re
import shlex

import pytest

from tests.app.reading import ask, elements, tree, words

FREQUENCIES = (
    "Arm,Outcome,Freq\nPill,Cured,30\nPill,Not cured,10\nNone,Cured,21\nNone,Not cured,19\n"
)
THREE_ARMS = "variant,visitors,conversions\nA,900,40\nB,950,52\nC,800,61\nA,700,30\n"
OPINIONS = "id,view\n1,Good\n2,Superb\n3,Poor\n4,Good\n5,Unsure\n6,Good\n"
RATES = "depot,incidents,vehicle_years\nEast,3,41.5\nWest,8,60\n"
ONE, TWO = "/your_data", "/two_groups"


@pytest.fixture
def data(tmp_path):
    def save(text):
        (tmp_path / "data.csv").write_text(text, "cp1252")
        return "--data", tmp_path / "data.csv"

    return save


def counts(found):
    keys = [
        key + end for end in ("", "_b") for key in ("successes", "failures", "events", "exposure")
    ]
    return tuple(found[key] for key in keys if key in found)


@pytest.mark.parametrize(
    ("link", "text", "expected"),
    [
        (TWO, FREQUENCIES, (30, 10, 21, 19)),
        ("/many_groups", "Unit,Operations,Deaths,Survivors\nA,20,5,15\nB,30,4,26\n", (9, 41)),
        (TWO, ",Jab,Saline,Remark\nIll,2,9,seen\nNot ill,98,91,\n", (2, 98, 9, 91)),
        (ONE, "site,no,yes,All\nA,80,NA,100\nB,70,30,100\n", (30, 70)),
        (ONE, "Shift,Good,Scrap\nEarly,95,5\nLate,93,7\n", (12, 188)),
        (ONE, "Age,Diver\n30,Diver\n41,Non-diver\n30,Non-diver\n52,Non-diver\n", (1, 3)),
        (TWO, "group,no,yes,All\nold,80,20,100\nnew,70,30,100\nAll,150,50,200\n", (20, 80, 30, 70)),
        (TWO, ",Jab,Saline\nIll,2,9\nNot ill,98,91\n", (2, 98, 9, 91)),
        (TWO, "Ad,Impressions,Clicks,Spend\nRed,500,12,40\nBlue,600,20,55\n", (12, 488, 20, 580)),
        (TWO, "device,variant,converted\npc,A,0\ntv,A,1\npc,B,1\ntv,B,1\n", (1, 1, 2, 0)),
        (TWO, "arm,converted,order_total\nA,0,0\nA,1,70\nA,0,0\nB,1,45\nB,0,0\n", (1, 2, 1, 1)),
        (TWO, "region,renewed\nN,yes\nN,no\nS,no\nS,no\n,yes\n", (1, 1, 0, 2)),
        (ONE, "shift,result\n" + "day,pass\nnight,pass\n" * 400 + "day,fail\n", (1, 800)),
        (ONE, "id,Do you swim?\n,Response\n71,Yes\n72,No\n73,No\n", (1, 2)),
        (TWO, '"ward" "falls" "patients"\n"1" "A" 2 50\n"2" "B" 7 60\n', (2, 48, 7, 53)),
        ("/world_cup", RATES, (3, 41.5, 8, 60)),
        ("/world_cup", "East, 3, 41.5\nWest, 8, 60", (3, 41.5, 8, 60)),
        ("/world_cup", "incidents,hours\n3,1000.5\n", (3, 1000.5)),
    ],
)
def test_a_clean_file_needs_no_choosing(report, data, link, text, expected):
    assert counts(report(link, *data(text), "--guess", "--json")) == expected
    used = ask(link, ("paste_data", text), ("use_counts", ""))
    assert counts(report(f"{link}?{used.link}", "--json")) == expected


@pytest.mark.parametrize(
    ("link", "text", "options", "expected"),
    [
        (TWO, THREE_ARMS, "--guess --keep C --keep A", (61, 739, 70, 1530)),
        (ONE, OPINIONS, "--column view --success Good --success Superb --failure Poor", (4, 1)),
        (ONE, "girls,boys\n48,52\n", "--column girls --failures boys", (48, 52)),
        (
            TWO,
            "by;feil;n\nTromsø;1;9\nÅlesund;2;8\nOslo;0;5\n",
            "--guess --keep Ålesund --keep Tromsø",
            (2, 6, 1, 8),
        ),
        (
            TWO,
            ",Low,Mid,Top\nA,1,2,3\nB,4,5,7\n",
            "--across outcomes --success Mid --success Top --failure Low",
            (5, 1, 12, 4),
        ),
        ("/world_cup", RATES, "--column incidents --exposure vehicle_years", (11, 101.5)),
        (
            ONE,
            ",".join(f"Q{i}: {'why ' * 20}" for i in range(7)) + "\nYes,No,No,No,No,No,No" * 3,
            f"--column 'Q0: {'why ' * 20}' --success Yes",
            (3, 0),
        ),
    ],
)
def test_options(report, data, link, text, options, expected):
    assert counts(report(link, *data(text), *shlex.split(options), "--json")) == expected


@pytest.mark.parametrize(
    ("link", "text", "question", "expected"),
    [
        (ONE, "fate,birds\nalive,30\ndead,12\n", "how many times each row", [(12, 30), (1, 1)]),
        (
            ONE,
            "site,falls,patients\nA,1,9\nB,2,8\nC,3,17\n",
            "sum of the other",
            [(3, 14), (6, 28)],
        ),
        (
            ONE,
            "day,clicks,views\nMon,2,50\nTue,5,90\nWed,6,160\n",
            "running",
            [(6, 154), (13, 287)],
        ),
        (
            ONE,
            "day,arm,clicks,views\n1,A,2,50\n1,B,1,40\n2,A,4,99\n2,B,3,70\n3,A,5,150\n3,B,7,120\n",
            "running",
            [(12, 258), (22, 507)],
        ),
        (ONE, "clicks,views,users\n2,50,20\n", "What do you want", [(2, 48), (2, 18)]),
        (ONE, "Ayr 3 9\nEly, 4, 20\nRye, 5, 25\n", "Row 1, “Ayr 3 9”", [(9, 36)]),
        (
            TWO,
            "line,result\nA,fail\n,pass\nB,pass\n,pass\n",
            "blanks in",
            [(1, 1, 0, 2), (1, 0, 0, 1)],
        ),
        (
            TWO,
            THREE_ARMS,
            "Which two?",
            [(70, 1530, 52, 898), (70, 1530, 61, 739), (52, 898, 61, 739), (183, 3167)],
        ),
    ],
)
def test_the_page_and_the_command_ask_alike(report, refusal, data, link, text, question, expected):
    asked = refusal(link, *data(text), "--guess")
    assert question in asked
    answers = [shlex.split(options) for options in re.findall(r"\((--.*?)\)", asked)]
    assert [counts(report(link, *data(text), "--guess", *a, "--json")) for a in answers] == expected
    pasted = ask(f"{link}?question=data", ("paste_data", text))
    assert question in words(tree(pasted.lot.packed))
    for place, right in enumerate(expected):
        edits = ("answer_question", str(place)), ("use_counts", "")
        used = ask(link, *edits, upload=pasted.scenario.visit.upload)
        assert counts(report(f"{link}?{used.link}", "--json")) == right


def test_an_unused_column_of_counts_is_asked_about(refusal, data):
    assert "--count Freq" in refusal(
        ONE, *data(FREQUENCIES), "--column", "Outcome", "--success", "Cured"
    )


def test_each_group_and_each_row_left_out_has_a_sentence(report, data):
    text = "Trial 7\n" + FREQUENCIES + "None,,4\nTotal,,84\n"
    page = words(tree(ask(f"{TWO}?question=data", ("paste_data", text)).lot.packed))
    for said in page, report(TWO, *data(text), "--guess"):
        assert "Pill: 30 “Cured” of 40. None: 21 “Cured” of 40." in said
        assert "Left out row 1: above the column names." in said
        assert "Left out row 8: a total. Left out row 7: nothing in “Outcome”." in said


def test_every_option_of_every_menu_gives_a_page():
    for link, text in (TWO, FREQUENCIES), (ONE, OPINIONS), (TWO, THREE_ARMS), ("/world_cup", RATES):
        pasted = ask(f"{link}?question=data", ("paste_data", text))
        menus = [node for node in elements(tree(pasted.lot.packed)) if node[0] == "select"]
        edits = [(m[1]["data-edit"], option[1]["value"]) for m in menus for option in m[2:]]
        edits = [
            e for e in edits if e[0] in ("read_as", "mark_row", "part_by") and "None" not in e[1]
        ]
        assert len(edits) > 20
        for edit in edits:
            assert (
                ask(f"{link}?question=data", edit, upload=pasted.scenario.visit.upload).notices
                == []
            )


def test_a_word_and_a_direction_do_not_stick_to_the_next_file():
    def use(text, *edits, after=None):
        link, upload = (after.link, after.scenario.visit.upload) if after else ("", None)
        return ask(f"{TWO}?{link}", ("paste_data", text), ("use_counts", ""), *edits, upload=upload)

    faults = "line,defects,units\nA,1,50\nB,4,60\n"
    assert {"outcome=defect", "better=lower"} <= {*use(faults).link.split("&")}
    for first in use(faults), use(faults, ("outcome", "leak")):
        assert {"outcome=success", "better=higher"} <= {
            *use(FREQUENCIES, after=first).link.split("&")
        }


def test_pasted_text_stays_and_a_lost_file_says_so():
    text = 'a,b\n1,"2\n'
    pasted = ask(f"{ONE}?question=data", ("paste_data", text))
    page = tree(pasted.lot.packed)
    assert "never closed" in words(page)
    assert [node[1]["value"] for node in elements(page) if node[0] == "textarea"] == [text]
    assert "no longer in" not in words(page)
    assert "no longer in" in words(tree(ask(f"{ONE}?{pasted.link}").lot.packed))


def test_the_page_lists_every_one_of_many_scattered_rows_left_out():
    text = "id,renewed\n" + "1,yes\n2,\n3,no\n" * 100
    page = words(tree(ask(f"{ONE}?question=data", ("paste_data", text)).lot.packed))
    assert f"Left out rows {', '.join(map(str, range(3, 301, 3)))}: nothing in" in page
