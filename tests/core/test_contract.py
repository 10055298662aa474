"""What holds for every family of prior and of likelihood."""

import dataclasses
import pickle

import numpy as np
import pytest

import bayes_core
from bayes_core import Binomial, Candidates, Comparison, Decision, Grid, Normal, Prediction, update
from tests.core.cases import EXTREME, LISTED, ORDINARY, WAVY
from tests.core.oracle import close, mp, oracle

ordinary = pytest.mark.parametrize(("prior", "data"), ORDINARY, ids=repr)
every = pytest.mark.parametrize(("prior", "data"), ORDINARY + EXTREME, ids=repr)
any_family = pytest.mark.parametrize(("prior", "data"), ORDINARY + LISTED, ids=repr)


def test_every_family_has_a_case():
    classes = [value for value in vars(bayes_core).values() if dataclasses.is_dataclass(value)]
    families = {c for c in classes if c.__module__.split(".")[1] in ("priors", "likelihoods")}
    assert len(families) >= 10
    assert families <= {type(part) for case in ORDINARY + LISTED for part in case}


@any_family
def test_a_table_is_prior_times_likelihood_over_the_total(prior, data):
    table = update(prior, data, Grid(41, 0.01, 0.99))
    likelihood = np.exp([data.log_likelihood(each) for each in table.hypotheses])
    if isinstance(prior, Candidates):
        weights = [prior.weights[prior.values.index(each)] for each in table.hypotheses]
    else:
        low, high = prior.bounds
        weights = [np.exp(prior.log_density(x)) * (low <= x <= high) for x in table.hypotheses]
    product = weights * likelihood / sum(weights)
    assert table.probabilities == close(product / product.sum(), rel=1e-11)
    assert table.evidence == close(product.sum(), rel=1e-11)
    assert table.before.probabilities == close(np.divide(weights, sum(weights)), rel=1e-11)
    assert table.before.log_predictive(data) == close(table.log_evidence, rel=1e-11)


@any_family
def test_nothing_can_be_changed(prior, data):
    for value in prior, data, update(prior, data), update(prior, data, Grid()):
        for name in "mean", "data", "anything":
            with pytest.raises(AttributeError):
                setattr(value, name, 3)


@ordinary
def test_a_posterior_survives_pickling(prior, data):
    posterior = update(prior, data)
    assert pickle.loads(pickle.dumps(posterior)).eti() == posterior.eti()


@ordinary
def test_a_prior_knows_its_own_mean_and_sd(prior, data):
    truth = oracle(prior, data.blank)
    whole_bell = isinstance(prior, Normal)  # which the oracle would cut at 0
    assert (prior.mean, prior.sd) == close((1.4, 2) if whole_bell else (truth.mean, truth.sd))
    draws = prior.draw(4000, seed=1)
    assert (draws.mean(), draws.std()) == close((prior.mean, prior.sd), rel=0, abs=0.1 * prior.sd)


@ordinary
def test_draws_follow_the_posterior_and_the_seed(prior, data):
    posterior, truth = update(prior, data), oracle(prior, data)
    draws = posterior.draw(4000, seed=1)
    assert [truth.below(x) for x in np.quantile(draws, [0.1, 0.4, 0.9])] == close(
        [0.1, 0.4, 0.9], abs=0.04
    )
    assert draws.tolist() == posterior.draw(4000, seed=1).tolist()
    assert draws.tolist() != posterior.draw(4000, seed=2).tolist()


@ordinary
def test_the_corners_span_the_range_with_a_hump_between_each_two(prior, data):
    posterior = update(prior, data)
    corners, humps = posterior.corners, posterior.humps
    assert posterior.bounds == (max(prior.bounds[0], 0), min(prior.bounds[1], data.scale.top))
    assert corners.tolist() == [posterior.bounds[0], *prior.knots, posterior.bounds[1]]
    assert np.all((corners[:-1] <= humps) & (humps <= corners[1:]))


@every
def test_summaries_agree_with_the_oracle(prior, data):
    posterior, truth = update(prior, data), oracle(prior, data)
    assert (posterior.mean, posterior.sd) == close((truth.mean, truth.sd))
    assert posterior.log_evidence == close(truth.log_evidence, abs=1e-6)
    for q in (5e-7, 0.025, 0.5, 1 - 5e-7):
        assert truth.is_quantile(posterior.quantile(q), q)
    for level in (0.01, 0.999999):
        assert truth.is_region(posterior.hdi(level), level)
    assert truth.is_mode(posterior.mode) if data.size else np.isnan(posterior.mode)


@every
def test_far_tails_and_slivers_keep_their_digits(prior, data):
    posterior, truth = update(prior, data), oracle(prior, data)
    low, high = posterior.mean - 30 * posterior.sd, posterior.mean + 30 * posterior.sd
    sliver = posterior.mean, posterior.mean * (1 + 1e-12)
    for ends in ((0, max(low, posterior.mean / 1e5)), (high, np.inf), sliver):
        chance = truth.between(*ends)
        assert posterior.between(*ends) == close(chance)
        assert posterior.log_between(*ends) == close(mp.log(chance), abs=1e-6)


