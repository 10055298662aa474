"""The words around the numbers: each headline answers the question that was asked."""

import math

import pytest
from scipy import stats

from tests.app.reading import ask, attribute, page

LOWER = "/two_groups?successes=12&failures=988&successes_b=30&failures_b=970&better=lower"
PUMPS = "/world_cup?events=1&exposure=4&events_b=9&exposure_b=4&better=lower&label=A&label_b=B"
RARE = "/your_data?successes=0&failures=1000&threshold=0.000001"
FEW = "/two_groups?successes=0&failures=20&successes_b=20&failures_b=9980&label=A&label_b=B"
THREE = "/your_data?group=A_2_9998&group=B_30_9970&group=C_0_20"
COINS = "prior=candidates_0.25_1_0.5_1_0.75_1"


def copied(link):
    """The sentence that Share offers."""
    (sentence,) = {t for t in attribute(ask(f"{link}&question=share"), "data-copy") if "With" in t}
    return sentence


@pytest.mark.parametrize(
    ("link", "said", "not_said"),
    [
        (LOWER, "lower for Gate 30 than for Gate 40 with probability 99.75%", "higher for"),
        (LOWER + "&question=choose", "the safer choice is Gate 30", "is Gate 40"),
        (LOWER + "&question=difference", "a change of about −", "lift"),
        (PUMPS, "Fewer goals win", "higher for"),
        (RARE, "Not settled yet", "agree:"),
        (RARE, "the data's own 0% is under the threshold", "No."),
        ("/your_data?successes=0&failures=0", "there are no data yet", "No."),
        ("/your_data?successes=1&failures=9&prior=beta_1_9999", "is over the threshold", "Yes."),
        ("/your_data?successes=0&failures=0&seen=90_100", "Is it under 0.25%? No.", "no data"),
        (FEW, "comes from the prior: the raw rates, 0% and 0.200%", "conflict"),
        (FEW.replace("s=20&s", "s=0&s"), "no data for A yet", "raw rates"),
        (
            "/world_cup?events=30&exposure=0.25&events_b=100&exposure_b=2",
            "France conflict",
            "no data",
        ),
        ("/world_cup?events=60&exposure=2&prior=uniform&support=0_10", "prior rules out", "nan"),
        ("/world_cup?events=0&exposure=0&prior=uniform", "spreads over every rate", "about 1.0 ×"),
        ("/euro?successes=125&failures=125&support=0.5_1", "favour fair over", "points to a bias"),
        ("/euro?successes=5100&failures=4900", "fair over biased by a factor of 10.8", "a bias"),
        ("/euro?successes=0&failures=0&prior=uniform&prior=beta_1_1", "no data yet", "swamp"),
        ("/euro?successes=1&failures=1&prior=beta_99_99&prior=beta_98_98", "alike", "swamp"),
        (f"/euro?{COINS}&question=range", "exactly 50%, whose chance is over 99.99%", "from 50%"),
        (f"/euro?{COINS}", "at least 95% likely", "Chance of 50% to"),
        (f"/euro?{COINS}&question=fair", "over the list of candidates", "Biased gave"),
        ("/euro?successes=200&failures=50&support=0.4_0.6", "a prior rules out", "swamp"),
        ("/world_cup?events=0&exposure=0&prior=uniform&question=next", "no data yet", "10⁻²¹"),
        ("/world_cup?question=own", "Start my own rate", "Counting each"),
        (
            THREE + "&better=higher&shrink=no",
            "C is last by raw rate, so that comes",
            "single out C",
        ),
        ("/euro?null=0.55&question=point", "seems to be 0.020977", "55%"),
        ("/euro?null=0.55&question=fair", "Is it exactly one value?", "Biased, or fair?"),
        ("/euro?successes=70&failures=50&seen=70_130&question=fair", "becomes 67.7%", "nan"),
        ("/baseball?question=fair", "0.035: twice the chance", "either side"),
        ("/your_data?group=A_5_95&group=B_5_95&pool=yes", "10 defects in 200", "differ,"),
        ("/euro?prior=sketch_1_2_1&support=0.5_1", "Drawn to run from 50% to 100%", "Cut to"),
        ("/ten_flips?seen=5_5", "estimate is 0.3333", "impossible"),
        ("/your_data?successes=0&failures=1195", "just under 95%", "is 95.0%"),
    ],
)
def test_what_a_page_says(link, said, not_said):
    text = page(link)
    assert said in text
    assert not_said not in text


def test_the_clean_units_that_a_rare_threshold_needs():
    needed = math.ceil(math.log(0.05) / math.log1p(-1e-6)) - 1001  # (1 − t)^(n + 1) ≤ 5%
    for text in (page(RARE), copied(RARE)):
        assert f"A yes would take {needed:,} more units with no defects" in text


@pytest.mark.parametrize(
    ("link", "said"),
    [
        (LOWER, "is lower for Gate 30 than for Gate 40 with probability 99.75%"),
        (RARE, "“not settled yet”. But that comes from the prior"),
        (FEW, "point the other way"),
        ("/euro?successes=0&failures=0", "there are no data yet"),
        ("/your_data?prior=beta_50_950", "conflict with this prior"),
    ],
)
def test_the_copied_sentence_carries_the_doubts(link, said):
    assert said in copied(link)


@pytest.mark.parametrize("length", [1, 12])
def test_the_pump_with_fewer_failures_wins_over_any_period(length):
    a, b = (stats.nbinom(1.4 + seen, 5 / (5 + length)) for seen in (1, 9))
    wins = sum(a.pmf(k) * b.sf(k) for k in range(200))
    said = page(PUMPS, ("future", str(length)))
    assert f"A wins {wins:.{1 + (wins > 0.99)}%} of the time" in said
    assert "future" in attribute(ask(PUMPS + "&future=1000"), "data-slider")  # the way back


def test_below_leaves_out_a_candidate_at_the_average():
    weights = [0.2**3, 8 * 0.26**3, 0.3**3]
    said = page("/baseball?prior=candidates_0.2_1_0.26_8_0.3_1")
    assert f".260 is {weights[0] / sum(weights):.1%}" in said


def test_a_flat_prior_on_a_rate_cuts_nothing_and_a_drawings_range_goes_with_it():
    link = "/world_cup?events=60&exposure=2"
    flat = ask(link, ("choose_family prior", "uniform"))
    assert "support" not in flat.link
    assert "about 30.5" in page(f"/world_cup?{flat.link}")  # Gamma(61, 2)
    drawn = ("choose_family prior", "sketch")
    assert "about 30.5" in page(link, drawn)
    assert "support" not in ask(link, drawn, ("choose_family prior", "gamma")).link
    assert "support=0_99" in ask(link + "&support=0_99", drawn, ("use_prior", "uniform")).link


def test_a_region_in_two_pieces_has_an_error_at_each_end(report):
    link = "/euro?successes=4&failures=5&prior=sketch_0_1_9_1_0_0_0_1_9_1_0&interval=hdi"
    found = report(link, "--json")["results"][0]
    ends = zip(found["grid"]["hdi"], found["exact"]["hdi"], strict=True)
    errors = [f"{a - c:.6f} and {b - d:.6f}" for (a, b), (c, d) in ends]
    assert "; ".join(errors).replace("-", "−") in page(link)
