"""The priors that a link can name. A new family is one more entry in FAMILIES."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

import bayes_core as core
from bayes_core.arrays import Number
from bayes_explorer.link import stops
from bayes_explorer.link.domains import TOP_RATE, Real, Refusal, spelt
from bayes_explorer.link.keys import CHANCE, CHANCES, Parameter

Support: TypeAlias = tuple[float, float]
SHAPE = Real(1e-50, 1e15)
INSIDE = Real(1e-15, below_top=True)
MOST_HEIGHTS, MOST_CANDIDATES = 101, 20
WEIGHTLESS = 1e-21  # a weight too small to matter stands in for rates' priors that have no total


@dataclass(frozen=True)
class Family:
    title: str
    form: str  # how a link spells it
    make: Callable[..., Any]  # the core's constructor
    start: Callable[[float, float], tuple[float, ...]]  # from a centre and a spread
    parameters: tuple[Parameter, ...] = ()
    tops: tuple[float, ...] = (1, TOP_RATE)  # of the unknowns that it suits
    shapes: int = 0  # how many of its first numbers are shapes, which make a spike when tiny
    needs_range: bool = False  # as a prior for a rate, which has no top of its own
    lengths: range | None = None  # for a list of numbers of any length
    arguments: Callable[[tuple[Number, ...], Support], tuple[Any, ...]] = lambda parts, _: parts
    # For the exported script: lines of NumPy and SciPy that set `log_prior` at the points `x`,
    # from the core's prior. One that can be infinite at an end also sets `curve`, a SciPy
    # distribution, and takes in earlier data by its `conjugate` update.
    script: Callable[[Any], str] = field(kw_only=True)
    conjugate: Callable[[Any, Any], Any] | None = None


def _curve(distribution: str) -> str:
    return f"curve = stats.{distribution}\nlog_prior = curve.logpdf(x)"


def _beta_script(prior: core.Beta) -> str:
    return _curve(f"beta({spelt(prior.a)}, {spelt(prior.b)})")


def _beta_after(prior: core.Beta, data: core.Binomial) -> core.Beta:
    return core.Beta(prior.a + data.successes, prior.b + data.failures)


def _sketch_script(prior: core.Sketch) -> str:
    low, high = map(spelt, prior.bounds)
    return (
        f"heights = [{', '.join(map(spelt, prior.heights))}]\n"
        f"place = (x - {low}) / ({high} - {low}) * (len(heights) - 1)\n"
        "log_prior = np.log(np.interp(place.round(12), range(len(heights)), heights))"
    )


def _candidates_script(prior: core.Candidates) -> str:
    pairs = sorted(zip(map(float, prior.values), map(float, prior.weights), strict=True))
    return (
        f"x, weights = np.transpose({pairs})  # in place of the grid\nlog_prior = np.log(weights)"
    )


def _rounded(*values: float) -> tuple[float, ...]:
    return tuple(float(f"{value:.3g}") for value in values)


FAMILIES = {
    "uniform": Family(
        "Uniform (flat)",
        "uniform",
        core.Uniform,
        lambda centre, sd: (),
        script=lambda prior: "log_prior = np.zeros_like(x)",
    ),
    "triangle": Family(
        "Triangle",
        "triangle_PEAK",
        core.Triangle,
        lambda centre, sd: _rounded(centre),
        (Parameter("Peak", Real(), stops.anywhere, "x"),),
        tops=(1,),
        script=lambda prior: f"log_prior = stats.triang.logpdf(x, {spelt(prior.peak)})",
    ),
    "beta": Family(
        "Beta",
        "beta_A_B",
        core.Beta,
        lambda centre, sd: _rounded(
            *(np.array([centre, 1 - centre]) * max(centre * (1 - centre) / sd**2 - 1, 0.1))
        ),
        (
            Parameter("Prior {successes} (a)", SHAPE, stops.decades(0.1, 1000)),
            Parameter("Prior {failures} (b)", SHAPE, stops.decades(0.1, 1000)),
        ),
        tops=(1,),
        shapes=2,
        script=_beta_script,
        conjugate=_beta_after,
    ),
    "gamma": Family(
        "Gamma",
        "gamma_SHAPE_RATE",
        core.Gamma,
        lambda centre, sd: _rounded((centre / sd) ** 2, centre / sd**2),
        (
            Parameter("Prior {successes} (shape)", SHAPE, stops.decades(0.1, 100)),
            Parameter("Prior {trials} (rate)", Real(1e-30, 1e18), stops.decades(0.1, 100)),
        ),
        tops=(TOP_RATE,),
        shapes=1,
        script=lambda prior: _curve(f"gamma({spelt(prior.shape)}, scale=1 / {spelt(prior.rate)})"),
        conjugate=lambda prior, data: core.Gamma(prior.shape + data.count, prior.rate + data.size),
    ),
    "normal": Family(
        "Normal (bell curve)",
        "normal_MEAN_SD",
        core.Normal,
        _rounded,
        (
            Parameter("Prior centre", Real(-TOP_RATE, TOP_RATE), stops.anywhere, "x"),
            Parameter("Prior spread (sd)", Real(1e-12, TOP_RATE), stops.decades(0.001, 1), "x"),
        ),
        script=lambda prior: f"log_prior = stats.norm.logpdf(x, {prior.mean}, {prior.sd})",
    ),
    "range": Family(
        "A range I am fairly sure of",
        "range_LOW_HIGH_MASS",
        core.Beta.between,
        lambda centre, sd: (*_rounded(centre * 0.8, min(centre * 1.2, 0.999)), 0.9),
        (
            Parameter("Between", INSIDE, stops.anywhere, "x"),
            Parameter("and", INSIDE, stops.anywhere, "x"),
            Parameter("How sure", CHANCE, CHANCES, "%"),
        ),
        tops=(1,),
        script=lambda prior: f"# The Beta that fits the range.\n{_beta_script(prior)}",
        conjugate=_beta_after,
    ),
    "sketch": Family(
        "My own drawing",
        f"sketch_H0_H1_… (2 to {MOST_HEIGHTS} heights, none negative and not all 0)",
        core.Sketch,
        lambda centre, sd: (30.0,) * 21,
        needs_range=True,
        lengths=range(2, MOST_HEIGHTS + 1),
        arguments=lambda parts, support: (parts, *support),
        script=_sketch_script,
    ),
    "candidates": Family(
        "A few candidates",
        f"candidates_VALUE_WEIGHT_… (up to {MOST_CANDIDATES} different values, with weights)",
        core.Candidates,
        lambda centre, sd: _rounded(
            centre / 2, 1, centre, 1, centre + min(centre, abs(1 - centre) or 1) / 2, 1
        ),
        lengths=range(2, 2 * MOST_CANDIDATES + 1, 2),
        arguments=lambda parts, support: (parts[::2], parts[1::2]),
        script=_candidates_script,
    ),
}


@dataclass(frozen=True)
class PriorChoice:
    """A family and its numbers: what `prior=beta_2_5` says."""

    family: str
    parts: tuple[Number, ...] = ()

    def __str__(self) -> str:
        return "_".join([self.family, *map(spelt, self.parts)])

    def build(self, support: Support | None, top: float) -> core.Prior | core.Candidates:
        if self.family == "uniform" and support is None and top > 1:
            return core.Gamma(1, WEIGHTLESS)
        family = FAMILIES[self.family]
        prior: core.Prior = family.make(*family.arguments(self.parts, support or (0.0, 1.0)))
        return prior if support is None or support == (0, 1) == (0, top) else prior.cut(*support)


class Priors:
    """The domain of `prior`."""

    def read(self, text: str, top: float) -> PriorChoice:
        name, *texts = text.strip().lower().split("_", MOST_HEIGHTS + 1)
        offered = families_for(top)
        if name not in offered:
            raise Refusal("one of " + ", ".join(f.form.split()[0] for f in offered.values()))
        family = offered[name]
        if len(texts) not in (family.lengths or [len(family.parameters)]):
            raise Refusal(family.form)
        domains = [p.domain for p in family.parameters] or [Real(0, TOP_RATE)] * len(texts)
        try:
            return PriorChoice(
                name, tuple(d.read(t, top) for d, t in zip(domains, texts, strict=True))
            )
        except Refusal as refusal:
            raise Refusal(f"{family.form}, with {refusal}") from None

    def write(self, value: PriorChoice) -> str:
        return str(value)


def families_for(top: float) -> dict[str, Family]:
    return {name: family for name, family in FAMILIES.items() if top in family.tops}


FLAT = PriorChoice("uniform")
