"""Remake data/genomes from Debian's packages smalt-examples and ragout-examples.

python scripts/make_genome_excerpts.py /usr/share/doc data/genomes
"""

import gzip
import lzma
import sys
from pathlib import Path

import numpy as np
from Bio import SeqIO

PIECE = 50_000
# Name: the file, and how many evenly spaced pieces of it to keep.
SOURCES = {
    "human-x": ("smalt/test/data/hs37chrXtrunc.fa.gz", 80),
    "e-coli-k12": ("ragout/examples/E.Coli/references/MG1655-K12.fasta.gz", 30),
    "e-coli-dh1": ("ragout/examples/E.Coli/references/DH1.fasta.gz", 30),
    "h-pylori-g27": ("ragout/examples/H.Pylori/references/G27.fasta.gz", 30),
    "h-pylori-els37": ("ragout/examples/H.Pylori/references/ELS37.fasta.gz", 30),
    "s-aureus-col": ("ragout/examples/S.Aureus/references/COL.fasta.gz", 30),
    "s-aureus-n315": ("ragout/examples/S.Aureus/references/N315.fasta.gz", 30),
}


def main(source: Path, out: Path) -> None:
    # DNA has few long repeats: long matches only, and no context of position, pack it best.
    filters = [{"id": lzma.FILTER_LZMA2, "preset": 9 | lzma.PRESET_EXTREME, "lc": 4, "pb": 0}]
    for name, (path, pieces) in SOURCES.items():
        with gzip.open(source / path, "rt") as stream:
            record = next(SeqIO.parse(stream, "fasta"))
        starts = np.linspace(0, len(record) - PIECE, pieces).astype(int)
        text = "".join(
            f">{record.id}:{at + 1}-{at + PIECE}\n{record.seq[at : at + PIECE]}\n" for at in starts
        )
        (out / f"{name}.fa.xz").write_bytes(lzma.compress(text.encode(), filters=filters))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
