import socket
import subprocess
import sys
import threading
import time

import numpy as np
import pytest
from distributed import Client
from helpers.reference import links_of

from googlematrix import data
from googlematrix.builders import dna, go, read_graph
from googlematrix.core import coordinates, planted_communities


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address, folder = f"tcp://127.0.0.1:{port}", tmp_path_factory.mktemp("cluster")
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    commands = [
        ["scheduler", "--port", str(port)],
        *[["worker", address, "--nthreads", "1", "--no-nanny"]] * 2,
    ]
    processes = [
        subprocess.Popen(
            [sys.executable, "-m", "dask", *each, *local], cwd=folder, stderr=subprocess.DEVNULL
        )
        for each in commands
    ]
    try:
        with Client(address, timeout=60, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
            yield address, client, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_builds_on_a_cluster_equal_local_ones(cluster, tmp_path):
    address, client, _ = cluster
    genomes = [data.describe(name).fetch()[0] for name in ("e-coli-k12", "human-x")]
    run = [
        sys.executable,
        "-m",
        "googlematrix.cli",
        "build",
        "dna",
        *genomes,
        "-m",
        "3",
        "--scheduler",
        address,
    ]
    subprocess.run([*run, "-o", tmp_path / "n.npz"], check=True, timeout=120)
    assert links_of(read_graph(tmp_path / "n.npz")) == links_of(dna.build(genomes, word_length=3))
    archives = data.describe("title-games").fetch() * 2
    assert links_of(go.build(archives, executor=client.get_executor(pure=False))) == links_of(
        go.build(archives)
    )


def test_a_worker_killed_midway_changes_nothing(cluster):
    _, client, workers = cluster
    graph, killed = planted_communities(40, 500), []

    def kill_when_busy():
        for _ in range(3000):
            if all(client.processing().values()):
                workers[0].kill()
                return killed.append(True)
            time.sleep(0.01)

    (killer := threading.Thread(target=kill_when_busy)).start()
    found = coordinates(graph, range(512), executor=client.get_executor(pure=False))
    killer.join()
    assert killed
    assert np.array_equal(found.values, coordinates(graph, range(512)).values)
