"""Watching the update happen, one outcome at a time: from a real coin, or a mystery one."""

import hashlib
import secrets

from bayes_core import weigh
from bayes_explorer.charts.figure import series
from bayes_explorer.display.markup import Child, answer, prose, tag
from bayes_explorer.display.text import capital, strong
from bayes_explorer.link.domains import Real
from bayes_explorer.page.controls import button, buttons, counting_button, group, panel, toggle
from bayes_explorer.page.edits import action
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import REVEAL, Scenario
from bayes_explorer.posteriors.chart import BeliefChart
from bayes_explorer.posteriors.one_group import one
from bayes_explorer.posteriors.results import selected
from bayes_explorer.posteriors.wording import data_story, estimate_sentence
from bayes_explorer.problems.proportion import Flips, Proportion

_STEPS_BACK = (1, 2, 3, 4, 10, 30, 100)  # the earlier curves that are shown, each fainter


def _uniform(seed: int, index: int) -> float:
    """A random number that is the same on every computer and release, so a link replays."""
    return int.from_bytes(hashlib.sha256(f"{seed}:{index}".encode()).digest()[:6]) / 2**48


def hidden_value(seed: int) -> float:
    return round(0.05 + 0.9 * _uniform(seed, 0), 2)


def _fading_chart(s: Scenario, coin: Proportion) -> BeliefChart:
    result = selected(s)
    chart = BeliefChart(s, [result.exact], priors=False)
    for age, back in enumerate(back for back in _STEPS_BACK if back <= len(coin.flips)):
        earlier = weigh(result.prior, coin.data_after(s, one(s).data.size - back))
        look = series(0) | {"strokeWidth": 1.6, "opacity": 0.6 * 0.82**age}
        chart.belief(earlier, look, "Earlier" * (age == 0))
    chart.posterior(0, "Posterior now")
    chart.shade(0, result.exactly.region)
    return chart


def _flips(s: Scenario) -> list[Child]:
    w, coin = s.words, s.posing(Proportion)
    chart = _fading_chart(s, coin)
    said = f"{capital(data_story(s))}. {estimate_sentence(selected(s))}"
    if coin.seed is None:
        adding = [
            counting_button(capital(w.successes), add_flips, "H"),
            counting_button(capital(w.failures), add_flips, "T"),
        ]
    else:
        adding = [counting_button(f"{w.draw} {n}", simulate, n) for n in ("1", "10", "100")]
        adding.append(toggle("Reveal", "reveal", s[REVEAL]))
    if coin.seed is not None and s[REVEAL]:
        chart.figure.upright(hidden_value(coin.seed), "True value", color="accent", strokeWidth=2.5)
        said += f" The true value is {strong(s.style.setting(hidden_value(coin.seed)))}."
    latest = " ".join(coin.flips[-24:].translate(str.maketrans("HT", w.marks)))
    return panel(
        [
            group(
                "What came up?",
                buttons(*adding, counting_button("Undo", undo_flip, enabled=bool(coin.flips))),
            ),
            buttons(button("Start again from no data", start_real)),
            buttons(button(f"Start a new {w.mystery}", start_mystery)),
        ],
        chart.figure.node(said),
        answer(said),
        tag("p.note", f"In order: {'… ' * (len(coin.flips) > 24)}{latest}" * bool(latest)),
        prose(
            f"Each result tilts the curve: to the right for {w.successes}, and to the left for",
            f"{w.failures}. A {w.mystery} has a hidden true value, and its link replays the same"
            " results.",
        ),
    )


def _continued(s: Scenario, outcomes: str, step: int, flips: str) -> Scenario:
    """With some outcomes added or taken away. They come from where the others did."""
    coin = s.posing(Proportion)
    return s.with_data(
        successes=coin.successes + step * outcomes.count("H"),
        failures=coin.failures + step * outcomes.count("T"),
        flips=flips[-Flips().limit :],
        seen=coin.seen,
        seed=coin.seed,
        reveal=s[REVEAL],
    )


@action
def add_flips(s: Scenario, text: str) -> Scenario:
    new = Flips().read(text, s.top)
    return _continued(s, new, 1, s.posing(Proportion).flips + new)


@action
def undo_flip(s: Scenario, text: str) -> Scenario:
    flips = s.posing(Proportion).flips
    return _continued(s, flips[-1:], -1, flips[:-1])


@action
def simulate(s: Scenario, text: str) -> Scenario:
    """The flips of a mystery coin that follow all those so far."""
    coin, count = s.posing(Proportion), int(Real(1, 100, whole=True).read(text, s.top))
    seed, done = coin.seed or 0, int(coin.all_data.size)
    draws = (_uniform(seed, done + i + 1) < hidden_value(seed) for i in range(count))
    return add_flips(s, "".join("TH"[draw] for draw in draws))


@action
def start_real(s: Scenario, text: str) -> Scenario:
    return s.with_data(successes=0, failures=0)


@action
def start_mystery(s: Scenario, text: str) -> Scenario:
    return s.with_data(successes=0, failures=0, seed=secrets.randbelow(100_000))


def _script(s: Scenario) -> str:
    """It has only the flips so far, so it cannot give a mystery away."""
    return f"""
        flips = {s.posing(Proportion).flips!r}  # the latest outcomes, in order
        count, size = data[0] - flips.count("H"), data[1] - len(flips)
        for flip in flips:
            count, size = count + (flip == "H"), size + 1
            x, posterior, _ = update(prior, (count, size))
            print(flip, "makes it", count, "in", size, "and the mean", posterior @ x)"""


FLIPS = Question("flip", "One {trial} at a time", _flips, Proportion, _script, cost=2)
