"""The priors of a scenario, and the sliders of the selected one."""

import numpy as np

from bayes_core import Beta, Gamma
from bayes_core.arrays import Number, plain
from bayes_explorer.link import stops
from bayes_explorer.link.domains import Real
from bayes_explorer.link.keys import Key, Parameter, Setter
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.page.sliders import tidy
from bayes_explorer.posteriors.families import FAMILIES, FLAT, INSIDE, PriorChoice, Priors
from bayes_explorer.posteriors.keys import FOCUS, MOST_PRIORS

_MEAN = Parameter("My best guess", INSIDE, stops.anywhere, "x")
_WEIGHT = Parameter("Worth this many {trials}", Real(1e-12, 1e15), stops.decades(1, 10_000))


def prior_of(s: Scenario, key: str = "prior") -> PriorChoice:
    """The selected prior, or the one that a group has under a key of its own."""
    return (key != "prior" and s.value(key)) or s[PRIORS][s[FOCUS] - 1]


def with_prior(s: Scenario, key: str, choice: PriorChoice) -> Scenario:
    if key != "prior":
        return s.but(**{key: choice})
    return s.but(prior=(*s[PRIORS][: s[FOCUS] - 1], choice, *s[PRIORS][s[FOCUS] :]))


def adjustable(s: Scenario, key: str) -> PriorChoice:
    """The prior as its sliders see it: a uniform is a Beta(1, 1) waiting to be moved."""
    choice = prior_of(s, key)
    return PriorChoice("beta", (1.0, 1.0)) if choice.family == "uniform" and s.top == 1 else choice


def prior_setter(s: Scenario, part: str, key: str = "prior") -> Setter | None:
    choice = adjustable(s, key)
    name, parts, parameters = choice.family, choice.parts, FAMILIES[choice.family].parameters

    def put(*new: Number) -> Scenario:
        return with_prior(s, key, PriorChoice(name, new))

    if part in ("mean", "weight") and name in ("beta", "gamma"):
        weight = parts[1] + parts[0] * (name == "beta")
        mean = parts[0] / weight

        def about(mean: Number, weight: Number) -> Scenario:
            made = (Beta if name == "beta" else Gamma).about(mean, weight)
            return put(*map(tidy, vars(made).values()))

        if part == "mean":
            return Setter(_MEAN, tidy(mean), lambda new: about(new, weight))
        return Setter(_WEIGHT, tidy(weight), lambda new: about(mean, new))
    if part not in map(str, range(len(parameters))):
        return None
    i = int(part)

    def put_part(new: Number) -> Scenario:
        changed = [*parts[:i], new, *parts[i + 1 :]]
        if name == "range" and i < 2:  # the other end gives way, and keeps its distance
            gap = np.minimum(new, 1 - new) / 50
            pushed = tidy(new + gap * (1 - 2 * i))
            changed[1 - i] = plain(np.where(changed[0] < changed[1], parts[1 - i], pushed))
        return put(*changed)

    return Setter(parameters[i], parts[i], put_part)


PRIORS = Key[tuple[PriorChoice, ...]](
    "prior", (FLAT,), Priors(), repeats=MOST_PRIORS, spelt=True, setter=prior_setter
)


def every_prior(s: Scenario) -> list[PriorChoice]:
    """With any that a group has of its own."""
    own = (value for value in s.problem.values().values() if isinstance(value, PriorChoice))
    return [*s[PRIORS], *own]
