from googlematrix.studies.sections.wording import series


def test_a_series_has_its_last_word_once():
    assert series(["worm"]) == "worm"
    assert series([0.1, 0.5]) == "0.1 and 0.5"
    assert series(["worm", "DNA", "Go"], "or") == "worm, DNA or Go"
