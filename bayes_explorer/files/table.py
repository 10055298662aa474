"""A sheet as it was parsed, and the table within it. Cells stay in Arrow's compact arrays."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from .cells import folded, meaning, tidy
from .errors import DataError, check_limit, listed, quoted

Mask: TypeAlias = NDArray[np.bool_]
Integers: TypeAlias = NDArray[np.int32]
Floats: TypeAlias = NDArray[np.float64]

UNSAVED = "(unsaved formula)"  # stands for a formula whose value is not in the workbook


@dataclass(frozen=True, eq=False)
class Sheet:
    """Every row of a file, with no meaning given to any."""

    columns: list[pa.ChunkedArray]
    rows: Integers  # as a spreadsheet numbers them; a bare sequence has several cells to a row
    name: str = ""
    separator: str = ""
    lengths: Mapping[int, int] = field(default_factory=dict)  # of rows that are short or long
    remarks: Collection[int] = ()  # rows of comment or prose
    hidden_rows: Collection[int] = ()
    is_hidden: bool = False

    def lines(self, start: int, stop: int) -> list[tuple[int, list[str]]]:
        """The number and cells of the rows between two places."""
        cells = zip(*(column[start:stop].to_pylist() for column in self.columns), strict=True)
        numbers = self.rows[start:stop].tolist()
        return [(row, list(map(tidy, each))) for row, each in zip(numbers, cells, strict=True)]

    def text(self, row: int) -> str:
        place = int(self.rows.searchsorted(row))
        return ", ".join(filter(None, self.lines(place, place + 1)[0][1]))


class Values(NamedTuple):
    """A column's distinct values in order of first appearance, with alike spellings merged."""

    labels: dict[str, str]  # from the compared form to the first spelling
    codes: Integers  # each row's place in `labels`

    def among(self, values: Collection[str]) -> Mask:
        chosen = np.array([value in values for value in self.labels], bool)
        return self.codes == chosen.argmax() if chosen.sum() == 1 else chosen[self.codes]

    def present(self, kept: Mask) -> dict[str, int]:
        """How often each value occurs in some rows."""
        codes = self.codes if kept.all() else self.codes[kept]
        few = (int(np.count_nonzero(codes == code)) for code in range(len(self.labels)))
        counts = few if len(self.labels) < 5 else np.bincount(codes).tolist()  # which is slower
        return {value: n for value, n in zip(self.labels, counts, strict=False) if n}


@dataclass(frozen=True, eq=False)
class Column:
    """Cells are interpreted only when asked for, so that unused columns cost nothing more."""

    name: str
    cells: pa.ChunkedArray

    @cached_property
    def outcomes(self) -> Values:
        return self._merged(meaning)

    @cached_property
    def groups(self) -> Values:
        return self._merged(folded)

    def _merged(self, compared_form: Callable[[str], str]) -> Values:
        encoded = self.cells.dictionary_encode().combine_chunks()
        check_limit(len(encoded.dictionary), 50_000, f"different values in {quoted(self.name)}")
        labels: dict[str, str] = {}
        places: dict[str, int] = {}
        merged = []
        for text in encoded.dictionary.to_pylist():
            labels.setdefault(value := compared_form(text), tidy(text))
            merged.append(places.setdefault(value, len(places)))
        codes = np.asarray(encoded.indices)
        is_merged = len(labels) < len(merged)
        return Values(labels, np.array(merged, np.int32)[codes] if is_merged else codes)


class LeftOut(NamedTuple):
    reason: str
    rows: Integers
    kind: str  # "row" where the whole row is no data; else "missing", "other" or "unused"


@dataclass(frozen=True, eq=False)
class Table:
    """The rows below the header, as named columns, and which of them count."""

    sheet: Sheet
    header: int
    columns: tuple[Column, ...]
    rows: Integers
    kept: Mask
    left_out: tuple[LeftOut, ...] = ()

    def __getitem__(self, name: str) -> Column:
        for column in self.columns:
            if folded(column.name) == folded(name):
                return column
        names = listed([column.name for column in self.columns])
        raise DataError(f"No column is named {quoted(name)}. The columns are {names}.")

    def others(self, names: Collection[str]) -> list[Column]:
        """The first few columns besides these, where a row's label would be."""
        used = [self[name] for name in names]
        return [column for column in self.columns if column not in used][:5]

    def at(self, rows: Collection[int]) -> Mask:
        return np.isin(self.rows, list(rows)) if rows else np.zeros_like(self.kept)

    def first(self, where: Mask) -> int:
        """The number of the first row that counts among these, or 0."""
        where = where & self.kept
        return int(self.rows[where.argmax()]) if where.any() else 0

    def without(self, where: Mask, reason: str, kind: str = "row") -> Self:
        if not (where.any() and (where := where & self.kept).any()):
            return self
        left_out = (*self.left_out, LeftOut(reason, self.rows[where], kind))
        return replace(self, kept=self.kept & ~where, left_out=left_out)

    def without_missing(self, where: Mask, name: str) -> Self:
        return self.without(where, f"nothing in {quoted(name)}", "missing")

    def ask_about(self, row: int, doubt: str, *, may_count: bool = True) -> DataError:
        answers = {f"Leave row {row} out": {"skip": (row,)}}
        answers |= {"Count it": {"include": (row,)}} if may_count else {}
        return DataError(f"Row {row}, {quoted(self.sheet.text(row))}, {doubt}", answers)


def is_blank(cells: pa.ChunkedArray) -> Mask:
    return np.asarray(pc.or_(pc.equal(cells, ""), pc.ascii_is_space(cells)))
