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


def number_in(text: str, whole: bool) -> float:
    """A number as people write it, or NaN if it is missing. A ValueError says what is wrong."""
    if meaning(text) in MISSING:
        return math.nan
    number = read_number(tidy(text), count=whole).value
    if whole and number < 0:
        raise ValueError("is negative, and a count cannot be")
    if whole and number != number.to_integral_value():
        raise ValueError("is not a whole number")
    if abs(float(number)) > 1e100:
        raise ValueError("is too large")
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
            found[code] = number_in(text.translate(_OTHER_WAY) if is_turned else text, whole)
        except ValueError as fault:
            rows = tuple(table.rows[(codes == code) & table.kept][:100].tolist())
            cause = UNSAVED_ADVICE if text == UNSAVED else fault
            message = f"Row {rows[0]}: {quoted(text)} in {quoted(name)} {cause}."
            which = f"{len(rows)} such rows" if rows[1:] else f"row {rows[0]}"
            answers: dict[str, Changes] = {f"Leave {which} out": {"skip": rows}}
            if isinstance(fault, Ambiguous) and not decimal:
                answers = {"Points mark thousands": {"decimal": "comma"}} | answers
            raise DataError(message, answers) from None
    return np.asarray(found[codes])


def _decimal_mark(spellings: pa.Array, name: str) -> str:
    """1,250 has two readings, unless the column's other numbers show which mark is decimal."""
    either = pc.match_substring_regex(spellings, rf"^\s*{_EITHER}\s*$")
    for mark, form in ("comma", r"^[^,]*,[0-9]+\s*$"), ("point", r"\.[0-9]+\s*$|,.*,"):
        if pc.match_substring_regex(spellings.filter(pc.invert(either)), form).true_count:
            return mark
    for text in spellings.filter(pc.and_(either, pc.match_substring(spellings, ","))).to_pylist():
        readings = {text.replace(",", ""): "point", text.replace(",", "."): "comma"}
        answers = {number: {"decimal": mark} for number, mark in readings.items()}
        raise DataError(f"What number is {quoted(text)} in {quoted(name)}?", answers)
    return "point"
