"""The exported script runs on its own, and prints the numbers of the report and of the view."""

import json
import random
import re
import subprocess
import sys
from urllib.parse import quote, urlencode

import numpy as np
import pytest
from scipy import stats

from tests.app.reading import ask
from tests.app.taking import VIEWS, taken

# Runs each file as a script would be run, where the project cannot be imported.
RUNNER = """
import contextlib, io, json, runpy, sys
sys.modules["bayes_core"] = sys.modules["bayes_explorer"] = None
printed = []
for path in sys.argv[1:]:
    with contextlib.redirect_stdout(io.StringIO()) as out:
        runpy.run_path(path, run_name="__main__")
    printed.append(out.getvalue())
print(json.dumps(printed))
"""
EITHER = "uniform normal_0.26_0.033 normal_0.9_1e-3 sketch_0_1_9_1_0_0_0_1_9_1_0 sketch_1_0"
EITHER += " candidates_0.75_1_0.25_1_0.5_2 candidates_0_1_1_1"
PROPORTIONS = f"{EITHER} triangle_0.5 triangle_0 triangle_1 beta_0.5_0.5 beta_0.01_3 beta_2_998"
PROPORTIONS += " beta_4_0.2 range_0.4_0.6_0.9 range_0.01_0.99_0.5"
RATES = f"{EITHER} gamma_1.4_1 gamma_0.5_1e-21 gamma_0.01_100 gamma_1_1e-21"
COUNTS = "0 0 1 2 7 45 140 2397 1000000 1000000000000"


def run(folder, *scripts):
    names = [f"script_{i}.py" for i in range(len(scripts))]
    for name, script in zip(names, scripts, strict=True):
        (folder / name).write_text(script, "utf-8")
    command = [sys.executable, "-I", "-W", "error", "-c", RUNNER, *names]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def after(label, printed):
    """The numbers that follow a label, on the first line that has it."""
    line = printed.split(label, 1)[1].split("\n")[0]
    return [float(word) for word in re.findall(r"-?\d[\d.]*(?:e[-+]?\d+)?", line)]


def random_link(chance):
    def pick(choices):
        return chance.choice(choices.split())

    path = pick("euro ten_flips baseball your_data two_groups world_cup world_cup")
    rate = path == "world_cup"
    data = {"events": COUNTS, "exposure": "0.5 1 3 1000 1e9"}
    data = data if rate else {"successes": COUNTS, "failures": COUNTS}
    optional = {
        "seen": "3_10 0_7 5_5",
        "support": "0_1 0.5_1 0_0.001 0.2_0.7" + " 0_10" * rate,
        "span": "0_1 0.5_1 0_0.001 0.2_0.7" + " 0_10 0_3000" * rate,
        "grid": "2 3 50 200 1001",
        "level": "0.5 0.999999",
        "interval": "hdi",
        "between": "0_1 0.5_0.5 0.001_0.0025 0.57_0.7",
    }
    keys = [*data.items(), *[("prior", RATES if rate else PROPORTIONS)] * chance.choice([1, 1, 3])]
    keys += [pair for pair in optional.items() if chance.random() < 0.35]
    if path in ("two_groups", "world_cup") and chance.random() < 0.6:
        keys += [(key + "_b", choices) for key, choices in data.items()]
        keys += [("prior_b", RATES if rate else PROPORTIONS)] * (chance.random() < 0.4)
    return f"/{path}?" + urlencode([(key, pick(choices)) for key, choices in keys])


def test_the_script_prints_the_reports_grid_numbers(report, tmp_path):
    chance = random.Random(1)
    links = [link for _ in range(160) if not ask(link := random_link(chance)).notices]
    assert len(links) > 100
    scripts = [taken(link)["py"] for link in links]
    for link, script, printed in zip(links, scripts, run(tmp_path, *scripts), strict=True):
        results = report(link, "--json")["results"]
        parts = [part for result in results for part in (result, result.get("b")) if part]
        blocks = re.split(r"(?m)^(?=\w*prior)", printed)[1:]
        slack = 0.03 if "numbers this large" in script else 1e-7
        for part, block in zip(parts, blocks, strict=True):
            check_grid(part["grid"], block, slack, link)
            exact, grid = part["exact"], part["grid"]
            if exact and (
                not grid or abs(grid["mean"] - exact["mean"]) > 0.1 * exact["sd"] + 1e-15
            ):
                assert "too coarse" in script, link
        wins = [r["grid"].get("a_beats_b") if r["grid"] else None for r in results]
        for expected, said in zip(wins, re.findall(r"is higher (\S+)", printed), strict=False):
            assert expected is None or float(said) == pytest.approx(expected, abs=slack), link


def check_grid(grid, printed, slack, link):
    if grid is None:
        assert "has no answer" in printed, link
        return
    near = {"rel": 1e-9, "abs": slack * grid["sd"] + 1e-14}
    for name in ("mean", "sd"):
        assert after(f"  {name}", printed) == pytest.approx([grid[name]], **near), link
    assert after("  between", printed) == pytest.approx([grid["between"]], abs=slack), link
    evidence = pytest.approx([grid["log_evidence"]], rel=1e-9, abs=slack)
    assert after("  log_evidence", printed) == evidence, link
    if slack > 1e-7:  # rounding may then break a tie between two points
        return
    assert after("  median", printed) == [grid["median"]], link
    assert after("  mode", printed) == [grid["mode"]] * (grid["mode"] is not None), link
    if "interval=hdi" not in link:
        assert after("  eti", printed) == grid["eti"], link
    elif grid["mode"] is not None:
        assert after("  hdi", printed) == np.ravel(grid["hdi"]).tolist(), link


