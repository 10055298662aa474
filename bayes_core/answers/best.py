"""Each group's chance of having the highest rate, or the lowest.

    P(i is lowest) = Σ share · ∫ densityᵢ(y) · Π P(group j is above y) dy,  over j ≠ i

Given their prior, the groups are independent Betas. A learnt prior is uncertain and moves them
all together, so the sum over the priors that it may be stays outside the product.
"""

import numpy as np
from scipy.special import log_expit

from bayes_core.answers.beta_mixture import logit_beta
from bayes_core.arrays import Table
from bayes_core.exact.quadrature import BEYOND, NODES, Estimate, average, roughness

_ACROSS = np.array([0, *NODES, 1])[:, None]  # a panel's nodes, between its two ends
_DEPTH = 14.0  # a tail of e⁻¹⁴ is left out
_TOLERANCE = 3e-6  # of each panel's probability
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
    return np.asarray((chances / chances.sum() / repeats)[back])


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
        row, start, width = now[0].astype(int), now[1], now[2]
        u = start + width * _ACROSS
        y = top[row] + unit[row] * np.sinh(u)
        found, error = _panels(a[row], b[row], repeats, y, np.cosh(u))
        rough = share[row] * error > _TOLERANCE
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


def _panels(a: Table, b: Table, repeats: Table, y: Table, stretch: Table) -> Estimate:
    """Each column's chance of being the lowest within each panel, and each panel's likely error.

    A Beta's CDF is slow, so it is found only at the ends. Its density fills in between them.
    """
    start, stop = logit_beta(a, b, y[[0, -1], :, None])[0]
    y, stretch = y[1:-1, :, None], stretch[1:-1, :, None]
    logs = a * log_expit(y) + b * log_expit(-y)
    curves = np.exp(np.maximum(logs - logs.max(axis=0), -100)) * stretch
    density = curves / average(curves)
    above = np.maximum(1 - stop + (stop - start) * np.tensordot(BEYOND, density, 1), 1e-16)
    all_above = np.exp(np.log(above) @ repeats)
    found = average(all_above[..., None] * density / above) * (stop - start) * repeats

    # The chance that the lowest is in a panel is known exactly. A rough curve may hide a spike.
    first, last = np.exp(np.log(np.maximum(1 - np.array([start, stop]), 1e-16)) @ repeats)
    hidden = first * ((roughness(curves) * (stop - start)) @ repeats)
    return found, abs(found.sum(axis=1) - (first - last)) + hidden
