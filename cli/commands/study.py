"""`googlematrix study`: a whole analysis, written as a report."""

from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, BadParameter, Option, Typer, echo

from .. import options
from ..groups import with_groups
from ..options import Alpha, Direction, Out, Sex, Synapses, WalkLength, Weights
from .games import named_groups

app = Typer(no_args_is_help=True, help="Reproduce a paper's analysis, or run it on your data.")

STUDIES = ["web", "connectome", "dna", "go", "topology", "network", "opinion"]
# What `study all --download` gives these studies in place of their bundled data.
DOWNLOADS = {
    "web": ["web-stanford"],
    "dna": ["encode-cow", "encode-dog", "encode-elephant", "encode-human", "encode-zebrafish"],
}
Inputs = Annotated[
    list[str] | None,
    Argument(
        metavar="[INPUT...]",
        help="Files, or names of datasets. By default the bundled data is used.",
    ),
]


Samples = Annotated[
    int | None,
    Option(
        min=2, help="How many random networks to compare with. The default depends on the size."
    ),
]
Seed = Annotated[
    int, Option(min=0, help="The seed of the random choices. The same seed repeats a result.")
]
Figures = Annotated[
    Literal["png", "pdf", "svg"],
    Option(help="The format of the figures' files. PDF and SVG suit print."),
]


def _files_by_species(pairs: list[str]) -> dict[str, str]:
    if not all("=" in pair for pair in pairs):
        raise BadParameter("write --species as in HS=human.fa")
    return dict(pair.split("=", 1) for pair in pairs)


def _run(
    name: str, inputs: list[str] | None, out: Path, figures: str, index: str = "", **settings: Any
) -> Any:
    from ...core.wording import printable
    from ...studies.outputs import check_study_folder

    check_study_folder(name, out, figures)
    echo(f"Running the {name} study", err=True)
    study = import_module(f"...studies.{name}", __package__)
    report = study.run(inputs or [], **settings)
    page = report.write(out, figures=figures, index=index)
    for line in filter(None, [*report.findings, report.tally, f"Report: {page}"]):
        echo(printable(line))
    return report


@app.command()
@options.reads_and_colours
def web(
    out: Out,
    reading: dict[str, Any],
    inputs: Inputs = None,
    alpha: Alpha = 0.85,
    eigenvalues: Annotated[
        int | None,
        Option(min=2, help="How many eigenvalues to find. The default depends on the size."),
    ] = None,
    samples: Samples = None,
    seed: Seed = 0,
    figures: Figures = "png",
) -> None:
    """Work through PageRank on eight pages, and test the talk's claims on a crawl of the web."""
    settings = {"alpha": alpha, "eigenvalues": eigenvalues, "samples": samples, "seed": seed}
    _run("web", inputs, out, figures, **settings, **reading)


@app.command()
@with_groups(table=[options.colours, *options.PREPARING, options.table])
def connectome(
    out: Out,
    table: dict[str, Any],
    inputs: Inputs = None,
    alpha: Alpha = 0.85,
    synapses: Synapses = None,
    weights: Weights = None,
    direction: Direction = None,
    sex: Sex = None,
    samples: Samples = None,
    seed: Seed = 0,
    figures: Figures = "png",
) -> None:
    """Rank the cells of a nervous system: by default C. elegans, as in Kandiah's talk.

    The first input is analysed, and the others are compared with it. C. elegans gets the talk's
    recipe (weights as presence, links reversed, no self links) and its claims. Another animal
    keeps the file's weights and the direction of the signal.
    """
    recipe = {"synapses": synapses, "weights": weights, "direction": direction, "sex": sex}
    _run(
        "connectome",
        inputs,
        out,
        figures,
        alpha=alpha,
        samples=samples,
        seed=seed,
        **recipe,
        **table,
    )


@app.command()
@options.reads_and_colours
def topology(
    out: Out,
    reading: dict[str, Any],
    inputs: Inputs = None,
    k: WalkLength = "4",
    seed: Seed = 0,
    figures: Figures = "png",
) -> None:
    """Map the worm, or your network, with Gaume and Mathieu's damped coordinates."""
    _run("topology", inputs, out, figures, k=k, seed=seed, **reading)


