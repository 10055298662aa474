"""The textbook's answer: a probability for each of a list of hypotheses."""

from collections.abc import Hashable
from dataclasses import dataclass
from numbers import Real

import numpy as np

from bayes_core.arrays import (
    Number,
    Shape,
    Table,
    aligned,
    batch_shape,
    blocks,
    joint_shape,
    lead,
    locate,
    log_sum,
    pick,
    plain,
    quiet,
    spread,
)
from bayes_core.bayes import bayes_rule
from bayes_core.likelihoods.likelihood import (
    Counts,
    Likelihood,
    NoData,
    has_scale,
    is_counts,
    log_likelihoods,
    require_on_scale,
)
from bayes_core.posterior import Posterior, runs
from bayes_core.tables import Rows, from_log
from bayes_core.values import as_points, cached, number, numeric, read_only, require

# Sums and decimals that differ by less than this, relatively, differ only by rounding.
DUST = 1e-13
_BLOCK = 104  # points: the usual grid is one block, and a block's table stays in the cache
_SHOWN = 12  # rows of a printed table


@dataclass(frozen=True, eq=False, repr=False)
class DiscretePosterior(Posterior):
    """P(hypothesis | data) for each of a list or a grid, as a Bayes table. Made by `update`.

    `hypotheses` are names in the order given, or numbers in rising order. `probabilities` is
    the posterior. The columns' logs stay finite where the columns themselves underflow.
    """

    data: Likelihood
    hypotheses: Table
    log_prior: Table
    log_likelihoods: Table
    probabilities: Table
    _log_total: Table

    @property
    def shape(self) -> Shape:
        return self.probabilities.shape[1:]

    @cached
    def points(self) -> Table:
        """The hypotheses as floats, lined up with the other columns. Names are refused."""
        return lead(as_points(self.hypotheses), len(self.shape))

    @property
    def prior(self) -> Table:
        """P(hypothesis)."""
        return np.exp(self.log_prior)

    @property
    def likelihood(self) -> Table:
        """P(data | hypothesis)."""
        return np.exp(self.log_likelihoods)

    @cached
    @quiet
    def log_probabilities(self) -> Table:
        """ln P(hypothesis | data)."""
        logs = self.log_prior + self.log_likelihoods
        return np.asarray(logs - logs.max(axis=0) + np.log(self.probabilities.max(axis=0)))

    @property
    def log_evidence(self) -> Number:
        return plain(np.fmax(self._log_total, -np.inf))

    @cached
    def possible(self) -> Table:
        """Whether some hypothesis that the prior allows could have given the data."""
        return self._log_total > -np.inf

    @cached
    def before(self) -> "DiscretePosterior":
        blank = self.data.blank if has_scale(self.data) else NoData()
        return tabulate(self.hypotheses, self.log_prior, blank)

    @cached
    def mean(self) -> Number:
        return plain((self.probabilities * self.points).sum(axis=0))

    @property
    def sd(self) -> Number:
        return plain(np.sqrt((self.probabilities * (self.points - self.mean) ** 2).sum(axis=0)))

    @cached
    def mode(self) -> Number:
        tied = self.probabilities >= self.probabilities.max(axis=0) * (1 - 1e-11)
        best = pick(self.points, tied.argmax(axis=0))
        return plain(np.where(tied.sum(axis=0) == 1, best, np.nan))

    def between(self, low: Number, high: Number) -> Number:
        ndim = len(joint_shape(self.shape, number("a limit", low), number("a limit", high)))
        points = lead(self.points, ndim)
        points = points - abs(points) * (DUST / 100)
        inside = (points > low) & (points <= high)
        return plain(np.minimum((lead(self.probabilities, ndim) * inside).sum(axis=0), 1.0))

    def at(self, hypothesis: Hashable | Table) -> Number:
        """P(hypothesis | data) for one name or number. A number that is not listed has 0."""
        rule = "ask for one of the hypotheses"
        if not numeric(self.hypotheses):
            names = self.hypotheses.tolist()
            require(hypothesis in names, rule, hypothesis)
            return plain(self.probabilities[names.index(hypothesis)])
        require(isinstance(hypothesis, Real | np.ndarray), rule, hypothesis)
        x = np.asarray(hypothesis, float)
        return self.between(np.nextafter(x - abs(x) * (DUST / 50), -np.inf), x)

    @quiet
    def log_predictive(self, data: Likelihood) -> Number:
        if is_counts(data):
            log: Number = _log_chance_of_counts(self, data)
        else:
            log = tabulate(self.hypotheses, self.log_probabilities, data).log_evidence
        return plain(np.where(self.possible, log, np.nan))

    def _tail(self, places: Table, bar: Table, upper: bool) -> Table:
        """The probability above a bar, or else at or below it, with the points at `places`."""
        count = np.where(bar >= places[0], locate(places, bar) + 1, 0)
        return pick(self._others if upper else self._first, count)

    @cached
    def _first(self) -> Table:
        """The probability of the first n points, for n from 0."""
        return np.concatenate([np.zeros((1, *self.shape)), self.probabilities.cumsum(axis=0)])

    @cached
    def _others(self) -> Table:
        """The probability of all but the first n points."""
        others = self.probabilities[::-1].cumsum(axis=0)
        return np.concatenate([others[::-1], np.zeros((1, *self.shape))])

    def _quantile(self, q: Number, names: bool = False) -> Table:
        row = locate(self._first[:-1], q * (1 - DUST))
        return np.where(self.possible, pick(self.hypotheses if names else self.points, row), np.nan)

    def _drawn(self, q: Table) -> Table:
        return self._quantile(q, names=not numeric(self.hypotheses))

    def _region(self, level: Number) -> tuple[Table, Table]:
        shape = joint_shape(self.shape, level)
        probabilities, points = spread(self.probabilities, shape), spread(self.points, shape)
        order = np.argsort(-probabilities, axis=0, kind="stable")
        ranked = np.take_along_axis(probabilities, order, axis=0)
        chosen = np.empty(order.shape, dtype=bool)
        np.put_along_axis(chosen, order, ranked.cumsum(axis=0) - ranked < level - DUST, axis=0)
        return runs(chosen & self.possible, True, points, points)

    def _rows(self) -> Rows:
        """The likeliest hypotheses in their own order, then all the others in one row."""
        ranked = np.argsort(-self.probabilities, kind="stable")
        shown, others = np.sort(ranked[:_SHOWN]), ranked[_SHOWN:]
        product = self.log_prior + self.log_likelihoods
        logs = np.stack([self.log_prior, self.log_likelihoods, product, self.log_probabilities], 1)
        rows = [[str(self.hypotheses[row]), *map(from_log, logs[row])] for row in shown]
        for name, group in (f"{len(others)} more", others), ("total", ranked):
            if len(group):
                prior, _, *rest = map(from_log, np.asarray(log_sum(logs[group])))
                rows.append([name, prior, "", *rest])
        return [["hypothesis", "prior", "likelihood", "product", "posterior"], *rows]


