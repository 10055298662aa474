"""Many groups whose rates come from one Beta distribution, which is learnt from them all.

    successes ~ Binomial(trials, rate)      rate ~ Beta(μκ, (1 − μ)κ)
    μ ~ Uniform(0, 1)                       p(κ) ∝ κ^(−3/2) for κ ≥ 1

The rates integrate out exactly, which leaves a quadrature over two variables:

- t = asinh √(trials / κ), with all groups' trials. It brings κ = ∞ in to t = 0, and is
  logarithmic in κ wherever the data can tell one κ from another.
- φ = asin √μ, in which the posterior given κ is bell-shaped even with no successes at all.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.polynomial import chebyshev, legendre
from numpy.typing import ArrayLike
from scipy.special import betaincinv, digamma, expit, logit, logsumexp

from bayes_core.answers.best import chance_of_best
from bayes_core.answers.beta_mixture import logit_beta, logit_quantile
from bayes_core.arrays import Number, Table, quiet
from bayes_core.exact.stirling import stirling_error
from bayes_core.values import cached, read_only, require, require_share

MAX_GROUPS = 10_000
_MAX_TRIALS = 10**12
_PANEL = 12  # nodes in each panel of t
_REACH = 7.5  # standard deviations of φ on either side of its mode

Wholes = Sequence[float] | Table


@dataclass(frozen=True, eq=False)
class Population:
    """What a table of groups says about each group and about the next one. Made by `learn`."""

    mean: float
    """The posterior mean of μ, which is also a new group's expected rate."""
    weight: float
    """The posterior median of κ. (Its mean is infinite.)"""
    estimates: Table
    """Each group's posterior mean."""
    _table: "_Groups" = field(repr=False)
    _t: Table = field(repr=False)
    _mass: Table = field(repr=False)

    def intervals(self, level: float, which: ArrayLike | None = None) -> tuple[Table, Table]:
        """Equal-tailed intervals for the rates of the groups indexed by `which`, or of all."""
        counts = self._table.successes + 1j * self._table.failures  # as one number, to sort
        if which is not None:
            counts = counts[np.atleast_1d(which)] if np.size(which) else counts[:0]
        distinct, back = np.unique(counts, return_inverse=True)
        low, high = self._intervals(level, distinct.real, distinct.imag)
        return low[back], high[back]

    def new_interval(self, level: float) -> tuple[float, float]:
        """The equal-tailed interval for a new group's rate."""
        low, high = self._intervals(level, np.zeros(1), np.zeros(1))
        return low.item(), high.item()

    def best(self, higher: bool = True) -> Table:
        """Each group's chance of having the highest rate of all, or else the lowest."""
        return chance_of_best(self._table.successes, self._table.failures, higher, self._priors)

    @quiet
    def density(self, x: ArrayLike) -> Table:
        """The density of a new group's rate for 0 < x < 1. It is unbounded at both ends."""
        share, parts = self._mixture
        x = np.asarray(x, dtype=float)
        density = logit_beta(*parts.beta(), logit(x)[..., None])[1] @ share / (x * (1 - x))
        return np.where((x > 0) & (x < 1), density, 0.0)

    def prior_for(self, index: int) -> tuple[float, float]:
        """The (a, b) of a Beta that one group's counts update to about that group's estimate.

        For each κ the other groups alone give a Beta. The group's own counts have a say only in
        how those are averaged, so that an outlier is not held to a prior that it refutes.
        """
        table = self._table
        others = _Groups(np.delete(table.successes, index), np.delete(table.failures, index))
        a, b = others.given(table.kappa(self._t))[1].beta()
        pull = self._mass / (a + b + table.successes[index] + table.failures[index])
        return float(np.average(a, weights=pull)), float(np.average(b, weights=pull))

    def _intervals(self, level: float, s: Table, f: Table) -> tuple[Table, Table]:
        require_share("the level", level)
        share, parts = self._mixture
        ends = np.empty((2, len(s)))
        batch = 1 + 20_000 // len(share)  # bounds the memory
        for start in range(0, len(s), batch):
            rows = slice(start, start + batch)
            a, b = parts.beta(s[rows, None], f[rows, None])
            a, b = np.vstack([a, b]), np.vstack([b, a])  # an upper end is its mirror's lower end
            ends[:, rows] = logit_quantile(share, a, b, (1 - level) / 2).reshape(2, -1)
        return expit(ends[0]), expit(-ends[1])

    @cached
    def _kappas(self) -> tuple[Table, Table]:
        """The posterior of κ on few nodes, since every answer costs Beta CDFs for each node."""
        t, mass = self._t, self._mass
        spread = np.sqrt(mass @ (t - mass @ t) ** 2)
        t, mass = _gauss_rule(t, mass, int(5 + 12 * spread))
        return self._table.kappa(t), mass

    @cached
    def _priors(self) -> tuple[Table, Table, Table]:
        """The (share, a, b) of Betas that the prior may be, enough of them to order the groups."""
        table, (kappa, mass) = self._table, self._kappas
        _, shares, mus, rests = table.nodes(kappa, table.span(kappa))
        mu, rest, variance = _moments(shares, mus, rests)
        # μ needs nodes as far as it moves small groups past large ones, or changes the scatter.
        trials = table.successes + table.failures
        least, most, doubt = kappa + trials.min(), kappa + trials.max(), variance / (mu * rest)
        passing = (kappa / least - kappa / most) * np.sqrt(doubt * least * np.log(1 + len(trials)))
        need = 6 * passing + 4 * np.sqrt(doubt / (mu * rest))
        sizes = 2.5 + need * np.clip(1 + np.log10(mass + 1e-300) / 6, 0, 1)
        parts = []
        for row in np.flatnonzero(mass > 1e-7):
            phi = np.arctan(np.sqrt(mus[row] / rests[row]))
            phi, share = _gauss_rule(phi, shares[row], int(sizes[row]))
            a, b = kappa[row] * np.sin(phi) ** 2, kappa[row] * np.cos(phi) ** 2
            parts.append([mass[row] * share, a, b])
        joined = np.hstack(parts)
        share, a, b = joined[:, joined[0] > 1e-7]
        return share, a, b

    @cached
    def _mixture(self) -> tuple[Table, "_Given"]:
        """The posterior of κ and μ on as few nodes as one group's rate needs."""
        table, (kappa, mass) = self._table, self._kappas
        whole = table.given(kappa)[1]

        # One Beta can stand for all μ at a κ. It errs in its skew if μ and the scatter about μ
        # add similar variances, and in its tail if a or b is small. Where either would show,
        # μ gets nodes, close enough for their Betas to overlap.
        scatter = whole.mu * whole.rest
        ratio = whole.variance / scatter * (kappa + 1)
        doubt = np.sqrt(whole.variance) / scatter
        error = (ratio * doubt + doubt**2 / (1 + kappa * scatter) ** 2) / (1 + ratio) ** 2
        single = mass * error < 2e-5
        parts = [np.array([mass, *whole])[:, single]]
        low, high = span = table.span(kappa)
        for row in np.flatnonzero(~single):
            size = int(13 * np.sqrt(1 + ratio[row]))
            if low[row] == 0 or high[row] == np.pi / 2:
                size *= 2  # Gauss nodes are sparser in the middle than midpoints
            _, share, mu, rest = table.nodes(kappa[[row]], span[:, [row]], size)
            nodes = np.broadcast_arrays(mass[row] * share[0], kappa[row], mu[0], rest[0], 0.0)
            parts.append(np.array(nodes))
        joined = np.hstack(parts)
        share, *given = joined[:, joined[0] > 1e-8]
        return share / share.sum(), _Given(*given)


