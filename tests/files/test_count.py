"""What is counted, what is left out, and what is refused."""

import pytest

from bayes_explorer.files import MAX_GROUPS, Choice, DataError, measure, read
from tests.files.counting import counts, left_out, tallied

COUNTS = {"column": "y", "trials": "n"}
TICKS = "name,member\nAnn,✓\nBob,\nCy,✓\nEd,\n"
BLANK_IS_NO = {"column": "member", "success": "✓", "failure": ""}


def test_missing_and_other_values_are_reported():
    tally = tallied("x\n1\n0\nNA\n\nlost\n0\n", success="yes", failure="no")
    assert tally.order.tolist() == [True, False, False]
    assert left_out(tally) == {"nothing in “x”": [4, 5], "lost": [6]}


@pytest.mark.parametrize(("failure", "expected"), [("", (2, 2)), ("no", (2, 0))])
def test_a_blank_is_a_failure_only_when_chosen(failure, expected):
    assert counts(tallied(TICKS, column="member", success="✓", failure=failure)) == expected


def test_groups_come_in_order_of_first_appearance():
    tally = tallied("arm,x\nB,1\nA,0\n b ,0\n,1\nA,NA\n", column="x", success="1", group="ARM")
    assert tally.groups == (("B", 1, 2), ("A", 0, 1))
    assert left_out(tally) == {"nothing in “x”": [6], "nothing in “ARM”": [5]}


def test_rows_of_counts():
    text = "site,y,n\nA,1,10\nB,NA,5\nC,2,4\nA,3,3\n"
    assert tallied(text, **COUNTS).groups == (("Row 2", 1, 10), ("Row 4", 2, 4), ("Row 5", 3, 3))
    assert tallied(text, **COUNTS, group="site").groups == (("A", 4, 13), ("C", 2, 4))


@pytest.mark.parametrize(
    "written", ["12,000", "12 000", "12'000", "12.000,0", "12,000.00", "1.2e4", "１２０００"]
)
def test_ways_to_write_a_count(written):
    assert counts(tallied(f"y\tn\n0\t5\n0\t{written}\n", **COUNTS)) == (0, 12_005)


@pytest.mark.parametrize(
    "names", ["heads,tails", "pass,fail", "yes,no", "W,L", "converted,not converted", "y,failures"]
)
def test_trials_that_are_named_as_failures(names):
    column, trials = names.split(",")
    assert counts(tallied(f"site,{names}\nA,3,7\nB,4,9\n", column=column, trials=trials)) == (7, 16)


@pytest.mark.parametrize("names", ["y,n", "failures,units", "pass,pass or fail", "yes,No."])
def test_trials_stay_trials(names):
    column, trials = names.split(",")
    assert counts(tallied(f"site,{names}\nA,3,7\nB,4,9\n", column=column, trials=trials)) == (7, 9)


def test_points_may_mark_thousands():
    assert counts(tallied("y;n\n3;2.400\n1;600\n", **COUNTS, decimal="comma")) == (4, 2996)


def test_a_total_of_outcomes_is_left_out_but_not_a_category():
    assert counts(tallied("id,x\n1,1\n2,0\n3,0\nTotal,1\n", column="x", success="1")) == (1, 2)
    text = "loss,paid\nTotal,1\nPartial,0\nTotal,1\n"
    assert counts(tallied(text, column="paid", success="1")) == (2, 1)


def test_too_many_rows_for_groups_still_give_totals():
    text = "id,y,n\n" + "".join(f"{row},1,3\n" for row in range(MAX_GROUPS + 1))
    tally = tallied(text, **COUNTS)
    assert (*counts(tally), tally.groups) == (10_001, 20_002, ())
    with pytest.raises(DataError, match="10,000 groups"):
        tallied(text, **COUNTS, group="id")


@pytest.mark.parametrize(
    ("text", "choice", "expected"),
    [
        ("dented\nfine\nfine\nfine\n", {"success": "Dented"}, (1, 3)),
        ("dented\nfine\nfine\nfine\n", {"success": "fine", "column": "dented"}, (3, 0)),
        ("result\nfine\nfine\n", {"success": "fine"}, (2, 0)),
        ("maybe\nyes\nyes\n", {"success": "yes", "failure": "maybe"}, (2, 1)),
        ("A,dented\nB,fine\nC,fine\n", {"column": "Column 2", "success": "dented"}, (1, 2)),
        ("Line 4, night\nSeal\npass\nfail\npass\n", {"column": "Seal", "success": "pass"}, (2, 1)),
        ("2024\nresult\n1\n0\n1\n1\n", {"column": "result", "success": "1"}, (3, 1)),
        ("HTTHT\n\nThat is the lot\n", {"success": "H", "failure": "T"}, (2, 3)),
        (TICKS + "Mary Jones,\n", BLANK_IS_NO, (2, 3)),
    ],
)
def test_first_and_last_rows(text, choice, expected):
    assert counts(tallied(text, **choice)) == expected


