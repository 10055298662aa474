"""The warning that a prior and its data conflict, against SciPy's beta-binomial tails."""

import pytest
from scipy import stats

from bayes_explorer.live.request import Wanted
from tests.app.reading import ask, page, tree, words


@pytest.mark.parametrize(("a", "b"), [(50, 5), (5, 50), (30, 30)])
@pytest.mark.parametrize("failures", [0, 3, 12])
def test_a_count_in_either_far_tail_is_warned_of(a, b, failures):
    link = f"/ten_flips?prior=beta_{a}_{b}&failures={failures}"
    frames = tree(ask(link, wanted=Wanted("successes", 0, 0, 20)).lot.packed)
    for count in range(21):
        expected = stats.betabinom(count + failures, a, b)
        rare = min(expected.cdf(count), expected.sf(count - 1)) < 0.005
        for text in (words(frames, count), page(f"{link}&successes={count}")):
            assert ("conflict with this prior" in text) == rare, count