@dataclass(frozen=True, eq=False)
class Separate:
    """Groups that each stand alone, with a flat prior. Made by `separate`."""

    _successes: Table
    _failures: Table

    @property
    def estimates(self) -> Table:
        """Each group's posterior mean."""
        return np.asarray((self._successes + 1) / (self._successes + self._failures + 2))

    def intervals(self, level: float, which: ArrayLike | None = None) -> tuple[Table, Table]:
        """Equal-tailed intervals for the rates of the groups indexed by `which`, or of all."""
        require_share("the level", level)
        rows = slice(None) if which is None else np.array(which, dtype=int, ndmin=1)
        a, b = self._successes[rows] + 1, self._failures[rows] + 1
        return betaincinv(a, b, (1 - level) / 2), betaincinv(a, b, (1 + level) / 2)

    def best(self, higher: bool = True) -> Table:
        """Each group's chance of having the highest rate of all, or else the lowest."""
        one = np.ones(1)
        return chance_of_best(self._successes, self._failures, higher, (one, one, one))


def separate(successes: Wholes, failures: Wholes) -> Separate:
    """The answers of `learn` without its shrinking: no group says anything about another.

    >>> separate([0, 1], [1, 0]).best().round(3).tolist()
    [0.167, 0.833]
    """
    table = _checked(successes, failures)
    return Separate(table.successes, table.failures)