@app.command()
@with_groups(settings=[options.words, options.annotations, options.colours, options.cluster])
def dna(
    out: Out,
    settings: dict[str, Any],
    inputs: Inputs = None,
    species: Annotated[
        list[str] | None,
        Option(
            metavar="CODE=FILE",
            help="Say which file is the talk's cow (BT), dog (CF), elephant (LA), human (HS)"
            " or zebrafish (DR).",
        ),
    ] = None,
    reference: Annotated[
        str | None,
        Option(metavar="TREE.newick", help="Score the species' trees against this accepted one."),
    ] = None,
    alpha: Alpha = 1.0,
    eigenvalues: Annotated[
        int, Option(min=2, help="How many eigenvalues to find for each genome.")
    ] = 60,
    full_spectra: Annotated[
        bool, Option("--full-spectra", help="Find all the eigenvalues, which is slow.")
    ] = False,
    samples: Annotated[
        int, Option(min=2, help="How many resamplings give the confidence intervals.")
    ] = 100,
    seed: Seed = 0,
    figures: Figures = "png",
) -> None:
    """Compare species by their networks of DNA words. Give one file for each species.

    Genomes are compared on both strands. The talk's claims are tested on one strand, which is
    what the talk used.
    """
    settings |= {"species": _files_by_species(species or []), "samples": samples}
    _run(
        "dna",
        inputs,
        out,
        figures,
        reference=reference,
        alpha=alpha,
        eigenvalues=None if full_spectra else eigenvalues,
        seed=seed,
        **settings,
    )


@app.command()
@with_groups(
    settings=[options.games, named_groups, options.annotations, options.colours, options.cluster]
)
def go(
    out: Out,
    settings: dict[str, Any],
    inputs: Inputs = None,
    threshold: Annotated[
        float | None,
        Option(
            help="Moves belong together if they share more ancestors than this."
            " By default a null model sets it."
        ),
    ] = None,
    seed: Seed = 0,
    figures: Figures = "png",
) -> None:
    """Study networks of Go moves: their rankings, spectra, communities and predictions."""
    _run("go", inputs, out, figures, threshold=threshold, seed=seed, **settings)


@app.command()
@options.reads_and_colours
def network(
    out: Out,
    reading: dict[str, Any],
    inputs: Inputs = None,
    alpha: Alpha = 0.85,
    eigenvalues: Annotated[
        int, Option(min=2, help="How many eigenvalues to find, if the network is large.")
    ] = 20,
    samples: Samples = None,
    seed: Seed = 0,
    figures: Figures = "png",
) -> None:
    """Apply the whole method of Kandiah's talk to your network, or to several side by side."""
    _run(
        "network",
        inputs,
        out,
        figures,
        alpha=alpha,
        eigenvalues=eigenvalues,
        samples=samples,
        seed=seed,
        **reading,
    )


@app.command()
@options.reads
def opinion(
    out: Out,
    reading: dict[str, Any],
    inputs: Inputs = None,
    starts: Annotated[
        int | None,
        Option(
            min=1, help="How many runs for each starting share. The default depends on the size."
        ),
    ] = None,
    seed: Seed = 0,
    figures: Figures = "png",
) -> None:
    """Simulate how opinions form when PageRank weighs the votes, on the worm or your network."""
    _run("opinion", inputs, out, figures, starts=starts, seed=seed, **reading)


def _fetch(names: list[str]) -> None:
    """Say what will be downloaded, and then get it all, before any study takes its time."""
    from ...data import describe

    datasets = [describe(name) for name in names]
    for dataset in datasets:
        action = "Already here" if dataset.is_here else "To download"
        echo(f"{action}: {dataset.name}. {dataset.description}", err=True)
        if not dataset.is_here:
            echo("\n".join(f"  {address}" for address in dataset.paths), err=True)
    for dataset in datasets:
        dataset.fetch()


@app.command("all")
def every_study(
    out: Out,
    download: Annotated[
        bool,
        Option(
            "--download",
            help="Fetch two loci of the talk's five species and a public crawl, and run the dna"
            " and web studies on those.",
        ),
    ] = False,
    figures: Figures = "png",
) -> None:
    """Run every study on its bundled data, each into DIR/NAME, and list all the claims."""
    from ...studies import overview
    from ...studies.outputs import check_study_folder

    check_study_folder("all", out)
    for name in STUDIES:
        check_study_folder(name, out / name, figures)
    inputs = DOWNLOADS if download else {}
    _fetch([dataset for datasets in inputs.values() for dataset in datasets])
    reports = {
        name: _run(name, inputs.get(name), out / name, figures, index=overview.WAY_BACK)
        for name in STUDIES
    }
    echo(f"Index: {overview.run(reports).write(out, page=overview.PAGE)}")
