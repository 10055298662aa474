"""Bayes's rule: posterior = prior × likelihood ÷ total. Every grid and list is updated here.

Each column has a row for each hypothesis, which may be a name, a whole number or a real one.
The prior and the likelihood come as logs, because a thousand small chances multiplied together
would round to 0. Adding logs multiplies.
"""

import numpy as np

from bayes_core.arrays import Table


def bayes_rule(log_prior: Table, log_likelihood: Table) -> tuple[Table, Table]:
    """P(hypothesis | data) = P(hypothesis) × P(data | hypothesis) ÷ P(data), and ln P(data).

    One person in 100 is ill. A test is positive for 95% of the ill and 5% of the well:

    >>> posterior, _ = bayes_rule(np.log([0.01, 0.99]), np.log([0.95, 0.05]))
    >>> posterior.round(3)
    array([0.161, 0.839])
    """
    log_product = log_prior + log_likelihood  # prior × likelihood
    log_largest = log_product.max(axis=0)
    product = np.exp(log_product - log_largest)  # scaled so that the largest is 1
    total = product.sum(axis=0)
    posterior = product / total  # the scaling cancels out
    return posterior, log_largest + np.log(total)
