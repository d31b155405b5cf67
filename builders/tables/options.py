"""What a user can say about how to read a table.

To add an option, add a field to `TableOptions`. The Python keyword, its line in `help(read_graph)`,
the key in a dataset's declaration and the command-line option all follow from that field.
`googlematrix --help` imports this module, so it must not import NumPy or pandas.
"""

# ruff: noqa: RUF009 (`_option` only calls `field`)

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from ...core.checks import check_choice, check_keywords
from ...core.errors import InputError

Column = str | int  # a name, or a number from 1
Switch = bool | None


def _option(
    help: str,
    *,
    default: Any = None,
    choices: tuple[str, ...] = (),
    off: str = "",
    spellings: Mapping[str, str] | None = None,
) -> Any:
    """Declare an option.

    `choices` are the only values allowed. `off` says what False does to a column, and gives the
    command line a `--no-` flag. `spellings` are words that may be typed there for awkward values.
    """
    described = {"help": help, "choices": choices, "off": off, "spellings": spellings or {}}
    return field(default=default, metadata=described)


@dataclass(frozen=True, kw_only=True)
class TableOptions:
    """How to read a table. None, and True for a column, mean: work it out from the file."""

    source: Column | None = _option("The column of sources, by name or by number from 1.")
    target: Column | None = _option("The column of targets, by name or by number from 1.")
    weight: Column | bool = _option(
        "The column of weights, by name or by number from 1.",
        default=True,
        off="Give every row the weight 1.",
    )
    kind: Column | bool = _option(
        "The column that tells types of link apart.",
        default=True,
        off="Ignore the types of link.",
    )
    header: Switch = _option("Whether the first row is a header, and not a link.")
    sheet: str | None = _option("The name of the sheet to read from a workbook.")
    graph: Column | None = _option(
        "Which of the networks or matrices in the file to read, by name or by number from 1."
    )
    separator: str | None = _option(
        "The character between cells. A space stands for any run of blanks.",
        spellings={"tab": "\t", r"\t": "\t", "space": " "},
    )
    comment: str | None = _option("The text that opens a comment line, or '' if there are none.")
    decimal: str | None = _option("The decimal mark, '.' or ','.", choices=(".", ","))
    encoding: str = _option(
        "The file's encoding, such as cp1252, if it is not UTF-8 and has no byte-order mark.",
        default="utf-8",
    )
    merge_spellings: Switch = _option("Whether labels such as VD02 and vd2 are one node.")
    adjacency: Switch = _option("Whether each row is a node followed by all its targets.")
    matrix: Switch = _option("Whether the table is a matrix, and not a list of links.")
    part: str | None = _option(
        "Which nodes a matrix has if its rows and columns differ in labels: 'square' (the shared"
        " labels), 'whole' (every label), 'two-sets' (rows and columns apart) or 'in-order' (the"
        " columns are the rows under other labels).",
        choices=("square", "whole", "two-sets", "in-order"),
    )

    def __post_init__(self) -> None:
        if type(self.header) is int:  # 0 equals False, but to pandas it means the opposite
            raise InputError(f"header must be one of None, True, False, not {self.header}")
        for option in fields(self):
            value = getattr(self, option.name)
            if option.type == Switch:
                check_choice(option.name, value, (None, True, False))
            if option.metadata["choices"]:
                check_choice(option.name, value, (None, *option.metadata["choices"]))
            if option.metadata["off"] and value is None:
                raise InputError(
                    f"{option.name} must be a column, True to find it, or False for none"
                )

    @property
    def column_names(self) -> list[str]:
        """The columns that were chosen by name."""
        chosen = (self.source, self.target, self.weight, self.kind)
        return [column for column in chosen if isinstance(column, str)]

    def asked(self, name: str) -> Any:
        """The value that the user gave an option, or implied by another; None if neither."""
        value = getattr(self, name)
        if name == "weight" and value is True:
            return None
        if value is None and name == "matrix" and self.part is not None:
            return True
        has_columns = self.source is not None or not isinstance(self.weight, bool)
        if value is None and name in ("matrix", "adjacency") and has_columns:
            return False
        return value


TABLE_OPTIONS = {option.name: option for option in fields(TableOptions)}


def table_options(keywords: Mapping[str, Any]) -> TableOptions:
    """Check the keywords that `**table` collected."""
    check_keywords(keywords, TABLE_OPTIONS)
    return TableOptions(**keywords)


def keyword_help() -> list[str]:
    """Describe each option in one line, for a docstring."""
    lines = []
    for name, option in TABLE_OPTIONS.items():
        line = f"- `{name}`: {option.metadata['help']}"
        if option.metadata["off"]:
            line += f" True: Find the column. False: {option.metadata['off']}"
        lines.append(line)
    return lines
