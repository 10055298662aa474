"""The hierarchical model against published figures, brute force and its large-count limits."""

import numpy as np
import pytest
from scipy import integrate, optimize, special, stats

from bayes_core.answers.groups import disagreement, learn, share_one_rate

# Efron and Morris (1975): hits in the first 45 at-bats of 1970, then the rest of the season.
HITS = np.array([18, 17, 16, 15, 14, 14, 13, 12, 11, 11, 10, 10, 10, 10, 10, 9, 8, 7])
LATER = np.divide(
    [127, 127, 144, 61, 114, 126, 155, 29, 137, 46, 142, 42, 132, 73, 195, 159, 129, 14],
    [367, 426, 521, 275, 418, 466, 586, 138, 510, 200, 538, 186, 435, 277, 591, 558, 408, 70],
)
TABLES = {
    "batters": (HITS, 45 - HITS),
    "one group": ([3], [7]),
    "no trials": ([0, 0], [0, 0]),
    "an empty group": ([0, 4, 9], [0, 6, 2]),
    "no successes": ([0, 0, 0], [10, 30, 5]),
    "identical": ([6] * 5, [14] * 5),
    "opposite": ([0, 40, 1, 25], [50, 0, 30, 2]),
    "single trials": ([1, 0, 0, 1, 0], [0, 1, 1, 0, 1]),
    "two peaks": ([2, 18, 1, 17, 100, 100, 100, 100], [18, 2, 19, 3, 100, 100, 100, 100]),
}


def simulate(trials, rates, seed=0):
    successes = np.random.default_rng(seed).binomial(trials, rates)
    return successes, trials - successes


def gauss(edges, size):
    x, dx = special.roots_sh_legendre(size)
    widths = np.diff(edges)
    return (edges[:-1, None] + np.outer(widths, x)).ravel(), np.outer(widths, dx).ravel()


class BruteForce:
    """The model as it is written, on a dense grid of log κ and μ."""

    def __init__(self, successes, failures, log_kappas=None, mus=None):
        self.edges = np.linspace(0, 22, 23) if log_kappas is None else log_kappas
        log_kappa, dk = gauss(self.edges, 5)
        mu, dmu = gauss(np.sin(np.linspace(0, np.pi / 2, 601)) ** 2 if mus is None else mus, 5)
        self.kappa, self.mu = np.meshgrid(np.exp(log_kappa), mu, indexing="ij")
        self.a, self.b = self.kappa * self.mu, self.kappa * (1 - self.mu)
        log = -len(successes) * special.betaln(self.a, self.b) - np.log(self.kappa) / 2
        pairs, repeats = np.unique(np.c_[successes, failures], axis=0, return_counts=True)
        for (s, f), repeat in zip(pairs, repeats, strict=True):
            log += repeat * special.betaln(self.a + s, self.b + f)
        mass = np.exp(log - log.max()) * np.outer(dk, dmu)
        if log_kappas is None:  # beyond the last κ only the prior changes
            mass[-1] *= 1 + 2 * np.exp((log_kappa[-1] - self.edges[-1]) / 2) / dk[-1]
        self.mass = mass / mass.sum()

    def mean(self, s=0, f=0):
        return np.sum(self.mass * (self.a + s) / (self.kappa + s + f))

    def cdf(self, x, s=0, f=0):
        held = self.mass > 1e-11
        return self.mass[held] @ special.betainc(self.a[held] + s, self.b[held] + f, x)

    def weight(self):
        rows = self.mass.sum(axis=1).reshape(-1, 5)
        panel = np.searchsorted(rows.sum(axis=1).cumsum(), 0.5)
        x, dx = special.roots_sh_legendre(5)
        cdf = np.polynomial.Polynomial.fit(x, rows[panel] / dx, 4).convert().integ()
        at = optimize.brentq(lambda x: rows[:panel].sum() + cdf(x) - 0.5, 0, 1)
        return np.exp(np.interp(panel + at, np.arange(len(self.edges)), self.edges))


def assert_agrees(successes, failures, truth, level=0.9):
    population = learn(successes, failures)
    assert population.mean == pytest.approx(truth.mean(), rel=1e-5)
    assert population.weight == pytest.approx(truth.weight(), rel=1e-4)
    for i in 0, -1:
        assert population.estimates[i] == pytest.approx(truth.mean(successes[i], failures[i]), 1e-5)
    for counts, ends in [
        ((successes[-1], failures[-1]), np.ravel(population.intervals(level, [-1]))),
        ((0, 0), population.new_interval(level)),
    ]:
        tails = [truth.cdf(ends[0], *counts), 1 - truth.cdf(ends[1], *counts)]
        assert tails == pytest.approx([(1 - level) / 2] * 2, abs=3e-5)


