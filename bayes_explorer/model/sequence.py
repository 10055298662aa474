"""The order in which the outcomes came: known, simulated, or made up."""

import hashlib

import numpy as np

from bayes_core.arrays import Number
from bayes_explorer.model.scenario import Scenario


def _uniform(seed: int, index: int) -> float:
    """A random number that is the same on every computer and release, so a link replays."""
    return int.from_bytes(hashlib.sha256(f"{seed}:{index}".encode()).digest()[:6]) / 2**48


def hidden_value(seed: int) -> float:
    return round(0.05 + 0.9 * _uniform(seed, 0), 2)


def simulated(seed: int, done: int, count: int) -> str:
    """The flips that follow the first `done` of a seeded coin."""
    truth = hidden_value(seed)
    return "".join("TH"[_uniform(seed, done + i + 1) < truth] for i in range(count))


def known_order(s: Scenario) -> Number:
    """The latest outcomes whose order is known: the visitor's file, or the link's flips."""
    tally = s.upload.confirmed.tally if s.upload and s.upload.confirmed else None
    counts = None if np.ndim(s.data.size) else (s.successes, s.data.size)
    if tally and tally.order is not None and tally.total[1:] == counts:
        return tally.order
    return np.array([flip == "H" for flip in s.flips], dtype=bool)


def successes_after(s: Scenario, step: Number) -> Number:
    """The successes among the first `step` trials.

    Where only totals are known, the made-up order wanders about their average and ends on them.
    """
    known = known_order(s)
    size, count = s.data.size - len(known), s.successes - known.sum()
    early = np.minimum(step, size)
    rate = count / np.maximum(size, 1)
    # A slow wave in log time stays within one success a step, as a real tally must.
    wave = np.sin(1.5 * np.log1p(early) + 1) * np.sqrt(early) * (1 - early / np.maximum(size, 1))
    made_up = np.floor(early * rate + 0.6 * rate * (1 - rate) * wave + 0.5)
    running = np.concatenate([[0], known.cumsum()])
    return made_up + running[np.asarray(step - early, dtype=int)]
