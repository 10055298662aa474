"""A posterior as an Altair chart, for a notebook."""

import math
from typing import cast

import altair as alt
import numpy as np

from bayes_core import DiscretePosterior, ExactPosterior
from bayes_core.arrays import Table


def chart(posterior: ExactPosterior | DiscretePosterior) -> alt.Chart:
    """The prior and the posterior: as curves, or as bars for a short list of hypotheses.

    >>> from bayes_core import Binomial, Uniform, update
    >>> chart(update(Uniform(), Binomial(140, 110))).mark
    'line'
    """
    if posterior.shape:
        raise ValueError(f"a chart takes one posterior, not a batch of shape {posterior.shape}")
    if isinstance(posterior, ExactPosterior):
        x, title = _places(posterior), "Density"
        heights = [belief.density(x) for belief in (posterior.before, posterior)]
    else:
        x, title = posterior.hypotheses, "Probability"
        heights = [posterior.prior, posterior.probabilities]
    is_list = len(x) <= 25 or x.dtype.kind not in "iuf"
    rows = [
        {"x": str(place) if is_list else place, "y": height, "belief": name}
        for name, column in zip(("Prior", "Posterior"), heights, strict=True)
        for place, height in zip(x.tolist(), np.asarray(column).tolist(), strict=True)
        if math.isfinite(height)
    ]
    order = ["Prior", "Posterior"]
    base = alt.Chart({"values": rows}, width=500).encode(
        y=alt.Y("y:Q", title=title), color=alt.Color("belief:N", title=None, sort=order)
    )
    if is_list:
        across = alt.X("x:N", title="Hypothesis", sort=None, axis=alt.Axis(labelAngle=0))
        return cast(
            alt.Chart, base.mark_bar().encode(x=across, xOffset=alt.XOffset("belief:N", sort=order))
        )
    return cast(alt.Chart, base.mark_line().encode(x=alt.X("x:Q", title="Hypothesis")))


def _places(posterior: ExactPosterior) -> Table:
    """Over the posterior's bulk, with as much again on each side, and through its corners."""
    (low, high), (least, most) = posterior.eti(0.999), posterior.bounds
    low, high = np.clip([2 * low - high, 2 * high - low], least, most)
    return np.unique(np.append(np.linspace(low, high, 601), posterior.corners.clip(low, high)))
