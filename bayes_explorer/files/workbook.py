"""The sheets of an xlsx, xls or ods workbook."""

import io
import zipfile
import zlib
from dataclasses import replace
from xml.etree.ElementTree import ParseError

import numpy as np
import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetMetadata

from .errors import DataError, check_limit
from .table import UNSAVED, Sheet
from .typed import read_sequence, sequence_kind
from .workbook_xml import Marks, check_extent, survey

ZIP, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# What the libraries raise for a cut, corrupt or encrypted file.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError, KeyError)


def read_workbook(content: bytes) -> list[Sheet]:
    try:
        marks = survey(zipfile.ZipFile(io.BytesIO(content))) if content.startswith(ZIP) else {}
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            check_limit(len(book.sheet_names), 100, "sheets")
            grids = [each for each in book.sheets_metadata if each.typ == each.typ.WorkSheet]
            return [_sheet(book, each, marks.get(each.name, Marks())) for each in grids]
    except DataError:
        raise
    except (*_DAMAGE, ParseError, CalamineError):
        cause = "This workbook is damaged or has a password. Save it again, as xlsx or CSV."
        raise DataError(cause) from None


def _sheet(book: CalamineWorkbook, about: SheetMetadata, marks: Marks) -> Sheet:
    found = book.get_sheet_by_name(about.name, load_merged_cells=marks.merged is None)
    height, width = (end + 1 for end in found.end or (-1, -1))
    check_extent(height * width, width)
    rows = found.to_python(skip_empty_area=False, preserve_errors=True)
    columns = [[_text(row[place]) for row in rows] for place in range(width)]
    for row, place in marks.unsaved:
        columns += [[""] * height for _ in range(len(columns), place + 1)]
        columns[place][row : row + 1] = [UNSAVED] * (row < height)
    for (top, left), (bottom, _) in (
        found.merged_cell_ranges if marks.merged is None else marks.merged
    ):
        if top < height and left < width:  # a merged label belongs to each of its rows
            cells = columns[left]
            cells[top : bottom + 1] = [cells[top]] * (min(bottom + 1, height) - top)
    sheet = Sheet(
        [pa.chunked_array([cells], pa.string()) for cells in columns],
        np.arange(1, height + 1, dtype=np.int32),
    )
    head = ["\t".join(cells) for _, cells in sheet.lines(0, 60) if any(cells)] if width > 1 else []
    if kind := sequence_kind(head):
        sheet = read_sequence("\n".join(map("\t".join, zip(*columns, strict=True))).encode(), kind)
    is_hidden = about.visible != about.visible.Visible
    return replace(sheet, name=about.name, hidden_rows=marks.hidden, is_hidden=is_hidden)


def _text(cell: object) -> str:
    """The cell as a CSV export would write it, so that both follow the same rules."""
    match cell:
        case bool():
            return "TRUE" if cell else "FALSE"
        case float():
            return f"{cell:.15g}"
        case CellError():
            return cell.value
    return str(cell)
