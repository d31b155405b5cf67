"""The command `googlematrix tree`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, BadParameter, Option, echo

from ..output import refuse_to_replace_inputs

if TYPE_CHECKING:
    from ...builders.dna import SpeciesTree

_PLOT_SUFFIXES = (".png", ".pdf", ".svg")


def tree(
    files: Annotated[
        list[str],
        Argument(metavar="SEQUENCES...", help="Sequence files or datasets, one for each genome."),
    ],
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="TREE.newick", help="Write the tree to this file."),
    ] = None,
    distances: Annotated[
        Path | None,
        Option(metavar="TABLE.csv", help="Also write the matrix of distances, as CSV or TSV."),
    ] = None,
    plot: Annotated[Path | None, Option(help="Draw the tree in this PNG, PDF or SVG file.")] = None,
    reference: Annotated[
        Path | None,
        Option(metavar="TREE.newick", help="Count the branches that differ from this tree's."),
    ] = None,
    method: Annotated[
        Literal["links", "zeta", "counts"],
        Option(help="Compare the networks' links, the words' PageRanks, or their plain counts."),
    ] = "links",
    word_length: Annotated[
        int | None,
        Option("--word-length", "-m", help="By default it follows from the genomes' lengths."),
    ] = None,
    per_record: Annotated[
        bool, Option("--per-record", help="Take each record of the files as a genome.")
    ] = False,
    skip_masked: Annotated[
        bool | None,
        Option(
            "--skip-masked/--keep-masked",
            help="Skip repeats, which are written in lower case. By default the link distance"
            " does, unless nearly all of a genome is in lower case.",
        ),
    ] = None,
    samples: Annotated[
        int, Option(min=0, help="How many resamplings give the link distance's support values.")
    ] = 100,
    seed: Annotated[int, Option(min=0, help="The seed of the resampling.")] = 0,
) -> None:
    """Build a neighbour-joining tree of genomes, and write it in the Newick format."""
    _check_outputs([path for path in (output, distances, plot) if path], files, reference)
    if plot and plot.suffix.lower() not in _PLOT_SUFFIXES:
        raise BadParameter(f"cannot draw in {plot}; name it .png, .pdf or .svg")
    from ..startup import postpone_unused_imports

    postpone_unused_imports()
    from ... import core
    from ...builders import dna, read_tree
    from ...core.outputs import write_together

    accepted = read_tree(reference) if reference else None
    found = dna.species_tree(
        _genomes(files),
        method=method,
        word_length=word_length,
        per_record=per_record,
        skip_masked=skip_masked,
        samples=samples,
        seed=seed,
    )
    echo(_summary(found, method), err=True)
    score = core.robinson_foulds(found.tree, accepted) if accepted else None
    contents = {}
    if output:
        contents[output] = found.tree.newick().encode()
    if distances:
        from ...report.tables import csv_bytes

        separator = "\t" if distances.suffix.lower() == ".tsv" else ","
        contents[distances] = csv_bytes(found.distances.rename_axis("genome"), separator)
    if plot:
        contents[plot] = _drawn(found, method, plot.suffix.lower()[1:])
    write_together(contents)
    if not output:
        echo(found.tree.newick(), nl=False)
    if score:
        # Standard output holds either the tree or its score, so that a program can read it.
        echo(
            f"Robinson-Foulds distance from the reference: {score.wrong} of {score.total},"
            f" on {len(score.leaves):,} shared leaves",
            err=not output,
        )


def _check_outputs(outputs: list[Path], files: list[str], reference: Path | None) -> None:
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise BadParameter("the tree, the distances and the plot each need a file of their own")
    for path in outputs:
        if not path.parent.is_dir():
            raise BadParameter(f"the folder of {path} does not exist")
        refuse_to_replace_inputs({"output": path, "files": [*files, reference]})


def _genomes(files: list[str]) -> dict[str, Any]:
    """Each genome's files, by its name."""
    from ...builders.io.files import short_names
    from ...data.loading import files_of, inputs_for

    datasets = inputs_for("dna", files)
    names = short_names(dataset.name for dataset in datasets)
    return dict(zip(names, map(files_of, datasets), strict=True))


def _summary(found: "SpeciesTree", method: str) -> str:
    count = len(found.genomes)
    summary = f"{count:,} genomes, compared by {method} with words of {found.word_length} letters"
    masked = (found.genomes["skipped"] > 0).sum()
    if masked:
        summary += f"; lower-case bases were skipped as repeats in {masked:,} of them"
    if method != "links":
        summary += "; this method gives no support values"
    return summary


def _drawn(found: "SpeciesTree", method: str, format: str) -> bytes:
    import io

    from ...report.plots.style import drawing
    from ...report.plots.trees import height_for, plot_phylogeny

    image = io.BytesIO()
    with drawing(image, format, (1, 1), (7, height_for(found.tree))) as ax:
        plot_phylogeny(found.tree, label="link distance" if method == "links" else "ζ", ax=ax)
    return image.getvalue()
