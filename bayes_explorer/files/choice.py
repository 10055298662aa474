"""What the visitor says that a table means."""

from dataclasses import dataclass, replace
from typing import Any, Literal, Self, TypeAlias

Goal: TypeAlias = Literal["one", "two", "many", "rates"]  # the groups that a page takes


@dataclass(frozen=True)
class Choice:
    """None leaves a field open. An empty name says that no column has that role."""

    sheet: str | None = None
    header: int | None = None  # the row of column names, or 0 for none
    skip: tuple[int, ...] = ()  # rows to leave out
    include: tuple[int, ...] = ()  # rows that are data, whatever they look like
    shape: str | None = None  # what each row is, until the columns say so
    column: str | None = None
    trials: str | None = None
    failures: str | None = None
    count: str | None = None
    exposure: str | None = None
    across: str | None = None  # what a two-way table's columns are: "groups" or "outcomes"
    success: tuple[str, ...] | None = None
    failure: tuple[str, ...] | None = None
    group: str | None = None
    keep: tuple[str, ...] | None = None
    # Answers to questions that few files raise.
    hidden: str | None = None  # "count" or "skip"
    running: str | None = None  # "yes" or "no"
    fill: str | None = None  # "yes" or "no"
    decimal: str | None = None  # "point" or "comma"

    @property
    def each_row(self) -> str | None:
        shapes = {
            "two-way": self.across,
            "counts": self.trials or self.failures,
            "frequency": self.count,
            "trial": self.count == "",
        }
        return next((shape for shape, role in shapes.items() if role), self.shape)

    @property
    def names(self) -> list[str]:
        """Of the columns that have a role."""
        roles = self.column, self.trials, self.failures, self.count, self.exposure, self.group
        return [name for name in roles if name]

    def but(self, **changes: Any) -> Self:
        """The same with some changes. Rows to skip or include join those already named."""
        skip, include = set(changes.get("skip", ())), set(changes.get("include", ()))
        changes["skip"] = tuple(skip.union(self.skip) - include)
        changes["include"] = tuple(include.union(self.include) - skip)
        return replace(self, **changes)
