"""A page's numbers as CSV."""

import csv
import io
from collections.abc import Iterator
from typing import Any

from bayes_explorer.exports.report import report
from bayes_explorer.model.analysis import Analysis


def as_csv(analysis: Analysis) -> str:
    s, found = analysis.scenario, report(analysis, predictions=False)
    rows: list[list[Any]]
    if s.apart:
        rows = [["group", "successes", "failures", "mean", "low", "high"]]
        rows += [
            [g["name"], g["successes"], g["failures"], g["mean"], *g["eti"]]
            for g in found["groups"]
        ]
    else:
        rows = [["group", "prior", "name", "quantity", "exact", "grid"]]
        for name, result in zip(
            [*s.name, *[""] * len(s.prior)], found.get("results", []), strict=False
        ):
            for label, part in ((s.label * ("b" in result), result), (s.label_b, result.get("b"))):
                exact, grid = (
                    dict(_flat("", (part or {}).get(way) or {})) for way in ("exact", "grid")
                )
                rows += [
                    [label, part["prior"], name, key, exact.get(key), grid.get(key)]
                    for key in exact | grid
                ]
        asked = {"level": s.level, "low": s.between[0], "high": s.between[1], "null": s.null}
        asked |= {"threshold": s.threshold} if s.setting.has("decision") else {}
        asked |= {"margin": s.margin} if s.data_b else {}
        rows += [["", "", "", f"setting_{key}", value, value] for key, value in asked.items()]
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
