"""Times the explorer as its page meets it: the first view, then clicks on many centres.

Usage: python benchmarks/bench_explorer.py FILE... [--centres N] [--k K] [--count N]
"""

import argparse
import json
import signal
import subprocess
import sys
import time
from threading import Thread
from typing import Any
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import numpy as np
import psutil

from googlematrix.data import network

_DIRECT = build_opener(ProxyHandler({}))


def ask(address: str, question: str, **parameters: Any) -> dict[str, Any]:
    with _DIRECT.open(f"{address}{question}?{urlencode(parameters)}") as answer:
        return json.load(answer)


def centres_of(file: str, count: int) -> list[str]:
    """The nodes with most links in, those with most links out, and a random sample."""
    graph = network(file)
    hubs = [np.argsort(-graph.links.count_nonzero(axis=axis))[: count // 4] for axis in (0, 1)]
    sample = np.random.default_rng(0).permutation(graph.node_count)[: count // 2]
    return graph.labels[np.unique(np.concatenate([*hubs, sample]))].astype("str").tolist()


def timed(server: psutil.Process, address: str, question: str, **parameters: Any) -> list[float]:
    """The wall time of one answer, and the server's CPU time."""
    used = sum(server.cpu_times()[:2])
    started = time.perf_counter()
    ask(address, question, **parameters)
    return [time.perf_counter() - started, sum(server.cpu_times()[:2]) - used]


def show(what: str, times: list[list[float]]) -> None:
    wall, cpu = np.transpose(times)
    print(
        f"  {what:<28} median {np.median(wall):6.3f} s, worst {wall.max():6.3f} s"
        f"   (CPU {np.median(cpu):.2f} s, {cpu.max():.2f} s)",
        flush=True,
    )


def measure(file: str, centre_count: int, **settings: Any) -> None:
    centres = centres_of(file, centre_count)
    print(file)
    started = time.perf_counter()
    command = [sys.executable, "-m", "googlematrix.cli", "explore", file, "--no-browser"]
    server = psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    try:
        address = server.stdout.readline().strip()
        about = ask(address, "about")
        ask(address, "view", **settings)
        show("first view", [[time.perf_counter() - started, sum(server.cpu_times()[:2])]])
        show("search", [timed(server, address, "search", text=text) for text in ("1", "a", "fra")])
        for direction, name in enumerate(("G", "G*")):
            clicks = [
                timed(server, address, "view", node=centre, reversed=direction, **settings)
                for centre in centres
            ]
            show(f"{len(centres)} clicks on {name}", clicks)

        show("spectrum", [timed(server, address, "spectrum", reversed=0)])
        chosen = ",".join(map(str, ask(address, "view", node=centres[0])["nodes"][:8]))
        chosen += f",{about['start']},0,1"
        show("reduced matrix", [timed(server, address, "reduced", nodes=chosen)])

        spectrum = Thread(target=ask, args=[address, "spectrum"], kwargs={"reversed": 1})
        spectrum.start()
        # With another count, these views are not among those that the server has kept.
        other = settings | {"count": settings["count"] + 1}
        clicks = []
        for centre in centres:
            clicks.append(timed(server, address, "view", node=centre, **other))
            if not spectrum.is_alive():
                break
        show(f"{len(clicks)} clicks beside a spectrum", clicks)
        spectrum.join()
    finally:
        server.send_signal(signal.SIGTERM)
        server.wait()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", metavar="FILE")
    parser.add_argument("--centres", type=int, default=40)
    parser.add_argument("--k", type=float, default=4)
    parser.add_argument("--count", type=int, default=60)
    arguments = parser.parse_args()
    for file in arguments.files:
        measure(file, arguments.centres, k=arguments.k, count=arguments.count)
