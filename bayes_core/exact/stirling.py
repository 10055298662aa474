"""Logs of x^k e^-x, measured from the peak, so that huge k loses no digits.

The binomial, Poisson, Beta and gamma formulas are all made of it (Loader's saddle-point form).
"""

import numpy as np
from scipy.special import gammaln, xlogy

from bayes_core.arrays import Number, Table

_LOG_ROOT = np.log(2 * np.pi) / 2
_LARGE = 15.0  # from here, three terms of Stirling's series are good to 4e-12


def _series(x: Table) -> Table:
    square = 1 / (x * x)
    return np.asarray((1 / 12 - square * (1 / 360 - square / 1260)) / x)


def stirling_error(x: Table) -> Table:
    """log Γ(x) less Stirling's approximation to it."""
    error, small = _series(np.maximum(x, _LARGE)), x[x < _LARGE]
    error[x < _LARGE] = gammaln(small) - (small - 0.5) * np.log(small) + small - _LOG_ROOT
    return error


def log_peak(k: Number) -> Table:
    """log(k^k e^-k / k!), the Poisson probability of k when k is expected."""
    large = np.maximum(k, 4 * _LARGE)
    series = -_LOG_ROOT - np.log(large) / 2 - _series(large)
    return np.asarray(np.where(k < large, xlogy(k, k) - k - gammaln(k + 1), series))


def log_fall(k: Number, expected: Number) -> Number:
    """How far the log Poisson probability of k lies under `log_peak(k)`."""
    none = 1.0 * (k == 0)
    ratio = expected / (k + none)
    return k * np.log(ratio + none) - (k + none) * (ratio - (1 - none))  # xlogy is slower


def log_density_fall(shape: Number, ratio: Number) -> Number:
    """The log of a gamma density at `ratio` times its mean, less its log at the mean."""
    return np.asarray(xlogy(shape - 1, ratio) - shape * (ratio - 1))
