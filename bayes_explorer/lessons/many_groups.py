"""Many groups: Efron and Morris's batters, and a prior learnt from them all."""

from bayes_explorer.display.numbers import Style, counted
from bayes_explorer.groups.fit import SHRINK, Fit, Row
from bayes_explorer.groups.wording import best_title
from bayes_explorer.lessons import page_at
from bayes_explorer.lessons.common import BATTING, UNUSED
from bayes_explorer.page.page import Page
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.keys import BETTER
from bayes_explorer.problems.many import Many, has_table
from bayes_explorer.problems.proportion import Proportion
from bayes_explorer.questions.learnt import LEARNT
from bayes_explorer.questions.ranking import RANKING
from bayes_explorer.questions.season import BATTERS, SEASON, are_batters
from bayes_explorer.questions.share import SHARE
from bayes_explorer.questions.upload import UPLOAD


def _heading(s: Scenario) -> tuple[str, str]:
    size, batters = len(s.posing(Many).fit.rows), are_batters(s)
    who = f"{size} batters early in 1970" if batters else counted(size, "group", "groups")
    borrowing = "Each estimate borrows from the rest: extremes are partly luck." * (size > 1)
    how = borrowing if s[SHRINK] else "Each stands alone, with a flat prior."
    title = "Who is really best?" if batters and s[BETTER] == "higher" else best_title(s)
    return title, f"{who}. {how}" * has_table(s)


PAGE = Page(
    path="many_groups",
    problem=Many(
        Proportion(),
        Fit(tuple(Row(name, hits, 45 - hits) for name, (hits, *_) in BATTERS.items())),
        pools=False,
    ),
    words=BATTING,
    style=Style("average"),
    heading=_heading,
    screen=lambda s: s.posing(Many).screen(s, page_at("baseball" if s.told else "your_data")),
    questions={"This lesson": (LEARNT, SEASON, RANKING), "Your groups": (UPLOAD, SHARE)},
    credit="The batters' records are from Bradley Efron and Carl Morris (1975).",
    ignored=UNUSED,
)
