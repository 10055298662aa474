"""A script that does the textbook's update on the page's grid, with NumPy and SciPy alone.

A `Question`'s own lines follow it, and may use any name that it defines: `data`, `grid`,
`priors`, `prior` (the selected one), `log_likelihood`, `update`, `quantile`, and that prior's `x`,
`posterior` and `log_total`. Two groups add `first`, `second` and `beats`.
A visitor's words enter only as Python string literals.
"""

import math
from collections import Counter
from dataclasses import replace
from textwrap import dedent, indent

import numpy as np

from bayes_core import Counts, Prior
from bayes_explorer.model.analysis import Analysis, Result, is_impossible
from bayes_explorer.model.domains import spelt
from bayes_explorer.model.families import FAMILIES, PriorChoice
from bayes_explorer.model.scenario import Scenario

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
_BEATS = '''\
def beats(first, second, margin=0, ratio=1):
    """The chance that first > ratio × second + margin. Ties count for neither."""
    (x, p, _), (y, q, _) = first, second
    return p @ np.append(0, q.cumsum())[np.searchsorted(ratio * y + margin, x * (1 - 1e-13))]'''
_HDI = """\
order = np.argsort(-posterior, kind="stable")
kept = np.isin(x, x[order][posterior[order].cumsum() - posterior[order] < {} - 1e-13])
edges = np.flatnonzero(np.diff(kept, prepend=False, append=False))
print("  hdi", *np.column_stack([x[edges[::2]], x[edges[1::2] - 1]]).tolist())"""
_GUESS = """\
x, log_prior = {}(grid)
prior = special.softmax(log_prior)
print("Before the data, the mean is", prior @ x)
print("Guess a value and a range. Then check them: posterior = prior * likelihood / total.")"""


def lines(*parts: str) -> str:
    """Lines of script, each of which may be an indented block, or empty."""
    return "\n".join(dedent(part).strip("\n") for part in parts if part)


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"


def grid_of(s: Scenario, size: object) -> str:
    """The page's range in so many points. Rounding makes a computed 0.57 the decimal 0.57."""
    (low, high), digits = map(spelt, s.span), 15 - math.ceil(math.log10(s.span[1]))
    return f"np.linspace({low}, {high}, {size}).round({digits})"


def counts_of(data: Counts) -> str:
    return f"{data.count:.0f}, {spelt(data.size)}"


def prior_function(s: Scenario, choice: PriorChoice, name: str) -> str:
    """A function from a grid to the values that are tried, and the log of the prior at each."""
    family, earlier = FAMILIES[choice.family], s.data.of(*s.seen) if s.seen else None
    prior = family.make(*family.arguments(choice.parts, s.support or (0.0, 1.0)))
    if earlier and family.conjugate:
        body = [f"# These shapes include the earlier data: {counts_of(earlier)}."]
        body.append(family.script(family.conjugate(prior, earlier)))
    else:
        body = [family.script(prior)]
        if earlier:
            body.append(f"log_prior += log_likelihood(x, {counts_of(earlier)})  # earlier data")
    body += _infinite_ends(Result(s, choice, s.data))
    if s.support and s.support != (0, s.top):
        low, high = map(spelt, s.support)
        body.append(f"log_prior[(x < {low}) | (x > {high})] = -np.inf  # not possible")
    return f"def {name}(x):\n" + indent(lines(*body, "return x, log_prior"), "    ")


def _infinite_ends(result: Result) -> list[str]:
    s, prior = result.scenario, result.prior
    low, high = s.support or (0, s.top)
    if not isinstance(prior, Prior):
        return []
    with np.errstate(all="ignore"):
        at_0, at_1 = prior.log_density(np.array([0.0, 1.0])) == np.inf
    near = "half" if high == s.top else f"min(half, {spelt(high)})"
    far = "1 - half" if low == 0 else f"max(1 - half, {spelt(low)})"
    ends = [f"log_prior[0] = np.log(curve.cdf({near}) / half)"] * bool(at_0 and s.span[0] == 0)
    ends += [f"log_prior[-1] = np.log(curve.sf({far}) / half)"] * bool(at_1 and s.span[1] == 1)
    half = "half = (x[1] - x[0]) / 2  # an infinite end takes the average density of its half step"
    return [half, *ends] if ends else []


def _function_names(s: Scenario) -> list[str]:
    repeats = Counter(choice.family for choice in s.prior)
    return [
        f"{choice.family}_prior" + f"_{i}" * (repeats[choice.family] > 1)
        for i, choice in enumerate(s.prior, 1)
    ]


