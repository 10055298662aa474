"""The stops of a slider.

They are laid out around a base, the value when the slider was last set by other means,
so a typed value beyond the usual range gets a fitting scale and a drag never rescales.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from bayes_core.arrays import Number, Table, quiet

ROUND = np.array([1, 2, 5, 10])
_DECADE = np.array(
    [1, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6, 1.8, 2, 2.2, 2.5, 2.8, 3, 3.5, 4, 4.5, 5, 6, 7, 8, 9]
)


@dataclass(frozen=True)
class Surroundings:
    """What a slider's stops may fit themselves to."""

    reach: int  # the page's usual largest count
    span: tuple[float, float]  # the range that the grid covers
    window: tuple[float, float]  # where the data point


Spacing: TypeAlias = Callable[[float, Surroundings], Table]


@quiet
def round_up(x: Number, steps: Table = ROUND) -> Number:
    """The next round number: 1, 2 or 5 times a power of ten."""
    power = 10.0 ** np.floor(np.log10(x))
    return power * steps[np.minimum(steps.searchsorted(x / power - 1e-9), len(steps) - 1)]


def rounded_out(low: Number, high: Number, parts: int = 10) -> tuple[Table, Table]:
    """A range widened to round numbers."""
    step = round_up(np.maximum(high - low, 1e-13 * np.abs(high) + 1e-300) / parts)
    return np.floor(low / step) * step, np.ceil(high / step) * step


@quiet
def window(low: Number, high: Number, span: tuple[float, float], top: float) -> tuple[Table, Table]:
    """The range to show: the whole span while `low` to `high` fills enough of it, else a zoom."""
    width = np.maximum(high - low, 1e-13 * high + 1e-300)
    inside = (low >= span[0] - 0.1 * width) & (high <= span[1] + 0.1 * width)
    whole = (inside & (width >= 0.13 * (span[1] - span[0]))) | np.isnan(width)
    zoom_low, zoom_high = np.clip(rounded_out(low - 0.4 * width, high + 0.4 * width), 0, top)
    return np.where(whole, span[0], zoom_low), np.where(whole, span[1], zoom_high)


def _even(low: float, high: float, most: int = 125) -> Table:
    step = float(round_up((high - low) / most))
    return step * np.arange(np.ceil(low / step - 1e-9), np.floor(high / step + 1e-9) + 1)


def counts(base: float, around: Surroundings) -> Table:
    if base <= around.reach:
        return np.arange(around.reach + 1.0)
    if base <= 5000:
        return np.unique(_even(0, max(2 * base, 100), 200).round())
    return base + round_up(np.sqrt(base) / 8) * np.arange(-60, 61)  # a few sd either way


def near_data(base: float, around: Surroundings) -> Table:
    """Values of the unknown, over the part of the axis that is in view."""
    return _even(min(around.window[0], base), max(around.window[1], base))


def anywhere(base: float, around: Surroundings) -> Table:
    """Values of the unknown, over the whole span unless the base would be lost in it."""
    low, high = around.span
    fits = base <= 0 or high / 50 <= base <= high
    return _even(min(low, max(base, 0)), high) if fits else _even(0, 4 * base)


def small_gap(base: float, around: Surroundings) -> Table:
    return _even(0, max((around.window[1] - around.window[0]) / 4, 2 * base))


def steps(low: float, high: float, step: float, *extra: float) -> Spacing:
    return lambda base, around: np.append(np.arange(low, high + step / 2, step), extra)


def grid_sizes(base: float, around: Surroundings) -> Table:
    return np.arange(2.0, 252) if base < 252 else 1 + _even(0, min(2 * base, 10_000))


def odd_grid_sizes(base: float, around: Surroundings) -> Table:
    sizes = grid_sizes(base, around)
    return np.extract(sizes % 2, sizes)


def decades(low: float, high: float) -> Spacing:
    """Round numbers over several powers of ten."""

    def spaced(base: float, around: Surroundings) -> Table:
        ends = np.log10(
            [low, high] if low <= base <= high or not base else [base / 100, base * 100]
        ).round()
        return np.append(np.outer(10.0 ** np.arange(*ends), _DECADE), 10 ** ends[1])

    return spaced


def up_to(most: float) -> Spacing:
    return lambda base, around: np.unique(np.linspace(0, most, 251).round())
