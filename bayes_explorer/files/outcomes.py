"""Settle which values are successes and which are failures, or ask."""

from .cells import MISSING, is_familiar, meaning
from .choice import Choice
from .errors import DataError, listed, quoted
from .numbers import UNSAVED_ADVICE
from .table import UNSAVED, Column, Table


def settle(table: Table, column: Column, choice: Choice) -> tuple[set[str], set[str]]:
    """The meanings of success and of failure. Whatever is neither is left out."""
    values, name = column.outcomes, quoted(column.name)
    found = values.present(table.kept)
    present = sorted((value for value in found if value not in MISSING), key=lambda v: -found[v])
    labels = [values.labels[value] for value in present]
    if UNSAVED in found:
        raise DataError(f"Row {table.first(values.among([UNSAVED]))} of {name} {UNSAVED_ADVICE}.")
    if not present and choice.failure != ("",):
        raise DataError(f"{name} has no values to count.")
    if not choice.success:
        answers = {label: {"success": (label,), "failure": None} for label in labels}
        raise DataError(f"Which value of {name} do you want to count?", answers)

    success, failure = set(map(meaning, choice.success)), set(map(meaning, choice.failure or ()))
    if both := [text for text in choice.success if meaning(text) in failure]:
        raise DataError(f"{quoted(both[0])} cannot be both success and failure.")
    others = [value for value in present if value not in success | failure]
    for text in choice.success:
        is_clean_run = choice.failure is None and _is_clean_run(column, meaning(text), present)
        if others and meaning(text) not in found and not is_clean_run:
            answers = {label: {"success": (label,)} for label in labels}
            raise DataError(f"{quoted(text)} does not occur in {name}: {listed(labels)}.", answers)
    if choice.failure is not None:
        return success, failure

    rest = tuple(values.labels[value] for value in others)
    if len(others) > 1:
        raise DataError(
            f"Row {table.first(values.among(others[1:2]))} has a third value, {quoted(rest[1])}."
            f" What counts against {listed(choice.success)}?",
            {f"Only {quoted(rest[0])}: leave the rest out": {"failure": rest[:1]}}
            | ({"Every other value": {"failure": rest}} if len(rest) <= 20 else {}),
        )
    if len(present) == 1 and "" in found and "" not in success:
        blank = {"success": ("",), "failure": rest} if rest else {"failure": ("",)}
        other = rest or (("yes",) if "0" in success else ("no",))
        raise DataError(
            f"{name} holds only {listed(labels)} and blanks, the first in row"
            f" {table.first(values.among(['']))}. What does a blank mean?",
            {f"Not {listed(labels)}": blank, "Nothing was recorded": {"failure": other}},
        )
    return success, set(others)


def sides(table: Table, choice: Choice) -> dict[str, str]:
    """The commonest values: each a "success", a "failure", "neither", or "" until that is known."""
    values = table[str(choice.column)].outcomes
    found = values.present(table.kept)
    success, failure = set(map(meaning, choice.success or ())), choice.failure
    rest = [value for value in found if value not in (*success, *MISSING)]
    is_settled = failure is not None or (choice.success is not None and len(rest) < 2)
    failures = rest * is_settled if failure is None else list(map(meaning, failure))
    side = dict.fromkeys(failures, "failure") | dict.fromkeys(success, "success")
    shown = sorted(found, key=lambda value: -found[value])[:20]
    labels = {value: values.labels[value] for value in found if value in shown or value in side}
    labels |= {meaning(text): text for text in choice.success or () if meaning(text) not in found}
    return {text: side.get(value, "neither" * is_settled) for value, text in labels.items()}


def _is_clean_run(column: Column, success: str, present: list[str]) -> bool:
    """Whether a column without the success has none, as opposed to a mistaken choice."""
    if len(present) != 1 or meaning(column.name) == success != "1":
        return False
    # "H" against a column of "heads" is one outcome spelt two ways.
    is_respelt = present[0].startswith(success) or success.startswith(present[0])
    return not is_respelt if is_familiar(present[0]) else len(column.cells) > 1
