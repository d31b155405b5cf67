"""The files that each study may write, so that its folder can be checked before it runs."""

from pathlib import Path

from ..report.folders import RECORD, check_folder

# A `*` stands for a part of the name that depends on the input.
_NAMES = {
    "connectome": """
        carriers*.csv classes.csv communities.csv decay.csv decay.png eigenvalues.csv
        eigenvectors.png hidden-links.csv history.csv history.png leaders.csv matrix.png movers.csv
        null.csv null.png other-direction.csv plane.png rankings.csv reduced.png spectrum.png
        variants.csv variants.png
    """,
    "dna": """
        *-words.csv classes.csv decay.csv decay.png differing-words.csv eigenvalues.csv history.csv
        history.png matrix.png movers.csv pagerank.csv plane.png random-model.png rank-rank.png
        sigma.csv species.csv spectra.png tree.newick tree.png zeta-intervals.csv zeta.csv
    """,
    "go": """
        carriers*.csv classes.csv communities.csv communities.png decay.csv decay.png
        eigenvalues.csv eigenvector-moves.png eigenvectors.png groups.csv hidden-links.csv
        history.csv history.png matrix.png movers.csv networks.csv null.csv null.png plane.png
        planes.png prediction.csv rankings-*.csv reduced.png spectra.png spectrum.png stability.csv
        top-moves.png
    """,
    "topology": """
        close-pairs.csv figure-*.png figure-1.png figure-2.png figure-3.png map.csv map.png
        models.csv models.png planted.csv planted.png shortcuts.csv
    """,
    "network": """
        carriers*.csv classes.csv close-pairs.csv closed-classes.csv communities.csv comparison.png
        damping.png decay.csv decay.png degrees.png eigenvalues.csv eigenvectors.png
        hidden-links.csv history.csv history.png map.csv map.png matrix.png movers.csv networks.csv
        null.csv null.png plane.png planes.png rankings.csv reduced.png shortcuts.csv spectra.png
        spectrum.png
    """,
    "opinion": """
        elite.csv elite.png random-starts.csv random-starts.png
    """,
}
OUTPUTS = {study: ["report.html", *names.split()] for study, names in _NAMES.items()}
OUTPUTS["all"] = ["index.html"]


def check_study_folder(study: str, folder: Path) -> None:
    """Raise `InputError` if the study could replace a file that the user made or changed."""
    check_folder(folder, [*OUTPUTS[study], "claims.csv", RECORD])
