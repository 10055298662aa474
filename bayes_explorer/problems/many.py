"""Many groups, each with its own rate. Where a page allows it, they can be pooled as one."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from bayes_core import Population
from bayes_explorer.display.markup import Child, Node, answer, tag, warning
from bayes_explorer.display.text import capital
from bayes_explorer.exports.cells import Rows
from bayes_explorer.exports.report import for_json
from bayes_explorer.exports.spreadsheet import flat
from bayes_explorer.groups.chart import ranked_figure, ranking_controls
from bayes_explorer.groups.fit import MOST_LINKED, PICK, RANK, SHOWN, SHRINK, Crowd, Fit, Row
from bayes_explorer.groups.script import groups_script
from bayes_explorer.groups.wording import given_phrase, leader_clause, picked_sentence, superlative
from bayes_explorer.link.domains import Fault, Label, Refusal, Switch
from bayes_explorer.link.keys import Key, Setter
from bayes_explorer.page import query
from bayes_explorer.page.controls import buttons, go, group, menu, panel, slider, toggle
from bayes_explorer.page.scenario import Problem, Remedies, Scenario, Story, derived
from bayes_explorer.posteriors.families import FLAT, PriorChoice
from bayes_explorer.posteriors.keys import BETTER, LEVEL, THRESHOLD, has_claim
from bayes_explorer.posteriors.one_group import COUNT, TOO_MANY, WORD_KEYS, one
from bayes_explorer.problems.wrapper import Wrapper


class _Groups:
    """The domain of `group`: NAME_SUCCESSES_FAILURES."""

    def read(self, text: str, top: float) -> Row:
        try:
            name, successes, failures = text.rsplit("_", 2)
            return Row(Label().read(name, top), COUNT.read(successes, 1), COUNT.read(failures, 1))
        except ValueError:
            form = "NAME_SUCCESSES_FAILURES: a name of up to 40 characters and two whole numbers"
            raise Refusal(form) from None

    def write(self, value: Row) -> str:
        return f"{value.name}_{value.successes:.0f}_{value.failures:.0f}"


def _picked_setter(s: Scenario, part: str) -> Setter | None:
    """The picked group's successes or failures, on a page that has no totals to keep in step."""
    many, index = s.posing(Many), s[PICK] - 1
    if part not in many.one.parameters or not many.fit.rows or many.pools:
        return None
    return Setter(
        many.one.parameters[part],
        getattr(many.fit.rows[index], part),
        lambda new: s.but(group=many.fit.changed(index, **{part: new}).rows),
    )


_KEYS: tuple[Key[Any], ...] = (
    Key(
        "group", (), _Groups(), repeats=MOST_LINKED, spelt=True, of_data=True, setter=_picked_setter
    ),
    Key("withheld", "", Label(16), of_data=True),
    Key("pool", False, Switch(), of_data=True),
    *(BETTER, SHRINK, PICK, RANK),
)


