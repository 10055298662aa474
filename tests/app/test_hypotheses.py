"""Named hypotheses, against exact fractions and the textbooks' answers."""

import math
import random
import re
import subprocess
import sys
from fractions import Fraction as F
from urllib.parse import urlencode

import pytest

from tests.app.reading import ask, attribute, page
from tests.app.taking import taken

COOKIES = "hypothesis=Bowl+1_1&hypothesis=Bowl+2_1&clue=vanilla_3/4_1/2&observed=vanilla"
DOORS = "hypothesis=one_1&hypothesis=two_1&hypothesis=three_1&clue=opens_1/2_1_0&observed=opens"
TWINS = "hypothesis=identical_1&hypothesis=fraternal_2&clue=a+brother_2_1&observed=a+brother"
DICE = (
    "".join(f"hypothesis=d{sides}_1&" for sides in (4, 6, 8, 12, 20))
    + "clue=5_0_1/6_1/8_1/12_1/20&clue=9_0_0_0_1/12_1/20&clue=15_0_0_0_0_1/20&observed=5&observed=9"
)
TWO = "hypothesis=a_1&hypothesis=b_1"


@pytest.mark.parametrize(
    ("query", "posterior", "following"),
    [
        ("", [F(19, 118), F(99, 118)], {"positive": F(23, 118)}),  # Bite Size Bayes
        (COOKIES, [F(3, 5), F(2, 5)], {"vanilla": F(13, 20)}),  # Think Bayes
        (DOORS, [F(1, 3), F(2, 3), 0], {"opens": F(5, 6)}),
        (TWINS, [F(1, 2), F(1, 2)], {}),
        (DICE, [0, 0, 0, F(25, 34), F(9, 34)], {"5": F(19, 255), "9": F(19, 255), "15": F(9, 680)}),
        (f"{TWO}&clue=door_3_1_1/4&observed=door_3", [F(4, 5), F(1, 5)], {"door_3": F(17, 20)}),
        (f"{TWO}&clue=rain_0.9_0.7&observed=not+rain", [F(1, 4), F(3, 4)], {"rain": F(3, 4)}),
    ],
)
def test_the_textbook_answers(report, query, posterior, following):
    found = report(f"/hypotheses?{query}", "--json")
    assert [row["posterior"] for row in found["hypotheses"]] == pytest.approx(
        [*map(float, posterior)]
    )
    assert found["next"] == pytest.approx({clue: float(p) for clue, p in following.items()})


