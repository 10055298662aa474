"""Tables that are easily miscounted are counted rightly, or raise a question that settles them."""

import pytest

from bayes_explorer.files import Choice, DataError, interpret, read
from tests.files.counting import counts, left_out, tallied


def answered(text, goal="one"):
    """The question, and the counts that each answer leads to, or None for a further question."""
    sheets = read(text.encode())
    reading = interpret(sheets, Choice(), goal)
    assert reading.question, f"counted as {reading.tally.total}"
    choices = [reading.choice.but(**each) for each in reading.question.answers.values()]
    tallies = [interpret(sheets, choice, goal).tally for choice in choices]
    return str(reading.question), [tally and counts(tally) for tally in tallies]


@pytest.mark.parametrize(
    ("text", "question", "outcomes"),
    [
        ("firm,k,n\nAsh,3,100\nTotal,5,120\nElm,2,90\n", "a total", [(5, 185), (10, 300)]),
        (
            "type,k,n\nTotal,3,100\nPartial,5,120\nPartial,1,70\nTotal,4,80\n",
            "a total",
            [(6, 184), (13, 357)],
        ),
        (
            "site,k,n\nA,3,100\nB,5,120\nC,4,80\nTotal,12,300\nAverage,4,100\n",
            "a total",
            [(12, 288), (28, 672)],
        ),
        (
            "arm,outcome,Amount\nA,yes,30\nA,no,10\nB,yes,20\nB,no,25\n",
            "how many times",
            [(50, 35), (2, 2)],
        ),
        ("smoker,freq\nyes,30.5\nno,10.2\n", "how many times", [None, (1, 1)]),
        ("k,n\n1,9\n<5,20\n2,8\n<5,30\n", "Row 3: “<5”", [(3, 14)]),
        ("y,n\n1,2\n5,4\n", "Row 3 has more", [(6, 6), (1, 1)]),
        ("region,2023,2024\nNorth,3,40\n", "column names or data", [None, (2026, 38)]),
    ],
)
def test_a_doubt_is_asked_about(text, question, outcomes):
    asked, found = answered(text)
    assert question in asked
    assert found == outcomes


def test_some_of_the_patients_are_not_taken_for_all():
    _, found = answered("unit,deaths,discharged patients\nA,30,100\nB,20,120\n")
    assert {(50, 170), (50, 220)} <= {*found}


def test_a_sum_of_events_is_not_counted_again():
    tally = tallied("match,goals\nA,1\nB,3\nC,2\nAll,6\n", "rates", column="goals", exposure="")
    assert tally.total[1:] == (6, 3)


def test_subtotals_are_left_out_unasked():
    text = "site,k,n\nA,3,100\nB,5,120\nNorth Total,8,220\nC,2,90\nSouth Total,2,90\nTotal,10,310\n"
    tally = tallied(text, guess=True)
    assert (counts(tally), left_out(tally)) == ((10, 300), {"a total": [4, 6, 7]})


@pytest.mark.parametrize(
    ("columns", "last", "sizes"),
    [
        ("Mild,Severe,Moderate", (5, 1), [35, 22]),
        ("Mild,Severe,Both", (5, 1), [35, 22]),
        ("Mild,Severe,Both", (30, 21), [30, 21]),
        ("Mild,Severe,N", (30, 21), [30, 21]),
        ("Mild,Severe,Mild rate", (0.33, 0.57), [30, 21]),
    ],
)
def test_a_two_way_table_drops_only_its_summary_columns(columns, last, sizes):
    text = ",{}\nA,10,20,{}\nB,12,9,{}\n".format(columns, *last)
    failure = tuple(columns.split(",")[1:])
    tally = tallied(text, "two", across="outcomes", success="Mild", failure=failure)
    assert tally.groups == (("A", 10, sizes[0]), ("B", 12, sizes[1]))


@pytest.mark.parametrize(("above", "end"), [("", ";"), ("Falls in May\n\n", "")])
def test_the_row_names_of_r_do_not_shift_the_columns(above, end):
    rows = ['"ward";"falls";"patients"', '"1";"A";2;50', '"2";"B";7;60']
    text = above + "".join(f"{row}{end}\n" for row in rows)
    assert tallied(text, guess=True).groups == (("A", 2, 50), ("B", 7, 60))


def test_numbered_rows_that_end_in_an_empty_cell_could_lie_either_way():
    with pytest.raises(DataError, match="one cell more than the header"):
        tallied('"falls";"patients";"note"\n"1";2;50;\n"2";7;60;\n', guess=True)


@pytest.mark.parametrize(
    "text", ["answer,count,percent\nyes,30,75%\nno,10,25%\n", "answer,Freq\nyes,3E+01\nno,1E+01\n"]
)
def test_a_named_frequency_is_taken_unasked(text):
    assert counts(tallied(text, guess=True)) == (30, 10)


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Bodø", "Oslo"], "cp1252"),
        (["Coruña", "Vigo"], "cp1252"),
        (["Łódź", "Gdańsk", "Wrocław"], "cp1250"),
        (["Plzeň", "Přerov"], "cp1250"),
        (["Москва", "Казань"], "cp1251"),
    ],
)
def test_names_in_a_very_short_windows_file(names, encoding):
    text = "by;feil;n\n" + "".join(f"{name};3;90\n" for name in names)
    assert [group.name for group in tallied(text.encode(encoding), guess=True).groups] == names


def test_a_pair_of_opposites_does_not_hide_a_rival_reading():
    _, found = answered("day,visitors,clicks,members,non members\nMon,90,4,20,60\nTue,80,3,25,50\n")
    assert {(7, 163), (45, 110)} <= {*found}


def test_average_is_also_a_rating():
    text = "rating,count\nGood,9\nAverage,5\nPoor,2\n"
    tally = tallied(text, guess=True, success="Good", failure=("Average", "Poor"))
    assert counts(tally) == (9, 7)


def test_a_pair_of_opposites_may_have_no_faults():
    assert counts(tallied("line,pass,fail\nA,40,0\nB,35,0\n", guess=True)) == (0, 75)
