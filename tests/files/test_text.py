"""Text as people save, paste and type it gives the right counts."""

import pytest

from bayes_explorer.files import MAX_BYTES, Choice, DataError, Group, interpret, read
from tests.files.counting import counts, tallied

UNITS = "unit,result,cost\n1,fail,2.5\n2,pass,3.5\n3,pass,4.5\n4,pass,1.5\n"


@pytest.mark.parametrize(
    ("text", "success", "order"),
    [
        ("HTTH", "H", "1001"),
        ("H", "H", "1"),
        ("hhT\nTH\n", "H", "11001"),
        ("HHTT HTHT", "H", "11001010"),
        ("0010\n1100\n", "1", "00101100"),
        ("✓✗✓✓", "✓", "1011"),
        ("YNNY", "yes", "1001"),
        ("1 0 1", "1", "101"),
        ("1 0\n0 1\n1 1", "1", "100111"),
        ("[1, 0, 0]", "1", "100"),
        ("H\nT T H\n\nT H \n", "H", "100101"),
        ("H,T,T\nT,H\n", "H", "10001"),
        ("H H H\nT T T\n", "H", "111000"),
        ("red blue red red", "red", "1011"),
        ("Monday's coin flips\n# by Ann\nH T T H\nT T\n", "H", "100100"),
        ("flips\nHTTH\n", "H", "1001"),
        ("```\nH T T\n```", "H", "100"),
        ("TRUE\nno\n1.0\n Yes \n0\n", "yes", "10110"),
        ("1.0\n0.0\n1.0\n", "1", "101"),
        ("Damage Incident\n1\n0\n0\n", "1", "100"),
        ("y\n1\n0\n0\n", "1", "100"),
        ("heads\n1\n1\n", "1", "11"),
        ("fail\npass\npass\n", "fail", "100"),
        ("result\ndented\nfine\nfine\n", "dented", "100"),
        ("defect\nno\nno\n", "yes", "00"),
        ("ok\nnot ok\nok\nok\nok\n", "not ok", "01000"),
        ("no defect\ndefect\nno defect\n", "defect", "010"),
        ("# Monday\nHTT\n# Tuesday\nTH\n", "H", "10001"),
        ("not sure\nvery sure\nnot sure\nvery sure\n", "not sure", "1010"),
    ],
)
def test_sequences(text, success, order):
    tally = tallied(text, success=success)
    assert "".join(str(int(outcome)) for outcome in tally.order) == order
    assert counts(tally) == (order.count("1"), order.count("0"))


@pytest.mark.parametrize(
    "text",
    [
        UNITS,
        UNITS.rstrip(),
        UNITS.upper(),
        UNITS.replace("\n", "\r\n"),
        UNITS.replace("\n", "\r"),
        UNITS.replace(",", ";").replace(".", ","),
        UNITS.replace(",", "\t"),
        UNITS.replace(",", "  "),
        UNITS.replace(",", " , "),
        UNITS.replace("\n", ",\n"),
        UNITS.replace("\n3", "\n\n  \n,,\n3"),
        UNITS.replace("unit", ""),
        UNITS.replace("unit", "#"),
        UNITS.replace("cost", '"cost,\nin euros"'),
        UNITS.replace(",3.5", ""),
        UNITS.replace("3.5", ' "3,5"'),
        UNITS.replace("cost\n", "cost\nno.,pass/fail,EUR\n"),
        UNITS.replace("cost\n", "cost\n,,EUR\n"),
        "sep=,\n" + UNITS,
        "Line 4, night shift\n\n" + UNITS,
        "Report,,\nExported,2024-01-02,\n,,\n" + UNITS,
        "# Ann, Bob, Cy, and Di\n# 2024\n" + UNITS,
        "Item,Checks,Checks\n" + UNITS,
    ],
)
def test_tables(text):
    tally = tallied(text, column="Result", success="fail")
    assert tally.order.tolist() == [True, False, False, False]
    assert "missing" not in [each.kind for each in tally.left_out]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    text = "pièce;résultat\n1;réussi\n2;échec\n3;réussi\n"
    tally = tallied(text.encode(encoding), column="résultat", success="échec")
    assert (*counts(tally), tally.label) == (1, 2, "échec")


@pytest.mark.parametrize(
    "text",
    [
        "Ward A, 3, 120\nSt Mary, 0, 1400",
        "Ward A 3 120\nSt Mary 0 1,400",
        "Ward A 3 of 120\nSt Mary 0/1400",
        "Ward A\t3\t120\nSt Mary\t0\t1 400",
        "ward deaths patients\nWard A 3 120\nSt Mary 0 1400",
        'ward,y,n\nWard A,3.0,120\nSt Mary,0,"1,400"',
    ],
)
def test_typed_rows(text):
    groups = tallied(text, guess=True).groups
    assert groups == (Group("Ward A", 3, 120), Group("St Mary", 0, 1400))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Clemente, 18, 45", (18, 27)),
        ("Ward 1 1 10\nWard 2 0 11", (1, 20)),
        ("1 10\n0 100", (1, 109)),
        ("y,n\n1,1\n0,1\n2,2\n", (3, 1)),
    ],
)
def test_counts_are_not_taken_for_outcomes(text, expected):
    tally = tallied(text, guess=True)
    assert counts(tally) == expected


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("clicked,bought\n1,0\n0,0\n1,1\n", ("clicked", "bought")),
        ("Ann,yes\nBob,no\n", ("Column 1", "Column 2")),
        ("a,A\n3,7\n", ("a (column 1)", "A (column 2)")),
    ],
)
def test_column_names(text, columns):
    assert (
        tuple(c.name for c in interpret(read(text.encode()), Choice(), "one").table.columns)
        == columns
    )


def test_short_rows_keep_their_place_and_number():
    text = "Title\n\nid,x\n1,a\n2\n\n3,b\n4\n5,a\n6,c\n"
    tally = tallied(text, column="x", success="a", failure="")
    assert tally.order.tolist() == [True, False, False, True]
    with pytest.raises(DataError, match="Row 10 has a third value, “c”"):
        tallied(text, column="x", success="a")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "no rows"),
        (lambda: b"unit,result\n", "no rows"),
        (lambda: b"name,y,n\nA,1,20\nB,1,2,400\n", "Row 3, .* has more cells than"),
        (lambda: b'id,x\n1,a\n2,"b\n3,a\n', "Row 3 opens a quotation"),
        (lambda: b'id,x\n1,a\n2,b\n"3,b\n4,a\n', "Row 4 opens a quotation"),
        (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(100), "damaged"),
        (lambda: bytes(MAX_BYTES + 1), "50 MB"),
        (lambda: b"HT" * 2_500_001, "5,000,000 outcomes"),
        (lambda: b"1\n" * 5_000_001, "5,000,000 rows"),
        (lambda: ",".join(f"c{n}" for n in range(1001)).encode(), "1,000 columns"),
    ],
)
def test_refusals(content, cause):
    with pytest.raises(DataError, match=cause):
        tallied(content(), guess=True)
