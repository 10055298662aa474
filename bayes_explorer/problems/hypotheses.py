"""Named hypotheses, their prior weights, and clues that each makes more or less likely."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from bayes_core import Clues, DiscretePosterior, weigh
from bayes_core.arrays import Number, Table, batch_shape, lead, pick, plain, quiet, spread, stack
from bayes_core.values import cached
from bayes_explorer.charts.figure import Figure
from bayes_explorer.charts.marks import Axis
from bayes_explorer.display.markup import Child, Node, answer, row, table, warning
from bayes_explorer.display.numbers import chance, counted, fraction, from_log, uncertain, whole
from bayes_explorer.display.text import alike, capital, choose, either, strong, throughout
from bayes_explorer.display.words import Words
from bayes_explorer.exports.cells import Rows
from bayes_explorer.exports.script import lines, paragraphs
from bayes_explorer.link.domains import Fault, Ratio
from bayes_explorer.link.entries import Entry, refitted
from bayes_explorer.link.keys import Key
from bayes_explorer.page.controls import panel
from bayes_explorer.page.page import View
from bayes_explorer.page.scenario import Problem, Remedies, Scenario, Story
from bayes_explorer.problems.clue_table import (
    MOST,
    NOT,
    TABLE_KEYS,
    spliced,
    table_controls,
    without_clue,
)

_SCRIPT = '''\
"""Bayes's rule: posterior = prior × likelihood ÷ total."""

import numpy as np

names = {names}
weights = np.array({weights})
clues = {{  # each one's likelihood under each hypothesis
{clues}}}
observed = {observed}

prior = weights / weights.sum()
likelihood, posterior = np.ones(len(names)), prior
for clue in observed:  # each posterior is the next clue's prior
    likelihood = likelihood * clues[clue]
    product = posterior * clues[clue]
    posterior = product / product.sum()

