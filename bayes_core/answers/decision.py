"""Is the unknown under (or over) a threshold, and how much more data would settle it?"""

from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.special import log_expit, ndtri, ndtri_exp

from bayes_core.answers.prediction import Prediction
from bayes_core.arrays import (
    Number,
    Table,
    chosen_rows,
    joint_shape,
    lead,
    log_sum,
    pick,
    plain,
    quiet,
    spread,
)
from bayes_core.continuous import ExactPosterior
from bayes_core.discrete import DiscretePosterior
from bayes_core.exact.quadrature import WEIGHTS, merged, nodes
from bayes_core.exact.roots import first_whole
from bayes_core.exact.ruler import Ruler
from bayes_core.likelihoods.likelihood import Counts, as_counts, has_scale, is_counts
from bayes_core.posterior import Posterior
from bayes_core.values import cached, keep_numbers, require

MOST_TRIALS = 1e12
_TEETH = 60  # of the sawtooth, for each verdict; more would not show on a screen
_RUNGS = np.append(3.0 ** np.arange(-26, 3), 0.0)


class Outlook(NamedTuple):
    """For each amount of further data, the chances that it ends in yes and in no."""

    sizes: Table
    yes: Table
    no: Table


@dataclass(frozen=True)
class Decision:
    """The claim that the unknown is under `threshold` (or over), judged at some certainty.

    `backing` is all the data behind the posterior. Given that, the prior alone can settle nothing:
    a verdict also needs some data, whose raw rate is not on the other side of the threshold.
    """

    posterior: Posterior = field(repr=False)
    threshold: Number
    under: bool = True
    certainty: Number = 0.95
    backing: Counts | None = None

    def __post_init__(self) -> None:
        given = self.posterior
        require(isinstance(given, Posterior), "decide from a posterior, from `update`", given)
        keep_numbers(self, "threshold", "certainty")
        low, high = (0, given.data.scale.top) if has_scale(given.data) else (-np.inf, np.inf)
        inside = (self.threshold > low) & (self.threshold < high)
        require(inside, "the threshold must lie inside the unknown's range", self.threshold)
        usable = self.backing is None or is_counts(self.backing)
        require(usable, "the backing must be counts, such as Binomial or Poisson", self.backing)
        sure = (self.certainty > 0.5) & (self.certainty < 1)
        require(sure, "the certainty must be between 0.5 and 1", self.certainty)

    @cached
    def probability(self) -> Number:
        """P(the claim is true)."""
        if not self.under:
            return self.posterior.above(self.threshold)
        tie = 1e-14 * isinstance(self.posterior, DiscretePosterior)  # "at" is not "under"
        return self.posterior.below(self.threshold - np.abs(self.threshold) * tie)

    @property
    def verdict(self) -> Number:
        """1 for yes, -1 for no, 0 for not settled yet."""
        yes = (self.probability >= self._bar) & (self._backed(self.under) > 0)
        no = (1 - self.probability >= self._bar) & (self._backed(not self.under) > 0)
        return 1 * yes - no

    @cached
    @quiet
    def clean_run(self) -> Number:
        """The least further data that gives a yes if all of it favours the claim; inf if none."""
        if not self.under and not self._data.has_trials:
            return plain(np.full(np.shape(self.probability), np.inf))  # any pace can be beaten

        def enough(steps: Table) -> Table:
            size = steps * self._grain
            return self._lead(self.under, 0 if self.under else size, size)

        steps = first_whole(enough, np.zeros(np.shape(self.verdict)), MOST_TRIALS, start=0.0)
        steps = np.where(np.isnan(self.probability), np.nan, steps)
        return plain(np.where(steps > MOST_TRIALS, np.inf, steps * self._grain))

    @property
    def chance_of_clean_run(self) -> Number:
        """The chance that those further data really are all in the claim's favour."""
        size = np.where(np.isfinite(self.clean_run), self.clean_run, 0)
        data = self._data.of(0 if self.under else size, size)
        return plain(np.exp(self.posterior.log_predictive(data)) * (self.clean_run < np.inf))

    @quiet
    def outlook(self, horizon: float) -> Outlook:
        """The chances of a verdict after further data up to `horizon`, tooth by tooth."""
        require(0 < horizon < np.inf, "the horizon must be above 0", horizon)
        require(np.ndim(self.verdict) == 0, "an outlook takes one scenario", self.threshold)
        last = float(np.ceil(horizon / self._grain))
        steps = np.round(np.linspace(0, last, 101))
        for low_side in (True, False):
            corners = self._corners(low_side, last)
            steps = np.concatenate([steps, corners - 1, corners])
        sizes = np.unique(steps.clip(0, last)) * self._grain
        low, high = self._chance(True, sizes), self._chance(False, sizes)
        return Outlook(sizes, *((low, high) if self.under else (high, low)))

    @property
    def _bar(self) -> Number:
        return self.certainty - 1e-10  # so that rounding cannot lose an exact tie

    @property
    def _data(self) -> Counts:
        return as_counts(self.posterior.data)

    @property
    def _grain(self) -> Number:
        """One trial, or an exposure in which an event is rare."""
        return 1.0 if self._data.has_trials else 10 ** np.floor(np.log10(0.01 / self.threshold))

    @cached
    @quiet
    def _sides(self) -> tuple[Table, Table]:
        """A weighted grid that is finest at the threshold, where any close call is decided.

        For the points under it and then those over it: the log probability of each, and what
        is added to that by a success or event, and by a failure or unit of exposure.
        """
        posterior, scale = self.posterior, self._data.scale
        shape = joint_shape(posterior.shape, self.threshold)
        if isinstance(posterior, ExactPosterior):
            ruler, cuts = posterior._ruler(self.threshold, deep=False)
            edges = merged(cuts, _ladders(ruler))
            distance = nodes(edges[:-1], edges[1:])
            logs = ruler.log_weight(distance)
            logs = logs + np.log(lead(WEIGHTS, edges.ndim) * np.diff(edges, axis=0))
            distance, logs = (table.reshape((-1, *shape)) for table in (distance, logs))
        else:
            assert isinstance(posterior, DiscretePosterior)
            points = spread(posterior.points, shape)
            tie = np.abs(points - self.threshold) < 1e-14 * self.threshold  # against the claim
            distance = scale.distance(self.threshold, points).clip(-1e280, 1e280)
            distance = np.where(tie, 1e-300 if self.under else -1e-300, distance)
            logs = spread(posterior.log_probabilities, shape)
        step = scale.step(np.asarray(self.threshold), distance)
        per_rest = np.asarray(step.log_rest_ratio) if self._data.has_trials else -step.offset

        def side(chosen: Table) -> Table:
            rows, real = chosen_rows(chosen & (logs > -np.inf))
            kept = (pick(table, rows) for table in (step.log_ratio, per_rest))
            return np.array([np.where(real, pick(logs, rows), -np.inf), *kept])

        return side(distance < 0), side(distance > 0)

    def _lead(self, low_side: bool, count: Number, size: Number) -> Table:
        """How far past the bar one side's chance is after further data, in normal scores."""
        totals, rest = [], size - count if self._data.has_trials else size
        for tables in self._sides:
            logs, per_count, per_rest = (lead(table, np.ndim(size)) for table in tables)
            totals.append(log_sum(logs + count * per_count + rest * per_rest))
        odds = totals[0] - totals[1] if low_side else totals[1] - totals[0]
        past = -np.sign(odds) * ndtri_exp(log_expit(-np.abs(odds))) - ndtri(self._bar)
        backed = self._backed(low_side, count, size)
        return np.asarray(np.where(backed > 0, past, np.minimum(past, backed)))

    def _backed(self, low_side: bool, count: Number = 0, size: Number = 0) -> Number:
        """Above 0 where the raw rate, after further data, allows one side's verdict."""
        if self.backing is None:
            return 1.0
        count, expected = count + self.backing.count, self.threshold * (size + self.backing.size)
        gap = (expected - count if low_side else count - expected) + 1e-13 * expected
        return (gap - (expected == 0)) / (expected + 1) ** 0.5

    def _highness(self, low_side: bool, count: Table, size: Table) -> Table:
        """Under 0 where a count gives the low side's verdict, or stays short of the high side's."""
        return -self._lead(True, count, size) if low_side else self._lead(False, count, size)

    def _boundary(self, low_side: bool, sizes: Table) -> Table:
        """The largest low count at each size."""
        pace = max(self.threshold, self.posterior.quantile(1 - 1e-9))
        most = sizes if self._data.has_trials else np.ceil(2 * sizes * pace + 100)
        # Start where the pooled data would sit on the threshold.
        data = self._data
        expected = self.threshold * (data.size + sizes)
        start, slope = expected - data.count, 1 / np.sqrt(expected + 1)
        return first_whole(partial(self._highness, low_side, size=sizes), 0, most, start, slope) - 1

    def _corners(self, low_side: bool, last: float) -> Table:
        """The steps at which one more of the rarer outcome can be afforded."""
        ends = np.array([0, last]) * self._grain
        bounds = self._boundary(low_side, ends)
        mirrored = self._data.has_trials and self.threshold > 0.5
        first, final = ends - bounds if mirrored else bounds
        rare = np.unique(np.linspace(first, final, _TEETH).round()).clip(0)

        def passed(steps: Table) -> Table:
            size = steps * self._grain
            if mirrored:
                return self._highness(low_side, size - rare, size)
            return -self._highness(low_side, rare, size)

        start = last * (rare - first) / max(final - first, 1)
        slope = np.sqrt(final - first + 1) / last
        return first_whole(passed, rare * self._data.has_trials, last + 0 * rare, start, slope)

    def _chance(self, low_side: bool, sizes: Table) -> Table:
        """The chance of one side's verdict after each size. The first size is 0."""
        counts = self._boundary(low_side, sizes)
        later = Prediction(self.posterior, sizes[1:])._tail(counts[1:], not low_side, far=False)
        return np.append((counts[0] >= 0) == low_side, later)


def _ladders(ruler: Ruler) -> Table:
    """The knots, and edges that close in on the possible values nearest the threshold, at t = 0."""
    start, stop = ruler.knots[:-1], ruler.knots[1:]
    possible = spread(ruler.pieces.level, ruler.shape) > -np.inf
    under = np.where(possible & (start < 0), np.minimum(stop, 0), -np.inf).max(axis=0)
    over = np.where(possible & (stop > 0), np.maximum(start, 0), np.inf).min(axis=0)
    under, over, knots = (np.where(np.isfinite(t), t, 0.0) for t in (under, over, ruler.knots))
    # A hump on 10^12 trials is 1e-6 wide, but one pressed against a gap or a cut is 1e-12.
    pressed = (under < over) | ((knots != 0) & (np.abs(knots) < 1e-4)).any(axis=0)
    rungs = lead(_RUNGS, len(ruler.shape))
    rungs = np.where(pressed | (rungs > 5e-7), rungs, 0.0)
    return np.concatenate([knots, under - rungs, over + rungs])