@quiet
def tabulate(hypotheses: Table, log_weights: Table, data: Likelihood) -> DiscretePosterior:
    """Fill in a Bayes table from its first two columns. The weights need not add up to 1."""
    logs = aligned(log_weights - log_sum(log_weights), log_likelihoods(data, hypotheses))
    return DiscretePosterior(data, *map(read_only, (hypotheses, *logs, *bayes_rule(*logs))))


def _log_chance_of_counts(posterior: DiscretePosterior, data: Counts) -> Table:
    """The total of a Bayes table, for each of many counts, without the rows that cannot matter."""
    require_on_scale(data, posterior.points)
    batch = np.broadcast_shapes(posterior.shape, batch_shape(data))
    shape = batch or (1,)
    count, size = (np.broadcast_to(value, shape) for value in (data.count, data.size))
    length = min(len(posterior.points), _BLOCK)
    points = blocks(lead(posterior.points, len(shape)), length)
    logs = blocks(lead(posterior.log_probabilities, len(shape)), length, padding=-np.inf)
    # Each block of points gets a ceiling, and is skipped where it cannot matter.
    likeliest = np.fmin(np.fmax(count / size, points[0]), points[-1])
    ceilings = logs.max(axis=0) + data.log_likelihood(likeliest)
    ends = logs[[0, -1]] + data.log_likelihood(points[[0, -1]])
    total = np.full(shape, -np.inf)
    for block, wanted in enumerate(ceilings > ends.max(axis=(0, 1)) - 35):
        if wanted.any():
            x, log = (spread(table[:, block], shape)[:, wanted] for table in (points, logs))
            log += data.of(count[wanted], size[wanted]).log_likelihood(x)
            total[wanted] = np.logaddexp(total[wanted], log_sum(log))
    return np.asarray(np.minimum(total, 0.0).reshape(batch))
