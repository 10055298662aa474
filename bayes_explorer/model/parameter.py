from dataclasses import dataclass

from bayes_explorer.model.domains import Real
from bayes_explorer.model.ladders import Ladder


@dataclass(frozen=True)
class Parameter:
    """A number that a visitor can set. Its slider, box, parser and refusal all come from here."""

    label: str  # may use the page's words, as in "{successes}"
    domain: Real
    ladder: Ladder
    unit: str = ""  # "%" for a probability, "x" for a value of the unknown
    rule: str = ""  # what is allowed, where the domain's ends do not explain it
