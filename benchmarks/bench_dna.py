"""FASTA to the m = 6 network, beside KMC. Give FASTA files to join, or else 210 Mbp are made up."""

import gzip
import io
import shutil
import tempfile
from pathlib import Path

import numpy as np
from timing import COMMAND, best_time, gigabytes, peak_memory, time_process
from xopen import xopen

from googlematrix.builders import dna

SETUP = "from googlematrix.builders import dna"
# A pair of 6-letter words is a 12-mer. KMC counts them on one strand and two threads, with no
# least count and no cap.
KMC = ["kmc", "-k12", "-b", "-t2", "-fm", "-ci1", "-cs4294967295"]


def random_line(bases: int) -> bytes:
    letters = np.frombuffer(b"ACGT", np.uint8)
    choices = np.random.default_rng(0).integers(len(letters), size=bases, dtype=np.uint8)
    return letters[choices].tobytes()


def write_genome(path: Path, inputs: list[str]) -> None:
    with path.open("wb") as out:
        for name in inputs:
            with xopen(name, "rb") as part:
                shutil.copyfileobj(part, out)
        if not inputs:
            out.write(b">random\n" + random_line(210_000_000) + b"\n")


def time_kmc(genome: Path) -> tuple[float, list[str]]:
    """KMC's time, and its counts of distinct 12-mers and of all."""
    seconds, printed = time_process(
        [*KMC, genome, genome.with_name("kmc"), genome.parent], repeats=2
    )
    counts = [
        line.split()[-1]
        for line in printed.splitlines()
        if "unique k-mers" in line or "Total no. of k" in line
    ]
    return seconds, counts


def race(folder: Path, inputs: list[str]) -> None:
    plain = folder / "genome.fa"
    write_genome(plain, inputs)
    packed = folder / "genome.fa.gz"
    with plain.open("rb") as text, gzip.open(packed, "wb", compresslevel=6) as out:
        shutil.copyfileobj(text, out)

    ours, graph = best_time(lambda _: dna.build(plain), repeats=4)
    zipped, _ = best_time(lambda _: dna.build(packed))
    command, _ = time_process([*COMMAND, "build", "dna", plain, "-o", folder / "n.npz"])
    _, peak = peak_memory(SETUP, f"dna.build({str(plain)!r})")
    pairs = graph.provenance["summary"]["pairs"]
    print(f"{pairs:,} pairs, {graph.link_count:,} distinct: {ours:.2f} s, {gigabytes(peak)}")
    print(
        f"  gzipped {zipped:.2f} s ({zipped / ours:.2f} of plain);"
        f" the command, with saving, {command:.2f} s"
    )
    if shutil.which("kmc"):
        theirs, counts = time_kmc(plain)
        print(
            f"  KMC {theirs:.2f} s ({theirs / ours:.1f}x; {theirs / command:.1f}x the command),"
            f" counts {counts}"
        )


def whole_genome(folder: Path) -> None:
    path = folder / "large.fa"
    chromosome = random_line(250_000_000)
    with path.open("wb") as out:
        for number in range(12):
            out.writelines([b">%d\n" % number, chromosome, b"\n"])
    job = f"dna.build({str(path)!r}, progress=False)"
    seconds, (_, peak) = best_time(lambda _: peak_memory(SETUP, job), repeats=1)
    print(f"3 Gbp in lines of 250 Mbp: {seconds:.0f} s, {gigabytes(peak)}")


def viral_genomes(folder: Path) -> None:
    """Time the commands on 1,000 records of 10 to 30 kbp."""
    path = folder / "viruses.fa"
    lengths = np.random.default_rng(0).integers(10_000, 30_000, size=1000)
    letters = io.BytesIO(random_line(lengths.sum()))
    with path.open("wb") as out:
        for number, length in enumerate(lengths):
            out.writelines([b">virus%d\n" % number, letters.read(length), b"\n"])
    seconds, count = best_time(lambda _: sum(1 for _ in dna.networks(path)))
    print(f"{count:,} viral genomes, a network each: {seconds:.2f} s")
    jobs = {
        "build dna": ["-o", folder / "viruses"],
        "rank": ["--top", "20", "-o", folder / "ranks.csv"],
        "compare": ["-o", folder / "pairs.csv"],
    }
    for name, options in jobs.items():
        command = [*COMMAND, *name.split(), path, "--per-record", *options]
        seconds, _ = time_process(command, repeats=1)  # The folder must be new.
        print(f"  {name} --per-record: {seconds:.1f} s")


def main(*inputs: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        race(Path(folder), list(inputs))
        viral_genomes(Path(folder))
        whole_genome(Path(folder))
