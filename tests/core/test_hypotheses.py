"""Named hypotheses and a table of clues, against exact fractions."""

from fractions import Fraction

import numpy as np
import pytest

from bayes_core import Candidates, Clues, ImpossibleData, update, weigh
from tests.core.oracle import close, mp

TEST = {"ill": {"+": 0.95, "-": 0.05}, "well": {"+": 0.05, "-": 0.95}}
BASE = {"ill": 1, "well": 99}


def test_the_medical_test():
    posterior = update(BASE, Clues(TEST, ["+"]))
    assert (posterior.at("ill"), posterior.evidence) == close((95 / 590, 0.059))
    assert posterior.before.at("ill") == close(0.01)
    assert np.exp(posterior.log_predictive(Clues(TEST, ["+"]))) == close(115 / 590)
    assert posterior.log_bayes_factor("well") == close(np.log(59 / 50))
    twice = update(posterior, Clues(TEST, ["+"]))
    assert twice.probabilities == close(update(BASE, Clues(TEST, {"+": 2})).probabilities)


def test_names_keep_their_order_and_may_be_of_any_kind():
    doors = {"door 3": 0, ("door", 1): Fraction(1, 2), 2: 1}
    posterior = update(Candidates(list(doors)), Clues({d: {3: p} for d, p in doors.items()}, [3]))
    assert posterior.hypotheses.tolist() == list(doors)
    assert [posterior.at(door) for door in doors] == close([0, 1 / 3, 2 / 3])


def test_a_thousand_clues_do_not_underflow():
    table = {"a": {"x": 1e-3, "y": 2e-3}, "b": {"x": 2e-3, "y": 1e-3}, "c": {"x": 1, "y": 1}}
    posterior = update({"a": 1, "b": 1, "c": 0}, Clues(table, ["x"] * 501 + ["y"] * 499))
    assert posterior.probabilities == close([1 / 5, 4 / 5, 0])
    assert posterior.log_evidence == close(mp.log(mp.mpf(10) ** -3000 * (2**499 + 2**501) / 2))
    assert "4.092e-2850" in repr(posterior)


def test_likelihood_ratios_may_be_over_1():
    table = {"guilty": {"match": 1e6}, "innocent": {"match": 1}}
    posterior = update({"guilty": 1, "innocent": 1e6}, Clues(table, ["match"]))
    assert posterior.at("guilty") == close(0.5)
    assert posterior.log_predictive(Clues(table, ["match"])) == close(np.log(500_000.5))
    assert update(posterior, Clues(table, ["match"] * 1000)).at("guilty") == 1


def test_impossible_clues():
    clues = Clues({"a": {"x": 0, "y": 1}, "b": {"x": 1, "y": 0}}, ["x"])
    posterior = weigh({"a": 1, "b": 0}, clues)
    assert np.isnan([*posterior.probabilities, posterior.log_predictive(clues)]).all()
    assert (posterior.log_evidence, posterior.before.at("a")) == (-np.inf, 1)
    with pytest.raises(ImpossibleData):
        update({"a": 1, "b": 0}, clues)


@pytest.mark.parametrize("slider", range(4))
def test_any_number_may_be_a_batch(slider):
    def answers(value):
        weight, hit, miss, count = (value if i == slider else 1 for i in range(4))
        table = {"a": {"x": hit / 4, "y": miss / 4}, "b": {"x": 0.5, "y": 0.5}}
        posterior = weigh({"a": weight, "b": 3}, Clues(table, {"x": count}))
        ahead = posterior.log_predictive(Clues(table, ["y"]))
        return [*posterior.probabilities, posterior.at("b"), posterior.log_evidence, ahead]

    stops = np.array([0, 2])  # as many stops as hypotheses, so that a mixed-up axis would show
    assert np.transpose(answers(stops)) == close([answers(stop) for stop in stops], rel=1e-12)


def test_names_are_drawn_by_their_probability():
    draws = Candidates(["never", "often", "seldom"], [0, 3, 1]).draw(4000, seed=1).tolist()
    assert (draws.count("never"), draws.count("often")) == (0, pytest.approx(3000, abs=140))


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: Clues(TEST, ["?"]), "'ill' needs a likelihood of '\\?'"),
        (lambda: Clues(TEST, "+"), "in a list"),
        (lambda: Clues(TEST, {"+": 1.5}), "whole number.* not 1.5"),
        (lambda: Clues({"ill": 0.95}), "the table must be like"),
        (lambda: Clues({"ill": {"+": -1}}), "0 or more, not -1"),
        (lambda: update({"sick": 1}, Clues(TEST)), "in the table, not 'sick'"),
        (lambda: update({"ill": 0, "well": 0}, Clues(TEST)), "not all 0"),
        (lambda: Candidates(["ill", "ill"]), "must differ"),
        (lambda: update(BASE, Clues(TEST)).mean, "must be numbers, not \\['ill', 'well'\\]"),
        (lambda: update(BASE, Clues(TEST)).at("sick"), "one of the hypotheses, not 'sick'"),
    ],
)
def test_a_slip_is_explained(attempt, words):
    with pytest.raises(ValueError, match=words):
        attempt()