def learn(successes: Wholes, failures: Wholes) -> Population:
    """Learn the distribution of rates from each group's successes and failures.

    >>> learn([2, 5, 8], [8, 5, 2]).estimates.round(1).tolist()
    [0.3, 0.5, 0.7]
    """
    table = _checked(successes, failures)
    t, dt, mass, given = _integrate(table)
    weight = table.kappa(_median(t, dt, mass))

    held = mass > 1e-14
    t, mass, kappa, mu = t[held], mass[held], given.kappa[held], given.mu[held]
    pull = mass / np.add.outer(table.successes + table.failures, kappa)
    estimates = pull @ (kappa * mu) + pull.sum(axis=1) * table.successes
    return Population(float(mass @ mu), float(weight), read_only(estimates), table, t, mass)


def disagreement(successes: Wholes, failures: Wholes) -> float:
    """The natural log of the Bayes factor for "the rates differ" against "they are all one".

    Both sides take μ to be the pooled rate, so that only the differences between groups count,
    and t is uniform, so that every scale of difference counts alike. The prior of `learn` would
    see evidence in a rate that is merely rare, and miss small but certain differences.
    """
    table = _checked(successes, failures)
    s, f = table.successes.sum(), table.failures.sum()
    if s == 0 or f == 0:
        return 0.0
    t = np.linspace(1e-6, table.end, 1000)  # the first is as good as κ = ∞: one rate
    log = table.log_likelihood(table.kappa(t), s / table.trials, f / table.trials)
    return float(logsumexp(log - log[0], b=1 / len(t)))


def share_one_rate(successes: Wholes, failures: Wholes) -> bool:
    """False if the evidence that the groups' rates differ is stronger than 10 to 1."""
    return bool(disagreement(successes, failures) <= np.log(10))


def _checked(successes: Wholes, failures: Wholes) -> "_Groups":
    for name, counts in ("successes", successes), ("failures", failures):
        require(np.iterable(counts), f"{name} must be a list, with a count for each group", counts)
        for count in counts:
            is_number = isinstance(count, int | float | np.integer | np.floating)
            if not is_number or not 0 <= count <= _MAX_TRIALS or count % 1:
                raise ValueError(f"{name} must be whole numbers from 0 to 10^12, not {count!r}")
    if len(successes) != len(failures):
        lengths = f"{len(successes)} and {len(failures)}"
        raise ValueError(f"successes and failures must be equally long, not {lengths}")
    if not 1 <= len(successes) <= MAX_GROUPS:
        raise ValueError(f"there must be 1 to {MAX_GROUPS:,} groups, not {len(successes):,}")
    table = _Groups(np.array(successes, dtype=float), np.array(failures, dtype=float))
    if table.trials > _MAX_TRIALS:
        raise ValueError(f"there must be at most 10^12 trials in all, not {table.trials:,.0f}")
    return table


class _Given(NamedTuple):
    """The mean and variance of μ at each κ. `rest` is 1 − μ, kept apart for its digits."""

    kappa: Table
    mu: Table
    rest: Table
    variance: Table

    def beta(self, s: Number = 0.0, f: Number = 0.0) -> tuple[Table, Table]:
        """The Beta with the mean and variance of the rate of a group with these counts."""
        a, b = self.kappa * self.mu + s, self.kappa * self.rest + f
        doubt = self.kappa**2 * self.variance / (a * b)
        scale = (1 - doubt) / (1 + (a + b) * doubt)
        return a * scale, b * scale


