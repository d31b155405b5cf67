from dataclasses import replace

import pandas as pd
from helpers.pages import sample_claims

from googlematrix.report import Claim, Report
from googlematrix.report.claims import tally


def test_a_rounded_claim_uses_the_published_digits():
    verdicts = [Claim.rounded("", "0.2740", value).verdict for value in (0.27404, 0.27406)]
    assert verdicts == ["reproduced", "differs"]


def test_claims_take_numbers_and_arrays():
    assert Claim.rounded("", 0.1786, 0.17861).verdict == "reproduced"
    assert Claim.rounded("", 0.1786, 0.17866).verdict == "differs"
    assert Claim.equal("", [2, 1], pd.Index([2, 1])).verdict == "reproduced"


def test_the_tally_counts_weak_evidence_apart(tmp_path):
    report = Report("Claims")
    assert report.tally == ""
    report.add_claims(sample_claims())
    assert report.tally == (
        "5 claims: 1 reproduced, 1 checked only on reconstructed graphs,"
        " 1 gives no evidence (the control passes too), 1 differs, 1 needs data"
    )
    report.write(tmp_path)
    table = pd.read_csv(tmp_path / "claims.csv")
    assert " ".join(table.columns) == "claim published computed verdict rule control standing"
    assert table["standing"].is_unique
    assert table["control"].iloc[-1] == "fails, as it should, for rewired links (2)"


def test_a_claim_is_counted_by_its_greatest_weakness():
    holds = replace(Claim.equal("", 1, 1), reconstructed=True)
    assert holds.controlled("noise", holds).standing.startswith("no evidence")
    fails = replace(Claim.equal("", 1, 2), reconstructed=True)
    assert fails.controlled("noise", True).standing == "differs"


def test_the_verbs_of_a_tally_agree_with_their_counts():
    claims = [Claim.equal("a", 1, 2), Claim.untested("b", 1, "more")]
    assert tally(claims) == "2 claims: 1 differs, 1 needs data"
    assert tally(claims * 2) == "4 claims: 2 differ, 2 need data"
