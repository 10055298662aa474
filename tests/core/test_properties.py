"""Laws that hold for any prior and any amount of data."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from bayes_core import Beta, Binomial, Comparison, Poisson, Prediction, Sketch, Triangle, update
from tests.core.cases import (
    betas,
    binomials,
    gammas,
    heights,
    levels,
    poissons,
    quick,
    scenarios,
    shapes,
)
from tests.core.oracle import close, conjugate_log_evidence, mp, mpf, oracle


def halved(data):
    if isinstance(data, Binomial):
        return Binomial(data.successes // 2, data.failures // 2)
    return Poisson(data.events // 2, data.exposure / 2)


@quick
@given(scenarios, levels)
def test_agrees_with_the_oracle(scenario, level):
    posterior, truth = update(*scenario), oracle(*scenario)
    assert (posterior.mean, posterior.sd) == close((truth.mean, truth.sd))
    assert posterior.log_evidence == close(truth.log_evidence, abs=1e-6)
    assert truth.is_quantile(posterior.eti(level).high, (1 + level) / 2)
    region = posterior.hdi(level)
    # Only a few data can leave a plateau: Beta(1e-50, 1e-50) with one of each is flat.
    assert truth.is_region(region, level) if region else posterior.data.size <= 2


@quick
@given(st.tuples(betas, binomials) | st.tuples(gammas, poissons))
def test_agrees_with_the_conjugate_formulas(scenario):
    prior, data = scenario
    if isinstance(prior, Beta):
        a, b = mpf(prior.a) + data.successes, mpf(prior.b) + data.failures
        mean, sd = a / (a + b), mp.sqrt(a * b / (a + b + 1)) / (a + b)
    else:
        shape, rate = mpf(prior.shape) + data.events, mpf(prior.rate) + data.exposure
        mean, sd = shape / rate, mp.sqrt(shape) / rate
    posterior = update(prior, data)
    assert (posterior.mean, posterior.sd) == close((mean, sd), rel=1e-8)
    assert posterior.log_evidence == close(conjugate_log_evidence(prior, data), 1e-8, 1e-8)


@quick
@given(scenarios)
def test_updating_in_steps_equals_updating_at_once(scenario):
    prior, data = scenario
    first = update(prior, halved(data))
    steps, once = update(first, data), update(prior, first.data + data)
    assert (steps.mean, steps.sd, *steps.eti()) == close((once.mean, once.sd, *once.eti()))
    assert steps.log_evidence == close(first.log_predictive(data), abs=1e-6)


mirrored_priors = (
    st.builds(lambda a, b: (Beta(a, b), Beta(b, a)), shapes, shapes)
    | st.sampled_from([0, 0.25, 1]).map(lambda peak: (Triangle(peak), Triangle(1 - peak)))
    | heights.map(lambda row: (Sketch(row), Sketch(row[::-1])))
)


@quick
@given(mirrored_priors, binomials)
def test_swapping_successes_and_failures_mirrors_the_answer(priors, data):
    one, other = update(priors[0], data), update(priors[1], Binomial(data.failures, data.successes))
    assert 1 - one.mean == close(other.mean, abs=1e-15)
    assert one.sd == close(other.sd)
    assert one.log_evidence == close(other.log_evidence, abs=1e-6)
    assert one.log_between(0, 0.25) == close(other.log_between(0.75, 1), abs=1e-6)


@quick
@given(scenarios, levels)
def test_intervals_hold_their_mass(scenario, level):
    posterior = update(*scenario)
    for region in filter(None, ([posterior.eti(level)], posterior.hdi(level))):
        low, high = np.array(region).T
        rounding = 4 * np.spacing(np.array([low, high])) + 1e-280
        least = posterior.between(low + rounding[0], high - rounding[1]).sum()
        most = posterior.between(low - rounding[0], high + rounding[1]).sum()
        slack = 1e-6 * min(level, 1 - level) + 1e-11
        assert least - slack <= level <= most + slack


@quick
@given(scenarios)
def test_a_batch_equals_its_rows(scenario):
    prior, data = scenario
    rows = [data, halved(data), type(data)()]
    batch = update(prior, data.of(*np.array([(row.count, row.size) for row in rows], float).T))
    for name in ("mean", "sd", "median", "mode", "log_evidence"):
        singly = [getattr(update(prior, row), name) for row in rows]
        if name == "median":  # where the density is zero, a float fixes it to only 8 digits
            at_zero = batch.density(batch.median) * batch.sd < 1e-6
            assert batch.median == close(singly, rel=1e-7)
            singly = np.where(at_zero, batch.median, singly)
        assert getattr(batch, name) == close(singly, rel=1e-9, abs=1e-12 * (name == "log_evidence"))


@quick
@given(scenarios, st.floats(-3, 3))
def test_one_group_or_the_other_wins(scenario, distance):
    prior, data = scenario
    pair = Comparison(update(prior, data), update(prior, halved(data)))
    gap, sd = pair.second.mean - pair.first.mean, np.hypot(pair.first.sd, pair.second.sd)
    assert pair.beats(distance * sd) + pair.swapped().beats(-distance * sd) == close(1, rel=1e-7)
    losses = pair.expected_loss() - pair.swapped().expected_loss()
    assert losses == close(gap, abs=1e-6 * sd + 1e-15 * pair.first.mean)


@quick
@given(scenarios, levels, st.sampled_from([1, 20, 10**6]))
def test_a_predicted_bound_is_the_least_that_holds(scenario, q, size):
    posterior = update(*scenario)
    trials = isinstance(posterior.data, Binomial)
    prediction = Prediction(posterior, size if trials else size / max(posterior.mean, 1e-9))
    count = prediction.quantile(q)
    assert prediction.at_most(count - 1) < q <= prediction.at_most(count) + 1e-9
