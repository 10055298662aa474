"""Where the prior and the data disagree."""

import numpy as np

from bayes_core import Prediction
from bayes_core.arrays import Number, Truth, lead, plain, quiet
from bayes_explorer.display.numbers import share
from bayes_explorer.display.text import choose, either
from bayes_explorer.posteriors.keys import SUPPORT
from bayes_explorer.posteriors.one_group import one
from bayes_explorer.posteriors.results import Result, raw_rate

_SURPRISING = 0.005  # in either tail of what the prior predicted


@quiet
def _surprise(result: Result) -> Number:
    """1 or -1 where the prior gave almost no chance to a count so high or so low."""
    s, data = result.scenario, result.data
    if result.choice.family == "uniform" and s[SUPPORT] == (0, 1) and not one(s).earlier:
        return 0  # a flat prior expects every count equally
    expected = Prediction(result.exact.before, np.where(data.size > 0, data.size, 1))
    # Nothing within 2.5 sd is worth a warning, and that saves nearly every integral.
    far = (np.abs(data.count - expected.mean) > 2.5 * expected.sd) & (data.size > 0)
    if not np.any(far):
        return 0
    # A tail holds at least the count's own chance, and at either end no more than that.
    high, tail = data.count > expected.mean, np.exp(result.exact.log_evidence)
    if np.any(far & (tail < _SURPRISING) & (data.count > 0) & (data.count < expected.most)):
        tail = np.abs(np.logical_not(high) - expected.above(data.count - high, far=False))
    return (far & (tail < _SURPRISING)) * (2 * high - 1)


@quiet
def ruled_out(result: Result) -> Truth:
    """Whether a cut or a drawing gives zero to the value that the data point at."""
    s, raw = result.scenario, raw_rate(result.data)
    low, high = s[SUPPORT] or (0, np.inf)
    outside = (raw < low) | (raw > high)
    if result.choice.family == "sketch":  # a line that only ends at zero rules out one point
        heights = np.array(result.choice.parts)
        places = np.linspace(low, min(high, s.top), len(heights))
        nearby = raw + 1e-9 * (places[-1] - low) * lead(np.array([-1, 1]), np.ndim(raw))
        return outside | (
            plain(np.interp(nearby.clip(low, places[-1]), places, heights).sum(axis=0)) == 0
        )
    return outside


def conflict(result: Result, whose: str = "") -> str:
    """What is amiss between a prior and its data; empty if nothing is."""
    s, data = result.scenario, f"The data for {whose}" if whose else "The data"
    surprise, outside = _surprise(result), ruled_out(result)
    if not np.any((surprise != 0) | outside):
        return ""
    unlikely = (
        f"{data} conflict with this prior: it made a count this"
        f" {either(surprise > 0, 'high', 'low')} less than {share(_SURPRISING)} likely."
        " Check both before you trust the answer."
    )
    impossible = (
        f"{data} point at {s.style.rough(raw_rate(result.data))}, which this prior rules out."
        " No amount of data can undo a zero."
    )
    both = f"{unlikely} {impossible}"
    return choose(np.abs(surprise) + 2 * outside, ("", unlikely, impossible, both))
