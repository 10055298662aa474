"""Work that needs no server: the library, the file reader and the command line."""

import io
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Callable
from functools import partial
from itertools import count
from statistics import median
from typing import Any

import numpy as np
import pandas as pd
from empiricaldist import Pmf
from scipy.stats import binom

from bayes_core import Binomial, Grid, Prediction, Uniform, update
from bayes_core.arrays import Number
from bayes_explorer import files
from bayes_explorer.lessons import page_at
from bayes_explorer.live.exchange import answer
from bayes_explorer.live.request import Request
from benchmarks.links import unseen
from benchmarks.results import Row, costs, duration, faster
from benchmarks.servers import ROOT, Run

Job = Callable[[], object]
_LINEAR = 11  # times the cost at ten times the size, with a tenth allowed for noise


def _race(first: Job, second: Job, repeats: int) -> tuple[float, float]:
    """Each job's median time. They take turns in short bursts, to meet the same noise."""
    times: tuple[list[float], list[float]] = [], []
    first(), second()
    for _ in range(repeats):
        for job, taken in zip((first, second), times, strict=True):
            began, calls = time.perf_counter(), 0
            while (spent := time.perf_counter() - began) < 0.02:
                job()
                calls += 1
            taken.append(spent / max(calls, 1))
    return median(times[0]), median(times[1])


def _summaries(heads: float, tails: float, points: int | None = None) -> list[Number]:
    flips = Binomial(heads, tails)
    p = update(Uniform(), flips, Grid(points)) if points else update(Uniform(), flips)
    return [p.mean, p.sd, p.median, p.mode, *p.eti(0.95), p.above(0.605)]


def _empiricaldist(heads: int, tails: int) -> list[float]:
    """The update as Think Bayes writes it."""
    x = np.linspace(0, 1, 101)
    p = Pmf(1.0, x) * binom.pmf(heads, heads + tails, x)
    p.normalize()
    return [
        p.mean(),
        p.std(),
        p.median(),
        p.max_prob(),
        *p.credible_interval(0.95),
        p.prob_gt(0.605),
    ]


async def core(run: Run) -> AsyncIterator[Row]:
    repeats = run.count(25, 3)
    grid, exact = partial(_summaries, 140, 110, 101), partial(_summaries, 140, 110)
    theirs = partial(_empiricaldist, 140, 110)
    np.testing.assert_allclose(np.array(grid()), theirs(), rtol=1e-9)
    yield faster(
        "101-point update and summaries, against empiricaldist", *_race(grid, theirs, repeats), 5
    )
    yield faster("Exact answer, against empiricaldist's grid", *_race(exact, theirs, repeats), 1)
    many, few = partial(_summaries, 6e11, 4e11), partial(_summaries, 6, 4)
    yield costs("Exact answer at 10¹² trials, against 10", *_race(many, few, repeats), 2)


def _file(rows: int) -> bytes:
    random = np.random.default_rng(rows)
    columns = {
        "unit": np.arange(rows),
        "line": random.choice(["north", "south", "east"], rows),
        "weight": random.normal(50, 2, rows).round(2),
        "result": random.choice(["pass", "fail"], rows, p=[0.99, 0.01]),
    }
    return pd.DataFrame(columns).to_csv(index=False).encode()


def _count(content: bytes) -> files.Tally:
    """All that an upload does: read, propose what to count, and count."""
    reading = files.interpret(files.read(content), files.Choice(), "one")
    if not reading.tally:
        raise RuntimeError(reading.question)
    return reading.tally


async def scaling(run: Run) -> AsyncIterator[Row]:
    serials = count(1)

    def page(**settings: Any) -> Job:
        query = unseen("euro", 0, **settings).partition("?")[2]

        def reply() -> None:
            edit = ("failures", str(next(serials)))  # keeps it out of the shared cache
            if notices := answer(page_at("euro"), Request(query, (edit,)), "").notices:
                raise RuntimeError(notices)

        return reply

    def predict(trials: int) -> object:
        prediction = Prediction(update(Uniform(), Binomial(140, 110)), trials)
        return prediction.probabilities(), prediction.interval()

    jobs: list[tuple[str, int, Callable[[int], Job]]] = [
        ("Library, grid points", 1000, lambda size: partial(_summaries, 140, 110, size)),
        ("Page, grid points", 1000, lambda size: page(grid=size)),
        ("Library, predicted trials", 100, lambda size: partial(predict, size)),
        ("Page, predicted trials", 1000, lambda size: page(question="next", future=size)),
        ("File rows", run.count(100_000, 10_000), lambda size: partial(_count, _file(size))),
    ]
    for name, size, job in jobs:
        times = _race(job(10 * size), job(size), run.count(7, 2))
        yield costs(f"{name}: {10 * size:,} against {size:,}", *times, _LINEAR)


async def csv(run: Run) -> AsyncIterator[Row]:
    rows = run.count(1_000_000, 100_000)
    content = _file(rows)
    tally = _count(content)
    if tally.total[1:] != (content.count(b"fail"), rows):
        raise RuntimeError("the file was miscounted")
    times = _race(
        partial(_count, content), lambda: pd.read_csv(io.BytesIO(content)), run.count(5, 2)
    )
    yield costs(f"Counting a CSV of {rows:,} rows, against pandas.read_csv", *times, 2)


async def report(run: Run) -> AsyncIterator[Row]:
    def python(*arguments: str) -> Job:
        command = [sys.executable, *arguments]
        return partial(subprocess.run, command, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)

    command = python("-m", "bayes_explorer", "report", unseen("euro", 1))
    ours, floor = _race(command, python("-c", "import numpy, scipy.special"), run.count(5, 1))
    yield Row(
        "The `report` command, against only importing NumPy and SciPy",
        duration(ours),
        duration(floor),
        f"{ours / floor:.2f}× the cost",
    )
