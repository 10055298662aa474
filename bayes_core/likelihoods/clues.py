from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

import numpy as np
from scipy.special import xlogy

from bayes_core.arrays import Number, plain, stack
from bayes_core.likelihoods.likelihood import require_count
from bayes_core.values import number, require


@dataclass(frozen=True, eq=False, init=False)
class Clues:
    """Π table[hypothesis][clue], over the clues seen, which are independent given a hypothesis.

    The table holds chances, or likelihood ratios. `seen` lists the clues, or maps each to a count.

    >>> from bayes_core import update
    >>> bowls = {"first": {"vanilla": 3 / 4}, "second": {"vanilla": 1 / 2}}
    >>> round(update({"first": 1, "second": 1}, Clues(bowls, ["vanilla"])).at("first"), 6)
    0.6
    """

    table: Mapping[Hashable, Mapping[Hashable, Number]]
    seen: Mapping[Hashable, Number]

    def __init__(self, table: Mapping[Any, Mapping[Any, Number]], seen: Iterable[Any] = ()) -> None:
        nested = isinstance(table, Mapping) and all(isinstance(r, Mapping) for r in table.values())
        require(nested, "the table must be like {hypothesis: {clue: likelihood}}", table)
        require(not isinstance(seen, str), "the clues seen must be in a list", seen)
        rows = {name: _numbers("a likelihood", row) for name, row in table.items()}
        vars(self).update(table=MappingProxyType(rows), seen=_numbers("a count", Counter(seen)))
        for clue, count in self.seen.items():
            require_count(f"the count of {clue!r}", count)
            for name, row in rows.items():
                require(clue in row, f"{name!r} needs a likelihood of {clue!r}", dict(row))

    def log_likelihood(self, hypothesis: Hashable) -> Number:
        """Σ count × ln table[hypothesis][clue]."""
        require(hypothesis in self.table, "a hypothesis must be in the table", hypothesis)
        row = self.table[hypothesis]
        # Clues not seen add 0, but a batch among them still gives the answer its shape.
        terms = (xlogy(self.seen.get(clue, 0), chance) for clue, chance in row.items())
        return plain(stack(tuple(terms)).sum(axis=0))

    def __reduce__(self) -> tuple[type, tuple[object, object]]:  # a proxy cannot be pickled
        return Clues, ({name: dict(row) for name, row in self.table.items()}, dict(self.seen))

    def __repr__(self) -> str:
        return f"Clues{self.__reduce__()[1]}"


def _numbers(name: str, values: Mapping[Any, Number]) -> Mapping[Hashable, Number]:
    kept = {key: number(name, value) for key, value in values.items()}
    for value in kept.values():
        require((value >= 0) & (value < np.inf), f"{name} must be 0 or more", value)
    return MappingProxyType(kept)
