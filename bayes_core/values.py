"""What keeps a value valid and unchanging, arrays and all."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from inspect import get_annotations
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from bayes_core.arrays import Number, Table, Truth, stack

T = TypeVar("T")


def require(holds: Truth, rule: str, value: object) -> None:
    """Refuse a bad value, quoting it."""
    if holds is not True and holds is not np.True_ and not np.asarray(holds).all():
        raise ValueError(f"{rule}, not {value!r}")


def require_share(name: str, value: Number) -> None:
    require((number(name, value) > 0) & (value < 1), f"{name} must be between 0 and 1", value)


def read_only(value: T) -> T:
    """The same value, which if it is an array can no longer be written to."""
    if isinstance(value, np.ndarray):
        value.setflags(write=False)
    return value


def number(name: str, value: Number) -> Number:
    """A checked number, or a copy of a batch that its first owner cannot change."""
    if isinstance(value, (float, int)):
        return value
    if isinstance(value, Fraction):
        return float(value)
    usable = isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "biuf"
    require(usable, f"{name} must be a number, or a NumPy array for a batch", value)
    return read_only(value.copy())


def keep_numbers(owner: object, *names: str) -> None:
    """Pass some fields of a frozen dataclass through `number`."""
    for name in names:
        vars(owner)[name] = number(name, vars(owner)[name])


def numeric(hypotheses: Table) -> bool:
    return hypotheses.dtype != object or all(isinstance(each, Real) for each in hypotheses)


def as_points(hypotheses: Table) -> Table:
    """The hypotheses as floats, for questions that only numbers can answer."""
    if not numeric(hypotheses):
        raise ValueError(f"for this, the hypotheses must be numbers, not {hypotheses.tolist()}")
    return np.asarray(hypotheses, float)


def as_weights(weights: Iterable[Number]) -> tuple[Number, ...]:
    """A prior's weights, checked and copied."""
    kept = tuple(number("a weight", weight) for weight in weights)
    table = stack(kept)
    usable = (table >= 0) & (table < np.inf) & (table.sum(axis=0) > 0)
    require(usable, "weights must be 0 or more, and not all 0", kept)
    return kept


if TYPE_CHECKING:
    cached = property
else:

    class cached:
        """A property that is worked out once, and whose arrays are read-only.

        On Python 3.11, `functools.cached_property` makes all instances wait on one lock.
        """

        def __init__(self, function: Callable[[Any], object]) -> None:
            self.function, self.__doc__ = function, function.__doc__

        def __set_name__(self, owner: type, name: str) -> None:
            self.__objclass__, self.__name__ = owner, name  # so `help` finds a base's docstring

        def __get__(self, instance: object, owner: type) -> object:
            if instance is not None:
                return vars(instance).setdefault(self.__name__, read_only(self.function(instance)))
            if self.__name__ in get_annotations(owner):  # or a dataclass takes this as a default
                raise AttributeError(f"{self.__name__} is a field of {owner.__name__}")
            return self
