"""A script that does the textbook's update on the page's grid, with NumPy and SciPy alone.

A `Question`'s own lines follow it, and may use any name that it defines: `data`, `grid`,
`priors`, `prior` (the selected one), `log_likelihood`, `update`, `quantile`, and that prior's `x`,
`posterior` and `log_total`. A visitor's words enter only as Python string literals.
"""

import math
from collections import Counter
from textwrap import indent

import numpy as np

from bayes_core import Counts, Prior
from bayes_explorer.exports.script import lines, paragraphs
from bayes_explorer.link.domains import spelt
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.families import FAMILIES, PriorChoice
from bayes_explorer.posteriors.keys import (
    BETWEEN,
    DIRECTION,
    FOCUS,
    GRID,
    INTERVAL_KIND,
    LEVEL,
    SPAN,
    SUPPORT,
    THRESHOLD,
    cut_of,
    has_claim,
)
from bayes_explorer.posteriors.one_group import one
from bayes_explorer.posteriors.priors import PRIORS
from bayes_explorer.posteriors.results import Result, is_impossible

_OPENING = '''\
"""Bayes's rule on a grid: posterior = prior × likelihood ÷ total."""

import numpy as np
from scipy import special, stats

np.seterr(all="ignore")  # log(0) is -inf, as it should be'''
_UPDATE = """\
def update(prior, data, grid=grid):
    x, log_prior = prior(grid)  # in logs, a product is a sum and tiny chances never round to 0
    log_product = special.log_softmax(log_prior) + log_likelihood(x, *data)
    return x, special.softmax(log_product), special.logsumexp(log_product)

def quantile(x, posterior, q):
    return x[np.argmax(posterior.cumsum() >= q - 1e-13)]"""
_HDI = """\
order = np.argsort(-posterior, kind="stable")
kept = np.isin(x, x[order][posterior[order].cumsum() - posterior[order] < {} - 1e-13])
edges = np.flatnonzero(np.diff(kept, prepend=False, append=False))
print("  hdi", *np.column_stack([x[edges[::2]], x[edges[1::2] - 1]]).tolist())"""


def grid_of(s: Scenario, size: object) -> str:
    """The page's range in so many points. Rounding makes a computed 0.57 the decimal 0.57."""
    (low, high), digits = map(spelt, s[SPAN]), 15 - math.ceil(math.log10(s[SPAN][1]))
    return f"np.linspace({low}, {high}, {size}).round({digits})"


def counts_of(data: Counts) -> str:
    return f"{data.count:.0f}, {spelt(data.size)}"


def prior_function(s: Scenario, choice: PriorChoice, name: str) -> str:
    """A function from a grid to the values that are tried, and the log of the prior at each."""
    family, earlier = FAMILIES[choice.family], one(s).earlier
    prior = family.make(*family.arguments(choice.parts, s[SUPPORT] or (0.0, 1.0)))
    if earlier and family.conjugate:
        body = [f"# These shapes include the earlier data: {counts_of(earlier)}."]
        body.append(family.script(family.conjugate(prior, earlier)))
    else:
        body = [family.script(prior)]
        if earlier:
            body.append(f"log_prior += log_likelihood(x, {counts_of(earlier)})  # earlier data")
    body += _infinite_ends(Result(s, choice, one(s).data))
    if cut := cut_of(s):
        low, high = map(spelt, cut)
        body.append(f"log_prior[(x < {low}) | (x > {high})] = -np.inf  # not possible")
    return f"def {name}(x):\n" + indent(lines(*body, "return x, log_prior"), "    ")


def _infinite_ends(result: Result) -> list[str]:
    s, prior = result.scenario, result.prior
    low, high = s[SUPPORT] or (0, s.top)
    if not isinstance(prior, Prior):
        return []
    with np.errstate(all="ignore"):
        at_0, at_1 = np.equal(prior.log_density(np.array([0.0, 1.0])), np.inf)
    near = "half" if high == s.top else f"min(half, {spelt(high)})"
    far = "1 - half" if low == 0 else f"max(1 - half, {spelt(low)})"
    ends = [f"log_prior[0] = np.log(curve.cdf({near}) / half)"] * bool(at_0 and s[SPAN][0] == 0)
    ends += [f"log_prior[-1] = np.log(curve.sf({far}) / half)"] * bool(at_1 and s[SPAN][1] == 1)
    half = "half = (x[1] - x[0]) / 2  # an infinite end takes the average density of its half step"
    return [half, *ends] if ends else []


