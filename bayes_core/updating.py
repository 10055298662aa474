"""`update`, which sends a prior and data to Bayes's rule on a list or a grid, or to the solver."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias, cast, overload

import numpy as np

from bayes_core.arrays import Number
from bayes_core.continuous import ExactPosterior
from bayes_core.discrete import DiscretePosterior, tabulate
from bayes_core.grid import Grid, GridPrior
from bayes_core.likelihoods.likelihood import Likelihood, SolvableLikelihood, has_scale
from bayes_core.posterior import Posterior
from bayes_core.priors.candidates import Candidates
from bayes_core.priors.prior import Prior
from bayes_core.values import require

Smooth: TypeAlias = Prior | ExactPosterior
Listed: TypeAlias = Candidates | DiscretePosterior | Mapping[Any, Number]
Belief: TypeAlias = Smooth | Listed | GridPrior
_BELIEFS = Prior, ExactPosterior, Candidates, DiscretePosterior, Mapping, Sequence, np.ndarray


class ImpossibleData(ValueError):
    """No hypothesis that the prior allows could have given the data."""


@overload
def update(prior: Smooth, data: Likelihood) -> ExactPosterior: ...
@overload
def update(prior: Listed, data: Likelihood) -> DiscretePosterior: ...
@overload
def update(prior: Belief, data: Likelihood, grid: Grid) -> DiscretePosterior: ...
def update(prior: Belief, data: Likelihood, grid: Grid | None = None) -> Posterior:
    """posterior = prior × likelihood ÷ total: exact, or on a grid if one is given.

    A posterior may serve as the prior. Candidates, or a dict of weights, are their own grid.

    >>> from bayes_core import Binomial, Uniform
    >>> round(update(Uniform(), Binomial(successes=0, failures=10)).mean, 6)  # 1/12
    0.083333
    """
    posterior = weigh(prior, data, grid)
    if isinstance(posterior, DiscretePosterior) and not np.count_nonzero(posterior.possible):
        raise ImpossibleData(f"{data} cannot happen at any point that the prior allows")
    return posterior


@overload
def weigh(prior: Smooth, data: Likelihood) -> ExactPosterior: ...
@overload
def weigh(prior: Listed, data: Likelihood) -> DiscretePosterior: ...
@overload
def weigh(prior: Belief, data: Likelihood, grid: Grid) -> DiscretePosterior: ...
@overload
def weigh(prior: Belief, data: Likelihood, grid: Grid | None) -> Posterior: ...
def weigh(prior: Belief, data: Likelihood, grid: Grid | None = None) -> Posterior:
    """Like `update`, except that impossible data give NaN answers instead of an error."""
    _catch_slips(prior, data, grid)
    if isinstance(prior, Mapping):
        prior = Candidates(list(prior), list(prior.values()))
    if isinstance(prior, Candidates):
        return tabulate(*prior._columns(), data)
    if isinstance(prior, DiscretePosterior):
        return tabulate(prior.hypotheses, prior.log_probabilities, data)
    if isinstance(prior, ExactPosterior):
        prior = prior.prior.after(prior.data)
    if grid is not None:
        if isinstance(prior, Prior) and has_scale(data):
            prior._require_suited(data.scale)
        return tabulate(*grid._columns(prior), data)
    if not isinstance(prior, Prior):
        raise ValueError(
            f"a {type(prior).__name__} serves as a prior only on a grid, as in"
            " update(prior, data, Grid(size, low, high)); for a few values, use Candidates"
        )
    return ExactPosterior(prior, cast(SolvableLikelihood, data))  # which it checks


def _catch_slips(prior: object, data: object, grid: object) -> None:
    for given in (prior, data):
        uncalled = isinstance(given, type) or hasattr(given, "freeze")
        require(not uncalled, "call the class, as in Uniform() or stats.beta(2, 5)", given)
    known = isinstance(prior, _BELIEFS) or hasattr(prior, "cdf")
    require(known, "the prior comes first, such as Uniform() or Beta(2, 5)", prior)
    rule = "the data must have a log_likelihood, as Binomial(successes, failures) has"
    require(hasattr(data, "log_likelihood"), rule, data)
    require(grid is None or isinstance(grid, Grid), "the grid must be like Grid(101)", grid)
