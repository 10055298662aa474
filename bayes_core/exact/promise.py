"""Which priors and likelihoods the solver answers for.

It takes prior × likelihood to have one hump between knots, and would be silently wrong on more.
So a family vouches for itself with `solvable = True`: it is smooth between its knots, and
log-concave apart from powers of x and 1 - x. A subclass may be neither, and inherits no promise.
"""


def is_solvable(part: object) -> bool:
    return vars(type(part)).get("solvable") is True


def require_solvable(*parts: object) -> None:
    for part in parts:
        if not is_solvable(part):
            raise ValueError(
                f"no exact answer can be promised for {type(part).__name__}; use a grid,"
                " as in update(prior, data, Grid(1001, low, high))"
            )
