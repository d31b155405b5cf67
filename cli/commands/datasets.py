"""`googlematrix datasets`: list, describe and fetch."""

from collections.abc import Callable

from typer import Context, Typer, echo

from ..groups import with_groups
from ..output import output

app = Typer(help="List, describe and fetch datasets: the bundled ones, and your own.")


@app.callback(invoke_without_command=True)
def _list_by_default(context: Context) -> None:
    if context.invoked_subcommand is None:
        list_datasets(format=None, output=None)


@app.command("list")
@with_groups(show=output)
def list_datasets(show: Callable[..., None]) -> None:
    """List every known dataset, and whether its files are on this machine."""
    import pandas as pd

    from ...data.datasets import declared

    rows = [
        (dataset.name, dataset.builder, "yes" if dataset.is_here else "no", dataset.description)
        for dataset in declared().values()
    ]
    show(pd.DataFrame(rows, columns=["name", "builder", "here", "description"]))


@app.command()
def describe(name: str) -> None:
    """Print a dataset's files, options and citation."""
    from ... import data
    from ...core.wording import printable

    for key, value in vars(data.describe(name)).items():
        items = value if isinstance(value, tuple) else [value]
        for item in filter(None, items):
            echo(printable(f"{key}: {item}"))


@app.command()
def fetch(names: list[str]) -> None:
    """Download and check the files of these datasets, and print where they are."""
    from ... import data

    for name in names:
        for path in data.describe(name).fetch():
            echo(path)
