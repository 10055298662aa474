"""Root finders for a whole batch at once.

SciPy's elementwise ones cost milliseconds a call; a slider's frames have microseconds each.
"""

from collections.abc import Callable

import numpy as np

from bayes_core.arrays import Number, Table


def newton(
    rising: Callable[[Table], tuple[Table, Table]],
    low: Number,
    high: Number,
    start: Table,
    tolerance: Number,
    *,
    resolution: Number = 0.0,
    middle: Callable[[Table, Table], Table] = lambda low, high: (low + high) / 2,
) -> Table:
    """Where a rising function, which returns its value and slope, crosses zero.

    It takes one more step once the value is within `tolerance`, and bisects when a step
    would leave the bracket. At a jump it stops when the bracket is `resolution` wide.
    """
    x, done = start, np.False_
    for count in range(1, 200):
        value, slope = rising(x)
        under = value < 0
        low, high = np.where(under, x, low), np.where(under, high, x)
        guess = x - value / slope
        close = np.abs(value) <= tolerance
        trusted = (guess >= low) & (guess <= high) & (slope > 0)
        settled = close & trusted
        if np.count_nonzero(settled) == settled.size:
            return np.where(done, x, guess)
        if count % 8 == 0:  # an occasional bisection ends any crawl or cycle
            trusted &= close
        if np.count_nonzero(trusted) < trusted.size:
            guess = np.where(trusted, guess, np.where(value == 0, x, middle(low, high)))
        finished = settled | (value == 0) | np.isnan(value)
        x = np.where(done, x, guess)
        done = done | finished | (high - low <= resolution + 4e-16 * np.abs(x))
        if done.all():
            break
    return x


def secant(
    rising: Callable[[Table], Table],
    low: Number,
    high: Number,
    start: Table,
    slope: Number,
    tolerance: Number,
    resolution: Number,
) -> Table:
    """`newton` for a function without a derivative, given a first guess at its slope."""
    last: list[Table] = []

    def with_slope(x: Table) -> tuple[Table, Table]:
        value = rising(x)
        estimate = (value - last[1]) / (x - last[0]) if last else slope
        last[:] = x, value
        return value, np.where(np.isfinite(estimate), estimate, 0.0)

    return newton(with_slope, low, high, start, tolerance, resolution=resolution)


def first_whole(
    rising: Callable[[Table], Table],
    low: Number,
    high: Number,
    start: Number,
    slope: Number = np.nan,
) -> Table:
    """The least whole number from `low` to `high` at which `rising` is 0 or more; else high + 1.

    It follows the secant, and bisects when that leaves the bracket or stops gaining.
    """
    least, (low, high) = low, np.broadcast_arrays(low, high + 1.0)
    last: tuple[Number, Number] = np.nan, np.nan
    guess, stride = start, np.inf
    for _ in range(200):
        x = np.maximum(np.minimum(np.maximum(np.ceil(guess), low), high - 1), least)
        value = rising(x)
        short, open_ = value < 0, low < high
        low, high = np.where(open_ & short, x + 1, low), np.where(open_ & ~short, x, high)
        if not np.any(low < high):
            break
        step = -value / np.where(np.isnan(last[0]), slope, (value - last[1]) / (x - last[0]))
        trusted = (x + step > low - 2) & (x + step < high + 1) & (np.abs(step) < 0.7 * stride)
        guess = np.where(trusted & (step != 0), x + step, np.sqrt((low + 1) * high) - 1)
        last, stride = (x, value), np.abs(guess - x) + 1
    return low