def function_names(s: Scenario) -> list[str]:
    repeats = Counter(choice.family for choice in s[PRIORS])
    return [
        f"{choice.family}_prior" + f"_{i}" * (repeats[choice.family] > 1)
        for i, choice in enumerate(s[PRIORS], 1)
    ]


def script_opening(s: Scenario, *more: str) -> list[str]:
    """The data, the grid, the likelihood and the priors."""
    group = one(s)
    data = f"data = {counts_of(group.data)}  # {group.counted}"
    return [
        _OPENING,
        lines(data, *more, f"grid = {grid_of(s, int(s[GRID]))}"),
        f"def log_likelihood(x, count, size):\n    return {group.formula}",
        *map(prior_function, [s] * len(s[PRIORS]), s[PRIORS], function_names(s)),
    ]


def _remarks(results: list[Result]) -> list[str]:
    """Why the script's numbers differ from the page's exact ones, where they do."""
    remarks = []
    if coarse := list(filter(_is_far_out, results)):
        ends = np.array([result.exact.eti(0.99999) for result in results])
        remarks += [
            "# For the posterior itself, put in place of the grid below:"
            f" np.linspace({np.nanmin(ends):.7g}, {np.nanmax(ends):.7g}, 2001)",
            'print("Beware: this grid is too coarse or too short to match the exact answer,"',
            f'      " whose mean is {coarse[0].exact.mean:.7g}. The script names a better one.")',
        ]
    if any(max(r.data.count, r.data.size, *r.choice.parts, 0) > 1e9 for r in results):
        remarks.append("# With numbers this large, SciPy's logs are good to about two decimals.")
    return remarks


def _is_far_out(result: Result) -> bool:
    exact, grid = result.exact, result.grid
    gap = np.maximum(np.abs(grid.mean - exact.mean), np.abs(grid.sd - exact.sd))
    return not is_impossible(exact) and not gap <= 0.02 * exact.sd


def _describe(s: Scenario) -> str:
    low, high = map(spelt, s[BETWEEN])
    tails = (spelt(round(q, 12)) for q in ((1 - s[LEVEL]) / 2, (1 + s[LEVEL]) / 2))
    eti = f'print("  eti", *(quantile(x, posterior, q) for q in ({", ".join(tails)})))'
    body = lines(
        """
        if not log_total > -np.inf:
            return print(name, "has no answer: no point of this grid could have given the data")
        mean, modes = posterior @ x, x[posterior >= posterior.max() * (1 - 1e-11)]
        print(name, "\\n  mean", mean, "\\n  sd", np.sqrt(posterior @ (x - mean) ** 2))
        print("  median", quantile(x, posterior, 0.5))
        print("  mode", modes[0] if len(modes) == 1 else None)""",
        eti if s[INTERVAL_KIND] == "eti" else _HDI.format(spelt(s[LEVEL])),
        f'print("  between", posterior[(x > {low}) & (x <= {high})].sum())',
        'print("  log_evidence", log_total)',
    )
    if has_claim(s) and s.problem.asked is one(s):
        body += f'\nprint("  chance of the claim", posterior[{claim_of(s)}].sum())'
    return "def describe(name, x, posterior, log_total):\n" + indent(body, "    ")


def claim_of(s: Scenario) -> str:
    return f"x {'<' if s[DIRECTION] == 'under' else '>'} {spelt(s[THRESHOLD])}"


def grid_script(
    s: Scenario, results: list[Result], each: str, more: str, data: str = "", defined: str = ""
) -> str:
    """Some lines for `each` prior, then `more` about the selected one.

    A problem may bring further `data`, and functions that it has `defined`.
    """
    names = function_names(s)
    run = f"priors = [{', '.join(names)}]\nfor prior in priors:\n{indent(each, '    ')}"
    chosen = f"prior = {names[s[FOCUS] - 1]}\nx, posterior, log_total = update(prior, data)"
    opening = script_opening(s, data, *_remarks(results))
    return paragraphs(*opening, _UPDATE, _describe(s), defined, run, more and lines(chosen, more))
