"""The curves that the server sends, against SciPy's densities.

The browser's straight steps add up to 0.1 pixels. The bytes may use the rest of a quarter.
"""

import numpy as np
import pytest
from scipy import integrate, stats

from bayes_core import learn
from bayes_explorer.live.request import Wanted
from tests.app.pictures import dragged, outline, pictures
from tests.app.reading import ask
from tests.app.truth import Density, beta, curves_of, gamma, pixels_out, posterior

SIZE, ALLOWED = (1000, 500), 0.15


def curves(picture):
    return [trace for trace in picture.traces if trace.look.get("arcs")]


def worst(picture, densities, view=None, whole=True):
    view = view or (picture.x, picture.y)
    return max(
        pixels_out(*outline(curve, view[0]), density, view, SIZE, whole)
        for curve, density in zip(curves(picture), densities, strict=True)
    )


def random_case(seed):
    random = np.random.default_rng(seed)
    shapes = np.round(10 ** random.uniform(-1, 2.5, 2), 2)
    heights = random.integers(1, 100, 21) * (random.random(21) < 0.7)
    priors = [
        *[f"beta_{shapes[0]}_{shapes[1]}"] * 3,
        f"triangle_{random.integers(101) / 100}",
        f"normal_{random.random():.2f}_{random.uniform(0.02, 0.5):.3f}",
        "sketch_" + "_".join(map(str, heights)),
    ]
    prior = priors[seed % len(priors)]
    counts = 10 ** random.uniform(-0.5, 7 if prior.startswith("beta") else 2.3, 2)
    cut = seed % 5 == 0 and counts.max() < 200
    return prior, *map(int, counts), (0.2, 0.7) if cut else (0, 1)


HARD = [
    ("beta_5_5", 7, 3),
    ("beta_0.5_0.5", 0, 0),
    ("beta_0.01_0.01", 0, 0),
    ("beta_0.5_0.5", 0, 10**6),
    ("beta_1.1_1.02", 0, 0),
    ("beta_0.98_3", 0, 2),
    ("beta_2_998", 3, 2397),
    ("beta_1e6_1e6", 1, 9),
    ("uniform", 10**9, 3 * 10**9),
    ("triangle_0.5", 140, 110),
    ("sketch_0_1_9_1_0_0_0_1_9_1_0", 2, 2),
    ("sketch_0_1_9_1_0_0_0_1_9_1_0", 400, 400),
]


@pytest.mark.parametrize(
    "case", [(*case, (0, 1)) for case in HARD] + [*map(random_case, range(60))], ids=str
)
def test_curves_at_rest_follow_their_densities(case):
    prior, successes, failures, (low, high) = case
    link = f"/euro?prior={prior}&successes={successes}&failures={failures}&support={low}_{high}"
    assert worst(pictures(ask(link))[0], curves_of(*case)) < ALLOWED


@pytest.mark.parametrize(
    ("shape", "rate", "events", "exposure"),
    [(1.4, 1, 4, 1), (0.5, 0.01, 0, 3), (0.01, 100, 0, 0.5), (1.4, 1, 60000, 2), (30, 2, 1, 9)],
)
def test_curves_of_a_rate(shape, rate, events, exposure):
    link = f"/world_cup?prior=gamma_{shape}_{rate}&events={events}&exposure={exposure}"
    true = gamma(events + 1, exposure), gamma(shape, rate), gamma(shape + events, rate + exposure)
    assert worst(pictures(ask(link))[0], true) < ALLOWED


@pytest.mark.parametrize("prior", ["beta_5_5", "beta_0.5_0.5", "triangle_0.3", "normal_0.3_0.03"])
@pytest.mark.parametrize("failures", [0, 110])
def test_curves_in_a_drag_suit_any_axes_that_it_may_hold(prior, failures):
    frames = dragged(f"/euro?prior={prior}&failures={failures}", "successes")
    charts = {heads: frames[heads]()[0] for heads in (0, 1, 3, 10, 40, 140, 250)}
    for heads, chart in charts.items():
        (need,) = (trace for trace in chart.traces if trace.mark == "need")
        across = [
            c.x
            for c in charts.values()
            if c.x[0] <= need.x[0] + 1e-3 and need.x[1] - 1e-3 <= c.x[1]
        ]
        up = min(c.y for c in charts.values() if need.y[1] <= c.y[1] * 1.001)
        for x in (min(across, key=np.ptp), max(across, key=np.ptp)):
            assert worst(chart, curves_of(prior, heads, failures), (x, up)) < ALLOWED, (
                heads,
                x,
                up,
            )


def test_earlier_posteriors():
    chart = pictures(
        ask("/ten_flips?prior=uniform&successes=3&failures=1&flips=HHTH&question=flip")
    )[1]
    true = [beta(3, 2), beta(3, 1), beta(2, 1), beta(1, 1), beta(4, 2)]
    assert worst(chart, true) < ALLOWED


