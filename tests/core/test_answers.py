"""Published figures, and cases small enough to check another way."""

import doctest
import importlib
import pkgutil
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import bayes_core
from bayes_core import (
    Beta,
    Binomial,
    Candidates,
    Comparison,
    Decision,
    Gamma,
    Grid,
    ImpossibleData,
    Normal,
    Poisson,
    Prediction,
    Sketch,
    Triangle,
    Uniform,
    p_value,
    update,
    weigh,
)
from tests.core.cases import TWO_HUMPS
from tests.core.oracle import close, conjugate_log_evidence, log_beta, mp

EURO = Binomial(140, 110)
FLAT = update(Uniform(), Binomial())


def printed(value, digits=6):
    return pytest.approx(value, abs=0.5 * 10**-digits)


def flat(successes, failures, grid=None):
    return update(Uniform(), Binomial(successes, failures), grid)


def test_the_euro_problem():
    coarse, fine = flat(140, 110, Grid(101)), flat(140, 110, Grid(201))
    triangle = update(Triangle(), EURO, Grid(101))
    assert (coarse.mode, triangle.mode) == (0.56, 0.56)
    assert (coarse.mean, triangle.mean) == printed((0.559524, 0.557435))
    assert (coarse.at(0.5), fine.at(0.5)) == printed((0.020977, 0.010488))
    assert flat(140, 110, Grid(100)).at(0.5) == 0
    three = coarse, fine, flat(140, 110)
    assert [p.below(0.6) for p in three] == printed([0.928955, 0.916452, 0.902975])
    assert [p.between(0.5, 0.6) for p in three] == printed([0.888, 0.882, 0.874], 3)


def test_ten_flips():
    posterior = flat(0, 10)
    assert (posterior.mean, posterior.median, posterior.mode) == printed((1 / 12, 0.061069, 0))
    assert posterior.density(0.2) == close(11 * 0.8**10)
    assert posterior.log_bayes_factor(0.5) == close(np.log(1024 / 11))
    assert posterior.log_bayes_factor(1) == np.inf
    assert p_value(posterior.data, 0.5) == close(2 / 1024)


def test_three_for_three():
    prior, data = Normal(0.26, 0.033).cut(0, 0.5), Binomial(3, 0)
    grid = update(prior, data, Grid(50, 0, 0.5))
    assert grid.evidence == printed(0.018425)
    assert (grid.before.mean, grid.mean) == printed((0.260, 0.272), 3)
    assert (grid.below(0.26), update(prior, data).below(0.26)) == printed((0.355324, 0.353542))
    assert Prediction(grid, 3).probability(3) == printed(0.021014)


def test_three_defects_in_2400():
    priors = Uniform(), Beta(0.5, 0.5), Beta.about(0.002, 1000)
    decisions = [Decision(update(prior, Binomial(3, 2397)), 0.0025) for prior in priors]
    assert flat(3, 2397).eti() == printed((0.00045, 0.00365), 5)
    assert [d.probability for d in decisions] == printed([0.849, 0.900, 0.926], 3)
    assert [d.clean_run for d in decisions] == [699, 412, 260]
    assert decisions[0].chance_of_clean_run == printed(0.36, 2)


def test_two_groups():
    gates = (20_034, 44_700 - 20_034), (20_119, 45_489 - 20_119)
    assert Comparison(*(flat(*gate) for gate in gates)).beats() == printed(0.962794)
    assert Comparison(*(flat(*gate, Grid()) for gate in gates)).beats() == printed(0.990, 3)
    trial = update(Beta(0.6, 0.4), Binomial(16, 7))  # from the R package phase1b
    assert Comparison(trial, trial.before).beats(0.1) == printed(0.4431067)


def test_the_world_cup():
    def teams(grid=None):
        return [update(Gamma(1.4, 1), Poisson(goals, 1), grid) for goals in (4, 2)]

    assert teams()[0].mean == close(2.7)
    assert Comparison(*teams()).beats() == printed(0.761449)
    assert Comparison(*teams(Grid(101, 0, 10))).beats() == printed(0.749937)
    scores = np.outer(*(Prediction(team, 1).probabilities(40) for team in teams()))
    assert (np.tril(scores, -1).sum(), scores.trace()) == printed((0.571, 0.165), 3)


