"""Numbers as they are shown."""

import numpy as np
import pytest

from bayes_explorer.display.numbers import Style, chance, factor, precise, uncertain
from bayes_explorer.display.text import readings
from bayes_explorer.lessons import page_at
from bayes_explorer.questions.flips import hidden_value
from tests.app.reading import ask


@pytest.mark.parametrize(
    ("p", "text"),
    [
        (0.0, "0%"),
        (uncertain(0.0), "less than 10⁻³⁰⁰"),
        (3.48e-18, "3.5 × 10⁻¹⁸"),
        (0.00016, "0.016%"),
        (0.0625 - 1e-12, "6.3%"),
        (0.99949, "99.95%"),
        (0.99999, "over 99.99%"),
        (uncertain(1.0), "over 99.99%"),
        (np.nan, "–"),
    ],
)
def test_chances(p, text):
    assert chance(p) == readings(chance(np.array([p, 0.5])), 2)[0] == text


@pytest.mark.parametrize(
    ("kind", "x", "sd", "text"),
    [
        ("percent", 0.559524, 0.031, "56.0%"),
        ("percent", 0.0016653, 0.00083, "0.167%"),
        ("percent", 4.8e-5, 0.06, "0.005%"),
        ("percent", 0.99996, 0.06, "99.996%"),
        ("percent", 0.4, 4.9e-7, "40.000000%"),
        ("percent", 3.7e-162, 0.01, "3.7 × 10⁻¹⁶²"),
        ("average", 0.2722, 0.032, ".272"),
        ("average", 1.0, 0.1, "1.000"),
        ("number", 1234567.8, 1100, "1,234,600"),
        ("one_in", 0.001, 0.0005, "1 in 1,000"),
    ],
)
def test_estimates(kind, x, sd, text):
    assert Style(kind).value(x, sd) == text


def test_factors_beyond_a_floats_range_and_narrow_posteriors():
    assert factor(-np.log(2.0977)) == "2.0977"
    assert factor(7210.69109056) == "3.7 × 10³¹³¹"  # 7210.691 / ln 10 = 3131.5633
    assert precise(0.40000049, 4.9e-7) == "0.40000049"


def test_a_mystery_coins_link_replays_the_same_in_every_release():
    # printf 7:0 | sha256sum begins f5ff61d7b533, and 7:1 to 7:8 give these flips.
    scenario = ask("/ten_flips?successes=0&failures=0&seed=7", *[("simulate", "1")] * 8).scenario
    assert (hidden_value(7), scenario.problem.flips) == (0.91, "HHHHHTHH")


@pytest.mark.parametrize(
    ("successes", "failures"), [(140, 110), (0, 9), (9, 0), (3, 2397), (1, 1), (999, 1)]
)
def test_a_made_up_order_is_a_possible_one(successes, failures):
    s = page_at("euro").opening.with_data(successes=successes, failures=failures)
    tally = s.problem.data_after(s, np.arange(successes + failures + 1)).successes
    assert (tally[0], tally[-1]) == (0, successes)
    assert set(np.diff(tally)) <= {0, 1}
