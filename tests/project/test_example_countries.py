import runpy
import sys

from helpers.checkout import ROOT

EXAMPLE = ROOT / "examples" / "countries.py"


def test_the_example_is_short():
    assert len(EXAMPLE.read_text(encoding="utf-8").splitlines()) < 25


def test_countries_in_wikispeedia(real_data, tmp_path, monkeypatch, capsys):
    links = real_data.resolve() / "graphs/wikispeedia-links.tsv"
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", [str(EXAMPLE), str(links)])
    names = runpy.run_path(str(EXAMPLE))
    printed = capsys.readouterr().out

    assert "Åland" in names["graph"].labels
    hidden = names["hidden"]
    assert len(hidden) == printed.count("by way of") == 5
    assert hidden.merge(names["graph"].to_pandas(), on=["source", "target"]).empty
    assert "Italy" in printed.partition("Nearest to France")[2]
    assert (tmp_path / "friends.pdf").read_bytes().startswith(b"%PDF")
