"""Many groups: every leader, direction and comparison word, against the report's numbers."""

import random
import re

import pytest

from bayes_explorer.live.request import Wanted
from tests.app.reading import ask, attribute, elements, tree, words

RARE = "/your_data?group=A_2_9998&group=B_30_9970&group=C_0_20"
CLEAR = "group=A_2_998&group=B_100_900&group=C_300_700"
SUPERLATIVES = {"higher": "highest", "lower": "lowest"}


def page(link, *edits):
    reply = ask(link, *edits)
    assert reply.notices == []
    return tree(reply.lot.packed)


def headline(shown):
    return next(words(node) for node in elements(shown) if node[1].get("class") == "answer")


def ranked(shown):
    rows = [[words(cell) for cell in node[2:]] for node in elements(shown) if node[0] == "tr"]
    return rows[1:]


def copied(link):
    texts = attribute(ask(link + "&question=share"), "data-copy")
    return next(text for text in texts if text.startswith("With "))


def agrees(text, value):
    """Whether a percentage, as a page words it, is true of a number."""
    if text.startswith("almost"):
        return abs(value - (text != "almost 0")) < 1e-3
    if text in ("under 0.1%", "over 99.9%"):
        return value < 0.001 if text.startswith("under") else value > 0.999
    decimals = len(text.removesuffix("%").partition(".")[2])
    return abs(float(text.removesuffix("%")) - 100 * value) <= 0.51 * 10**-decimals


@pytest.mark.parametrize(
    ("query", "expected"),
    [  # after Think Bayes, chapter 10; by SciPy's quadrature
        (
            "better=higher&group=A_2_8&group=B_2_8&group=C_5_5&group=D_4_6",
            [0.0428341, 0.0428341, 0.6130328, 0.3012990],
        ),
        ("better=lower&group=A_10_990&group=B_14_986&group=C_45_955", [0.7892923, 0.2107077, 0]),
    ],
)
def test_the_chances_without_shrinking(report, query, expected):
    found = report(f"/many_groups?shrink=no&{query}", "--json")
    assert [group["best"] for group in found["groups"]] == pytest.approx(expected, abs=2e-5)
    for group in found["groups"]:
        trials = group["successes"] + group["failures"]
        assert group["mean"] == pytest.approx((group["successes"] + 1) / (trials + 2))


@pytest.mark.parametrize(
    ("link", "said"),
    [
        (RARE, "single out no group as having the lowest defect rate; the best chances are A"),
        (RARE + "&better=higher", "no group as having the highest defect rate"),
        (f"/your_data?{CLEAR}", "single out A: its chance of having the lowest defect rate"),
        (f"/many_groups?{CLEAR}", "single out C: its chance of having the highest success"),
        ("/your_data?group=A_9_1&group=B_0_0&group=C_8_2&shrink=no", "groups with data are C"),
        ("/your_data?group=A_0_20&group=B_20_9980&better=higher&shrink=no", "leans on the prior"),
        ("/your_data?group=A_3_7&group=B_0_0", "one group, so there is nothing to rank"),
        ("/your_data?group=A_0_0&group=B_0_0", "no units, so there is nothing to rank"),
        # 1 − 0.05^(1/1501) = 0.199%
        ("/your_data?group=A_0_500&group=B_0_500&group=C_0_500", "95% likely to be under 0.199%"),
        ("/your_data?group=A_500_0&group=B_1000_0", "95% likely to be over 99.801%"),
    ],
)
def test_the_headline_and_the_copied_sentence(link, said):
    assert said in headline(page(link))
    assert said in copied(link)


def test_a_mean_that_is_all_the_priors_tail_is_not_shown(report):
    text = report(RARE)  # the means are 0.81% for C and 7.7% for a new group
    assert "0 of 20 0% – almost 0 to 6.2%" in text
    assert "has a median of 0.5%" in text
    assert "average group" not in text


def test_the_controls_turn_the_ranking_and_enter_the_link():
    link = f"/your_data?{CLEAR}&question=ranking"
    assert {"better", "shrink"} <= {*attribute(ask(link), "data-edit")}
    assert {"better=lower", "shrink=yes"} <= {*ask(link).link.split("&")}
    assert [row[0] for row in ranked(page(link))] == ["A", "B", "C"]
    assert [row[0] for row in ranked(page(link, ("better", "higher")))] == ["C", "B", "A"]
    assert ranked(page(link, ("shrink", "no")))[0][4] == "0.30%"  # 3 in 1,002


def test_a_files_words_suggest_the_direction_unless_the_link_gives_it(report, tmp_path):
    def better(link, outcome):
        rows = f"A,{outcome}\n" * 30 + "A,other\nB,other\n" + "B,other\n" * 30
        (tmp_path / "rows.csv").write_text("site,result\n" + rows)
        options = "--column", "result", "--success", outcome, "--group", "site", "--json"
        return report(link, "--data", tmp_path / "rows.csv", *options)["better"]

    assert better("/many_groups", "fail") == better("/your_data", "fail") == "lower"
    assert better("/many_groups", "sold") == better("/your_data", "sold") == "higher"
    assert better("/your_data?better=lower", "sold") == "lower"