@pytest.mark.parametrize(("hits", "outs"), [(3, 0), (0, 0), (20, 0), (4, 9), (300, 700), (0, 900)])
def test_the_chance_of_a_batting_record(hits, outs):
    chart = pictures(ask(f"/baseball?successes={hits}&failures={outs}&question=rise"))[1]
    assert worst(chart, [Density(lambda x: stats.binom.pmf(hits, hits + outs, x))]) < ALLOWED


def convolution(first, second, gaps):
    def at(gap):
        low, high = max(0, gap), min(1, 1 + gap)
        corners = [*first.corners, *np.add(second.corners, gap), *np.linspace(low, high, 9)]
        cuts = np.unique(np.clip(corners, low, high))
        parts = integrate.tanhsinh(
            lambda x: first.at(x + 1e-200) * second.at(x - gap + 1e-200),
            cuts[:-1],
            cuts[1:],
            rtol=1e-7,
        )
        return parts.integral.sum()

    return np.array([at(gap) for gap in gaps])


@pytest.mark.parametrize(
    ("prior", "counts"),
    [
        ("uniform", (0, 0, 0, 0)),
        ("uniform", (12, 988, 30, 970)),
        ("uniform", (0, 20, 20, 1000)),
        ("uniform", (5, 0, 0, 5)),
        ("beta_0.5_0.5", (0, 20, 3, 17)),
        ("beta_0.5_0.5", (1, 20, 1, 3)),
        ("beta_1.2_1.1", (0, 0, 0, 4)),
        ("normal_0.26_0.033", (3, 0, 100, 900)),
        ("sketch_0_1_9_1_0_0_0_1_9_1_0", (100, 100, 30, 10)),
        ("beta_0.1_2", (0, 20, 3, 17)),
        ("triangle_0.3", (1, 2, 40, 10)),
        ("sketch_0_1_9_1_0_0_0_1_9_1_0", (2, 2, 1, 1)),
    ],
    ids=str,
)
def test_the_difference_of_two_groups(prior, counts):
    data = "successes={}&failures={}&successes_b={}&failures_b={}".format(*counts)
    chart = pictures(ask(f"/two_groups?prior={prior}&{data}&question=difference"))[1]
    x, y = outline(curves(chart)[0], chart.x, steps=9)
    true = convolution(posterior(prior, *counts[:2]), posterior(prior, *counts[2:]), x)
    across, up = SIZE[0] / np.ptp(chart.x), SIZE[1] / np.ptp(chart.y)
    x, first = np.unique(x, return_index=True)
    slopes = np.gradient(true[first] * up, x * across)
    assert (abs(y - true)[first] * up / np.hypot(1, slopes)).max() < ALLOWED
    assert integrate.trapezoid(*outline(curves(chart)[0], (-1, 1))[::-1]) == pytest.approx(
        1, abs=2e-3
    )


def test_two_lists_of_candidates_differ_by_a_list():
    link = "/two_groups?prior=candidates_0.1_1_0.2_1_0.3_2"
    link += "&successes=0&failures=0&successes_b=0&failures_b=0"
    sticks = pictures(ask(link + "&question=difference"))[1].traces[0]
    real = ~np.isnan(sticks.x)
    assert sticks.x[real] == pytest.approx([-0.2, -0.1, 0, 0.1, 0.2], abs=1e-4)
    assert sticks.y2[real] * 16 == pytest.approx([2, 3, 6, 3, 2], abs=1e-2)


@pytest.mark.parametrize(
    "groups", [[(9, 30), (12, 33), (18, 27), (7, 38)], [(0, 20), (1, 400), (45, 5)]]
)
def test_the_learnt_prior(groups):
    """The core's tests check this density. Only the drawing of it is in question here."""
    rows = "&".join(f"group=G{i}_{s}_{f}" for i, (s, f) in enumerate(groups))
    chart = pictures(ask(f"/many_groups?{rows}&question=learnt"))[1]
    population = learn(*np.transpose(groups))
    x = np.linspace(*population.new_interval(0.995), 2001)
    x = np.union1d(
        x,
        [
            x[0] + np.geomspace(1e-9, 0.02, 500) * np.ptp(x),
            x[-1] - np.geomspace(1e-9, 0.02, 500) * np.ptp(x),
        ],
    )
    y = population.density(x)
    assert worst(chart, [Density(lambda at: np.interp(at, x, y), x[0], x[-1])]) < ALLOWED


def test_a_sawtooth_is_not_smoothed():
    chart = pictures(ask("/your_data?question=more"))[1]
    assert [trace.mark for trace in chart.traces].count("line") == 3
    assert not curves(chart)


@pytest.mark.parametrize("prior", ["uniform", "beta_0.5_0.5", "triangle_0.5", "normal_0.3_0.03"])
def test_a_whole_drag_is_under_100_kb(prior):
    lot = ask(f"/euro?prior={prior}", wanted=Wanted("successes", 140, 0, 250)).lot
    assert lot.size == 251
    assert len(lot.packed) < 100_000
