"""What can be asked of any posterior, exact or on a grid."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from bayes_core.arrays import Number, Shape, Table, Truth, axes, lead, plain, quiet, stack
from bayes_core.likelihoods.likelihood import Likelihood, require_on_scale
from bayes_core.tables import Rows, as_html, as_text
from bayes_core.values import require, require_share


class Interval(NamedTuple):
    """The values from `low` to `high`."""

    low: Number
    high: Number


class Posterior(ABC):
    """The belief about an unknown after the data.

    Every answer is a float, or an array for a batch. NaN means that there is no such value.
    """

    data: Likelihood

    @property
    @abstractmethod
    def shape(self) -> Shape:
        """The shape of the batch; () for one scenario."""

    @property
    @abstractmethod
    def before(self) -> "Posterior":
        """The belief before the data: the prior, with all the same summaries."""

    @property
    @abstractmethod
    def log_evidence(self) -> Number:
        """ln P(data), under the prior."""

    @property
    @abstractmethod
    def mean(self) -> Number:
        """E[x]."""

    @property
    @abstractmethod
    def sd(self) -> Number:
        """√E[(x − mean)²]."""

    @property
    @abstractmethod
    def mode(self) -> Number:
        """The most probable value (the MAP), or NaN where no single value is highest."""

    @abstractmethod
    def between(self, low: Number, high: Number) -> Number:
        """P(low < x ≤ high), to its own relative precision."""

    @abstractmethod
    def log_predictive(self, data: Likelihood) -> Number:
        """ln P(further data | the data so far)."""

    @abstractmethod
    def _rows(self) -> Rows:
        """What a notebook shows."""

    @abstractmethod
    def _quantile(self, q: Number) -> Table: ...

    @abstractmethod
    def _region(self, level: Number) -> tuple[Table, Table]:
        """The lows and highs of the highest-density region's pieces, padded with NaN."""

    @property
    def evidence(self) -> Number:
        """P(data), under the prior: the total that Bayes's rule divides by."""
        return plain(np.exp(self.log_evidence))

    @property
    def median(self) -> Number:
        """quantile(0.5)."""
        return self.quantile(0.5)

    @quiet
    def quantile(self, q: Number) -> Number:
        """The least x with P(unknown ≤ x) ≥ q."""
        require_share("q", q)
        return plain(self._quantile(q))

    def eti(self, level: Number = 0.95) -> Interval:
        """The equal-tailed interval."""
        return equal_tailed(self.quantile, level, self.shape)

    @quiet
    def hdi(self, level: Number = 0.95) -> list[Interval]:
        """The highest-density region's pieces, from left to right; none where it is not unique."""
        require_share("the level", level)
        pieces = zip(*self._region(level), strict=True)
        return [Interval(plain(a), plain(b)) for a, b in pieces if not np.isnan(a).all()]

    def below(self, x: Number) -> Number:
        """P(unknown ≤ x)."""
        return self.between(-np.inf, x)

    def above(self, x: Number) -> Number:
        """P(unknown > x)."""
        return self.between(x, np.inf)

    @quiet
    def log_bayes_factor(self, null: Number) -> Number:
        """ln of P(data) ÷ P(data | the unknown is exactly `null`)."""
        require_on_scale(self.data, null)
        return plain(self.log_evidence - self.data.log_likelihood(null))

    @quiet
    def draw(self, count: int, seed: int | None = None) -> Table:
        """Random values from the posterior: the same ones for the same seed."""
        return self._drawn(random_shares(count, seed, self.shape))

    def _drawn(self, q: Table) -> Table:
        return self._quantile(q)

    @quiet
    def __repr__(self) -> str:
        batch = f"<{type(self).__name__}: a batch of shape {self.shape}>"
        return batch if self.shape else as_text(self._rows())

    @quiet
    def _repr_html_(self) -> str | None:
        return None if self.shape else as_html(self._rows())


def random_shares(count: int, seed: int | None, shape: Shape) -> Table:
    """Uniform draws that all of a batch shares, so that its draws move smoothly with a slider."""
    whole = isinstance(count, int | np.integer) and count > 0
    require(whole, "the number of draws must be a whole number, 1 or more", count)
    return lead(np.random.default_rng(seed).random(count), len(shape))


def equal_tailed(quantile: Callable[[Number], Number], level: Number, shape: Shape) -> Interval:
    """The two quantiles that leave `level` between them, found as one batch."""
    require_share("the level", level)
    q = lead(stack(((1 - level) / 2, (1 + level) / 2)), max(len(shape), axes(level)))
    return Interval(*map(plain, np.asarray(quantile(q))))


def runs(chosen: Table, joined: Truth, low: Table, high: Table) -> tuple[Table, Table]:
    """Where each run of chosen rows begins and ends. `joined` says if a row touches the next."""
    link = chosen[:-1] & chosen[1:] & joined
    edge = np.zeros_like(chosen[:1])
    first, last = chosen & ~np.concatenate([edge, link]), chosen & ~np.concatenate([link, edge])
    count = first.sum(axis=0).max()
    lows, highs = np.where(first, low, np.nan), np.where(last, high, np.nan)
    return np.sort(lows, axis=0)[:count], np.sort(highs, axis=0)[:count]
