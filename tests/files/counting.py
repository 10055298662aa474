"""Short ways to read some text and count it."""

from bayes_explorer.files import Choice, interpret, read


def tallied(content, goal="one", guess=False, **choice):
    """The tally, or else the question raised. A single success or failure needs no tuple."""
    choice |= {k: (v,) for k in ("success", "failure") if isinstance(v := choice.get(k), str)}
    sheets = read(content.encode() if isinstance(content, str) else content)
    reading = interpret(sheets, Choice(**choice), goal, guess)
    if reading.question:
        raise reading.question
    return reading.tally


def counts(tally):
    return tally.total.successes, tally.total.size - tally.total.successes


def left_out(tally):
    return {each.reason: each.rows.tolist() for each in tally.left_out}
