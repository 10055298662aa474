"""A page's numbers as CSV."""

import csv
import io
from collections.abc import Iterator
from typing import Any

from bayes_explorer.display.markup import Child
from bayes_explorer.exports import reading
from bayes_explorer.exports.cells import Rows, chart_rows, plain, stressed, table_rows


def view_csv(inputs: Rows, title: str, said: list[str], view: list[Child]) -> str:
    """The data and priors, what the page `said`, and the numbers of its view drawn `in_full`."""
    findings = zip(said, reading.answers(view), strict=False)
    blocks = [[[title], *inputs], [[plain(text), *stressed(full)] for text, full in findings]]
    blocks += [[[plain(label)], *table_rows(cells)] for label, cells in reading.tables(view)]
    blocks += [[["Chart"], *chart_rows(node[1]["figure"])] for node in reading.charts(view)]
    rows = [line for block in blocks if block for line in (*block, [])][:-1]
    width = max(map(len, rows))
    return written([[*line, *[""] * (width - len(line))] for line in rows])


def written(rows: Rows) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) for cell in line] for line in rows)
    return text.getvalue()


def flat(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, list):
        is_pair = not isinstance(value[0], list)
        value = dict(zip(("low", "high"), value, strict=True) if is_pair else enumerate(value, 1))
    if isinstance(value, dict):
        for key, part in value.items():
            yield from flat(f"{name}_{key}".lstrip("_"), part)
    else:
        yield name, value


def _as_text(cell: Any) -> Any:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    if not isinstance(cell, str):
        return cell
    # Where the list separator is a semicolon, what follows one starts a cell too.
    return ";".join(
        "'" * part.lstrip(' "').startswith(tuple("=+-@")) + part for part in cell.split(";")
    )
