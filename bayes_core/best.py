"""Each group's chance of having the highest rate, or the lowest.

    P(i is lowest) = Σ share · ∫ densityᵢ(y) · Π P(group j is above y) dy,  over j ≠ i

Given their prior, the groups are independent Betas. A learnt prior is uncertain and moves them
all together, so the sum over the priors that it may be stays outside the product.
"""

import numpy as np
from numpy.polynomial import legendre

from bayes_core.arrays import Table
from bayes_core.beta_mixture import logit_beta

_NODES, _WEIGHTS = legendre.leggauss(11)
_ACROSS = np.concatenate([[0], (_NODES + 1) / 2, [1]])  # a panel's nodes, between its two ends
_DEPTH = 14.0  # a tail of e⁻¹⁴ is left out
_TOLERANCE = 3e-6  # of each panel's probability
_HEAVIEST = 0.1  # the most that a panel may hold, since two Betas' misses can cancel
_AT_ONCE = 200_000  # Betas to evaluate, which bounds the memory


def chance_of_best(
    successes: Table, failures: Table, higher: bool, priors: tuple[Table, Table, Table]
) -> Table:
    """For groups that all have one of some Beta `priors`, given as (share, a, b)."""
    share, a, b = priors
    counts, back, repeats = np.unique(
        successes + 1j * failures, return_inverse=True, return_counts=True
    )
    a, b = np.add.outer(a, counts.real), np.add.outer(b, counts.imag)
    if higher:  # the highest rate has the lowest rate of failures
        a, b = b, a
    chances = _lowest(share, a, b, repeats)
    return (chances / chances.sum() / repeats)[back]


def _lowest(share: Table, a: Table, b: Table, repeats: Table) -> Table:
    """The chance that the lowest is one of each column's `repeats` groups. A row is a prior."""
    low, high = _bounds(a, b, _DEPTH + np.log(repeats.sum()) / 2)
    top = high.min(axis=1)
    rivals = (low < top[:, None]).any(axis=0)
    # Every Beta reaches the top, so the narrow ones all lie near it. Spacing grows from there.
    unit = (high - low).min(axis=1) / 2
    reach = np.arcsinh((top - low.min(axis=1)) / unit)
    a, b, repeats = a[:, rivals], b[:, rivals], repeats[rivals]

    chances = np.zeros(len(rivals))
    panels = np.array([np.arange(len(share)), -reach, reach])
    panels, batch = _halved(panels), 1 + _AT_ONCE // (len(repeats) * len(_ACROSS))
    while panels.size:
        now, panels = panels[:, :batch], panels[:, batch:]
        row, width = now[0].astype(int), now[2, :, None]
        u = now[1, :, None] + width * _ACROSS
        y = top[row, None] + unit[row, None] * np.sinh(u)
        dy = unit[row, None] * np.cosh(u[:, 1:-1]) * width * _WEIGHTS / 2
        found, exact = _panels(a[row], b[row], repeats, y, dy)
        # The chance that the lowest is in a panel is known exactly, which shows a Beta missed.
        miss = abs(found.sum(axis=1) - exact) - 2e-5 * exact  # less the Betas' own error
        rough = (share[row] * miss > _TOLERANCE) | (share[row] * exact > _HEAVIEST)
        chances[rivals] += share[row][~rough] @ found[~rough]
        panels = np.hstack([panels, _halved(now[:, rough])])
    return chances


def _bounds(a: Table, b: Table, depth: float) -> tuple[Table, Table]:
    """The logits beyond which a Beta has under e^−depth: a normal tail plus an exponential one."""
    centre, bell = np.log(a / b), np.sqrt(2 * depth * (1 / a + 1 / b))
    return centre - bell - depth / a, centre + bell + depth / b


def _halved(panels: Table) -> Table:
    row, start, width = panels
    return np.hstack([[row, start, width / 2], [row, start + width / 2, width / 2]])


def _panels(a: Table, b: Table, repeats: Table, y: Table, dy: Table) -> tuple[Table, Table]:
    """The chance that the lowest is in each panel: by column from its nodes, and in all exactly."""
    cdf, pdf = logit_beta(a[:, None], b[:, None], y[..., None])
    log_above = np.log1p(-np.minimum(cdf, 1 - 1e-16))
    all_above = log_above @ repeats
    others_above = np.exp(all_above[..., None] - log_above)
    found = np.einsum("pn,png->pg", dy, (pdf * others_above)[:, 1:-1]) * repeats
    return found, np.exp(all_above[:, 0]) - np.exp(all_above[:, -1])
