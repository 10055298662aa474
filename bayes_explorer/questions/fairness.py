"""MacKay's question: is the unknown exactly one value, or could it be anything?"""

import numpy as np
from scipy.special import expit, logit

from bayes_core import (
    Beta,
    Binomial,
    Candidates,
    DiscretePosterior,
    Prediction,
    p_value,
    update,
    weigh,
)
from bayes_core.arrays import Number, Table, lead, pick, quiet
from bayes_explorer.charts.arcs import Curve, arc_points
from bayes_explorer.charts.figure import Figure, series
from bayes_explorer.charts.marks import Axis
from bayes_explorer.display.markup import Child, Node, answer, prose, row, table, tag
from bayes_explorer.display.numbers import (
    chance,
    factor,
    from_log,
    precise_chance,
    share,
    short,
    significant,
    uncertain,
    whole,
)
from bayes_explorer.display.text import capital, either, strong
from bayes_explorer.link import stops
from bayes_explorer.link.domains import Real
from bayes_explorer.link.keys import Key, slid
from bayes_explorer.page.controls import panel, slider
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import Scenario, during
from bayes_explorer.page.sliders import slider_of, tidy
from bayes_explorer.posteriors.counts import count_bars
from bayes_explorer.posteriors.keys import FOCUS, NULL
from bayes_explorer.posteriors.one_group import at_once, one
from bayes_explorer.posteriors.prior_controls import prior_chips
from bayes_explorer.posteriors.priors import PRIORS
from bayes_explorer.posteriors.results import Result, all_results, evidence, raw_rate, selected
from bayes_explorer.posteriors.wording import data_phrase, favour, prior_name
from bayes_explorer.problems.proportion import Proportion


@quiet
def _best_case(s: Scenario) -> Number:
    data = one(s).all_data
    return tidy(np.where(data.size > 0, raw_rate(data), s[NULL]))


FAIR: Key[Number] = slid(
    "fair",
    0.5,
    "Prior chance that it is",
    Real(0, 1),
    stops.steps(0, 1, 0.01),
    "%",
    spelt=during("fair"),
)
RIVAL: Key[Number | None] = slid(
    "rival", None, "A single rival value", Real(), stops.near_data, "x", resting=_best_case
)
_STEPS = arc_points(np.linspace(0, 1, 5))


def _rival(result: Result) -> str:
    """Candidates may include the point, and then they do not say that it is false."""
    listed = isinstance(result.exact, DiscretePosterior)
    return "the list of candidates" if listed else _names(result.scenario)[0]


def _weighing(result: Result) -> str:
    """A prior's Bayes factor against the point, as a sentence."""
    s = result.scenario
    return favour(result.exact.log_bayes_factor(s[NULL]), _rival(result), _names(s)[1])


@quiet
def _predictions(s: Scenario) -> Node:
    """What each hypothesis expected, before the data."""
    result = selected(s)
    wide, point = _rival(result), _names(s)[1]
    size = np.maximum(one(s).data.size, 1)
    beliefs = result.exact.before, weigh(Candidates([s[NULL]]), Binomial())
    curves = [count_bars(Prediction(belief, size)) for belief in beliefs]
    top = np.fmax(*(chances.max(axis=0) for _, _, chances in curves))
    title = f"{capital(s.words.successes)} in {whole(size)} {s.words.trials}"
    figure = Figure(Axis(0, size, title, "count"), Axis.up_to(top, "Predicted", "percent"))
    figure.must_show(0, size, top)
    looks = series(s[FOCUS] - 1), {"color": "ink", "strokeWidth": 2}
    for (counts, _, chances), name, look in zip(curves, (wide, point), looks, strict=True):
        figure.add("line", counts, chances, name=capital(name), **look)
    figure.upright(one(s).data.count, f"Seen: {whole(one(s).data.count)}", color="accent")
    return figure.node(
        f"Chart of the counts that each hypothesis predicted. {whole(one(s).data.count)} were seen."
    )


@quiet
def _sensitivity(s: Scenario) -> tuple[Node, str]:
    """The Bayes factor under Beta priors centred on the point, from vague to narrow."""
    centre, data = np.clip(s[NULL], 1e-6, 1 - 1e-6), one(s).data
    last = np.maximum(np.ceil(np.log10(data.size + 1)) + 1, 3)

    def log_factor(power: Table) -> Table:
        return np.asarray(update(Beta.about(centre, 2 * 10**power), data).log_bayes_factor(s[NULL]))

    powers = -1 + lead(_STEPS, max(np.ndim(last), np.ndim(centre))) * (last + 1) + 0 * centre
    logs = log_factor(powers)
    best, gap = pick(powers, logs.argmax(axis=0)), (last + 1) * np.diff(_STEPS).max()
    for width in (gap, gap / 10):  # the top of a parabola through three points, twice
        left, middle, right = log_factor(best + lead(np.array([-1.0, 0, 1]), np.ndim(best)) * width)
        shift = np.nan_to_num(width * (right - left) / (2 * (2 * middle - left - right)))
        best = np.clip(
            best + np.where(2 * middle > left + right, np.clip(shift, -gap, gap), 0), -1, last
        )
    most = log_factor(best)

    wide, point = _names(s)
    heights = np.where(np.isfinite(logs), logs / np.log(10), np.nan).clip(-300, 300)
    low, high = (
        np.floor(np.fmin(heights.min(axis=0), -0.5)),
        np.ceil(np.fmax(heights.max(axis=0), 0.5)),
    )
    title = either(s[NULL] == 0.5, "a in the prior Beta(a, a)", "Half the prior's weight")
    figure = Figure(Axis(-1, last, title, "power"), Axis(low, high, "Bayes factor", "power"))
    figure.must_show(-1, last, high)
    figure.add("rule", [-1], [0], [last], [0], color="muted", strokeWidth=1)
    figure.curve(Curve(powers, heights), f"Over 1 favours {wide}", color="ink", strokeWidth=2)
    figure.add(
        "dot",
        [best],
        [np.where(np.isinf(most), np.nan, np.minimum(most / np.log(10), 300))],
        name="Highest",
        color="accent",
        size=70,
    )
    near = either(s[NULL] == 0.5, f" (near a\u00a0=\u00a0{short(10**best, 2)})")
    said = either(
        most > 0,
        f"No prior on the curve favours {wide} by more than {strong(factor(most))}{near}.",
        f"No prior on the curve favours {wide} at all.",
    )
    said = either(np.isinf(most), f"The data rule out {point}, whatever the prior.", said)
    return figure.node(said), said


