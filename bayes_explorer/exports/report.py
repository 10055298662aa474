"""A link's answers as JSON."""

import math
from typing import Any

import numpy as np

from bayes_core import Comparison, Population, Prediction
from bayes_explorer.model.analysis import Analysis, AnyPosterior, Result
from bayes_explorer.model.crowd import fit_of
from bayes_explorer.model.scenario import Scenario

LONGEST_PREDICTION = 1000


def report(analysis: Analysis, predictions: bool = True) -> dict[str, Any]:
    """Every answer, in the public format of `report --json`."""
    s = analysis.scenario
    keys = [key + end for end in ("", "_b") for key in s.data_keys]
    found: dict[str, Any] = {}
    if s.setting.has("one"):
        found = {key: getattr(s, key) for key in keys if getattr(s, key) is not None}
        found["results"] = [_result(analysis, i, predictions) for i in range(len(s.prior))]
    if s.apart:  # the groups are the answer, and any results are only what pooling would give
        found |= {"rates_differ": True} if s.setting.has("one") else {}
        found |= {"withheld": True} if s.withheld else _crowd(s)
    return _for_json(found)  # type: ignore[no-any-return]


def _result(analysis: Analysis, index: int, predictions: bool) -> dict[str, Any]:
    s, first = analysis.scenario, analysis.results[index]

    def both_ways(result: Result) -> dict[str, Any]:
        ways = {"exact": result.exact, "grid": result.grid}
        return {"prior": str(result.choice)} | {
            way: _summaries(s, p, predictions) for way, p in ways.items()
        }

    found = both_ways(first)
    if analysis.results_b:
        second = analysis.results_b[index]
        found["b"] = both_ways(second)
        for way in ("exact", "grid"):
            if found[way] and found["b"][way]:
                found[way]["a_beats_b"] = Comparison(
                    getattr(first, way), getattr(second, way)
                ).beats()
        if found["exact"] and found["b"]["exact"]:
            found["exact"] |= _difference(s, Comparison(first.exact, second.exact))
    elif s.setting.has("decision") and found["exact"]:
        decision = first.decision
        found["exact"]["decision"] = {
            "probability": decision.probability,
            "verdict": ("no", "not settled yet", "yes")[decision.verdict + 1],
            "clean_run": decision.clean_run if decision.clean_run < np.inf else None,
            "chance_of_clean_run": decision.chance_of_clean_run,
        }
    return found


def _summaries(s: Scenario, posterior: AnyPosterior, predictions: bool) -> dict[str, Any] | None:
    """None where the data are impossible."""
    if math.isnan(posterior.mean):
        return None
    low, high = s.between
    found = {
        "mean": posterior.mean,
        "sd": posterior.sd,
        "median": posterior.median,
        "mode": posterior.mode,
        "eti": posterior.eti(s.level),
        "hdi": posterior.hdi(s.level) or None,
        "below": posterior.below(low),
        "between": posterior.between(low, high),
        "above": posterior.above(high),
        "log_evidence": posterior.log_evidence,
        "log_bf10": posterior.log_bayes_factor(s.null),
    }
    return found | {"predictive": _predictive(s, posterior)} if predictions else found


def _predictive(s: Scenario, posterior: AnyPosterior) -> Any:
    prediction = Prediction(posterior, s.future)
    most = math.ceil(prediction.mean + 30 * prediction.sd + 10) if s.is_rate else s.future
    if most <= LONGEST_PREDICTION:
        return prediction.probabilities(most).tolist()
    return {
        "mean": prediction.mean,
        "interval": prediction.interval(s.level) if most < 1e13 else None,
    }


def _difference(s: Scenario, comparison: Comparison) -> dict[str, Any]:
    contest = comparison if s.better == "higher" else comparison.swapped()
    return {
        "a_beats_b_by_margin": comparison.beats(s.margin),
        "difference_mean": comparison.first.mean - comparison.second.mean,
        "difference_eti": comparison.difference_interval(s.level),
        "ratio_eti": comparison.ratio_interval(s.level),
        "loss_a": comparison.expected_loss(),
        "loss_b": comparison.swapped().expected_loss(),
        "choice": {
            "better": s.better,
            "a_is_better": contest.beats(),
            "a_is_better_by_margin": contest.beats(s.margin),
            "loss_a": contest.expected_loss(),
            "loss_b": contest.swapped().expected_loss(),
        },
    }


def _crowd(s: Scenario) -> dict[str, Any]:
    standings = fit_of(s).standings(s)
    model = standings.model
    columns = zip(s.group, model.estimates, *model.intervals(s.level), standings.best, strict=True)
    return {
        "successes": int(standings.successes.sum()),
        "failures": int(standings.failures.sum()),
        "better": s.better,
        "population": (
            {"mean": model.mean, "weight": model.weight, "eti": model.new_interval(s.level)}
            if isinstance(model, Population)
            else None
        ),
        "groups": [
            row._asdict() | {"mean": mean, "eti": (low, high), "best": best}
            for row, mean, low, high, best in columns
        ],
    }


def _for_json(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _for_json(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [_for_json(part) for part in value]
    if not isinstance(value, float) or math.isfinite(value):
        return value.item() if isinstance(value, np.generic) else value
    return None if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
