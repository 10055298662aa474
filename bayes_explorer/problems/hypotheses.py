"""Named hypotheses, their prior weights, and clues that each makes more or less likely."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any, NamedTuple, TypeVar

import numpy as np

from bayes_core import Clues, DiscretePosterior, weigh
from bayes_core.arrays import Number, Table, batch_shape, lead, pick, plain, quiet, spread, stack
from bayes_core.values import cached
from bayes_explorer.charts.figure import Figure
from bayes_explorer.charts.marks import Axis
from bayes_explorer.display.markup import Child, Node, answer, row, table, tag, warning
from bayes_explorer.display.numbers import chance, counted, fraction, from_log, uncertain, whole
from bayes_explorer.display.text import (
    alike,
    capital,
    choose,
    either,
    printable,
    strong,
    throughout,
)
from bayes_explorer.display.words import Words
from bayes_explorer.exports.cells import Rows
from bayes_explorer.exports.script import lines, paragraphs
from bayes_explorer.link import stops
from bayes_explorer.link.domains import Fault, Label, Ratio, Real, Refusal, decimal, spelt
from bayes_explorer.link.keys import Key, Parameter, Setter
from bayes_explorer.link.stops import Surroundings
from bayes_explorer.page.controls import (
    button,
    buttons,
    counting_button,
    group,
    panel,
    slider,
    text_box,
)
from bayes_explorer.page.edits import action, aimed
from bayes_explorer.page.page import View
from bayes_explorer.page.scenario import Problem, Remedies, Scenario, Story

_MOST, _MOST_OBSERVED, _LONGEST_NAME = 20, 100, 40
_NUMBER = Real(0, 1e15)
T = TypeVar("T")
_NOT = "not "  # before a clue's name, says that it failed to turn up


class Entry(NamedTuple):
    """A hypothesis and its weight, or a clue and its likelihood under each hypothesis."""

    name: str
    numbers: tuple[Number, ...]


@dataclass(frozen=True)
class _Entries:
    """The domain of NAME_NUMBER_…, where a number may be a fraction and a name may hold `_`."""

    form: str
    most: int  # numbers

    def read(self, text: str, top: float) -> Entry:
        parts, numbers = text.split("_"), list[float]()
        while (
            len(parts) > 1
            and len(numbers) < self.most
            and (number := _number(parts[-1])) is not None
        ):
            numbers.insert(0, number)
            parts.pop()
        name = "_".join(parts).strip()
        if not (numbers and 0 < len(name) <= _LONGEST_NAME and name.isprintable()):
            rule = f"a name of up to {_LONGEST_NAME} characters, and numbers such as 0.25 or 1/4"
            raise Refusal(f"{self.form}, with {rule}, from 0 to 10^15")
        return Entry(printable(name, _LONGEST_NAME), tuple(numbers))

    def write(self, value: Entry) -> str:
        numbers = (str(n) if isinstance(n, Ratio) else spelt(n) for n in value.numbers)
        ends_in_number = "_" in value.name and _number(value.name.rpartition("_")[2]) is not None
        return "_".join([value.name + " " * ends_in_number, *numbers])


def _number(text: str) -> float | None:
    top, is_fraction, bottom = text.partition("/")
    above, below = decimal(top), decimal(bottom if is_fraction else "1")
    if above is None or not below or text.endswith(" ") or not 0 <= above / below <= 10**15:
        return None
    return (Ratio if is_fraction else float)(abs(above / below))


def _weights(base: float, around: Surroundings) -> Table:
    if base % 1 == 0 and base <= 100:
        return np.arange(101.0)
    return stops.anywhere(base, around) if base < 1 else stops.decades(1, 1000)(base, around)


def _likelihoods(base: float, around: Surroundings) -> Table:
    return stops.anywhere(base, around) if base <= 1 else stops.decades(0.1, 10)(base, around)


def _setter(s: Scenario, part: str, key: str) -> Setter | None:
    """`part` is the entry's place, and then the number's."""
    entries: tuple[Entry, ...] = s.value(key)
    places = {f"{i}.{j}": (i, j) for i, e in enumerate(entries) for j in range(len(e.numbers))}
    if part not in places:
        return None
    (i, j), parameter = places[part], Parameter("A weight", _NUMBER, _weights, "/")
    name, numbers = entries[i]
    if key == "clue":  # one that failed to turn up must have had a chance of doing so
        domain = Real(0, 1) if _NOT + name in s.value("observed") else _NUMBER
        parameter = Parameter("A likelihood", domain, _likelihoods, "/")
    return Setter(
        parameter,
        numbers[j],
        lambda new: s.but(**{key: _with(entries, i, Entry(name, _with(numbers, j, new)))}),
    )


def _with(items: tuple[T, ...], index: int, *new: T) -> tuple[T, ...]:
    return *items[:index], *new, *items[index + 1 :]


_KEYS: tuple[Key[Any], ...] = (
    *(
        Key(name, (), entries, repeats=_MOST, spelt=True, setter=partial(_setter, key=name))
        for name, entries in (
            ("hypothesis", _Entries("NAME_WEIGHT", 1)),
            ("clue", _Entries("NAME_L1_L2_…", 2 * _MOST)),
        )
    ),
    Key("observed", (), Label(_LONGEST_NAME + len(_NOT)), repeats=_MOST_OBSERVED, spelt=True),
)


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
            _NOT + name: np.round(1 - p, 15)
            for name, p in given.items()
            if throughout((p <= 1).all(axis=0))
        }
        return absent | given

    @property
    def offered(self) -> list[str]:
        """The clues to choose from. One that stands alone may also fail to turn up."""
        names = [entry.name for entry in self.clue]
        return names + [_NOT + name for name in names if len(self.columns) == 2 > len(names)]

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
        return _KEYS

    def completed(self, given: dict[str, Any]) -> dict[str, Any]:
        """A link that gives any data takes nothing from the page's example."""
        if not given.keys() & self.values():
            return given
        given = dict.fromkeys(self.values(), ()) | given
        clues = (
            _refitted(clue, len(given["hypothesis"]), given["observed"]) for clue in given["clue"]
        )
        return given | {"clue": tuple(clues)}

    def faults(self, s: Scenario) -> Remedies:
        def fault(text: str) -> Fault:
            return Fault(text, capital(text))

        size = len(self.hypothesis)
        if size < 2:
            yield fault(f"there must be 2 to {_MOST} hypotheses."), s.story.problem.values()
        for key, entries in (("hypothesis", self.hypothesis), ("clue", self.clue)):
            for i, (name, numbers) in enumerate(entries):
                if name in (other.name for other in entries[:i]):
                    twice = fault(
                        f"each {key} needs a name of its own, but “{name}” is there twice."
                    )
                    yield twice, {key: _with(entries, i, Entry(f"{name[:36]} {i + 1}", numbers))}
                if key == "clue" and len(numbers) != size:
                    has = counted(len(numbers), "likelihood", "likelihoods")
                    ragged = (
                        f"the clue “{name}” has {has}, but needs {size}: one for each hypothesis."
                    )
                    yield fault(ragged), _without_clue(self, i)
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
        seen = [counting_button(name, observe, name) for name in self.offered]
        undo = counting_button("Undo", undo_clue, enabled=bool(self.observed))
        more = (
            button("Add a hypothesis", add_hypothesis, enabled=len(self.names) < _MOST),
            button("Add a clue", add_clue, enabled=len(self.clue) < _MOST),
        )
        controls = [group("Observe a clue", buttons(*seen, undo)), _editor(s, self), buttons(*more)]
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
        gains = np.nan_to_num(after / before)
        up = gains.argmax(axis=0)
        was, now = (_chance(pick(p, up), self.posterior, p is before) for p in (before, after))
        moved = f"the chance of {choose(up, names)} has risen from {was} to {strong(now)}."
        moved = either(alike(was, now), "the chances are much as they were.", moved)
        leader = either(
            (up == best) & (tied == 1) & ~alike(was, now), "It is the likeliest.", leader
        )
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


