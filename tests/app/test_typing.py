"""What is typed is read as the page prints it, refused in the page's words, and never lost."""

import re

import pytest

from tests.app.reading import ask

CANDIDATES = "/euro?prior=candidates_0.2_1_0.4_3"


@pytest.mark.parametrize(
    ("link", "name", "typed", "written"),
    [
        ("/euro", "successes", " 1,400 ", "successes=1400"),
        ("/euro", "successes", "1e6", "successes=1000000"),
        ("/euro", "between.1", "57", "between=0.5_0.57"),
        ("/euro", "between.0", "1/4", "between=0.25_0.6"),
        ("/euro", "level", "89,5 %", "level=0.895"),
        ("/baseball", "null", ".300", "null=0.3"),
        ("/baseball", "null", "0,300", "null=0.3"),
        ("/baseball", "null", "30%", "null=0.3"),
        ("/baseball", "null", "1.000", "null=1"),
        ("/world_cup", "exposure", "12,000", "exposure=12000"),
        ("/world_cup", "exposure", "1,234.5", "exposure=1234.5"),
        ("/your_data", "threshold", "50 ppm", "threshold=5e-05"),
        ("/your_data?units=ppm", "threshold", "1,500", "threshold=0.0015"),
        ("/your_data?units=one_in", "threshold", "1 in 2,000", "threshold=0.0005"),
        ("/world_cup", "prior.1", "2.5 × 10⁻³", "prior=gamma_1.4_0.0025"),
        *(
            ("/euro", "cut_prior", typed, "support=0.2_0.8")
            for typed in ("20% to 80%", "0.2 to 0.8", "20-80%", "1/5 to 4/5", ".2 .8", "2e-1–.8")
        ),
        ("/world_cup", "set_span", "0 to 12,000", "span=0_12000"),
        (CANDIDATES, "type_prior prior", "1/4,50%:2,.75", "prior=candidates_0.25_1_0.5_2_0.75_1"),
        (CANDIDATES, "type_prior prior", "0.1: 1,000, 0.2", "prior=candidates_0.1_1000_0.2_1"),
    ],
)
def test_a_box_takes_a_number_as_the_page_prints_it(link, name, typed, written):
    assert f"{written}&" in ask(link, (name, typed)).link + "&"


@pytest.mark.parametrize(
    ("link", "name", "typed", "cause"),
    [
        ("/euro", "successes", "1.000", "could mean 1000 or 1"),
        ("/euro", "level", "150", "from 1% to 99.9999%"),
        ("/world_cup", "exposure", "0", "Matches must be a number above 0"),
        (CANDIDATES, "type_prior prior", "1/4, 1/2 8, 3/4", "“1/2 8” will not do"),
        (CANDIDATES, "type_prior prior", "25, 50", "from 0 to 1"),
        (CANDIDATES, "type_prior prior", "0.5, 50%", "the values must differ"),
        (CANDIDATES, "cut_prior", "0.6 to 0.9", "must keep some of the prior"),
        ("/euro?prior=sketch_1_2", "type_prior prior", "0 0 0", "not all 0"),
        ("/euro?prior=sketch_1_2", "type_prior prior", "7", "2 to 101 heights"),
        ("/euro?prior=beta_2_2", "cut_prior", "80% to 20%", "two rising numbers"),
        ("/two_groups?prior=beta_2_2", "prior.0", "1e-9", "at least 1e-06 on this page"),
        ("/world_cup?prior=gamma_2_1e9", "prior.mean", "1e9", "goes past a limit"),
        ("/world_cup?prior=sketch_1_2&support=0_9", "cut_prior", "", "needs a range"),
        ("/ten_flips?successes=1000000000000", "add_flips", "H", "goes past a limit"),
    ],
)
def test_a_refusal_is_in_the_pages_words_and_changes_nothing(link, name, typed, cause):
    reply = ask(link, (name, typed))
    (notice,) = reply.notices
    assert cause in notice
    assert not re.search("_|=|[A-Z]{3}", notice)
    assert reply.link == ask(link).link


@pytest.mark.parametrize(
    ("link", "away", "back"),
    [
        (CANDIDATES, ("choose_family prior", "beta"), ("choose_family prior", "candidates")),
        (CANDIDATES, ("use_prior", "uniform"), ("choose_family prior", "candidates")),
        ("/baseball", ("choose_family prior", "uniform"), ("choose_family prior", "normal")),
        (
            "/world_cup?prior=sketch_1_5_2&support=1_7",
            ("choose_family prior", "gamma"),
            ("choose_family prior", "sketch"),
        ),
        ("/two_groups?prior_b=beta_3_4", ("separate_priors", ""), ("separate_priors", "")),
        ("/two_groups", ("drop_group", ""), ("add_group", "")),
    ],
)
def test_what_was_left_comes_back(link, away, back):
    assert ask(link, away).link != ask(link).link == ask(link, away, back).link


def test_a_new_shape_starts_near_the_old_one():
    reply = ask("/baseball", ("choose_family prior", "beta"))
    a, b = map(float, re.search("beta_(.*?)_(.*?)&", reply.link).groups())
    assert a / (a + b) == pytest.approx(0.26, abs=0.001)
