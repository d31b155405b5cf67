"""What a user can say about how to read a table."""

from dataclasses import dataclass
from typing import TypedDict

from ...core import InputError
from ...core.checks import check_choice, check_keywords
from .header import Column


class TableKeywords(TypedDict, total=False):
    """The fields of `TableOptions`, as keyword arguments."""

    source: Column | None
    target: Column | None
    weight: Column | bool
    kind: Column | bool
    header: bool | None
    sheet: str | None
    separator: str | None
    comment: str | None
    decimal: str | None
    encoding: str
    merge_spellings: bool | None
    adjacency: bool | None
    matrix: bool | None


@dataclass(frozen=True, kw_only=True)
class TableOptions:
    """How to read a table. None, and True for a column, mean: work it out from the file."""

    source: Column | None = None
    target: Column | None = None
    weight: Column | bool = True
    kind: Column | bool = True
    header: bool | None = None
    sheet: str | None = None
    separator: str | None = None
    comment: str | None = None
    decimal: str | None = None
    encoding: str = "utf-8"
    merge_spellings: bool | None = None
    adjacency: bool | None = None
    matrix: bool | None = None

    def __post_init__(self) -> None:
        if type(self.header) is int:  # 0 equals False, but to pandas it means the opposite
            raise InputError(f"header must be one of None, True, False, not {self.header}")
        for name in ("header", "merge_spellings", "adjacency", "matrix"):
            check_choice(name, getattr(self, name), (None, True, False))
        check_choice("decimal", self.decimal, (None, ".", ","))
        if self.weight is None or self.kind is None:
            raise InputError("weight and kind take a column, True to find it, or False for none")


def table_options(keywords: TableKeywords) -> TableOptions:
    check_keywords(keywords, TableKeywords.__annotations__)
    return TableOptions(**keywords)
