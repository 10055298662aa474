"""Priors and likelihoods written as a user would write them."""

import math
from dataclasses import dataclass

import numpy as np
import pytest
from scipy import stats

from bayes_core import (
    Beta,
    Binomial,
    Candidates,
    Comparison,
    Decision,
    Gamma,
    Grid,
    Normal,
    Poisson,
    Prediction,
    Prior,
    Uniform,
    update,
)
from tests.core.oracle import close


class Train:
    """A locomotive's number, from a fleet of unknown size."""

    def __init__(self, seen):
        self.seen = seen

    def log_likelihood(self, fleet):
        return -math.log(fleet) if fleet >= self.seen else -math.inf


@dataclass
class Measurements:
    values: np.ndarray
    scale: float

    def log_likelihood(self, mean):
        return stats.norm.logpdf(self.values, mean, self.scale).sum()


@dataclass(frozen=True)
class RandomisedResponse(Binomial):
    forced: float = 0.5  # the chance of being told to say yes

    def log_likelihood(self, x):
        return stats.binom.logpmf(self.successes, self.size, self.forced + (1 - self.forced) * x)


def two_humps(x):
    return np.logaddexp(stats.beta.logpdf(x, 500, 500), stats.beta.logpdf(x, 90, 10))


class Mixture(Prior):
    def log_density(self, x):
        return two_humps(x)

    def slopes(self, x):
        below, here, above = (two_humps(x + step) for step in (-1e-5, 0, 1e-5))
        return (above - below) / 2e-5, (above - 2 * here + below) / 1e-10


class LumpyBeta(Beta):
    def log_density(self, x):
        return two_humps(x)


@dataclass(frozen=True)
class Laplace(Prior):
    mean: float
    width: float

    def log_density(self, x):
        return -math.fabs(x - self.mean) / self.width


class Exponential(Prior):
    solvable, bounds = True, (0.0, math.inf)

    def log_density(self, x):
        return -2 * x

    def slopes(self, x):
        return -2.0, 0.0


def measured(*values):
    return update(Normal(0, 1), Measurements(np.array(values), 2.0), Grid(len(values) * 67, -8, 8))


def test_the_locomotive_problem():
    posterior = update(Candidates(range(1, 1001)), Train(60))
    fleets = np.arange(60, 1001)
    assert posterior.mean == close(len(fleets) / (1 / fleets).sum())
    assert (posterior.mode, posterior.at(59), posterior.before.mean) == close((60, 0, 500.5))
    assert posterior.log_predictive(Train(30)) == close(
        np.log((fleets**-2.0).sum() / (1 / fleets).sum())
    )
    assert update(posterior, Train(90)).quantile(1e-9) == 90


def test_whole_numbers_arrive_as_ints():
    class Marked:
        def log_likelihood(self, bears):
            return math.log(math.comb(bears - 2, 1) * 2 / math.comb(bears, 2))

    assert update(Candidates([3, 4]), Marked()).likelihood == close([2 / 3, 2 / 3])


def test_a_likelihood_on_the_whole_line():
    posterior, truth = measured(-3.0, -1.0, -2.0), stats.norm(-6 / 7, (4 / 7) ** 0.5)
    assert (posterior.mean, posterior.sd) == close((truth.mean(), truth.std()))
    assert (posterior.before.mean, posterior.before.sd) == close((0, 1), abs=1e-9)
    assert posterior.at(-0.8) == close(0.08 * truth.pdf(-0.8))
    assert posterior.below(-0.8) - posterior.below(-0.81) == close(posterior.at(-0.8))
    assert Decision(posterior, -0.8).probability == close(posterior.below(-0.81))
    ahead = stats.norm(truth.mean(), np.hypot(truth.std(), 2))
    assert posterior.log_predictive(Measurements(np.array([1.0]), 2.0)) == close(ahead.logpdf(1))


def test_data_as_many_as_the_points_are_not_taken_for_a_batch():
    posterior = update(Candidates([-1, 0, 1]), Measurements(np.array([1.0, 1.0, 1.0]), 1.0))
    weights = np.exp([-6, -1.5, 0])
    assert posterior.probabilities == close(weights / weights.sum())


def test_two_grids_on_the_whole_line_are_compared_point_by_point():
    first, second = measured(-3.0, -1.0, -2.0), measured(0.5, -1.0, 0.0)
    pair, chances = Comparison(first, second), np.outer(first.probabilities, second.probabilities)
    gaps = np.subtract.outer(first.points, second.points)
    assert pair.beats() == close(chances[gaps > 0].sum())
    assert pair.expected_loss() == close((chances * np.maximum(-gaps, 0)).sum())
    median = pair.difference(0.5)
    assert chances[gaps < median - 1e-6].sum() < 0.5 <= chances[gaps < median + 1e-6].sum()
    with pytest.raises(ValueError, match="0 or more, not -8"):
        pair.ratio(0.5)
    with pytest.raises(ValueError, match="a proportion must be from 0 to 1"):
        Comparison(first, update(Uniform(), Binomial()))


