"""The continuous model's answer, to a relative 1e-6 or better."""

from dataclasses import dataclass

import numpy as np

from bayes_core.arrays import Number, Shape, Table, plain, quiet
from bayes_core.exact.peaks import highest_point, highest_region
from bayes_core.exact.pieces import Pieces
from bayes_core.exact.promise import require_solvable
from bayes_core.exact.quadrature import RARE, Panels, log_mass, merged
from bayes_core.exact.ruler import Ruler
from bayes_core.likelihoods.likelihood import Likelihood, SolvableLikelihood, has_scale
from bayes_core.posterior import Posterior
from bayes_core.priors.prior import Prior, Updated
from bayes_core.tables import Rows
from bayes_core.values import cached, number, require


@dataclass(frozen=True, eq=False, repr=False)
class ExactPosterior(Posterior):
    """p(x | data) = p(x) × P(data | x) ÷ P(data), as a density. Made by `update`."""

    prior: Prior
    data: SolvableLikelihood

    @quiet
    def __post_init__(self) -> None:
        prior, far = self.prior, np.array(1e99)
        require_solvable(prior._family, self.data)
        proper = self.bounds[1] < np.inf or prior.slopes(far)[0] < -2 / far
        require(proper, "a flat prior on a rate must be cut to a range", prior)
        require(self._pieces.resolved, "the prior must be wider than a float's rounding", prior)
        require(np.isfinite(self._log_area), "the prior must be above 0 somewhere", prior)

    @property
    def shape(self) -> Shape:
        return self._pieces.shape

    @property
    def bounds(self) -> tuple[float, float]:
        """The least and greatest values held possible."""
        return self._product.bounds

    @cached
    def corners(self) -> Table:
        """The ends of the range and every corner of the density between them, in order."""
        return self._pieces.knots

    @cached
    def humps(self) -> Table:
        """Between each two `corners`, a point in the thick of the probability there."""
        return self._pieces.anchor

    @cached
    def before(self) -> "ExactPosterior":
        return ExactPosterior(self.prior, self.data.blank)

    @property
    @quiet
    def log_evidence(self) -> Number:
        return self.before._log_chance(self.data, self)

    @cached
    @quiet
    def mean(self) -> Number:
        return plain(np.minimum(self._panels.expect(self._panels.step.x), self.bounds[1]))

    @cached
    @quiet
    def sd(self) -> Number:
        gap = (self._panels.step.anchor - self.mean) + self._panels.step.offset
        for _ in range(2):  # the mean's own rounding can be wider than the posterior
            gap = gap - self._panels.expect(gap)
        return plain(np.sqrt(self._panels.expect(gap * gap)))

    @cached
    @quiet
    def mode(self) -> Number:
        return plain(highest_point(self._pieces))

    @quiet
    def density(self, x: Number) -> Number:
        """p(x | data): the height of the curve."""
        x, (low, high) = np.asarray(x), self.bounds
        log = self._product.log_density(np.clip(x, low, high)) - self._log_area
        if (np.abs(self._log_area) > 1e6).any():  # that difference has lost its digits
            near = self._pieces.log_weight_at(x) - np.log(self.data.scale.stretch(x)[0])
            log = np.where(np.isfinite(near), near - np.log(self._panels.total), log)
        return plain(np.where((x >= low) & (x <= high), np.exp(log), 0.0))

    @quiet
    def log_between(self, low: Number, high: Number) -> Number:
        """ln P(low < x ≤ high), which stays finite where the probability underflows."""
        log = log_mass(self._pieces, number("a limit", low), number("a limit", high))
        return plain(np.minimum(log - np.log(self._panels.total), 0.0))

    def between(self, low: Number, high: Number) -> Number:
        return plain(np.exp(self.log_between(low, high)))

    @quiet
    def log_predictive(self, data: Likelihood) -> Number:
        require_solvable(data)
        assert has_scale(data)
        return self._log_chance(data, ExactPosterior(self.prior, self.data + data))

    def _log_chance(self, data: Likelihood, later: "ExactPosterior") -> Number:
        """The log probability of the data that turn this belief into a later one."""
        # Bayes's rule solved for the evidence holds at any x, so take one where it is precise.
        x = later._pieces.summit
        now = self._pieces.log_weight_at(x) - np.log(self._panels.total)
        return plain(np.minimum(data.log_likelihood(x) + now + np.log(later._panels.total), 0.0))

    @cached
    def _product(self) -> Updated:
        return self.prior.after(self.data)

    @cached
    def _pieces(self) -> Pieces:
        return Pieces(self._product)

    @cached
    @quiet
    def _panels(self) -> Panels:
        return Panels(self._pieces, self._pieces.ladder())

    @cached
    @quiet
    def _log_area(self) -> Number:
        """The log of the area under prior × likelihood."""
        return np.asarray(self._pieces.log_top + np.log(self._panels.total))

    @cached
    @quiet
    def _deep_panels(self) -> Panels:
        """Panels that reach down to the smallest float, for questions about far tails."""
        return Panels(self._pieces, self._pieces.staircase(), depth=750.0)

    def _ruler(self, base: Number, deep: bool) -> tuple[Ruler, Table]:
        """Tails and density along t from `base`, and cuts between which they are smooth."""
        near = Ruler(self._panels, base)
        if not deep:
            return near, near.cuts
        far = Ruler(self._deep_panels, base)
        return far, merged(near.cuts, far.knots.clip(*far.cuts[[0, -1]]), far.cuts[::10])

    def _quantile(self, q: Number) -> Table:
        far = (q < RARE) | (1 - q < RARE)
        if np.count_nonzero(far):
            return np.where(far, self._deep_panels.quantile(q), self._panels.quantile(q))
        return self._panels.quantile(q)

    def _region(self, level: Number) -> tuple[Table, Table]:
        return highest_region(self._panels, level)

    def _rows(self) -> Rows:
        def column(belief: ExactPosterior) -> list[str]:
            low, high = belief.eti(0.95)
            return [f"{x:.6g}" for x in (belief.mean, belief.sd, low, belief.median, high)]

        names = "mean", "sd", "2.5%", "median", "97.5%"
        rows = zip(names, column(self.before), column(self), strict=True)
        return [["", "prior", "posterior"], *map(list, rows)]