def test_shapes_with_no_single_peak():
    assert np.isnan(FLAT.mode)
    assert FLAT.hdi() == []
    assert update(Sketch([0, 1, 1, 0]), Binomial()).hdi(0.3) == []
    assert len(update(Beta(0.5, 0.5), Binomial()).hdi()) == 2
    assert update(TWO_HUMPS, Binomial(5, 5)).median == close(0.4)  # the start of the gap
    assert update(Beta(1e-20, 1e-20), Binomial()).median == close(0.5)


def test_far_quantiles():
    assert flat(9, 0).quantile(1e-200) == close(1e-20)
    assert update(Gamma(1, 1), Poisson()).quantile(1 - 2**-40) == close(40 * np.log(2))


@pytest.mark.parametrize("q", [1e-12, 5e-7, 2e-5, 1 - 2e-5, 1 - 5e-7, 1 - 1e-12])
def test_both_tails_of_the_narrowest_gammas_keep_their_digits(q):
    shapes = 1e15 + 1e9 * np.arange(100)  # each rounds in its own way, so none passes by luck
    z = stats.norm.ppf(q)
    expected = z + (z * z - 1) / (3 * np.sqrt(shapes))  # Cornish–Fisher, good to 1e-14 here
    found = update(Gamma(shapes, 2.0**20), Poisson()).quantile(q)
    assert (found * 2**20 - shapes) / np.sqrt(shapes) == close(expected, rel=0, abs=1e-7)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ((3, 1), (1, 2)),
        ((2, 900), (300, 10)),
        ((0, 10**12), (40, 10**9)),
        ((5, 5), (10**11, 10**12)),
    ],
)
def test_beats_agrees_with_the_finite_sum(first, second):
    (a, b), (c, d) = np.add([first, second], 1).tolist()
    logs = [log_beta(c + i, b + d) - log_beta(1 + i, b) - mp.log(b + i) for i in range(a)]
    chance = mp.fsum(mp.exp(log - log_beta(c, d)) for log in logs)
    assert Comparison(flat(*first), flat(*second)).beats() == close(chance)


@pytest.mark.parametrize("sd", [1e-3, 1e-12])
@pytest.mark.parametrize("distance", [0.5, -6, -30])
def test_two_normals_differ_by_a_normal(sd, distance):
    mean = 0.3 + distance * sd
    pair = Comparison(update(Normal(mean, sd), Binomial()), update(Normal(0.3, sd), Binomial()))
    gap = stats.norm(mean - 0.3, sd * 2**0.5)
    assert (pair.beats(), pair.beats(sd)) == close(gap.sf([0, sd]))
    assert pair.swapped().expected_loss() == close(gap.var() * gap.pdf(0) + gap.mean() * gap.sf(0))
    assert pair.difference_interval(0.999999) == close(gap.interval(0.999999), abs=1e-6 * sd)


@pytest.mark.parametrize("shapes", [(0.05, 3), (40, 2e9)])
def test_the_ratio_of_two_gammas_is_a_beta_prime(shapes):
    pair = Comparison(*(update(Gamma(shape, 1), Poisson()) for shape in shapes))
    for level in (0.5, 0.999999):
        assert pair.ratio_interval(level) == close(stats.betaprime(*shapes).interval(level))


def test_ties_between_listed_values_count_for_neither():
    tenths = flat(0, 0, Grid(11))
    pair = Comparison(tenths, tenths)
    for steps in range(11):
        assert pair.beats(steps / 10) == close(sum(range(11 - steps)) / 121)
    assert (pair.difference(0.5), pair.expected_loss()) == close((0, 2 / 11))
    ends = update(Candidates([0, 1]), Binomial())
    assert Comparison(ends, ends).difference(0.25) == close(-1)
    assert Comparison(ends, update(Beta(1e-3, 1e-3), Binomial())).beats() == close(0.5)