@pytest.mark.parametrize("seed", range(25))
def test_random_tables_agree_with_exact_fractions_in_the_report_the_words_and_the_script(
    report, seed
):
    pick = random.Random(seed)
    names = [f"h_{i}" for i in range(pick.choice([2, 2, 3, 20]))]
    weights = [F(pick.randint(1, 99), pick.choice([1, 3, 100])) for _ in names]
    clues = {clue: [F(pick.randint(1, 12), 12) for _ in names] for clue in "xyz"}
    observed = pick.choices("xyz", k=pick.choice([1, 2, 100]))
    pairs = [
        ("hypothesis", f"{name}_{weight}") for name, weight in zip(names, weights, strict=True)
    ]
    pairs += [("clue", "_".join([clue, *map(str, column)])) for clue, column in clues.items()]
    link = "/hypotheses?" + urlencode(pairs + [("observed", clue) for clue in observed])
    products = [
        w / sum(weights) * math.prod(clues[c][i] for c in observed) for i, w in enumerate(weights)
    ]
    posterior = [float(product / sum(products)) for product in products]

    found = report(link, "--json")
    assert [row["posterior"] for row in found["hypotheses"]] == pytest.approx(posterior, rel=1e-9)
    assert found["log_evidence"] == pytest.approx(math.log(sum(products)))
    said = page(link)
    if leader := re.search("The likeliest is “h_(.*?)”", said):
        assert posterior[int(leader[1])] == max(posterior)
    if risen := re.search("the chance of “h_(.*?)” has risen", said):
        assert posterior[int(risen[1])] > weights[int(risen[1])] / sum(weights)
        assert ("It is the likeliest" in said) <= (posterior[int(risen[1])] == max(posterior))
    if seed < 5:
        script = taken(link)["py"]
        ran = subprocess.run([sys.executable, "-I", "-c", script], capture_output=True, text=True)
        printed = [float(line.rpartition(" ")[2]) for line in ran.stdout.splitlines()[1:]]
        assert printed == pytest.approx(posterior, rel=1e-9)


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("", "Of the 590 who test positive, 95 are ill and 495 are well"),
        ("", "ill 0.01 0.95 0.0095 0.0095 ÷ 0.059 = 0.161"),
        ("question=odds", "were 1 to 99, and are now 19 to 99"),
        ("question=base", "the base rate would have to be 5.0%"),
        ("question=next", "“positive” 19.5%, “not positive” 80.5%"),
        (COOKIES, "Bowl 1 1/2 3/4 3/8 3/8 ÷ 5/8 = 3/5"),
        (COOKIES, "Of the 625 that give “vanilla”, 375 are Bowl 1 and 250 are Bowl 2"),
        (DOORS, "two 1/3 1 1/3 1/3 ÷ 1/2 = 2/3"),
        (DOORS + "&question=areas", "one 33.3%, two 66.7%, three 0%"),
        (DICE, "1/2000 ÷ 17/9000 = 9/34"),
        (DOORS, "Picture 3,000 cases. Of the 1,500 that give “opens”, 500 are one"),
        (f"{TWO}&clue=c_0.1_0.3&observed=c", "the chance of “a” has fallen from 50.0% to 25.0%"),
        (f"{TWO}&clue=c_1e15_1e-300&question=odds" + "&observed=c" * 2, "are now 1.0 × 10⁶³⁰ to 1"),
        (TWINS, "a ratio and not a chance"),
        (TWINS, "2 hypotheses share the lead, at 50.0% each"),
        (TWO, "No clue has been seen yet"),
        (f"{TWO}&clue=c_0_0&observed=c", "No hypothesis with any weight could have given “c”"),
        ("hypothesis=a_0&hypothesis=b_0", "Every prior weight is 0"),
    ],
)
def test_what_the_page_says(query, said):
    assert said in page(f"/hypotheses?{query}")


def test_another_table_is_not_told_as_the_medical_test():
    assert not re.search(
        r"\bill|people|positive", page(f"/hypotheses?{COOKIES}").partition("Present")[2]
    )


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        (f"{TWO}&clue=c_0.5", "“c” has 1 likelihood, but needs 2"),
        (f"{TWO}&clue=c_0.5_0.2_0.1", "“c” has 3 likelihoods, but needs 2"),
        (f"{TWO}&clue=c_1_1_0&observed=c", "“c” has 3 likelihoods, but needs 2"),
        (f"{TWO}&clue=c_1_1&observed=d", "“d” was observed, but is not a clue"),
        (f"{TWO}&hypothesis=a_2", "“a” is there twice"),
        ("hypothesis=a_1", "2 to 20 hypotheses"),
        ("observed=positive", "2 to 20 hypotheses"),
        (f"{TWO}&hypothesis=c_-1", "NAME_WEIGHT"),
        (f"{TWO}&hypothesis=c_1/0", "NAME_WEIGHT"),
        ("".join(f"hypothesis=h{i}_1&" for i in range(21)), "only 20 times"),
    ],
)
def test_a_bad_table_is_refused_by_cause(refusal, query, cause):
    assert cause in refusal(f"/hypotheses?{query}")


def test_editing_the_table_keeps_fractions_and_what_was_observed():
    reply = ask(
        "/hypotheses",
        ("rename clue.0", "test_2"),
        ("observe", "not test_2"),
        ("add_hypothesis", ""),
        ("clue.0.2", "1/3"),
        ("remove_entry", "hypothesis.1"),
        ("observe", "test_2"),
        ("undo_clue", ""),
    )
    assert reply.notices == []
    assert "1/3" in attribute(reply, "value")
    # 0.95 × 0.05 against 1/3 × 2/3
    assert f"{2 / 9 / (2 / 9 + 0.0475):.1%}" in page(f"/hypotheses?{reply.link}")
    assert len(attribute(reply, "data-slider")) == 4
