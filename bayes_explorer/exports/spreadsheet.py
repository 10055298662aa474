"""A page's numbers as CSV."""

import csv
import io
from collections.abc import Iterator
from typing import Any

from bayes_explorer.display.markup import Child
from bayes_explorer.exports import reading
from bayes_explorer.exports.cells import Rows, chart_rows, plain, stressed, table_rows
from bayes_explorer.exports.report import report
from bayes_explorer.model.analysis import Analysis
from bayes_explorer.model.scenario import Scenario


def screen_csv(analysis: Analysis) -> str:
    """The first screen: the report's numbers, and what they came from."""
    s, found = analysis.scenario, report(analysis, predictions=False)
    if s.apart:
        best = f"chance_{'highest' if s.better == 'higher' else 'lowest'}"
        rows: Rows = [["group", "successes", "failures", "mean", "low", "high", best]]
        rows += [
            [g["name"], g["successes"], g["failures"], g["mean"], *g["eti"], g["best"]]
            for g in found["groups"]
        ]
        return _written(rows)
    rows = [["group", "prior", "name", "quantity", "exact", "grid"]]
    for name, result in zip([*s.name, *[""] * len(s.prior)], found["results"], strict=False):
        for label, part in ((s.label * ("b" in result), result), (s.label_b, result.get("b"))):
            exact, grid = (
                dict(_flat("", (part or {}).get(way) or {})) for way in ("exact", "grid")
            )
            rows += [
                [label, part["prior"], name, key, exact.get(key), grid.get(key)]
                for key in exact | grid
            ]
    rows += [["", "", "", f"setting_{key}", value, value] for key, value in _settings(s).items()]
    rows += [[label, "", "", f"data_{key}", value, value] for label, key, value in _data(s)]
    return _written(rows)


def view_csv(s: Scenario, title: str, said: list[str], view: list[Child]) -> str:
    """The data and priors, what the page `said`, and the numbers of its view drawn `in_full`."""
    findings = zip(said, reading.answers(view), strict=False)
    blocks = [[[title], *_givens(s)], [[plain(text), *stressed(full)] for text, full in findings]]
    blocks += [[[plain(label)], *table_rows(cells)] for label, cells in reading.tables(view)]
    blocks += [[["Chart"], *chart_rows(node[1]["figure"])] for node in reading.charts(view)]
    rows = [line for block in blocks if block for line in (*block, [])][:-1]
    width = max(map(len, rows))
    return _written([[*line, *[""] * (width - len(line))] for line in rows])


def _givens(s: Scenario) -> Rows:
    if s.apart:
        prior = "learnt from all the groups" if s.shrink else "uniform"
        head = [["prior", prior], ["better", s.better], ["group", "successes", "failures"]]
        return head + [list(row) for row in s.group]
    rows: Rows = [[f"data_{key}", value, label] for label, key, value in _data(s)]
    names = [*s.name, *[""] * len(s.prior)]
    rows += [["prior", str(choice), name] for choice, name in zip(s.prior, names, strict=False)]
    rows += [["prior_b", str(s.prior_b), s.label_b]] if s.prior_b and s.data_b else []
    return rows + [[f"setting_{key}", value] for key, value in _settings(s).items()]


def _data(s: Scenario) -> list[tuple[str, str, Any]]:
    """The group, name and value of each count."""
    groups = ((s.label, ""), (s.label_b, "_b")) if s.data_b else (("", ""),)
    now = [(label, key, getattr(s, key + end)) for label, end in groups for key in s.data_keys]
    earlier = vars(s.data.of(*s.seen)) if s.seen else {}
    return now + [("", f"earlier_{key}", value) for key, value in earlier.items()]


def _settings(s: Scenario) -> dict[str, Any]:
    asked = {"level": s.level, "low": s.between[0], "high": s.between[1], "null": s.null}
    if s.setting.has("decision"):
        asked |= {"threshold": s.threshold, "direction": s.direction, "certainty": s.certainty}
    asked |= {"margin": s.margin, "better": s.better} if s.data_b else {}
    asked |= dict(_flat("support", list(s.support))) if s.support else {}
    return asked | {"grid": s.grid} | dict(_flat("span", list(s.span)))


def _written(rows: Rows) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) for cell in line] for line in rows)
    return text.getvalue()


def _flat(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, list):
        is_pair = not isinstance(value[0], list)
        value = dict(zip(("low", "high"), value, strict=True) if is_pair else enumerate(value, 1))
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _flat(f"{name}_{key}".lstrip("_"), part)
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
