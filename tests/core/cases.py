"""The priors and data that every contract is checked on. A new family needs a line here."""

from hypothesis import Phase, settings
from hypothesis import strategies as st

from bayes_core import (
    Beta,
    Binomial,
    Candidates,
    Clues,
    Gamma,
    Normal,
    Poisson,
    Sketch,
    Triangle,
    Uniform,
)

TWO_HUMPS = Sketch([0, 1, 9, 1, 0, 0, 0, 1, 9, 1, 0])
WAVY = Sketch([abs(i % 14 - 7) for i in range(101)])

ORDINARY = [
    (Uniform(), Binomial(140, 110)),
    (Triangle(0.3), Binomial(2, 9)),
    (Beta(0.5, 0.5), Binomial(0, 10)),
    (Normal(0.26, 0.033).cut(0, 0.5), Binomial(3, 0)),
    (TWO_HUMPS, Binomial(4, 5)),
    (Uniform().cut(0, 10), Poisson(4, 1.0)),
    (Gamma(1.4, 1), Poisson(0, 2.5)),
    (Normal(1.4, 2), Poisson(2, 1.0)),
    (Sketch([0, 3, 1, 1, 0], 0, 8), Poisson(7, 2.0)),
]

LISTED = [
    (Candidates([0.75, 0.25, 0.5], [1, 0, 2]), Binomial(2, 1)),
    (Candidates(["ill", "well"], [1, 99]), Clues({"ill": {"+": 0.9}, "well": {"+": 0.2}}, ["+"])),
]

EXTREME = [
    (Uniform(), Binomial(10**12, 10**12)),
    (Uniform(), Binomial(10**12, 3)),
    (Uniform().cut(0.2, 0.4), Binomial(10**12, 183_000)),
    (Triangle(0), Binomial(3, 2397)),
    (Triangle(1), Binomial(0, 10**9)),
    (Beta(1e-50, 2), Binomial(0, 10)),
    (Beta(0.1, 0.3), Binomial()),
    (Beta(1e15, 3e14), Binomial(5, 10**12)),
    (Beta(7.8e-30, 1.3e14).cut(0.337, 1), Binomial(90, 10)),
    (Normal(0.3, 1e-12), Binomial(900, 100)),
    (Normal(-1.5, 6e-8), Binomial(10**12, 3)),
    (Normal(0.68, 2e-12).cut(0.02, 0.15), Binomial(8, 0)),
    (Normal(0.58, 2).cut(1.8e-9, 5.9e-7), Binomial(0, 3)),
    (Sketch([0, 1, 1]), Binomial(0, 10**12)),
    (Sketch([1, 1, 0]), Binomial(10**12, 0)),
    (Sketch([5, 0, 1]), Binomial(1, 0)),
    (TWO_HUMPS, Binomial(45 * 10**8, 55 * 10**8)),
    (Gamma(1e-3, 1e-3), Poisson(0, 1e9)),
    (Gamma(1e15, 1e6), Poisson(10**12, 990.0)),
    (Gamma(0.9, 3e8).cut(2e8, 1e9), Poisson(65_800, 1.8e-4)),
    (Normal(-8e6, 1e-3), Poisson(1, 2.4e-8)),
    (Uniform().cut(0, 1e-6), Poisson(3, 3e9)),
]

# Shrinking a failure would take minutes with the oracle.
quick = settings(max_examples=25, derandomize=True, deadline=None, phases=[Phase.generate])


def powers(low, high):
    return st.floats(low, high).map(lambda power: float(f"{10**power:.3g}"))


counts = st.integers(0, 30) | powers(0, 12).map(int)
shapes = powers(-1, 2) | powers(-50, 15)
levels = st.sampled_from([0.01, 0.5, 0.95, 0.999999])
heights = st.lists(st.integers(0, 3), min_size=2, max_size=6).filter(any)
binomials = st.builds(Binomial, counts, counts)
poissons = st.builds(lambda k, rate: Poisson(k, (k + 1) / rate), counts, powers(-9, 9))
betas, gammas = st.builds(Beta, shapes, shapes), st.builds(Gamma, shapes, powers(-9, 9))
either = (
    st.builds(Normal, st.integers(-100, 100).map(lambda i: i / 100), powers(-12, 2))
    | st.builds(Sketch, heights)
    | st.just(Uniform().cut(0.125, 0.75))
)
triangles = st.builds(Triangle, st.sampled_from([0, 0.001, 0.5, 0.8, 1]))
scenarios = st.tuples(betas | triangles | either | st.just(Uniform()), binomials) | st.tuples(
    gammas | either, poissons
)
