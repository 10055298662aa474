"""Bayesian updating: exactly, on the textbook's grid, or on a list of hypotheses.

>>> posterior = update(Uniform(), Binomial(successes=140, failures=110))
>>> round(posterior.mean, 6), round(posterior.between(0.5, 0.6), 6)
(0.559524, 0.873943)

Any number may be a NumPy array, which answers a whole batch of scenarios at once.
To see how it works, start with `bayes.py`.
"""

from bayes_core.answers.comparison import Comparison as Comparison
from bayes_core.answers.decision import Decision as Decision
from bayes_core.answers.groups import Population as Population
from bayes_core.answers.groups import Separate as Separate
from bayes_core.answers.groups import learn as learn
from bayes_core.answers.groups import separate as separate
from bayes_core.answers.groups import share_one_rate as share_one_rate
from bayes_core.answers.prediction import Prediction as Prediction
from bayes_core.answers.prediction import p_value as p_value
from bayes_core.continuous import ExactPosterior as ExactPosterior
from bayes_core.discrete import DiscretePosterior as DiscretePosterior
from bayes_core.grid import Grid as Grid
from bayes_core.likelihoods.binomial import Binomial as Binomial
from bayes_core.likelihoods.clues import Clues as Clues
from bayes_core.likelihoods.likelihood import Counts as Counts
from bayes_core.likelihoods.likelihood import Likelihood as Likelihood
from bayes_core.likelihoods.likelihood import SolvableLikelihood as SolvableLikelihood
from bayes_core.likelihoods.poisson import Poisson as Poisson
from bayes_core.posterior import Interval as Interval
from bayes_core.posterior import Posterior as Posterior
from bayes_core.priors.beta import Beta as Beta
from bayes_core.priors.candidates import Candidates as Candidates
from bayes_core.priors.gamma import Gamma as Gamma
from bayes_core.priors.normal import Normal as Normal
from bayes_core.priors.prior import Prior as Prior
from bayes_core.priors.sketch import Sketch as Sketch
from bayes_core.priors.triangle import Triangle as Triangle
from bayes_core.priors.uniform import Uniform as Uniform
from bayes_core.updating import ImpossibleData as ImpossibleData
from bayes_core.updating import update as update
from bayes_core.updating import weigh as weigh