def _p_value(s: Scenario, point: str) -> str:
    p = p_value(Binomial.of(one(s).data.count, one(s).data.size), s[NULL])
    side = either(one(s).data.count > s[NULL] * one(s).data.size, "high or higher", "low or lower")
    meaning = either(
        p < 1,
        f"twice the chance, if {point} is right, of a count this {side}",
        f"the count is in the very middle of what {point} predicts",
    )
    return f"The p-value is {strong(significant(np.maximum(p, 5e-324), 2))}: {meaning}."


@quiet
def _fairness(s: Scenario) -> list[Child]:
    # Earlier data have a say between the hypotheses too, so both start from before them.
    page, s = s, at_once(s)
    result, (wide, point) = selected(s), _names(s)
    rival = slider_of(s, "rival")
    assert rival
    fixed = one(s).data.log_likelihood(rival.value) - one(s).data.log_likelihood(s[NULL])
    rows = [
        row([f"{capital(prior_name(s, i))} prior", _weighing(each)])
        for i, each in enumerate(all_results(s))
    ]
    shown = s.style.value(rival.value, 0.01) if s[RIVAL] is None else s.style.setting(rival.value)
    rows.append(
        row(
            [
                f"Fixed at {shown}" + " (the best case)" * (s[RIVAL] is None),
                favour(fixed, wide, point),
            ]
        )
    )

    odds = logit(s[FAIR]) - result.exact.log_bayes_factor(s[NULL])
    after = np.where(np.isinf(odds), expit(odds), uncertain(expit(odds)))
    averaged = expit(odds) * s[NULL] + expit(-odds) * np.nan_to_num(result.exact.mean)
    belief = (
        f"A {share(s[FAIR])} chance of {point} becomes {strong(chance(after))}. Averaged over both"
        f" hypotheses, the {s.words.unknown} is"
        f" {strong(s.style.precise(averaged, result.exact.sd))}."
    )
    curve, limit = _sensitivity(s)
    rival_expected = precise_chance(evidence(result.exact, result.data))
    point_expected = precise_chance(
        from_log(one(s).data.log_likelihood(s[NULL]), one(s).data.size == 0)
    )
    return panel(
        [
            prior_chips(s) if len(s[PRIORS]) > 1 else None,
            slider(page, "rival"),
            slider(page, "null"),
            slider(page, "fair", f"Prior chance of {point}"),
            answer(either(np.isnan(odds), "The data rule out all that the prior allows.", belief)),
        ],
        tag("div.pair", _predictions(s), curve),
        tag("div.verdicts", table("Bayes factors", ["The rival", "Bayes factor"], rows)),
        tag(
            "p",
            f"{capital(_rival(result))} gave this count a chance of {rival_expected}, and"
            f" {point} gave it {point_expected}. {limit}",
        ),
        tag("p", f"{_p_value(s, point)} It is not the chance of {point}."),
        tag("p.note", f"This weighs all {data_phrase(s, one(s).data)}, the earlier ones too.")
        if one(page).seen
        else None,
        prose(
            "A Bayes factor divides one prediction by the other, so a vague hypothesis pays for",
            "spreading its bets. A p-value never asks how well a rival explains the data.",
        ),
    )


def _script(s: Scenario) -> str:
    rival = slider_of(s, "rival")
    assert rival
    return f"""
        null, rival, chance_of_null = {s[NULL]}, {rival.value}, {s[FAIR]}
        log_null = log_likelihood(null, *data)
        print("Bayes factors against exactly", null, "(under 1, they favour it)")
        for each in priors:
            print(" ", each.__name__, np.exp(update(each, data)[2] - log_null))
        print("  rival", np.exp(log_likelihood(rival, *data) - log_null))
        log_odds = special.logit(chance_of_null) + log_null - log_total
        print("chance of null after the data", special.expit(log_odds))
        counts = stats.binom(data[1], null)
        print("p-value", min(1, 2 * counts.cdf(data[0]), 2 * counts.sf(data[0] - 1)))"""


def _names(s: Scenario) -> tuple[str, str]:
    """What to call the wide hypothesis and the point."""
    usual = "another value", f"exactly {s.style.setting(s[NULL])}"
    wide, point = map(either, [s[NULL] == 0.5] * 2, s.words.halves or usual, usual)
    return wide, point


def _title(s: Scenario) -> str:
    usual = "Is it exactly one value?"
    return (
        either(s[NULL] == 0.5, ", or ".join(s.words.halves) + "?", usual)
        if s.words.halves
        else usual
    )


FAIRNESS = Question(
    "fair",
    _title,
    _fairness,
    Proportion,
    _script,
    (FAIR, RIVAL),
    cost=8,
    in_report=True,
    subject=at_once,
)
