"""What the browser asks for. It is a stranger's JSON, so its shape and size are checked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

MOST_EDITS = 20
LONGEST_TEXT = 1_000_000  # characters in all of a request's edits
MOST_NOTES = 100
LONGEST_MEMORY = 20_000  # characters in all of a memory's names and notes


class Wanted(NamedTuple):
    """A slider's frames, for stops from `low` to `high`, nearest `near` first."""

    slider: str
    near: int
    low: int
    high: int


@dataclass(frozen=True)
class Request:
    link: str
    edits: tuple[tuple[str, str], ...] = ()
    bases: dict[str, float] = field(default_factory=dict)
    wanted: Wanted | None = None  # without it, the reply is the page at rest
    number: int | None = None  # echoed, so that the browser can match the reply
    draft: bool = False  # the pointer is still drawing, so leave the address alone
    files: int = 0  # how many changes of uploaded file the page on show has seen
    memory: dict[str, str] = field(default_factory=dict)  # as the last reply handed it back

    @classmethod
    def parse(cls, message: Any) -> "Request | None":
        """None for anything that the page's own script would not send."""
        match message:
            case {
                "number": int(number),
                "link": str(link),
                "edits": list(edits),
                "bases": dict(bases),
            }:
                pass
            case _:
                return None
        pairs = tuple((edit[0], edit[1]) for edit in edits if _is_pair_of_texts(edit))
        if len(pairs) != len(edits) or len(pairs) > MOST_EDITS or len(bases) > 100:
            return None
        memory = message.get("memory", {})
        if not (isinstance(memory, dict) and all(_is_pair_of_texts([*n]) for n in memory.items())):
            return None
        numbers = {name: base for name, base in bases.items() if isinstance(base, int | float)}
        wanted = None
        match message.get("wanted"):
            case [str(slider), int(near), int(low), int(high)] if not pairs:
                wanted = Wanted(slider, near, low, high)
        draft, files = message.get("draft") is True, message.get("files")
        files = files if type(files) is int else 0
        return cls(link, pairs, numbers, wanted, number, draft, files, trimmed(memory))


def trimmed(memory: Mapping[str, str]) -> dict[str, str]:
    """As many of the latest notes as the limits allow."""
    notes = list(memory.items())[-MOST_NOTES:]
    while sum(len(name) + len(note) for name, note in notes) > LONGEST_MEMORY:
        del notes[0]
    return dict(notes)


def _is_pair_of_texts(edit: Any) -> bool:
    return isinstance(edit, list) and len(edit) == 2 and all(isinstance(part, str) for part in edit)
