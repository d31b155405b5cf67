"""Reads a table with the size and the columns of FlyWire's export."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from timing import best_time

from googlematrix.builders import connectome

ROWS = 3_900_000
CELLS = 139_000
FIRST_ID = 720575940600000000  # FlyWire's ids are too long for a float to hold
COMPRESSIONS = {"fly.csv": None, "fly.csv.gz": {"method": "gzip", "compresslevel": 1}}


def fly_table() -> pd.DataFrame:
    rng = np.random.default_rng(0)
    ids = FIRST_ID + rng.choice(60_000_000, CELLS, replace=False)
    return pd.DataFrame(
        {
            "pre_root_id": np.sort(rng.choice(ids, ROWS)),
            "post_root_id": rng.choice(ids, ROWS),
            "neuropil": rng.choice(["ME_R", "AL_L", "GNG"], ROWS),
            "syn_count": rng.geometric(0.1, ROWS),
            "nt_type": rng.choice(["ACH", "GABA", ""], ROWS),
        }
    )


def main() -> None:
    table = fly_table()
    with tempfile.TemporaryDirectory() as folder:
        for name, compression in COMPRESSIONS.items():
            path = Path(folder, name)
            table.to_csv(path, index=False, compression=compression)
            seconds, graph = best_time(connectome.build, lambda path=path: path)
            print(f"{name}: {ROWS:,} rows in {seconds:.1f} s, {graph}")