def _givens(s: Scenario, *remarks: str) -> list[str]:
    """The data, the grid, the likelihood and the priors."""
    size, chance = ("exposure", "poisson.logpmf(count, size * x)")
    if not s.is_rate:
        size, chance = ("trials", "binom.logpmf(count, size, x)")
    data = f"data = {counts_of(s.data)}  # {s.data_keys[0]}, {size}"
    second = f"data_b = {counts_of(s.data_b)}" if s.data_b else ""
    return [
        _OPENING,
        lines(data, second, *remarks, f"grid = {grid_of(s, int(s.grid))}"),
        f"def log_likelihood(x, count, size):\n    return stats.{chance}",
        *map(prior_function, [s] * len(s.prior), s.prior, _function_names(s)),
        prior_function(s, s.prior_b, "prior_b") if s.prior_b and s.data_b else "",
    ]


def _remarks(analysis: Analysis) -> list[str]:
    """Why the script's numbers differ from the page's exact ones, where they do."""
    results, remarks = [*analysis.results, *analysis.results_b], []
    if coarse := next(filter(_is_far_out, results), None):
        low, high = coarse.exact.eti(0.99999)
        remarks += [
            "# This grid is too coarse or too short to match the exact answer, whose mean is"
            f" {coarse.exact.mean:.7g}.",
            f"# Give it more points from {low:.7g} to {high:.7g}.",
        ]
    if any(max(r.data.count, r.data.size, *r.choice.parts, 0) > 1e9 for r in results):
        remarks.append("# With numbers this large, SciPy's logs are good to about two decimals.")
    return remarks


def _is_far_out(result: Result) -> bool:
    exact, grid = result.exact, result.grid
    gap = np.maximum(abs(grid.mean - exact.mean), abs(grid.sd - exact.sd))
    return not is_impossible(exact) and not gap <= 0.02 * exact.sd


def _describe(s: Scenario) -> str:
    low, high = map(spelt, s.between)
    tails = (spelt(round(q, 12)) for q in ((1 - s.level) / 2, (1 + s.level) / 2))
    eti = f'print("  eti", *(quantile(x, posterior, q) for q in ({", ".join(tails)})))'
    body = lines(
        """
        if not log_total > -np.inf:
            return print(name, "has no answer: no point of this grid could have given the data")
        mean, modes = posterior @ x, x[posterior >= posterior.max() * (1 - 1e-11)]
        print(name, "\\n  mean", mean, "\\n  sd", np.sqrt(posterior @ (x - mean) ** 2))
        print("  median", quantile(x, posterior, 0.5))
        print("  mode", modes[0] if len(modes) == 1 else None)""",
        eti if s.interval == "eti" else _HDI.format(spelt(s.level)),
        f'print("  between", posterior[(x > {low}) & (x <= {high})].sum())',
        'print("  log_evidence", log_total)',
    )
    if s.setting.has("decision") and not s.data_b:
        body += f'\nprint("  chance of the claim", posterior[{claim_of(s)}].sum())'
    return "def describe(name, x, posterior, log_total):\n" + indent(body, "    ")


def claim_of(s: Scenario) -> str:
    return f"x {'<' if s.direction == 'under' else '>'} {spelt(s.threshold)}"


def _run(s: Scenario) -> str:
    """Every prior meets every group's data."""
    priors = f"priors = [{', '.join(_function_names(s))}]\nfor prior in priors:"
    if not s.data_b:
        return f"{priors}\n    describe(prior.__name__, *update(prior, data))"
    pair = "first, second" if s.better == "higher" else "second, first"
    body = lines(
        _both(s),
        f'describe(prior.__name__ + " for " + {s.label!r}, *first)',
        f'describe({_prior_b(s)}.__name__ + " for " + {s.label_b!r}, *second)',
        f"print({f'chance that {s.label} is {s.better}'!r}, beats({pair}))",
    )
    return f"{_BEATS}\n\n{priors}\n{indent(body, '    ')}"


def _prior_b(s: Scenario) -> str:
    return "prior_b" if s.prior_b else "prior"


def _both(s: Scenario) -> str:
    return f"first, second = update(prior, data), update({_prior_b(s)}, data_b)"


def grid_script(analysis: Analysis, more: str = "") -> str:
    """The grid's numbers for every prior, and then `more` lines about the selected one."""
    s = analysis.scenario
    selected = lines(
        f"prior = {_function_names(s)[s.focus - 1]}",
        "x, posterior, log_total = update(prior, data)",
        _both(s) if s.data_b else "",
    )
    givens = _givens(s, *_remarks(analysis))
    return _paragraphs(*givens, _UPDATE, _describe(s), _run(s), more and lines(selected, more))


def guess_script(s: Scenario) -> str:
    """The prior and the data, with the update left to the student."""
    s = replace(s, prior=(s.prior[s.focus - 1],), focus=1)
    return _paragraphs(*_givens(s), _GUESS.format(*_function_names(s)))
