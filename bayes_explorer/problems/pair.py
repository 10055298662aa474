"""Two groups of one kind, side by side. Without the second, the first is asked about alone."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from bayes_core import Comparison
from bayes_core.arrays import Number
from bayes_core.values import cached
from bayes_explorer.display.markup import Child, answer, prose
from bayes_explorer.display.numbers import uncertain
from bayes_explorer.display.text import BOLD, either, sentences
from bayes_explorer.exports.cells import Rows
from bayes_explorer.exports.script import lines
from bayes_explorer.link.domains import Label
from bayes_explorer.link.keys import Key, Setter
from bayes_explorer.page.controls import button, buttons, group, panel, slider
from bayes_explorer.page.edits import action
from bayes_explorer.page.scenario import Problem, Remedies, Scenario, derived
from bayes_explorer.posteriors.cautions import conflict
from bayes_explorer.posteriors.duel import MARGIN, Duel
from bayes_explorer.posteriors.duel_words import (
    conflicts,
    difference_sentence,
    lead_caveat,
    lead_clause,
    lead_sentence,
    pair_chart,
)
from bayes_explorer.posteriors.families import PriorChoice, Priors
from bayes_explorer.posteriors.faults import prior_fault
from bayes_explorer.posteriors.keys import BETTER, FOCUS, LEVEL
from bayes_explorer.posteriors.naming import direction_menu
from bayes_explorer.posteriors.one_group import count_setter
from bayes_explorer.posteriors.prior_controls import prior_controls
from bayes_explorer.posteriors.prior_edits import ranged
from bayes_explorer.posteriors.priors import PRIORS, prior_of, prior_setter
from bayes_explorer.posteriors.report import both_ways, input_rows, sheet_rows
from bayes_explorer.posteriors.results import Result, all_results
from bayes_explorer.posteriors.script import counts_of, grid_script, prior_function
from bayes_explorer.posteriors.tables import chance_row, grid_warning, side_by_side, value_row
from bayes_explorer.posteriors.wording import data_phrase, estimate_clause, prior_phrase, prior_used
from bayes_explorer.problems.single import NO_ANSWER, Single
from bayes_explorer.problems.wrapper import Wrapper

SECOND = "_b"  # how a link marks the second group's keys
_LEAST_SHAPE = 1e-6  # below it, the difference of two spikes takes seconds to find
_BEATS = '''\
def beats(first, second, margin=0, ratio=1):
    """The chance that first > ratio × second + margin. Ties count for neither."""
    (x, p, _), (y, q, _) = first, second
    return p @ np.append(0, q.cumsum())[np.searchsorted(ratio * y + margin, x * (1 - 1e-13))]'''


@dataclass(frozen=True)
class Pair(Wrapper):
    counts: Mapping[str, Number | None]  # the second group's
    labels: tuple[str, str] = ("A", "B")
    prior: PriorChoice | None = None  # the second group's own

    @cached
    def second(self) -> Single | None:
        absent = any(count is None for count in self.counts.values())
        return None if absent else self.one.but(**self.counts)

    @property
    def asked(self) -> Problem:
        return self if self.second else self.one

    def keys(self) -> tuple[Key[Any], ...]:
        usual, own = self.one.keys(), partial(prior_setter, key="prior_b")
        counts = (
            replace(key, name=key.name + SECOND, setter=partial(_second_setter, name=key.name))
            for key in usual[:2]
        )
        labels = (Key("label" + end, "", Label(24)) for end in ("", SECOND))
        prior = Key("prior_b", None, Priors(), setter=own)
        return *usual[:2], *counts, *usual[2:], prior, MARGIN, BETTER, *labels

    def values(self) -> dict[str, Any]:
        second = {**self.counts, "label": self.labels[1], "prior": self.prior}
        marked = {name + SECOND: value for name, value in second.items()}
        return self.one.values() | {"label": self.labels[0]} | marked

    def but(self, **changes: Any) -> Self:
        new = self.values() | changes
        return type(self)(
            self.one.but(**{name: changes[name] for name in changes.keys() & self.one.values()}),
            {name: new[name + SECOND] for name in self.counts},
            (new["label"], new["label" + SECOND]),
            new["prior" + SECOND],
        )

    def completed(self, given: dict[str, Any]) -> dict[str, Any]:
        """A link with the first group's data and none of the second's has one group."""
        missing = dict.fromkeys(name + SECOND for name in self.counts)
        alone = given.keys() & self.counts and not given.keys() & missing
        return self.one.completed(given) | (missing if alone else {})

    def faults(self, s: Scenario) -> Remedies:
        yield from self.second.count_faults(s, SECOND) if self.second else ()
        yield from self.one.faults(s, _LEAST_SHAPE)
        if self.prior and (fault := prior_fault(self.prior, s, _LEAST_SHAPE)):
            yield fault._replace(in_link="prior_b" + fault.in_link[5:]), {"prior_b": None}

    def assumptions(self) -> dict[str, dict[str, Any]]:
        return self.one.assumptions() | {"label": {"label": "A"}, "label_b": {"label_b": "B"}}

    def screen(self, s: Scenario) -> list[Child]:
        if not self.second:
            return self.one.screen(s, buttons(button("Add a second group", add_group)))
        pair, first = duel(s), self.labels[0]
        sliders = [
            group(name, *(slider(s, key + end, described=name) for key in self.counts))
            for name, end in zip(self.labels, ("", SECOND), strict=True)
        ]
        on_grid = uncertain(pair.turned(Comparison(pair.first.grid, pair.second.grid)).beats())
        rows = [
            chance_row(f"Chance that {first} is {s[BETTER]}", uncertain(pair.first_wins), on_grid)
        ]
        rows += [
            value_row(r, f"Mean for {name}", lambda of: of.posterior.mean)
            for name, r in pair.groups
        ]
        ranges = (f"{name}: {estimate_clause(r)}.".replace(BOLD, "") for name, r in pair.groups)
        priors = prior_controls(s, legend=f"Prior for {first}" if self.prior else "Prior for both")
        return panel(
            [direction_menu(s), *sliders, priors, slider(s, "grid")],
            pair_chart(s, pair),
            answer(lead_sentence(s, pair)),
            *conflicts(pair),
            prose(*ranges),
            side_by_side(s, "Exact and grid answers", rows),
            grid_warning(pair.first) or grid_warning(pair.second),
        )

    def story(self, s: Scenario) -> str:
        return " ".join(f"{name}: {data_phrase(s, r.data)}." for name, r in duel(s).groups)

    def given(self, s: Scenario) -> str:
        if not self.second:
            return self.one.given(s)
        data = "".join(f"{data_phrase(s, r.data)} for {name}, " for name, r in duel(s).groups)
        own = f" ({prior_phrase(s, self.prior)} for {self.labels[1]})" if self.prior else ""
        return f"{data}and {prior_used(s, prior_of(s))}{own}"

    def sentence(self, s: Scenario) -> str:
        pair = duel(s)
        found = f"{lead_clause(s, pair)}; {difference_sentence(s, pair)}"
        doubts = lead_caveat(s, pair), *(conflict(result, name) for name, result in pair.groups)
        return sentences(
            f"With {self.given(s)}, {either(pair.impossible, NO_ANSWER, found)}", *doubts
        )

    def report(self, s: Scenario) -> dict[str, Any]:
        if not self.second:
            return self.one.report(s)
        counts = {name + end: s.value(name + end) for end in ("", SECOND) for name in self.counts}
        return counts | {"results": [_answers(s, pair, True) for pair in _duels(s)]}

    def sheet(self, s: Scenario) -> Rows:
        found = [_answers(s, pair, False) for pair in _duels(s)]
        parts = (
            (label, i, part)
            for i, both in enumerate(found)
            for label, part in zip(self.labels, (both, both["b"]), strict=True)
        )
        return sheet_rows(s, parts)

    def inputs(self, s: Scenario) -> Rows:
        groups = zip(self.labels, (self.one, self.second or self.one), strict=True)
        rows = input_rows(s, groups, margin=s[MARGIN], better=s[BETTER])
        return rows + ([["prior_b", str(self.prior), self.labels[1]]] if self.prior else [])

    def script(self, s: Scenario, more: str) -> str:
        """It also defines `first`, `second` and `beats`."""
        (first, second), own = self.labels, "prior_b" if self.prior else "prior"
        both = f"first, second = update(prior, data), update({own}, data_b)"
        order = "first, second" if s[BETTER] == "higher" else "second, first"
        each = lines(
            both,
            f'describe(prior.__name__ + " for " + {first!r}, *first)',
            f'describe({own}.__name__ + " for " + {second!r}, *second)',
            f"print({f'chance that {first} is {s[BETTER]}'!r}, beats({order}))",
        )
        results = [result for pair in _duels(s) for _, result in pair.groups]
        data = f"data_b = {counts_of(duel(s).second.data)}"
        defined = f"{prior_function(s, self.prior, own)}\n\n{_BEATS}" if self.prior else _BEATS
        return grid_script(s, results, each, more and lines(both, more), data, defined)

    def cost(self, s: Scenario, views: float) -> float:
        return self.one.cost(s, views + 2)


def _second_setter(s: Scenario, part: str, name: str) -> Setter | None:
    second = s.posing(Pair).second
    return count_setter(s, second, name, SECOND) if second and not part else None


@derived
def _duels(s: Scenario) -> list[Duel]:
    pair = s.posing(Pair)
    assert pair.second
    others = (Result(s.but(), pair.prior or choice, pair.second.data) for choice in s[PRIORS])
    return [Duel(pair.labels, *both) for both in zip(all_results(s), others, strict=True)]


def duel(s: Scenario) -> Duel:
    """Under the selected prior."""
    return _duels(s)[s[FOCUS] - 1]


def _answers(s: Scenario, pair: Duel, for_report: bool) -> dict[str, Any]:
    """A CSV leaves out the predictions, and all that takes higher as better whatever is chosen."""
    found = both_ways(pair.first, for_report) | {"b": both_ways(pair.second, for_report)}
    if found["grid"] and found["b"]["grid"]:
        on_grid = Comparison(pair.first.grid, pair.second.grid)
        found["grid"] |= (
            {"a_beats_b": on_grid.beats()}
            if for_report
            else {"choice": {"a_is_better": pair.turned(on_grid).beats()}}
        )
    if pair.impossible:
        return found
    gap, contest = pair.comparison, pair.contest

    def choice(beats: str, turned: Comparison) -> dict[str, Number]:
        return {
            beats: turned.beats(),
            f"{beats}_by_margin": turned.beats(s[MARGIN]),
            "loss_a": turned.expected_loss(),
            "loss_b": turned.swapped().expected_loss(),
        }

    found["exact"] |= {
        **(choice("a_beats_b", gap) if for_report else {}),
        "difference_mean": gap.first.mean - gap.second.mean,
        "difference_eti": pair.gap,
        "ratio_eti": gap.ratio_interval(s[LEVEL]),
        "choice": {"better": s[BETTER], **choice("a_is_better", contest)},
    }
    return found


def set_aside(s: Scenario, *keys: str) -> Scenario:
    """Without some keys, which are noted in case the visitor wants them back."""
    for key in keys:
        if (value := s.value(key)) is not None:
            s = s.but(**{key: None}).noting(key, s.story.keys[key].domain.write(value))
    return s


def taken_up(s: Scenario, key: str, otherwise: object) -> object:
    return (
        s.story.keys[key].domain.read(s.visit.memory[key], s.top)
        if key in s.visit.memory
        else otherwise
    )


@action
def add_group(s: Scenario, text: str) -> Scenario:
    data = {key + SECOND: taken_up(s, key + SECOND, s.value(key)) for key in s.posing(Pair).counts}
    return s.but(**data, question="", quiz="no")


@action
def drop_group(s: Scenario, text: str) -> Scenario:
    alone = set_aside(s, *(key + SECOND for key in ("prior", *s.posing(Pair).counts)))
    return ranged(s, alone).but(question="")
