"""The check of a study's folder before the study runs."""

from importlib import import_module
from pathlib import Path

from ..report.folders import RECORD, check_folder


class _Outputs(dict[str, list[str]]):
    """The files that each study may write. Only the study that is asked for gets imported.

    Each lists its own as `OUTPUTS`, where a `*` stands for a part that depends on the input.
    """

    def __missing__(self, study: str) -> list[str]:
        return ["report.html", *import_module(f".{study}", __package__).OUTPUTS.split()]


OUTPUTS = _Outputs(all=["index.html", "explorer.html"])


def check_study_folder(study: str, folder: Path, figures: str = "png") -> None:
    """Raise `InputError` if the study could replace a file that the user made or changed.

    A study lists its figures as PNG files, but writes them in the format `figures`.
    """
    names = [name.replace(".png", f".{figures}") for name in OUTPUTS[study]]
    check_folder(folder, [*names, "claims.csv", RECORD])
