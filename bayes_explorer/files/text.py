"""CSV, TSV and plain text: one decode, one choice of separator and one parse."""

import csv
import io
from collections import Counter
from itertools import groupby, islice

import chardet
import numpy as np
import pyarrow as pa
import pyarrow.csv

from .cells import COMMENT, is_number
from .errors import MAX_COLUMNS, MAX_ROWS, DataError, check_limit
from .table import Sheet
from .typed import read_sequence, sequence_kind, spaced_width, with_tabs

_MARKS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ","}  # a tie goes to the first
SEPARATORS = (*_MARKS, "spaces", "none", "words", "letters")
_NO_MARK = "\x1f"  # ASCII's unit separator keeps each line of a lone column whole
_PRIOR: dict[str | None, float] = {"Windows-1252": 1.25}  # the commonest wins a near tie
_MAX_CELLS = 25_000_000
_MAX_UNEVEN_CELLS = 1_000_000  # in rows of the wrong length, which are mended one by one


def read_text(content: bytes, separator: str | None) -> Sheet:
    content = _as_utf8(content)
    lines = _first_lines(content)
    separator = separator or sequence_kind(lines) or _sniff(lines)
    if separator in ("words", "letters"):
        return read_sequence(content, separator)
    if separator == "spaces":
        return _parse(with_tabs(content, spaced_width(lines)), "\t", separator)
    return _parse(content, _MARKS.get(separator, _NO_MARK), separator)


def _as_utf8(content: bytes) -> bytes:
    era, size = chardet.EncodingEra.MODERN_WEB, len(content) + 1
    found = chardet.detect_all(content, ignore_threshold=True, encoding_era=era, max_bytes=size)
    encoding = max(found, key=lambda e: e["confidence"] * _PRIOR.get(e["encoding"], 1))["encoding"]
    if encoding is None:
        raise DataError("This file is not text or a workbook. Save it as CSV or xlsx.")
    if encoding in ("ascii", "utf-8"):  # recoding a large file would take as long as parsing it
        return content
    return content.decode(encoding, errors="replace").encode()


def _first_lines(content: bytes) -> list[str]:
    lines = io.StringIO(content[:100_000].decode(errors="ignore"), newline=None)
    return list(islice((line for line in lines if line.strip() and not COMMENT.match(line)), 60))


def _split(lines: list[str], mark: str) -> list[list[str]]:
    return list(csv.reader(lines, delimiter=mark, skipinitialspace=True))


def _sniff(lines: list[str]) -> str:
    """The separator on which most rows agree. `csv.Sniffer` gives up at a title or a short row."""
    if spaced_width(lines):
        return "spaces"
    lengths = {name: list(map(len, _split(lines, mark))) for name, mark in _MARKS.items()}
    parted = {name: Counter(n for n in each if n > 1) for name, each in lengths.items()}
    best = max(parted, key=lambda name: max(parted[name].values(), default=0))
    return best if 3 * parted[best].total() > len(lengths[best]) else "none"


def _parse(content: bytes, mark: str, separator: str) -> Sheet:
    head = _split(_first_lines(content), mark) or [[""]]
    lengths = Counter(len(row) for row in head if len(row) > 1) or Counter([1])
    usual = max(sorted(lengths, reverse=True), key=lengths.__getitem__)
    first = next(place for place, row in enumerate(head) if len(row) >= usual)
    width, head = len(head[first]), head[max(first - 1, 0) :]  # the header's width, most likely
    check_limit(width, MAX_COLUMNS, "columns")
    table, uneven = _even_rows(content, mark, width)
    cells = {row: _cells(line, row, mark) for row, line in uneven.items()}
    for row in islice((row for row in cells if cells[row] == head[0]), 1):
        if _lacks_a_corner(head, width, is_quoted=uneven[row].startswith('"')):
            cells[row] = ["", *cells[row]]
    table = _spliced(table, {row: _fitted(each, width, mark) for row, each in cells.items()})
    # An open quotation swallows the rest of the file, final line end included.
    last_cell = table[-1][-1].as_py() if len(table) else ""
    if last_cell.endswith(("\n", "\r")) and not content.rstrip().endswith(b'"'):
        raise DataError(f"Row {len(table)} opens a quotation mark that is never closed.")
    return Sheet(
        table.columns,
        np.arange(1, len(table) + 1, dtype=np.int32),
        separator=separator,
        lengths={
            row: len(each) for row, each in cells.items() if any(each[width:]) or not each[width:]
        },
        remarks=[row for row, line in uneven.items() if line.startswith("# ")],
    )


