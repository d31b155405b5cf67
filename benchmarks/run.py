"""Every benchmark, each beside its peer. Without real data, seeded stand-ins are used."""

import argparse
from importlib import import_module

import graphs
from scipy.sparse import csr_array

from googlematrix.builders import go, read_graph

JOBS = (
    "pagerank",
    "crawl",
    "commands",
    "spectrum",
    "coordinates",
    "dna",
    "trees",
    "go",
    "connectome",
)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only", nargs="+", choices=JOBS, default=JOBS, help="Run only these jobs."
    )
    parser.add_argument(
        "--games", nargs="+", default=[], help="Tar archives of SGF, for Go and its network III."
    )
    parser.add_argument(
        "--fasta", nargs="+", default=[], help="FASTA files to join into one genome."
    )
    parser.add_argument("--crawl", help="A web crawl, such as cnr-2000.")
    parser.add_argument("--graphs", nargs="+", default=[], help="More networks for PageRank.")
    return parser.parse_args()


def go_network(archives: list[str]) -> tuple[str, csr_array]:
    """The name and the matrix of Go network III, or of a stand-in if there are no games."""
    if archives:
        return "Go network III", go.build(archives, network=3).to_scipy()
    return "Go-like", graphs.go_like()


def main() -> None:
    given = parse_arguments()
    crawl = read_graph(given.crawl).to_scipy() if given.crawl else graphs.crawl_like()
    arguments = {"dna": given.fasta, "go": given.games}
    arguments |= dict.fromkeys(("crawl", "commands", "coordinates"), (crawl,))
    if "pagerank" in given.only or "spectrum" in given.only:
        name, matrix = go_network(given.games)
        networks = {given.crawl or "crawl-like": crawl, name: matrix}
        networks |= {path: read_graph(path).to_scipy() for path in given.graphs}
        arguments |= {"pagerank": (networks,), "spectrum": (name, matrix)}
    for job in given.only:
        print(f"\n== {job}", flush=True)
        import_module(f"bench_{job}").main(*arguments.get(job, ()))


if __name__ == "__main__":
    main()
