"""Keys that are each allowed, but do not go together."""

from collections.abc import Iterator
from typing import Any, TypeAlias

from bayes_explorer.display.text import printable
from bayes_explorer.model.analysis import Result
from bayes_explorer.model.domains import LEAST_EXPOSURE, Fault
from bayes_explorer.model.families import FAMILIES, PriorChoice
from bayes_explorer.model.scenario import Scenario

Remedies: TypeAlias = Iterator[tuple[Fault | None, dict[str, Any]]]  # and what to use instead
_LEAST_PAIRED_SHAPE = 1e-6  # below it, the difference of two spikes takes seconds to find
_TOO_MANY = "That would take the counts past the limit of 10¹²."


def settle(scenario: Scenario, defaults: Scenario) -> tuple[Scenario, list[Fault]]:
    """The nearest scenario that holds together, and a notice for each thing that had to go."""
    notices = []
    for rule in (_exposures, _earlier_data, _groups, _priors, _places):
        for notice, changes in rule(scenario, defaults):
            notices += [notice] if notice else []
            scenario = scenario.but(**changes)
    return scenario, notices


def _is_exposure(count: float, size: float) -> bool:
    return size >= LEAST_EXPOSURE or count == size == 0


def _exposures(s: Scenario, defaults: Scenario) -> Remedies:
    for events, exposure in (("events", "exposure"), ("events_b", "exposure_b")):
        count, size = getattr(s, events), getattr(s, exposure)
        if size is not None and not _is_exposure(count, size):
            rule = f"must be at least {LEAST_EXPOSURE}, or 0 if there are no"
            fault = Fault(
                f"{exposure} {rule} events.", f"The {s.words.trials} {rule} {s.words.successes}."
            )
            yield fault, {exposure: getattr(defaults, exposure)}


def _earlier_data(s: Scenario, defaults: Scenario) -> Remedies:
    count, size = s.seen or (0, 0)
    fits = _is_exposure(count, size) if s.is_rate else size % 1 == 0 and count <= size <= 2e12
    if count % 1 or count > 1e12 or not fits:
        form = "a whole count up to 10^12, then the trials or exposure that it came from"
        yield Fault(f"seen must be COUNT_SIZE: {form}.", _TOO_MANY), {"seen": None}


def _groups(s: Scenario, defaults: Scenario) -> Remedies:
    """A table that is not in the link comes from the visitor's file. Either sets the totals."""
    groups = s.group
    if s.withheld:
        fit = s.upload.confirmed.fit if s.upload and s.upload.confirmed else None
        groups = fit.rows if fit and fit.fingerprint == s.withheld else ()
    successes, failures = sum(g.successes for g in groups), sum(g.failures for g in groups)
    if successes + failures > 1e12:
        fault = Fault("group counts must add up to at most 10^12 trials.", _TOO_MANY)
        yield fault, {"group": defaults.group}
    elif groups:
        totals = {"successes": successes, "failures": failures} if s.setting.has("trials") else {}
        yield None, {"group": groups, "withheld": "", **totals}
    else:
        yield None, {"group": ()}


def _priors(s: Scenario, defaults: Scenario) -> Remedies:
    faults = [_fault(choice, s) for choice in s.prior]
    if any(faults):
        kept = tuple(choice for choice, fault in zip(s.prior, faults, strict=True) if not fault)
        if not kept and any(_fault(choice, s) for choice in defaults.prior):
            yield None, {"support": defaults.support}
        for fault in faults:
            yield fault, {"prior": kept or defaults.prior, "focus": 1}
    if s.prior_b and (fault := _fault(s.prior_b, s)):
        yield fault._replace(in_link="prior_b" + fault.in_link[5:]), {"prior_b": None}


def _places(s: Scenario, defaults: Scenario) -> Remedies:
    """Keys that point at something which must be there."""
    groups = len(s.group) or 10_000
    for name, most in (
        ("focus", len(s.prior)),
        ("pick", groups),
        ("rank", groups),
        ("step", s.data.size),
    ):
        if (getattr(s, name) or 0) > most:
            rule = f"must be at most {most:,} here."
            yield Fault(f"{name} {rule}", f"That {rule}"), {name: getattr(defaults, name)}
    if s.flips.count("H") > s.successes or s.flips.count("T") > s.failures:
        rule = "must be among the successes and failures that were counted."
        yield Fault(f"flips {rule}", f"The latest results {rule}"), {"flips": ""}
    if s.quiz != "no" and (s.apart or s.data_b):
        rule = "needs a page with one group."
        yield Fault(f"quiz {rule}", f"A guess {rule}"), {"quiz": "no"}


def _fault(choice: PriorChoice, s: Scenario) -> Fault | None:
    """Why a prior cannot be used with the rest of a scenario."""
    said = f"prior “{printable(str(choice), 40)}”"
    if s.is_rate and not s.support and FAMILIES[choice.family].needs_range:
        return Fault(
            f"{said} needs a range for a rate: add support=LOW_HIGH.",
            "A drawing of a rate needs a range of possible values, such as 0 to 10.",
        )
    try:
        _check(choice, s)
    except ValueError as error:
        cause = str(error).split(", not ")[0]
        return Fault(
            f"{said} must be {FAMILIES[choice.family].form}: {cause}.",
            f"That prior cannot be used: {cause}.",
        )
    return None


def _check(choice: PriorChoice, s: Scenario) -> None:
    shapes = choice.parts[: {"beta": 2, "gamma": 1}.get(choice.family, 0)]
    if s.setting.has("pair") and min(shapes, default=1) < _LEAST_PAIRED_SHAPE:
        raise ValueError(f"its shapes must be at least {_LEAST_PAIRED_SHAPE} on this page")
    if choice.family == "normal":
        (mean, sd), (low, high) = choice.parts, s.support or (0, s.top)
        if max(low - mean, mean - high) > 1e4 * sd or sd < 1e-12 * abs(mean):
            raise ValueError(
                "it must come within 10,000 sd of the possible values, with an sd of at least"
                " 1e-12 of its centre"
            )
    Result(s, choice, type(s.data)()).check()
