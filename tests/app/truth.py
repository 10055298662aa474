"""Densities by SciPy alone, and how many pixels a drawn line is from one."""

from typing import NamedTuple

import numpy as np
from scipy import integrate, stats
from scipy.spatial import KDTree


class Density(NamedTuple):
    at: object
    low: float = 0.0
    high: float = 1.0
    corners: tuple = ()


def beta(a, b):
    return Density(stats.beta(a, b).pdf)


def gamma(shape, rate):
    return Density(stats.gamma(shape, scale=1 / rate).pdf, 0, np.inf)


def posterior(prior, successes=0, failures=0, support=(0, 1)):
    """For a prior as a link spells it."""
    family, *parts = prior.split("_")
    parts, (low, high) = [float(part) for part in parts] or [1, 1], support
    if family in ("beta", "uniform"):
        whole = stats.beta(parts[0] + successes, parts[1] + failures)
        mass = max(whole.cdf(high) - whole.cdf(low), whole.sf(low) - whole.sf(high))
        return Density(lambda x: whole.pdf(x) / mass, low, high)
    corners = {"sketch": np.linspace(low, high, len(parts)), "triangle": parts}.get(family, [])
    shape = {
        "sketch": lambda x: np.interp(x, corners, parts),
        "triangle": lambda x: stats.triang.pdf(x, parts[0]),
        "normal": lambda x: stats.norm.pdf(x, *parts),
    }[family]

    def product(x):
        return shape(x) * stats.binom.pmf(successes, successes + failures, x)

    x = np.union1d(np.linspace(low, high, 100_001), np.clip(corners, low, high))
    area = integrate.trapezoid(product(x), x)
    return Density(lambda x: product(x) / area, low, high, tuple(corners))


def curves_of(prior, successes, failures, support=(0, 1)):
    """The likelihood, the prior and the posterior."""
    before, after = (posterior(prior, *data, support) for data in ((0, 0), (successes, failures)))
    return beta(successes + 1, failures + 1), before, after


def _in_pixels(x, y, view, size):
    (left, right), (bottom, top) = view
    heights = np.clip((y - bottom) / (top - bottom), -1, 2)
    return np.column_stack([(x - left) / (right - left), heights]) * size


def _filled_in(points, gap=0.04):
    along = np.append(0, np.hypot(*np.diff(points, axis=0).T).cumsum())
    places = np.union1d(np.arange(0, along[-1], gap), along)
    return np.column_stack([np.interp(places, along, column) for column in points.T])


def pixels_out(x, y, density, view, size, whole=True):
    """The furthest that a line strays from a density or, if `whole`, leaves any of it undrawn."""
    low, high = max(density.low, view[0][0]), min(density.high, view[0][1])
    near = (high - low) * np.geomspace(1e-12, 0.01, 1500)
    places = [np.linspace(low, high, 20_001), low + near, high - near, density.corners, x]
    true_x = np.unique(np.concatenate(places).clip(low, high))
    with np.errstate(all="ignore"):
        true = _filled_in(_in_pixels(true_x, density.at(true_x), view, size))
    if not len(x):
        return true[:, 1].max()
    drawn = _filled_in(_in_pixels(np.asarray(x), np.asarray(y), view, size))
    shown = drawn[(drawn[:, 1] <= size[1]) & (drawn[:, 0] >= 0) & (drawn[:, 0] <= size[0])][::5]
    astray = KDTree(true).query(shown)[0].max(initial=0)
    wanted = true[true[:, 1] <= size[1]][::5]
    wanted = wanted[wanted[:, 1] > 0.25]  # a tail may stop once it lies on the axis
    return max(astray, KDTree(drawn).query(wanted)[0].max(initial=0) if whole else 0)