def _refitted(clue: Entry, size: int, observed: Sequence[str]) -> Entry:
    """A name such as door_3 looks like one likelihood too many."""
    extra = clue.numbers[: max(len(clue.numbers) - size, 0)]
    name = "_".join([clue.name, *map(spelt, extra)])
    is_meant = name in observed or (clue.name not in observed and not any(n % 1 for n in extra))
    return (
        Entry(name, clue.numbers[len(extra) :]) if is_meant and len(name) <= _LONGEST_NAME else clue
    )


def _chance(p: Number, weighed: DiscretePosterior, before: bool = False) -> str:
    """A hypothesis's chance, which is certain only if no other is left."""
    logs = weighed.log_prior if before else weighed.log_probabilities
    return chance(np.where(np.isfinite(logs).sum(axis=0) == 1, p, uncertain(p)))


def _editor(s: Scenario, problem: Hypotheses) -> Node:
    def named(key: str, i: int, name: str, removable: bool) -> Node:
        box = text_box(
            aimed(rename, f"{key}.{i}"),
            name,
            aria_label=f"{capital(key)} {i + 1}",
            maxlength=str(_LONGEST_NAME),
        )
        remove = button("×", remove_entry, f"{key}.{i}", aria_label=f"Remove {name}")
        return tag("div.named", box, remove if removable else None)

    rows = [
        row(
            [
                named("hypothesis", i, name, len(problem.names) > 2),
                slider(s, f"hypothesis.{i}.0", "Prior weight", name),
                *(
                    slider(s, f"clue.{j}.{i}", f"Likelihood of {clue}", name)
                    for j, (clue, _) in enumerate(problem.clue)
                ),
            ]
        )
        for i, name in enumerate(problem.names)
    ]
    clues = (
        tag("div", "Likelihood of", named("clue", j, name, True))
        for j, (name, _) in enumerate(problem.clue)
    )
    return tag(
        "fieldset.editor",
        tag("legend", "The hypotheses"),
        table("The hypotheses", ["Name", "Prior weight", *clues], rows),
    )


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
    figure.add("label", after, places - 0.21, texts=texts, beside=True)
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
        factors = [number(problem.columns[clue][i]) for clue in problem.observed]
        working = f"{' × '.join(factors)} = " * (1 < counts.total() <= 3)
        product = unlogged(prior + likelihood)
        posterior = f"{product} ÷ {total} = {strong(unlogged(found.log_probabilities[i]))}"
        rows.append(
            row([name, unlogged(prior), working + unlogged(likelihood), product, posterior])
        )
    header = ["Hypothesis", "Prior", "× Likelihood", "= Product", "÷ Total = Posterior"]
    return table("The Bayes table", header, [*rows, row(["Total", "1", "", strong(total), "1"])])


