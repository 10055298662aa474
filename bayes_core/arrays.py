"""Array habits that let one formula serve one scenario or a whole batch of them.

Any parameter may be an array. Tables put their own axes first and the batch's axes last,
so that NumPy's broadcasting lines parameters up with them and formulas stay plain.
"""

import math
from dataclasses import fields, is_dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Table: TypeAlias = NDArray[Any]  # of floats, row numbers, truths or names
Number: TypeAlias = float | Table  # one value, or one for each scenario of a batch
Truth: TypeAlias = bool | np.bool | Table  # what a comparison of Numbers gives
Shape: TypeAlias = tuple[int, ...]

# log(0) and 0/0 are everyday values here: -inf is "impossible" and NaN is "no such value".
quiet = np.errstate(all="ignore")


def batch_shape(value: object) -> Shape:
    """The shape that all the arrays inside a value broadcast to."""
    if isinstance(value, np.ndarray):
        return tuple(value.shape)
    if is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in fields(value))
    if not isinstance(value, tuple):
        return ()
    shapes = {batch_shape(part) for part in value if not isinstance(part, (float, int))} - {()}
    return np.broadcast_shapes(*shapes) if shapes else ()


def axes(*values: Number) -> int:
    """The most axes that any of the values has, at a tenth of the cost of `np.ndim`."""
    return max([0, *[getattr(value, "ndim", 0) for value in values]])


def joint_shape(shape: Shape, *values: Number) -> Shape:
    """The shape of a batch once it has met some more values."""
    return np.broadcast_shapes(shape, *map(np.shape, values)) if axes(*values) else shape


def plain(value: Number) -> Number:
    """A Python float for one scenario, and the array itself for a batch."""
    return value if isinstance(value, np.ndarray) and value.ndim else float(value)


def lead(table: Table, ndim: int) -> Table:
    """Keep a table's first axis in front of `ndim` others."""
    if table.ndim > ndim:
        return table
    return table.reshape(table.shape[:1] + (1,) * (ndim + 1 - table.ndim) + table.shape[1:])


def aligned(first: Table, second: Table) -> tuple[Table, Table]:
    """Two tables with their batches' axes lined up."""
    ndim = max(first.ndim, second.ndim) - 1
    return lead(first, ndim), lead(second, ndim)


def spread(table: Table, shape: Shape) -> Table:
    """Repeat a table across a batch."""
    if table.shape[1:] == shape:
        return table
    return np.broadcast_to(lead(table, len(shape)), table.shape[:1] + shape)


def stack(rows: tuple[Number, ...], shape: Shape = ()) -> Table:
    """A table from rows that may each be a float or a batch."""
    if not shape and not axes(*rows):
        return np.array(rows, dtype=float)  # one scenario, at a fifth of the cost
    table = np.empty((len(rows), *joint_shape(shape, *rows)))
    for index, row in enumerate(rows):
        table[index] = row
    return table


def pick(table: Table, row: Table) -> Table:
    """Each scenario's entry at `row`."""
    if table.ndim == 1:
        return table[row]
    size = math.prod(table.shape[1:])
    return np.asarray(table.ravel()[row * size + np.arange(size).reshape(table.shape[1:])])


def locate(table: Table, value: Number) -> Table:
    """Each scenario's last row of a sorted table that is at most `value`, or else row 0."""
    if table.ndim == 1:
        return table[1:].searchsorted(value, side="right")
    table, last = np.ascontiguousarray(table), len(table) - 1
    row = np.zeros(np.broadcast_shapes(np.shape(value), table.shape[1:]), dtype=np.intp)
    for bit in reversed(range(last.bit_length())):
        further = np.minimum(row + (1 << bit), last)
        row = np.where(pick(table, further) <= value, further, row)
    return row


def chosen_rows(chosen: Table) -> tuple[Table, Table]:
    """Each scenario's chosen rows in order, and which are real: short lists repeat their last."""
    count = chosen.sum(axis=0)
    index = lead(np.arange(max(count.max(), 1)), chosen.ndim - 1)
    order = np.argsort(~chosen, axis=0, kind="stable")[: len(index)]
    return pick(order, np.minimum(index, np.maximum(count - 1, 0))), index < count


def blocks(table: Table, length: int, padding: float | None = None) -> Table:
    """Rows in runs of `length`, by place in the run and then run. The last row pads by default."""
    end = table[-1] if padding is None else padding
    extra = np.broadcast_to(end, (-len(table) % length, *table.shape[1:]))
    return np.concatenate([table, extra]).reshape((-1, length, *table.shape[1:])).swapaxes(0, 1)


def log_sum(logs: Table) -> Number:
    """The log of the total down a table of logs. SciPy's logsumexp costs ten times as much."""
    top = logs.max(axis=0)
    falls = np.fmax(logs - top, -700)  # exp is ten times slower where it underflows
    return np.asarray(top + np.log(np.exp(falls, out=falls).sum(axis=0)))


def as_decimal(x: Table, largest: float) -> Table:
    """Round off floating point's dust, so that a computed 0.57 is the decimal 0.57."""
    return x.round(15 - math.ceil(math.log10(largest)))
