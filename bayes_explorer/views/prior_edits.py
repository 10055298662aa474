"""Changing a prior's shape, and reading the priors that are typed as lists."""

import re

from bayes_explorer.display.numbers import short
from bayes_explorer.display.parsing import read_number
from bayes_explorer.display.text import printable
from bayes_explorer.model.analysis import Result
from bayes_explorer.model.dials import prior_of, tidy, with_prior
from bayes_explorer.model.domains import TOP_RATE, Refusal
from bayes_explorer.model.edits import action
from bayes_explorer.model.families import (
    FAMILIES,
    MOST_CANDIDATES,
    MOST_HEIGHTS,
    PriorChoice,
    Priors,
    families_for,
)
from bayes_explorer.model.scenario import KEYS, Scenario

_SUPPORT = KEYS["support"].domain


@action
def choose_family(s: Scenario, text: str) -> Scenario:
    """A shape as it was left, or else one that is like the present prior."""
    key, _, name = text.partition(" ")
    if name not in families_for(s.scale):
        raise Refusal(f"There is no prior shape called “{printable(name, 30)}” here.")
    if note := s.memory.get(_note(s, key, name)):
        return _reshaped(s, key, Priors().read(note, s.top))
    return _reshaped(s, key, PriorChoice(name, FAMILIES[name].start(*_centre_and_spread(s, key))))


@action
def use_prior(s: Scenario, text: str) -> Scenario:
    return _reshaped(s, "prior", Priors().read(text, s.top))


def _note(s: Scenario, key: str, family: str) -> str:
    return f"{s.focus if key == 'prior' else key} {family}"


def _centre_and_spread(s: Scenario, key: str) -> tuple[float, float]:
    now = Result(s.but(seen=None), prior_of(s, key), type(s.data)())
    low, high = s.support or s.span
    if not now.has_no_total:
        mean, sd = now.exact.mean, now.exact.sd
        is_opinion = 1e-9 * mean < sd < (high - low) / 4 and 1e-9 < mean < 0.999 * s.top
        if is_opinion:
            return mean, sd
    near_data = 2 * s.surroundings.window[1] if s.setting.has("decision") else high
    centre = min((low + high) / 2, near_data)
    return centre, min(centre, (high - low) / 2) / 4


def _reshaped(s: Scenario, key: str, choice: PriorChoice) -> Scenario:
    """With another prior. The old one is noted, in case the visitor comes back to its shape."""
    old = prior_of(s, key)
    return ranged(s, with_prior(s, key, choice)).noting(_note(s, key, old.family), str(old))


def ranged(before: Scenario, after: Scenario) -> Scenario:
    """A drawing of a rate needs a range of possible values, which comes and goes with it."""
    had, has = (
        s.is_rate and any(FAMILIES[p.family].needs_range for p in (*s.prior, s.prior_b) if p)
        for s in (before, after)
    )
    if had == has:
        return after
    notes = ("support", "support of a drawing")
    other = before.memory.get(notes[has])
    wide = (before.span[0], tidy(max(before.span[1], before.surroundings.window[1])))
    support = _SUPPORT.read(other, before.top) if other else (before.support or wide) * has
    left = _SUPPORT.write(before.support) if before.support else ""
    return after.but(support=support or None).noting(notes[had], left)


def _number(text: str, top: float, rule: str) -> float:
    try:
        if 0 <= (number := float(read_number(text).value)) <= top:
            return number
    except ValueError:
        pass
    raise Refusal(f"“{printable(text, 30)}” will not do. {rule}")


def _heights(text: str) -> list[float]:
    rule = f"Type 2 to {MOST_HEIGHTS} heights, each 0 or more, with spaces between them."
    texts = re.sub("[,;_]", " ", text).split()
    if not 2 <= len(texts) <= MOST_HEIGHTS:
        raise Refusal(rule)
    return [_number(height, TOP_RATE, rule) for height in texts]


def _candidates(text: str, top: float) -> list[float]:
    rule = (
        f"Type up to {MOST_CANDIDATES} values from 0 to {short(top)}, with commas between them and"
        " a colon before any weight, as in 0.25, 50%: 8, 3/4."
    )
    # In a list that is spaced after its commas, the one in 12,000 belongs to the number.
    thousands = "[0-9]{3}" if re.search(", |;", text) else "0[0-9]{2}"
    items = [item for item in re.split(f";|,(?!{thousands}(?![0-9]))", text) if item.strip()]
    if not 1 <= len(items) <= MOST_CANDIDATES:
        raise Refusal(rule)
    parts = []
    for value, _, weight in (item.partition(":") for item in items):
        parts += [_number(value, top, rule), _number(weight.strip() or "1", TOP_RATE, rule)]
    return parts


def _retyped(s: Scenario, key: str, text: str) -> Scenario:
    if prior_of(s, key).family == "sketch":
        return with_prior(s, key, PriorChoice("sketch", tuple(_heights(text))))
    return with_prior(s, key, PriorChoice("candidates", tuple(_candidates(text, s.top))))


@action
def type_prior(s: Scenario, text: str) -> Scenario:
    """A drawing's heights, or candidates and their weights."""
    return _retyped(s, "prior", text)


@action
def type_prior_b(s: Scenario, text: str) -> Scenario:
    return _retyped(s, "prior_b", text)
