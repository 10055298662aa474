"""The chart for a notebook."""

import numpy as np
import pytest
from scipy import stats

from bayes_core import Beta, Binomial, Clues, update
from bayes_explorer.notebook import chart


def drawn(posterior, belief):
    spec = chart(posterior).to_dict()
    (rows,) = spec["datasets"].values() if "datasets" in spec else [spec["data"]["values"]]
    return zip(*((row["x"], row["y"]) for row in rows if row["belief"] == belief), strict=True)


@pytest.mark.parametrize(("belief", "shapes"), [("Prior", (0.5, 2)), ("Posterior", (3.5, 11))])
def test_the_curves_are_the_densities(belief, shapes):
    x, y = drawn(update(Beta(0.5, 2), Binomial(3, 9)), belief)
    assert y == pytest.approx(stats.beta(*shapes).pdf(x), rel=1e-6)


def test_named_hypotheses_are_bars():
    posterior = update({"a": 1, "b": 1}, Clues({"a": {"x": 0.75}, "b": {"x": 0.5}}, ["x"]))
    assert tuple(drawn(posterior, "Posterior")) == (("a", "b"), pytest.approx((0.6, 0.4)))


def test_a_batch_is_refused():
    with pytest.raises(ValueError, match="not a batch"):
        chart(update(Beta(1, 1), Binomial(np.array([1, 2]), 3)))
