"""Two rates meet again: the chance of each score."""

import numpy as np

from bayes_core import Prediction
from bayes_core.arrays import Number, Table, lead, quiet, spread, stack
from bayes_explorer.charts.figure import Figure
from bayes_explorer.charts.marks import Axis
from bayes_explorer.display.markup import Child, answer, prose, row, table, warning
from bayes_explorer.display.numbers import chance, counted, significant, uncertain
from bayes_explorer.display.text import capital, either, strong, throughout
from bayes_explorer.page.controls import panel, slider
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.keys import BETTER, FUTURE
from bayes_explorer.posteriors.naming import direction_menu
from bayes_explorer.posteriors.one_group import one
from bayes_explorer.posteriors.wording import NO_CANDIDATE
from bayes_explorer.problems.pair import SECOND, Pair, duel

_MOST, _DRAWN = 200, 7  # goals that are summed over, and that are in the picture


def _percent(p: Number) -> str:
    return chance(uncertain(p))


def _scores_figure(s: Scenario, first: Table, second: Table) -> Figure:
    """A box for each score, with its chance as its area."""
    titles = (f"{capital(s.words.successes)} for {name}" for name in duel(s).names)
    across, up = (Axis(-0.5, _DRAWN + 0.5, title, "count") for title in titles)
    figure = Figure(across, up)
    xs, ys = np.indices((_DRAWN + 1,) * 2).reshape(2, -1)
    scores = first[xs] * second[ys]
    halves = 0.47 * np.sqrt(scores / np.maximum(scores.max(axis=0), 0.01))
    ahead = xs - ys if s[BETTER] == "higher" else ys - xs
    for chosen, name, colour in (
        (ahead > 0, f"{duel(s).names[0]} wins", "series0"),
        (ahead == 0, "Draw", "muted"),
        (ahead < 0, f"{duel(s).names[1]} wins", "series1"),
    ):
        x, y, half = (
            lead(xs[chosen], first.ndim - 1),
            lead(ys[chosen], first.ndim - 1),
            halves[chosen],
        )
        at_rest = zip(x, y, scores[chosen], strict=True) if first.ndim == 1 else ()
        tips = [f"{a}–{b}: {_percent(p)}" for a, b, p in at_rest]
        figure.add(
            "rect", x - half, y - half, x + half, y + half, name=name, color=colour, tips=tips
        )
    return figure


@quiet
def _rematch(s: Scenario) -> list[Child]:
    w = s.words
    predictions = [Prediction(result.exact, s[FUTURE]) for _, result in duel(s).groups]
    most = stack(tuple(p.mean + 14 * p.sd for p in predictions)).max(axis=0) + 10
    controls: list[Child] = [direction_menu(s), slider(s, "future", f"Length, in {w.trials}")]
    controls += [
        slider(s, key, f"{capital(w.successes)} seen for {name}")
        for key, name in zip(("events", "events" + SECOND), duel(s).names, strict=True)
    ]
    if not throughout(most <= _MOST):
        many = f"No table of scores: they could pass {_MOST} {w.successes}."
        return panel(controls, None, warning(True, either(duel(s).impossible, NO_CANDIDATE, many)))
    first, second = (spread(p.probabilities(int(most.max())), most.shape) for p in predictions)
    more, fewer = (
        (a[1:] * b.cumsum(axis=0)[:-1]).sum(axis=0) for a, b in ((first, second), (second, first))
    )
    wins, losses = (more, fewer) if s[BETTER] == "higher" else (fewer, more)
    win, loss, draw = (strong(_percent(p)) for p in (wins, losses, (first * second).sum(axis=0)))
    said = (
        f"Over {counted(s[FUTURE], w.trial, w.trials)}, {duel(s).names[0]} wins {win} of the time,"
        f" {duel(s).names[1]} wins {loss}, and {draw} are draws."
    )
    rows = [
        row([name, significant(p.mean, 3), *map(_percent, (*each[:5], each[5:].sum(axis=0)))])
        for name, p, each in zip(duel(s).names, predictions, (first, second), strict=True)
    ]
    header = [capital(w.successes), "Mean", *"01234", "5 or more"]
    return panel(
        controls,
        _scores_figure(s, first, second).node(said),
        answer(said, f"Fewer {w.successes} win." * (s[BETTER] == "lower")),
        table(f"Predicted {w.successes}", header, rows),
        prose(
            f"Each box is a score up to {_DRAWN}–{_DRAWN}, and its area is its chance.",
            f"When {w.successes} are few, luck matters and the better side often loses.",
        ),
    )


def _script(s: Scenario) -> str:
    wins = "scores > rival" if s[BETTER] == "higher" else "scores < rival"
    return f"""
        counts = np.arange({_MOST} + 1)
        future = {s[FUTURE]}
        a, b = (p @ stats.poisson.pmf(counts, future * x[:, None]) for x, p, _ in (first, second))
        if min(a.sum(), b.sum()) > 1 - 1e-9:  # no higher score matters
            (scores, rival), chances = np.meshgrid(counts, counts, indexing="ij"), np.outer(a, b)
            print({duel(s).names[0]!r}, "wins", chances[{wins}].sum())
            print({duel(s).names[1]!r}, "wins", chances.T[{wins}].sum())
            print("draws", chances.trace())
            print("chances of 0 to 4:", a[:5], b[:5])"""


REMATCH = Question(
    "rematch",
    "Who wins a rematch?",
    _rematch,
    Pair,
    _script,
    applies=lambda s: not one(s).bounded,
    cost=6,
    in_report=True,
)
