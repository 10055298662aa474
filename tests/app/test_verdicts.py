"""Over seeded random links, each verdict, direction and comparison word agrees with the numbers."""

import random
import re
from urllib.parse import urlencode

import numpy as np
import pytest
from scipy import stats

COUNTS = [0, 0, 0, 1, 2, 3, 8, 20, 125, 1000, 9980]
PRIORS = ["uniform", "beta_0.5_0.5", "beta_2_998", "beta_50_50", "triangle_0.3", "sketch_1_0_0_2"]
PRIORS += ["normal_0.26_0.033", "candidates_0.25_1_0.5_8_0.75_1", "candidates_0.1_1_0.26_1"]
RATE_PRIORS = ["gamma_1.4_1", "uniform", "gamma_50_2", "normal_3_1", "candidates_1_1_3_1_20_1"]
VALUES = [1e-6, 0.0025, 0.1, 0.25, 0.26, 0.5, 0.75, 0.99]
PERCENT = r"(just \w+ [\d.]+%|over 99.99%|[\d.]+%|less than 10\S+|[\d.]+ × 10[⁻⁰¹²³⁴-⁹]+)"
seeds = pytest.mark.parametrize("seed", range(40))


def chance(text):
    """A printed probability, as a value that equals whatever it could have been rounded from."""
    if "10⁻" in text or text == "over 99.99%":
        return pytest.approx(float("over" in text), abs=1e-4)
    number = re.search(r"[\d.]+", text)[0]
    half = 0.05 if "just" in text else 0.51 * 0.1 ** len(number.partition(".")[2])
    return pytest.approx(float(number) / 100, abs=half / 100)


class Case:
    """A random link, with its text and its JSON."""

    def __init__(self, report, seed, path, pair=False, **choices):
        pick, self.is_rate = random.Random(f"{path}{seed}{[*choices]}").choice, path == "world_cup"
        self.keys = {"prior": pick(RATE_PRIORS if self.is_rate else PRIORS)}
        self.data = []
        for end in ("", "_b")[: 1 + pair]:
            count, other = pick(COUNTS[:9]), pick([0.25, 1, 4, 30] if self.is_rate else COUNTS)
            names = ("events", "exposure") if self.is_rate else ("successes", "failures")
            self.keys |= {names[0] + end: count, names[1] + end: other}
            self.data.append((count, other if self.is_rate else count + other))
        self.keys |= {name: pick(values) for name, values in choices.items()}
        link = f"/{path}?{urlencode(self.keys)}"
        self.text, self.result = report(link), report(link, "--json")["results"][0]
        self.exact = self.result["exact"]
        self.raws = [count / size if size else np.nan for count, size in self.data]

    def find(self, pattern):
        found = re.search(pattern, self.text)
        assert found, (pattern, self.keys, self.text)
        return found.groups()


@seeds
@pytest.mark.parametrize("path", ["your_data", "world_cup"])
def test_a_verdict_needs_the_certainty_and_the_data(report, seed, path):
    thresholds = VALUES + [3, 20] * (path == "world_cup")
    case = Case(
        report, seed, path, threshold=thresholds, direction=["under", "over"], certainty=[0.6, 0.95]
    )
    keys, (raw,), decision = case.keys, case.raws, case.exact["decision"]
    way, said, shown = case.find(rf"Is it (\w+) [^?]+\? ([\w ]+)\. The probability is {PERCENT},")
    p, lean = decision["probability"], (raw - keys["threshold"]) * (1 if way == "over" else -1)
    yes, no = p >= keys["certainty"], 1 - p >= keys["certainty"]
    expected = "yes" if yes and lean >= 0 else "no" if no and lean <= 0 else "not settled yet"
    assert (way, said.lower(), decision["verdict"]) == (keys["direction"], expected, expected)
    assert p == chance(shown)
    assert ("no data yet" in case.text) == np.isnan(raw)
    assert ("comes from the prior" in case.text) == ((yes and lean < 0) or (no and lean > 0))
    assert ("already yes" in case.text) == (expected == "yes")
    if "comes from the prior" in case.text:
        (side,) = case.find(r"is (\w+) the threshold")
        assert side == ("under" if raw < keys["threshold"] else "over")


