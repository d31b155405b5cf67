"""Where a command's table goes, and in which format."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import BadParameter, Option

from .startup import postpone_unused_imports

ROWS_SHOWN = 20  # a table for people fits on one screen

_FORMAT_OF_SUFFIX = {"": "csv", ".csv": "csv", ".txt": "csv", ".tsv": "tsv", ".json": "json"}
_OUTPUT_ARGUMENTS = ("output", "plot")
_INPUT_ARGUMENTS = (
    "network",
    "names",
    "attributes",
    "teleport_file",
    "neurons",
    "record",
    "model_file",
)


def output(
    format: Annotated[
        Literal["table", "csv", "tsv", "json"] | None,
        Option(help="The format. By default it follows the suffix of -o, or is a table."),
    ] = None,
    output: Annotated[Path | None, Option("--output", "-o", help="Write to this file.")] = None,
) -> Callable[..., None]:
    """Make a function that prints a table: the first `most` rows for people, all for programs."""
    chosen = format or _format_of(output)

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


def _format_of(output: Path | None) -> str:
    if output is None:
        return "table"
    suffix = output.suffix.lower()
    if suffix not in _FORMAT_OF_SUFFIX:
        raise BadParameter(f"cannot write {suffix}; name it .csv, .tsv or .json, or set --format")
    return _FORMAT_OF_SUFFIX[suffix]


def refuse_to_replace_inputs(arguments: dict[str, Any]) -> None:
    """Stop a command that would write over one of the files that it reads."""
    outputs = [arguments.get(key) for key in _OUTPUT_ARGUMENTS]
    existing = [path for path in outputs if path and path.is_file()]
    if not existing:
        return
    for path in _input_paths(arguments):
        if path.is_file() and any(path.samefile(output) for output in existing):
            raise BadParameter(f"the output would replace the input {path}")


def _input_paths(arguments: dict[str, Any]) -> Iterator[Path]:
    """Yield the files that the arguments name, directly or through a dataset."""
    postpone_unused_imports()
    from ..data.loading import resolve

    names = [arguments.get(key) for key in _INPUT_ARGUMENTS]
    names += arguments.get("files") or []
    names += arguments.get("unknown") or []
    names += [pair.partition("=")[2] for pair in arguments.get("group") or []]
    for name in filter(None, names):
        dataset = resolve(str(name))
        yield from map(Path, dataset.paths)
        if dataset.options.get("names"):
            yield Path(dataset.options["names"])
