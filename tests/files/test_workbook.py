"""Workbooks: their sheets, their kinds of cell and their limits."""

import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from bayes_explorer.files import DataError, read
from tests.files.counting import counts, left_out, tallied

SHEET = "xl/worksheets/sheet1.xml"
RESULTS = [
    [],
    [None, "Line 4"],
    [None, "unit", "ok"],
    [None, 1, True],
    [None, 2, 0],
    [None, 3, 1.0],
    [None, 4, "#N/A"],
    [None, 5, "#DIV/0!"],
]


def with_parts(content, parts):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old:
        parts = {name: old.read(name) for name in old.namelist()} | parts
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new:
        for name, part in parts.items():
            new.writestr(name, part)
    return file.getvalue()


def sheet_xml(rows):
    return f"<worksheet><sheetData>{rows}</sheetData></worksheet>"


def test_the_only_sheet_with_the_column_is_counted(workbook):
    book = workbook(Notes=[["About"], ["Made by Ann"]], Empty=[], Results=RESULTS)
    tally = tallied(book, column="ok", success="yes", failure="no")
    assert counts(tally) == (2, 1)
    assert left_out(tally) == {
        "above the column names": [2],
        "nothing in “ok”": [7],
        "#DIV/0!": [8],
    }
    with pytest.raises(DataError, match="Row 8 has a third value"):
        tallied(book, column="ok", success="yes")


def test_a_sheet_of_notes_is_not_proposed(workbook):
    book = workbook(Notes=[["About"], ["Made by Ann"]], Results=RESULTS[:6])
    assert counts(tallied(book, guess=True)) == (2, 1)


def test_two_sheets_with_the_column_need_a_choice(workbook):
    book = workbook(May=[["x"], [1], [0]], June=[["x"], [1], [1], [0]])
    with pytest.raises(DataError, match="Which sheet"):
        tallied(book, column="x", success="1")
    assert counts(tallied(book, sheet="june", success="1")) == (2, 1)


def test_a_block_of_outcomes_is_a_sequence(workbook):
    tally = tallied(workbook(Flips=[["H", "T", "T"], ["T", "H"]]), success="H")
    assert tally.order.tolist() == [True, False, False, False, True]


def altered(content, change):
    book, file = openpyxl.load_workbook(io.BytesIO(content)), io.BytesIO()
    change(book.worksheets[0])
    book.save(file)
    return file.getvalue()


LINES = [["line", "result"], ["A", "fail"], [None, "pass"], ["B", "pass"], ["B", "pass"]]


def test_a_merged_label_belongs_to_each_of_its_rows(workbook):
    book = altered(workbook(Data=LINES), lambda sheet: sheet.merge_cells("A2:A3"))
    assert tallied(book, "two", guess=True).groups == (("A", 1, 2), ("B", 0, 2))


def test_a_hidden_sheet_is_not_proposed(workbook):
    book = workbook(Old=[["result"], ["fail"], ["fail"]], New=LINES)
    book = altered(book, lambda sheet: setattr(sheet, "sheet_state", "hidden"))
    assert counts(tallied(book, guess=True)) == (1, 3)


def test_hidden_rows_are_asked_about(workbook):
    book = altered(workbook(Data=LINES), lambda s: setattr(s.row_dimensions[4], "hidden", True))
    with pytest.raises(DataError, match="hides some rows, starting with row 4"):
        tallied(book, guess=True)
    assert counts(tallied(book, guess=True, hidden="count")) == (1, 3)
    assert left_out(tallied(book, guess=True, hidden="skip")) == {"hidden": [4]}


def test_a_formula_with_no_saved_value_is_explained(workbook):
    book = workbook(Data=[["y", "n"], [1, 10], [2, "=5*4"], [3, 15]])
    with pytest.raises(DataError, match=r"Row 3: .* formula with no saved value"):
        tallied(book, column="y", trials="n")


def ods(rows):
    spaces = "".join(
        f' xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content{spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Data">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def ods_row(text, times=1):
    cell = (
        f'<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
    )
    return f'<table:table-row table:number-rows-repeated="{times}">{cell}</table:table-row>'


def test_ods():
    book = ods(ods_row("result") + ods_row("pass", 7) + ods_row("fail", 2))
    assert counts(tallied(book, guess=True)) == (2, 7)
    with pytest.raises(DataError, match="farthest"):
        read(ods(ods_row("pass", 10**9)))


def test_xls():
    content = (Path(__file__).parent / "wards.xls").read_bytes()
    assert tallied(content, "two", guess=True).groups == (("East", 3, 120), ("West", 9, 140))


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        (lambda: {"padding": bytes(150_000_001)}, "unpacks to more than 150 MB"),
        (lambda: {SHEET: sheet_xml('<row><c r="XFD1"><v>1</v></c></row>')}, "1,000 columns"),
        (lambda: {SHEET: sheet_xml('<row><c r="ZZ999999"><v>1</v></c></row>')}, "farthest"),
        (
            lambda: {SHEET: sheet_xml('<row r="999999">' + "<c><v>1</v></c>" * 9 + "</row>")},
            "farthest",
        ),
        (
            lambda: {
                "xl/sharedStrings.xml": f"<sst><si><t>{'x' * 30_000}</t></si></sst>",
                SHEET: sheet_xml('<row><c t="s"><v>0</v></c></row>' * 6_000),
            },
            "unpacks to more than",
        ),
        (lambda: {SHEET: "<worksheet><sheetData><row><c"}, "damaged"),
    ],
)
def test_refusals(workbook, parts, cause):
    with pytest.raises(DataError, match=cause):
        read(with_parts(workbook(Data=[[1]]), parts()))


def test_a_cut_workbook_is_refused(workbook):
    with pytest.raises(DataError, match="damaged"):
        read(workbook(Results=RESULTS)[:-100])
