import io
import json

import pandas as pd
import pytest
from helpers.rankings import padded

from googlematrix.builders import save_graph


@pytest.mark.parametrize("suffix", ["csv", "json"])
def test_the_command_leaves_out_nodes_without_links(command, tmp_path, suffix):
    networks = [tmp_path / f"{seed}.npz" for seed in (1, 2)]
    tables = [path.with_suffix(f".{suffix}") for path in networks]
    for seed, (network, table) in enumerate(zip(networks, tables, strict=True), 1):
        save_graph(padded(seed), network)
        command("rank", network, "-o", table)
    for files in (networks, tables):
        _, out, messages = command("compare", *files, "--format", "json")
        assert json.loads(out)[0]["zeta"] == pytest.approx(1, abs=0.1)
        assert "500 nodes are shared, leaving out 4,500" in messages


def test_the_command_reads_a_shared_rank_as_a_tie(command, write):
    first = write("node,pagerank,K\na,0.9,1\nb,2e-20,2\nc,0,2\nd,0,4\n", "first.csv")
    second = write("node,pagerank,K\na,0.9,1\nb,0,2\nc,3e-20,2\nd,0,4\n", "second.csv")
    out = command("compare", first, second, "--format", "csv")[1]
    assert pd.read_csv(io.StringIO(out))["zeta"].tolist() == [0]
