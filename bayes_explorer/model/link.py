"""A scenario as the query of an address, and back."""

import re
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode

from bayes_explorer.display.text import printable
from bayes_explorer.model.conflicts import settle
from bayes_explorer.model.crowd import fit_of
from bayes_explorer.model.domains import Fault, Refusal
from bayes_explorer.model.scenario import KEYS, MOST_LINKED_GROUPS, Row, Scenario

LONGEST = 20_000  # characters in a link that is read
_LONGEST_TABLE = 4_000  # leaves room under the 8 KB that web servers allow by default
_NOT_OURS = ("utm_", "fbclid", "gclid", "embed")  # added by other sites, or by Streamlit


def write(scenario: Scenario, defaults: Scenario) -> str:
    """Every key that affects a number, and any other that is not at its default."""
    if not travels(scenario.group):
        scenario = scenario.but(group=(), withheld=fit_of(scenario).fingerprint)
    pairs = []
    for name, key in KEYS.items():
        value = getattr(scenario, name)
        wanted = value != getattr(defaults, name) or key.spelt(scenario)
        if wanted and value is not None and scenario.setting.has(key.needs):
            pairs += [
                (name, key.domain.write(part)) for part in (value if key.repeats else [value])
            ]
    return urlencode(pairs)


def travels(groups: tuple[Row, ...]) -> bool:
    """Whether a table is small enough for a link."""
    if len(groups) > MOST_LINKED_GROUPS:
        return False
    return sum(len(quote(row.name)) + 24 for row in groups) <= _LONGEST_TABLE


def read(query: str, defaults: Scenario) -> tuple[Scenario, list[Fault]]:
    """The scenario in a link, and each part of it that could not be used."""
    if len(query) > LONGEST:
        limit = f"longer than the limit of {LONGEST:,} characters."
        return defaults, [Fault(f"The link is {limit}", f"That would make the link {limit}")]
    given: dict[str, list[str]] = {}
    for name, text in parse_qsl(query, keep_blank_values=True):
        given.setdefault(name.strip().lower(), []).append(text)

    values: dict[str, Any] = {}
    notices: list[Fault] = []
    for name, texts in given.items():
        if name in KEYS and defaults.setting.has(KEYS[name].needs):
            values |= _read_key(name, texts, defaults, notices)
        elif not name.startswith(_NOT_OURS):
            unknown = f"This page has no setting called “{printable(name, 30)}”."
            notices.append(Fault(unknown, unknown))

    if given.keys() & {*defaults.data_keys} and not given.keys() & {*_second_keys(defaults)}:
        values |= dict.fromkeys(_second_keys(defaults))
    scenario, conflicts = settle(defaults.but(**values), defaults)
    return scenario, (notices + conflicts)[:10]


def _second_keys(scenario: Scenario) -> list[str]:
    return [key + "_b" for key in scenario.data_keys]


def _read_key(
    name: str, texts: list[str], defaults: Scenario, notices: list[Fault]
) -> dict[str, Any]:
    key, values = KEYS[name], []
    texts = texts if key.repeats else list(dict.fromkeys(texts))
    most = key.repeats or 1
    if len(texts) > most:
        often = f"{most} times" if key.repeats else "once"
        notices.append(Fault(f"{name} may be given only {often}.", f"There is room for {most}."))
    for text in texts[:most]:
        try:
            values.append(key.domain.read(text, defaults.top))
        except Refusal as refusal:
            limit = re.sub(".*(, with|, each) ", "", str(refusal))  # without the link's spelling
            in_link = f"{name} must be {refusal}, not “{printable(text, 40)}”."
            notices.append(Fault(in_link, f"That goes past a limit: the result must be {limit}."))
    return {name: tuple(values) if key.repeats else values[0]} if values else {}
