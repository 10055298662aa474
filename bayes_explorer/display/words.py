"""What a page calls its outcomes, its trials and its unknown."""

import re
from dataclasses import dataclass
from typing import Self

FAULT = "fail(s|ed|ures?)?|defect(ive)?s?|fault[sy]?|bad|scrap(ped)?|reject(s|ed)?|ng|nok"
_HARM = (
    "deaths?|die[sd]|dead|(inc|acc)idents?|errors?|infect(ed|ions?)|crash(es)?|leaks?|injur(y|ies)"
)
_IRREGULAR = {
    "person": "people",
    "child": "children",
    "man": "men",
    "woman": "women",
    "mouse": "mice",
}


def plural(noun: str) -> str:
    if noun in _IRREGULAR:
        return _IRREGULAR[noun]
    if re.search("(ss|us|x|ch|sh)$", noun):
        return noun + "es"
    if re.search("[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun if re.search("(s|ed|[^a-zA-Z])$", noun) else noun + "s"


def is_unwanted(outcome: str) -> bool:
    """Whether fewer are better, as far as a word can say."""
    return bool(re.fullmatch(f"{FAULT}|{_HARM}", outcome.casefold()))


@dataclass(frozen=True)
class Words:
    success: str = "success"
    successes: str = "successes"
    failure: str = "failure"
    failures: str = "failures"
    trial: str = "trial"
    trials: str = "trials"
    unknown: str = "success rate"
    halves: tuple[str, str] | None = None  # for an unknown that is not one half, and one that is
    mystery: str = "mystery"  # a source of data whose true value is hidden
    draw: str = "Add"  # more data from it
    marks: str = "●○"  # for a success and a failure, in a list
    showing: str = "that give"  # between some trials and a clue

    @classmethod
    def own(cls, outcome: str, trial: str) -> Self:
        """Words made from the visitor's two."""
        other = f"other {trial}"
        plurals = plural(outcome), other, plural(other), trial, plural(trial)
        return cls(outcome, *plurals, f"{outcome} rate")