@dataclass(frozen=True)
class Many(Wrapper):
    fit: Fit = field(default_factory=lambda: Fit(()))
    pools: bool = True  # whether the page can ask about the totals, as one group
    pool: bool = False
    withheld: str = ""  # a fingerprint of groups that were too many for the link

    @property
    def has_rows(self) -> bool:
        return bool(self.fit.rows or self.withheld)

    @property
    def differ(self) -> bool:
        return bool(self.withheld or (self.fit.rows and self.fit.differ))

    @property
    def asked(self) -> Problem:
        return self if self.has_rows and not (self.pool and self.pools) else self.one

    def keys(self) -> tuple[Key[Any], ...]:
        return (*self.one.keys(), *_KEYS) if self.pools else (*_KEYS, LEVEL, *WORD_KEYS)

    def values(self) -> dict[str, Any]:
        rows, mark = (
            (self.fit.rows, self.withheld) if self.fit.travels else ((), self.fit.fingerprint)
        )
        return self.one.values() | {"group": rows, "withheld": mark, "pool": self.pool}

    def but(self, **changes: Any) -> Self:
        """`group` may be rows, or a `Fit` that has been kept with all that it has worked out."""
        table = changes.pop("group", self.fit)
        own = {name: changes.pop(name) for name in changes.keys() & {"pool", "withheld"}}
        fit = table if isinstance(table, Fit) else Fit(table)
        return replace(self, one=self.one.but(**changes), fit=fit, **own)

    def completed(self, given: dict[str, Any]) -> dict[str, Any]:
        return self.one.completed(given)

    def faults(self, s: Scenario) -> Remedies:
        """A table that is not in the link comes from the visitor's file. Either sets the totals."""
        kept = s.visit.upload and s.visit.upload.confirmed and s.visit.upload.confirmed.fit
        if self.withheld and kept and kept.fingerprint == self.withheld:
            yield None, {"group": kept, "withheld": ""}
        if self.withheld and self.fit.rows:
            yield None, {"group": ()}
        totals = {
            name: sum(getattr(row, name) for row in self.fit.rows) for name in self.one.parameters
        }
        if sum(totals.values()) > 1e12:
            fault = Fault("group counts must add up to at most 10^12 trials.", TOO_MANY)
            yield fault, {"group": s.story.opening.value("group")}
        if self.pools and self.fit.rows and totals != self.one.counts_of(self.one.data):
            yield None, totals
        yield from self.one.faults(s) if self.pools else ()

    def assumptions(self) -> dict[str, dict[str, Any]]:
        return self.one.assumptions()

    def fits(self, story: Story) -> bool:
        named = [row.name for row in story.opening.posing(Many).fit.rows]
        return self.one.fits(story) and named in ([], [row.name for row in self.fit.rows])

    def screen(self, s: Scenario, lesson: Story | None = None) -> list[Child]:
        """`lesson` is the page on which one group can be opened, if not this one."""
        if self.withheld:
            cause = (
                "The groups are not here: a link takes about 100 of them, and this page 10,000."
                " Bring the file again, with no more than that."
            )
            return [warning(True, cause), self.pooling()]
        crowd, rows, small = crowd_of(s), self.fit.rows, self.fit.travels
        shown = crowd.gather(lambda at: at.shown).reshape(min(SHOWN, len(rows)), -1)[:, 0]
        listed = range(len(rows)) if small else sorted({s[PICK] - 1, *shown.tolist()})
        picker = menu("Group", "pick", {str(i + 1): rows[i].name for i in listed}, str(s[PICK]))
        counts = [
            slider(s, f"group.{name}") for name in self.one.parameters if small and not self.pools
        ]
        controls = [
            group("One group", picker, *counts, _own_page(s.rest, lesson or s.story)),
            group("All groups", *ranking_controls(crowd)),
            tag("p.hint", "" if small else "This table is too large to travel in a link."),
        ]
        leader, said = capital(leader_clause(crowd)), picked_sentence(crowd)
        picture = ranked_figure(crowd).node(
            f"Chart of each group's {s.words.unknown}. {leader} {said}", data_tall="true"
        )
        return panel(controls, picture, answer(leader), tag("p", said), self.pooling())

    def pooling(self) -> Node | None:
        offer = buttons(toggle("Pool the rows as one rate", "pool", self.pool))
        return offer if self.pools and self.has_rows else None

    def given(self, s: Scenario) -> str:
        if self.asked is self:
            return given_phrase(crowd_of(s))
        return self.one.given(s, " (pooled from rows that differ)" * self.differ)

    def sentence(self, s: Scenario) -> str:
        return "" if self.withheld else f"With {self.given(s)}, {leader_clause(crowd_of(s))}"

    def report(self, s: Scenario) -> dict[str, Any]:
        found = self.one.report(s) if self.pools else {}
        if self.asked is not self:
            return found
        found |= {"rates_differ": True} if self.pools else {}  # its results are only as if pooled
        return found | ({"withheld": True} if self.withheld else self._answers(s))

    def _answers(self, s: Scenario) -> dict[str, Any]:
        standings, level = self.fit.standings(s), float(s[LEVEL])
        model = standings.model
        columns = zip(
            self.fit.rows, model.estimates, *model.intervals(level), standings.best, strict=True
        )
        return {
            "successes": int(standings.successes.sum()),
            "failures": int(standings.failures.sum()),
            "better": s[BETTER],
            "population": (
                {"mean": model.mean, "weight": model.weight, "eti": model.new_interval(level)}
                if isinstance(model, Population)
                else None
            ),
            "groups": [
                row._asdict() | {"mean": mean, "eti": (low, high), "best": best}
                for row, mean, low, high, best in columns
            ],
        }

    def sheet(self, s: Scenario) -> Rows:
        head = ["group", "successes", "failures", "mean", "low", "high", f"chance_{superlative(s)}"]
        return [head, *([v for _, v in flat("", g)] for g in for_json(self._answers(s)["groups"]))]

    def inputs(self, s: Scenario) -> Rows:
        prior = "learnt from all the groups" if s[SHRINK] else "uniform"
        head = [["prior", prior], ["better", s[BETTER]], ["group", "successes", "failures"]]
        return [*head, *map(list, self.fit.rows)]

    def script(self, s: Scenario, more: str) -> str:
        return groups_script(s, self.fit, more)

    def cost(self, s: Scenario, views: float) -> float:
        return (16 if self.pools else 26) + views + min(len(self.fit.rows), 100) / 20


@derived
def crowd_of(s: Scenario) -> Crowd:
    return Crowd(s.but(), s.posing(Many).fit)


def has_table(s: Scenario) -> bool:
    return not s.posing(Many).withheld


def _own_page(s: Scenario, lesson: Story) -> Node:
    """A link to the picked group's own lesson, with the prior that it has here."""
    fit, prior = s.posing(Many).fit, FLAT
    name, successes, failures = fit.rows[s[PICK] - 1]
    if s[SHRINK]:
        shapes = fit.population.prior_for(s[PICK] - 1)
        prior = PriorChoice("beta", tuple(float(f"{shape:.5g}") for shape in shapes))
    pooled = (fit.counts[0].sum() + 1) / (fit.counts.sum() + 2)
    usual = min(max(float(f"{pooled:.2g}"), 1e-12), 0.99)
    own = lesson.opening.with_data(
        successes=successes,
        failures=failures,
        prior=(prior,),
        level=s[LEVEL],
        outcome=one(s).outcome or s.words.success * (not s.told),
        trial=one(s).trial or s.words.trial * (not s.told),
        threshold=s[THRESHOLD] if has_claim(s) else usual,
        direction="over" if s[BETTER] == "higher" else "under",
    )
    return go(s, f"{lesson.path}?{query.write(own)}", f"Open {name} as a lesson")
