"""What calamine does not tell of a zipped workbook: its size, hidden rows and unsaved formulas.

It lays out each sheet as a full rectangle and copies a shared text into every cell that uses it,
so a file of a few kilobytes can ask for more memory than the machine has.
"""

import re
import zipfile
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

from .errors import MAX_COLUMNS, DataError, check_limit

_PREFIX = re.compile(rb"<(\w+):sheetData")
_ADDRESS = rb"""<c\s(?>[^<>]*?(?<=\s)r\s*=\s*["']%b["'])[^<>]*+(?<!/)>"""  # of a filled cell
_COLUMN = re.compile(_ADDRESS % rb"([A-Za-z]+)\d+")
_ROW = re.compile(_ADDRESS % rb"[A-Za-z]+(\d+)")
_ROW_TAG = re.compile(rb"""<row\b(?:[^<>]*?\sr=["'](\d+))?""")
_UNADDRESSED_CELL = re.compile(rb"<c(?:>|\s(?!r=)(?![^<>]*\sr=))")
_SHARED_TEXT = re.compile(rb"<(?:\w+:)?si[\s/>]")
_SHARED_USE = re.compile(rb"""t=["']s["'][^<>]{0,200}>\s*<v>(\d+)""")
_HIDDEN_ROW = re.compile(rb'<row(?=[^<>]*\shidden="(?:1|true)")[^<>]*?\sr="(\d+)"')
_UNSAVED = re.compile(
    rb'<c r="([A-Z]+)([1-9]\d*)"(?![^<>]*"str")[^<>]*>'
    rb"<f[^<>]*>(?:[^<>]*</f>)?(?:<v ?/>|<v></v>)?</c>"
)
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


class Marks(NamedTuple):
    hidden: Sequence[int] = ()  # rows, from 1; the places below count from 0, as calamine's do
    unsaved: Sequence[tuple[int, int]] = ()
    merged: Sequence[tuple[tuple[int, int], tuple[int, int]]] | None = None  # or ask calamine


def survey(archive: zipfile.ZipFile) -> dict[str, Marks]:
    """Each sheet's marks. An oversized workbook is refused."""
    kinds = set(archive.namelist()) & {"xl/workbook.xml", "content.xml", "xl/workbook.bin"}
    if kinds not in ({"xl/workbook.xml"}, {"content.xml"}):
        raise DataError("This file is not an xlsx, xls or ods workbook. Save it as xlsx or CSV.")
    _check_unpacked(sum(part.file_size for part in archive.infolist()))
    parts = {part.filename: archive.open(part).read(part.file_size) for part in archive.infolist()}
    return _survey_ods(parts["content.xml"]) if "content.xml" in kinds else _survey_xlsx(parts)


def check_extent(cells: int, columns: int) -> None:
    check_limit(columns, MAX_COLUMNS, "columns")
    check_limit(cells, 5_000_000, "cells between A1 and its farthest filled cell")


def _check_unpacked(size: int, limit: int = 150) -> None:
    if size > limit * 10**6:  # Excel spends about 90 bytes on a row of one cell
        advice = "Save the columns that you need as CSV."
        raise DataError(
            f"This workbook unpacks to more than {limit} MB, which is the limit. {advice}"
        )


def _survey_xlsx(parts: dict[str, bytes]) -> dict[str, Marks]:
    shared = b"".join(xml for path, xml in parts.items() if "sharedstrings" in path.lower())
    lengths = list(map(len, _SHARED_TEXT.split(shared)[1:]))
    unpacked, cells, marks = sum(map(len, parts.values())), 0, {}
    for path, xml in parts.items():
        if b"sheetData" not in xml:
            continue
        if prefix := _PREFIX.search(xml):
            xml = xml.replace(b"<" + prefix[1] + b":", b"<")
        rows, columns = _extent(xml)
        check_extent(cells := cells + rows * columns, columns)
        uses = Counter(map(int, _SHARED_USE.findall(xml)))
        # Short texts are already bounded by the number of cells.
        unpacked += sum(size * uses[index] for index, size in enumerate(lengths) if size > 100)
        _check_unpacked(unpacked)
        unsaved = [(int(row) - 1, _column_number(at) - 1) for at, row in _UNSAVED.findall(xml)]
        marks[path.rpartition("/")[2]] = Marks(list(map(int, _HIDDEN_ROW.findall(xml))), unsaved)
    links = _tree(parts["xl/_rels/workbook.xml.rels"])
    files = {link.get("Id"): link.get("Target", "").rpartition("/")[2] for link in links}
    return {
        sheet.get("name", ""): marks.get(files[link], Marks())
        for sheet in _tree(parts["xl/workbook.xml"]).iterfind("*/{*}sheet")
        for key, link in sheet.items()
        if key.endswith("}id")
    }


def _tree(xml: bytes) -> Element:
    _check_unpacked(len(xml), 30)  # a tree takes ten times the room of its text
    return fromstring(xml)


def _survey_ods(xml: bytes) -> dict[str, Marks]:
    def times(element: Element, name: str) -> int:
        return max(int(element.get(_TABLE + "number-" + name, 1)), 1)

    marks, cells, unpacked = {}, 0, 0
    for table in _tree(xml).iter(_TABLE + "table"):
        hidden: list[int] = []
        merged, top, height, width = [], 0, 0, 0
        for row in table.iter(_TABLE + "table-row"):
            left, rows = 0, times(row, "rows-repeated")
            for cell in row:
                columns = times(cell, "columns-repeated")
                if len(cell) or any("value" in key for key in cell.attrib):
                    height, width = top + rows, max(width, left + columns)
                    check_extent(cells + height * width, width)
                    unpacked += rows * columns * sum(map(len, cell.itertext()))
                    if (spanned := times(cell, "rows-spanned")) > 1:
                        merged.append(((top, left), (top + spanned - 1, left)))
                left += columns
            if row.get(_TABLE + "visibility") in ("collapse", "filter") and height > top:
                hidden += range(top + 1, height + 1)
            top += rows
        cells += height * width
        marks[table.get(_TABLE + "name", "")] = Marks(hidden, (), merged)
    _check_unpacked(unpacked)
    return marks


def _extent(xml: bytes) -> tuple[int, int]:
    """The last row and column that a sheet fills."""
    rows = max(map(int, _ROW.findall(xml)), default=0)
    columns = max(map(_column_number, set(_COLUMN.findall(xml))), default=0)
    if _UNADDRESSED_CELL.search(xml):  # such a cell follows the one before it
        numbers = _ROW_TAG.findall(xml)
        rows = max(rows, max(map(int, filter(None, numbers)), default=0) + numbers.count(b""))
        columns += max(len(_UNADDRESSED_CELL.findall(row)) for row in xml.split(b"</row>"))
    return rows, columns


def _column_number(letters: bytes) -> int:
    places = enumerate(reversed(letters.upper()[-4:]))
    return sum((letter - ord("A") + 1) * 26**place for place, letter in places)
