"""FASTA to the m = 6 network, beside KMC. Give FASTA files to join, or else 210 Mbp are made up."""

import gzip
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from timing import best_time, peak_memory
from xopen import xopen

from googlematrix.builders import dna


def random_line(bases: int) -> bytes:
    return np.frombuffer(b"ACGT", np.uint8)[
        np.random.default_rng(0).integers(4, size=bases, dtype=np.uint8)
    ].tobytes()


def race(folder: Path, inputs: list[str]) -> None:
    plain, packed = folder / "genome.fa", folder / "genome.fa.gz"
    with plain.open("wb") as out:
        for path in inputs:
            with xopen(path, "rb") as part:
                shutil.copyfileobj(part, out)
        if not inputs:
            out.write(b">random\n" + random_line(210_000_000) + b"\n")
    with plain.open("rb") as text, gzip.open(packed, "wb", 6) as out:
        shutil.copyfileobj(text, out)
    ours, graph = best_time(lambda _: dna.build(plain), repeats=4)
    zipped = best_time(lambda _: dna.build(packed))[0]
    command = [
        sys.executable,
        "-m",
        "googlematrix.cli",
        "build",
        "dna",
        plain,
        "-o",
        folder / "n.npz",
    ]
    whole = best_time(lambda _: subprocess.run(command, check=True, capture_output=True))[0]
    peak = peak_memory("from googlematrix.builders import dna", f"dna.build({str(plain)!r})")[1]
    print(
        f"{graph.provenance['summary']['pairs']:,} pairs, {graph.link_count:,} distinct:"
        f" {ours:.2f} s, {peak / 1e9:.2f} GB"
    )
    print(
        f"  gzipped {zipped:.2f} s ({zipped / ours:.2f} of plain); the command, with"
        f" saving, {whole:.2f} s"
    )
    if shutil.which("kmc"):
        command = [
            "kmc",
            "-k12",
            "-b",
            "-t2",
            "-fm",
            "-ci1",
            "-cs4294967295",
            plain,
            folder / "kmc",
            folder,
        ]
        theirs, done = best_time(
            lambda _: subprocess.run(command, check=True, capture_output=True, text=True), repeats=2
        )
        counts = [
            line.split()[-1]
            for line in done.stdout.splitlines()
            if "unique k-mers" in line or "Total no. of k" in line
        ]
        print(
            f"  KMC {theirs:.2f} s ({theirs / ours:.1f}x; {theirs / whole:.1f}x the"
            f" command), counts {counts}"
        )


def whole_genome(folder: Path) -> None:
    path, line = folder / "large.fa", random_line(250_000_000)
    with path.open("wb") as out:
        for number in range(12):
            out.writelines([b">%d\n" % number, line, b"\n"])
    job = f"dna.build({str(path)!r}, progress=False)"
    seconds, (_, peak) = best_time(
        lambda _: peak_memory("from googlematrix.builders import dna", job), repeats=1
    )
    print(f"3 Gbp in lines of 250 Mbp: {seconds:.0f} s, {peak / 1e9:.2f} GB")


def main(*inputs: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        race(Path(folder), list(inputs))
        whole_genome(Path(folder))
