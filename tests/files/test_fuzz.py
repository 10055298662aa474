"""Whatever arrives, the reader gives consistent counts or a one-line DataError."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bayes_explorer.files import Choice, DataError, interpret, read
from tests.files.counting import tallied

quick = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=200,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
WORDS = ["", " ", "y", "n", "H", "T", "HTH", "1", "0", "12", "-3", "1.200", "1e999", "NA", "Total"]
MARKS = [",", ";", "\t", " ", "\n", "\n", "\r", '"', "#", "\0", "✓", "```", "sep=;", " of "]
words = st.sampled_from(WORDS)
rows = st.lists(st.lists(words, max_size=4), max_size=8)
tables = st.builds(lambda rows, mark: "\n".join(map(mark.join, rows)), rows, st.sampled_from(MARKS))
texts = tables | st.lists(st.sampled_from(WORDS + MARKS), max_size=30).map("".join) | st.text()
names = st.none() | st.sampled_from(["", "y", "n", "Column 1", "Column 2"])
values = st.none() | st.tuples(words)
choices = st.just(Choice()) | st.builds(
    Choice,
    header=st.none() | st.integers(0, 3),
    shape=st.sampled_from([None, "trial", "counts", "frequency", "two-way"]),
    **dict.fromkeys(["column", "trials", "count", "group"], names),
    **dict.fromkeys(["success", "failure"], values),
)


def check(content, choice):
    try:
        sheets = read(content)
    except DataError as refusal:
        assert len(str(refusal).splitlines()) == 1
        return
    for goal, guess in ("one", False), ("one", True), ("many", True), ("rates", True):
        reading = interpret(sheets, choice, goal, guess)
        for changes in reading.question.answers.values() if reading.question else ():
            check_reading(interpret(sheets, reading.choice.but(**changes), goal, guess))
        check_reading(reading)


def check_reading(reading):
    if not (tally := reading.tally):
        assert len(str(reading.question).splitlines()) == 1
        return
    assert min(tally.total[1:]) >= 0
    if tally.order is not None:
        assert (tally.order.sum(), len(tally.order)) == tally.total[1:]
    if tally.groups:
        assert sum(group.successes for group in tally.groups) == tally.total.successes


@quick
@given(texts.map(str.encode) | st.binary(), choices)
def test_any_text(content, choice):
    check(content, choice)


@settings(quick, max_examples=60)
@given(rows, choices, st.none() | st.integers(0, 4000))
def test_any_workbook(workbook, rows, choice, damaged_byte):
    content = bytearray(workbook(Data=rows))
    if damaged_byte is not None:
        content[-damaged_byte] ^= 0xFF
    check(bytes(content), choice)


@quick
@given(
    st.lists(st.booleans(), min_size=1, max_size=40),
    st.sampled_from([("H", "T"), ("1", "0"), ("yes", "no"), ("pass", "fail"), ("TRUE", "FALSE")]),
    st.sampled_from([" ", ",", ", ", "\t", "\n", "\r\n"]),
    st.sampled_from(["", "result\n"]),
)
def test_a_written_sequence_reads_back(outcomes, pair, separator, header):
    text = header + separator.join(pair[not outcome] for outcome in outcomes)
    assert tallied(text, success=pair[0]).order.tolist() == outcomes
