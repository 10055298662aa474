"""The update as a count of people, which is understood far more often than percentages."""

from typing import Any

import numpy as np

from bayes_core.arrays import Number, Table, plain, quiet
from bayes_explorer.charts.figure import Figure
from bayes_explorer.charts.marks import Axis
from bayes_explorer.display.markup import Child, answer, prose, row, table
from bayes_explorer.display.numbers import counted, whole
from bayes_explorer.display.text import capital, either, strong, throughout
from bayes_explorer.page.controls import panel
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.problems.hypotheses import Hypotheses, explained, shade

_ACROSS, _UP = 50, 20  # boxes in the picture
_CROWDS = np.array([1e3, 1e4, 1e5, 3e3, 6e3, 12e3, 36e3, 1e6])  # in order of preference


@quiet
def _crowd_size(shares: Table) -> Number:
    """A crowd that makes every count whole, or else one in which every count is at least 10."""
    counts = np.multiply.outer(_CROWDS, shares)
    exact = (np.abs(counts - counts.round()) < 1e-6 * np.minimum(counts, 1) + 1e-300).all(axis=1)
    ample = 10 ** np.ceil(np.log10(10 / np.where(shares > 0, shares, 1).min(axis=0)))
    return plain(np.where(exact.any(axis=0), _CROWDS[exact.argmax(axis=0)], ample.clip(1e3, 1e12)))


def _block(figure: Figure, start: Number, stop: Number, **look: Any) -> None:
    """Boxes from one share of them all to another, column by column."""
    (left, bottom), (right, top) = (
        np.divmod(share * _ACROSS * _UP, _UP) for share in (start, stop)
    )
    several = np.where(stop > start, np.where(right > left, 0, np.nan), np.nan)
    figure.add(
        "rect",
        [np.where(stop > start, left, np.nan), left + 1 + several, right + several],
        [bottom, 0, 0],
        [left + 1, right, right + 1],
        [np.where(right > left, _UP, top), _UP, top],
        keyed=True,
        **look,
    )


def _figure(problem: Hypotheses, shares: Table, title: str) -> Figure:
    figure = Figure(Axis(0, _ACROSS, title, "none"), Axis(0, _UP, "", "none"))
    ends = shares.cumsum(axis=0)
    for i, name in enumerate(problem.names):
        _block(figure, ends[i] - shares[i], ends[i], name=name, **shade(i))
    _block(figure, ends[-1], 1 - 1e-12, name="The rest", color="muted", opacity=0.25)
    x, y = np.arange(1.0, _ACROSS), np.arange(1.0, _UP)
    figure.add("rule", x, [0.0], x, [_UP], color="paper", strokeWidth=1.5, keyed=True)
    figure.add("rule", [0.0], y, [_ACROSS], y, color="paper", strokeWidth=1.5, keyed=True)
    return figure


def _about(count: Number) -> str:
    return either(np.abs(count - np.round(count)) > 1e-6 * np.minimum(count, 1), "about ")


@explained
def _people(s: Scenario, problem: Hypotheses) -> list[Child]:
    if not all(map(problem.is_chance, problem.observed)):
        return [
            answer("A likelihood over 1 is a ratio and not a chance, so it cannot be counted out.")
        ]
    found, w = problem.posterior, s.words
    priors, shares = np.broadcast_arrays(found.prior, found.prior * found.likelihood)
    if not throughout(shares.sum(axis=0) > 1e-10):
        return [answer(f"These clues are too rare to count out, even among 10¹² {w.trials}.")]
    size = _crowd_size(np.concatenate([priors, shares]))
    everyone, matching, total = size * priors, size * shares, size * shares.sum(axis=0)
    clues = f"{w.showing} {problem.seen()}"
    clues = clues.replace("“", "").replace("”", "") if s.told else clues
    clues = "with these results" if len({*problem.observed}) > 1 else clues
    parts = [
        f"{_about(n)}{strong(whole(n))} {either(np.round(n) == 1, 'is', 'are')} {name}"
        for name, n in zip(problem.names, matching, strict=True)
    ]
    among = (
        f"Of the {_about(total)}{strong(whole(np.round(matching + 1e-5).sum(axis=0)))} {clues},"
        if problem.observed
        else "Of these,"
    )
    said = f"Picture {whole(size)} {w.trials}. {among} {', '.join(parts[:-1])} and {parts[-1]}."
    each = f"Each box is {counted(size / 1000, w.trial, w.trials)}"
    rows = (
        row([name, *map(whole, (n, k, np.round(n + 1e-5) - np.round(k + 1e-5)))])
        for name, n, k in zip(problem.names, everyone, matching, strict=True)
    )
    return panel(
        [table("The counts", ["", capital(w.trials), "With the clues", "The rest"], rows)],
        _figure(problem, shares, each).node(said),
        answer(said),
        prose("Those in colour show the clues. The posterior is each colour's share of them."),
    )


def _script(s: Scenario) -> str:
    return """
        for name, share in zip(names, prior * likelihood):
            print(name, "with these clues, in each 1,000:", 1000 * share)"""


PEOPLE = Question("people", "As a count of {trials}", _people, Hypotheses, _script)