@pytest.mark.parametrize("size", [2, 101, 10_001])
def test_a_grid_against_a_density(size):
    grid, exact = flat(0, 0, Grid(size)), flat(30, 20)
    x, truth = grid.points, stats.beta(31, 21)
    assert Comparison(grid, exact).beats(0.1) == close(truth.cdf(x - 0.1).mean())
    assert Comparison(exact, grid).beats(ratio=2) == close(truth.sf(2 * x).mean())
    loss = truth.mean() * stats.beta(32, 21).sf(x) - x * truth.sf(x)
    assert Comparison(grid, exact).expected_loss() == close(loss.mean())


def test_predictions_from_a_fine_grid():
    grid = flat(140, 110, Grid(10_001))
    prediction, counts = Prediction(grid, 1000), np.array([0, 300, 560, 999])
    trials = stats.binom(1000, grid.points[:, None])
    assert prediction.probabilities()[counts] == close(grid.probabilities @ trials.pmf(counts))
    assert prediction.above(counts) == close(grid.probabilities @ trials.sf(counts))
    surprise = Binomial(5, 10**4)  # likely only at points whose probability has underflowed
    sure = flat(10**4, 5, Grid(1001))
    assert sure.log_predictive(surprise) == close(update(sure, surprise).log_evidence)


def test_a_prediction_keeps_its_far_tail():
    chances = [mp.exp(conjugate_log_evidence(Beta(1, 271), Binomial(k, 50 - k))) for k in range(51)]
    tails = [mp.fsum(chances[k + 1 :]) for k in range(-1, 51)]
    assert Prediction(flat(0, 270), 50).above(np.arange(-1, 51)) == close(tails)


DECISIONS = [
    Decision(flat(3, 97), 0.05),
    Decision(flat(17, 3), 0.8, under=False, certainty=0.9),
    Decision(flat(6, 4, Grid(11)), 0.5),
    Decision(update(TWO_HUMPS, Binomial(5, 4)), 0.5, under=False),
    Decision(update(Candidates([0, 0.5, 1]), Binomial(1, 0)), 0.7, under=False),
    Decision(update(Gamma(1, 100), Poisson(1, 900.0)), 0.002),
    Decision(flat(0, 3), 0.01, backing=Binomial(0, 3)),  # "no", but for the data
    Decision(update(Beta(1, 200), Binomial(1, 3)), 0.05, backing=Binomial(1, 3)),  # "yes"
    Decision(update(Beta(40, 2), Binomial()), 0.8, under=False, backing=Binomial()),
    Decision(update(Gamma(1, 5000), Poisson(1, 90.0)), 0.002, backing=Poisson(1, 90.0)),
]
HUGE = [
    Decision(flat(10**9, 10**9), 0.49999),
    Decision(update(TWO_HUMPS, Binomial(7 * 10**6, 3 * 10**6)), 0.5),
    Decision(update(Beta(86, 1).cut(0, 0.33), Binomial(2 * 10**10, 0)), 0.33 - 4e-11),
]


def later(decision, count, size):
    more, before = decision.posterior.data.of(count, size), decision.backing
    backing = before and before.of(before.count + count, before.size + size)
    posterior = weigh(decision.posterior, more)
    return Decision(posterior, decision.threshold, decision.under, decision.certainty, backing)


@pytest.mark.parametrize("decision", DECISIONS + HUGE)
def test_the_clean_run_is_the_shortest_that_settles_it(decision):
    sizes = decision.clean_run - np.array([1, 0])
    assert list(later(decision, 0 if decision.under else sizes, sizes).verdict == 1) == [
        False,
        True,
    ]


@pytest.mark.parametrize("decision", DECISIONS)
def test_the_outlook_adds_up_every_outcome(decision):
    trials = isinstance(decision.posterior.data, Binomial)
    outlook = decision.outlook(150 if trials else 3000)
    assert (outlook.sizes[0], outlook.yes[0], outlook.no[0]) == (0, 0, 0)
    for size, yes, no in np.transpose(outlook)[1::20]:
        chances = Prediction(decision.posterior, size).probabilities(None if trials else 200)
        verdicts = later(decision, np.arange(len(chances)), size).verdict
        assert (yes, no) == close(
            (chances @ (verdicts == 1), chances @ (verdicts == -1)), abs=1e-11
        )


