"""Where a command's table goes, and in which format."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import BadParameter, Option

_FORMATS = {None: "table", "": "csv", ".csv": "csv", ".txt": "csv", ".tsv": "tsv", ".json": "json"}


def output(
    format: Annotated[
        Literal["table", "csv", "tsv", "json"] | None,
        Option(help="By default a table, or what the suffix of -o says."),
    ] = None,
    output: Annotated[Path | None, Option("--output", "-o", help="Write to this file.")] = None,
) -> Callable[..., None]:
    """A function that prints a table. `most` rows are shown to people, and all to programs."""
    suffix = output.suffix.lower() if output else None
    if not (chosen := format or _FORMATS.get(suffix)):
        raise BadParameter(f"cannot write {suffix}; name it .csv, .tsv or .json, or set --format")

    def show(result: Any, most: int | None = None) -> None:
        from ..report import tables

        if chosen == "table":
            content = tables.as_text(result.iloc[:most]).encode()
        elif chosen == "json":
            content = tables.json_bytes(result)
        else:
            content = tables.csv_bytes(result, "," if chosen == "csv" else "\t")
        if output:
            tables.write_bytes(content, output)
        elif sys.stdout is None:
            raise OSError("standard output is closed; give -o FILE")
        else:
            sys.stdout.buffer.write(content)
            sys.stdout.buffer.flush()

    return show


def refuse_to_replace_inputs(given: dict[str, Any]) -> None:
    """`given` holds a command's arguments. Any but an output may name a file or a dataset."""
    outputs = [path for key in ("output", "plot") if (path := given.get(key)) and path.is_file()]
    if not outputs:
        return
    from ..data.loading import resolve

    names = [given.get(key) for key in ("network", "names", "teleport_file", "neurons")]
    for name in filter(None, [*names, *given.get("files", [])]):
        dataset = resolve(str(name))
        for path in map(Path, filter(None, [*dataset.paths, dataset.options.get("names")])):
            if path.is_file() and any(map(path.samefile, outputs)):
                raise BadParameter(f"the output would replace the input {path}")
