"""What a file came to, in sentences for the page and the command line."""

from collections.abc import Sequence

import numpy as np

from bayes_explorer.display.numbers import counted, whole
from bayes_explorer.display.text import printable, strong
from bayes_explorer.files import Group, LeftOut, Tally

_GROUPS = 8


def group_sentences(tally: Tally, is_rate: bool) -> list[str]:
    """As in "Drug: 84 “Recovered” of 100"."""
    label = "" if tally.label.startswith("Column ") else f" “{printable(tally.label, 60)}”"

    def sentence(group: Group) -> str:
        size = f"of {strong(whole(group.size))}"
        if is_rate:
            is_named = tally.unit and not tally.unit.startswith("Column ")
            unit = f"“{printable(tally.unit, 40)}”" if is_named else "units"
            size = f"in {strong(f'{group.size:,.12g}')} {unit}"
        return f"{printable(group.name, 40)}: {strong(whole(group.successes))}{label} {size}."

    groups = tally.groups
    more = [f"And {counted(len(groups) - _GROUPS, 'more group', 'more groups')}."]
    total = [sentence(tally.total)] * (len(groups) not in (1, 2))
    return [*map(sentence, groups[:_GROUPS]), *more * (len(groups) > _GROUPS), *total]


def reason(left_out: LeftOut) -> str:
    text = printable(left_out.reason, 90)
    return f"“{text}” is not counted either way" if left_out.kind == "other" else text


def left_out_sentences(left_out: Sequence[LeftOut], runs: int = 40) -> list[str]:
    """Each lists only so many runs of rows, and counts the rest."""
    sentences = [f"Left out {_rows(each, runs)}: {reason(each)}." for each in left_out]
    return sentences or ["No row is left out."]


def _rows(left_out: LeftOut, most: int) -> str:
    """As in "rows 2, 5–9"."""
    rows = left_out.rows[np.diff(left_out.rows, prepend=0) > 0]
    starts = np.flatnonzero(np.diff(rows, prepend=-1) > 1)
    runs = zip(rows[starts[:most]], rows[np.append(starts[1:], len(rows)) - 1], strict=False)
    text = ", ".join(f"{first}–{last}" if last > first else str(first) for first, last in runs)
    more = f" and {whole(len(rows) - starts[most])} more" if len(starts) > most else ""
    return f"row{'s' * (len(rows) > 1)} {text}{more}"