@pytest.mark.parametrize("mass", [0.01, 0.9, 0.999999])
@pytest.mark.parametrize("ends", [(0.2, 0.4), (1e-9, 0.999), (2e-12, 2.001e-12), (0.5, 0.500001)])
def test_a_beta_from_a_range_has_equal_tails(ends, mass):
    belief = update(Beta.between(*ends, mass), Binomial())
    assert (belief.below(ends[0]), belief.above(ends[1])) == close([(1 - mass) / 2] * 2)


def test_impossible_data():
    with pytest.raises(ImpossibleData, match="successes=1, failures=1"):
        flat(1, 1, Grid(2))
    batch = weigh(Candidates([0, 1]), Binomial(np.array([1, 1]), np.array([0, 1])))
    pair, prediction = Comparison(batch, FLAT), Prediction(batch, 5)
    answers = [
        *(batch.mean, batch.sd, batch.mode, batch.median, batch.below(0.5), batch.hdi()[0].low),
        *(pair.beats(), pair.expected_loss(), pair.difference(0.5), pair.ratio(0.5)),
        *(prediction.probability(1), prediction.above(1), prediction.quantile(0.5)),
        Decision(batch, 0.5).clean_run,
    ]
    assert np.isnan(answers).tolist() == [[False, True]] * len(answers)
    assert batch.log_evidence[1] == -np.inf


@pytest.mark.parametrize(
    ("attempt", "quoted"),
    [
        (lambda: Binomial(-3, 1), "-3"),
        (lambda: Binomial(1, 2.5), "2.5"),
        (lambda: Poisson(2, -1.5), "-1.5"),
        (lambda: Beta(1, -2), "-2"),
        (lambda: Beta.between(0.7, 0.2, 0.9), "0.7"),
        (lambda: Gamma(np.inf, 1), "inf"),
        (lambda: Normal(np.nan, 1), "nan"),
        (lambda: Triangle(1.5), "1.5"),
        (lambda: Sketch([1, -4]), "-4"),
        (lambda: Candidates([0.25, 0.25]), "0.25"),
        (lambda: Grid(1), "not 1"),
        (lambda: Uniform().cut(0.7, 0.2), "0.7"),
        (lambda: update(Beta(2, 3), Poisson(1, 1)), "Beta"),
        (lambda: update(Uniform(), Poisson(1, 1)), "Uniform"),
        (lambda: update(TWO_HUMPS.cut(0.45, 0.55), EURO), "0.45"),
        (lambda: update(Normal(2, 1e-12), EURO), "1e-12"),
        (lambda: FLAT.eti(95), "95"),
        (lambda: FLAT.log_bayes_factor(1.5), "1.5"),
        (lambda: Prediction(FLAT, 2.5), "2.5"),
        (lambda: Prediction(FLAT, 2).quantile(7), "7"),
        (lambda: Comparison(FLAT, FLAT).beats(ratio=-2), "-2"),
        (lambda: Comparison(FLAT, FLAT).difference(7), "7"),
        (lambda: Decision(FLAT, 0.5, certainty=0.4), "0.4"),
        (lambda: Decision(FLAT, 0.5).outlook(-9), "-9"),
    ],
)
def test_an_error_quotes_the_bad_value(attempt, quoted):
    with pytest.raises(ValueError, match=quoted):
        attempt()


def test_the_examples_in_the_docs_and_docstrings():
    page = Path(__file__).parents[2] / "docs" / "python.md"
    results = [doctest.testfile(str(page), module_relative=False, encoding="utf-8")]
    names = [found.name for found in pkgutil.walk_packages(bayes_core.__path__, "bayes_core.")]
    results += [doctest.testmod(importlib.import_module(name)) for name in ["bayes_core", *names]]
    assert results[0].attempted
    assert not any(result.failed for result in results)
