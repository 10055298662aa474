"""Random links: everyday values, and the edges of what is allowed."""

from urllib.parse import urlencode

from hypothesis import strategies as st

from bayes_explorer.lessons import page_at
from bayes_explorer.link.paths import TITLES

_COUNTS = "0 0 1 2 7 45 140 2397 1000000 1000000000000"
_EXPOSURES = "0 1e-9 0.5 1 3 1000 1e9"
_EITHER = (
    "uniform normal_0.26_0.033 normal_0.9_1e-6 sketch_0_1_9_1_0_0_0_1_9_1_0 sketch_1_0"
    " candidates_0.25_1_0.5_2_0.75_1 candidates_0_1_1_1 candidates_0.56_1"
)
_PRIORS = {
    "proportion": _EITHER
    + (
        " triangle_0.5 triangle_0 beta_0.5_0.5 beta_0.01_0.01 beta_2_998 beta_1e9_1e9"
        " range_0.4_0.6_0.9"
    ),
    "rate": _EITHER + " gamma_1.4_1 gamma_0.5_1e-21 gamma_0.01_100 gamma_1e6_1e-3",
}
_OFTEN = [
    "prior",
    "successes",
    "failures",
    "events",
    "exposure",
    "group",
    "hypothesis",
    "clue",
    "observed",
]
_VALUES = {
    "hypothesis": "ill_1 well_99 other_0 d6_1/3 a_b_1e9",
    "clue": "positive_0.95_0.05 never_0_0 ratio_2_1/3 three_1_1/2_0",
    "observed": "positive positive never ratio three",
    **dict.fromkeys(
        ["successes", "failures", "successes_b", "failures_b", "events", "events_b"], _COUNTS
    ),
    **dict.fromkeys(["exposure", "exposure_b"], _EXPOSURES),
    **dict.fromkeys(["null", "rival", "margin"], "0 0.0025 0.5 1"),
    **dict.fromkeys(["support", "span"], "0_1 0.5_1 0_0.001 0.2_0.7"),
    **dict.fromkeys(["present", "reveal", "pool"], "no no yes"),
    "group": "A_0_0 B_0_20 C_45_0 D_9_11 E_4000_9000",
    "seen": "3_10 0_0",
    "grid": "2 3 50 101 200 1001",
    "level": "0.01 0.5 0.95 0.999999",
    "interval": "eti hdi",
    "markers": "exact grid",
    "between": "0_1 0.5_0.5 0.001_0.0025 0.57_0.7",
    "future": "1 3 1000 1000000",
    "threshold": "1e-9 0.0025 0.5 0.999",
    "direction": "under over",
    "certainty": "0.6 0.999",
    "fair": "0 0.5 1",
    "track": "mean sd median mode between",
    "units": "percent ppm one_in",
    "quiz": "no no ask answered",
    "better": "higher lower",
    "shrink": "yes no",
    "flips": "H TT",
    "seed": "7",
}


@st.composite
def links(draw):
    path = draw(st.sampled_from(list(TITLES)))
    page = page_at(path)
    priors = _PRIORS["proportion" if page.opening.top == 1 else "rate"]
    values = _VALUES | {"prior": priors, "prior_b": priors}
    names = [name for name in values if name in page.keys]
    often = [name for name in names if name in _OFTEN]
    chosen = draw(st.lists(st.sampled_from(names + 4 * often), max_size=9))
    pairs = [(name, draw(st.sampled_from(values[name].split()))) for name in chosen]
    questions = [question.name for group in page.questions.values() for question in group]
    return f"/{path}?" + urlencode([*pairs, ("question", draw(st.sampled_from(questions or [""])))])
