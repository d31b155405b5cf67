"""Puts the commands together, with the options that come before any of them."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option, Typer, echo

from .commands import (
    build,
    compare,
    convert,
    coordinates,
    datasets,
    explore,
    games,
    history,
    inspect,
    predict,
    rank,
    reduce,
    rerun,
    responses,
    spectrum,
    study,
    tree,
)

app = Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.add_typer(study.app, name="study")
app.add_typer(build.app, name="build")
app.add_typer(games.app, name="games")
app.add_typer(datasets.app, name="datasets")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        echo(f"googlematrix {version('googlematrix')}")
        raise Exit


@app.callback()
def _start(
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
    declarations: Annotated[
        list[Path] | None,
        Option("--datasets", metavar="FILE.toml", help="A file that declares your own datasets."),
    ] = None,
) -> None:
    """Google-matrix analysis of directed networks."""
    for path in declarations or []:
        from ..data import register

        register(path)


app.command()(rank.rank)
app.command()(inspect.inspect)
app.command()(explore.explore)
app.command()(compare.compare)
app.command()(tree.tree)
app.command()(history.history)
app.command()(rerun.rerun)
app.command()(convert.convert)
app.command()(spectrum.spectrum)
app.command()(reduce.reduce)
app.command()(coordinates.coordinates)
app.command()(responses.sensitivity)
app.command()(responses.response)
app.command()(responses.impact)
app.command()(responses.balance)
app.command()(predict.train)
app.command()(predict.predict)
