"""A study's call as plain data for `provenance.json`, and the way back.

Numbers, text and lists stand for themselves. Any other value is an object whose first key says
what it is: a `path`, a `dataset`, a `tuple`, a `mapping`, or something `unrecorded`.
"""

import inspect
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import wraps
from itertools import tee
from pathlib import Path
from typing import Any, ParamSpec

import numpy as np

from ..core import InputError
from ..data import Dataset, describe
from ..data.datasets import FOLDER
from ..data.downloads import is_address
from ..data.loading import resolve
from ..report import Report
from ..report.folders import file_hash, has_hash

Options = ParamSpec("Options")

# This option says where the work is done. It changes no result, so a record never holds it.
CLUSTER_OPTION = "executor"
_BUILDERS = ("graph", "connectome", "dna", "go")


def recorded(run: Callable[Options, Report]) -> Callable[Options, Report]:
    """Make a study's `run` note its inputs and all its options in the report that it returns."""
    signature = inspect.signature(run)
    study = run.__module__.removeprefix(f"{__package__}.").split(".")[0]

    @wraps(run)
    def run_and_record(*arguments: Options.args, **keywords: Options.kwargs) -> Report:
        call = signature.bind(*arguments, **keywords)
        call.apply_defaults()
        inputs = call.arguments["inputs"]
        if isinstance(inputs, Iterator):  # The study would use up the files of `Path.glob`.
            inputs, call.arguments["inputs"] = tee(inputs)
        report = run(*call.args, **call.kwargs)
        names_read = {each["name"] for each in report.provenance.inputs}
        options = {
            name: _written(value, names_read)
            for name, value in call.kwargs.items()
            if name != CLUSTER_OPTION
        }
        is_several = isinstance(inputs, list | tuple | set | Iterator)
        listed: Iterable[Any] = inputs if is_several else [inputs]
        written = [_written_input(each, names_read) for each in listed if each is not None]
        report.provenance.call = {"study": study, "inputs": written, "options": options}
        return report

    vars(run_and_record)["is_study"] = True
    return run_and_record


def _written_input(given: Any, names_read: set[str]) -> dict[str, Any]:
    if not isinstance(given, str | os.PathLike | Dataset):
        return _in_memory(given)
    dataset = resolve(given)
    if dataset.is_file:
        return _written_path(dataset.name)
    is_bundled = all(Path(path).is_relative_to(FOLDER.absolute()) for path in dataset.paths)
    if is_bundled or any(map(is_address, dataset.paths)):
        return {"dataset": dataset.name}
    # The user's own declaration is copied, since it may not be found from another folder.
    return {
        "dataset": dataset.name,
        "builder": dataset.builder,
        "files": [_written_path(path) for path in dataset.paths],
        "options": _written(dataset.options, names_read),
        "citation": dataset.citation,
        "species": dataset.species,
    }


def _written(value: Any, names_read: set[str]) -> Any:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, os.PathLike) or _names_a_file(value, names_read):
        return _written_path(value)
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list):
        return [_written(each, names_read) for each in value]
    if isinstance(value, tuple):
        return {"tuple": _written(list(value), names_read)}
    if isinstance(value, Mapping):
        return {"mapping": [_written(list(pair), names_read) for pair in value.items()]}
    return _in_memory(value)


def _names_a_file(value: Any, names_read: set[str]) -> bool:
    """Tell a file's name from a word, such as a column's name, that a file happens to share."""
    if not (isinstance(value, str) and os.path.isfile(value)):
        return False
    path = Path(value)
    return bool(path.suffix) or path.name != value or value in names_read


def _written_path(given: Any) -> dict[str, Any]:
    path = Path(given)
    if path.is_dir():  # The files that were read from it are hashed among the report's inputs.
        return {"path": path.resolve()}
    if not path.is_file() or path.parts[:2] == ("/", "dev"):
        return {"unrecorded": "a stream, such as standard input"}
    # A symbolic link keeps its own name, because the results are labelled with it.
    return {"path": path.parent.resolve() / path.name, "sha256": file_hash(path)}


def _in_memory(value: Any) -> dict[str, str]:
    return {"unrecorded": f"a {type(value).__name__} in memory"}


@dataclass
class CallReader:
    """Turns the values recorded in `folder` back into arguments, and notes the changed files."""

    folder: Path
    changed_files: list[str] = field(default_factory=list)

    def value(self, written: Any) -> Any:
        match written:
            case list():
                return [self.value(each) for each in written]
            case {"tuple": list(items)}:
                return tuple(self.value(items))
            case {"mapping": list(pairs)}:
                return dict(self.value(pairs))
            case {"path": str(path)}:
                return self._path(path, written.get("sha256"))
            case {"dataset": str(), "builder": builder} if builder in _BUILDERS:
                return self._own_dataset(written)
            case {"dataset": str(name)}:
                return describe(name)
            case {"unrecorded": str(what)}:
                raise InputError(
                    f"the study in {self.folder} cannot be repeated, because it was given {what};"
                    " save that to a file, and run the study on the file"
                )
            case dict():
                raise ValueError(f"a value has the unknown keys {list(written)}")
        return written

    def _path(self, written: str, digest: str | None) -> str:
        path = Path(os.path.normpath(self.folder.resolve() / written))
        if not (path.is_file() or path.is_dir()):
            raise InputError(
                f"the input {path} is missing; the study in {self.folder} expects it at {written},"
                " seen from that folder"
            )
        if digest and not has_hash(path, digest):
            self.changed_files.append(path.name)
        return str(path)

    def _own_dataset(self, written: dict[str, Any]) -> Dataset:
        paths = tuple(self._path(each["path"], each.get("sha256")) for each in written["files"])
        return Dataset(
            written["dataset"],
            written["builder"],
            paths,
            sha256=(None,) * len(paths),
            options=self.value(written["options"]),
            citation=written["citation"],
            species=written["species"],
        )