@every
def test_density_agrees_with_the_oracle(prior, data):
    posterior = update(prior, data)
    x = posterior.quantile(0.9) or posterior.mean
    assert posterior.density(x) == close(mp.exp(oracle(prior, data).log_density(x)))


@every
def test_a_posterior_ties_with_its_twin(prior, data):
    twins = Comparison(update(prior, data), update(prior, data))
    assert twins.beats() == close(0.5)
    assert 0 < twins.expected_loss() <= twins.first.sd / 3**0.5 * (1 + 1e-6)  # Glasser's bound


@ordinary
def test_the_grid_converges_to_the_exact_answer(prior, data):
    exact, top = update(prior, data), min(data.scale.top, 20)
    grids = [update(prior, data, Grid(size, 0, top)) for size in (11, 10_001)]
    coarse, fine = (abs(grid.mean - exact.mean) + abs(grid.sd - exact.sd) for grid in grids)
    assert fine < min(coarse / 10, 0.03 * exact.sd)  # slowest where a density is infinite
    assert grids[1].eti() == close(exact.eti(), abs=0.03 * exact.sd)


@ordinary
def test_predictions_agree_with_the_oracle(prior, data):
    prediction, truth = Prediction(update(prior, data), 4), oracle(prior, data)
    chances = prediction.probabilities(up_to=150)
    if isinstance(data, Binomial):
        assert chances[3] == close(truth.expect(lambda x: 4 * x**3 * (1 - x)))
    else:
        assert chances[3] == close(truth.expect(lambda x: (4 * x) ** 3 * mp.exp(-4 * x) / 6))
    counts, totals = np.arange(4.0), chances.cumsum()
    assert prediction.at_most(counts) == close(totals[:4])
    assert prediction.above(counts) == close(1 - totals[:4])
    assert prediction.interval(0.9) == tuple(totals.searchsorted([0.05, 0.95]))
    mean = chances @ np.arange(151)
    sd = np.sqrt(chances @ (np.arange(151) - mean) ** 2)
    assert (prediction.mean, prediction.sd) == close((mean, sd))


@ordinary
@pytest.mark.parametrize("on_grid", [False, True])
def test_a_batch_equals_its_rows(prior, data, on_grid):
    unit = update(prior, data).mean

    def answers(extra, points, level, share, size):
        grid = Grid(points, 0, min(data.scale.top, 8)) if on_grid else None
        posterior = update(prior, data.of(data.count + extra, data.size + extra), grid)
        pair = Comparison(posterior, update(prior, data))
        decision = Decision(posterior, unit * share, certainty=(1 + level) / 2)
        return [
            *(posterior.mean, posterior.sd, posterior.median, posterior.mode),
            *(*posterior.eti(level), *posterior.hdi(level)[0], posterior.log_evidence),
            *(posterior.below(unit * share), pair.beats(unit * share), pair.expected_loss()),
            *(*pair.difference_interval(level), *pair.ratio_interval(level)),
            *(*Prediction(posterior, size).interval(level), Prediction(posterior, size).above(1)),
            *(decision.clean_run, decision.chance_of_clean_run),
        ]

    rows = [(0, 31, 0.5, 0.9, 3), (40, 101, 0.95, 1.2, 1000)]
    batch = np.array(answers(*np.array(rows, dtype=float).T))
    for index, row in enumerate(rows):
        assert batch[:, index] == close(answers(*row), rel=1e-8)


@pytest.mark.parametrize("grid", [None, Grid(1001)])
def test_one_posterior_answers_a_batch_of_questions(grid):
    posterior, other = update(WAVY, Binomial(14, 11), grid), update(WAVY, Binomial(9, 20))
    questions = [
        lambda p: posterior.eti(p).high,
        lambda p: posterior.hdi(p)[0].low,
        lambda p: posterior.between(p / 2, p),
        lambda p: Comparison(posterior, other).beats(margin=p),
        lambda p: Comparison(other, posterior).beats(ratio=p),
        lambda p: Comparison(posterior, other).difference(p),
        lambda p: Decision(posterior, p).clean_run,
        lambda p: Decision(posterior, 0.6, certainty=(1 + p) / 2).clean_run,
        lambda p: Prediction(posterior, np.round(100 * p)).interval().high,
        lambda p: Prediction(posterior, np.round(100 * p)).probability(15),
    ]
    for question in questions:
        assert question(np.array([0.2, 0.9])) == close([question(0.2), question(0.9)], rel=1e-9)


def test_a_sketch_of_101_heights_agrees_with_the_oracle():
    posterior, truth = update(WAVY, Binomial(14, 11)), oracle(WAVY, Binomial(14, 11))
    assert (posterior.mean, posterior.sd) == close((truth.mean, truth.sd))
    assert len(posterior.hdi()) > 2
    assert truth.is_region(posterior.hdi(), 0.95)
