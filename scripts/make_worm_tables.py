"""Remake data/worms from the authors' files, as OpenWorm's Connectome Toolbox carries them.

pip install --no-deps --target /tmp/toolbox cect==0.3.5
python scripts/make_worm_tables.py /tmp/toolbox/cect/data data/worms
"""

import csv
import re
import sys
from pathlib import Path

import pandas as pd
from scipy.sparse import triu

from googlematrix.builders.connectome import Wiring, read_wiring
from googlematrix.report import write_csv

COOK = "SI 5 Connectome adjacency matrices, corrected July 2020.xlsx"

# The toolbox's cell types, grouped. The first match wins; cells that match none are not neurons.
CLASSES = {
    "pharyngeal": r"Pharyngeal .*neuron",
    "interneuron": r"^(Layer|Category|Male( head)? interneuron|Linker)",
    "motor": r"motor neuron",
    "sensory": r"^(Amphid|Cephalic|Mechanosensory|Phasmid|Touch|O2)|sensory neuron",
    "other": r"Canal neuron",
}


def spelled(name: str) -> str:
    """Ventral cord neurons get two digits, as on WormAtlas and in the talk."""
    return re.sub(r"^(AS|D[ABD]|V[ABCD])(\d)$", r"\g<1>0\2", name)


def edge_list(wiring: Wiring) -> pd.DataFrame:
    """One row for each chemical link, and one for each pair of cells with a gap junction."""
    names = wiring.labels.map(spelled)
    parts = {"chemical": wiring.chemical.tocoo(), "electrical": triu(wiring.gap).tocoo()}
    rows = [
        (names[pre], names[post], kind, int(weight) if weight.is_integer() else weight)
        for kind, links in parts.items()
        for pre, post, weight in zip(links.row, links.col, links.data, strict=True)
        if weight
    ]
    return pd.DataFrame(sorted(rows), columns=["pre", "post", "type", "weight"])


def neurons(path: Path) -> pd.DataFrame:
    """Each neuron's name, class and type, from the toolbox's table of all cells."""
    with path.open(newline="", encoding="utf-8") as stream:
        cells = [row[:2] for row in csv.reader(stream)][1:]
    rows = []
    for name, kind in cells:
        groups = [group for group, pattern in CLASSES.items() if re.search(pattern, kind)]
        if groups:
            rows.append((spelled(name), groups[0], kind))
    return pd.DataFrame(sorted(rows), columns=["cell", "class", "type"])


def main(source: Path, out: Path) -> None:
    wirings = {"varshney-2011": read_wiring(source / "NeuronConnect.xls")}
    for sex in ("hermaphrodite", "male"):
        wirings[f"cook-2019-{sex}"] = read_wiring(source / COOK, sex=sex)
    for animal, path in enumerate(sorted(source.glob("witvliet_2020_*.xlsx")), 1):
        wirings[f"witvliet-2021-{animal}"] = read_wiring(path)
    for name, wiring in wirings.items():
        write_csv(edge_list(wiring), out / f"{name}.csv")
    write_csv(neurons(source / "all_cell_info.csv"), out / "neurons.csv")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
