"""The questions that every one-group page offers after its own."""

from bayes_explorer.views.fairness import FAIRNESS
from bayes_explorer.views.grids import ERROR, TABLE
from bayes_explorer.views.guess import GUESS
from bayes_explorer.views.priors import BELIEF, CHAIN, COMPARE
from bayes_explorer.views.scene import Question
from bayes_explorer.views.sharing import SHARE
from bayes_explorer.views.summaries import INTERVAL, PREDICTION, RANGE
from bayes_explorer.views.watching import FLIPS, REPLAY

_USUAL = {
    "The prior": (BELIEF, COMPARE, CHAIN),
    "The update": (FLIPS, REPLAY, TABLE, ERROR, GUESS),
    "The answer": (RANGE, INTERVAL, PREDICTION, FAIRNESS, SHARE),
}


def questions(heading: str, *own: Question) -> dict[str, tuple[Question, ...]]:
    """A page's own questions, then the usual ones that it has not already placed."""
    placed = {question.name for question in own}
    rest = {
        title: tuple(q for q in group if q.name not in placed) for title, group in _USUAL.items()
    }
    return {heading: own} | rest
