"""What the pages say about many groups: who is best, if anyone, and how sure each rate is."""

import numpy as np

from bayes_core import Binomial, Uniform, update
from bayes_core.arrays import Number
from bayes_explorer.display.numbers import NOTHING, chance, counted, share, whole
from bayes_explorer.display.text import choose, either, strong
from bayes_explorer.groups.fit import PICK, SHRINK, Crowd, Stop
from bayes_explorer.groups.standings import CLEAR_LEAD, HALFWAY
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.keys import BETTER, LEVEL

_NAMED = 3  # contenders in a sentence


def superlative(s: Scenario) -> str:
    return {"higher": "highest", "lower": "lowest"}[s[BETTER]]


def best_title(s: Scenario) -> str:
    return f"Which {s.words.unknown} is really {superlative(s)}?"


def best_chance(p: Number) -> str:
    """A chance of being best, to no more digits than its integral has."""
    return choose((p < 0.001) + 2 * (p > 0.999), [chance(p), "under 0.1%", "over 99.9%"])


class Spelling:
    """Rates, with the digits that an interval from `low` to `high` calls for."""

    def __init__(self, crowd: Crowd, low: Number, high: Number) -> None:
        self._style, self._low, self._high = crowd.scenario.style, low, high
        self._sd = np.maximum(high - low, 1e-3 / (crowd.trials + 1)) / 4
        # Nearer than this to 0 or 1, a rate's digits come from the prior's tail alone.
        self._hair = np.maximum(high - low, 1 / (crowd.trials + 1)) / 1000

    def value(self, x: Number) -> str:
        return either(np.isfinite(x), self._style.value(x, self._sd), NOTHING)

    def in_full(self, x: Number) -> str:
        return self._style.value(x, np.minimum(self._sd, 1e-5))

    def quantile(self, x: Number) -> str:
        ends = ["almost 0", f"almost {self._style.setting(1.0)}"]
        return choose((x < self._hair) + 2 * (1 - x < self._hair), [self.value(x), *ends])

    @property
    def interval(self) -> str:
        closed = (self._high < self._hair) | (1 - self._low < self._hair)
        return self.quantile(self._low) + either(closed, "", f" to {self.quantile(self._high)}")


def given_phrase(crowd: Crowd) -> str:
    """What `leader_clause` rests on."""
    s = crowd.scenario
    prior = " and a prior learnt from them all" if s[SHRINK] else ", each alone with a flat prior"
    rankable = crowd.gather(lambda at: at.standings.rankable)
    return f"{counted(len(crowd.rows), 'group', 'groups')}{either(rankable, prior)}"


def leader_clause(crowd: Crowd) -> str:
    s = crowd.scenario
    found = crowd.say(lambda at: (_contest if at.standings.rankable else _no_contest)(s, at))
    return f"the data {found}."


def _contest(s: Scenario, at: Stop) -> str:
    standings, rate = at.standings, f"the {superlative(s)} {s.words.unknown}"
    top = standings.contenders[:_NAMED]
    names, chances = [at.fit.rows[i].name for i in top], [*map(best_chance, standings.best[top])]
    if standings.best[top[0]] < CLEAR_LEAD:
        listed = ", ".join(f"{name} ({p})" for name, p in zip(names, chances, strict=True))
        among = "" if standings.trials.all() else " among groups with data"
        if among:
            listed += ", and the prior alone gives a share to those with none"
        if standings.record_lags(top[0]):
            listed += f", but {names[0]} is last by raw rate, so that comes from the prior"
        return (
            f"{strong('single out no group')} as having {rate}; the best chances{among} are"
            f" {listed}"
        )
    if standings.record_leads(top[0]):
        return f"single out {strong(names[0])}: its chance of having {rate} is {strong(chances[0])}"
    return (
        f"{strong('single out no group')}: the chance that {names[0]} has {rate} is {chances[0]},"
        f" but that leans on the prior, since its raw rate is no {s[BETTER]} than another group's"
    )


def _no_contest(s: Scenario, at: Stop) -> str:
    w, (successes, failures) = s.words, at.fit.counts.sum(axis=1)
    nothing = f"so there is {strong('nothing to rank')}"
    if at.standings.varied:
        return f"come from one group, {nothing}"
    if not successes + failures:
        return f"hold no {w.trials}, {nothing}"
    pooled = update(Uniform(), Binomial(successes, failures))
    bound = s.style.value(pooled.quantile(1 - at.level if successes else at.level), pooled.sd)
    seen, side = ("nothing but", "over") if successes else ("no", "under")
    return (
        f"hold {seen} {w.successes} in {counted(successes + failures, w.trial, w.trials)},"
        f" {nothing}; pooled, with a flat prior, the {w.unknown} is {share(at.level)} likely to be"
        f" {strong(f'{side} {bound}')}"
    )


def picked_sentence(crowd: Crowd) -> str:
    s, (raw, estimate, low, high) = crowd.scenario, crowd.picked
    (name, successes, failures), spelt = crowd.rows[s[PICK] - 1], Spelling(crowd, low, high)
    start = either(
        np.isfinite(estimate),
        f"the raw {spelt.value(raw)} becomes {strong(spelt.value(estimate))}, and",
        f"with {whole(successes)} of {whole(successes + failures)}, its {s.words.unknown} is",
    )
    return f"{name}: {start} {share(s[LEVEL])} likely to be {strong(spelt.interval)}."


def _median_if_needed(at: Stop) -> float:
    return at.fit.population.new_interval(HALFWAY)[0] if np.isnan(at.standings.average) else np.nan


def newcomer_sentence(crowd: Crowd) -> str:
    s, spelt = crowd.scenario, Spelling(crowd, *crowd.newcomer)
    median = crowd.gather(_median_if_needed)
    centre = either(
        np.isfinite(crowd.average),
        f"Expect a new group's {s.words.unknown} to be about {strong(spelt.value(crowd.average))}",
        f"A new group's {s.words.unknown} has a median of {strong(spelt.quantile(median))}",
    )
    return f"{centre}. It is {share(s[LEVEL])} likely to be {strong(spelt.interval)}."