def test_the_batters_of_1970():
    population = learn(HITS, 45 - HITS)
    assert population.mean == pytest.approx(0.266784, abs=1e-6)
    assert population.estimates[0] == pytest.approx(0.293876, abs=1e-6)
    error = np.sqrt(np.mean((population.estimates - LATER) ** 2))
    assert error == pytest.approx(0.03845, abs=5e-6)  # by brute force, 0.0384496


@pytest.mark.parametrize("name", TABLES)
def test_small_tables_agree_with_brute_force(name):
    assert_agrees(*TABLES[name], BruteForce(*TABLES[name]))


def test_a_table_of_many_different_counts_agrees_with_brute_force():
    random = np.random.default_rng(1)
    table = simulate(random.integers(500, 2000, 1000), random.beta(20, 50, 1000))
    assert_agrees(*table, BruteForce(*table, np.linspace(3.8, 4.7, 13), np.linspace(0.27, 0.3, 13)))


def test_the_largest_table_agrees_with_brute_force():
    table = simulate(np.full(10_000, 20), np.random.default_rng(2).beta(3, 7, 10_000))
    assert_agrees(
        *table, BruteForce(*table, np.linspace(2.1, 2.5, 13), np.linspace(0.28, 0.32, 13))
    )


def test_with_no_data_the_prior_comes_back():
    population = learn([0], [0])
    assert (population.mean, population.weight) == pytest.approx((0.5, 4))


def test_a_trillion_trials_that_nearly_agree_follow_the_normal_limit():
    n, rate = 125 * 10**9, 0.2
    z = np.array([-3, -1.5, -1, 0, 0.5, 1, 1.5, 2.5])
    successes = np.round(n * rate + z * np.sqrt(n * rate * (1 - rate)))

    def posterior(v):  # v² = n/κ, and v has a flat prior
        return (1 + v * v) ** (-(len(z) - 1) / 2) * np.exp(-(z @ z) / (1 + v * v) / 2)

    total = integrate.quad(posterior, 0, np.inf)[0]
    median = optimize.brentq(lambda v: integrate.quad(posterior, 0, v)[0] - total / 2, 0, 50)
    shrinkage = integrate.quad(lambda v: posterior(v) / (1 + v * v), 0, np.inf)[0] / total
    population = learn(successes, n - successes)
    assert population.weight == pytest.approx(n / median**2, rel=1e-3)
    sd = np.sqrt(rate * (1 - rate) / n)
    assert (population.estimates - rate) / sd == pytest.approx(z * (1 - shrinkage), abs=1e-3)


@pytest.mark.parametrize("n", [10**5, 10**11])
def test_large_groups_that_differ_keep_their_own_intervals(n):
    successes = np.array([0.1, 0.45, 0.8]) * n
    own = stats.beta(successes + 1, n - successes + 1)
    ends = learn(successes, n - successes).intervals(0.95)
    assert own.cdf(ends[0]) == pytest.approx(0.025, abs=2 / np.sqrt(n) / 10)
    assert own.cdf(ends[1]) == pytest.approx(0.975, abs=2 / np.sqrt(n) / 10)


@pytest.mark.parametrize(
    "table",
    [
        ([0], [10**12]),
        ([1, 0, 3], [10**9] * 3),
        ([0, 10**11, 5, 0], [10**11, 0, 5, 0]),
        ([10**11] * 2, [4 * 10**11] * 2),
        ([0] * 10_000, [10**8] * 10_000),
    ],
)
def test_extreme_tables_mirror_when_successes_and_failures_swap(table):
    one, other = learn(*table), learn(*table[::-1])
    assert one.weight == pytest.approx(other.weight, rel=1e-3)
    assert one.estimates == pytest.approx(1 - other.estimates, abs=1e-5)
    low, high = one.intervals(0.95)
    assert np.all((low >= 0) & (low <= high) & (high <= 1))
    assert high == pytest.approx(1 - other.intervals(0.95)[0], abs=1e-5)
    assert min(one.prior_for(0)) > 0


