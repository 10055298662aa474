"""Phrases that several views share."""

from collections.abc import Callable, Sequence

import numpy as np

from bayes_core import Counts, DiscretePosterior, Interval
from bayes_core.arrays import Number
from bayes_explorer.display.numbers import NOTHING, counted, factor, share, short
from bayes_explorer.display.text import choose, either, strong
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.posteriors.families import PriorChoice
from bayes_explorer.posteriors.keys import LEVEL, NAMES, cut_of
from bayes_explorer.posteriors.one_group import one
from bayes_explorer.posteriors.priors import PRIORS
from bayes_explorer.posteriors.results import Result

NO_CANDIDATE = "None of the candidates could have given these data. Add one that could."


def data_phrase(s: Scenario, data: Counts) -> str:
    """As in: 140 heads in 250 spins."""
    w = s.words
    size = counted(data.size, w.trial, w.trials)
    return f"{counted(data.count, w.success, w.successes)} in {size}"


def prior_phrase(s: Scenario, choice: PriorChoice) -> str:
    """As in: uniform, or Beta(2, 5)."""
    parts, setting = choice.parts, s.style.setting
    match choice.family:
        case "triangle":
            return either(parts[0] == 0.5, "triangle", f"triangle at {setting(parts[0])}")
        case "normal":
            return f"normal({setting(parts[0])}, {setting(parts[1])})"
        case "range":
            return f"{share(parts[2])} sure of {setting(parts[0])} to {setting(parts[1])}"
        case "gamma" if np.any(parts[1] < 1e-20):  # the stand-ins for priors with no total
            named = either(parts[0] == 1, "flat", either(parts[0] == 0.5, "Jeffreys", "vague"))
            return either(parts[1] < 1e-20, named, f"gamma({short(parts[0])}, {short(parts[1])})")
        case "sketch":
            return "hand-drawn"
        case "candidates":
            return counted(len(parts) // 2, "candidate", "candidates")
    name = choice.family.capitalize() if choice.family == "beta" else choice.family
    return f"{name}({', '.join(map(short, parts))})" if parts else name


def support_phrase(s: Scenario, choice: PriorChoice) -> str:
    """What the possible values do to a prior; empty if they rule nothing out."""
    if not (cut := cut_of(s)):
        return ""
    low, high = map(s.style.setting, cut)
    return f"{'drawn' if choice.family == 'sketch' else 'cut'} to run from {low} to {high}"


def prior_name(s: Scenario, index: int) -> str:
    return "".join(s[NAMES][index : index + 1]) or prior_phrase(s, s[PRIORS][index])


def region_phrase(pieces: Sequence[Interval], spell: Callable[[Number], str]) -> str:
    """As in: 49.8% to 62.0%. A region of several pieces has "or" between them."""
    if not pieces:
        return NOTHING
    texts = [spell(low) + either(low == high, "", f" to {spell(high)}") for low, high in pieces]
    later = (
        either(np.isnan(low), "", f" or {text}")
        for (low, _), text in zip(pieces[1:], texts[1:], strict=True)
    )
    return either(np.isnan(pieces[0].low), NOTHING, texts[0]) + "".join(later)


def estimate(result: Result) -> tuple[str, str]:
    """The mean and the credible interval, each with the digits that matter."""
    style, exact = result.scenario.style, result.exact

    def spell(x: Number) -> str:
        return style.value(x, exact.sd)

    return spell(exact.mean), region_phrase(result.exactly.region, spell)


def how_likely(result: Result) -> str:
    """The interval's probability. Whole candidates seldom add up to just the level."""
    return "at least " * isinstance(result.exact, DiscretePosterior) + share(result.scenario[LEVEL])


def estimate_clause(result: Result) -> str:
    """As in: about 56.0%, and 95% likely to be 49.8% to 62.0%."""
    mean, region = estimate(result)
    return either(
        result.is_unknown,
        "unknown, since this prior spreads over every rate",
        f"about {strong(mean)}, and {how_likely(result)} likely to be {strong(region)}",
    )


def estimate_sentence(result: Result) -> str:
    s = result.scenario
    opening = either(
        one(s).all_data.size == 0, "With no data yet, the prior alone says that the", "The"
    )
    sentence = f"{opening} {s.words.unknown} is {estimate_clause(result)}."
    return either(np.isnan(result.exact.mean), NO_CANDIDATE, sentence)


def range_phrase(s: Scenario, low: Number, high: Number) -> str:
    """The words for low < x ≤ high."""
    return f"over {s.style.setting(low)}, up to {s.style.setting(high)}"


def favour(log_factor: Number, first: str, second: str, digits: int = 5) -> str:
    """A Bayes factor as a sentence that names its direction. A positive log favours `first`."""
    size = strong(factor(log_factor, digits))
    sentences = (
        f"The data favour {strong(first)} over {second} by a factor of {size}.",
        f"The data favour {strong(second)} over {first} by a factor of {size}.",
        f"The data rule out {second}, leaving {strong(first)}.",
        f"The data rule out {first}, leaving {strong(second)}.",
        f"The data favour neither {first} nor {second}.",
        f"Neither {first} nor {second} could have given the data.",
    )
    case = (log_factor < 0) + 2 * np.isinf(log_factor)
    return choose(
        np.where(np.isnan(log_factor), 5, np.where(np.abs(log_factor) < 5 * 0.1**digits, 4, case)),
        sentences,
    )


def data_story(s: Scenario, data: Counts | None = None) -> str:
    """The data, or some of them, with any earlier ones, which every prior already holds."""
    now, earlier = data_phrase(s, data or one(s).data), one(s).earlier
    return f"{now} (on top of an earlier {data_phrase(s, earlier)})" if earlier else now


def prior_used(s: Scenario, choice: PriorChoice) -> str:
    seen = one(s).earlier
    earlier = f"updated with an earlier {data_phrase(s, seen)}" if seen else ""
    parts = (f"a {prior_phrase(s, choice)} prior", support_phrase(s, choice), earlier)
    return " ".join(filter(None, parts))
