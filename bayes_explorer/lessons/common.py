"""What several pages share: words, and the questions that any one group is offered."""

from bayes_explorer.display.text import capital
from bayes_explorer.display.words import Words
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.one_group import one
from bayes_explorer.posteriors.wording import data_phrase, data_story
from bayes_explorer.problems.pair import Pair
from bayes_explorer.questions.bayes_table import TABLE
from bayes_explorer.questions.belief import BELIEF
from bayes_explorer.questions.chain import CHAIN
from bayes_explorer.questions.compare import COMPARE
from bayes_explorer.questions.fairness import FAIRNESS
from bayes_explorer.questions.flips import FLIPS
from bayes_explorer.questions.grid_error import ERROR
from bayes_explorer.questions.guess import GUESS
from bayes_explorer.questions.interval import INTERVAL
from bayes_explorer.questions.prediction import PREDICTION
from bayes_explorer.questions.ranges import RANGE
from bayes_explorer.questions.replay import REPLAY
from bayes_explorer.questions.share import SHARE

COIN = Words(
    "head",
    "heads",
    "tail",
    "tails",
    "flip",
    "flips",
    "chance of heads",
    ("biased", "fair"),
    "mystery coin",
    "Flip",
    "HT",
)
BATTING = Words("hit", "hits", "out", "outs", "at-bat", "at-bats", "batting average")
UNUSED = ("fair", "rival", "rows", "track")  # keys that a link to any page of counts may hold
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


def after_earlier(s: Scenario) -> str:
    """To follow a story that tells only of the latest data."""
    earlier = one(s).earlier
    return f" Earlier: {data_phrase(s, earlier)}." if earlier else ""


def pair_heading(s: Scenario, title: str) -> tuple[str, str]:
    """`title` has a place for each group's name."""
    if isinstance(pair := s.problem.asked, Pair):
        return title.format(*pair.labels), pair.story(s)
    return f"What is the {s.words.unknown}?", f"{capital(data_story(s))}."