def test_a_subclass_keeps_its_own_parameters():
    posterior = update(Uniform(), RandomisedResponse(8, 2, forced=0.25), Grid())
    yes = 0.25 + 0.75 * np.linspace(0, 1, 101)
    weights = yes**8 * (1 - yes) ** 2
    assert posterior.probabilities == close(weights / weights.sum())
    further = RandomisedResponse(1, 0, forced=0.25)
    assert posterior.log_predictive(further) == close(np.log(weights @ yes / weights.sum()))
    flat = update(Uniform(), Binomial())
    assert Comparison(posterior, flat).beats() == close(posterior.mean)
    assert Comparison(flat, posterior).expected_loss() == close(
        posterior.probabilities @ posterior.points**2 / 2
    )


@pytest.mark.parametrize("data", [Train(1), RandomisedResponse(8, 2)], ids=["own", "subclass"])
@pytest.mark.parametrize(
    "attempt",
    [
        lambda posterior: Prediction(posterior, 10),
        lambda posterior: Decision(posterior, 0.5).clean_run,
        lambda posterior: Decision(posterior, 0.5, under=False).clean_run,
        lambda posterior: Decision(posterior, 0.5).chance_of_clean_run,
        lambda posterior: Decision(posterior, 0.5).outlook(10),
    ],
)
def test_further_data_are_not_foreseen_from_an_unknown_family(data, attempt):
    posterior = update(Candidates([0.25, 1]), data)
    with pytest.raises(ValueError, match=f"not for {type(data).__name__}"):
        attempt(posterior)
    with pytest.raises(ValueError, match="only for counts"):
        attempt(posterior.before)


@pytest.mark.parametrize(
    ("attempt", "name"),
    [
        (lambda: update(Mixture(), Binomial(7, 3)), "Mixture"),
        (lambda: update(Mixture().cut(0.1, 0.9), Binomial(7, 3)), "Mixture"),
        (lambda: update(Mixture().after(Binomial(1, 1)), Binomial(7, 3)), "Mixture"),
        (lambda: update(LumpyBeta(1, 1), Binomial(7, 3)), "LumpyBeta"),
        (lambda: LumpyBeta(1, 1).mean, "LumpyBeta"),
        (lambda: update(Uniform(), Train(3)), "Train"),
        (lambda: update(Uniform(), RandomisedResponse(8, 2)), "RandomisedResponse"),
        (lambda: update(Uniform(), Binomial()).log_predictive(Train(3)), "Train"),
        (lambda: update(update(Uniform(), Binomial()), Train(3)), "Train"),
    ],
)
def test_the_solver_refuses_by_name_and_offers_the_grid(attempt, name):
    with pytest.raises(ValueError, match=f"for {name}; use a grid"):
        attempt()


def test_counts_of_two_kinds_are_not_pooled():
    with pytest.raises(ValueError, match="own kind, not Binomial"):
        update(Gamma(1, 1), Poisson(1, 2)).log_predictive(Binomial(1, 1))


@pytest.mark.parametrize("prior", [Mixture(), LumpyBeta(1, 1)], ids=["own", "subclass"])
def test_the_grid_gets_two_humps_right(prior):
    evidence = stats.betabinom.pmf(7, 10, [500, 90], [500, 10])
    mean = np.average([507 / 1010, 97 / 110], weights=evidence)
    assert update(prior, Binomial(7, 3), Grid(501)).mean == close(mean)


def test_a_prior_of_scalar_code_with_a_field_named_mean():
    table = update(Laplace(0.5, 0.5).cut(0, 0.6), Binomial(), Grid(3))
    assert table.probabilities == close([1 / (1 + math.e), math.e / (1 + math.e), 0])


def test_a_family_that_makes_the_promise_is_solved():
    assert (Exponential().mean, update(Exponential(), Poisson(4, 3)).mean) == close((0.5, 1))


def test_a_posterior_keeps_its_range_under_another_likelihood():
    earlier = update(Uniform(), Binomial(1, 0))
    table = update(earlier, Measurements(np.array([]), 1.0), Grid(7, -1, 2))
    assert table.probabilities == close([0, 0, 0, 1 / 3, 2 / 3, 0, 0])


def test_a_likelihood_that_gives_no_number_is_named():
    with pytest.raises(ValueError, match=r"Measurements.* not nan for the hypothesis 2"):
        update(Candidates([2]), Measurements(np.array([np.nan]), 1.0))
