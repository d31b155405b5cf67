"""Remake data/genomes from Debian's packages smalt-examples and ragout-examples.

python scripts/make_genome_excerpts.py /usr/share/doc data/genomes
"""

import gzip
import lzma
import sys
from pathlib import Path

import numpy as np
from Bio import SeqIO

PIECE_LENGTH = 50_000
# Each excerpt's source file, and how many evenly spaced pieces of it to keep.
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
    # DNA packs best when a letter is predicted from the one before (lc), not its position (pb).
    filters = [{"id": lzma.FILTER_LZMA2, "preset": 9 | lzma.PRESET_EXTREME, "lc": 4, "pb": 0}]
    for name, (path, pieces) in SOURCES.items():
        with gzip.open(source / path, "rt") as stream:
            record = next(SeqIO.parse(stream, "fasta"))
        starts = np.linspace(0, len(record) - PIECE_LENGTH, pieces).astype(int)
        text = ""
        for start in starts:
            end = start + PIECE_LENGTH
            text += f">{record.id}:{start + 1}-{end}\n{record.seq[start:end]}\n"
        (out / f"{name}.fa.xz").write_bytes(lzma.compress(text.encode(), filters=filters))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
