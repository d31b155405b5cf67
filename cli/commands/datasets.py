"""`googlematrix datasets`: list, describe and fetch."""

from collections.abc import Callable

from typer import Context, Typer, echo

from ..groups import with_groups
from ..output import output

app = Typer(help="List, describe and fetch datasets: the bundled ones, and your own.")


@app.callback(invoke_without_command=True)
def _(context: Context) -> None:
    if context.invoked_subcommand is None:
        list_datasets(format=None, output=None)


@app.command("list")
@with_groups(show=output)
def list_datasets(show: Callable[..., None]) -> None:
    """Every known dataset, and whether its files are on this machine."""
    import pandas as pd

    from ...data.datasets import declared

    rows = [
        (d.name, d.builder, "yes" if d.is_here else "no", d.description)
        for d in declared().values()
    ]
    show(pd.DataFrame(rows, columns=["name", "builder", "here", "description"]))


@app.command()
def describe(name: str) -> None:
    """A dataset's files, options and citation."""
    from ... import data
    from ...core.wording import printable

    for key, value in vars(data.describe(name)).items():
        for item in filter(None, value if isinstance(value, tuple) else [value]):
            echo(printable(f"{key}: {item}"))


@app.command()
def fetch(names: list[str]) -> None:
    """Download and check the files of these datasets, and print where they are."""
    from ... import data

    for name in names:
        for path in data.describe(name).fetch():
            echo(path)
