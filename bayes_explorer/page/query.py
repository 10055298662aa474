"""A scenario as the query of an address, and back."""

import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import parse_qsl, urlencode

from bayes_explorer.display.text import printable
from bayes_explorer.link.domains import Fault, Refusal
from bayes_explorer.link.keys import Key
from bayes_explorer.page.scenario import Remedies, Scenario

LONGEST = 20_000  # characters in a link that is read
_NOT_OURS = ("utm_", "fbclid", "gclid", "embed")  # added by other sites, or by Streamlit


def write(s: Scenario) -> str:
    """Every key that affects a number, and any other that is not as the page opens."""
    now, opening = ({**each.settings, **each.problem.values()} for each in (s, s.story.opening))
    pairs = []
    for name, key in s.story.keys.items():
        value, spelt = now[name], key.spelt(s) if callable(key.spelt) else key.spelt
        if value is not None and (spelt or value != opening[name]):
            pairs += [
                (name, key.domain.write(part)) for part in (value if key.repeats else [value])
            ]
    return urlencode(pairs)


def read(
    query: str, opening: Scenario, ignored: Sequence[str] = ()
) -> tuple[Scenario, list[Fault]]:
    """The nearest scenario to a link that holds together, and each part that could not be used."""
    if len(query) > LONGEST:
        limit = f"longer than the limit of {LONGEST:,} characters."
        return opening, [Fault(f"The link is {limit}", f"That would make the link {limit}")]
    given: dict[str, list[str]] = {}
    for name, text in parse_qsl(query, keep_blank_values=True):
        given.setdefault(name.strip().lower(), []).append(text)

    values: dict[str, Any] = {}
    notices: list[Fault] = []
    for name, texts in given.items():
        if key := opening.story.keys.get(name):
            values |= _read_key(key, texts, opening.top, notices)
        elif not (name in ignored or name.startswith(_NOT_OURS)):
            unknown = f"This page has no setting called “{printable(name, 30)}”."
            notices.append(Fault(unknown, unknown))

    s = opening.but(**opening.problem.completed(values))
    for rule in (lambda s: s.problem.faults(s), _places):
        while remedy := next(rule(s), None):  # each is judged on the scenario as mended so far
            notices += filter(None, remedy[:1])
            s = s.but(**remedy[1])
    return s, notices[:10]


def _places(s: Scenario) -> Remedies:
    """Keys that point at something which must be there."""
    for name, key in s.story.keys.items():
        if key.most and (s[key] or 0) > (most := key.most(s)):
            rule = f"must be at most {most:,} here."
            yield Fault(f"{name} {rule}", f"That {rule}"), {name: key.default}


def _read_key(key: Key[Any], texts: list[str], top: float, notices: list[Fault]) -> dict[str, Any]:
    name, values = key.name, []
    texts = texts if key.repeats else list(dict.fromkeys(texts))
    most = key.repeats or 1
    if len(texts) > most:
        often = f"{most} times" if key.repeats else "once"
        notices.append(Fault(f"{name} may be given only {often}.", f"There is room for {most}."))
    for text in texts[:most]:
        try:
            values.append(key.domain.read(text, top))
        except Refusal as refusal:
            limit = re.sub(".*(, with|, each) ", "", str(refusal))  # without the link's spelling
            in_link = f"{name} must be {refusal}, not “{printable(text, 40)}”."
            notices.append(Fault(in_link, f"That goes past a limit: the result must be {limit}."))
    return {name: tuple(values) if key.repeats else values[0]} if values else {}
