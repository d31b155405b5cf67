"""`googlematrix study`: a whole analysis, written as a report."""

from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer, echo

from . import options
from .options import (
    Alpha,
    Directed,
    Direction,
    Out,
    Sex,
    Synapses,
    WalkLength,
    Weights,
    with_groups,
)

app = Typer(no_args_is_help=True, help="Reproduce a paper's analysis, or run it on your data.")

STUDIES = ["connectome", "topology"]
Inputs = Annotated[
    list[str] | None,
    Argument(metavar="[INPUT...]", help="Files or datasets' names. By default, bundled data."),
]


Samples = Annotated[
    int | None, Option(min=2, help="How many random networks; by default, by size.")
]
Seed = Annotated[int, Option(min=0, help="Fixes the random choices.")]


def _run(name: str, inputs: list[str] | None, out: Path, **settings: Any) -> None:
    from ..data import locate
    from ..report.tables import printable

    echo(f"Running the {name} study", err=True)
    study = import_module(f"..studies.{name}", __package__)
    report = study.run([locate(each) for each in inputs or []], **settings)
    page = report.write(out)
    for line in filter(None, [*report.findings, report.tally, f"Report: {page}"]):
        echo(printable(line))


@app.command()
@with_groups(table=options.table)
def connectome(
    out: Out,
    table: dict[str, Any],
    inputs: Inputs = None,
    alpha: Alpha = 0.85,
    synapses: Synapses = "both",
    weights: Weights = None,
    direction: Direction = "reversed",
    sex: Sex = None,
    samples: Samples = None,
    seed: Seed = 0,
) -> None:
    """The C. elegans rankings of Kandiah's talk.

    The first input is analysed, and the others are compared with it. The defaults are the talk's
    recipe: weights as presence, links reversed, no self links.
    """
    recipe = {"synapses": synapses, "weights": weights, "direction": direction, "sex": sex}
    _run("connectome", inputs, out, alpha=alpha, samples=samples, seed=seed, **recipe, **table)


@app.command()
@with_groups(table=options.table)
def topology(
    out: Out,
    table: dict[str, Any],
    inputs: Inputs = None,
    k: WalkLength = "4",
    seed: Seed = 0,
    directed: Directed = None,
) -> None:
    """Gaume and Mathieu's damped coordinates, and a map of the worm or of your network."""
    _run("topology", inputs, out, k=k, seed=seed, directed=directed, **table)


@app.command("all")
def every_study(out: Out) -> None:
    """Every study on its bundled data, each into DIR/NAME."""
    for name in STUDIES:
        _run(name, None, out / name)
