"""Betas, and quantiles of mixtures of them, many at a time.

The work is on the logit scale, where a Beta is nearly normal and both ends keep their digits.
"""

import numpy as np
from scipy.special import betainc, betaln, expit, log_expit, ndtr, ndtri

from bayes_core.arrays import Table

_NEARLY_NORMAL = 3000  # with a and b above this, betainc is slow and a skewed normal will do
_LOGIT_LIMIT = 700.0  # rates nearer than this to 0 underflow


def logit_quantile(share: Table, a: Table, b: Table, p: float) -> Table:
    """The p quantile of each row's Σ share · Beta(a, b), by Newton's method on the CDF's probit."""
    target = ndtri(p)
    centres = np.log(a / b)
    centre = centres @ share
    variance = (1 / a + 1 / b + (centres - centre[:, None]) ** 2) @ share
    y: Table = np.clip(centre + target * np.sqrt(variance), -_LOGIT_LIMIT, _LOGIT_LIMIT)

    rows = np.arange(len(y))
    # Bisecting an open bracket tries the limit at once, which settles a quantile beyond it.
    low, high = np.full(len(y), -np.inf), np.full(len(y), np.inf)
    last_miss = np.full(len(y), np.inf)
    while rows.size:
        guess = y[rows]
        cdf, pdf = (part @ share for part in logit_beta(a[rows], b[rows], guess[:, None]))
        low, high = np.where(cdf < p, guess, low), np.where(cdf < p, high, guess)
        with np.errstate(all="ignore"):  # far from the mass the step is not finite: bisect
            z = ndtri(cdf)
            newton = guess - (z - target) * _normal_density(z) / pdf
        miss = abs(z - target)
        trusted = (low <= newton) & (newton <= high) & (miss < 0.9 * last_miss)
        y[rows] = np.where(trusted, newton, (low + high) / 2).clip(-_LOGIT_LIMIT, _LOGIT_LIMIT)
        close = trusted & (miss < 1e-3)  # the last step has squared the miss
        going = ~close & (abs(y[rows] - guess) > 1e-12)
        rows, low, high, last_miss = rows[going], low[going], high[going], miss[going]
    return y


def logit_beta(a: Table, b: Table, y: Table) -> tuple[Table, Table]:
    """The CDF and density at y of the logit of a Beta(a, b) variable."""
    a, b, y = np.broadcast_arrays(a, b, y)
    cdf, pdf = np.empty(y.shape), np.empty(y.shape)
    large = np.minimum(a, b) > _NEARLY_NORMAL
    for where, method in (large, _cornish_fisher), (~large, _incomplete_beta):
        if where.any():
            cdf[where], pdf[where] = method(a[where], b[where], y[where])
    return cdf, pdf


def _incomplete_beta(a: Table, b: Table, y: Table) -> tuple[Table, Table]:
    mirror = y > 0  # a rate near 1 has lost the digits that its complement keeps
    a, b, y = np.where(mirror, b, a), np.where(mirror, a, b), -abs(y)
    density = np.exp(a * y + (a + b) * log_expit(-y) - betaln(a, b))
    tail = np.where(y < -_LOGIT_LIMIT, density / a, betainc(a, b, expit(y)))  # as the rate → 0
    return np.where(mirror, 1 - tail, tail), density


def _cornish_fisher(a: Table, b: Table, y: Table) -> tuple[Table, Table]:
    a, b = a - 0.5, b - 0.5  # the cumulants are polygammas, and ψ(a) ≈ log(a − ½)
    sd = np.sqrt(1 / a + 1 / b)
    skew = (1 / b - 1 / a) / sd
    z = np.clip((y - np.log(a / b)) / sd, -50, 50)
    normal = z - skew * (z * z - 1) / 6
    return ndtr(normal), _normal_density(normal) * (1 - skew * z / 3) / sd


def _normal_density(z: Table) -> Table:
    return np.asarray(np.exp(-z * z / 2) / np.sqrt(2 * np.pi))
