"""Every benchmark, each beside its peer. Without real data, seeded stand-ins are used."""

import argparse
from importlib import import_module

import graphs

from googlematrix.builders import go

JOBS = ("pagerank", "commands", "spectrum", "coordinates", "dna", "go", "connectome")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--only", nargs="+", choices=JOBS, default=JOBS)
parser.add_argument(
    "--games", nargs="+", default=[], help="tar archives of SGF, for Go and network III"
)
parser.add_argument("--fasta", nargs="+", default=[], help="FASTA files to join")
given = parser.parse_args()

third = None
if {"pagerank", "spectrum"} & set(given.only):
    third = (
        ("Go network III", go.build(given.games, network=3).to_scipy())
        if given.games
        else ("Go-like", graphs.go_like())
    )
arguments = {"pagerank": third, "spectrum": third, "dna": given.fasta, "go": given.games}
for job in given.only:
    print(f"\n== {job}", flush=True)
    import_module(f"bench_{job}").main(*arguments.get(job, ()))
