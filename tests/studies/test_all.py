"""`study all`, with quick stand-ins for the studies and a server on this machine."""

import hashlib
import sys
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from types import SimpleNamespace

import pytest

from googlematrix import data
from googlematrix.cli.commands import study
from googlematrix.report import Report


def size_study(inputs):
    report = Report("Size")
    links = [data.load(name).link_count for name in inputs]
    report.section("How many links?", f"Links: {links}")
    return report


@pytest.fixture
def served(tmp_path, write, monkeypatch):
    """The paths that were asked of a server, from which alone `--download` now fetches."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *arguments):
            asked.append(self.path)

    write("a b\nb c\n", "crawl.txt")
    sequence = write(">one\n" + "A" * 6 + "C" * 6, "species.fa")
    digest = hashlib.sha256(sequence.read_bytes()).hexdigest()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(study, "STUDIES", ["web", "dna", "go"])
    monkeypatch.setattr(study, "DOWNLOADS", {"web": ["crawl"], "dna": ["species"]})
    for name in study.STUDIES:
        stand_in = SimpleNamespace(run=size_study, OUTPUTS="")
        monkeypatch.setitem(sys.modules, f"googlematrix.studies.{name}", stand_in)
    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        address = f"http://127.0.0.1:{server.server_port}"
        crawl = f'[crawl]\npaths = "{address}/crawl.txt"\n'
        species = f'[species]\nbuilder = "dna"\npaths = "{address}/species.fa"\nsha256 = "{digest}"'
        data.register(write(crawl + species, "mine.toml"))
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield asked
        server.shutdown()


def test_the_downloads_are_the_five_species_and_a_crawl():
    species = [data.describe(name).species for name in study.DOWNLOADS["dna"]]
    assert species == ["BT", "CF", "LA", "HS", "DR"]
    assert [data.describe(name).builder for name in study.DOWNLOADS["web"]] == ["graph"]


def test_nothing_is_fetched_unasked_and_each_page_links_to_the_index(served, command, tmp_path):
    assert command("study", "all", "--out", tmp_path / "out")[0] == 0
    assert served == []
    assert 'href="../index.html"' in (tmp_path / "out/go/report.html").read_text()


def test_downloads_are_announced_fetched_once_and_studied(served, command, tmp_path):
    status, out, notes = command("study", "all", "--download", "--out", tmp_path / "out")
    assert status == 0
    announced = [line.split(".")[0] for line in notes.splitlines()[:4:2]]
    assert announced == ["To download: crawl", "To download: species"]
    findings = [line for line in out.splitlines() if line.startswith("Links")]
    assert findings == ["Links: [2]", "Links: [1]", "Links: []"]
    notes = command("study", "all", "--download", "--out", tmp_path / "out")[2]
    assert notes.count("Already here") == 2
    assert served == ["/crawl.txt", "/species.fa"]


def test_a_failed_download_gives_one_line_before_any_study(served, command, tmp_path):
    (tmp_path / "species.fa").write_text("Another file")
    status, out, notes = command("study", "all", "--download", "--out", tmp_path / "out")
    assert (status, out) == (1, "")
    assert notes.splitlines()[-1].startswith("googlematrix: error: cannot download")
    assert "species.fa (it has another hash" in notes.splitlines()[-1]
    assert not (tmp_path / "out").exists()