class _Groups:
    """The groups' counts, and the posterior of μ that they give at any κ."""

    def __init__(self, successes: Table, failures: Table) -> None:
        self.successes, self.failures = successes, failures
        self.trials = float(successes.sum() + failures.sum())
        self._s, self._f, self._n = map(_Counts, (successes, failures, successes + failures))
        self.end = float(np.arcsinh(np.sqrt(max(self.trials, 1))))  # t where κ = 1

    def kappa(self, t: Table) -> Table:
        return np.asarray(max(self.trials, 1) / np.sinh(t) ** 2)

    def log_likelihood(self, kappa: Table, mu: Table, rest: Table) -> Table:
        """Σ log B(a + successes, b + failures)/B(a, b), up to a constant."""
        a, b = kappa * mu, kappa * rest
        return np.asarray(self._s.log_rising(a) + self._f.log_rising(b) - self._n.log_rising(kappa))

    def given(self, kappa: Table) -> tuple[Table, _Given]:
        """The log likelihood of each κ, up to a constant, and the moments of μ there."""
        log_likelihood, share, mus, rests = self.nodes(kappa, self.span(kappa))
        return log_likelihood, _Given(kappa, *_moments(share, mus, rests))

    def nodes(self, kappa: Table, span: Table, size: int = 28) -> tuple[Table, ...]:
        """The log likelihood of each κ, then a row each of probabilities, μ and 1 − μ."""
        low, high = span[..., None]
        # Midpoints are best for a whole bell, but not for one that μ = 0 or 1 cuts off.
        cut = (low == 0) | (high == np.pi / 2)
        x, dx = _legendre_rule(size)
        x, dx = np.where(cut, x, (np.arange(len(x)) + 0.5) / len(x)), np.where(cut, dx, 1 / len(x))
        phi = low + (high - low) * x
        mu, rest = np.sin(phi) ** 2, np.cos(phi) ** 2
        log = self.log_likelihood(kappa[:, None], mu, rest)
        peak = log.max(axis=1)
        mass = np.exp(log - peak[:, None]) * np.sqrt(mu * rest) * (high - low) * dx
        total = mass.sum(axis=1)
        return peak + np.log(total), mass / total[:, None], mu, rest

    def span(self, kappa: Table) -> Table:
        """The range of φ that holds the posterior at each κ, in which it has a single mode."""
        odds = (self.successes.sum() + 0.5) / (self.failures.sum() + 0.5)
        log_odds = np.full(len(kappa), np.log(odds))
        for _ in range(100):  # Newton's method, damped by asinh
            mu, rest = expit(log_odds), expit(-log_odds)
            slope_s, bend_s = self._s.derivatives(kappa * mu)
            slope_f, bend_f = self._f.derivatives(kappa * rest)
            score = (slope_s + 0.5) * rest - (slope_f + 0.5) * mu  # the halves are from dμ/dφ
            information = (bend_s + 0.5) * rest**2 + (bend_f + 0.5) * mu**2
            log_odds += np.arcsinh(score / information)
            if (score**2 < 0.05 * information).all():
                break
        mode = np.arctan(np.exp(log_odds / 2))
        reach = _REACH * np.sqrt(mu * rest / information) / 2
        return np.array([mode - reach, mode + reach]).clip(0, np.pi / 2)


class _Counts:
    """Sums, over counts c, of log Γ(x + c)/Γ(x): the three factors of the likelihood."""

    def __init__(self, counts: Table) -> None:
        values, repeats = np.unique(counts[counts > 0], return_counts=True)
        self.values, self.repeats = _condense(values, repeats.astype(float))

    def log_rising(self, x: Table) -> Table:
        """The sum, up to a constant, in Stirling's form: gammaln would lose every digit."""
        c, x = self.values, x[..., None]
        terms = x * np.log1p(c / x) + (c - 0.5) * np.log1p(x / c) + stirling_error(x + c)
        return np.asarray((terms + (np.log(x) / 2 - stirling_error(x))) @ self.repeats)

    def derivatives(self, x: Table) -> tuple[Table, Table]:
        """The sum's first derivative times x, and roughly its second times −x²."""
        c, x = self.values, x[..., None]
        asymptote = np.log1p(c / np.maximum(x - 0.5, 1))  # for large x, where the digammas cancel
        slope = np.where(x < 1e4, digamma(x + c) - digamma(x), asymptote)
        bend = 1 + x**2 * (c - 1) / ((x + 0.5) * (x + c - 0.5))
        return (x * slope) @ self.repeats, bend @ self.repeats