def test_the_script_is_short_and_runs_as_a_file(tmp_path):
    script = taken("/ten_flips?grid=1001")["py"]
    assert len([line for line in script.splitlines() if line]) <= 32
    assert "too coarse" not in script
    (tmp_path / "mine.py").write_text(script, "utf-8")
    printed = subprocess.check_output([sys.executable, "-I", "mine.py"], cwd=tmp_path, text=True)
    assert after("  mean", printed) == pytest.approx([1 / 12], abs=0.001)


def test_every_views_script_runs_even_on_impossible_data(tmp_path):
    impossible = [
        f"{link}&prior=candidates_0_1"
        for link in VIEWS
        if "group=" not in link and "many" not in link
    ]
    run(tmp_path, *(taken(link)["py"] for link in VIEWS + impossible))


FINE = "&grid=10001"
FAIR = stats.binom.pmf(140, 250, 0.5)
PUMPS = "/world_cup?events=4&exposure=1&events_b=2&exposure_b=1&span=0_25&grid=2001"
AB = "/two_groups?successes=1&failures=0&successes_b=0&failures_b=0&margin=0.5" + FINE
GOALS = np.outer(*(stats.nbinom.pmf(np.arange(99), shape, 2 / 3) for shape in (5.4, 3.4)))
OF_THE_VIEW = [
    ("/euro?question=table&rows=3", "\n0.5 ", [1 / 3, FAIR, FAIR / 3, 1]),
    ("/ten_flips?question=error&track=mean", "\n101 ", [1 / 12 - 0.078834]),
    ("/ten_flips?successes=1&failures=2&flips=HT&question=flip" + FINE, "H makes", [1, 2, 0.5]),
    ("/ten_flips?question=replay&step=3" + FINE, "  mean", [1 / 5]),
    ("/ten_flips?question=range" + FINE, "up to 0.1:", [1 - 0.9**11]),
    ("/ten_flips?question=next&future=3" + FINE, "\n0 ", [11 / 14]),
    ("/euro?question=fair" + FINE, "it)\n  uniform_prior", [1 / 251 / FAIR]),
    ("/euro?question=fair&seen=100_200&successes=40&failures=10" + FINE, "after the data",
     [FAIR / (FAIR + 1 / 251)]),
    ("/euro?question=fair", "p-value", [stats.binomtest(140, 250).pvalue]),
    ("/euro?question=belief" + FINE, "before the data", [0.5, 0.025, 0.975]),
    ("/euro?question=compare" + FINE, "data: uniform_prior", [1 / 251]),
    ("/euro?question=point&successes=0&failures=0", "201 points:", [1 / 201]),
    ("/baseball?question=rise", "mean before", [0.26]),
    ("/ten_flips?question=estimates&successes=6", "frequentist", [6 / 16]),
    ("/your_data?question=decide&span=0_0.01" + FINE, "usual_jeffreys",
     [stats.beta.cdf(0.0025, 3.5, 2397.5)]),
    ("/your_data?question=more&successes=0&failures=5&threshold=0.1" + FINE, "to a yes", [23]),
    (f"{AB}&question=difference", "difference: mean", [1 / 6]),
    (f"{AB}&question=difference&level=0.5", "ratio: low, median, high", [0.75**0.5, 4 / 3, 8 / 3]),
    (f"{AB}&question=choose", "30 is higher by over 0.5:", [5 / 24]),
    (f"{AB}&question=choose", "30 expected loss:", [1 / 12]),
    (f"{AB}&question=choose&better=lower", "30 expected loss:", [1 / 4]),
    (f"{AB}&better=lower", "30 is lower", [1 / 3]),
    (f"{PUMPS}&question=rematch", "France wins", [np.tril(GOALS, -1).sum()]),
    (f"{PUMPS}&question=rematch&better=lower", "France wins", [np.triu(GOALS, 1).sum()]),
]  # fmt: skip


def test_the_script_goes_on_to_the_views_own_numbers(tmp_path):
    outputs = run(tmp_path, *(taken(link)["py"] for link, _, _ in OF_THE_VIEW))
    for (link, label, expected), printed in zip(OF_THE_VIEW, outputs, strict=True):
        assert after(label, printed) == pytest.approx(expected, rel=1e-3), link


def test_the_script_for_many_groups_agrees_with_the_report(report, tmp_path):
    chance, links = random.Random(2), ["/many_groups?level=0.95"]
    for _ in range(16):
        size, rate = chance.choice([20, 500, 10**6]), chance.choice([0.002, 0.3, 0.9])
        counts = [
            round(size * rate * chance.uniform(0.5, 1.1)) for _ in range(chance.randint(2, 9))
        ]
        rows = "".join(f"&group=G{i}_{k}_{size - k}" for i, k in enumerate(counts))
        better, shrink = chance.choice(["higher", "lower"]), chance.choice(["yes", "yes", "no"])
        links.append(f"/many_groups?better={better}&shrink={shrink}{rows}")
    outputs = run(tmp_path, *(taken(link)["py"] for link in links))
    for link, printed in zip(links, outputs, strict=True):
        for group in report(link, "--json")["groups"]:
            *numbers, best = after(f"\n{group['name']} ", printed)
            width = np.ptp(group["eti"])
            assert numbers == pytest.approx([group["mean"], *group["eti"]], abs=width / 200), link
            assert best == pytest.approx(group["best"], abs=0.01), link


@pytest.mark.parametrize("text", ["'); raise SystemExit #", '"""{0}\\', "{x} %s é"])
def test_a_visitors_words_are_only_printed(text, tmp_path):
    links = [
        "/many_groups?group={}_1_2",
        "/two_groups?label={}&question=choose",
        "/world_cup?label_b={}&question=rematch",
    ]
    scripts = (taken(link.format(quote(text)))["py"] for link in links)
    assert all(text in printed for printed in run(tmp_path, *scripts))
