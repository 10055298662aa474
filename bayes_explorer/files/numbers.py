"""A column as numbers."""

import math
import re
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from bayes_explorer.display.parsing import Ambiguous, read_number

from .cells import MISSING, meaning, tidy
from .errors import Changes, DataError, quoted
from .table import UNSAVED, Floats, Table

UNSAVED_ADVICE = "is a formula with no saved value. Open the workbook in a spreadsheet, and save it"
_EITHER = r"-?[1-9][0-9]{0,2}[.,][0-9]{3}"  # thousands, or three decimals
_OTHER_WAY = str.maketrans({",": ".", ".": ""})


def count_in(text: str) -> float:
    """A count as people write it, or NaN if it is missing. A ValueError says what is wrong."""
    if meaning(text) in MISSING:
        return math.nan
    number = read_number(tidy(text), count=True).value
    if number < 0:
        raise ValueError("is negative, and a count cannot be")
    if number != number.to_integral_value():
        raise ValueError("is not a whole number")
    return float(number)


def numbers(table: Table, name: str, *, whole: bool = True, decimal: str | None = None) -> Floats:
    """Each row's number. Floats hold every allowed count exactly, and their sum cannot wrap."""
    cells = table[name].cells
    if whole:
        with suppress(pa.ArrowInvalid):  # plain digits need no Python loop
            return np.asarray(cells.cast(pa.uint64()), np.float64)
    encoded = pc.if_else(table.kept, cells, "").dictionary_encode().combine_chunks()
    spellings, codes = encoded.dictionary, np.asarray(encoded.indices)
    has_commas = (decimal or whole or _decimal_mark(spellings, name)) == "comma"
    form = r"^[0-9]{1,18}(\.0)?$" if whole or has_commas else r"^-?[0-9]{1,18}(\.[0-9]+)?$"
    is_plain = pc.match_substring_regex(spellings, form)
    found = np.array(pc.if_else(is_plain, spellings, "0").cast(pa.float64()))
    for code in np.flatnonzero(pc.invert(is_plain)).tolist():
        text = tidy(spellings[code].as_py())
        is_turned = has_commas and re.fullmatch(_EITHER, text)
        try:
            found[code] = (count_in if whole else _measured)(
                text.translate(_OTHER_WAY) if is_turned else text
            )
            if abs(found[code]) > 1e100:
                raise ValueError("is too large")
        except ValueError as fault:
            row, cause = table.first(codes == code), UNSAVED_ADVICE if text == UNSAVED else fault
            message = f"Row {row}: {quoted(text)} in {quoted(name)} {cause}."
            answers: dict[str, Changes] = {f"Leave row {row} out": {"skip": (row,)}}
            if isinstance(fault, Ambiguous) and not decimal:
                answers = {"Points mark thousands": {"decimal": "comma"}} | answers
            raise DataError(message, answers) from None
    return np.asarray(found[codes])


def _measured(text: str) -> float:
    return math.nan if meaning(text) in MISSING else float(read_number(text).value)


def _decimal_mark(spellings: pa.Array, name: str) -> str:
    """1,250 has two readings, unless the column's other numbers show which mark is decimal."""
    either = pc.match_substring_regex(spellings, rf"^\s*{_EITHER}\s*$")
    for mark, form in ("comma", r"^[^,]*,[0-9]+\s*$"), ("point", r"\.[0-9]+\s*$|,.*,"):
        if pc.match_substring_regex(spellings.filter(pc.invert(either)), form).true_count:
            return mark
    for text in spellings.filter(pc.and_(either, pc.match_substring(spellings, ",")))[
        :1
    ].to_pylist():
        readings = {text.replace(",", ""): "point", text.replace(",", "."): "comma"}
        answers = {number: {"decimal": mark} for number, mark in readings.items()}
        raise DataError(f"What number is {quoted(text)} in {quoted(name)}?", answers)
    return "point"
