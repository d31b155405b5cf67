"""Trees of species beside Mash: `python benchmarks/bench_trees.py [FOLDER]`.

FOLDER holds the 23 vertebrates of the ENCODE pilot as `*.fa.gz`, and the mammals' accepted tree as
`tree.newick`. Without it, only made-up genomes are timed.
"""

import io
import shutil
import sys
import tempfile
import time
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from timing import COMMAND, best_time, gigabytes, peak_memory, time_process

from googlematrix.builders import dna
from googlematrix.core import Tree, neighbour_joining, parse_newick, robinson_foulds

OUTGROUPS = "((((({},monodelphis),platypus),chicken),xenopus),(zebrafish,(fugu,tetraodon)));"
LETTERS = np.frombuffer(b"ACGT", np.uint8)


def score(distances: pd.DataFrame, reference: Tree) -> str:
    found = robinson_foulds(neighbour_joining(distances), reference)
    return f"{found.wrong} of {found.total} wrong"


def mash(files: list[Path], scratch: Path) -> pd.DataFrame:
    """Mash's distances, with the best settings known for these species."""
    sketch = scratch / "all.msh"
    time_process(["mash", "sketch", "-k", "16", "-s", "10000", "-p", "2", "-o", sketch, *files], 1)
    _, printed = time_process(["mash", "dist", "-t", "-p", "2", sketch, sketch], 1)
    table = pd.read_csv(io.StringIO(printed), sep="\t", index_col=0)
    return table.rename(index=lambda path: Path(path).name.removesuffix(".fa.gz"))


def vertebrates(folder: Path, scratch: Path) -> None:
    files = sorted(folder.glob("*.fa.gz"))
    mammals = (folder / "tree.newick").read_text().strip().removesuffix(";")
    reference = parse_newick(OUTGROUPS.format(mammals))
    ours, distances = best_time(lambda _: dna.distances(files), repeats=5)
    command, _ = time_process([*COMMAND, "tree", *files, "-o", scratch / "tree.newick"], 5)
    print(f"{len(files)} species by links: {ours:.2f} s, {score(distances, reference)}")
    print(f"  the command, with support values: {command:.2f} s")
    if shutil.which("mash"):
        theirs, distances = best_time(lambda _: mash(files, scratch), repeats=5)
        print(
            f"  Mash {theirs:.2f} s ({theirs / ours:.1f}x; {theirs / command:.1f}x the command),"
            f" {score(distances, reference)}"
        )
    for method in ("zeta", "counts"):
        print(f"  by {method}: {score(dna.distances(files, method=method), reference)}")


def viruses(scratch: Path, count: int = 1000, size: int = 30_000) -> None:
    """Each genome is an earlier one with 30 bases drawn anew."""
    generator = np.random.default_rng(0)
    genomes = [generator.choice(LETTERS, size)]
    while len(genomes) < count:
        genome = genomes[generator.integers(len(genomes))].copy()
        genome[generator.integers(size, size=30)] = generator.choice(LETTERS, 30)
        genomes.append(genome)
    path = scratch / "viruses.fa"
    path.write_bytes(b"".join(b">v%d\n%b\n" % (n, g.tobytes()) for n, g in enumerate(genomes)))
    measuring, distances = best_time(lambda _: dna.distances(path, per_record=True), repeats=2)
    joining, _ = best_time(lambda _: neighbour_joining(distances))
    supported, _ = best_time(lambda _: dna.species_tree(path, per_record=True), repeats=1)
    print(
        f"{count:,} genomes of {size:,} bases: distances {measuring:.1f} s, joining"
        f" {joining:.2f} s, all with support values {supported:.1f} s"
    )


def whole_genomes(scratch: Path, size: int = 10**9, piece: int = 10**7) -> None:
    """One large file stands for two genomes."""
    path = scratch / "large.fa"
    generator = np.random.default_rng(0)
    with path.open("wb") as out:
        for _ in range(size // piece):
            out.write(LETTERS[generator.integers(4, size=piece, dtype=np.uint8)].tobytes())
    job = f"dna.distances(dict.fromkeys('ab', {str(path)!r}), progress=False)"
    start = time.perf_counter()
    _, peak = peak_memory("from googlematrix.builders import dna", job)
    seconds = time.perf_counter() - start
    print(f"2 genomes of {size / 1e9:g} Gbp: {seconds:.0f} s, {gigabytes(peak)}")


def main(folder: str | None = None) -> None:
    # Fish and mammals share next to nothing, and the warning would come with every repeat.
    warnings.filterwarnings("ignore", "hardly more links")
    with tempfile.TemporaryDirectory() as scratch:
        if folder:
            vertebrates(Path(folder), Path(scratch))
        viruses(Path(scratch))
        whole_genomes(Path(scratch))


if __name__ == "__main__":
    main(*sys.argv[1:])