@seeds
@pytest.mark.parametrize("path", ["two_groups", "world_cup"])
def test_every_comparison_follows_the_chosen_direction(report, seed, path):
    case = Case(report, seed, path, True, better=["higher", "lower"], label=["A"], label_b=["B"])
    exact, better, sign = case.exact, case.keys["better"], 1 - 2 * (case.keys["better"] == "lower")
    way, shown = case.find(rf"is (\w+) for A than for B with probability {PERCENT}")
    assert (way, exact["choice"]["a_is_better"]) == (better, chance(shown))
    if "candidates" not in case.keys["prior"]:
        p = exact["a_beats_b"] if better == "higher" else 1 - exact["a_beats_b"]
        assert p == chance(shown)
        if abs(p - 0.5) > 0.001:
            opposed = (p - 0.5) * sign * (case.raws[0] - case.raws[1]) < 0
            assert ("point the other way" in case.text) == opposed
    assert ("only the prior" in case.text) == np.isnan(case.raws).any()
    gain = sign * exact["difference_mean"]
    if abs(gain) > 0.01 * max(exact["loss_a"], exact["loss_b"]) > 1e-200:
        assert case.find(r"safer choice is (\w)") == ("A" if gain > 0 else "B",)
    if scores := re.search(rf"A wins {PERCENT} of the time, B wins {PERCENT},", case.text):
        first, second = (
            np.resize([*side["exact"]["predictive"], *[0] * 1000], 1000)
            for side in (case.result, case.result["b"])
        )
        table = np.outer(first, second)
        wins = [np.tril(table, -1).sum(), np.triu(table, 1).sum()][::sign]
        assert wins == [chance(text) for text in scores.groups()]


@seeds
def test_a_bayes_factor_and_a_p_value_name_their_sides(report, seed):
    case = Case(report, seed, "euro", null=VALUES[2:])
    (count, size), null = case.data[0], case.keys["null"]
    log = case.exact["log_bf10"]
    (said,) = case.find(r"prior (The data favour .*?)(?: by a factor|\. )")
    point = "fair" if null == 0.5 else "exactly"
    assert said.startswith("The data favour neither") == (abs(log) < 5e-5)
    assert said.startswith(f"The data favour {point}") == (log < -5e-5)
    p, meaning = case.find(r"p-value is (.*?): (.*?)\. It is not")
    if "twice" in meaning and "10" not in p.split()[-1][:2] * ("×" in p or "less" in p):
        law = stats.binom(size, null)
        tail = law.sf(count - 1) if "high" in meaning else law.cdf(count)
        assert float(p) == pytest.approx(2 * tail, rel=0.06)
    assert "swamp" not in case.text  # there is only one prior

    half = report(f"/euro?{urlencode(case.keys | {'null': 0.5})}", "--json")["results"][0]["exact"]
    if "candidates" not in case.keys["prior"] and abs(half["log_bf10"]) > 0.005:
        (favoured,) = case.find(r"The data favour (\w+) over")
        assert favoured == ("biased" if half["log_bf10"] > 0 else "fair")


@seeds
def test_the_words_for_a_range_match_its_ends(report, seed):
    case = Case(report, seed, "baseball", null=VALUES[2:], between=["0.25_0.5", "0.1_0.26"])
    (shown,) = case.find(rf"is over \S+ and at most \S+ with probability {PERCENT}")
    assert case.exact["between"] == chance(shown)
    (shown,) = case.find(rf"really below \S+ is {PERCENT}")
    just_under = case.keys["null"] - 1e-9
    link = f"/baseball?{urlencode(case.keys | {'between': f'{just_under}_1'})}"
    assert report(link, "--json")["results"][0]["exact"]["below"] == chance(shown)
    if moved := re.search(r"average (rises|falls) from ([\d.]+) to ([\d.]*\d)", case.text):
        assert moved[1] == ("rises" if float(moved[3]) > float(moved[2]) else "falls")
        assert moved[2] != moved[3]
