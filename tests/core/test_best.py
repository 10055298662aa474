"""Each group's chance of being best, against closed forms, plain quadrature and simulation."""

import numpy as np
import pytest
from scipy import integrate, special, stats

from bayes_core import learn, separate
from tests.core.test_groups import TABLES, BruteForce, simulate

UNEVEN = {
    "rare, with a small clean group": ([2, 30, 0], [9998, 9970, 20]),
    "one large among empty ones": ([300, 0, 0, 0], [700, 0, 0, 0]),
}
both_ways = pytest.mark.parametrize("higher", [True, False])


def simulated(truth, successes, failures, higher, draws):
    """The share of draws that each group wins: first of a prior, and then of every rate."""
    random = np.random.default_rng(0)
    wins = np.zeros(len(successes))
    for _ in range(20):
        cells = random.choice(truth.mass.size, (draws // 20, 1), p=truth.mass.ravel())
        shapes = truth.a.ravel()[cells] + successes, truth.b.ravel()[cells] + failures
        # The log of a gamma variable, in a form that does not underflow for a tiny shape.
        up, down = (
            np.log(random.gamma(shape + 1)) - random.exponential(size=shape.shape) / shape
            for shape in shapes
        )
        winners = (up - down if higher else down - up).argmax(axis=1)
        wins += np.bincount(winners, minlength=len(wins))
    return wins / draws


def assert_within_noise(found, wins, draws):
    assert np.all(abs(found - wins) < 4.5 * np.sqrt(found * (1 - found) / draws) + 2 / draws)


@both_ways
@pytest.mark.parametrize("name", TABLES | UNEVEN)
def test_shrunk_groups_agree_with_simulation(name, higher):
    table = (TABLES | UNEVEN)[name]
    wins = simulated(BruteForce(*table), *table, higher, 400_000)
    assert_within_noise(learn(*table).best(higher), wins, 400_000)


def test_shrunk_groups_agree_with_brute_force():
    """Of two groups, an empty one is lower as often as the prior is below the other's rate."""
    truth = BruteForce([6, 0], [14, 0], mus=np.sin(np.linspace(0, np.pi / 2, 21)) ** 2)
    held = truth.mass > 1e-9
    a, b = truth.a[held], truth.b[held]
    u, du = special.roots_sh_legendre(60)
    rates = special.betaincinv(a + 6, b + 14, u[:, None])
    expected = du @ special.betainc(a, b, rates) @ truth.mass[held]
    assert learn([6, 0], [14, 0]).best(higher=False)[1] == pytest.approx(expected, abs=1e-4)


@both_ways
def test_the_largest_table_agrees_with_simulation(higher):
    table = simulate(np.full(10_000, 20), np.random.default_rng(2).beta(3, 7, 10_000))
    truth = BruteForce(*table, np.linspace(2.1, 2.5, 13), np.linspace(0.28, 0.32, 13))
    chances = learn(*table).best(higher), simulated(truth, *table, higher, 1000)
    assert_within_noise(*(np.bincount(table[0], each) for each in chances), 1000)


@both_ways
@pytest.mark.parametrize("name", TABLES | UNEVEN)
def test_separate_groups_agree_with_quadrature(name, higher):
    successes, failures = np.array((TABLES | UNEVEN)[name])
    rates = stats.beta(successes + 1, failures + 1)
    x = np.sin(np.linspace(0, np.pi / 2, 4001))[:, None] ** 2
    beaten, density = rates.cdf(x) if higher else rates.sf(x), rates.pdf(x)
    expected = [
        integrate.simpson(density[:, i] * np.delete(beaten, i, axis=1).prod(axis=1), x=x[:, 0])
        for i in range(len(successes))
    ]
    assert separate(successes, failures).best(higher) == pytest.approx(expected, abs=2e-5)


@pytest.mark.parametrize(("groups", "most"), [(1, 10), (7, 10**11), (10_000, 10**7)])
def test_separate_clean_groups_race_like_exponentials(groups, most):
    """−log(1 − rate) is exponential, so each is lowest in proportion to its trials plus one."""
    trials = np.geomspace(1, most, groups).round()
    found = separate(np.zeros(groups), trials).best(higher=False)
    assert found == pytest.approx((trials + 1) / (trials + 1).sum(), rel=1e-3, abs=1e-9)


def test_a_needle_is_found_inside_a_wide_group():
    assert separate([3 * 10**11, 0], [7 * 10**11, 0]).best() == pytest.approx([0.3, 0.7], abs=2e-5)


def test_ten_thousand_close_rivals_agree_with_quadrature():
    trials = np.random.default_rng(1).integers(50, 5000, 10_000)
    successes, failures = simulate(trials, np.full(10_000, 0.3))
    rates, x = stats.beta(successes + 1, failures + 1), np.linspace(0.35, 0.8, 226)[:, None]
    beaten = np.log(rates.cdf(x))
    leading = rates.pdf(x) * np.exp(beaten.sum(axis=1, keepdims=True) - beaten)
    expected = integrate.trapezoid(leading, x, axis=0)
    assert separate(successes, failures).best() == pytest.approx(expected, rel=1e-3, abs=1e-7)


def test_separate_groups_have_flat_priors():
    groups = separate([0, 3, 0], [9, 0, 0])
    assert groups.estimates == pytest.approx([1 / 11, 4 / 5, 1 / 2])
    low, high = groups.intervals(0.9)
    assert low == pytest.approx([1 - 0.95**0.1, 0.05**0.25, 0.05])
    assert high == pytest.approx([1 - 0.05**0.1, 0.95**0.25, 0.95])
    assert groups.intervals(0.9, [2, 0])[1].tolist() == high[[2, 0]].tolist()


@pytest.mark.parametrize("fit", [learn, separate])
@pytest.mark.parametrize("seed", range(25))
def test_any_table_mirrors_when_successes_and_failures_swap(fit, seed):
    random = np.random.default_rng(seed)
    sizes = [0, 0, 1, 7, 2400, 10**6, 10**10]
    successes, failures = random.choice(sizes, (2, random.integers(1, 8)))
    highest = fit(successes, failures).best()
    assert highest.min() >= 0
    assert highest == pytest.approx(fit(failures, successes).best(higher=False), abs=3e-4)
