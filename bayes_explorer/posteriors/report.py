"""A prior's answers for the JSON report, and the same as rows for a CSV."""

import math
from collections.abc import Iterable
from typing import Any

from bayes_core import Prediction
from bayes_explorer.exports.cells import Rows
from bayes_explorer.exports.report import for_json
from bayes_explorer.exports.spreadsheet import flat
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.keys import (
    BETWEEN,
    CLAIM_KEYS,
    FUTURE,
    GRID,
    LEVEL,
    NAMES,
    NULL,
    SPAN,
    SUPPORT,
    has_claim,
)
from bayes_explorer.posteriors.one_group import OneGroup, one
from bayes_explorer.posteriors.priors import PRIORS
from bayes_explorer.posteriors.results import AnyPosterior, Result

LONGEST_PREDICTION = 1000


def both_ways(result: Result, predictions: bool) -> dict[str, Any]:
    ways = {"exact": result.exact, "grid": result.grid}
    found = {way: _summaries(result.scenario, p, predictions) for way, p in ways.items()}
    return {"prior": str(result.choice), **found}


def _summaries(s: Scenario, posterior: AnyPosterior, predictions: bool) -> dict[str, Any] | None:
    """None where the data are impossible."""
    if math.isnan(posterior.mean):
        return None
    low, high = s[BETWEEN]
    found = {
        "mean": posterior.mean,
        "sd": posterior.sd,
        "median": posterior.median,
        "mode": posterior.mode,
        "eti": posterior.eti(s[LEVEL]),
        "hdi": posterior.hdi(s[LEVEL]) or None,
        "below": posterior.below(low),
        "between": posterior.between(low, high),
        "above": posterior.above(high),
        "log_evidence": posterior.log_evidence,
        "log_bf10": posterior.log_bayes_factor(s[NULL]),
    }
    return found | {"predictive": _predictive(s, posterior)} if predictions else found


def _predictive(s: Scenario, posterior: AnyPosterior) -> Any:
    prediction = Prediction(posterior, s[FUTURE])
    most = math.ceil(prediction.mean + 30 * prediction.sd + 10) if not one(s).bounded else s[FUTURE]
    if most <= LONGEST_PREDICTION:
        return prediction.probabilities(int(most)).tolist()
    return {
        "mean": prediction.mean,
        "interval": prediction.interval(s[LEVEL]) if most < 1e13 else None,
    }


def sheet_rows(s: Scenario, parts: Iterable[tuple[str, int, dict[str, Any]]]) -> Rows:
    """From each group's label, the place of its prior, and what `both_ways` gave."""
    rows: Rows = [["group", "prior", "name", "quantity", "exact", "grid"]]
    for label, index, part in parts:
        exact, grid = (dict(flat("", for_json(part[way] or {}))) for way in ("exact", "grid"))
        head = [label, part["prior"], "".join(s[NAMES][index : index + 1])]
        rows += [[*head, key, exact.get(key), grid.get(key)] for key in exact | grid]
    given = (line for line in s.problem.asked.inputs(s) if not line[0].startswith("prior"))
    return rows + [["".join(label), "", "", key, value, value] for key, value, *label in given]


def input_rows(s: Scenario, groups: Iterable[tuple[str, OneGroup]], **more: Any) -> Rows:
    """The groups' counts by their labels, the priors, and the settings."""
    rows: Rows = [
        [f"data_{key}", value, label]
        for label, group in groups
        for key, value in group.counts_of(group.data).items()
    ]
    if earlier := one(s).earlier:
        rows += [[f"data_earlier_{key}", n, ""] for key, n in one(s).counts_of(earlier).items()]
    names = [*s[NAMES], *[""] * len(s[PRIORS])]
    rows += [["prior", str(choice), name] for choice, name in zip(s[PRIORS], names, strict=False)]
    (low, high), claimed = s[BETWEEN], CLAIM_KEYS[:3] if has_claim(s) else ()
    asked = {"level": s[LEVEL], "low": low, "high": high, "null": s[NULL]}
    asked |= {key.name: s[key] for key in claimed} | more
    ranges = {"support": s[SUPPORT], "grid": s[GRID], "span": s[SPAN]}
    asked |= dict(flat("", for_json({key: value for key, value in ranges.items() if value})))
    return rows + [[f"setting_{key}", value] for key, value in asked.items()]
