from googlematrix.studies import topology


def test_the_study(tmp_path):
    report = topology.run()
    differing = [claim.claim for claim in report.claims if claim.verdict != "reproduced"]
    assert (len(report.claims), differing) == (28, [])
    assert report.tables["planted"].loc[0.1, "damped, 1-norm"] > 0.95
    assert len(list(report.write(tmp_path).parent.glob("figure-*.png"))) == 6
