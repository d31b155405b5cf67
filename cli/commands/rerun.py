"""`googlematrix rerun`: a study repeated from its record."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

_MOST_NAMES = 12  # A collection of games can have thousands of files.


def rerun(
    folder: Annotated[
        Path, Argument(metavar="DIR", help="The folder that a study, or study all, wrote.")
    ],
    out: Annotated[
        Path | None,
        Option(metavar="OTHER", help="The folder for the new report. By default it is not kept."),
    ] = None,
) -> None:
    """Repeat a study from its provenance.json, and say whether inputs or results changed."""
    from ...core.wording import printable
    from ...studies import reruns

    echo(printable(f"Repeating the study in {folder}"), err=True)
    for each in reruns.rerun(folder, out=out):
        lines = [_verdict("inputs", each.changed_inputs), _verdict("results", each.changed_results)]
        if each.changed_figures:
            lines.append(_verdict("figures or page", each.changed_figures))
        for package, (old, new) in each.changed_versions.items():
            lines.append(f"{package} was {old}, and is now {new}")
        for line in lines:
            echo(printable(f"{each.study}: {line}"))
    if out:
        echo(printable(f"Written to {out}"))


def _verdict(subject: str, changed: list[str]) -> str:
    if not changed:
        return f"{subject} are the same"
    names = ", ".join(changed[:_MOST_NAMES])
    if len(changed) > _MOST_NAMES:
        names += f" and {len(changed) - _MOST_NAMES:,} more"
    return f"{subject} changed: {names}"
