"""Successes and failures, whose unknown is the chance of a success."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from bayes_core import Beta, Binomial
from bayes_core.arrays import Number, Table
from bayes_explorer.charts.curves import Scaled
from bayes_explorer.link import stops
from bayes_explorer.link.domains import Fault, Real, Refusal
from bayes_explorer.link.keys import Key, Parameter
from bayes_explorer.page.scenario import Remedies, Scenario
from bayes_explorer.posteriors.one_group import COUNT
from bayes_explorer.problems.single import Single


@dataclass(frozen=True)
class Flips:
    """Outcomes in order: H for a success and T for a failure."""

    limit: int = 1000

    def read(self, text: str, top: float) -> str:
        if len(text) > self.limit or text.upper().strip("HT"):
            raise Refusal(f"up to {self.limit:,} letters, each H or T")
        return text.upper()

    def write(self, value: str) -> str:
        return value


_FLIPS = Key("flips", "", Flips(), of_data=True)
_SEED = Key("seed", None, Real(0, 1e9, whole=True), of_data=True)


@dataclass(frozen=True)
class Proportion(Single):
    likelihood = Binomial
    parameters: ClassVar = {
        "successes": Parameter("{successes}", COUNT, stops.counts),
        "failures": Parameter("{failures}", COUNT, stops.counts),
    }
    named: ClassVar = {
        "Flat": "uniform",
        "Jeffreys": "beta_0.5_0.5",
        "Sceptic": "beta_50_50",
        "Trick coin": "beta_0.1_0.1",
        "Three coins": "candidates_0.25_1_0.5_1_0.75_1",
    }
    bounded = True
    formula = "stats.binom.logpmf(count, size, x)"
    counted = "successes, trials"

    successes: Number = 0
    failures: Number = 0
    flips: str = ""  # the latest outcomes, already in the counts
    seed: int | None = None  # of the mystery coin that they come from

    def keys(self) -> tuple[Key[Any], ...]:
        return *super().keys(), _FLIPS, _SEED

    def could_see(self, count: float, size: float) -> bool:
        return size % 1 == 0 and count <= size <= 2e12

    def count_faults(self, s: Scenario, end: str = "") -> Remedies:
        if not end and (
            self.flips.count("H") > self.successes or self.flips.count("T") > self.failures
        ):
            rule = "must be among the successes and failures that were counted."
            yield Fault(f"flips {rule}", f"The latest results {rule}"), {"flips": ""}

    def scaled(self) -> Scaled:
        a, b = self.successes + 1, self.failures + 1
        mean = a / (a + b)
        return Scaled(Beta(a, b), mean, np.sqrt(mean * (1 - mean) / (a + b + 1)), 1)

    def order(self, s: Scenario) -> Table:
        """The latest outcomes whose order is known: the visitor's file, or the link's flips."""
        tally = s.visit.upload and s.visit.upload.confirmed and s.visit.upload.confirmed.tally
        counts = None if np.ndim(self.data.size) else (self.successes, self.data.size)
        if tally and tally.order is not None and tally.total[1:] == counts:
            return np.asarray(tally.order)
        return np.array([flip == "H" for flip in self.flips], dtype=bool)

    def data_after(self, s: Scenario, step: Number) -> Binomial:
        """The first `step` trials.

        Where only totals are known, the made-up order wanders about their average and ends on them.
        """
        known = self.order(s)
        size, count = self.data.size - len(known), self.successes - known.sum()
        early = np.minimum(step, size)
        rate = count / np.maximum(size, 1)
        # A slow wave in log time stays within one success a step, as a real tally must.
        wave = (
            np.sin(1.5 * np.log1p(early) + 1) * np.sqrt(early) * (1 - early / np.maximum(size, 1))
        )
        made_up = np.floor(early * rate + 0.6 * rate * (1 - rate) * wave + 0.5)
        running = np.concatenate([[0], known.cumsum()])
        return Binomial.of(made_up + running[np.asarray(step - early, dtype=int)], step)
