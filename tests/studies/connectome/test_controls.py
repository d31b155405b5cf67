"""The study finds nothing in random wiring, and finds what is planted in it."""

import numpy as np
import pandas as pd

from googlematrix import core
from googlematrix.studies import connectome


def study_of(links, tmp_path):
    path = tmp_path / "cells.csv"
    links[["source", "target"]].set_axis(["pre", "post"], axis=1).to_csv(path, index=False)
    return connectome.run(path, samples=40)


def test_random_wiring_gives_no_discovery(tmp_path):
    report = study_of(core.erdos_renyi(80, 640, seed=0).to_pandas(), tmp_path)
    assert report.discoveries == []


def test_a_planted_club_of_leaders_is_found(tmp_path):
    club = pd.DataFrame(np.argwhere(~np.eye(8, dtype=bool)), columns=["source", "target"])
    others = core.erdos_renyi(80, 400, seed=0).to_pandas()
    # Only two members keep their links out of the club, so that its members lead.
    links = pd.concat([others[others["source"] >= 6], club])
    report = study_of(links.drop_duplicates(["source", "target"]), tmp_path)
    assert "Do the leaders link to each other?" in report.discoveries
