"""Turn a visitor's file or pasted text into counts.

`read` parses it once. `interpret` counts it as a `Choice` directs, proposing only what is sure,
and `measure` takes a column of numbers. Every refusal or question is a `DataError`.
"""

from .choice import Choice, Goal
from .errors import MAX_BYTES, MAX_GROUPS, DataError
from .reading import Reading, interpret, measure, read
from .table import LeftOut, Sheet
from .tally import Group, Tally
from .text import SEPARATORS

__all__ = [
    "MAX_BYTES",
    "MAX_GROUPS",
    "SEPARATORS",
    "Choice",
    "DataError",
    "Goal",
    "Group",
    "LeftOut",
    "Reading",
    "Sheet",
    "Tally",
    "interpret",
    "measure",
    "read",
]