def test_intervals_of_some_groups_are_those_of_all():
    population = learn(HITS, 45 - HITS)
    every = np.array(population.intervals(0.8))
    assert np.array(population.intervals(0.8, [17, 0, 4])) == pytest.approx(every[:, [17, 0, 4]])
    assert np.shape(population.intervals(0.8, [])) == (2, 0)


@pytest.mark.parametrize("name", ["batters", "one group", "opposite"])
def test_the_density_is_one_smooth_curve_that_holds_the_interval(name):
    population = learn(*TABLES[name])
    x, dx = gauss(special.expit(np.linspace(*special.logit(population.new_interval(0.8)), 60)), 5)
    density = population.density(x)
    assert density @ dx == pytest.approx(0.8, abs=1e-4)
    assert np.count_nonzero(np.diff(np.sign(np.diff(density)))) <= 2
    assert population.density([-1, 0, 1, 2]).tolist() == [0, 0, 0, 0]


@pytest.mark.parametrize("name", TABLES)
def test_a_groups_prior_updates_to_about_its_estimate(name):
    successes, failures = TABLES[name]
    population = learn(successes, failures)
    for i, (s, f) in enumerate(zip(successes, failures, strict=True)):
        a, b = population.prior_for(i)
        assert (a + s) / (a + b + s + f) == pytest.approx(population.estimates[i], abs=0.01)


def test_a_groups_prior_is_centred_on_the_other_groups():
    for own in 0, 3, 10:
        a, b = learn([own, 4, 6], [10 - own, 6, 4]).prior_for(0)
        assert a == pytest.approx(b)


def test_disagreement_is_the_mean_likelihood_ratio():
    s, n = np.array([2, 9, 5]), np.array([12, 11, 20])
    rate, end = s.sum() / n.sum(), np.arcsinh(np.sqrt(n.sum()))

    def ratio(t):
        kappa = n.sum() / np.sinh(t) ** 2
        varied = stats.betabinom.pmf(s, n, kappa * rate, kappa * (1 - rate))
        return np.prod(varied / stats.binom.pmf(s, n, rate))

    expected = np.log(integrate.quad(ratio, 0, end)[0] / end)
    assert disagreement(s, n - s) == pytest.approx(expected, abs=2e-3)


@pytest.mark.parametrize(
    ("table", "shared"),
    [
        (TABLES["batters"], True),
        (TABLES["no trials"], True),
        (TABLES["single trials"], True),
        (([1], [10**12 - 1]), True),
        (([0] * 50, [10**9] * 50), True),
        (([1, 0, 3], [10**9] * 3), True),
        (TABLES["opposite"], False),
        (([30, 2], [10**9] * 2), False),
        (([10**9, 10**9 + 200_000], [10**9] * 2), True),
        (([10**9, 10**9 + 400_000], [10**9] * 2), False),
    ],
)
def test_share_one_rate(table, shared):
    assert share_one_rate(*table) is shared


@pytest.mark.parametrize(
    ("trials", "rate"),
    [([50] * 8, 0.3), ([1] * 200, 0.4), ([2, 5, 30] * 20, 0.005), ([10**9, 10**6, 10], 2e-9)],
)
def test_rows_from_one_rate_nearly_always_share_it(trials, rate):
    assert sum(share_one_rate(*simulate(np.array(trials), rate, seed)) for seed in range(100)) >= 97


@pytest.mark.parametrize("function", [learn, disagreement])
@pytest.mark.parametrize(
    ("successes", "failures", "quoted"),
    [
        ([], [], "not 0"),
        ([1] * 10_001, [1] * 10_001, "not 10,001"),
        ([1, 2], [1], "not 2 and 1"),
        ([1, -2], [1, 1], "successes .* not -2"),
        ([1], [2.5], "failures .* not 2.5"),
        ([np.nan], [1], "not nan"),
        ([np.inf], [1], "not inf"),
        (["3"], [1], "not '3'"),
        ([10**400], [1], "not 1000"),
        ([10**12], [1], "not 1,000,000,000,001"),
    ],
)
def test_bad_counts_are_quoted(function, successes, failures, quoted):
    with pytest.raises(ValueError, match=quoted):
        function(successes, failures)


@pytest.mark.parametrize("level", [0, 1, 95, np.nan])
def test_a_bad_level_is_quoted(level):
    with pytest.raises(ValueError, match=f"not {level}"):
        learn([1], [1]).intervals(level)
