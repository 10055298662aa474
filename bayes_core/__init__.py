"""Bayesian updating of a proportion or a rate, exactly or on the textbook's grid.

>>> posterior = update(Uniform(), Binomial(successes=140, failures=110))
>>> round(posterior.mean, 6), round(posterior.between(0.5, 0.6), 6)
(0.559524, 0.873943)

Any number may be a NumPy array, which answers a whole batch of scenarios at once.
"""

from bayes_core.bayes import ImpossibleData, update, weigh
from bayes_core.comparison import Comparison
from bayes_core.decision import Decision
from bayes_core.discrete import DiscretePosterior, Grid
from bayes_core.exact import ExactPosterior
from bayes_core.groups import Population, Separate, learn, separate, share_one_rate
from bayes_core.likelihoods import Binomial, Likelihood, Poisson
from bayes_core.posterior import Interval, Posterior
from bayes_core.prediction import Prediction, p_value
from bayes_core.priors.beta import Beta
from bayes_core.priors.candidates import Candidates
from bayes_core.priors.gamma import Gamma
from bayes_core.priors.normal import Normal
from bayes_core.priors.prior import Prior
from bayes_core.priors.sketch import Sketch
from bayes_core.priors.triangle import Triangle
from bayes_core.priors.uniform import Uniform

__all__ = [
    "Beta",
    "Binomial",
    "Candidates",
    "Comparison",
    "Decision",
    "DiscretePosterior",
    "ExactPosterior",
    "Gamma",
    "Grid",
    "ImpossibleData",
    "Interval",
    "Likelihood",
    "Normal",
    "Poisson",
    "Population",
    "Posterior",
    "Prediction",
    "Prior",
    "Separate",
    "Sketch",
    "Triangle",
    "Uniform",
    "learn",
    "p_value",
    "separate",
    "share_one_rate",
    "update",
    "weigh",
]
