"""Priors that are each allowed, but not with the rest of a scenario."""

from bayes_explorer.display.text import printable
from bayes_explorer.link.domains import Fault
from bayes_explorer.page.scenario import Remedies, Scenario
from bayes_explorer.posteriors.families import FAMILIES, PriorChoice
from bayes_explorer.posteriors.keys import SUPPORT
from bayes_explorer.posteriors.one_group import one
from bayes_explorer.posteriors.priors import PRIORS
from bayes_explorer.posteriors.results import Result


def prior_faults(s: Scenario, least_shape: float) -> Remedies:
    opening = s.story.opening
    for i, choice in enumerate(s[PRIORS]):
        if fault := prior_fault(choice, s, least_shape):
            changes = {"prior": s[PRIORS][:i] + s[PRIORS][i + 1 :], "focus": 1}
            if not changes["prior"]:
                unfit = any(prior_fault(other, s, least_shape) for other in opening[PRIORS])
                changes |= {"prior": opening[PRIORS]} | (
                    {"support": opening[SUPPORT]} if unfit else {}
                )
            yield fault, changes


def prior_fault(choice: PriorChoice, s: Scenario, least_shape: float) -> Fault | None:
    """Why a prior cannot be used with the rest of a scenario."""
    said = f"prior “{printable(str(choice), 40)}”"
    if not one(s).bounded and not s[SUPPORT] and FAMILIES[choice.family].needs_range:
        return Fault(
            f"{said} needs a range for a rate: add support=LOW_HIGH.",
            "A drawing of a rate needs a range of possible values, such as 0 to 10.",
        )
    try:
        _check(choice, s, least_shape)
    except ValueError as error:
        cause = str(error).split(", not ")[0]
        return Fault(
            f"{said} must be {FAMILIES[choice.family].form}: {cause}.",
            f"That prior cannot be used: {cause}.",
        )
    return None


def _check(choice: PriorChoice, s: Scenario, least_shape: float) -> None:
    shapes = choice.parts[: FAMILIES[choice.family].shapes]
    if min(shapes, default=1) < least_shape:
        raise ValueError(f"its shapes must be at least {least_shape} on this page")
    if choice.family == "normal":
        (mean, sd), (low, high) = map(float, choice.parts), s[SUPPORT] or (0, s.top)
        if max(low - mean, mean - high) > 1e4 * sd or sd < 1e-12 * abs(mean):
            raise ValueError(
                "it must come within 10,000 sd of the possible values, with an sd of at least"
                " 1e-12 of its centre"
            )
    Result(s, choice, one(s).data.blank).check()