@pytest.mark.parametrize("table", [TICKS, "member\n✓\n\n\n✓\n"])
@pytest.mark.parametrize(
    "note", ["Source: club\n", "\nSource: Ann, 2024\n", "\n\nAll were checked twice\n", "* draft\n"]
)
def test_a_note_below_the_table_is_reported_and_not_counted(table, note):
    tally = tallied(table + note, **BLANK_IS_NO)
    assert counts(tally) == (2, 2)
    assert left_out(tally) == {"a note below the table": [(table + note).count("\n")]}


@pytest.mark.parametrize(
    ("text", "choice", "cause"),
    [
        ("HTTH\nHTXH", {"success": "H"}, "Row 2 has a third value, “X”"),
        (TICKS, {"column": "member", "success": "✓"}, "blanks, the first in row 3"),
        (TICKS + "\nDraft\n", BLANK_IS_NO, "Row 7, “Draft”, may be a note"),
        ("HTTH", {"success": "1", "failure": "T"}, "“1” does not occur"),
        ("heads heads", {"success": "H"}, "“H” does not occur"),
        ("HTTH", {"success": "H", "failure": "h"}, "both"),
        (TICKS, {"success": "✓"}, "Which column"),
        (TICKS, {"column": "age"}, "No column is named “age”"),
        ("a,b,both\n3,7,10\n4,5,9\n", {"column": "a", "trials": "b"}, "failures, or all the"),
        ("girls,boys\n48,52\n", {"column": "girls", "trials": "boys"}, "failures, or all the"),
        ("H,T\n3,7\n", {"column": "H", "trials": "T"}, "failures, or all the trials"),
        ("y,n\n1,2\n5,4\n", COUNTS, "Row 3 has more in “y” than in “n”"),
        ("y,n\n1,2\n-1,4\n", COUNTS, "Row 3: “-1” in “y” is negative"),
        ("y,n\n1,2\n1,4.5\n", COUNTS, "Row 3: “4.5” in “n” is not a whole"),
        ("y,n\n1,2\n1,2.400\n", COUNTS, "could mean 2400 or 2.4"),
        ("y,n\n1,2\nfew,4\n", COUNTS, "Row 3: “few” in “y” is not a number"),
        (f"y,n\n1,2\n1,{10**12}\n", COUNTS, "limit"),
        ("y,n\n1,2\n1,1e400\n", COUNTS, "too large"),
    ],
)
def test_refusals(text, choice, cause):
    with pytest.raises(DataError, match=cause):
        tallied(text, **choice)


def measured(text, **choice):
    found = measure(read(text.encode()), Choice(**choice))
    return {name: values.tolist() for name, values in found.groups.items()}, left_out(found)


@pytest.mark.parametrize(
    "text",
    [
        "1.64\n1.705\n-2\n1800\n",
        "1.64, 1.705, -2, 1800",
        "id,height\n1,1.64\n2,1.705\n3,−2\n4,1.8e3\n",
        "name;height\nAnn;1,64\nBo;1,705\nCy;-2\nDi;1.800\n",
    ],
)
def test_a_column_of_measurements(text):
    assert measured(text) == ({"": [1.64, 1.705, -2, 1800]}, {})


def test_measurements_in_groups_without_their_summary():
    assert measured("plot,kg\nA,2.5\nB,3\nA,NA\nA,4\nMean,3.2\n", group="plot") == (
        {"A": [2.5, 4], "B": [3]},
        {"a summary of other rows": [6], "nothing in “kg”": [4]},
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("height,weight\n1.6,60\n1.7,72\n", "Which column"),
        ("kg\n2.5\n3.5\n<1\n4\n", "Row 4: “<1” in “kg” is not a number"),
        ("name;kg\nAnn;1,250\nBo;2,500\n", "What number is “1,250”"),
    ],
)
def test_doubtful_measurements(text, cause):
    with pytest.raises(DataError, match=cause):
        measured(text)