def _moments(share: Table, mus: Table, rests: Table) -> tuple[Table, Table, Table]:
    """The means of μ and 1 − μ along each row of nodes, and the variance."""
    mu, rest = (share * mus).sum(axis=1), (share * rests).sum(axis=1)
    gap = mus * rest[:, None] - rests * mu[:, None]  # μ less its mean, precise at both ends
    return mu, rest, (share * gap**2).sum(axis=1)


def _condense(values: Table, repeats: Table, size: int = 20) -> tuple[Table, Table]:
    """At most `size` weighted values per octave, which give any smooth function the same sum."""
    if len(values) <= size:
        return values, repeats
    nodes = chebyshev.chebpts1(size)
    octave = np.frexp(values)[1]
    parts = []
    for inside in (octave == each for each in np.unique(octave)):
        c, weights = values[inside], repeats[inside]
        if len(c) > size:
            middle, half = (c[-1] + c[0]) / 2, (c[-1] - c[0]) / 2
            moments = weights @ chebyshev.chebvander((c - middle) / half, size - 1)
            weights = np.linalg.solve(chebyshev.chebvander(nodes, size - 1).T, moments)
            c = middle + half * nodes
        parts.append([c, weights])
    values, repeats = np.hstack(parts)
    return values, repeats


def _integrate(table: _Groups) -> tuple[Table, Table, Table, _Given]:
    """Nodes and weights in t, with the posterior probability and the moments of μ at each."""
    x, dx = _legendre_rule(_PANEL)
    edges = np.linspace(0, table.end, int(table.end / 1.5) + 2)
    start, width = edges[:-1], np.diff(edges)
    done = np.empty((3 + len(_Given._fields), 0, _PANEL))
    while start.size:
        t = start[:, None] + np.outer(width, x)
        log_likelihood, given = table.given(table.kappa(t.ravel()))
        log = log_likelihood.reshape(t.shape) + np.log(np.cosh(t))  # the prior of t is cosh t
        new = np.array([t, np.outer(width, dx), log, *np.reshape(given, (-1, *t.shape))])
        # Halve a panel that is steep for its depth below the peak. There may be several peaks.
        peak = done[2].max(initial=log.max())
        steep = np.ptp(log, axis=1) > 5 + 4 * (peak - log.max(axis=1))
        done = np.hstack([done, new[:, ~steep]])
        half = width[steep] / 2
        start, width = np.append(start[steep], start[steep] + half), np.tile(half, 2)
    in_order: Table = done[:, done[0, :, 0].argsort()]
    t, dt, log, *moments = in_order.reshape(len(done), -1)
    mass = dt * np.exp(log - log.max())
    return t, dt, mass / mass.sum(), _Given(*moments)


def _median(t: Table, dt: Table, mass: Table) -> Table:
    """The median of t, from the polynomial through the density in the panel that holds it."""
    start = np.searchsorted(mass.cumsum(), 0.5) // _PANEL * _PANEL
    panel = slice(start, start + _PANEL)
    x, dx = _legendre_rule(_PANEL)
    cdf = legendre.legint(legendre.legfit(2 * x - 1, mass[panel] / dx, _PANEL - 1), lbnd=-1) / 2
    fine = np.linspace(-1, 1, 1001)
    at = np.interp(0.5 - mass[:start].sum(), legendre.legval(fine, cdf), fine)
    return np.asarray(t[panel].mean() + at * dt[panel].sum() / 2)


@lru_cache(maxsize=256)
def _legendre_rule(size: int) -> tuple[Table, Table]:
    """About `size` Gauss–Legendre nodes and weights on (0, 1), in panels if they are many."""
    panels = 1 + size // 50
    x, dx = legendre.leggauss(size // panels)
    x = np.add.outer(np.arange(panels), (x + 1) / 2).ravel()
    return x / panels, np.tile(dx / 2, panels) / panels


def _gauss_rule(x: Table, mass: Table, size: int) -> tuple[Table, Table]:
    """The `size` nodes and weights that keep a distribution's first moments (Golub–Welsch)."""
    if size >= len(x):
        return x, mass
    basis = np.zeros((size, len(x)))
    vector = np.sqrt(mass)
    for row in basis:
        for _ in range(2):  # once leaves rounding errors that grow
            vector = vector - basis @ vector @ basis
        row[:] = vector / np.linalg.norm(vector)
        vector = x * row
    nodes, vectors = np.linalg.eigh(basis * x @ basis.T)
    return nodes, vectors[0] ** 2
