"""The reader's limits, its one error, and how that quotes a visitor's text."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from bayes_explorer.display.text import printable

MAX_BYTES = 50_000_000
MAX_ROWS = 5_000_000
MAX_COLUMNS = 1_000
MAX_GROUPS = 10_000

Changes: TypeAlias = dict[str, Any]  # to the fields of a `Choice`


class DataError(ValueError):
    """A one-line refusal or question, with the answers that would settle it."""

    def __init__(self, message: str, answers: Mapping[str, Changes] | None = None) -> None:
        super().__init__(message)
        self.answers = dict(list((answers or {}).items())[:8])


def check_limit(amount: float, limit: int, things: str) -> None:
    if amount > limit:
        raise DataError(f"The data has more than {limit:,} {things}, which is the limit.")


def quoted(text: str) -> str:
    return f"“{printable(text, 60)}”" if text else "a blank"


def listed(texts: Sequence[str]) -> str:
    return ", ".join(map(quoted, texts[:8])) + f" and {len(texts) - 8:,} more" * (len(texts) > 8)
