"""What the programs and collections that write tables mean by them. Each is a row of a table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Dialect:
    """What a list of links declares in the comments that open it."""

    name: str = ""
    opening: str = ""  # a pattern for those comments
    undirected: bool = False
    two_sets: bool = False  # source 1 and target 1 are different nodes
    repeats_add_up: bool = False  # `1 2` and `2 1` are two undirected links
    events: bool = False  # the third column adds a link with +1, and removes it with -1
    fixed_columns: bool = False  # source, target, weight and time, between any blanks


def _konect(structure: str, weights: str) -> Dialect:
    return Dialect(
        f"KONECT ({structure} {weights})".replace(" )", ")"),
        rf"%[ \t]*{structure}\b[ \t]*{weights}",
        undirected=structure != "asym",
        two_sets=structure == "bip",
        repeats_add_up=weights != "unweighted",
        events=weights == "dynamic",
        fixed_columns=True,
    )


DIALECTS = (
    *(
        _konect(structure, weights)
        for structure in ("sym", "asym", "bip")
        for weights in ("dynamic", "unweighted", "")
    ),
    Dialect("SNAP (undirected)", r"# *Undirected graph", undirected=True),
)

# Gephi writes its column of types in the user's language. The words lack case and punctuation.
UNDIRECTED_WORDS = """undirected mutual nonorienté nondirigé nodirigida nodirigido nãodirigido
    nãodirecionado ungerichtet nonorientato ongericht неориентированное 无向 无向的 無向""".split()  # noqa: SIM905
DIRECTED_WORDS = """directed orienté dirigé dirigida dirigido direcionado gerichtet orientato
    gericht ориентированное 有向 有向的""".split()  # noqa: SIM905


def find_dialect(comments: Sequence[str]) -> Dialect:
    """The first dialect that opens so, or else one that declares nothing."""
    text = "\n".join(comments)
    return next((each for each in DIALECTS if re.match(each.opening, text)), Dialect())
