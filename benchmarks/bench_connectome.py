"""Reads a table with the size and the columns of FlyWire's export."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from timing import best_time

from googlematrix.builders import connectome

ROWS, CELLS = 3_900_000, 139_000


def main() -> None:
    rng = np.random.default_rng(0)
    ids = 720575940600000000 + rng.choice(60_000_000, CELLS, replace=False)
    table = pd.DataFrame(
        {
            "pre_root_id": np.sort(rng.choice(ids, ROWS)),
            "post_root_id": rng.choice(ids, ROWS),
            "neuropil": rng.choice(["ME_R", "AL_L", "GNG"], ROWS),
            "syn_count": rng.geometric(0.1, ROWS),
            "nt_type": rng.choice(["ACH", "GABA", ""], ROWS),
        }
    )
    with tempfile.TemporaryDirectory() as folder:
        for name, compression in (
            ("fly.csv", None),
            ("fly.csv.gz", {"method": "gzip", "compresslevel": 1}),
        ):
            table.to_csv(path := Path(folder, name), index=False, compression=compression)
            seconds, graph = best_time(connectome.build, lambda path=path: path)
            print(f"{name}: {ROWS:,} rows in {seconds:.1f} s, {graph}")
