"""What a column seems to hold, judged by its name and some of its cells."""

import re
from collections import Counter
from contextlib import suppress
from functools import cached_property

import numpy as np

from bayes_explorer.display.words import FAULT

from .cells import MISSING, are_paired, folded, is_familiar, is_number, meaning, words
from .numbers import number_in
from .table import Floats, Table
from .totals import PERHAPS_TOTAL

# What names say of their columns. Each is looked for among a name's words.
OUTCOME = (
    rf"{FAULT}|outcomes?|results?|success\w*|conver\w+|pass(ed|es)?|click\w*|hits?|heads|^[yk]$"
    "|surviv\\w+|deaths?|died|purchase[sd]?|bought|retention|renewed|churn\\w*|admit\\w*|events?"
    "|incidents?|cases|goals|response"
)
TRIALS = (
    "n|total|ab|all|size|trials|attempts|tested|inspected|units|visit(or)?s|at bats|flips|tosses"
    "|impressions|sessions|(page)?views|users|patients|operations|sent|games|births"
)
_PLAIN = "num|number|of|count|sample|unique|page|emails|daily|cumulative"
TIMES = "^(n|number|cases|people|total|wt)$|freq\\w*|count"
EXPOSURE = "exposure|(person ?)?(years|months|days|hours|time)|pyears|km|miles|matches|games"
GROUP = "variant|arm|group|treatment|treated|version|condition|bucket|cohort"
_NO_COUNT = "id|year|index|rank|age|spend|cost|price|revenue|amount|rate|percent|pct|dose|day|week"


class Sample:
    """Some rows from all through a column, enough to see what it holds."""

    def __init__(self, table: Table, place: int, cells: list[str]) -> None:
        self.name, self.cells, self.is_first = table.columns[place].name, cells, place == 0
        self.is_index = bool(table.header) and self.name == "Column 1"  # as R and pandas write
        self.values = Counter(value for value in map(meaning, cells) if value not in MISSING)

    def says(self, pattern: str) -> bool:
        return re.search(rf"\b({pattern})\b", " ".join(words(self.name))) is not None

    @property
    def is_trials(self) -> bool:
        """Every word of the name must say so: "discharged patients" are not all the patients."""
        rest = re.sub(rf"\b({_PLAIN}|{TRIALS})\b", "", " ".join(words(self.name)))
        return self.says(TRIALS) and not rest.strip()

    @property
    def is_measured(self) -> bool:
        """Whether it holds numbers, other than those that only label the rows."""
        run = [int(cell) for cell in self.cells[:15] if cell.isdecimal() and len(cell) < 10]
        is_serial = len(run) > (3 if self.is_first else 7) and set(np.diff(run)) == {1}
        is_serial = is_serial and not (self.says(OUTCOME) or self.is_trials)
        is_label = self.is_index or is_serial or self.says("id|index")
        return not is_label and 2 * sum(map(is_number, self.values)) >= len(self.values) > 0

    @cached_property
    def counts(self) -> Floats | None:
        """None for text, fractions and row numbers. A stray cell is left to be pointed out."""
        if self.says(_NO_COUNT) or not self.is_measured:
            return None
        counts = np.full(len(self.cells), np.nan)
        for place, cell in enumerate(self.cells):
            with suppress(ValueError):  # 2.400 may be a count, which is asked about later
                counts[place] = number_in(re.sub(r"^([1-9]\d?\d?)\.(\d{3})$", r"\1\2", cell), True)
        return None if np.isnan(counts).mean() > 0.5 else counts

    @property
    def is_text(self) -> bool:
        return any(value[0].isalpha() for value in self.values)

    @property
    def is_naming(self) -> bool:
        """Whether it gives each row a name of its own."""
        return self.is_text and len(self.values) == len(self.cells)

    @property
    def merit(self) -> int:
        """As a column of outcomes: familiar values and a usual name each add to it."""
        common = [value for value, _ in self.values.most_common(2)]
        if len(self.values) > 8 or self.says(GROUP) or self.says("id"):
            return 0
        is_two = 5 * sum(map(self.values.__getitem__, common)) >= 4 * self.values.total()
        is_pair = are_paired(*common) if len(common) == 2 else any(map(is_familiar, common))
        is_repeated = len(self.values) < self.values.total()
        is_few = (is_two and is_repeated) or (self.is_text and (is_repeated or is_two))
        signs = (is_two and is_pair) + (self.says(OUTCOME) and (self.is_text or is_few))
        return signs + 1 if signs else int(is_few and (self.is_text or len(self.values) <= 2))


def samples(table: Table) -> list[Sample]:
    """One for each column, all of the same rows, with no totals among them."""
    length = len(table.rows)
    size, starts = (200, [0]) if length <= 200 else (15, np.linspace(0, length - 15, 12, dtype=int))
    columns, total = table.columns[:100], re.compile(PERHAPS_TOTAL)
    rows = [
        row
        for start in starts
        for kept, *row in zip(
            table.kept[start : start + size],
            *(column.cells[start : start + size].to_pylist() for column in columns),
            strict=True,
        )
        if kept and not (row[1:] and total.fullmatch(folded(row[0])))
    ]
    return [Sample(table, i, [row[i] for row in rows]) for i in range(len(columns))]