def _even_rows(content: bytes, mark: str, width: int) -> tuple[pa.Table, dict[int, str]]:
    """The rows that have `width` cells, and the text of the others by number."""
    uneven: dict[int, str] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        uneven[row.number] = row.text
        return "skip" if len(uneven) * width <= _MAX_UNEVEN_CELLS else "error"

    ended = pa.py_buffer(content if content.endswith((b"\n", b"\r")) else content + b"\n")
    names = [str(place) for place in range(width)]
    # Arrow knows a row's number only on one thread. Small blocks let a limit stop it early.
    reading = pyarrow.csv.ReadOptions(use_threads=False, block_size=2**18, column_names=names)
    parsing = pyarrow.csv.ParseOptions(
        delimiter=mark,
        newlines_in_values=b'"' in content,
        ignore_empty_lines=False,
        invalid_row_handler=set_aside,
    )
    as_text = pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()))
    batches, rows = [], 0
    try:
        with pyarrow.csv.open_csv(ended, reading, parsing, as_text) as reader:
            for batch in reader:
                batches.append(batch)
                rows += len(batch)
                check_limit(rows, MAX_ROWS, "rows")
                check_limit(rows * width, _MAX_CELLS, "cells")
            return pa.Table.from_batches(batches, reader.schema), uneven
    except pa.ArrowInvalid:
        check_limit(len(uneven) * width, _MAX_UNEVEN_CELLS, "cells in rows of the wrong length")
        raise DataError(
            f"The text cannot be read from about row {rows + len(uneven) + 1}. "
            "Look for a very long line or an unclosed quotation mark."
        ) from None


def _cells(line: str, row: int, mark: str) -> list[str]:
    if line.count('"') % 2 and "\n" in line:
        raise DataError(f"Row {row} opens a quotation mark that is never closed.")
    check_limit(len(line), csv.field_size_limit(), f"characters in row {row}")
    return _split([" ".join(line.splitlines())], mark)[0]


def _lacks_a_corner(head: list[list[str]], width: int, is_quoted: bool) -> bool:
    """R writes no name above its row names, which are quoted or else run from 1."""
    names, *rows = head
    is_short = len(names) == width - 1 and all(len(row) == width for row in rows)
    is_named = is_short and (is_quoted or (width > 2 and rows[0][0] == "1"))
    is_padded = names[-1] and not any(row[-1] for row in rows)  # rows that end in a separator
    is_named = is_named and not any(map(is_number, names))
    is_numbered = all(row[:1] == [str(place)] for place, row in enumerate(rows, 1))
    if is_named and is_padded and is_numbered and rows[1:]:
        raise DataError(
            "The rows have one cell more than the header, and their last is empty. Add a name for"
            " the column of row numbers, or take the final separator off each row."
        )
    return is_named and not is_padded


def _fitted(cells: list[str], width: int, mark: str) -> list[str]:
    padded = cells + [""] * width
    return [*padded[: width - 1], mark.join(filter(None, padded[width - 1 :]))]


def _spliced(table: pa.Table, mended: dict[int, list[str]]) -> pa.Table:
    """The table with some rows put back in their places."""
    extra = pa.table(list(zip(*mended.values(), strict=True)) or table[:0], schema=table.schema)
    pieces, done = [], 0
    for even_above, run in groupby(enumerate(mended), lambda each: each[1] - each[0] - 1):
        places = [place for place, _ in run]
        pieces += [table[done:even_above], extra[places[0] : places[-1] + 1]]
        done = even_above
    whole = pa.concat_tables([*pieces, table[done:]])
    return whole.combine_chunks() if len(pieces) > 100 else whole
