"""Repeats a study from its `provenance.json`, and tells what has changed."""

import json
import os
import pkgutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..core import InputError
from ..report import Report
from ..report.exhibits import FIGURE_FORMATS
from ..report.folders import RECORD
from . import overview
from .calls import CLUSTER_OPTION, CallReader
from .outputs import check_study_folder

# These only present the results, and also depend on fonts and on Matplotlib's settings.
_PRESENTATION = (".html", *(f".{format}" for format in FIGURE_FORMATS))


@dataclass(frozen=True)
class Rerun:
    """A repeated study, and how it differs from the recorded one.

    Attributes
    ----------
    study
        The name of the study.
    report
        The new report.
    changed_inputs
        The input files that have other content, or are new, or are gone.
    changed_results
        The tables and other data files that are not the same, byte for byte.
    changed_figures
        Likewise for the figures and the page.
    changed_versions
        The recorded and the present version of each package that has another one now.

    Examples
    --------
    >>> Rerun("network", Report("A title"), ["links.csv"], [], [], {}).changed_inputs
    ['links.csv']
    """

    study: str
    report: Report
    changed_inputs: list[str]
    changed_results: list[str]
    changed_figures: list[str]
    changed_versions: dict[str, tuple[str, str]]


def rerun(
    folder: str | os.PathLike[str], *, out: str | os.PathLike[str] | None = None
) -> list[Rerun]:
    """Repeat the study that wrote a folder, with the same inputs, options and seeds.

    Parameters
    ----------
    folder
        The folder of one study, or of `study all`.
    out
        The folder for the new report. Without it, nothing is kept on the disk.

    Returns
    -------
    list of Rerun
        One for each study in the folder.

    Raises
    ------
    InputError
        If the folder records no study, an input is missing or was never a file, or a file of
        your own in `out` would be replaced.

    Examples
    --------
    >>> from googlematrix.studies import opinion
    >>> _ = opinion.run("witvliet-2021-1", starts=1).write("first")
    >>> [again] = rerun("first")
    >>> again.changed_inputs, again.changed_results
    ([], [])
    """
    folder = Path(folder)
    if out is None:
        with TemporaryDirectory() as scratch:
            return rerun(folder, out=scratch)
    out = Path(out)
    with _faults_named(folder):
        call = _read_record(folder)["call"]
        is_index = call["study"] == "all"
        parts = [_inner_folder(name) for name in call["parts"]] if is_index else [""]
    if is_index:
        check_study_folder("all", out)
    # Every record is checked before the first study takes its time.
    plans = {part: _plan(folder / part, out / part) for part in parts}
    index = overview.WAY_BACK if is_index else ""
    reruns = {part: _repeat(plan, out / part, index) for part, plan in plans.items()}
    if is_index:
        reports = {part: each.report for part, each in reruns.items()}
        overview.run(reports).write(out, page=overview.PAGE)
    return list(reruns.values())


@dataclass(frozen=True)
class _Plan:
    """A checked record, with its call made ready."""

    folder: Path
    record: dict[str, Any]
    inputs: list[Any]
    options: dict[str, Any]
    changed_files: list[str]


def _plan(folder: Path, out: Path) -> _Plan:
    with _faults_named(folder):
        record = _read_record(folder)
        call = record["call"]
        _study_named(call["study"])
        if CLUSTER_OPTION in call["options"]:
            raise ValueError("it may not name a cluster")
        if record["figures"] not in FIGURE_FORMATS:
            raise ValueError(f"{record['figures']!r} is not a format of figures")
        record["outputs"] = dict(record["outputs"])
        record["inputs"] = _input_hashes(record["inputs"])
        reader = CallReader(folder)
        inputs = reader.value(list(call["inputs"]))
        options = {name: reader.value(value) for name, value in dict(call["options"]).items()}
    check_study_folder(call["study"], out, record["figures"])
    return _Plan(folder, record, inputs, options, reader.changed_files)


def _repeat(plan: _Plan, out: Path, index: str) -> Rerun:
    old = plan.record
    study = old["call"]["study"]
    try:
        report = _study_named(study)(plan.inputs, **plan.options)
    except TypeError as error:
        raise InputError(
            f"{plan.folder / RECORD}: its options do not suit the {study} study: {error}"
        ) from error
    report.write(out, figures=old["figures"], index=index)
    new = _read_record(out)
    other_inputs = {name for name, _ in old["inputs"] ^ _input_hashes(new["inputs"])}
    outputs = _differing(old["outputs"], new["outputs"])
    if old.get("index", "") != index:  # Away from its index, a page loses the link to it.
        outputs = [name for name in outputs if name != "report.html"]
    return Rerun(
        study,
        report,
        changed_inputs=sorted(other_inputs.union(plan.changed_files)),
        changed_results=[name for name in outputs if not name.endswith(_PRESENTATION)],
        changed_figures=[name for name in outputs if name.endswith(_PRESENTATION)],
        changed_versions={
            name: (old["versions"].get(name, "none"), new["versions"].get(name, "none"))
            for name in _differing(old["versions"], new["versions"])
        },
    )


def _read_record(folder: Path) -> dict[str, Any]:
    path = folder / RECORD
    if not path.is_file():
        raise InputError(f"there is no {path}; give the folder that a study was written to")
    record = json.loads(path.read_bytes())
    release = record["versions"]["googlematrix"]
    if "call" not in record:
        raise InputError(
            f"{path} was written by googlematrix {release}, which did not record how a study was"
            " called; run the study once more, and it can then be repeated"
        )
    if record["call"] is None:
        raise InputError(f"{folder} holds a report made by hand; only a study can be repeated")
    return record


@contextmanager
def _faults_named(folder: Path) -> Iterator[None]:
    """Blame the record for what goes wrong in reading it: the user may have edited it."""
    try:
        yield
    except InputError:
        raise
    except (KeyError, TypeError, ValueError, RecursionError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise InputError(f"{folder / RECORD} is not the record of a study: {cause}") from error


def _study_named(name: str) -> Callable[..., Report]:
    """Find one of our studies. No other module is imported, whatever the record says."""
    ours = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
    if name in ours:
        run: Any = getattr(import_module(f".{name}", __package__), "run", None)
        if hasattr(run, "is_study"):
            return run
    raise ValueError(f"there is no study {name!r}")


def _inner_folder(name: str) -> str:
    if Path(name).name != name or name in ("", ".."):
        raise ValueError(f"{name!r} is not the name of a folder inside it")
    return name


def _input_hashes(inputs: list[dict[str, Any]]) -> set[tuple[str, str]]:
    return {(str(each["name"]), each["sha256"]) for each in inputs}


def _differing(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    return sorted(name for name in {*old, *new} if old.get(name) != new.get(name))
