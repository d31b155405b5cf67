import pandas as pd

from googlematrix.report import Claim


def test_a_rounded_claim_uses_the_published_digits():
    verdicts = [Claim.rounded("", "0.2740", value).verdict for value in (0.27404, 0.27406)]
    assert verdicts == ["reproduced", "differs"]


def test_claims_take_numbers_and_arrays():
    assert Claim.rounded("", 0.1786, 0.17861).verdict == "reproduced"
    assert Claim.rounded("", 0.1786, 0.17866).verdict == "differs"
    assert Claim.equal("", [2, 1], pd.Index([2, 1])).verdict == "reproduced"
