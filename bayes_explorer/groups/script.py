"""A script for many groups: Bayes's rule on a grid of priors, with NumPy and SciPy alone.

A `Question`'s own lines follow it, and may use `groups`, `estimates`, `interval`, and the `a`, `b`
and `posterior` of each prior.
"""

import numpy as np

from bayes_explorer.exports.script import lines
from bayes_explorer.groups.fit import SHRINK, Fit
from bayes_explorer.link.domains import spelt
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.keys import BETTER, LEVEL

_OPENING = '''\
"""Each group's rate comes from a Beta(a, b). Bayes's rule gives each (a, b) its posterior."""

import numpy as np
from scipy import optimize, special, stats

groups = [  # name, successes, failures
{groups}]
s, f = np.array([counts for _, *counts in groups], dtype=float).T
'''
_LEARNT = '''
def cells(centre, width):
    """Points from 0 to 1, closest near the centre, and the share of the range that each has."""
    steps = np.sinh(np.linspace(-1, 1, 301) * np.arcsinh(20 / width))
    x = special.expit(special.logit(centre) + width * steps)
    return x[1::2], np.diff(x[::2])

# The prior is flat in the Beta's mean, and in 1 / √weight, where the weight is a + b.
# This grid is coarser than the page's integral, so expect {agreement}.
(mean, across), (u, up) = cells({mean:.15g}, {width:.2g}), cells({spread:.3g}, {doubt:.2g})
weight = np.minimum(u**-2, {most:.0e})  # any more would change nothing but rounding errors
a, b = np.outer(mean, weight), np.outer(1 - mean, weight)
log_likelihood = sum(special.betaln(a + i, b + j) - special.betaln(a, b) for i, j in zip(s, f))
posterior = special.softmax(np.log(np.outer(across, up)) + log_likelihood)
a, b, posterior = (table[posterior > 1e-12] for table in (a, b, posterior))
print("average group", posterior @ (a / (a + b)))
'''
_ALONE = """
a = b = posterior = np.ones(1)  # each group stands alone, with a flat prior
"""
_ANSWERS = """
def interval(i, j):
    def gap(log_odds, q):
        return posterior @ stats.beta.cdf(special.expit(log_odds), a + i, b + j) - q
    ends = (optimize.brentq(gap, -800, 800, q) for q in ({low}, {high}))
    return special.expit(list(ends))

estimates = np.array([posterior @ ((a + i) / (a + b + i + j)) for i, j in zip(s, f)])

# The chance of being best comes from random draws, so it is good to about {error:.1g}.
random = np.random.default_rng(0)
drawn = random.choice(len(a), ({draws}, 1), p=posterior / posterior.sum())
rates = random.beta(a[drawn] + s, b[drawn] + f)
wins = rates == rates.{extreme}(axis=1, keepdims=True)
best = (wins / wins.sum(axis=1, keepdims=True)).mean(axis=0)

print("group, estimate, interval, chance of being {word}")
for k in np.argsort({sign}estimates.round(12), kind="stable"):
    print(groups[k][0], estimates[k], *interval(s[k], f[k]), best[k])
"""


def groups_script(s: Scenario, fit: Fit, more: str) -> str:
    groups = "".join(f"    ({name!r}, {wins:.0f}, {rest:.0f}),\n" for name, wins, rest in fit.rows)
    draws, higher = min(100_000, 10_000_000 // len(fit.rows)), s[BETTER] == "higher"
    answers = _ANSWERS.format(
        low=spelt(round((1 - s[LEVEL]) / 2, 12)),
        high=spelt(round((1 + s[LEVEL]) / 2, 12)),
        draws=draws,
        error=draws**-0.5,
        extreme="max" if higher else "min",
        word="highest" if higher else "lowest",
        sign="-" * higher,
    )
    model = _learnt(fit) if s[SHRINK] else _ALONE
    return _OPENING.format(groups=groups) + model + answers + (more and f"\n{lines(more)}\n")


def _learnt(fit: Fit) -> str:
    """The grid is closest where the page found the posterior."""
    totals = fit.counts.sum(axis=1) + 1
    large = totals.sum() > 1e8
    return _LEARNT.format(
        agreement="few digits to agree at counts this large" if large else "three digits to agree",
        mean=fit.population.mean,
        width=np.sqrt((1 / totals).sum()),
        spread=min(fit.population.weight**-0.5, 0.9),
        doubt=len(fit.rows) ** -0.5,
        most=min(1e4 * totals.sum(), 1e12),
    )