def test_a_drag_from_no_events_to_a_leader_shows_what_its_release_shows():
    link = "/many_groups?group=A_0_40&group=B_0_40&group=C_0_40&question=ranking"
    frames = ask(link, wanted=Wanted("group.successes", 0, 0, 15))
    shown = tree(frames.lot.packed)
    dragged = next(node for node in elements(shown) if node[1].get("class") == "answer")
    for stop, said in (0, "nothing to rank"), (1, "no group"), (15, "single out A"):
        assert said in words(dragged, stop)
        assert words(dragged, stop) == headline(page(link, ("group.successes", str(stop))))


def random_link(seed):
    chooser = random.Random(seed)
    kinds = [(0, 0), (0, 1), (0, 20), (0, 500), (1, 0), (30, 0), (2, 9998), (6, 14), (450, 550)]
    kinds += [(chooser.randrange(60), chooser.randrange(300)) for _ in range(6)]
    kinds = chooser.sample(kinds, chooser.randint(1, 6))
    counts = chooser.choices(kinds, k=chooser.choice([1, 2, 2, 3, 3, 4, 9]))
    counts = [pair[::-1] for pair in counts] if chooser.random() < 0.3 else counts
    keys = [f"group=G{i}_{s}_{f}" for i, (s, f) in enumerate(counts)]
    for key, values in ("better", "higher lower"), ("shrink", "yes no"), ("level", "0.5 0.95"):
        keys.append(f"{key}={chooser.choice(values.split())}")
    keys += ["outcome=fault", f"pick={chooser.randint(1, len(counts))}"]
    return f"/{chooser.choice(['many_groups', 'your_data'])}?{'&'.join(keys)}"


def check_nothing_to_rank(said, found, level):
    successes, trials = found["successes"], found["successes"] + found["failures"]
    assert "nothing to rank" in said
    assert not re.search(r"G\d", said)
    if trials and successes in (0, trials):
        side, bound = re.search(r"likely to be (under|over) (\S+%)", said).groups()
        edge = (1 - level) ** (1 / (trials + 1))
        assert side == ("over" if successes else "under")
        assert agrees(bound, edge if successes else 1 - edge)


def check_contest(said, tried, sign, shrunk):
    def raw(*groups):
        return sign * sum(g["successes"] for g in groups) / sum(g["trials"] for g in groups)

    top, *rest = sorted(tried.values(), key=lambda group: -group["best"])
    backed = raw(top) > (raw(*rest) if shrunk else max(map(raw, rest)))
    leader = re.search(r"single out (G\d)", said)
    assert (leader and leader[1]) == (top["name"] if top["best"] >= 0.95 and backed else None)
    named = re.findall(r"(G\d)\b.*?((?:under |over )?[\d.]+%)", said)
    assert [tried[name]["best"] for name, _ in named] == [
        group["best"] for group in [top, *rest][: len(named) or 1]
    ]
    assert all(agrees(text, tried[name]["best"]) for name, text in named)
    if "than another group's" in said:
        assert raw(top) <= max(map(raw, rest))


def check_row(cells, group, rankable):
    _, chance, _, raw, estimate, interval = cells
    assert agrees(chance, group["best"]) if rankable else chance == "–"
    assert agrees(raw, group["successes"] / group["trials"]) if group["trials"] else raw == "–"
    if estimate == "–":
        assert 0 in (group["successes"], group["failures"])
    else:
        assert agrees(estimate, group["mean"])
    ends = interval.split(" to ")
    assert agrees(ends[0], group["eti"][0])
    assert agrees(ends[-1], group["eti"][1])


@pytest.mark.parametrize("seed", range(120))
def test_every_word_follows_the_numbers(report, seed):
    link = random_link(seed)
    found, shown, text = report(link, "--json"), page(link + "&question=ranking"), report(link)
    better, said = re.search("better=([a-z]+)", link)[1], headline(shown)
    groups = {g["name"]: g | {"trials": g["successes"] + g["failures"]} for g in found["groups"]}
    tried = {name: group for name, group in groups.items() if group["trials"]}
    rankable = len(tried) > 1 and found["successes"] > 0 and found["failures"] > 0
    sign = 1 if better == "higher" else -1

    assert sum(group["best"] for group in groups.values()) == pytest.approx(1)
    assert {*re.findall("highest|lowest", text)} == {SUPERLATIVES[better]}
    assert {*re.findall("higher|lower", text)} <= {better}
    assert not re.search(r"× 10|\bnan\b|\b1 groups", text)
    assert "shrink=yes" in link or not re.search("learnt|borrows|average group", text)
    assert copied(link).endswith(said.removeprefix("The"))
    if rankable:
        check_contest(said, tried, sign, "shrink=yes" in link)
    else:
        check_nothing_to_rank(said, found, 0.5 if "level=0.5" in link else 0.95)

    rows = ranked(shown)
    assert {row[0] for row in rows[: len(tried)]} == {*tried}
    merits = [sign * groups[row[0]]["mean"] for row in rows if row[4] != "–"]
    assert merits == pytest.approx(sorted(merits, reverse=True), abs=1e-12)
    for row in rows:
        check_row(row, groups[row[0]], rankable)