def _without_clue(problem: Hypotheses, index: int) -> dict[str, Any]:
    name = problem.clue[index].name
    observed = tuple(clue for clue in problem.observed if clue not in (name, _NOT + name))
    return {"clue": _with(problem.clue, index), "observed": observed}


def _entry(s: Scenario, target: str) -> tuple[str, int]:
    key, _, place = target.partition(".")
    sizes = {name: len(entries) for name, entries in s.posing(Hypotheses).values().items()}
    if key == "observed" or place not in map(str, range(sizes.get(key, 0))):
        raise Refusal("That is no longer in the table.")
    return key, int(place)


def _fresh(word: str, entries: Sequence[Entry]) -> str:
    taken = {entry.name for entry in entries}
    return next(name for n in count(len(entries) + 1) if (name := f"{word} {n}") not in taken)


@action
def observe(s: Scenario, clue: str) -> Scenario:
    return s.with_data(observed=(*s.posing(Hypotheses).observed, printable(clue, 60)))


@action
def undo_clue(s: Scenario, text: str) -> Scenario:
    return s.with_data(observed=s.posing(Hypotheses).observed[:-1])


@action
def add_hypothesis(s: Scenario, text: str) -> Scenario:
    old = s.posing(Hypotheses)
    new = Entry(
        _fresh("hypothesis", old.hypothesis), min(entry.numbers for entry in old.hypothesis)
    )
    clues = tuple(Entry(name, (*numbers, 0.5)) for name, numbers in old.clue)
    return s.but(hypothesis=(*old.hypothesis, new), clue=clues)


@action
def add_clue(s: Scenario, text: str) -> Scenario:
    old = s.posing(Hypotheses)
    return s.but(clue=(*old.clue, Entry(_fresh("clue", old.clue), (0.5,) * len(old.names))))


@action
def remove_entry(s: Scenario, target: str) -> Scenario:
    (key, i), old = _entry(s, target), s.posing(Hypotheses)
    if key == "clue":
        return s.but(**_without_clue(old, i))
    clues = tuple(Entry(name, _with(numbers, i)) for name, numbers in old.clue)
    return s.but(hypothesis=_with(old.hypothesis, i), clue=clues)


@action
def rename(s: Scenario, text: str, target: str) -> Scenario:
    (key, i), name = _entry(s, target), printable(text, _LONGEST_NAME)
    if not name:
        raise Refusal(f"A {key} needs a name.")
    old, numbers = s.value(key)[i]
    renamed = {old: name, _NOT + old: _NOT + name} if key == "clue" else {}
    observed = tuple(renamed.get(clue, clue) for clue in s.posing(Hypotheses).observed)
    return s.but(**{key: _with(s.value(key), i, Entry(name, numbers))}, observed=observed)


def explained(view: Callable[[Scenario, Hypotheses], list[Child]]) -> View:
    """A question's view, which gives way to an explanation while there is no posterior."""

    def whole_view(s: Scenario) -> list[Child]:
        problem = s.posing(Hypotheses)
        return [warning(True, trouble)] if (trouble := problem.trouble()) else view(s, problem)

    return whole_view


def shade(index: int) -> dict[str, Any]:
    """The look of a hypothesis. After four, the colours come round again, paler."""
    return {"color": f"series{index % 4}", "opacity": 0.78 ** (index // 4)}
