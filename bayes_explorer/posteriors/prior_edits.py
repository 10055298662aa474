"""Changing a prior's shape, and reading the priors that are typed as lists."""

import re

from bayes_explorer.display.numbers import short
from bayes_explorer.display.parsing import read_number
from bayes_explorer.display.text import printable
from bayes_explorer.link.domains import TOP_RATE, Refusal
from bayes_explorer.page.edits import action
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.page.sliders import surroundings, tidy
from bayes_explorer.posteriors.families import (
    FAMILIES,
    MOST_CANDIDATES,
    MOST_HEIGHTS,
    PriorChoice,
    Priors,
    families_for,
)
from bayes_explorer.posteriors.keys import DECIDE, FOCUS, SPAN, SUPPORT
from bayes_explorer.posteriors.one_group import one
from bayes_explorer.posteriors.priors import every_prior, prior_of, with_prior
from bayes_explorer.posteriors.results import Result


@action
def choose_family(s: Scenario, name: str, key: str) -> Scenario:
    """A shape as it was left, or else one that is like the present prior."""
    if name not in families_for(s.top):
        raise Refusal(f"There is no prior shape called “{printable(name, 30)}” here.")
    if note := s.visit.memory.get(_note(s, key, name)):
        return _reshaped(s, key, Priors().read(note, s.top))
    return _reshaped(s, key, PriorChoice(name, FAMILIES[name].start(*_centre_and_spread(s, key))))


@action
def use_prior(s: Scenario, text: str) -> Scenario:
    return _reshaped(s, "prior", Priors().read(text, s.top))


def _note(s: Scenario, key: str, family: str) -> str:
    return f"{s[FOCUS] if key == 'prior' else key} {family}"


def _centre_and_spread(s: Scenario, key: str) -> tuple[float, float]:
    now = Result(s.but(seen=None), prior_of(s, key), one(s).data.blank)
    low, high = s[SUPPORT] or s[SPAN]
    if not now.has_no_total:
        mean, sd = float(now.exact.mean), float(now.exact.sd)
        is_opinion = 1e-9 * mean < sd < (high - low) / 4 and 1e-9 < mean < 0.999 * s.top
        if is_opinion:
            return mean, sd
    near_data = 2 * surroundings(s).window[1] if DECIDE.name in s.story.keys else high
    centre = min((low + high) / 2, near_data)
    return centre, min(centre, (high - low) / 2) / 4


def _reshaped(s: Scenario, key: str, choice: PriorChoice) -> Scenario:
    """With another prior. The old one is noted, in case the visitor comes back to its shape."""
    old = prior_of(s, key)
    return ranged(s, with_prior(s, key, choice)).noting(_note(s, key, old.family), str(old))


def ranged(before: Scenario, after: Scenario) -> Scenario:
    """A drawing of a rate needs a range of possible values, which comes and goes with it."""
    had, has = (
        not one(s).bounded and any(FAMILIES[p.family].needs_range for p in every_prior(s))
        for s in (before, after)
    )
    if had == has:
        return after
    notes = ("support", "support of a drawing")
    other = before.visit.memory.get(notes[has])
    wide = (before[SPAN][0], tidy(max(before[SPAN][1], surroundings(before).window[1])))
    support = SUPPORT.domain.read(other, before.top) if other else (before[SUPPORT] or wide) * has
    left = SUPPORT.domain.write(before[SUPPORT]) if before[SUPPORT] else ""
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


@action
def type_prior(s: Scenario, text: str, key: str) -> Scenario:
    """A drawing's heights, or candidates and their weights."""
    if prior_of(s, key).family == "sketch":
        return with_prior(s, key, PriorChoice("sketch", tuple(_heights(text))))
    return with_prior(s, key, PriorChoice("candidates", tuple(_candidates(text, s.top))))