print("hypothesis, prior, likelihood, posterior")
for row in zip(names, prior, likelihood, posterior):
    print(*row, sep=", ")'''


@dataclass(frozen=True)
class Hypotheses(Problem):
    hypothesis: tuple[Entry, ...]
    clue: tuple[Entry, ...] = ()
    observed: tuple[str, ...] = ()

    @property
    def names(self) -> list[str]:
        return [entry.name for entry in self.hypothesis]

    @cached
    def columns(self) -> dict[str, Table]:
        """Each clue's likelihoods, and those of its absence where they are all chances."""
        shape = batch_shape((self.hypothesis, self.clue))
        given = {name: stack(numbers, shape) for name, numbers in self.clue}
        absent = {
            NOT + name: np.round(1 - p, 15)
            for name, p in given.items()
            if throughout((p <= 1).all(axis=0))
        }
        return absent | given

    @property
    def offered(self) -> list[str]:
        """The clues to choose from. One that stands alone may also fail to turn up."""
        names = [entry.name for entry in self.clue]
        absent = (clue for clue in self.columns if clue not in names)
        return names + [clue for clue in absent if len(names) == 1 or clue in self.observed]

    def is_chance(self, clue: str) -> bool:
        """Whether a clue's likelihoods could be probabilities, and are not just ratios."""
        return throughout((self.columns[clue] <= 1).all(axis=0))

    def _clues(self, seen: Sequence[str]) -> Clues:
        table = {
            name: {clue: p[i] for clue, p in self.columns.items()}
            for i, name in enumerate(self.names)
        }
        return Clues(table, seen)

    @cached
    def weighed(self) -> DiscretePosterior | None:
        """None while every weight is 0."""
        weights = {name: weight for name, (weight,) in self.hypothesis}
        if throughout(np.equal(sum(weights.values()), 0)):
            return None
        return weigh(weights, self._clues(self.observed))

    @property
    def posterior(self) -> DiscretePosterior:
        assert self.weighed
        return self.weighed

    def trouble(self) -> str:
        """Why there is no posterior; empty if there is one."""
        if not self.weighed:
            return (
                "Every prior weight is 0, so nothing is possible. Give one hypothesis some weight."
            )
        if throughout(self.weighed.possible):
            return ""
        return (
            f"No hypothesis with any weight could have given {self.seen()}, so there is no"
            " posterior. Undo a clue, change a likelihood, or add a hypothesis that explains it."
        )

    def chance_of(self, clue: str, before: bool = False) -> Number:
        """On a further try, or before any clue was seen."""
        belief = self.posterior.prior if before else self.posterior.probabilities
        return plain((lead(belief, self.columns[clue].ndim - 1) * self.columns[clue]).sum(axis=0))

    def seen(self) -> str:
        """As in: “positive” (2 times) and “negative”."""
        counts = Counter(self.observed).items()
        *others, last = [f"“{clue}”" + f" ({n} times)" * (n > 1) for clue, n in counts] or [
            "no clue"
        ]
        return f"{', '.join(others)} and {last}" if others else last

    def number(self, x: Number) -> str:
        """As a fraction, where that is how the table is written, or decimals would never end."""
        numbers = (n for entry in (*self.hypothesis, *self.clue) for n in entry.numbers)
        return fraction(x, any(isinstance(n, Ratio) for n in numbers))

    def keys(self) -> tuple[Key[Any], ...]:
        return TABLE_KEYS

    def completed(self, given: dict[str, Any]) -> dict[str, Any]:
        """A link that gives any data takes nothing from the page's example."""
        if not given.keys() & self.values():
            return given
        given = dict.fromkeys(self.values(), ()) | given
        clues = (
            refitted(clue, len(given["hypothesis"]), given["observed"]) for clue in given["clue"]
        )
        return given | {"clue": tuple(clues)}

    def faults(self, s: Scenario) -> Remedies:
        def fault(text: str) -> Fault:
            return Fault(text, capital(text))

        size = len(self.hypothesis)
        if size < 2:
            yield fault(f"there must be 2 to {MOST} hypotheses."), s.story.problem.values()
        for key, entries in (("hypothesis", self.hypothesis), ("clue", self.clue)):
            for i, (name, numbers) in enumerate(entries):
                if name in (other.name for other in entries[:i]):
                    twice = fault(
                        f"each {key} needs a name of its own, but “{name}” is there twice."
                    )
                    yield twice, {key: spliced(entries, i, Entry(f"{name[:36]} {i + 1}", numbers))}
                if key == "clue" and len(numbers) != size:
                    has = counted(len(numbers), "likelihood", "likelihoods")
                    ragged = (
                        f"the clue “{name}” has {has}, but needs {size}: one for each hypothesis."
                    )
                    yield fault(ragged), without_clue(s, i)
        for name in set(self.observed) - self.columns.keys():
            known = ", ".join(self.offered) or "none yet"
            others = tuple(clue for clue in self.observed if clue != name)
            yield (
                fault(f"“{name}” was observed, but is not a clue. The clues: {known}."),
                {"observed": others},
            )

    def fits(self, story: Story) -> bool:
        told = story.opening.posing(Hypotheses)
        return self.names == told.names and self.offered[:1] == told.offered[:1]

    def words(self, s: Scenario) -> Words:
        return s.story.words if s.told else Words(trial="case", trials="cases")

    def screen(self, s: Scenario) -> list[Child]:
        controls = table_controls(s, self.offered)
        if trouble := self.trouble():
            return panel(controls, None, warning(True, trouble))
        said = self._headline()
        return panel(
            controls,
            _bars(self).node(said, style=f"--rows: {len(self.names)}"),
            answer(said),
            _bayes_table(self),
        )

    @quiet
    def _headline(self) -> str:
        before, after = self.posterior.prior, self.posterior.probabilities
        before, names = spread(before, after.shape[1:]), [f"“{name}”" for name in self.names]
        best, top = after.argmax(axis=0), _chance(after.max(axis=0), self.posterior)
        tied = (after > after.max(axis=0) * (1 - 1e-12)).sum(axis=0)
        leader = either(
            tied > 1,
            f"{whole(tied)} hypotheses share the lead, at {top} each.",
            f"The likeliest is {strong(choose(best, names))}, at {strong(top)}.",
        )
        if not self.observed:
            return f"No clue has been seen yet. {leader}"
        # Of two hypotheses the first is in question. Of more, take the one that gained most.
        up = (after - before).argmax(axis=0) * (len(names) > 2)
        was, now = (_chance(pick(p, up), self.posterior, p is before) for p in (before, after))
        verb = either(pick(after, up) > pick(before, up), "risen", "fallen")
        moved = f"the chance of {choose(up, names)} has {verb} from {was} to {strong(now)}."
        moved = either(
            alike(was, now), f"the chance of {choose(up, names)} is still {strong(now)}.", moved
        )
        leader = either((up == best) & (tied == 1), "It is the likeliest.", leader)
        return f"After {self.seen()}, {moved} {leader}"

    def reminder(self, s: Scenario) -> str:
        return f"Seen: {self.seen()}."

    def given(self, s: Scenario) -> str:
        weights = ", ".join(f"{name} {self.number(weight)}" for name, (weight,) in self.hypothesis)
        return f"prior weights of {weights}, and {self.seen()} seen"

    def sentence(self, s: Scenario) -> str:
        return f"Given {self.given(s)}. {self.trouble() or self._headline()}"

    def report(self, s: Scenario) -> dict[str, Any]:
        found, trouble, unknown = self.weighed, self.trouble(), [np.nan] * len(self.names)
        rows = zip(
            self.names,
            *((found.prior, found.probabilities) if found else (unknown, unknown)),
            strict=True,
        )
        chances = (name for name, _ in self.clue if not trouble and self.is_chance(name))
        return {
            "hypotheses": [
                dict(zip(("name", "prior", "posterior"), row, strict=True)) for row in rows
            ],
            "log_evidence": found.log_evidence if found else None,
            "next": {name: self.chance_of(name) for name in chances},
        } | ({"explanation": trouble} if trouble else {})

    def inputs(self, s: Scenario) -> Rows:
        columns = [
            [weight for _, (weight,) in self.hypothesis],
            *(numbers for _, numbers in self.clue),
        ]
        rows = [[name, *map(float, line)] for name, *line in zip(self.names, *columns, strict=True)]
        return [
            ["hypothesis", "weight", *(name for name, _ in self.clue)],
            *rows,
            ["observed", *self.observed],
        ]

    def script(self, s: Scenario, more: str) -> str:
        """It defines `names`, `clues`, `observed`, `prior`, `likelihood` and `posterior`."""
        used = dict.fromkeys([*self.offered, *self.observed])
        return paragraphs(
            _SCRIPT.format(
                names=self.names,
                weights=[float(weight) for _, (weight,) in self.hypothesis],
                clues="".join(f"    {name!r}: {self.columns[name].tolist()},\n" for name in used),
                observed=list(self.observed),
            ),
            lines(more),
        )

    def cost(self, s: Scenario, views: float) -> float:
        return len(self.names) * (1 + views + len(self.clue) / 10) / 8


def _chance(p: Number, weighed: DiscretePosterior, before: bool = False) -> str:
    """A hypothesis's chance, which is certain only if no other is left."""
    logs = weighed.log_prior if before else weighed.log_probabilities
    return chance(np.where(np.isfinite(logs).sum(axis=0) == 1, p, uncertain(p)))


def _bars(problem: Hypotheses) -> Figure:
    before, after = problem.posterior.prior, problem.posterior.probabilities
    places = -np.arange(len(after), dtype=float)
    figure = Figure(
        Axis(0, 1.12, "Probability", "percent"), Axis(places[-1] - 0.5, 0.5, "", "none")
    )
    bar = partial(figure.add, "rect", [0.0], keyed=True)
    bar(places + 0.02, before, places + 0.3, name="Prior", color="muted", opacity=0.45)
    bar(places - 0.4, after, places - 0.02, name="Posterior", color="series0")
    texts = [chance(from_log(log, log == 0)) for log in problem.posterior.log_probabilities]
    figure.add(
        "label",
        np.maximum(*np.broadcast_arrays(before, after)),
        places - 0.1,
        texts=texts,
        beside=True,
    )
    figure.add("label", [-np.inf], places, texts=problem.names, margin=True)
    return figure


@quiet
def _bayes_table(problem: Hypotheses) -> Node:
    found, number, counts = problem.posterior, problem.number, Counter(problem.observed)

    def unlogged(log: Number) -> str:
        return number(np.where(log > -np.inf, np.maximum(np.exp(log), 5e-324), 0))

    total, rows = unlogged(found.log_evidence), []
    for i, name in enumerate(problem.names):
        prior, likelihood = found.log_prior[i], found.log_likelihoods[i]
        factors = [number(problem.columns[clue][i]) for clue in problem.observed[:3]]
        working = f"{' × '.join(factors)} = " * (1 < counts.total() <= 3)
        product = unlogged(prior + likelihood)
        posterior = f"{product} ÷ {total} = {strong(unlogged(found.log_probabilities[i]))}"
        rows.append(
            row([name, unlogged(prior), working + unlogged(likelihood), product, posterior])
        )
    header = ["Hypothesis", "Prior", "× Likelihood", "= Product", "÷ Total = Posterior"]
    return table("The Bayes table", header, [*rows, row(["Total", "1", "", strong(total), "1"])])


def explained(view: Callable[[Scenario, Hypotheses], list[Child]]) -> View:
    """A question's view, which gives way to an explanation while there is no posterior."""

    def whole_view(s: Scenario) -> list[Child]:
        problem = s.posing(Hypotheses)
        return [warning(True, trouble)] if (trouble := problem.trouble()) else view(s, problem)

    return whole_view


def shade(index: int) -> dict[str, Any]:
    """The look of a hypothesis. After four, the colours come round again, paler."""
    return {"color": f"series{index % 4}", "opacity": 0.78 ** (index // 4)}
